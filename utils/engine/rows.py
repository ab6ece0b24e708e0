"""A reply that is being generated: how it goes on, and when it ends."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ..spec.reply import Ending
from .drafting import Drafter
from .runner import Ids
from .sampling import Sampler


class Rules:
    """How the rows with one set of generation settings go on and end."""

    def __init__(self, sampler: Sampler, most_tokens: int, stops: list[str], tokenizer: Any) -> None:
        self.sampler = sampler
        self.most_tokens = most_tokens
        self.stops = stops
        self._tokenizer = tokenizer
        # As in lm-eval: a model may spell a stop string with up to two more tokens than the tokenizer does.
        self._lookbacks = {stop: 2 + len(tokenizer.encode(stop, add_special_tokens=False)) for stop in stops}
        self._longest_lookback = max(self._lookbacks.values(), default=1)

    def ending(self, generated: list[int]) -> Ending | None:
        if self._have_stopped(generated):
            return "stop"
        return "length" if len(generated) >= self.most_tokens else None

    def _have_stopped(self, generated: list[int]) -> bool:
        if generated[-1] in self.sampler.end_tokens:
            return True
        decode = self._tokenizer.decode
        tail = decode(generated[-self._longest_lookback :])
        return any(stop in tail and stop in decode(generated[-count:]) for stop, count in self._lookbacks.items())


@dataclass(eq=False)
class Row:
    key: int
    prompt: Ids
    rules: Rules
    draws: random.Random
    generated: list[int] = field(default_factory=list)
    ended: Ending | None = None
    drafter: Drafter | None = None

    def __post_init__(self) -> None:
        self.next_draw = self.draws.random()  # kept until used, so that a step tried again samples alike

    def append(self, token: int) -> None:
        self.generated.append(token)
        if self.drafter:
            self.drafter.append(token)
        self.next_draw = self.draws.random()
        self.ended = self.rules.ending(self.generated)

    @property
    def is_done(self) -> bool:
        return self.ended is not None

    @property
    def tokens(self) -> Ids:
        return np.concatenate([self.prompt, self.generated]) if self.generated else self.prompt

    def token_at(self, place: int) -> int:
        return int(self.prompt[place]) if place < len(self.prompt) else self.generated[place - len(self.prompt)]

    @property
    def length(self) -> int:
        return len(self.prompt) + len(self.generated)


def extend(rows: Sequence[Row], logits: Tensor, places: Sequence[int]) -> None:
    """Each row chooses from the logits at its place."""
    by_sampler: defaultdict[Sampler, dict[int, Row]] = defaultdict(dict)
    for place, row in zip(places, rows, strict=True):
        by_sampler[row.rules.sampler][place] = row
    for sampler, alike in by_sampler.items():
        own = logits
        if len(alike) != len(logits):
            own = logits.index_select(0, torch.tensor(list(alike), device=logits.device))
        _extend_alike(list(alike.values()), sampler, own.float())


def _extend_alike(rows: Sequence[Row], sampler: Sampler, logits: Tensor) -> None:
    tokens = sampler.choose(logits, lambda: [row.tokens for row in rows], [row.next_draw for row in rows])
    for row, token in zip(rows, tokens, strict=True):
        row.append(token)
