"""An XLSX workbook's tabs as text, which the one table reader then takes like any other."""

import csv
import io
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, time
from typing import Any, NamedTuple

from gate_tui import limits
from gate_tui.errors import Place, ScenarioError

_MOST_ROWS = 1_048_576  # that a spreadsheet can have


class Tab(NamedTuple):
    title: str
    text: str  # a line for each row, with tabs between the cells


def is_workbook(content: bytes) -> bool:
    """Says whether it is a ZIP archive, as XLSX is, or in the older format of XLS and of locked workbooks."""
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def tabs_of(content: bytes, name: str, most_bytes: int) -> Iterator[Tab]:
    """Yields each tab that is shown and has any cells. A formula gives the value that was saved with it."""
    from zipfile import ZipFile

    from openpyxl import load_workbook

    with _reading(name):
        parts = ZipFile(io.BytesIO(content)).infolist()
        if sum(part.file_size for part in parts) > most_bytes:
            cause = f"unpacked, the workbook is over the limit of {most_bytes:,} bytes"
            raise ScenarioError(Place(name), cause, "Save it as CSV, or use fewer rows.")
        sheets = load_workbook(
            io.BytesIO(content), read_only=True, data_only=True, keep_links=False
        ).worksheets
    for sheet in sheets:
        with _reading(name):
            sheet.reset_dimensions()  # some programs state them wrongly
            is_shown = sheet.sheet_state == "visible"
            text = _text_of(sheet.iter_rows(), name, most_bytes) if is_shown else ""
        if text.strip():
            yield Tab(sheet.title, text)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        # It warns of styles and extensions, which are of no use here.
        with warnings.catch_warnings(action="ignore"):
            yield
    except ScenarioError:
        raise
    except Exception:  # openpyxl raises whatever its ZIP and XML readers happen to
        cause = "this is not an XLSX workbook, or it is damaged or locked"
        raise ScenarioError(Place(name), cause, "Save it as XLSX or CSV, with no password.") from None


def _text_of(rows: Iterable[Sequence[Any]], name: str, most_bytes: int) -> str:
    table: list[list[str]] = []
    width = size = filled = 0
    for row in rows:
        cells = list(map(_shown, row))
        size += sum(map(len, cells)) + len(cells)  # one text can stand in any number of cells
        while cells and not cells[-1]:
            cells.pop()
        table.append(cells)
        width, filled = max(width, len(cells)), filled + bool(cells)
        if len(table) > _MOST_ROWS or width * filled > limits.DATA_CELLS or size > most_bytes:
            cause = f"the workbook is over the limit of {limits.DATA_CELLS:,} cells, or {most_bytes:,} bytes of text"
            raise ScenarioError(Place(name, len(table)), cause, "Use fewer rows and columns.")
    text = io.StringIO()
    even = (cells and cells + [""] * (width - len(cells)) for cells in table)
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(even)
    return text.getvalue()


def _shown(cell: Any) -> str:
    value = cell.value
    if type(value) is int and not cell.number_format.strip("0"):
        return str(value).zfill(len(cell.number_format))  # an ID such as 00123
    if isinstance(value, float):
        return f"{value:.15g}"  # as a spreadsheet shows it, so that 0.1 + 0.2 is 0.3
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return "" if value is None else " ".join(str(value).split())
