"""The playground: editing the board, and explaining what goes wrong."""

import html
import re

import numpy as np
import pytest

import lrlib
from lrlib.labs.engine import Pointer
from lrlib.labs.playground import Playground
from lrlib.labs.playground.boards import edited
from tests.lessons import at


def gesture(lab, *places, shift=False):
    phases = ["down", *["move"] * (len(places) - 1), "up"]
    for phase, place in zip(phases, [*places, places[-1]], strict=True):
        lab.drag(Pointer(phase, lab.axes, *place, shift))
        lab.readout()


def points(lab):
    _, positions, labels = edited(lab.table, lab.edits)
    return sorted(map(tuple, np.c_[positions, labels].tolist()))


@pytest.mark.parametrize("solver", ["Newton", "CG", "BFGS", "L-BFGS"])
@pytest.mark.parametrize("data", ["blobs", "three classes"])
def test_it_finds_the_fit_that_the_library_does(data, solver):
    lab = at(Playground, data=data, solver=solver)
    model = lrlib.fit_softmax(lab.table.X, lab.table.y)
    assert lrlib.softmax(lab.outcome.scores) == pytest.approx(
        model.predict_proba(lab.shading.grid), abs=1e-3
    )
    assert lab.banner.get_text() == ""


def test_add_drag_remove_and_undo():
    lab = at(Playground, data="empty")
    assert "empty board" in lab.banner.get_text()
    gesture(lab, (1, 1))
    assert "Only one class" in lab.banner.get_text()
    lab.set(tool="add ■")
    gesture(lab, (-1, 0))
    assert "Separated" in lab.banner.get_text()
    gesture(lab, (1.02, 1), (2, 2), (30, 2))
    assert points(lab) == [(-1, 0, 2), (5.5, 2, 0)]
    gesture(lab, (-1, 0), shift=True)
    assert points(lab) == [(5.5, 2, 0)]
    lab.set(data="rings")
    for before in (
        [(5.5, 2, 0)],
        [(-1, 0, 2), (5.5, 2, 0)],
        [(-1, 0, 2), (1, 1, 0)],
        [(1, 1, 0)],
        [],
        [],
    ):
        lab.undo()
        assert points(lab) == before


def test_the_line_of_python_restores_the_state():
    lab = at(Playground, "A curved boundary", solver="SGD", step=0.37)
    gesture(lab, (4, 3))
    gesture(lab, tuple(lab.table.X[5]), shift=True)
    imports, call = html.unescape(re.sub("</?code>", "", Playground.recipe.shown(lab))).split("; ")
    exec(imports, names := {})
    assert eval(call, names).canvas.frame()[0] == lab.canvas.frame()[0]


def test_trouble_is_explained_on_the_picture():
    assert "Separated" in at(Playground, "Separation").banner.get_text()
    assert at(Playground, "Separation", penalty=True).banner.get_text() == ""
    assert "Diverging" in at(Playground, "Too large a step").banner.get_text()
    tie = ((0, -1, 0, 0), (1, 0, 0, 0), (2, 0, 0, 1), (3, 1, 0, 1), (4, 1, 1, 1))
    assert "Separated" in at(Playground, data="empty", edits=tie, solver="SGD").banner.get_text()


@pytest.mark.parametrize(
    ("scaling", "advice"), [(True, "Try a smaller step."), (False, "or scaling.")]
)
def test_scaling_is_advised_only_when_it_is_off(scaling, advice):
    assert at(Playground, "Too large a step", scaling=scaling).banner.get_text().endswith(advice)


@pytest.mark.parametrize("degree", [1, 3])
@pytest.mark.parametrize("scaling", [True, False])
@pytest.mark.parametrize(
    "places", [[(-1, 1), (1, 1)], [(2, 0), (2, 1)], [(0, 0), (1, 1)], [(-1, 0), (1, 0), (3, 0)]]
)
def test_newton_steps_on_points_that_lie_in_a_line(places, scaling, degree):
    edits = tuple((k, *place, k) for k, place in enumerate(places))
    lab = at(Playground, data="empty", edits=edits, scaling=scaling, degree=degree)
    assert lab.outcome.right == len(places) and lab.outcome.trace.costs[-1] < 1e-4
    assert "Separated" in lab.banner.get_text()


def test_the_things_to_try():
    assert (
        at(Playground, "A curved boundary").outcome.right
        > 70
        > at(Playground, data="rings").outcome.right
    )
    assert not at(Playground, "Raw units").outcome.trace.converged
    assert at(Playground, "Raw units", solver="Newton").outcome.trace.converged
    log, squared = (
        at(Playground, "The outlier", loss=loss).outcome for loss in Playground.loss.options
    )
    assert squared.trace.theta[1] > 3 * log.trace.theta[1]
