"""An order of rows in which any prefix is a fair sample."""

from collections import defaultdict
from collections.abc import Iterable

from .definition import Document, digest


def fair_order(documents: Iterable[Document], seed: int = -1) -> list[Document]:
    """Rows in the order of a hash of their content, with each stratum spread evenly.

    The order depends on the seed and the rows, never on their order in the file.
    """
    strata: defaultdict[int, list[tuple[str, Document]]] = defaultdict(list)
    for document in documents:
        key = document["id"] if seed < 0 else digest([seed, document["id"]])
        strata[document.get("stratum", 0)].append((key + document["gold"], document))
    placed = [
        ((rank + 0.5) / len(stratum), key, document)
        for stratum in strata.values()
        for rank, (key, document) in enumerate(sorted(stratum, key=lambda item: item[0]))
    ]
    return [document for _, _, document in sorted(placed, key=lambda item: item[:2])]
