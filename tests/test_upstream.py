"""The joint to lm-eval's private parts."""

import lm_eval.evaluator
import pytest
from lm_eval.api.task import Task
from support import Scripted, evaluate

from eval_atlas.harness import upstream
from eval_atlas.harness.task import AtlasTask
from eval_atlas.messages import AtlasError

TASK = "poetav2_min_hatebr"


def test_a_task_sees_the_evaluation_and_adds_fields_to_its_samples(monkeypatch, tmp_path):
    seen, mark = [], AtlasTask.process_results

    def look_around(task, document, results):
        seen.append(upstream.running_evaluation())
        return upstream.with_sample_fields(dict(mark(task, document, results).items()), {"note": [document["id"]]})

    monkeypatch.setattr(AtlasTask, "process_results", look_around)
    model = Scripted()
    results = evaluate([TASK, "aime2025"], model, limit=1, torch_random_seed=7, use_cache=str(tmp_path / "cache"))
    assert seen[0].backend is model
    assert (list(seen[0].tasks), list(seen[0].groups)) == ([TASK, "aime2025_i", "aime2025_ii"], ["aime2025"])
    assert seen[0].seeds == {"random": 0, "numpy": 1234, "torch": 7, "fewshot": 1234}
    (sample,) = results["samples"][TASK]
    assert sample["note"] == [sample["doc"]["id"]] and "accuracy" in sample["metrics"]
    assert "note" not in str(sample["metrics"]) + str(list(results["results"][TASK]))
    assert upstream.running_evaluation() is None


@pytest.mark.parametrize(
    ("owner", "name", "replacement", "message"),
    [
        (Task, "instances", property(lambda task: task.requests), "`_instances` in api.task.Task.instances"),
        (lm_eval.evaluator, "evaluate", lambda model, tasks: None, "in evaluator.evaluate"),
    ],
)
def test_drift_is_a_clear_error(owner, name, replacement, message, monkeypatch):
    upstream.check()
    monkeypatch.setattr(owner, name, replacement)
    with pytest.raises(AtlasError, match=message):
        upstream.check()
