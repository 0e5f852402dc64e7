"""Terms over a few numbers for each row."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd

from reidlib.engine.compile import kernel
from reidlib.engine.terms import Lookup, Weighted

_CHUNK = 512


class RelativeGap(Weighted):
    """weight · |raw - anon| / max(raw, anon, 1)."""

    raw_fields, anon_fields = ("raw",), ("anon",)

    def __init__(self, raw: Any, anon: Any, weight: float = 1.0) -> None:
        self.raw, self.anon = np.array(raw, dtype=np.float64), np.array(anon, dtype=np.float64)
        self.weight = float(weight)

    def at(self, anon_rows: np.ndarray, raw_rows: np.ndarray) -> np.ndarray:
        raw, anon = self.raw[raw_rows], self.anon[anon_rows]
        with np.errstate(invalid="ignore"):
            return self.weight * (np.abs(raw - anon) / np.maximum(np.maximum(raw, anon), 1))

    def add(self, start: int, stop: int, out: np.ndarray) -> None:
        _add_relative(self.raw, self.anon[start:stop], self.weight, out)


class Disagreement(Lookup):
    """weight · the number of places in which two signatures differ. Codes point to the lines of `signatures`."""

    def __init__(self, raw_codes: Any, anon_codes: Any, signatures: np.ndarray, weight: float = 1.0) -> None:
        raw_used, raw_codes = np.unique(raw_codes, return_inverse=True)
        self.differences = _Differences(signatures, raw_used)
        super().__init__(raw_codes, anon_codes, self.differences, weight)

    def at(self, anon_rows: np.ndarray, raw_rows: np.ndarray) -> np.ndarray:
        counts, raw = np.empty(len(anon_rows)), self.differences.raw_used[self.raw_codes[raw_rows]]
        _count_pairs(self.differences.signatures, self.anon_codes[anon_rows], raw, counts)
        return self.weight * counts


class _Differences:
    def __init__(self, signatures: np.ndarray, raw_used: np.ndarray) -> None:
        # Only equality matters, so each place's values are renumbered; short integers compare twice as fast.
        codes = np.column_stack([pd.factorize(place)[0] for place in signatures.T])
        narrow = max(codes.max(initial=0), codes.shape[1]) < 2**16
        self.signatures, self.raw_used = codes.astype(np.uint16 if narrow else np.uint32, order="C"), raw_used
        # [chunk, place, RAW signature]: a chunk stays in the cache while a whole block is compared with it.
        padded = np.resize(raw_used, -(-len(raw_used) // _CHUNK) * _CHUNK).reshape(-1, _CHUNK)
        self.chunks = np.ascontiguousarray(self.signatures[padded].transpose(0, 2, 1))

    def __call__(self, anon_codes: np.ndarray) -> np.ndarray:
        small = self.signatures.shape[1] < 256
        table = np.empty((len(anon_codes), len(self.chunks) * _CHUNK), dtype=np.uint8 if small else np.float64)
        _count_rows(self.chunks, self.signatures[anon_codes], np.empty(_CHUNK, self.chunks.dtype), table)
        return table


@kernel
def _add_relative(raw: np.ndarray, anon: np.ndarray, weight: float, out: np.ndarray) -> None:
    for j in range(len(anon)):
        value, floor = anon[j], max(anon[j], 1.0)
        for i in range(len(raw)):
            out[j, i] += weight * (abs(raw[i] - value) / (raw[i] if raw[i] > floor else floor))


@kernel
def _count_pairs(signatures: np.ndarray, anon: np.ndarray, raw: np.ndarray, counts: np.ndarray) -> None:
    for pair in range(len(counts)):
        first, second, count = anon[pair], raw[pair], 0
        for place in range(signatures.shape[1]):
            count += signatures[first, place] != signatures[second, place]
        counts[pair] = count


@kernel
def _count_rows(chunks: np.ndarray, anon: np.ndarray, counts: np.ndarray, table: np.ndarray) -> None:
    for chunk in range(len(chunks)):
        for j in range(len(anon)):
            counts[:] = 0
            n_in_fours = anon.shape[1] // 4 * 4
            for place in range(0, n_in_fours, 4):
                a, b, c, d = anon[j, place], anon[j, place + 1], anon[j, place + 2], anon[j, place + 3]
                for i in range(len(counts)):
                    first_two = (chunks[chunk, place, i] != a) + (chunks[chunk, place + 1, i] != b)
                    counts[i] += first_two + (chunks[chunk, place + 2, i] != c) + (chunks[chunk, place + 3, i] != d)
            for place in range(n_in_fours, anon.shape[1]):
                value = anon[j, place]
                for i in range(len(counts)):
                    counts[i] += chunks[chunk, place, i] != value
            for i in range(len(counts)):
                table[j, np.uint64(chunk * _CHUNK + i)] = counts[i]
