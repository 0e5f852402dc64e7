"""The score of Scoreboard-RH (Narayanan and Shmatikov 2008) for rows that have few of very many items."""

from __future__ import annotations

from typing import Self

import numpy as np
from scipy.sparse import csr_array

from reidlib.engine.compile import kernel
from reidlib.engine.terms import Rows, Weighted

# Of two RAW rows that share the same items with a released one, the one with fewer others is the likelier.
_COST_PER_ITEM = 1e-5


class RareItems(Weighted):
    """Minus the sum, over the items that both rows have, of 1 / log(1 + the item's support) times their agreement.

    Both arguments are [row, item] and hold a value for each item that a row has. Two values agree by 1 - |gap|, and
    not at all beyond a gap of 1. The support of an item is the number of RAW rows that have it.
    """

    raw_fields, anon_fields = ("raw_rows",), ("anon_rows",)

    def __init__(self, raw: csr_array, anon: csr_array) -> None:
        self.raw, self.anon, self.holders, self.weight = raw, anon, raw.tocsc(), 1.0
        self.raw_rows, self.anon_rows = np.arange(raw.shape[0]), np.arange(anon.shape[0])
        self.rarity = 1 / np.log1p(np.diff(self.holders.indptr).clip(1))

    def take(self, anon_rows: Rows, raw_rows: Rows) -> Self:
        taken = super().take(anon_rows, raw_rows)
        if not np.array_equal(taken.raw_rows, self.raw_rows):
            taken.holders = self.raw[taken.raw_rows].tocsc()
        return taken

    def add(self, start: int, stop: int, out: np.ndarray) -> None:
        anon, holders = _arrays(self.anon), _arrays(self.holders)
        costs = _COST_PER_ITEM * np.diff(self.raw.indptr)[self.raw_rows]
        _add_shared(self.anon_rows[start:stop], *anon, *holders, self.rarity, costs, self.weight, out)

    def at(self, anon_rows: np.ndarray, raw_rows: np.ndarray) -> np.ndarray:
        scores = np.empty(len(anon_rows))
        for row in np.unique(anon_rows):
            against_all, wanted = np.zeros((1, self.n_raw)), anon_rows == row
            self.add(row, row + 1, against_all)
            scores[wanted] = against_all[0, raw_rows[wanted]]
        return scores


def _arrays(matrix: csr_array) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    return matrix.indptr, matrix.indices, matrix.data


@kernel
def _add_shared(
    rows: np.ndarray,
    row_starts: np.ndarray,
    items: np.ndarray,
    values: np.ndarray,
    item_starts: np.ndarray,
    holders: np.ndarray,
    held_values: np.ndarray,
    rarity: np.ndarray,
    costs: np.ndarray,
    weight: float,
    out: np.ndarray,
) -> None:
    for j in range(len(rows)):
        scores = out[j]
        for i in range(len(costs)):
            scores[i] += weight * costs[i]
        for entry in range(row_starts[rows[j]], row_starts[rows[j] + 1]):
            item, value = items[entry], values[entry]
            worth = weight * rarity[item]
            for held in range(item_starts[item], item_starts[item + 1]):
                scores[holders[held]] -= worth * max(0.0, 1 - abs(held_values[held] - value))
