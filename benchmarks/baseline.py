"""The yardstick of every benchmark: SciPy's nearest neighbour on five columns, timed on the same machine."""

from __future__ import annotations

import sys
import time

import numpy as np
from scipy.spatial.distance import cdist

_PAIRS_AT_ONCE = 2**22


def cdist_seconds(n_rows: int) -> float:
    """Time cityblock `cdist` with `argmin` over n_rows x n_rows pairs, in blocks small enough to be at its best."""
    rng = np.random.default_rng(0)
    raw, anon = rng.random((2, n_rows, 5))
    step = max(1, _PAIRS_AT_ONCE // n_rows)
    buffer = np.empty((step, n_rows))
    started = time.perf_counter()
    for start in range(0, n_rows, step):
        block = anon[start : start + step]
        cdist(block, raw, "cityblock", out=buffer[: len(block)]).argmin(axis=1)
    return time.perf_counter() - started


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else 32_000
    print(f"cdist with argmin, {size:,} x {size:,}: {cdist_seconds(size):.2f} s")
