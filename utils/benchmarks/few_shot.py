"""Few-shot tasks for base models: fixed shots, then ranked candidates or a line of generated text."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from ..data.columns import PlacedRow, typed_row
from ..data.tables import using_sample
from ..messages import AtlasError
from ..scoring import ranking
from ..scoring.cleaning import Cleaning, PaperCleaning
from .base import TEMPLATES, Benchmark
from .definition import Definition, Document, Prompt, Reading, digest
from .ordering import fair_order
from .prompt_file import OwnPrompt, read_prompt_file

CONTENT_FREE_TEXTS = ("N/A", "[MASK]", "")
_SCALE = ("1", "2", "3", "4", "5")
# Each form of multiple choice: how an option is shown, and what is scored or written as the answer.
_MCQ_FORMS = {
    "To": (None, "{text}"),
    "TiTo": ("{text}", "{text}"),
    "LiTiTo": ("{marker}. {text}", "{text}"),
    "LiTiLo": ("{marker}. {text}", "{marker}"),
    "LiTiLoTo": ("{marker}. {text}", "{marker}. {text}"),
}


class FewShot(Benchmark):
    lets_model_reason = False

    def __init__(self, definition: Definition, given: Mapping[str, Any], own: Iterable[str] = ()) -> None:
        super().__init__(definition, given, own)
        options = self.options
        self.default_shot_count = definition.num_fewshot  # a prompt_file may change the definition's
        self.follows_paper = options.get("protocol") == "paper"
        generates = bool(definition.ranking) and options["mode"] == "generate"
        if self.follows_paper:
            self.definition = self.definition.overlaid(definition.paper)
        if generates:
            self.definition = self.definition.overlaid({"output_type": "generate_until", **definition.generate})
        self.is_ranked = bool(definition.ranking) and not generates

        self.mcq_format: str | None = None
        if definition.ranking == "options":
            self.mcq_format = options["mcq_format"] or ("LiTiLo" if generates else "To")
            if generates and self.mcq_format == "To":
                raise AtlasError("mcq_format To hides the options, so mode: generate cannot use it. Use LiTiLo.")
        wants_calibration = not self.follows_paper if options["calibrate"] is None else options["calibrate"]
        self.is_calibrated = self.is_ranked and definition.ranking == "labels" and wants_calibration

    @cached_property
    def own_prompt(self) -> OwnPrompt:
        name = self.options["prompt_file"]
        return read_prompt_file(name, self.definition.task) if name else OwnPrompt()

    def apply_own_prompt(self) -> None:
        """Only prompts need the file, so marking saved replies does not call this."""
        own = self.own_prompt
        if unknown := own.words.keys() - self.definition.words.keys():
            valid = ", ".join(self.definition.words)
            raise AtlasError(f"{own.place}: no field label is named {min(unknown)!r}. Valid names: {valid}.")
        self.own_words = own.words
        count = self.definition.num_fewshot if own.shots is None else len(own.shots)
        self.definition = replace(self.definition.overlaid({"words": own.words}), num_fewshot=count)

    # Shots

    @cached_property
    def fixed_shots(self) -> list[Document]:
        """Rows of `train_data` named by their number, or rows written in the YAML."""
        definition = self.definition
        if definition.train_data is None:
            return self._written_shots(definition.shots, f"{definition.task}, shot")
        rows = self.reader(definition.train_data).read().rows
        numbers = [shot for shot in definition.shots if isinstance(shot, int)]
        if using_sample():
            numbers = list(range(len(numbers)))
        if max(numbers, default=-1) >= len(rows):
            raise AtlasError(f"{definition.task}: its shots need row {max(numbers)} of {definition.train_data}.")
        return [shot for number in numbers if (shot := self.convert(rows[number]))]

    def _written_shots(self, rows: Sequence[Any], label: str) -> list[Document]:
        columns = self.reader(self.definition.eval_data).columns
        shots = []
        for number, row in enumerate(rows, 1):
            placed = PlacedRow(f"{label} {number}", row)
            if isinstance(row, dict) and row.keys() == {"prompt", "completion"}:
                verbatim = typed_row(placed, dict.fromkeys(row, "text"), all_present=True).row
                shots.append({"id": digest(row), "verbatim": (verbatim["prompt"], verbatim["completion"])})
            elif shot := self.convert(typed_row(placed, columns, all_present=False)):
                shots.append(shot)
            else:
                raise AtlasError(f"{placed.place}: the task leaves such rows out, so it cannot be a shot.")
        return shots

    def shot_pool(self, count: int, seed: int) -> list[Document]:
        if count == 0:
            return []
        if self.own_prompt.shots is not None:
            return self._written_shots(self.own_prompt.shots, f"{self.own_prompt.place}, shot")
        pool = list(self.fixed_shots)
        # A user's rows may include a fixed shot, which then needs a stand-in.
        if self.definition.train_data and (count > len(pool) or self.options["data_file"]):
            taken = {document["id"] for document in pool + self.documents(self.eval_table())}
            spare = self.documents(self.reader(self.definition.train_data).read())
            pool += fair_order({row["id"]: row for row in spare if row["id"] not in taken}.values())
        return pool

    def gives_away(self, shot: Document, document: Document) -> bool:
        """Every row sees the same shots, whatever its topic."""
        return bool(shot["id"] == document["id"])

    def turn(self, shot: Document) -> tuple[str, str]:
        return shot.get("verbatim") or super().turn(shot)

    # Prompts

    @cached_property
    def instruction(self) -> str:
        if self.own_prompt.instruction is not None:
            return self.own_prompt.instruction
        template = TEMPLATES.from_string(self.definition.description)
        return template.render(words=self.definition.words, labels=list(self.definition.labels.values()))

    def _in_form(self, form: str | None, document: Document) -> list[str]:
        # A generated answer is one line, so the options that it copies must be too.
        texts = document["options"] if self.is_ranked else [" ".join(text.split()) for text in document["options"]]
        options = zip(self.definition.markers, texts, strict=False)
        return [form.format(marker=marker, text=text) for marker, text in options] if form else []

    def template_values(self, document: Document) -> dict[str, Any]:
        return {"option_lines": self._in_form(_MCQ_FORMS[self.mcq_format][0], document)} if self.mcq_format else {}

    def prompt(self, document: Document, turns: Sequence[tuple[str, str]] = ()) -> Prompt:
        opening = f"{self.instruction}\n\n" if self.instruction else ""
        if not turns:
            return Prompt("", (), opening + self.question(document))
        (question, answer), *others = turns
        return Prompt("", [(opening + question, answer), *others], self.question(document))

    def content_free_documents(self) -> list[Document]:
        texts = CONTENT_FREE_TEXTS if self.is_calibrated else ()
        return [{"id": "", **dict.fromkeys(self.definition.text_columns, text)} for text in texts]

    @cached_property
    def _field_labels(self) -> list[str]:
        """The labels that start an item's lines, read off an item with nothing in it."""
        blank = dict.fromkeys(self.definition.text_columns, "") | {"options": [], "question": "cause"}
        return [line.partition(":")[0] for line in self.question(blank).split("\n") if ":" in line]

    def stop_strings(self) -> list[str]:
        """The start of another item. A bare line break would empty a reply that starts with one."""
        return [f"\n{label}:" for label in self._field_labels[:1]]

    def prompt_fingerprint(self, shots: Sequence[Document]) -> str:
        return digest([super().prompt_fingerprint(shots), self.instruction], 8)

    def settings_in_signature(self) -> dict[str, Any]:
        """What the options come to for this task. Those that do not touch it are left out."""
        settings = super().settings_in_signature()
        for name in ("mode", "mcq_format", "calibrate", "tokenizer"):
            settings.pop(name, None)
        if self.definition.ranking:
            settings["mode"] = self.options["mode"]
        if self.mcq_format:
            settings["mcq_format"] = self.mcq_format
        if self.is_ranked and self.definition.ranking == "labels":
            settings["calibrate"] = self.is_calibrated
        return settings

    def request_settings(self) -> dict[str, Any]:
        settings = {name: self.options[name] for name in ("data_file", "prompt_file")}
        settings |= {name: self.options.get(name) for name in ("seed", "examples_per_task")}
        if self.is_ranked or self.definition.paper:
            settings["protocol"] = self.options.get("protocol")
        resolved = self.settings_in_signature()
        return settings | {name: resolved.get(name) for name in ("mode", "mcq_format", "calibrate")}

    # Answers

    @cached_property
    def cleaning(self) -> Cleaning:
        rules = PaperCleaning if self.follows_paper else Cleaning
        return rules(self._field_labels[-1:], (self.definition.answer_language or self.definition.language) == "th")

    def answers(self, document: Document) -> Sequence[str]:
        """What can be answered, in the terms of the document's `gold`."""
        if self.mcq_format:
            return self.definition.markers[: len(document["options"])]
        return list(self.definition.labels.values()) or _SCALE

    def candidates(self, document: Document) -> Sequence[str]:
        """The same answers, as the model would write them."""
        return self._in_form(_MCQ_FORMS[self.mcq_format][1], document) if self.mcq_format else self.answers(document)

    def shot_reply(self, document: Document) -> str:
        if self.definition.ranking == "scale":
            return str(int(float(document["gold"]) + 0.5))
        if self.mcq_format:
            return self.candidates(document)[self.answers(document).index(document["gold"])]
        return self.target(document)

    def length_of(self, candidate: str) -> int:
        """What a candidate's log-likelihood is divided by under the default rules."""
        return len(candidate) if self.mcq_format else 1

    def choose(self, document: Document, scores: Sequence[float], content_free: Sequence[Sequence[float]]) -> Reading:
        """The answer that the candidates' scores amount to."""
        if self.definition.ranking == "scale":
            expected = sum(weight * value for value, weight in enumerate(ranking.softmax(scores), 1))
            reading = Reading("", None, min(max(expected, 1.0), 5.0))  # rounding must not leave the scale
        else:
            scores = ranking.calibrate(scores, content_free) if content_free else scores
            reading = Reading("", None, self.answers(document)[ranking.best(scores)])
        return self.filtered(reading, document)
