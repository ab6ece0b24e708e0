"""Guess a row's next tokens from its own past, so that one step can yield several.

A guess is kept only if it is the very token that the row then chooses, so no reply changes.
"""

from collections.abc import Iterable

_LONGEST_MATCH = 12
_MOST_GUESSES = 4
_TOKENS_WORTH_A_STEP = 32  # a step's fixed cost, in tokens fed


class Odds:
    """How often a row went on as it had before, by the number of tokens that it had just repeated."""

    def __init__(self) -> None:
        self._right = [0.0] * (_LONGEST_MATCH + 1)
        self._seen = [2.0] * (_LONGEST_MATCH + 1)

    def note(self, matched: int, was_right: bool) -> None:
        self._right[matched] += was_right
        self._seen[matched] += 1

    def worthwhile_guesses(self, matched: int, rows: int) -> int:
        """A guess costs as much as a row's token, and when right also saves that row's share of a step."""
        chance, needed = 1.0, rows / (rows + _TOKENS_WORTH_A_STEP)
        for count in range(_MOST_GUESSES):
            length = min(matched + count, _LONGEST_MATCH)
            if (chance := chance * self._right[length] / self._seen[length]) < needed:
                return count
        return _MOST_GUESSES


class Drafter:
    def __init__(self, tokens: Iterable[int], odds: Odds) -> None:
        self._text = "".join(map(chr, tokens))  # as characters, for Python's fast search
        self._odds = odds
        self._matched = self._sequel = 0  # the last `matched` tokens also stand just before `sequel`
        self._find(_LONGEST_MATCH)

    def append(self, token: int) -> None:
        if self._matched:
            self._odds.note(self._matched, self._text[self._sequel] == chr(token))
        self._text += chr(token)
        self._find(min(self._matched + 1, _LONGEST_MATCH))

    def _find(self, longest: int) -> None:
        for length in range(longest, 0, -1):
            if (start := self._text.rfind(self._text[-length:], 0, -1)) >= 0:
                self._matched, self._sequel = length, start + length
                return
        self._matched = 0

    def guesses(self, rows: int, most: int) -> list[int]:
        """For a step of so many rows."""
        count = min(most, self._odds.worthwhile_guesses(self._matched, rows))
        return list(map(ord, (self._text[self._sequel : self._sequel + count] * count)[:count]))
