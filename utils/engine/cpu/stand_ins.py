"""Put fused code in the place of layers that transformers marks as replaceable, in any architecture.

A mark is no proof: one name is given to functions that differ. So the first call that a stand-in covers,
usually in the trial at start-up, goes to the layer too, and it takes over only if the two agree.
"""

from collections.abc import Callable, Mapping, Sequence
from types import MethodType
from typing import Any

import torch
from torch import Tensor, nn

from . import fused

_FUSED: dict[str, Callable[..., Any]] = {"RMSNorm": fused.rms_norm, "rotary_pos_emb": fused.rotary}


class StandIn:
    def __init__(self, fast: Callable[..., Any]) -> None:
        self._fast = fast
        self.agrees: bool | None = None

    def __call__(self, layer: nn.Module, *inputs: Any, **named: Any) -> Any:
        outputs = None if named or self.agrees is False else self._fast(layer, *inputs)
        if outputs is not None and self.agrees:
            return outputs
        expected = type(layer).forward(layer, *inputs, **named)
        if outputs is not None:
            self.agrees = _agree(outputs, expected)
        return expected


def stand_ins_for(model: nn.Module) -> dict[nn.Module, StandIn]:
    """One for each marked layer. A marked function is a layer too, which its caller holds."""
    functions = (layer for caller in model.modules() for layer in vars(caller).get("_kernel_funcs", {}).values())
    return {
        layer: StandIn(_FUSED[mark])
        for layer in (*model.modules(), *functions)
        if (mark := vars(type(layer)).get("kernel_layer_name")) in _FUSED
    }


def as_forwards(stand_ins: Mapping[nn.Module, StandIn]) -> dict[nn.Module, Callable[..., Any]]:
    return {layer: MethodType(stand_in, layer) for layer, stand_in in stand_ins.items()}


def _agree(got: Tensor | Sequence[Tensor], expected: Any) -> bool:
    if not isinstance(got, Tensor):
        return all(map(_agree, got, expected))
    rounding, cancelling = 4 * torch.finfo(got.dtype).eps, 1e-6 * float(got.abs().max())
    return got.dtype == expected.dtype and torch.allclose(got, expected, rounding, cancelling)
