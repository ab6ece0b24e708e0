"""Separate a reply's answer from its reasoning."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

DEFAULT_END = "</think>"


@dataclass(frozen=True)
class ReasoningFormat:
    """How reasoning arrives in one model's replies."""

    end: str = DEFAULT_END
    opened: bool = False  # the prompt has opened the reasoning, so the reply starts inside it
    withheld: bool = False  # a server keeps the reasoning, and sends nothing when it is cut off

    @cached_property
    def openers(self) -> frozenset[str]:
        """The delimiters that `end` could close: `<think>` for `</think>`, and so on."""
        swaps = (("/", ""), ("end", "begin"), ("end", "start"), ("END", "BEGIN"), ("END", "START"))
        return frozenset(self.end.replace(old, new, 1) for old, new in swaps) - {self.end, ""}

    @property
    def opener(self) -> str:
        """The one to write when putting reasoning back; empty if none is known."""
        return min(self.openers, default="")

    def is_opened_by(self, prompt: str) -> bool:
        return prompt.rstrip().endswith(tuple(self.openers))

    def whole_reply(self, message: Mapping[str, Any], *, finished: bool = False) -> str:
        """Put back the reasoning that a server or a trainer has moved to a field of its own."""
        content, thought = message.get("content") or "", message.get("reasoning_content") or message.get("reasoning")
        if not isinstance(content, str):
            content = "".join(part.get("text") or "" for part in content)
        if not isinstance(thought, str) or not thought:
            return content
        if content.strip() or finished:
            return f"{self.opener}{thought}{self.end}{content}"
        return self.opener and self.opener + thought

    def answer_part(self, reply: str) -> str | None:
        """What follows the reasoning, or None if the reasoning never ended."""
        _, ended, answer = reply.rpartition(self.end)
        if not ended and (self.opened or (self.withheld and not reply.strip())):
            return None
        return None if any(opener in answer for opener in self.openers) else answer
