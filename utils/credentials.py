"""Keep keys and tokens among a model's arguments out of what we print and save."""

import re
from collections.abc import Mapping
from typing import Any

_SECRET_NAME = re.compile(
    r"(?:^|_)(?:key|secret|password|headers?|auth|credentials?)(?:_|$)|^(?:hf_|access_|api_)?token$|apikey"
)
_URL_SECRET = re.compile(r"(?<=://)[^/@\s]+(?=@)|(?<=\?)\S+")


def is_secret(argument: str) -> bool:
    return bool(_SECRET_NAME.search(argument.lower()))


def without_secrets(arguments: Mapping[str, Any]) -> dict[str, Any]:
    def shown(name: str, value: Any) -> Any:
        if is_secret(name):
            return "hidden"
        return _URL_SECRET.sub("hidden", value) if isinstance(value, str) and "://" in value else value

    return {name: shown(name, value) for name, value in arguments.items()}
