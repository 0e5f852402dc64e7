"""Terms for generalized values, which either hold a RAW value or do not."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any, Self

import numpy as np

from reidlib.data.generalized import Cover
from reidlib.engine.compile import kernel
from reidlib.engine.terms import Lookup, Mapped, Rows, Term, total_at


class Outside(Lookup):
    """weight where the ANON label does not hold the RAW value, and 0 where it does."""

    def __init__(self, raw_codes: Any, anon_codes: Any, cover: Cover, weight: float = 1.0) -> None:
        self.cover = cover
        super().__init__(raw_codes, anon_codes, partial(_not_held, cover), weight)

    def at(self, anon_rows: np.ndarray, raw_rows: np.ndarray) -> np.ndarray:
        if not callable(self.table):
            return super().at(anon_rows, raw_rows)
        codes = self.anon_codes[anon_rows].astype(np.int64), self.raw_codes[raw_rows].astype(np.int64)
        return self.weight * ~self.cover.holds(*codes)


class Contained(Mapped):
    """weight · the ANON row's `reward` where some terms sum to 0, and 0 elsewhere."""

    def __init__(self, terms: Sequence[Term], reward: np.ndarray) -> None:
        super().__init__(terms, np.logical_not)
        self.reward = np.array(reward, dtype=np.float64)

    def at(self, anon_rows: np.ndarray, raw_rows: np.ndarray) -> np.ndarray:
        return np.where(total_at(self.terms, anon_rows, raw_rows) == 0, self.weight * self.reward[anon_rows], 0.0)

    def add(self, start: int, stop: int, out: np.ndarray) -> None:
        _add_rewards(self.inner(start, stop), self.reward[start:stop], self.weight, out)

    def anon_keys(self) -> list[np.ndarray]:
        return [*super().anon_keys(), np.unique(self.reward, return_inverse=True)[1]]

    def take(self, anon_rows: Rows, raw_rows: Rows) -> Self:
        return super().take(anon_rows, raw_rows).replaced(reward=self.reward[anon_rows])


def _not_held(cover: Cover, anon_codes: np.ndarray) -> np.ndarray:
    return ~cover.rows(anon_codes)


@kernel
def _add_rewards(misses: np.ndarray, reward: np.ndarray, weight: float, out: np.ndarray) -> None:
    for j in range(len(reward)):
        score = weight * reward[j]
        for i in range(out.shape[1]):
            out[j, i] += score if misses[j, i] == 0 else 0.0
