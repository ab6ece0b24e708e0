"""Generate many rows at once, replacing finished rows with waiting ones."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import accumulate
from statistics import fmean

from .budget import Budget
from .decode_cache import DecodeCache
from .drafting import Drafter, Odds
from .rows import Row, extend
from .runner import Runner
from .scheduling import longest_first, split_by_prefix
from .tree import PathCache, common_length, shared_lengths, tree_order

_HEADROOM = 64  # tokens that a slot has to spare when it is made


def generate(runner: Runner, rows: Sequence[Row], budget: Budget) -> Iterator[Row]:
    """Yield each row as it finishes. A row that has begun is taken up where it stands."""
    rows = sorted(rows, key=lambda row: tree_order(row.prompt))
    path = PathCache(runner, budget.pack_tokens)
    with runner.sharing(repacks_weights=budget.repacks_weights):
        for members in split_by_prefix([row.prompt for row in rows], budget.rows, budget.tokens_worth_a_step):
            yield from _Batch(path, [rows[member] for member in members], budget).run()


class _Batch:
    def __init__(self, path: PathCache, rows: list[Row], budget: Budget) -> None:
        prefix = min(common_length(rows[0].prompt, rows[-1].prompt), *(len(row.prompt) - 1 for row in rows))
        self._waiting = deque(rows[index] for index in longest_first([row.prompt for row in rows], prefix))
        # A prefix stored once splits attention in two, so it has to be long enough to pay.
        own = fmean(len(row.prompt) - prefix + min(row.rules.most_tokens, 1024) / 2 for row in rows)
        shares = len(rows) > 1 and prefix + own > 1.2 * own
        self._most_tokens = budget.cache_tokens
        self._most_rows = budget.rows
        self._path = path
        prefix = prefix if shares else 0
        longest = max(len(row.prompt) - prefix + row.rules.most_tokens for row in rows)
        self._cache = DecodeCache(path, prefix, min(self._most_tokens, min(len(rows), budget.rows) * longest))
        self._active: list[Row] = []
        self._drafts, self._odds = budget.drafts, Odds()

    def run(self) -> Iterator[Row]:
        while self._waiting or self._active:
            if newcomers := self._admit():
                yield from self._prefill(newcomers)
            elif max(self._cache.lengths) == self._cache.capacity:
                self._refit()
            else:
                self._step()
                done = [row for row in self._active if row.is_done]
                self._remove(done)
                yield from done

    def _step(self) -> None:
        """Each row chooses a token, and another for as long as its choices were guessed."""
        rows, cache = self._active, self._cache
        runs = [
            [row.generated[-1], *self._guesses(row, length)] for row, length in zip(rows, cache.lengths, strict=True)
        ]
        logits, starts = cache.step(runs), [0, *accumulate(map(len, runs))]
        slots, depth = list(range(len(rows))), 0
        while slots:
            extend([rows[slot] for slot in slots], logits, [starts[slot] + depth for slot in slots])
            depth += 1
            for slot in slots:
                cache.lengths[slot] += 1
            slots = [
                slot
                for slot in slots
                if not rows[slot].is_done and runs[slot][depth : depth + 1] == rows[slot].generated[-1:]
            ]

    def _guesses(self, row: Row, length: int) -> list[int]:
        if not self._drafts:
            return []
        row.drafter = row.drafter or Drafter(row.tokens.tolist(), self._odds)
        room = min(self._cache.capacity - length, row.rules.most_tokens - len(row.generated))
        return row.drafter.guesses(len(self._active), room - 1)

    def _room_for(self, row: Row) -> int:
        length = row.length - self._cache.prefix_length
        return length + min(row.rules.most_tokens - len(row.generated), max(_HEADROOM, len(row.generated) // 2))

    def _admit(self) -> list[Row]:
        """Take waiting rows once enough fit to be worth a pass of their own."""
        active, cache = len(self._active), self._cache
        if not self._waiting or active >= self._most_rows:
            return []
        count, capacity = 0, max(map(self._room_for, self._active), default=0)
        for row in self._waiting:
            needed, rows = max(capacity, self._room_for(row)), active + count + 1
            if rows > 1 and (rows > self._most_rows or rows * needed > self._most_tokens):
                break
            count, capacity = count + 1, needed
        if count < min(len(self._waiting), 1 + active // 4):
            return []
        if active + count > cache.slots or capacity > cache.capacity:
            cache.resize(active + count, capacity)
        return [self._waiting.popleft() for _ in range(count)]

    def _prefill(self, rows: list[Row]) -> Iterator[Row]:
        rows.sort(key=lambda row: tree_order(row.tokens))
        sequences = [row.tokens for row in rows]
        # A row's last token is always computed, for its logits; its rollouts share all the others.
        shared = list(map(min, shared_lengths(sequences, self._path.path), (len(tokens) - 1 for tokens in sequences)))
        for pack in self._path.packs(sequences, shared):
            logits = pack.logits([places[-1] - pack.base for _, places in pack.finished])
            arrived = {rows[number]: places for number, places in pack.finished}
            extend(list(arrived), logits, range(len(arrived)))
            if going_on := [row for row in arrived if not row.is_done]:
                self._cache.add([arrived[row] for row in going_on])
                self._active += going_on
            yield from (row for row in arrived if row.is_done)

    def _refit(self) -> None:
        """Fit the slots to the longest row. If fewer fit, the rows that are cheapest to compute again wait."""
        capacity = max(map(self._room_for, self._active))
        by_length = sorted(self._active, key=self._room_for, reverse=True)
        evicted = by_length[max(1, self._most_tokens // capacity) :]
        self._remove(evicted)
        self._waiting.extendleft(reversed(evicted))
        self._cache.resize(len(self._active), capacity)

    def _remove(self, rows: list[Row]) -> None:
        if leaving := set(rows):
            kept = [slot for slot, row in enumerate(self._active) if row not in leaving]
            self._active = [self._active[slot] for slot in self._cache.keep(kept)]
