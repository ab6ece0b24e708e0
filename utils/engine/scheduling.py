"""Decide which prompts are generated together, and in what order."""

from collections.abc import Sequence
from itertools import pairwise

from .runner import Ids
from .tree import shared_lengths

_DEEPEST_SPLIT = 100


def split_by_prefix(prompts: Sequence[Ids], most_rows: int, worthwhile: int) -> list[list[int]]:
    """Group prompts that are in tree order.

    A subtree is batched apart if storing its longer prefix once spares each step more than
    `worthwhile` cached tokens, which is what a step of a separate batch costs.
    """
    shared = shared_lengths(prompts)
    groups: list[list[int]] = []

    def leftovers(start: int, end: int, outer_prefix: int, depth: int) -> list[int]:
        rows = list(range(start, end))
        if len(rows) == 1:
            return rows
        prefix = min(shared[start + 1 : end])
        if depth < _DEEPEST_SPLIT:
            edges = [start, *(row for row in rows[1:] if shared[row] == prefix), end]
            rows = [row for left, right in pairwise(edges) for row in leftovers(left, right, prefix, depth + 1)]
        if (min(len(rows), most_rows) - 1) * (prefix - outer_prefix) <= worthwhile:
            return rows
        groups.append(rows)
        return []

    rest = leftovers(0, len(prompts), 0, 0)
    return [*groups, rest] if rest else groups


def longest_first(prompts: Sequence[Ids], prefix_length: int) -> list[int]:
    """Rows of like length waste little cache. Neighbours that share most of their tokens stay together."""
    families: list[list[int]] = []
    for row, shared in enumerate(shared_lengths(prompts)):
        if not families or 2 * (shared - prefix_length) <= len(prompts[row]) - prefix_length:
            families.append([])
        families[-1].append(row)
    families.sort(key=lambda family: -max(len(prompts[row]) for row in family))
    return [row for family in families for row in family]
