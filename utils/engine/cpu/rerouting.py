"""Faster forms of the products that a model calls as functions, outside any linear layer.

In a half precision that the processor lacks, PyTorch runs some of them a hundred times slower than in float32.
"""

from collections.abc import Callable, Sequence
from functools import partial, wraps
from itertools import pairwise
from typing import Any

import torch
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode

from .linear import gains_by_panels, onednn_takes
from .panels import Panels

_HALVES = (torch.bfloat16, torch.float16)


def _is_plain(tensor: Tensor) -> bool:
    return type(tensor) in (Tensor, nn.Parameter) and tensor.is_cpu  # not quantised or sharded


def _is_lacking(tensor: Tensor) -> bool:
    return _is_plain(tensor) and tensor.dtype in _HALVES and not onednn_takes(tensor.dtype)


def _widened(value: Any) -> Any:
    return value.float() if isinstance(value, Tensor) else value


def _in_float32(function: Callable[..., Tensor], *args: Any, **named: Any) -> Tensor | None:
    """It is rounded once, at the end, as a processor that has the precision would do."""
    tensors = [value for value in (*args, *named.values()) if isinstance(value, Tensor)]
    if "out" in named or not all(map(_is_lacking, tensors)):
        return None
    left, right = tensors[-2:]
    if function is not torch.conv1d and left.dim() == right.dim() > 1 and 1 in (left.shape[-2], right.shape[-1]):
        return None  # a product with a vector takes less time than widening its matrix
    wide = function(*map(_widened, args), **{name: _widened(value) for name, value in named.items()})
    return wide.to(tensors[0].dtype)


def _by_experts(input: Tensor, mat2: Tensor, offs: Tensor | None = None, *extras: Any, **named: Any) -> Tensor | None:
    """By PyTorch's names: the input is sorted by expert, and `offs` says where each one's rows end."""
    is_usual = (input.dim(), mat2.dim()) == (2, 3) and input.shape[1] == mat2.shape[1]
    if offs is None or not is_usual or any(extra is not None for extra in (*extras, *named.values())):
        return None
    if not (_is_plain(mat2) and gains_by_panels(mat2[0].T, repacks=False)):
        return None
    outputs = input.new_zeros(len(input), mat2.shape[2])
    for expert, (start, end) in enumerate(pairwise([0, *offs.tolist()])):
        if start < end:
            outputs[start:end] = Panels(mat2[expert].T, None, keeps=False)(input[start:end])
    return outputs


# Each gives None for inputs that it does not cover.
_FASTER: dict[Any, Callable[..., Tensor | None]] = {getattr(torch, "_grouped_mm", None): _by_experts} | {
    function: partial(_in_float32, function)
    for function in (torch.conv1d, torch.addmm, torch.matmul, torch.bmm, torch.baddbmm, Tensor.matmul, Tensor.baddbmm)
}


class _Rerouting(TorchFunctionMode):
    def __torch_function__(self, function: Any, _: Any, args: Sequence[Any] = (), kwargs: Any = None) -> Any:
        faster, named = _FASTER.get(function), kwargs or {}
        outputs = faster(*args, **named) if faster else None
        return function(*args, **named) if outputs is None else outputs


def rerouted(model: nn.Module, *, attends_by_kernel: bool) -> dict[nn.Module, Callable[..., Any]]:
    """A `forward` for a model that may gain. Every call pays for being looked at, so others get none."""
    others = (layer for layer in model.modules() if not isinstance(layer, nn.Linear | nn.Embedding))
    loose = [weight for layer in others for weight in layer.parameters(recurse=False) if weight.dim() > 1]
    has_experts = any(one.dim() == 3 and _is_plain(one) and gains_by_panels(one[0], repacks=False) for one in loose)
    if not has_experts and not any(map(_is_lacking, loose if attends_by_kernel else model.parameters())):
        return {}
    usual = model.forward

    @wraps(usual)
    def forward(*inputs: Any, **named: Any) -> Any:
        with _Rerouting():
            return usual(*inputs, **named)

    return {model: forward}
