"""Blocking, scoring and evaluation at two sizes: time and memory must grow no faster than the pairs kept.

Run as `python -m benchmarks.blocking [SMALL LARGE]`. Blocks are equally large at both sizes, as postal areas are.
"""

from __future__ import annotations

import multiprocessing
import os
import sys
import tracemalloc
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

import reidlib
from benchmarks.baseline import cdist_seconds

_ROWS_IN_A_BLOCK = 10
_ITEMS_IN_A_BASKET = 8
_WARM_UP_ROWS = 1_000
_BLOCKINGS: dict[str, Callable[[pd.DataFrame, pd.DataFrame], Any]] = {
    "one key": lambda raw, anon: reidlib.block_candidates(raw, anon, "ZIP"),
    "two passes": lambda raw, anon: reidlib.block_candidates(raw, anon, [["ZIP"], ["SHOP"]]),
    "LSH": lambda raw, anon: reidlib.lsh_candidates(raw, anon, "ITEMS", n_hash=64, bands=16),
}


@dataclass(frozen=True)
class Run:
    n_pairs: int
    recall: float
    rate: float
    seconds: float  # of all cores together
    system_seconds: float  # the part of that spent in the kernel, mostly on fresh memory
    megabytes: float


def release(n_rows: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return a table, and its shuffled release with noise on age and spending and one item of each basket left out."""
    rng = np.random.default_rng(0)
    baskets = rng.integers(n_rows // 4, size=(n_rows, _ITEMS_IN_A_BASKET)).astype(str).tolist()
    raw = pd.DataFrame(
        {
            "ROW_NUMBER": np.arange(n_rows),
            "ZIP": rng.integers(n_rows // _ROWS_IN_A_BLOCK, size=n_rows),
            "SHOP": rng.integers(n_rows // _ROWS_IN_A_BLOCK, size=n_rows),
            "AGE": rng.integers(20, 80, n_rows),
            "SPEND": rng.normal(100, 20, n_rows),
            "ITEMS": [":".join(basket) for basket in baskets],
        }
    )
    anon = raw.assign(
        AGE=raw["AGE"] + rng.integers(-2, 3, n_rows),
        SPEND=raw["SPEND"] + rng.normal(0, 3, n_rows),
        ITEMS=[":".join(basket[1:]) for basket in baskets],
    )
    return raw, anon.sample(frac=1, random_state=1)


def attack(blocking: str, raw: pd.DataFrame, anon: pd.DataFrame) -> tuple[int, float, float]:
    pairs = _BLOCKINGS[blocking](raw, anon)
    scores = reidlib.score_multi(pairs, {"AGE": "num", "SPEND": "num"}, screen="none")
    return len(pairs), pairs.blocking.recall, reidlib.reid_evaluate(scores).success_released


def measure(blocking: str, n_rows: int) -> Run:
    warnings.simplefilter("ignore", reidlib.ProblemWarning)
    attack(blocking, *release(_WARM_UP_ROWS))
    raw, anon = release(n_rows)
    before = os.times()
    found = attack(blocking, raw, anon)
    after = os.times()
    # Tracing slows allocation, so memory has a run of its own.
    tracemalloc.start()
    attack(blocking, raw, anon)
    system = after.system - before.system
    return Run(*found, after.user - before.user + system, system, tracemalloc.get_traced_memory()[1] / 2**20)


def measure_afresh(blocking: str, n_rows: int) -> Run:
    """Use a new process: a small run would otherwise reuse memory that a large one must get from the system."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(measure, (blocking, n_rows))


def main(sizes: list[int]) -> None:
    baseline = cdist_seconds(sizes[0])
    print(f"cdist with argmin, {sizes[0]:,} x {sizes[0]:,}: {baseline:.2f} s")
    print(f"{'':12}     rows  pairs kept  recall   rate   CPU s  (system)  x cdist  peak MB")
    for blocking in _BLOCKINGS:
        small, large = runs = [measure_afresh(blocking, n_rows) for n_rows in sizes]
        for n_rows, run in zip(sizes, runs, strict=True):
            print(
                f"{blocking:12}{n_rows:9,}{run.n_pairs:12,}{run.recall:8.3f}{run.rate:7.3f}"
                f"{run.seconds:8.2f}{run.system_seconds:10.2f}{run.seconds / baseline:9.2f}{run.megabytes:9.0f}"
            )
        pairs, seconds, memory = (
            getattr(large, figure) / max(getattr(small, figure), 0.01) for figure in ("n_pairs", "seconds", "megabytes")
        )
        print(f"{'':12}growth: pairs x{pairs:.1f}, time x{seconds:.1f}, memory x{memory:.1f}")


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:3]] if len(sys.argv) > 2 else [32_000, 320_000])
