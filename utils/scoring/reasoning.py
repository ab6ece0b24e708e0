"""Separate a reply's answer from its reasoning, in whichever family's format it is written."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, groupby
from operator import itemgetter
from statistics import median
from typing import Self

from ..spec.reply import Reply


@dataclass(frozen=True)
class Format:
    """Ordinary text can hold a `loose` delimiter, so it counts only in a reply that starts with the opener."""

    opener: str
    end: str
    loose_opener: bool = False
    loose_end: bool = False

    @cached_property
    def tokens(self) -> frozenset[str]:
        """The parts of the delimiters that a tokenizer may hold as single tokens."""
        return frozenset(_TOKEN.findall(self.opener + self.end))


HARMONY = Format("<|channel|>analysis<|message|>", "<|channel|>final<|message|>")  # gpt-oss
_BARE_HARMONY = Format("", "assistantfinal")  # the same with its special tokens dropped; see _BARE_ANALYSIS
GEMMA = Format("<|channel>thought", "<channel|>")
# Any model may begin with Granite 3.2's words. They open reasoning only if its end follows, or a template asks for it.
_GRANITE = Format("Here is my thought process:", "Here is my response:", loose_opener=True, loose_end=True)
FORMATS = (
    Format("<think>", "</think>"),  # Qwen, DeepSeek, GLM, Nemotron, OLMo and most others
    Format("[THINK]", "[/THINK]"),  # Magistral
    HARMONY,
    _BARE_HARMONY,
    GEMMA,
    Format("<seed:think>", "</seed:think>"),  # Seed-OSS
    Format("◁think▷", "◁/think▷"),  # Kimi-VL
    Format("<|open|>think<|sep|>", "<|close|>think<|sep|>"),  # Kimi K3
    Format("to=self<|message|>", "to=user<|message|>"),  # Muse
    Format("<|content_thinking|>", "<|content_text|>"),  # Inkling
    Format("<|START_THINKING|>", "<|END_THINKING|>"),  # Command
    Format("<thought>", "</thought>"),  # EXAONE Deep
    Format("<|inner_prefix|>", "<|inner_suffix|>"),  # Apertus
    Format("<longcat_think>", "</longcat_think>"),  # LongCat
    Format("<mm:think>", "</mm:think>"),  # MiniMax
    Format("<|begin_of_thought|>", "<|end_of_thought|>"),  # OpenThinker, Sky-T1
    Format("<|think|>", "<|content|>"),  # Solar Open
    Format("<|plamo:begin_think:plamo|>", "<|plamo:end_think:plamo|>"),  # PLaMo
    *(Format(f"<ifm|think{pace}>", f"</ifm|think{pace}>") for pace in ("", "_fast", "_faster")),  # K2
    Format("Here are my reasoning steps:", "[BEGIN FINAL RESPONSE]", loose_opener=True),  # Apriel
    _GRANITE,
    Format("<thinking>", "</thinking>", loose_opener=True, loose_end=True),
    Format("<reasoning>", "</reasoning>", loose_opener=True, loose_end=True),
)
# What some families write around the answer itself.
_BEFORE_ANSWER = ("<|START_RESPONSE|>", "<|open|>response<|sep|>", "<|begin_of_solution|>")
_AFTER_ANSWER = (
    *("<|END_RESPONSE|>", "<|close|>response<|sep|>", "<|end_of_solution|>", "[END FINAL RESPONSE]"),
    *("<|return|>", "<|end_message|>", "<|eot|>"),
)
_WRAPPER = re.compile(rf"\s*(?:{'|'.join(map(re.escape, _BEFORE_ANSWER))})")
_BARE_ANALYSIS = re.compile(r"analysis[\w\\]")  # the channel's name, run into the first word
_TOKEN = re.compile(r"<[^<>]+>|\[[^\[\]]+\]|◁[^▷]+▷")
_QUOTED = {"``", '""', "''", "“”"}
_IN_A_SENTENCE = re.compile(r"\w [ .,;)]")  # the two characters before an opener, and the one after
_OPENER_OF_END = (("/", ""), ("end", "begin"), ("end", "start"), ("END", "BEGIN"), ("END", "START"))

DELIMITERS = frozenset(token for known in FORMATS for token in known.tokens)
"""The tokens that decoding must keep, even where a tokenizer calls them special."""


class _Search:
    """One pattern for each first character, since `re` scans many times faster for a fixed one."""

    def __init__(self, texts: Collection[str]) -> None:
        by_first = groupby(sorted(texts), key=itemgetter(0))
        self._patterns = [(first, re.compile("|".join(map(re.escape, group)))) for first, group in by_first]

    def matches(self, text: str, start: int = 0) -> Iterator[re.Match[str]]:
        for first, pattern in self._patterns:
            if (place := text.find(first, start)) >= 0:
                yield from pattern.finditer(text, place)


_DELIMITER_SEARCH, _WRAPPER_END_SEARCH = _Search(DELIMITERS), _Search(_AFTER_ANSWER)


@dataclass(frozen=True)
class Reasoning:
    """How one run's replies are read."""

    end: str | None = None  # looked for before the known formats, and need not be one of them
    opened: bool = False  # the prompt has opened the reasoning, so a reply starts inside it
    withheld: bool = False  # a server keeps the reasoning, and sends nothing when it is cut off

    @cached_property
    def _named(self) -> tuple[Format, ...]:
        """The format that `end` belongs to. The opener of an unknown one is guessed: `<x>` for `</x>`."""
        if not (end := self.end):
            return ()
        guessed = (end.replace(old, new, 1) for old, new in _OPENER_OF_END if old in end)
        return (next((known for known in FORMATS if known.end == end), Format(next(guessed, ""), end)),)

    @cached_property
    def formats(self) -> tuple[Format, ...]:
        return tuple(dict.fromkeys((*self._named, *FORMATS)))

    @cached_property
    def _openers(self) -> tuple[str, ...]:
        return tuple(one.opener for one in self.formats if one.opener)

    @property
    def delimiters(self) -> frozenset[str]:
        """`DELIMITERS`, and those of `end`."""
        texts = [text for named in self._named for text in (named.opener, named.end) if text]
        return DELIMITERS.union(texts, *map(_TOKEN.findall, texts))

    def format_opened_by(self, prompt: str) -> Format | None:
        prompt = prompt.rstrip()
        return next((one for one in self.formats if one.opener and prompt.endswith(one.opener)), None)

    def after(self, prompt: str) -> Self:
        """How the replies to this prompt are read."""
        if opened := self.format_opened_by(prompt):
            return replace(self, end=self.end or opened.end, opened=True)
        return replace(self, end=self.end or _GRANITE.end) if _GRANITE.end in prompt else self

    def _format_of(self, text: str) -> Format | None:
        """One format holds for a whole reply, so reasoning may mention another's delimiters."""
        start = text.lstrip()
        for named in self._named:
            if _last_end(named, text) >= 0:
                return named
        if start.startswith(self._openers):
            begun = next(one for one in self.formats if one.opener and start.startswith(one.opener))
            if begun is not _GRANITE or begun in self._named or begun.end in text:
                return begun
        if start.startswith("analysis") and (_BARE_ANALYSIS.match(start) or _BARE_HARMONY.end in text):
            return _BARE_HARMONY
        found = {match[0] for match in _DELIMITER_SEARCH.matches(text)}
        likely = [one for one in FORMATS if one.tokens & found] if found else []
        ended = (one for one in likely if not one.loose_end and _last_end(one, text) >= 0)
        return next(chain(ended, (one for one in (*self._named, *likely) if _opens(one, text, 0))), None)

    def answer_start(self, text: str) -> int | None:
        """Where the answer begins, or None if the reasoning never ended."""
        start = 0
        if written := self._format_of(text):
            found = _last_end(written, text)
            start = found + len(written.end)
            if found < 0 or _opens(written, text, start):
                return None
        elif self.opened or (self.withheld and not text.strip()):
            return None
        wrapper = _WRAPPER.match(text, start)
        return wrapper.end() if wrapper else start

    def answer(self, text: str) -> tuple[int, str] | None:
        """Where the answer begins, and its text."""
        if (start := self.answer_start(text)) is None:
            return None
        end = min((match.start() for match in _WRAPPER_END_SEARCH.matches(text, start)), default=None)
        return start, text[start:end]

    def answer_part(self, text: str) -> str | None:
        """What follows the reasoning, or None if the reasoning never ended."""
        found = self.answer(text)
        return None if found is None else found[1]

    def _is_opened_for(self, replies: Sequence[Reply]) -> bool:
        """The reasoning was opened for replies that close it without opening it."""
        closing: list[int] = []
        unexplained: list[int] = []  # no delimiter and no known ending: an answer, or reasoning that was cut off
        against = 0
        for reply in replies:
            text = reply.transcript()
            if written := self._format_of(text):
                thought, closes, _ = text.partition(written.end)
                if closes and written.opener and written.opener not in thought:
                    closing.append(len(text))
                else:
                    against += 1
            elif text.strip() and reply.ended is None:
                unexplained.append(len(text))
            elif text.strip() and reply.ended == "stop":
                against += 1
        if len(closing) < 2 or len(closing) * 10 < len(closing) + len(unexplained) + against:
            return False
        usual = median(closing)  # a reply that ran out of budget is not shorter than most that finished
        return len(closing) > against + sum(length < usual for length in unexplained)

    def shown_by(self, replies: Sequence[Reply]) -> "Reasoning":
        """Only what the replies tell of a template that we cannot see."""
        begun = (reply for reply in replies if reply.text.lstrip().startswith(_GRANITE.opener))
        in_prose = [reply.text for reply in begun if reply.ended != "stop" or _GRANITE.end in reply.text]
        is_asked_for = 2 * len(in_prose) > len(replies) and any(_GRANITE.end in text for text in in_prose)
        return Reasoning(_GRANITE.end if is_asked_for else None, self._is_opened_for(replies))

    def knowing(self, shown: "Reasoning") -> Self:
        return replace(self, end=self.end or shown.end, opened=self.opened or shown.opened)


def has_lost_delimiters(text: str) -> bool:
    """Without its special tokens, Gemma 4's reasoning starts with its channel's name, and its end leaves no trace."""
    return text.startswith("thought\n") and GEMMA.end not in text


def _is_quoted(text: str, place: int, delimiter: str) -> bool:
    return text[place - 1 : place] + text[place + len(delimiter) : place + len(delimiter) + 1] in _QUOTED


def _last_end(written: Format, text: str) -> int:
    """-1 without one. A delimiter in quotation marks is being talked about."""
    place = text.rfind(written.end)
    while place > 0 and _is_quoted(text, place, written.end):
        place = text.rfind(written.end, 0, place)
    return place


def _opens(written: Format, text: str, start: int) -> bool:
    """Nor does an opener count that stands in a sentence like a word."""
    opener = written.opener
    place = text.find(opener, start) if opener and not written.loose_opener else -1
    while place >= 0:
        after = place + len(opener)
        around = text[max(place - 2, 0) : place] + text[after : after + 1]
        if not (_is_quoted(text, place, opener) or _IN_A_SENTENCE.fullmatch(around)):
            return True
        place = text.find(opener, after)
    return False
