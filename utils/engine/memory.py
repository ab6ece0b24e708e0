"""How much more memory this process can take, and how it takes large blocks."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import psutil
import torch
from numpy.typing import DTypeLike, NDArray
from torch import Tensor

# For each version of Linux's control groups: where it is mounted, the limits, the usage, and the droppable part of it.
_CONTROL_GROUPS = {
    "": ("", ("memory.max", "memory.high"), "memory.current", "inactive_file"),
    "memory": ("memory", ("memory.limit_in_bytes",), "memory.usage_in_bytes", "total_inactive_file"),
}


def available_bytes(device: torch.device) -> int:
    if device.type in ("cuda", "xpu"):
        module = torch.get_device_module(device)
        unused = module.memory_reserved(device) - module.memory_allocated(device)  # training leaves much of this
        return int(module.mem_get_info(device)[0] + unused)
    # Weights mapped from their file count as available, though each step reads them.
    on_machine = psutil.virtual_memory().available - getattr(psutil.Process().memory_info(), "shared", 0)
    return int(max(0, min([on_machine, *room_in_containers(Path("/"))]))) // int(os.getenv("LOCAL_WORLD_SIZE", "1"))


def room_in_containers(root: Path) -> Iterator[int]:
    """What is left under each limit of this process's control groups and of those above them."""
    memberships = root / "proc/self/cgroup"
    for line in memberships.read_text().splitlines() if memberships.exists() else ():
        _, controller, group = line.split(":", 2)
        if controller not in _CONTROL_GROUPS:
            continue
        mount, limits, usage, droppable = _CONTROL_GROUPS[controller]
        own = Path(group.lstrip("/"))
        for folder in (root / "sys/fs/cgroup" / mount / level for level in (own, *own.parents)):
            for limit in limits:
                with suppress(OSError, ValueError):  # a container sees only some levels, and no limit reads "max"
                    counts = dict(map(str.split, (folder / "memory.stat").read_text().splitlines()))
                    used = int((folder / usage).read_text()) - int(counts.get(droppable, 0))
                    yield int((folder / limit).read_text()) - used


def aligned_empty(dtype: DTypeLike, *shape: int) -> NDArray[Any]:
    size = math.prod(shape) * np.dtype(dtype).itemsize
    block = np.empty(size + 64, np.uint8)
    start = -block.ctypes.data % 64  # of a cache line
    return block[start : start + size].view(dtype).reshape(shape)


def large_empty(like: Tensor, *shape: int) -> Tensor:
    """Unlike torch, NumPy asks Linux for huge pages, which are much faster to fill and to read through."""
    if not like.is_cpu:
        return like.new_empty(shape)
    block = aligned_empty(np.uint8, math.prod(shape) * like.element_size())
    return torch.from_numpy(block).view(like.dtype).view(shape)
