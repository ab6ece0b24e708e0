"""Turn a source's row into a document. A task's YAML names one of these as `to_document`.

Each returns None for a row that the benchmark leaves out, and raises ValueError for a bad one.
"""

import re
from collections.abc import Sequence
from typing import Any

from ..data.columns import Row
from ..scoring.decoration import fold, plain_text
from .definition import Definition, Document, digest

_PLACEHOLDER = "[[placeholder]]"
_OPTION_MARKER = re.compile(r"\(?\w(?: ?[.,)] ?\.?| )\s*")
_PDF_LINE_WRAP = re.compile(r"(?<=[^\s.:;!?]) +\n(?=[a-zà-ú])")
_ENEM_SUBJECT_SIZE = 45


def document(asked: dict[str, Any], gold: str, **more: Any) -> Document:
    return {"id": digest(asked), **asked, "gold": gold, **more}


def texts_of(row: Row, definition: Definition) -> dict[str, Any]:
    return {name: row[column] for name, column in definition.text_columns.items()}


def gold_of(row: Row, definition: Definition) -> Any:
    if row[definition.gold_column] is None:
        raise ValueError(f"{definition.gold_column!r} is missing or empty")
    return row[definition.gold_column]


def labelled(row: Row, definition: Definition) -> Document | None:
    """Classification. The label may be given as in the source, or as its word."""
    given = fold(gold_of(row, definition)).removesuffix(".0")
    if given in definition.skip_labels:
        return None
    for value, word in definition.labels.items():
        if given == fold(str(value)) or given == fold(word):
            return document(texts_of(row, definition), word, stratum=list(definition.labels).index(value))
    valid = ", ".join(map(str, definition.labels))
    raise ValueError(f"{definition.gold_column!r} must be one of {valid}, not {given!r:.60}")


def rated(row: Row, definition: Definition) -> Document:
    """A similarity from 1 to 5."""
    rating = round(gold_of(row, definition), 4)  # the source's float32 has noise past its two decimals
    if not 1 <= rating <= 5:
        raise ValueError(f"{definition.gold_column!r} must be from 1 to 5, not {rating:g}")
    return document(texts_of(row, definition), f"{rating:g}", stratum=round(rating))


def free_text(row: Row, definition: Definition) -> Document:
    """One or more reference answers, each on one line as a reply would give it."""
    given = gold_of(row, definition)
    answers = [text.replace("\n", " ") for text in (given if isinstance(given, list) else [given]) if text]
    if not answers:
        raise ValueError(f"{definition.gold_column!r} is empty")
    return document(texts_of(row, definition), answers[0], answers=answers)


def _choice(asked: dict[str, Any], options: Sequence[str], index: int, definition: Definition, **more: Any) -> Document:
    if not 2 <= len(options) <= len(definition.markers) or not all(options):
        raise ValueError(f"there must be 2 to {len(definition.markers)} options, none empty, not {options!r:.80}")
    if not 0 <= index < len(options):
        raise ValueError(f"{definition.gold_column!r} names none of the {len(options)} options")
    return document(asked | {"options": list(options)}, definition.markers[index], **more)


def marker_position(marker: str) -> int:
    """0 for `A`, `a`, `1` or `๑`; -1 for what is no marker."""
    marker = plain_text(marker).lower().strip("().")
    return max("abcdefgh".find(marker), "12345678".find(marker)) if len(marker) == 1 else -1


def _without_markers(options: Sequence[str]) -> list[str]:
    """A user's options may have no markers; then nothing is cut."""
    markers = [_OPTION_MARKER.match(option) for option in options]
    in_place = sum(marker_position(option.lstrip("(")[:1]) == index for index, option in enumerate(options))
    are_amounts = all(re.match(r"\d(?: |[.,]\d)", option) for option in options)
    if not all(markers) or in_place < 2 or are_amounts:
        return list(options)
    return [option[marker.end() :] for option, marker in zip(options, markers, strict=True) if marker]


def indexed_choice(row: Row, definition: Definition) -> Document:
    """Multiple choice whose answer is a number, counted from `first_index`."""
    cells = [row[column] for column in definition.choice_columns]
    options = cells[0] if len(cells) == 1 else cells
    return _choice(texts_of(row, definition), options, gold_of(row, definition) - definition.first_index, definition)


def xcopa(row: Row, definition: Definition) -> Document:
    if (question := row["question"].lower()) not in ("cause", "effect"):
        raise ValueError(f"'question' must be cause or effect, not {question!r:.60}")
    return indexed_choice(row | {"question": question}, definition)


def m3exam(row: Row, definition: Definition) -> Document:
    """Markers are replaced by position, since some in the source are repeated or swapped."""
    question = row["question_text"]
    if definition.language == "jv":
        question = question.rstrip(". …")
    return _choice(
        {"question": question}, _without_markers(row["options"]), marker_position(row["answer_text"]), definition
    )


def bluex(row: Row, definition: Definition) -> Document | None:
    if row["has_associated_images"] or row["answer"] is None:
        return None
    if row["question"] is None or row["alternatives"] is None:
        raise ValueError("'question' and 'alternatives' must not be missing or empty")
    question = re.sub(" {2,}", " ", _PDF_LINE_WRAP.sub(" ", row["question"]))
    options = [" ".join(option.split()) for option in _without_markers(row["alternatives"])]
    return _choice({"question": question}, options, marker_position(row["answer"]), definition)


def enem(row: Row, definition: Definition) -> Document | None:
    """Figures become their descriptions: those of the question first, then those of the options."""
    if row["label"].lower() == "anulado":
        return None
    texts, descriptions = [row["question"], *row["alternatives"]], row["description"] or []
    figures = sum(text.count(_PLACEHOLDER) for text in texts)
    if figures and figures != len(descriptions):
        raise ValueError(f"{figures} figures are marked, but 'description' has {len(descriptions)} entries")
    remaining = iter(descriptions)
    question, *options = (re.sub(re.escape(_PLACEHOLDER), lambda _: next(remaining), text) for text in texts)
    number = re.search(r"\d+$", row["id"] or "")
    subject = (int(number[0]) - 1) // _ENEM_SUBJECT_SIZE if number else 0
    return _choice({"question": question}, options, marker_position(row["label"]), definition, stratum=subject)


def broverbs(row: Row, definition: Definition) -> Document:
    """Each proverb has three rows, and one of them would give away another's answer."""
    found = indexed_choice(row, definition)
    return found | {"topic": found.get("proverb") or found["options"][row["correct_index"]]}
