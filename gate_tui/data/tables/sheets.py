"""The one table reader. It cuts text into cells, and finds the header and the first row of data.

1. The separator is the one that cuts the most lines into the same number of cells.
2. Blank lines, comments and rules are not rows.
3. A header is a row that does not fit the columns below it. Whatever else stands above the data is a title.
"""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import dropwhile, islice
from statistics import median_high
from typing import NamedTuple

from gate_tui.errors import Place, ScenarioError, quoted

RULE = re.compile(r"[\s|:+]*[-=~_]{3}[-=~_\s|:+]*")
_SEPARATORS = "\t;|,"  # of two that cut alike, the first is meant: a comma may be a decimal mark
_MISSING = re.compile(r"[-–—.?]*|n/?a|n\.a\.|<na>|nan|null|none|#n/a|#\w+(/0)?[!?]", re.IGNORECASE)
_NUMBER_LIKE = re.compile(
    r"[-+−]?[$€£]?(\d[\d.,/ '\u00a0\u202f]*|[.,]\d+)(e[-+]?\d+)? ?%?|true|false", re.IGNORECASE
)
_TOTAL = re.compile(
    r"((grand )?totals?|sum|mean|合计|总计|(?P<a_grade_too>average|avg|median)):?", re.IGNORECASE
)
_HEAD_ROWS, _HEAD_CELLS = 300, 20_000
_SNIFFED_ROWS, _SNIFFED_CHARACTERS = 30, 100_000


class Record(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


class Sheet(NamedTuple):
    name: str
    text: str
    separator: str
    width: int
    header: Record | None
    others: list[Record]  # the other rows above the data
    head: list[Record]  # the first rows of data
    is_whole: bool  # whether those are all of them

    def records(self) -> Iterator[Record]:
        """Returns every row of data."""
        if self.is_whole:
            return iter(self.head)
        rows = records_of(self.text, self.name, self.separator)
        return (row for row in rows if row.line >= self.head[0].line)

    def place(self, line: int | None = None) -> Place:
        return Place(self.name, line)


@lru_cache(maxsize=4096)
def is_missing(cell: str) -> bool:
    return _MISSING.fullmatch(cell) is not None


@lru_cache(maxsize=4096)
def looks_numeric(cell: str) -> bool:
    return _NUMBER_LIKE.fullmatch(cell) is not None


def is_mostly_numeric(cells: list[str]) -> bool:
    votes = [looks_numeric(cell) for cell in cells if not is_missing(cell)]
    return bool(votes) and 2 * sum(votes) >= len(votes)


def column_of(rows: list[Record], index: int) -> list[str]:
    return [cells[index] if index < len(cells) else "" for _, cells in rows]


def unquoted(cell: str) -> str:
    cell = cell.strip()
    return cell[1:-1] if len(cell) > 1 and cell[0] == cell[-1] == "'" else cell


def records_of(text: str, name: str, separator: str) -> Iterator[Record]:
    """Yields each row lazily, since most of a large file is left to a faster reader."""
    lines = (match[0] for match in re.finditer(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text))
    if separator in " |":  # these are aligned by eye, and Markdown puts a bar at each end
        lines = (line.replace("\t", " ").strip().removeprefix("|").removesuffix("|") for line in lines)
    reader, has_quotes = csv.reader(lines, delimiter=separator, skipinitialspace=True), "'" in text
    try:
        for row in reader:
            cells = list(map(unquoted if has_quotes else str.strip, row))
            if any(cells) and (cells[0][:1].isdigit() or not _is_remark(cells, separator)):
                yield Record(reader.line_num, cells)
    except csv.Error as error:
        place = Place(name, reader.line_num)
        raise ScenarioError(place, f"this is not valid CSV ({error})", "Close any open quote.") from None


def separator_of(text: str) -> str:
    scores = {mark: _evenness(text, mark) for mark in _SEPARATORS}
    scores[" "] = _evenness(text, " ") / 2  # titles and words have spaces too
    return max(scores, key=scores.__getitem__)


def read_sheet(text: str, name: str) -> Sheet:
    """Reads a table whose headings could be anything, or absent."""
    separator = separator_of(text)
    records, rows, size = records_of(text, name, separator), [], 0
    for row in islice(records, _HEAD_ROWS):
        rows.append(row)
        if (size := size + len(row.cells)) > _HEAD_CELLS and len(rows) > _SNIFFED_ROWS:
            break
    if not rows:
        raise ScenarioError(Place(name), "the file is empty", "It needs rows of numbers and a label.")
    width = _usual_width(rows)[0]
    if separator == " ":  # which also cuts a title into words
        rows = list(dropwhile(lambda row: len(row.cells) not in (width - 1, width), rows))
    header, start = _header_and_start(rows, width)
    if start == len(rows):
        raise ScenarioError(Place(name), "there are no rows of data", "Add rows of numbers and a label.")
    others = [row for row in rows[:start] if row is not header]
    if header:
        lacks_a_corner = len(header.cells) == width - 1 and rows[start].cells[-1]  # as R writes it
        cells = ["", *header.cells] if lacks_a_corner else header.cells
        header = Record(header.line, [*cells, *[""] * width][:width])
    return Sheet(name, text, separator, width, header, others, rows[start:], next(records, None) is None)


def find_sheet(text: str, name: str, is_header: Callable[[list[str]], bool]) -> Sheet | None:
    """Reads a table whose headings are known. Returns None if no row has them."""
    for separator in _SEPARATORS:
        for index, row in enumerate(islice(records_of(text, name, separator), _HEAD_ROWS)):
            if is_header(row.cells):
                rows = list(records_of(text, name, separator))
                return Sheet(
                    name, text, separator, len(row.cells), row, rows[:index], rows[index + 1 :], True
                )
    return None


def check_no_totals(sheet: Sheet, needed: list[int]) -> None:
    """Refuses a summary row, unless it lacks one of the needed columns and so will be left out anyway."""
    rows, firsts, tail = sheet.head, column_of(sheet.head, 0), sheet.text
    if not sheet.is_whole:
        tail = sheet.text[-_SNIFFED_CHARACTERS:].partition("\n")[2]
        rows = list(records_of(tail, sheet.name, sheet.separator)) if _TOTAL.search(tail) else []
    for line, cells in rows[-3:]:
        found = _TOTAL.fullmatch(cells[0])
        if (
            not found
            or firsts.count(cells[0]) > 1
            or (found["a_grade_too"] and not is_mostly_numeric(firsts))
        ):
            continue
        if all(index < len(cells) and cells[index] for index in needed):
            cause = f"the row {quoted(cells[0])} looks like a summary of the others"
            above = sheet.text.count("\n") - tail.count("\n")
            raise ScenarioError(sheet.place(above + line), cause, "Delete it.")


def _is_remark(cells: list[str], separator: str) -> bool:
    if separator == " " and cells[0].startswith("#"):
        return True
    is_comment = cells[0].startswith(("# ", "```", "sep=")) and not any(map(looks_numeric, cells[1:]))
    return is_comment or RULE.fullmatch(" ".join(cells)) is not None


def _usual_width(rows: list[Record]) -> tuple[int, int]:
    """Returns the commonest number of cells above one, and how many rows have it."""
    widths = Counter(len(cells) for _, cells in reversed(rows) if len(cells) > 1)
    return widths.most_common(1)[0] if widths else (1, 0)


def _evenness(text: str, separator: str) -> float:
    try:
        return _usual_width(
            list(islice(records_of(text[:_SNIFFED_CHARACTERS], "", separator), _SNIFFED_ROWS))
        )[1]
    except ScenarioError:
        return 0


def _header_and_start(rows: list[Record], width: int) -> tuple[Record | None, int]:
    """Returns the header, and how many rows stand above the data. The last rows show what data looks like."""
    full = [row for row in rows if row.filled > 1] or rows
    body = full[len(full) // 2 :][-_SNIFFED_ROWS:]
    numeric = [index for index in range(width) if is_mostly_numeric(column_of(body, index))]
    usual_filled = median_high(row.filled for row in body)
    usual_numbers = median_high(_numbers_and_words(row, numeric)[0] for row in body)
    headings, data = [], []
    for index, row in enumerate(rows):
        (numbers, words), filled = _numbers_and_words(row, numeric), row.filled
        if row not in full or (2 * filled < usual_filled and words):
            continue
        if words > numbers or _differs_from_below(row.cells, rows[index + 1 :], numeric, width):
            has_gap_below = index + 1 < len(rows) and rows[index + 1].line > row.line + 1
            is_title = has_gap_below or any(cell.endswith(":") or looks_numeric(cell) for cell in row.cells)
            # The fullest that fits wins; of equals, the first that is not like a title, or else the last.
            headings.append(((filled <= width, filled, not is_title, index if is_title else -index), index))
        elif filled >= usual_filled or (numeric and not words):
            data.append(index)
        if numbers >= usual_numbers and (numeric or filled >= usual_filled):
            break
    best = max(headings)[1] if headings else -1
    return rows[best] if headings else None, next(
        (each for each in data if each > best), max(index, best + 1)
    )


def _numbers_and_words(row: Record, numeric: list[int]) -> tuple[int, int]:
    """Counts them in the columns that hold numbers. Among bits, an x is a don't-care and no word."""
    values = ("x", "X") if {"0", "1"} & set(row.cells) else ()
    cells = [row.cells[i] for i in numeric if i < len(row.cells) and not is_missing(row.cells[i])]
    numbers = sum(looks_numeric(cell) or cell in values for cell in cells)
    return numbers, len(cells) - numbers


def _differs_from_below(cells: list[str], below: list[Record], numeric: list[int], width: int) -> bool:
    """Finds a header among words, or one of numbers: its cells do not come again in columns that repeat."""
    columns = {i: column_of(below, i) for i in ([width - 1] if numeric else range(width)) if i < len(cells)}
    are_new = [cells[i] not in column for i, column in columns.items() if len(set(column)) < len(column)]
    if not numeric:
        return not are_new or 2 * sum(are_new) > len(are_new)
    counted = [int(cell) for cell in cells if re.fullmatch(r"[0-9]{1,4}", cell)]
    start, fewest = (counted[0], 2) if counted and counted[0] > 1900 else (0, 3)  # years, or pandas' 0, 1, 2
    counts_up = len(counted) >= max(fewest, width - 1) and counted == list(range(start, start + len(counted)))
    ends_in_a_word = cells[-1][:1].isalpha() and _numbers_and_words(Record(0, cells), numeric[-1:])[1] == 1
    return any(are_new) and (counts_up or (width - 1 in numeric and ends_in_a_word))
