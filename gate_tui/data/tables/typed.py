"""Samples from `table:`."""

import math
import re
from fractions import Fraction
from itertools import product

import numpy as np

from gate_tui import limits
from gate_tui.data.labels import is_name, table_targets
from gate_tui.data.logic.named_gates import GATES, TWO_INPUT_GATES, all_rows
from gate_tui.data.samples import Samples, Taken, forbid, listed_inputs, listed_outputs
from gate_tui.data.tables.columns import Column, named_columns
from gate_tui.data.tables.roles import Roles, truth_table_outputs, unclear_outputs
from gate_tui.data.tables.rows import Row, table_rows
from gate_tui.errors import ScenarioError, count, quoted
from gate_tui.maths.neuron import Array
from gate_tui.maths.notation import numbered
from gate_tui.parsing import values
from gate_tui.parsing.node import Node, Settings

_DONT_CARE = {"x", "X", "-"}


def table_samples(settings: Settings, allow_soft: bool) -> Samples:
    forbid(settings, ("target", "input_values"), "table")
    rows = table_rows(settings["table"])
    header = rows.pop(0) if len(rows) > 1 and _is_header(rows[0].cells) else None
    input_names, output_names = listed_inputs(settings), listed_outputs(settings)
    outputs = _output_count(rows, output_names, header)
    rows = _unpacked(
        rows, outputs or 1, len(header.cells) - (outputs or 1) if header else len(input_names or ())
    )
    width = _width(rows, outputs or 1)
    roles = _roles(header, rows, input_names or (), output_names or (), outputs) if header else None
    if roles:
        used = roles.inputs + roles.targets
        rows = [Row([row.cells[column.index] for column in used], None, row.place) for row in rows]
        width, outputs = len(used), len(roles.targets)
        input_names = input_names or tuple(column.name for column in roles.inputs)
        output_names = output_names or tuple(column.name for column in roles.targets)
    outputs = outputs or 1
    inputs = width - outputs
    if input_names and len(input_names) != inputs:
        raise settings["inputs"].error(
            f"inputs lists {count(len(input_names), 'name')}, but the rows have {count(inputs, 'input')}",
            "List one name for each input, and several outputs under `outputs`.",
        )
    rows = _spread(rows, inputs)
    sides, classes, soft_targets = table_targets(rows, inputs, settings.get("classes"), allow_soft)
    class_names, positives = classes.names, () if classes.outputs else (classes.positive or "",)
    table = _inputs(rows, inputs)
    known = (
        TWO_INPUT_GATES.get("".join(str(side + 1 >> 1) for side in sides.flat[:5]), "") if sides.all() else ""
    )
    is_named_gate = (
        known in GATES and not class_names and soft_targets is None and np.array_equal(table, all_rows(2))
    )
    return Samples(
        input_names or numbered("x", inputs),
        classes.outputs or output_names or (numbered("y", outputs) if outputs > 1 else ("y",)),
        table,
        sides,
        class_names,
        classes.bipolar,
        f"{known} gate" if is_named_gate else "",
        soft_targets=soft_targets,
        notes=tuple(roles.notes if roles else ()),
        taken=Taken(input_names or (), output_names or (), positives)
        if roles and not roles.is_as_typed
        else None,
    )


def _is_header(cells: list[str]) -> bool:
    names = cells[1:] if cells[:1] in ([""], ["#"]) else cells
    has_a_name = any(is_name(cell) and cell not in _DONT_CARE for cell in names[:-1] or names)
    return has_a_name and all(cell[:1].isalpha() for cell in names)


def _roles(
    header: Row,
    rows: list[Row],
    input_names: tuple[str, ...],
    output_names: tuple[str, ...],
    size: int | None,
) -> Roles:
    """Names that are all headings choose their columns; others rename them. `size` counts the outputs, if known."""
    cells = [list(column) for column in zip(*(row.cells for row in rows), strict=True)]
    lacks_a_corner = len(header.cells) == len(cells) - 1 and _names_rows(Column(0, "", "", cells[0]), [])
    if len(header.cells) + lacks_a_corner != len(cells):
        raise _ragged(header, len(cells))
    columns = named_columns(["", *header.cells] if lacks_a_corner else header.cells, cells)
    by_name, last = {column.name: column for column in columns}, size or 1
    inputs, outputs = (
        [by_name[name] for name in names if set(names) <= set(by_name)]
        for names in (input_names, output_names)
    )
    is_counted = not inputs and len(input_names) + last == len(columns)
    free = [c for c in columns[: len(columns) - (size or 0)] if c not in inputs + outputs]
    numbering = (
        [] if is_counted or len(columns) < last + 2 else [c for c in free if _names_rows(c, columns)][:1]
    )
    kept = [column for column in columns if column not in numbering]
    several, is_certain = truth_table_outputs(kept)
    if size is None and len(input_names) != len(kept) - 1:
        if not (is_certain or input_names):
            raise unclear_outputs(several, header.place, "outputs")
        outputs = [column for column in several if column not in inputs]
    outputs = outputs or [column for column in kept if column not in inputs][-last:] or kept[-last:]
    inputs = [column for column in inputs or kept if column not in outputs]
    notes = [f"Not used as an input: {column.name} (it names the rows)." for column in numbering]
    return Roles(inputs, outputs, notes, is_as_typed=inputs + outputs == columns and not several)


def _names_rows(column: Column, columns: list[Column]) -> bool:
    is_text = column.index == 0 and all(is_name(cell) and cell not in _DONT_CARE for cell in column.cells)
    return len(set(column.cells)) == len(column.cells) > 1 and (is_text or column.is_row_number(columns))


def _output_count(rows: list[Row], names: tuple[str, ...] | None, header: Row | None) -> int | None:
    """Returns the number of outputs, if `outputs` or the rows' dividers state it."""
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
    return expected


def _unpacked(rows: list[Row], outputs: int, named_inputs: int) -> list[Row]:
    """Reads inputs written as one run of bits, as in `01: 1`."""
    if not all(
        len(row.cells) == outputs + 1 and re.fullmatch("[01xX]+|-*[01xX]++-[01xX-]*", row.cells[0])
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


def _ragged(row: Row, width: int) -> ScenarioError:
    cause = f"this row has {count(len(row.cells), 'cell')}, but the others have {width}"
    return row.error(cause, "Give every row the same number of cells.")


def _width(rows: list[Row], outputs: int) -> int:
    widths = [len(row.cells) for row in rows]
    width = int(np.bincount(widths).argmax()) if len(rows) > 2 else widths[0]
    if odd := next((row for row in rows if len(row.cells) != width), None):
        raise _ragged(odd, width)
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
