"""Turns a lab into pixels. The background is drawn once; a frame repaints only what moves."""

import threading
from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text
from PIL import Image

from lrlib.common.text import width, wrapped
from lrlib.labs.engine import style

# Widgets may be answered on another thread than cells, and Matplotlib is not thread-safe.
PAINTING = threading.RLock()
CAPTION_HEIGHT = 0.5  # a strip for the readout, which stills keep and live frames cut off
STILL_DPI = 150


class Canvas:
    def __init__(
        self, size: tuple[float, float], draw: Callable[[Figure], None], update: Callable[[], str]
    ) -> None:
        self.size, self.draw, self.update, self.dpi = size, draw, update, 100.0
        self.forget()

    def forget(self) -> None:
        """Have the lab draw itself afresh before the next frame."""
        self.drawn = False
        self.background: Any = None

    def build(self) -> None:
        across, height = self.size
        total = height + CAPTION_HEIGHT
        layout = ConstrainedLayoutEngine(
            h_pad=0.06, w_pad=0.08, rect=(0, CAPTION_HEIGHT / total, 0.995, height / total)
        )
        self.figure = Figure((across, total), dpi=100, layout=layout)
        self.agg = FigureCanvasAgg(self.figure)
        self.draw(self.figure)
        for text in self.figure.findobj(Text):
            use_one_font_for_mathematics(text)
        moving = [a for axes in self.figure.axes for a in axes.get_children() if a.get_animated()]
        self.moving = sorted(moving, key=lambda artist: artist.get_zorder())
        self.caption = self.figure.text(
            0.5, CAPTION_HEIGHT / total / 2, "", ha="center", va="center", size=10.5,
            animated=True, **style.as_typed(),
        )  # fmt: skip
        for artist in [*moving, self.caption]:
            artist.set_in_layout(False)
        for axes in self.figure.axes:
            axes.set(xlim=axes.get_xlim(), ylim=axes.get_ylim())  # frozen: the ticks are background
        layout.execute(self.figure)
        self.figure.set_layout_engine("none")
        self.drawn = True

    def paint(self, dpi: float | None = None) -> str:
        """Paint the lab as its controls stand, and return its readout."""
        with PAINTING:
            dpi = dpi or self.dpi
            if self.background is None or dpi != self.dpi:
                with matplotlib.style.context(["default", style.RC]):
                    if not self.drawn:
                        self.build()
                    self.figure.set_dpi(dpi)
                    self.agg.draw()
                self.dpi, self.background = dpi, self.agg.copy_from_bbox(self.figure.bbox)
            readout = self.update()
            self.agg.restore_region(self.background)
            for artist in self.moving:
                if isinstance(artist, Text):
                    use_one_font_for_mathematics(artist)
                self.figure.draw_artist(artist)
            return readout

    def frame(self, dpi: float | None = None) -> tuple[bytes, str]:
        """A JPEG for the live view, and the readout to go under it."""
        with PAINTING:
            readout = self.paint(dpi)
            pixels = np.asarray(self.agg.buffer_rgba())[: round(self.size[1] * self.dpi)]
            size = (pixels.shape[1], pixels.shape[0])
            image = Image.frombuffer("RGBX", size, pixels, "raw", "RGBX", 0, 1)
            return encode(image, "JPEG", quality=90, subsampling=0), readout

    def still(self, dpi: float = STILL_DPI) -> Image.Image:
        """The picture with its readout printed underneath."""
        with PAINTING:
            readout = self.paint(dpi)
            self.caption.set_text(wrapped(readout, int(self.size[0] * 12)))
            self.figure.draw_artist(self.caption)
            pixels = np.asarray(self.agg.buffer_rgba())
            rows = len(pixels) if readout else round(self.size[1] * dpi)
            return Image.fromarray(pixels[:rows]).convert("RGB")

    def to_pixels(self, across: float, down: float) -> tuple[float, float]:
        """Matplotlib's display position for a point given as fractions of the live frame."""
        box = self.figure.bbox
        return across * box.width, box.height - down * self.size[1] * self.dpi

    def drag_areas(self, draggable: Sequence[Axes]) -> list[list[float]]:
        """Left, top, right and bottom of each draggable axes, as fractions of the live frame."""
        box, height = self.figure.bbox, self.size[1] * self.dpi
        return [
            [x0 / box.width, (box.height - y1) / height, x1 / box.width, (box.height - y0) / height]
            for x0, y0, x1, y1 in (map(float, axes.bbox.extents) for axes in draggable)
        ]


def use_one_font_for_mathematics(text: Text) -> None:
    """Matplotlib tries no second font for a label with $...$ in it, so the first must do."""
    words = text.get_text()
    if "$" in words and text.get_parse_math() and width(words) > len(words):
        text.set_fontfamily(style.CHINESE)


def encode(image: Image.Image, kind: str, **options: Any) -> bytes:
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
