"""One decoding step over the rows' slots. On an accelerator it is all on the device, so that it can be recorded."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from .attention import Call, additive_mask
from .cpu.attention import Keys, attend_on_cpu
from .runner import Attend, Runner

_COST_OF_GATHERING = 3  # how many times longer keys take if they are first copied out of their slot


class Feed(NamedTuple):
    """A step's tokens. Only the CPU kernel takes more than one a row."""

    tokens: Tensor
    slots: Tensor
    places: Tensor  # in their slots


class _Sight(NamedTuple):
    """What the layers with one window read."""

    of_prefix: int  # its last so many keys
    gathered: Tensor | None  # [rows, places] if a window is a small part of a slot
    is_hidden: Tensor  # [tokens, keys]


def _sight(places: Tensor, prefix_length: int, span: int, window: int | None, *, may_gather: bool) -> _Sight:
    reach, places = window or prefix_length + span, places[:, None]
    own, gathered = torch.arange(span, device=places.device).expand(len(places), -1), None
    if may_gather and reach * _COST_OF_GATHERING < span:
        own = gathered = own[:, :reach] + (places + 1 - reach).clamp(0, span - reach)
    of_prefix = min(prefix_length, reach)
    keys = torch.cat([torch.arange(-of_prefix, 0, device=places.device).expand(len(places), -1), own], 1)
    return _Sight(of_prefix, gathered, (keys > places) | (keys <= places - reach))


def step_logits(runner: Runner, prefix: Sequence[Tensor], layers: Sequence[Tensor], feed: Feed, span: int) -> Tensor:
    """`span` is how many places of each slot are read."""
    length, way = prefix[0].shape[2], _by_kernel if runner.uses_kernel else _by_torch
    by_window = {
        window: way(prefix, layers, feed, _sight(feed.places, length, span, window, may_gather=not runner.uses_kernel))
        for window in set(runner.windows)
    }
    wanted = torch.arange(len(feed.tokens), device=runner.device)
    return runner.logits(feed.tokens, length + feed.places, lambda call: by_window[call.window](call), wanted)


def _by_kernel(prefix: Sequence[Tensor], layers: Sequence[Tensor], feed: Feed, sight: _Sight) -> Attend:
    slots, places, is_hidden = feed.slots.numpy(), feed.places.numpy(), sight.is_hidden.numpy()
    own = Keys(slots, 0, ~is_hidden[:, sight.of_prefix :])
    shared = Keys(np.zeros_like(slots), prefix[0].shape[2] - sight.of_prefix, ~is_hidden[:, : sight.of_prefix])

    def attend(call: Call) -> Tensor:
        others = [(prefix[call.layer][:, None], shared)] if sight.of_prefix else []
        return attend_on_cpu(call, layers[call.layer], places, own, *others)

    return attend


def _by_torch(prefix: Sequence[Tensor], layers: Sequence[Tensor], feed: Feed, sight: _Sight) -> Attend:
    mask = additive_mask(sight.is_hidden, layers[0].dtype)[:, None, None, None]
    rows, span = len(mask), mask.shape[-1] - sight.of_prefix

    def attend(call: Call) -> Tensor:
        layer = layers[call.layer]
        new = call.keys_and_values().permute(2, 0, 1, 3).to(layer.dtype)
        layer[:, feed.slots, :, feed.places] = new
        own = layer[:, :rows, :, :span] if sight.gathered is None else _gather(layer, sight.gathered)
        queries = call.grouped_queries().permute(2, 0, 1, 3).to(layer.dtype)
        if call.has_plain_softmax and not sight.of_prefix:
            # A group's heads stand in for a sequence of queries.
            output = functional.scaled_dot_product_attention(queries, own[0], own[1], mask[:, 0], scale=call.scale)
        else:
            is_rounded = call.has_plain_softmax and layer.dtype != torch.float32
            offsets = (queries * new[:, 0, :, None]).sum(-1, keepdim=True) if is_rounded else None
            shared = prefix[call.layer][:, :, prefix[0].shape[2] - sight.of_prefix :]
            with torch.autocast(layer.device.type, enabled=False):
                output = _attend_by_products(call, queries[:, :, :, None], offsets, shared, own, mask)[:, :, :, 0]
        return output.flatten(1, 2)[None].to(call.queries.dtype)

    return attend


def _gather(layer: Tensor, places: Tensor) -> Tensor:
    _, slots, heads, capacity, width = layer.shape
    starts = capacity * torch.arange(2 * slots * heads, device=layer.device).view(2, slots, heads, 1)
    wanted = starts[:, : len(places)] + places[:, None]
    return layer.view(-1, width).index_select(0, wanted.flatten()).view(*wanted.shape, width)


def _attend_by_products(
    call: Call, queries: Tensor, offsets: Tensor | None, prefix: Tensor, own: Tensor, mask: Tensor
) -> Tensor:
    """One softmax over each row's own keys and the prefix, which is read once for all rows."""
    keys, values = own.flatten(1, 2)
    scores = _scores(queries, offsets, keys, call.scale)
    if not (length := prefix.shape[2]):
        return _weighted(call.weights(scores, mask), values)
    on_prefix = _scores(
        queries.transpose(0, 1), None if offsets is None else offsets.transpose(0, 1), prefix[0], call.scale
    )
    weights = call.weights(torch.cat([on_prefix.transpose(0, 1), scores], -1), mask)
    from_prefix = _weighted(weights[..., :length].transpose(0, 1), prefix[1]).transpose(0, 1)
    return _weighted(weights[..., length:], values).add_(from_prefix)


def _scores(queries: Tensor, offsets: Tensor | None, keys: Tensor, scale: float) -> Tensor:
    """Some models' scores run into the thousands, where half precision would round their differences away.

    A softmax ignores an offset, and the product takes it off before it rounds. A token's score for itself serves.
    """
    flat = queries.reshape(len(keys), -1, queries.shape[-1])
    if offsets is None:
        scores = torch.bmm(flat, keys.mT).mul_(scale)
    else:
        scores = torch.baddbmm(offsets.reshape(len(keys), -1, 1), flat, keys.mT, beta=-scale, alpha=scale)
    return scores.view(*queries.shape[:-1], -1)


def _weighted(weights: Tensor, values: Tensor) -> Tensor:
    return torch.bmm(weights.reshape(len(values), -1, weights.shape[-1]), values).view(*weights.shape[:-1], -1)
