"""Files that a guess can spoil: each is read rightly, or refused with a remedy that works."""

import io
import json
import re

import numpy as np
import pandas as pd
import pytest

import lrlib
from lrlib import read_frame, read_table
from lrlib.data.reading.options import ReadError
from tests.lessons import ROOT

FOLDER = ROOT / "tests/cases/tables"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))
# Which of a refusal's remedies the file's writer would take.
REMEDY = {"last_row_happens_to_be_the_sum.csv": 1}


def file(text):
    return io.BytesIO(text.encode())


def settled(read, remedy, *arguments, **options):
    with pytest.raises(ReadError) as refusal:
        read(*arguments, **options)
    _, name, value = refusal.value.remedies[remedy]
    assert f"{name}={value!r}" in str(refusal.value)
    return read(*arguments, **options | {name: value})


def students(seed=0, m=30):
    rng = np.random.default_rng(seed)
    return pd.DataFrame(
        {
            "who": [f"P{k}" for k in range(m)],
            "pulse": rng.normal(70, 9, m).round(1),
            "siblings": rng.integers(0, 5, m),
            "ill": rng.permutation(np.arange(m) % 2),
        }
    )


def saved(frame, **options):
    return frame.to_csv(index=False, lineterminator="\n", **options)


def assert_reads_as(text, frame, **options):
    table = read_table(file(text), "ill", **options)
    assert table.X.tolist() == frame[["pulse", "siblings"]].to_numpy().tolist()
    assert table.y.tolist() == frame.ill.tolist()


@pytest.mark.parametrize("name", EXPECTED)
def test_the_cases(name):
    case = EXPECTED[name]
    try:
        table = read_table(FOLDER / name, **case["call"])
    except ValueError as error:
        assert case["or_a_refusal_matching"], error
        assert re.search(case["or_a_refusal_matching"], str(error))
        if not isinstance(error, ReadError):
            return
        if name == "an_unquoted_thousands_comma.csv":
            assert error.remedies[0][1:] == ("skip_rows", [38])
            return
        table = settled(read_table, REMEDY.get(name, 0), FOLDER / name, **case["call"])
    assert len(table.y) == case["rows"]
    if "log_likelihood" in case:
        fitted = lrlib.fit(table.X, table.y).log_likelihood
        assert fitted == pytest.approx(case["log_likelihood"], abs=1e-4)


@pytest.mark.parametrize("decimals", [1, 3])
@pytest.mark.parametrize(
    "footer",
    [
        {"Mean": "mean", "SD": "std"},
        {"Minimum": "min", "Maximum": "max", "Average": "mean", "Count": "count"},
        {"Lowest": "min", "Highest": "max"},
        {"Median": "median"},
        {"Grand Total": "sum"},
        {"平均值": "mean", "标准差": "std", "最大值": "max"},
        {"Moyenne": "mean", "Écart-type": "std", "Plus petit": "min"},
        {"Итого": "sum"},
        {"": "sum"},
    ],
    ids=lambda footer: "-".join(footer.values()),
)
def test_summaries_below_are_known_by_their_arithmetic(footer, decimals):
    frame = students(len(footer))
    decimals += "Moyenne" in footer  # with no label that we know, 0.5 is too little to go by
    rows = frame.iloc[:, 1:].agg(list(footer.values())).round(decimals).set_axis(list(footer))
    text = saved(frame) + "\n" + rows.to_csv(header=False) + "\nSource: a survey, in May\n"
    assert_reads_as(text, frame)
    assert_reads_as(text.replace(",", ";").replace(".", ","), frame)


@pytest.mark.parametrize("order", [["min", "max"], ["max", "min"]])
def test_extremes_under_unknown_labels_are_asked_about(order):
    rows = students().iloc[:, 1:].agg(order).set_axis(["uno", "otro"])
    assert (
        len(settled(read_table, 0, file(saved(students()) + rows.to_csv(header=False)), "ill").y)
        == 30
    )


def test_subtotals_that_are_out_of_date_are_asked_about():
    lines = saved(students()).splitlines(keepends=True)
    text = "".join([*lines[:11], "Subtotal,650,21,7\n", *lines[11:], "Subtotal,1300,40,9\n"])
    assert len(settled(read_table, 0, file(text), "ill").y) == 30


def test_a_last_row_with_a_colon_and_a_gap_is_no_footnote():
    assert len(read_frame(file(saved(students()) + "Alien: Covenant,61.5,,1\n"))) == 31


@pytest.mark.parametrize("label", ["合计", "合  计", "总\u3000计", "共计", "总和"])
@pytest.mark.parametrize("signed", ["制表人：王芳,,审核人：李伟,", "制表人：,王芳,审核人：,"])
def test_a_chinese_total_and_signatures_are_skipped(label, signed):
    frame = students()
    text = saved(frame) + f"{label},,{frame.siblings.sum()},\n注：缺考者不计。,,,\n{signed}\n"
    assert_reads_as(text, frame)
    assert len(read_frame(file(text))) == len(frame)


def test_the_mean_of_each_group_is_skipped():
    frame = students()
    groups = [frame[k : k + 10] for k in (0, 10, 20)]
    means = [f"Average,{','.join(map(str, g.iloc[:, 1:].mean().round(2)))}\n" for g in groups]
    body = "".join(saved(g, header=False) + mean for g, mean in zip(groups, means, strict=True))
    assert_reads_as(saved(frame[:0]) + body, frame)


def test_a_total_that_does_not_add_up_is_asked_about():
    text = saved(students()) + "Total,2000,55,1\n"
    assert len(settled(read_table, 0, file(text), "ill").y) == 30
    assert len(settled(read_table, 1, file(text), "ill").y) == 31


@pytest.mark.parametrize("row", [0, 14, 29])
@pytest.mark.parametrize("name", ["Max", "Min", "Nan", "Sumner"])
def test_people_keep_their_rows_whatever_they_are_called(name, row):
    frame = students()
    frame.loc[row, "who"] = name
    assert_reads_as(saved(frame), frame)


@pytest.mark.parametrize("seed", range(40))
def test_no_row_of_a_small_table_of_small_numbers_is_lost(seed):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.integers(0, 3, (rng.integers(8, 30), 3)), columns=list("abc"))
    frame.insert(0, "quality", rng.choice(["Poor", "Average", "Highest", "total"], len(frame)))
    frame = frame.iloc[:, seed % 2 :]
    assert read_frame(file(saved(frame))).to_numpy().tolist() == frame.to_numpy().tolist()


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        *((name, True) for name in ("hours", "day", "dose_mg", "body mass index")),
        *((name, False) for name in ("row.names", "Obs", "subject", "No.", "", "序号")),
        *((name, False) for name in ("身份证号", "准考证号", "手机号码", "联系电话", "用户ID")),
        *((name, True) for name in ("信号", "通话次数")),
    ],
)
def test_a_column_that_counts_up_is_judged_by_its_name(name, kept):
    frame = students().drop(columns="who")
    frame.insert(0, name, np.delete(np.arange(1, 33), [5, 20]))
    assert (name in read_table(file(saved(frame)), "ill").feature_names) == kept


@pytest.mark.parametrize(
    "levels",
    [
        ["US", "NA", "DE", "FR", "GB", "ZA"],
        ["Europe", "NA", "Asia"],
        ["K", "Na", "Ca"],
        ["wild", "null"],
        ["1", "None", "2", "3"],
        ["2.5 mg", "none", "5 mg"],
    ],
    ids="-".join,
)
def test_a_word_that_may_be_a_value_or_a_gap(levels):
    text = saved(students().assign(x=np.resize(levels, 30)))
    assert settled(read_frame, 0, file(text)).x.tolist() == np.resize(levels, 30).tolist()
    assert settled(read_frame, 1, file(text)).x.isna().sum() == -(-29 // len(levels))


def test_an_occasional_na_is_a_gap_unless_the_user_says_not():
    text = saved(students().assign(sex=["NA", *["MALE", "FEMALE"] * 14, "n/a"]))
    assert read_frame(file(text)).sex.isna().sum() == 2
    assert read_frame(file(text), not_missing=["NA", "n/a"]).sex.notna().all()


@pytest.mark.parametrize(
    "levels", [["BB", "Bb", "bb"], ["AAA", "Aaa"], ["AaBb", "aabb"], ["a", "A"]]
)
def test_letter_case_may_be_the_meaning(levels):
    text = saved(students().assign(x=np.resize(levels, 30)))
    assert settled(read_frame, 0, file(text)).x.tolist() == np.resize(levels, 30).tolist()


def test_a_first_column_with_no_name_that_counts_up_is_asked_about():
    text = saved(students().drop(columns="who").reset_index(), header=False)
    assert settled(read_table, 0, file(text), -1).X.shape == (30, 2)
    assert settled(read_table, 1, file(text), -1).X.shape == (30, 3)


def test_leading_zeros():
    text = saved(students().assign(x=["01", "02", "10"] * 10))
    assert settled(read_frame, 0, file(text)).x.tolist() == ["01", "02", "10"] * 10
    assert settled(read_frame, 1, file(text)).x.tolist() == [1, 2, 10] * 10
    assert read_frame(file("id,y\n001,0\n002,1\n003,1\n")).id.tolist() == ["001", "002", "003"]
    far_down = "x,y\n" + "94110,0\n60601,1\n" * 400 + "02139,1\n"
    assert list(read_frame(file(far_down)).x.cat.categories) == ["02139", "60601", "94110"]


@pytest.mark.parametrize("levels", [["1a", "2a", "3a"], ["3G", "4G", "5G"], ["1班", "2班", "10班"]])
def test_a_few_numbers_with_a_letter_could_be_codes(levels):
    text = saved(students().assign(x=levels * 10))
    assert settled(read_frame, 0, file(text)).x.tolist() == levels * 10
    assert settled(read_frame, 1, file(text)).x.tolist() == [int(x[:-1]) for x in levels] * 10


@pytest.mark.parametrize(
    ("unit", "numbers"),
    [("mg", [5, 10, 20]), (" g", [5, 10, 20]), ("m", [1.5, 2]), ("岁", list(range(20, 35)))],
)
def test_plain_units_are_not_asked_about(unit, numbers):
    numbers = np.resize(numbers, 30).tolist()
    text = saved(students().assign(x=[f"{x:g}{unit}" for x in numbers]))
    assert read_frame(file(text)).x.tolist() == numbers


def test_any_column_can_be_a_category():
    text = "rank,code,day,y\n" + "10,250.1,2024-01-02,0\n9,250.10,2024-01-03,1\n" * 3
    table = read_table(file(text), "y", categories=["Rank", 1, "day"])
    assert table.feature_names == ["rank=10", "code=250.10", "day=2024-01-03"]
    assert read_frame(file(text), categories="rank")["rank"].tolist() == [10, 9] * 3


@pytest.mark.parametrize("code", ["-9,9", "-9.9", -9.9, "-9,90", "−9,9"])
@pytest.mark.parametrize("cell", ["-9,9", "-9,90 kg"])
def test_a_missing_code_is_matched_as_a_number(code, cell):
    unit = " kg" * cell.endswith("kg")
    frame = read_frame(file(f"x;y\n1,5{unit};0\n{cell};1\n2,5{unit};1\n"), missing=[code, "lost"])
    assert frame.x.isna().tolist() == [False, True, False]
    assert [note for note in frame.attrs["notes"] if "No cell" in note] == [
        "No cell of the columns read holds 'lost'."
    ]


@pytest.mark.parametrize("name", ["Freq", "n", "effectif"])
def test_a_table_of_frequencies(name):
    text = f"rank,{name},y\n1,28,0\n1,33,1\n2,97,0\n2,54,1\n3,93,0\n3,28,1\n"
    table = settled(read_table, 0, file(text), "y")
    assert (len(table.y), table.y.sum(), table.feature_names) == (333, 115, ["rank"])
    assert settled(read_table, 1, file(text), "y").feature_names == ["rank", name]


@pytest.mark.parametrize("name", ["count", "Freq", "Frequency", "n", "频数"])
def test_a_column_named_as_counts_is_asked_about_beside_any_features(name):
    frame = students().rename(columns={"siblings": name})
    table = settled(read_table, 0, file(saved(frame)), "ill")
    assert table.X[:, 0].tolist() == frame.pulse.repeat(frame[name]).tolist()
    assert settled(read_table, 1, file(saved(frame)), "ill").feature_names == ["pulse", name]


@pytest.mark.parametrize("name", ["platelet count", "weight", "total", "N"])
def test_a_measured_count_is_a_feature(name):
    text = saved(students().rename(columns={"siblings": name}))
    assert read_table(file(text), "ill").feature_names == ["pulse", name]


def test_a_frequency_with_decimals_is_a_feature():
    text = saved(students().rename(columns={"pulse": "frequency"}))
    assert read_table(file(text), "ill").feature_names == ["frequency", "siblings"]


def test_a_patchy_column_does_not_cost_its_rows_unasked():
    frame = students()
    text = saved(frame.assign(spouse=frame.pulse.where(frame.index % 3 > 0)))
    assert len(settled(read_table, 0, file(text), "ill").y) == 30
    assert len(settled(read_table, 1, file(text), "ill").y) == 20


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace(",", ";").replace("\n", ",,\n"),
        lambda text: text.replace("\n", ";\r\n"),
        lambda text: text.replace(",", " ").replace("\n", " \n"),
        lambda text: re.sub(r"[^,\n]+", r"'\g<0>'", text),
        lambda text: re.sub(r"P\d+", r"'Smith, \g<0>'", text),
        lambda text: "Pulse at rest of the people in our study\n" + text.replace(",", " "),
        lambda text: text.replace("P7,", '"two\nlines, here",'),
        lambda text: text.replace("\n", "\r\r\n"),
        lambda text: text.replace(",", "，"),
        lambda text: text.replace(",", "；").replace(".", ","),
        lambda text: "调查，春季，一班，二班\n" + text,
        lambda text: text.replace(",1", "\t\t1").replace(",7", "  7").replace(",", " \t"),
        lambda text: text.replace("P7,", "P7\t").replace(",", " "),
        lambda text: text.replace(",", "\t").replace("P", "Dr P").replace("1\n", "1\t\n"),
    ],
)
def test_other_ways_of_saving(change):
    assert_reads_as(change(saved(students())), students())


@pytest.mark.parametrize("mark", ['"', '""""', "〃"])
@pytest.mark.parametrize("row", ["{},1,0\n", "1,{},0\n", "1,0,{}\n"])
def test_ditto_marks_are_refused(mark, row):
    text = "a,b,c\n" + (row.format("east") + row.format(mark) * 2) * 4
    with pytest.raises(ValueError, match=r"(?s)row 3.*ditto"):
        read_frame(file(text))


def test_a_row_with_a_cell_too_many_or_too_few():
    text = "fee,days,note\n" + "250,3,\n900,8,late\n" * 4
    assert len(settled(read_frame, 0, file(text + "1,250,3,\n"))) == 8
    assert len(settled(read_frame, 0, file(text + "3,late\n" + "5,5,\n"))) == 9
    assert settled(read_frame, 1, file(text + "300,4\n")).fee.iloc[-1] == 300


@pytest.mark.parametrize(
    ("start", "name"),
    [
        (b"$FL2@(#) IBM SPSS STATISTICS\0", "SPSS"),
        (b"HEADER RECORD*******LIBRARY", "SAS"),
        (b"% iris\n\n@RELATION iris\n", "ARFF"),
        (b'[{"x": 1, "y": 0}]', "JSON"),
        (b"<html><table>", "HTML"),
    ],
)
def test_other_formats_are_named(start, name):
    with pytest.raises(ValueError, match=name):
        read_frame(io.BytesIO(start))


@pytest.mark.parametrize("version", [114, 118])
def test_stata_is_named(version):
    students().to_stata(stata := io.BytesIO(), version=version)
    with pytest.raises(ValueError, match="Stata"):
        read_frame(stata)


def test_read_frame_keeps_every_column_and_row():
    text = "Survey\nid,when,share,arm\n1,2024-01-31,16%,b\n2,2024-02-01,,A\n3,2024-02-02,5%,b\n"
    frame = read_frame(file(text))
    assert list(frame) == ["id", "when", "share", "arm"] and list(frame.index) == [0, 1, 2]
    assert frame.share.tolist() == pytest.approx([0.16, np.nan, 0.05], nan_ok=True)
    assert frame["when"][0] == "2024-01-31" and list(frame.arm.cat.categories) == ["A", "b"]
    assert "Survey" in frame.attrs["notes"][0]
    assert list(read_frame(file(text), ["ARM", 0])) == ["arm", "id"]


def measured(seed=0):
    return students(seed).assign(siblings=np.random.default_rng(seed).integers(0, 40, 30))


@pytest.mark.parametrize("statistic", ["max", "min", "median", np.ptp, lambda x: x.quantile(0.25)])
def test_a_lone_statistic_under_an_unknown_label_is_asked_about(statistic):
    row = measured().iloc[:, 1:].apply(statistic).round(3)
    text = saved(measured()) + ",".join(["峰值", *map(str, row)])
    assert len(settled(read_table, 0, file(text), "ill").y) == 30


def test_a_total_above_the_data_is_asked_about():
    frame = students()
    total = frame.iloc[:, 1:].sum().round(1)
    text = saved(frame).replace("\n", "\n" + ",".join(["全国", *map(str, total)]) + "\n", 1)
    assert settled(read_table, 0, file(text), "ill").y.tolist() == frame.ill.tolist()


def test_data_go_on_below_a_subtotal_near_the_foot():
    frame = students(m=14)
    text = saved(frame[:0])
    for name, ward in [("Ward A total", frame[:7]), ("Ward B total", frame[7:])]:
        total = ward.iloc[:, 1:].sum().round(1)
        text += saved(ward, header=False) + ",".join([name, *map(str, total)]) + "\n"
    assert_reads_as(text, frame)


def test_all_that_describe_prints_is_skipped():
    assert_reads_as(saved(students()) + students().describe().to_csv(header=False), students())


@pytest.mark.parametrize("word", ["Na", "Nan", "Null"])
def test_a_rare_level_spelt_like_a_gap_is_asked_about(word):
    frame = students().assign(who=["Calcium", "Iron"] * 14 + [word] * 2)
    assert len(settled(read_table, 0, file(saved(frame)), "ill").y) == 30


@pytest.mark.parametrize("unit", ["", " kg"])
@pytest.mark.parametrize("code", [-99, -999, 999, 9999])
def test_nines_far_from_the_other_values_are_asked_about(code, unit):
    text = saved(students().assign(pulse=[f"{x}{unit}" for x in [code, *range(60, 89)]]))
    kept = settled(read_table, 0, file(text), "ill")
    assert kept.X[0, 0] == code and not any("No cell" in note for note in kept.notes)
    assert settled(read_table, 1, file(text), "ill").X[:, 0].tolist() == list(range(60, 89))


def test_nines_in_most_rows_are_a_state_and_not_a_gap():
    frame = students().assign(pulse=[3, 6, 999, 999, 999, 999] * 5)
    assert_reads_as(saved(frame), frame)


def test_nines_among_their_like_are_values():
    frame = students().assign(pulse=range(70, 100), siblings=range(-99, 51, 5))
    assert_reads_as(saved(frame), frame)


@pytest.mark.parametrize("separator", [" ", "\t"])
def test_single_quotes_round_the_names_alone(separator):
    frame = students().iloc[:, 1:]
    assert_reads_as(saved(frame.rename(columns=repr), sep=separator), frame)


def test_years_as_names():
    frame = students().set_axis(["who", "1990", "1991", "1992"], axis=1)
    assert settled(lrlib.data.column_names, 0, file(saved(frame))) == list(frame)
    frame["region"] = ["north", "south"] * 15
    assert lrlib.data.column_names(file(saved(frame))) == list(frame)


def test_a_person_called_min_is_not_a_quartile():
    frame = students()
    frame.loc[30] = ["Min", *frame.iloc[:, 1:].quantile(0.25).round().astype(int)]
    assert_reads_as(saved(frame), frame)


def test_the_advice_to_skip_uneven_rows_says_how_many_there_are():
    rows = [f"{k},{k % 7},{k % 2}" if k % 10 else f"{k},5" for k in range(1, 60)]
    with pytest.raises(ReadError, match=r"Row 11 has 2 cells .* In all, 5 rows are uneven"):
        read_frame(file("\n".join(["a,b,y", *rows])))


def test_most_of_the_rows_are_never_advised_away():
    rows = [f"{k}\t{k % 7}\t{k % 2}" + "\tNew York" * (k % 2) for k in range(1, 41)]
    with pytest.raises(ValueError, match=r"20 rows are uneven.*same separator") as refusal:
        read_frame(file("\n".join(["a\tb\ty", *rows])))
    assert "skip_rows" not in str(refusal.value)


def test_two_tabs_in_even_rows_are_an_empty_cell():
    frame = read_frame(file("".join(f"{k}\t\t{k % 3}\n{k}\t{k % 4}\t\n" for k in range(9))))
    assert frame.count().tolist() == [18, 9, 9]


def test_every_long_row_far_down_is_in_the_advice():
    text = "a,b,y\n" + "1,2,0\n5,3,1\n" * 400 + "1,2,5,0\n" * 2
    assert len(settled(read_frame, 0, file(text))) == 800


def test_a_line_of_metadata_is_not_taken_for_names():
    frame = students().iloc[:, 1:].assign(a=1.5, b=np.arange(30) / 4)
    text = "30,4,low,middle,high\n" + saved(frame, header=False)
    assert settled(read_frame, 2, file(text)).to_numpy().tolist() == frame.to_numpy().tolist()


@pytest.mark.parametrize("place", ["top", "foot"])
def test_a_country_among_its_regions_is_asked_about(place):
    frame = measured().assign(rate=np.linspace(1, 2, 30).round(2))
    land = f"Scotland,{frame.pulse.sum() + 1:.0f},{frame.siblings.sum() - 1},1,1.4\n"
    text = saved(frame) + land
    if place == "top":
        text = saved(frame).replace("\n", "\nBritain,30000,7000,0,1.7\n" + land, 1)
    assert settled(read_frame, 0, file(text)).who.tolist() == frame.who.tolist()


def test_a_lone_level_that_happens_to_work_out_is_not_lost():
    text = "x,q,y\n1,Good,0\n2,Poor,1\n4,Good,1\n2,Poor,1\n3,Good,0\n2,Average,1\n"
    assert len(settled(read_frame, 1, file(text))) == 6


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("P30,十七,2,1", "'pulse' 列第 32 行是 '十七'。"),
        ("合计,2000,55,1", "第 32 行可能是数据，也可能是汇总行"),
        ("P30,70,5,2,1", "第 32 行有 5 个单元格，但应有 4 个。"),
        ("P30,-999,2,1", "请这样设置：missing=['-999']。"),
    ],
)
def test_refusals_in_chinese(row, said, chinese):
    with pytest.raises(ReadError, match=re.escape(said)) as refusal:
        read_table(file(saved(students()) + row), "ill")
    outside_code = re.sub(r"'.*?'|\w+=", "", str(refusal.value), flags=re.ASCII)
    assert not re.search(r"[A-Za-z]|。 ", outside_code)


def test_notes_in_chinese(chinese):
    table = read_table(file("调查\n" + saved(students()) + "P30,,2,1\n"), "ill")
    assert table.notes == [
        "已跳过表格上方的文字：'调查'。",
        "已略去 'who' 列。该列看起来是姓名或编号。",
        "因 'pulse' 有缺失值，已从 31 行中删去 1 行。行号：33。",
    ]
