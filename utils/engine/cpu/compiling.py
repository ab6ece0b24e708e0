"""How Numba compiles and runs this folder's kernels."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import numba
import torch

_SOURCES = zlib.crc32(b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))))

_inner = partial(numba.njit, error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True)
allocating = _inner()
compiled = _inner(_nrt=False)  # counts no references to arrays, for which threads would contend at each call


def entry_point(function: Callable[..., Any], parallel: bool = False) -> Any:
    """Compile a function that Python calls, and keep the result on disk."""
    function.__qualname__ += f"_{_SOURCES:x}"  # this names the file, as Numba sees no change in what a function calls
    kernel = numba.njit(function, error_model="numpy", parallel=parallel)
    with suppress(RuntimeError):  # with nowhere to write, each process compiles anew
        kernel.enable_caching()
    return kernel


parallel_entry_point = partial(entry_point, parallel=True)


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
