"""The CPU kernel against PyTorch's attention in float64."""

import platform
import random
from pathlib import Path

import numpy as np
import pytest
import torch
from support import command

from eval_atlas.engine import on_cpu
from eval_atlas.engine.attention import Call
from eval_atlas.engine.kernel import Keys

ROUNDING = {torch.float32: 2e-5, torch.bfloat16: 2**-8, torch.float16: 2**-11}


def attend_both_ways(seed, dtype):
    """Random shapes and masks. Whatever no token sees is NaN, as memory that was never written may be."""
    rng, generator = random.Random(seed), torch.Generator().manual_seed(seed)

    def normal(*shape):
        return torch.randn(shape, generator=generator).to(dtype)

    heads, group = rng.choice([1, 2, 3]), rng.choice([1, 2, 3, 7, 40])
    width, first = rng.choice([2, 8, 30, 64, 80, 100, 256]), rng.choice([0, 5])
    runs = [rng.choice([1, 1, 2, 3, 5, 33]) for _ in range(rng.randint(1, 4))]
    span, shared = max(runs) + rng.choice([0, 3, 64, 150]), rng.choice([1, 63, 130])
    slots = np.repeat(np.arange(len(runs)), runs)
    places = np.concatenate([span - run + np.arange(run) for run in runs])
    visible = torch.rand(len(slots), span + shared, generator=generator) < rng.choice([0.02, 0.5, 1])
    visible[range(len(slots)), places] = True

    own, prefix = normal(2, len(runs) + 1, heads, first + span, width), normal(2, 1, heads, shared, width)
    queries, sinks = normal(1, heads * group, len(slots), width), rng.choice([None, 3 * normal(heads * group)])
    every = torch.cat([own[:, slots, :, first:], prefix.expand(-1, len(slots), -1, -1, -1)], 3).double()
    new = own[:, slots, :, first + places].permute(1, 2, 0, 3)[:, None]
    call = Call(0, queries, *new, rng.choice([0.3, 4]) * width**-0.5, None, None, sinks)

    mask = torch.where(visible, 0.0, -torch.inf).double()[:, None, None].expand(-1, heads * group, -1, -1)
    if sinks is not None:  # one more key, of zeros, with the sink as its bias
        every = torch.nn.functional.pad(every, (0, 0, 0, 1))
        mask = torch.cat([mask, sinks.double().view(1, -1, 1, 1).expand(len(slots), -1, -1, -1)], -1)
    expected = torch.nn.functional.scaled_dot_product_attention(
        queries.permute(2, 1, 0, 3).double(), *every, mask, scale=call.scale, enable_gqa=True
    )

    own[:, -1] = own[:, :, :, :first] = own[:, slots, :, first + places] = torch.nan
    prefix[:, :, :, ~visible[:, span:].any(0)] = torch.nan
    seen = [np.ascontiguousarray(part) for part in np.split(visible.numpy(), [span], 1)]
    got = on_cpu.attend(call, own, first + places, Keys(slots, first, seen[0]), (prefix, Keys(0 * slots, 0, seen[1])))
    return got[0].double(), expected[:, :, 0]


@pytest.mark.parametrize("dtype", on_cpu.KERNEL_DTYPES)
def test_any_shape_and_mask_gives_plain_attention(dtype):
    for seed in range(60):
        torch.testing.assert_close(*attend_both_ways(seed, dtype), atol=2e-5, rtol=ROUNDING[dtype])


@pytest.mark.parametrize("spoilt", ["queries", "keys", "values"])
def test_a_nan_is_not_lost(spoilt):
    call = Call(0, *torch.ones(3, 1, 1, 2, 8), 1.0, None, None, None)
    getattr(call, spoilt)[0, 0, 1, 0] = torch.nan
    keys = Keys(np.zeros(2, np.int64), 0, np.tri(2, dtype=bool))
    assert on_cpu.attend(call, torch.empty(2, 1, 1, 2, 8), np.arange(2), keys)[0, 1].isnan().any()


def run_apart(code, **variables):
    command("-c", code, program="python", env=variables, cwd=Path(__file__).parent)


@pytest.mark.skipif(platform.machine() != "x86_64", reason="names an x86 processor")
def test_an_old_processor_with_more_threads_agrees(tmp_path):
    code = """
import torch, test_engine_kernel as tests
torch.set_num_threads(3)
assert tests.on_cpu.kernel.LANES == 8 and torch.float16 not in tests.on_cpu.KERNEL_DTYPES
tests.test_any_shape_and_mask_gives_plain_attention(torch.bfloat16)
"""
    processor = {"NUMBA_CPU_NAME": "x86-64", "NUMBA_CPU_FEATURES": "-f16c"}
    run_apart(code, **processor, NUMBA_CACHE_DIR=str(tmp_path), NUMBA_NUM_THREADS="3", OMP_WAIT_POLICY="passive")


def test_both_libraries_keep_their_number_of_threads():
    code = """
import numba, torch
from eval_atlas.engine.on_cpu import on_torchs_threads
with on_torchs_threads():
    assert (torch.get_num_threads(), numba.get_num_threads()) == (1, 1)
assert (torch.get_num_threads(), numba.get_num_threads()) == (1, 3)
"""
    run_apart(code, OMP_NUM_THREADS="1", NUMBA_NUM_THREADS="3")
