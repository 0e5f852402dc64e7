"""Every text exists in both languages, and every key that the code names exists."""

import ast
import re
import string
from collections import Counter

import pytest

from reidlib import InputError, Problem
from reidlib.paths import APP_ROOT
from reidlib.text import Phrase, catalog, percent, say
from reidlib.ui.words import markdown_text

WORDING = {"md": "", "plain": "", "chart": "", "say": "", "Phrase": "", "Problem": "problem.", "refusal": "problem."}
WORDING["warn"] = "problem."


def facts_in(template):
    return {name.split(".")[0] for _, name, _, _ in string.Formatter().parse(template) if name}


def calls():
    for path in [*(APP_ROOT / "reidlib").rglob("*.py"), *(APP_ROOT / "pages").glob("*.py")]:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) in WORDING and node.args:
                first = node.args[0]
                for key in (first.body, first.orelse) if isinstance(first, ast.IfExp) else (first,):
                    if isinstance(key, ast.Constant):
                        yield path.name, WORDING[node.func.id] + key.value, {word.arg for word in node.keywords}


def test_every_entry_has_both_languages_and_nothing_else():
    def is_whole(entry):
        return entry.keys() - {"level"} == {"en", "ja"} and all(
            isinstance(text, str) and text for text in entry.values()
        )

    assert [key for key, entry in catalog().items() if not is_whole(entry)] == []


def test_sentences_are_translated():
    def is_english(text):
        return text.isascii() and len(re.sub(r"\{.*?\}", "", text).split()) > 3

    assert [key for key, entry in catalog().items() if is_english(entry["ja"])] == []


def test_no_key_is_defined_twice():
    files = (APP_ROOT / "reidlib" / "text").glob("*.yaml")
    keys = Counter(key for file in files for key in re.findall(r"^([\w.-]+):", file.read_text("utf-8"), re.MULTILINE))
    assert [key for key, count in keys.items() if count > 1] == []


def test_every_key_in_the_code_exists_and_is_given_its_facts():
    faults = [
        (file, key)
        for file, key, given in calls()
        if key not in catalog() or not (None in given or facts_in(catalog()[key]["en"] + catalog()[key]["ja"]) <= given)
    ]
    assert faults == []


@pytest.mark.parametrize(
    ("share", "text"),
    [(0, "0%"), (1e-6, "<0.01%"), (0.0005, "0.05%"), (0.0912, "9.1%"), (0.206, "21%"), (0.996, "99.6%"), (1, "100%")],
)
def test_a_share_never_rounds_to_none_or_all(share, text):
    assert percent(share) == text
    assert percent(0.99999) == ">99.9%"


def test_plurals_lists_and_thousands_follow_the_language():
    assert say("attacker.knows", n=1) == "Knows 1 column"
    assert say("attacker.knows", n=2000) == "Knows 2,000 columns"
    assert say("results.list", "ja", items=["a", Phrase("page.data")]) == "a、データ"


def test_cell_values_stay_out_of_exception_text():
    key = next(key for key, entry in catalog().items() if key.startswith("problem.") and "{examples}" in entry["en"])
    facts = {**dict.fromkeys(facts_in(catalog()[key]["en"]), 2), "examples": ["a secret"]}
    problem = Problem(key.removeprefix("problem."), **facts)

    assert "a secret" in problem.sentence()
    assert "a secret" not in str(InputError(problem)) + repr(InputError(problem))


def test_markdown_keeps_no_active_punctuation_of_a_users_text():
    escaped = markdown_text("![x](y) <b> *a* :red[z]\n# $1$")
    assert not set(re.sub(r"\\.", "", escaped)) & set(string.punctuation + "\n")
