"""A model that answers at once, so that what is timed is everything around it."""

from collections.abc import Callable, Sequence
from typing import Any

import lm_eval
from lm_eval.api.model import LM
from lm_eval.loggers import EvaluationTracker
from lm_eval.tasks import TaskManager

from eval_atlas import catalog


class ScriptedModel(LM):
    def __init__(self, reply: Callable[[Any], str]) -> None:
        super().__init__()
        self._reply = reply

    def generate_until(self, requests: Sequence[Any]) -> list[str]:
        return [self._reply(request) for request in requests]

    def loglikelihood(self, requests: Sequence[Any]) -> list[tuple[float, bool]]:
        return [(-float(len(self._reply(request)) + hash(request.args) % 50), False) for request in requests]

    loglikelihood_rolling = loglikelihood


def evaluate(
    tasks: list[Any], reply: Callable[[Any], str], metadata: dict[str, Any] | None = None, save_as: Any = None
) -> Any:
    """`save_as` is an output path; its last part names the model."""
    manager = TaskManager(include_path=catalog.tasks_folder(), include_defaults=False, metadata=metadata)
    results = lm_eval.evaluate(ScriptedModel(reply), manager.load(tasks), log_samples=save_as is not None)
    if save_as is not None:
        arguments, tracker, samples = {"model": save_as.name}, EvaluationTracker(str(save_as)), results.pop("samples")
        tracker.general_config_tracker.log_experiment_args("scripted", arguments, None, None, False)
        tracker.save_results_aggregated(results | {"config": {"model_args": arguments}}, samples)
        for task, rows in samples.items():
            tracker.save_results_samples(task, rows)
    return results
