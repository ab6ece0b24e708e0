"""Work with the other processes of `accelerate launch`."""

import sys
from typing import Any
from unittest.mock import patch

from ..harness.model_view import backend_is


def split_rows_among_processes(backend: Any) -> None:
    """`hf` does so only if it sees several GPUs; otherwise each process would do all the rows."""
    if backend_is(backend, "HFLM") and (accelerator := getattr(backend, "accelerator", None)):
        backend._rank, backend._world_size = accelerator.process_index, accelerator.num_processes
        # Finding a batch size is collective, and a process whose replies are all stored would never join in.
        backend._detect_batch_size = patch.object(backend, "_world_size", 1)(backend._detect_batch_size)


def end_together() -> None:
    """Wait until the first process has saved the results, then stop the process group's threads.

    lm-eval does neither. A thread still running when Python exits can abort its process, and the
    launcher then kills the one that is saving.
    """
    if (state := sys.modules.get("accelerate.state")) and state.is_initialized():
        processes = state.PartialState()
        processes.wait_for_everyone()
        processes.destroy_process_group()
