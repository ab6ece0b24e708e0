"""The steps that a task's `filter_list` names. Each takes a reading one step nearer its answer."""

from typing import TYPE_CHECKING

from ..scoring import answers, box
from ..scoring.decoration import plain_text
from ..scoring.npm import proximity
from .definition import Document, Reading

if TYPE_CHECKING:
    from .base import Benchmark
    from .few_shot import FewShot


def drop_reasoning(reading: Reading, document: Document, benchmark: "Benchmark") -> None:
    reading.text = benchmark.reasoning.answer_part(reading.reply)
    reading.metrics["unfinished"] = float(reading.text is None)


def last_box(reading: Reading, document: Document, benchmark: "Benchmark") -> None:
    reading.text = box.last_box(reading.text or "")
    reading.metrics["format_reward"] = float(reading.text is not None)


def first_line(reading: Reading, document: Document, benchmark: "FewShot") -> None:
    reading.text = reading.answer = benchmark.cleaning.first_line(reading.text or "")


def read_text(reading: Reading, document: Document, benchmark: "Benchmark") -> None:
    reading.answer = plain_text(reading.text or "") or None


def read_label(reading: Reading, document: Document, benchmark: "Benchmark") -> None:
    reading.answer = answers.read_label(reading.text or "", benchmark.label_spellings)


def read_choice(reading: Reading, document: Document, benchmark: "Benchmark") -> None:
    markers = benchmark.definition.markers
    index = answers.read_choice(reading.text or "", document["options"], markers)
    if index is None and markers.isdigit():  # numbered options may be named by letter too
        index = answers.read_choice(reading.text or "", document["options"], "ABCDEFGH")
    reading.answer = None if index is None else markers[index]


def read_option(reading: Reading, document: Document, benchmark: "FewShot") -> None:
    """An answer written just as the shots show is taken at its word, even if it also looks like a marker."""
    candidates = map(benchmark.cleaning.first_line, benchmark.candidates(document))
    named = [
        answer for answer, text in zip(benchmark.answers(document), candidates, strict=True) if text == reading.text
    ]
    if not named:
        return read_choice(reading, document, benchmark)
    reading.answer = document["gold"] if document["gold"] in named else named[0]  # some rows repeat an option


def read_decimal(reading: Reading, document: Document, benchmark: "Benchmark") -> None:
    reading.answer = answers.read_decimal(reading.text or "")


def read_integer(reading: Reading, document: Document, benchmark: "Benchmark") -> None:
    reading.answer = answers.read_integer(reading.text or "")


def sts_proximity(reading: Reading, document: Document, benchmark: "Benchmark") -> None:
    reading.metrics["proximity_score"] = proximity(reading.answer, float(document["gold"]))
