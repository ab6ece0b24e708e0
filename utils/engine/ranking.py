"""Log-likelihoods of continuations, over the tree of their tokens."""

from collections.abc import Iterator, Mapping

import numpy as np

from .budget import Budget
from .runner import Ids, Runner
from .tree import NO_IDS, PathCache, shared_lengths, tree_order

Score = tuple[float, bool]  # the log-likelihood, and whether the continuation is the greedy one
_TOKEN_BITS = 32


def score_continuations(
    runner: Runner, requests: Mapping[int, tuple[Ids, int]], budget: Budget
) -> Iterator[tuple[int, Score]]:
    """Each request is its tokens and how many of the last are scored. Results come as they finish."""
    order = sorted(requests, key=lambda key: tree_order(requests[key][0][:-1]))
    inputs = [requests[key][0][:-1] for key in order]
    shared = shared_lengths(inputs)

    # Number the tree's nodes in the order in which they are computed. A query is a node and a next token.
    queries_of, path, node_count = [], NO_IDS, 0
    for key, sequence, done in zip(order, inputs, shared, strict=True):
        path = np.concatenate([path[:done], node_count + np.arange(len(sequence) - done)])
        node_count += len(sequence) - done
        tokens, scored = requests[key]
        queries_of.append(path[-scored:] << _TOKEN_BITS | tokens[-scored:])
    queries = np.unique(np.concatenate(queries_of))
    nodes, targets = queries >> _TOKEN_BITS, queries & (2**_TOKEN_BITS - 1)
    logprobs, greedy = np.zeros(len(queries)), np.zeros(len(queries), dtype=bool)

    first_node = 0
    with runner.sharing():
        for pack in PathCache(runner, budget.pack_tokens).packs(inputs, shared):
            here = slice(*np.searchsorted(nodes, [first_node, first_node + pack.size]))
            wanted, rows = np.unique(nodes[here] - first_node, return_inverse=True)
            logits, row, target = pack.logits(wanted).float(), runner.on_device(rows), runner.on_device(targets[here])
            logprobs[here] = logits.log_softmax(-1)[row, target].cpu().numpy()
            greedy[here] = (logits.max(-1).indices[row] == target).cpu().numpy()
            first_node += pack.size
            for number, _ in pack.finished:
                own = np.searchsorted(queries, queries_of[number])
                yield order[number], (float(logprobs[own].sum()), bool(greedy[own].all()))
