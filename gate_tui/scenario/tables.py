"""Samples from `table:`."""

import re
from fractions import Fraction

import numpy as np

from gate_tui.rules.neuron import Array
from gate_tui.scenario import limits, values
from gate_tui.scenario.document import Node
from gate_tui.scenario.errors import count, quoted
from gate_tui.scenario.keys import Settings
from gate_tui.scenario.rows import Row, table_rows
from gate_tui.scenario.samples import (
    NEGATIVE,
    POSITIVE,
    Samples,
    forbid,
    listed_inputs,
    listed_outputs,
    numbered,
)

_SIDES = {"1": POSITIVE, "0": NEGATIVE, "-1": NEGATIVE}


def table_samples(settings: Settings) -> Samples:
    forbid(settings, ("target", "classes"), "table")
    rows = table_rows(settings["table"])
    header = rows.pop(0) if len(rows) > 1 and all(map(_is_name, rows[0].cells)) and rows[0].cells else None
    input_names, output_names = listed_inputs(settings), listed_outputs(settings)
    outputs = _output_count(rows, output_names, header)
    rows = _unpacked(rows, outputs, len(header.cells) - outputs if header else len(input_names or ()))
    width = _width(rows, header, outputs)
    inputs = width - outputs
    if input_names and len(input_names) != inputs:
        raise settings["inputs"].error(
            f"inputs lists {count(len(input_names), 'name')}, but the rows have {count(inputs, 'input')}",
            "List one name for each input, and several outputs under `outputs`.",
        )
    if header:
        names = values.names(
            Node([Node(cell, header.place) for cell in header.cells], header.place), "the header", width
        )
        input_names, output_names = input_names or names[:inputs], output_names or names[inputs:]
    sides, class_names, bipolar = _targets(rows, inputs)
    return Samples(
        input_names or numbered("x", inputs),
        output_names or (numbered("y", outputs) if outputs > 1 else ("y",)),
        _inputs(rows, inputs),
        sides,
        class_names,
        bipolar,
    )


def _is_name(cell: str) -> bool:
    return (
        cell[:1].isalpha()
        and cell.lower() not in ("true", "false", "yes", "no", "on", "off", "nan", "inf")
        and (cell not in ("T", "t", "F"))
    )


def _output_count(rows: list[Row], names: tuple[str, ...] | None, header: Row | None) -> int:
    expected = len(names) if names else None
    for row in (header, *rows):
        if row and row.divider is not None:
            found = len(row.cells) - row.divider
            if not found or found != (expected or found):
                raise row.error(
                    f"this row has {count(found, 'output')}, not {expected or 1}",
                    "Give every row the same outputs.",
                )
            if found > limits.OUTPUTS:
                raise row.error(f"the row is over the limit of {limits.OUTPUTS} outputs", "Use fewer.")
            expected = found
    return expected or 1


def _unpacked(rows: list[Row], outputs: int, named_inputs: int) -> list[Row]:
    """Reads inputs written as one run of bits, as in `01: 1`."""
    if not all(len(row.cells) == outputs + 1 and re.fullmatch("[01]+", row.cells[0]) for row in rows):
        return rows
    packed = [row for row in rows if len(row.cells[0]) > 1]
    if not packed or named_inputs == 1:
        return rows
    if not named_inputs and not any(row.cells[0].startswith("0") for row in packed):
        if len({len(row.cells[0]) for row in rows}) > 1:
            return rows
        raise packed[0].error(
            f"{quoted(packed[0].cells[0])} may be one number or several bits",
            "Name the inputs to say which, as in 'inputs: [a, b]'.",
        )
    return [Row([*row.cells[0], *row.cells[1:]], None, row.place) for row in rows]


def _width(rows: list[Row], header: Row | None, outputs: int) -> int:
    widths = [len(row.cells) for row in rows]
    width = int(np.bincount(widths).argmax()) if len(rows) > 2 else widths[0]
    for row in (header, *rows):
        if row and len(row.cells) != width:
            raise row.error(
                f"this row has {count(len(row.cells), 'cell')}, but the others have {width}",
                "Give every row the same number of cells.",
            )
    if width <= outputs:
        raise rows[0].error(
            "this row has no room for both inputs and outputs", "Separate its cells, as in '- [0, 1, 1]'."
        )
    if width - outputs > limits.INPUTS:
        raise rows[0].error(
            f"the row is over the limit of {limits.INPUTS:,} inputs",
            "Start each row on its own line with '- '.",
        )
    return width


def _inputs(rows: list[Row], inputs: int) -> Array:
    known = {word: Fraction(truth) for word, truth in values.TRUTH.items()}
    table = []
    for row in rows:
        for cell in row.cells[:inputs]:
            if cell.lower() not in known:
                known[cell.lower()] = values.number(Node(cell, row.place), "a cell")
        table.append([known[cell.lower()] for cell in row.cells[:inputs]])
    return np.array(table, dtype=object)


def _label(cell: str, row: Row) -> str:
    """One spelling for each label, so that 1, 1.0 and true are the same."""
    if cell.lower() in values.TRUTH:
        return str(int(values.TRUTH[cell.lower()]))
    if values.is_number(cell) or not _is_name(cell):
        return str(values.number(Node(cell, row.place), "a label"))
    return values.name(Node(cell, row.place), "a label")


def _targets(rows: list[Row], inputs: int) -> tuple[Array, tuple[str, str] | None, bool]:
    labels: dict[str, str] = {}  # by spelling
    first_rows: dict[str, Row] = {}
    for row in rows:
        for cell in row.cells[inputs:]:
            if cell not in labels:
                labels[cell] = _label(cell, row)
                first_rows.setdefault(labels[cell], row)
    found = list(first_rows)
    if len(found) > 2:
        usual = [label for label in found if label in _SIDES][:2]
        kept = usual if len(usual) == 2 else found[:2]
        third = next(label for label in found if label not in kept)
        raise first_rows[third].error(
            f"{quoted(third)} is a third label, besides {quoted(kept[0])} and {quoted(kept[1])}",
            "A neuron tells two classes apart; use only two labels.",
        )
    class_names = None
    sides = _SIDES
    if not (set(found) <= {"0", "1"} or set(found) <= {"-1", "1"}):
        odd = next(label for label in found if label not in ("0", "1"))
        if (
            len(found) == 1
            or len({values.is_number(label) for label in found}) > 1
            or set(found) == {"0", "-1"}
        ):
            raise first_rows[odd].error(
                f"it is unclear which class the label {quoted(odd)} is",
                "Use 0 and 1, -1 and 1, or two names.",
            )
        class_names = (found[0], found[1])
        sides = {found[0]: NEGATIVE, found[1]: POSITIVE}
    table = [[sides[labels[cell]] for cell in row.cells[inputs:]] for row in rows]
    return np.array(table, dtype=np.int8), class_names, "-1" in found
