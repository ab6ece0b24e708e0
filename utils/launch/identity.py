"""What makes one model another: its backend, its arguments and its weights."""

import hashlib
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import xxhash

from ..benchmarks.definition import digest
from ..credentials import is_secret
from .server import served_models

# These change how requests are sent, never what comes back.
_OPERATIONAL = {
    "num_concurrent",
    "max_retries",
    "timeout",
    "batch_size",
    "max_batch_size",
    "gpu_memory_utilization",
}
_MODEL_FILES = {
    ".safetensors",
    ".bin",
    ".gguf",
    ".pt",
    ".pth",
    ".onnx",
    ".json",
    ".model",
    ".jinja",
    ".txt",
    ".py",
}
_NOT_THE_MODEL = re.compile(r"optimizer|scheduler|rng_state|trainer_state|training_args|_\d{4}-\d\d-\d\dT")
_HUB_NAME = re.compile(r"\w[\w.-]*(?:/\w[\w.-]*)?")
_NAMING_ARGUMENTS = (
    "pretrained",
    "model",
    "path",
    "peft",
    "delta",
    "tokenizer",
    "lora_local_path",
    "gguf_file",
)


def _file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, xxhash.xxh3_128).hexdigest()


def _weights_of(name: str, arguments: Mapping[str, Any]) -> Any:
    """Local files by content, since a copy can keep a file's size and date. Hub models by commit."""
    subfolder = str(arguments.get("subfolder") or "")
    if os.path.isfile(name):
        return _file_digest(Path(name))
    if os.path.isdir(name):
        files = (file for file in Path(name, subfolder).iterdir() if file.suffix in _MODEL_FILES and file.is_file())
        return {file.name: _file_digest(file) for file in files if not _NOT_THE_MODEL.search(file.name)}
    if not _HUB_NAME.fullmatch(name) or "--" in name or ".." in name:
        return None
    from huggingface_hub import try_to_load_from_cache

    revision = arguments.get("revision") and str(arguments["revision"])
    wanted = (os.path.join(subfolder, file) for file in ("config.json", "adapter_config.json"))
    cached = (try_to_load_from_cache(name, file, revision=revision) for file in wanted)
    return [path.partition("snapshots")[2] for path in cached if isinstance(path, str)]


def model_identity(backend_name: str, arguments: Mapping[str, Any], backend: Any) -> str:
    settings = {name: value for name, value in arguments.items() if name not in _OPERATIONAL and not is_secret(name)}
    names = [arguments[key] for key in _NAMING_ARGUMENTS if isinstance(arguments.get(key), str)]
    served = served_models(backend, arguments.get("model")) if backend_name.startswith(("local-", "sglang-")) else []
    listed = [{key: model.get(key) for key in ("id", "root", "meta", "model_path")} for model in served]
    names += [value for model in listed for value in model.values() if isinstance(value, str)]
    return digest([backend_name, settings, listed, [_weights_of(name, arguments) for name in names]], 64)
