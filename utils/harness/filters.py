"""Run the steps of a YAML's `filter_list` as lm-eval filters."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from lm_eval.api.filter import Filter, FilterEnsemble

from ..benchmarks.base import Benchmark, FilterStep
from ..benchmarks.definition import Document, Reading


class FirstReply(Filter):  # type: ignore[misc]
    """Each request is one rollout. Any further replies are padding that lm-eval added."""

    def apply(self, resps: Iterable[list[str | None]], docs: list[Document]) -> list[Reading]:
        return [Reading(replies[0] or "", replies[0]) for replies in resps]


class Step(Filter):  # type: ignore[misc]
    def __init__(self, step: FilterStep, benchmark: Benchmark) -> None:
        self._step = step
        self._benchmark = benchmark

    def apply(self, resps: list[Reading], docs: list[Document]) -> list[Reading]:
        for reading, document in zip(resps, docs, strict=True):
            self._step(reading, document, self._benchmark)
        return resps


def reply_filters(name: str, benchmark: Benchmark) -> Any:
    return FilterEnsemble(name, [FirstReply, *(partial(Step, step, benchmark) for step in benchmark.filter_steps)])
