"""Which columns of a table are its inputs, and which its outputs.

1. What `inputs`, `outputs` or `target` states is never overruled.
2. Row numbers, text, dates and empty columns are not inputs.
3. The outputs are the columns after a complete truth table; or the one with a label's heading; or the last.
4. Where two readings are plausible, the table is refused, with the key that settles it.
"""

import re
from itertools import dropwhile, islice, takewhile
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from gate_tui import limits
from gate_tui.data.tables.columns import Column, columns_in, stated_columns
from gate_tui.data.tables.sheets import Sheet, check_no_totals, column_of, is_missing
from gate_tui.errors import Place, ScenarioError, count, quoted
from gate_tui.parsing import values
from gate_tui.parsing.node import Settings

_MOST_USUAL_CLASSES = 20
_NUMBERED_OUTPUT = re.compile(r"(y|out|output)_?\d+", re.IGNORECASE)


class Roles(NamedTuple):
    inputs: list[Column]
    targets: list[Column]
    notes: list[str]
    is_as_typed: bool = False  # nothing was guessed or moved, so there is nothing to report


def roles_in(sheet: Sheet, settings: Settings) -> Roles:
    columns, place = columns_in(sheet), sheet.place()
    inputs, targets = (stated_columns(settings.get(key), key, columns) for key in ("inputs", "target"))
    if both := [column for column in inputs if column in targets]:
        raise settings["inputs"].error(f"{quoted(both[0].name)} is the target", "Take it out of inputs.")
    _read_on(sheet, [column for column in inputs + targets if all(map(is_missing, column.cells))])
    listed = values.items(settings["classes"], "classes", r"[,;]") if "classes" in settings else []
    classes = {values.scalar(item, "a class").lower() for item in listed}
    for column in columns:
        column.examine(column in inputs, classes)
    filled = [column for column in columns if column.kind != "empty"]
    check_no_totals(sheet, [column.index for column in filled])
    free = [column for column in filled if column not in inputs + targets]
    for column in free:
        column.kind = "row numbers" if column.is_row_number(filled) else column.kind
    counter = next((c for c in free if c.kind == "numbers" and _counts_up(c)), None)
    options = [column for column in filled if column.kind in ("numbers", "text") and column is not counter]
    while len(options) > 2 and options[-1] in free and _is_remarks(options[-1], options[-2]):
        options.pop()
    outputs, notes = _several_outputs(sheet, options, inputs, targets), []
    if not (targets := targets or [column for column in outputs if column not in inputs]):
        options = [column for column in options if column not in inputs]
        targets = [label := _label(options, columns, place)]
        rivals = [
            f", such as {c.name}" for c in options if c.kind == "text" and c is not label and _can_be_label(c)
        ]
        if rivals or label is not filled[-1] or _is_sparse(label):
            notes.append(f"The label is {label.name}; set `target` for another{''.join(rivals[:1])}.")
    if not inputs:
        numbers = [column for column in free if column.kind == "numbers" and column not in targets + outputs]
        inputs = _without_the_counter(numbers, counter, filled, place)
        notes += _notes_on_unused([c for c in columns if c not in inputs + targets], outputs, targets[-1])
    if not inputs:
        raise ScenarioError(place, "no column of numbers is left to learn from", "Name the `inputs`.")
    if len(inputs) > limits.INPUTS:
        raise ScenarioError(
            place, f"the file is over the limit of {limits.INPUTS:,} inputs", "Name fewer `inputs`."
        )
    return Roles(inputs, targets, notes)


def truth_table_outputs(columns: list[Column]) -> tuple[list[Column], bool]:
    """Returns the columns after a complete set of inputs, if there are several, and whether that is certain."""
    columns = list(dropwhile(lambda column: len(set(column.plain)) == 1, columns))  # a bias's constant 1
    if len(columns) < 4 or columns[0].has_label_heading or columns[-1].has_label_heading:
        return [], True
    if not all(column.is_binary for column in columns):
        return [], True
    rows = list(zip(*(column.plain for column in columns), strict=True))
    size = (len({row for row in rows if all(row)}) - 1).bit_length()
    inputs, outputs, starts = columns[:size], columns[size:], ["".join(row[:size]) for row in rows]
    # A decoder for the digits 0 to 9 counts up, but stops short of the last combinations.
    is_complete = len(set(starts)) == 2**size or starts == [f"{n:0{size}b}" for n in range(len(rows))]
    unlike_inputs = [
        c for c in outputs[:-1] if len(set(c.plain)) > 1 and not re.fullmatch(r"[xX]\d+", c.heading or "")
    ]
    if size < 2 or not is_complete or not unlike_inputs:
        return [], True
    is_product = re.sub(r"[\s*·×_]", "", outputs[0].name) == "".join(column.name for column in inputs)
    return outputs, not is_product and outputs[0].heading is not None and len(set(starts)) == len(starts)


def unclear_outputs(outputs: list[Column], place: Place, key: str) -> ScenarioError:
    names = [column.heading or str(column.index + 1) for column in outputs]
    every = f"[{', '.join(names)}]" if len(names) < 12 else f"[{names[0]}, {names[1]}, …]"
    cause = f"the last {len(names)} columns may all be outputs, or only the last"
    return ScenarioError(place, cause, f"Say which, with --set '{key}={every}' or --set '{key}={names[-1]}'.")


def _read_on(sheet: Sheet, empty: list[Column]) -> None:
    """Gives columns that were asked for, but start empty, cells from further down the file."""
    if empty:
        rows = (
            row for row in sheet.records() if not any(is_missing(column_of([row], c.index)[0]) for c in empty)
        )
        later = list(islice(rows, len(empty[0].cells)))
        for column in empty:
            column.cells[: len(later)] = column_of(later, column.index)


def _counts_up(column: Column) -> bool:
    return len(column.cells) > 3 and column.is_serial and column.plain == sorted(column.plain, key=int)


def _without_the_counter(
    numbers: list[Column], counter: Column | None, columns: list[Column], place: Place
) -> list[Column]:
    """Five rows do not count up by chance. Four may, so at either edge of the table the user has to say."""
    if counter and len(numbers) > 1 and len(counter.cells) > 4:
        counter.kind = "row numbers"
    elif counter and len(numbers) > 1 and counter in (columns[0], columns[-1]):
        cause = f"{quoted(counter.name)} counts the rows, so it may be data or only their numbers"
        raise ScenarioError(place, cause, "Name the columns to use under `inputs` and `target`.")
    return [column for column in numbers if column.kind == "numbers"]


def _several_outputs(
    sheet: Sheet, options: list[Column], inputs: list[Column], targets: list[Column]
) -> list[Column]:
    """Returns the last columns if they are outputs together, whichever of them the keys choose to learn."""
    options = [column for column in options if column.kind == "numbers" or _can_be_label(column)]
    is_long_table = (
        not sheet.is_whole and len(options) <= limits.OUTPUTS and all(c.is_binary for c in options)
    )
    rows = list(islice(sheet.records(), 2**limits.GATE_INPUTS + 1)) if is_long_table else []
    found, is_certain = truth_table_outputs(
        [replace(c, cells=column_of(rows, c.index) or c.cells) for c in options]
    )
    outputs = options[len(options) - len(found) :] or _one_hot(options)
    if outputs and not (inputs or targets or (found and is_certain)):
        raise unclear_outputs(outputs, sheet.place(), "target")
    # To name a truth table's last column alone is to say that the others are inputs.
    is_overruled = not set(targets) <= set(outputs) or (found and targets == outputs[-1:])
    return [] if is_overruled or (inputs and not found) else outputs


def _one_hot(columns: list[Column]) -> list[Column]:
    """Returns the last columns if they have one 1 a row between them, or are headed y1, y2 and so on."""
    numbered = list(takewhile(lambda column: _NUMBERED_OUTPUT.fullmatch(column.name), columns[:0:-1]))
    if len(numbered) > 1 and all(column.is_binary for column in numbered):
        return numbered[::-1]
    bits = list(takewhile(lambda column: column.is_binary and "1" in column.plain, columns[::-1]))
    # In a table of bits, in very few rows, or beside a column that says it is the label, it would be chance.
    if len(bits) == len(columns) or len(columns[0].cells) < 4 or any(c.has_label_heading for c in columns):
        return []
    ones = np.cumsum([[cell == "1" for cell in column.plain] for column in bits], axis=0)
    size = next((index + 1 for index, totals in enumerate(ones) if (totals == 1).all()), 0)
    return bits[:size][::-1] if size > 1 else []


def _label(options: list[Column], columns: list[Column], place: Place) -> Column:
    if not options:
        raise ScenarioError(place, "no column is left for the label", "Name one with `target`.")
    last, possible = options[-1], [column for column in options if _can_be_label(column)]
    named = [column for column in possible if column.has_label_heading]
    y_is_a_coordinate = any(column.name.lower() == "x" for column in columns)
    if y_is_a_coordinate and (len(named) > 1 or last in possible):
        named = [column for column in named if column.name.lower() != "y"]
    if last.has_label_heading and not (y_is_a_coordinate and last.name.lower() == "y"):
        named, possible = [], [last] if last in possible or last.kind == "text" else []
    texts = [column for column in possible if column.kind == "text"]
    found = named or ([last] if last in possible else texts or possible)
    if len(found) == 1 or (not found and len(set(last.given)) <= 2):
        return found[0] if found else last
    rivals = " or ".join(quoted(column.name) for column in found[:4])
    reason = f"it may be {rivals}" if found else f"the last, {quoted(last.name)}, does not look like one"
    fix = f"Name it, as in --set target={(found or [last])[0].name}."
    raise ScenarioError(place, f"it is unclear which column is the label: {reason}", fix)


def _can_be_label(column: Column) -> bool:
    cells, distinct = column.given, set(column.given)
    if column.kind == "text":
        return 1 < len(distinct) < max(4, len(cells))
    most = limits.OUTPUTS if column.has_label_heading else min(_MOST_USUAL_CLASSES, len(cells) // 2)
    is_measured = any(re.search(r"[.,]\d*[1-9]", cell) for cell in distinct)
    # A long file may be sorted by its label, so that its first rows show only one.
    return not is_measured and len(distinct) <= max(3, most) and (len(distinct) > 1 or len(cells) > 30)


def _is_sparse(column: Column) -> bool:
    return 3 * len(column.given) < 2 * len(column.cells)


def _is_remarks(column: Column, before: Column) -> bool:
    follows_a_label = len(set(before.given)) == 2 or before.kind == "text" or before.has_label_heading
    is_aside = _is_sparse(column) or re.fullmatch(r"(note|comment|remark)s?", column.name, re.IGNORECASE)
    return bool(is_aside) and not column.has_label_heading and follows_a_label and _can_be_label(before)


def _notes_on_unused(unused: list[Column], outputs: list[Column], target: Column) -> list[str]:
    # A separator at the end of each line makes a column that nobody meant.
    meant = [c for c in unused if c.kind != "empty" or c.heading or c.index < target.index]
    empty = {"empty": f"empty in the first {count(len(target.cells), 'row')}"}
    named = [f"{c.name} ({'an output' if c in outputs else empty.get(c.kind, c.kind)})" for c in meant]
    return [f"Not used as inputs: {', '.join([*named[:6], '…'] if named[6:] else named)}."] if named else []
