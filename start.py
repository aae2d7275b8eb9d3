"""Sets up the course on the first run, then starts it.

python start.py             open lesson 00 in JupyterLab (further options go to JupyterLab)
python start.py present     open a lesson or a lecture plan as slides
python start.py homework    make and mark homework
python start.py site        build the course as a website, in site/
python start.py test        run the tests (--all adds the slow ones; other options go to pytest)
python start.py figures     re-execute the notebooks and remake figures/
python start.py translate   bring a translation in step with the English
python start.py benchmarks  time lrlib against its rivals

Add --lang zh to any of the first three for the Chinese edition.
"""

import argparse
import hashlib
import io
import json
import os
import signal
import subprocess
import sys
import venv
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType

if sys.version_info < (3, 11):  # noqa: UP036 - this file is run before anything checks
    sys.exit("The course needs Python 3.11 or newer.")

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv-course"  # not .venv, which may be yours: this one gets rebuilt
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
DEEPEST = 168  # characters in the longest installed path on Windows, counted from ROOT
# The files that an install copies or obeys. When one changes, the install is brought up to date.
RECIPE = ["pyproject.toml", "requirements.txt", "constraints.txt", "lrlib/course/jupyter/**/*.*"]
TASKS = {  # the extras that each needs, and the module that does it
    "": ("", ["lrlib.course.launch"]),
    "present": ("", ["lrlib.course.cli", "present"]),
    "homework": ("homework", ["lrlib.course.cli", "homework"]),
    "site": ("site", ["lrlib.course.site"]),
    "test": ("test,site,homework", ["pytest", "-n=auto", "--maxprocesses=4", "--dist=loadscope"]),
    "figures": ("", ["lrlib.course.rebuild"]),
    "translate": ("", ["lrlib.course.translating"]),
    "benchmarks": ("benchmarks,site,homework", ["benchmarks"]),
}
# Marking needs nbgrader as a library only. Its menus and pages would clutter every lesson.
NBGRADER = ["formgrader", "validate_assignment", "assignment_list", "course_list"]
JUPYTER_CONFIG = {
    "labconfig/page_config.d/lrlib.json": {"disabledExtensions": {"@jupyter/nbgrader": True}},
    "jupyter_server_config.json": {
        "ServerApp": {
            "jpserver_extensions": {f"nbgrader.server_extensions.{n}": False for n in NBGRADER}
        }
    },
}

# Loaded by its path, since importing lrlib needs packages that are not installed yet.
locale = ModuleType("lrlib.locale")
locale.__file__ = str(ROOT / "lrlib/locale/__init__.py")
SourceFileLoader(locale.__name__, locale.__file__).exec_module(locale)
tr = locale.tr


def is_stamped(name: str, wanted: str) -> bool:
    stamp = VENV / f"{name}.stamp"
    return PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted.encode()


def require_room() -> None:
    """Windows refuses a path of over 259 characters, and pip would find that out halfway."""
    probe = ROOT / "".ljust(DEEPEST, "_")
    try:
        probe.touch()
        probe.unlink()
    except OSError as error:
        sys.exit(
            tr(
                "The course can't be installed in {folder}: {error}.\n"
                "It needs a folder that you can write to, with room for paths {count} characters "
                "longer. On Windows, move it to a short path such as C:\\lrlib, "
                "and run this again.",
                folder=ROOT,
                error=error.strerror,
                count=DEEPEST,
            )
        )


def make_environment() -> None:
    """An environment serves only the folder and the Python that it was made with."""
    wanted = ascii([str(ROOT), sys.base_prefix, sys.implementation.cache_tag])
    if not is_stamped("python", wanted):
        require_room()
        venv.create(VENV, clear=True, symlinks=os.name != "nt", with_pip=True)
        for name, settings in JUPYTER_CONFIG.items():
            (file := VENV / "etc/jupyter" / name).parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(settings), encoding="utf-8")
        (VENV / "python.stamp").write_bytes(wanted.encode())


def install(names: list[str], *packages: str) -> None:
    """Install once. The stamps are written last, so an interrupted install is done again."""
    files = sorted(file for pattern in RECIPE for file in ROOT.glob(pattern))
    wanted = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
    if all(is_stamped(name, wanted) for name in names):
        return
    print(tr("Installing the packages. This happens once."), flush=True)
    # Python compiles the few modules that are used, when they are. Doing them all doubles the wait.
    pip = [str(PYTHON), "-m", "pip", "install", "--no-compile", "-r", "requirements.txt"]
    if subprocess.call([*pip, *packages], cwd=ROOT):
        sys.exit(tr("The install failed, and pip says why above. Run this again to retry."))
    for name in names:
        (VENV / f"{name}.stamp").write_bytes(wanted.encode())


def main(*arguments: str) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack some characters
    parser = argparse.ArgumentParser("python start.py", add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", choices=locale.LANGUAGES)
    chosen, options = parser.parse_known_args(arguments)
    locale.set_language(chosen.lang or "en")
    task = options.pop(0) if options and not options[0].startswith("-") else ""
    if task not in TASKS or (not task and options in [["-h"], ["--help"]]):
        sys.exit(__doc__)
    extras, command = TASKS[task]
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each start would compile everything
    make_environment()
    install(["course"], "--no-deps")  # the pins are complete, so pip has nothing to work out
    if extras:
        install(extras.split(","), "-c", "constraints.txt", "-e", f".[{extras}]")
    if task == "test":
        marks = "" if "--all" in options else "not slow and not install"
        options = ["-m", marks, *(option for option in options if option != "--all")]
    if chosen.lang and task in ("", "present", "homework"):  # the others cover every language
        options += ["--lang", chosen.lang]
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for JupyterLab, which asks first
    # A lecturer's files are named from where the command was typed.
    folder = None if task in ("present", "homework", "site") else ROOT
    return subprocess.call([str(PYTHON), "-m", *command, *options], cwd=folder)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
