"""Replace numbers by the mean of a small group of similar rows (MDAV: Domingo-Ferrer and Torra, 2005)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from reidlib.anonymize.rewrite import as_precise_as, with_numbers
from reidlib.data.cells import Cells
from reidlib.progress import Progress

# MDAV takes quadratic time, so a larger table is first cut into blocks of similar rows.
_BLOCK_ROWS = 2_000


def microaggregated(columns: Sequence[Cells], size: int, shown: np.ndarray, progress: Progress) -> list[pd.Series]:
    """Average over groups of at least `size` rows, formed among the rows that are `shown` and among the others."""
    numbers = np.column_stack([cells.row_numbers for cells in columns])
    present = ~np.isnan(numbers)
    spread = np.nanstd(numbers, axis=0)
    points = np.nan_to_num((numbers - np.nanmean(numbers, axis=0)) / np.where(spread > 0, spread, 1))
    groups, n_groups = np.zeros(len(points), dtype=np.int64), 0
    for among in (shown, ~shown):
        for block in _blocks(points, np.flatnonzero(among & present.any(axis=1)), size):
            progress.reach(0)
            groups[block] = n_groups + _grouped(points[block], size)
            n_groups = int(groups[block].max()) + 1
    means = (_group_means(numbers[:, i], present[:, i], groups) for i in range(len(columns)))
    return [with_numbers(cells, as_precise_as(cells, mean)) for cells, mean in zip(columns, means, strict=True)]


def _group_means(numbers: np.ndarray, present: np.ndarray, groups: np.ndarray) -> np.ndarray:
    means = np.bincount(groups, np.nan_to_num(numbers)) / np.maximum(np.bincount(groups, present), 1)
    return np.where(present, means[groups], np.nan)


def _blocks(points: np.ndarray, rows: np.ndarray, size: int) -> Iterator[np.ndarray]:
    if len(rows) > max(_BLOCK_ROWS, 4 * size) and points.shape[1] > 1:
        rows = rows[np.argsort(points[rows, points[rows].var(axis=0).argmax()], kind="stable")]
        half = len(rows) // (2 * size) * size
        yield from _blocks(points, rows[:half], size)
        yield from _blocks(points, rows[half:], size)
    elif len(rows):
        yield rows


def _grouped(points: np.ndarray, size: int) -> np.ndarray:
    """Number groups of `size` rows from 0. The last one takes the rest, so it has fewer than twice that."""
    last = max(len(points) // size - 1, 0)
    if points.shape[1] == 1:
        return np.minimum(np.argsort(np.argsort(points[:, 0], kind="stable")) // size, last)
    groups, left = np.full(len(points), last), np.arange(len(points))
    anchor = points.mean(axis=0)
    for group in range(last):
        rest = points[left]
        # Groups start in turn at the row farthest from the centre, and at the row farthest from that one.
        anchor = rest[_squared_distance(rest, anchor if group % 2 else rest.mean(axis=0)).argmax()]
        nearest = np.argpartition(_squared_distance(rest, anchor), size - 1)[:size]
        groups[left[nearest]] = group
        left = np.delete(left, nearest)
    return groups


def _squared_distance(points: np.ndarray, to: np.ndarray) -> np.ndarray:
    gaps = points - to
    return np.einsum("ij,ij->i", gaps, gaps)
