"""poetav2-min: nine Portuguese tasks, answered in a box or, by base models, from few shots."""

from dataclasses import replace
from functools import cached_property
from itertools import chain, islice, zip_longest

from ..scoring.npm import npm
from ..scoring.overlap import portuguese_tokens, token_f1
from .base import Benchmark, Metrics, Rows
from .definition import Definition, Document, Reading
from .few_shot import FewShot
from .ordering import fair_order


def _task_score(reading: Reading, document: Document, definition: Definition) -> Metrics:
    """The task's own metric, and that score as NPM."""
    metric = definition.headline[0]
    if metric == "f1_score":
        tokens = portuguese_tokens(reading.answer or "")
        score = max(token_f1(tokens, portuguese_tokens(answer)) for answer in document["answers"])
    else:
        score = reading.metrics.get(metric, float(reading.answer == document["gold"]))
    return {metric: score, "npm": npm(score, definition.chance or 0.0)}


class Poetav2(Benchmark):
    name = "poetav2_min"
    right_or_wrong = "accuracy"

    def shot_pool(self, count: int, seed: int) -> list[Document]:
        """The training split, or else the evaluated one."""
        if count == 0:
            return []
        train = self.definition.train_data
        return fair_order(self.documents(self.reader(train).read() if train else self.eval_table()), seed)

    def shot_reply(self, document: Document) -> str:
        return f"\\boxed{{{document['gold']}}}"

    def mark(self, reading: Reading, document: Document) -> Metrics:
        metrics = _task_score(reading, document, self.definition)
        reward = metrics[self.definition.headline[0]] + reading.metrics["format_reward"]
        return metrics | reading.metrics | {"reward": reward}


class Poetav2Base(FewShot):
    name = "poetav2_min_base"

    @cached_property
    def fixed_shots(self) -> list[Document]:
        """The strata in turn, from the public training split or, without one, the evaluated split."""
        spec = self.definition.train_data or self.definition.eval_data
        strata: dict[int, list[Document]] = {}
        for document in fair_order(self.documents(self.reader(spec).read())):
            strata.setdefault(document.get("stratum", 0), []).append(document)
        in_turn = filter(None, chain.from_iterable(zip_longest(*strata.values())))
        return fair_order(islice(in_turn, self.default_shot_count))

    def eval_rows(self) -> Rows:
        if self.definition.train_data or self.options["data_file"]:
            return super().eval_rows()
        # The shots leave the split whatever --num_fewshot says, so that every run has the same rows.
        table = self.eval_table()
        shots = {shot["id"] for shot in self.fixed_shots}
        kept = [document for document in self.documents(table) if document["id"] not in shots]
        return replace(self.subset(kept, table.note), left_out={"used as shots": len(shots)})

    def mark(self, reading: Reading, document: Document) -> Metrics:
        return _task_score(reading, document, self.definition)
