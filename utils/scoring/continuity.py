"""Read a continuity-error verdict, and locate quoted sentences in their story."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache

from .decoration import fold

SHORTEST_FRAGMENT = 3  # words
_LONGEST_DECISION = 2000
_ERROR = r"(?:errors?|inconsistenc(?:y|ies)|contradictions?|plot holes?)"
_NO_ERROR = re.compile(
    r"^(?:no|none|false)\W*$|^no\s*[,:;–—-]|error-free"
    rf"|\b(?:no|not(?: \w+){{0,3}} (?:an?|any)|without(?: an?| any)?|free (?:of|from)) (?:\w+ ){{0,3}}{_ERROR}"
    rf"|{_ERROR}(?: \w+)?:? not (?:be |been )?(?:found|present|detected|identified|exist)"
    rf"|{_ERROR}(?: \w+){{0,2}}:? (?:no|none|false)\W*$"
)
_VERDICT_BREAK = re.compile(r"[.!\n]|:(?! (?:no|none|false)\W*$| not\b)|\b(?:because|since)\b")
_AN_ERROR = re.compile(rf"^(?:yes|true)\b|\b{_ERROR}\b")
_UNSURE = re.compile(
    r"\b(?:maybe|perhaps|possibl[ey]|may|might|unclear|unsure|uncertain|whether"
    r"|cannot (?:tell|say|decide|determine))\b"
    r"|\?|(?:\bor|/) ?\W?(?:no|not|yes|(?:a )?continuity)\b"
)
_QUOTE_BREAK = re.compile(r"<[^<>\n]{0,40}>|\[(?:\.{3}|…)\]|\.{3}|…|\n")
_BRACKETED = re.compile(r"\[[^\[\]\n]{0,200}\]")
_SENTENCE_END = re.compile(r"(?<!\bMr)(?<!\bMrs)(?<!\bDr)(?<!\bSt)[.!?][\"'”’)_]{0,3} (?=\W{0,3}[^\Wa-z])|\n")
_LIST_MARK = re.compile(r"^\s*\d{1,2}[.)]\s")
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")


def read_decision(decision: str) -> bool | None:
    """Whether the text says that there is an error. None if it says neither, or both."""
    text = fold(decision[:_LONGEST_DECISION]).replace("n't", " not").replace("n’t", " not").replace("*", "")
    verdicts: list[bool] = []
    for sentence in _VERDICT_BREAK.split(text):
        sentence = " ".join(sentence.split()).strip("\"'“”[]()")
        if not verdicts and _UNSURE.search(sentence):
            return None
        is_sound = bool(_NO_ERROR.search(sentence))
        # After the verdict, a long sentence is an explanation and a short one is a second verdict.
        if (is_sound or _AN_ERROR.search(sentence)) and (not verdicts or sentence.count(" ") < 5):
            verdicts.append(not is_sound)
    return verdicts[0] if len(set(verdicts)) == 1 else None


def _words(text: str) -> list[str]:
    return [re.sub("['’]", "", word) for word in _WORD.findall(fold(_BRACKETED.sub(" ", text)))]


def quoted_sentences(quotes: str) -> Iterator[list[str]]:
    """The words of each distinct sentence in a block of quotes."""
    seen = set()
    for quote in _QUOTE_BREAK.split(quotes):
        if quote not in seen:
            seen.add(quote)
            for sentence in dict.fromkeys(_SENTENCE_END.split(_LIST_MARK.sub("", quote))):
                if words := _words(sentence):
                    yield words


class Story:
    """A story as one run of letters, so that spacing and hyphens never hide a quote."""

    def __init__(self, text: str) -> None:
        pieces: list[str] = []
        self._sentence_starts: list[int] = []
        self._word_edges = {0}
        length = 0
        for sentence in _SENTENCE_END.split(text):
            if words := _words(sentence):
                self._sentence_starts.append(length)
                for word in words:
                    length += len(word)
                    self._word_edges.add(length)
                pieces += words
        self._letters = "".join(pieces)
        self._sentence_edges = {*self._sentence_starts, length}

    def locate(self, words: list[str]) -> set[int | str]:
        """The sentences that hold these whole words. A quote found nowhere stands for itself."""
        letters = "".join(words)
        is_short = len(words) < SHORTEST_FRAGMENT
        edges = self._sentence_edges if is_short else self._word_edges
        found: set[int | str] = set()
        start = -1
        while (start := self._letters.find(letters, start + 1)) >= 0:
            end = start + len(letters)
            if start in edges and end in edges:
                first, last = (bisect_right(self._sentence_starts, at) for at in (start, end - 1))
                found.update(range(first, last + 1))
        return found if found or is_short else {letters}


@lru_cache(maxsize=1024)
def _gold_sentences(story_text: str, gold_quotes: str) -> tuple[Story, set[int | str]]:
    story = Story(story_text)
    return story, {place for words in quoted_sentences(gold_quotes) for place in story.locate(words)}


def match_quotes(story_text: str, quotes: str, gold_quotes: str) -> tuple[bool, bool]:
    """Whether the quotes overlap the gold sentences, and whether they also hold nothing else."""
    story, gold = _gold_sentences(story_text, gold_quotes)
    overlaps = strays = False
    for words in quoted_sentences(quotes):
        places = story.locate(words)
        overlaps |= not places.isdisjoint(gold)
        strays |= not places <= gold
        if overlaps and strays:
            break
    return overlaps, overlaps and not strays
