"""One quarter's admissions to a hospital. The release is 5-anonymous, and still names the day of each admission."""

from __future__ import annotations

import numpy as np
import pandas as pd

from reidlib.data.cells import Cells
from reidlib.data.hierarchy import Hierarchy, band_hierarchy, prefix_hierarchy
from reidlib.data.samples.sample import Random, Sample, draw, shuffled

_N = 2000
_K = 5
_ZIP_CODES = (
    "02139 02138 02143 02144 02141 02145 02140 02155 02148 02149 02134 02135 02472 02474 02478 02446 02453 "
    "02458 02420 02176 01801 01890 01803 01880 01742 01760 01701"
)
_STATUSES = {
    "Married": "Partnered",
    "Living together": "Partnered",
    "Single": "Not partnered",
    "Divorced": "Not partnered",
    "Widowed": "Not partnered",
}
_FAMILY_NAMES = (
    "Smith Johnson Williams Brown Garcia Miller Davis Sullivan Murphy Rodriguez Lee Nguyen Chen Silva Patel Kelly "
    "Martin Walsh Cohen Clark Lopez Kim Russo Pierre"
)
_GIVEN_NAMES = {
    "Female": "Mary Linda Susan Maria Karen Sarah Emily Ana Grace Helen Laura Mei Priya Nancy Olivia Ruth",
    "Male": "James John Robert Michael David Jose Daniel Paul Wei Kevin Thomas Mark Luis Noah Raj Peter",
}
# The level of each quasi-identifier, tried in turn on the people who are not yet in a group of k.
_LADDER = (
    {"age": 1, "zip": 2, "marital_status": 1},
    {"age": 2, "zip": 2, "marital_status": 1},
    {"age": 2, "zip": 3, "marital_status": 2},
)


def patients() -> Sample:
    rng = Random(2)
    raw = _admissions(rng)
    hierarchies = {
        "age": band_hierarchy(Cells.of(raw["age"]), (10, 20), top=80),
        "zip": prefix_hierarchy(Cells.of(raw["zip"]), (4, 3, 2)),
        "marital_status": Hierarchy.from_rows((status, group, "*") for status, group in _STATUSES.items()),
    }
    anon = raw.drop(columns="name")
    anon[["sex", *hierarchies]] = _k_anonymous(raw, hierarchies)
    return Sample(raw, shuffled(rng, anon), hierarchies=hierarchies)


def _k_anonymous(raw: pd.DataFrame, hierarchies: dict[str, Hierarchy]) -> pd.DataFrame:
    """Coarsen each person only as far as it takes to join k others, and blank those who never do."""
    published = pd.DataFrame("*", index=raw.index, columns=["sex", *hierarchies])
    waiting = raw
    for levels in _LADDER:
        labels = waiting[["sex"]].copy()
        for column, level in levels.items():
            cells = Cells.of(waiting[column])
            labels[column] = hierarchies[column].at_level(cells, level)[cells.codes]
        hidden = labels.groupby(list(labels.columns))["sex"].transform("size") >= _K
        published.loc[labels.index[hidden]] = labels[hidden]
        waiting = waiting[~hidden]
    return published


def _admissions(rng: Random) -> pd.DataFrame:
    age = (18 + 79 * rng.beta(2.3, 1.9, _N)).astype(int)
    sex = draw(rng, {"Female": np.where((age < 42) | (age > 80), 64, 48), "Male": 48}, _N)
    statuses = {
        "Married": np.clip(age - 20, 1, 30) * 1.7,
        "Living together": np.where(age < 45, 14, 4),
        "Single": 9 + 110 * np.exp((18 - age) / 11),
        "Divorced": 13.0 * (age > 33),
        "Widowed": np.maximum(age - 58, 0) * np.where(sex == "Female", 1.8, 0.7),
    }
    days = pd.date_range("2024-01-01", "2024-03-31")
    family = draw(rng, {name: 1 / (rank + 6) for rank, name in enumerate(_FAMILY_NAMES.split())}, _N)
    return pd.DataFrame(
        {
            "record_id": [f"P{number:05}" for number in np.sort(rng.choice(90_000, _N, replace=False)) + 10_000],
            "name": [f"{rng.choice(_GIVEN_NAMES[s].split())} {name}" for name, s in zip(family, sex, strict=True)],
            "sex": sex,
            "age": age,
            "zip": draw(rng, {code: 1 / (rank + 5) for rank, code in enumerate(_ZIP_CODES.split())}, _N),
            "marital_status": draw(rng, statuses, _N),
            "admission_date": draw(rng, {f"{day:%Y-%m-%d}": 1 if day.weekday() < 5 else 0.45 for day in days}, _N),
            "diagnosis": _diagnoses(rng, age, sex == "Female"),
        }
    )


def _diagnoses(rng: Random, age: np.ndarray, is_woman: np.ndarray) -> np.ndarray:
    old = (age / 60) ** 3
    weights = {
        "Heart failure": 17 * old,
        "Pneumonia": 6 + 10 * old,
        "Diabetes": 6 + 4 * old,
        "Stroke": 7 * old,
        "Hip fracture": np.where(is_woman, 4, 2) * old**2,
        "Childbirth": 55.0 * (is_woman & (age < 43)),
        "Appendicitis": np.where(age < 45, 7, 2),
        "Depression": np.where(age < 55, 9, 3),
        "Alcohol dependence": np.where(is_woman, 2, 6) * (age < 72),
        "Breast cancer": 5.0 * (is_woman & (age > 38)),
        "Prostate cancer": 5.0 * (~is_woman & (age > 54)),
        "HIV": np.where(is_woman, 0.5, 1.6) * (age < 66),
    }
    return draw(rng, weights, len(age))
