"""The loops that add the built-in terms to a tile. Each does the same arithmetic as its term's `at`."""

from __future__ import annotations

import numpy as np
from numba import uint32, uint64

from reidlib.engine.compile import kernel

# RAW rows taken at a time, so that their values and their part of the tile stay in the first-level cache.
_CHUNK = 512


@kernel
def add_gaps(raw: np.ndarray, anon: np.ndarray, settings: np.ndarray, base: float, out: np.ndarray) -> None:
    """Add several gaps in one visit to `out`; or, unless `base` is NaN, overwrite it with `base` plus those gaps.

    `raw` is [gap, RAW row], `anon` is [ANON row, gap], and a line of `settings` is (weight, power, missing).
    """
    for start in range(0, raw.shape[1], _CHUNK):
        first, stop = uint64(start), uint64(min(start + _CHUNK, raw.shape[1]))
        for j in range(len(anon)):
            for k in range(len(raw)):
                value, weight, squared, missing = anon[j, k], settings[k, 0], settings[k, 1] == 2, settings[k, 2]
                if k == 0 and base == base:
                    for i in range(first, stop):
                        out[j, i] = base + weight * _gap(raw[k, i], value, squared, missing)
                else:
                    for i in range(first, stop):
                        out[j, i] += weight * _gap(raw[k, i], value, squared, missing)


@kernel
def _gap(raw: float, anon: float, squared: bool, missing: float) -> float:
    gap = abs(raw - anon)
    gap = gap * gap if squared else gap
    return gap if gap == gap else missing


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
def add_bytes(
    raw: np.ndarray, anon: np.ndarray, table: np.ndarray, weight: float, spare: np.ndarray, out: np.ndarray
) -> None:
    """Add from a table of bytes. Look-ups cannot be vectorized, so four ANON rows share each one, packed in a word.

    `spare` is uint32, as long as a row of the table and `raw` together.
    """
    packed, found, last = spare[: table.shape[1]], spare[table.shape[1] :], len(anon) - 1
    for j in range(0, len(anon), 4):
        a, b, c, d = anon[j], anon[min(j + 1, last)], anon[min(j + 2, last)], anon[min(j + 3, last)]
        for code in range(len(packed)):
            packed[code] = table[a, code] | table[b, code] << 8 | table[c, code] << 16 | table[d, code] << 24
        for i in range(len(raw)):
            found[i] = packed[raw[i]]
        for k in range(min(4, len(anon) - j)):
            shift = uint32(8 * k)
            for i in range(len(raw)):
                out[j + k, i] += weight * np.int32(uint32(found[i] >> shift) & uint32(255))


@kernel
def add_times(scores: np.ndarray, weight: float, out: np.ndarray) -> None:
    for j in range(out.shape[0]):
        for i in range(out.shape[1]):
            out[j, i] += weight * scores[j, i]
