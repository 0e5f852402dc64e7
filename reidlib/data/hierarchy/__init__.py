"""Hierarchies: which finer values each coarser label of a column stands for."""

from reidlib.data.hierarchy.builders import DATE_LEVELS, band_hierarchy, date_hierarchy, prefix_hierarchy
from reidlib.data.hierarchy.coverage import check_coverage
from reidlib.data.hierarchy.edges import GeneralizationHierarchy, generalization_hierarchy, generalize_value
from reidlib.data.hierarchy.files import read_generalization_hierarchy, read_hierarchies
from reidlib.data.hierarchy.paths import Hierarchy

__all__ = [
    "DATE_LEVELS",
    "GeneralizationHierarchy",
    "Hierarchy",
    "band_hierarchy",
    "check_coverage",
    "date_hierarchy",
    "generalization_hierarchy",
    "generalize_value",
    "prefix_hierarchy",
    "read_generalization_hierarchy",
    "read_hierarchies",
]
