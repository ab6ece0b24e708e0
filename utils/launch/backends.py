"""Build a backend by its name: one of ours, or any of lm-eval's."""

import importlib
from collections.abc import Mapping
from typing import Any

from lm_eval.api.registry import get_model

from ..clients import CLIENTS
from ..harness import upstream
from ..harness.refusals import check_family
from ..messages import AtlasError
from .processes import split_rows_among_processes
from .settings import DEFAULT_BACKEND

_HF_EXTRA = {"torch", "transformers", "accelerate", "peft", "numba", "llvmlite"}
_LONGEST_REPLY_SECONDS = 6 * 3600  # lm-eval's own clients would give up after 300


def backend_class(name: str) -> Any:
    try:
        if name == DEFAULT_BACKEND:
            importlib.import_module("..engine.backend", __package__)
        kind = CLIENTS.get(name) or get_model(name)
    except ImportError as error:
        package = (error.name or "").partition(".")[0] if isinstance(error, ModuleNotFoundError) else ""
        wanted = "'lm-eval-atlas[hf]'" if package in _HF_EXTRA and name.startswith(("hf", "hugg")) else package
        advice = f" Run: pip install {wanted}" if wanted else ""
        raise AtlasError(f"The backend {name} cannot be imported: {error}.{advice}") from None
    except ValueError:
        usual = ", ".join([DEFAULT_BACKEND, "hf", "vllm", "sglang", *CLIENTS])
        raise AtlasError(f"No backend is named {name!r}. The usual ones are {usual}.") from None
    upstream.check()
    check_family(upstream.family(kind))
    return kind


def build_backend(kind: Any, arguments: Mapping[str, Any], flags: Mapping[str, Any]) -> Any:
    """`flags` holds the batch size and device where the user gave them."""
    family = upstream.family(kind)
    if family in ("hf", "vllm", "sglang") and "pretrained" not in arguments:
        raise AtlasError("Name the model: --model_args pretrained=NAME_OR_FOLDER.")
    defaults: dict[str, Any] = {}
    if family == "hf":
        from ..engine.device import best_device

        defaults["device"] = best_device()
    elif family in ("vllm", "sglang"):
        defaults["batch_size"] = "auto"
    elif family in ("chat_api", "completions_api"):
        defaults["timeout"] = _LONGEST_REPLY_SECONDS
    extras = {name: value for name, value in (defaults | dict(flags)).items() if name not in arguments}
    backend = kind.create_from_arg_obj(dict(arguments), extras)
    if family == "hf":
        split_rows_among_processes(backend)
    return backend
