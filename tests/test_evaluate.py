"""`eval_atlas.evaluate`, for a model in memory."""

import gc
import json
import logging
import random
import runpy
import tomllib
import weakref
from importlib.metadata import EntryPoint

import numpy as np
import pytest
import tiny_models
import torch
import transformers
from engine_support import prompts, ranking
from lm_eval.api.registry import get_model
from lm_eval.models.huggingface import HFLM
from support import ROOT, evaluate, record, run, saved_results, saved_samples, write_rows

import eval_atlas
from eval_atlas.engine.backend import PrefixSharingLM
from eval_atlas.harness.task import AtlasTask
from eval_atlas.messages import AtlasError

RANKED, GENERATED = "sailcompass_xcopa_id", "poetav2_min_hatebr"
SAMPLED = {"gen_kwargs": {"max_gen_toks": 6}, "metadata": {GENERATED: {"rollouts": 2}}}


def responses(results, task):
    return [row["resps"] for row in results["samples"][task]]


def test_it_gives_what_the_command_gives_with_dropout_off_and_leaves_no_trace(tmp_path):
    model = tiny_models.model(attention_dropout=0.5).train()
    model.model.layers[0].mlp.eval()
    tokenizer = tiny_models.tokenizer()
    tokenizer.pad_token = None
    model.save_pretrained(tmp_path / "model")
    tokenizer.save_pretrained(tmp_path / "model")
    model.config.tie_word_embeddings = True  # as after a trainer has untied the head

    def state():
        return [
            [part.training for part in model.modules()],
            {name: (id(weight), weight.tolist(), weight.requires_grad) for name, weight in model.named_parameters()},
            (model.config.to_dict(), model.generation_config.to_dict(), tokenizer.pad_token, torch.is_grad_enabled()),
            (random.getstate(), np.random.get_state()[1].tolist(), torch.get_rng_state().tolist()),
            list(logging.getLogger("lm_eval").handlers),
        ]

    before = state()
    results = eval_atlas.evaluate(
        model, [RANKED, GENERATED], tokenizer=tokenizer, output_path=tmp_path / "a", **SAMPLED
    )
    assert state() == before
    words = ["--model_args", f"pretrained={tmp_path / 'model'}", "-o", tmp_path / "b"]
    words += [word for name, value in SAMPLED.items() for word in (f"--{name}", json.dumps(value))]
    assert run("--tasks", RANKED, GENERATED, *words) == 0
    assert results["results"] == saved_results(tmp_path / "a")["results"] == saved_results(tmp_path / "b")["results"]
    for task in (RANKED, GENERATED):
        assert saved_samples(tmp_path / "a", task) == saved_samples(tmp_path / "b", task)


def test_the_example_callback_saves_each_step_and_does_not_change_the_training(tmp_path):
    example = ROOT / "docs/examples/evaluate_callback.py"
    assert example.read_text().partition("\n\n")[2] in (ROOT / "docs/checkpoints.md").read_text()
    callback = runpy.run_path(str(example))["AtlasCallback"]([RANKED, GENERATED], every=2, name="tiny", **SAMPLED)

    def trained(callbacks):
        model = tiny_models.model(attention_dropout=0.2)
        rows = [{"input_ids": ids, "labels": ids} for ids in torch.randint(1, 500, (8, 12)).tolist()]
        arguments = transformers.TrainingArguments(
            tmp_path, max_steps=5, learning_rate=0.05, save_strategy="no", use_cpu=True, activation_checkpointing=True
        )
        transformers.Trainer(
            model, arguments, train_dataset=rows, processing_class=tiny_models.tokenizer(), callbacks=callbacks
        ).train()
        return model.state_dict()

    torch.testing.assert_close(trained([callback]), trained([]), rtol=0, atol=0)
    runs = [json.loads(path.read_text()) for path in sorted(tmp_path.rglob("results_*"))]
    assert [(one["config"]["run_name"], one["config"]["step"]) for one in runs] == [("tiny", 2), ("tiny", 4)]
    for task in (RANKED, GENERATED):
        first, second = (path.read_text() for path in sorted(tmp_path.rglob(f"samples_{task}_*")))
        assert first != second


@pytest.mark.parametrize(("path", "name"), [("tree", "llama_wide"), ("copy", "lfm2")])
def test_a_trainers_mixed_precision_keeps_the_fast_path(path, name, tmp_path):
    model, tokenizer = tiny_models.model(name, initializer_range=0.05), tiny_models.tokenizer()
    requests = ranking(prompts(2))
    stock = HFLM(model, tokenizer=tokenizer, mixed_precision_dtype="bfloat16").loglikelihood(requests)
    arguments = transformers.TrainingArguments(tmp_path, max_steps=1, learning_rate=0, use_cpu=True, bf16=True)
    transformers.Trainer(model, arguments, train_dataset=[{"input_ids": [1, 2], "labels": [1, 2]}]).train()
    ours = PrefixSharingLM(model, tokenizer=tokenizer)
    assert ours.path == path
    assert [value for value, _ in ours.loglikelihood(requests)] == pytest.approx([one for one, _ in stock], rel=0.02)


def test_new_weights_under_the_same_step_are_asked_afresh_and_the_machine_is_described_once(tmp_path, monkeypatch):
    described = []
    monkeypatch.setattr("lm_eval.evaluator.add_env_info", lambda results: described.append(results.update(os="mine")))
    first, second = (
        eval_atlas.evaluate(
            tiny_models.model(seed=seed), RANKED, tokenizer=tiny_models.tokenizer(), output_path=tmp_path
        )
        for seed in (0, 1)
    )
    assert responses(first, RANKED) != responses(second, RANKED)
    assert (len(described), second["os"]) == (1, "mine")


def test_a_later_call_keeps_the_tasks_but_not_the_model_and_sees_an_edited_file(tmp_path, monkeypatch):
    builds, build = [], AtlasTask.__init__
    monkeypatch.setattr(AtlasTask, "__init__", lambda task, config: builds.append(build(task, config)))
    rows = tmp_path / "rows.jsonl"
    flags = SAMPLED | {"metadata": {GENERATED: {"data_file": str(rows), "rollouts": 2}}}
    results = []
    for count in (2, 2, 3):
        if len(results) != 1:
            write_rows(rows, [{"comentario": f"Bom dia, {n}", "label_final": n % 2} for n in range(count)])
        model = tiny_models.model()
        results.append(eval_atlas.evaluate(model, GENERATED, tokenizer=tiny_models.tokenizer(), **flags))
    assert len(builds) == 2 and len(results[2]["samples"][GENERATED]) == 3
    assert all(results[0][key] == results[1][key] for key in ("results", "configs", "samples"))
    model = weakref.ref(model)
    gc.collect()
    assert model() is None


def test_no_prompt_is_cut_in_silence_here_or_under_simple_evaluate():
    task, tokenizer = "sailcompass_indonli_id", tiny_models.tokenizer()
    roomy = eval_atlas.evaluate(tiny_models.model(), task, tokenizer=tokenizer)
    window = min(len(tokenizer.encode(row["arguments"][0][0])) for row in roomy["samples"][task]) - 1
    model = tiny_models.model(max_position_embeddings=window)
    for results in (
        eval_atlas.evaluate(model, task, tokenizer=tokenizer),
        evaluate(task, HFLM(model, tokenizer=tokenizer)),
    ):
        samples = results["samples"][task]
        assert all(len(tokenizer.encode("".join(pair))) <= window + 1 for row in samples for pair in row["arguments"])
        assert record(results, task)["model_dependent"]["rows_with_fewer_shots"] == len(samples)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"model": "a-name"}, "takes a loaded model"),
        ({"tokenizer": None}, "pass tokenizer="),
        ({"use_cache": "cache"}, "an earlier step's replies"),
        ({"limits": 2}, "no flag 'limits'"),
        ({"step": 1.5}, "whole number"),
        ({"tasks": []}, "Name what to run"),
    ],
)
def test_bad_input(changes, message):
    model = tiny_models.model().train()
    with pytest.raises(AtlasError, match=message):
        eval_atlas.evaluate(**{"model": model, "tasks": RANKED, "tokenizer": tiny_models.tokenizer()} | changes)
    assert model.training


def test_the_entry_point_names_the_backend():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["entry-points"]["lm_eval.models"]
    assert EntryPoint("hf-prefix", declared["hf-prefix"], "lm_eval.models").load() is get_model("hf-prefix")
