"""The stock path: `hf` itself, for the models and requests that cannot share prefixes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from lm_eval.models.huggingface import HFLM
from lm_eval.models.utils import normalize_gen_kwargs

from .borrowing import evaluating, keeping_own_weights
from .device import best_device
from .eligibility import TRIAL_TEXT, ignores_padding, rescaled_beyond
from .runner import Runner
from .settings import as_requested, without_checkpoint_settings, without_seed

_GENERATION_BATCH = 8


class StockPathLM(HFLM):  # type: ignore[misc]
    """Unlike `hf`, it leaves the model as it was, heeds only a request's own settings, and chooses a batch size."""

    def __init__(self, pretrained: Any, batch_size: int | str | None, **arguments: Any) -> None:
        arguments.setdefault("device", best_device())
        with evaluating(pretrained), keeping_own_weights(pretrained):
            super().__init__(pretrained, batch_size=batch_size or 1, **arguments)
        self.batch_size_per_gpu: int | str
        self._chooses_batch_size = batch_size is None
        self._runner = Runner(self.model, self.device, self.mixed_precision_dtype)

    def _model_call(self, *arguments: Any, **settings: Any) -> Any:
        with evaluating(self.model):
            return super()._model_call(*arguments, **settings)

    def _model_generate(self, context: Any, max_length: int, stop: list[str], **settings: Any) -> Any:
        with evaluating(self.model), without_checkpoint_settings(self.model):
            return super()._model_generate(context, max_length, stop, **as_requested(settings))

    def _generate_as_stock(self, requests: Sequence[Any], disable_tqdm: bool) -> list[str]:
        if not requests:
            return []
        unseeded = [
            replace(request, arguments=(request.args[0], without_seed(request.args[1]))) for request in requests
        ]
        usual = self.batch_size_per_gpu
        if self._chooses_batch_size:
            batched = _GENERATION_BATCH if usual == 1 else usual
            self.batch_size_per_gpu = batched if self._can_be_batched(requests) else 1
        try:
            return list(super().generate_until(unseeded, disable_tqdm))
        finally:
            self.batch_size_per_gpu = usual

    def _can_be_batched(self, requests: Sequence[Any]) -> bool:
        """Only if no row's text can depend on the others' lengths."""
        if any("max_length" in request.args[1] for request in requests) or not self._ignores_padding:
            return False
        limit = rescaled_beyond(self.model)
        return limit is None or all(
            len(self.tok_encode(context)) + normalize_gen_kwargs(settings, self.max_gen_toks)["max_gen_toks"] <= limit
            for context, settings in (request.args for request in requests)
        )

    @cached_property
    def _ignores_padding(self) -> bool:
        try:
            return ignores_padding(self._runner, self.tok_encode(TRIAL_TEXT), self.tokenizer.pad_token_id)
        except Exception:  # one at a time is right for any model
            return False
