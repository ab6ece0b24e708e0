"""Check rows against a source's columns, and give each value its type."""

import json
import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ..messages import AtlasError

Row = dict[str, Any]


class PlacedRow(NamedTuple):
    """A row with its place in its file, for error messages."""

    place: str
    row: Any


def _text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if not isinstance(value, str | int | float):
        raise ValueError
    text = str(value)
    text.encode()  # half of a surrogate pair would only fail later, far from its row
    return text.replace("\r\n", "\n").strip()


def _number(value: Any) -> float:
    number = float(_text(value).replace(",", "."))
    if not math.isfinite(number):
        raise ValueError
    return number


def _integer(value: Any) -> int:
    if not (number := _number(value)).is_integer():
        raise ValueError
    return int(number)


def _flag(value: Any) -> bool:
    words = {"true": 1, "yes": 1, "false": 0, "no": 0}
    text = _text(value).lower()
    number = words[text] if text in words else _integer(text)
    if number not in (0, 1):
        raise ValueError
    return bool(number)


def _texts(value: Any) -> list[str]:
    if isinstance(value, str) and value.lstrip().startswith(('["', "['", "[]", "[{", "[ ")):
        value = json.loads(value)  # a list in a CSV cell
    if isinstance(value, dict):  # SQuAD's answers as the hub stores them
        value = value["text"]
    items = value if isinstance(value, list) else [value]
    return [_text(item["text"] if isinstance(item, dict) else item) for item in items]


def _comments(value: Any) -> list[Row]:
    comments = [_by_folded_name(item or {}) for item in (json.loads(value) if isinstance(value, str) else value)]
    fields = ("username", "comment")
    if any(comment and name not in comment for comment in comments for name in fields):
        raise ValueError
    return [{name: "" if item.get(name) is None else _text(item[name]) for name in fields} for item in comments]


_TYPES: dict[str, tuple[Callable[[Any], Any], str]] = {
    "text": (_text, "text"),
    "number": (_number, "a number"),
    "integer": (_integer, "a whole number"),
    "flag": (_flag, "true or false (1 or 0)"),
    "texts": (_texts, "a list of texts (in CSV, written as JSON)"),
    "comments": (_comments, "a list of objects with `username` and `comment`"),
}


def fold_name(name: object) -> str:
    return str(name).strip().lower().replace(" ", "_")


def _by_folded_name(row: Mapping[str, Any]) -> Row:
    return {fold_name(name): value for name, value in row.items()}


def typed_row(placed: PlacedRow, columns: Mapping[str, str], *, all_present: bool) -> PlacedRow:
    """Only the named columns, each of its type. Without `all_present`, nullable ones may be absent."""
    place, raw = placed
    if not isinstance(raw, dict):
        raise AtlasError(f"{place}: expected a row with the columns {', '.join(columns)}.")
    folded = None if raw.keys() >= columns.keys() else _by_folded_name(raw)
    row: Row = {}
    for name, kind in columns.items():
        nullable = kind.endswith("?")
        if folded is not None and fold_name(name) not in folded and (all_present or not nullable):
            found = ", ".join(map(str, raw))[:200]
            raise AtlasError(f"{place}: no column {name!r}. Expected {', '.join(columns)}; found {found}.")
        value = raw[name] if folded is None else folded.get(fold_name(name))
        convert, description = _TYPES[kind.rstrip("?")]
        is_empty = value is None or value != value or (isinstance(value, str | list) and not value)
        try:
            row[name] = None if is_empty or (converted := convert(value)) in ("", [], [""]) else converted
        except (ValueError, TypeError, KeyError, AttributeError):
            raise AtlasError(f"{place}: {name!r} must be {description}, not {value!r:.80}.") from None
        if row[name] is None and not nullable:
            raise AtlasError(f"{place}: {name!r} is empty.")
    return PlacedRow(place, row)
