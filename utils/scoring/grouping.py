"""Read and score a grouping of numbered comments by author."""

import math
import re
from collections import Counter
from collections.abc import Sequence

_AUTHOR_LINE = re.compile(
    r"^[^\w\n]{0,12}(?:\d{1,3}[.)][^\w\n]{1,6})?_{0,2}user[ _#]{0,3}(\w{1,12}?)[*_ ]{0,6}"
    r"(?:\([^()\n]{0,80}\)[*_ ]{0,6})?[:：=–—-](.*)",
    re.IGNORECASE | re.MULTILINE,
)
_PARENTHESIS = re.compile(r"\([^()]{0,400}\)")
_ALTERNATIVE = re.compile(r"\b(?:or|maybe|perhaps|possibly) #?\d", re.IGNORECASE)
_FILLER = re.compile(r"comments?|\band\b|[,;&#*_`\[\](){}]|\.(?!\d)", re.IGNORECASE)
_NUMBERS = re.compile(r"([0-9]{1,6})(?:[-–]([0-9]{1,6}))?")
UNKNOWN = 0  # stands for anything listed that is not a comment's number


def _unless_remark(parenthesis: re.Match[str]) -> str:
    """Words in parentheses are a remark. Bare numbers are the answer, and "(or 2)" is a hedge."""
    has_words = any(map(str.isalpha, _FILLER.sub("", parenthesis[0])))
    return " " if has_words and not _ALTERNATIVE.search(parenthesis[0]) else parenthesis[0]


def read_groups(block: str, comment_count: int) -> list[list[int]]:
    """One list of comment numbers per author. Reading stops once there are too many to be valid."""
    groups: dict[str, list[int]] = {}
    assigned = 0
    for line in _AUTHOR_LINE.finditer(block):
        items = _FILLER.sub(" ", _PARENTHESIS.sub(_unless_remark, line[2])).split()
        if not any(item[:1].isdigit() for item in items):
            continue
        group = groups.setdefault(line[1].lower(), [])
        for item in items:
            span = _NUMBERS.fullmatch(item)
            first, last = (int(span[1]), int(span[2] or span[1])) if span else (UNKNOWN, UNKNOWN)
            numbers = range(first, last + 1) if first == last or first < last <= comment_count else [UNKNOWN]
            group += numbers
            assigned += len(numbers)
            if assigned > comment_count:
                return list(groups.values())
    return list(groups.values())


def weighted_f1(predicted: Sequence[Sequence[int]], gold: Sequence[Sequence[int]]) -> float:
    """Each gold group's best F1, weighted by its size; 0 unless every comment is assigned once."""
    comments = sorted(number for group in gold for number in group)
    if sorted(number for group in predicted for number in group) != comments:
        return 0.0
    assigned_to = {number: index for index, group in enumerate(predicted) for number in group}

    def best_f1(group: Sequence[int]) -> float:
        shared = Counter(assigned_to[number] for number in group)
        return max(2 * count / (len(group) + len(predicted[index])) for index, count in shared.items())

    return math.fsum(len(group) * best_f1(group) for group in gold) / len(comments)
