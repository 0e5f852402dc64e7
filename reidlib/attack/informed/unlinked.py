from __future__ import annotations


class NothingToHoldOn(Exception):
    """The published rows fit RAW no better than rows of other people would."""


def learn_without_links(columns, anon_marks, raw_marks, progress):
    raise NothingToHoldOn
