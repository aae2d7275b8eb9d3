"""Getting the course: `lrlib lessons`, and the package in a new environment."""

import os
import re
import subprocess
import sys
import venv

import pytest
from playwright.sync_api import expect

from lrlib.course.cli import main
from lrlib.course.saving import WIDGET, keep_stills
from tests.jupyter import running_jupyterlab
from tests.lessons import CHINESE, NOTEBOOKS, ROOT


def test_copying_keeps_a_learners_files_and_names_them(tmp_path, capsys):
    main(["lessons", str(tmp_path / "my course")])
    assert "00_start_here.ipynb" in capsys.readouterr().out
    notebooks = tmp_path / "my course/notebooks"
    assert {path.stem for path in notebooks.iterdir()} == set(NOTEBOOKS)
    assert (tmp_path / "my course/figures/race.gif").exists()
    (notebooks / "01_sigmoid.ipynb").write_text("my answers")
    (notebooks / "02_likelihood.ipynb").unlink()
    main(["lessons", str(tmp_path / "my course")])
    told = capsys.readouterr().out
    assert "Copied 1 new" in told and "01_sigmoid.ipynb" in told and "03_convex" not in told
    assert (notebooks / "01_sigmoid.ipynb").read_text() == "my answers"


def test_the_chinese_course_is_copied_alone_and_whatever_the_console(tmp_path):
    def copy(console):
        command = [sys.executable, "-m", "lrlib.course.cli", "--lang=zh", "lessons", tmp_path]
        env = os.environ | {"PYTHONIOENCODING": console}
        return subprocess.check_output(command, env=env, cwd=ROOT).decode(console)

    assert copy("cp1252").endswith(f"00_start_here.ipynb --lang zh{os.linesep}")
    copied = [*(tmp_path / "notebooks").rglob("*.ipynb")]
    assert {(path.parent.name, path.stem) for path in copied} == {("zh", n) for n in CHINESE}
    assert [path.name for path in (tmp_path / "figures").iterdir()] == ["zh"]
    copied[0].write_text("mine")
    assert re.search(f"已保持原样：.*{copied[0].name}", copy("gbk"), re.S)
    assert copied[0].read_text() == "mine"


def test_copying_into_a_file_is_explained(tmp_path):
    (tmp_path / "taken").write_text("mine")
    with pytest.raises(SystemExit, match="Could not copy the course"):
        main(["lessons", str(tmp_path / "taken")])
    assert (tmp_path / "taken").read_text() == "mine"


def test_saving_leaves_other_widgets_alone():
    ours = {"data": {WIDGET: {}, "image/png": "x"}, "metadata": {"lrlib": {}}}
    theirs = {"data": {WIDGET: {}}, "metadata": {}}
    notebook = {"cells": [{"outputs": [ours, theirs]}, {}], "metadata": {"widgets": {}}}
    keep_stills(notebook)
    assert list(ours["data"]) == ["image/png"] and WIDGET in theirs["data"]
    assert "widgets" in notebook["metadata"]


RUN_ALL = """
import pathlib, sys, nbclient, nbformat, lrlib
assert "site-packages" in lrlib.__file__
for path in sorted(pathlib.Path("course/notebooks").glob(sys.argv[1])):
    notebook = nbclient.execute(nbformat.read(path, 4), cwd=str(path.parent))
    outputs = [out for cell in notebook.cells for out in cell.get("outputs", [])]
    assert not [out for out in outputs if out.get("name") == "stderr"], path
"""


@pytest.mark.install
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_course_runs_on_the_newest_dependencies(source, tmp_path, browser):
    def run(*command):
        subprocess.run(command, cwd=tmp_path, check=True)

    venv.create(tmp_path / "env", with_pip=True)
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", ROOT)
        (package,) = tmp_path.glob("lrlib-*.whl")
    run(scripts / "python", "-m", "pip", "install", "-q", "--no-compile", package)
    run(scripts / "lrlib", "lessons", "course")
    assert {path.stem for path in tmp_path.glob("course/notebooks/*")} == set(NOTEBOOKS)
    run(scripts / "python", "-c", RUN_ALL, "*.ipynb")
    run(scripts / "lrlib", "lessons", "course", "--lang", "zh")
    assert {path.stem for path in tmp_path.glob("course/notebooks/zh/*")} == set(NOTEBOOKS)
    run(scripts / "python", "-c", RUN_ALL, "zh/01_*.ipynb")  # it needs the catalogue and the fonts
    home, python = tmp_path / "home", scripts / "python"
    with running_jupyterlab(browser, home, tmp_path / "course", python) as server:
        notebook = server.open("00_start_here").run_all()
        lab = notebook.lab("The chance of O-ring damage")
        lab.press("28 January 1986")
        expect(lab.readout).to_contain_text("99.96%")
        notebook.command("docmanager:save")
        assert WIDGET not in notebook.path.read_text("utf-8")
        server.close_all()
