"""What nbval cannot see: pictures, links, sizes and the shape of each lesson."""

import itertools
import re

import nbclient
import nbformat
import pytest

from lrlib.course.saving import WIDGET
from lrlib.labs import catalogue
from lrlib.labs.engine import Timeline
from tests.lessons import LESSONS, NOTEBOOKS, ROOT, labs_shown, outputs, sources

every_notebook = pytest.mark.parametrize("name", NOTEBOOKS)


@every_notebook
def test_saved_with_stills_and_without_widgets_or_warnings(name):
    assert (ROOT / "notebooks" / f"{name}.ipynb").stat().st_size < 1_000_000
    assert "widgets" not in NOTEBOOKS[name].metadata
    for output in outputs(name):
        assert output.output_type != "error" and output.get("name") != "stderr"
        assert WIDGET not in output.get("data", {})
        if "lrlib" in output.get("metadata", {}):
            assert len(output.data["image/png"]) > 10_000


@every_notebook
def test_cells_are_short_run_in_order_and_are_all_checked(name):
    code = [cell for cell in NOTEBOOKS[name].cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        assert len(cell.source.splitlines()) <= 25
        assert "nbval" not in f"{cell.source}{cell.metadata}".lower()


@every_notebook
def test_links_lead_somewhere(name):
    for link in re.findall(r"\]\((?!http)([^)#]+)", "".join(sources(name, "markdown"))):
        assert (ROOT / "notebooks" / link).exists(), link


@pytest.mark.parametrize("name", LESSONS)
def test_presets_are_named_in_the_prose(name):
    prose = " ".join(sources(name, "markdown"))
    for kind in catalogue():
        if kind.slug() in labs_shown(name) and kind.presets:
            assert any(f"**{preset}" in prose for preset in kind.presets), kind.slug()


@pytest.mark.parametrize(("name", "following"), list(itertools.pairwise(LESSONS)))
def test_each_lesson_ends_with_a_link_to_the_next(name, following):
    assert f"({following}.ipynb)" in sources(name, "markdown")[-1]


def test_every_lab_is_in_a_notebook_and_in_figures():
    shown = {slug for name in NOTEBOOKS for slug in labs_shown(name)}
    assert shown == {kind.slug() for kind in catalogue()}
    animated = {
        f"{kind.slug()}.gif"
        for kind in catalogue()
        if any(isinstance(control, Timeline) for control in kind.controls.values())
    }
    stills = {f"{slug}.png" for slug in shown}
    assert {path.name for path in ROOT.glob("figures/*.*")} == stills | animated
    assert {path.name for path in ROOT.glob("figures/zh/*")} == animated


@pytest.mark.parametrize(
    "code", ["import numpy; numpy.log(0)", "import warnings; warnings.warn('', DeprecationWarning)"]
)
def test_a_warning_in_a_kernel_is_an_error(code):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    with pytest.raises(nbclient.exceptions.CellExecutionError, match="Warning"):
        nbclient.execute(notebook)


def printed(cell):
    return [out.get("text") or out.data["text/plain"] for out in cell.outputs]


@pytest.mark.slow
@every_notebook
def test_any_cell_run_again_prints_the_same(name):
    """A pass backwards meets what later cells left, and a second what earlier ones left."""
    code = sources(name, "code")
    # A lab with no arguments reads no variable, and is slow to draw.
    code = [source for source in code if not re.fullmatch(r"labs\.\w+\(\)", source)]
    order = [*range(len(code)), *[*reversed(range(len(code)))] * 2]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code[k]) for k in order])
    nbclient.execute(notebook, cwd=ROOT / "notebooks", coalesce_streams=True)
    for k, again in zip(order, notebook.cells, strict=True):
        assert printed(again) == printed(notebook.cells[k]), code[k]
