"""Find and read what lm-eval saved under an --output_path."""

import json
import math
import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from .. import catalog
from ..benchmarks.signature import RECORD_FORMAT
from ..credentials import without_secrets
from ..messages import AtlasError

Sample = dict[str, Any]
RowKey = tuple[str, str, int]  # what is asked, its answer, and which repeat of that row this is
Z_95 = 1.959964
_RESULTS_NAME = re.compile(r".*_(\d{4}-\d\d-\d\dT[\d.-]+)\.json")
_NAMING_ARGUMENTS = ("peft", "delta", "pretrained", "model", "path", "engine")  # lm-eval's order


class Score(NamedTuple):
    value: float
    stderr: float | None

    @property
    def interval(self) -> tuple[float, float] | None:
        return None if self.stderr is None else (self.value - Z_95 * self.stderr, self.value + Z_95 * self.stderr)


def mean_of(scores: Sequence[Score], weights: Sequence[float]) -> Score:
    """The weighted mean of independent scores."""
    shares = list(zip(scores, (weight / sum(weights) for weight in weights), strict=True))
    errors = [score.stderr * share for score, share in shares if score.stderr is not None]
    stderr = math.hypot(*errors) if len(errors) == len(scores) else None
    return Score(sum(score.value * share for score, share in shares), stderr)


@dataclass(frozen=True)
class TaskResult:
    name: str
    record: dict[str, Any]  # the metadata that the task saved
    scores: dict[str, Score]
    rows: int
    available_rows: int
    samples_path: Path

    @property
    def notes(self) -> list[str]:
        """Why this is not the full benchmark."""
        limited = [f"limited to {self.rows} of {self.available_rows} rows"] if self.rows < self.available_rows else []
        return [*self.record["row_notes"], *limited]

    def samples(self) -> Iterator[tuple[RowKey, Sample]]:
        path = self.samples_path
        if not path.is_file():
            raise AtlasError(f"The run has no samples of {self.name} ({path} is missing). Run it with --log_samples.")
        seen = Counter[tuple[str, str]]()
        with path.open("rb") as file:
            for number, line in enumerate(file, 1):
                if not line.strip():
                    continue
                try:
                    sample = json.loads(line)
                    content = (sample["doc"]["id"], sample["doc"]["gold"])
                except (ValueError, LookupError, TypeError):
                    raise AtlasError(
                        f"{path}, line {number}, is cut off or damaged. Run the evaluation again."
                    ) from None
                yield (*content, seen[content]), sample
                seen[content] += 1
        if seen.total() != self.rows:
            raise AtlasError(f"{path} is cut off: it has {seen.total()} of {self.rows} rows. Run the evaluation again.")


@dataclass(frozen=True)
class Run:
    path: Path
    saved: dict[str, Any]

    @property
    def date(self) -> str:
        named = _RESULTS_NAME.fullmatch(self.path.name)
        return named[1] if named else ""

    @cached_property
    def model_arguments(self) -> dict[str, Any]:
        arguments = self.saved.get("config", {}).get("model_args") or {}
        if isinstance(arguments, str):
            arguments = dict(pair.split("=", 1) for pair in arguments.split(",") if "=" in pair)
        return without_secrets(arguments)

    @property
    def model(self) -> str:
        names = (self.model_arguments[key] for key in _NAMING_ARGUMENTS if key in self.model_arguments)
        return str(next(names, self.saved.get("config", {}).get("model", "unknown")))

    @property
    def revision(self) -> str:
        return str(self.model_arguments.get("revision") or self.saved.get("config", {}).get("model_revision") or "")

    @property
    def label(self) -> str:
        return self.model if self.revision in ("", "main") else f"{self.model}@{self.revision}"

    @cached_property
    def tasks(self) -> dict[str, TaskResult]:
        tasks = {}
        for name, config in self.saved["configs"].items():
            record = config.get("metadata") or {}
            if "atlas_format" not in record:
                continue
            if record["atlas_format"] > RECORD_FORMAT:
                raise AtlasError(f"{self.path} was written by a newer lm-eval-atlas. Upgrade to read it.")
            counts, samples = (
                self.saved["n-samples"][name],
                self.path.with_name(f"samples_{name}_{self.date}.jsonl"),
            )
            scores = _scores(self.saved["results"][name])
            tasks[name] = TaskResult(name, record, scores, counts["effective"], counts["original"], samples)
        return tasks

    @property
    def other_tasks(self) -> list[str]:
        return [name for name in self.saved["configs"] if name not in self.tasks]

    @cached_property
    def groups(self) -> dict[str, TaskResult]:
        """Every group whose tasks are all here, however they were selected."""
        return {group.name: self._group(group) for group in complete_groups(self.tasks)}

    def _group(self, group: catalog.Entry) -> TaskResult:
        members = [self.tasks[name] for name in catalog.tasks_in(group.name)]
        scores = {}
        for metric in dict.fromkeys([*group.metrics, "unfinished"]):
            if having := [task for task in members if metric in task.scores]:
                weights = [task.rows if group.weight_by_size else 1 for task in having]
                scores[metric] = mean_of([task.scores[metric] for task in having], weights)
        record = {
            "benchmark": group.benchmark,
            "headline": headline_of(group, scores),
            "row_notes": brief_notes(members),
        }
        rows = sum(task.rows for task in members)
        return TaskResult(group.name, record, scores, rows, rows, self.path)


def brief_notes(tasks: Iterable[TaskResult]) -> list[str]:
    return sorted({note if "not the benchmark" in note else "not all rows" for task in tasks for note in task.notes})


def complete_groups(tasks: Container[str]) -> list[catalog.Entry]:
    groups = [entry for entry in catalog.entries().values() if entry.members]
    complete = [group for group in groups if all(task in tasks for task in catalog.tasks_in(group.name))]
    return sorted(complete, key=lambda group: (group.benchmark, -len(catalog.tasks_in(group.name)), group.name))


def headline_of(group: catalog.Entry, available: Container[str]) -> list[str]:
    return [metric for metric in group.metrics if metric in available and metric not in ("format_reward", "unfinished")]


def _scores(results: dict[str, Any]) -> dict[str, Score]:
    numbers = {
        key.partition(",")[0]: value for key, value in results.items() if "," in key and isinstance(value, int | float)
    }
    return {
        name: Score(value, numbers.get(f"{name}_stderr"))
        for name, value in numbers.items()
        if not name.endswith("_stderr")
    }


def _read(path: Path) -> Run:
    try:
        saved = json.loads(path.read_bytes())
    except ValueError:
        raise AtlasError(
            f"{path} is cut off or is not a results file. Run the evaluation again, or move it away."
        ) from None
    if not isinstance(saved, dict) or not {"configs", "results", "n-samples"} <= saved.keys():
        raise AtlasError(f"{path} is not a results file of lm-eval.")
    return Run(path, saved)


def output_folder(output_path: Path) -> Path:
    """lm-eval takes a path that ends in .json as a name for the results, in its parent folder."""
    return output_path.parent if output_path.suffix == ".json" else output_path


def _results_files(place: Path) -> list[Path]:
    if place.is_file():
        return [place]
    # Given NAME.json as its output path, lm-eval writes NAME_DATE.json beside it.
    found = place.rglob("*.json") if place.is_dir() else place.parent.glob(f"{place.stem}_????-*.json")
    if files := [path for path in found if _RESULTS_NAME.fullmatch(path.name)]:
        return files
    if place.is_dir():
        raise AtlasError(f"{place} holds no results file. lm-eval writes one when a run with --output_path finishes.")
    raise AtlasError(f"{place}: no such file or folder.")


def _natural(text: str) -> list[Any]:
    return [int(part) if index % 2 else part.lower() for index, part in enumerate(re.split("([0-9]+)", text))]


def find_runs(places: Sequence[str], model: str | None = None, *, scored: bool = True) -> list[Run]:
    """In the natural order of model and revision, so that step 200 comes before step 1000."""
    paths = {path.resolve(): path for place in places for path in _results_files(Path(place).expanduser())}
    runs = [run for run in map(_read, paths.values()) if run.tasks]
    if not runs:
        raise AtlasError(f"{', '.join(places)}: no run there has a task of lm-eval-atlas.")
    if model is not None:
        exact = [run for run in runs if model in (run.label, run.model, run.model.rstrip("/").rpartition("/")[2])]
        labels = ", ".join(sorted({run.label for run in runs}))
        if not (runs := exact or [run for run in runs if model.lower() in run.label.lower()]):
            raise AtlasError(f"No run is of the model {model!r}. There are: {labels}.")
    for run in runs if scored else ():
        if any("bypass" in task.scores for task in run.tasks.values()):
            raise AtlasError(f"{run.path} was made with --predict_only. Mark it first with `eval-atlas rescore`.")
    return sorted(runs, key=lambda run: (_natural(run.model), _natural(run.revision), run.date))


def find_one_run(place: str, model: str | None = None, *, scored: bool = True) -> Run:
    runs = find_runs([place], scored=scored)
    if len(runs) > 1 and model is not None:
        runs = find_runs([place], model, scored=scored)
    if len(runs) > 1:
        listed = ", ".join(f"{run.path} ({run.label})" for run in runs[:6])
        raise AtlasError(f"{place} holds {len(runs)} runs. Name one results file, or pick with --model: {listed}.")
    return runs[0]


def distinct_labels(runs: Sequence[Run]) -> list[str]:
    """Runs of one model are told apart by their folder or, failing that, their time."""
    for describe in (
        lambda run: run.label,
        lambda run: f"{run.label} ({run.path.resolve().parent.parent.name})",
        lambda run: f"{run.label} ({run.date})",
    ):
        if len(set(labels := list(map(describe, runs)))) == len(runs):
            break
    return labels
