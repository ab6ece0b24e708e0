"""Paired tests between two systems that answered the same rows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.stats import binomtest

from .corpus import FROM_TOTALS, Numbers, resampled_totals

RESAMPLES = 5000
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Paired:
    first: float
    second: float
    rows: int
    differing_rows: int
    resampled: Numbers  # the difference in each bootstrap resample
    wins: int | None = None  # rows that only the second got right, for a right-or-wrong metric

    @property
    def difference(self) -> float:
        return self.second - self.first

    @property
    def interval(self) -> tuple[float, float]:
        low, high = np.percentile(self.resampled, [2.5, 97.5])
        return float(low), float(high)

    @property
    def test(self) -> str:
        return "bootstrap" if self.wins is None else "McNemar"

    @property
    def p_value(self) -> float:
        """Two-sided."""
        if self.differing_rows == 0:
            return 1.0
        if self.wins is not None:
            return float(binomtest(self.wins, self.differing_rows).pvalue)
        as_far = np.abs(self.resampled - self.difference) >= abs(self.difference) - _ROUNDING
        # With few rows the bootstrap is too sure: no exact paired test can go below this.
        floor = 2.0 ** (1 - self.differing_rows)
        return max(float(as_far.sum() + 1) / (len(as_far) + 1), floor)


def compare_rows(
    metric: str, first: Numbers, second: Numbers, rng: np.random.Generator, *, right_or_wrong: bool
) -> Paired:
    """Each array holds one value, or one vector of corpus statistics, per row."""
    rows = len(first)
    first, second = first.reshape(rows, -1), second.reshape(rows, -1)
    differing = int((first != second).any(axis=1).sum())
    if score := FROM_TOTALS.get(metric):
        totals = resampled_totals(np.hstack([first, second]), RESAMPLES, rng).reshape(RESAMPLES, 2, -1)
        resampled = np.array([score(of_second) - score(of_first) for of_first, of_second in totals])
        return Paired(score(first.sum(axis=0)), score(second.sum(axis=0)), rows, differing, resampled)
    resampled = resampled_totals(second - first, RESAMPLES, rng)[:, 0] / rows
    wins = int((second > first).sum()) if right_or_wrong else None
    return Paired(float(first.mean()), float(second.mean()), rows, differing, resampled, wins)


def combine(tasks: Sequence[Paired], *, weight_by_size: bool) -> Paired:
    """A group's mean. Its resamples are its tasks' own, so rows are drawn within each task."""
    weights = [task.rows if weight_by_size else 1 for task in tasks]
    wins = [task.wins for task in tasks if task.wins is not None]
    return Paired(
        float(np.average([task.first for task in tasks], weights=weights)),
        float(np.average([task.second for task in tasks], weights=weights)),
        sum(task.rows for task in tasks),
        sum(task.differing_rows for task in tasks),
        np.average([task.resampled for task in tasks], axis=0, weights=weights),
        sum(wins) if weight_by_size and len(wins) == len(tasks) else None,
    )
