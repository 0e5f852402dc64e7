"""A skewed table of customers and a lightly perturbed release of it, for the library's benchmarks."""

from __future__ import annotations

import numpy as np
import pandas as pd

N_FILMS = 200
_SYLLABLES = [consonant + vowel for consonant in "kstnhmyrwgzd" for vowel in "aiueo"]


def customers(n_rows: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return RAW and a shuffled ANON with three numeric and two text columns. Hardly any two rows are the same."""
    rng = np.random.default_rng(1)
    postcodes = np.array([f"{code:07d}" for code in rng.choice(10**7, max(2, n_rows // 5), replace=False)])
    towns = np.array(["".join(rng.choice(_SYLLABLES, rng.integers(2, 6))) for _ in range(800)])
    raw = pd.DataFrame(
        {
            "ROW_NUMBER": np.arange(n_rows) + 1,
            "AGE": rng.normal(46, 16, n_rows).clip(18, 95).round(),
            "INCOME": rng.lognormal(15.2, 0.5, n_rows).round(-3),
            "HEIGHT": rng.normal(165, 9, n_rows).round(1),
            "POSTCODE": rng.choice(postcodes, n_rows),
            "TOWN": towns[_skewed(rng, len(towns), n_rows)],
        }
    )
    anon = raw.assign(
        AGE=raw["AGE"] + rng.integers(-2, 3, n_rows),
        INCOME=(raw["INCOME"] * rng.normal(1, 0.05, n_rows)).round(-3),
        HEIGHT=(raw["HEIGHT"] + rng.normal(0, 2, n_rows)).round(1),
        POSTCODE=raw["POSTCODE"].mask(rng.random(n_rows) < 0.2, rng.choice(postcodes, n_rows)),
    )
    return raw, anon.sample(frac=1, random_state=2, ignore_index=True)


def customers_with_history(n_rows: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the same with names, purchases, film ratings and generalized columns."""
    rng, (raw, anon) = np.random.default_rng(3), customers(n_rows)
    anon = anon.sort_values("ROW_NUMBER", ignore_index=True)
    lengths = rng.geometric(1 / 18, n_rows) + 1
    kept = [np.append(True, rng.random(length - 1) < 0.8) for length in lengths]
    lists = {
        "BASKET": [_skewed(rng, 4000, length) for length in lengths],
        "AMOUNTS": [rng.lognormal(7, 1, length).astype(int) for length in lengths],
        "HOURS": [rng.normal(rng.uniform(8, 22), 3, length).astype(int) % 24 for length in lengths],
    }
    for name, rows in lists.items():
        raw[name] = [":".join(map(str, row)) for row in rows]
        anon[name] = [":".join(map(str, row[keep])) for row, keep in zip(rows, kept, strict=True)]
    raw["ROWCOUNT"], anon["ROWCOUNT"] = lengths, [keep.sum() for keep in kept]
    raw["NAME"] = [" ".join("".join(rng.choice(_SYLLABLES, rng.integers(2, 5))) for _ in "ab") for _ in lengths]
    anon["NAME"] = raw["NAME"].str[:-1]
    raw["BAND"], anon["BAND"] = raw["AGE"], [f"[{age // 5 * 5:.0f},{age // 5 * 5 + 5:.0f})" for age in raw["AGE"]]
    raw["AREA"], anon["AREA"] = raw["POSTCODE"], raw["POSTCODE"].str[:3] + "****"
    seen = rng.random((n_rows, N_FILMS)) < 0.6 / np.arange(1, N_FILMS + 1) ** 0.5
    stars = pd.DataFrame(np.where(seen, rng.integers(1, 6, seen.shape), np.nan)).add_prefix("FILM")
    return raw.join(stars), anon.join(stars.mask(rng.random(seen.shape) < 0.3))


def _skewed(rng: np.random.Generator, n_values: int, size: int) -> np.ndarray:
    """Draw from 0 to n_values - 1 with odds that fall roughly as 1 / (value + 5)."""
    return (5 * (1 + n_values / 5) ** rng.random(size) - 5).astype(int)
