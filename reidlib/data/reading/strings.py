"""Whole-column operations on Arrow text arrays, so that no Python call is made per cell."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

TEXT = pa.large_string()


def text_array(texts: Sequence[str]) -> pa.Array:
    """Return Python strings as an Arrow array."""
    return pa.array(texts, TEXT)


def matches(texts: pa.Array, pattern: str) -> np.ndarray:
    """Return whether each text is wholly of an RE2 pattern."""
    return contains(texts, f"^(?:{pattern})$")


def contains(texts: pa.Array, pattern: str) -> np.ndarray:
    """Return whether an RE2 pattern occurs in each text."""
    return pc.match_substring_regex(texts, pattern).to_numpy(zero_copy_only=False)


def among(texts: pa.Array, choices: Sequence[str]) -> np.ndarray:
    """Return whether each text is one of the choices."""
    return pc.is_in(texts, text_array(choices)).to_numpy(zero_copy_only=False)


def lengths(texts: pa.Array) -> np.ndarray:
    """Return the length of each text in bytes."""
    return pc.binary_length(texts).to_numpy()


def substitute(texts: pa.Array, pattern: str, replacement: str) -> pa.Array:
    """Replace every occurrence of an RE2 pattern."""
    return pc.replace_substring_regex(texts, pattern, replacement)


def edit(texts: pa.Array, where: np.ndarray, change: Callable[[pa.Array], pa.Array]) -> pa.Array:
    """Apply a whole-array change to the marked texts only."""
    if not where.any():
        return texts
    return pc.replace_with_mask(texts, pa.array(where), change(texts.filter(where)).cast(TEXT))


def edit_each(texts: pa.Array, where: np.ndarray, change: Callable[[str], str]) -> pa.Array:
    """Apply a Python function to the marked texts, which should be few."""
    return edit(texts, where, lambda marked: text_array([change(text) for text in marked.to_pylist()]))


def distinct(texts: pa.Array) -> tuple[pa.Array, np.ndarray]:
    """Return the distinct texts, and the position of each text among them."""
    encoded = texts.dictionary_encode()
    return encoded.dictionary, encoded.indices.to_numpy()


def map_distinct(texts: pa.Array, function: Callable[[str], Any]) -> np.ndarray:
    """Return a function's whole-number results for each text, calling it once per distinct text."""
    values, codes = distinct(texts)
    return np.array([function(value) for value in values.to_pylist()], dtype=np.int64)[codes]
