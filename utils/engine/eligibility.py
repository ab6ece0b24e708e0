"""Decide how a model can share prefixes exactly: from its configuration, then by trying it."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from typing import Any, Concatenate

import numpy as np
import torch
from torch import Tensor

from .attention import additive_mask
from .budget import Budget
from .decode_cache import DecodeCache
from .routing import FixedRouting
from .runner import Ids, Runner, UnsupportedModel
from .settings import without_checkpoint_settings
from .states import State, continuing, copies, go_on, select, tensors_in
from .survey import survey
from .tree import PathCache, shared_lengths

TRIAL_TEXT = "The old lighthouse keeper climbed ninety steps every night to light the great lamp above the sea."
_FLOAT32_TOLERANCE = 1e-3  # of the logits' spread
_HALF_TOLERANCE = 0.1
_LENGTH_DEPENDENT_ROPE = ("'dynamic'", "'longrope'", "'long_mscale'")
_TRIAL_WINDOW = 2


def _trial[**Inputs, Result](
    compare: Callable[Concatenate[Runner, Inputs], Result],
) -> Callable[Concatenate[Runner, Inputs], Result]:
    @wraps(compare)
    def run(runner: Runner, /, *inputs: Inputs.args, **named: Inputs.kwargs) -> Result:
        runner.notice_own_autocast()
        with FixedRouting() if runner.is_half else nullcontext():
            return compare(runner, *inputs, **named)

    return run


def _refuse_first(reasons: dict[str, Any]) -> None:
    if reason := next((reason for reason, applies in reasons.items() if applies), None):
        raise UnsupportedModel(reason)


def rescaled_beyond(model: Any) -> int | None:
    """Some models rescale all positions of a batch once its longest row passes this length."""
    config = model.config.get_text_config()
    rope = getattr(config, "rope_parameters", None) or {}
    if not any(sign in str(rope) for sign in _LENGTH_DEPENDENT_ROPE):
        return None
    return int(rope.get("original_max_position_embeddings") or config.max_position_embeddings)


def _check_prefixes_stand_alone(model: Any) -> None:
    """Catch what a short trial cannot: a prefix that is computed differently depending on what follows."""
    if not isinstance(model, torch.nn.Module) or not hasattr(model, "set_attn_implementation"):
        raise UnsupportedModel("it is not a transformers model")
    outer: Any = model.config
    adapters = getattr(model, "peft_config", {}).values()
    _refuse_first(
        {
            "it is an encoder-decoder": outer.is_encoder_decoder,
            "its positions depend on the sequence's length": rescaled_beyond(model) is not None,
            "its adapter adds tokens": any(adapter.is_prompt_learning for adapter in adapters),
            "its adapter is switched on by tokens": any(
                getattr(one, "alora_invocation_tokens", None) for one in adapters
            ),
        }
    )


def _check_attention_is_replaceable(model: Any) -> None:
    config = model.config.get_text_config()
    layer_types = set(getattr(config, "layer_types", None) or ())
    _refuse_first(
        {
            "it has recurrent layers": getattr(model, "_is_stateful", False),
            "it has hybrid layers": layer_types - {"full_attention", "sliding_attention"},
            "it scales attention by a token's place in the input": getattr(config, "attn_temperature_tuning", False),
            "its attention kernel takes no custom mask": config._attn_implementation not in ("sdpa", "eager"),
            "it does not use transformers' attention interface": not getattr(
                model, "_supports_attention_backend", False
            ),
            "it is spread over several devices": len({weight.device for weight in model.parameters()}) > 1
            or any(weight.is_meta for weight in model.parameters()),
        }
    )


def _forked(text_tokens: list[int]) -> Ids:
    """Two sequences of nine tokens that part after four."""
    tokens = np.resize(np.array(text_tokens, dtype=np.int64), 14)
    return np.stack([tokens[:9], np.concatenate([tokens[:4], tokens[9:]])])


def _check_against_plain(runner: Runner, ways: list[Tensor], sequences: Ids, **inputs: Tensor) -> None:
    with runner.plain():
        plain = runner.model(input_ids=runner.on_device(sequences), use_cache=False, **inputs).logits
    if not all(_agree(runner, logits, plain[:, -logits.shape[1] :].float()) for logits in ways):
        raise UnsupportedModel("a trial differed from the plain forward pass")


@_trial
def try_tree(runner: Runner, text_tokens: list[int]) -> Budget:
    """Compare a branching prefill and one decoding step with the plain forward pass, on the model's own device."""
    _check_prefixes_stand_alone(runner.model)
    _check_attention_is_replaceable(runner.model)
    survey(runner, text_tokens[0])
    sequences, path, windows = _forked(text_tokens), PathCache(runner, 16), runner.windows
    _check_against_plain(runner, _last_logits_over_tree(path, sequences), sequences)
    if any(windows):  # a real window is too long for a trial, so both sides get a short one in every layer
        runner.windows = [_TRIAL_WINDOW] * len(windows)
        narrowed, runner.windows = _last_logits_over_tree(path, sequences), windows
        every = torch.ones(2, 1, sequences.shape[1], sequences.shape[1], dtype=torch.bool, device=runner.device)
        mask = additive_mask(every.triu(1) | every.tril(-_TRIAL_WINDOW), path.layers[0].dtype)
        _check_against_plain(runner, narrowed, sequences, attention_mask=mask)
    return Budget.for_model(runner, sum(layer[:, :, 0].numel() * layer.element_size() for layer in path.layers))


def _last_logits_over_tree(path: PathCache, sequences: Ids) -> list[Tensor]:
    """With and without a prefix that is stored once, as a step attends differently then."""
    prompts, ways = list(sequences[:, :-1]), []
    with path.runner.sharing():
        pack = next(path.packs(prompts, shared_lengths(prompts)))
        prefilled = pack.logits([places[-1] for _, places in pack.finished])
        for prefix_length in (0, 2):
            cache = DecodeCache(path, prefix_length, tokens=18)
            cache.resize(slots=2, capacity=9)
            cache.add([places for _, places in pack.finished])
            ways.append(torch.stack([prefilled, cache.step(sequences[:, -1:].tolist())], dim=1).float())
    return ways


@_trial
def try_copying(runner: Runner, text_tokens: list[int]) -> Budget:
    """Compare going on from a copied cache, by several tokens and by one, with the plain forward pass."""
    _check_prefixes_stand_alone(runner.model)
    sequences, start = _forked(text_tokens), State()
    with continuing(runner):
        go_on(runner, start, [sequences[0, :3]])
        bytes_before = sum(part.nbytes for part in tensors_in(start))
        go_on(runner, start, [sequences[0, 3:4]])
        token_bytes = sum(part.nbytes for part in tensors_in(start)) - bytes_before
        both = copies(runner, start, 2)
        by_several = go_on(runner, both, list(sequences[::-1, 4:-1]), kept=4).flip(0)
        select(runner, both, [1, 0])
        logits = torch.cat([by_several, go_on(runner, both, list(sequences[:, -1:]))], dim=1)
        if _forgets_recurrent_state(runner, start, sequences[0, 4:]):
            raise UnsupportedModel("it forgets its state when it goes on by several tokens")
    _check_against_plain(runner, [logits], sequences)
    return Budget.for_model(runner, max(token_bytes, 1), row_bytes=bytes_before)


def _forgets_recurrent_state(runner: Runner, state: State, tokens: Ids) -> bool:
    """The rounding of half precision could hide that from a comparison, but a NaN in the state cannot be missed."""
    spoilt = [part.fill_(torch.nan) for part in tensors_in(state, "recurrent_states")]
    return bool(spoilt) and not go_on(runner, state, [tokens]).isnan().any()


@_trial
def ignores_padding(runner: Runner, text_tokens: list[int], pad_token: int) -> bool:
    """Stock pads a batch's prompts on the left, and some recurrent models read the padding."""
    if runner.model.config.is_encoder_decoder:
        return False  # stock adds the padded prompt's length to their budget

    def next_logits(padding: int) -> Tensor:
        tokens = runner.on_device([pad_token] * padding + text_tokens[:2])[None]
        with runner.plain(), without_checkpoint_settings(runner.model):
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
    return error <= (_HALF_TOLERANCE if runner.is_half else _FLOAT32_TOLERANCE)
