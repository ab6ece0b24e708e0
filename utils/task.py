"""A task under one set of options: its rows, its way of asking, its shots and its marker."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from .catalog import Catalog
from .marking import Mark, Marker
from .messages import AtlasError
from .protocols.asking import Asking
from .protocols.chat import Chat
from .protocols.completion import Completion
from .protocols.prompt_file import OwnPrompt, read_prompt_file
from .protocols.ranking import Ranking
from .rows import RowReader, Rows, Split
from .scoring.metric import Metric
from .scoring.reasoning import Reasoning
from .shots import Shots
from .spec.definition import Definition, definition_from
from .spec.options import ChatOptions, FewShotOptions, Options, Role
from .spec.reply import token_totals
from .spec.signature import RECORD_FORMAT
from .spec.yaml_files import read_config, with_functions
from .validation import validated

_RESOLVED_BY_ASKING = {"mode", "mcq_format", "calibrate"}


class Task:
    """It reads no data until rows or shots are asked for."""

    def __init__(
        self,
        definition: Definition,
        options: Options,
        own_prompt: OwnPrompt | None = None,
        direct: Collection[str] = (),
    ) -> None:
        """`direct` names the options that were given to this very task rather than to a group."""
        self.options = options
        definition = options.adapt(definition)
        if definition.ranking and isinstance(options, FewShotOptions) and options.mode == "generate":
            definition = definition.generated()
        self.own_prompt = own_prompt = own_prompt or options.chosen_prompt(definition) or OwnPrompt()
        self.definition = own_prompt.applied_to(definition)
        self.asking = self._asking()
        self.marker = Marker(self.asking, options)
        self.reader = RowReader(self.definition, options, self.asking, direct)
        self.shots = Shots(self.reader, own_prompt)

    def _asking(self) -> Asking:
        if isinstance(self.options, ChatOptions):
            return Chat(self.definition, self.options)
        assert isinstance(self.options, FewShotOptions)
        kind = Ranking if self.definition.asking == "ranking" else Completion
        return kind(self.definition, self.options, self.own_prompt.instruction)

    @property
    def name(self) -> str:
        return self.definition.task

    @property
    def reasoning(self) -> Reasoning:
        """How replies are read where only the options tell."""
        return Reasoning(self.options.reasoning_end, bool(self.options.reasoning_opened))

    def rows(self, split: Split = "eval") -> Rows:
        rows = self.reader.select(split, self.shots.taken_from_eval_rows() if split == "eval" else ())
        self.source_names()  # a misspelt one is refused even if this run reads none of its rows
        self.marker.check_golds(rows.documents)
        if rows.documents:
            self.asking.check_question(rows.documents[0])
        return rows

    def source_names(self) -> list[str]:
        """Every source that the task can need."""
        specs = filter(None, (self.definition.eval_data, self.definition.train_data))
        return [*(name for spec in specs for name in self.reader.reader(spec).sources), *self.definition.other_sources]

    def chance(self, rows: Rows) -> float | None:
        """What guessing earns on the task's score."""
        if self.definition.chance is not None:
            return self.definition.chance
        if self.marker.pipeline.reader.answer == "label":
            return 1 / len(self.definition.labels)
        counts = [len(document.options) for document in rows.documents]
        return sum(1 / count for count in counts) / len(counts) if all(counts) else None

    def signature(self) -> dict[str, Any]:
        """The parts that need neither rows nor a model. Files show in the fingerprints of rows and prompts."""
        own = self.options.in_signature() | self.asking.settings() | self.marker.signature()
        return own | {"version": self.definition.version}

    def record(self, metrics: Mapping[str, Metric], marks: Collection[Mark]) -> dict[str, Any]:
        """What a run keeps of how it was marked. `marks` are all the task's, or none."""
        totals = token_totals(mark.reading.reply for mark in marks)
        return ({"totals": totals} if totals else {}) | {
            "version": self.definition.version,
            "atlas_format": RECORD_FORMAT,
            "benchmark": self.options.name,
            "options": self.options.given(),
            "own_words": dict(self.own_prompt.words),
            "rollouts": self.asking.rollouts,
            "score": self.marker.score.name,
            "metrics": {name: metric.traits() for name, metric in metrics.items()},
            "headline": [name for name in self.marker.headline if name in metrics] or [self.marker.score.name],
            "labels": self.asking.labels,
            "markers": self.definition.markers,
            "language": self.definition.language,
        }

    def request_settings(self) -> dict[str, Any]:
        """The options that shape what the model is asked, as far as they touch this task."""
        given = self.options.having(Role.MARKING, has=False)
        return {name: given[name] for name in given.keys() - _RESOLVED_BY_ASKING} | self.asking.settings()


def read_definition(path: Path, changes: Mapping[str, Any] | None = None) -> Definition:
    """Without `class`, which only lm-eval needs, and which would import it."""
    config = {key: value for key, value in read_config(path).items() if key != "class"}
    return definition_from(with_functions(config) | dict(changes or {}), path)


def options_for(definition: Definition, given: Mapping[str, Any]) -> Options:
    return validated(definition.options_type, given, definition.task, "option")


def own_prompt_for(task: str, options: Options, known: Catalog) -> OwnPrompt | None:
    name = options.prompt_file if isinstance(options, FewShotOptions) else None
    return read_prompt_file(name, task, known) if name else None


def definition_named(name: str, known: Catalog) -> Definition:
    path = known.entry(name).path
    if "class" not in read_config(path):
        raise AtlasError(f"{name} is not a task of lm-eval-atlas: its YAML has no `class`.")
    return read_definition(path)


def task_named(name: str, given: Mapping[str, Any], known: Catalog) -> Task:
    """For marking, and for rows outside lm-eval."""
    definition = definition_named(name, known)
    options = options_for(definition, given)
    return Task(definition, options, own_prompt_for(name, options, known))
