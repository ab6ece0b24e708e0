"""Scores that need all the replies to one row."""

from collections import Counter
from collections.abc import Sequence


def majority(answers: Sequence[str | None], gold: str) -> float:
    """1 if the commonest answer is the gold. Unreadable replies cast no vote; a tie shares the point."""
    votes = Counter(answer for answer in answers if answer is not None)
    most = max(votes.values(), default=0)
    leaders = [answer for answer, count in votes.items() if count == most]
    return 1 / len(leaders) if gold in leaders else 0.0
