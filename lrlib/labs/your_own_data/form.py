"""The form: a file, the reader's options, a target and features. Any change makes a new report."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from lrlib.common.text import sentences
from lrlib.data.reading.columns import Columns
from lrlib.data.reading.options import ReadError
from lrlib.data.reading.source import open_file
from lrlib.labs.engine.controls import button
from lrlib.labs.engine.live import KEYS_JS, lab_box, show
from lrlib.labs.your_own_data.analysis import Analysis
from lrlib.labs.your_own_data.boxes import Boxes, menu, text_box
from lrlib.labs.your_own_data.choices import EXAMPLES, Choices, Source, Upload
from lrlib.labs.your_own_data.picture import Findings
from lrlib.labs.your_own_data.preview import FIRST_ROWS, Preview, look_at
from lrlib.labs.your_own_data.report import Report, notice, tag
from lrlib.locale import tr, translatable

HERE = Path(__file__).parent
MAX_UPLOAD_MB = 10
COUNTS = ("weights", "trials")
# The system's own words for these are English in every language.
BAD_PATHS = {
    FileNotFoundError: translatable("No file has that name."),
    IsADirectoryError: translatable("It is a folder."),
    PermissionError: translatable("It is a folder, a locked file, or open in another program."),
}


class UploadButton(anywidget.AnyWidget):
    """Unlike FileUpload, it can refuse a file that is too large to send."""

    _esm = KEYS_JS + (HERE / "upload.js").read_text(encoding="utf-8")
    _css = "".join(
        file.read_text(encoding="utf-8")
        for file in (HERE.parent / "engine/view.css", HERE / "form.css")
    )
    limit = traitlets.Int(MAX_UPLOAD_MB * 1_000_000).tag(sync=True)
    uploaded = traitlets.Bool().tag(sync=True)
    words: Any = traitlets.Dict().tag(sync=True)


class Form:
    """Choose a file and its columns, and read a report on the fit. It opens on an example."""

    def __init__(self, example: str = "Penguin sex") -> None:
        if example not in EXAMPLES:
            raise ValueError(
                tr(
                    "No example is called {name!r}. Try {known}.",
                    name=example,
                    known=list(EXAMPLES),
                )
            )
        self.source: Source | None = None
        self.report: Report | None = None
        self.ticks: dict[str, bool] = {}  # where the user has overruled the first suggestion
        self.marks: dict[str, str] = {}
        self.filling = False
        self.upload = UploadButton(words={"upload": tr("Upload a file"), "again": tr("Read again")})
        self.path, self.target = text_box(tr("or path")), menu(tr("target"))
        self.options, self.preview = Boxes(), Preview()
        self.examples = {name: button(tr(name), partial(self.choose, name)) for name in EXAMPLES}
        self.page = widgets.HTML().add_class("lrlib-report")
        self.box = self.lay_out()
        self.upload.on_msg(self.on_upload)
        self.preview.on_msg(self.on_column)
        self.path.observe(self.on_path, "value")
        for field in [*self.options.values(), self.target]:
            field.observe(self.on_field, "value")
        self.choose(example)

    def lay_out(self) -> widgets.VBox:
        boxes = list(self.options.values())
        upload = self.upload.add_class("lrlib-narrow")
        rows = [[upload, self.path, self.target], boxes[:4], boxes[4:]]
        top, *options = (widgets.Box(row).add_class("lrlib-fields") for row in rows)
        examples = widgets.Box(list(self.examples.values())).add_class("lrlib-presets")
        options = [row.add_class("lrlib-options") for row in options]
        return lab_box(top, *options, self.preview, examples, self.page).add_class("lrlib-form")

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Fill in fields without a report for each."""
        self.filling = True
        try:
            yield
        finally:
            self.filling = False

    def choose(self, example: str) -> None:
        choices = EXAMPLES[example]
        self.start(choices.source, tr("example: {name}", name=Path(str(choices.source)).name))
        names = open_file(choices.source).names
        self.offer(names, choices.target)
        self.ticks = {name: name in choices.features for name in names}
        self.marks = {name: mark for mark, name in choices.counts.items()}
        self.refresh()

    def on_upload(self, _: UploadButton, file: dict[str, Any], buffers: list[bytes]) -> None:
        if file and file["size"] > self.upload.limit:
            self.start(None, "")
            self.page.value = notice(
                tr(
                    "{name} is over the upload limit of {limit} MB. Drag it into JupyterLab's "
                    "file browser, beside this notebook, and type its name as the path.",
                    name=file["name"],
                    limit=MAX_UPLOAD_MB,
                )
            )
            return
        if file:
            upload = Upload(file["name"], b"".join(buffers))
            if not (isinstance(self.source, Upload) and self.source.name == upload.name):
                self.start(upload, tr("uploaded: {name}", name=upload.name))
            self.source = upload
        self.refresh()

    def on_path(self, _: object) -> None:
        # Windows puts quotation marks round a copied path.
        if not self.filling and (path := self.path.value.strip().strip("\"'")):
            self.start(path)
            self.refresh()

    def on_field(self, _: object) -> None:
        if not self.filling:
            self.refresh()

    def on_column(self, _: Preview, change: dict[str, Any], buffers: object) -> None:
        if (name := change.get("name")) is None:
            self.ticks = {column["name"]: change["used"] for column in self.preview.columns}
        elif "used" in change:
            self.ticks[name] = change["used"]
        else:
            if change["mark"] in COUNTS:  # only one column can hold them
                self.marks = {n: mark for n, mark in self.marks.items() if mark not in COUNTS}
            self.marks[name] = change["mark"]
        self.refresh()

    def start(self, source: Source | None, name: str | None = None) -> None:
        """Start afresh on another file. One that has no path to show is named in the path's box."""
        self.source, self.report, self.ticks, self.marks = source, None, {}, {}
        self.upload.uploaded, self.preview.columns = isinstance(source, Upload), []
        self.offer([], None)
        with self.quietly():
            self.options.reset()
            self.path.placeholder = str(source) if name is None else name
            self.path.value = self.path.value if name is None else ""

    def offer(self, names: list[str], target: str | None) -> None:
        with self.quietly():
            self.target.options = [(tr("(choose a column)"), None), *zip(names, names, strict=True)]
            self.target.index = names.index(target) + 1 if target in names else 0

    def refresh(self) -> None:
        self.report, cautions = None, ""
        if self.source is None:
            self.say(tr("Upload a file, or type its path."))
            return
        self.say(tr("Reading…"))
        try:
            file, options = self.open(self.source)
            features, left_out = self.show_columns(file)
            cautions = "".join(map(notice, self.unmatched(file)))
            if self.target.value is None:
                self.say(tr("Now choose the target: the column of classes to predict."))
                self.page.value = cautions + self.page.value
                return
            if not features:
                raise ValueError(tr("Tick at least one feature other than the target."))
            counts = {m: n for n, m in self.marks.items() if m in COUNTS and n in file.names}
            choices = Choices(self.source, self.target.value, features, options, counts)
            file.notes += left_out
            self.report = Report(choices, Analysis(choices.read(file), bool(counts), self.say))
            self.page.value = cautions + self.report.html()
        except Exception as error:  # raised from a widget, it would vanish into the server's log
            self.page.value = cautions + notice(self.explained(error))

    def open(self, source: Source) -> tuple[Columns, dict[str, Any]]:
        """The file's columns, and the options that gave them. Other options give other names."""
        try:
            file = open_file(source, **(options := self.options.given()))
        except Exception:
            self.preview.columns = []
            raise
        self.offer(file.names, self.target.value)
        for mark in ("categories", "numbers"):
            if marked := [name for name in file.names if self.marks.get(name) == mark]:
                options[mark] = marked
        return open_file(source, **options) if any(self.marks.values()) else file, options

    def show_columns(self, file: Columns) -> tuple[list[str], list[str]]:
        """The features, and a note for each column that was left unticked unasked."""
        columns, notes = [look_at(file, name) for name in file.names], []
        for column in columns:
            name, mark = column["name"], self.marks.get(column["name"], "")
            used = self.ticks.get(name, bool(mark) or not column["reason"])
            part = "feature" if used else "unused"
            part = "target" if name == self.target.value else "counts" if mark in COUNTS else part
            fixed = part in ("target", "counts")
            column |= {"mark": mark, "part": part, "used": part == "feature", "fixed": fixed}
            if part == "unused" and name not in self.ticks:
                left_out = tr("Left out {name!r}.", name=name)
                notes.append(sentences(left_out, column["reason"], tr("Tick it to use it.")))
        with self.preview.hold_sync():
            self.preview.rows, self.preview.columns = file.raw.index[:FIRST_ROWS].tolist(), columns
        return [column["name"] for column in columns if column["used"]], notes

    def unmatched(self, file: Columns) -> Iterator[str]:
        while file.unmatched:
            key = next(iter(file.unmatched))
            box = self.options["missing" if key in file.missing else "not_missing"].description
            yield tr(
                "No cell holds “{entry}”, from the box “{box}”. Check its spelling, and put a "
                "semicolon between entries.",
                entry=file.unmatched.pop(key),
                box=box,
            )

    def explained(self, error: Exception) -> str:
        if isinstance(error, OSError):
            known = BAD_PATHS.get(type(error))
            return sentences(
                tr("That path cannot be read."),
                tr(known) if known else f"{error.strerror or error}.",
                tr("A path starts from this notebook's folder, on the computer that runs Jupyter."),
            )
        if isinstance(error, ReadError):
            return self.options.advice(error)
        if isinstance(error, ValueError):
            return str(error)
        return sentences(tr("The report could not be made."), f"{type(error).__name__}: {error}")

    def say(self, words: str) -> None:
        self.page.value = tag("p", words, 'role="status"')

    def _ipython_display_(self) -> None:
        show(Findings, self.report.png if self.report else None, self.box)
