"""Runs that are interrupted, for real, and started again."""

import contextlib
import json
import os
import signal
import sqlite3
import subprocess
import sys
import threading
import time

import pytest
import tiny_models
from servers import ModelApi, seeded_reply
from support import BIN, saved_samples

from eval_atlas.cli.main import main

TASK = "poetav2_min_hatebr"
ROLLOUTS = ["--metadata", json.dumps({TASK: {"rollouts": 3}})]
# A tiny model could finish before a signal from outside arrived.
RUN_KILLED_AT_THE_FOURTH_REPLY = """
import signal, sys
from eval_atlas.cli.main import main
from eval_atlas.launch.store import ReplyStore

put, kept = ReplyStore.put, []

def put_and_count(store, replies):
    put(store, replies)
    kept.extend(replies)
    if len(kept) >= 4:
        signal.raise_signal(signal.SIGKILL)

ReplyStore.put = put_and_count
main(sys.argv[1:])
"""


def api_run(api, output, more="", model="served"):
    arguments = f"model={model},base_url={api.url}/v1/chat/completions,max_retries=1{more}"
    words = ["--model", "local-chat-completions", "--model_args", arguments, "--apply_chat_template"]
    return ["run", "--tasks", TASK, *words, *ROLLOUTS, "--output_path", str(output)]


def replies(output):
    return [row["resps"] for row in saved_samples(output, TASK)]


def stored(output):
    with (
        contextlib.suppress(sqlite3.Error),
        contextlib.closing(sqlite3.connect(f"file:{output}/replies.sqlite3?mode=ro", uri=True)) as database,
    ):
        return database.execute("SELECT count(*) FROM replies").fetchone()[0]
    return 0


def interrupt(words, how, when):
    restore_ctrl_c = ["env", "--default-signal=INT"]
    with subprocess.Popen([*restore_ctrl_c, BIN / "eval-atlas", *words], stderr=subprocess.DEVNULL) as process:
        deadline = time.monotonic() + 120
        while not when() and process.poll() is None and time.monotonic() < deadline:
            time.sleep(0.01)
        process.send_signal(how)
    assert process.returncode == (130 if how == signal.SIGINT else -how)


@pytest.mark.parametrize(("how", "concurrent"), [(signal.SIGKILL, 1), (signal.SIGINT, 2), ("outage", 1)])
def test_an_api_run_asks_only_for_what_is_missing(how, concurrent, tmp_path):
    allowance, released, held = threading.Semaphore(10), threading.Event(), []

    def ten_replies(payload):
        if allowance.acquire(blocking=False):
            return seeded_reply(payload)
        held.append(payload)
        released.wait(0 if how == "outage" else 120)
        return None

    with ModelApi(ten_replies) as api:
        words = api_run(api, tmp_path / "resumed", f",num_concurrent={concurrent}")
        if how == "outage":
            assert main(words) == 1
        else:
            # A request still on its way would be counted as the next run's.
            interrupt(words, how, when=lambda: stored(tmp_path / "resumed") == 10 and len(held) == concurrent)
        released.set()
        api.message, api.payloads = seeded_reply, []
        assert main(words) == 0
        assert len(api.payloads) == 8 * 3 - 10
        assert main(api_run(api, tmp_path / "whole")) == 0
    assert replies(tmp_path / "resumed") == replies(tmp_path / "whole")
    assert sum(len({reply for (reply,) in row}) for row in replies(tmp_path / "whole")) > 20


def test_nothing_else_reuses_a_stored_reply(tmp_path):
    def asked(words):
        api.payloads.clear()
        assert main(words) == 0
        return len(api.payloads)

    with ModelApi() as api:
        words = api_run(api, tmp_path)
        assert [asked(words), asked(api_run(api, tmp_path, ",num_concurrent=3,timeout=9"))] == [24, 0]
        assert asked(api_run(api, tmp_path, model="other")) == 24
        assert asked([*words, "--gen_kwargs", "temperature=0.9"]) == 24
        assert asked([*words, "--system_instruction", "Seja breve."]) == 24
        api.models = [{"id": "served", "root": "another-checkpoint"}]
        assert asked(words) == 24


@pytest.mark.parametrize("backend", ["hf", "hf-prefix"])
def test_a_killed_local_run_samples_the_same_replies(backend, tmp_path):
    folder = tiny_models.save(tmp_path / "model")

    def words(output):
        model = ["--model", backend, "--model_args", f"pretrained={folder}", "--batch_size", "2"]
        # With few candidates and few draws, none falls where rounding would decide it.
        sampling = ["--gen_kwargs", "max_gen_toks=12,temperature=3,top_k=4,top_p=1"]
        return ["run", "--tasks", TASK, *model, *sampling, *ROLLOUTS, "--output_path", str(tmp_path / output)]

    killed = subprocess.run([sys.executable, "-c", RUN_KILLED_AT_THE_FOURTH_REPLY, *words("resumed")], timeout=300)
    assert (killed.returncode, stored(tmp_path / "resumed")) == (-signal.SIGKILL, 4)
    assert main(words("resumed")) == main(words("whole")) == 0
    assert replies(tmp_path / "resumed") == replies(tmp_path / "whole")
    assert len({reply for row in replies(tmp_path / "whole") for (reply,) in row}) > 20


def test_new_weights_under_the_same_path_are_asked_again(tmp_path):
    folder, task = tmp_path / "model", "sailcompass_xcopa_id"
    words = ["run", "--tasks", task, "--model_args", f"pretrained={folder}", "--output_path", str(folder)]
    tiny_models.save(folder, seed=0)
    assert main(words) == main(words) == 0
    assert stored(folder) == 4
    before, dates = saved_samples(folder, task), (folder / "model.safetensors").stat()
    tiny_models.save(folder, seed=1)
    os.utime(folder / "model.safetensors", ns=(dates.st_atime_ns, dates.st_mtime_ns))
    assert main(words) == 0
    assert stored(folder) == 8
    assert saved_samples(folder, task)[0]["resps"] != before[0]["resps"]


def test_a_store_from_a_newer_release_is_left_alone(tmp_path, capsys):
    with contextlib.closing(sqlite3.connect(tmp_path / "replies.sqlite3")) as database:
        database.execute("PRAGMA user_version = 99")
    assert main(["run", "--tasks", TASK, "--model", "dummy", "--output_path", str(tmp_path)]) == 1
    assert "newer lm-eval-atlas" in capsys.readouterr().err


def test_an_adapter_on_new_base_weights_is_asked_again(tmp_path):
    import peft

    base, adapter = tiny_models.save(tmp_path / "base"), tmp_path / "adapter"
    model = tiny_models.model()
    model.name_or_path = base
    peft.get_peft_model(model, peft.LoraConfig(target_modules=["q_proj"], init_lora_weights=False)).save_pretrained(
        adapter
    )
    words = ["run", "--tasks", "sailcompass_xcopa_id", "--model_args", f"pretrained={base},peft={adapter}"]
    for seed, count in ((0, 4), (1, 8)):
        tiny_models.save(base, seed=seed)
        assert main([*words, "--output_path", str(tmp_path / "out")]) == 0
        assert stored(tmp_path / "out") == count


def test_lm_evals_cache_is_refused_for_another_model(tmp_path, capsys):
    words = ["run", "--tasks", TASK, "--model", "dummy", "--use_cache", str(tmp_path / "cache"), "--model_args"]
    assert [main([*words, f"revision={name}"]) for name in "aab"] == [0, 0, 1]
    assert "another model's replies" in capsys.readouterr().err
