"""Read one logged sample into what the page shows of it."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ..benchmarks.documents import marker_position
from ..messages import AtlasError
from ..scoring.ranking import best, calibrate, softmax
from .report_prompts import prompt_text, shared_start
from .scores import Sample, TaskResult

_LEAST_LIKELY = -1e30  # JSON has no infinity


@dataclass(slots=True)
class Attempt:
    """What one model was asked on one row, and what it gave."""

    prompt: str
    gold: str  # as answers are written, so that the two can be compared
    gold_in_full: str
    answers: list[str]  # one per rollout
    replies: Sequence[str] = ()  # none for a ranked row
    candidates: list[dict[str, Any]] = field(default_factory=list)
    content_free: Sequence[float] = ()  # the scores that calibrate the whole task, which a few of its rows carry


def _written(value: Any) -> str:
    return value if isinstance(value, str) else "" if value is None else json.dumps(value, ensure_ascii=False)


def _requests(sample: Sample) -> list[list[Any]]:
    return [list(request.values()) for request in sample["arguments"].values()]


def _generated(sample: Sample, gold: str, gold_in_full: str) -> Attempt:
    count = len(sample["replies"])
    replies = [_written(logged[0]) for logged in sample["resps"][:count]]
    answers = list(map(_written, sample["filtered_resps"][:count]))
    return Attempt(prompt_text(_requests(sample)[0][0]), gold, gold_in_full, answers, replies)


def _place(text: str, texts: Sequence[str]) -> int:
    return texts.index(text) if text in texts else -1


def _candidates(
    texts: Sequence[str], likelihoods: list[float], scores: list[float], chosen: int, gold: int
) -> list[dict[str, Any]]:
    shares = softmax(likelihoods)
    return [
        {"text": text, "loglikelihood": likelihoods[place], "probability": shares[place]}
        | ({"perLength": scores[place]} if scores != likelihoods else {})
        | {flag: True for flag, flagged in (("isChosen", chosen), ("isGold", gold)) if place == flagged}
        for place, text in enumerate(texts)
    ]


def _ours(sample: Sample, markers: Sequence[str]) -> Attempt:
    document = sample["doc"]
    gold, options = document["gold"], document.get("options") or ()
    place_of = partial(_place, texts=markers) if markers else marker_position  # format 1 saved none
    place = place_of(gold) if options else -1
    in_full = (
        f"{gold}. {options[place]}" if 0 <= place < len(options) else " | ".join(document.get("answers") or [gold])
    )
    context, continuation = _requests(sample)[0]
    if not isinstance(continuation, str):
        return _generated(sample, gold, in_full)

    logged = list(map(json.loads, sample["filtered_resps"]))
    own = [candidate for candidate in logged if not candidate["content_free"]]
    answer, texts, scores = own[0]["answer"], [one["text"] for one in own], [one["score"] for one in own]
    likelihoods = [candidate["score"] * candidate["length"] for candidate in own]
    chosen, place = (place_of(answer), place) if options else (_place(answer, texts), _place(gold, texts))
    candidates = _candidates(texts, likelihoods, scores, chosen, place)
    prompt = (context + continuation).removesuffix(texts[0]).rstrip(" ")
    content_free = [candidate["score"] for candidate in logged if candidate["content_free"]]
    return Attempt(prompt, gold, in_full, [answer], (), candidates, content_free)


def _plain(sample: Sample, metric: str) -> Attempt:
    """lm-eval logs the choices of its own tasks as requests, and their gold as a place among them or as a text."""
    requests, gold = _requests(sample), _written(sample["target"]).strip()
    if len(requests[0]) == 1:  # a whole text's likelihood
        return Attempt(requests[0][0], "", "", [""], [f"log-likelihood {sample['filtered_resps'][0]}"])
    if not isinstance(requests[0][1], str):
        return _generated(sample, gold, gold)

    logs = zip(requests, sample["filtered_resps"], strict=True)
    scored = [(context, continuation, float(logged[0])) for (context, continuation), logged in logs]
    scored = [request for request in scored if request[0]] or scored  # acc_mutual_info adds some with no context
    prompt = shared_start([context for context, _, _ in scored])
    texts = [(context[len(prompt) :] + continuation).strip() for context, continuation, _ in scored]
    likelihoods = [likelihood if math.isfinite(likelihood) else _LEAST_LIKELY for _, _, likelihood in scored]
    if len(texts) == 1:
        return Attempt(prompt, gold, gold, [""], (), [{"text": texts[0], "loglikelihood": likelihoods[0]}])
    gold = dict(zip(map(str, range(len(texts))), texts, strict=True)).get(gold, gold)
    lengths = [len(text) or 1 if metric == "acc_norm" else 1 for text in texts]  # as lm-eval chooses for that metric
    scores = [likelihood / length for likelihood, length in zip(likelihoods, lengths, strict=True)]
    candidates = _candidates(texts, likelihoods, scores, best(scores), _place(gold, texts))
    return Attempt(prompt, gold, gold, [texts[best(scores)]], (), candidates)


def attempt_of(sample: Sample, task: TaskResult) -> Attempt:
    try:
        return _plain(sample, task.main_metric) if task.is_plain else _ours(sample, [*task.record.get("markers", "")])
    except (LookupError, TypeError, ValueError) as error:  # a task with a class of its own may log anything
        raise AtlasError(
            f"The report cannot show the requests and replies in {task.samples_path}: {error!r}."
        ) from None


def add_calibrated(candidates: Sequence[dict[str, Any]], priors: Sequence[float]) -> None:
    """Without these, a calibrated row would seem to choose a candidate that scored less."""
    scores = [candidate.get("perLength", candidate["loglikelihood"]) for candidate in candidates]
    for candidate, probability in zip(candidates, softmax(calibrate(scores, priors)), strict=True):
        candidate["calibrated"] = probability
