import pandas as pd

from reidlib.data.cells import Cells
from reidlib.data.hierarchy import Hierarchy
from reidlib.data.hierarchy.tree import count_tree
from reidlib.ui.columns import hierarchy_tree
from tests.ui.app import open_page, session_of, settle, text_of


def open_at(column, way="file"):
    app = open_page("columns", sample="patients")
    app.selectbox("hierarchy-column-en").select(column)
    app.segmented_control("hierarchy-way-en").set_value(way)
    return settle(app)


def upload(app, name, text):
    uploader = next(widget for widget in app.file_uploader if widget.key.startswith("hierarchy-file"))
    uploader.upload(name, text.encode())
    return settle(app)


def hierarchies(app):
    return session_of(app).study.hierarchies


def test_a_bad_upload_leaves_the_earlier_hierarchy_and_a_partial_one_names_its_gaps():
    app = open_at("marital_status")
    before = hierarchies(app)["marital_status"]

    upload(app, "loop.csv", "attribute,value,parent\nc,a,b\nc,b,a\n")
    assert "loop" in app.error[0].value
    assert hierarchies(app)["marital_status"] == before

    upload(app, "some.csv", "Married;Partnered;*\nSingle;Not partnered;*\nDivorced;Not partnered;*\n")
    assert not app.error
    assert "Widowed" in text_of(app)


def test_a_file_that_names_its_columns_serves_each():
    app = upload(open_at("age"), "all.yaml", "Sex:\n  any: [Female, Male]\ndiagnosis:\n  any: [HIV]\n")
    assert hierarchies(app)["sex"].paths == (("Female", "any"), ("Male", "any"))
    assert "Stroke" in text_of(app)


def test_bands_are_built_refused_and_removed():
    app = open_at("age", "bands")
    app.text_input("hierarchy-widths-age-en").set_value("１０、４０")
    app.button("hierarchy-build").click()
    assert ("45", "40-49", "40-79", "*") in hierarchies(settle(app))["age"].paths

    app.text_input("hierarchy-widths-age-en").set_value("10, 15")
    app.button("hierarchy-build").click().run()
    assert "multiple" in app.error[0].value
    assert hierarchies(app)["age"].n_levels == 4

    app.button("hierarchy-remove").click()
    assert "age" not in hierarchies(settle(app))


def test_dates_masks_and_the_table_each_make_a_hierarchy():
    for column, way, path in (
        ("admission_date", "dates", ("2024-02", "2024-02", "2024", "*")),
        ("zip", "masks", ("02139", "021**", "0****", "*")),
        ("marital_status", "table", ("Married", "Partnered", "*")),
    ):
        app = open_at(column, way)
        app.button("hierarchy-build").click()
        assert path in hierarchies(settle(app))[column].paths


def test_the_tree_shows_labels_as_text_and_cuts_long_lists_short(monkeypatch):
    monkeypatch.setattr("reidlib.ui.words.language", lambda: "en")
    tree = Hierarchy(tuple((str(n), "<img src=x>") for n in range(100)))
    html = hierarchy_tree.tree_html(count_tree(tree, Cells.of(pd.Series([1, 1, 2]))))
    assert "<img" not in html
    assert "3 rows" in html
    assert "and 40 more" in html
