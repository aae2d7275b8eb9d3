"""start.py, on the kinds of machine that students have."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
import venv
from importlib.metadata import files
from urllib.request import urlopen

import psutil
import pytest
from jupyter_server.extension.config import ExtensionConfigManager
from packaging.requirements import Requirement

import start
from lrlib.course.cli import main
from tests.jupyter import wait_for_server
from tests.lessons import ROOT


def pins(file):
    lines = (ROOT / file).read_text("utf-8").splitlines()
    return [line for line in lines if "==" in line.partition(";")[0]]


@pytest.fixture
def steps(tmp_path, monkeypatch):
    """What start.py does, in a clone of its own, with the commands recorded and not run."""
    done, home = [], tmp_path / "clone/.venv-course"

    def create(*_, **__):
        shutil.rmtree(home, ignore_errors=True)
        home.mkdir()
        (home / "python").touch()
        done.append(["venv"])

    home.parent.mkdir()
    (home.parent / "requirements.txt").write_text("numpy==2")
    for name, value in {"ROOT": home.parent, "VENV": home, "PYTHON": home / "python"}.items():
        monkeypatch.setattr(start, name, value)
    monkeypatch.setattr(start.signal, "signal", lambda *_: None)
    monkeypatch.setattr(start.venv, "create", create)
    monkeypatch.setattr(start.subprocess, "call", lambda c, cwd: done.append(c[2:]) or 0)

    def run(*arguments):
        done.clear()
        start.main(*arguments)
        return list(done)

    return run


def names(commands):
    return [command[0] for command in commands]


def test_the_test_tools_wait_for_the_first_test(steps):
    first = steps("--no-browser")
    assert names(first) == ["venv", "pip", "lrlib.course.launch"]
    assert first[2][-1] == "--no-browser" and "test" not in " ".join(first[1])
    assert names(steps()) == ["lrlib.course.launch"]
    pip, quick = steps("test", "-q")
    assert pip[-1].startswith(".[test") and quick[-3:] == ["-m", "not slow and not install", "-q"]
    (everything,) = steps("test", "--all")
    assert everything[-2:] == ["-m", ""]  # which also overrides the marks in pyproject.toml
    learners = {Requirement(pin).name for pin in pins("requirements.txt")}
    assert "nbval" in learners and not learners & {"playwright", "statsmodels", "sympy"}


def test_extras_that_another_task_has_installed_are_not_installed_again(steps):
    steps("site")
    assert names(steps("test")) == ["pip", "pytest"]
    assert names(steps("homework")) == ["lrlib.course.cli"]
    assert names(steps("benchmarks")) == ["pip", "benchmarks"]


@pytest.mark.parametrize(
    ("typed", "run"),
    [
        ("--lang zh --port 9", "lrlib.course.launch --port 9 --lang zh"),
        ("--lang=zh", "lrlib.course.launch --lang zh"),
        ("--lang zh present 06", "lrlib.course.cli present 06 --lang zh"),
        ("present --lang=zh 06", "lrlib.course.cli present 06 --lang zh"),
        ("homework make hw --lang zh", "lrlib.course.cli homework make hw --lang zh"),
        ("site --lang zh", "lrlib.course.site"),
    ],
)
def test_the_language_may_be_named_anywhere(steps, capsys, typed, run):
    assert steps(*typed.split())[-1] == run.split()
    assert "正在安装" in capsys.readouterr().out


def test_an_unknown_language_is_refused_before_any_install(steps, capsys):
    with pytest.raises(SystemExit):
        steps("--lang", "fr")
    assert re.search("--lang.*fr.*en.*zh", capsys.readouterr().err) and not start.VENV.exists()


def test_start_needs_no_package_and_no_unicode_console():
    script = """if True:
        import start, sys
        start.make_environment = lambda: sys.exit(print(start.tr("Present")))
        start.main("--lang=zh")
    """
    command = [sys.executable, "-S", "-c", script]
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert subprocess.check_output(command, cwd=ROOT, env=env).strip() == rb"\u653e\u6620"


def test_nbgrader_stays_out_of_jupyterlab(steps):
    steps()
    config = start.VENV / "etc/jupyter"
    (config / "jupyter_server_config.d").mkdir()
    (theirs,) = (file for file in files("nbgrader") if file.match("*server_config.d/*.json"))
    shutil.copy(theirs.locate(), config / "jupyter_server_config.d")
    found = ExtensionConfigManager(read_config_path=[str(config)]).get_jpserver_extensions()
    assert found and not any(found.values())


def test_modules_are_compiled_on_first_use_and_kept(steps, monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    assert "--no-compile" in steps()[1] and "PYTHONDONTWRITEBYTECODE" not in os.environ


def test_a_failed_install_is_done_again(steps, monkeypatch):
    with monkeypatch.context() as failing, pytest.raises(SystemExit, match="retry"):
        failing.setattr(start.subprocess, "call", lambda *_, **__: 1)
        steps()
    assert names(steps()) == ["pip", "lrlib.course.launch"]


def test_new_pins_update_the_environment_and_a_new_python_rebuilds_it(steps, monkeypatch):
    steps("test")
    (start.ROOT / "requirements.txt").write_text("numpy==3")
    assert names(steps()) == ["pip", "lrlib.course.launch"]
    with monkeypatch.context() as upgrade:
        upgrade.setattr(sys.implementation, "cache_tag", "cpython-399")
        assert names(steps("test")) == ["venv", "pip", "pip", "pytest"]


def test_a_folder_too_deep_for_the_install_is_refused_before_it_starts(steps, monkeypatch):
    deep = start.ROOT
    with pytest.raises(OSError):  # as deep as this system allows
        for _ in range(1000):
            (deep / ("d" * 100)).mkdir()
            deep /= "d" * 100
    monkeypatch.setattr(start, "ROOT", deep)
    with pytest.raises(SystemExit, match="move it to a short path"):
        steps()
    assert not start.VENV.exists()


def test_no_installed_path_is_longer_than_start_allows_for():
    """Of the packages that carry JavaScript, whose files have by far the longest names."""
    paths = [str(file) for name in ("jupyterlab", "jupyterlab_widgets") for file in files(name)]
    on_windows = (os.path.normpath(f".venv-course/Lib/site-packages/{path}") for path in paths)
    assert max(map(len, on_windows)) <= start.DEEPEST


def test_the_pins_meet_everything_that_pyproject_asks_for():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    for file, asked in [
        ("requirements.txt", project["dependencies"] + extras["dask"]),
        ("constraints.txt", extras["test"] + extras["site"] + extras["homework"]),
    ]:
        pinned = list(map(Requirement, pins(file)))
        for wanted in map(Requirement, asked):
            versions = [next(iter(p.specifier)).version for p in pinned if p.name == wanted.name]
            assert versions and all(version in wanted.specifier for version in versions), wanted


@pytest.mark.install
@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14"])
@pytest.mark.parametrize("system", ["apple-darwin", "pc-windows-msvc"])
@pytest.mark.parametrize("chip", ["x86_64", "aarch64"])
def test_the_pins_are_complete_and_need_no_compiler(chip, system, python):
    if (chip, system) == ("aarch64", "pc-windows-msvc"):
        python = max(python, "3.12")  # PyYAML has no wheel there for 3.11, as the README says
    command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--only-binary=:all:"]
    command += [f"--python-platform={chip}-{system}", f"--python-version={python}"]
    command += [f"--python={sys.executable}", "--no-annotate", "--no-header"]
    wanted = pins("requirements.txt")
    found = subprocess.check_output(command, input="\n".join(wanted), text=True, cwd=ROOT)
    assert "nbval" in found and set(found.split()) <= {pin.split()[0] for pin in wanted}


@pytest.mark.install
@pytest.mark.parametrize(("folder", "encoding"), [("桌面", "GBK"), ("José", "CP1252")])
def test_lrlib_alone_is_importable_in_any_folder_and_locale(folder, encoding, tmp_path):
    subprocess.run(["localedef", "-i", "en_US", "-f", encoding, tmp_path / "local"], check=True)
    env = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")}
    env |= {"LOCPATH": str(tmp_path), "LC_ALL": "local"}
    clone = tmp_path / os.fsdecode(folder.encode(encoding))
    shutil.copytree(ROOT, clone, ignore=shutil.ignore_patterns(".*", "site", "__pycache__"))
    venv.create(tmp_path / "env", with_pip=True)
    python = tmp_path / "env/bin/python"
    pip = [python, "-m", "pip", "install", "-q", "--no-deps", "editables", "-e", "."]
    subprocess.run(pip, cwd=clone, env=env, check=True)
    script = (
        "import locale; from importlib.util import find_spec;"
        "print(locale.getencoding(), *filter(find_spec, ['lrlib', 'tests', 'benchmarks', 'start']))"
    )
    told = subprocess.check_output([python, "-c", script], cwd=tmp_path, env=env, text=True)
    assert told.split() == [encoding, "lrlib"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "settings",
    [
        ["ServerApp.root_dir", "ServerApp.preferred_dir"],
        ["NotebookApp.notebook_dir", "ServerApp.notebook_dir"],
        ["ContentsManager.root_dir", "FileContentsManager.root_dir"],
    ],
    ids=lambda settings: settings[0],
)
def test_the_printed_command_opens_the_course_whatever_jupyters_config(settings, tmp_path, capsys):
    (config := tmp_path / "JUPYTER_CONFIG_DIR").mkdir()
    for app in ("server", "lab", "notebook"):
        lines = (f"c.{setting} = {str(config)!r}\n" for setting in settings)
        (config / f"jupyter_{app}_config.py").write_text("".join(lines), "utf-8")
    main(["lessons", str(tmp_path / "课程 one")])
    command = shlex.split(capsys.readouterr().out.splitlines()[-1], posix=os.name != "nt")
    private = {name: str(tmp_path / name) for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR")}
    with (tmp_path / "server.log").open("w") as log:
        process = psutil.Popen([*command, "--no-browser"], env=os.environ | private, stderr=log)
    try:
        server = wait_for_server(tmp_path, process)
        address = f"{server['url']}api/contents/00_start_here.ipynb?token={server['token']}"
        with urlopen(address) as answer:
            assert json.load(answer)["type"] == "notebook"
    finally:
        for each in [*process.children(), process]:
            each.terminate()
        process.wait(30)
