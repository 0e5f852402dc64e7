"""Reading a published set as some of the items of the original one."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
import pandas as pd

from reidlib.data.generalized.cover import Cover, expand
from reidlib.data.generalized.raw_index import texts_of
from reidlib.data.generalized.subject import Subject

_MOST_PAIRS = 3_000_000


def as_subsets(subject: Subject, cover: Cover) -> Iterator[Cover]:
    """Yield the cover of the same items in any order, then of all supersets; nothing if that would be too large."""
    if subject.pair.kind != "set":
        return
    labels = _items(texts_of(subject.pair.anon, np.flatnonzero(subject.shown)), subject.pair.split)
    values = _items(subject.index.texts, subject.pair.split)
    if labels.empty or values.empty:
        return
    items = pd.factorize(pd.concat([labels, values]))[0]
    width = len(cover.raw_counts)
    owned = np.unique(items[len(labels) :] * width + values.index.to_numpy())
    wanted = np.unique(labels.index.to_numpy() * len(items) + items[: len(labels)])
    owners, wanted_items = np.divmod(wanted, len(items))
    if (pairs := _supersets(owners, wanted_items, owned, width)) is None:
        return
    label, value = pairs
    same_size = np.bincount(owners)[label] == np.bincount(owned % width)[value]
    yield Cover.of_pairs(label[same_size], value[same_size], subject.n_codes, cover.raw_counts)
    yield Cover.of_pairs(label, value, subject.n_codes, cover.raw_counts)


def _items(texts: pd.Series, split: str) -> pd.Series:
    items = texts.str.split(split, regex=False).explode().astype("str").str.strip()
    return items[items != ""]


def _supersets(
    owners: np.ndarray, items: np.ndarray, owned: np.ndarray, width: int
) -> tuple[np.ndarray, np.ndarray] | None:
    """Start from the RAW sets that have each label's rarest item, and strike out those that lack another.

    `owned` is sorted, and holds item * width + RAW code for each item of each RAW set.
    """
    first, end = np.searchsorted(owned, items * width), np.searchsorted(owned, (items + 1) * width)
    order = np.lexsort((end - first, owners))
    owners, items, first, end = owners[order], items[order], first[order], end[order]
    rarest = np.flatnonzero(np.diff(owners, prepend=-1))
    if (end - first)[rarest].sum() > _MOST_PAIRS:
        return None
    label, position = expand(first[rarest], end[rarest])
    at, value = rarest[label], owned[position] % width
    is_last, found = np.diff(owners, append=-1) != 0, []
    while True:
        done = is_last[at]
        found.append((owners[at[done]], value[done]))
        at, value = at[~done] + 1, value[~done]
        if not len(at):
            return np.concatenate([pair[0] for pair in found]), np.concatenate([pair[1] for pair in found])
        needed = items[at] * width + value
        has = owned[np.searchsorted(owned, needed).clip(max=len(owned) - 1)] == needed
        at, value = at[has], value[has]
