"""Every lab in Chinese: no English left, no missing character, and nothing cut off."""

import logging
import re

import pytest
from matplotlib.text import Text

from lrlib import locale
from lrlib.common.text import width
from lrlib.labs import catalogue
from lrlib.labs.engine import Lab, Slider, marks, style
from lrlib.labs.engine.live import Live
from lrlib.labs.your_own_data.picture import Findings

SYMBOLS = {"log", "exp", "max", "sin", "cos"}


@pytest.fixture
def kept(chinese, monkeypatch):
    """The Latin words that the translations in use have kept on purpose, such as "Sigmoid"."""
    found, messages = set(SYMBOLS), locale._messages

    def recording(translate):
        def call(*english):
            if (words := translate(*english)) not in english:
                found.update(latin(re.sub(r"\{.*?\}", "", words)))
            return words

        return call

    for name in ("gettext", "ngettext"):
        monkeypatch.setattr(messages, name, recording(getattr(messages, name)))
    return found


def latin(text):
    return set(re.findall(r"[A-Za-z][a-z]{2,}", text))


def words_in(widget):
    own = [getattr(widget, name, None) or "" for name in ("description", "tooltip", "readout")]
    own += [option[0] for option in getattr(widget, "options", ())]
    inner = [words for child in getattr(widget, "children", ()) for words in words_in(child)]
    return [words for words in own if isinstance(words, str)] + inner


def states(kind):
    yield {}
    yield from kind.presets.values()
    for name, control in kind.controls.items():
        yield from ({name: end} for end in control.ends())


@pytest.mark.slow
@pytest.mark.parametrize("kind", catalogue(), ids=lambda kind: f"{kind.__module__}.{kind.__name__}")
def test_a_lab_is_wholly_chinese_and_within_its_picture(kind, kept, caplog):
    lab = kind()
    shown = words_in(Live(lab).box) if kind.controls else []
    lab.listeners.clear()
    for state in states(kind):
        lab.set(**lab.preset_settings(None) | state)
        lab.canvas.still(60)
        figure = lab.canvas.figure
        assert width(lab.readout()) <= 200 and lab.canvas.caption.get_text().count("\n") < 2
        shown += [text.get_text() for text in figure.findobj(Text) if text.get_visible()]
        titles = [axes._left_title for axes in figure.axes]
        labels = [axis.label for axes in figure.axes for axis in (axes.xaxis, axes.yaxis)]
        for text in filter(Text.get_text, [lab.canvas.caption, *titles, *labels]):
            box = text.get_window_extent()
            assert -1 <= box.x0 <= box.x1 <= figure.bbox.x1 + 1, text
            assert -1 <= box.y0 <= box.y1 <= figure.bbox.y1 + 1, text
    if kind is not Findings:  # it shows a file's own words; test_chinese_form.py checks the rest
        assert not {words for words in shown if latin(words) - kept}
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]


class Labelled(Lab):
    """A lecturer's own."""

    x = Slider("温度", 0, 1, 0, 0.1)

    def draw(self, figure):
        axes = figure.subplots()
        axes.set(title="录取人数", xlabel=r"斜率 $\theta_1$（每度）", ylabel="概率")
        axes.set_xticks([0, 1], ["男生", "女生"])
        self.moving = marks.label(axes, animated=True)

    def update(self):
        self.moving.set_text(f"位置 $x = {self.x}$")
        return "这是很长的说明，" * 12


def test_a_lecturers_own_labels_need_no_font_on_the_machine(monkeypatch, caplog):
    monkeypatch.setattr(style, "FAMILIES", style.FAMILIES[:2])
    canvas = Labelled().canvas
    canvas.still(60)  # a missing character is a warning, or else a line in the log
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]
    box = canvas.caption.get_window_extent()
    assert 0 < box.x0 < box.x1 < canvas.figure.bbox.x1
