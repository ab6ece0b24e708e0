"""Build any lm-eval backend, with defaults that suit long replies."""

import importlib
from collections.abc import Mapping
from typing import Any

from lm_eval.api.registry import get_model

from ..messages import AtlasError
from .processes import split_rows_among_processes
from .server import served_window

DEFAULT_BACKEND = "hf-prefix"
_SLOWEST_TOKENS_PER_SECOND = 2
_BASE_TIMEOUT = 300


def _backend_class(name: str) -> Any:
    try:
        if name == DEFAULT_BACKEND:
            importlib.import_module("..engine.backend", __package__)
        return get_model(name)
    except ImportError as error:
        raise AtlasError(
            f"The backend {name} needs {error.name or error}. For local models, install the `hf` extra."
        ) from None


def build_backend(name: str, arguments: dict[str, Any], flags: Mapping[str, Any], budget: int) -> Any:
    """`flags` holds the batch size and device where the user gave them. `arguments` gains our defaults."""
    kind = _backend_class(name)
    lineage = {base.__name__ for base in kind.__mro__}
    if lineage & {"HFLM", "VLLM", "SGLangLM"} and "pretrained" not in arguments:
        raise AtlasError("Name the model: --model_args pretrained=NAME_OR_FOLDER.")
    defaults: dict[str, Any] = {}
    if lineage & {"VLLM", "SGLangLM"}:
        defaults["batch_size"] = "auto"
    if "HFLM" in lineage:
        from ..engine.runner import best_device

        defaults["device"] = best_device()
    if "TemplateAPI" in lineage:
        arguments.setdefault("timeout", _BASE_TIMEOUT + budget // _SLOWEST_TOKENS_PER_SECOND)
    extras = {key: value for key, value in (defaults | dict(flags)).items() if key not in arguments}
    backend = kind.create_from_arg_obj(arguments, extras)
    split_rows_among_processes(backend)
    return backend


def adopt_served_window(name: str, arguments: dict[str, Any], backend: Any) -> None:
    """lm-eval assumes 2048 tokens of a completions server and nothing of a chat server."""
    is_self_hosted = name.startswith("local-") and "max_length" not in arguments
    if is_self_hosted and (window := served_window(backend, arguments.get("model"))):
        arguments["max_length"], backend.max_length = window, window - 1
