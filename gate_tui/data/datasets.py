"""Samples from `data:`."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from gate_tui import limits
from gate_tui.data.labels import Classes, file_classes, sides_of
from gate_tui.data.logic.exports import divided_csv, logisim_text
from gate_tui.data.origin import Origin
from gate_tui.data.samples import Samples, Taken, check_neurons_fit, forbid, words_with_inputs
from gate_tui.data.served import served_samples
from gate_tui.data.tables.cells import Cells, read_cells
from gate_tui.data.tables.columns import SHORT_DATE, Column
from gate_tui.data.tables.roles import Roles, roles_in
from gate_tui.data.tables.sheets import Sheet, is_missing, read_sheet
from gate_tui.data.tables.workbooks import Tab, is_workbook, tabs_of
from gate_tui.errors import Place, ScenarioError, count, printable, quoted, reason_of, suggestion
from gate_tui.maths.neuron import POSITIVE, Array
from gate_tui.parsing import values
from gate_tui.parsing.decoding import decoded, encoding_of
from gate_tui.parsing.node import Node, Settings

DATA_SETS = ("iris", "digits")
_OTHER_FORMATS = {"ARFF": r"^@relation\s", "libsvm": r"^[-+]?[\d.]+( +[1-9]\d*:[-+.\de]+)+ *\r?$"}


def data_samples(settings: Settings, origin: Origin) -> Samples:
    forbid(settings, ("outputs", "input_values"), "data")
    if origin.served is None or is_bundled(settings["data"]):
        return _file_samples(settings, origin)
    return served_samples(settings, origin.served, lambda allowed: _file_samples(allowed, origin))


def _file_samples(settings: Settings, origin: Origin) -> Samples:
    node = settings["data"]
    name = values.scalar(node, "data")
    content = _content(node, name, origin)
    if not is_workbook(content):
        text = decoded(content, name, encoding_of(settings.get("encoding")))
        del content  # a large file is not held twice
        return _text_samples(text, name, settings)
    first, *others = list(islice(tabs_of(content, name, limits.DATA_BYTES), 2)) or [Tab("", "")]
    note = f"Only the workbook's first tab, {quoted(printable(first.title))}, is read." if others else ""
    try:
        samples = _text_samples(first.text, name, settings)
    except ScenarioError as error:
        raise ScenarioError(error.place, error.cause, f"{error.fix} {note}".strip()) from None
    return replace(samples, notes=(note, *samples.notes)) if note else samples


def _text_samples(text: str, name: str, settings: Settings) -> Samples:
    _check_format(text, name)
    is_small = len(text) <= limits.FILE_BYTES
    table = logisim_text(text, name) if is_small and "|" in text and name.lower().endswith(".txt") else None
    if table is None:
        sheet = read_sheet(text, name)
        table = divided_csv(sheet) if is_small else None
    if table is not None:
        forbid(settings, ("inputs", "target", "classes"), "a truth table")
        return replace(table, taken=Taken(table.input_names, table.output_names, ("1",)))
    return _data_set(sheet, settings, name.title() if is_bundled(settings["data"]) else "")


def _asks_for_exact(settings: Settings) -> bool:
    return "arithmetic" in settings and values.word(str(settings["arithmetic"].value)) == "exact"


def is_bundled(node: Node) -> bool:
    return values.word(values.scalar(node, "data")) in DATA_SETS


def _content(node: Node, name: str, origin: Origin) -> bytes:
    if is_bundled(node):
        return (Path(__file__).with_name("sets") / f"{values.word(name)}.csv").read_bytes()
    try:
        content = origin.read(origin.folder / name, limits.DATA_BYTES + 1)
    except (OSError, ValueError) as error:
        fix = suggestion(name, DATA_SETS, "Give a path relative to the scenario.")
        raise node.error(f"cannot read {quoted(name)} ({reason_of(error)})", fix) from None
    if len(content) > limits.DATA_BYTES:
        raise ScenarioError(
            Place(name), f"the file is over the limit of {limits.DATA_BYTES:,} bytes", "Use fewer rows."
        )
    return content


def _check_format(text: str, name: str) -> None:
    """Refuses formats that look enough like a table to be misread as one."""
    for kind, pattern in _OTHER_FORMATS.items():
        if re.search(pattern, text[:10_000], re.IGNORECASE | re.MULTILINE):
            fix = "Convert it to CSV, with a column for each input and one for the label."
            raise ScenarioError(Place(name), f"this is in the {kind} format, which is not supported", fix)


def _data_set(sheet: Sheet, settings: Settings, title: str) -> Samples:
    roles = roles_in(sheet, settings)
    lines = max(sheet.text.count("\n"), sheet.text.count("\r"))
    rows = len(sheet.head) if sheet.is_whole else lines - sheet.head[0].line + 1
    if rows > limits.DATA_ROWS or rows * sheet.width > limits.DATA_CELLS:
        cause = f"the file is over the limit of {limits.DATA_ROWS:,} rows or {limits.DATA_CELLS:,} cells"
        raise ScenarioError(sheet.place(), cause, "Use fewer rows.")
    # Fractions are slow to make, so they are made only where the run can be exact.
    most_exact = limits.INPUT_CELLS if _asks_for_exact(settings) else limits.EXACT_CELLS
    size = rows * len(roles.inputs)
    samples = _samples(sheet, roles, settings, size <= most_exact)
    if samples.inputs.size <= most_exact < size <= limits.INPUT_CELLS:  # enough rows were left out
        samples = _samples(sheet, roles, settings, True)
    names = samples.class_names or (("0", "1") if title else ())
    return replace(samples, title=f"{title}: {' or '.join(names)}" if title and len(names) == 2 else title)


def _samples(sheet: Sheet, roles: Roles, settings: Settings, exact: bool) -> Samples:
    cells, first = read_cells(sheet, roles, exact), len(roles.inputs)
    labelled = [
        file_classes(list(cells.words[column]), codes.astype(int), column.name, settings, sheet.place())
        for column, codes in zip(roles.targets, cells.table[:, first:].T, strict=True)
    ]
    every, targets = [classes for classes, _ in labelled], [column.name for column in roles.targets]
    if len(every) > 1 and any(classes.outputs for classes in every):
        fix = "Choose one `target`, or two `classes`."
        raise ScenarioError(sheet.place(), "with several outputs, each needs just two labels", fix)
    is_kept = np.all([codes >= 0 for _, codes in labelled], axis=0)
    kept = slice(None) if is_kept.all() else is_kept
    table = cells.table[kept, :first]
    words = {
        c: _words_in_use(cells.words[c], table[:, i]) for i, c in enumerate(roles.inputs) if c in cells.words
    }
    names, inputs = _with_words_as_bits(sheet, roles, words, table)
    check_neurons_fit(
        len(inputs), max(len(every), len(every[0].outputs or ())), partial(ScenarioError, sheet.place())
    )
    sides = np.hstack([sides_of(classes, codes[kept]) for classes, codes in labelled])
    outputs = every[0].outputs or tuple(targets if sheet.header or len(targets) > 1 else "y")
    is_one_hot = len(targets) > 2 and ((sides == POSITIVE).sum(axis=1) == 1).all()
    shared = every[0].names if all(classes.names == every[0].names for classes in every) else None
    positives = () if every[0].outputs else tuple(classes.positive or "" for classes in every)
    return Samples(
        names,
        outputs,
        inputs,
        sides,
        outputs if is_one_hot and not all(column.is_binary for column in roles.inputs) else shared,
        any(classes.bipolar for classes in every),
        notes=(*_notes_on_header(sheet), *roles.notes, *_notes_on_cells(cells, roles, every[0], settings)),
        columns=tuple((c.name, tuple(words.get(c, ()))) for c in roles.inputs if words),
        taken=Taken(tuple(column.name for column in roles.inputs), tuple(targets), positives),
    )


def _words_in_use(codes: dict[str, int], column: Array) -> dict[str, int]:
    """Hides a word that only rows left out by `classes` have, so that a seat cannot read it."""
    used = set(column.tolist())
    return {word if code in used else f"(other {code + 1})": code for word, code in codes.items()}


def _with_words_as_bits(
    sheet: Sheet, roles: Roles, words: dict[Column, dict[str, int]], table: Array
) -> tuple[tuple[str, ...], Array]:
    """A text column becomes a 0/1 input for each of its words."""
    if not words:
        return tuple(column.name for column in roles.inputs), np.ascontiguousarray(table)
    width = len(roles.inputs) + sum(len(words_with_inputs(list(codes))) - 1 for codes in words.values())
    wordiest = max(words, key=lambda column: len(words[column]))
    if len(words[wordiest]) > limits.WORDS or width > limits.INPUTS or width * len(table) > limits.DATA_CELLS:
        cause = (
            f"{quoted(wordiest.name)} is over the limit of {limits.WORDS} different words, "
            "or with an input for each word the data is over the limit on inputs or cells"
        )
        raise ScenarioError(sheet.place(), cause, "Take it out of inputs.")
    bits, inputs = np.array([Fraction(0), Fraction(1)]).astype(table.dtype), {}
    for column, given in zip(roles.inputs, table.T, strict=True):
        if column not in words:
            inputs[column.name] = given
        for word in words_with_inputs(list(words.get(column, ()))):
            name = f"{column.name}={printable(word)}"[: limits.NAME_LENGTH]
            inputs[name] = bits[(given == words[column][word]).astype(int)]
    return tuple(inputs), np.column_stack(list(inputs.values()))


def _notes_on_header(sheet: Sheet) -> Iterator[str]:
    header = sheet.header
    for row in sheet.others:
        if header and row.line > header.line and row.filled >= header.filled:
            yield f"The header is line {header.line}; line {row.line} is skipped."


def _notes_on_cells(cells: Cells, roles: Roles, classes: Classes, settings: Settings) -> Iterator[str]:
    if unsure := [c for c in roles.inputs if c.given and all(map(SHORT_DATE.fullmatch, c.given))]:
        reading = f"{unsure[0].name} is read as fractions, such as {unsure[0].given[0]}"
        yield f"{reading}; if they are dates, leave it out of `inputs`."
    if cells.left_out:
        yield f"Left out {count(cells.left_out, 'row')} with a missing value."
    for label in classes.outputs or ():
        if is_missing(label) and "classes" not in settings:
            yield f"{quoted(label)} is taken for a class; to leave its rows out, list the others under `classes`."
