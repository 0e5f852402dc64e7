"""Small made-up tables for tests of a whole assessment."""

import numpy as np
import pandas as pd


def people(n=300, seed=0):
    rng = np.random.default_rng(seed)
    return pd.DataFrame(
        {
            "id": np.arange(1000, 1000 + n),
            "age": rng.integers(20, 80, n),
            "sex": rng.choice(["F", "M"], n),
            "city": rng.choice([f"town {letter}" for letter in "abcdefgh"], n),
            "spend": rng.lognormal(5, 1, n).round(2),
            "diagnosis": rng.choice(["flu", "asthma", "gout"], n, p=[0.6, 0.3, 0.1]),
        }
    )


def banded(raw):
    """Ages in ten-year bands and no spending, so that the rate is the number of distinct rows over all rows."""
    return raw.drop(columns="spend").assign(age=[f"{age // 10 * 10}-{age // 10 * 10 + 9}" for age in raw["age"]])


def noisy(raw, seed=1):
    rng = np.random.default_rng(seed)
    n = len(raw)
    return raw.assign(age=(raw["age"] + rng.normal(0, 2, n)).round(1), spend=raw["spend"] * rng.normal(1, 0.1, n))


def shuffled(table, seed=2):
    return table.sample(frac=1, random_state=seed).reset_index(drop=True)


def written(folder, **tables):
    """Write each table as `<name>.csv` and return the paths as text."""
    for name, table in tables.items():
        table.to_csv(folder / f"{name}.csv", index=False)
    return [str(folder / f"{name}.csv") for name in tables]


def codes(result):
    return [problem.code for problem in result.problems]
