"""Every generation benchmark through llama.cpp's server, with a real model."""

import json
import shutil

import pytest
from gguf_export import export
from llama_server import serving
from support import need, record, saved_results, saved_samples, scores

from eval_atlas.cli.main import main

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
TASKS = [
    "poetav2_min_assin2_rte",
    "aime2025_i",
    "flawedfictions",
    "reddit_user_grouping",
    "sailcompass_flores_id_en",
    "sailcompass_xcopa_id",
]
OPTIONS = {"sailcompass": {"mode": "generate"}, "aime2025": {"rollouts": 3}}


def test_chat_and_completions_backends(tmp_path):
    need(shutil.which("llama-server"), "llama-server on the PATH")
    backends = {"local-chat-completions": "chat/completions", "local-completions": "completions"}
    with serving(
        export(MODEL, tmp_path / "model.gguf"), "--ctx-size", "3072", "--parallel", "1", "--threads", "1"
    ) as address:
        for backend, path in backends.items():
            words = [
                "run",
                "--tasks",
                *TASKS,
                "--model",
                backend,
                "--model_args",
                f"model={MODEL},base_url={address}/v1/{path}",
            ]
            words += ["--apply_chat_template", "--num_fewshot", "3", "--limit", "2", "--gen_kwargs", "max_gen_toks=16"]
            assert main([*words, "--metadata", json.dumps(OPTIONS), "--output_path", str(tmp_path / backend)]) == 0

    for backend in backends:
        results = saved_results(tmp_path / backend)
        assert scores(results, TASKS[0])["format_reward"] == pytest.approx(1)
        assert record(results, TASKS[0])["model_dependent"]["window"] == 3071
        assert all(row["resps"][0][0].strip() for task in TASKS for row in saved_samples(tmp_path / backend, task))
        assert len({reply for row in saved_samples(tmp_path / backend, "aime2025_i") for (reply,) in row["resps"]}) > 2
    chat, completions = ([row["resps"] for row in saved_samples(tmp_path / backend, TASKS[0])] for backend in backends)
    assert chat == completions
