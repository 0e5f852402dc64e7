from dataclasses import replace

from reidlib.data.hierarchy import Hierarchy
from reidlib.study.choices import Link
from reidlib.study.revise import first_study, with_columns, with_files, with_link, with_pairing
from tests.study.setup_tables import banded, population, tables

RAW = population().assign(id=range(400))
PAIR = tables(RAW, RAW.assign(age=banded(RAW.age)))
FILES = (PAIR.raw, PAIR.anon, None)


def described(study):
    return {column.name: (column.published_as, column.role, column.kind) for column in study.columns}


def test_a_release_that_arrives_later_gets_fresh_suggestions_and_keeps_the_users_roles():
    alone = with_columns(first_study(PAIR.raw, None, None), ["city"], role="sensitive")

    study = with_files(alone, (PAIR.raw, None, None), *FILES)

    assert study == with_columns(first_study(*FILES), ["city"], role="sensitive")
    assert described(study)["age"] == ("age", "quasi", "generalized")


def test_a_replaced_file_keeps_the_choices_for_columns_that_remain():
    tree = Hierarchy((("town A", "north"),))
    chosen = with_columns(with_link(PAIR, first_study(*FILES), Link("row_order")), ["city", "sex"], kind="text")
    chosen = replace(chosen, hierarchies={"city": tree, "sex": tree}, level="W", weak=("city", "sex"))
    new = tables(RAW.drop(columns="sex").rename(columns={"city": "City"}), PAIR.anon.frame)

    study = with_files(chosen, FILES, new.raw, new.anon, None)

    assert described(study)["City"] == ("city", "quasi", "text")
    assert (study.link, study.level, study.weak) == (Link("row_order"), "W", ("City",))
    assert study.hierarchies == {"City": tree}


def test_a_chosen_link_that_no_longer_applies_gives_way_to_the_suggestion():
    chosen = with_link(PAIR, first_study(*FILES), Link("row_order"))
    new = tables(RAW, PAIR.anon.frame.iloc[:300])

    assert with_files(chosen, FILES, PAIR.raw, new.anon, None).link == Link("key", "id", "id")


def test_a_column_that_stops_being_the_key_is_attacked_like_any_other():
    chosen = with_columns(first_study(*FILES), ["amount"], role="sensitive")

    study = with_link(PAIR, chosen, Link("none"))

    assert described(study)["id"][:2] == ("id", "identifier")
    assert with_link(PAIR, study, chosen.link) == chosen


def test_a_published_column_belongs_to_one_original_column():
    study = with_pairing(PAIR, first_study(*FILES), "amount", "age")

    assert described(study)["amount"] == ("age", "behavior", "generalized")
    assert described(study)["age"] == (None, "quasi", "number")
