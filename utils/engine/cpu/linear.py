"""Faster linear layers on x86 processors.

PyTorch sends float32 to MKL, which on AMD processors runs at half the speed of the oneDNN that ships beside it.
And each product first reorders its weights, which takes a third of the time when tokens are few.
In a half precision that oneDNN does not take on the processor, PyTorch is five times slower than our panels.
"""

import platform
from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor, nn

from .lanes import FEATURES
from .panels import Panels, fits_panels

Forward = Callable[[Tensor], Tensor]

HAS_ONEDNN = torch.backends.mkldnn.is_available() and platform.machine() in ("x86_64", "AMD64")  # type: ignore[no-untyped-call]
_SMALLEST_WEIGHT = 2**16  # below this the call costs more than the product
_USUAL_TOKENS = 16


def _by_onednn(weight: Tensor, bias: Tensor | None, inputs: Tensor) -> Tensor:
    product: Tensor = torch.ops.mkldnn._linear_pointwise.default(inputs, weight, bias, "none", [], "")
    return product


def onednn_takes(dtype: torch.dtype) -> bool:
    onednn = torch.ops.mkldnn
    checks = {torch.bfloat16: onednn._is_mkldnn_bf16_supported, torch.float16: onednn._is_mkldnn_fp16_supported}
    return checks[dtype]() if dtype in checks else dtype == torch.float32


def _without_panels(layer: nn.Linear, repacks: bool) -> Forward:
    weight = layer.weight
    if repacks and onednn_takes(weight.dtype) and weight.dtype != torch.float16:
        return partial(_by_onednn, torch.ops.mkldnn._reorder_linear_weight(weight, _USUAL_TOKENS), layer.bias)
    return partial(_by_onednn, weight, layer.bias) if weight.dtype == torch.float32 else layer.forward


def gains_by_panels(weight: Tensor, repacks: bool) -> bool:
    """In half precision oneDNN has Intel's matrix unit. With AVX-512, only kept panels have been timed against it."""
    if not fits_panels(weight) or (weight.dtype != torch.float32 and "+amx-bf16" in FEATURES):
        return False
    return repacks or "+avx512f" not in FEATURES or not onednn_takes(weight.dtype)


def _faster(layer: nn.Linear, repacks: bool) -> Forward:
    if not gains_by_panels(layer.weight, repacks):
        return _without_panels(layer, repacks)
    panels = Panels(layer.weight, layer.bias, keeps=repacks)
    if repacks:
        return panels
    for_one_token = _without_panels(layer, repacks)  # which does not pay for laying the weights out
    return lambda inputs: (for_one_token if inputs.numel() == layer.in_features else panels)(inputs)


def faster_linear_layers(model: nn.Module, *, repacks: bool) -> dict[nn.Module, Forward]:
    """A `forward` for each layer that may gain. With `repacks` they hold a second, reordered copy of the weights."""
    return {
        layer: _faster(layer, repacks)
        for layer in model.modules()
        if type(layer) is nn.Linear
        and "forward" not in vars(layer)
        and type(layer.weight) is nn.Parameter  # not quantised or sharded
        and layer.weight.is_cpu
        and layer.weight.numel() >= _SMALLEST_WEIGHT
    }
