"""The saved notebooks, for tests to read."""

from pathlib import Path

import nbformat

ROOT = Path(__file__).parents[1]
NOTEBOOKS = {path.stem: nbformat.read(path, 4) for path in sorted(ROOT.glob("notebooks/*.ipynb"))}
CHINESE = {path.stem: nbformat.read(path, 4) for path in ROOT.glob("notebooks/zh/*.ipynb")}
LESSONS = [name for name in NOTEBOOKS if name[0].isdigit()]


def sources(name, kind):
    return [cell.source for cell in NOTEBOOKS[name].cells if cell.cell_type == kind]


def outputs(name):
    return [output for cell in NOTEBOOKS[name].cells for output in cell.get("outputs", [])]


def labs_shown(name):
    return [out.metadata.lrlib.lab for out in outputs(name) if "lrlib" in out.get("metadata", {})]


def at(kind, preset=None, **settings):
    """A lab, drawn and brought up to date, so that its numbers can be read."""
    lab = kind(preset, **settings) if preset or settings else kind()
    lab.readout()
    return lab
