"""What the site publishes, and how the browser's kernel finds its packages."""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest

from lrlib.course.site import theme, wheels
from lrlib.course.site.on_demand import OnDemand
from lrlib.course.site.sources import gather, notebooks
from lrlib.locale import LANGUAGES

LESSON = Path("notebooks/01_lesson.ipynb")
REBUILT = {"language_info": {"name": "python"}}
SAVED_IN_JUPYTER = {"language_info": {"name": "python", "version": "3.13.1"}}


def save(path, code, metadata):
    path.parent.mkdir(exist_ok=True)
    cells = [nbformat.v4.new_code_cell(code)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), path)


def commit(root):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Save"]):
        subprocess.run([*git, *command], cwd=root, check=True, capture_output=True)


@pytest.fixture
def root(tmp_path):
    root = tmp_path / "root"
    (root / "figures").mkdir(parents=True)
    (root / "figures/race.gif").write_bytes(b"GIF")
    (root / "README.md").write_text(f"[The lesson]({LESSON.as_posix()})", "utf-8")
    save(root / LESSON, "ours", REBUILT)
    return root


def published(root, **options):
    course = root.with_name("course")
    gather(root, course, **options)
    return {p.name: nbformat.read(course / p, 4).cells[0].source for p in notebooks(course)}


def test_a_clone_publishes_what_was_committed_and_names_the_rest(root, capsys):
    commit(root)
    save(root / LESSON, "private", REBUILT)
    save(root / "notebooks/Untitled.ipynb", "private", {})
    save(root / "notebooks/mine.ipynb", "private", REBUILT)
    assert published(root) == {LESSON.name: "ours"}
    said = capsys.readouterr().out
    assert all(name in said for name in (LESSON.name, "Untitled", "mine"))


@pytest.mark.parametrize("prepare", [commit, lambda _: None], ids=["committed", "no git"])
class TestWorkSavedFromJupyter:
    def test_a_new_notebook_is_left_out(self, root, prepare):
        save(root / "notebooks/Untitled.ipynb", "private", {})
        save(root / "notebooks/mine.ipynb", "private", SAVED_IN_JUPYTER)
        save(root / "notebooks/.ipynb_checkpoints/old.ipynb", "private", REBUILT)
        prepare(root)
        assert published(root) == {LESSON.name: "ours"}

    def test_a_lesson_stops_the_build(self, root, prepare):
        save(root / LESSON, "private", SAVED_IN_JUPYTER)
        prepare(root)
        with pytest.raises(SystemExit, match=r"01_lesson\.ipynb was saved from Jupyter"):
            published(root)


def test_a_translated_lesson_saved_from_jupyter_stops_the_build(root):
    (root / "README.zh.md").write_text("[第一课](notebooks/zh/01_lesson.ipynb)", "utf-8")
    save(root / "notebooks/zh/01_lesson.ipynb", "private", SAVED_IN_JUPYTER)
    with pytest.raises(SystemExit, match="saved from Jupyter"):
        published(root)


def test_a_page_links_to_its_translations_or_else_to_their_front_pages(monkeypatch, chinese):
    monkeypatch.setitem(LANGUAGES, "de", "Deutsch")
    page = Path("notebooks/01.html")
    links = theme.switch(page, {"en": {page}, "zh": {page}, "de": set()})
    assert re.findall(r'href="(.*?)"', links) == ["../../notebooks/01.html", "../../de/index.html"]


def test_the_browsers_lrlib_has_its_translations_and_fonts(tmp_path):
    with ZipFile(tmp_path / wheels.pack_lrlib({}, tmp_path)) as wheel:
        kinds = Counter(Path(name).suffix for name in wheel.namelist())
    assert (kinds[".mo"], kinds[".otf"], kinds[".po"]) == (len(LANGUAGES) - 1, 2, 0)


def test_an_author_can_preview_a_rebuilt_translation(root):
    commit(root)
    save(root / "notebooks/zh/02_next.ipynb", "new", REBUILT)
    assert published(root, uncommitted=True) == {LESSON.name: "ours", "02_next.ipynb": "new"}


def test_a_package_comes_with_its_needs_but_not_with_its_optional_imports(tmp_path, monkeypatch):
    code = {
        "wanted": "import needed\ntry:\n    import optional\nexcept ImportError:\n    pass",
        "needed": "",
        "optional": "",
    }
    packages = {name: {"imports": [name], "depends": []} for name in code}
    packages["wanted"]["depends"] = ["Needed", "only-for-servers"]
    loaded = []

    def load(name):
        loaded.append(name)
        (tmp_path / f"{name}.py").write_text(code[name], "utf-8")

    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "meta_path", [*sys.meta_path, OnDemand(packages, load)])
    import wanted

    assert wanted.needed and loaded == ["needed", "wanted"]
    del sys.modules["wanted"], sys.modules["needed"]


def test_a_repacked_wheel_is_pure_python_with_its_licence(tmp_path):
    wheel = wheels.repack("psygnal", tmp_path)["file_name"]
    with ZipFile(tmp_path / wheel) as archive:
        names = archive.namelist()
    assert "psygnal/_signal.py" in names and any("LICENSE" in name for name in names)
    assert not [name for name in names if name.endswith((".so", ".pyd", ".pyc"))]
