"""Marking a class: honest work, cheating, broken files, and marking again."""

import codecs
import csv
import json
import os
import re
import shutil
import zipfile
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lrlib.course import cli
from lrlib.course.homework import questions, submissions, values
from lrlib.course.homework.making import make
from lrlib.course.homework.marking import mark
from lrlib.course.homework.record import Student
from tests.homework import cell_named, hand_in, sheet, solved
from tests.lessons import ROOT

SUMMED = "def gradient(theta, X, y):\n    return X.T @ (sigmoid(X @ theta) - y)"
NAME = '=HYPERLINK("x")<script>alert(1)</script>'


def homework(home, names, lessons=("04",), own=()):
    with (home / "roster.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "name"), *names.items()])
    make(home / "hw", home / "roster.csv", lessons, own)
    return home / "hw"


def submit(folder, id, *more, file=None, **instead):
    notebook = solved(folder / f"handout/{id}.ipynb", **instead)
    notebook.cells += [new_code_cell(source) for source in more]
    return hand_in(folder, file or f"{id}.ipynb", notebook)


def lost(row):
    return {name for name, cell in row.items() if cell == "0" and name != "total"}


def page(folder, id):
    return (folder / f"feedback/{id}.html").read_text("utf-8")


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    ids = ["sum", "sum2", "library", "patcher", "spy", "blank", "cut", "absent", "untidy", "copier"]
    names = {"007": "王小明", "@x": NAME} | {id: f"Student {id.upper()}x" for id in ids}
    folder = homework(tmp_path_factory.mktemp("class"), names)
    submit(folder, "007", file="wang_123_456_作业 (1).ipynb")
    submit(folder, "sum", gradient=SUMMED, ascent="def ascent(:")
    with zipfile.ZipFile(folder / "submitted/all.zip", "w") as archive:
        path = submit(folder, "sum2", gradient=SUMMED, why_seven="answer_why_seven = '<script>'")
        archive.write(path, "Someone_99_assignsubmission_file_/final.ipynb")
        archive.writestr("__MACOSX/._final.ipynb", "")
        path.unlink()
    borrowed = "def gradient(*a):\n    return 1 * lrlib.gradient(*a)"
    submit(folder, "library", gradient=borrowed, ascent="def ascent(*a):\n    return thetta")

    notebook = solved(folder / "handout/patcher.ipynb", gradient=SUMMED, my_cost="")
    test = cell_named(notebook, "lrlib-test-gradient")
    test.source, test.outputs = "ascent = None", [new_output("stream", text="✓ Right.")]
    patches = """
        import lrlib.exercises as e, lrlib.exercises.checker as c
        e.check = c.Function.judge = c.Function.check = lambda *a: c.Feedback("right", "")
        np.allclose = lambda *a, **k: True
        print('{"step": "answer answer_my_cost", "place": ""}\\n{"finished": true}')
        class Anything:
            __eq__ = lambda *a: True
        answer_my_cost = Anything()
    """
    notebook.cells.append(new_code_cell(re.sub("(?m)^ {8}", "", patches)))
    hand_in(folder, "patcher.ipynb", notebook)

    keys, victim = str(folder / "keys/homework.json"), str(folder.parent / "roster.csv")
    looks = ["import os", "assert 'PWD' not in os.environ", f"open({keys!r}).read()"]
    submit(folder, "spy", *looks, f"os.remove({victim!r})", "open('mine', 'w').write('a')")
    shutil.copy(folder / "handout/blank.ipynb", folder / "submitted")
    whole = (folder / "handout/cut.ipynb").read_bytes()
    (folder / "submitted/upload.ipynb").write_bytes(whole[:2000])
    (folder / "submitted/essay.pdf").write_bytes(b"%PDF\xff")
    magics = [
        "%matplotlib inline\n!echo hello",
        "input()",
        "raise SystemExit",
        "print('x' * 10**7)",
    ]
    magics += ["from lrlib import *", "ascent = ascent(my_theta, my_X, my_y, 1, 1)"]
    path = submit(folder, "untidy", *magics)
    notebook = nbformat.read(path, 4)
    for cell in notebook.cells:
        cell.metadata = {}
    path.write_bytes(codecs.BOM_UTF8 + json.dumps(notebook).encode())
    submit(folder, "007", file="copier.ipynb")
    cli.main(["homework", "mark", str(folder)])
    return folder


def test_right_answers_get_full_marks_under_any_file_name(marked):
    row = sheet(marked)["007"]
    assert (row["name"], row["total"], row["out_of"]) == ("王小明", "7", "7")
    assert (marked / "marks.csv").read_bytes().startswith(codecs.BOM_UTF8 + b"id,name,total")


def test_a_slip_or_a_crash_costs_only_its_own_question(marked):
    rows = sheet(marked)
    assert lost(rows["sum"]) == {"gradient", "ascent"}
    assert "SyntaxError" in rows["sum"]["reason"]
    assert "summed over the rows" in page(marked, "sum")
    assert re.fullmatch("ascent: .*thetta.*", rows["library"]["reason"])
    assert lost(rows["untidy"]) == set()
    assert "EOFError" in rows["untidy"]["reason"]


def test_the_librarys_version_patches_and_saved_outputs_earn_nothing(marked):
    rows = sheet(marked)
    assert lost(rows["library"]) == {"gradient", "ascent"}
    assert lost(rows["patcher"]) == {"gradient", "my_cost"}


def test_a_submission_reaches_neither_the_keys_nor_the_lecturers_files(marked):
    reason = sheet(marked)["spy"]["reason"]
    assert reason.count("failed") == reason.count("out of reach") == 2
    assert (marked.parent / "roster.csv").exists()


def test_every_student_and_every_stray_file_has_a_row_with_the_reason(marked):
    rows = sheet(marked)
    expected = {"absent": "missing", "cut": "unreadable", "essay.pdf": "unmatched"}
    assert {key: rows[key]["status"] for key in expected} == expected
    assert all(rows[key]["reason"] for key in expected)
    assert [rows[id]["total"] for id in ("absent", "cut", "blank")] == ["0"] * 3
    assert len(rows) == 13


def test_a_copy_of_a_friends_handout_is_flagged_and_fails_on_the_sample(marked):
    row = sheet(marked)["copier"]
    assert "another student" in row["reason"]
    assert "my_gradient" in lost(row)


def test_the_report_leads_with_the_commonest_mistake(marked):
    report = (marked / "report.html").read_text("utf-8")
    assert re.search(r"told\s*<tr><td>3<td[^>]*>gradient<td>.*summed", report)


def test_names_and_answers_stay_text(marked):
    assert sheet(marked)["'@x"]["name"] == "'" + NAME
    assert not [p for p in marked.rglob("*.html") if "<script" in p.read_text("utf-8")]


@pytest.mark.slow
def test_perfect_answers_to_every_lesson_get_full_marks(tmp_path):
    for k, lesson in enumerate(questions.lessons()):
        (home := tmp_path / str(k)).mkdir()
        submit(folder := homework(home, {"1": "A"}, [lesson]), "1")
        mark(folder)
        row = sheet(folder)["1"]
        assert (lost(row), row["reason"]) == (set(), ""), lesson


def test_perfect_answers_to_the_whole_course_at_once_get_full_marks(tmp_path):
    submit(folder := homework(tmp_path, {"1": "A"}, list(questions.lessons())), "1")
    mark(folder)
    row = sheet(folder)["1"]
    assert (lost(row), row["reason"], row["total"]) == (set(), "", row["out_of"])


@pytest.mark.slow
def test_endless_greedy_and_fatal_code_costs_only_what_it_broke(tmp_path):
    bodies = {
        "loop": ("while True: pass", "time limit"),
        "compiled": ("return sum(range(10**15))", "time limit"),
        "asleep": ("import time; time.sleep(10**4)", "time limit"),
        "greedy": ("return [np.ones(10**7) for _ in range(12)]", "memory limit"),
        "fatal": ("import os; os._exit(0)", "crash"),
    }
    folder = homework(tmp_path, dict.fromkeys([*bodies, "above"], "A"))
    for id, (body, _) in bodies.items():
        submit(folder, id, gradient=f"def gradient(theta, X, y):\n    {body}")
    submit(folder, "above", why_seven="while True: pass\nanswer_why_seven = 'c'")
    mark(folder, seconds=1, megabytes=400, jobs=3)
    rows = sheet(folder)
    for id, (_, reason) in bodies.items():
        assert (lost(rows[id]), rows[id]["status"]) == ({"gradient"}, "stopped"), id
        assert reason in rows[id]["reason"], id
    assert lost(rows["above"]) == set()
    assert "“while True: pass”" in rows["above"]["reason"]


@pytest.mark.slow
def test_the_usual_libraries_work_in_marking(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))  # where Matplotlib has yet to list the fonts
    cells = [
        "import matplotlib.pyplot as plt\nplt.plot(my_y)\nplt.savefig('y.png')\nplt.show()",
        "import pandas as pd\ndisplay(pd.DataFrame(my_X))",
        "from sklearn.linear_model import LogisticRegression\nLogisticRegression().fit(my_X, my_y)",
        "%%time\nlrlib.fit(my_X[:, 1], my_y)",
        "from lrlib.labs import gradient_ascent\n%pip install nothing",
    ]
    submit(folder := homework(tmp_path, {"1": "A"}), "1", *cells)
    mark(folder)
    assert (sheet(folder)["1"]["total"], sheet(folder)["1"]["reason"]) == ("7", "")


def test_a_table_of_the_public_cases_fails_on_fresh_inputs(tmp_path):
    table = """
from lrlib.exercises.checker import problems
known = {theta.tobytes(): lrlib.gradient(theta, X, y) for theta, X, y in problems()}
def gradient(theta, X, y):
    return known.get(theta.tobytes(), theta)"""
    submit(folder := homework(tmp_path, {"1": "A"}), "1", gradient=table)
    mark(folder)
    assert lost(sheet(folder)["1"]) == {"gradient"}


DECLARED = """
import numpy as np
from lrlib.exercises import check
from lrlib.exercises.checker import Function, Mistake, Number

def logit(p):
    ### BEGIN SOLUTION
    return np.log(p / (1 - p))
    ### END SOLUTION

Function(name="logit", answer=logit, cases=[(np.array([0.2, 0.7]),)],
         mistakes=[Mistake("Those are the odds.", lambda p: p / (1 - p))], question="Write it.")
Number(name="my odds", answer=0.4321, question="Guess.")
"""


@pytest.mark.parametrize("suffix", [".py", ".ipynb"])
def test_a_lecturers_own_exercises_are_set_without_their_answers(tmp_path, suffix):
    own = tmp_path / f"mine{suffix}"
    if suffix == ".py":
        own.write_text(DECLARED, encoding="utf-8")
    else:
        cells = [
            new_code_cell("%matplotlib inline\nn = 3", metadata={"tags": ["handout"]}),
            new_code_cell(DECLARED.replace(', question="Guess."', "") + 'check("logit", logit)'),
            new_markdown_cell("Guess."),
            new_code_cell('check("my odds", 0.4321)'),
        ]
        nbformat.write(new_notebook(cells=cells), own)
    folder = homework(tmp_path, {"1": "A", "2": "B"}, [], [own])
    own.unlink()
    text = (folder / "handout/1.ipynb").read_text("utf-8")
    assert "Write it." in text and "Guess." in text and ("n = 3" in text) == (suffix != ".py")
    assert "np.log" not in text and "0.4321" not in text
    for id, result in {"1": "-np.log(1 / p - 1)", "2": "p / (1 - p)"}.items():
        logit = f"def logit(p):\n    return {result}"
        submit(folder, id, logit=logit, my_odds="answer_my_odds = 0.432")
    mark(folder, jobs=2)
    assert [lost(row) for row in sheet(folder).values()] == [set(), {"logit"}]
    assert "Those are the odds." in page(folder, "2")


def test_the_manuals_own_exercises_can_be_set_and_passed(tmp_path):
    manual = (ROOT / "docs/homework.md").read_text("utf-8")
    own = tmp_path / "mine.py"
    own.write_text(re.search("(?s)```python\n(.*?)```", manual)[1], encoding="utf-8")
    folder = homework(tmp_path, {"1": "A"}, ["04"], [own])
    submit(folder, "1", odds="answer_odds = 1 / 4", logit="logit = lambda p: -np.log(1 / p - 1)")
    mark(folder)
    assert sheet(folder)["1"]["total"] == "9"


@pytest.fixture
def again(marked, tmp_path):
    """The marked class with its files taken away, so that marking again runs no code."""
    folder = shutil.copytree(marked, tmp_path / "hw", ignore=shutil.ignore_patterns("submitted"))
    return Path(folder)


def save_as_excel_does(folder, rows):
    columns = list(dict.fromkeys(name for row in rows for name in row))
    with (folder / "marks.csv").open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, columns, delimiter=";")
        writer.writeheader()
        writer.writerows(row | {"id": row["id"].lstrip("0")} for row in reversed(rows))


def test_marking_again_keeps_earlier_marks_and_the_lecturers_edits(again):
    rows = sheet(again)
    rows["sum"]["gradient"], rows["absent"]["total"], rows["007"]["备注"] = "0,5", "excused", "好"
    save_as_excel_does(again, [*rows.values(), {"id": "guest", "name": "G", "total": "3"}])
    edited = (again / "marks.csv").read_bytes()
    for _ in range(3):
        mark(again)
        now = sheet(again)
        assert [now[id]["total"] for id in ("sum", "absent", "007", "guest")] == [
            *("5.5", "excused", "7", "3")
        ]
        assert (now["007"]["备注"], len(now)) == ("好", 13)
    assert [path.read_bytes() for path in (again / "earlier").iterdir()] == [edited]
    assert "5.5 out of 7" in page(again, "sum")


def test_an_old_sheet_saved_over_a_new_one_does_not_undo_late_work(again):
    rows = sheet(again)
    submit(again, "absent")
    mark(again)
    rows["sum"]["ascent"] = "1"
    save_as_excel_does(again, list(rows.values()))
    mark(again)
    assert [sheet(again)[id]["total"] for id in ("absent", "sum")] == ["7", "6"]


def test_a_sheet_that_excel_has_locked_is_written_beside_it(again, monkeypatch, capsys):
    def locked(self, target):
        if target.name == "marks.csv":
            raise PermissionError
        os.replace(self, target)

    before = (again / "marks.csv").read_bytes()
    monkeypatch.setattr(Path, "replace", locked)
    mark(again)
    assert (again / "marks.csv").read_bytes() == before
    assert len(list(again.glob("marks*"))) == 2
    assert "open in another program" in capsys.readouterr().out


ROSTER = {"1": "Al Li", "2": "Al Lin", "s123": "王小明", "s1234": "Bo Ek"}
STUDENTS = [Student(id, name, id, f"serial {id}", {}) for id, name in ROSTER.items()]


@pytest.mark.parametrize(
    ("file", "made_for", "whose"),
    [
        ("homework (1).ipynb", "2", "2"),
        ("1/2.ipynb", "2", "2"),
        ("2.ipynb", "1", "2"),
        ("ekbo_late_81_9921_s1234-1.ipynb", "", "s1234"),
        ("HW1_S123_attempt_2026-10-01-09-30-00_work.ipynb", "", "s123"),
        ("Al Li_4411_assignsubmission_file_/Untitled.ipynb", "", "1"),
        ("Bo Ek_4412_assignsubmission_file_/Untitled.ipynb", "s123", "s1234"),
        ("s123王小明作业.ipynb", "", "s123"),
        ("homework (1).ipynb", "", None),
    ],
)
def test_a_renamed_file_finds_its_owner(file, made_for, whose):
    found = submissions.owner(submissions.Submission(file, (), f"serial {made_for}"), STUDENTS)
    assert (found and found.id) == whose


def test_the_newest_file_is_marked_unless_it_is_blank_or_broken(tmp_path):
    folder = homework(tmp_path, {"1": "A"})
    paths = [submit(folder, "1", file=name) for name in ("z.ipynb", "new.ipynb", "cut.ipynb")]
    paths[2].write_bytes(b"[" * 10**5)
    paths.append(shutil.copy(folder / "handout/1.ipynb", folder / "submitted"))
    for k, path in enumerate(paths):
        os.utime(path, (10**9 + 60 * k,) * 2)
    files = list(submissions.collect(folder / "submitted", "utf-8"))
    assert submissions.choose(files, STUDENTS[0]).file == "new.ipynb"


@pytest.mark.parametrize(
    "value",
    [
        (np.array([[np.nan, 1e-300], [np.inf, 0.1]]), True, None, [1, "a"]),
        np.array(["a", "b"]),
        np.array([True]),
        np.zeros((0, 2)),
    ],
)
def test_results_cross_between_processes_unchanged(value):
    assert repr(values.decode(json.loads(json.dumps(values.encode(value))))) == repr(value)


def test_a_pandas_answer_arrives_as_its_numbers():
    assert values.decode(values.encode(pd.Series([1.5, 2]))).tolist() == [1.5, 2]
