"""The loops that add the built-in terms to a tile. Each does the same arithmetic as its term's `at`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numba import uint32, uint64

from reidlib.engine.compile import kernel

# RAW rows taken at a time, so that their values and their part of the tile stay in the first-level cache.
_CHUNK = 512


class Fused:
    """Some `Gap` terms and then some `Lookup` terms over bytes, added in one trip through memory."""

    def __init__(self, gaps: Sequence[Any], lookups: Sequence[Any], n_anon: int, n_raw: int, most_rows: int) -> None:
        self.raw = np.array([gap.raw for gap in gaps]).reshape(len(gaps), n_raw)
        self.anon = np.array([gap.anon for gap in gaps]).reshape(len(gaps), n_anon).T.copy()
        self.settings = np.array([[gap.weight, gap.power, gap.missing] for gap in gaps]).reshape(len(gaps), 3)
        self.lookups, self.weights = lookups, np.array([lookup.weight for lookup in lookups])
        self.words = np.empty((len(lookups), -(-most_rows // 4), n_raw), dtype=np.uint32)
        self.packed = np.empty(max((lookup.table.shape[1] for lookup in lookups), default=0), dtype=np.uint32)

    def add(self, start: int, out: np.ndarray, base: float = np.nan) -> None:
        """Add the ANON rows from `start` on to `out`. With a `base`, first set all of `out` to it."""
        stop = start + len(out)
        for lookup, words in zip(self.lookups, self.words, strict=True):
            _pack_bytes(lookup.raw_codes, lookup.anon_codes[start:stop], lookup.table, self.packed, words)
        _add_fused(base, self.raw, self.anon[start:stop], self.settings, self.words, self.weights, out)


@kernel
def add_gap(raw: np.ndarray, anon: np.ndarray, weight: float, squared: bool, missing: float, out: np.ndarray) -> None:
    for j in range(len(anon)):
        value = anon[j]
        for i in range(len(raw)):
            gap = abs(raw[i] - value)
            gap = gap * gap if squared else gap
            out[j, i] += weight * (gap if gap == gap else missing)


@kernel
def add_unequal(raw: np.ndarray, anon: np.ndarray, cost: np.ndarray, weight: float, out: np.ndarray) -> None:
    for j in range(len(anon)):
        code, penalty = anon[j], weight * cost[j]
        for i in range(len(raw)):
            out[j, i] += 0.0 if raw[i] == code else penalty


@kernel
def add_looked_up(raw: np.ndarray, anon: np.ndarray, table: np.ndarray, weight: float, out: np.ndarray) -> None:
    for j in range(len(anon)):
        row = table[anon[j]]
        for i in range(len(raw)):
            out[j, i] += weight * row[raw[i]]


@kernel
def add_times(scores: np.ndarray, weight: float, out: np.ndarray) -> None:
    for j in range(out.shape[0]):
        for i in range(out.shape[1]):
            out[j, i] += weight * scores[j, i]


@kernel
def _pack_bytes(raw: np.ndarray, anon: np.ndarray, table: np.ndarray, packed: np.ndarray, words: np.ndarray) -> None:
    """Look up a table of bytes for four ANON rows at once, as look-ups cannot be vectorized.

    Byte k of words[g, i] becomes the entry of ANON row 4 g + k and RAW row i. `packed` is room for a row of the table.
    """
    last = len(anon) - 1
    for j in range(0, len(anon), 4):
        a, b, c, d = anon[j], anon[min(j + 1, last)], anon[min(j + 2, last)], anon[min(j + 3, last)]
        for code in range(table.shape[1]):
            packed[code] = table[a, code] | table[b, code] << 8 | table[c, code] << 16 | table[d, code] << 24
        for i in range(len(raw)):
            words[uint64(j // 4), i] = packed[raw[i]]


@kernel
def _add_fused(
    base: float,
    raw: np.ndarray,
    anon: np.ndarray,
    settings: np.ndarray,
    words: np.ndarray,
    weights: np.ndarray,
    out: np.ndarray,
) -> None:
    """Set `out` to `base`, unless that is NaN, and add some gaps and some packed tables, all in one visit to it.

    For the gaps `raw` is [gap, RAW row], `anon` is [ANON row, gap], and a line of `settings` is (weight, power,
    missing). For table k, words[k] comes from `_pack_bytes` and is multiplied by weights[k].
    """
    for start in range(0, out.shape[1], _CHUNK):
        first, stop = uint64(start), uint64(min(start + _CHUNK, out.shape[1]))
        for j in range(len(out)):
            if base == base:
                for i in range(first, stop):
                    out[j, i] = base
            for k in range(len(raw)):
                value, weight, squared, missing = anon[j, k], settings[k, 0], settings[k, 1] == 2, settings[k, 2]
                if missing == missing:
                    for i in range(first, stop):
                        gap = abs(raw[k, i] - value)
                        gap = gap * gap if squared else gap
                        out[j, i] += weight * (gap if gap == gap else missing)
                elif squared:
                    for i in range(first, stop):
                        out[j, i] += weight * ((raw[k, i] - value) * (raw[k, i] - value))
                else:
                    for i in range(first, stop):
                        out[j, i] += weight * abs(raw[k, i] - value)
            for k in range(len(weights)):
                weight, group, shift = weights[k], uint64(j // 4), uint32(8 * (j % 4))
                for i in range(first, stop):
                    out[j, i] += weight * np.int32(uint32(words[k, group, i] >> shift) & uint32(255))
