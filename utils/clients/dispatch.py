"""One queue for all the requests of a call, with a fixed number in flight until it drains."""

from collections.abc import Awaitable, Callable, Sequence
from queue import SimpleQueue
from typing import Any

from tqdm import tqdm

from ..messages import AtlasError
from .failures import Hopeless, RequestFailed
from .link import Link, start

_FEWEST_FAILURES_IN_AN_OUTAGE = 8


def _row(request: Any) -> str:
    return f"{request.task_name}, row {request.doc_id}: " if request.task_name else ""


def answer_all[Answer](
    link: Link,
    requests: Sequence[Any],
    ask: Callable[[int], Awaitable[Answer]],
    arrived: Callable[[Any, Answer], None],
    *,
    in_flight: int,
    quiet: bool,
) -> list[Answer]:
    """`ask` takes a request's index. `arrived` is called on this thread, and never for a failure."""
    waiting = iter(range(len(requests)))
    outcomes: SimpleQueue[tuple[int, Answer | Exception]] = SimpleQueue()

    async def work() -> None:
        for index in waiting:
            try:
                outcomes.put((index, await ask(index)))
            except Exception as error:
                outcomes.put((index, error))
                if not isinstance(error, RequestFailed):
                    return

    answers: dict[int, Answer] = {}
    first_failure = ""
    failed_since_a_reply: set[int | str] = set()
    # In an outage every request would wait out its own retries. Two rounds of them are proof enough.
    outage = max(2 * in_flight, _FEWEST_FAILURES_IN_AN_OUTAGE)
    workers = [start(work()) for _ in range(min(in_flight, len(requests)))]
    try:
        with tqdm(total=len(requests), desc="Asking the server", disable=quiet or not requests) as bar:
            for _ in requests:
                index, outcome = outcomes.get()
                if isinstance(outcome, Hopeless):
                    raise AtlasError(_row(requests[index]) + link.shown(outcome))
                if isinstance(outcome, RequestFailed):
                    first_failure = first_failure or _row(requests[index]) + link.shown(outcome)
                    failed_since_a_reply.add(index if outcome.is_outage else _row(requests[index]) or index)
                    if len(failed_since_a_reply) == outage:
                        break
                elif isinstance(outcome, Exception):
                    raise outcome
                else:
                    answers[index] = outcome
                    failed_since_a_reply.clear()
                    arrived(requests[index], outcome)
                    bar.update()
    finally:
        for worker in workers:
            worker.cancel()
    if missing := len(requests) - len(answers):
        raise AtlasError(
            f"{missing} of {len(requests)} requests got no reply, so there is no score. With an output path, the "
            f"same command asks only for those. The first failure: {first_failure}"
        )
    return [answers[index] for index in range(len(requests))]
