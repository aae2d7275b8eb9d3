"""Text files: one table saved in many ways, and files that must be refused."""

import csv
import io
import subprocess
import sys

import numpy as np
import pytest

from lrlib.data import column_names, read_table

PLAIN = """hours,income,group,passed
1.5,950,red,no
-2.25,1200,blue,yes
3,23450,red,yes
4.5,1875,blue,no
0.5,640,red,no
7,3000,blue,yes
"""
X = [[1.5, 950, 1], [-2.25, 1200, 0], [3, 23450, 1], [4.5, 1875, 0], [0.5, 640, 1], [7, 3000, 0]]
Y = ["no", "yes", "yes", "no", "no", "yes"]
HEADER, BODY = PLAIN.split("\n", 1)
GERMAN = PLAIN.replace(",", ";").replace(".", ",")


def read(text, target="passed", features=None, **options):
    return read_table(io.BytesIO(text.encode()), target, features, **options)


def with_first_column(name, cells):
    return "".join(f"{a},{b}\n" for a, b in zip([name, *cells], PLAIN.splitlines(), strict=True))


def one_column(cells, separator=";"):
    rows = [f"{cell}{separator}{i % 2}\n" for i, cell in enumerate(cells)]
    return f"x{separator}passed\n" + "".join(rows)


def assert_is_the_table(table):
    assert table.X.tolist() == X
    assert table.y.tolist() == Y


SAME = {
    "plain": PLAIN,
    "semicolons": PLAIN.replace(",", ";"),
    "tabs": PLAIN.replace(",", "\t"),
    "bars": PLAIN.replace(",", "|"),
    "aligned with spaces": PLAIN.replace(",", "   "),
    "decimal commas": GERMAN,
    "thousands points": GERMAN.replace("1200", "1.200").replace("23450", "23.450"),
    "thousands spaces": GERMAN.replace("1200", "1\u202f200"),
    "thousands commas": PLAIN.replace("1200", '"1,200"'),
    "byte order mark": "\ufeff" + PLAIN,
    "windows": PLAIN.replace("\n", "\r\n"),
    "old mac": PLAIN.replace("\n", "\r"),
    "no last line end": PLAIN.strip(),
    "empty rows": "\n\n" + PLAIN.replace("\n", "\n\n") + ",,,\n  \n",
    "margins": ",,,,,\n" + "".join(f",{line},\n" for line in PLAIN.splitlines()),
    "separator after data only": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "spaces": PLAIN.replace(",", " , "),
    "quoted": "".join('"' + line.replace(",", '","') + '"\n' for line in PLAIN.splitlines()),
    "capitals": HEADER.upper() + "\n" + BODY,
    "minus sign": PLAIN.replace("-", "−"),
    "brackets": PLAIN.replace("-2.25", "(2.25)"),
    "full width": PLAIN.replace("950", "\uff19\uff15\uff10"),
}
SAME_WITH_NOTE = {
    "spring": "Exam, spring\n\n" + PLAIN,
    "Klausur": "Klausur, Teil 1;;;\nStand:;01.02.2024;;\n" + GERMAN,
    "sep=": "sep=;\n" + GERMAN,
    "two lines": '"A title on\ntwo lines"\n' + PLAIN,
    "Inputs": "Inputs,,,Outcome\n" + PLAIN,
    "units": HEADER + "\nh,EUR,,\n" + BODY,
    "Rows: 8.": PLAIN + "Total,31115,,\n",
    "Mittelwert": GERMAN + "2,4;5186;Mittelwert;0,5\n",
    "Rows: 2.": HEADER + "\n14.25,31115,合计,3\n" + BODY,
    "Rows: 5, 9.": PLAIN.replace("4.5,", "2.25,25600,Total,2\n4.5,") + "12,5515,Total,1\n",
    "31115": PLAIN + "14.25,31115,,3\n",
    "Source": PLAIN + "\nSource: a survey\n",
    "repeated": PLAIN.replace("4.5,", HEADER + "\n4.5,"),
    "'YES'": PLAIN.replace("23450,red,yes", "23450,red,YES"),
    "'no.'": PLAIN.replace("640,red,no", "640,Red,no."),
    "row names": HEADER
    + "\n"
    + with_first_column("", map('"{}"'.format, "124789")).split("\n", 1)[1],
    "'unnamed 0'": with_first_column('""', ['"3"', '"8"', '"9"', '"12"', '"20"', '"21"']),
    "row numbers": with_first_column("n", "123456"),
    "an ID": with_first_column("PassengerId", [81, 17, 44, 90, 23, 5]),
    "names": with_first_column("who", ["Al", "Bo", '"Cy, Jr"', "Di", "Ed", "Flo"]),
    "dates or times": with_first_column("when", ["31.01.2024", "01.02.2024"] * 3),
    "like dates": with_first_column("when", [20240131, 20240201] * 3),
    "same value": with_first_column("site", "aaaaaa"),
    "half empty": with_first_column("cabin", ["", "", "C5", "", "", ""]),
}


@pytest.mark.parametrize("way", SAME)
def test_the_way_of_saving_changes_nothing(way):
    table = read(SAME[way])
    assert_is_the_table(table)
    assert [name.lower() for name in table.feature_names] == ["hours", "income", "group=red"]


@pytest.mark.parametrize("note", SAME_WITH_NOTE)
def test_what_is_not_data_is_skipped_with_a_note(note):
    table = read(SAME_WITH_NOTE[note])
    assert_is_the_table(table)
    assert note in " ".join(table.notes)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (HEADER, "no rows"),
        (PLAIN.replace("1875", "18x75"), r"'income' has '18x75' in row 5.*missing=\['18x75'\]"),
        (PLAIN.replace("1.5", "about 2"), "'about 2' in row 2"),
        (PLAIN.replace("4.5", "inf"), "'inf' in row 5"),
        (PLAIN.replace("950", "9k"), "'9k' in row 2"),
        (PLAIN.replace("4.5", "4,5"), "Row 5 has 5 cells"),
        (PLAIN.replace("1.5", "1,5"), "Row 2 has 5 cells"),
        (PLAIN + BODY * 200 + "1,5,950,red,no\n", "Row 1208 has 5 cells"),
        (PLAIN + "2,red,yes\n", "Row 8 has 3 cells"),
        ("x,passed\n1,5,0\n2,5,1\n3,7,0\n", "Row 2 has 3 cells"),
        ("passed\n1\n0\n", "one column"),
        (PLAIN.replace("950,", '950,"'), "row 2.*quotation mark"),
        (PLAIN.replace("red,no", '"red,no'), "quotation mark"),
        (PLAIN.replace("passed", "pased"), "Did you mean 'pased'"),
        (PLAIN.replace("group", "passed"), r"Did you mean 'passed \(column 2\)'"),
        (BODY, "no column 'passed'.*position"),
        (PLAIN.replace("1.5", "1\0.5"), "NUL"),
        ("x,passed\n" + "".join(f"{i % 7},{i / 3}\n" for i in range(50)), "too many to be classes"),
        ("x,passed\n5,0\n3,1\n8,0\n2,l\n4,1\n", "'l' in row 5"),
        ("n,passed\n1,0\n2,1\n3,0\n4,1\n", "No feature is left.*row numbers"),
        (",".join(["a"] * 5001), "at most 5,000"),
    ],
    ids=lambda value: value[-25:],
)
def test_a_refusal_names_the_cause(text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        one_column(["1.234", "2.500", "7.125"]),
        one_column(["1.000", "5.000", "2.000"], "\t"),
        one_column(["950", "1.200", "875"], ","),
        one_column(["950", "875"] * 1000 + ["1.000"]),
    ],
    ids=["points", "round", "comma separated", "far down"],
)
def test_a_mark_that_could_be_either_needs_decimal(text):
    with pytest.raises(ValueError, match="decimal=','"):
        read(text)
    cells = [line[:-2] for line in text.splitlines()[1:]]
    assert read(text, decimal=".").X[:, 0].tolist() == [float(cell) for cell in cells]
    assert read(text, decimal=",").X[:, 0].tolist() == [int(c.replace(".", "")) for c in cells]


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1.234", "0.125"], [1.234, 0.125]),
        (["1.234", "1.234.567"], [1234, 1234567]),
        (["1,234", "1,5"], [1.234, 1.5]),
        (["1'234.5", "1,23,456"], [1234.5, 123456]),
        (["$1,200.50", "-$3"], [1200.5, -3]),
        (["12,5 %", "3%"], [0.125, 0.03]),
        (["1,5E+03", "2,5-"], [1500, -2.5]),
        (["5", "9"] * 1000 + ["2,5"], [5, 9] * 1000 + [2.5]),
    ],
)
def test_a_column_can_settle_its_own_spelling(cells, numbers):
    assert read(one_column(cells)).X[:, 0].tolist() == numbers


@pytest.mark.parametrize("seed", range(30))
def test_random_tables_come_back_as_written(seed):
    rng = np.random.default_rng(seed)
    m, d = rng.integers(5, 60), rng.integers(1, 5)
    values = (rng.normal(size=(m, d)) * 10.0 ** rng.integers(0, 7, d)).round(2)
    labels = rng.permutation(np.resize(["a b", "c,d"], m))
    marks = str.maketrans(".,", rng.choice([".,", ",.", ", ", ".'"]))
    file = io.StringIO()
    writer = csv.writer(file, delimiter=rng.choice(list(",;\t|")))
    writer.writerows([["A title"], []] * rng.integers(2))
    writer.writerows([[*"abcd"[:d], "y"]] * rng.integers(2))
    for row, label in zip(values, labels, strict=True):
        writer.writerow([*(f"{value:,.2f}".translate(marks) for value in row), label])
    table = read(file.getvalue(), -1)
    np.testing.assert_allclose(table.X, values, rtol=1e-14)
    assert table.y.tolist() == labels.tolist()


def test_columns_by_position_or_loosely_spelt_name():
    assert_is_the_table(read(BODY, 3))
    assert_is_the_table(read(PLAIN, " PASSED ", ["Hours", np.int64(1), -2]))
    assert read(PLAIN, features="income").feature_names == ["income"]
    with pytest.raises(ValueError, match="is the target"):
        read(PLAIN, features=["passed"])


@pytest.mark.parametrize("names", ["0,1,2,3", "2023,2024,colour,y"])
def test_names_that_look_like_data_need_header(names):
    text = f"{names}\n{BODY}"
    with pytest.raises(ValueError, match="header=0 if it is names"):
        read(text, 3)
    assert_is_the_table(read(text, 3, header=0))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Rows:,4\nBy:,me\nx,y\n5,0\n3,1\n8,0\n2,1\n", ["x", "y"]),
        ("Site,north\n\nx,y\n5,a\n3,b\n8,a\n2,b\n", ["x", "y"]),
        ("x,spam\n5,ham\n3,spam\n8,ham\n2,spam\n", ["x", "spam"]),
        ("sky,play\nsun,no\nrain,yes\nsun,yes\nrain,no\n", ["sky", "play"]),
        ("sun,no\nrain,yes\nsun,yes\nrain,no\n", ["column 0", "column 1"]),
        (" <b>cost $ in $</b> ,含糖率\n5,0\n3,1\n", ["<b>cost $ in $</b>", "含糖率"]),
    ],
)
def test_column_names(text, names):
    assert column_names(io.BytesIO(text.encode())) == names


def test_only_chosen_columns_drop_rows():
    text = PLAIN.replace("950", "NA").replace("1875,blue", "1875,?")
    assert len(read(text, features=["hours"]).y) == 6
    table = read(text)
    assert table.X.tolist() == [X[1], X[2], X[4], X[5]]
    assert "Rows: 2, 5." in table.notes[0]


def test_missing_adds_ways_to_write_a_gap():
    text = PLAIN.replace("950", "-999").replace("4.5", "lost")
    assert read(text, missing=[-999, "Lost"]).X.tolist() == [X[1], X[2], X[4], X[5]]


@pytest.mark.parametrize(
    "levels",
    [
        ["None", "some"],
        ["+", "-"],
        ["0", "1", "2", "3+"],
        ["1st", "2nd"],
        ["2", "4", "5more"],
        ["A11", "A12"],
    ],
)
def test_levels_that_resemble_gaps_or_numbers(levels):
    table = read(one_column(levels * 5))
    assert table.feature_names == [f"x={level}" for level in levels[1:]]
    assert table.X.tolist() == np.tile(np.eye(len(levels))[:, 1:], (5, 1)).tolist()
    assert f"against {levels[0]!r}" in table.notes[-1]


@pytest.mark.parametrize("level", ["Average", "Max", "total loss"])
def test_a_last_row_may_hold_a_level_that_sounds_like_a_summary(level):
    assert read(PLAIN + f"2,500,{level},yes\n").y.tolist() == [*Y, "yes"]


def test_labels_keep_what_would_be_a_unit_in_a_feature():
    assert read("x,passed\n5,1A\n3,2A\n8,1A\n").y.tolist() == ["1A", "2A", "1A"]


def test_merged_spellings_keep_the_order_of_the_classes():
    table = read("x,passed\n5,Yes\n3,no\n8,Yes\n2,yes\n4,no\n")
    assert table.y.tolist() == ["yes", "no", "yes", "yes", "no"]


def test_too_many_levels_are_left_out_or_refused():
    text = "town,x,passed\n" + "".join(f"t{i % 101},{i % 7},{i % 2}\n" for i in range(500))
    assert read(text).feature_names == ["x"]
    with pytest.raises(ValueError, match=r"'town' cannot be used\. It has more than 100"):
        read(text, features=["town"])


@pytest.mark.parametrize(
    ("encoding", "name"), [("gbk", "密度"), ("cp1252", "Größe"), ("utf-16", "é")]
)
def test_other_encodings_are_named_not_guessed(tmp_path, encoding, name):
    path = tmp_path / "DATA.CSV"
    path.write_text(PLAIN.replace("hours", name), encoding)
    with pytest.raises(ValueError, match=f"not UTF-8.*encoding='{encoding}'"):
        read_table(path, "passed")
    assert read_table(path, "passed", encoding=encoding).feature_names[0] == name


def test_an_open_file_can_be_read_twice():
    file = io.BytesIO(PLAIN.encode())
    assert_is_the_table(read_table(file, column_names(file)[-1]))


def test_an_address_is_not_a_path(tmp_path):
    (tmp_path / "a.csv").write_text(PLAIN)
    with pytest.raises(ValueError, match="Download the file"):
        read_table((tmp_path / "a.csv").as_uri(), "passed")


def test_a_huge_file_is_refused(tmp_path):
    with (tmp_path / "a.csv").open("w+b") as file:
        file.truncate(500_000_001)
        with pytest.raises(ValueError, match="limit of 500 MB"):
            read_table(file, 0)


def test_pandas_loads_late_and_needs_no_pyarrow():
    script = (
        "import sys; sys.modules['pyarrow'] = None\n"
        "from lrlib.data import FILES, read_table\n"
        "assert 'pandas' not in sys.modules\n"
        "assert read_table(FILES / 'penguins.csv', 'species').X.shape == (333, 8)"
    )
    subprocess.run([sys.executable, "-W", "error", "-c", script], check=True)
