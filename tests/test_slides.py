"""The lessons' slides and notes, the lecture plans, and the command that opens them."""

import re
import shutil
from urllib.parse import parse_qs

import nbformat
import pytest

from lrlib import set_language
from lrlib.course import slides
from lrlib.course.slides.plans import GUIDE, guide_plans, headings, parts_of
from lrlib.labs import catalogue
from lrlib.labs.your_own_data.form import EXAMPLES
from tests.lessons import LESSONS, NOTEBOOKS, ROOT

LABS = {kind.__name__: [*kind.presets, "Reset"] for kind in catalogue()} | {"Form": [*EXAMPLES]}


def kind(cell):
    return cell.metadata.get("slideshow", {}).get("slide_type")


def notes(cell):
    return cell.metadata.get("lrlib", {}).get("notes", "")


def slides_of(name):
    cells = NOTEBOOKS[name].cells
    starts = [k for k, cell in enumerate(cells) if kind(cell) == "slide"]
    assert starts[0] == 0
    return [cells[a:b] for a, b in zip(starts, [*starts[1:], None], strict=True)]


def labs_in(cells):
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    return [name for name in re.findall(r"(\w+)\(", code) if name in LABS]


def presets_in_notes(name):
    """Each preset that the notes name, with the first lab from that slide on."""
    cells = NOTEBOOKS[name].cells
    for k, cell in enumerate(cells):
        for preset in re.findall(r"^Preset: (.*)", notes(cell), re.M):
            yield labs_in(cells[k:])[0], preset


@pytest.mark.parametrize("name", LESSONS)
def test_a_prediction_is_the_last_cell_of_its_slide(name):
    for slide in slides_of(name):
        assert not [cell.source for cell in slide[:-1] if "**Predict.**" in cell.source]


@pytest.mark.parametrize("name", LESSONS)
def test_notes_give_each_vote_its_answer_and_a_real_preset(name):
    cells = NOTEBOOKS[name].cells
    assert all(kind(cell) == "slide" for cell in cells if notes(cell))
    asking = [slide for slide in slides_of(name) if "**Predict.**" in slide[-1].source]
    assert asking
    for first, *_ in asking:
        assert re.search(r"^Vote: .+^Answer: .", notes(first), re.M | re.S), first.source
    named = list(presets_in_notes(name))
    assert not [(lab, preset) for lab, preset in named if preset not in LABS[lab]]
    row = re.search(rf"^\| {name[:2]} \| `(\w+)` \| \*\*(.+?)\*\*", GUIDE.read_text("utf-8"), re.M)
    assert row and row.groups() in named, "the guide's question must be one that the notes ask"


@pytest.mark.parametrize("name", guide_plans())
def test_a_plan_names_real_sections_in_order_and_fills_90_minutes(name):
    parts = parts_of(name, ROOT)
    assert all(part.sections[1:] and [*part.sections] == sorted(part.sections) for part in parts)
    starts, ends = zip(*re.findall(r"^\| (\d+)–(\d+)", guide_plans()[name], re.M), strict=True)
    assert [*starts, "90"] == ["0", *ends] and len(starts) == len(parts)


@pytest.mark.parametrize("name", guide_plans())
def test_a_plan_shows_the_same_sections_in_chinese(name, chinese):
    translated = parts_of(name, ROOT)
    set_language("en")
    assert [(part.notebook, part.sections) for part in translated] == [
        (ROOT / "notebooks/zh" / part.notebook.name, part.sections) for part in parts_of(name, ROOT)
    ]


@pytest.fixture
def present(monkeypatch, tmp_path):
    """Runs the command in an empty folder, and returns what it asks JupyterLab to show."""
    monkeypatch.chdir(tmp_path)

    def open_in_lab(folder, notebook, *options, query):
        shown = parse_qs(query)["present"]
        assert (folder / notebook).is_file() and shown[0].startswith(notebook.as_posix())
        return folder, shown, options

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            slides.main(list(arguments))
        return stopped.value.code

    monkeypatch.setattr(slides, "open_in_lab", open_in_lab)
    yield run
    set_language("en")


@pytest.mark.parametrize("word", ["6", "06", "06_newton", "06_newton.ipynb"])
def test_a_lesson_is_found_by_number_or_name(present, word):
    assert present(word, "--port=9") == (ROOT, ["notebooks/06_newton.ipynb"], ("--port=9",))


def test_a_plan_of_ones_own_may_mix_lessons_and_other_notebooks(present, tmp_path):
    lesson = tmp_path / "course/notebooks/06_newton.ipynb"
    lesson.parent.mkdir(parents=True)
    for copy in (lesson, lesson.with_stem("06_newton-Copy1"), tmp_path / "Q&A 一.ipynb"):
        shutil.copy(ROOT / "notebooks" / lesson.name, copy)
    heading = headings(lesson)[2].upper()
    rows = f"|Show|Lesson|\r\n|:--|--:|\r\n|{heading};|6|\r\n|A pause||\r\n||Q&A 一.ipynb|"
    (tmp_path / "plan.txt").write_bytes(rows.encode("utf-8-sig"))
    shown = ["course/notebooks/06_newton.ipynb:0,3", "Q&A 一.ipynb"]
    assert present("plan.txt", "--folder", "course") == (tmp_path, shown, ())


def test_a_plan_names_headings_in_either_language_of_a_copy_with_more(present, tmp_path):
    english, chinese = (ROOT / f"notebooks/{code}/01_sigmoid.ipynb" for code in (".", "zh"))
    plan = f"Lesson | Show\n01 | {headings(english)[0]}；{headings(chinese)[2]}"
    (tmp_path / "plan.md").write_text(plan, "utf-8")
    assert present("plan.md")[1] == ["notebooks/01_sigmoid.ipynb:0,1,3"]
    notebook = nbformat.read(chinese, 4)
    notebook.cells.insert(1, nbformat.v4.new_markdown_cell("## 上节回顾"))
    (tmp_path / "notebooks/zh").mkdir(parents=True)
    nbformat.write(notebook, tmp_path / "notebooks/zh" / chinese.name)
    shown = present("plan.md", "--lang", "zh", "--folder", ".")
    assert shown == (tmp_path, ["notebooks/zh/01_sigmoid.ipynb:0,2,4"], ())


def test_the_package_presents_a_copy_and_keeps_edits(present, monkeypatch, tmp_path):
    monkeypatch.setattr(slides, "PACKAGED", slides.COURSE)
    monkeypatch.setattr(slides.Path, "home", lambda: tmp_path)
    folder, [name], _ = present("01")
    assert folder == tmp_path / "lrlib-course"
    (folder / name).write_bytes(b'{"cells": []}')
    present("01")
    assert (folder / name).read_bytes() == b'{"cells": []}'


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("plan.md", b"Lesson | Show\n06 | Tea", "no heading 'Tea'. It has these: "),
        ("plan.md", b"Lesson | Show\n99 |", "'99' is not a file, a lesson in"),
        ("plan.md", b"", "A plan is a table"),
        ("plan.md", b"06 | The race", "A plan is a table"),
        ("plan.md", "Lesson | Show".encode("utf-16"), "as UTF-8"),
        ("talk.ipynb", b"[]", "cannot be read as a notebook"),
    ],
)
def test_what_cannot_be_presented_is_explained(present, tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    assert message in present(name)
