"""A column whose labels are being read, with the work that its readings share."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from reidlib.data.cells import value_text
from reidlib.data.column_pair import ColumnPair
from reidlib.data.generalized.evidence import Evidence
from reidlib.data.generalized.intervals import Interval, read_interval, read_loosely
from reidlib.data.generalized.raw_index import RawIndex, texts_of

_MOST_BANDS = 20_000  # a column with more distinct labels than this holds names or codes


@dataclass(frozen=True, eq=False)
class Subject:
    """The three masks go by ANON code."""

    pair: ColumnPair
    index: RawIndex
    evidence: Evidence
    shown: np.ndarray  # some row has this label, and it is not blank
    is_word: np.ndarray  # it cannot be compared with RAW as a number or a date
    in_raw: np.ndarray  # RAW has this very value

    @property
    def n_codes(self) -> int:
        return self.pair.anon.n_codes

    @cached_property
    def words(self) -> pd.Series:
        return texts_of(self.pair.anon, np.flatnonzero(self.shown & self.is_word))

    @cached_property
    def numbered(self) -> np.ndarray:
        """The codes of the shown numbers or dates, ascending."""
        return np.flatnonzero(self.shown & ~self.is_word)

    @cached_property
    def band_texts(self) -> dict[int, str]:
        """The labels that could be bands of the RAW numbers."""
        words = self.words[~self.in_raw[self.words.index]]
        words = words[words.str.contains("[0-9０-９]") & ~words.str.contains(r"[*＊]\s*$")]
        return {} if self.pair.raw.is_date or len(words) > _MOST_BANDS else words.to_dict()

    @cached_property
    def bands(self) -> dict[int, Interval]:
        """The labels that read as more than a point, if need be by ignoring their units."""
        read = {code: read_interval(text) or read_loosely(text) for code, text in self.band_texts.items()}
        return {code: band for code, band in read.items() if band and band.lower < band.upper}

    def examples(self, marked: np.ndarray) -> list[str]:
        codes, anon = np.flatnonzero(marked)[:3], self.pair.anon
        if anon.n_codes > _MOST_BANDS and not anon.is_date and not self.is_word[codes].any():
            return [value_text(number) for number in anon.numbers[codes]]
        return anon.labels[codes].tolist()
