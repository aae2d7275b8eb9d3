"""The labs of lesson 11."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from lrlib import data
from lrlib.common.text import sentences
from lrlib.fitting import fit_one_vs_rest
from lrlib.labs.engine import Lab, Pointer, Slider, Toggle, marks, style
from lrlib.labs.engine.fields import Field, Regions
from lrlib.locale import tr, translatable

NAME_PLACES = {
    translatable("Adelie"): (31.5, 21.6),
    translatable("Chinstrap"): (53.5, 21.6),
    translatable("Gentoo"): (54, 13.2),
}


class PenguinLab(Lab):
    def draw_penguins(self, axes: Axes, title: str) -> None:
        self.table = table = data.penguins()
        self.model = fit_one_vs_rest(table.X, table.y)
        axes.set(xlim=(30, 61), ylim=(12.5, 22.3), title=title)
        axes.set(xlabel=tr("bill length (mm)"), ylabel=tr("bill depth (mm)"))
        for k, name in enumerate(self.model.classes):
            birds = table.X[table.y == name]
            marks.points(axes, k, *birds.T, ms=6, mew=0.4, animated=True, zorder=3)
            place, colour = NAME_PLACES[name], style.CLASS_COLOURS[k]
            marks.label(axes, *place, tr(name), colour, weight="bold", size=10, animated=True)


class Committee(PenguinLab):
    """Three yes/no classifiers claim their sides of three lines, and are then combined."""

    size = (9.0, 3.8)
    count = Slider("classifiers", 1, 3, 3, 1)
    combine = Toggle("highest score wins", False)
    presets = {
        "Adelie or not": {"count": 1},
        "Two of them": {"count": 2},
        "Combined": {"combine": True},
    }

    def hidden(self) -> list[str]:
        return ["count"] * self.combine

    def draw(self, figure: Figure) -> None:
        axes = figure.subplots()
        self.draw_penguins(axes, tr("Who claims which penguins?"))
        self.regions, field = Regions(axes, 3, n=80), Field(axes, 2, animated=True)
        self.regions.set(self.model.decision_function(self.regions.grid))
        self.claims = []
        scores = self.model.decision_function(field.grid)
        for z, colour in zip(scores.T, style.CLASS_COLOURS, strict=False):
            side = field.layer(facecolors=[(colour, 0.17)], linewidths=0)
            side.set_paths(field.bands(z, [0, np.inf]))
            edge = marks.line(axes, colour, lw=1.6, zorder=2)
            edge.set_data(*field.contours(z).lines(0.0)[0][0].T)
            self.claims.append((side, edge))

    def update(self) -> str:
        self.regions.fill.set_visible(self.combine)
        for k, (side, edge) in enumerate(self.claims):
            side.set_visible(k < self.count and not self.combine)
            edge.set(visible=k < self.count or self.combine, ls=":" if self.combine else "-")
        X, y = self.table.X, self.table.y
        if self.combine:
            right = np.sum(self.model.predict(X) == y)
            return tr(
                "Every point now has one class, the right one for {right} of {rows} penguins.",
                right=right,
                rows=len(y),
            )
        claims = np.sum(self.model.scores(X)[:, : int(self.count)] > 0.5, axis=1)
        self.tally = np.bincount(np.minimum(claims, 2), minlength=3)
        return tr(
            "Of {rows} penguins, {once} are claimed once, {more} more than once, "
            "and {never} by nobody.",
            rows=len(y), once=self.tally[1], more=self.tally[2], never=self.tally[0],
        )  # fmt: skip


class Probe(PenguinLab):
    """The three classifiers' probabilities for one movable penguin, and their sum."""

    length = Slider("bill length (mm)", 30, 61, 54.0, 0.1)
    depth = Slider("bill depth (mm)", 12.5, 22.3, 17.3, 0.1)
    normalise = Toggle("divide by the sum", False)
    presets = {
        "Nobody's": {"length": 42.8, "depth": 16.5},
        "Claimed twice": {"length": 59.0, "depth": 17.0},
        "Plainly Adelie": {"length": 37.0, "depth": 18.5},
    }

    def draw(self, figure: Figure) -> None:
        left, right = figure.subplots(1, 2, width_ratios=[3, 2])
        self.draw_penguins(left, tr("Drag the ring"))
        regions = Regions(left, 3, n=80, animated=False)
        regions.set(self.model.decision_function(regions.grid))
        for artist in [*left.lines, *left.texts]:
            artist.set_animated(False)  # nothing moves under them here
        right.set(ylim=(0, 2.15), ylabel=tr("probability"), title=tr("Its probabilities"))
        right.set_xticks(range(4), [*map(tr, self.model.classes), tr("sum")], size=10)
        marks.rule(right, y=1, color=style.GREY, ls="--")
        colours = style.CLASS_COLOURS[:3]
        self.bars = right.bar(range(3), 0, color=colours, animated=True)
        self.stack = right.bar([3] * 3, 0, color=colours, ec="white", animated=True)
        self.ring, self.draggable = marks.handle(left), [left]

    def update(self) -> str:
        point = [[self.length, self.depth]]
        self.scores = (self.model.predict_proba if self.normalise else self.model.scores)(point)[0]
        self.ring.set_data([self.length], [self.depth])
        for k, score in enumerate(self.scores):
            self.bars[k].set_height(score)
            self.stack[k].set(y=self.scores[:k].sum(), height=score)
        spec = style.checkable(np.sum, self.scores)
        terms = " + ".join(format(score, spec) for score in self.scores)
        return tr(
            "{terms} = {total:.2f}. The winner is {species}.",
            terms=terms, total=self.scores.sum(), species=tr(self.model.predict(point)[0]),
        )  # fmt: skip

    def drag(self, pointer: Pointer) -> None:
        self.slide_to(length=pointer.x, depth=pointer.y)


class DigitPicture(Lab):
    """A picture of a digit classifier and held-out rows: the lesson's, unless you give others."""

    def __init__(self, model: Any = None, X: Any = None, y: Any = None) -> None:
        super().__init__()
        if model is None:
            from sklearn.model_selection import train_test_split

            table = data.digits()
            parts = train_test_split(table.X / 16, table.y, stratify=table.y, random_state=0)
            model, X, y = fit_one_vs_rest(parts[0], parts[2], l2=0.001), parts[1], parts[3]
        self.model, self.X, self.y = model, X, y


def show_pixels(axes: Axes, pixels: Any, title: str, **look: Any) -> None:
    axes.imshow(np.reshape(pixels, (8, 8)), **look)
    axes.set(xticks=[], yticks=[])
    axes.set_title(title, loc="center", weight="normal", pad=6)
    axes.spines[:].set(visible=True, color=style.FAINT)


class DigitWeights(DigitPicture):
    """The 64 slopes of each digit's classifier, drawn as an 8 by 8 picture."""

    def draw(self, figure: Figure) -> None:
        slopes = self.model.theta[:, 1:]
        colours = LinearSegmentedColormap.from_list("", [style.BLUE, "white", style.VERMILION])
        reach = np.quantile(np.abs(slopes), 0.99)
        panels = figure.subplots(2, 5).flat
        for axes, digit, row in zip(panels, self.model.classes, slopes, strict=False):
            title = tr("{digit} or not", digit=digit)
            show_pixels(axes, row, title, cmap=colours, vmin=-reach, vmax=reach)

    def update(self) -> str:
        return tr(
            "Ink on an orange pixel counts for the digit, and ink on a blue pixel against it."
        )


class DigitMistakes(DigitPicture):
    """The confusion matrix of the held-out digits, beside the ones that were misread."""

    size = (9.0, 4.0)

    def draw(self, figure: Figure) -> None:
        guess, grid = self.model.predict(self.X), figure.add_gridspec(3, 9)
        self.wrong = np.flatnonzero(guess != self.y)
        self.counts = np.bincount(10 * self.y + guess, minlength=100).reshape(10, 10)
        axes = figure.add_subplot(grid[:, :4])
        shades = [style.tint(style.BLUE, 0.25), style.tint(style.VERMILION, 0.45)]
        cells = np.where(np.eye(10, dtype=bool)[..., None], *shades)
        axes.imshow(np.where(self.counts[..., None] > 0, cells, 1))
        axes.set(xticks=range(10), xlabel=tr("predicted digit"))
        axes.set(yticks=range(10), ylabel=tr("true digit"))
        for true, read in np.argwhere(self.counts):
            marks.label(axes, read, true, str(self.counts[true, read]), ha="center", size=10)
        for k, row in enumerate(self.wrong[:15]):
            cell = figure.add_subplot(grid[k // 5, 4 + k % 5])
            title = tr("{digit} as {guess}", digit=self.y[row], guess=guess[row])
            show_pixels(cell, self.X[row], title, cmap="Greys")

    def update(self) -> str:
        wrong, rows = len(self.wrong), len(self.y)
        return sentences(
            tr("{wrong} of the {rows} held-out digits were misread.", wrong=wrong, rows=rows),
            tr("The first 15 are shown.") if wrong > 15 else "",
        )
