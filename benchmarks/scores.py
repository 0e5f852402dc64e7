"""Each kind of score, from two tables to an evaluation, beside the baseline at the same size.

python -m benchmarks.scores [--rows 10000]
"""

from __future__ import annotations

import argparse
import time
import warnings
from collections.abc import Callable
from typing import Any

import reidlib
from benchmarks.baseline import cdist_seconds
from benchmarks.people import N_FILMS, customers_with_history

NUMBERS = ["AGE", "INCOME", "HEIGHT"]
FILMS = [f"FILM{number}" for number in range(N_FILMS)]
KINDS: dict[str, Callable[[Any], Any]] = {
    "num": lambda pairs: reidlib.score_num(pairs, "INCOME"),
    "char (names)": lambda pairs: reidlib.score_char(pairs, "NAME"),
    "rank": lambda pairs: reidlib.score_num_rank(pairs, "INCOME"),
    "dist": lambda pairs: reidlib.score_dist(pairs, "AMOUNTS"),
    "count": lambda pairs: reidlib.score_count(pairs),
    "span": lambda pairs: reidlib.score_span(pairs, "AMOUNTS"),
    "profile (24 hours)": lambda pairs: reidlib.score_profile(pairs, "HOURS"),
    "idf": lambda pairs: reidlib.score_idf(pairs, "POSTCODE"),
    "idf_match": lambda pairs: reidlib.score_idf_match(pairs, ["POSTCODE", "TOWN", "AGE"]),
    "jaccard": lambda pairs: reidlib.score_jaccard(pairs, "BASKET"),
    "minhash": lambda pairs: reidlib.score_minhash(pairs, "BASKET"),
    "mahalanobis": lambda pairs: reidlib.score_mahalanobis(pairs, NUMBERS, ridge_scale="column"),
    "containment": lambda pairs: reidlib.score_containment(pairs, ["BAND", "AREA", "TOWN"]),
    "scoreboard (200 films)": lambda pairs: reidlib.score_scoreboard(pairs, FILMS, tolerance=1),
    "multi, screened": lambda pairs: reidlib.score_multi(pairs, NUMBERS),
    "multi, zscore": lambda pairs: reidlib.score_multi(pairs, NUMBERS, normalize="zscore", screen="none"),
    "multi, rank": lambda pairs: reidlib.score_multi(pairs, NUMBERS, normalize="rank", screen="none"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=10_000)
    n_rows = parser.parse_args().rows
    warnings.simplefilter("ignore", reidlib.ProblemWarning)
    small, tables = customers_with_history(300), customers_with_history(n_rows)
    baseline = cdist_seconds(n_rows)
    print(f"{n_rows:,} x {n_rows:,}: cdist with argmin {baseline:.2f} s; the limit is 5 times that")
    print(f"{'score':24}{'seconds':>8}{'CPU s':>8}{'/ cdist':>9}{'success':>9}")
    for name, score in KINDS.items():
        reidlib.reid_evaluate(score(reidlib.join_raw_anon_data(*small)))  # compiles the kernels, or loads them
        started, cpu = time.perf_counter(), time.process_time()
        rate = reidlib.reid_evaluate(score(reidlib.join_raw_anon_data(*tables))).success_analytic
        seconds, cpu = time.perf_counter() - started, time.process_time() - cpu
        print(f"{name:24}{seconds:8.2f}{cpu:8.2f}{seconds / baseline:9.2f}{rate:9.3f}")


if __name__ == "__main__":
    main()
