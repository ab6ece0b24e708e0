"""A short string that is equal for two runs when their scores are comparable."""

import json
import re
from collections.abc import Mapping
from typing import Any

from .definition import digest

RECORD_FORMAT = 1  # of the metadata that a task saves with a run, its signature included
_PLAIN = re.compile(r"[\w.<>/-]{1,40}")


def signature_part(value: Any) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{value:.12g}"
    text = value if isinstance(value, str) else json.dumps(value)
    return text if _PLAIN.fullmatch(text) else f"#{digest(value, 8)}"


def write_signature(parts: Mapping[str, Any]) -> str:
    return "|".join(f"{name}:{signature_part(value)}" for name, value in sorted(parts.items()))


def read_signature(signature: str) -> dict[str, str]:
    return dict(part.split(":", 1) for part in signature.split("|"))
