import numpy as np
import pandas as pd
import pytest

import reidlib
from reidlib.data.cells import Cells
from reidlib.data.column_pair import ColumnPair
from reidlib.data.hierarchy import (
    DATE_LEVELS,
    Hierarchy,
    band_hierarchy,
    check_coverage,
    date_hierarchy,
    prefix_hierarchy,
    read_hierarchies,
)
from reidlib.data.hierarchy.tree import count_tree

PLACES = Hierarchy((("博多", "福岡県", "九州"), ("小倉", "福岡県", "九州"), ("八代", "熊本県", "九州")))
ROWS = "博多;福岡県;九州\n小倉;福岡県;九州\n八代;熊本県;九州\n"
EDGES = (
    "Attribute,VALUE,parent\n住所,博多,福岡県\n住所,小倉,福岡県\n住所,八代,熊本県\n住所,福岡県,九州\n住所,熊本県,九州\n"
)
BOMB = "a: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(40))


def cells(values):
    return Cells.of(pd.Series(values))


def labels(hierarchy, values, level):
    column = cells(values)
    return hierarchy.at_level(column, level)[column.codes].tolist()


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("h.csv", ROWS.encode()),
        ("h.csv", ROWS.replace(";", ",").encode("cp932")),
        ("h.txt", ROWS.replace(";", "\t").encode("utf-16")),
        ("h.csv", ("住所;県;地方\n" + ROWS).encode()),
        ("h.csv", ("level0;level1;level2\n" + ROWS).encode()),
        ("h.csv", EDGES.encode("utf-8-sig")),
        ("h.yml", "住所:\n  九州:\n    福岡県: [博多, 小倉]\n    熊本県: 八代\n".encode()),
        ("h.csv", PLACES.to_csv_bytes()),
    ],
    ids=range(8),
)
def test_every_layout_gives_the_same_hierarchy(name, data):
    assert read_hierarchies(data, name, "住所") == {"住所": PLACES}


def test_labels_stay_as_written(tmp_path):
    (tmp_path / "h.yaml").write_text("c:\n  all: [007, 010, NO, 1.50, null]\n")
    (tmp_path / "h.csv").write_text("attribute,value,parent\nc,NA,Africa\nc,007,Africa\n")
    values = [
        reidlib.read_generalization_hierarchy(tmp_path / name).edges["value"].tolist() for name in ("h.yaml", "h.csv")
    ]
    assert values == [["007", "010", "NO", "1.50", "null"], ["NA", "007"]]


def test_a_download_reads_back_whatever_its_labels():
    tree = Hierarchy((("=1+1", "[20, 30)", "*"), ("007", "-5~0", "*"), ("a;b", '"q"', "*")))
    assert b"\n=" not in b"\n" + tree.to_csv_bytes()[3:]
    assert read_hierarchies(tree.to_csv_bytes(), "h.csv", "c") == {"c": tree}
    assert Hierarchy.from_rows(tree.to_frame().itertuples(index=False)) == tree


@pytest.mark.parametrize(
    ("name", "text", "code"),
    [
        ("h.yaml", BOMB, "hierarchy_too_large"),
        ("h.yaml", "a: &a {b: *a}", "hierarchy_too_large"),
        ("h.yaml", "a: " + "[" * 200 + "]" * 200, "hierarchy_too_large"),
        ("h.yaml", "a:\n  *: [x]", "hierarchy_yaml_syntax"),
        ("h.yaml", "- a\n- b", "hierarchy_yaml_shape"),
        ("h.yaml", "", "hierarchy_yaml_shape"),
        ("h.csv", "attribute,value,parent\nc,a,b\nc,b,a", "hierarchy_cycle"),
        ("h.csv", "attribute,value,parent\nc,a,b\nc,a,d", "hierarchy_two_parents"),
        ("h.csv", "attribute,value,parent\nc,a,", "hierarchy_empty_cell"),
        ("h.csv", "a;x;*\na;y;*", "hierarchy_two_parents"),
        ("h.csv", "a\nb\n", "hierarchy_flat"),
        ("h.csv", ROWS, "hierarchy_needs_column"),
    ],
    ids=range(12),
)
def test_a_bad_file_is_refused_by_name(name, text, code):
    with pytest.raises(reidlib.InputError, match=name) as refused:
        read_hierarchies(text.encode(), name, None)
    assert refused.value.problems[0].code == code


def test_values_join_at_leaves_that_name_or_hold_them_or_higher_up():
    tree = Hierarchy((("20-30", "young"), ("30-40", "older"), ("135****", "Koto"), ("07", "seven")))
    assert labels(tree, [29, 30, 1350001, 7, 99], 1) == ["young", "older", "Koto", "seven", None]
    assert labels(PLACES, ["博多", "熊本県", "札幌"], 0) == ["博多", "熊本県", None]
    assert labels(PLACES, ["博多"], 9) == ["九州"]


def test_generalize_value_climbs_from_the_lowest_match():
    edges = pd.DataFrame({"attribute": "age", "value": ["[20,40)", "[20,30)"], "parent": ["adult", "[20,40)"]})
    tree = reidlib.generalization_hierarchy(edges)
    assert reidlib.generalize_value([21, "３７歳", 5, None], "age", tree) == ["[20,40)", "adult", "5", None]
    assert tree.descendants("age") == {"[20,40)": ["[20,30)"], "adult": ["[20,30)", "[20,40)"]}


def test_builders_write_the_usual_labels():
    ages = [23, 37, 85]
    assert labels(band_hierarchy(cells(ages), [10], top=80), ages, 1) == ["20-29", "30-39", "80+"]
    assert labels(band_hierarchy(cells(ages), [5, 10], "japanese", 80), ages, 1) == ["20代前半", "30代後半", "80以上"]
    assert labels(band_hierarchy(cells([0.3]), [0.1]), [0.3], 1) == ["[0.3, 0.4)"]
    assert labels(prefix_hierarchy(cells(["0600001"]), [3, 5]), ["0600001"], 2) == ["060****"]
    day = [pd.Timestamp("2011-09-05 14:30")]
    assert labels(date_hierarchy(cells(day), ["month", "quarter"]), day, 2) == ["2011Q3"]
    with pytest.raises(reidlib.InputError, match="multiple"):
        band_hierarchy(cells(ages), [10, 15])


@pytest.mark.parametrize("n", [50, 3000])
def test_a_built_hierarchy_has_a_place_for_every_row(n):
    rng = np.random.default_rng(n)
    numbers = [cells(rng.normal(20, 30, n)), cells(rng.integers(-50, 5000, n))]
    moments = cells(pd.to_datetime(rng.integers(0, 2e7, n), unit="s"))
    built = [(band_hierarchy(c, [5, 10], s, top), c) for c in numbers for s, top in (("range", None), ("japanese", 80))]
    built += [(prefix_hierarchy(codes := cells(rng.integers(10000, 99999, n)), [3, 1]), codes)]
    built += [(date_hierarchy(moments, DATE_LEVELS[first:], first % 2 == 1), moments) for first in range(5)]
    assert [count_tree(tree, column).n_rows for tree, column in built] == [n] * len(built)


def test_coverage_names_what_is_left_out_on_each_side():
    pair = ColumnPair(
        "住所", "generalized", cells(["博多", "札幌", "札幌", None]), cells(["九州", "北海道", "*", "博多"]), PLACES
    )
    found = [(problem.code, problem.facts["examples"], problem.facts["n_rows"]) for problem in check_coverage(pair)]
    assert found == [("hierarchy_raw_left_out", ["札幌"], 2), ("hierarchy_anon_left_out", ["北海道"], 1)]
