"""`eval-atlas list` and `eval-atlas path`."""

import argparse
import json
import textwrap

from .. import catalog
from ..benchmarks.options import OPTIONS


def print_path(arguments: argparse.Namespace) -> None:
    print(catalog.tasks_folder())


def list_tasks(arguments: argparse.Namespace) -> None:
    chosen = arguments.benchmark
    benchmarks = list(OPTIONS) if chosen is None else [chosen if chosen in OPTIONS else catalog.entry(chosen).benchmark]
    for benchmark in benchmarks:
        print(benchmark)
        entries = [entry for entry in catalog.entries().values() if entry.benchmark == benchmark]
        for heading, is_group in (("groups", True), ("tasks", False)):
            if names := sorted(entry.name for entry in entries if bool(entry.members) == is_group):
                print(
                    textwrap.fill(
                        " ".join(names),
                        100,
                        initial_indent=f"  {heading + ':':9}",
                        subsequent_indent=" " * 11,
                    )
                )
        print("  options:")
        for option in OPTIONS[benchmark]:
            default = "" if option.default is None else f"; default {json.dumps(option.default)}"
            print(f"    {option.name:24} {option.meaning} ({option.values.description}{default})")
        print()
    print("""Options go under a benchmark's, a group's or a task's name: --metadata '{"aime2024": {"rollouts": 8}}'""")
