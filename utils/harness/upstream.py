"""Everything that we rely on in lm-eval beyond its public interface, with a check that it still holds.

Importing this module imports nothing of lm-eval.
"""

import argparse
import importlib
import inspect
import logging
import subprocess
import sys
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal

from ..messages import AtlasError

Family = Literal["hf", "vllm", "sglang", "chat_api", "completions_api", "gguf", "other"]
_FAMILIES: dict[str, Family] = {
    "HFLM": "hf",
    "VLLM": "vllm",
    "SGLangLM": "sglang",
    "LocalChatCompletion": "chat_api",
    "AnthropicChat": "chat_api",
    "TemplateAPI": "completions_api",
    "GGUFLM": "gguf",
}
_OWN_BUDGET = "heeds_own_budget"
SEEDS = ("random_seed", "numpy_random_seed", "torch_random_seed", "fewshot_random_seed")
_SETTINGS = ("lm", "model_args", *SEEDS)

# Each function of lm-eval, and the attributes and local variables that its code must still use.
_RELIED_ON: dict[str, dict[str, tuple[str, ...]]] = {
    "evaluator": {
        "simple_evaluate": (*_SETTINGS, "add_env_info", "get_git_commit_hash"),
        "evaluate": ("lm", "eval_tasks", "groups", "example", "update", "keys", "items"),
    },
    "tasks.manager": {"TaskManager.__init__": ("self", "include_path")},
    "loggers.evaluation_tracker": {
        "EvaluationTracker.save_results_aggregated": ("date_id", "model_name_sanitized", "eval_logger", "warning"),
        "EvaluationTracker.save_results_samples": ("date_id", "eval_logger", "warning"),
    },
    "api.task": {"Task.instances": ("_instances",), "Task.override_metric": ("_metric_fn_list",)},
    "api.model": {"LM.rank": ("_rank",), "LM.world_size": ("_world_size",), "CachingLM.__init__": ("lm",)},
}
# These import torch or an engine, so they are checked only once something else has loaded them.
_RELIED_ON_IF_LOADED: dict[str, dict[str, tuple[str, ...]]] = {
    "models.huggingface": {
        "HFLM.generate_until": ("_model_generate", "_detect_batch_size", "tok_decode", "add_partial"),
        "HFLM._model_generate": ("context", "max_length", "stop"),
        "HFLM._loglikelihood_tokens": ("requests", "disable_tqdm"),
    },
    "models.openai_completions": {"OpenAIChatCompletion._create_payload": ("messages", "generate", "gen_kwargs")},
    "models.vllm_causallms": {"VLLM.generate_until": ("_model_generate", "add_partial")},
    "models.sglang_causallms": {"SGLangLM.generate_until": ("_model_generate", "add_partial")},
}


def _drifted(what: str) -> AtlasError:
    return AtlasError(
        f"lm-eval {version('lm_eval')} has changed {what}, on which lm-eval-atlas relies. "
        "Upgrade lm-eval-atlas, or install lm_eval==0.4.13."
    )


def _found(module: str, path: str) -> Any:
    try:
        found = importlib.import_module(f"lm_eval.{module}")
        for name in path.split("."):
            found = getattr(found, name)
    except (ImportError, AttributeError):
        raise _drifted(f"{module}.{path}") from None
    return found


def check() -> None:
    """Stop if the installed lm-eval no longer has what this module uses."""
    loaded = {module: uses for module, uses in _RELIED_ON_IF_LOADED.items() if f"lm_eval.{module}" in sys.modules}
    for module, uses in (_RELIED_ON | loaded).items():
        for path, names in uses.items():
            found = _found(module, path)
            code = inspect.unwrap(getattr(found, "fget", found)).__code__
            if missing := set(names) - {*code.co_names, *code.co_varnames, *code.co_cellvars}:
                raise _drifted(f"`{min(missing)}` in {module}.{path}")


# Tasks


def set_requests(task: Any, requests: list[Any]) -> None:
    """Read them back as `task.instances`."""
    task._instances = requests


def metric_names(task: Any) -> Collection[str]:
    """Under --predict_only, just "bypass"."""
    return task._metric_fn_list.keys()  # type: ignore[no-any-return]


class _MetricsAndFields(dict[str, Any]):
    """lm-eval copies this into the sample with `dict.update`, which reads all that is stored, and finds the
    metrics with `keys` and `items`, which leave the fields out."""

    def __init__(self, metrics: Mapping[str, Any], fields: Mapping[str, Any]) -> None:
        super().__init__({**metrics, **fields})
        self.keys, self.items = metrics.keys, metrics.items  # type: ignore[method-assign, assignment]


def with_sample_fields(metrics: Mapping[str, Any], fields: Mapping[str, Any]) -> dict[str, Any]:
    """What `process_results` returns so that `fields` are logged with the sample, and not taken for metrics."""
    return _MetricsAndFields(metrics, fields)


@dataclass(frozen=True)
class Evaluation:
    """The seeds and arguments are empty under a bare `lm_eval.evaluate`, which knows none."""

    backend: Any
    tasks: Mapping[str, Any]  # empty, as are the groups, while the tasks are being built
    groups: Mapping[str, Any]
    seeds: Mapping[str, int | None]  # random, numpy, torch and fewshot
    model_args: str | Mapping[str, Any]


def _evaluator_variables() -> dict[str, Any]:
    """Those of the innermost `evaluate` on the stack, and of the `simple_evaluate` that called it."""
    variables: dict[str, Any] = {}
    frame = inspect.currentframe()
    while frame := frame and frame.f_back:
        if frame.f_globals.get("__name__") != "lm_eval.evaluator":
            continue
        if frame.f_code.co_name == "simple_evaluate":
            return {name: frame.f_locals.get(name) for name in _SETTINGS} | variables
        if frame.f_code.co_name == "evaluate" and not variables:
            variables = {name: frame.f_locals.get(name) for name in ("lm", "eval_tasks", "groups")}
    return variables


def loading_task_manager() -> Any:
    """The one that is building the calling task, if any."""
    frame = inspect.currentframe()
    while frame := frame and frame.f_back:
        if frame.f_globals.get("__name__") == "lm_eval.tasks.manager" and "self" in frame.f_locals:
            return frame.f_locals["self"]
    return None


def include_paths(task_manager: Any) -> tuple[Path, ...]:
    paths = getattr(task_manager, "include_path", None) or ()
    return tuple(map(Path, [paths] if isinstance(paths, str | Path) else paths))


def running_evaluation() -> Evaluation | None:
    """lm-eval tells a task nothing of the model or of the other tasks, so read them from the call stack."""
    check()
    variables = _evaluator_variables()
    if (model := variables.get("lm")) is None:
        return None
    is_cached = isinstance(model, _found("api.model", "CachingLM"))
    return Evaluation(
        backend=model.lm if is_cached else model,
        tasks=variables.get("eval_tasks") or {},
        groups=variables.get("groups") or {},
        seeds={name.partition("_")[0]: variables[name] for name in SEEDS if name in variables},
        model_args=variables.get("model_args") or {},
    )


# Backends


def family(backend_class: type) -> Family:
    """Which of lm-eval's backends this one is built on. By name, since importing them would import torch or vLLM."""
    return next((_FAMILIES[base.__name__] for base in backend_class.__mro__ if base.__name__ in _FAMILIES), "other")


def temperature_sent(backend: Any, settings: Mapping[str, Any]) -> Any:
    """What one of lm-eval's chat backends would make of these settings. It guesses from the model's name."""
    if family(backend.__class__) != "chat_api":
        return settings["temperature"]
    payload = backend._create_payload([{"role": "user", "content": "?"}], generate=True, gen_kwargs=deepcopy(settings))
    return payload.get("temperature", settings["temperature"])


def outrank_checkpoints_budget(backend: Any) -> dict[str, bool]:
    """Settings with which `hf` heeds a request's budget, over a `max_new_tokens` in the model's generation config.

    lm-eval takes that name out of any request. Requests without these settings are generated as before.
    """
    if not getattr(backend, _OWN_BUDGET, False):
        generate = backend._model_generate

        def generate_within_budget(*arguments: Any, **settings: Any) -> Any:
            lifted = {"max_new_tokens": None} if settings.pop(_OWN_BUDGET, False) else {}
            return generate(*arguments, **settings, **lifted)

        vars(backend).update({"_model_generate": generate_within_budget, _OWN_BUDGET: True})
    return {_OWN_BUDGET: True}


def set_process(backend: Any, rank: int, count: int) -> None:
    """Make `hf` one of `count` processes, each of which finds its batch size alone."""
    detect = backend._detect_batch_size

    def detect_alone(*arguments: Any, **settings: Any) -> Any:
        backend._world_size = 1
        try:
            return detect(*arguments, **settings)
        finally:
            backend._world_size = count

    backend._rank, backend._world_size, backend._detect_batch_size = rank, count, detect_alone


@contextmanager
def batches_watched(backend: Any, heard: Callable[[Mapping[str, Any], Any], None]) -> Iterator[None]:
    """Call `heard(arguments, outputs)` with each batch that `hf`, vLLM or SGLang generates.

    The backend then hands the batch's replies to its cache hook, one by one and in order.
    """
    generate = backend._model_generate

    def generate_and_tell(*arguments: Any, **settings: Any) -> Any:
        outputs = generate(*arguments, **settings)
        heard(settings, outputs)
        return outputs

    backend._model_generate = generate_and_tell
    try:
        yield
    finally:
        backend._model_generate = generate


# Saving


@contextmanager
def tracker_errors_raised() -> Iterator[None]:
    """lm-eval's tracker logs a failure to write or upload from its `except` block, and carries on."""
    logger, outer = logging.getLogger("lm_eval.loggers.evaluation_tracker"), sys.exception()

    def raise_what_is_handled(record: logging.LogRecord) -> bool:
        if (error := sys.exception()) and error is not outer and record.levelno >= logging.WARNING:
            raise error
        return True

    level = logger.level
    logger.setLevel(min(logger.getEffectiveLevel(), logging.WARNING))
    logger.addFilter(raise_what_is_handled)
    try:
        yield
    finally:
        logger.removeFilter(raise_what_is_handled)
        logger.setLevel(level)


@cache
def _machine(describe: Callable[[dict[str, Any]], None]) -> dict[str, Any]:
    described: dict[str, Any] = {}
    describe(described)
    return described


def _commit() -> str | None:
    try:
        return subprocess.check_output(["git", "describe", "--always"], text=True, stderr=subprocess.DEVNULL).strip()
    except (OSError, subprocess.CalledProcessError):
        return None


@contextmanager
def machine_described_once() -> Iterator[None]:
    """`simple_evaluate` spends seconds on `pip list` and the like at every call, and lets git complain aloud."""
    evaluator: Any = importlib.import_module("lm_eval.evaluator")
    describe, commit = evaluator.add_env_info, evaluator.get_git_commit_hash
    evaluator.add_env_info = lambda results: results.update(_machine(describe))
    evaluator.get_git_commit_hash = _commit
    try:
        yield
    finally:
        evaluator.add_env_info, evaluator.get_git_commit_hash = describe, commit


# The command line


def add_run_command(commands: Any) -> argparse.ArgumentParser:
    """lm-eval's `run`, with all its flags."""
    _found("_cli.run", "Run").create(commands)
    parser: argparse.ArgumentParser = commands.choices["run"]
    return parser
