"""Time `hf-prefix` against lm-eval's `vllm` backend on the same requests. docs/speed.md says how to install that.

EVAL_ATLAS_DATA=MIRROR python bench/against_vllm.py VLLM_ENVIRONMENT/bin/python --dtype bfloat16
"""

import argparse
import json
import os
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import torch
from lm_eval.api.instance import Instance
from measuring import print_header, print_row, requests_of

from eval_atlas.engine.backend import PrefixSharingLM

# The rounds that each task is timed for, and its requests.
WORK: dict[str, tuple[int, dict[str, Any]]] = {
    "sailcompass_indonli_id": (3, {"rows": 24}),
    "sailcompass_flores_id_en": (9, {"rows": 48}),
    "poetav2_min_hatebr": (5, {"rows": 48, "chat": True, "budget": 128}),
    "aime2025_i": (3, {"rows": 15, "chat": True, "budget": 1024}),
}
WARM_UP = [Instance("generate_until", {}, ("word " * 200, {"max_gen_toks": 4}), 0)] * 2
Timer = Callable[[list[Any]], tuple[float, list[Any]]]  # from requests to seconds and results


@contextmanager
def vllm_timer(settings: argparse.Namespace, mode: str) -> Iterator[Timer]:
    """Its processes are paused between its turns, as they poll while they wait."""
    arguments = {"pretrained": settings.model, "dtype": settings.dtype, "enforce_eager": mode == "eager"}
    threads, (reading, writing) = torch.get_num_threads(), os.pipe()
    variables = {"VLLM_CPU_KVCACHE_SPACE": "4", "VLLM_CPU_OMP_THREADS_BIND": f"0-{threads - 1}"}
    worker = subprocess.Popen(
        [settings.python, Path(__file__).with_name("vllm_worker.py"), json.dumps(arguments), str(writing)],
        env=os.environ | variables | {"OMP_NUM_THREADS": str(threads)},
        stdin=subprocess.PIPE,
        stdout=2,
        text=True,
        pass_fds=[writing],
        start_new_session=True,
    )
    os.close(writing)

    def time_vllm(requests: list[Any]) -> tuple[float, list[Any]]:
        os.killpg(worker.pid, signal.SIGCONT)
        print(json.dumps([requests[0].request_type, [one.args for one in requests]]), file=worker.stdin, flush=True)
        seconds, results = json.loads(answers.readline())
        os.killpg(worker.pid, signal.SIGSTOP)
        return seconds, results

    with worker, open(reading) as answers:
        try:
            time_vllm(WARM_UP)
            yield time_vllm
        finally:
            os.killpg(worker.pid, signal.SIGCONT)  # so that it ends with its input, and frees its shared memory


def in_turns(timers: dict[str, Timer], requests: list[Any], rounds: int) -> dict[str, tuple[float, list[Any]]]:
    """Each side's median time, and its results. Taking turns spreads a shared machine's slow spells over all sides."""
    runs = [{side: timer(requests) for side, timer in timers.items()} for _ in range(rounds)]
    return {side: (median(run[side][0] for run in runs), runs[0][side][1]) for side in timers}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="the interpreter of an environment with vLLM and lm-eval")
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--dtype", default="bfloat16")
    parser.add_argument("--modes", nargs="+", choices=("eager", "compiled"), default=["eager", "compiled"])
    parser.add_argument("--tasks", nargs="+", choices=WORK, default=list(WORK))
    settings = parser.parse_args()
    for ending in (signal.SIGTERM, signal.SIGHUP):  # or paused workers would stay behind
        signal.signal(ending, signal.default_int_handler)
    ours = PrefixSharingLM(settings.model, dtype=settings.dtype, device="cpu")
    usual = ours.budget
    assert usual is not None, "this model takes the stock path"

    def time_ours(requests: list[Any], drafts: bool = usual.drafts) -> tuple[float, list[Any]]:
        ours.budget = replace(usual, drafts=drafts)
        start = time.perf_counter()
        results = getattr(ours, requests[0].request_type)(requests, disable_tqdm=True)
        return time.perf_counter() - start, results

    time_ours(WARM_UP)
    with ExitStack() as stack:
        theirs = {mode: stack.enter_context(vllm_timer(settings, mode)) for mode in settings.modes}
        print_header(("Task", *(f"vLLM {mode}" for mode in theirs), "Ours", "Speed", "Without drafting", "Agreement"))
        for task in settings.tasks:
            rounds, options = WORK[task]
            requests = requests_of(task, backend=ours, **options)
            generates = requests[0].request_type == "generate_until"
            plain = {"plain": partial(time_ours, drafts=False)} if generates else {}
            timings = in_turns({**theirs, "ours": time_ours, **plain}, requests, rounds)
            their_seconds, expected = min((timings[mode] for mode in theirs), key=lambda timing: timing[0])
            seconds, results = timings["ours"]
            print_row(
                task,
                *(f"{timings[side][0]:.1f} s" for side in (*theirs, "ours")),
                f"{their_seconds / seconds:.2f}×",
                f"{their_seconds / timings['plain'][0]:.2f}×" if generates else "",
                same_replies(ours, results, expected) if generates else same_scores(results, expected),
            )


def same_scores(results: list[Any], expected: list[Any]) -> str:
    return f"within {max(abs(mine[0] - other[0]) for mine, other in zip(results, expected, strict=True)):.0e}"


def same_replies(backend: PrefixSharingLM, results: list[str], expected: list[str]) -> str:
    mine, other = (sum(len(backend.tok_encode(text)) for text in texts) for texts in (results, expected))
    return f"{sum(map(str.__eq__, results, expected))} of {len(results)} the same; {mine} tokens against {other}"


if __name__ == "__main__":
    main()
