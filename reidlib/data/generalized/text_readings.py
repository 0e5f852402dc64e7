"""Other ways to read labels as text. Each yields covers for `readings` to weigh."""

from __future__ import annotations

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from reidlib.data.cells import MISSING, Cells
from reidlib.data.generalized.cover import Cover, union
from reidlib.data.generalized.intervals import narrow
from reidlib.data.generalized.literal import match_labels
from reidlib.data.generalized.raw_index import folded, text_codes, texts_of
from reidlib.data.generalized.spellings import Mask
from reidlib.data.generalized.subject import Subject

_HIDDEN = re.compile(r"[*○●〇×?#]|(?<=[0-9])[- ]?[xX]+(?![A-Za-z])|^[xX]{2,}(?![A-Za-z])|(?<=[xX][- ])[xX]+")
_MAY_BE_MASK = r"[*＊○●〇×?#]|[0-9][- ]?[xX]|^[xX]{2}"
_SEPARATORS = r"[-‐−–—./〒 ]"
_THE_REST = r"(?i)\s*(?:all )?(?:others?|misc|miscellaneous|rare|rest|その他.{0,8}|それ以外|上記以外)\s*"
_MOST_CODES = 200_000
_LONGEST_MASK = 64
_N_TRIED = 200


def by_own_words(subject: Subject, cover: Cover) -> Iterator[Cover]:
    """A label such as `80+` or `1***` is itself a RAW value, and stands for others too."""
    words = subject.words[subject.in_raw[subject.words.index]]
    if 0 < len(words) <= _MOST_CODES // 100:
        yield match_labels(subject.index, words, subject.n_codes)


def ignoring_spelling(subject: Subject, cover: Cover) -> Iterator[Cover]:
    """Values differ only in case, width, spacing or accents; or codes in their hyphens and leading zeros."""
    if subject.pair.raw.is_date or (subject.words.empty and subject.index.words.empty):
        return
    if not (_may_be_codes(subject.pair.raw) and _may_be_codes(subject.pair.anon)):
        return
    labels, values = folded(_shown_texts(subject)), folded(subject.index.texts)
    yield subject.index.joined(labels, values, subject.n_codes)
    if any(texts.str.contains(f"[0-9]{_SEPARATORS}[0-9]").any() for texts in (labels, values)):
        yield subject.index.joined(_bare(labels).str.lstrip("0"), _bare(values).str.lstrip("0"), subject.n_codes)


def as_masks(subject: Subject, cover: Cover) -> Iterator[Cover]:
    """Each star hides one character, stars lie in the middle, or RAW writes its codes without hyphens or zeros."""
    words = subject.words[subject.words.str.contains(_MAY_BE_MASK) & ~subject.in_raw[subject.words.index]]
    # Sets and free text hold such marks too, each in a place of its own, and each place costs a pass over RAW.
    if subject.pair.kind == "set" or words.str.len().max() > _LONGEST_MASK:
        return
    if not 0 < len(words) <= _MOST_CODES or not _may_be_codes(subject.pair.raw):
        return
    starred = words.map(lambda text: _HIDDEN.sub(lambda hit: re.sub("[^- ]", "*", hit.group()), narrow(text)))
    starred = starred[starred.str.contains("*", regex=False)]
    if starred.empty:
        return
    bare, values = _bare(folded(starred)), _bare(folded(subject.index.texts))
    padded = _padded(values, int(bare.str.len().mode().iloc[0]))
    for labels, texts, same_length in ((starred, None, False), (starred, None, True), (bare, values, False)):
        yield subject.index.masked(_masks(labels, same_length), subject.n_codes, texts)
    yield subject.index.masked(_masks(bare, True), subject.n_codes, padded)


def as_prefixes(subject: Subject, cover: Cover) -> Iterator[Cover]:
    """Codes were cut short without stars, and may have lost their leading zeros on either side."""
    raw, anon, evidence = subject.pair.raw, subject.pair.anon, subject.evidence
    if raw.is_date or not (_may_be_codes(raw) and _may_be_codes(anon)):
        return
    labels, values = _shown_texts(subject), subject.index.texts
    if labels.empty or values.empty:
        return
    lengths = values.str.len()
    # Without a link, the band numbers 1 to 8 would pass for the first digits of ages.
    if not evidence.linked and subject.index.words.empty and lengths.min() < max(lengths.max() - 1, 3):
        return
    padded = _padded(labels, int(labels.str.len().max())), _padded(values, int(lengths.max()))
    for heads, texts in ((labels, values), padded):
        if _often_begin(subject, heads, texts):
            yield subject.index.masked({code: Mask(head) for code, head in heads.items()}, subject.n_codes, texts)


def as_the_rest(subject: Subject, cover: Cover) -> Iterator[Cover]:
    """`Other` stands for the values that no other label does."""
    codes = subject.words.index[subject.words.str.fullmatch(_THE_REST)].to_numpy()
    if len(codes) == 1:
        rest = ~cover.reached(np.setdiff1d(np.flatnonzero(subject.shown), codes))
        rest[MISSING] = subject.pair.anon.counts[MISSING] == 0
        raw_codes = np.flatnonzero(rest)
        added = Cover.of_pairs(np.full(len(raw_codes), codes[0]), raw_codes, subject.n_codes, cover.raw_counts)
        yield union([cover, added])


def _may_be_codes(cells: Cells) -> bool:
    """Fractions, or a million numbers, are measurements and not codes, and writing them out takes seconds."""
    return len(text_codes(cells)) > 0 or (cells.n_codes <= _MOST_CODES and not (cells.numbers % 1 > 0).any())


def _shown_texts(subject: Subject) -> pd.Series:
    return texts_of(subject.pair.anon, np.flatnonzero(subject.shown))


def _bare(texts: pd.Series) -> pd.Series:
    return texts.str.replace(_SEPARATORS, "", regex=True)


def _padded(texts: pd.Series, length: int) -> pd.Series:
    return texts.mask(texts.str.isdigit(), texts.str.pad(min(length, 32), fillchar="0"))


def _masks(labels: pd.Series, same_length: bool) -> dict[int, Mask]:
    return {
        code: Mask(text.partition("*")[0], text.rpartition("*")[2], len(text) if same_length else None)
        for code, text in labels.items()
    }


def _often_begin(subject: Subject, heads: pd.Series, texts: pd.Series) -> bool:
    """Try a few links first, as building the cover of many labels is slow."""
    evidence = subject.evidence
    if not evidence.linked:
        return len(heads) <= len(texts)
    links = np.flatnonzero(subject.shown[evidence.anon_codes] & (evidence.raw_codes != MISSING))
    links = links[:: max(len(links) // _N_TRIED, 1)]
    tried = zip(heads[evidence.anon_codes[links]].tolist(), texts[evidence.raw_codes[links]].tolist(), strict=True)
    return sum(text.startswith(head) for head, text in tried) > len(links) / 2
