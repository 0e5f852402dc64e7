"""The examples of the manual run, and its links lead somewhere."""

import doctest
import re
import shutil

import pytest

import reidlib
from reidlib.paths import APP_ROOT

PAGES = sorted([*APP_ROOT.glob("*.md"), *(APP_ROOT / "docs").rglob("*.md")])
WITH_EXAMPLES = [page for page in PAGES if "```pycon" in page.read_text("utf-8")]


def name_of(page):
    return page.relative_to(APP_ROOT).as_posix()


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=name_of)
def test_examples_give_the_output_that_they_show(page, tmp_path, monkeypatch):
    shutil.copytree(APP_ROOT / "sample_data", tmp_path / "sample_data")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("REIDLIB_HOME", str(tmp_path))
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
    test = doctest.DocTestParser().get_doctest(examples, {}, page.name, str(page), 0)

    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(test)

    assert results.attempted > 0 and results.failed == 0


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_to_files_that_exist(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_public_name_is_in_the_manual():
    words = set(re.findall(r"\w+", " ".join(page.read_text("utf-8") for page in PAGES)))
    assert [name for name in [*reidlib.__all__, *reidlib.dp.__all__] if name not in words] == []
