"""Compare two runs on the rows that they share."""

import zlib
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from .. import catalog
from ..messages import AtlasError
from ..scoring.paired import Paired, combine, compare_rows
from .runs import RowKey, Run, TaskResult, brief_notes, complete_groups, distinct_labels, headline_of
from .sheets import Sheet
from .tables import by_cause, comparability_notes, signature_differences


def _values(task: TaskResult) -> dict[RowKey, dict[str, Any]]:
    return {key: {metric: sample[metric] for metric in task.scores} for key, sample in task.samples()}


def _is_right_or_wrong(metric: str, task: TaskResult) -> bool:
    """By what the metric is. Scores that merely happen to be all 0 or 1 do not change the test."""
    if metric == "pass_at_k":
        return True
    options = task.record["options"]
    if metric == "reward":
        has_weights = any(name.endswith("_weight") for name in options)
        is_binary = task.record["benchmark"] in ("aime", "flawedfictions") and not has_weights
    elif metric == "npm":
        is_binary = "accuracy" in task.scores
    else:
        is_binary = metric in ("accuracy", "exact_match", "format_reward", "unfinished") or metric.startswith(
            ("binary_", "localization_")
        )
    return is_binary and options.get("rollouts", 1) == 1


def _row(name: str, metric: str, paired: Paired) -> dict[str, Any]:
    low, high = paired.interval
    scores = {
        "a": paired.first,
        "b": paired.second,
        "difference": paired.difference,
        "ci_low": low,
        "ci_high": high,
    }
    return {
        "name": name,
        "metric": metric,
        "n": paired.rows,
        **scores,
        "p": paired.p_value,
        "test": paired.test,
    }


def compare(first: Run, second: Run, metrics: Sequence[str] | None, *, force: bool, seed: int) -> Sheet:
    both = {name: (task, second.tasks[name]) for name, task in first.tasks.items() if name in second.tasks}
    if not both:
        raise AtlasError(f"{first.path} and {second.path} have no task in common.")
    differences = by_cause((name, part) for name, pair in both.items() for part in signature_differences(pair))
    if differences and not force:
        raise AtlasError(
            f"The signatures differ, so the scores are not comparable. "
            f"{' '.join(differences)} --force compares them anyway."
        )

    findings = [(name, "In one run only") for name in sorted(first.tasks.keys() ^ second.tasks.keys())]
    matched = {}
    for name, pair in both.items():
        of_first, of_second = map(_values, pair)
        if shared := sorted(of_first.keys() & of_second.keys()):
            matched[name] = [(of_first[key], of_second[key]) for key in shared]
        if unmatched := len(of_first.keys() ^ of_second.keys()):
            findings.append((name, f"{unmatched} rows are in one run only, and left out"))
    if not matched:
        raise AtlasError("The two runs have no row in common.")

    @cache
    def paired(name: str, metric: str) -> Paired:
        a, b = (np.array([row[side][metric] for row in matched[name]], dtype=np.float64) for side in (0, 1))
        rng = np.random.default_rng([abs(seed), zlib.crc32(name.encode())])
        return compare_rows(
            metric, a, b, rng, right_or_wrong=all(_is_right_or_wrong(metric, task) for task in both[name])
        )

    shared_metrics = {name: both[name][0].scores.keys() & both[name][1].scores.keys() for name in matched}
    rows = []
    for group in complete_groups(matched):
        for metric in metrics or headline_of(group, group.metrics):
            members = [name for name in catalog.tasks_in(group.name) if metric in shared_metrics[name]]
            if members and metric in group.metrics:
                mean = combine([paired(name, metric) for name in members], weight_by_size=group.weight_by_size)
                rows.append(_row(group.name, metric, mean))
    for name in matched:
        wanted = metrics or both[name][0].record["headline"]
        rows += [_row(name, metric, paired(name, metric)) for metric in wanted if metric in shared_metrics[name]]
    if not rows:
        raise AtlasError(
            f"No task has that metric. There are: {', '.join(sorted(set().union(*shared_metrics.values())))}."
        )

    findings += [(name, note.capitalize()) for name in matched for note in brief_notes(both[name])]
    a, b = distinct_labels([first, second])
    return Sheet(
        rows,
        {"n": 0, "p": 3} | dict.fromkeys(("a", "b", "difference", "ci_low", "ci_high"), 4),
        title=f"a: {a}; b: {b}. The difference is b minus a, with its 95% interval.",
        about={"run_a": a, "run_b": b},
        notes=comparability_notes([first, second]) + by_cause(findings),
    )
