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

from .arrays import KERNEL_DTYPES
from .lanes import FEATURES, LANES
from .panels import Panels

_SMALLEST_WEIGHT = 2**16  # below this the call costs more than the product
_USUAL_TOKENS = 16
_TOKENS_WORTH_REORDERING = 8  # for a single product


def _by_onednn(weight: Tensor, bias: Tensor | None, inputs: Tensor) -> Tensor:
    product: Tensor = torch.ops.mkldnn._linear_pointwise.default(inputs, weight, bias, "none", [], "")
    return product


def _gains_by_panels(weight: Tensor) -> bool:
    """In half precision oneDNN has Intel's matrix unit."""
    is_best = weight.dtype == torch.float32 or "+amx-bf16" not in FEATURES
    return is_best and weight.dtype in KERNEL_DTYPES and weight.shape[0] % LANES == weight.shape[1] % 2 == 0


def _by_passing_panels(layer: nn.Linear, inputs: Tensor) -> Tensor:
    if inputs.numel() < _TOKENS_WORTH_REORDERING * layer.in_features:
        return nn.Linear.forward(layer, inputs)
    return Panels(layer)(inputs)


def _onednn_takes(dtype: torch.dtype) -> bool:
    onednn = torch.ops.mkldnn
    checks = {torch.bfloat16: onednn._is_mkldnn_bf16_supported, torch.float16: onednn._is_mkldnn_fp16_supported}
    return checks[dtype]() if dtype in checks else dtype == torch.float32


def _faster(layer: nn.Linear, repacks: bool) -> Callable[[Tensor], Tensor] | None:
    weight = layer.weight
    if repacks and _gains_by_panels(weight):
        return Panels(layer)
    if not _onednn_takes(weight.dtype):
        return partial(_by_passing_panels, layer) if _gains_by_panels(weight) else None
    if repacks and weight.dtype != torch.float16:
        return partial(_by_onednn, torch.ops.mkldnn._reorder_linear_weight(weight, _USUAL_TOKENS), layer.bias)
    return partial(_by_onednn, weight, layer.bias) if weight.dtype == torch.float32 else None


def faster_linear_layers(model: nn.Module, *, repacks: bool) -> dict[nn.Module, Callable[[Tensor], Tensor]]:
    """A `forward` for each layer that gains. With `repacks` they hold a second, reordered copy of the weights."""
    has_onednn = torch.backends.mkldnn.is_available() and platform.machine() in ("x86_64", "AMD64")  # type: ignore[no-untyped-call]
    if not has_onednn or torch.is_autocast_enabled("cpu"):
        return {}
    return {
        layer: forward
        for layer in model.modules()
        if type(layer) is nn.Linear
        and "forward" not in vars(layer)
        and type(layer.weight) is nn.Parameter  # not quantised or sharded
        and layer.weight.is_cpu
        and layer.weight.numel() >= _SMALLEST_WEIGHT
        and (forward := _faster(layer, repacks))
    }
