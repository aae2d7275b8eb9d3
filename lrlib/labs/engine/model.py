"""A lab apart from its widgets: its controls, what is drawn once, and what moves."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, ClassVar

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lrlib.labs.engine.canvas import PAINTING, Canvas
from lrlib.labs.engine.controls import Control, Pointer
from lrlib.locale import tr


class LabModel(ABC):
    presets: Mapping[str, Mapping[str, Any]] = {}
    controls: dict[str, Control[Any]] = {}
    size: ClassVar[tuple[float, float]] = (9.0, 3.6)  # hundreds of pixels

    def __init_subclass__(cls) -> None:
        own = {name: each for name, each in vars(cls).items() if isinstance(each, Control)}
        cls.controls = cls.controls | own

    def __init__(self, preset: str | None = None, **settings: Any) -> None:
        self.settings = self.preset_settings(preset)
        self.listeners: list[Callable[[], None]] = []
        self.canvas = Canvas(self.size, self.draw, self.update)
        self.draggable: list[Axes] = []
        self.set(**settings)
        self.opening = dict(self.settings)

    @abstractmethod
    def draw(self, figure: Figure) -> None:
        """Make the axes and artists. Those made with animated=True are the ones that may move."""

    @abstractmethod
    def update(self) -> str:
        """Move the artists to match the controls, and say in a line what is happening."""

    def drag(self, pointer: Pointer) -> None:
        """Answer the pointer on one of the axes that `draw` put in `self.draggable`."""
        raise NotImplementedError

    def hidden(self) -> Collection[str]:
        """The names of the controls that do not apply just now."""
        return ()

    def set(self, **changes: Any) -> None:
        """Change some controls. A live copy on the screen follows."""
        if unknown := changes.keys() - self.controls.keys():
            raise ValueError(
                tr(
                    "No control is called {name!r}. Try {known}.",
                    name=min(unknown),
                    known=list(self.controls),
                )
            )
        with PAINTING:
            cleaned = {name: self.controls[name].clean(value) for name, value in changes.items()}
            changed = [name for name in cleaned if cleaned[name] != self.settings[name]]
            self.settings |= cleaned
            if any(self.controls[name].redraws for name in changed):
                self.canvas.forget()
            for listener in self.listeners if changed else ():
                listener()

    def slide_to(self, **positions: float) -> None:
        """Move sliders as near as they go to where the pointer is."""
        sliders: dict[str, Any] = self.controls
        self.set(**{name: sliders[name].nearest(at) for name, at in positions.items()})

    def ranges(self, *sliders: str) -> list[tuple[Any, Any]]:
        """Limits for a map on which these sliders place a ring, so that it reaches every edge."""
        return [(low, high) for low, high in (self.controls[name].ends() for name in sliders)]

    def preset_settings(self, preset: str | None) -> dict[str, Any]:
        if preset is not None and preset not in self.presets:
            raise ValueError(
                tr(
                    "No preset is called {name!r}. Try {known}.",
                    name=preset,
                    known=list(self.presets),
                )
            )
        defaults = {name: control.default for name, control in self.controls.items()}
        return defaults | dict(self.presets.get(preset or "", {}))

    def choose(self, preset: str) -> None:
        self.set(**self.preset_settings(preset))

    def reset(self) -> None:
        self.set(**self.opening)

    def readout(self) -> str:
        """Bring the lab up to date and return its line of words."""
        return self.canvas.paint()

    @classmethod
    def slug(cls) -> str:
        return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", cls.__name__).lower()

    @classmethod
    def description(cls) -> str:
        return (cls.__doc__ or cls.__name__).splitlines()[0]

    @classmethod
    def wording(cls) -> Iterator[str]:
        """The English that the class declares. It is translated when it is shown."""
        yield from (cls.description(), *cls.presets)
        for control in cls.controls.values():
            yield from control.wording()

    def arguments(self) -> list[str]:
        return [
            f"{name}={value!r}"
            for name, value in self.settings.items()
            if value != self.controls[name].default
        ]

    def __repr__(self) -> str:
        """A line of Python that makes this lab again, as it stands."""
        return f"{type(self).__name__}({', '.join(self.arguments())})"
