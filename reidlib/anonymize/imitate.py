"""Treat further people as an existing release treated the others, without knowing its recipe."""

from __future__ import annotations

import numpy as np
import pandas as pd

from reidlib.anonymize.rewrite import BLANK, as_precise_as, as_text, with_labels, with_numbers
from reidlib.data.column_pair import ColumnPair
from reidlib.data.generalized import Cover

_MOST_LABELS_TRIED = 500


def published_like(pair: ColumnPair, truth: np.ndarray, cover: Cover, raw_rows: np.ndarray) -> pd.Series:
    """Return what the release would have shown for these RAW rows, had they been published and not blanked.

    Each takes after a published person with the same value, or else the nearest: that person's label, or for noise
    that person's error. A value that no published label holds is shown as it is.
    """
    wanted = pair.raw.take(raw_rows)
    shown = np.flatnonzero((truth >= 0) & ~cover.blank[pair.anon.codes])
    if not len(shown):
        return with_labels(wanted, np.full(wanted.n_codes, BLANK, dtype=object))
    order = np.lexsort((pair.anon.codes[shown], pair.raw.codes[truth[shown]]))
    published, true = pair.anon.codes[shown][order], pair.raw.codes[truth[shown]][order]
    if (pair.same[published] == true).all():
        return with_labels(wanted, wanted.labels)

    first, last = np.searchsorted(true, wanted.codes), np.searchsorted(true, wanted.codes, side="right")
    has_twin = last > first
    lots = np.random.default_rng(0).random(len(pair.raw))[raw_rows]
    above, below = first.clip(max=len(true) - 1), (first - 1).clip(min=0)
    gaps = [np.abs(pair.raw.numbers[true[side]] - wanted.row_numbers) for side in (above, below)]
    nearest = np.where(gaps[0] < gaps[1], above, below)
    model = np.where(has_twin, first + (lots * (last - first)).astype(int), nearest)
    labels = pair.anon.labels[published[model]]

    lone = ~has_twin & ~cover.holds(published[model], wanted.codes)
    errors = pair.anon.numbers[published[model]] - pair.raw.numbers[true[model]]
    moved = lone & ~np.isnan(errors + wanted.row_numbers) & (pair.kind in ("number", "date"))
    if moved.any() and pair.anon.is_date == pair.raw.is_date:
        numbers = as_precise_as(pair.anon, wanted.row_numbers + errors)
        labels[moved] = as_text(with_numbers(wanted, numbers)).to_numpy(dtype=object)[moved]
        lone &= ~moved
    labels[lone] = _labels_holding(pair, cover, np.unique(published), wanted.codes[lone])
    return pd.Series(labels, dtype="str").replace("", None)


def _labels_holding(pair: ColumnPair, cover: Cover, in_use: np.ndarray, raw_codes: np.ndarray) -> np.ndarray:
    """Return a label in use that holds each code, or else its ancestor at the level in use, or else its own text."""
    labels = pair.raw.labels[raw_codes]
    if pair.hierarchy is not None:
        levels = [pair.hierarchy.at_level(pair.raw, level) for level in range(pair.hierarchy.n_levels)]
        used = set(pair.anon.labels[in_use])
        at_level = max(levels, key=lambda level: len(used.intersection(level)))[raw_codes]
        labels = np.where(pd.isna(at_level), labels, at_level)
    for code in in_use[np.argsort(cover.n_rows[in_use])][-_MOST_LABELS_TRIED:][::-1] if len(raw_codes) else ():
        labels[cover.holds(np.full(len(raw_codes), code), raw_codes)] = pair.anon.labels[code]
    return labels
