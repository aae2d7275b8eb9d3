"""The README, CONTRIBUTING and the guides, against the product."""

import re

import pytest

from lrlib.exercises import collecting
from tests.lessons import CHINESE, LESSONS, NOTEBOOKS, ROOT, at


def examples(page):
    names = {}
    for code in re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S):
        exec(code, names)
    return names


def test_the_examples_run():
    assert examples("README.md")["model"].theta == pytest.approx([15.0429, -0.23216], abs=1e-4)
    assert at(examples("CONTRIBUTING.md")["Steepness"], "Flat").readout() == "At x = 1, p = 0.50."


def test_the_page_on_exercises_declares_two():
    with collecting() as declared:
        logit = examples("docs/exercises.md")["logit"]
    assert declared["logit"].check(lambda p: -logit(p)).diagnosis == "sign"
    assert declared["odds_of_a_third"].check((1 / 3) / (2 / 3))


@pytest.mark.parametrize("page", ["docs/teaching.md", "docs/labs.md"])
def test_the_guides_race_on_other_data(page):
    names = examples(page)
    assert names["Race"](table=names["birds"]).readout() != names["Race"]().readout()


def test_the_chinese_example_runs(chinese):
    assert "截距" in str(examples("README.zh.md")["model"].summary())


@pytest.mark.parametrize("page", ["README.md", "README.zh.md"])
def test_the_readme_lists_every_notebook(page):
    others = ["project", "refresher", "playground", "glossary"]
    listed = re.findall(r"\(notebooks/(?:zh/)?(\w+)\.ipynb\)", (ROOT / page).read_text("utf-8"))
    assert listed == [*LESSONS, *others] and len(NOTEBOOKS) == len(listed)


@pytest.mark.parametrize(
    ("readme", "course"), [("README.md", NOTEBOOKS), ("README.zh.md", CHINESE)], ids=["en", "zh"]
)
def test_the_lists_give_each_lesson_its_own_title_and_question(readme, course):
    first_lesson = "\n".join(cell.source for cell in course[LESSONS[0]].cells)
    for text in ((ROOT / readme).read_text("utf-8"), first_lesson):
        rows = re.findall(r"^\| \[(.+?)\]\((?:\w+/)*(\w+)\.ipynb\) \| (.+?) \|", text, re.M)
        listed = {name: f"# {title}\n\n**{question}**" for title, name, question in rows}
        for name in [*LESSONS[1:], "project"]:
            assert course[name].cells[0].source.startswith(listed[name])
