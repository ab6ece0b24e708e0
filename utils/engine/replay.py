"""Replay decoding steps as CUDA graphs. Python takes longer to launch a step than a GPU takes to run it."""

import functools
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np
import torch
from torch import Tensor

from .budget import is_out_of_memory
from .runner import Runner

# (each row's token and length [2, rows], cached positions to read) -> logits
Forward = Callable[[Tensor, int], Tensor]
Recording = Callable[[Tensor], Tensor]

_STEPS_BEFORE_RECORDING = 3  # about what a recording costs
_SPARE_ROWS = 8
_SPARE_POSITIONS = 64


class Stepper:
    """Steps over one layout of the cache. A recording has a fixed shape, which smaller steps are padded to."""

    def __init__(self, runner: Runner, forward: Forward, capacity: int) -> None:
        self._runner = runner
        self._forward = forward
        self._capacity = capacity
        self._rows = self._span = self._steps_in_shape = 0
        self._recording: Recording | None = None

    def __call__(self, tokens: Sequence[int], lengths: Sequence[int]) -> Tensor:
        rows, span = len(tokens), max(lengths) + 1
        if not (_is_near(rows, self._rows, _SPARE_ROWS) and _is_near(span, self._span, _SPARE_POSITIONS)):
            room = max(_SPARE_POSITIONS, span // 8)
            self._rows, self._span = rows, min(self._capacity, span + room)
            self._recording, self._steps_in_shape = None, 0
        self._steps_in_shape += 1
        if self._runner.can_record and self._steps_in_shape > _STEPS_BEFORE_RECORDING:
            # Padding rows write to free slots.
            inputs = self._runner.on_device(np.pad([tokens, lengths], ((0, 0), (0, self._rows - rows))))
            self._recording = self._recording or record(lambda given: self._forward(given, self._span), inputs)
            if self._recording:
                return self._recording(inputs)[:rows]
            self._runner.can_record = False
        return self._forward(self._runner.on_device(np.array([tokens, lengths])), span)


def _is_near(needed: int, recorded: int, spare: int) -> bool:
    return recorded * 3 // 4 - spare <= needed <= recorded


def record(function: Recording, inputs: Tensor) -> Recording | None:
    """None if a graph cannot stand in for `function`, which must be safe to run more than once."""
    graph, fixed_inputs = torch.cuda.CUDAGraph(), torch.zeros_like(inputs)
    stream = _stream_of(inputs.device)
    torch.cuda.synchronize(inputs.device)
    try:
        with torch.cuda.device(inputs.device), torch.cuda.stream(stream):
            with _waiting_forbidden():  # some mixtures of experts wait, which would break a recording halfway
                expected = function(inputs)
            with torch.cuda.graph(graph, stream=stream, capture_error_mode="thread_local"):
                output = function(fixed_inputs)
    except RuntimeError as error:
        if is_out_of_memory(error):
            raise
        return None  # a fault of the model's own shows again in the plain step
    finally:
        stream.synchronize()

    def replay(given: Tensor) -> Tensor:
        fixed_inputs.copy_(given)
        graph.replay()
        return output

    # A kernel that ignores the current stream is silently left out of the graph.
    return replay if torch.equal(replay(inputs), expected) else None


@functools.cache
def _stream_of(device: torch.device) -> torch.cuda.Stream:
    """One only, since cuBLAS keeps a workspace for each stream."""
    return torch.cuda.Stream(device)  # type: ignore[no-untyped-call]


@contextmanager
def _waiting_forbidden() -> Iterator[None]:
    """Whatever makes Python wait for the GPU raises a RuntimeError."""
    usual = torch.cuda.get_sync_debug_mode()
    with warnings.catch_warnings(action="ignore"):  # torch calls this mode a prototype
        torch.cuda.set_sync_debug_mode("error")
    try:
        yield
    finally:
        torch.cuda.set_sync_debug_mode(usual)
