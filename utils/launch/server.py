"""Ask an OpenAI-compatible server what it serves."""

from typing import Any

import requests


def _get(backend: Any, path: str) -> dict[str, Any]:
    root, has_version, _ = str(backend.base_url).partition("/v1/")
    if not has_version:
        return {}
    try:
        response = requests.get(root + path, headers=backend.header, verify=backend.verify_certificate, timeout=10)
        response.raise_for_status()
        return dict(response.json())
    except (requests.RequestException, TypeError, ValueError):
        return {}  # many servers list nothing; a real outage shows at the first request


def served_models(backend: Any, name: object) -> list[dict[str, Any]]:
    """The server's entry for this model, or all its entries if none has that name."""
    listed = [model for model in _get(backend, "/v1/models").get("data") or () if isinstance(model, dict)]
    models = [model for model in listed if model.get("id") == name] or listed
    if len(models) == 1 and models[0].get("owned_by") == "llamacpp":
        properties = _get(backend, "/props")
        window = properties.get("default_generation_settings", {}).get("n_ctx")
        return [models[0] | {"model_path": properties.get("model_path"), "max_model_len": window}]
    return models


def served_window(backend: Any, name: object) -> int | None:
    """vLLM, SGLang and llama.cpp tell their window."""
    models = served_models(backend, name)
    window = models[0].get("max_model_len") if len(models) == 1 else None
    return window if isinstance(window, int) else None
