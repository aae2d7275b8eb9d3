"""Gathers the English messages, and keeps a language's catalogue of them."""

import ast
import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from babel.messages import Catalog, mofile, pofile

from lrlib import exercises, labs, locale
from lrlib.labs.engine.source import code_of, remarks

PACKAGE = locale.FOLDER.parent
MARKERS = {"tr": 1, "tr_count": 2, "translatable": 1}  # how many arguments are English
TR_CALL = r'\btr\(\s*"([^"]+)"'  # in a script or a template
English = str | tuple[str, ...]  # a message, or its singular and its plural
SHOWN = {  # what the lessons pass to `source`, by module
    "lrlib.logistic": ["sigmoid", "log_likelihood", "gradient", "hessian"],
    "lrlib.solvers": ["newton"],
    "lrlib.categorical": ["log_softmax", "softmax"],
    "lrlib.distributed": ["ChunkedLogLoss.average"],
}


def marked(path: Path) -> Iterator[English]:
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Call) and (n := MARKERS.get(getattr(node.func, "id", ""))):
            words = [str(each.value) for each in node.args[:n] if isinstance(each, ast.Constant)]
            if words:
                yield words[0] if n == 1 else tuple(words)


def english() -> Iterator[tuple[str, English]]:
    """Each message after its module. What labs and exercises declare needs no marking."""
    for path in sorted(PACKAGE.rglob("*.py")):
        module = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        yield from ((module.removesuffix(".__init__"), words) for words in marked(path))
    yield from (("start", words) for words in marked(PACKAGE.parent / "start.py"))
    for path in sorted([*PACKAGE.rglob("*.js"), *PACKAGE.rglob("*.html")]):
        page = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        yield from ((page, words) for words in re.findall(TR_CALL, path.read_text("utf-8")))
    for module, names in SHOWN.items():
        code = code_of(*(resolve_name(f"{module}:{name}") for name in names))
        yield from ((module, words) for words in remarks(code).values())
    for lab in labs.catalogue():
        yield from ((lab.__module__, words) for words in lab.wording())
    for module in exercises.modules():
        for exercise in exercises.lesson_exercises(module):
            yield from ((f"lrlib.exercises.{module}", words) for words in exercise.wording())


def template() -> Catalog:
    made = Catalog()
    for module, words in sorted(english(), key=lambda found: found[0]):
        if any(letter.isascii() and letter.isalpha() for letter in "".join(words)):
            made.add(words, locations=[(module.replace(".", "/"), 0)])
    return made


def file_of(language: str) -> Path:
    return locale.FOLDER / language / "LC_MESSAGES/lrlib.po"


def read(language: str) -> Catalog:
    with file_of(language).open("rb") as file:
        return pofile.read_po(file)


def compiled(catalogue: Catalog) -> bytes:
    mofile.write_mo(file := BytesIO(), catalogue)
    return file.getvalue()


def save(catalogue: Catalog, language: str) -> None:
    path = file_of(language)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        pofile.write_po(
            file, catalogue, 100, ignore_obsolete=True, include_previous=True, include_lineno=False
        )
    path.with_suffix(".mo").write_bytes(compiled(read(language)))


def blank(language: str) -> Catalog:
    unnamed: dict[str, Any] = dict.fromkeys(["msgid_bugs_address", "last_translator"], " ")
    heading = '# The messages of lrlib. See "Translations" in CONTRIBUTING.md.'
    return Catalog(
        language, header_comment=heading, project="lrlib", version=" ", language_team=language,
        fuzzy=False, **unnamed,
    )  # fmt: skip


def updated(language: str) -> Catalog:
    """With new messages empty. A changed one keeps its translation, flagged as fuzzy."""
    catalogue = read(language) if file_of(language).exists() else blank(language)
    catalogue.update(template(), update_creation_date=False)
    return catalogue


def stale(catalogue: Catalog) -> list[str]:
    return [
        f"{message.locations[0][0]}: {message.id!r}"
        for message in catalogue
        if message.id and (message.fuzzy or not "".join(message.string or ""))
    ]
