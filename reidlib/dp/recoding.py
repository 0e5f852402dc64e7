"""A declared level of a hierarchy, applied to one cell at a time, so that no cell changes how another is read."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping

from reidlib.data.generalized import read_interval

_STEM = re.compile(r"([^*]+)\*+|([0-9]{4}(?:-[0-9]{2}){0,2})")


class Recoder:
    """Finds the leaf that names a value, or else the interval (`20-29`), mask (`021**`) or period that holds it."""

    def __init__(self, labels: Mapping[str, str]) -> None:
        self._exact = labels
        self._named = {_folded(text): label for text, label in [*((v, v) for v in labels.values()), *labels.items()]}
        intervals = [(interval, label) for leaf, label in labels.items() if (interval := read_interval(leaf))]
        self._points = {interval.lower: label for interval, label in intervals if interval.is_point}
        # Where leaves overlap, as 20-30 and 30-40 do, the one that starts later wins.
        self._ranges = sorted((pair for pair in intervals if not pair[0].is_point), key=lambda pair: -pair[0].lower)
        stems = ((_STEM.fullmatch(_folded(leaf)), label) for leaf, label in labels.items())
        self._stems = {found[1] or f"{found[2]}-": label for found, label in stems if found}
        self._stem_lengths = sorted(set(map(len, self._stems)), reverse=True)

    def __call__(self, text: str) -> str | None:
        folded = _folded(text)
        return self._exact.get(text) or self._named.get(folded) or self._by_stem(folded) or self._by_number(folded)

    def _by_stem(self, text: str) -> str | None:
        text = text.replace(" ", "-", 1) if re.match(r"[0-9-]{10} ", text) else text
        return next(filter(None, (self._stems.get(text[:length]) for length in self._stem_lengths)), None)

    def _by_number(self, text: str) -> str | None:
        try:
            number = float(text)
        except ValueError:
            return None
        return self._points.get(number) or next((label for held, label in self._ranges if number in held), None)


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().strip()
