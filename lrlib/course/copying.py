"""`lrlib lessons FOLDER`: copies the course out of the package, and never overwrites a file."""

import argparse
import os
import shlex
import subprocess
import sys
from pathlib import Path

PACKAGED = Path(__file__).parent / "files"
COURSE = PACKAGED if PACKAGED.exists() else Path(__file__).parents[2]  # a wheel, or a checkout


def folder_of(language: str, course: Path = COURSE) -> Path:
    return course / "notebooks" / ("" if language == "en" else language)


def notebooks_in(language: str, course: Path = COURSE) -> list[Path]:
    return sorted(folder_of(language, course).glob("*.ipynb"))


def copy_course(folder: Path) -> tuple[int, list[Path]]:
    """How many files were new, and which of the ones already there differ from ours."""
    new, different = 0, []
    for original in sorted([*COURSE.glob("notebooks/*.ipynb"), *COURSE.glob("figures/*.*")]):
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
    folder = parser.parse_args(arguments).folder.expanduser().absolute()
    try:
        new, different = copy_course(folder)
    except OSError as error:
        sys.exit(f"Could not copy the course to {folder}: {error}")
    print(f"Copied {new} new files to {folder}.")
    if different:
        print("These differ from the installed ones, and were left as they are:")
        print(*(f"  {path}" for path in different), sep="\n")
        print("For a fresh copy of one, rename yours and run this again.")
    first = folder / "notebooks/00_start_here.ipynb"
    command = [sys.executable, "-m", "lrlib.course.launch", str(first)]
    quote = subprocess.list2cmdline if os.name == "nt" else shlex.join
    print(f"Open the course with:\n  {quote(command)}")
