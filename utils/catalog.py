"""The packaged tasks and groups, by name. Quick to import: lm-eval's own index needs `datasets`."""

from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from pathlib import Path

import yaml

from .messages import AtlasError


@dataclass(frozen=True)
class Entry:
    name: str
    path: Path
    members: tuple[str, ...] = ()  # none for a task
    metrics: tuple[str, ...] = ()  # what a group averages
    weight_by_size: bool = False

    @property
    def benchmark(self) -> str:
        return self.path.parent.name


def tasks_folder() -> Path:
    package = Path(__file__).resolve().parent
    installed = package / "tasks"
    return installed if installed.is_dir() else package.with_name("lm_eval_tasks")


@cache
def entries() -> Mapping[str, Entry]:
    found = {}
    for path in sorted(tasks_folder().glob("*/[!_]*.yaml")):
        config = yaml.load(path.read_bytes(), Loader=yaml.CBaseLoader)
        if "group" in config:
            averaged = config["aggregate_metric_list"]
            metrics = tuple(item["metric"] for item in averaged)
            by_size = averaged[0]["weight_by_size"] == "true"
            entry = Entry(config["group"], path, tuple(config["task"]), metrics, by_size)
        else:
            entry = Entry(config["task"], path)
        found[entry.name] = entry
    return found


def suggestion(name: str) -> str:
    """A sentence to add to an error, if one of our names is close to this one."""
    return "".join(f" Did you mean {close}?" for close in get_close_matches(name, entries(), 1))


def entry(name: str) -> Entry:
    if name not in entries():
        raise AtlasError(f"No task or group is named {name!r}.{suggestion(name)} `eval-atlas list` shows them all.")
    return entries()[name]


@cache
def tasks_in(name: str) -> tuple[str, ...]:
    members = entry(name).members
    return tuple(task for member in members for task in tasks_in(member)) if members else (name,)


def groups_with(task: str) -> list[str]:
    """The groups that hold a task, the widest first."""
    groups = [name for name, group in entries().items() if group.members and task in tasks_in(name)]
    return sorted(groups, key=lambda name: -len(tasks_in(name)))
