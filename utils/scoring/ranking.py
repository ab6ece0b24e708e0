"""Turn candidates' log-likelihoods into a choice."""

import math
from collections.abc import Sequence


def softmax(scores: Sequence[float]) -> list[float]:
    top = max(scores)
    weights = [math.exp(score - top) for score in scores]
    total = sum(weights)
    return [weight / total for weight in weights]


def calibrate(scores: Sequence[float], content_free: Sequence[Sequence[float]]) -> list[float]:
    """Contextual calibration (Zhao et al. 2021): divide by each label's mean content-free probability."""
    priors = [sum(column) / len(column) for column in zip(*map(softmax, content_free), strict=True)]
    return [score - math.log(max(prior, math.ulp(0))) for score, prior in zip(scores, priors, strict=True)]


def best(scores: Sequence[float]) -> int:
    """Ties go to the first candidate."""
    return max(range(len(scores)), key=scores.__getitem__)
