"""Data in an XLSX workbook."""

import csv
import zipfile
from datetime import date
from pathlib import Path

import openpyxl
import pytest
from helpers import ROOT, cli, cli_json

from gate_tui import limits

ROWS = [["a", "b", "y"], [0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 1]]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def workbook(*tabs):
    book = openpyxl.Workbook()
    for number, rows in enumerate(tabs):
        sheet = book.create_sheet(f"Tab {number}")
        for row in rows:
            sheet.append(row)
    book.save("data.xlsx")
    return book


def as_csv(rows):
    with Path("data.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    return cli_json("train", "data.csv")


def test_a_workbook_trains_as_its_csv_does():
    rows = list(csv.reader((ROOT / "gate_tui/data/sets/iris.csv").read_text().splitlines()))
    workbook([rows[0], *([*map(float, row[:-1]), row[-1]] for row in rows[1:])])
    assert cli_json("train", "data.xlsx") == as_csv(rows)


@pytest.mark.parametrize(
    "rows",
    [
        [["The OR gate"], [], *ROWS],
        [[], *([None, *row] for row in ROWS)],
        [ROWS[0], *([str(cell) for cell in row] for row in ROWS[1:])],
        [ROWS[0], *([bool(cell) for cell in row] for row in ROWS[1:])],
        [ROWS[0], *([cell * (0.1 + 0.2) / 0.3 for cell in row] for row in ROWS[1:])],
    ],
)
def test_however_it_is_laid_out_or_typed(rows):
    workbook(rows)
    assert cli_json("train", "data.xlsx")["neurons"] == as_csv(ROWS)["neurons"]


def test_a_second_tab_is_mentioned_and_a_hidden_one_is_passed_over():
    book = workbook([["old"]], ROWS, [["notes"]])
    book["Tab 0"].sheet_state = "hidden"
    book.save("data.xlsx")
    assert cli_json("train", "data.xlsx")["notes"][-1] == "Only the workbook's first tab, 'Tab 1', is read."


def test_a_date_is_no_number():
    workbook([*ROWS, [date(2027, 1, 2), 1, 1]])
    result = cli("train", "data.xlsx")
    assert result.exit_code == 2 and "line 6" in result.stderr and "2027-01-02" in result.stderr


def test_what_is_no_workbook_is_named():
    workbook()
    assert "empty" in cli("train", "data.xlsx").stderr
    Path("data.xlsx").write_bytes(Path("data.xlsx").read_bytes()[:900])
    assert "not an XLSX workbook" in cli("train", "data.xlsx").stderr


def test_the_limits_hold_for_what_a_small_workbook_unpacks_to(monkeypatch):
    workbook(ROWS)
    with zipfile.ZipFile("data.xlsx", "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/more.xml", bytes(200_000))
    monkeypatch.setattr(limits, "DATA_BYTES", 100_000)
    assert "unpacked, the workbook is over the limit" in cli("train", "data.xlsx").stderr
    book = workbook(ROWS)
    for row in range(1, 20):
        book["Tab 0"].cell(row, 16_000, 1)
    book.save("data.xlsx")
    assert "over the limit" in cli("train", "data.xlsx").stderr
