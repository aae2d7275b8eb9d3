"""Lesson 15: the form, driven through its widgets, and the numbers in its report."""

from html import escape, unescape

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import sympy
from matplotlib.text import Text
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

import lrlib
from lrlib.data import FILES
from lrlib.exercises import check
from lrlib.exercises.your_own_data import indicators
from lrlib.labs.engine import style
from lrlib.labs.your_own_data import Form
from lrlib.labs.your_own_data.analysis import Analysis
from lrlib.labs.your_own_data.boxes import entries, row_numbers
from lrlib.labs.your_own_data.choices import EXAMPLES, Choices
from lrlib.labs.your_own_data.recipe import recipe
from lrlib.labs.your_own_data.report import Report, odds_ratio
from tests.lessons import ROOT, outputs, sources
from tests.own_data import COST, SUGAR, awkward_file


@pytest.fixture(scope="module")
def shared_form():
    return Form()


@pytest.fixture
def form(shared_form):
    shared_form.start(None, "")
    upload(shared_form, b"x,y\n1,a\n2,b\n", "first.csv")
    return shared_form


def upload(form, content, name="mine.csv"):
    form.on_upload(form.upload, {"name": name, "size": len(content)}, [memoryview(content)])


def analysed(X, y):
    X = np.reshape(X, (len(y), -1)).astype(float)
    return Analysis(pd.DataFrame(X).add_prefix("x").assign(y=pd.Categorical(list(y))))


def tick(form, name, **change):
    form.on_column(form.preview, {"name": name, **change}, [])


def shown(form):
    return unescape(form.page.value)


def code_gives(choices, analysis):
    printed = []
    exec(recipe(choices, analysis), names := {"print": lambda *values, **_: printed.append(values)})
    return names["model"], printed


def html_of(analysis):
    return unescape(Report(Choices("mine.csv", "y", []), analysis).html())


@pytest.mark.parametrize("example", ["Penguin sex", "Five kinds of day"])
def test_coefficients_and_intervals_match_statsmodels(example):
    found = Analysis(EXAMPLES[example].read())
    reference = sm.MNLogit(found.y, lrlib.add_intercept(found.X)).fit(disp=0)
    assert found.theta == pytest.approx(reference.params.T, rel=1e-5)
    assert np.moveaxis(found.limits(), 0, -1) == pytest.approx(reference.conf_int(), rel=1e-4)
    low, high = np.exp(reference.conf_int()[-1, 2])
    assert f"{odds_ratio(np.log(low))} to {odds_ratio(np.log(high))}" in html_of(found)


@pytest.mark.parametrize("example", EXAMPLES)
def test_the_code_shown_repeats_the_report(example):
    found = Analysis(EXAMPLES[example].read(), bool(EXAMPLES[example].counts))
    assert str(FILES) not in recipe(EXAMPLES[example], found)
    model, printed = code_gives(EXAMPLES[example], found)
    loss, base_loss, confusion = printed[-1]
    assert (loss, base_loss) == pytest.approx((found.held_out.loss, found.held_out.base_loss))
    assert (confusion == found.held_out.confusion).all()
    if found.separating:
        assert printed[0][1] == pytest.approx(found.theta)
    elif len(found.classes) == 2:
        assert model.theta == pytest.approx(found.theta[0])
        assert model.standard_errors == pytest.approx(found.errors[0])


def test_with_no_best_fit_the_columns_are_named_and_the_fit_is_labelled():
    x = np.random.default_rng(0).normal(size=(40, 2)) * [1000, 0.01]
    found = analysed(x, x[:, 1] > 0)
    page = html_of(found)
    assert "separated by 'x1'" in page and "Penalised coefficients" in page
    assert "95% interval" not in page
    scaler = StandardScaler().fit(x)
    reference = LogisticRegression(tol=1e-10).fit(scaler.transform(x), found.y)
    assert found.theta[0, 1:] == pytest.approx(reference.coef_[0] / scaler.scale_, rel=1e-4)


def test_a_part_can_be_separated_when_the_whole_is_not():
    found = analysed(range(12), [0, 0, 0, 0, 0, 1, 0, 1, 1, 1, 1, 1])
    assert found.separating is None and found.held_out.penalised
    assert "Some of those fits were separated" in html_of(found)


def test_copies_of_rows_cannot_make_noise_look_useful():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(40, 15)), np.arange(40) % 2
    held_out = analysed(np.tile(X, (4, 1)), np.tile(y, 4)).held_out
    assert held_out.grouped and "gains nothing" in held_out.verdict()


def test_the_levels_of_a_lone_category_are_not_held_out_whole():
    rng, level = np.random.default_rng(0), np.arange(600) % 12
    held_out = analysed(indicators(level), rng.random(600) < 0.2 + 0.6 * (level % 2)).held_out
    assert not held_out.grouped and "The features help" in held_out.verdict()


def test_a_class_of_one_row_is_fitted_but_not_held_out():
    page = html_of(analysed(range(7), list("abacbab")))
    assert "The rarest is c, with 1" in page and "c against a" in page


@pytest.mark.parametrize("classes", [2, 3])
def test_redundant_columns_are_named_and_spoil_no_other_interval(classes):
    x, y = np.random.default_rng(0).normal(size=(60, 2)), np.arange(60) % classes
    found = analysed(np.c_[x, 2 * x[:, 1], np.ones(60)], y)
    assert found.errors[:, 1] == pytest.approx(analysed(x, y).errors[:, 1], rel=1e-5)
    assert "'x1', 'x2', 'x3': each is constant" in html_of(found)


def test_too_many_classes_or_coefficients_are_refused():
    with pytest.raises(ValueError, match="21 classes"):
        analysed(range(42), np.arange(42) % 21)
    with pytest.raises(ValueError, match="1,001 coefficients"):
        analysed(np.eye(4, 1000), [0, 1, 0, 1])


def test_names_stay_as_typed(form):
    upload(form, awkward_file("gbk"))
    assert "“gbk” in the box “encoding”" in form.page.value and form.report is None
    form.options["encoding"].value = "gbk"
    form.target.value = "grade"
    assert escape(COST) in form.page.value and SUGAR in form.page.value
    assert "<b>" not in form.page.value and "<i>" not in form.page.value
    texts = form.report.findings.canvas.figure.findobj(Text)
    assert {COST, SUGAR} <= {text.get_text() for text in texts}
    assert not any(text.get_parse_math() for text in texts if "$" in text.get_text())
    assert "encoding='gbk'" in unescape(form.page.value)


@pytest.mark.parametrize(
    ("name", "lacking"), [(SUGAR, False), ("价格 $ θ₁ $", False), ("饕餮", True)]
)
def test_only_a_character_with_no_glyph_gets_a_note(form, monkeypatch, name, lacking):
    monkeypatch.setattr(style, "FAMILIES", style.FAMILIES[:2])  # a machine with no fonts
    upload(form, awkward_file().replace(SUGAR.encode(), name.encode()))
    form.target.value = "grade"
    assert name in shown(form) and ("found no font" in shown(form)) == lacking


def test_each_of_the_readers_options_reaches_it(form, tmp_path):
    rows = pd.DataFrame({"x": [1.5, 2, -999, 4, 5, 6, 7.5, 3], "y": list("abababab")})
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        rows.rename(columns={"x": "other"}).to_excel(book, sheet_name="first", index=False)
        rows.to_excel(book, sheet_name="second", index=False, startrow=2)
    form.path.value = f' "{tmp_path / "book.xlsx"}" '
    for name, value in {
        "sheet": "second",
        "header": 2,
        "missing": "-999; ?",
        "decimal": ".",
    }.items():
        form.options[name].value = value
    form.target.value = "y"
    assert form.report.analysis.X[:, 0].tolist() == [1.5, 2, 4, 5, 6, 7.5, 3]
    assert form.report.analysis.table.feature_names == ["x"]
    form.examples["Penguin sex"].click()
    assert form.report.choices == EXAMPLES["Penguin sex"] and form.path.value == ""


@pytest.mark.parametrize(
    ("content", "target", "words"),
    [
        (b"", None, "empty"),
        (b"PK\x03\x04 broken", None, "cannot be opened"),
        (b"x,y\n1.5,a\n2.5,a\n4,a\n", "y", "only one class"),
        (b"x,y\n1.5,a\n2.5,b\n<oops>,a\n4,b\n7,a\n", "y", "&lt;oops&gt;"),
        (b" " * 10_000_001, None, "over the upload limit"),
    ],
    ids=["empty", "broken", "one class", "bad cell", "large"],
)
def test_a_bad_file_gets_a_message_and_no_report(form, content, target, words):
    upload(form, content)
    form.target.value = target
    assert words in form.page.value and 'role="alert"' in form.page.value and form.report is None


def test_a_bad_path_or_choice_gets_a_message(form, tmp_path):
    tick(form, "x", used=False)
    form.target.value = "y"
    assert "at least one feature" in form.page.value
    for path in (tmp_path / "absent.csv", tmp_path):
        form.path.value = str(path)
        assert "That path cannot be read" in form.page.value


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("-9,9", ["-9,9"]),
        ("a; -999, -99", ["a", "-999", "-99"]),
        ("-999,-99", ["-999", "-99"]),
        ("a\uff1bb\uff0cc、d", ["a", "b", "c", "d"]),
        ("['refused']", ["refused"]),
        ("missing=[-999, 'no; never', \"don't know\"]", ["-999", "no; never", "don't know"]),
        ("don't know;; “lost” ", ["don't know", "lost"]),
    ],
)
def test_a_list_as_people_type_it(typed, meant):
    assert entries(typed) == meant


def test_row_numbers_as_people_type_them():
    assert row_numbers("[8,9]", "") == [8, 9] and row_numbers("3 - 5; 8 9", "") == [3, 4, 5, 8, 9]
    for dash in ("~", "——", "\uff0d", "\uff5e"):  # from a Chinese keyboard
        assert row_numbers(f"\uff13{dash}5、8", "") == [3, 4, 5, 8]
    with pytest.raises(ValueError, match="box “skip rows” takes row numbers"):
        row_numbers("last", "skip rows")


SURVEY = "x;site;y\n" + "".join(f"{k % 7},5;{k % 3 + 1};{'ab'[k % 4 % 3 % 2]}\n" for k in range(42))


def test_advice_names_a_box_and_works_when_followed(form):
    upload(form, (SURVEY + "-9,9;1;a\nno, never;2;b\n").encode())
    form.target.value = "y"
    form.options["missing"].value = "-9,9"
    typed = '-9,9; "no, never"'
    assert f"“{typed}” in the box “missing”" in shown(form) and "missing=" not in shown(form)
    form.options["missing"].value = typed + "; lsot"
    assert len(form.report.analysis.y) == 42
    assert shown(form).count("No cell") == 1 and "No cell holds “lsot”" in shown(form)


def test_the_first_rows_are_shown_as_read_and_an_untick_leaves_out_only_that_column(form):
    upload(form, b"Title\nid,fee,arm,z,y\n7,$1.50,a,4,0\n8,,b,3,1\n9,$2,a,3,1\n10,$3,b,5,0\n")
    columns = {column["name"]: column for column in form.preview.columns}
    assert form.preview.rows == [3, 4, 5, 6] and columns["fee"]["cells"] == ["1.5", None, "2", "3"]
    assert (columns["arm"]["kind"], columns["id"]["used"]) == ("category", False)
    form.target.value = "y"
    tick(form, "arm", used=False)
    assert form.report.choices.features == ["fee", "z"] and "Left out 'id'" in shown(form)


def test_a_column_of_numbers_can_be_marked_as_a_category(form, tmp_path):
    (tmp_path / "a.csv").write_text(SURVEY, encoding="utf-8")
    form.path.value = str(tmp_path / "a.csv")
    form.target.value = "y"
    tick(form, "site", mark="categories")
    model, _ = code_gives(form.report.choices, form.report.analysis)
    assert model.feature_names == ["x", "site=2", "site=3"]
    assert model.theta == pytest.approx(form.report.analysis.theta[0])


def test_counts_and_trials_are_asked_about_and_can_be_marked(form):
    form.path.value = str(ROOT / "tests/cases/tables/a_column_of_frequencies.csv")
    form.target.value = "passed"
    assert "“counts” in the menu under 'count'" in shown(form)
    tick(form, "count", mark="weights")
    model, _ = code_gives(form.report.choices, form.report.analysis)
    assert model.standard_errors == pytest.approx(form.report.analysis.errors[0])
    assert "156 rows" in shown(form) and "copies" not in shown(form)
    form.path.value = str(FILES / "beetles.csv")
    form.target.value = "killed"
    assert "choose “trials”" in shown(form)
    tick(form, "exposed", mark="trials")
    assert form.report.analysis.theta[0] == pytest.approx([-60.717, 34.270], abs=1e-3)


def test_a_rare_level_that_separates_is_named_with_its_rows(form):
    upload(form, (SURVEY + "1,5;9;a\n2,5;9;a\n").encode())
    form.target.value = "y"
    tick(form, "site", mark="categories")
    assert "Where 'site' is 9, the target is never 'b'. Number of such rows: 2." in shown(form)
    assert "“44; 45” to the box “skip rows”" in shown(form)
    form.options["skip_rows"].value = "44; 45"
    assert "95% interval" in shown(form)


def test_no_old_file_comes_back(form):
    upload(form, SURVEY.encode())
    form.target.value = "y"
    upload(form, (SURVEY + "1,5;1;a\n").encode())  # the same name, so the choices stay
    assert len(form.report.analysis.y) == 43
    upload(form, b" " * 10_000_001, "large.csv")
    form.on_upload(form.upload, {}, [])
    assert form.report is None and not form.preview.columns and "Upload a file" in shown(form)


def test_what_the_prose_says_of_the_examples():
    found = {name: Analysis(choices.read()) for name, choices in EXAMPLES.items()}
    penguins = found["Penguin sex"]
    assert penguins.y[penguins.X[:, 1] == 1].mean() == pytest.approx(0.5, abs=0.02)
    assert np.exp(penguins.limits()[1, 0, 2]) < 0.1
    printed = "".join(output.get("text", "") for output in outputs("15_your_own_data"))
    assert f"model {penguins.held_out.loss:.3f}" in printed
    assert found["No best fit"].separating
    assert found["A giveaway"].separating == ["precipitation_mm"]
    assert found["A giveaway"].held_out.loss < found["Five kinds of day"].held_out.loss
    assert found["Spam"].held_out.grouped


def test_the_saved_lesson_has_no_path_and_links_the_playground():
    assert str(ROOT) not in str(outputs("15_your_own_data"))
    assert "(playground.ipynb)" in sources("15_your_own_data", "markdown")[-1]


def test_the_keys():
    assert check("per_hundred_grams", [1.23, 1.81]).passed
    assert check("indicators", lambda words: pd.get_dummies(words, drop_first=True)).passed


def test_on_paper():
    a, x1, t0, t1, t2 = sympy.symbols("a x1 theta:3")
    old, new = t0 + t1 * x1 + t2 * (1 - a - x1), (t0 + t2) - t2 * a + (t1 - t2) * x1
    assert sympy.expand(old - new) == 0
    birds = EXAMPLES["Penguin sex"].read()
    birds["species"] = birds.species.cat.reorder_categories(["Gentoo", "Adelie", "Chinstrap"])
    assert np.exp(lrlib.fit(birds.iloc[:, :-1], birds.sex).theta[2]) == pytest.approx(2.7, abs=0.05)
