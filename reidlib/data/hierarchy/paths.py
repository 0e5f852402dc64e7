"""The hierarchy of one column."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from reidlib.data.cells import MISSING, Cells, value_text
from reidlib.data.export import csv_bytes
from reidlib.data.generalized.cover import Cover, union
from reidlib.data.generalized.literal import match_labels, same_values
from reidlib.data.generalized.raw_index import RawIndex, folded, text_codes, texts_of
from reidlib.data.generalized.spellings import is_blank
from reidlib.problems import refusal

MAX_LEAVES = 200_000
MAX_LEVELS = 32


@dataclass(frozen=True)
class Hierarchy:
    """The coarser labels of a column's values. Each path starts at a leaf and ends at a root.

    A leaf is a value, or an interval, mask or period that stands for the values within it. Paths may differ in
    length, and one spelling may occur at several levels.
    """

    paths: tuple[tuple[str, ...], ...]

    @classmethod
    def from_rows(cls, rows: Iterable[Sequence[object]], name: str = "hierarchy") -> Hierarchy:
        """Check rows of a leaf and its coarser labels. Empty cells after the leaf, and repeated rows, are dropped."""
        paths = dict.fromkeys(_tidy(row) for row in rows)
        kept = tuple(path for path in paths if any(path))
        if not any(len(path) > 1 for path in kept):
            raise refusal("hierarchy_flat", file=name)
        if len(kept) > MAX_LEAVES or max(map(len, kept)) > MAX_LEVELS:
            raise refusal("hierarchy_too_large", file=name, leaves=MAX_LEAVES, levels=MAX_LEVELS)
        leaves = pd.Index([path[0] for path in kept])
        if len(repeated := leaves[leaves.duplicated()].unique()):
            raise refusal("hierarchy_two_parents", file=name, n=len(repeated), examples=repeated[:5].tolist())
        return cls(kept)

    @cached_property
    def n_levels(self) -> int:
        """The length of the longest path, its leaf included."""
        return max(map(len, self.paths), default=0)

    def at_level(self, cells: Cells, level: int) -> np.ndarray:
        """For each code, its label `level` steps above the leaves, stopping at a root; None where it is left out."""
        path, entry = self.place(cells)
        labels = self._grid[path, np.maximum(entry, min(level, self.n_levels - 1))]
        labels[path < 0] = None
        return labels

    def place(self, cells: Cells) -> tuple[np.ndarray, np.ndarray]:
        """For each code, the path that it lies on (-1 for none), and the level at which it joins that path.

        A value joins at the leaf that names it, else at a leaf that holds it, else at a coarser label that names it.
        """
        path, entry = self._named(cells, 0), np.zeros(cells.n_codes, dtype=np.int64)
        if (path[1:] < 0).any():
            path = np.where(path < 0, self._held_by_leaves(cells), path)
        for level in range(1, self.n_levels):
            if not (path[1:] < 0).any():
                break
            found = np.where(path < 0, self._named(cells, level), -1)
            path, entry = np.maximum(path, found), np.where(found >= 0, level, entry)
        path[MISSING] = next((row for row, labels in enumerate(self.paths) if labels[0] in ("", "NULL", "NA")), -1)
        return path, entry

    def level_covers(self, raw: Cells, anon: Cells) -> tuple[list[Cover], np.ndarray, np.ndarray]:
        """Return the ANON labels read at each level, which level has which label, and which RAW codes have a place."""
        path, entry = self.place(raw)
        covers, has_label = [], []
        for level, labels in enumerate(self._levels):
            under = np.flatnonzero((path >= 0) & (entry <= level))
            by_label = Cover.of_pairs(labels.codes[path[under]], under, labels.n_codes, raw.counts)
            named = self._named(anon, level)
            codes = np.flatnonzero(named >= 0)
            covers.append(by_label.gather(codes, labels.codes[named[codes]], anon.n_codes))
            has_label.append(named >= 0)
        return covers, np.array(has_label), path >= 0

    def to_frame(self) -> pd.DataFrame:
        """Return a row for each leaf and a column for each level, as `from_rows` takes them."""
        rows = [path + ("",) * (self.n_levels - len(path)) for path in self.paths]
        return pd.DataFrame(rows, columns=[f"level {level}" for level in range(self.n_levels)], dtype="str")

    def to_csv_bytes(self) -> bytes:
        """Return the hierarchy as ARX lays it out: no header, and a row of the same length for each leaf."""
        return "\ufeff".encode() + csv_bytes(pd.DataFrame(self._grid)).partition(b"\n")[2]

    @cached_property
    def _grid(self) -> np.ndarray:
        """Labels by path and level. A short path repeats its root."""
        return np.array([path + path[-1:] * (self.n_levels - len(path)) for path in self.paths], dtype=object)

    @cached_property
    def _levels(self) -> list[Cells]:
        return [Cells.of(pd.Series(labels, dtype="str")) for labels in self._grid.T]

    def _named(self, cells: Cells, level: int) -> np.ndarray:
        """For each code, a path that has its text or its number at this level; -1 for none."""
        labels = self._levels[level]
        index = RawIndex(labels)
        same = same_values(index, cells)
        unmatched = np.intersect1d(text_codes(cells), np.flatnonzero(same.n_rows == 0), assume_unique=True)
        if len(unmatched):
            loosely = index.joined(folded(texts_of(cells, unmatched)), folded(index.texts), cells.n_codes)
            same = union([same, loosely])
        path_of = np.full(labels.n_codes, -1)
        path_of[labels.codes[::-1]] = np.arange(len(labels))[::-1]
        found = np.full(cells.n_codes, -1)
        found[same.owners[::-1]] = path_of[same.starts[::-1]]
        return found

    def _held_by_leaves(self, cells: Cells) -> np.ndarray:
        leaves = pd.Series({row: path[0] for row, path in enumerate(self.paths) if not is_blank(path[0])}, dtype="str")
        cover, found = match_labels(RawIndex(cells), leaves, len(self.paths)), np.full(cells.n_codes, -1)
        # Where leaves overlap, as 20-30 and 30-40 do, the one that starts later wins, then the narrower.
        for run in np.lexsort((-cover.stops, cover.starts)):
            found[cover.starts[run] : cover.stops[run]] = cover.owners[run]
        return found


def _tidy(row: Sequence[object]) -> tuple[str, ...]:
    texts = [cell.strip() if isinstance(cell, str) else "" if pd.isna(cell) else value_text(cell) for cell in row]
    return (*texts[:1], *filter(None, texts[1:]))
