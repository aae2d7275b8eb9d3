"""`lrlib present`: opens a lesson or a lecture plan as slides. It changes no notebook.

The show itself is the JupyterLab extension in lrlib/course/jupyter/labextensions.
"""

import argparse
import os
import sys
from pathlib import Path
from urllib.parse import urlencode

from lrlib.course.cli import add_language_option
from lrlib.course.copying import COURSE, FIRST, PACKAGED, copy_course, folder_of
from lrlib.course.launch import open_in_lab
from lrlib.course.slides.plans import Part, PlanError, guide_plans, parts_of
from lrlib.locale import language


def default_folder() -> Path:
    """The course that we are in, or else the clone's, or else a copy of the package's."""
    for folder in (Path.cwd(), *Path.cwd().parents[:2]):
        if (folder_of(language(), folder) / FIRST).is_file():
            return folder
    if COURSE != PACKAGED:
        return COURSE
    copy_course(folder := Path.home() / "lrlib-course")
    return folder


def address(parts: list[Part], root: Path) -> str:
    """The query that tells the extension what to show."""
    values = []
    for part in parts:
        sections = ":" + ",".join(map(str, part.sections)) if part.sections else ""
        values.append(("present", part.notebook.relative_to(root).as_posix() + sections))
    return urlencode(values)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="lrlib present",
        description="Open a lesson or a lecture plan as slides, with its labs live.",
        epilog="Further options, such as --port=9000, go to JupyterLab.",
    )
    parser.add_argument(
        "what",
        nargs="+",
        help="a lesson's number, a notebook, a file that holds a plan, or one of the plans "
        + ", ".join(guide_plans()),
    )
    parser.add_argument("--folder", type=Path, help="your copy of the course")
    add_language_option(parser)
    chosen, options = parser.parse_known_args(arguments)
    try:
        folder = (chosen.folder or default_folder()).expanduser().resolve()
        parts = [part for what in chosen.what for part in parts_of(what, folder)]
    except (PlanError, OSError) as error:
        sys.exit(str(error))
    homes = {folder if folder in p.notebook.parents else p.notebook.parent for p in parts}
    root = Path(os.path.commonpath(homes))
    first = parts[0].notebook.relative_to(root)
    sys.exit(open_in_lab(root, first, *options, query=address(parts, root)))
