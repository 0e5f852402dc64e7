"""Terms over sparse vectors, such as baskets and ratings. Only the entries that two rows share cost any work."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from reidlib.engine.compile import kernel
from reidlib.engine.terms import Weighted

# A few units in the last place: 1.1 - 1.0 is within a tolerance of 0.1, though in floats it is a little more.
_ROUNDING = 2.0**-50


class Agree(IntEnum):
    """What a column that both rows have, with values r and a, adds to their overlap I."""

    LESSER = 0  # min(r, a)
    PRODUCT = 1  # r · a
    STEP = 2  # the column's worth if |r - a| is within its tolerance
    LINEAR = 3  # the column's worth times 1 - |r - a| / tolerance, if that is positive


class Finish(IntEnum):
    """The score, from I and the two rows' overlaps R and A with themselves."""

    TVERSKY = 0  # 1 - I / (I + alpha (R - I) + beta (A - I))
    SMALLER = 1  # 1 - I / min(R, A)
    DIFFERENCE = 2  # R + A - 2 I
    NEGATED = 3  # -I


@dataclass(frozen=True, eq=False)
class Rule:
    """How two sparse vectors are compared. The default is the Jaccard distance of two sets."""

    agree: Agree = Agree.LESSER
    finish: Finish = Finish.TVERSKY
    alpha: float = 1.0
    beta: float = 1.0
    worth: np.ndarray | None = None  # per column
    tolerance: np.ndarray | None = None  # per column


class _Lines(NamedTuple):
    offsets: np.ndarray
    places: np.ndarray
    values: np.ndarray


class _Settings(NamedTuple):
    agree: int
    finish: int
    alpha: float
    beta: float
    worth: np.ndarray
    tolerance: np.ndarray


class Overlap(Weighted):
    """weight · a rule's score of two sparse vectors. Codes point to the rows of `vectors`; stored zeros count."""

    raw_fields, anon_fields = ("raw_codes",), ("anon_codes",)

    def __init__(
        self, raw_codes: Any, anon_codes: Any, vectors: Any, rule: Rule | None = None, weight: float = 1.0
    ) -> None:
        rule, vectors = rule or Rule(), sparse.csr_array(vectors, dtype=np.float64, copy=True)
        vectors.sum_duplicates()
        self.raw_used, raw_codes = np.unique(np.asarray(raw_codes, dtype=np.int64), return_inverse=True)
        self.raw_codes, self.anon_codes = raw_codes.astype(np.uint32), np.array(anon_codes, dtype=np.uint32)
        self.vectors, self.postings = _lines(vectors), _lines(vectors[self.raw_used].tocsc())
        owners = np.repeat(np.arange(vectors.shape[0]), np.diff(vectors.indptr))
        own = vectors.data**2 if rule.agree == Agree.PRODUCT else vectors.data
        self.sizes = np.bincount(owners, own, minlength=vectors.shape[0]).astype(np.float64)
        self.raw_sizes, self.weight = self.sizes[self.raw_used], float(weight)
        worth = np.full(vectors.shape[1], 1.0 if rule.worth is None else rule.worth, dtype=np.float64)
        tolerance = np.full(vectors.shape[1], 0.0 if rule.tolerance is None else rule.tolerance, dtype=np.float64)
        self.settings = _Settings(
            int(rule.agree), int(rule.finish), float(rule.alpha), float(rule.beta), worth, tolerance
        )

    def at(self, anon_rows: np.ndarray, raw_rows: np.ndarray) -> np.ndarray:
        scores, raw = np.empty(len(anon_rows)), self.raw_used[self.raw_codes[raw_rows]]
        _score_pairs(self.vectors, self.sizes, self.anon_codes[anon_rows], raw, self.settings, scores)
        return self.weight * scores

    def add(self, start: int, stop: int, out: np.ndarray) -> None:
        sides = self.vectors, self.sizes, self.anon_codes[start:stop], self.postings, self.raw_sizes, self.raw_codes
        _add_rows(*sides, self.settings, self.weight, np.empty(len(self.raw_used)), out)


def _lines(matrix: Any) -> _Lines:
    return _Lines(matrix.indptr.astype(np.uint64), matrix.indices.astype(np.uint32), matrix.data)


@kernel
def _agreement(r: float, a: float, agree: int, worth: float, tolerance: float) -> float:
    if agree == Agree.LESSER:
        return r if r < a else a
    if agree == Agree.PRODUCT:
        return r * a
    gap = abs(r - a)
    if agree == Agree.LINEAR and tolerance > 0:
        share = 1 - gap / tolerance
        return worth * (share if share > 0 else 0.0)
    return worth * (gap <= tolerance + _ROUNDING * max(abs(r), abs(a)))


@kernel
def _finished(shared: float, r: float, a: float, finish: int, alpha: float, beta: float) -> float:
    if finish == Finish.NEGATED:
        return -shared
    if finish == Finish.DIFFERENCE:
        difference = r + a - 2 * shared
        return difference if difference > 0 else 0.0
    whole = shared + alpha * (r - shared) + beta * (a - shared) if finish == Finish.TVERSKY else (r if r < a else a)
    return 1 - shared / whole if whole > 0 else (1.0 if r + a > 0 else 0.0)


@kernel
def _add_rows(
    vectors: _Lines,
    sizes: np.ndarray,
    anon: np.ndarray,
    postings: _Lines,
    raw_sizes: np.ndarray,
    raw: np.ndarray,
    settings: _Settings,
    weight: float,
    shared: np.ndarray,
    out: np.ndarray,
) -> None:
    agree, finish, alpha, beta, worths, tolerances = settings
    offsets, holders, values = postings
    for j in range(len(anon)):
        shared[:] = 0
        for entry in range(vectors.offsets[anon[j]], vectors.offsets[anon[j] + 1]):
            column, value = vectors.places[entry], vectors.values[entry]
            worth, tolerance = worths[column], tolerances[column]
            for p in range(offsets[column], offsets[column + 1]):
                shared[holders[p]] += _agreement(values[p], value, agree, worth, tolerance)
        size = sizes[anon[j]]
        for i in range(len(shared)):
            shared[i] = _finished(shared[i], raw_sizes[i], size, finish, alpha, beta)
        for i in range(len(raw)):
            out[j, i] += weight * shared[raw[i]]


@kernel
def _score_pairs(
    vectors: _Lines, sizes: np.ndarray, anon: np.ndarray, raw: np.ndarray, settings: _Settings, scores: np.ndarray
) -> None:
    agree, finish, alpha, beta, worths, tolerances = settings
    offsets, columns, values = vectors
    for pair in range(len(scores)):
        shared, p, end = 0.0, np.int64(offsets[raw[pair]]), np.int64(offsets[raw[pair] + 1])
        for entry in range(offsets[anon[pair]], offsets[anon[pair] + 1]):
            column = columns[entry]
            while p < end and columns[p] < column:
                p += 1
            if p < end and columns[p] == column:
                shared += _agreement(values[p], values[entry], agree, worths[column], tolerances[column])
        scores[pair] = _finished(shared, sizes[raw[pair]], sizes[anon[pair]], finish, alpha, beta)
