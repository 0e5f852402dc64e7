"""Whole files, with a sentence in place of the system's error."""

from __future__ import annotations

import hashlib
from pathlib import Path

from reidlib.problems import refusal


def read_file(path: str | Path) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise refusal("cannot_open", file=str(path), cause=error.strerror or "") from None


def file_sha256(path: str | Path) -> str | None:
    """Return the hash of a file's bytes, or None where it cannot be read."""
    try:
        with Path(path).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


def write_file(path: str | Path, data: bytes, *, private: bool = False) -> None:
    """`private` makes a new file readable by its owner alone."""
    try:
        if private:
            Path(path).touch(mode=0o600)
        Path(path).write_bytes(data)
    except OSError as error:
        raise refusal("cannot_write", file=str(path), cause=error.strerror or "") from None
