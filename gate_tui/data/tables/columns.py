"""What each column of a table holds: numbers, text, dates, or only the rows' own numbers."""

import re
from collections.abc import Sequence
from statistics import median_high
from typing import Literal

from msgspec import Struct

from gate_tui import limits
from gate_tui.data.labels import is_pair
from gate_tui.data.tables.sheets import Sheet, column_of, is_missing, is_mostly_numeric, looks_numeric
from gate_tui.errors import printable, quoted, suggestion
from gate_tui.parsing import values
from gate_tui.parsing.node import Node

_ID = re.compile(
    r"#|id|index|row(_?(names?|number|no|id))?|(s[lr]?|serial)?[._]*(no|nr)\.?|unnamed:_0|[序编学]号"
    r"|.*_id|.*[a-z](?-i:Id|ID)",
    re.IGNORECASE,
)
_NUMBERED_THING = re.compile(r"|(example|sample|pattern|case|student|instance|样本)(_.*)?", re.IGNORECASE)
_LABEL = re.compile(r"label|class|target|species|y|category|outcome|diagnosis|out(put)?", re.IGNORECASE)
_DATE = re.compile(r"\d{1,4}([./-])\d\d?\1\d{1,4}\.?([ T]\d.*)?")
SHORT_DATE = re.compile(r"\d\d?/(\d\d?|\d{4})")  # or a fraction
_DATE_NAME = re.compile(r"(.*[ _])?(date|datum|fecha|day|month|when)([ _].*)?", re.IGNORECASE)
_COORDINATE = re.compile(r"[xyz]\d*", re.IGNORECASE)


class Column(Struct, eq=False):
    index: int
    heading: str | None  # None if the table has no header
    name: str
    cells: list[str]  # of the first rows, with "" for a missing value
    kind: Literal["numbers", "text", "dates", "row numbers", "empty"] = "numbers"
    words: set[str] = set()  # such as `none`, where they do not stand for a missing value

    @property
    def given(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def plain(self) -> list[str]:
        """The cells in one spelling, so that 1.0, +1, `1.` and true are all 1."""
        spellings = {cell: _plain(cell) for cell in set(self.cells)}
        return [spellings[cell] for cell in self.cells]

    @property
    def is_binary(self) -> bool:
        found = set(self.plain) - {"", "x", "-"}
        return len(found) <= 2 and (self.kind == "text" or found <= {"0", "1", "-1"})

    @property
    def has_label_heading(self) -> bool:
        return _LABEL.fullmatch(self.name) is not None

    @property
    def is_serial(self) -> bool:
        """Whether it holds 1, 2, 3, … or 0, 1, 2, … once each, and no heading makes it a coordinate or a label."""
        may_be = not _COORDINATE.fullmatch(self.heading) if self.heading is not None else self.index == 0
        serials = ({str(start + row) for row in range(len(self.cells))} for start in (0, 1))
        return may_be and not self.has_label_heading and len(self.cells) > 2 and set(self.plain) in serials

    def is_row_number(self, columns: list["Column"]) -> bool:
        """Says whether it only numbers the rows, going by its heading or by the truth table beside it."""
        heading = re.sub(r"[\s-]+", "_", self.heading or "")
        if _ID.fullmatch(heading) or (_NUMBERED_THING.fullmatch(heading) and self.heading is not None):
            is_numbered = len(set(self.cells)) == len(self.cells) and "".join(self.plain).isdigit()
            return not self.is_binary and (is_numbered or _ID.fullmatch(heading) is not None)
        if len(columns) < 4 or self is columns[-1] or not self.is_serial:
            return False
        return all(column.is_binary for column in columns if column is not self)

    def lacks(self, cell: str) -> bool:
        return is_missing(cell) and cell.lower() not in self.words

    def examine(self, is_stated: bool, classes: set[str]) -> None:
        """Sets the kind, and blanks the missing values."""
        given = [cell for cell in self.cells if not is_missing(cell)]
        is_dated = _DATE_NAME.fullmatch(self.name) or any(
            re.match(r"(\d+/)?0\d", cell) for cell in set(given)
        )
        dates = [_DATE, SHORT_DATE] if is_dated and not is_stated else [_DATE]
        if not given:
            self.kind = "empty"
        elif any(all(map(pattern.fullmatch, given)) for pattern in dates):
            self.kind = "dates"
        elif not is_mostly_numeric(given):
            words, self.kind, self.words = {cell.lower() for cell in given}, "text", set(classes)
            if len(words) != 2 or not is_pair(words):
                self.words.add("none")
            if "+" in words or len(words) < 2:
                self.words.add("-")
        self.cells = ["" if self.lacks(cell) else cell for cell in self.cells]


def _plain(cell: str) -> str:
    text = values.typed(cell).lower().removesuffix(")").replace(",", ".")
    try:
        return f"{float(values.TRUTH.get(text, text)):.15g}"
    except ValueError:
        return text


def columns_in(sheet: Sheet) -> list[Column]:
    """Leaves out rows of a few words, such as a footnote, which would only mislead."""
    sizes = [sum(not is_missing(cell) for cell in cells) for _, cells in sheet.head]
    usual, sized = median_high(sizes), zip(sheet.head, sizes, strict=True)
    rows = [row for row, size in sized if 2 * size > usual or any(map(looks_numeric, row.cells))]
    cells = [column_of(rows, index) for index in range(sheet.width)]
    return named_columns(sheet.header and sheet.header.cells, cells)


def named_columns(header: list[str] | None, cells: Sequence[list[str]]) -> list[Column]:
    columns: dict[str, Column] = {}
    for index, column in enumerate(cells):
        heading, number = header[index] if header else None, index + 1
        name = printable(heading or (f"column {number}" if header else f"x{number}"))[: limits.NAME_LENGTH]
        while name in columns:
            name = f"{name} (column {number})"[-limits.NAME_LENGTH :]
        columns[name] = Column(index, heading, name, column)
    return list(columns.values())


def stated_columns(node: Node | None, key: str, columns: list[Column]) -> list[Column]:
    """Returns the columns that a key lists, by name or by number."""
    if node is None:
        return []
    is_one = any(node.value == column.name for column in columns)  # which may have a comma in it
    found = [_column(item, key, columns) for item in ([node] if is_one else values.items(node, key, r"[,;]"))]
    if not found or len(set(found)) < len(found):
        raise node.error(
            f"{key} lists no column, or one twice", f"List each once, as in [{columns[0].name}]."
        )
    return found


def _column(node: Node, key: str, columns: list[Column]) -> Column:
    text, by_name = values.scalar(node, key), {column.name: column for column in columns}
    if text not in by_name and values.is_number(text):
        return columns[values.whole(node, key, 1, len(columns)) - 1]
    word = values.word(text.replace(".", "_"))
    alike = (column for column in columns if values.word(column.name.replace(".", "_")) == word)
    if column := by_name.get(text) or next(alike, None):
        return column
    raise node.error(f"there is no column {quoted(text)}", suggestion(text, list(by_name)[:30]))
