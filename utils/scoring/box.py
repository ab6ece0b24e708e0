"""Find the answer in a reply's last box, in time linear in the reply's length."""

import re

from .decoration import plain_text

_COMMAND = "\\boxed"
_OPENING = re.compile(r"\\boxed\s{0,8}\{")
_BRACE = re.compile(r"\\[\\{}]|[{}]")
_LONGEST_BLANK = 200  # longer content is not checked for being mere spacing
_LONGEST_CONNECTOR = 40
_ALTERNATIVE = re.compile(r",? ?(?:or|ou|/)(?: (?:maybe|perhaps|possibly|talvez|possivelmente))?", re.IGNORECASE)


def last_box(text: str) -> str | None:
    """The content of the last non-empty box; None if there is none or the last one is cut off.

    Different boxes joined by a bare "or" are one hedge, and come back together.
    """
    box = _last_filled_box(text, len(text))
    if box is None:
        return None
    start, _, content = box
    if earlier := _last_filled_box(text, start):
        _, earlier_end, earlier_content = earlier
        if (
            start - earlier_end <= _LONGEST_CONNECTOR
            and _ALTERNATIVE.fullmatch(plain_text(text[earlier_end:start]))
            and plain_text(earlier_content) != plain_text(content)
        ):
            return f"{earlier_content} or {content}"
    return content


def _last_filled_box(text: str, limit: int) -> tuple[int, int, str] | None:
    search_end = limit
    while (start := text.rfind(_COMMAND, 0, search_end)) >= 0:
        search_end = start
        if opening := _OPENING.match(text, start):
            closing = _closing_brace(text, opening.end(), limit)
            if closing is None:
                return None
            content = text[opening.end() : closing]
            if content.strip() and (len(content) > _LONGEST_BLANK or plain_text(content)):
                return start, closing + 1, content
            limit = start
    return None


def _closing_brace(text: str, start: int, limit: int) -> int | None:
    depth = 1
    for brace in _BRACE.finditer(text, start, limit):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if depth == 0:
            return brace.start()
    return None
