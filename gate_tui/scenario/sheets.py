"""Text files of rows and columns, and where in one the data starts."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, TypeAlias

from gate_tui.scenario import values
from gate_tui.scenario.document import Node
from gate_tui.scenario.errors import Place, ScenarioError, quoted

Record: TypeAlias = tuple[int, list[str]]  # its line, and its cells

MISSING = {
    "",
    "na",
    "n/a",
    "nan",
    "null",
    "none",
    "?",
    "-",
    ".",
    "--",
    "#n/a",
    "#div/0!",
    "#value!",
    "#ref!",
    "#num!",
}
_SNIFFED_LINES, _SNIFFED_CHARACTERS = 12, 200
_HEAD_ROWS, _HEAD_CELLS = 300, 20_000
_NUMBER_LIKE = re.compile(r"[-+−]?[$€£]?(\d[\d.,/ '\u00a0\u202f]*|[.,]\d+)(e[-+]?\d+)? ?%?", re.IGNORECASE)


class Sheet(NamedTuple):
    name: str
    text: str
    delimiter: str
    header: list[str] | None
    header_line: int
    head: list[Record]  # the first rows of data
    is_whole: bool  # whether those are all of them
    numeric: list[bool]  # by column

    @property
    def width(self) -> int:
        return len(self.numeric)

    def records(self) -> Iterator[Record]:
        """Every row of data."""
        if self.is_whole:
            return iter(self.head)
        return (
            record
            for record in records_of(self.text, self.name, self.delimiter)
            if record[0] >= self.head[0][0]
        )

    def place(self, line: int | None = None) -> Place:
        return Place(self.name, line)


def encoding_of(node: Node | None) -> str:
    if node is None:
        return "utf-8-sig"
    name = values.name(node, "encoding")
    try:
        "a".encode(name)
    except (LookupError, UnicodeError):
        raise node.error(f"there is no encoding {quoted(name)}", "Try cp1252, utf-16 or gb18030.") from None
    return name


def decoded(content: bytes, name: str, encoding: str = "utf-8-sig", option: str = "--set encoding=") -> str:
    fix = f"Save it as UTF-8, or name its encoding, as in {option}cp1252 (or utf-16)."
    try:
        text = content.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        if content.startswith(b"PK"):
            raise ScenarioError(Place(name), "this is a workbook or an archive", "Save it as CSV.") from None
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise ScenarioError(
            Place(name, line), f"this is not {encoding.removesuffix('-sig').upper()} text", fix
        ) from None
    if "\0" in text:
        raise ScenarioError(Place(name), "this has NUL bytes, so it is not UTF-8 text", fix)
    return text


def looks_numeric(cell: str) -> bool:
    return _NUMBER_LIKE.fullmatch(cell) is not None or cell.lower() in ("true", "false")


def read_sheet(text: str, name: str) -> Sheet:
    """Finds the data below any title, and its header if it has one."""
    delimiter = _delimiter_of(text)
    records, rows, cells = records_of(text, name, delimiter), [], 0
    for record in islice(records, _HEAD_ROWS):
        rows.append(record)
        if (cells := cells + len(record[1])) > _HEAD_CELLS and len(rows) > 30:
            break
    if not rows:
        raise ScenarioError(Place(name), "the file is empty", "It needs rows of numbers and a label.")
    is_whole = next(records, None) is None
    width = Counter(
        len(row) for _, row in reversed(rows) if len(row) > 1 or len(rows[0][1]) == 1
    ).most_common(1)
    columns = range(width[0][0] if width else 1)
    # In a truth table, which has an empty cell or a bar in each row, these letters are values too.
    flags = [
        [
            looks_numeric(cell) or (cell in ("X", "x", "T", "F", "-") and _is_bits(row, line == rows[0][0]))
            for cell in row
        ]
        for line, row in rows
    ]
    most = max(1, *map(sum, flags))
    starts = [index for index, row in enumerate(flags) if 2 * sum(row) >= most and len(row) > 1]
    # A title with a number in it is followed by a fuller row with none: the header.
    titles = [
        i
        for i in starts[:3]
        if i + 2 < len(rows) and not any(flags[i + 1]) and _filled(rows[i + 1][1]) > _filled(rows[i][1])
    ]
    first = next((index for index in starts if index not in titles), min(1, len(rows) - 1))
    numeric = [_is_mostly_numeric(rows[first:], flags[first:], column) for column in columns]
    if _is_header(rows[first][1], rows[first + 1 :], numeric):
        first += 1
    # Above the data, a row that lacks only some numbers is data too, not a header.
    while first > 1 and _is_gappy(rows[first - 1][1], numeric):
        first -= 1
    filled = [(_filled(row), -line, row) for line, row in rows[:first]]
    count, line, header = max(filled, default=(0, 0, []))
    has_header = count >= 2 and 2 * count >= sum(numeric)
    if first >= len(rows) or (len(rows) == 1 and not any(numeric)):
        raise ScenarioError(Place(name), "there are no rows of data", "Add rows of numbers and a label.")
    if has_header and len(header) == len(columns) - 1 and rows[first][1][-1]:
        header = ["", *header]  # R writes no name over its row numbers
    names = [*header, *[""] * len(columns)][: len(columns)] if has_header else None
    return Sheet(name, text, delimiter, names, -line, rows[first:], is_whole, numeric)


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _is_bits(row: list[str], is_first: bool) -> bool:
    """Letters alone in the first row are names."""
    if is_first and not set(row) & {"0", "1"}:
        return False
    return set(row) <= set("01XxTF-|") | {""} and bool(set(row[1:-1]) & {"", "|"})


def _is_mostly_numeric(rows: list[Record], flags: list[list[bool]], column: int) -> bool:
    votes = [
        flag[column]
        for (_, row), flag in zip(rows, flags, strict=True)
        if column < len(row) and row[column].lower() not in MISSING
    ]
    return bool(votes) and 2 * sum(votes) >= len(votes)


def _is_header(row: list[str], below: list[Record], numeric: list[bool]) -> bool:
    """For a first row with numbers in it: names such as 2020, or pandas' 0, 1, 2."""
    words = [
        cell
        for cell, is_numeric in zip(row, numeric, strict=False)
        if is_numeric
        and cell[:1].isalpha()
        and not looks_numeric(cell)
        and cell.lower() not in (*MISSING, "x", "t", "f", "inf")
    ]
    counted = [int(cell) for cell in row if cell.isascii() and cell.isdigit() and len(cell) < 9]
    counts_up = len(counted) >= max(2, len(row) - 1) and counted == list(
        range(counted[0], counted[0] + len(counted))
    )
    is_unique = not any(other[-1:] == row[-1:] for _, other in below)
    repeats = len({other[-1] for _, other in below}) < len(below)
    return repeats and is_unique and (counts_up or (bool(words) and words[-1] == row[-1]))


def _is_gappy(row: list[str], numeric: list[bool]) -> bool:
    cells = [cell for cell, is_numeric in zip(row, numeric, strict=False) if is_numeric]
    return (
        len(row) == len(numeric)
        and _filled(row) > 1
        and all(cell.lower() in MISSING or looks_numeric(cell) for cell in cells)
    )


def _delimiter_of(text: str) -> str:
    start = text[:1_000_000].splitlines()[: 4 * _SNIFFED_LINES]
    # The detector is slow, so it sees only the starts of a few lines.
    sample = "\n".join(
        [line[:_SNIFFED_CHARACTERS] for line in start if line.strip() and line[0] != "#"][:_SNIFFED_LINES]
    )
    candidates = (
        [mark for mark in ",;\t" if mark in sample] or [mark for mark in "|" if mark in sample] or [" "]
    )
    if len(candidates) == 1:
        return candidates[0]
    from clevercsv import Detector

    dialect = Detector().detect(sample, delimiters=candidates)
    return (dialect and dialect.delimiter) or max(candidates, key=sample.count)


def records_of(text: str, name: str, delimiter: str) -> Iterator[Record]:
    """Each row that is neither blank nor a comment."""
    reader = csv.reader(_lines(text, delimiter), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells) and not (
                cells[0].startswith(("# ", "```")) and not any(map(looks_numeric, cells[1:]))
            ):
                yield reader.line_num, cells
    except csv.Error as error:
        raise ScenarioError(
            Place(name, reader.line_num), f"this is not valid CSV ({error})", "Close any open quote."
        ) from None


def _lines(text: str, delimiter: str) -> Iterator[str]:
    """Lazily, since most of a large file is left to a faster reader."""
    for match in re.finditer(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text):
        yield match[0].strip() if delimiter == " " else match[0]
