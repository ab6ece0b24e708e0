"""Token overlap between a short answer and its references."""

from collections import Counter
from collections.abc import Sequence

from .decoration import fold, is_punctuation, plain_text

_PORTUGUESE_ARTICLES = frozenset({"o", "a", "os", "as", "um", "uma", "uns", "umas"})
_ORDINAL_SIGNS = "ºª"  # written as ° as often as not


def token_f1(predicted: Sequence[str], gold: Sequence[str]) -> float:
    """SQuAD's F1: repeated tokens count."""
    if not predicted or not gold:
        return 0.0
    shared = (Counter(predicted) & Counter(gold)).total()
    return 2 * shared / (len(predicted) + len(gold))


def portuguese_tokens(text: str) -> list[str]:
    """Words without decoration or articles. An answer made only of articles keeps them."""
    folded = fold(plain_text(text))
    dropped = {ord(char): None for char in set(folded) if is_punctuation(char) or char in _ORDINAL_SIGNS}
    words = folded.translate(dropped).split()
    return [word for word in words if word not in _PORTUGUESE_ARTICLES] or words
