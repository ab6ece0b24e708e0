"""Complete a YAML's metric list in the form that lm-eval wants."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from ..scoring.corpus import corpus_score, corpus_stderr


def _stderr(name: str, rows: Sequence[Sequence[int]]) -> float | str:
    return corpus_stderr(name, rows) if len(rows) > 1 else "N/A"


def complete_metric_list(listed: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """A metric is a mean unless it says `aggregation: corpus`.

    lm-eval gives a custom aggregation no standard error, but shows a metric NAME_stderr as one.
    """
    complete = []
    for entry in listed:
        name, metric = entry["metric"], {"aggregation": "mean", "higher_is_better": True, **entry}
        if metric["aggregation"] == "corpus":
            complete.append(metric | {"aggregation": partial(corpus_score, name)})
            complete.append(metric | {"metric": f"{name}_stderr", "aggregation": partial(_stderr, name)})
        else:
            complete.append(metric)
    return complete


def row_values(marks: Mapping[str, Any], metric_names: Iterable[str]) -> dict[str, Any]:
    """A row's marks in the list's order, which puts each standard error after its metric."""
    return {name: marks[own] for name in metric_names if (own := name.removesuffix("_stderr")) in marks}
