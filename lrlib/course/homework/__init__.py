"""`lrlib homework make` and `lrlib homework mark`."""

import argparse
import os
import sys
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from lrlib.course.cli import add_language_option
from lrlib.course.homework.errors import HomeworkError
from lrlib.locale import tr

EXTRA = ("nbgrader", "cloudpickle", "psutil", "tqdm")


def main(arguments: list[str] | None = None) -> None:
    options = vars(parser().parse_args(arguments))
    if missing := [name for name in EXTRA if find_spec(name) is None]:
        sys.exit(
            tr(
                "Homework needs lrlib's extra `homework`, as {name} is not installed. In the "
                'folder of the course, run:\n  "{python}" -m pip install ".[homework]"',
                name=missing[0],
                python=sys.executable,
            )
        )
    from lrlib.course.homework.making import make
    from lrlib.course.homework.marking import mark

    commands: dict[str, Callable[..., None]] = {"make": make, "mark": mark}
    try:
        commands[options.pop("command")](**options)
    except (HomeworkError, OSError) as error:
        sys.exit(str(error))


def parser() -> argparse.ArgumentParser:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("folder", type=path, help="the folder of this homework")
    shared.add_argument(
        "--encoding", default="utf-8", help="of CSV files and zip names, such as gbk"
    )
    add_language_option(shared)
    top = argparse.ArgumentParser(prog="lrlib homework", description="Make and mark homework.")
    commands = top.add_subparsers(dest="command", required=True)

    add = commands.add_parser("make", parents=[shared], help="write the handouts").add_argument
    add("--roster", type=path, required=True, help="a CSV file or workbook with id and name")
    add("--lessons", nargs="+", default=[], metavar="NN", help="such as 04 06")
    add("--own", nargs="+", type=path, default=[], metavar="FILE", help="your .py or .ipynb files")

    add = commands.add_parser(
        "mark",
        parents=[shared],
        help="mark what is in FOLDER/submitted",
        description="This runs the students' code on this computer, with your permissions.",
    ).add_argument
    add("--seconds", type=positive, default=10, help="for each statement or function (10)")
    add("--megabytes", type=positive, default=1000, help="of memory for each student (1000)")
    add("--jobs", type=positive, default=os.cpu_count() or 1, help="students at once (all cores)")
    return top


def path(text: str) -> Path:
    return Path(text).expanduser().resolve()


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be 1 or more, not {text}")
    return int(text)
