"""What makes generation fast on a CPU: drafting, repacked weights, fused layers and the memory budget."""

import copy
from dataclasses import replace
from types import SimpleNamespace

import psutil
import pytest
import tiny_models
import torch
from engine_support import assert_same_scores, both, generation, prompts, ranking
from lm_eval.models.huggingface import HFLM
from support import need
from transformers.models.llama import modeling_llama as llama

from eval_atlas.engine import drafting, memory
from eval_atlas.engine.attention import Call
from eval_atlas.engine.backend import PrefixSharingLM
from eval_atlas.engine.cpu import fused
from eval_atlas.engine.cpu.arrays import KERNEL_DTYPES
from eval_atlas.engine.step import Feed, step_logits

needs_cpu = pytest.mark.skipif(torch.accelerator.is_available(), reason="an accelerator steps in another way")


@pytest.mark.parametrize("uses_kernel", [True, False])
@pytest.mark.parametrize("shared", [0, 20])
def test_half_precision_steps_keep_small_differences_between_large_scores(shared, uses_kernel):
    """Qwen's keys have a large bias. A stand-in model hands such queries and keys straight to attention."""
    torch.manual_seed(0)
    keys_and_values, queries = torch.randn(2, 3, 2, 60, 32), torch.randn(1, 4, 3, 32)
    keys_and_values[:, :, :, :shared] = keys_and_values[:, :1, :, :shared]
    keys_and_values[0, ..., :4], queries[..., :4] = 300, 4
    cached, queries = keys_and_values.bfloat16(), queries.bfloat16()
    call = Call(0, queries, *cached[:, None, :, :, -1].transpose(2, 3), 32**-0.5, None, None, None)
    runner = SimpleNamespace(
        windows=[None], uses_kernel=uses_kernel, device=queries.device, logits=lambda _, __, attend, ___: attend(call)
    )
    feed = Feed(torch.zeros(3), torch.arange(3), torch.full((3,), 59 - shared))
    prefix, own = cached[:, 0, :, :shared].contiguous(), cached[:, :, :, shared:].contiguous()
    got = step_logits(runner, [prefix], [own], feed, 60 - shared)
    expected = torch.nn.functional.scaled_dot_product_attention(
        queries.permute(2, 1, 0, 3).double(), *cached.double(), enable_gqa=True
    )
    torch.testing.assert_close(got[0].double(), expected[:, :, 0], atol=0.03, rtol=0)


@needs_cpu
@pytest.mark.parametrize(
    "settings", [{}, {"temperature": 0.3, "top_p": 0.9, "seed": 3}, {"repetition_penalty": 1.02}, {"until": ["e"]}]
)
def test_drafting_saves_steps_and_changes_no_reply(settings):
    ours, _ = both("gemma3")  # with its head tied to its embeddings, it repeats itself
    requests, passes = generation(prompts(1), **{"max_gen_toks": 90, "until": []} | settings), []
    ours.model.register_forward_hook(lambda *_: passes.append(1))
    drafted, with_drafts = [text.reply for text in ours.generate_until(requests)], len(passes)
    ours.budget = replace(ours.budget, drafts=False)
    assert [text.reply for text in ours.generate_until(requests)] == drafted
    assert with_drafts < len(passes) - with_drafts


def test_a_drafter_follows_a_loop_once_that_has_paid_and_holds_back_in_a_large_batch():
    drafter = drafting.Drafter([0, 55296, 200_000], drafting.Odds())
    assert drafter.guesses(1, 4) == []
    for token in [0, 55296, 200_000] * 20:
        drafter.append(token)
    assert drafter.guesses(1, 4) == [0, 55296, 200_000, 0]
    assert (drafter.guesses(1, 2), drafter.guesses(10_000, 4)) == ([0, 55296], [])


@needs_cpu
def test_repacked_weights_follow_training_between_calls():
    ours, stock = both("llama_wide")
    requests = generation(prompts(1), until=[])
    before = ours.generate_until(requests)
    assert ours.budget.repacks_weights and before == stock.generate_until(requests)
    ours.model.lm_head.weight.data.neg_()
    assert ours.generate_until(requests) == stock.generate_until(requests) != before


@pytest.mark.parametrize("dtype", KERNEL_DTYPES)
@torch.no_grad()
def test_fused_layers_round_as_transformers_does(dtype):
    torch.manual_seed(0)
    norm, inputs = llama.LlamaRMSNorm(96, eps=0.1).to(dtype), torch.randn(2, 50, 3, 96, dtype=dtype).transpose(1, 2)
    norm.weight.normal_()
    parts = [torch.randn(1, *heads, 50, 128, dtype=dtype) for heads in ([6], [2], [], [])]
    got = [fused.rms_norm(norm, inputs), *fused.rotary(None, *parts)]
    for ours, theirs in zip(got, [norm(inputs), *llama.apply_rotary_pos_emb(*parts)], strict=True):
        torch.testing.assert_close(ours, theirs)
        assert dtype == torch.float32 or (ours != theirs).float().mean() < 0.001


def assert_stand_ins(name, verdicts):
    need(hasattr(llama.LlamaRMSNorm, "kernel_layer_name"), "the package `kernels`, without which no layer is marked")
    model = tiny_models.model(name, head_dim=64)
    ours, stock = (backend(model, tokenizer=tiny_models.tokenizer()) for backend in (PrefixSharingLM, HFLM))
    stand_ins = ours._runner.stand_ins
    assert ours.path == "tree"
    assert {(layer.kernel_layer_name, forward.agrees) for layer, forward in stand_ins.items()} == set(verdicts.items())
    for weight in model.parameters():  # training goes on between calls
        weight.data = weight * (1 + torch.rand_like(weight) / 2)
    assert_same_scores(ours, stock, ranking(prompts(2)))
    assert not any("forward" in vars(layer) for layer in stand_ins)
    assert_same_scores(copy.deepcopy(ours), stock, ranking(prompts(1)))


@pytest.mark.parametrize(
    ("name", "verdicts"),
    [
        ("llama", {"RMSNorm": True, "rotary_pos_emb": True}),
        ("qwen3", {"RMSNorm": True, "rotary_pos_emb": True}),
        ("gemma3", {"rotary_pos_emb": True}),
        ("gpt_oss", {"rotary_pos_emb": None}),  # its angles have another shape
    ],
)
def test_fused_layers_stand_in_where_they_fit(name, verdicts):
    assert_stand_ins(name, verdicts)


def test_a_marked_layer_that_does_something_else_is_left_alone(monkeypatch):
    usual = llama.LlamaRMSNorm.forward
    monkeypatch.setattr(llama.LlamaRMSNorm, "forward", lambda layer, inputs: 1.0001 * usual(layer, inputs))
    monkeypatch.setattr(llama, "rotate_half", lambda x: torch.stack([-x[..., 1::2], x[..., ::2]], -1).flatten(-2))
    assert_stand_ins("llama", {"RMSNorm": False, "rotary_pos_emb": False})


def test_heads_of_odd_width_do_without_the_kernel():
    ours = PrefixSharingLM(tiny_models.model("gpt2", n_embd=36).bfloat16(), tokenizer=tiny_models.tokenizer())
    assert (ours.path, ours._runner.uses_kernel) == ("tree", False)


@pytest.mark.parametrize(
    ("files", "room"),
    [
        ({}, []),
        (
            {
                "proc/self/cgroup": "0::/job/step\n",
                "sys/fs/cgroup/job/memory.max": "1000\n",
                "sys/fs/cgroup/job/memory.current": "700\n",
                "sys/fs/cgroup/job/memory.stat": "anon 500\ninactive_file 200\n",
                "sys/fs/cgroup/job/step/memory.max": "max\n",
                "sys/fs/cgroup/job/step/memory.current": "600\n",
                "sys/fs/cgroup/job/step/memory.stat": "inactive_file 0\n",
            },
            [500],
        ),
        (
            {
                "proc/self/cgroup": "5:cpu,cpuacct:/docker/a\n4:memory:/docker/a\n0::/\n",
                "sys/fs/cgroup/memory/memory.limit_in_bytes": "900\n",
                "sys/fs/cgroup/memory/memory.usage_in_bytes": "300\n",
                "sys/fs/cgroup/memory/memory.stat": "total_inactive_file 100\n",
            },
            [700],
        ),
    ],
    ids=["not Linux", "a limit on a parent", "version 1 in a container"],
)
def test_container_limits_are_found(files, room, tmp_path):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert list(memory.room_in_containers(tmp_path)) == room


@needs_cpu
@pytest.mark.parametrize(("limit", "processes"), [(2**33, 1), (2**33, 4), (2**16, 1), (0, 1)])
def test_the_cache_takes_half_of_what_the_tightest_limit_leaves(limit, processes, monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=2**40))
    monkeypatch.setattr(memory, "room_in_containers", lambda _: [2**38, limit])
    monkeypatch.setenv("LOCAL_WORLD_SIZE", str(processes))
    ours, stock = both()
    token_bytes = 2 * 2 * 2 * 8 * 4  # layers, keys and values, heads, width, float32
    assert ours.budget.cache_tokens * token_bytes == pytest.approx(limit / processes / 2, rel=0.01)
    assert ours.budget.repacks_weights == (limit > 2**20)
    requests = generation(prompts(1), max_gen_toks=4)
    assert ours.generate_until(requests) == stock.generate_until(requests)
