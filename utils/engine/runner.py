"""Run a transformers model over a flat list of tokens, with attention supplied by the caller."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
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
from .attention import Call
from .borrowing import attending_with, evaluating, forwarding_to
from .cpu.compiling import on_torchs_threads
from .cpu.linear import HAS_ONEDNN, faster_linear_layers
from .cpu.rerouting import rerouted
from .cpu.stand_ins import StandIn, as_forwards

Ids = NDArray[np.int64]
Numbers = Sequence[int] | Ids | Tensor
Attend = Callable[[Call], Tensor]

_IMPLEMENTATION = "shared_prefix"
# cuDNN's kernel plans anew for every shape, and our shapes change at each step.
_KERNELS = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]
_current_pass: ContextVar[tuple[Attend, "Runner", Iterator[int]]] = ContextVar("current_pass")


class UnsupportedModel(Exception):
    """The model does something that sharing prefixes would get wrong."""


def _attention(
    module: Any,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_mask: Any,
    scaling: float | None = None,
    softcap: float | None = None,
    s_aux: Tensor | None = None,
    **_: Any,
) -> tuple[Tensor, None]:
    attend, runner, layers = _current_pass.get()
    layer, scale = next(layers), query.shape[-1] ** -0.5 if scaling is None else scaling
    cap = softcap if runner.applies_caps else None
    return attend(Call(layer, query, key, value, scale, runner.windows[layer], cap, s_aux)), None


AttentionInterface.register(_IMPLEMENTATION, _attention)


def without_nan(logits: Tensor) -> Tensor:
    """A mask does not hide a NaN, so one prompt's overflow would spoil the others in its pass."""
    if logits.amax(-1).isnan().any():
        raise AtlasError("The model gave NaN. Try a wider dtype in --model_args.")
    return logits


class Runner:
    def __init__(self, model: Any, device: torch.device, autocast_dtype: torch.dtype | None) -> None:
        self.model = model
        self.device = device
        self._autocast_dtype = autocast_dtype
        self.autocasts = autocast_dtype is not None
        self.can_record = self.device.type == "cuda" and not self.autocasts  # autocast's cache outlives a graph
        # What a survey of the model finds.
        self.windows: list[int | None] = []
        self.applies_caps = self.uses_kernel = False
        self.stand_ins: dict[torch.nn.Module, StandIn] = {}

    @property
    def is_half(self) -> bool:
        return self.autocasts or any(weight.element_size() < 4 for weight in self.model.parameters())

    @contextmanager
    def plain(self) -> Iterator[None]:
        """The settings under which lm-eval runs a model."""
        dtype = self._autocast_dtype
        with evaluating(self.model), torch.no_grad(), torch.autocast(self.device.type, dtype, dtype is not None):
            yield

    def notice_own_autocast(self) -> None:
        """A trainer may have wrapped a float32 model's `forward` in autocast, which shows only from inside."""
        if "forward" not in vars(self.model) or self.is_half:
            return

        def note(*_: Any) -> None:
            self.autocasts = torch.is_autocast_enabled(self.device.type)

        with self.model.get_input_embeddings().register_forward_pre_hook(note), self.plain():
            self.model(input_ids=self.on_device([0])[None], use_cache=False)

    @contextmanager
    def tuned(self, *, repacks_weights: bool = False) -> Iterator[None]:
        """Outside this block the model is as it was loaded, so the stock path still works."""
        # Once glibc has freed a block of up to 32 MiB it keeps smaller ones, which spares each layer its page faults.
        np.empty(30 * 2**20, np.uint8)
        with (
            self.plain(),
            sdpa_kernel(_KERNELS),
            on_torchs_threads() if self.device.type == "cpu" else nullcontext(),
            forwarding_to(self._faster_products(repacks_weights)),
        ):
            yield

    def _faster_products(self, repacks: bool) -> dict[torch.nn.Module, Callable[..., Any]]:
        if self.autocasts or not HAS_ONEDNN:
            return {}
        layers = faster_linear_layers(self.model, repacks=repacks)
        return layers | rerouted(self.model, attends_by_kernel=self.uses_kernel)

    @contextmanager
    def sharing(self, *, repacks_weights: bool = False) -> Iterator[None]:
        """Needed around `logits`."""
        with (
            attending_with(self.model, _IMPLEMENTATION),
            self.tuned(repacks_weights=repacks_weights),
            torch.inference_mode(),
            forwarding_to(as_forwards(self.stand_ins) if self.uses_kernel else {}),
        ):
            yield

    def on_device(self, numbers: Numbers) -> Tensor:
        return torch.as_tensor(numbers, dtype=torch.int64, device=self.device)

    def logits(self, tokens: Numbers, positions: Numbers, attend: Attend, wanted: Numbers) -> Tensor:
        """Logits at the wanted tokens, in the model's dtype. The output head runs on those alone."""
        reset = _current_pass.set((attend, self, count()))
        try:
            output = self.model(
                input_ids=self.on_device(tokens)[None],
                position_ids=self.on_device(positions)[None],
                use_cache=False,
                logits_to_keep=self.on_device(wanted if len(wanted) else [0]),
            )
        finally:
            _current_pass.reset(reset)
        if output.logits.shape[1] != max(len(wanted), 1):
            raise UnsupportedModel("it cannot be asked for some logits only")
        logits: Tensor = output.logits[0, : len(wanted)]
        return logits
