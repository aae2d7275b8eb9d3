"""A lab's controls. Declared in its class body, each reads on the lab as its current value."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any, Generic, TypeVar

import ipywidgets as widgets
from matplotlib.axes import Axes

from lrlib.labs.engine.style import number
from lrlib.locale import tr

Value = TypeVar("Value")


@dataclass(frozen=True)
class Pointer:
    """A moment in a drag, in the data coordinates of the axes where the drag began."""

    phase: str  # "down", "move" or "up"
    axes: Axes
    x: float
    y: float
    shift: bool = False
    touch: bool = False


def labelled(kind: type[widgets.Widget], label: str, **settings: Any) -> Any:
    return kind(description=label, style={"description_width": "initial"}, **settings)


def button(label: str, action: Callable[[], object], **look: str) -> widgets.Button:
    made = widgets.Button(description=label, **look)
    made.on_click(lambda _: action())
    return made


class Control(Generic[Value]):
    def __init__(self, label: str, default: Value, redraws: bool = False) -> None:
        """Set redraws if the axes or anything else in `draw` depends on this control."""
        self.label, self.default, self.redraws = label, default, redraws
        self.declared = False

    def __set_name__(self, owner: type, name: str) -> None:
        self.name, self.declared = name, True

    def wording(self) -> list[str]:
        return [self.label]

    @property
    def title(self) -> str:
        return self.displayed(self.label)

    def displayed(self, words: str) -> str:
        """A control that is made for a table may bear a user's words, which stay as they are."""
        return tr(words) if self.declared else words

    def __get__(self, lab: Any, owner: type | None = None) -> Value:
        return self if lab is None else lab.settings[self.name]  # type: ignore[return-value]

    def __set__(self, lab: Any, value: Value) -> None:
        lab.set(**{self.name: value})

    def clean(self, value: Any) -> Value:
        """The value to keep, or a ValueError if the control cannot take it."""
        return value

    def ends(self) -> list[Value]:
        """The extreme settings, which the tests visit."""
        return []

    def widget(self, lab: Any) -> widgets.Widget | None:
        """An ipywidget showing the lab's setting. Its `value`, if it has one, is kept in step."""
        return None

    def shown(self, lab: Any) -> Any:
        """The value that the widget should hold."""
        return self.__get__(lab)

    def show(self, lab: Any, widget: widgets.Widget) -> None:
        """Send the widget only news: a tidied copy of its own value could replace a newer one."""
        if widget.has_trait("value") and self.clean(widget.value) != (value := self.shown(lab)):
            widget.value = value


class Stored(Control[Value]):
    """A setting with no widget, such as points placed by clicking. Keep the value immutable."""

    def __init__(self, default: Value) -> None:
        super().__init__("", default)


class Slider(Control[float]):
    def __init__(self, label: str, low: float, high: float, default: float, step: float) -> None:
        super().__init__(label, default)
        self.low, self.high, self.step = low, high, step
        self.decimals = len(f"{step:f}".rstrip("0").partition(".")[2])

    def clean(self, value: Any) -> float:
        if not self.low <= value <= self.high:
            raise ValueError(
                tr(
                    "{name} runs from {low:g} to {high:g}, not {value}.",
                    name=self.name,
                    low=self.low,
                    high=self.high,
                    value=value,
                )
            )
        return round(value) if isinstance(self.step, int) else self.tidy(float(value))

    def tidy(self, value: float) -> float:
        """The browser adds up steps, and sends 0.30000000000000004 for 0.3."""
        return round(value, 12) + 0

    def nearest(self, value: float) -> float:
        """Where a pointer at this value leaves the slider."""
        steps = round((min(max(value, self.low), self.high) - self.low) / self.step)
        return min(self.tidy(self.low + steps * self.step), self.high)

    def ends(self) -> list[float]:
        return [self.low, self.high]

    def widget(self, lab: Any) -> widgets.Widget:
        kind = widgets.IntSlider if isinstance(self.step, int) else widgets.FloatSlider
        scale = {"min": self.low, "max": self.high, "step": self.step, "value": self.shown(lab)}
        return labelled(kind, self.title, readout_format=f".{self.decimals}f", **scale)


class Notched(Slider):
    """A slider along a list of round numbers. The browser sends a place in the list, so values of
    any size arrive exactly as they are shown."""

    def __init__(self, label: str, notches: Sequence[float], default: float, step: float) -> None:
        self.notches = sorted(set(notches))
        super().__init__(label, self.notches[0], self.notches[-1], default, float(step))

    def tidy(self, value: float) -> float:
        return value

    def nearest(self, value: float) -> float:
        within = min(max(value, self.low), self.high)
        return min(self.notches, key=lambda notch: abs(notch - within))

    def told(self, value: float) -> str:
        return number(value, ".5g")

    def options(self, lab: Any) -> list[tuple[str, float]]:
        """A value given in Python, or by a preset, gets a notch of its own."""
        given = [lab.settings, *lab.presets.values()]
        labels = {at[self.name]: number(at[self.name], ".15g") for at in given if self.name in at}
        labels |= {notch: self.told(notch) for notch in self.notches}
        return [(labels[value], value) for value in sorted(labels)]

    def widget(self, lab: Any) -> widgets.Widget:
        scale = {"options": self.options(lab), "value": self.shown(lab)}
        return labelled(widgets.SelectionSlider, self.title, **scale).add_class("lrlib-notched")

    def show(self, lab: Any, widget: widgets.Widget) -> None:
        if all(self.shown(lab) != value for _, value in widget.options):
            with widget.hold_sync():
                widget.options, widget.value = self.options(lab), self.shown(lab)
        super().show(lab, widget)


class LogSlider(Notched):
    """A slider on which each notch multiplies. Its step is in powers of ten."""

    def __init__(
        self, label: str, low: float, high: float, default: float, step: float = 0.05
    ) -> None:
        count, digits = round(math.log10(high / low) / step), 2 if step >= 0.05 else 3
        notches = [float(f"{low * 10 ** (k * step):.{digits}g}") for k in range(1, count)]
        super().__init__(label, [float(low), *notches, float(high)], default, step)

    @classmethod
    def around(cls, label: str, default: float, low: float, high: float) -> "LogSlider":
        """One that covers this range, from a power of ten to a power of ten."""
        powers = math.floor(math.log10(low)), math.ceil(math.log10(high))
        made = cls(label, float(f"1e{powers[0]}"), float(f"1e{powers[1]}"), default)
        made.default = made.nearest(default)
        return made


class Ruler(Notched):
    """A slider for a range that data decide: 100 to 250 even notches that cover it.

    It opens on the notch nearest to `default`.
    """

    def __init__(self, label: str, low: float, high: float, default: float) -> None:
        self.power = math.floor(math.log10((high - low) / 100))
        unit = max(k for k in (1, 2, 5) if k == 1 or k * 10.0**self.power <= (high - low) / 100)
        step = unit * 10.0**self.power
        counts = range(math.floor(low / step), math.ceil(high / step) + 1)
        super().__init__(label, [float(f"{k * unit}e{self.power}") for k in counts], low, step)
        self.default = self.nearest(default)

    def told(self, value: float) -> str:
        """With the digits that tell one notch from the next."""
        if -6 <= self.power <= 6:
            return number(value, f".{max(0, -self.power)}f")
        digits = math.floor(math.log10(max(-self.low, self.high))) - self.power + 1
        return number(value, f".{digits}g")


class Timeline(Slider):
    """The frame of an animation, with buttons to play it."""

    def __init__(self, label: str, last: int, default: int, milliseconds: int = 300) -> None:
        super().__init__(label, 0, last, default, 1)
        self.milliseconds = milliseconds


class Choice(Control[str]):
    def __init__(
        self, label: str, options: Sequence[str], default: str = "", redraws: bool = False
    ) -> None:
        super().__init__(label, default or options[0], redraws)
        self.options = list(options)

    def clean(self, value: Any) -> str:
        if value not in self.options:
            raise ValueError(
                tr(
                    "{name} is one of {options}, not {value!r}.",
                    name=self.name,
                    options=self.options,
                    value=value,
                )
            )
        return value

    def ends(self) -> list[str]:
        return self.options

    def wording(self) -> list[str]:
        return [self.label, *self.options]

    def widget(self, lab: Any) -> widgets.Widget:
        short = len(self.options) <= 3 or len("".join(self.options)) <= 24
        kind = widgets.ToggleButtons if short else widgets.Dropdown
        options = [(self.displayed(option), option) for option in self.options]
        return labelled(kind, self.title, options=options, value=self.shown(lab))


class Toggle(Control[bool]):
    def clean(self, value: Any) -> bool:
        return bool(value)

    def ends(self) -> list[bool]:
        return [False, True]

    def widget(self, lab: Any) -> widgets.Widget:
        return widgets.Checkbox(self.shown(lab), description=self.title, indent=False)


class Action(Control[None]):
    """A button that calls the lab's method of this name."""

    def __init__(self, label: str, method: str) -> None:
        super().__init__(label, None)
        self.method = method

    def widget(self, lab: Any) -> widgets.Widget:
        return button(self.title, getattr(lab, self.method))


class Recipe(Control[None]):
    """Shows a line of Python that makes the lab again as it stands. One click selects it."""

    def __init__(self) -> None:
        super().__init__("as Python", None)

    def shown(self, lab: Any) -> str:
        return (
            f"<code>from {type(lab).__module__} import {type(lab).__name__}; "
            f"{escape(repr(lab))}</code>"
        )

    def widget(self, lab: Any) -> widgets.Widget:
        return labelled(widgets.HTML, self.title).add_class("lrlib-recipe")
