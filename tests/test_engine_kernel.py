"""The CPU kernels against PyTorch in float64."""

import copy
import platform
import random
from pathlib import Path

import numpy as np
import pytest
import tiny_models
import torch
from engine_support import generation, prompts, ranking
from lm_eval.models.huggingface import HFLM
from support import command

from eval_atlas.engine.attention import Call
from eval_atlas.engine.backend import PrefixSharingLM
from eval_atlas.engine.cpu.arrays import KERNEL_DTYPES
from eval_atlas.engine.cpu.attention import Keys, attend_on_cpu
from eval_atlas.engine.cpu.compiling import on_torchs_threads
from eval_atlas.engine.cpu.linear import HAS_ONEDNN, faster_linear_layers
from eval_atlas.engine.cpu.panels import Panels, fits_panels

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
    expected, of_sizes = (
        torch.nn.functional.scaled_dot_product_attention(
            queries.permute(2, 1, 0, 3).double(), every[0], values, mask, scale=call.scale, enable_gqa=True
        )[:, :, 0]
        for values in (every[1], every[1].abs())
    )

    own[:, -1] = own[:, :, :, :first] = own[:, slots, :, first + places] = torch.nan
    prefix[:, :, :, ~visible[:, span:].any(0)] = torch.nan
    seen = [np.ascontiguousarray(part) for part in np.split(visible.numpy(), [span], 1)]
    got = attend_on_cpu(call, own, first + places, Keys(slots, first, seen[0]), (prefix, Keys(0 * slots, 0, seen[1])))
    return got[0].double(), expected, of_sizes


@pytest.mark.parametrize("dtype", KERNEL_DTYPES)
def test_any_shape_and_mask_gives_plain_attention(dtype):
    for seed in range(60):
        got, expected, of_sizes = attend_both_ways(seed, dtype)
        from_weights = of_sizes if dtype == torch.bfloat16 else 0  # they may be rounded too
        assert ((got - expected).abs() <= 2e-5 + ROUNDING[dtype] * (expected.abs() + from_weights)).all(), seed


@pytest.mark.parametrize("dtype", KERNEL_DTYPES)
@pytest.mark.parametrize("spoilt", ["queries", "keys", "values"])
def test_a_nan_is_not_lost(spoilt, dtype):
    call = Call(0, *torch.ones(3, 1, 1, 2, 8, dtype=dtype), 1.0, None, None, None)
    getattr(call, spoilt)[0, 0, 1, 0] = torch.nan
    keys = Keys(np.zeros(2, np.int64), 0, np.tri(2, dtype=bool))
    assert attend_on_cpu(call, torch.empty(2, 1, 1, 2, 8, dtype=dtype), np.arange(2), keys)[0, 1].isnan().any()


@pytest.mark.parametrize("shape", [(1, 3, 8), (2, 2, 8), (1, 2, 16)])
def test_inputs_that_would_overrun_the_cache_are_refused(shape):
    call = Call(0, *torch.ones(3, 1, *shape), 1.0, None, None, None)
    keys = Keys(np.zeros(2, np.int64), 0, np.tri(2, dtype=bool))
    with pytest.raises(ValueError, match="do not fit"):
        attend_on_cpu(call, torch.empty(2, 1, 1, 2, 8), np.arange(2), keys)


@pytest.mark.parametrize("dtype", KERNEL_DTYPES)
@torch.no_grad()
def test_any_shape_gives_the_plain_linear_layer(dtype):
    rng = random.Random(0)
    torch.manual_seed(0)
    for _ in range(40):
        sizes = rng.choice([16, 48, 64, 1040]), rng.choice([32, 33, 64, 95, 320])
        layer = torch.nn.Linear(*sizes, bias=rng.random() < 0.5, dtype=dtype)
        by_inputs = layer.weight.T.contiguous().T  # as gpt-oss holds its experts
        weight = by_inputs if rng.random() < 0.5 and fits_panels(by_inputs) else layer.weight
        panels, exact = Panels(weight, layer.bias, keeps=rng.random() < 0.5), copy.deepcopy(layer).double()
        for shape in rng.sample([(), (0,), (1, 1), (7,), (1, 8), (9,), (3, 2, 7), (1, 300)], 2):
            inputs = torch.randn(*shape, 2 * layer.in_features, dtype=dtype)[..., 1::2]
            with on_torchs_threads():
                got = panels(inputs)
            assert got.dtype == dtype
            torch.testing.assert_close(got.double(), exact(inputs.double()), atol=2e-5, rtol=ROUNDING[dtype])


@pytest.mark.skipif(not HAS_ONEDNN, reason="linear layers are replaced only on x86")
@pytest.mark.parametrize("dtype", [*KERNEL_DTYPES, torch.float64])
@pytest.mark.parametrize("shape", [(256, 320), (256, 321), (257, 320), (264, 320), (8192, 8)])
@pytest.mark.parametrize("repacks", [True, False])
@torch.no_grad()
def test_any_layer_runs_even_from_an_odd_place_in_a_trainers_buffer(repacks, shape, dtype):
    torch.manual_seed(0)
    layer, inputs = torch.nn.Linear(*shape, dtype=dtype), torch.randn(9, shape[0], dtype=dtype)
    layer.weight.data = torch.cat([layer.bias[:1], layer.weight.flatten()])[1:].view_as(layer.weight)
    with on_torchs_threads():
        got = faster_linear_layers(layer, repacks=repacks).get(layer, layer)(inputs)
    torch.testing.assert_close(got.double(), layer.double()(inputs.double()), atol=2e-3, rtol=ROUNDING.get(dtype, 0))


@torch.no_grad()
def assert_no_second_copy_is_held():
    layer = torch.nn.Linear(256, 320, dtype=torch.bfloat16)
    forward = faster_linear_layers(layer, repacks=False)[layer]
    for inputs in torch.randn(41, 256, dtype=torch.bfloat16).split(20):
        layer.weight.neg_()
        torch.testing.assert_close(forward(inputs), layer(inputs))


class HalfPrecisionCalls(torch.overrides.TorchFunctionMode):
    def __init__(self):
        super().__init__()
        self.names = set()

    def __torch_function__(self, function, _, args=(), kwargs=None):
        result = function(*args, **(kwargs or {}))
        if isinstance(result, torch.Tensor) and result.dtype == torch.bfloat16 and 1 not in result.shape[-2:]:
            self.names.add(function.__name__)
        return result


def assert_no_product_runs_in_the_lacking_precision():
    products = {"_grouped_mm", "conv1d", "addmm", "matmul", "bmm", "baddbmm"}
    requests, replies = ranking(prompts(1)[:2]), generation(prompts(1), max_gen_toks=3)
    for name in ("mixtral", "gpt_oss", "qwen3_5", "granite_hybrid", "bloom", "gemma2", "gpt2"):
        model = tiny_models.model(name).bfloat16()
        ours, stock = (kind(model, tokenizer=tiny_models.tokenizer()) for kind in (PrefixSharingLM, HFLM))
        with HalfPrecisionCalls() as by_us:
            got = np.array(ours.loglikelihood(requests))[:, 0]
            ours.generate_until(replies)
        with HalfPrecisionCalls() as by_stock:
            rounded = np.array(stock.loglikelihood(requests))[:, 0]
        assert by_stock.names & products and not by_us.names & products, name
        model.float()
        exact = np.array(stock.loglikelihood(requests))[:, 0]
        assert np.median(abs(got - exact)) < 2 * np.median(abs(rounded - exact)), name


def run_apart(code, **variables):
    command("-c", code, program="python", env=variables, cwd=Path(__file__).parent)


@pytest.mark.skipif(platform.machine() != "x86_64", reason="names an x86 processor")
def test_an_old_processor_with_more_threads_agrees(tmp_path):
    code = """
import torch, test_engine_kernel as tests
from eval_atlas.engine.cpu.lanes import LANES
torch.set_num_threads(3)
assert LANES == 16 and torch.float16 not in tests.KERNEL_DTYPES
tests.test_any_shape_and_mask_gives_plain_attention(torch.bfloat16)
tests.test_any_shape_gives_the_plain_linear_layer(torch.bfloat16)
tests.assert_no_second_copy_is_held()
tests.assert_no_product_runs_in_the_lacking_precision()
"""
    processor = {"NUMBA_CPU_NAME": "x86-64", "NUMBA_CPU_FEATURES": "-f16c", "ONEDNN_MAX_CPU_ISA": "AVX2"}
    run_apart(code, **processor, NUMBA_CACHE_DIR=str(tmp_path), NUMBA_NUM_THREADS="3", OMP_WAIT_POLICY="passive")


def test_both_libraries_keep_their_number_of_threads():
    code = """
import numba, torch
from eval_atlas.engine.cpu.compiling import on_torchs_threads
with on_torchs_threads():
    assert (torch.get_num_threads(), numba.get_num_threads()) == (1, 1)
assert (torch.get_num_threads(), numba.get_num_threads()) == (1, 3)
"""
    run_apart(code, OMP_NUM_THREADS="1", NUMBA_NUM_THREADS="3")
