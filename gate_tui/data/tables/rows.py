"""Cuts a typed `table:` into cells, whichever way its rows are written."""

import re
from collections.abc import Iterator

from msgspec import Struct

from gate_tui import limits
from gate_tui.data.tables.sheets import RULE, Record, records_of, separator_of
from gate_tui.errors import Place, ScenarioError, quoted
from gate_tui.parsing import values
from gate_tui.parsing.node import Node

_DIVIDER = re.compile(r"-+>|=>|→|⇒|[|:=]")
_HEADING = re.compile(r"#?|[^\W\d][^#>→⇒|:=]*")
_VALUE = re.compile(r"[^\s,;()\[\]#>→⇒|:=]+|[^\W\d]{2,} \w+")
_CELL = re.compile(r"[^\s,;()\[\]]+")


class Row(Struct, frozen=True, gc=False):
    cells: list[str]
    divider: int | None  # how many cells stand before its ->, if it has one
    place: Place

    def error(self, cause: str, fix: str) -> ScenarioError:
        return ScenarioError(self.place, cause, fix)


def table_rows(table: Node) -> list[Row]:
    rows: list[Row] = []
    cells = 0
    for row in _rows(table):
        cells += len(row.cells)
        if cells > limits.TABLE_CELLS or len(rows) >= limits.TABLE_ROWS:
            raise row.error(
                f"the table is over the limit of {limits.TABLE_ROWS:,} rows or {limits.TABLE_CELLS:,} cells",
                "Use fewer rows.",
            )
        rows.append(row)
    if not rows:
        raise table.error("the table has no rows", "Add rows such as '- [0, 1, 1]': inputs, then the output.")
    return rows


def _rows(table: Node) -> Iterator[Row]:
    _check_not_folded(table)
    if isinstance(table.value, str):
        yield from _pasted(table.value, table.place)
    elif isinstance(table.value, list):
        yield from (_row(item) for item in table.value if item.value != "")
    else:
        seen = set()
        for inputs, outputs in table.value:
            row = _divided(inputs, outputs)
            key = tuple(row.cells[: row.divider])
            if key in seen:
                raise row.error(
                    f"the key {quoted(' '.join(key))} is repeated",
                    "Keep one, or write the rows as a list to have both.",
                )
            seen.add(key)
            yield row


def _pasted(text: str, place: Place) -> Iterator[Row]:
    """A plain grid is cut as a data file is. Any other block is cut a line at a time, as rows are typed."""

    def place_of(line: int) -> Place:
        return Place(place.source, place.line and place.line + line - 1)

    separator = separator_of(text)
    grid = list(records_of(text, place.source, separator)) if separator != " " else []
    if _is_plain_grid(grid):
        yield from (Row(list(map(values.typed, cells)), None, place_of(line)) for line, cells in grid)
        return
    is_list = all(re.match(r"\s*(\d+[.)]\s|-\s|#|$)", line) for line in text.splitlines())
    for number, line in enumerate(text.splitlines(), 1):
        row = re.sub(r"^\s*(\d+[.)]|-)\s+", "", line) if is_list else line
        if (row := row.partition("#")[0]).strip() and not RULE.fullmatch(row):
            yield _text_row(row, place_of(number))


def _is_plain_grid(grid: list[Record]) -> bool:
    """Says whether it has a header, and below that one value in every cell."""
    return (
        len(grid) > 1
        and all(map(_HEADING.fullmatch, grid[0].cells))
        and all(
            len(cells) == len(grid[0].cells) > 2 and all(map(_VALUE.fullmatch, cells))
            for _, cells in grid[1:]
        )
    )


def _check_not_folded(node: Node) -> None:
    if node.folded:
        raise node.error(
            "YAML joins these lines into one row",
            "Start each row with a dash and a space, as in '- [0, 1, 1]'.",
        )


def _row(node: Node) -> Row:
    _check_not_folded(node)
    if isinstance(node.value, str):
        return _text_row(node.value, node.place)
    if isinstance(node.value, tuple):
        if len(node.value) == 1:
            return _divided(*node.value[0])
        if len(node.value) == 2 and _is_named_pair(node.value):
            return _divided(node.value[0][1], node.value[1][1])
        raise node.error("this row is a mapping", "Write it as a list, such as [0, 1, 1].")
    if len(node.value) == 2 and any(isinstance(side.value, list) for side in node.value):
        return _divided(*node.value)
    if len(node.value) == 1:
        return _row(node.value[0])
    cells = _cells(node)
    if any(_DIVIDER.search(cell) for cell in cells):
        return _text_row(", ".join(cells), node.place)
    return Row(cells, None, node.place)


def _is_named_pair(pairs: tuple[tuple[Node, Node], ...]) -> bool:
    first, second = (values.word(values.scalar(key, "a key")) for key, _ in pairs)
    return first in ("inputs", "input", "in", "x") and second in ("outputs", "output", "out", "target", "y")


def _divided(inputs: Node, outputs: Node) -> Row:
    left = _cells(inputs)
    return Row(left + _cells(outputs), len(left), inputs.place)


def _cells(node: Node) -> list[str]:
    if isinstance(node.value, str):
        return _split(values.typed(node.value), node.place)
    return [values.typed(values.scalar(item, "a cell")) for item in values.items(node, "a row")]


def _text_row(text: str, place: Place) -> Row:
    parts = [
        _split(part, place) for part in _DIVIDER.split(values.typed(text).strip("|"), limits.TABLE_CELLS)
    ]
    return Row([cell for part in parts for cell in part], len(parts[0]) if len(parts) == 2 else None, place)


def _split(text: str, place: Place) -> list[str]:
    # In '0,5; 1,5' and '0,5 1,5' the commas may be decimal; splitting at them would give a wrong table.
    if "," in text and re.search(r"\d,\d", text) and re.search(r";|\d,?\s+[-+]?\d", text):
        raise ScenarioError(
            place,
            f"the commas in {quoted(text.strip())} may be decimal commas or separators",
            "Write decimals with a point, and use one kind of separator.",
        )
    if ";" in text.rstrip("; ") and re.search(r"\d[\s,]+[-+]?\d", text):
        raise ScenarioError(
            place, "this may be several rows", "Put each row on its own line, after a dash and a space."
        )
    if re.search(r"[,;]\s*[,;]", text):
        raise ScenarioError(place, "this row has an empty cell", "Fill it in.")
    return _CELL.findall(text)
