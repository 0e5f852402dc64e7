"""A hierarchy from its roots down, with the number of rows under each label."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import groupby

import numpy as np

from reidlib.data.cells import Cells
from reidlib.data.hierarchy.paths import Hierarchy


@dataclass
class Branch:
    n_rows: int = 0
    children: dict[str, Branch] = field(default_factory=dict)


def count_tree(hierarchy: Hierarchy, cells: Cells) -> Branch:
    """Return the branch above all the roots. A label that only repeats the one above it is shown once."""
    path, entry = hierarchy.place(cells)
    placed = path >= 0
    counts = np.zeros((len(hierarchy.paths), hierarchy.n_levels), dtype=np.int64)
    np.add.at(counts, (path[placed], entry[placed]), cells.counts[placed])
    top = Branch(int(counts.sum()))
    for labels, up_to in zip(hierarchy.paths, counts.cumsum(axis=1).tolist(), strict=True):
        branch = top
        for label, levels in groupby(reversed(range(len(labels))), key=labels.__getitem__):
            branch = branch.children.setdefault(label, Branch())
            branch.n_rows += up_to[next(levels)]
    return top
