"""Lecture plans. A plan is a Markdown table, and ours are read from the teaching guide itself."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from lrlib.course.copying import COURSE, folder_of, notebooks_in
from lrlib.locale import LANGUAGES, language, tr

GUIDE = COURSE / "docs/teaching.md"


class PlanError(ValueError):
    """What was asked for cannot be presented."""


@dataclass(frozen=True)
class Part:
    """Some sections of a notebook, or all if none is listed. Section 0 is the title."""

    notebook: Path
    sections: tuple[int, ...] = ()


def guide_plans() -> dict[str, str]:
    """The text under each heading of the guide that ends in a plan's name."""
    return dict(
        re.findall(r"^### [^\n]*`(\w+)`\n(.*?)(?=^#)", GUIDE.read_text("utf-8"), re.M | re.S)
    )


def headings(notebook: Path) -> list[str]:
    """The headings that start sections 1, 2 and so on."""
    try:
        cells = json.loads(notebook.read_bytes())["cells"]
        texts = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown"]
    except (ValueError, KeyError, TypeError) as error:
        raise PlanError(tr("{path} cannot be read as a notebook.", path=notebook)) from error
    prose = re.sub(r"^```.*?^```", "", "\n".join(texts), flags=re.M | re.S)
    return [heading.strip() for heading in re.findall(r"^ {0,3}#{2,3} (.*)", prose, re.M)]


def find_notebook(name: str, folder: Path, beside: Path) -> Path:
    """A notebook's path, or a lesson of the course by its number or name."""
    if name.endswith(".ipynb") and (beside / name).is_file():
        return (beside / name).resolve()
    lessons = {path.stem: path for path in notebooks_in(language(), folder)}
    wanted = name.removesuffix(".ipynb").zfill(2)
    # A lesson comes before its copies, whose names are longer.
    for stem in sorted(lessons, key=len):
        if wanted in (stem, stem.partition("_")[0]):
            return lessons[stem]
    raise PlanError(
        tr(
            "{name!r} is not a file, a lesson in {folder}, or one of the plans {plans}.",
            name=name,
            folder=folder_of(language(), folder),
            plans=", ".join(guide_plans()),
        )
    )


def section_numbers(notebook: Path) -> dict[str, int]:
    """By heading, in any language. Our editions pair them, as a lecturer's copy may have more."""
    own = {name.casefold(): number for number, name in enumerate(headings(notebook), 1)}
    editions = (folder_of(code) / notebook.name for code in LANGUAGES)
    translated: dict[str, int] = {}
    for alike in zip(*(headings(path) for path in editions if path.is_file()), strict=False):
        names = [name.casefold() for name in alike]
        translated |= {name: own[found] for found in names if found in own for name in names}
    return translated | own


def choose_sections(notebook: Path, names: str) -> Part:
    numbers = section_numbers(notebook)
    wanted = [name.strip() for name in re.split("[;；]", names) if name.strip()]
    for name in wanted:
        if name.casefold() not in numbers:
            raise PlanError(
                tr(
                    "{file} has no heading {name!r}. It has these: {headings}",
                    file=notebook.name,
                    name=name,
                    headings="; ".join(headings(notebook)),
                )
            )
    return Part(notebook, (0, *(numbers[name.casefold()] for name in wanted)) if wanted else ())


def read_plan(text: str, folder: Path, beside: Path) -> list[Part]:
    lines = [line.strip().removeprefix("|") for line in text.splitlines() if "|" in line]
    header, *rows = [[cell.strip() for cell in line.split("|")] for line in lines] or [[]]
    records = [dict(zip(map(str.casefold, header), row, strict=False)) for row in rows]
    parts = [
        choose_sections(find_notebook(record["lesson"], folder, beside), record.get("show", ""))
        for record in records
        if record.get("lesson", "").strip("-: ")  # not the rule under the header, or a pause
    ]
    if not parts:
        raise PlanError(
            tr("A plan is a table with the columns | Lesson | Show |, and a row or more.")
        )
    return parts


def parts_of(what: str, folder: Path) -> list[Part]:
    """What one word on the command line stands for."""
    if plan := guide_plans().get(what):
        return read_plan(plan, folder, folder)
    file = Path(what)
    if file.suffix == ".ipynb" or not file.is_file():
        return [choose_sections(find_notebook(what, folder, Path.cwd()), "")]
    try:
        return read_plan(file.read_text("utf-8-sig"), folder, file.parent)
    except UnicodeError as error:
        raise PlanError(tr("Save {path} as UTF-8 text, and try again.", path=file)) from error
