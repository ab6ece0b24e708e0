"""Turn candidates' log-likelihoods into a choice."""

import math
from collections.abc import Sequence
from itertools import batched


def softmax(scores: Sequence[float]) -> list[float]:
    top = max(scores)
    weights = [math.exp(score - top) for score in scores]
    total = sum(weights)
    return [weight / total for weight in weights]


def label_priors(content_free: Sequence[float], label_count: int) -> list[float]:
    """Each label's mean probability, from the content-free documents' scores laid end to end."""
    documents = batched(content_free, label_count)
    return [sum(column) / len(column) for column in zip(*map(softmax, documents), strict=True)]


def calibrate(scores: Sequence[float], priors: Sequence[float]) -> list[float]:
    """Contextual calibration (Zhao et al. 2021): divide by each label's prior."""
    return [score - math.log(max(prior, math.ulp(0))) for score, prior in zip(scores, priors, strict=True)]


def best(scores: Sequence[float]) -> int:
    """Ties go to the first candidate."""
    return max(range(len(scores)), key=scores.__getitem__)
