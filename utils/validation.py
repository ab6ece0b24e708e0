"""Validate with pydantic, and word its findings for the person who wrote the file."""

import inspect
import typing
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from functools import cache
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from .messages import AtlasError


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, defer_build=True)


def unknown_name(place: str, kind: str, name: object, valid: Iterable[str], advice: str = "") -> AtlasError:
    valid = list(valid)
    advice = advice or "".join(f"Did you mean {close}?" for close in get_close_matches(str(name), valid, 1))
    listed = f"Valid {kind}s: {', '.join(valid) or 'none'}."
    return AtlasError(" ".join(filter(None, [f"{place} has no {kind} {name!r}.", advice, listed])))


def named[Item](place: str, kind: str, name: object, choices: Mapping[str, Item]) -> Item:
    if not isinstance(name, str) or name not in choices:
        raise unknown_name(place, kind, name, choices)
    return choices[name]


def validated[Model: BaseModel](
    model: type[Model],
    given: object,
    place: str,
    kind: str = "key",
    advice: Mapping[str, str] | None = None,
    **supplied: Any,
) -> Model:
    """`advice` says what to write in place of a key that is refused. `supplied` fields are not the user's to give."""
    valid = [field.alias or name for name, field in model.model_fields.items() if name not in supplied]
    if not isinstance(given, Mapping):
        raise AtlasError(f"{place} must be a mapping with some of these {kind}s: {', '.join(valid)}.")
    for name in given:
        if name not in valid:
            raise unknown_name(place, kind, name, valid, (advice or {}).get(name, ""))
    try:
        return model.model_validate({**given, **supplied})
    except ValidationError as error:
        # A union fails once for each of its members; the deepest failure is the one that was meant.
        key = error.errors()[0]["loc"][:1]
        problem = max((found for found in error.errors() if found["loc"][:1] == key), key=lambda one: len(one["loc"]))
    complaint = problem["msg"].removeprefix("Value error, ").removeprefix("Input ").removeprefix("String ")
    if not key:
        raise AtlasError(f"{place}: {complaint}.")
    if problem["type"] == "missing":
        raise AtlasError(f"{place} lacks the {kind} {problem['loc'][-1]!r}.")
    quote = " YAML needs quotes around such words." * (problem["type"] == "string_type" and problem["input"] in (0, 1))
    raise AtlasError(f"{place}: {kind} {key[0]} {complaint}, not {problem['input']!r:.80}.{quote}")


@cache
def _parameters_of(function: Callable[..., Any]) -> type[Record]:
    fields: dict[str, Any] = {}
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind is parameter.KEYWORD_ONLY:
            kind = typing.Any if parameter.annotation is parameter.empty else parameter.annotation
            fields[name] = (kind, ... if parameter.default is parameter.empty else parameter.default)
    return create_model(function.__name__, __base__=Record, **fields)


def parameters_for(function: Callable[..., Any], given: Mapping[str, Any], place: str) -> dict[str, Any]:
    """What a YAML gives for a function's keyword-only parameters, less those at their defaults."""
    if not given and not _parameters_of(function).model_fields:
        return {}
    return validated(_parameters_of(function), given, place, "parameter").model_dump(exclude_defaults=True)
