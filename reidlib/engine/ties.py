"""The tie rule, on arrays.

In sorted order, finite neighbours a ≤ b are tied when b - a ≤ tolerance · max(1, |a|, |b|), and equal values always
are. Ties chain. Snapping replaces each value by the smallest of its chain.
"""

from __future__ import annotations

import math
from numbers import Real
from typing import Any

import numpy as np

from reidlib.problems import refusal

TOL = 2.0**-26


def checked_tolerance(tolerance: Any) -> float:
    """Refuse a tolerance that is not a finite number of at least 0."""
    if not isinstance(tolerance, Real) or not math.isfinite(tolerance) or float(tolerance) < 0:
        raise refusal("tie_tolerance", given=str(tolerance))
    return float(tolerance)


def chain_starts(ordered: np.ndarray, tolerance: float = TOL, unit: float = 1.0) -> np.ndarray:
    """Mark the ascending values that are not tied with the one before. `unit` stands for the rule's 1."""
    a, b = ordered[:-1], ordered[1:]
    starts = np.ones(len(ordered), dtype=bool)
    with np.errstate(invalid="ignore", over="ignore"):
        near = b - a <= tolerance * np.maximum(unit, np.maximum(np.abs(a), np.abs(b)))
    starts[1:] = ~((a == b) | (near & np.isfinite(a) & np.isfinite(b)))
    return starts


def snap(values: np.ndarray, tolerance: float = TOL, groups: np.ndarray | None = None) -> np.ndarray:
    """Snap values, in their own order; within each group if an integer is given for each. NaN stays NaN."""
    values = np.asarray(values, dtype=np.float64)
    order = np.argsort(values)
    if groups is not None:
        order = order[np.argsort(groups[order], kind="stable")]
    ordered = values[order]
    starts = chain_starts(ordered, checked_tolerance(tolerance))
    if groups is not None:
        starts[1:] |= np.diff(groups[order]) != 0
    snapped = np.empty(len(values))
    snapped[order] = ordered[starts][np.cumsum(starts) - 1]
    return snapped
