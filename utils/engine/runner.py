"""Run a transformers model over a flat list of tokens, with attention supplied by the caller."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import count
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.attention import SDPBackend, sdpa_kernel
from transformers import AttentionInterface

from ..messages import AtlasError
from .linear import faster_linear_layers

Ids = NDArray[np.int64]
Numbers = Sequence[int] | Ids | Tensor
# (layer, queries [kv heads, group, tokens, width], keys and values [2, kv heads, tokens, width], scale)
# -> the queries' shape
Attend = Callable[[int, Tensor, Tensor, float], Tensor]

_IMPLEMENTATION = "shared_prefix"
_HARMLESS_ARGUMENTS = {"position_ids", "cache_position", "use_cache", "dropout", "is_causal", "return_dict"}
# cuDNN's kernel plans anew for every shape, and our shapes change at each step.
_KERNELS = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]
_current_pass: ContextVar[tuple[Attend, Iterator[int]]] = ContextVar("current_pass")


class UnsupportedModel(Exception):
    """The model does something that sharing prefixes would get wrong."""


def _attention(
    module: Any,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_mask: Any,
    scaling: float | None = None,
    **extras: Any,
) -> tuple[Tensor, None]:
    special = [name for name, extra in extras.items() if extra is not None and extra is not False]
    if unknown := set(special) - _HARMLESS_ARGUMENTS:
        raise UnsupportedModel(f"its attention uses {min(unknown)}")
    if attention_mask is not None or key.shape != value.shape:
        raise UnsupportedModel("its attention is not plain causal attention")
    attend, layers = _current_pass.get()
    _, heads, tokens, width = query.shape
    grouped = torch.unflatten(query[0], 0, (key.shape[1], -1))
    output = attend(next(layers), grouped, torch.cat([key, value]), width**-0.5 if scaling is None else scaling)
    return output.permute(2, 0, 1, 3).reshape(1, tokens, heads, width), None


AttentionInterface.register(_IMPLEMENTATION, _attention)


def without_nan(logits: Tensor) -> Tensor:
    """A mask does not hide a NaN, so one prompt's overflow would spoil the others in its pass."""
    if logits.sum().isnan():
        raise AtlasError("The model gave NaN. Try a wider dtype in --model_args.")
    return logits


def best_device() -> str:
    accelerators = {"cuda": torch.cuda, "xpu": torch.xpu, "mps": torch.backends.mps}
    return next((name for name, module in accelerators.items() if module.is_available()), "cpu")


class Runner:
    def __init__(self, model: Any, autocast_dtype: torch.dtype | None) -> None:
        self.model = model
        self.device: torch.device = model.device
        self._autocast_dtype = autocast_dtype
        self.autocasts = autocast_dtype is not None
        self.can_record = self.device.type == "cuda" and not self.autocasts  # autocast's cache outlives a graph

    @contextmanager
    def plain(self) -> Iterator[None]:
        """The settings under which lm-eval runs a model."""
        dtype = self._autocast_dtype
        with torch.no_grad(), torch.autocast(self.device.type, dtype, enabled=self.autocasts):
            yield

    @contextmanager
    def sharing(self) -> Iterator[None]:
        """Outside this block the model is as it was loaded, so the stock path still works."""
        usual = self.model.config._attn_implementation
        self.model.set_attn_implementation(_IMPLEMENTATION)
        try:
            with (
                self.plain(),
                torch.inference_mode(),
                sdpa_kernel(_KERNELS),
                faster_linear_layers(self.model),
            ):
                yield
        finally:
            self.model.set_attn_implementation(usual)

    def on_device(self, numbers: Numbers) -> Tensor:
        return torch.as_tensor(numbers, dtype=torch.int64, device=self.device)

    def logits(self, tokens: Numbers, positions: Numbers, attend: Attend, wanted: Numbers) -> Tensor:
        """Float32 logits at the wanted tokens. The output head runs on those alone."""
        layers = count()
        reset = _current_pass.set((attend, layers))
        try:
            output = self.model(
                input_ids=self.on_device(tokens)[None],
                position_ids=self.on_device(positions)[None],
                use_cache=False,
                logits_to_keep=self.on_device(wanted if len(wanted) else [0]),
            )
        finally:
            _current_pass.reset(reset)
        if next(layers) == 0 or output.logits.shape[1] != max(len(wanted), 1):
            raise UnsupportedModel("it does not use transformers' attention interface")
        logits: Tensor = output.logits[0, : len(wanted)]
        return logits.float()
