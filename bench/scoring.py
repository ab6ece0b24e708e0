"""Time loading and marking, with no model.

EVAL_ATLAS_DATA=MIRROR python bench/scoring.py
"""

import json
import os
import random
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import datasets
from measuring import measure, print_header, print_row
from scripted import evaluate

import eval_atlas
from eval_atlas.scoring.corpus import corpus_stderr, text_statistics

REASONING = (
    r"So $\frac{a}{b} = 12$, and perhaps \boxed{7}. Wait: User 1 <might> be wrong, since {x} isn't in the story.  "
    + "\n"
)


def boxed_gold(request: Any) -> str:
    return f"{REASONING * 3}\\boxed{{{request.doc['gold']}}}"


def against_a_trivial_task(folder: Path) -> None:
    rows = sum(count["effective"] for count in evaluate(["poetav2_min"], boxed_gold)["n-samples"].values())
    datasets.Dataset.from_list([{"text": f"row {number}", "gold": "A"} for number in range(rows)]).to_parquet(
        folder / "rows.parquet"
    )
    trivial = {
        "task": "trivial",
        "dataset_path": "parquet",
        "dataset_kwargs": {"data_files": {"test": str(folder / "rows.parquet")}, "cache_dir": str(folder)},
        "test_split": "test",
        "doc_to_text": "text",
        "doc_to_target": "gold",
        "metric_list": [{"metric": "exact_match", "aggregation": "mean", "higher_is_better": True}],
    }
    ours, stock = (
        min(measure(partial(evaluate, [task], boxed_gold)).seconds for _ in range(3))
        for task in ("poetav2_min", trivial)
    )
    print_row(f"poetav2_min, {rows} rows, against a trivial task", f"{ours:.2f} s / {stock:.2f} s = {ours / stock:.2f}")


def growth(folder: Path) -> None:
    costs = []
    for count in (7000, 70_000):
        rows = (
            json.dumps({"comentario": f"comentário número {number} " * 4, "label_final": number % 2})
            for number in range(count)
        )
        (path := folder / f"{count}.jsonl").write_text("\n".join(rows))
        timed = measure(
            partial(evaluate, ["poetav2_min_hatebr"], boxed_gold, {"poetav2_min": {"data_file": str(path)}})
        )
        costs.append((timed.seconds, timed.peak_bytes))
    (time, memory), (more_time, more_memory) = costs
    print_row(
        "a data_file of 70,000 rows against 7,000",
        f"time {more_time / time:.1f}×, peak memory {more_memory / memory:.1f}×",
    )


def standard_errors() -> None:
    rng, words = random.Random(0), REASONING.split()
    pairs = [[" ".join(rng.choices(words, k=60)) for _ in range(2)] for _ in range(3762)]
    rows = {name: [text_statistics(name, *pair) for pair in pairs] for name in ("bleu", "chrf_pp")}
    seconds = measure(lambda: [corpus_stderr(name, statistics) for name, statistics in rows.items()]).seconds
    print_row("standard errors of BLEU and chrF++, 3,762 rows", f"{seconds:.2f} s")


def long_replies() -> None:
    os.environ["EVAL_ATLAS_DATA"] = "sample"
    quotes = "<error_lines>He was an only child.</error_lines><contradicted_lines>x</contradicted_lines>"
    cases = [
        ("aime2025", {}, r"\boxed{400}"),
        ("flawedfictions", {}, r"\boxed{Yes}"),
        (
            "flawedfictions",
            {"prompt_name": "conterror_detector_prompt.txt"},
            f"<response>{quotes}<decision>Yes</decision></response>",
        ),
        ("reddit_user_grouping", {}, "<answer>User 1: 1, 2, 3</answer>"),
    ]
    for name, options, ending in cases:
        columns = {column: [value] * 1000 for column, value in eval_atlas.load(name, **options)[-1].items()}
        replies = [f"{number} {REASONING * (100_000 // len(REASONING))}{ending}" for number in range(1000)]
        seconds = measure(partial(eval_atlas.reward_function(name), completions=replies, **columns)).seconds
        print_row(f"1,000 replies of 100 KB: {name}{', detector' if options else ''}", f"{seconds:.2f} s")


if __name__ == "__main__":
    print_header(("Work", "Result"))
    with tempfile.TemporaryDirectory() as scratch:
        against_a_trivial_task(Path(scratch))
        growth(Path(scratch))
    standard_errors()
    long_replies()
