"""Samples from `data:`."""

from pathlib import Path

import numpy as np

from gate_tui.scenario import limits, values
from gate_tui.scenario.cells import read_cells
from gate_tui.scenario.columns import choose_columns
from gate_tui.scenario.document import Node
from gate_tui.scenario.errors import Place, ScenarioError, count, quoted, reason_of, suggestion
from gate_tui.scenario.keys import Settings
from gate_tui.scenario.labels import Classes, label_of, listed_classes, sides_of
from gate_tui.scenario.logic_tools import divided_csv, logisim_text
from gate_tui.scenario.origin import Origin
from gate_tui.scenario.samples import Samples, forbid
from gate_tui.scenario.sheets import MISSING, Sheet, decoded, encoding_of, read_sheet

DATA_SETS = ("iris", "digits")
_COMMON_CLASS = 3  # beside classes of this many rows, a label on one row is taken for a slip


def data_samples(settings: Settings, origin: Origin) -> Samples:
    forbid(settings, ("outputs",), "data")
    node = settings["data"]
    name = values.scalar(node, "data")
    text = decoded(_content(node, name, origin), name, encoding_of(settings.get("encoding")))
    is_small = len(text) <= limits.FILE_BYTES
    table = logisim_text(text, name) if is_small and "|" in text and name.lower().endswith(".txt") else None
    if table is None:
        sheet = read_sheet(text, name)
        table = divided_csv(sheet) if is_small else None
    if table is not None:
        forbid(settings, ("inputs", "target", "classes"), "a truth table")
        return table
    return _data_set(sheet, settings, name.title() if is_bundled(node) else "")


def is_bundled(node: Node) -> bool:
    return values.word(values.scalar(node, "data")) in DATA_SETS


def _content(node: Node, name: str, origin: Origin) -> bytes:
    if is_bundled(node):
        return (Path(__file__).with_name("data") / f"{values.word(name)}.csv").read_bytes()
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


def _data_set(sheet: Sheet, settings: Settings, title: str) -> Samples:
    columns = choose_columns(sheet, settings)
    rows = len(sheet.head) if sheet.is_whole else max(sheet.text.count("\n"), sheet.text.count("\r"))
    if rows > limits.DATA_ROWS or rows * sheet.width > limits.DATA_CELLS:
        cause = f"the file is over the limit of {limits.DATA_ROWS:,} rows or {limits.DATA_CELLS:,} cells"
        raise ScenarioError(sheet.place(), cause, "Use fewer rows.")
    # Generously, since `classes` may keep few enough of the rows for exact arithmetic.
    most = (
        limits.INPUT_CELLS
        if "classes" in settings or "arithmetic" in settings
        else limits.EXACT_CELLS + 20 * len(columns.inputs)
    )
    cells = read_cells(sheet, columns, rows * len(columns.inputs) <= most)
    if len(cells.labels) > 100 * limits.OUTPUTS:
        raise _too_many(sheet, columns.names[columns.target], len(cells.labels))
    spellings = [label_of(label, sheet.place()) for label in cells.labels]
    by_case: dict[str, str] = {}
    for label in spellings:
        by_case.setdefault(label.casefold(), label)
    found = list(by_case.values())
    kept = listed_classes(settings["classes"], found) if "classes" in settings else found
    if len(kept) > limits.OUTPUTS:
        raise _too_many(sheet, columns.names[columns.target], len(kept))
    places = {label.casefold(): place for place, label in enumerate(kept)}
    codes = np.array([places.get(label.casefold(), -1) for label in spellings])[cells.codes]
    inputs, codes = (
        (cells.inputs, codes) if codes.min() >= 0 else (cells.inputs[codes >= 0], codes[codes >= 0])
    )
    sizes = np.bincount(codes, minlength=len(kept))
    if len(kept) > 2 and "classes" not in settings and sizes.min() == 1 and np.median(sizes) >= _COMMON_CLASS:
        cause = f"only one row has the label {quoted(kept[int(sizes.argmin())])}"
        raise ScenarioError(sheet.place(), cause, "Correct it, or list the labels to keep under `classes`.")
    if len(kept) == 1 and kept[0] not in ("0", "1", "-1"):
        raise ScenarioError(
            sheet.place(), f"every row has the label {quoted(kept[0])}", "Choose another `target`."
        )
    classes = Classes(kept)
    notes = [
        *columns.notes,
        *[f"Left out {count(cells.left_out, 'row')} with a missing value."] * bool(cells.left_out),
    ]
    if "classes" not in settings:
        notes += [
            f"{quoted(label)} is taken for a class; to leave its rows out, list the others under `classes`."
            for label in kept
            if label.lower() in MISSING and len(kept) > 2
        ]
    return Samples(
        tuple(cells.names),
        classes.outputs or (columns.names[columns.target] if sheet.header else "y",),
        inputs,
        sides_of(classes, codes),
        classes.names,
        classes.bipolar,
        f"{title}: {' or '.join(kept)}" if title and len(kept) == 2 else title,
        notes=tuple(notes),
        columns=cells.columns,
    )


def _too_many(sheet: Sheet, name: str, labels: int) -> ScenarioError:
    cause = f"{quoted(name)} has {labels:,} different labels, over the limit of {limits.OUTPUTS}"
    return ScenarioError(sheet.place(), cause, "Name the label column with `target`.")
