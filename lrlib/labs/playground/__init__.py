"""The playground: the whole course on one screen."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lrlib.data import Table
from lrlib.labs import tables
from lrlib.labs.engine import (
    Action,
    Choice,
    LogSlider,
    Pointer,
    Recipe,
    Slider,
    Stored,
    Toggle,
    marks,
    style,
)
from lrlib.labs.playground import training
from lrlib.labs.playground.boards import BOARDS, Edits, board_of, edited
from lrlib.labs.playground.shading import Confidence
from lrlib.locale import tr, translatable
from lrlib.scaling import safe_step

TOOLS = ["add ●", "add ▲", "add ■", "remove"]
YOURS = translatable("your table")


class Playground(tables.TableLab):
    """A board of points to add, drag and remove, with the fit and its convergence following."""

    size, COLUMNS, MOST_CLASSES = (9.0, 3.5), 2, 3
    data = Choice("data", list(BOARDS), redraws=True)
    tool = Choice("click to", TOOLS)
    undo_button = Action("Undo", "undo")
    scaling = Toggle("scaling", True)
    penalty = Toggle("penalty", False)
    solver = Choice("solver", list(style.SOLVERS), "Newton")
    loss = Choice("loss", ["log loss", "squared error"])
    degree = Slider("degree", 1, 6, 1, 1)
    step = LogSlider("step size α", 0.001, 100, 1.0)
    l2 = LogSlider("penalty l2", 1e-4, 1, 0.01)
    recipe = Recipe()
    edits: Stored[Edits] = Stored(())
    presets = {
        "Separation": {"data": "separable"},
        "A curved boundary": {"data": "rings", "degree": 2},
        "Overfitting": {"data": "overlapping", "degree": 6, "penalty": True, "l2": 1e-4},
        "Too large a step": {"data": "overlapping", "solver": "gradient ascent", "step": 20.0},
        "Raw units": {
            "data": "penguins",
            "solver": "gradient ascent",
            "scaling": False,
            "step": 0.002,
        },
        "The outlier": {"data": "an outlier", "solver": "BFGS"},
    }

    def __init__(self, preset: str | None = None, **settings: Any) -> None:
        self.history: list[dict[str, Any]] = []
        self.held: tuple[int, int] | None = None  # the row and class of the point being dragged
        self.gesture_saved, self.boards = False, BOARDS
        super().__init__(preset, **settings)
        self.history.clear()

    def suit(self, rows: tables.Rows) -> tuple[tables.Controls, tables.Presets]:
        self.boards = {YOURS: board_of(rows), **BOARDS}
        raw, scaled = (training.expand(rows.X, rows.X[:1], 1, scaling) for scaling in (False, True))
        safe = safe_step(raw[0])
        step = LogSlider.around(tr("step size α"), 1, min(safe, 0.001), 100)
        ascent = {"solver": "gradient ascent"}
        presets: tables.Presets = {
            "A curved boundary": {"degree": 2},
            translatable("Degree 6"): {"degree": 6, "penalty": True, "l2": 1e-4},
            "Raw units": {**ascent, "scaling": False, "step": step.nearest(safe)},
        }
        for size in (100.0, 20.0):
            if training.train(*scaled, rows.y, "log loss", "gradient ascent", size, 0).cycling:
                presets["Too large a step"] = {**ascent, "step": size}
        data = Choice("data", list(self.boards), redraws=True)
        data.declared = True  # none of its words are the user's, so all are translated
        return {"data": data, "step": step}, presets

    def set(self, **changes: Any) -> None:
        """Another data set starts clean. Undo brings back the points that it replaced."""
        if changes.get("data", self.data) != self.data:
            changes.setdefault("edits", ())
        board = {"data": self.data, "edits": self.edits}
        if any(changes.get(name, was) != was for name, was in board.items()):
            self.history.append(board)
        super().set(**changes)

    @property
    def table(self) -> Table:
        return self.boards[self.data].table

    def undo(self) -> None:
        if self.history:
            super().set(**self.history.pop())

    def hidden(self) -> list[str]:
        applies = {
            "step": self.solver in ("gradient ascent", "SGD"),
            "l2": self.penalty,
            "loss": len(set(edited(self.table, self.edits)[2])) < 3,  # three classes get softmax
        }
        return [name for name, does in applies.items() if not does]

    def draw(self, figure: Figure) -> None:
        board = self.boards[self.data]
        self.axes, costs, norms = figure.subplot_mosaic("AB;AC", width_ratios=[7, 3]).values()
        self.axes.set(xlim=board.across, ylim=board.up)
        steps = (-1.5, training.STEPS + 1.5)
        costs.set(xlim=steps, ylim=(-0.05, 1.55), title=tr("Cost"), xticklabels=[])
        norms.set(xlim=steps, ylim=(-8.5, 2.5), title=tr("Gradient norm"), xlabel=tr("step"))
        norms.set_yticks([0, -3, -6], map(style.power_of_ten, [0, -3, -6]))
        marks.rule(norms, y=np.log10(training.TOLERANCE), color=style.GREY, ls=":")
        self.shading, look = Confidence(self.axes), {"ms": 8 if len(self.table.y) < 100 else 5.5}
        if self.own and self.data == YOURS:
            look = tables.marker_look(len(self.table.y))
            tables.name_axes(self.axes, *board.labels)
            tables.name_classes(figure, self.own)
        else:
            self.axes.set(xlabel=tr(board.labels[0]), ylabel=tr(board.labels[1]))
        self.points = [marks.points(self.axes, k, animated=True, **look) for k in range(3)]
        self.progress = [marks.line(axes, lw=1.6, ms=3.5) for axes in (costs, norms)]
        over: dict[str, Any] = {"transform": self.axes.transAxes, "animated": True, "size": 10}
        self.instruction = marks.label(self.axes, 0.01, 0.04, **over)
        self.banner = marks.label(self.axes, 0.5, 0.94, colour="white", ha="center", **over)
        self.banner.set_bbox({"boxstyle": "round", "fc": style.INK, "lw": 0})
        self.draggable = [self.axes]

    def update(self) -> str:
        rows, positions, labels = edited(self.table, self.edits)
        for k, marked in enumerate(self.points):
            marked.set_data(*positions[labels == k].T)
        self.instruction.set_text(tr("click to {tool}", tool=tr(self.tool)))
        fitting = len(set(labels)) > 1
        for artist in (self.shading.fill, self.shading.borders, *self.progress):
            artist.set_visible(fitting)
        if not fitting:
            missing = (
                tr("Only one class: add a point of another.")
                if rows
                else tr("An empty board: click to add points.")
            )
            self.banner.set_text(missing)
            return tr("There is nothing to fit until the board has points of two classes.")
        columns = training.expand(positions, self.shading.grid, int(self.degree), self.scaling)
        self.outcome = outcome = training.train(
            *columns, labels, self.loss, self.solver, self.step, self.l2 * self.penalty
        )
        self.shading.set(outcome.classes, outcome.scores)
        trace = outcome.trace
        heights = np.minimum(trace.costs, 1.5), np.log10(np.clip(trace.gradient_norms, 1e-8, 100))
        for line, height in zip(self.progress, heights, strict=True):
            line.set(data=(np.arange(len(height)), height), **style.SOLVERS[self.solver])
        self.banner.set_text(training.trouble(outcome, self.scaling))
        return training.report(outcome, self.solver, len(rows))

    def drag(self, pointer: Pointer) -> None:
        at = self.boards[self.data].place(pointer.x, pointer.y)
        if pointer.phase == "down":
            self.press(at, removing=pointer.shift or self.tool == "remove", touch=pointer.touch)
        elif self.held and pointer.phase == "move":
            self.edit(self.held[0], *at, self.held[1])

    def press(self, at: list[float], removing: bool, touch: bool) -> None:
        rows, positions, labels = edited(self.table, self.edits)
        on_screen = self.axes.transData.transform
        inches = np.hypot(*(on_screen(positions) - on_screen(at)).T) / self.axes.figure.dpi
        near = int(inches.argmin()) if rows and inches.min() < (0.18 if touch else 0.09) else None
        self.held, self.gesture_saved = None, False
        if near is None and not removing:
            used = [len(self.table.y) - 1, *(edit[0] for edit in self.edits)]
            self.held = max(used) + 1, TOOLS.index(self.tool)
            self.edit(self.held[0], *at, self.held[1])
        elif near is not None and removing:
            self.edit(rows[near])
        elif near is not None:
            self.held = rows[near], int(labels[near])

    def edit(self, row: int, *point: float) -> None:
        """A whole drag is one step of the history."""
        change = super().set if self.gesture_saved else self.set
        self.gesture_saved = True
        change(edits=(*(edit for edit in self.edits if edit[0] != row), (row, *point)))
