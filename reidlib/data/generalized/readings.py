"""Choosing among the readings of a column's labels where no hierarchy decides."""

from __future__ import annotations

import numpy as np

from reidlib.data.column_pair import ColumnPair
from reidlib.data.generalized.cover import Cover, union
from reidlib.data.generalized.evidence import Evidence
from reidlib.data.generalized.literal import match_labels, same_values
from reidlib.data.generalized.raw_index import RawIndex, texts_of
from reidlib.problems import Problem


def fit_readings(
    pair: ColumnPair, index: RawIndex, evidence: Evidence, blank: np.ndarray
) -> tuple[Cover, list[tuple[Problem, np.ndarray]]]:
    """Return the cover of the labels that are not blank, and a note for each choice with the codes that it changed."""
    same = same_values(index, pair.anon).only(~blank)
    new = ~blank & (same.n_rows == 0) & (np.isnan(pair.anon.numbers) | (pair.raw.is_date != pair.anon.is_date))
    return union([same, match_labels(index, texts_of(pair.anon, np.flatnonzero(new)), pair.anon.n_codes)]), []
