"""Any of our tasks as a verifiers environment: one reply to one prompt, with no tools, from this process."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import aiohttp
import verifiers.v1 as vf
from pydantic import ConfigDict, TypeAdapter, ValidationError
from verifiers.v1.clients.base import join_url
from verifiers.v1.configs.client import DEFAULT_PRIME_INFERENCE_URL
from verifiers.v1.dialects.chat import message_to_wire

from ..harness.generation import resolve
from ..messages import AtlasError
from ..spec.reply import Reply
from ..task import Task
from .rewards import ROW_COLUMNS, Rewarder
from .rows import mixed_rows
from .tasks import absolute, option_fields, task_names, tasks_named


class AtlasData(vf.TaskData):
    row: dict[str, str]
    budget: int


class AtlasRow(vf.Task[AtlasData]):
    @vf.reward
    async def reward(self, trace: vf.Trace[Any]) -> float:
        last = trace.assistant_messages[-1] if trace.assistant_messages else vf.AssistantMessage()
        reply = Reply(last.content or "", last.reasoning_content, "length" if trace.is_truncated else "stop")
        # A server that keeps the reasoning to itself sends nothing when that is cut off.
        reasoning = replace(Rewarder().task_of(self.data.row).reasoning, withheld=trace.is_truncated)
        values = Rewarder().mark(self.data.row, reply, reasoning).values
        del values["refused"]  # verifiers does not tell
        reward: float = values.pop("reward")
        trace.record_metrics(values)
        return reward


class AtlasTasksetConfig(vf.TasksetConfig):
    """Any further key is an option of the benchmark."""

    model_config = ConfigDict(extra="allow")

    benchmark: str = ""
    """A task or a group, or several with commas between them. `eval-atlas list` shows them."""
    split: Literal["eval", "train"] = "eval"
    train_on_eval: bool = False
    """Take the evaluation rows of tasks that have no training split."""
    include_path: Path | None = None
    """A folder with YAML tasks of your own."""


class AtlasTaskset(vf.Taskset[AtlasRow, AtlasTasksetConfig]):
    def load(self) -> Iterator[AtlasRow]:
        config, folders = self.config, absolute(self.config.include_path)
        if not (names := tuple(config.benchmark.replace(",", " ").split())):
            raise AtlasError("Name a task or group: --env.taskset.benchmark NAME. `eval-atlas list` shows them.")
        options = _typed(config.model_extra or {}, option_fields(task_names(names, folders), folders))
        tasks = tasks_named(names, folders, options)
        budgets = {task.name: _budget(task) for task in tasks}
        for row in mixed_rows(tasks, folders, config.split, train_on_eval=config.train_on_eval):
            kept = {column: row[column] for column in ROW_COLUMNS}
            data = {"name": row["task"], "prompt": row["prompt"], "row": kept, "budget": budgets[row["task"]]}
            yield AtlasRow(AtlasData(**data), config.task)


def _typed(options: Mapping[str, Any], fields: Mapping[str, Any]) -> dict[str, Any]:
    """The command line gives every value as text. What does not fit is left for the task to refuse."""
    typed = dict(options)
    for name in typed.keys() & fields.keys():
        with suppress(ValidationError):
            typed[name] = TypeAdapter(fields[name].annotation).validate_python(typed[name])
    if typed.get("rollouts", 1) != 1:
        raise AtlasError("verifiers asks for rollouts itself: use -r in place of the option rollouts.")
    return typed


def _budget(task: Task) -> int:
    definition = task.definition
    return resolve(definition.generation_kwargs, definition.budget_under_template, [], 1).budget


class AtlasHarness(vf.Harness[vf.HarnessConfig]):
    """One chat request. verifiers' own `null` harness would start a Python process for each."""

    APPENDS_SYSTEM_PROMPT = True
    EXECUTES_CODE = False
    NEEDS_CONTAINER = False

    async def launch(
        self,
        ctx: vf.ModelContext,
        trace: vf.Trace[Any],
        runtime: vf.Runtime,
        endpoint: str,
        secret: str,
        mcp_urls: dict[str, str],
        data: Any,
    ) -> vf.ProgramResult:
        system = [{"role": "system", "content": data.system_prompt}] if data.system_prompt else []
        # verifiers, which listens at `endpoint`, puts the user's sampling settings over this budget.
        request = {
            "model": ctx.model,
            "messages": [*system, *map(message_to_wire, data.prompt)],
            "max_tokens": data.budget,
        }
        async with aiohttp.request(
            "POST",
            join_url(endpoint, "/v1/chat/completions"),
            json=request,
            headers={"Authorization": f"Bearer {secret}"},
            timeout=aiohttp.ClientTimeout(),
        ) as response:
            text = await response.text()
        return vf.ProgramResult(exit_code=0 if response.ok else 1, stdout="", stderr="" if response.ok else text)


class AtlasEnvConfig(vf.EnvConfig):
    agent: vf.AgentConfig = vf.AgentConfig(runtime=vf.SubprocessConfig())
    hosted: bool = False
    """Allow Prime Intellect's inference endpoint, which is verifiers' default."""


class AtlasEnv(vf.Env[AtlasEnvConfig]):
    def __init__(self, config: AtlasEnvConfig) -> None:
        super().__init__(config)
        self._hosted_urls = {DEFAULT_PRIME_INFERENCE_URL, vf.EvalClientConfig().base_url}

    async def run_episode(self, task: vf.Task[Any], ctx: vf.ModelContext, **hooks: Any) -> Any:
        url = (self.config.agent.client or ctx.client).base_url
        if url in self._hosted_urls and not self.config.hosted:
            raise AtlasError(f"Name your server with --client.base-url, or allow {url} with --env.hosted true.")
        return await super().run_episode(task, ctx, **hooks)

    async def run(self, task: vf.Task[Any], agents: vf.Agents) -> None:
        await agents.agent.run(task)
