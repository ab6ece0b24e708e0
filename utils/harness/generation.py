"""Generation settings: ours apply only where the user gave nothing."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..messages import AtlasError

BUDGET_ALIASES = (
    "max_gen_toks",
    "max_new_tokens",
    "max_tokens",
    "max_completion_tokens",
)  # lm-eval's priority
ROLLOUT_SAMPLING = {"temperature": 0.6, "top_p": 0.95}


@dataclass(frozen=True)
class GenerationSettings:
    budget: int
    budget_is_users: bool
    rest: Mapping[str, Any]

    def for_request(self, budget: int, rollout: int | None, backend_seed: int | None) -> dict[str, Any]:
        """`max_gen_toks` is the one alias that every backend understands."""
        settings = {**self.rest, "until": list(self.rest["until"]), "max_gen_toks": budget}
        if rollout is not None and (seed := self.rest.get("seed", backend_seed)) is not None:
            settings["seed"] = int(seed) + rollout
        return settings


def resolve(
    given: Mapping[str, Any], default_budget: int, default_stops: list[str], rollouts: int
) -> GenerationSettings:
    rest = {name: value for name, value in given.items() if name not in BUDGET_ALIASES}
    budget = next((given[alias] for alias in BUDGET_ALIASES if given.get(alias) is not None), None)
    if budget is not None and not (str(budget).isdigit() and int(budget) > 0):
        raise AtlasError(f"--gen_kwargs: the number of new tokens must be a positive integer, not {budget!r}.")
    until = rest.get("until") or default_stops
    rest["until"] = [until] if isinstance(until, str) else list(until)

    temperature = rest.get("temperature")
    asks_greedy = rest.get("do_sample") is False or temperature == 0
    if rollouts > 1 and (asks_greedy or rest.get("top_k") == 1):
        raise AtlasError(
            f"rollouts: {rollouts} needs sampling, but --gen_kwargs asks for greedy decoding, which would "
            "give the same reply each time. Give a temperature above 0, or set rollouts to 1."
        )
    samples = not asks_greedy and (rollouts > 1 or bool(rest.get("do_sample")) or bool(temperature))
    if rollouts > 1:
        rest = ROLLOUT_SAMPLING | rest
    rest["temperature"] = float(temperature or ROLLOUT_SAMPLING["temperature"]) if samples else 0.0
    rest["do_sample"] = samples
    return GenerationSettings(default_budget if budget is None else int(budget), budget is not None, rest)
