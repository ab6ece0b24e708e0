"""Metrics of a whole corpus. Each is a function of per-row statistics added up."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]
STDERR_RESAMPLES = 1000
_WEIGHTS_AT_ONCE = 2_000_000


@cache
def _sacrebleu(name: str) -> Any:
    from sacrebleu.metrics import BLEU, CHRF

    # `force` silences a warning about text that looks tokenised, as segmented Thai is.
    return BLEU(force=True) if name == "bleu" else CHRF(word_order=2)


def text_statistics(name: str, prediction: str, reference: str) -> list[int]:
    """One row's n-gram counts, through the two methods that sacrebleu's own paired tests use."""
    return list(_sacrebleu(name)._extract_corpus_statistics([prediction], [[reference]])[0])


def label_statistics(predicted: int | None, gold: int, label_count: int) -> list[int]:
    """Three one-hot rows end to end: predicted, gold, and both."""
    right = gold if predicted == gold else None
    return [int(label == marked) for marked in (predicted, gold, right) for label in range(label_count)]


def _macro_f1(totals: Numbers) -> float:
    predicted, gold, right = totals.reshape(3, -1)
    seen = predicted + gold > 0
    return float(np.mean(2 * right[seen] / (predicted + gold)[seen]))


def _top_label_share(totals: Numbers) -> float:
    predicted, gold, _ = totals.reshape(3, -1)
    return float(predicted.max() / gold.sum())


def _text_score(name: str) -> Callable[[Numbers], float]:
    return lambda totals: float(_sacrebleu(name)._compute_score_from_stats(totals.astype(int).tolist()).score)


FROM_TOTALS: dict[str, Callable[[Numbers], float]] = {
    "bleu": _text_score("bleu"),
    "chrf_pp": _text_score("chrf_pp"),
    "macro_f1": _macro_f1,
    "top_label_share": _top_label_share,
}


def resampled_totals(rows: Numbers, resamples: int, rng: np.random.Generator) -> Numbers:
    """Column totals of bootstrap resamples of `rows`. The order of the rows does not matter."""
    distinct, counts = np.unique(rows, axis=0, return_counts=True)
    step = max(1, _WEIGHTS_AT_ONCE // len(distinct))
    sizes = [min(step, resamples - done) for done in range(0, resamples, step)]
    return np.concatenate([rng.multinomial(len(rows), counts / len(rows), size) @ distinct for size in sizes])


def corpus_score(name: str, rows: Sequence[Sequence[int]]) -> float:
    return FROM_TOTALS[name](np.sum(rows, axis=0, dtype=np.float64))


def corpus_stderr(name: str, rows: Sequence[Sequence[int]]) -> float:
    totals = resampled_totals(np.asarray(rows, dtype=np.float64), STDERR_RESAMPLES, np.random.default_rng(0))
    return float(np.std([FROM_TOTALS[name](total) for total in totals], ddof=1))
