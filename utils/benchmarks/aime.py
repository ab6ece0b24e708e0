"""AIME: competition problems whose answer is an integer in a box."""

from collections.abc import Sequence

from ..data.columns import Row
from ..scoring.answers import read_integer
from ..scoring.rollouts import majority
from .base import Benchmark, Metrics, Rows, capped
from .definition import Definition, Document, Reading
from .documents import document, gold_of, texts_of

_PROBLEMS_PER_PAPER = 15


def problem(row: Row, definition: Definition) -> Document:
    gold = read_integer(gold_of(row, definition))
    if gold is None:
        raise ValueError(f"'answer' must be an integer, not {row['answer']!r:.60}")
    url, number = (row.get("url") or "").upper(), row.get("problem_idx")
    part = 2 if "AIME_II" in url else 1 if "AIME_I" in url else 0
    if number is not None:
        part = 1 if number <= _PROBLEMS_PER_PAPER else 2
    return document(texts_of(row, definition), gold, part=part)


class Aime(Benchmark):
    name = "aime"
    right_or_wrong = "reward"

    def eval_rows(self) -> Rows:
        """This paper's share of the rows, so that a year counts each problem once."""
        table = self.eval_table()
        problems, part = self.documents(table), self.definition.part
        if {row["part"] for row in problems} == {1, 2}:
            problems = [row for row in problems if row["part"] == part]
        elif self.options["data_file"] and "data_file" not in self.own:
            half = (len(problems) + 1) // 2
            problems = problems[:half] if part == 1 else problems[half:]
        elif not self.options["data_file"]:
            problems = [row for row in problems if row["part"] in (0, part)]
        return capped(problems, -1, [table.note])

    def mark(self, reading: Reading, document: Document) -> Metrics:
        return {"reward": float(reading.answer == document["gold"]), **reading.metrics}

    def mark_row(self, readings: Sequence[Reading], document: Document) -> Metrics:
        metrics = super().mark_row(readings, document)
        if len(readings) > 1:
            metrics["majority_at_k"] = majority([reading.answer for reading in readings], document["gold"])
        return metrics
