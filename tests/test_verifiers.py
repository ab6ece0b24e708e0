"""The real `vf-run`, against a server on the loopback interface that also stands in for the vendor's services."""

import json
import os
import sys

import pytest
from servers import ModelApi, Response
from support import ROOT, command, read_rows
from verifiers.v1.cli.run import main

import eval_atlas

USAGE = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}


def completion(content, finish="stop", **fields):
    choice = {"index": 0, "message": {"role": "assistant", "content": content, **fields}, "finish_reason": finish}
    about = {"id": "1", "object": "chat.completion", "created": 0, "model": "served", "usage": USAGE}
    return Response(about | {"choices": [choice]})


@pytest.fixture
def server(monkeypatch, tmp_path):
    """The user is logged in to the vendor, whose every address leads here."""
    with ModelApi(lambda payload: completion("?")) as api:
        addresses = ("PRIME_API_BASE_URL", "PRIME_TRACES_URL", "PRIME_FRONTEND_URL", "HTTP_PROXY", "HTTPS_PROXY")
        settings = {"PRIME_INFERENCE_URL": f"{api.url}/hosted/v1", "PRIME_API_KEY": "made-up", "NO_PROXY": "127.0.0.1"}
        settings |= dict.fromkeys(addresses, api.url) | {"HOME": str(tmp_path)}
        for name, value in settings.items():
            monkeypatch.setenv(name, value)
            monkeypatch.setenv(name.lower(), value)
        monkeypatch.setenv("VF_RUN_ID", "run")  # or a run would set it for good
        yield api


def flags(tmp_path, *words):
    return ["eval-atlas-env", "-m", "served", "-o", str(tmp_path), "--run.name", "run", *map(str, words)]


def own_server(server):
    return "--client.base-url", f"{server.url}/v1", "--client.api-key-var", "NO_SUCH_KEY"


def traces(tmp_path):
    found = [trace for episode in read_rows(tmp_path / "run/traces.jsonl") for trace in episode["traces"]]
    return sorted(found, key=lambda trace: trace["task"]["data"]["idx"])


@pytest.fixture
def vf_run(server, tmp_path, monkeypatch):
    """In this process, which saves the seconds that importing verifiers takes."""
    monkeypatch.setattr(sys, "argv", ["vf-run"])
    monkeypatch.setattr("verifiers.v1.cli.run.setup_logging", lambda _: None)  # it would outlast the test
    monkeypatch.setattr("verifiers.v1.runtimes.backends.subprocess.CACHE_DIR", tmp_path)
    return lambda *words: main(flags(tmp_path, *words))


def test_a_group_runs_locally_without_tools_and_nothing_is_uploaded(server, tmp_path):
    rows = eval_atlas.load("poetav2_min", examples_per_task=2).to_list()
    golds = {json.dumps(row["prompt"]): row["answer"] for row in rows}
    server.message = lambda payload: completion(f"\\boxed{{{golds[json.dumps(payload['messages'])]}}}")
    options = ("--env.taskset.examples-per-task", 2, "--env.taskset.format_reward_weight", 0.5)
    command(*flags(tmp_path, "--env.taskset.benchmark", "poetav2_min", *options, *own_server(server)), program="vf-run")

    assert {request[:2] for request in server.requests} == {("POST", "/v1/chat/completions")}
    assert [payload | {"messages": []} for payload in server.asked] == [
        {"model": "served", "messages": [], "max_tokens": 8192}
    ] * 18
    assert [trace["task"]["data"]["name"] for trace in traces(tmp_path)] == [row["task"] for row in rows]
    for trace in traces(tmp_path):
        assert trace["rewards"] == {"reward": {"score": 1.5, "weight": 1}}
        assert (trace["metrics"]["npm"], trace["metrics"]["truncated"]) == (100, 0)


@pytest.mark.parametrize(
    ("response", "expected"),
    [
        (completion(r"\boxed{400}", reasoning_content=r"\boxed{1}"), (1, 0, 0)),
        (completion(None, "length", reasoning_content=r"\boxed{400}"), (0, 1, 1)),
        (completion(None, "stop", reasoning_content=r"\boxed{400}"), (0, 0, 0)),
        (completion("", "length"), (0, 1, 1)),
        (completion(r"<think>\boxed{400}", "length"), (0, 1, 1)),
        (completion(r"\boxed{400} and furthermore", "length"), (1, 0, 1)),
    ],
)
def test_the_reported_cut_tells_unfinished_reasoning(response, expected, server, vf_run, tmp_path):
    server.message = lambda payload: response
    vf_run("--env.taskset.benchmark", "aime2025", "-n", 1, *own_server(server))
    (trace,) = traces(tmp_path)
    assert (
        trace["rewards"]["reward"]["score"],
        trace["metrics"]["unfinished"],
        trace["metrics"]["truncated"],
    ) == expected


def test_own_tasks_a_split_a_system_prompt_and_the_users_sampling(server, vf_run, tmp_path):
    (tmp_path / "system.txt").write_text("Seja breve.")
    names, folder = ["contas", "flawedfictions"], ROOT / "docs/examples/my_tasks"
    taskset = {"benchmark": ",".join(names), "include-path": folder, "split": "train", "train-on-eval": "true"}
    taskset["system-prompt"] = tmp_path / "system.txt"
    words = [word for name, value in taskset.items() for word in (f"--env.taskset.{name}", value)]
    vf_run(*words, "-n", 2, "-r", 2, "--sampling.max-tokens", 9, "--sampling.temperature", 0.5, *own_server(server))
    rows = eval_atlas.load(names, "train", train_on_eval=True, include_path=folder, system_prompt="Seja breve.").take(2)
    expected = [{"model": "served", "messages": row["prompt"], "max_tokens": 9, "temperature": 0.5} for row in rows]
    assert [server.asked.count(request) for request in expected] == [2, 2]


def test_a_servers_failure_is_an_error_and_no_reward(server, vf_run, tmp_path):
    server.message = lambda payload: Response({"error": {"message": "too long"}}, 400)
    with pytest.raises(SystemExit, match="1"):
        vf_run("--env.taskset.benchmark", "aime2025", "-n", 1, *own_server(server))
    (trace,) = traces(tmp_path)
    assert "too long" in json.dumps(trace["errors"])
    assert not any(trace["rewards"].values())


def test_the_vendors_endpoint_must_be_asked_for(server, vf_run):
    # Named, since verifiers fixed its default on import, before this test could point it at the loopback.
    words = ("--env.taskset.benchmark", "aime2025", "-n", 1, "--client.base-url", os.environ["PRIME_INFERENCE_URL"])
    with pytest.raises(ValueError, match=r"--client\.base-url"):
        vf_run(*words)
    assert server.requests == []
    vf_run(*words, "--env.hosted", "true")
    assert [request[1] for request in server.requests] == ["/hosted/v1/chat/completions"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "Name a task or group"),
        ("--env.taskset.benchmark aime25", "Did you mean aime2025"),
        ("--env.taskset.benchmark aime2025 --env.taskset.split train", "no training split"),
        ("--env.taskset.benchmark aime2025 --env.taskset.rollouts 4", "use -r"),
        ("--env.taskset.benchmark flawedfictions --env.taskset.split-ration 0", "Did you mean split_ratio"),
        ("--env.taskset.benchmark flawedfictions --env.taskset.split-ratio half", "valid number"),
    ],
)
def test_misuse_is_named_before_any_request(words, message, server, vf_run):
    with pytest.raises(ValueError, match=message):
        vf_run(*words.split(), *own_server(server))
    assert server.requests == []
