"""Turn a text file's bytes into UTF-8 with one kind of line end."""

from __future__ import annotations

import codecs
import re

from reidlib.problems import refusal

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE = 200_000
_NON_ASCII_RUN = re.compile(r"([a-z]?)([^\x00-\x7f]+)([a-z]?)")
_CONTROL = re.compile(rb"[\x01-\x08\x0e-\x19]")


def to_utf8(data: bytes, name: str, encoding: str | None) -> tuple[bytes, str]:
    """Return the text as UTF-8 without a byte-order mark, NULs or carriage returns, and the encoding it had."""
    encoding = encoding or _evident_encoding(data)
    if encoding is None:
        _refuse_binary(data, name)
        encoding = "utf-8" if data.isascii() else _likely_encoding(data, name)
    if encoding != "utf-8" or not data.isascii():
        data = _recode(data, name, encoding)
    data = data.removeprefix(codecs.BOM_UTF8).replace(b"\0", b"").removesuffix(b"\x1a")
    _refuse_binary(data, name)
    if b"\r" in data:
        # Python's csv module writes \r\r\n on Windows when the file was not opened with newline="".
        data = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data, encoding


def _evident_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:4000]
    n_even, n_odd = head[0::2].count(0), head[1::2].count(0)
    if max(n_even, n_odd) > max(len(head) / 40, 4 * min(n_even, n_odd), 1) and b"\0\0\0" not in head:
        encoding, line_end = ("utf-16-le", b"\n\0") if n_odd > n_even else ("utf-16-be", b"\0\n")
        if head.count(line_end) * 2 > head.count(b"\n"):
            return encoding
    return "iso2022_jp" if b"\x1b$B" in head else None


def _refuse_binary(data: bytes, name: str) -> None:
    head = data[:8000]
    if len(_CONTROL.findall(head)) > len(head) / 50:
        raise refusal("file_not_text", file=name)


def _recode(data: bytes, name: str, encoding: str) -> bytes:
    try:
        return data.decode(encoding).encode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise refusal("file_encoding_mismatch", file=name, encoding=encoding, line=line) from None
    except (LookupError, ValueError):
        raise refusal("file_encoding_name", file=name, encoding=encoding) from None


def _likely_encoding(data: bytes, name: str) -> str:
    sample = _non_ascii_sample(data)
    as_utf8 = sample.decode("utf-8", "replace")
    n_broken = as_utf8.count("\ufffd") - sample.count("\ufffd".encode())
    n_non_ascii = len(as_utf8) - len(as_utf8.encode("ascii", "ignore"))
    # UTF-8 with a few stray bytes is still UTF-8, and is refused at the line that holds them.
    if n_broken <= n_non_ascii / 5:
        return "utf-8"
    for encoding, fits in (("euc_jp", _is_japanese), ("cp932", _is_japanese), ("cp1252", _is_western)):
        try:
            runs = _NON_ASCII_RUN.findall(codecs.getincrementaldecoder(encoding)().decode(sample))
        except UnicodeDecodeError:
            continue
        if sum(fits(*run) for run in set(runs)) > 0.6 * len(set(runs)):
            return encoding
    raise refusal("file_encoding_unknown", file=name)


def _non_ascii_sample(data: bytes) -> bytes:
    first = re.search(rb"[\x80-\xff]", data)
    start = data.rfind(b"\n", 0, first.start()) + 1 if first else 0
    return data[start : (first.start() if first else 0) + _SAMPLE]


def _is_japanese(before: str, run: str, after: str) -> bool:
    """Western text often decodes as CP932 too, but as lone or rare characters in the middle of Latin words."""
    if len(run) == 1:
        return not (before or after) and _is_common(run) and not "\uff61" <= run <= "\uff9f"
    return not (before and after) and 2 * sum(map(_is_common, run)) >= len(run)


def _is_common(character: str) -> bool:
    """Kana, punctuation and the first level of JIS kanji."""
    return "\uff61" <= character <= "\uff9f" or b"\x81" <= character.encode("cp932", "replace") < b"\x98\x73"


def _is_western(_before: str, run: str, _after: str) -> bool:
    return len(run) <= 3
