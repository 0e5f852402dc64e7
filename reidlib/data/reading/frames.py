"""Bring the columns of a data frame to the types of a table, or to text that is then read like a file's."""

from __future__ import annotations

import datetime as dt
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from reidlib.data.reading.number_text import LARGEST_EXACT, exact_spelling
from reidlib.data.reading.strings import TEXT, text_array

_SET_SEPARATOR = ":"


def frame_column(column: pd.Series) -> np.ndarray | pa.Array:
    """Return float64 or datetime64 values where the type says that is what they are, and otherwise text."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        spelled = text_array([*map(_spell, column.cat.categories.tolist()), ""])
        return spelled.take(column.cat.codes.to_numpy().astype(np.int64) % len(spelled))
    if isinstance(column.dtype, pd.StringDtype):
        return _as_text(pa.array(column))
    kind = column.dtype.kind
    if kind == "f":
        # 0.1 in single precision is 0.10000000149 in double; its shortest spelling is the value that was meant.
        values = pa.array(column)
        is_double = values.type == pa.float64()
        return (values if is_double else _as_text_or_null(values).cast(pa.float64())).to_numpy(zero_copy_only=False)
    if kind in "iu":
        numbers = column.to_numpy(dtype=float, na_value=np.nan)
        return _as_text(pa.array(column)) if (np.abs(numbers) >= LARGEST_EXACT).any() else numbers
    if isinstance(column.dtype, pd.DatetimeTZDtype):
        return _as_text(pa.array(column.astype("str")))
    if isinstance(column.dtype, np.dtype) and kind == "M":
        return column.to_numpy().astype("datetime64[us]")
    return text_array([_spell(cell) for cell in column.tolist()])


def _as_text_or_null(values: pa.Array | pa.ChunkedArray) -> pa.Array:
    texts = values.cast(TEXT)
    return texts.combine_chunks() if isinstance(texts, pa.ChunkedArray) else texts


def _as_text(values: pa.Array | pa.ChunkedArray) -> pa.Array:
    return _as_text_or_null(values).fill_null("")


def _spell(cell: Any) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, list | tuple | np.ndarray | set | frozenset):
        members = [_spell(member).removesuffix("e+0") for member in cell]
        return _SET_SEPARATOR.join(sorted(members) if isinstance(cell, set | frozenset) else members)
    if pd.isna(cell):
        return ""
    if isinstance(cell, bool | np.bool_):
        return "TRUE" if cell else "FALSE"
    if isinstance(cell, float | np.floating) or (isinstance(cell, Decimal) and cell != cell.to_integral_value()):
        return exact_spelling(float(cell))
    if isinstance(cell, dt.datetime):
        return cell.isoformat(sep=" ")
    return cell.decode(errors="backslashreplace") if isinstance(cell, bytes) else str(cell)
