"""Decide whether sharing prefixes is exact for a model: from its configuration, then by trying it."""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from .budget import Budget
from .decode_cache import DecodeCache
from .runner import Runner, UnsupportedModel
from .tree import PathCache, shared_lengths

_FLOAT32_TOLERANCE = 1e-3  # of the logits' spread
_HALF_TOLERANCE = 0.1
_LENGTH_DEPENDENT_ROPE = ("'dynamic'", "'longrope'", "'long_mscale'")


def check_configuration(model: Any) -> None:
    """Catch what a short trial cannot: behaviour that only starts in long sequences."""
    if not isinstance(model, torch.nn.Module) or not hasattr(model, "set_attn_implementation"):
        raise UnsupportedModel("it is not a transformers model")
    outer: Any = model.config
    config = outer.get_text_config()
    layer_types = set(getattr(config, "layer_types", None) or ())
    rope = str(getattr(config, "rope_parameters", None))
    adapters = getattr(model, "peft_config", {}).values()
    reasons = {
        "it is an encoder-decoder": outer.is_encoder_decoder,
        "it has recurrent layers": getattr(model, "_is_stateful", False),
        "it has sliding-window or hybrid layers": layer_types - {"full_attention"}
        or getattr(config, "sliding_window", None),
        "its positions depend on the sequence's length": any(sign in rope for sign in _LENGTH_DEPENDENT_ROPE),
        "it scales attention by a token's place in the input": getattr(config, "attn_temperature_tuning", False),
        "its attention kernel takes no custom mask": outer._attn_implementation not in ("sdpa", "eager"),
        "it does not use transformers' attention interface": not getattr(model, "_supports_attention_backend", False),
        "it is spread over several devices": len({weight.device for weight in model.parameters()}) > 1,
        "its adapter adds tokens": any(adapter.is_prompt_learning for adapter in adapters),
        "its adapter is switched on by tokens": any(getattr(one, "alora_invocation_tokens", None) for one in adapters),
    }
    if reason := next((reason for reason, applies in reasons.items() if applies), None):
        raise UnsupportedModel(reason)


def trial(runner: Runner, text_tokens: list[int]) -> Budget:
    """Compare a branching prefill and one decoding step with the plain forward pass."""
    tokens = np.resize(np.array(text_tokens, dtype=np.int64), 14)
    first, second = tokens[:9], np.concatenate([tokens[:4], tokens[9:]])
    prompts = [first[:-1], second[:-1]]
    with runner.plain():
        plain = runner.model(runner.on_device(np.stack([first, second]))).logits[:, -2:].float()

    path = PathCache(runner, 16)
    cache = DecodeCache(path, prefix_length=2, tokens=16)
    cache.resize(slots=2, capacity=8)
    with runner.sharing():
        pack = next(path.packs(prompts, shared_lengths(prompts)))
        prefilled = pack.logits([places[-1] for _, places in pack.finished])
        cache.add([places for _, places in pack.finished])
        shared = torch.stack([prefilled, cache.step([first[-1], second[-1]])], dim=1)

    if not _agree(runner, shared, plain):
        raise UnsupportedModel("a trial differed from the plain forward pass")
    return Budget.for_model(runner, path.layers)


def ignores_padding(runner: Runner, text_tokens: list[int], pad_token: int) -> bool:
    """Stock pads a batch's prompts on the left, and some recurrent models read the padding."""
    if runner.model.config.is_encoder_decoder:
        return False  # stock adds the padded prompt's length to their budget

    def next_logits(padding: int) -> Tensor:
        tokens = runner.on_device([pad_token] * padding + text_tokens[:2])[None]
        with runner.plain():
            output = runner.model.generate(
                input_ids=tokens,
                attention_mask=runner.on_device([0] * padding + [1, 1])[None],
                max_new_tokens=1,
                pad_token_id=pad_token,
                output_logits=True,
                return_dict_in_generate=True,
            )
        logits: Tensor = output.logits[0].float()
        return logits

    return _agree(runner, next_logits(padding=8), next_logits(padding=0))


def _agree(runner: Runner, logits: Tensor, plain: Tensor) -> bool:
    difference = logits.log_softmax(-1) - plain.log_softmax(-1)
    error = float(difference.square().mean().sqrt() / plain.std(-1).mean())
    is_half = runner.autocasts or any(weight.element_size() < 4 for weight in runner.model.parameters())
    return error <= (_HALF_TOLERANCE if is_half else _FLOAT32_TOLERANCE)
