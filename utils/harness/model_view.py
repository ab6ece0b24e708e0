"""What a task can learn of the model: from its arguments, and from the backend where that is in reach."""

import json
from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any

import datasets

from ..messages import warn_once

_API_DEFAULT_WINDOW = 2048  # lm-eval's completions backends cut prompts to this unless told otherwise
_WINDOW_ARGUMENTS = ("max_length", "max_model_len", "context_length")
_CHAT_BACKENDS = {"LocalChatCompletion", "AnthropicChat"}
_ESTIMATED_BYTES_PER_TOKEN = 2
_SPECIAL_TOKEN_ALLOWANCE = 8


def backend_is(backend: object, *class_names: str) -> bool:
    """By name, since importing a backend's module would import torch or vLLM."""
    return any(base.__name__ in class_names for base in type(backend).__mro__)


@cache
def _from_pretrained(loader: str, name: str, **settings: Any) -> Any:
    try:
        import transformers

        return getattr(transformers, loader).from_pretrained(name, **settings)
    except (ImportError, OSError, ValueError) as error:
        warn_once(f"{loader} cannot load {name}, so prompts cannot be measured with it: {str(error)[:120]}")
        return None


class ModelView:
    """lm-eval hands a task the backend only as the owner of a chat template. `eval-atlas run` always does."""

    def __init__(self, arguments: Mapping[str, Any], backend: Any = None) -> None:
        self.arguments = arguments
        self.backend = backend
        self._url = str(getattr(backend, "base_url", None) or arguments.get("base_url") or "").rstrip("/")
        names_a_served_model = backend is None and "model" in arguments and "pretrained" not in arguments
        self.is_api = bool(self._url) or backend_is(backend, "TemplateAPI") or names_a_served_model
        self.is_chat_api = backend_is(backend, *_CHAT_BACKENDS) or self._url.endswith(("chat/completions", "/messages"))

    @property
    def request_seed(self) -> int | None:
        """The seed that the backend would send with every request, if it sends one."""
        refuses_seed = self._url.endswith(("/messages", "/generate"))  # Anthropic; SGLang's own endpoint
        return int(self.arguments.get("seed", 1234)) if self.is_api and not refuses_seed else None

    @property
    def think_end_token(self) -> str | None:
        """The delimiter up to which the backend strips replies."""
        if self.is_api and not self.is_chat_api:
            return None  # the completions backends accept the argument and ignore it
        token = getattr(self.backend, "think_end_token", None) or self.arguments.get("think_end_token")
        if token is not None and str(token).isdigit():
            return str(self.tokenizer.decode([int(token)])) if self.tokenizer is not None else None
        return str(token) if token else None

    def drops_from_replies(self, delimiter: str) -> bool:
        """The `hf` backend decodes without special tokens, and a delimiter can be one."""
        if not backend_is(self.backend, "HFLM"):
            return False
        return not self.backend.tok_decode(self.backend.tok_encode(delimiter, add_special_tokens=False))

    def window(self, *, ranking: bool) -> int | None:
        stated = next((int(self.arguments[key]) for key in _WINDOW_ARGUMENTS if self.arguments.get(key)), None)
        if self.is_api:
            cuts_prompts = not self.is_chat_api and (ranking or self._sends_tokens)
            stated = stated or (_API_DEFAULT_WINDOW if cuts_prompts else None)
            return stated and stated - 1
        if window := getattr(self.backend, "max_length", None) or stated:
            return int(window)
        if config := self._load("AutoConfig", self.arguments.get("pretrained")):
            from lm_eval.models.utils import resolve_max_length

            return int(resolve_max_length(config, self.tokenizer))
        return None

    @property
    def _sends_tokens(self) -> bool:
        has_tokenizer = str(self.arguments.get("tokenizer_backend", "auto")).lower() != "none"
        return has_tokenizer and self.arguments.get("tokenized_requests", True) is not False

    def _load(self, loader: str, name: object) -> Any:
        if not isinstance(name, str):
            return None
        settings = {key: str(self.arguments[key]) for key in ("revision", "subfolder") if self.arguments.get(key)}
        # lm-eval's flag --trust_remote_code reaches tasks only through this setting.
        by_flag = getattr(datasets.config, "HF_DATASETS_TRUST_REMOTE_CODE", False)
        trusted = self.arguments.get("trust_remote_code", by_flag) is True
        return _from_pretrained(loader, name, trust_remote_code=trusted, **settings)

    def named_tokenizer(self, name: str) -> Any:
        return _from_pretrained("AutoTokenizer", name, trust_remote_code=False)

    @cached_property
    def tokenizer(self) -> Any:
        own = getattr(self.backend, "__dict__", {}).get("tokenizer")
        if own is not None:
            return own
        served = self.arguments.get("model") if self._url and not self.is_chat_api and self._sends_tokens else None
        return self._load(
            "AutoTokenizer", self.arguments.get("tokenizer") or self.arguments.get("pretrained") or served
        )

    def most_tokens(self, prompt: Any) -> int:
        """An upper bound that needs no tokenizer: no token is shorter than a byte."""
        return len(self._as_text(prompt).encode()) + _SPECIAL_TOKEN_ALLOWANCE

    def count_tokens(self, prompt: Any) -> int:
        text = self._as_text(prompt)
        if self.tokenizer is None:
            warn_once(
                "Prompt lengths are estimated from their bytes. Add tokenizer=NAME to --model_args to count them."
            )
            return len(text.encode()) // _ESTIMATED_BYTES_PER_TOKEN
        if not isinstance(prompt, str) and getattr(self.tokenizer, "chat_template", None):
            text = self.tokenizer.apply_chat_template(json.loads(text), tokenize=False, add_generation_prompt=True)
        return len(self.tokenizer.encode(text))

    @staticmethod
    def _as_text(prompt: Any) -> str:
        """Chat APIs get messages, as a list or wrapped as JSON."""
        return (
            json.dumps(prompt, ensure_ascii=False)
            if isinstance(prompt, list)
            else str(getattr(prompt, "prompt", prompt))
        )
