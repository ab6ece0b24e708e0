"""How much work goes through the model at once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import torch
from torch import Tensor

from .runner import Runner

_CPU_CACHE_BYTES = (2**28, 2**31)  # between these, the cache may be as large as the weights
_SMALLEST_PACK = 16


@dataclass(frozen=True)
class Budget:
    pack_tokens: int  # new tokens in one pass over prompts
    cache_tokens: int  # cached tokens of the rows being generated; one row always fits
    rows: int
    tokens_worth_a_step: int  # cached tokens that take as long to read as the weights
    float32_cost: int  # how many times larger the cache is in float32

    @classmethod
    def for_model(cls, runner: Runner, cache_layers: Sequence[Tensor]) -> Self:
        token_bytes = sum(layer[:, :, 0].numel() * layer.element_size() for layer in cache_layers)
        weight_bytes = sum(weight.numel() * weight.element_size() for weight in runner.model.parameters())
        if runner.device.type == "cuda":
            pack_tokens, rows, cache_bytes = 2048, 512, torch.cuda.mem_get_info(runner.device)[0] // 2
        else:
            pack_tokens, rows, cache_bytes = 384, 128, sorted([weight_bytes, *_CPU_CACHE_BYTES])[1]
        float32_cost = max(1, 4 // cache_layers[0].element_size())
        return cls(pack_tokens, cache_bytes // token_bytes, rows, weight_bytes // token_bytes, float32_cost)

    def halved(self) -> Self | None:
        """None once there is nothing left to give up."""
        if self.pack_tokens <= _SMALLEST_PACK and self.rows == 1:
            return None
        pack_tokens, rows = max(self.pack_tokens // 2, _SMALLEST_PACK), max(self.rows // 2, 1)
        return replace(self, pack_tokens=pack_tokens, cache_tokens=self.cache_tokens // 2, rows=rows)


def is_out_of_memory(error: BaseException) -> bool:
    """Only CUDA has an error type for it; the CPU and MPS allocators say so in words."""
    message = str(error)
    in_words = "can't allocate memory" in message or "out of memory" in message
    return isinstance(error, torch.OutOfMemoryError | MemoryError) or in_words
