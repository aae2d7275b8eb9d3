"""Spreadsheets."""

import datetime
import io
from zipfile import ZipFile

import openpyxl
import pytest
import python_calamine

from lrlib.data import read_table

ROWS = [["x", "y"], [1.234, 0], [2.125, 1], [7.375, 1], [5.001, 0]]
X, Y = [[1.234], [2.125], [7.375], [5.001]], [0, 1, 1, 0]
NUMBER = '<table:table-cell office:value-type="float" office:value="%s"/>'


def workbook(merge=None, **sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if merge:
        sheet.merge_cells(merge)
    book.save(file)
    return file


@pytest.mark.parametrize(
    "rows",
    [
        ROWS,
        [[], [None, "Results"], [], *([None, *row] for row in ROWS)],
        [*ROWS, [], ["Total", 2]],
        [*ROWS[:3], ["#DIV/0!", 1], *ROWS[3:]],
        [["day", *ROWS[0]], *([datetime.date(2024, 1, 31), *row] for row in ROWS[1:])],
    ],
    ids=["plain", "offset", "totals", "error", "dates"],
)
def test_stored_numbers_are_exact_wherever_the_table_is(rows):
    table = read_table(workbook(data=rows), "Y")
    assert (table.X.tolist(), table.y.tolist()) == (X, Y)


def test_a_sheet_of_notes_is_passed_over():
    file = workbook(about=[["Measured in May"]], data=ROWS, more=ROWS[:4])
    table = read_table(file, "y")
    assert table.X.tolist() == X
    assert "Read sheet 'data'" in table.notes[0]
    assert read_table(file, "y", sheet="MORE").X.tolist() == X[:3]
    assert read_table(file, "y", sheet=2).X.tolist() == X[:3]
    with pytest.raises(ValueError, match="'about', 'data', 'more'"):
        read_table(file, "y", sheet="other")


def test_numbers_stored_as_text():
    assert read_table(workbook(data=[*ROWS, ["2,5", 1]]), "y").X.tolist() == [*X, [2.5]]
    file = workbook(data=[*ROWS, ["2.500", 1]])
    with pytest.raises(ValueError, match="decimal="):
        read_table(file, "y")
    assert read_table(file, "y", decimal=",").X.tolist() == [*X, [2500]]


def test_a_bad_cell_is_named_by_the_row_that_excel_shows():
    with pytest.raises(ValueError, match="'lost' in row 8"):
        read_table(workbook(data=[[], [], *ROWS, ["lost", 1]]), "y")


def test_merged_cells_and_truth_values():
    rows = [["x", "y"], [5, True], [3, None], [8, False], [2, False]]
    table = read_table(workbook(merge="B2:B3", data=rows), "y")
    assert table.y.tolist() == ["TRUE", "TRUE", "FALSE", "FALSE"]


def test_broken_and_empty_workbooks():
    with pytest.raises(ValueError, match="cannot be opened as a spreadsheet"):
        read_table(io.BytesIO(workbook(data=ROWS).getvalue()[:500]), "y")
    with pytest.raises(ValueError, match="empty"):
        read_table(workbook(data=[]), "y")


def test_a_stray_cell_far_away_is_refused():
    with pytest.raises(ValueError, match="reaches row 10,006 and column 1,000"):
        read_table(workbook(data=[*ROWS, *[[]] * 10_000, {1000: "stray"}]), "y")


def test_a_stray_cell_is_refused_before_room_is_made_for_it(monkeypatch):
    book = openpyxl.load_workbook(workbook(data=ROWS, clean=ROWS))
    book["data"]["Z1048576"] = "stray"
    book["clean"]["Z1048576"].number_format = "0%"  # a style is not a value
    book.save(file := io.BytesIO())
    assert read_table(file, "y", sheet="clean").X.tolist() == X
    monkeypatch.delattr(python_calamine.CalamineWorkbook, "get_sheet_by_name")
    with pytest.raises(ValueError, match="reaches row 1,048,576 and column 26"):
        read_table(file, "y")


def open_document(**sheets):
    """Each sheet is ROWS and then this XML, with empty runs to the edges as LibreOffice writes."""
    blank = '<table:table-cell table:number-columns-repeated="16000"/></table:table-row>'
    rows = "".join(f"<table:table-row>{NUMBER % x}{NUMBER % y}{blank}" for x, y in ROWS[1:])
    rest = f'<table:table-row table:number-rows-repeated="1000000">{blank}'
    tables = "".join(
        f'<table:table table:name="{name}">{rows}{more or rest}</table:table>'
        for name, more in sheets.items()
    )
    with ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f"<office:spreadsheet>{tables}</office:spreadsheet>")
    return file


def test_an_open_document_sheet_is_measured_before_it_is_opened(monkeypatch):
    assert read_table(open_document(data=""), 1).X.tolist() == X
    stray = (
        '<table:table-row table:number-rows-repeated="1048571"><table:table-cell/>'
        '</table:table-row><table:table-row><table:table-cell table:number-columns-repeated="25"/>'
        f"{NUMBER % 1}</table:table-row>"
    )
    monkeypatch.delattr(python_calamine, "CalamineWorkbook")
    with pytest.raises(ValueError, match="'far' reaches row 1,048,576 and column 26"):
        read_table(open_document(data="", far=stray), 1)


def test_a_date_cell_is_a_date_under_any_name_and_a_bare_number_is_a_number():
    days = [[datetime.date(2024, 1, 15 + k), 45306 + k * k, *row] for k, row in enumerate(ROWS[1:])]
    table = read_table(workbook(data=[["a", "b", *ROWS[0]], *days]), "y")
    assert table.feature_names == ["b", "x"]
    assert table.notes == ["Left out 'a'. It holds dates or times."]


def test_a_percentage_is_the_same_from_a_workbook_and_from_its_csv():
    book = openpyxl.load_workbook(workbook(data=[["x", "y"], [0.16, 0], [0.075, 1], [0.5, 0]]))
    for cell in book["data"]["A"]:
        cell.number_format = "0.#%"
    book.save(file := io.BytesIO())
    text = io.BytesIO(b"x,y\n16%,0\n7.5%,1\n50%,0\n")
    assert read_table(file, "y").X.tolist() == read_table(text, "y").X.tolist()


def test_the_options_reach_a_sheet():
    file = workbook(data=[["x", "rank", "y"], *([x, 1 + y, y] for x, y in ROWS[1:]), ["?!", 1, 0]])
    table = read_table(file, "y", categories=["rank"], skip_rows=[6], missing=[2.125])
    assert (table.feature_names, table.y.tolist()) == (["x", "rank=2"], [0, 1, 0])
