"""Tensors as the arrays that kernels take, and back, without copies."""

import numpy as np
import torch
from torch import Tensor

from .lanes import LOADS_FLOAT16, Array

KERNEL_DTYPES = {torch.float32: torch.float32, torch.bfloat16: torch.int16}
if LOADS_FLOAT16:
    KERNEL_DTYPES[torch.float16] = torch.uint16
_MEANT = {stored: dtype for dtype, stored in KERNEL_DTYPES.items()}


def as_array(tensor: Tensor) -> Array:
    return tensor.view(KERNEL_DTYPES[tensor.dtype]).numpy()


def as_tensor(array: Array) -> Tensor:
    tensor = torch.from_numpy(array)
    return tensor.view(_MEANT[tensor.dtype])


def by_token(tensor: Tensor) -> Array:
    """From [1, heads, tokens, width] to [tokens, heads, width], as it usually lies in memory already."""
    return np.ascontiguousarray(as_array(tensor)[0].swapaxes(0, 1))
