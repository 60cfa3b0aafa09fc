"""Samples from `table:`."""

import math
import re
from fractions import Fraction
from itertools import product

import numpy as np

from gate_tui.rules.neuron import Array
from gate_tui.scenario import limits, values
from gate_tui.scenario.document import Node
from gate_tui.scenario.errors import count, quoted
from gate_tui.scenario.keys import Settings
from gate_tui.scenario.labels import is_name, table_targets
from gate_tui.scenario.logic import GATES, TWO_INPUT_GATES, all_rows
from gate_tui.scenario.rows import Row, table_rows
from gate_tui.scenario.samples import (
    Samples,
    forbid,
    listed_inputs,
    listed_outputs,
    numbered,
)

_DONT_CARE = {"x", "X", "-"}


def table_samples(settings: Settings) -> Samples:
    forbid(settings, ("target",), "table")
    rows = table_rows(settings["table"])
    is_header = all(cell[:1].isalpha() for cell in rows[0].cells) and any(
        is_name(cell) and cell not in _DONT_CARE for cell in rows[0].cells[:-1] or rows[0].cells
    )
    header = rows.pop(0) if len(rows) > 1 and is_header else None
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
    rows = _spread(rows, inputs)
    is_network = values.word(str(settings["model"].value)) == "mlp"
    sides, classes, aims = table_targets(rows, inputs, settings.get("classes"), is_network)
    class_names = classes.names
    table = _inputs(rows, inputs)
    known = (
        TWO_INPUT_GATES.get("".join(str(side + 1 >> 1) for side in sides.flat[:5]), "") if sides.all() else ""
    )
    is_named_gate = known in GATES and not class_names and aims is None and np.array_equal(table, all_rows(2))
    return Samples(
        input_names or numbered("x", inputs),
        classes.outputs or output_names or (numbered("y", outputs) if outputs > 1 else ("y",)),
        table,
        sides,
        class_names,
        classes.bipolar,
        f"{known} gate" if is_named_gate else "",
        aims=aims,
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
    if not all(
        len(row.cells) == outputs + 1 and re.fullmatch("[01xX]+|[01xX-]*[01xX]-[01xX-]*", row.cells[0])
        for row in rows
    ):
        return rows
    packed = [row for row in rows if len(row.cells[0]) > 1]
    if not packed or named_inputs == 1:
        return rows
    if not named_inputs and not any(row.cells[0][0] == "0" or not row.cells[0].isdigit() for row in packed):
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


def _spread(rows: list[Row], inputs: int) -> list[Row]:
    """A row with don't-care inputs stands for several."""
    spread: list[Row] = []
    for row in rows:
        options = [("0", "1") if cell in _DONT_CARE else (cell,) for cell in row.cells[:inputs]]
        total = len(spread) + math.prod(map(len, options))
        if (
            total > limits.TABLE_ROWS
            or total * inputs > limits.INPUT_CELLS
            or total * len(row.cells) > limits.TABLE_CELLS
        ):
            raise row.error(
                f"the table is over the limit of {limits.TABLE_ROWS:,} rows or {limits.INPUT_CELLS:,} input cells",
                "Use fewer rows.",
            )
        spread += [Row([*cells, *row.cells[inputs:]], None, row.place) for cells in product(*options)]
    if any(cell in _DONT_CARE for row in rows for cell in row.cells[:inputs]):
        for row in spread:
            if any(
                cell not in ("0", "1") and cell.lower() not in values.TRUTH for cell in row.cells[:inputs]
            ):
                raise row.error(
                    "the table has don't-care inputs, but this row's are not 0 or 1", "Fill in every input."
                )
    return spread


def _inputs(rows: list[Row], inputs: int) -> Array:
    known = {word: Fraction(truth) for word, truth in values.TRUTH.items()}
    table = []
    for row in rows:
        for cell in row.cells[:inputs]:
            if cell.lower() not in known:
                known[cell.lower()] = values.number(Node(cell, row.place), "a cell")
        table.append([known[cell.lower()] for cell in row.cells[:inputs]])
    return np.array(table, dtype=object)
