"""Homework that is set, done and marked in Chinese."""

import json
import re
import zipfile

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from lrlib import set_language
from lrlib.course import cli
from lrlib.course.homework import questions
from lrlib.course.homework.marks import number
from tests.homework import cell_named, hand_in, sample_answers, sheet, solved

ENGLISH = re.compile(r"([a-z]+ ){3}")
FULL_WIDTH = {code: code + 0xFEE0 for code in range(ord("!"), ord("~") + 1)}


def homework(*arguments):
    """As a new process would run it, in English until it is told otherwise."""
    try:
        cli.main(["homework", *map(str, arguments)])
    finally:
        set_language("en")


def make(home, *options, roster="001,王小明\n002,李华\n003,欧阳修", encoding="utf-8"):
    (home / "名单.csv").write_text(f"学号,姓名\n{roster}", encoding)
    homework("make", home / "作业", "--roster", home / "名单.csv", "--lessons", "01", *options)
    return home / "作业"


def words_of(page):
    return re.sub(r"<(style|pre).*?</\1>|<[^>]*>", "|", page.read_text("utf-8"), flags=re.S)


def test_a_blank_handout_from_chinese_windows_is_explained_in_an_english_class(tmp_path):
    folder = make(tmp_path, "--encoding", "gbk", encoding="gbk")
    with zipfile.ZipFile(archive := folder / "submitted/all.zip", "w") as packed:
        packed.write(folder / "handout/001.ipynb", "NAME__.ipynb")
    archive.write_bytes(archive.read_bytes().replace(b"NAME__", "王小明".encode("gbk")))
    homework("mark", folder, "--encoding", "gbk")
    row = sheet(folder)["001"]
    assert row["file"] == "all.zip/王小明.ipynb" and "without saving" in row["reason"]


def test_a_class_is_marked_in_the_language_of_its_handouts(tmp_path, capsys):
    folder = make(tmp_path, "--lang", "zh")
    given = nbformat.read(folder / "handout/001.ipynb", 4)
    assert given.metadata.lrlib.language == "zh" and 'set_language("zh")' in given.cells[1].source
    assert not [c.source for c in given.cells if c.cell_type != "code" and ENGLISH.search(c.source)]
    mean = sample_answers(given)["my_score"]
    wide = solved(
        folder / "handout/001.ipynb",
        doubled_theta="answer_doubled_theta\u3000=\u3000“b”".translate(FULL_WIDTH),
        even_odds='answer_even_odds = "' + "64.8".translate(FULL_WIDTH) + '"',
        my_score="answer_my_score = " + f"({mean:.6f})".translate(FULL_WIDTH),
    )
    with zipfile.ZipFile(archive := folder / "submitted/all.zip", "w") as packed:
        packed.writestr("NAME__.ipynb", nbformat.writes(wide))
    archive.write_bytes(archive.read_bytes().replace(b"NAME__", "王小明".encode("gbk")))
    slips = solved(folder / "handout/002.ipynb", doubled_theta='answer_doubled_theta = "a"')
    total = "answer_my_score = (my_X @ my_theta).sum()"
    cell_named(slips, "lrlib-answer-answer_my_score").source = total
    slips.cells.append(new_code_cell('lrlib.set_language("en")\n1 / 0'))
    hand_in(folder, "李华的作业.ipynb", slips)
    homework("mark", folder, "--encoding", "gbk")

    rows = sheet(folder)
    assert [rows["001"][name] for name in ("name", "total", "out_of")] == ["王小明", "6", "6"]
    assert rows["001"]["file"] == "all.zip/王小明.ipynb"
    assert [row["status"] for row in rows.values()] == ["marked", "errors", "missing"]
    assert rows["002"]["total"] == "4" and "求了和" in words_of(folder / "feedback/002.html")
    for page in folder.rglob("*.html"):
        assert not ENGLISH.search(words_of(page)) and 'lang="zh"' in page.read_text("utf-8"), page
    assert not ENGLISH.search(capsys.readouterr().out)
    homework("mark", folder, "--lang", "en")
    assert "You summed" in words_of(folder / "feedback/002.html")


def test_a_late_student_gets_the_language_of_the_rest(tmp_path):
    make(tmp_path, "--lang=zh")
    late = nbformat.read(make(tmp_path, roster="004,张伟") / "handout/004.ipynb", 4)
    assert late.cells[0].source.startswith("# 作业：")
    with pytest.raises(SystemExit, match="holds homework in 简体中文"):
        make(tmp_path, "--lang=en")


def test_a_record_with_no_language_is_english_whatever_a_lecturers_file_sets(tmp_path):
    (own := tmp_path / "own.py").write_text(
        "import lrlib\nfrom lrlib.exercises.checker import Number\nlrlib.set_language('zh')\n"
        "Number(name='odds', question='Odds?', answer=0.25)"
    )
    folder = make(tmp_path, "--own", own)
    record = json.loads((folder / "keys/homework.json").read_bytes())
    assert record.pop("language") == "en"
    (folder / "keys/homework.json").write_text(json.dumps(record))
    homework("mark", folder)
    assert sheet(folder)["001"]["reason"] == "Nothing was handed in."


def test_every_exercise_is_worded_in_chinese_as_it_is_in_english(chinese):
    def asked():
        return [question for lesson in questions.lessons().values() for question in lesson]

    translated = asked()
    set_language("en")
    for english, question in zip(asked(), translated, strict=True):
        assert (question.name, bool(question.text)) == (english.name, bool(english.text))
        assert not re.search(r"solution\(|\.ipynb", question.text), question.name
        assert not question.text or re.search("[\u4e00-\u9fff]", question.text), question.name
        formulas = [each.text.count("$$") for each in (english, question)]
        assert formulas[0] == formulas[1], question.name


def test_a_mark_may_be_typed_in_full_width():
    assert [number(cell) for cell in ("0.5".translate(FULL_WIDTH), "0。5", "0，5")] == [0.5] * 3
