"""Learn what each layer's attention does, by watching one token go through the model.

A configuration names windows in many ways, and may name one that no layer uses. The mask that a layer is given
is what counts, so the survey hands out a marker for each mask and sees where it arrives.
"""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

import torch
from torch import Tensor
from transformers import AttentionInterface, AttentionMaskInterface

from .borrowing import attending_with
from .cpu.arrays import KERNEL_DTYPES
from .cpu.stand_ins import stand_ins_for
from .runner import Runner, UnsupportedModel

_IMPLEMENTATION = "shared_prefix_survey"
_FAR_POSITION = 2**18 + 1
_KNOWN_ARGUMENTS = {
    *("position_ids", "cache_position", "use_cache", "dropout", "is_causal", "return_dict"),
    *("scaling", "sliding_window", "softcap", "s_aux"),
}


@dataclass
class _Findings:
    markers: list[tuple[Tensor, int | None]] = field(default_factory=list)
    windows: list[int | None] = field(default_factory=list)
    has_caps: bool = False
    has_odd_width: bool = False


_findings: ContextVar[_Findings] = ContextVar("findings")


def _marker(
    mask_function: Callable[..., Tensor], device: torch.device, local_size: int | None = None, **_: Any
) -> Tensor:
    keys, window = torch.arange(_FAR_POSITION + 2, device=device), local_size or _FAR_POSITION + 1
    marker = torch.zeros(1, 1, 1, 1, device=device)
    for query in keys[-3:-1]:  # two, since at one place a chunk looks like a window
        if not torch.equal(mask_function(keys[0], keys[0], query, keys), (keys <= query) & (keys > query - window)):
            return marker  # unknown, so any layer that is given it is refused
    _findings.get().markers.append((marker, local_size))
    return marker


def _note(module: Any, query: Tensor, key: Tensor, value: Tensor, attention_mask: Any, **extras: Any) -> Any:
    findings = _findings.get()
    used = {name for name, extra in extras.items() if extra is not None and extra is not False}
    if unknown := used - _KNOWN_ARGUMENTS:
        raise UnsupportedModel(f"its attention uses {min(unknown)}")
    windows = [window for marker, window in findings.markers if marker is attention_mask]
    if not windows or key.shape != value.shape:
        raise UnsupportedModel("its attention is neither plain causal attention nor a sliding window")
    findings.windows += windows
    findings.has_odd_width |= key.shape[-1] % 2 == 1
    findings.has_caps |= "softcap" in used
    return torch.zeros_like(query).transpose(1, 2).contiguous(), None


AttentionMaskInterface.register(_IMPLEMENTATION, _marker)
AttentionInterface.register(_IMPLEMENTATION, _note)


def survey(runner: Runner, token: int) -> None:
    findings = _Findings()
    reset = _findings.set(findings)
    try:
        with runner.plain(), attending_with(runner.model, _IMPLEMENTATION):
            runner.model(input_ids=runner.on_device([token])[None], use_cache=False)
    finally:
        _findings.reset(reset)
    if not findings.windows:
        raise UnsupportedModel("it does not use transformers' attention interface")
    runner.windows = findings.windows
    # Where transformers runs a capped model on SDPA at all, it leaves the cap out.
    runner.applies_caps = findings.has_caps and runner.model.config.get_text_config()._attn_implementation != "sdpa"
    suits_kernel = runner.model.dtype in KERNEL_DTYPES and not (runner.applies_caps or findings.has_odd_width)
    runner.uses_kernel = runner.device.type == "cpu" and suits_kernel
    runner.stand_ins = stand_ins_for(runner.model)
