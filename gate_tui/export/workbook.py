"""A page as an XLSX workbook. Its blanks are cells of text, so a spreadsheet keeps whatever is typed in them."""

import io
from collections.abc import Iterable
from datetime import datetime
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.styles.numbers import FORMAT_TEXT
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

from gate_tui.errors import printable
from gate_tui.export.documents import Block, Entry, Facts, Heading, Table
from gate_tui.maths.numbers import in_full
from gate_tui.text.theme import symbols_in_ascii

_COLUMN_WIDTH, _PARAGRAPH_COLUMNS, _LINE_HEIGHT = 9, 9, 15
_BOLD, _TITLE = Font(name="Calibri", size=11, bold=True), Font(name="Calibri", size=14, bold=True)
_RULE = Side("thin", "999999")
_GRID = Border(_RULE, _RULE, _RULE, _RULE)
_TO_FILL_IN, _HEADING = PatternFill("solid", "FFF8DC"), PatternFill("solid", "E7E6E6")
_WRAPPED, _RIGHT = Alignment(vertical="top", wrap_text=True), Alignment(horizontal="right")
_NO_DATE = datetime(1980, 1, 1)  # the earliest that ZIP can state


def as_workbook(blocks: Iterable[Block]) -> bytes:
    book, row = Workbook(), 1
    (sheet,) = book.worksheets
    sheet.title = "Worksheet"
    for block in blocks:
        if isinstance(block, Heading):
            _put(sheet, row, 1, block.text).font = _TITLE
            row += 1
        elif isinstance(block, Facts):
            for name, entry in block.lines:
                heading = _put(sheet, row, 1, name)
                heading.font, heading.alignment = _BOLD, _WRAPPED
                _put_paragraph(sheet, row, entry)
                row += 1
            row += 1
        elif isinstance(block, Table):
            row = _put_table(sheet, row, block)
    sheet.sheet_view.showGridLines = False
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.page_setup.fitToHeight = 0  # one page wide, and as long as it takes
    return _saved(book)


def _put_paragraph(sheet: Worksheet, row: int, entry: Entry) -> None:
    """Wraps it beside its heading, so that the sheet fits a page. No spreadsheet sizes a merged cell's row itself."""
    cell = _put(sheet, row, 2, entry)
    cell.alignment = _WRAPPED
    sheet.merge_cells(start_row=row, end_row=row, start_column=2, end_column=1 + _PARAGRAPH_COLUMNS)
    lines = 1 + len(str(cell.value)) // ((_COLUMN_WIDTH - 1) * _PARAGRAPH_COLUMNS)
    sheet.row_dimensions[row].height = _LINE_HEIGHT * lines


def _put_table(sheet: Worksheet, top: int, table: Table) -> int:
    """Returns the row below it."""
    rows = [list(map(symbols_in_ascii, table.headings)), *table.rows]
    for row, entries in enumerate(rows, top):
        for column, entry in enumerate(entries, 1):
            cell = _put(sheet, row, column, entry)
            cell.border, cell.alignment = _GRID, _RIGHT
            if row == top:
                cell.font, cell.fill = _BOLD, _HEADING
                sheet.column_dimensions[get_column_letter(column)].width = _COLUMN_WIDTH
            elif entry is None:
                cell.fill = _TO_FILL_IN
    return top + len(rows)


def _put(sheet: Worksheet, row: int, column: int, entry: Entry) -> Cell:
    """Every cell is text, so that none is a formula or a date, and the sheet reads the same in every locale."""
    cell = sheet.cell(row, column)
    assert isinstance(cell, Cell)
    cell.number_format = FORMAT_TEXT
    if entry is not None and entry != "":
        cell.value = printable(entry) if isinstance(entry, str) else in_full(entry)
        cell.data_type = "s"
    return cell


def _saved(book: Workbook) -> bytes:
    """Leaves out the time, so that the same sheet is always the same file."""
    book.properties.creator, book.properties.created, book.properties.modified = (
        "gate-tui",
        _NO_DATE,
        _NO_DATE,
    )
    dated, undated = io.BytesIO(), io.BytesIO()
    ExcelWriter(book, ZipFile(dated, "w")).save()
    with ZipFile(dated) as source, ZipFile(undated, "w") as target:
        for name in source.namelist():
            target.writestr(ZipInfo(name), source.read(name), ZIP_DEFLATED)
    return undated.getvalue()
