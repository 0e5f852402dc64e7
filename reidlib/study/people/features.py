"""The per-person columns that two logs give: sets of events, counts, times and means."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from reidlib.data.column_pair import Kind
from reidlib.study.people.events import Event, escaped, event_sets, joint
from reidlib.study.people.logs import Log, present_codes
from reidlib.study.people.pairing import Pairing
from reidlib.text import LANGUAGES, say

_NEAR_BINS = 12
# Times and amounts may have been moved a little, so fine ones are also compared at each of these numbers of bins.
_BLURS = (8, 64, 512)
_SECONDS_A_DAY = 86_400


@dataclass(frozen=True, eq=False)
class Feature:
    """One derived column, with a cell per person on each side."""

    name: str
    kind: Kind
    raw: pd.Series
    anon: pd.Series


def feature_name(statistic: str, column: str | None = None) -> str:
    """Name a derived column in both languages at once, since a saved study must not depend on the language."""
    label = " / ".join(say(f"people.feature.{statistic}", language) for language in LANGUAGES)
    return label if column is None else f"{column} ({label})"


def as_dates(days: pd.Series) -> pd.Series:
    return pd.to_datetime((days * _SECONDS_A_DAY).round(), unit="s")


def log_features(pairs: Sequence[Pairing], raw: Log, anon: Log) -> list[Feature]:
    """Return the sets, the most detailed first, and then the numbers."""
    fine = [Event.of(pair, anon.frame[pair.anon_column]) for pair in pairs]
    ways = [pair.grain.way for pair in pairs]
    events = [event.binned(_NEAR_BINS) if way == "near" else event for event, way in zip(fine, ways, strict=True)]
    exact = [way not in ("near", "renamed") for way in ways]
    features = [set_feature([joint([events[at] for at in some])], raw, anon) for some in _combinations(events, exact)]
    if blurred := _blurred([event for event, way in zip(fine, ways, strict=True) if way != "renamed"]):
        features.append(set_feature(blurred, raw, anon, "≈"))
    features.append(Feature(feature_name("rows"), "number", pd.Series(raw.n_rows_each), pd.Series(anon.n_rows_each)))
    for pair, event in zip(pairs, fine, strict=True):
        features += _summaries(pair, event, raw, anon)
    return features


def set_feature(events: Sequence[Event], raw: Log, anon: Log, mark: str = "") -> Feature:
    return Feature(f"{mark}{{{events[0].name}}}", "set", *event_sets(events, raw, anon))


def _combinations(events: Sequence[Event], exact: Sequence[bool]) -> list[tuple[int, ...]]:
    """Choose which columns to join: all, the most telling ones in twos and threes, and each alone.

    One altered column spoils every joint event that it is part of, so no column is in all of them.
    """
    varied = [at for at, event in enumerate(events) if event.bits > 0] or list(range(len(events)))
    telling = sorted(sorted(varied, key=lambda at: (not exact[at], -events[at].bits))[:3])
    whole = [at for at in varied if exact[at]]
    chosen = [tuple(whole), tuple(telling), *itertools.combinations(telling, 2), *((at,) for at in range(len(events)))]
    return sorted((some for some in dict.fromkeys(chosen) if some), key=lambda some: -len(some))


def _blurred(events: Sequence[Event]) -> list[Event]:
    """Return the joint event of the most telling columns at several grains, so that near values share some tokens."""
    telling = sorted(events, key=lambda event: -event.bits)[:3]
    telling = [event for event in events if event in telling and event.bits > 0]
    most_values = max((np.count_nonzero(event.shares) for event in telling if event.is_ordered), default=0)
    if most_values < 3:
        return []
    levels = [joint([event.binned(n_bins) for event in telling]) for n_bins in _BLURS if 2 * n_bins < most_values]
    return levels + [joint([event.paired(offset) for event in telling]) for offset in (0, 1) if len(levels) < 2]


def _summaries(pair: Pairing, event: Event, raw: Log, anon: Log) -> Iterator[Feature]:
    name, logs = pair.anon_column, (raw, anon)
    if pair.grain.way == "renamed":
        counts = (log.n_distinct(present_codes(side)) for log, side in zip(logs, (pair.raw, pair.anon), strict=True))
        yield Feature(feature_name("distinct", name), "number", *map(pd.Series, counts))
    if not event.is_ordered:
        return
    if pair.grain.way == "near":
        numbers = [pair.raw.cells.row_numbers, pair.anon.cells.row_numbers]
    else:
        numbers = np.split(pair.anon.cells.numbers[event.tokens], [len(raw.person)])

    def summary(statistic: str) -> list[pd.Series]:
        return [log.summary(values, statistic) for log, values in zip(logs, numbers, strict=True)]

    if not pair.anon.cells.is_date:
        yield Feature(feature_name("mean", name), "number", *(means.round(9) for means in summary("mean")))
        return
    first, last = summary("min"), summary("max")
    yield Feature(feature_name("first", name), "date", *map(as_dates, first))
    spans = ((stop - start).round(5) for start, stop in zip(first, last, strict=True))
    yield Feature(feature_name("span", name), "number", *spans)
    yield set_feature([_gaps(name, numbers, logs)], raw, anon, "Δ")


def _gaps(name: str, days: Sequence[np.ndarray], logs: Sequence[Log]) -> Event:
    """Return the time since the person's event before, which survives moving all of a person's dates alike."""
    gaps = []
    for log, times in zip(logs, days, strict=True):
        order = np.lexsort((times, log.person))
        since = np.full(len(times), np.nan)
        since[order[1:]] = np.where(np.diff(log.person[order]) == 0, np.diff(times[order]), np.nan)
        gaps.append(np.rint(since * _SECONDS_A_DAY))
    seconds = np.concatenate(gaps)
    tokens, distinct = pd.factorize(np.where(seconds > 0, seconds, np.nan), sort=True)
    unit, length = next(
        (unit, length)
        for unit, length in (("d", _SECONDS_A_DAY), ("min", 60), ("s", 1))
        if not (distinct % length).any()
    )
    labels = pd.Series(np.append(0, distinct // length).astype(np.int64)).astype("str") + unit
    return Event(name, tokens + 1, escaped(labels))
