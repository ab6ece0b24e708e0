"""`hf-prefix`: lm-eval's Hugging Face backend, computing each distinct token prefix once."""

import gc
import random
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, Literal

import lm_eval.models  # noqa: F401  (the registry takes in the built-in backends only while it is empty)
import numpy as np
import torch
from lm_eval.api.registry import register_model
from lm_eval.models.utils import handle_stop_sequences, normalize_gen_kwargs, postprocess_generated_text
from tqdm import tqdm

from ..messages import log, warn_once
from ..spec.reply import Reply, ReplyText
from .budget import Budget, is_out_of_memory
from .copying import score_by_copying
from .eligibility import TRIAL_TEXT, try_copying, try_tree
from .generation import generate
from .lockstep import generate_in_lockstep
from .ranking import Score, score_continuations
from .rows import Row, Rules
from .runner import Ids
from .sampling import sampler_for
from .settings import without_seed
from .stock import StockPathLM

_SLAB_CHARACTERS = 2_000_000  # requests are tokenised a slab at a time, so memory does not grow with them


def _slabs(texts: Sequence[str], extra_sizes: Sequence[int] = ()) -> Iterator[list[int]]:
    slab: list[int] = []
    size = 0
    for index in sorted(range(len(texts)), key=texts.__getitem__):
        slab.append(index)
        if (size := size + len(texts[index]) + (extra_sizes[index] if extra_sizes else 0)) >= _SLAB_CHARACTERS:
            yield slab
            slab, size = [], 0
    if slab:
        yield slab


@register_model("hf-prefix")
class PrefixSharingLM(StockPathLM):
    """Takes `hf`'s arguments. A request's settings may also hold a `seed` for its own sampling."""

    def __init__(self, pretrained: Any, batch_size: int | str | None = None, **arguments: Any) -> None:
        super().__init__(pretrained, batch_size, **arguments)
        self._encodings: dict[str, list[int]] = {}
        self._progress: Any = None
        self.path, self.budget = self._choose_path()
        if self.path == "stock" and batch_size is None and self.device.type == "cuda":
            self.batch_size_per_gpu = "auto"

    def _choose_path(self) -> tuple[Literal["tree", "copy", "stock"], Budget | None]:
        """Whatever a model raises in a trial, a later path can still run it."""
        tokens = self.tok_encode(TRIAL_TEXT)
        try:
            return "tree", try_tree(self._runner, tokens)
        except Exception as reason:
            why_no_tree = _in_brief(reason)
        try:
            budget = try_copying(self._runner, tokens)
        except Exception as reason:
            log.warning(f"hf-prefix takes the stock path for this model: {_in_brief(reason)}.")
            return "stock", None
        log.info(f"hf-prefix takes the copy path for this model: {why_no_tree}.")
        return "copy", budget

    def _within_memory[Result](self, work: Callable[[Budget], Iterable[Result]]) -> Iterator[Result]:
        """Run `work`, and again with half the budget whenever memory runs out. It must skip what is done."""
        while self.budget is not None:
            try:
                yield from work(self.budget)
                return
            except (RuntimeError, MemoryError) as error:
                if not is_out_of_memory(error) or (smaller := self.budget.halved()) is None:
                    raise
                self.budget = smaller
            log.warning("hf-prefix ran out of memory, and goes on with half the token budget.")
            gc.collect()
            torch.cuda.empty_cache()

    def _bar(self, total: int, description: str, disabled: bool) -> Any:
        return tqdm(total=total, desc=description, disable=disabled or self.rank != 0, smoothing=0)

    # Ranking

    def tok_encode(self, string: str, *arguments: Any, **settings: Any) -> list[int]:
        known = None if arguments or settings else self._encodings.get(string)
        return known or super().tok_encode(string, *arguments, **settings)

    def loglikelihood(self, requests: list[Any], disable_tqdm: bool = False) -> list[Score]:
        if self.budget is None:
            return list(super().loglikelihood(requests, disable_tqdm))
        scores: dict[int, Score] = {}
        with self._bar(len(requests), "Running loglikelihood requests", disable_tqdm) as self._progress:
            for slab in _slabs(
                [request.args[0] for request in requests], [len(request.args[1]) for request in requests]
            ):
                pairs = [requests[index].args for index in slab]
                self._encode_ahead({text for context, rest in pairs for text in (context + rest, context.rstrip())})
                scores.update(zip(slab, super().loglikelihood([requests[i] for i in slab], True), strict=True))
        self._encodings, self._progress = {}, None
        return [scores[index] for index in range(len(requests))]

    def _encode_ahead(self, texts: set[str]) -> None:
        """Stock tokenises a context again for every candidate, and on one core."""
        self._encodings = {}
        self.tok_encode(TRIAL_TEXT)  # settles the tokenizer's padding, which threads must not change
        with ThreadPoolExecutor(min(8, torch.get_num_threads())) as pool:
            self._encodings = dict(zip(texts, pool.map(self.tok_encode, texts), strict=True))

    def _loglikelihood_tokens(
        self, requests: Sequence[Any], disable_tqdm: bool = False, **settings: Any
    ) -> list[Score]:
        if self.budget is None or not all(
            context and 0 < len(rest) <= self.max_length for _, context, rest in requests
        ):
            return list(super()._loglikelihood_tokens(requests, disable_tqdm, **settings))
        window = self.max_length + 1
        pending = {
            index: (self._cut(context + continuation, window), len(continuation))
            for index, (_, context, continuation) in enumerate(requests)
        }
        scores: dict[int, Score] = {}
        rank = score_continuations if self.path == "tree" else score_by_copying
        for index, score in self._within_memory(lambda budget: rank(self._runner, dict(pending), budget)):
            del pending[index]
            scores[index] = score
            if requests[index][0] is not None:
                self.cache_hook.add_partial("loglikelihood", requests[index][0], score)
            if self._progress is not None:
                self._progress.update()
        return [scores[index] for index in range(len(requests))]

    @staticmethod
    def _cut(tokens: Sequence[int], room: int) -> Ids:
        if len(tokens) > room:
            warn_once("A prompt is longer than the model's window allows, and loses its beginning, as with `hf`.")
        return np.array(tokens[-room:], dtype=np.int64)

    # Generation

    def generate_until(self, requests: list[Any], disable_tqdm: bool = False) -> list[str]:
        rules = self._rules_of(requests)
        others = [index for index in range(len(requests)) if index not in rules]
        replies = dict(zip(others, self._generate_as_stock([requests[i] for i in others], disable_tqdm), strict=True))
        shared = list(rules)
        seeds = torch.randint(2**62, (len(shared),)).tolist() if shared else []
        with self._bar(len(shared), "Running generate_until requests", disable_tqdm or not shared) as progress:
            for slab in _slabs([requests[index].args[0] for index in shared]):
                rows = self._rows(requests, rules, {shared[at]: seeds[at] for at in slab})
                for row in self._finish(rows):
                    replies[row.key] = self._reply(row)
                    self.cache_hook.add_partial("generate_until", requests[row.key].args, replies[row.key])
                    progress.update()
        return [replies[index] for index in range(len(requests))]

    def takes_seeds(self, requests: Sequence[Any]) -> Collection[int]:
        """The positions of the requests whose `seed` would be honoured: those off the stock path."""
        return self._rules_of(requests).keys()

    def _rules_of(self, requests: Sequence[Any]) -> dict[int, Rules]:
        """The rules of each request that can share prefixes."""
        known: dict[str, Rules | None] = {}
        found = {}
        for index, request in enumerate(requests if self.budget else ()):
            settings = without_seed(request.args[1])
            if (key := repr(settings)) not in known:
                known[key] = self._rules(settings)
            if (rules := known[key]) and request.args[0]:
                found[index] = rules
        return found

    def _rules(self, given: dict[str, Any]) -> Rules | None:
        settings = normalize_gen_kwargs(given, self.max_gen_toks)
        end_of_text = self.tok_decode(self.eot_token_id, skip_special_tokens=False)
        stops, most_tokens = (
            handle_stop_sequences(settings.pop("until"), end_of_text),
            settings.pop("max_gen_toks"),
        )
        sampler = sampler_for(self._runner, settings, self.tokenizer.pad_token_id)
        if sampler is None or not 0 < most_tokens < self.max_length:
            warn_once("hf-prefix takes the stock path for these generation settings.")
            return None
        return Rules(sampler, most_tokens, stops, self.tokenizer)

    def _rows(self, requests: Sequence[Any], rules: dict[int, Rules], default_seeds: dict[int, int]) -> Iterator[Row]:
        @cache  # rollouts share their prompt
        def encode(context: str, room: int) -> Ids:
            return self._cut(self.tok_batch_encode([context], truncation=self.truncation)[0][0].tolist(), room)

        for key, default_seed in default_seeds.items():
            context, settings = requests[key].args
            prompt = encode(context, self.max_length - rules[key].most_tokens)
            yield Row(key, prompt, rules[key], random.Random(settings.get("seed", default_seed)))

    def _finish(self, rows: Iterable[Row]) -> Iterator[Row]:
        pending = dict.fromkeys(rows)
        generator = generate if self.path == "tree" else generate_in_lockstep

        def work(budget: Budget) -> Iterator[Row]:
            yield from [row for row in pending if row.is_done]
            if pending:
                yield from generator(self._runner, list(pending), budget)

        for row in self._within_memory(work):
            del pending[row]
            yield row

    def _reply(self, row: Row) -> str:
        tokens, think_end = row.generated, self.think_end_token
        if isinstance(think_end, int):
            ends = [index + 1 for index, token in enumerate(tokens) if token == think_end]
            text, think_end = self.tok_decode(tokens[max(ends, default=0) :]).lstrip(), None
        else:
            text = self.tok_decode(tokens)
        text = postprocess_generated_text(text, row.rules.stops, think_end)
        return ReplyText.of(Reply(text, ended=row.ended, output_tokens=len(tokens), input_tokens=len(row.prompt)))


def _in_brief(reason: Exception) -> str:
    return " ".join(str(reason).split())[:200]
