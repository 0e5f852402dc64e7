"""A whole assessment beside the baseline: of noisy rows made here, or of a given pair of files.

python -m benchmarks.assessment [--rows 32000]
python -m benchmarks.assessment RAW ANON [--key COLUMN]
"""

from __future__ import annotations

import argparse
import time
from pathlib import Path

import numpy as np
import pandas as pd

import reidlib
from benchmarks.baseline import cdist_seconds

BASELINE_ROWS, LIMIT = 32_000, 6


def noisy_release(n_rows: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return five numeric columns under four kinds of noise, shuffled, linked by ID. No two rows are equal."""
    rng = np.random.default_rng(0)
    height = rng.normal(168, 9, n_rows).round(1)
    raw = pd.DataFrame(
        {
            "ID": np.arange(n_rows),
            "AGE": rng.integers(18, 90, n_rows),
            "HEIGHT": height,
            "WEIGHT": rng.normal(height - 102, 9).round(1),
            "INCOME": rng.lognormal(10.5, 0.6, n_rows).round(),
            "SPEND": rng.lognormal(5, 0.8, n_rows).round(2),
        }
    )
    anon = raw.assign(
        AGE=raw.AGE + rng.integers(-2, 3, n_rows),
        HEIGHT=(raw.HEIGHT + rng.normal(0, 1.5, n_rows)).round(2),
        WEIGHT=(raw.WEIGHT + rng.laplace(0, 1.5, n_rows)).round(2),
        INCOME=(raw.INCOME * rng.normal(1, 0.08, n_rows)).round(),
        SPEND=(raw.SPEND + rng.normal(0, 15, n_rows)).round(2),
    )
    return raw, anon.iloc[rng.permutation(n_rows)].reset_index(drop=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="RAW and ANON")
    parser.add_argument("--key", help="the column that links the files; suggested when left out")
    parser.add_argument("--rows", type=int, default=BASELINE_ROWS)
    options = parser.parse_args()
    if len(options.files) not in (0, 2):
        parser.error("give both RAW and ANON, or neither")
    raw, anon = options.files or noisy_release(options.rows)
    reidlib.assess(*noisy_release(3_000), key="ID")  # compiles the kernels, or loads them
    baseline = cdist_seconds(BASELINE_ROWS if options.files else options.rows)
    started = time.perf_counter()
    found = reidlib.assess(raw, anon, key=options.key if options.files else "ID").to_dict()
    seconds = time.perf_counter() - started
    print(f"cdist with argmin, {BASELINE_ROWS if options.files else options.rows:,} rows a side: {baseline:.2f} s")
    limit = "" if options.files else f" (limit {LIMIT})"
    print(
        f"assess, {found['n_raw']:,} x {found['n_anon']:,}: {seconds:.2f} s, {seconds / baseline:.2f} of cdist{limit}"
    )
    print(", ".join(f"{name} {rate:.3f}" for name, rate in found["attacks"].items()))


if __name__ == "__main__":
    main()
