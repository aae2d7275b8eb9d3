"""The catalogues of messages, and the tool that keeps a translation in step with the English."""

import shutil
import string

import nbformat
import pytest
from fontTools.ttLib import TTFont

from lrlib import locale, set_language
from lrlib.common.text import sentences, width, wrapped
from lrlib.course.translating import font, messages
from lrlib.course.translating.__main__ import main
from lrlib.exercises import check, hint
from lrlib.exercises.checker import Number
from lrlib.labs.engine import style
from lrlib.labs.engine.live import Live
from lrlib.labs.sigmoid import ThreeScales
from lrlib.locale import LANGUAGES, tr, tr_count
from tests.lessons import CHINESE, NOTEBOOKS, ROOT

translations = pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {"en"}))


@translations
def test_no_message_has_fallen_behind(language):
    catalogue = messages.updated(language)
    stale = messages.stale(catalogue)
    assert not stale, "The English has changed: see CONTRIBUTING.md.\n" + "\n".join(stale)
    assert not catalogue.obsolete, f"Run: python start.py translate {language}"


def fields(text):
    return {field[1:] for field in string.Formatter().parse(text) if field[1] is not None}


@translations
def test_the_catalogue_is_compiled_and_keeps_every_value(language):
    catalogue, compiled = messages.read(language), messages.file_of(language).with_suffix(".mo")
    assert compiled.read_bytes() == messages.compiled(catalogue)
    for message in catalogue:
        english, words = message.id, message.string
        if message.pluralizable:
            english, words = english[-1], words[-1]
        assert fields(words) == fields(english), english


def test_every_notebook_is_in_chinese_too():
    assert CHINESE.keys() == NOTEBOOKS.keys()


@pytest.mark.parametrize("weight", ["Regular", "Bold"])
def test_the_font_has_the_commonest_characters_and_all_that_we_use(weight):
    has = set(map(chr, TTFont(style.FONTS / f"NotoSansSC-{weight}.otf").getBestCmap()))
    common = {letter for letter in font.commonest() if "\u4e00" <= letter <= "\u9fff"}
    used = {letter for letter in messages.file_of("zh").read_text("utf-8") if width(letter) == 2}
    assert len(common) == 3755 and not (common | used) - has
    assert "SIL OPEN FONT LICENSE" in (style.FONTS / "OFL.txt").read_text("utf-8")


def test_names_in_code_stay_english_and_their_labels_do_not(chinese):
    live = Live(lab := ThreeScales())
    assert live.buttons["Straightened"].description == "拉直"
    live.inputs["scale"].label = "几率"
    assert repr(lab) == "ThreeScales(scale='odds')"


def test_an_exercise_imported_in_english_answers_in_the_language_of_the_moment(chinese):
    assert "对数几率" in check("odds_factor", -2.322).words
    set_language("en")
    assert "log-odds" in check("odds_factor", -2.322).words


def test_a_lecturers_own_words_pass_through(chinese):
    Number(name="own_words", answer=1, hints=["Think of {a, b}."])
    assert "Think of {a, b}." in hint("own_words").words
    assert tr("") == "" and tr_count("{count} yak", "{count} yaks", 2) == "2 yaks"


def test_an_unknown_language_names_the_known_ones():
    with pytest.raises(ValueError, match=r"\['en', 'zh'\], not 'cn'"):
        set_language("cn")
    assert locale.language() == "en"


def test_sentences_and_lines_suit_their_script():
    assert sentences("One.", "", "Two.") == "One. Two."
    assert sentences("一。", "p 是二。") == "一。p 是二。"
    assert wrapped("one two three", 7) == "one two\nthree"
    assert wrapped("代价为 0.125，梯度（很小）。", 12) == "代价为\n0.125，梯度\n（很小）。"


@pytest.fixture
def course(tmp_path, monkeypatch):
    """One lesson in both languages, and a catalogue of one message."""
    for folder in ("notebooks", "notebooks/zh"):
        (tmp_path / folder).mkdir()
        shutil.copy(ROOT / folder / "01_sigmoid.ipynb", tmp_path / folder)
    monkeypatch.setattr(locale, "FOLDER", tmp_path)
    monkeypatch.setattr(messages, "english", lambda: [("lrlib.a", "The curve is flat.")])
    catalogue = messages.updated("zh")
    catalogue["The curve is flat."].string = "曲线是平的。"
    messages.save(catalogue, "zh")
    return tmp_path


def test_changed_english_is_named_until_it_is_accepted(course, capsys):
    english, chinese = (course / f"notebooks/{each}01_sigmoid.ipynb" for each in ("", "zh/"))
    before = chinese.read_bytes()
    main(["zh"], course)
    assert capsys.readouterr().out == "Everything is up to date.\n"
    assert chinese.read_bytes() == before

    notebook = nbformat.read(english, 4)
    notebook.cells[0].source += " More."
    notebook.cells[3].metadata.lrlib.notes += " More."
    notebook.cells.insert(5, nbformat.v4.new_markdown_cell("New."))
    nbformat.write(notebook, english)
    for _ in range(2):
        main(["zh"], course)
        named = [line.partition(":")[0] for line in capsys.readouterr().out.splitlines()]
        assert named == [f"01_sigmoid.ipynb, cell {k}" for k in (1, 4, 6)]
    cells = nbformat.read(chinese, 4).cells
    assert "函数" in cells[0].source and cells[5].source == "New."

    main(["zh", "--accept", str(chinese)], course)
    assert capsys.readouterr().out == "Everything is up to date.\n"


def test_a_reworded_message_is_named_and_keeps_its_draft(course, capsys, monkeypatch):
    monkeypatch.setattr(messages, "english", lambda: [("lrlib.a", "The curve is not flat.")])
    main(["zh"], course)
    assert "The curve is not flat." in capsys.readouterr().out
    assert messages.read("zh")["The curve is not flat."].string == "曲线是平的。"
    assert "平".encode() not in messages.file_of("zh").with_suffix(".mo").read_bytes()


def test_a_new_language_starts_from_the_english(course, capsys, monkeypatch):
    monkeypatch.setitem(LANGUAGES, "de", "Deutsch")
    main(["de"], course)
    assert len(capsys.readouterr().out.splitlines()) == 1 + len(NOTEBOOKS["01_sigmoid"].cells)
    assert (course / "notebooks/de/01_sigmoid.ipynb").exists() and messages.read("de").locale
