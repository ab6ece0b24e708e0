"""Keep keys and tokens among a model's arguments out of what we print and save."""

import re
from collections.abc import Mapping
from typing import Any

_SECRET_NAME = re.compile(r"(?:^|_)(?:key|secret|password|headers?|auth|credentials?)(?:_|$)|(?:^|_)token$|apikey")
_TOKENIZER_SETTING = re.compile(r"(?:bos|eos|pad|unk|start|end|stop|prefix)_token$")
_URL_SECRET = re.compile(r"(?<=://)[^/@\s]+(?=@)|(?<=\?)\S+")


def is_secret(argument: str) -> bool:
    return bool(_SECRET_NAME.search(argument.lower())) and not _TOKENIZER_SETTING.search(argument)


def without_secrets(arguments: Mapping[str, Any]) -> dict[str, Any]:
    def shown(name: str, value: Any) -> Any:
        if is_secret(name):
            return "hidden"
        return _URL_SECRET.sub("hidden", value) if isinstance(value, str) and "://" in value else value

    return {name: shown(name, value) for name, value in arguments.items()}
