"""Many short texts joined into one cell per group, without a Python call per row."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc


def texts_at(labels: Sequence[str] | np.ndarray, codes: np.ndarray) -> pa.Array:
    """Return the label of each code."""
    return pa.array(labels, pa.large_string()).take(codes)


def join_runs(texts: pa.Array, lengths: np.ndarray, separator: str) -> pd.Series:
    """Join each run of consecutive texts. A run of length 0 gives the empty text."""
    runs = pa.LargeListArray.from_arrays(np.append(0, np.cumsum(lengths)).astype(np.int64), texts)
    return pd.Series(pc.binary_join(runs, pa.scalar(separator, pa.large_string())), dtype="str")
