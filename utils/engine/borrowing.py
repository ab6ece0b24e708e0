"""Change a model for a while. Its owner may be training it, so everything is put back."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from torch import nn


def _modules(model: Any) -> list[nn.Module]:
    return list(model.modules()) if isinstance(model, nn.Module) else []


@contextmanager
def evaluating(model: Any) -> Iterator[None]:
    """Dropout is off. Each module has its own mode, since frozen parts often stay in evaluation."""
    in_training = [module for module in _modules(model) if module.training]
    for module in in_training:
        module.training = False
    try:
        yield
    finally:
        for module in in_training:
            module.training = True


@contextmanager
def keeping_own_weights(model: Any) -> Iterator[None]:
    """Undo any tying of weights, which would throw away an output head that was trained apart."""
    owned = [(module, dict(module._parameters)) for module in _modules(model)]
    try:
        yield
    finally:
        for module, weights in owned:
            module._parameters.clear()
            module._parameters.update(weights)


@contextmanager
def forwarding_to(forwards: Mapping[nn.Module, Callable[..., Any]]) -> Iterator[None]:
    """A layer that someone else has already given another `forward` keeps it."""
    free = [layer for layer in forwards if "forward" not in vars(layer)]
    for layer in free:
        vars(layer)["forward"] = forwards[layer]
    try:
        yield
    finally:
        for layer in free:
            del vars(layer)["forward"]


@contextmanager
def attending_with(model: Any, implementation: str) -> Iterator[None]:
    """Only the text layers change: a model's image and audio parts may have implementations of their own."""
    config = model.config.get_text_config()
    usual, config._attn_implementation = config._attn_implementation, implementation
    try:
        yield
    finally:
        config._attn_implementation = usual
