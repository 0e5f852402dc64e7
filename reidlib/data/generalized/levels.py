"""What each label stands for in a declared hierarchy, where one spelling may occur at several levels."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from reidlib.data.cells import MISSING
from reidlib.data.column_pair import ColumnPair
from reidlib.data.generalized.cover import Cover, union
from reidlib.data.generalized.evidence import Evidence
from reidlib.problems import Problem


@dataclass(frozen=True, eq=False)
class Levels:
    cover: Cover
    named: np.ndarray  # per ANON code: the hierarchy has this label
    left_out: np.ndarray  # per RAW code: some row has this value, and the hierarchy does not
    problems: list[Problem]


def fit_levels(pair: ColumnPair, evidence: Evidence, blank: np.ndarray) -> Levels:
    """Read the whole column at one level if that fits. Otherwise give each label the tightest reading that holds."""
    assert pair.hierarchy is not None
    covers, has_label, placed = pair.hierarchy.level_covers(pair.raw, pair.anon)
    left_out = ~placed & (pair.raw.counts > 0)
    left_out[MISSING] = False
    named = has_label.sum(axis=0) > 0
    # A label that is used at two levels of one column holds what it holds at either.
    covers, has_label = [*covers, union(covers)], np.vstack([has_label, named])
    shown = named & ~blank & (pair.anon.counts > 0)
    n_rows = np.array([cover.n_rows for cover in covers])
    in_doubt = shown & (has_label & (n_rows != n_rows[-1])).any(axis=0)
    if not in_doubt.any():
        return Levels(covers[-1], named, left_out, [])

    misses = np.array([evidence.misses(cover) for cover in covers])
    examples = pair.anon.labels[np.flatnonzero(in_doubt)[:5]].tolist()
    whole = [
        level
        for level in range(len(covers) - 1)
        if has_label[level, shown].all()
        and misses[level, shown].sum() <= evidence.tolerated(misses[-1, shown].sum(), shown)
    ]
    if whole:
        level = min(whole, key=lambda level: evidence.breadth(covers[level])[shown].sum())
        note = Problem("hierarchy_level", column=pair.name, level=level, examples=examples)
        return Levels(covers[-1].replacing(shown, covers[level]), named, left_out, [note])

    fits = has_label & (misses == misses[-1]) & (evidence.n_cells > 0)
    fits[-1] = True
    chosen = np.where(in_doubt, np.where(fits, n_rows, np.inf).argmin(axis=0), len(covers) - 1)
    cover = union([cover.only(chosen == level) for level, cover in enumerate(covers)])
    return Levels(cover, named, left_out, [Problem("hierarchy_levels_mixed", column=pair.name, examples=examples)])
