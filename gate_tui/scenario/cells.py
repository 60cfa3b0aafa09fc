"""The numbers and labels in a data file's chosen columns."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import count as counting
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from gate_tui.numerals import Number
from gate_tui.rules.neuron import Array
from gate_tui.scenario import limits, values
from gate_tui.scenario.columns import Columns
from gate_tui.scenario.document import Node
from gate_tui.scenario.errors import ScenarioError, count, printable, quoted
from gate_tui.scenario.samples import words_with_inputs
from gate_tui.scenario.sheets import Sheet

_WITH_COMMA = re.compile(r"[-+−]?\d*,\d+(e[-+]?\d+)?", re.IGNORECASE)
_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}(,\d{3})+")
_POINTED_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}(\.\d{3})+")
_MOST_CATEGORIES = 50
_BLOCK = 1 << 18


class Cells(NamedTuple):
    names: list[str]
    inputs: Array
    labels: list[str]  # each spelling, as first met
    codes: Array  # each row's place in those
    left_out: int  # rows with a missing value
    columns: tuple[tuple[str, tuple[str, ...]], ...] = ()  # as in Samples


def read_cells(sheet: Sheet, columns: Columns, exact: bool) -> Cells:
    """As Fractions if `exact`, else as floats."""
    decimal_commas = _has_decimal_commas(sheet, columns)
    if sheet.delimiter == ";" and not decimal_commas:
        _check_points(sheet, columns)
    is_plain = not exact and not decimal_commas and all(columns.numeric[column] for column in columns.inputs)
    return (is_plain and _in_bulk(sheet, columns)) or _one_by_one(sheet, columns, exact, decimal_commas)


def _in_bulk(sheet: Sheet, columns: Columns) -> Cells | None:
    """None if any cell needs a closer look."""
    codes: defaultdict[str, int] = defaultdict(counting().__next__)
    converters: dict[Any, Any] = dict.fromkeys(set(range(sheet.width)) - set(columns.inputs), len)
    converters[columns.target] = codes.__getitem__
    try:
        with warnings.catch_warnings(action="ignore"):
            table = np.loadtxt(
                islice(_lines(sheet.text), sheet.head[0][0] - 1, None),
                delimiter=None if sheet.delimiter == " " else sheet.delimiter,
                converters=converters,
                comments=None,
                quotechar='"',
                ndmin=2,
            )
    except ValueError:
        return None
    if (
        table.shape[1] != sheet.width
        or not np.isfinite(table).all()
        or any(label.strip().lower() in columns.missing[columns.target] for label in codes)
    ):
        return None
    names = [columns.names[column] for column in columns.inputs]
    return Cells(
        names,
        table.take(columns.inputs, axis=1),
        [label.strip() for label in codes],
        table[:, columns.target].astype(int),
        0,
    )


def _lines(text: str) -> Iterator[str]:
    """A block at a time, so that the file is never held twice."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + _BLOCK) + 1 or len(text)
        yield from text[start:end].splitlines()
        start = end


def _one_by_one(sheet: Sheet, columns: Columns, exact: bool, decimal_commas: bool) -> Cells:
    known: dict[str, Number] = {}
    codes: defaultdict[str, int] = defaultdict(counting().__next__)
    categories: dict[int, defaultdict[str, int]] = {
        c: defaultdict(counting().__next__) for c in columns.inputs if not columns.numeric[c]
    }

    def number(cell: str, column: int, line: int) -> Number:
        if column in categories:
            return Fraction(categories[column][cell])
        if (value := known.get(cell)) is None:
            value = _number(cell, decimal_commas, exact, Node(cell, sheet.place(line)), columns.names[column])
            if len(known) < 100_000:
                known[cell] = value
        return value

    rows, labels, left_out = [], [], 0
    for line, cells in sheet.records():
        if any(cells[sheet.width :]):
            raise ScenarioError(
                sheet.place(line),
                f"this row has {count(len(cells), 'cell')}, but the others have {sheet.width}",
                "Put quotes around a cell that holds the separator.",
            )
        cells += [""] * (sheet.width - len(cells))
        if any(
            cells[column].lower() in columns.missing[column] for column in (*columns.inputs, columns.target)
        ):
            left_out += 1
            continue
        rows.append(
            np.array(
                [number(cells[column], column, line) for column in columns.inputs],
                dtype=object if exact else float,
            )
        )
        labels.append(codes[cells[columns.target]])
    if not rows:
        raise ScenarioError(
            sheet.place(), "every row has a missing value", "Name fewer columns under `inputs`."
        )
    names, inputs = _encoded(sheet, columns, np.array(rows), categories)
    words = tuple((columns.names[c], tuple(categories.get(c, ()))) for c in columns.inputs if categories)
    return Cells(names, inputs, list(codes), np.array(labels), left_out, words)


def _number(cell: str, decimal_commas: bool, exact: bool, node: Node, name: str) -> Number:
    if decimal_commas and "." in cell:
        raise node.error(
            f"{quoted(cell)} has a point, but other numbers have decimal commas",
            "Write them all one way, with no thousands marks.",
        )
    text = cell.replace(",", ".") if decimal_commas else cell
    if not exact and re.fullmatch(r"-?\d{1,20}\.?\d{0,20}", text):
        return float(text)
    is_truth = text.lower() in ("true", "false")
    value = Fraction(text.lower() == "true") if is_truth else values.number(Node(text, node.place), name)
    return value if exact else float(value)


def _has_decimal_commas(sheet: Sheet, columns: Columns) -> bool:
    found = [
        (line, row[column])
        for line, row in sheet.head
        for column in columns.inputs
        if column < len(row)
        and "," in row[column]
        and columns.numeric[column]
        and _WITH_COMMA.fullmatch(row[column])
    ]
    if found and sheet.delimiter != ";" and all(_THOUSANDS.fullmatch(cell) for _, cell in found):
        raise ScenarioError(
            sheet.place(found[0][0]),
            f"the comma in {quoted(found[0][1])} may mark decimals or thousands",
            "Save the numbers with a decimal point and no thousands marks.",
        )
    return bool(found)


def _check_points(sheet: Sheet, columns: Columns) -> None:
    """Where semicolons separate cells, a point usually marks thousands. One number like 0.5 settles it."""
    found = (
        (line, row[column])
        for line, row in sheet.head
        for column in columns.inputs
        if column < len(row) and columns.numeric[column] and "." in row[column].rstrip(".")
    )
    line, first = next(found, (0, ""))
    if _POINTED_THOUSANDS.fullmatch(first) and all(_POINTED_THOUSANDS.fullmatch(cell) for _, cell in found):
        raise ScenarioError(
            sheet.place(line),
            f"the point in {quoted(first)} may mark decimals or thousands",
            "Save the numbers with no thousands marks, and any decimals with a comma.",
        )


def _encoded(
    sheet: Sheet, columns: Columns, table: Array, categories: dict[int, defaultdict[str, int]]
) -> tuple[list[str], Array]:
    """A text column becomes a 0/1 input for each of its values."""
    if not categories:
        return [columns.names[column] for column in columns.inputs], table
    bits = np.array([Fraction(0), Fraction(1)]).astype(table.dtype)
    encoded = {}
    for index, column in enumerate(columns.inputs):
        name = columns.names[column]
        if column not in categories:
            encoded[name] = table[:, index]
        elif len(categories[column]) > _MOST_CATEGORIES:
            raise ScenarioError(
                sheet.place(),
                f"{quoted(name)} is over the limit of {_MOST_CATEGORIES} different words",
                "Take it out of inputs.",
            )
        else:
            for word in words_with_inputs(list(categories[column])):
                encoded[f"{name}={printable(word)}"[: limits.NAME_LENGTH]] = bits[
                    (table[:, index] == categories[column][word]).astype(int)
                ]
    return list(encoded), np.column_stack(list(encoded.values()))
