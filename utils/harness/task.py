"""The lm-eval task class that every YAML in this package selects with `class:`."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from lm_eval.api.instance import Instance
from lm_eval.api.task import ConfigurableTask

from ..baselines import baselines
from ..garbage import collector_paused
from ..marking import Mark
from ..messages import AtlasError
from ..protocols.ranking import Candidate
from ..scoring.metric import Metric
from ..scoring.reasoning import Reasoning
from ..spec.document import Document
from ..spec.reply import Reply, as_reply
from ..spec.signature import digest, write_signature
from . import upstream
from .arrival import restored
from .composing import compose
from .generation import signature_of_unsent
from .model_view import ModelView, running_model
from .plan import Plan, Planner
from .prompts import Renderer, no_likelihoods_error

Row = dict[str, Any]  # a document, as lm-eval holds it


class _Rows(list[Row]):
    """All that lm-eval needs of a Dataset, which is many times slower to walk."""

    @property
    def features(self) -> Row:
        return self[0]


def _listed_for_lm_eval(metric: Metric) -> list[dict[str, Any]]:
    """lm-eval gives a custom aggregation no standard error, but shows a metric NAME_stderr as one."""
    entry = {"metric": metric.name, "aggregation": "mean", "higher_is_better": metric.higher_is_better}
    if metric.is_mean:
        return [entry]
    stderr = {"metric": f"{metric.name}_stderr", "aggregation": metric.stderr}
    return [entry | {"aggregation": metric.aggregate}, entry | stderr]


def _ours(running: upstream.Evaluation | None) -> list["AtlasTask"]:
    return [task for task in running.tasks.values() if isinstance(task, AtlasTask)] if running else []


class AtlasTask(ConfigurableTask):  # type: ignore[misc]
    @collector_paused()
    def __init__(self, config: dict[str, Any]) -> None:
        upstream.check()
        self._backend: Any = None
        self._model = ModelView({})
        self._shot_seed = 0
        self._plan = Plan([])
        self._reasoning = Reasoning()
        self._shown_by_all: Reasoning | None = None  # by the replies of all the tasks that share the template
        self._evaluated: list[Document] = []
        self._world_size = 1
        self._candidates: list[Candidate] = []
        self._marks: dict[int, list[Mark]] = {}  # by the id() of the row
        self._setting = compose(config)
        self.composed = task = self._setting.task
        self._metrics = task.marker.metrics
        self.rows = task.rows()
        if not self.rows.documents:
            raise AtlasError(f"{task.name} has no rows to evaluate with this data and these options.")
        self._lm_eval_rows = _Rows(document.as_dict() for document in self.rows.documents)
        self._documents = dict(zip(map(id, self._lm_eval_rows), self.rows.documents, strict=True))

        definition, notes = task.definition, "; ".join(self.rows.notes)
        is_ranked = definition.asking == "ranking"
        super().__init__(
            config={
                "task": task.name,
                "task_alias": (definition.task_alias or task.name) + (f" [{notes}]" if notes else ""),
                "metadata": config.get("metadata", {}) | {"version": definition.version},
                "test_split": "test",
                "output_type": "multiple_choice" if is_ranked else "generate_until",
                "num_fewshot": task.shots.default_count,
                "metric_list": [entry for metric in self._metrics.values() for entry in _listed_for_lm_eval(metric)],
                "process_results": "process_results",  # or lm-eval would look the metrics up on the hub
                "generation_kwargs": None if is_ranked else {"until": []},
            }
        )
        if not is_ranked:
            self.config.generation_kwargs |= definition.generation_kwargs

    def attach(self, backend: Any, arguments: Mapping[str, Any]) -> None:
        """For `eval-atlas run`, which has the backend at hand and keeps its replies raw."""
        self._backend = backend
        self.config.metadata = self.config.metadata | dict(arguments)

    # Documents

    def download(self, *args: Any, **kwargs: Any) -> None:
        self.dataset = {"test": self._lm_eval_rows}

    def fewshot_docs(self) -> None:
        """The composed task chooses the shots, and reads them only if any are asked for."""

    def set_fewshot_seed(self, seed: int | None = None) -> None:
        self._shot_seed = abs(seed or 0)

    def doc_to_text(self, doc: Row, doc_to_text: Any = None) -> str:
        return self.composed.asking.question(Document(**doc))

    def doc_to_target(self, doc: Row, doc_to_target: Any = None) -> str:
        return str(doc["gold"])

    # Requests

    @collector_paused()
    def build_all_requests(
        self,
        *,
        limit: int | None = None,
        samples: list[int] | None = None,
        rank: int = 0,
        world_size: int = 1,
        system_instruction: str | None = None,
        apply_chat_template: bool = False,
        fewshot_as_multiturn: bool = False,
        chat_template: Callable[..., Any] | None = None,
        **request_cache_settings: Any,
    ) -> None:
        """Always built afresh: lm-eval's request cache knows nothing of options or rows."""
        task = self.composed
        running = upstream.running_evaluation()
        peers = {peer.task_name: peer.composed for peer in _ours(running)}
        self._setting.check_among(peers, running.groups if running else (), self.config.metadata)
        rows = [row for _, row in self.doc_iterator(limit=limit, samples=samples)]
        if len(rows) < world_size:
            raise AtlasError(
                f"{self.task_name} has {len(rows)} rows for {world_size} processes, and each process "
                "needs one. Raise --limit or start fewer processes."
            )
        chat_template = chat_template if apply_chat_template else None
        self._model = running_model(self.config.metadata, self._backend)
        self._world_size, self._shown_by_all = world_size, None
        delimiters = task.definition.target_delimiter, task.definition.fewshot_delimiter
        self._evaluated = [self._documents[id(row)] for row in rows]
        self._plan = Planner(
            task,
            Renderer(*delimiters, system_instruction, chat_template, fewshot_as_multiturn),
            self._model,
            self.config.num_fewshot or 0,
            self._shot_seed,
            self.config.generation_kwargs or {},
        ).plan(self._evaluated)
        self._adopt(self._plan, rows, range(rank, len(rows), world_size))

    def _adopt(self, plan: Plan, rows: Sequence[Row], own_rows: range) -> None:
        self._reasoning = plan.arrival.reasoning
        kind = "generate_until" if self.OUTPUT_TYPE == "generate_until" else "loglikelihood"
        requests, self._candidates = [], []
        for number in own_rows:
            planned = plan.rows[number] + (plan.once_per_process if number == own_rows[0] else [])
            for index, request in enumerate(planned):
                requests.append(Instance(kind, rows[number], request.arguments, index, (self.task_name, number, 1)))
                if request.candidate:
                    self._candidates.append(request.candidate)
        upstream.set_requests(self, requests)

    # Results

    @collector_paused()
    def apply_filters(self) -> None:
        for request in self.instances:
            del request.resps[1:]  # lm-eval repeats a process's last request to even out the load
        shown = self._mark_rankings() if self._candidates else self._mark_replies()
        for request, answer in zip(self.instances, shown, strict=True):
            request.filtered_resps[self.composed.marker.pipeline.name] = answer
        self._metrics = self.composed.marker.known_metrics(self._all_marks)

    @property
    def _all_marks(self) -> list[Mark]:
        return [mark for marks in self._marks.values() for mark in marks]

    def _mark_rankings(self) -> Sequence[Candidate]:
        # A server that ignores `echo` makes lm-eval add up nothing, and the first candidate would always win.
        if self._model.can.is_server and not any(request.resps[0][0] for request in self.instances):
            raise no_likelihoods_error(self.composed, "this server")
        by_row: defaultdict[int, list[Candidate]] = defaultdict(list)
        for request, candidate in zip(self.instances, self._candidates, strict=True):
            candidate.take(float(request.resps[0][0]), self.task_name)
            by_row[id(request.doc)].append(candidate)
        marks = self.composed.marker.mark_rankings([self._documents[row] for row in by_row], list(by_row.values()))
        self._marks = {row: [mark] for row, mark in zip(by_row, marks, strict=True)}
        return self._candidates

    def _mark_replies(self) -> Sequence[str]:
        arrival, budget = self._plan.arrival, self._plan.model_dependent["budget"]
        texts = restored([request.resps[0] for request in self.instances], arrival, self._model, budget)
        for request, text in zip(self.instances, texts, strict=True):
            request.resps[0] = text
        if arrival.is_in_doubt:
            own = self._reasoning.shown_by(self._replies())
            self._reasoning = self._reasoning.knowing(self._shown_under_template()).knowing(own)
        self._marks, shown, mark = {}, [], self.composed.marker.mark
        for request in self.instances:
            marked = mark(as_reply(request.resps[0]), self._documents[id(request.doc)], self._reasoning)
            self._marks.setdefault(id(request.doc), []).append(marked)
            shown.append(marked.reading.shown())
        return shown

    def _replies(self) -> list[Reply]:
        return [as_reply(request.resps[0]) for request in self.instances]

    def _shown_under_template(self) -> Reasoning:
        """A task whose replies were all cut off cannot tell, but the others under the same template can."""
        if self._shown_by_all is None and self._plan.conversation is not None:
            tasks = _ours(upstream.running_evaluation())
            alike = [task for task in tasks if task._plan.conversation == self._plan.conversation]
            shown = self._reasoning.shown_by([reply for task in alike for reply in task._replies()])
            for task in alike:
                task._shown_by_all = shown
        return self._shown_by_all or Reasoning()

    def process_results(self, doc: Row, results: Sequence[Any]) -> dict[str, Any]:
        marks = self._marks[id(doc)]
        values = {"bypass": 0}  # --predict_only
        if "bypass" not in upstream.metric_names(self):
            values = self.composed.marker.row_values(marks, self._metrics)
            values |= {f"{name}_stderr": values[name] for name, metric in self._metrics.items() if not metric.is_mean}
        return upstream.with_sample_fields(values, {"replies": [mark.logged() for mark in marks]})

    @collector_paused()
    def record(self) -> dict[str, Any]:
        """What a run keeps of this task. The model's arguments, which may hold keys, are no part of it."""
        task, rows, shots = self.composed, self.rows, self.config.num_fewshot or 0
        unsent = sorted({name for mark in self._all_marks for name in mark.reading.reply.unsent})
        signature = task.signature() | self._plan.signature | signature_of_unsent(unsent)
        signature |= {"data": rows.data, "rows": digest(self._lm_eval_rows, 8)}
        # One process of several sees only its own replies.
        return task.record(self._metrics, self._all_marks if self._world_size == 1 else ()) | {
            "signature": write_signature(signature),
            **self._setting.origin,
            "shots_given": shots if shots != (task.shots.default_count or 0) else None,
            "data": rows.data,
            "row_notes": list(rows.notes),
            "rows_left_out": dict(rows.left_out),
            "model_dependent": self._plan.model_dependent | ({"unsent": unsent} if unsent else {}),
            "reasoning": asdict(self._reasoning),
            "chance": task.chance(rows),
            "baselines": baselines(task, self._evaluated),
        }

    def dump_config(self) -> dict[str, Any]:
        config = {key: getattr(self.config, key) for key in ("task", "task_alias", "output_type", "num_fewshot")}
        if self._plan.rows and not self._candidates:
            config["generation_kwargs"] = self._plan.rows[0][0].arguments[1]
        definition = self.composed.definition
        wording = {"description": definition.description, "doc_to_text": definition.doc_to_text}
        return config | wording | self.composed.marker.described() | {"metadata": self.record()}
