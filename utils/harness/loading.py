"""From a task's YAML to its benchmark object."""

import copy
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from lm_eval.tasks._yaml_loader import load_yaml

from .. import catalog
from ..benchmarks.base import Benchmark
from ..benchmarks.definition import Definition
from ..benchmarks.options import check


@cache
def _read(path: Path) -> dict[str, Any]:
    return dict(load_yaml(path, resolve_func=True))


def task_config(path: Path) -> dict[str, Any]:
    config = copy.deepcopy(_read(path))
    config["metadata"] = config.get("metadata", {}) | {"config_source": str(path)}
    return config


def benchmark_from(config: Mapping[str, Any], options: Mapping[str, Any], own: Iterable[str] = ()) -> Benchmark:
    kind: type[Benchmark] = config["benchmark"]
    folder = Path(config["metadata"].get("config_source", ".")).parent
    return kind(Definition.from_config(config, folder), check(kind.name, options, config["task"]), own)


def packaged_benchmark(task: str, options: Mapping[str, Any], own: Iterable[str] = ()) -> Benchmark:
    return benchmark_from(task_config(catalog.entry(task).path), options, own)
