"""Find a tagged block in a reply."""

import re
from functools import cache


@cache
def _tag(name: str) -> re.Pattern[str]:
    return re.compile(rf"< ?(/?) ?{name} ?>", re.IGNORECASE)


def last_block(text: str, name: str) -> str | None:
    """The content of the last closed `<name>` block, or None.

    A later block that was opened on a line of its own and cut off takes back the earlier one.
    A tag that is merely mentioned inside a sentence does not.
    """
    content: slice | None = None
    opened_at: int | None = None
    for tag in _tag(name).finditer(text):
        if not tag[1]:
            opened_at = tag.end()
        elif opened_at is not None:
            is_placeholder = not text[opened_at : tag.start()].strip(" .…")
            if content is None or not is_placeholder:
                content = slice(opened_at, tag.start())
            opened_at = None
    if opened_at is not None and text[opened_at : opened_at + 1] != " " and content:
        is_mention = text[opened_at : opened_at + 1] in tuple("`'\".,)")
        return text[content] if is_mention else None
    return text[content] if content else None
