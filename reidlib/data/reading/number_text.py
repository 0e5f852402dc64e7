"""Spell numbers so that reading them back gives the same bits."""

from __future__ import annotations

import math

import numpy as np
import pyarrow as pa

from reidlib.data.reading.strings import TEXT, contains, edit_each

LARGEST_EXACT = 1e15  # longer whole numbers are identifiers, and a float would change their last digits


def exact_spelling(number: float) -> str:
    """Spell a stored number so that no rule about separators applies: 1.234 is `1.234e+0`, and never 1234."""
    if not math.isfinite(number):
        return str(number)
    if number.is_integer() and abs(number) < 1e18:
        return str(int(number))
    text = repr(number)
    return text if "e" in text else text + "e+0"


def plain_spellings(numbers: np.ndarray) -> pa.Array:
    """Spell numbers with the fewest digits that keep them, and no exponent."""
    texts = pa.array(numbers + 0.0).cast(TEXT)
    return edit_each(texts, contains(texts, "e"), lambda text: np.format_float_positional(float(text), trim="-"))
