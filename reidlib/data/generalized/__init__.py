"""Generalized values: what a published label such as `30-39`, `135****` or `2011Q3` stands for."""

from reidlib.data.generalized.cover import Cover
from reidlib.data.generalized.fitted import FittedCover, fitted_cover
from reidlib.data.generalized.intervals import Interval, generalization_units, read_interval
from reidlib.data.generalized.literal import RULES, literal_cover
from reidlib.data.generalized.periods import read_period
from reidlib.data.generalized.spellings import is_blank, is_generalized_value, is_wildcard, read_mask, read_members

__all__ = [
    "RULES",
    "Cover",
    "FittedCover",
    "Interval",
    "fitted_cover",
    "generalization_units",
    "is_blank",
    "is_generalized_value",
    "is_wildcard",
    "literal_cover",
    "read_interval",
    "read_mask",
    "read_members",
    "read_period",
]
