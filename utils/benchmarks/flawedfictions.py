"""FlawedFictions: does a story contradict itself, and where?"""

import re
from fractions import Fraction
from typing import Any

from ..data.columns import Row
from ..messages import warn_once
from ..scoring import box
from ..scoring.answers import read_label
from ..scoring.continuity import match_quotes, read_decision
from ..scoring.tags import last_block
from .base import Benchmark, Metrics, Rows, capped
from .definition import Definition, Document, Reading
from .documents import document
from .options import BOXED_PROMPT

# Closing dashes, empty paragraphs and the editing model's notes occur almost only in flawed stories.
_LABEL_MARKS = re.compile(
    r"-{5,}|[<(\[]No (?:modifications?|changes?) (?:needed|necessary)[^<>()\[\]]{0,60}[>)\]]", re.IGNORECASE
)
_QUOTE_BLOCKS = ("error_lines", "contradicted_lines")
_WEIGHTS = {
    "binary_accuracy": "binary_reward_weight",
    "binary_format": "binary_format_reward_weight",
    "localization_full": "line_identification_reward_weight",
    "localization_format": "line_identification_format_reward_weight",
}


def story(row: Row, definition: Definition) -> Document:
    parts = re.split(r"</?p>|\n\s*\n", _LABEL_MARKS.sub(" ", row["story"]))
    paragraphs = [" ".join(part.split()) for part in parts if part.strip("- \t\n\xa0")]
    if not paragraphs:
        raise ValueError("'story' has no text")
    text = "\n\n".join(paragraphs)
    if text.endswith("---"):
        text = text.rstrip("- ")
    quotes = [row[column] if row["cont_error"] else None for column in ("cont_error_lines", "contradicted_lines")]
    return document(
        {"story": text},
        "Yes" if row["cont_error"] else "No",
        example_id=row["example_id"] or "",
        **{name: "" if lines in (None, "NA") else lines for name, lines in zip(_QUOTE_BLOCKS, quotes, strict=True)},
    )


def read_verdict(reading: Reading, document: Document, benchmark: Benchmark) -> None:
    """The decision, from the box or the tags that the prompt asked for, and any quoted lines."""
    text = reading.text or ""
    if benchmark.options["prompt_name"] == BOXED_PROMPT:
        reading.answer = read_label(box.last_box(text) or "", {"yes": "Yes", "no": "No"})
        reading.metrics["binary_format"] = float(reading.answer is not None)
        return
    reading.text = last_block(text, "response")
    decision = last_block(reading.text or "", "decision")
    reading.metrics["binary_format"] = float(decision is not None)
    reading.answer = {True: "Yes", False: "No", None: None}[read_decision(decision or "")]


def check_quotes(reading: Reading, document: Document, benchmark: Benchmark) -> None:
    is_right = reading.answer == document["gold"]
    formatted, full, strict = bool(reading.metrics["binary_format"]), is_right, is_right
    if reading.answer == "Yes":
        for name in _QUOTE_BLOCKS:
            quotes = last_block(reading.text or "", name)
            overlaps, only_gold = (
                match_quotes(document["story"], quotes, document[name]) if full and quotes else (False, False)
            )
            formatted, full, strict = formatted and quotes is not None, overlaps, strict and only_gold
    reading.metrics |= {
        "localization_format": float(formatted),
        "localization_full": float(full),
        "localization_strict": float(strict),
    }


class FlawedFictions(Benchmark):
    name = "flawedfictions"
    right_or_wrong = "binary_accuracy"

    def source_names(self) -> list[str]:
        return ["flawed_fictions", "flawed_fictions_long"]

    @property
    def has_training_split(self) -> bool:
        return True

    def marking_options(self) -> dict[str, Any]:
        return super().marking_options() | {"prompt_name": self.options["prompt_name"]}

    def eval_rows(self) -> Rows:
        return self._side("eval")

    def train_rows(self) -> Rows:
        return self._side("train")

    def _side(self, side: str) -> Rows:
        """`split_ratio` alone sets the boundary, so no count can move a row across it."""
        options = self.options
        table = self.eval_table(options[f"{side}_source"])
        stories, notes = self.documents(table), [table.note]
        if options["data_file"] and (ratio := options["split_ratio"]):
            warn_once(f"{self.name}: split_ratio {ratio} divides the data_file too. Set it to 0 to evaluate every row.")
        if options["data_file"] or options["train_source"] == options["eval_source"]:
            boundary = int(len(stories) * Fraction(str(options["split_ratio"])))
            stories = stories[:boundary] if side == "train" else stories[boundary:]
        return capped(stories, options[f"num_{side}_examples"], notes)

    def mark(self, reading: Reading, document: Document) -> Metrics:
        metrics = {"binary_accuracy": float(reading.answer == document["gold"]), **reading.metrics}
        return metrics | {"reward": sum(metrics[name] * self.options[weight] for name, weight in _WEIGHTS.items())}
