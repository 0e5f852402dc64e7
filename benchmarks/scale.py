"""`reid assess` on a million rows a side, as its own process: python -m benchmarks.scale [ROWS]"""

from __future__ import annotations

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.baseline import cdist_seconds


def write_release(folder: Path, n_rows: int) -> list[str]:
    """Write three noisy numbers and two categories, with noise that leaves the rate where its interval is widest."""
    rng = np.random.default_rng(0)
    raw = pd.DataFrame(
        {
            "id": np.arange(n_rows),
            "height": rng.normal(168, 9, n_rows).round(1),
            "weight": rng.lognormal(4.2, 0.2, n_rows).round(1),
            "spend": rng.lognormal(6, 1, n_rows).round(2),
            "region": rng.choice([f"region {n}" for n in range(47)], n_rows),
            "plan": rng.choice(["free", "basic", "family", "pro"], n_rows, p=[0.4, 0.3, 0.2, 0.1]),
        }
    )
    anon = raw.assign(
        height=(raw["height"] + rng.normal(0, 0.8, n_rows)).round(1),
        weight=(raw["weight"] + rng.normal(0, 1.2, n_rows)).round(1),
        spend=(raw["spend"] * rng.normal(1, 0.08, n_rows)).round(2),
    ).sample(frac=1, random_state=0)
    raw.to_csv(folder / "raw.csv", index=False)
    anon.to_csv(folder / "anon.csv", index=False)
    return [str(folder / "raw.csv"), str(folder / "anon.csv")]


def main(n_rows: int) -> None:
    baseline = cdist_seconds(32_000)
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "reidlib", "assess", *write_release(Path(folder), n_rows), "--key", "id"]
        started = time.perf_counter()
        result = json.loads(subprocess.run([*command, "--json"], check=True, capture_output=True).stdout)
        seconds = time.perf_counter() - started
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    rate = result["success_rate"]
    low, high = result["interval"] or (rate, rate)
    print(f"baseline, 32,000 rows: {baseline:.2f} s")
    print(f"{n_rows:,} rows a side: {seconds:.1f} s = {seconds / baseline:.1f} x baseline (bound 25)")
    print(f"peak memory: {peak / 1e9:.2f} GB (bound 4)")
    print(f"rate {rate:.4f}, -{100 * (rate - low):.2f} / +{100 * (high - rate):.2f} points (bound 1 each way)")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000)
