"""The numbers and labels in a data file's chosen columns."""

import io
import re
import warnings
from array import array
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import count as counting
from itertools import islice
from operator import call
from typing import Any, NamedTuple

import numpy as np

from gate_tui.data.tables.columns import Column
from gate_tui.data.tables.roles import Roles
from gate_tui.data.tables.sheets import Sheet, is_missing, unquoted
from gate_tui.errors import ScenarioError, count, quoted
from gate_tui.maths.neuron import Array
from gate_tui.maths.numbers import Number
from gate_tui.parsing import values
from gate_tui.parsing.node import Node

_BLOCK, _REMEMBERED_CELLS = 1 << 18, 100_000


class Cells(NamedTuple):
    table: Array  # rows × the inputs and then the targets; a word or label stands as its place in `words`
    words: dict[Column, dict[str, int]]  # of each target and each text input, as first met
    left_out: int = 0  # rows with a missing value


def read_cells(sheet: Sheet, roles: Roles, exact: bool) -> Cells:
    """Reads numbers as Fractions if `exact`, and otherwise as floats."""
    has_commas = _has_decimal_commas(sheet, roles)
    is_plain = not exact and not has_commas and all(column.kind == "numbers" for column in roles.inputs)
    return (is_plain and _in_bulk(sheet, roles)) or _one_by_one(sheet, roles, exact, has_commas)


def _empty_word_codes(roles: Roles) -> dict[Column, dict[str, int]]:
    worded = (*(column for column in roles.inputs if column.kind != "numbers"), *roles.targets)
    return {column: defaultdict(counting().__next__) for column in worded}


def _in_bulk(sheet: Sheet, roles: Roles) -> Cells | None:
    """Returns None if any cell needs a closer look."""
    words, used = _empty_word_codes(roles), [column.index for column in (*roles.inputs, *roles.targets)]
    converters: dict[Any, Any] = dict.fromkeys(set(range(sheet.width)) - set(used), len)
    converters |= {column.index: codes.__getitem__ for column, codes in words.items()}
    lines = islice(_lines(sheet.text), sheet.head[0].line - 1, None)
    delimiter = None if sheet.separator == " " else sheet.separator
    try:
        with warnings.catch_warnings(action="ignore"):
            table = np.loadtxt(
                lines, comments=None, delimiter=delimiter, converters=converters, ndmin=2, quotechar='"'
            )
    except ValueError:
        return None
    has_gaps = any(column.lacks(unquoted(word)) for column, codes in words.items() for word in codes)
    if has_gaps or table.shape[1] != sheet.width or not np.isfinite(table).all():
        return None
    return Cells(table if used == list(range(sheet.width)) else table.take(used, axis=1), words)


def _lines(text: str) -> Iterator[str]:
    """Splits a block at a time, so that the file is never held twice."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + _BLOCK) + 1 or len(text)
        yield from io.StringIO(text[start:end], newline=None)
        start = end


def _one_by_one(sheet: Sheet, roles: Roles, exact: bool, has_commas: bool) -> Cells:
    words, used, line, left_out = _empty_word_codes(roles), [*roles.inputs, *roles.targets], 0, 0

    def number(cell: str) -> Number:
        name = used[cells.index(cell)].name
        return _number(Node(cell, sheet.place(line)), name, has_commas, exact)

    # Cells repeat, so what each spelling means is worked out once.
    remembered = lru_cache(_REMEMBERED_CELLS)
    known_number, known_gap = remembered(number), remembered(is_missing)
    lacking = [remembered(column.lacks) if column.words else known_gap for column in used]
    readers = [words[column].__getitem__ if column in words else known_number for column in used]
    flat: Any = [] if exact else array("d")
    for line, row in sheet.records():
        if any(row[sheet.width :]):
            cause = f"this row has {count(len(row), 'cell')}, but the others have {sheet.width}"
            raise ScenarioError(
                sheet.place(line), cause, "Put quotes around a cell that holds the separator."
            )
        cells = [row[column.index] if column.index < len(row) else "" for column in used]
        if any(map(call, lacking, cells)):
            left_out += 1
        else:
            flat.extend(map(call, readers, cells))
    if not flat:
        raise ScenarioError(
            sheet.place(), "every row has a missing value", "Name fewer columns under `inputs`."
        )
    return Cells(np.asarray(flat, dtype=object if exact else float).reshape(-1, len(used)), words, left_out)


def _number(node: Node, name: str, has_commas: bool, exact: bool) -> Number:
    text = str(node.value)
    if has_commas and "." in text:
        cause = f"{quoted(text)} has a point, but other numbers have decimal commas"
        raise node.error(cause, "Write them all one way, with no thousands marks.")
    text = {"true": "1", "false": "0"}.get(text.lower(), text.replace(",", ".") if has_commas else text)
    if not exact and re.fullmatch(r"-?\d{1,20}\.?\d{0,20}", text):
        return float(text)
    value = values.number(Node(text, node.place), name)
    return value if exact else float(value)


def _has_decimal_commas(sheet: Sheet, roles: Roles) -> bool:
    """Refuses a mark that is not the file's usual decimal one, if every number allows it to mark thousands."""
    name, mark = ("point", ".") if sheet.separator == ";" else ("comma", ",")
    numeric, rows = [column.index for column in roles.inputs if column.kind == "numbers"], sheet.head
    if mark == "." and "." not in "".join(cell for _, cells in rows for cell in cells) and "." in sheet.text:
        rows = [*rows, *islice((row for row in sheet.records() if "." in "".join(row.cells)), len(rows))]
    cells = ((line, row[index]) for line, row in rows for index in numeric if index < len(row))
    marked = [(line, cell) for line, cell in cells if "," in cell or "." in cell]
    has_commas = any(re.fullmatch(r"[-+−]?\d*,\d+(e[-+]?\d+)?", cell, re.IGNORECASE) for _, cell in marked)
    found = [(line, cell) for line, cell in marked if mark in cell.rstrip(".")]
    if found and all(re.fullmatch(rf"[-+−]?[1-9]\d{{0,2}}([{mark}]\d{{3}})+", cell) for _, cell in found):
        cause = f"the {name} in {quoted(found[0][1])} may mark decimals or thousands"
        raise ScenarioError(sheet.place(found[0][0]), cause, "Save the numbers with no thousands marks.")
    return has_commas
