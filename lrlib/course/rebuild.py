"""Re-executes the notebooks and remakes figures/. Run twice, it changes nothing.

python -m lrlib.course.rebuild               everything
python -m lrlib.course.rebuild NOTEBOOK...   those notebooks, and the figures of their labs
"""

import sys
from pathlib import Path

import nbformat
import numpy as np
from nbclient import NotebookClient
from PIL import Image

from lrlib.course.copying import notebooks_in
from lrlib.course.saving import keep_stills
from lrlib.labs import catalogue
from lrlib.labs.engine import Lab, Timeline
from lrlib.locale import LANGUAGES, set_language

KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def write(notebook: nbformat.NotebookNode, path: Path) -> None:
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def execute(path: Path) -> set[str]:
    """Refresh a notebook's outputs, and return the names of the labs that it shows."""
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook, kernel_name="python3", record_timing=False, store_widget_state=False,
        coalesce_streams=True, resources={"metadata": {"path": path.parent}},
    ).execute()  # fmt: skip
    keep_stills(notebook)
    notebook.metadata.update(kernelspec=KERNEL, language_info={"name": "python"})
    write(notebook, path)
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", []))
    return {out.metadata.lrlib.lab for out in outputs if "lrlib" in out.get("metadata", {})}


def animate(lab: Lab, timeline: Timeline, path: Path) -> None:
    frames = []
    for k in range(int(timeline.high) + 1):
        lab.set(**{timeline.name: k})
        frames.append(lab.canvas.still(dpi=100))
    # One palette for all frames: no flicker, and only the pixels that move are stored.
    palette = frames[-1].quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    colours = np.array(first.getpalette()).reshape(-1, 3)
    colours[np.asarray(first)[0, 0]] = 255  # the nearest colour to the paper may be a pale grey
    for frame in (first, *rest):
        frame.putpalette(colours.ravel().tolist())
    times = [1000, *[timeline.milliseconds] * (len(rest) - 1), 2500]
    first.save(path, save_all=True, append_images=rest, duration=times, loop=0)


def make_figures(kind: type[Lab], language: str, folder: Path) -> None:
    """A translation gets only the animations. Its stills are in its notebooks."""
    set_language(language)
    if language == "en":
        kind().canvas.still().save(folder / f"{kind.slug()}.png", optimize=True)
    else:
        (folder := folder / language).mkdir(exist_ok=True)
    for control in kind.controls.values():
        if isinstance(control, Timeline):
            animate(kind(), control, folder / f"{kind.slug()}.gif")


def main(chosen: list[str]) -> None:
    root = Path(__file__).parents[2]
    shown: set[tuple[str, str]] = set()
    everything = [path for code in LANGUAGES for path in notebooks_in(code, root)]
    for path in map(Path, chosen) if chosen else everything:
        print("Running", path, flush=True)
        language = path.parent.name if path.parent.name in LANGUAGES else "en"
        shown |= {(slug, language) for slug in execute(path)}
    kinds = {kind.slug(): kind for kind in catalogue()}
    for slug, language in sorted(shown):
        if slug in kinds:
            make_figures(kinds[slug], language, root / "figures")


if __name__ == "__main__":
    main(sys.argv[1:])
