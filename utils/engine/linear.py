"""Float32 linear layers through oneDNN.

PyTorch sends them to MKL, which on AMD processors runs at half the speed of the oneDNN that ships
beside it. A 1×1 convolution is the public way to reach oneDNN without a second copy of the weights.
"""

import platform
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional

_SMALLEST_WEIGHT = 2**16  # below this the call costs more than the product
_FEW_TOKENS = 128


def _linear(layer: nn.Linear, inputs: Tensor) -> Tensor:
    flat = inputs.reshape(-1, layer.in_features)
    # oneDNN repacks a convolution's kernel at each call, so the smaller matrix plays that part.
    if len(flat) <= _FEW_TOKENS:
        product = _times_transposed(layer.weight, flat).T
    else:
        product = _times_transposed(flat, layer.weight)
    if layer.bias is not None:
        product += layer.bias
    return product.contiguous().view(*inputs.shape[:-1], layer.out_features)


def _times_transposed(left: Tensor, right: Tensor) -> Tensor:
    image = left[None, :, None, :].permute(0, 3, 1, 2)
    return functional.conv2d(image, right[:, :, None, None])[0, :, :, 0].T


@contextmanager
def faster_linear_layers(model: nn.Module) -> Iterator[None]:
    has_onednn = torch.backends.mkldnn.is_available() and platform.machine() in ("x86_64", "AMD64")  # type: ignore[no-untyped-call]
    layers = [
        layer
        for layer in (model.modules() if has_onednn else ())
        if type(layer) is nn.Linear
        and "forward" not in vars(layer)
        and layer.weight.is_cpu
        and layer.weight.dtype == torch.float32
        and layer.weight.numel() >= _SMALLEST_WEIGHT
    ]
    for layer in layers:
        vars(layer)["forward"] = partial(_linear, layer)
    try:
        yield
    finally:
        for layer in layers:
            del vars(layer)["forward"]
