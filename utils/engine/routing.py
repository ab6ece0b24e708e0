"""Hold a mixture of experts to the same experts, so that two ways of running it can be compared.

In half precision, rounding alone sends some tokens to another expert, which moves their logits as far as a fault would.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode


def _spread(input: Tensor, k: int, dim: int = -1, *_: Any, **__: Any) -> Any:
    ranks = torch.ones_like(input.narrow(dim, 0, k), dtype=torch.int64).cumsum(dim)
    places = ranks * input.shape[dim] // k - 1
    return torch.return_types.topk((input.gather(dim, places), places))


class FixedRouting(TorchFunctionMode):
    """`topk` gives k evenly spaced places, up to the last. Each expert's weight still follows the token."""

    def __torch_function__(self, function: Any, _: Any, args: Sequence[Any] = (), kwargs: Any = None) -> Any:
        return (_spread if function in (torch.topk, Tensor.topk) else function)(*args, **(kwargs or {}))
