"""Every notebook on ordinary Python, with the packages and the limits that it has in a browser."""

import json
import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import nbformat
import openpyxl
import pytest

from lrlib.course.site import wheels
from lrlib.course.site.on_demand import OnDemand
from lrlib.course.site.sources import notebooks
from tests.lessons import ROOT
from tests.live import HEAVY, is_light, locked_packages

pytestmark = pytest.mark.install
UV = [sys.executable, "-m", "uv"]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    from lrlib.course.site.live import AT_START

    folder = tmp_path_factory.mktemp("packages")
    find = [*UV, "python", "find", "--no-project", ">=3.12"]  # the oldest that this SciPy runs on
    python = subprocess.check_output(find, text=True).strip()
    packages = locked_packages()
    for name, package in packages.items():
        install = [*UV, "pip", "install", "-q", "--no-deps", "-p", python, "-t", folder / name]
        subprocess.run([*install, f"{name}=={package['version']}"], check=True)
    carried = wheels.build(folder / "wheels")
    for name, wheel in carried.items():
        with ZipFile(folder / "wheels" / wheel["file_name"]) as archive:
            archive.extractall(folder / name)
    del carried["lrlib"]
    finder, at_start = OnDemand(packages | carried, None), {"lrlib"}
    for name in AT_START:
        finder.needs(name, at_start)
    site = {"packages": packages | carried, "at_start": sorted(at_start)}
    (folder / "site.json").write_text(json.dumps(site), "utf-8")
    env = os.environ | {"PYTHONPATH": "", "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    env |= {"IPYTHONDIR": str(folder), "MPLBACKEND": "module://matplotlib_inline.backend_inline"}

    def run(notebook, cwd):
        command = [python, "-SP", ROOT / "tests/like_a_browser.py", folder, notebook]
        done = subprocess.run(command, capture_output=True, text=True, env=env, cwd=cwd)
        assert not done.returncode and not done.stderr, done.stderr[-3000:]
        return done.stdout, set(done.stdout.splitlines()[-1].split())

    return run


def notebook_of(folder, *cells):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    nbformat.write(notebook, folder / "mine.ipynb")
    return folder / "mine.ipynb"


@pytest.mark.parametrize("path", notebooks(ROOT), ids=Path.as_posix)
def test_a_notebook_runs_on_what_the_browser_would_load(run, path, tmp_path):
    said, loaded = run(ROOT / path, tmp_path)
    assert not (is_light(path) and loaded & HEAVY)
    if "dask" in loaded:
        words = "无法启动或加入集群" if "zh" in path.parts else "cannot start or join a cluster"
        assert words in said


def test_a_learners_workbook_is_read(run, tmp_path):
    book = openpyxl.Workbook()
    for row in [("dose", "cured"), *((k % 7 + 0.5, "yes" if k % 3 else "no") for k in range(40))]:
        book.active.append(row)
    book.save(tmp_path / "trial.xlsx")
    code = "import lrlib; print('rows', len(lrlib.read_table('trial.xlsx', 'cured').y))"
    said, loaded = run(notebook_of(tmp_path, code), tmp_path)
    assert "rows 40" in said and "python-calamine" in loaded


@pytest.mark.parametrize(
    ("code", "refusal"),
    [
        ("import threading; threading.Thread().start()", "can't start new thread"),
        ("import subprocess, sys; subprocess.run([sys.executable, '-V'])", "does not support"),
        ("import statsmodels", "No module named"),
    ],
)
def test_the_limits_hold(run, tmp_path, code, refusal):
    with pytest.raises(AssertionError, match=refusal):
        run(notebook_of(tmp_path, code), tmp_path)
