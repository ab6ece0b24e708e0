"""Hold a mixture of experts to the same experts, so that two ways of running it can be compared.

In half precision, rounding alone sends some tokens to another expert, which moves their logits as far as a fault would.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode


def _first_k(input: Tensor, k: int, dim: int = -1, *_: Any, **__: Any) -> Any:
    values = input.narrow(dim, 0, k).clone(memory_format=torch.contiguous_format)
    places = torch.ones_like(values, dtype=torch.int64).cumsum(dim) - 1
    return torch.return_types.topk((values, places))


class FixedRouting(TorchFunctionMode):
    """`topk` gives the first k. Each expert's weight still follows the token."""

    def __torch_function__(self, function: Any, _: Any, args: Sequence[Any] = (), kwargs: Any = None) -> Any:
        return (_first_k if function in (torch.topk, Tensor.topk) else function)(*args, **(kwargs or {}))
