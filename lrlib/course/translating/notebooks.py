"""A translated cell has the id of its English cell, and a digest of that cell as it then was."""

import hashlib
from copy import deepcopy
from pathlib import Path

import nbformat
from nbformat import NotebookNode


def read(path: Path) -> NotebookNode:
    return nbformat.read(path, as_version=4)


def ours(cell: NotebookNode) -> dict[str, str]:
    return cell.metadata.setdefault("lrlib", {})


def digest(cell: NotebookNode) -> str:
    words = cell.source + cell.metadata.get("lrlib", {}).get("notes", "")
    return hashlib.sha256(words.encode()).hexdigest()[:12]


def in_step(original: Path, language: str) -> NotebookNode:
    """The translation, with the English cells' order and slides. A new cell comes in English."""
    english, path = read(original), original.parent / language / original.name
    notebook = read(path) if path.exists() else deepcopy(english)
    translated = {cell.id: cell for cell in notebook.cells}
    notebook.cells = [translated.get(cell.id, cell) for cell in english.cells]
    for cell, model in zip(notebook.cells, english.cells, strict=True):
        cell.metadata = {**model.metadata, "lrlib": ours(cell)}
    notebook.metadata.lrlib = {"language": language}
    return notebook


def stale(original: Path, notebook: NotebookNode) -> list[str]:
    made_from = {cell.id: ours(cell).get("english") for cell in notebook.cells}
    return [
        f"{original.name}, cell {number}: {cell.source[:60]!r}"
        for number, cell in enumerate(read(original).cells, 1)
        if made_from.get(cell.id) != digest(cell)
    ]


def accept(original: Path, notebook: NotebookNode) -> None:
    """Record that every cell now says what its English says."""
    for cell, model in zip(notebook.cells, read(original).cells, strict=True):
        ours(cell)["english"] = digest(model)
