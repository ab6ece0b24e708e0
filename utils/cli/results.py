"""The commands that read saved runs."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from ..messages import AtlasError
from ..results.runs import find_one_run, find_runs
from ..results.sheets import Sheet, write_sheets
from ..results.tables import npm_sheets, runs_sheet
from .garbage import collector_paused


def _tell(notes: Sequence[str]) -> None:
    for note in notes:
        print(note, file=sys.stderr)


def _print(sheets: Sequence[Sheet], style: str) -> None:
    print(write_sheets(sheets, style))
    if style == "csv":  # which has no place for them
        _tell([note for sheet in sheets for note in sheet.notes])


def npm(arguments: argparse.Namespace) -> None:
    _print(npm_sheets(find_runs(arguments.runs, arguments.model)), arguments.format)


def table(arguments: argparse.Namespace) -> None:
    _print([runs_sheet(find_runs(arguments.runs, arguments.model), arguments.tasks)], arguments.format)


def compare(arguments: argparse.Namespace) -> None:
    from ..results.compare import compare as compare_runs

    first, second = (find_one_run(place, arguments.model) for place in arguments.runs)
    _print(
        [compare_runs(first, second, arguments.metric, force=arguments.force, seed=arguments.seed)],
        arguments.format,
    )


def report(arguments: argparse.Namespace) -> None:
    from ..results.report import build_report

    output = Path(arguments.output)
    if output.suffix.lower() not in (".html", ".htm"):
        raise AtlasError(f"--output {output} must end in .html.")
    page, problems = build_report(find_runs(arguments.runs, arguments.model))
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_text(page, encoding="utf-8")
    _tell(problems)
    print(f"Wrote {output}")


@collector_paused()  # a third of the time would go to scanning the saved rows
def rescore(arguments: argparse.Namespace) -> None:
    from lm_eval.utils import make_table

    from ..results.rescore import rescore as rescore_run

    try:
        metadata = dict(json.loads(arguments.metadata))
    except (TypeError, ValueError) as error:
        raise AtlasError(f"--metadata must be a JSON object: {error}.") from None
    run = find_one_run(arguments.runs[0], arguments.model, scored=False)
    print(make_table(rescore_run(run, Path(arguments.output_path), metadata)))
    if run.other_tasks:
        _tell([f"Left out, as not from lm-eval-atlas: {', '.join(run.other_tasks)}."])
    print(f"Wrote the new run under {arguments.output_path}")
