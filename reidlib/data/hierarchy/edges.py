"""Hierarchies of several columns as one list of edges from a value to its parent."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from reidlib.data.cells import Cells, value_text
from reidlib.data.generalized.literal import match_labels
from reidlib.data.generalized.raw_index import RawIndex
from reidlib.data.hierarchy.paths import MAX_LEAVES, MAX_LEVELS, Hierarchy
from reidlib.problems import refusal

EDGE_COLUMNS = ("attribute", "value", "parent")
Edge = tuple[str, str, str]


@dataclass(frozen=True, eq=False)
class GeneralizationHierarchy:
    """`edges` has the columns attribute, value, parent and level: 1 for a leaf, else 1 + the highest child's."""

    edges: pd.DataFrame

    @property
    def attributes(self) -> list[str]:
        return self.edges["attribute"].unique().tolist()

    def descendants(self, attribute: str) -> dict[str, list[str]]:
        """Return every label below each label that has children; nothing for an unknown attribute."""
        parents, below = self.parents(attribute), defaultdict(list)
        for value in parents:
            for ancestor in _path(value, parents)[1:]:
                below[ancestor].append(value)
        return dict(below)

    def parents(self, attribute: str) -> dict[str, str]:
        """Return the parent of each value, by rising level and then in the order of the edges."""
        edges = self.edges[self.edges["attribute"] == attribute].sort_values("level", kind="stable")
        return dict(zip(edges["value"].tolist(), edges["parent"].tolist(), strict=True))

    def by_column(self) -> dict[str, Hierarchy]:
        """Return each attribute's hierarchy, as an assessment takes them."""
        found = {}
        for attribute, edges in self.edges.groupby("attribute", sort=False):
            parents = dict(zip(edges["value"].tolist(), edges["parent"].tolist(), strict=True))
            leaves = edges["value"][edges["level"] == 1].tolist()
            found[str(attribute)] = Hierarchy(tuple(_path(leaf, parents) for leaf in leaves))
        return found


def generalization_hierarchy(x: pd.DataFrame) -> GeneralizationHierarchy:
    """Build hierarchies from a table with the columns attribute, value and parent, named in any case.

    Cells are trimmed, and empty or repeated rows dropped. An empty cell, two parents and a cycle are refused.
    """
    if isinstance(x, GeneralizationHierarchy):
        return x
    headers = [str(name).strip().lower() for name in x.columns] if isinstance(x, pd.DataFrame) else []
    if any(headers.count(name) != 1 for name in EDGE_COLUMNS):
        raise refusal("hierarchy_columns", file="x")
    columns = [x.iloc[:, headers.index(name)].tolist() for name in EDGE_COLUMNS]
    texts = [["" if pd.isna(cell) else value_text(cell) for cell in column] for column in columns]
    return hierarchy_of_edges(zip(*texts, strict=True), "x")


def hierarchy_of_edges(rows: Iterable[Sequence[str]], name: str) -> GeneralizationHierarchy:
    """Check rows of attribute, value and parent. `name` is the file that a refusal blames."""
    edges = [edge for edge in dict.fromkeys(tuple(cell.strip() for cell in row) for row in rows) if any(edge)]
    if gaps := [" / ".join(edge) for edge in edges if not all(edge)]:
        raise refusal("hierarchy_empty_cell", file=name, n=len(gaps), examples=gaps[:5])
    if len(edges) > 2 * MAX_LEAVES:
        raise refusal("hierarchy_too_large", file=name, leaves=MAX_LEAVES, levels=MAX_LEVELS)
    if repeated := [value for (_, value), n in Counter(edge[:2] for edge in edges).items() if n > 1]:
        raise refusal("hierarchy_two_parents", file=name, n=len(repeated), examples=repeated[:5])
    levels = _levels({(attribute, value): (attribute, parent) for attribute, value, parent in edges}, name)
    table = pd.DataFrame(edges, columns=list(EDGE_COLUMNS), dtype="str")
    return GeneralizationHierarchy(table.assign(level=np.array([levels[edge[:2]] for edge in edges], dtype=np.int64)))


def generalize_value(
    values: Any,
    attribute: str,
    hierarchy: GeneralizationHierarchy,
    levels: int = 1,
    units: Sequence[str] | None = None,
) -> list[str | None]:
    """Replace each value by the label `levels` parents above the lowest label that it matches, stopping at a root.

    A value that matches no label comes back as its text, and a missing one as None.
    """
    hierarchy = generalization_hierarchy(hierarchy)
    if not (parents := hierarchy.parents(attribute)):
        raise refusal("hierarchy_attribute", attribute=str(attribute), attributes=hierarchy.attributes)
    if not isinstance(levels, Real) or not float(levels) >= 0:
        raise refusal("hierarchy_negative_levels", given=str(levels))
    column = pd.Series(list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values])
    cells, nodes = Cells.of(column), list(parents)
    cover = match_labels(RawIndex(cells, units), pd.Series(nodes, dtype="str"), len(nodes))
    labels = cells.labels.copy()
    for node, start, stop in zip(cover.owners[::-1], cover.starts[::-1], cover.stops[::-1], strict=True):
        path = _path(nodes[node], parents)
        labels[start:stop] = path[int(min(levels, len(path) - 1))]
    return np.where(column.isna(), None, labels[cells.codes]).tolist()


def _path(value: str, parents: dict[str, str]) -> tuple[str, ...]:
    path = [value]
    while path[-1] in parents:
        path.append(parents[path[-1]])
    return tuple(path)


def _levels(parents: dict[Any, Any], name: str) -> dict[Any, int]:
    """Peel the tree from its leaves. Whatever is never reached lies on a cycle."""
    n_children, levels = Counter(parents.values()), {}
    ready, level = [node for node in parents if not n_children[node]], 1
    while ready:
        if level >= MAX_LEVELS:
            raise refusal("hierarchy_too_large", file=name, leaves=MAX_LEAVES, levels=MAX_LEVELS)
        levels.update(dict.fromkeys(ready, level))
        above = [parents[node] for node in ready]
        n_children.subtract(above)
        ready, level = [node for node in dict.fromkeys(above) if not n_children[node] and node in parents], level + 1
    if cycle := [value for attribute, value in parents if (attribute, value) not in levels]:
        raise refusal("hierarchy_cycle", file=name, examples=cycle[:5])
    return levels
