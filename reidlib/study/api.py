"""`reidlib.assess`: the whole assessment in one call."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from reidlib.data.hierarchy import Hierarchy
from reidlib.data.reading import as_table, read_pair
from reidlib.data.table import Table
from reidlib.problems import refusal, require_choice
from reidlib.study import declare
from reidlib.study.assessment import assess_study
from reidlib.study.choices import LEVELS, Level, Link, People, Role
from reidlib.study.result import Assessment
from reidlib.study.tables import Tables

Source = str | Path | pd.DataFrame | Table
Names = str | Sequence[str]
HierarchySource = str | Path | Hierarchy


def assess(
    raw: Source,
    anon: Source,
    *,
    key: Names | None = None,
    row_order: bool = False,
    row_index: str | None = None,
    key_file: Source | None = None,
    no_truth: bool = False,
    person: Names | None = None,
    qi: Names | None = None,
    behavior: Names | None = None,
    sensitive: Names | None = None,
    weak: Names | None = None,
    level: Level | None = None,
    hierarchies: Mapping[str, HierarchySource] | Sequence[str | Path | tuple[str, HierarchySource]] = (),
    leave_one_out: bool = False,
    exact: bool = False,
) -> Assessment:
    """Attack the release `anon` with its original `raw`, each a file or a DataFrame, as `reid assess` does.

    Whatever is left out is suggested from the data. At most one link is given: `key`, `row_order`, `row_index`,
    `key_file` or `no_truth`. `key` and `person` (for tables with many rows per person) name one column, or RAW's and
    ANON's. `level` is "S" unless given. `hierarchies` maps columns to files, or lists files that name their columns.
    `exact` attacks every row of a release so large that a sample would be taken. Bad input raises `InputError`.
    """
    tables = Tables(*read_pair(raw, anon), None if key_file is None else as_table(key_file, "KEY"))
    link = _link(key, row_order, row_index, key_file is not None, no_truth)
    study = declare.study_for(tables, link, None if person is None else People(*_both_sides(person, "person")))
    stated: dict[Role, Names | None] = {"quasi": qi, "behavior": behavior, "sensitive": sensitive}
    study = declare.with_roles(study, {role: _listed(names) for role, names in stated.items() if names is not None})
    sources = hierarchies.items() if isinstance(hierarchies, Mapping) else hierarchies
    study = declare.with_hierarchies(study, [item if isinstance(item, tuple) else (None, item) for item in sources])
    if weak is not None:
        study = replace(study, weak=tuple(declare.column_names(study, _listed(weak))))
    if level is not None:
        require_choice("level", level, LEVELS)
        study = replace(study, level=level)
    return assess_study(tables, study, exact=exact, leave_one_out=leave_one_out)


def _link(key: Names | None, row_order: bool, row_index: str | None, key_file: bool, no_truth: bool) -> Link | None:
    offered = [
        None if key is None else Link("key", *_both_sides(key, "key")),
        Link("row_order") if row_order else None,
        None if row_index is None else Link("row_index", None, row_index),
        Link("key_file") if key_file else None,
        Link("none") if no_truth else None,
    ]
    given = [link for link in offered if link is not None]
    if len(given) > 1:
        raise refusal("several_links")
    return given[0] if given else None


def _both_sides(names: Names, argument: str) -> tuple[str, str]:
    listed = _listed(names)
    if len(listed) not in (1, 2):
        raise refusal("one_or_two_columns", argument=argument)
    return listed[0], listed[-1]


def _listed(names: Names) -> list[str]:
    return [names] if isinstance(names, str) else list(names)
