"""The labs that take table=."""

import html
import re
import sys

import numpy as np
import pytest
from matplotlib.text import Text
from pytest import approx
from sklearn.linear_model import LogisticRegression
from statsmodels.api import Logit

from lrlib import SeparationError, add_intercept, data, fit, sigmoid
from lrlib.data import Table
from lrlib.labs.engine.live import Live
from lrlib.labs.gradient_ascent import Pulls
from lrlib.labs.likelihood import FitByHand
from lrlib.labs.newton import Race
from lrlib.labs.playground import Playground
from lrlib.labs.sigmoid import Boundary
from lrlib.labs.uncertainty import ConfidenceBand, Threshold
from tests.lessons import at
from tests.test_labs import DRAGGED, check_drag, each_of, no_complaints, picture  # noqa: F401

CURVES = [FitByHand, Pulls, Race, ConfidenceBand]
SEVEN = [*CURVES, Threshold, Boundary, Playground]
NAME = "$ per $x^$ <b>"


def made_up(columns, rows=150, scale=1.0, offset=0.0, intercept=-1.0):
    rng = np.random.default_rng(1)
    X = rng.normal(size=(rows, columns or 2))
    y = np.where(rng.random(rows) < sigmoid(intercept + 1.5 * X[:, 0]), "yes", "no")
    return Table(scale * X + offset, y, [NAME, "_b", "c"][: X.shape[1]], [], "_paid $_$")


def check_everywhere(kind, table):
    lab = kind(table=table)
    live = Live(lab)
    shown = [text for text in lab.canvas.figure.findobj(Text) if text.get_text()]
    assert any("$" in text.get_text() for text in shown)
    assert not any(text.get_parse_math() for text in shown if "$" in text.get_text())
    words = [text.get_text() for text in shown] + [each.label for each in lab.controls.values()]
    for name in lab.presets:
        live.buttons[name].click()
        assert not live.view.failed and lab.settings == lab.preset_settings(name)
        words += [name, live.view.readout]
    assert not re.search("°F|flight|damage|spam|mail|degrees", " ".join(words))
    lab.listeners.clear()
    lab.reset()
    for end in (0, -1):
        movable = {name: c for name, c in lab.controls.items() if c.ends() and not c.redraws}
        lab.set(**{name: control.ends()[end] for name, control in movable.items()})
        picture(lab)
    if kind in DRAGGED:
        lab.reset()
        check_drag(lab)


@each_of(SEVEN)
def test_a_lab_follows_its_table(kind):
    check_everywhere(kind, made_up(kind.COLUMNS, scale=3600, offset=1.7e9))
    assert kind().controls is kind.controls and kind().presets is kind.presets


@pytest.mark.slow
@each_of(SEVEN)
@pytest.mark.parametrize(
    "shape",
    [{"scale": 1e-12}, {"scale": -1e15}, {"rows": 24}, {"rows": 5000, "intercept": -6}],
    ids=str,
)
def test_any_units_and_sizes(kind, shape):
    check_everywhere(kind, made_up(kind.COLUMNS, **shape))


@pytest.mark.parametrize("scale, offset", [(1, 0), (1e-9, 0), (-3600, 1.7e9)])
def test_the_numbers_are_statsmodels_in_any_units(scale, offset):
    plain, table = made_up(1), made_up(1, scale=scale, offset=offset)
    peer = Logit(plain.y == "yes", add_intercept(plain.X)).fit(disp=0)
    by_hand = at(FitByHand, "Best fit", table=table).readout()
    assert by_hand.count(f"{-peer.llf / len(plain.y):.4f}") == 2
    band = at(ConfidenceBand, "Beyond the rows", table=table)
    limits = peer.get_prediction([[1, (band.temperature - offset) / scale]]).conf_int()[0]
    assert band.p[::2] == approx(limits, rel=1e-5)


def test_the_presets_do_what_they_say():
    table = made_up(1, scale=40, offset=300)
    race = at(Race, table=table)
    for preset, words in {
        "Well tuned": "Gradient ascent was within",
        "Too large a step": "Gradient ascent keeps overshooting",
        "Newton unguarded": "Newton has diverged",
        "Raw units": "Newton was within",
    }.items():
        race.choose(preset)
        assert words in race.readout()
    assert at(Pulls, "Balanced", table=table).readout().endswith("moves by (0.00, 0.00).")


def test_the_boundary_and_the_playground_open_on_the_best_fit():
    table = made_up(2, scale=40, offset=300)
    peer = LogisticRegression(C=np.inf, solver="newton-cholesky").fit(table.X, table.y)
    assert at(Boundary, table=table).z == approx(peer.decision_function(table.X), abs=0.15)
    board = at(Playground, table=table)
    assert board.outcome.scores[:, 1] == approx(
        peer.decision_function(board.shading.grid), abs=0.01
    )
    assert at(Playground, table=data.penguins()).outcome.classes == [0, 1, 2]


def test_the_threshold_is_judged_on_a_quarter_of_each_class():
    table = made_up(3, rows=400)
    lab = at(Threshold, table=table)
    assert lab.sizes == approx(np.unique(table.y, return_counts=True)[1] / 4, abs=1)
    assert sum(lab.table) == 100 and lab.table[0] + lab.table[3] > 65


def test_the_line_of_python_names_the_table(monkeypatch):
    table = made_up(2, scale=1e-4)
    lab = at(Playground, table=table, degree=2)
    assert repr(lab) == "Playground(table=your_table, degree=2)"
    monkeypatch.setattr(sys.modules["__main__"], "patients", table, raising=False)
    check_drag(lab)
    imports, call = html.unescape(re.sub("</?code>", "", lab.controls["recipe"].shown(lab))).split(
        "; "
    )
    exec(imports, names := {"patients": table})
    assert picture(eval(call, names)) == picture(lab)


@each_of(SEVEN)
def test_a_table_that_does_not_suit_is_refused_with_the_cause(kind):
    good = made_up(kind.COLUMNS)
    X, y = good.X, good.y
    refusals = [
        (made_up(kind.COLUMNS, rows=5001), "at most 5,000 rows, and this table has 5,001"),
        (good._replace(y=np.arange(len(y)) % 4), "classes, and this table has 4: 0, 1, 2, 3"),
        (good._replace(y=np.full(len(y), "no")), "classes, and this table has 1: no"),
        (good._replace(X=np.where(X > 2, np.nan, X)), "missing or infinite"),
        (good._replace(y=y[1:]), "one label for each row"),
    ]
    if kind.COLUMNS:
        refusals += [
            (made_up(3), f"is exactly {kind.COLUMNS}, and this table has 3"),
            (good._replace(X=0 * X + 7), "the same value in every row"),
            (good._replace(X=1e200 * X), "Change its units"),
        ]
    else:
        refusals += [(good._replace(y=np.arange(len(y)) < 3), "at least 4 of each class")]
    for table, words in refusals:
        with pytest.raises(ValueError, match=words):
            kind(table=table)
    with pytest.raises(TypeError, match="such as read_table returns, not a str"):
        kind(table="file.csv")
    separated = good._replace(y=X[:, 0] > 0)
    if kind in (Boundary, Playground):  # neither needs a best fit
        assert re.search(r"1(4.|50) of 150 points", kind(table=separated).readout())
    else:
        with pytest.raises(SeparationError, match="the classes are separated"):
            kind(table=separated)


def test_a_lab_and_fit_take_the_same_class_for_the_1():
    table = made_up(1)
    table = table._replace(y=np.where(table.y == "yes", "Yes", "no"))
    rows = FitByHand(table=table).own
    assert rows.labels == ["no", "Yes"]
    assert rows.best_fit("").theta == approx(fit(table.X, table.y).theta)
