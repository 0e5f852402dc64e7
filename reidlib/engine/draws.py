"""Naming one of the RAW rows that tie for first place, without listing the ties of all ANON rows at once."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import numpy as np

from reidlib.engine.blocks import Block, Grid, run_blocks
from reidlib.engine.compile import kernel
from reidlib.engine.terms import Term


def nth_within(terms: Sequence[Term], limits: np.ndarray, nth: np.ndarray, skipped: np.ndarray) -> np.ndarray:
    """For each ANON row, return the nth RAW row, from 0, of those that score at most its limit.

    The RAW row `skipped[j]`, which is either one of them or -1, is not counted. Identical rows must share a limit.
    """
    grid, calls = Grid.of(terms), []
    for block in grid.blocks():
        offsets = grid.anon.offsets[block.start : block.stop + 1]
        rows = grid.anon.members[offsets[0] : offsets[-1]]
        calls.append(
            partial(_draw, block, grid.raw.of_row, offsets - offsets[0], limits[rows], nth[rows], skipped[rows])
        )
    picks = np.empty(len(nth), dtype=np.int64)
    picks[grid.anon.members] = np.concatenate([picks[:0], *run_blocks(calls)])
    return picks


def _draw(
    block: Block, groups: np.ndarray, offsets: np.ndarray, limits: np.ndarray, nth: np.ndarray, skipped: np.ndarray
) -> np.ndarray:
    picks, tied = np.empty(len(nth), dtype=np.int64), np.zeros(len(groups) + 1, dtype=np.int64)
    for start, tile in block.tiles():
        _draw_rows(tile, groups, offsets[start:], limits, nth, skipped, tied, picks)
    return picks


@kernel
def _draw_rows(
    tile: np.ndarray,
    groups: np.ndarray,
    offsets: np.ndarray,
    limits: np.ndarray,
    nth: np.ndarray,
    skipped: np.ndarray,
    tied: np.ndarray,
    picks: np.ndarray,
) -> None:
    for j in range(len(tile)):
        limit, n = limits[offsets[j]], 0
        for i in range(len(groups)):
            if tile[j, np.uint64(groups[i])] <= limit:
                tied[n] = i
                n += 1
        for query in range(offsets[j], offsets[j + 1]):
            passed = 0 <= skipped[query] <= tied[nth[query]]
            picks[query] = tied[nth[query] + passed]
