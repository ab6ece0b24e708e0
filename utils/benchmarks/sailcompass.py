"""SailCompass: few-shot tasks in Indonesian, Thai and Vietnamese."""

import re

from ..scoring.corpus import label_statistics, text_statistics
from ..scoring.decoration import plain_text
from ..scoring.overlap import token_f1
from . import filters
from .base import Metrics
from .definition import Document, Reading
from .few_shot import FewShot


class SailCompass(FewShot):
    name = "sailcompass"

    def mark(self, reading: Reading, document: Document) -> Metrics:
        if "bleu" in self.definition.headline:
            pair = self.cleaning.corpus_pair(reading.answer, document["gold"])
            return {name: text_statistics(name, *pair) for name in ("bleu", "chrf_pp")}
        if "answers" in document:
            pairs = [self.cleaning.answer_pair(reading.answer, gold, reading.reply) for gold in document["answers"]]
            return {
                "exact_match": float(any(exact for _, _, exact in pairs)),
                "f1": max(token_f1(predicted, gold) for predicted, gold, _ in pairs),
            }
        metrics: Metrics = {"exact_match": float(reading.answer == document["gold"])}
        if labels := list(self.definition.labels.values()):
            predicted = labels.index(reading.answer) if reading.answer else None
            counts = label_statistics(predicted, labels.index(document["gold"]), len(labels))
            metrics |= {"macro_f1": counts, "top_label_share": counts}
        return metrics


def read_option(reading: Reading, document: Document, benchmark: FewShot) -> None:
    """The paper takes the first marker after a space, colon or comma, or else the first anywhere."""
    if not benchmark.follows_paper or benchmark.mcq_format not in ("LiTiLo", "LiTiLoTo"):
        return filters.read_option(reading, document, benchmark)
    markers = benchmark.definition.markers[: len(document["options"])]
    positions = {marker: index for known in ("ABCD", markers) for index, marker in enumerate(known[: len(markers)])}
    marker, text = f"([{''.join(positions)}])", " " + plain_text(reading.text or "")
    found = re.search(rf"[ :,]{marker}", text) or re.search(marker, text)
    reading.answer = markers[positions[found[1]]] if found else None
