"""How well a reading of the labels fits the data, with a link between the rows or without one."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from reidlib.data.column_pair import ColumnPair
from reidlib.data.generalized.cover import Cover


@dataclass(frozen=True, eq=False)
class Evidence:
    """The linked cells of a column, or only the counts of its labels when no row is linked."""

    anon_codes: np.ndarray
    raw_codes: np.ndarray
    n_cells: np.ndarray  # per ANON code: the linked cells or, without a link, all cells
    sampling: float  # ANON rows per RAW row

    @classmethod
    def of(cls, pair: ColumnPair, truth: np.ndarray | None) -> Evidence:
        truth = np.zeros(0, dtype=int) if truth is None else np.asarray(truth)
        rows = np.flatnonzero(truth >= 0)
        anon_codes, raw_codes = pair.anon.codes[rows], pair.raw.codes[truth[rows]]
        n_cells = np.bincount(anon_codes, minlength=pair.anon.n_codes) if len(rows) else pair.anon.counts
        return cls(anon_codes, raw_codes, n_cells, len(pair.anon) / max(len(pair.raw), 1))

    @property
    def linked(self) -> bool:
        return len(self.anon_codes) > 0

    def misses(self, cover: Cover) -> np.ndarray:
        """For each ANON code, how many of its cells do not hold their true value.

        Without a link, these are the cells beyond what the RAW rows under the label could have supplied.
        """
        if self.linked:
            missed = ~cover.holds(self.anon_codes, self.raw_codes)
            return np.bincount(self.anon_codes[missed], minlength=cover.n_codes)
        # A release may leave out some groups more than others, so a label gets twice its share and room for chance.
        expected = cover.n_rows * self.sampling
        supply = np.minimum(2 * expected + 3 * np.sqrt(cover.n_rows), np.maximum(cover.n_rows, expected))
        return np.maximum(self.n_cells - np.ceil(supply).astype(np.int64), 0)

    def tolerated(self, n_missed: int, marked: np.ndarray) -> float:
        """How many misses are as good as `n_missed`: a wider reading holds a few wrong links by luck."""
        return float(n_missed + min(n_missed, 0.02 * self.n_cells[marked].sum()))

    def breadth(self, cover: Cover) -> np.ndarray:
        """For each ANON code, how much its cells leave open: the log of the RAW rows held, summed over the cells."""
        return self.n_cells * np.log(np.maximum(cover.n_rows, 1))

    def share_held(self, cover: Cover) -> float | None:
        n_shown = self.n_cells[~cover.blank].sum()
        return float(1 - self.misses(cover).sum() / n_shown) if self.linked and n_shown else None
