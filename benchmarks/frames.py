"""Kernel time for one frame, for every slider of every lab."""

from collections.abc import Callable
from io import BytesIO
from itertools import cycle
from statistics import median

import numpy as np
from matplotlib.figure import Figure

from benchmarks.rebuilt import fill
from benchmarks.timing import milliseconds, print_table, race
from lrlib import set_language
from lrlib.labs import catalogue
from lrlib.labs.engine import Lab, LogSlider, Slider
from lrlib.labs.engine.live import Live


def stepping(lab: Lab, slider: Slider, then: Callable[[], object]) -> Callable[[], None]:
    spread = np.geomspace if isinstance(slider, LogSlider) else np.linspace
    stops = cycle(dict.fromkeys(map(slider.nearest, spread(slider.low, slider.high, 5))))

    def step() -> None:
        lab.set(**{slider.name: next(stops)})
        then()

    return step


def time_slider(kind: type[Lab], slider: Slider) -> dict[str, float]:
    preset = next(each for each in [None, *kind.presets] if slider.name not in kind(each).hidden())
    live, rebuilt, kept = kind(preset), kind(preset), kind(preset)
    Live(live)
    set_language("zh")
    Live(chinese := kind(preset))
    set_language("en")
    step_in_chinese = stepping(chinese, slider, lambda: set_language("en"))
    figure = fill(kept, Figure(kind.size, layout="constrained"))
    figure.draw_without_rendering()
    figure.set_layout_engine("none")

    def rebuild() -> None:
        fill(rebuilt, Figure(kind.size, layout="constrained")).savefig(BytesIO(), format="png")

    def redraw() -> None:
        kept.update()
        figure.savefig(BytesIO(), format="png")

    rivals = {
        "ours": stepping(live, slider, lambda: None),
        "chinese": lambda: (set_language("zh"), step_in_chinese()),
        "rebuilt": stepping(rebuilt, slider, rebuild),
        "redrawn": stepping(kept, slider, redraw),
    }
    return race(rivals, budget=0, rounds=5)


def main() -> None:
    times = {
        f"{kind.__name__}.{name}": time_slider(kind, control)
        for kind in catalogue()
        for name, control in kind.controls.items()
        if isinstance(control, Slider)
    }
    rows = {
        name: [t["ours"], t["rebuilt"] / t["ours"], t["redrawn"] / t["ours"]]
        for name, t in times.items()
    }
    worst = dict(sorted(rows.items(), key=lambda row: row[1][1])[:6])
    middle = {f"median of {len(rows)} sliders": list(map(median, zip(*rows.values(), strict=True)))}
    print_table(
        [
            "Slider (the worst six, then all)",
            "Frame, ms",
            "Against a new figure",
            "Against a kept figure",
        ],
        (
            [name, milliseconds(t), f"{new:.1f}×", f"{kept:.1f}×"]
            for name, (t, new, kept) in (worst | middle).items()
        ),
    )
    chinese = sorted((t["chinese"] / t["ours"], name) for name, t in times.items())
    ratios = {"median": chinese[len(chinese) // 2][0], f"worst: {chinese[-1][1]}": chinese[-1][0]}
    print_table(
        ["A frame in Chinese", "Times the English"], ([k, f"{v:.2f}"] for k, v in ratios.items())
    )
