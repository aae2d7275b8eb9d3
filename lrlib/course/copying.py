"""`lrlib lessons FOLDER`: copies the course out of the package, and never overwrites a file."""

import argparse
import os
import shlex
import subprocess
import sys
from pathlib import Path

from lrlib.course.cli import add_language_option
from lrlib.locale import language, tr, tr_count

PACKAGED = Path(__file__).parent / "files"
COURSE = PACKAGED if PACKAGED.exists() else Path(__file__).parents[2]  # a wheel, or a checkout
FIRST = "00_start_here.ipynb"


def home(code: str) -> Path:
    """A language's own folder, within notebooks/, figures/ and the site."""
    return Path("" if code == "en" else code)


def folder_of(language: str, course: Path = COURSE) -> Path:
    return course / "notebooks" / home(language)


def notebooks_in(language: str, course: Path = COURSE) -> list[Path]:
    return sorted(folder_of(language, course).glob("*.ipynb"))


def copy_course(folder: Path) -> tuple[int, list[Path]]:
    """How many files were new, and which of the ones already there differ from ours."""
    new, different = 0, []
    figures = COURSE / "figures" / home(language())
    for original in sorted([*notebooks_in(language()), *figures.glob("*.*")]):
        copy, content = folder / original.relative_to(COURSE), original.read_bytes()
        copy.parent.mkdir(parents=True, exist_ok=True)
        try:
            with copy.open("xb") as file:
                file.write(content)
            new += 1
        except FileExistsError:
            if not copy.is_file() or copy.read_bytes() != content:
                different.append(copy.relative_to(folder))
    return new, different


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="lrlib lessons", description="Copy out the course.")
    parser.add_argument("folder", type=Path, help="where to put it; your files there are kept")
    add_language_option(parser)
    folder = parser.parse_args(arguments).folder.expanduser().absolute()
    try:
        new, different = copy_course(folder)
    except OSError as error:
        sys.exit(tr("Could not copy the course to {folder}: {error}", folder=folder, error=error))
    print(
        tr_count(
            "Copied {count} new file to {folder}.",
            "Copied {count} new files to {folder}.",
            new,
            folder=folder,
        )
    )
    if different:
        print(tr("These differ from the installed ones, and were left as they are:"))
        print(*(f"  {path}" for path in different), sep="\n")
        print(tr("For a fresh copy of one, rename yours and run this again."))
    first = folder_of(language(), folder) / FIRST
    command = [sys.executable, "-m", "lrlib.course.launch", str(first)]
    if language() != "en":
        command += ["--lang", language()]
    quote = subprocess.list2cmdline if os.name == "nt" else shlex.join
    print(tr("Open the course with:"), quote(command), sep="\n  ")
