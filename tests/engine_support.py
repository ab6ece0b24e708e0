"""Requests, and pairs of backends to compare on them."""

import random
from dataclasses import replace

import pytest
import tiny_models
from lm_eval.api.instance import Instance
from lm_eval.models.huggingface import HFLM

from eval_atlas.engine.backend import PrefixSharingLM
from eval_atlas.engine.device import best_device

WORDS = ["story", "the", "answer", "Premis", "คำถาม", "Trả lời", "\n", "of", "12", "hipótese", "."]


def prompts(count, seed=0):
    """Two families of shared prefixes, with repeats, prefixes of one another and a loner."""
    rng = random.Random(seed)

    def text(most):
        return " ".join(rng.choices(WORDS, k=rng.randint(1, most)))

    openings = [text(60), text(60)]
    made = [f"{rng.choice(openings)} {text(25)}" for _ in range(count)]
    return [*made, made[0], made[0] + " the", openings[0], "of"]


def ranking(contexts):
    candidates = (" the", " the story", " 1", " 2", " hipótese of the answer")
    pairs = [(context, candidate) for context in ["", "ends in a space ", *contexts] for candidate in candidates]
    return [Instance("loglikelihood", {}, pair, 0) for pair in pairs]


def generation(contexts, **settings):
    settings = {"until": ["\n\n", "en"], "max_gen_toks": 16} | settings
    return [Instance("generate_until", {}, (context, dict(settings)), 0) for context in contexts]


def both(name="llama", budget=None, fused=False, **arguments):
    model = tiny_models.model(name).to(best_device())
    ours = PrefixSharingLM(model, tokenizer=tiny_models.tokenizer(), **arguments)
    if fused:  # attend as on a GPU
        ours._runner.uses_kernel, ours.budget = False, replace(ours.budget, drafts=False)
    if budget:
        ours.budget = replace(ours.budget, **budget)
    return ours, HFLM(model, tokenizer=tiny_models.tokenizer(), **arguments)


def assert_same_scores(ours, stock, requests):
    got, expected = ours.loglikelihood(requests), stock.loglikelihood(requests)
    assert [value for value, _ in got] == pytest.approx([value for value, _ in expected], abs=1e-3)
    assert [greedy for _, greedy in got] == [greedy for _, greedy in expected]
