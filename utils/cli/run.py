"""`eval-atlas run`: lm-eval parses the flags, so none is declared here."""

import argparse
from collections.abc import Sequence
from typing import NoReturn

from lm_eval._cli.run import Run

from ..messages import AtlasError
from .garbage import collector_paused

_DESCRIPTION = """Evaluate a model. The flags are lm_eval's, with these differences: our tasks need no
--include_path; --model defaults to hf-prefix, which picks its own device and batching; and
--output_path logs samples and stores replies, so that the same command resumes."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise AtlasError(f"{message}. `eval-atlas run --help` lists the flags.")


def run(words: Sequence[str]) -> None:
    commands = _Parser(prog="eval-atlas").add_subparsers()
    Run.create(commands)
    parser = commands.choices["run"]
    parser.usage = "eval-atlas run --tasks NAME --model_args pretrained=MODEL [flags]"
    parser.description, parser.epilog = _DESCRIPTION, None
    arguments = parser.parse_args(words)

    with collector_paused():  # a fifth of start-up would go to scanning what torch and transformers import
        from ..launch.run import run as launch

        launch(arguments)
