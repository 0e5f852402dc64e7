"""Columns written back from their codes, with new labels or new numbers."""

from __future__ import annotations

import numpy as np
import pandas as pd

from reidlib.data.cells import MISSING, Cells

BLANK = "*"
_MICROSECONDS_A_DAY = 86_400e6
_MOST_DECIMALS = 10


def with_labels(cells: Cells, labels: np.ndarray) -> pd.Series:
    """Return the column with a new text for each code. Missing cells stay missing."""
    texts = pd.array([None, *labels[1:]], dtype="str")
    return pd.Series(texts.take(cells.codes))


def with_numbers(cells: Cells, numbers: np.ndarray) -> pd.Series:
    """Return the column with a new number, or date, in each row that has one. Other text stays as it is."""
    if cells.is_date:
        seconds = np.round(numbers * _MICROSECONDS_A_DAY / 1e6)
        column = pd.Series(np.nan_to_num(seconds).astype("int64").astype("datetime64[s]")).mask(np.isnan(numbers))
    else:
        is_whole = bool(np.all((numbers % 1 == 0) & (np.abs(numbers) < 2**53)))
        column = pd.Series(numbers.astype("int64") if is_whole else numbers + 0.0)
    worded = np.isnan(numbers) & (cells.codes != MISSING)
    return as_text(column).mask(worded, cells.labels[cells.codes]) if worded.any() else column


def as_text(column: pd.Series) -> pd.Series:
    cells = Cells.of(column)
    return with_labels(cells, cells.labels)


def as_precise_as(cells: Cells, numbers: np.ndarray) -> np.ndarray:
    """Round to the decimals that the column has, so that ages stay whole and dates without a time get none."""
    own = cells.numbers[~np.isnan(cells.numbers)]
    for decimals in range(1 if cells.is_date else _MOST_DECIMALS):
        if np.allclose(own, np.round(own, decimals), rtol=1e-13, atol=0):
            return np.round(numbers, decimals)
    return numbers
