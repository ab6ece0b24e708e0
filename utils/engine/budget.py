"""How much work goes through the model at once."""

from dataclasses import dataclass, replace
from typing import Self

import torch

from .memory import available_bytes
from .runner import Runner

_SMALLEST_PACK = 16


@dataclass(frozen=True)
class Budget:
    pack_tokens: int  # new tokens in one pass over prompts
    cache_tokens: int  # cached tokens of the rows in flight; one row always fits
    rows: int
    tokens_worth_a_step: int  # cached tokens that take as long to read as the weights
    repacks_weights: bool  # whether there is room for a second copy of them
    row_tokens: int  # cached tokens that take as much room as a row's recurrent state
    drafts: bool  # whether a step may feed a row several tokens

    @classmethod
    def for_model(cls, runner: Runner, token_bytes: int, row_bytes: int = 0) -> Self:
        """The cache may take half of the memory that is left. It takes only what the rows fill."""
        weight_bytes = sum(weight.numel() * weight.element_size() for weight in runner.model.parameters())
        free = available_bytes(runner.device)
        repacks = runner.device.type == "cpu" and 2 * weight_bytes < free
        cache_bytes = (free - repacks * weight_bytes) // 2
        off_cuda = 768 if runner.uses_kernel else 384  # torch also computes what a pack's mask hides
        pack_tokens, rows = (2048, 512) if runner.device.type == "cuda" else (off_cuda, 128)
        cache_tokens, row_tokens = cache_bytes // token_bytes, row_bytes // token_bytes
        return cls(
            pack_tokens, cache_tokens, rows, weight_bytes // token_bytes, repacks, row_tokens, runner.uses_kernel
        )

    def copies_of(self, tokens: int) -> int:
        """How many rows of this length fit in transformers' own cache."""
        return max(1, min(self.rows, self.cache_tokens // (tokens + self.row_tokens)))

    def halved(self) -> Self | None:
        """None once there is nothing left to give up."""
        if self.pack_tokens <= _SMALLEST_PACK and self.rows == 1:
            return None
        pack_tokens, rows = max(self.pack_tokens // 2, _SMALLEST_PACK), max(self.rows // 2, 1)
        return replace(
            self, pack_tokens=pack_tokens, cache_tokens=self.cache_tokens // 2, rows=rows, repacks_weights=False
        )


def is_out_of_memory(error: BaseException) -> bool:
    """Only CUDA has an error type for it; the CPU and MPS allocators say so in words."""
    message = str(error)
    in_words = "can't allocate memory" in message or "out of memory" in message
    return isinstance(error, torch.OutOfMemoryError | MemoryError) or in_words
