"""Levenshtein distance, worked out once for each pair of distinct texts."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from reidlib.engine.blocks import run_blocks
from reidlib.engine.terms import Lookup

_MOST_TABLE_BYTES = 2**26
_CELLS_AT_ONCE = 2**22


class EditDistance(Lookup):
    """weight · the edits that turn one text into the other. Codes point into `texts`; -1 is missing and scores NaN."""

    def __init__(self, raw_codes: Any, anon_codes: Any, texts: Sequence[str] | np.ndarray, weight: float = 1.0) -> None:
        raw_used, raw_codes = np.unique(np.asarray(raw_codes, dtype=np.int64), return_inverse=True)
        anon_used, anon_codes = np.unique(np.asarray(anon_codes, dtype=np.int64), return_inverse=True)
        labels = np.array([*texts, ""], dtype=object)
        self.edits = _Edits(labels[raw_used], labels[anon_used], raw_used < 0, anon_used < 0)
        super().__init__(raw_codes, anon_codes, self.edits, weight)

    def tabulated(self) -> EditDistance:
        """Return the term with all distances worked out, if they fit in 64 MB. Otherwise each block does its own."""
        codes, step = np.arange(len(self.edits.anon)), max(1, _CELLS_AT_ONCE // self.width)
        if not 0 < len(codes) * self.width * np.dtype(self.edits.dtype).itemsize <= _MOST_TABLE_BYTES:
            return self
        calls = [partial(self.edits, codes[start : start + step]) for start in range(0, len(codes), step)]
        return self.replaced(table=np.concatenate(list(run_blocks(calls))))

    def at(self, anon_rows: np.ndarray, raw_rows: np.ndarray) -> np.ndarray:
        if not callable(self.table):
            return super().at(anon_rows, raw_rows)
        keys = self.anon_codes[anon_rows].astype(np.int64) * self.width + self.raw_codes[raw_rows]
        place, distinct = pd.factorize(keys)
        return self.weight * self.edits.of_pairs(*np.divmod(distinct, self.width))[place]

    def extremes(self) -> tuple[float, float] | None:
        raw, anon = self.edits.raw[np.unique(self.raw_codes)], self.edits.anon[np.unique(self.anon_codes)]
        if self.edits.has_missing or set(raw).isdisjoint(anon):
            return None
        far = self.weight * _farthest(anon, raw, _farthest(raw, anon, 0))
        return min(0.0, far), max(0.0, far)


class _Edits:
    """The rows of the table of distances, on request."""

    def __init__(self, raw: np.ndarray, anon: np.ndarray, raw_missing: np.ndarray, anon_missing: np.ndarray) -> None:
        self.raw, self.anon, self.raw_missing, self.anon_missing = raw, anon, raw_missing, anon_missing
        self.has_missing = bool(raw_missing.any() or anon_missing.any())
        short = max(map(len, (*raw, *anon)), default=0) < 256
        self.dtype = np.uint8 if short and not self.has_missing else np.float64

    def __call__(self, anon_codes: np.ndarray) -> np.ndarray:
        table = _distances(self.anon[anon_codes], self.raw, self.dtype)
        if self.has_missing:
            table[self.anon_missing[anon_codes]] = table[:, self.raw_missing] = np.nan
        return table

    def of_pairs(self, anon_codes: np.ndarray, raw_codes: np.ndarray) -> np.ndarray:
        texts = self.anon[anon_codes].tolist(), self.raw[raw_codes].tolist()
        edits = process.cpdist(*texts, scorer=Levenshtein.distance).ravel()
        return np.where(self.anon_missing[anon_codes] | self.raw_missing[raw_codes], np.nan, edits)


def _distances(texts: np.ndarray, others: np.ndarray, dtype: Any) -> np.ndarray:
    return process.cdist(texts.tolist(), others.tolist(), scorer=Levenshtein.distance, dtype=dtype)


def _farthest(texts: np.ndarray, others: np.ndarray, known: int) -> int:
    """Raise `known` to the greatest distance of the pairs whose longer text is among `texts`.

    No pair is further apart than its longer text is long, so the search goes by falling length and can soon stop.
    """
    texts, step = np.array(sorted(texts, key=len, reverse=True), dtype=object), 64
    for start in range(0, len(texts), step):
        if len(texts[start]) <= known:
            break
        known = max(known, int(_distances(texts[start : start + step], others, np.int32).max()))
    return known
