"""Each family of models takes its path and gives stock's results, on prompts several windows long."""

import copy

import accelerate
import pytest
import tiny_models
import torch
import transformers
from engine_support import assert_same_scores, both, generation, prompts, ranking
from lm_eval.api.instance import Instance
from lm_eval.models.huggingface import HFLM

from eval_atlas.engine import decode_cache
from eval_atlas.engine.backend import PrefixSharingLM

PATHS = {"tree": tiny_models.SHARING, "copy": tiny_models.COPYING, "stock": tiny_models.STOCK_PATH}
WINDOW = 24


def assert_stock_results(ours, stock):
    contexts = prompts(3)
    assert len(ours.tok_encode(contexts[0])) > 4 * WINDOW
    assert_same_scores(ours, stock, ranking(contexts[:4]))
    requests = generation(contexts, max_gen_toks=8)
    assert ours.generate_until(requests) == stock.generate_until(requests)


@pytest.mark.parametrize(("path", "name"), [(path, name) for path, names in PATHS.items() for name in names])
def test_every_architecture_gives_stock_results(path, name, logged):
    ours, stock = both(name, batch_size=1)
    assert ours.path == path
    assert logged.count("stock path") == (path == "stock")
    assert_stock_results(ours, stock)


@pytest.mark.parametrize("name", ["llama", "gemma3", "gemma4", "gpt_oss"])
def test_the_attention_of_a_gpu_gives_stock_results(name):
    assert_stock_results(*both(name, fused=True))


@pytest.mark.parametrize("fused", [False, True])
def test_a_window_moves_off_the_shared_prefix_as_rows_grow(fused):
    ours, stock = both("gpt_oss", fused=fused, batch_size=3)
    requests = generation([prompts(1)[0] + end for end in (" of", " the", " 12")], max_gen_toks=4 * WINDOW, until=[])
    assert ours.generate_until(requests) == stock.generate_until(requests)


def test_a_window_that_goes_wrong_on_this_device_fails_the_trial(monkeypatch):
    forward = decode_cache.step_logits

    def without_windows(runner, *arguments):
        blind = copy.copy(runner)
        blind.windows = [None] * len(runner.windows)
        return forward(blind, *arguments)

    monkeypatch.setattr(decode_cache, "step_logits", without_windows)
    ours, stock = both("gemma3")
    assert ours.path == "copy"
    assert_stock_results(ours, stock)
    assert PrefixSharingLM(tiny_models.model("gpt_oss").bfloat16(), tokenizer=ours.tokenizer).path == "copy"


def test_rounding_that_changes_an_expert_does_not_fail_the_trial():
    models = (tiny_models.model("mixtral", seed, num_hidden_layers=6, num_local_experts=64) for seed in range(6))
    assert {PrefixSharingLM(one.bfloat16(), tokenizer=tiny_models.tokenizer()).path for one in models} == {"tree"}


def test_the_text_layers_of_a_model_that_also_sees_take_the_tree_path(tmp_path):
    vision = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    config = transformers.Gemma3Config(text_config=tiny_models.model("gemma3").config, vision_config=vision)
    transformers.AutoModelForCausalLM.from_config(config).save_pretrained(tmp_path)
    ours, stock = (
        kind(str(tmp_path), tokenizer=tiny_models.tokenizer(), device="cpu") for kind in (PrefixSharingLM, HFLM)
    )
    assert ours.path == "tree"
    assert_stock_results(ours, stock)


def test_a_model_spread_over_devices_copies_its_cache(tmp_path):
    places = dict.fromkeys(["model.embed_tokens", "model.layers.0", "model.norm", "model.rotary_emb", "lm_head"], "cpu")
    spread = accelerate.dispatch_model(tiny_models.model(), places | {"model.layers.1": "disk"}, offload_dir=tmp_path)
    ours = PrefixSharingLM(spread, tokenizer=tiny_models.tokenizer())
    assert ours.path == "copy"
    assert_stock_results(ours, HFLM(tiny_models.model(), tokenizer=tiny_models.tokenizer()))


@pytest.mark.parametrize("budget", [{}, {"pack_tokens": 16, "rows": 2}])
def test_copying_computes_a_prefix_once_and_scores_tokens_inside_it(budget):
    ours, stock = both("lfm2", budget)
    contexts, fed = prompts(8), []
    whole_texts = [Instance("loglikelihood", {}, ("", text), 0) for text in contexts]
    assert_same_scores(ours, stock, whole_texts + ranking(contexts))
    requests = ranking(contexts)
    sequences = [ours.tok_encode("".join(request.args))[:-1] for request in requests]
    distinct = {tuple(tokens[:end]) for tokens in sequences for end in range(1, len(tokens) + 1)}
    ours.model.get_input_embeddings().register_forward_hook(lambda _, inputs, __: fed.append(inputs[0].numel()))
    ours.loglikelihood(requests)
    assert sum(fed) < 2 * len(distinct) < sum(map(len, sequences)) / 3


@pytest.mark.parametrize("budget", [{}, {"rows": 3, "pack_tokens": 16}, {"cache_tokens": 1}])
def test_rows_in_lockstep_may_differ_in_prompt_and_in_length(budget):
    ours, stock = both("qwen3_5", budget, batch_size=1)
    requests = [generation([text], max_gen_toks=3 + 11 * at % 40)[0] for at, text in enumerate(prompts(4))]
    assert ours.generate_until(requests) == stock.generate_until(requests)


def test_rollouts_in_lockstep_read_their_prompt_once_and_keep_their_seeds():
    ours, _ = both("granite_hybrid")
    texts, fed = [prompts(1)[0] + end for end in (" the story of", " 12")], []
    requests = [generation([text], temperature=1.0, seed=seed, until=[])[0] for text in texts for seed in range(4)]
    alone = [ours.generate_until([request])[0] for request in requests[::3]]
    ours.model.get_input_embeddings().register_forward_hook(lambda _, inputs, __: fed.append(inputs[0].numel()))
    together = ours.generate_until(requests)
    assert together[::3] == alone and len(set(together)) == 8
    assert sum(fed) < len(ours.tok_encode(texts[0])) + 8 * (16 + 8)


def test_a_forgotten_state_is_noticed_in_half_precision_too():
    """transformers' first Mamba starts each run of several tokens from an empty state."""
    model = tiny_models.model("mamba").bfloat16()
    assert PrefixSharingLM(model, tokenizer=tiny_models.tokenizer()).path == "stock"


@pytest.mark.parametrize("name", ["llama_wide", "lfm2", "phimoe_long_scale"])
def test_a_model_in_training_is_run_without_dropout_and_left_as_it_was(name):
    def state(model):
        weights = {name: (id(weight), weight.sum().item()) for name, weight in model.named_parameters()}
        return (
            weights,
            [(module.training, set(vars(module))) for module in model.modules()],
            model.config._attn_implementation,
        )

    model = tiny_models.model(name, attention_dropout=0.5, tie_word_embeddings=True)
    stock = HFLM(copy.deepcopy(model), tokenizer=tiny_models.tokenizer())
    for each in (model, stock.model):  # a head trained apart from the embeddings
        each.lm_head.weight = torch.nn.Parameter(each.lm_head.weight.detach().flip(0))
    model.train().get_input_embeddings().eval()
    before = state(model)
    assert_stock_results(PrefixSharingLM(model, tokenizer=tiny_models.tokenizer(), batch_size=1), stock)
    assert state(model) == before
    model(torch.tensor([[1, 2]]), labels=torch.tensor([[1, 2]])).loss.backward()
    assert model.lm_head.weight.grad.any()
