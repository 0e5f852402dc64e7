"""Figures about the scores of all pairs together, gathered block by block."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from reidlib.engine.blocks import Block, Grid, run_blocks
from reidlib.engine.compile import kernel
from reidlib.engine.rows import survey_rows
from reidlib.engine.terms import Constant, Term, total_at


@dataclass(frozen=True)
class Summary:
    """Of all scores. A missing score makes every field NaN; an infinite one, the mean and the sd."""

    low: float
    high: float
    mean: float
    sd: float


def summarize(terms: Sequence[Term]) -> Summary:
    """Visit every pair once."""
    grid = Grid.of(terms)
    parts = run_blocks([partial(_survey, block, grid.raw.sizes) for block in grid.blocks()])
    low, high, mean, squares = np.concatenate(list(parts)).T
    weights, n_raw = grid.anon.sizes, terms[0].n_raw
    if not np.isfinite(squares).all():
        return Summary(float(low.min()), float(high.max()), np.nan, np.nan)
    centre = mean[0] + float(np.average(mean - mean[0], weights=weights))
    total = float((weights * (squares + n_raw * (mean - centre) ** 2)).sum())
    return Summary(float(low.min()), float(high.max()), centre, math.sqrt(total / max(1, n_raw * weights.sum() - 1)))


def extremes(terms: Sequence[Term]) -> tuple[float, float]:
    """Return the least and greatest score, without visiting the pairs if the term knows them."""
    varying = [term for term in terms if not isinstance(term, Constant)]
    if len(varying) == 1 and (known := varying[0].extremes()):
        offset = sum(term.weight for term in terms if isinstance(term, Constant))
        return known[0] + offset, known[1] + offset
    summary = summarize(terms)
    return summary.low, summary.high


def sampled_scores(terms: Sequence[Term], n: int) -> np.ndarray:
    """Return the scores of n pairs, drawn at random but the same every time."""
    rng = np.random.default_rng(0)
    return total_at(terms, rng.integers(terms[0].n_anon, size=n), rng.integers(terms[0].n_raw, size=n))


def tie_cubes(terms: Sequence[Term], tolerance: float) -> np.ndarray:
    """For each ANON row, return Σ (t³ - t) over its runs of t tied scores: what ties take from a rank's variance."""
    grid = Grid.of(terms)
    repeats = None if len(grid.raw) == terms[0].n_raw else np.diff(grid.raw.offsets)
    parts = run_blocks([partial(_block_cubes, block, repeats, tolerance) for block in grid.blocks()])
    return np.concatenate(list(parts))[grid.anon.of_row]


def listed_tie_cubes(scores: np.ndarray, groups: np.ndarray, tolerance: float) -> np.ndarray:
    """The same for listed scores, each with the number of its ANON row."""
    order = np.argsort(scores)
    ordered, bounds = (
        scores[order[np.argsort(groups[order], kind="stable")]],
        np.append(0, np.bincount(groups).cumsum()),
    )
    cubes = np.empty(len(bounds) - 1)
    _count_cubes(ordered, bounds, tolerance, cubes)
    return cubes


def _survey(block: Block, sizes: np.ndarray) -> np.ndarray:
    figures = np.empty((block.stop - block.start, 4))
    for start, tile in block.tiles():
        survey_rows(tile, sizes, figures[start:])
    return figures


def _block_cubes(block: Block, repeats: np.ndarray | None, tolerance: float) -> np.ndarray:
    cubes = np.empty(block.stop - block.start)
    for start, tile in block.tiles():
        # NumPy sorts plain floats several times faster than it finds their order, so identical rows are written out.
        step = len(tile) if repeats is None else max(1, tile.size // int(repeats.sum()))
        for first in range(0, len(tile), step):
            rows = tile if repeats is None else np.repeat(tile[first : first + step], repeats, axis=1)
            rows.sort(axis=1)
            _count_cubes(rows.reshape(-1), np.arange(len(rows) + 1) * rows.shape[1], tolerance, cubes[start + first :])
    return cubes


@kernel
def _count_cubes(ordered: np.ndarray, bounds: np.ndarray, tolerance: float, cubes: np.ndarray) -> None:
    for j in range(len(bounds) - 1):
        run, sixths = 0, 0.0
        for i in range(np.uint64(bounds[j] + 1), np.uint64(bounds[j + 1])):
            a, b = ordered[i - np.uint64(1)], ordered[i]
            tied = (a == b) | ((b - a <= tolerance * max(1.0, -a, b)) & (b - a < np.inf))
            # Growing a run from t to t + 1 adds 3 t (t + 1) to t³ - t.
            run = (run + 1) * tied
            sixths += run * (run + 1) // 2
        cubes[j] = 6 * sixths
