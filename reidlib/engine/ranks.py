"""Each score's rank among the scores of all pairs, from 0 to 1, without holding those scores."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from reidlib.engine.blocks import Block, Grid, run_blocks
from reidlib.engine.compile import kernel
from reidlib.engine.summary import sampled_scores
from reidlib.engine.terms import Lookup, Mapped, Term
from reidlib.engine.ties import TOL, chain_starts

MOST_EXACT = 2**22
_SAMPLE, _SAMPLE_STEP = 2**19, 32
_MOST_TABULATED = 2**21
_NOISE = 2.0**-40


class _Knots(NamedTuple):
    """Ascending ranges of tied scores, and where in them each of some equal steps from the least score begins."""

    lows: np.ndarray
    highs: np.ndarray
    at_step: np.ndarray
    steps_per_unit: float


class RankScale:
    """The function from a score to (rank - 1) / (N - 1). Tied scores share their mean rank.

    It is exact for up to `MOST_EXACT` distinct scores. Beyond that it is exact at some 16,000 quantiles and straight
    between them, which keeps the order of the scores and is within about 1e-4 of the exact value.
    """

    def __init__(self, knots: _Knots, counts: np.ndarray) -> None:
        """counts[2k] scores are at knot k, and counts[2k + 1] between it and the next."""
        self.knots, before, last = knots, np.cumsum(counts) - counts, max(1.0, counts.sum() - 1)
        self.starts, self.widths = (before + (counts - 1) / 2) / last, np.zeros(len(counts))
        self.starts[1::2], self.widths[1::2] = (before[1::2] - 0.5) / last, counts[1::2] / last

    @classmethod
    def of_values(cls, scores: np.ndarray) -> RankScale:
        knots = _knots(np.unique(scores), margin=0)
        counts = np.zeros(2 * len(knots.lows))
        _count(scores.reshape(1, -1), np.ones(1), np.ones(len(scores)), knots, counts)
        return cls(knots, counts)

    @classmethod
    def of_terms(cls, terms: Sequence[Term], low: float, high: float) -> RankScale:
        """`low` and `high` are the least and the greatest score, both finite."""
        grid = Grid.of(terms)
        if (distinct := _distinct_scores(grid)) is not None:
            knots = _knots(distinct, margin=0)
        else:
            quantiles = np.sort(sampled_scores(terms, _SAMPLE))[::_SAMPLE_STEP]
            knots = _knots(np.unique(np.append(quantiles, [low, high])), margin=_NOISE)
        sizes = grid.anon.sizes
        calls = [partial(_block_counts, b, sizes[b.start : b.stop], grid.raw.sizes, knots) for b in grid.blocks()]
        return cls(knots, sum(run_blocks(calls), np.zeros(2 * len(knots.lows))))

    def __call__(self, scores: np.ndarray) -> np.ndarray:
        ranks = np.empty(scores.shape)
        _rank(scores.reshape(-1), self.knots, self.starts, self.widths, ranks.reshape(-1))
        return ranks


def ranked_term(terms: Sequence[Term], low: float, high: float) -> Term:
    """Return the rank of the sum of some terms, as a table if the distinct rows are few."""
    scale, grid = RankScale.of_terms(terms, low, high), Grid.of(terms)
    if len(grid.anon) * len(grid.raw) > _MOST_TABULATED:
        return Mapped(terms, scale)
    return Lookup(grid.raw.of_row, grid.anon.of_row, scale(grid.scores()))


def _distinct_scores(grid: Grid) -> np.ndarray | None:
    found = np.empty(0)
    for part in run_blocks([partial(_block_distinct, block) for block in grid.blocks()]):
        found = np.union1d(found, part)
        if len(found) > MOST_EXACT:
            return None
    return found


def _block_distinct(block: Block) -> np.ndarray:
    return np.unique(np.concatenate([np.unique(tile) for _, tile in block.tiles()]))


def _block_counts(block: Block, anon_sizes: np.ndarray, raw_sizes: np.ndarray, knots: _Knots) -> np.ndarray:
    counts = np.zeros(2 * len(knots.lows))
    for start, tile in block.tiles():
        _count(tile, anon_sizes[start:], raw_sizes, knots, counts)
    return counts


def _knots(distinct: np.ndarray, margin: float) -> _Knots:
    # The tie rule's 1 would merge all scores of a column in tiny units, which ranks are meant to be blind to.
    unit = min(1.0, float(np.abs(distinct).max()))
    starts = chain_starts(distinct, TOL, unit)
    # Among millions of scores, real differences crowd into long chains. There only rounding noise is a tie.
    lows, highs = distinct[starts], distinct[np.roll(starts, -1)]
    crowded = highs - lows > 2 * TOL * np.maximum(unit, np.maximum(-lows, highs))
    starts |= crowded[np.cumsum(starts) - 1] & chain_starts(distinct, _NOISE, unit)
    lows, highs = distinct[starts], distinct[np.roll(starts, -1)]
    slack = margin / 4 * np.maximum(unit, np.abs(lows))
    lows, highs = lows - slack, highs + slack
    n_steps = min(8 * len(lows), MOST_EXACT)
    steps_per_unit = n_steps / (highs[-1] - lows[0]) if highs[-1] - lows[0] > 1e-290 else 0.0
    steps = ((lows - lows[0]) * steps_per_unit).astype(np.int64)
    at_step = (np.searchsorted(steps, np.arange(n_steps + 2)) - 1).clip(min=0).astype(np.uint32)
    return _Knots(lows, highs, at_step, float(steps_per_unit))


@kernel
def _knot_below(score: float, lows: np.ndarray, at_step: np.ndarray, steps_per_unit: float) -> int:
    step = np.uint64(min(max((score - lows[0]) * steps_per_unit, 0.0), len(at_step) - 2.0))
    first, last = np.int64(at_step[step]), np.int64(at_step[step + np.uint64(1)])
    while first < last:
        middle = (first + last + 1) >> 1
        first, last = (middle, last) if lows[np.uint64(middle)] <= score else (first, middle - 1)
    return int(first)


@kernel
def _count(tile: np.ndarray, anon_sizes: np.ndarray, raw_sizes: np.ndarray, knots: _Knots, counts: np.ndarray) -> None:
    lows, highs, at_step, steps_per_unit = knots
    for j in range(len(tile)):
        for i in range(tile.shape[1]):
            knot = _knot_below(tile[j, i], lows, at_step, steps_per_unit)
            counts[2 * knot + (tile[j, i] > highs[knot])] += anon_sizes[j] * raw_sizes[i]


@kernel
def _rank(scores: np.ndarray, knots: _Knots, starts: np.ndarray, widths: np.ndarray, ranks: np.ndarray) -> None:
    lows, highs, at_step, steps_per_unit = knots
    for i in range(len(scores)):
        knot = _knot_below(scores[i], lows, at_step, steps_per_unit)
        if scores[i] <= highs[knot] or knot + 1 == len(lows):
            ranks[i] = starts[2 * knot]
        else:
            along = (scores[i] - highs[knot]) / (lows[knot + 1] - highs[knot])
            ranks[i] = starts[2 * knot + 1] + along * widths[2 * knot + 1]
