"""The likelihood of whole rows, as learned from one set of links."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reidlib.attack.informed.channel import Links
from reidlib.attack.informed.choose import ColumnFit, fit_column
from reidlib.attack.informed.column import Column
from reidlib.engine.terms import ALL, Constant, Rows, Term
from reidlib.progress import Progress


@dataclass(frozen=True, eq=False)
class Likelihood:
    fits: dict[str, ColumnFit]

    @classmethod
    def learned(
        cls,
        columns: Sequence[Column],
        anon_rows: np.ndarray,
        raw_rows: np.ndarray,
        progress: Progress,
        *,
        guessed: bool = False,
    ) -> Likelihood:
        fits = {}
        for done, column in enumerate(columns):
            progress.reach(done / len(columns))
            links = Links.of(column.anon.codes[anon_rows], column.raw.codes[raw_rows])
            fits[column.pair.name] = fit_column(column, links, guessed=guessed)
        return cls(fits)

    def column_terms(self, name: str, anon_rows: np.ndarray, raw_rows: Rows = ALL) -> list[Term]:
        fit = self.fits[name]
        codes = fit.column.raw.codes[raw_rows], fit.column.anon.codes[anon_rows]
        return [channel.term(*codes) for channel in (fit.shown, fit.blanking) if channel]

    def terms(self, names: Sequence[str], anon_rows: np.ndarray, raw_rows: Rows = ALL) -> list[Term]:
        """Return the addends of -log ratio for these rows, over the named columns."""
        found = [term for name in names for term in self.column_terms(name, anon_rows, raw_rows)]
        n_raw = len(next(iter(self.fits.values())).column.raw.codes[raw_rows])
        return found or [Constant(n_raw, len(anon_rows))]
