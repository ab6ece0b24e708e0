"""The requests of a ranked task, and the step from their log-likelihoods to answers."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from ..benchmarks.definition import Reading
from ..benchmarks.few_shot import FewShot
from ..messages import AtlasError
from .model_view import ModelView


@dataclass
class Candidate:
    """What one request scores. Logs show it as JSON, which is all that re-scoring needs."""

    text: str
    length: int  # what its log-likelihood is divided by
    content_free: bool = False
    score: float | None = None
    reading: Reading | None = None  # the answer that its row came to

    def __str__(self) -> str:
        shown = {
            "text": self.text,
            "length": self.length,
            "content_free": self.content_free,
            "score": self.score,
        }
        return json.dumps(shown | {"answer": str(self.reading or "")}, ensure_ascii=False)


def paper_tokenizer(benchmark: FewShot, model: ModelView) -> Any:
    name = benchmark.options["tokenizer"]
    tokenizer = model.named_tokenizer(name) if name else model.tokenizer
    if not callable(tokenizer):
        raise AtlasError(
            f"{benchmark.definition.task}: protocol paper divides by token counts, so it needs the model's Hugging "
            "Face tokenizer. Name it in the option tokenizer, or as tokenizer or pretrained in --model_args."
        )
    return tokenizer


def whole_sequence_request(text: str, tokenizer: Any) -> tuple[tuple[str, str], int]:
    """The paper's request, for every token after the first, and the count of all tokens."""
    encoding = tokenizer(text, return_offsets_mapping=True)
    # A start token has no text: the context is then empty, and the backend puts that token first.
    first_end = encoding["offset_mapping"][0][1]
    return (text[:first_end], text[first_end:]), len(encoding["input_ids"])


def decide(requests: Sequence[Any], candidates: Sequence[Candidate], benchmark: FewShot) -> None:
    """Give each of one process's candidates its score and its row's answer."""
    for request, candidate in zip(requests, candidates, strict=True):
        loglikelihood = float(request.resps[0][0])  # further replies are lm-eval's padding
        if math.isnan(loglikelihood):
            raise AtlasError(f"{benchmark.definition.task}: the model gave NaN. Try a wider dtype in --model_args.")
        candidate.score = max(loglikelihood, -1e30) / candidate.length

    prior = [candidate.score or 0.0 for candidate in candidates if candidate.content_free]
    labels = len(benchmark.definition.labels) or 1
    content_free = [prior[start : start + labels] for start in range(0, len(prior), labels)]
    for _, group in groupby(zip(requests, candidates, strict=True), key=lambda pair: pair[0].doc_id):
        row = list(group)
        scores = [candidate.score or 0.0 for _, candidate in row if not candidate.content_free]
        reading = benchmark.choose(row[0][0].doc, scores, content_free)
        for _, candidate in row:
            candidate.reading = reading
