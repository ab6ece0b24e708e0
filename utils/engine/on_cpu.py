"""Hand a layer's attention to the CPU kernel. NumPy does the small jobs here in a fraction of torch's time."""

from collections.abc import Iterator
from contextlib import contextmanager

import numba
import numpy as np
import torch
from torch import Tensor

from . import kernel
from .attention import Call
from .kernel import Array, Keys, Softmax
from .lanes import LOADS_FLOAT16

KERNEL_DTYPES = {torch.float32: torch.float32, torch.bfloat16: torch.int16}
if LOADS_FLOAT16:
    KERNEL_DTYPES[torch.float16] = torch.uint16
_NOTHING_YET = -1e30  # a logarithm; -inf would give NaN when it is taken from itself


@contextmanager
def on_torchs_threads() -> Iterator[None]:
    numba.config.THREADING_LAYER_PRIORITY = ["omp", "tbb", "workqueue"]  # a pool of its own would vie with torch's
    threads, usual = torch.get_num_threads(), numba.get_num_threads()
    if torch.get_num_threads() != threads:  # the two share OpenMP, which Numba resets when it starts
        torch.set_num_threads(threads)
    numba.set_num_threads(min(threads, numba.config.NUMBA_NUM_THREADS))
    try:
        yield
    finally:
        numba.set_num_threads(usual)


def _as_array(tensor: Tensor) -> Array:
    return tensor.view(KERNEL_DTYPES[tensor.dtype]).numpy()


def attend(call: Call, cached: Tensor, places: Array, keys: Keys, *others: tuple[Tensor, Keys]) -> Tensor:
    """Store the call's keys and values at their places, then take one softmax over this cache and any others."""
    stored = _as_array(cached)
    for half, new in enumerate((call.keys, call.values)):
        stored[half, keys.slots, :, places] = _as_array(new.to(cached.dtype))[0].swapaxes(0, 1)
    queries = np.ascontiguousarray(call.queries.float().numpy()[0].swapaxes(0, 1))
    logsums = np.empty(queries.shape[:2], np.float32)
    logsums[:] = _NOTHING_YET if call.sinks is None else call.sinks.detach().float().numpy()
    softmax = Softmax(queries, float(call.scale), np.zeros(queries.shape, np.float32), logsums)
    kernel.extend(softmax, stored, keys, torch.get_num_threads())
    for other, its_keys in others:
        kernel.extend(softmax, _as_array(other), its_keys, torch.get_num_threads())
    return torch.from_numpy(softmax.outputs[None]).to(call.queries.dtype)
