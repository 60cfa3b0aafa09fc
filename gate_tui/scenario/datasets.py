"""Samples from `data:`."""

import csv
from fractions import Fraction
from pathlib import Path

import numpy as np

from gate_tui.scenario import limits, values
from gate_tui.scenario.document import Node, check_size
from gate_tui.scenario.errors import Place, ScenarioError, count, quoted, suggestion
from gate_tui.scenario.keys import Settings
from gate_tui.scenario.logic_tools import divided_csv, logisim_text
from gate_tui.scenario.origin import Origin
from gate_tui.scenario.samples import NEGATIVE, POSITIVE, Samples, forbid
from gate_tui.scenario.sheets import csv_rows, decoded, delimiter_of, encoding_of

DATA_SETS = ("iris",)


def data_samples(settings: Settings, origin: Origin) -> Samples:
    forbid(settings, ("outputs",), "data")
    if not is_bundled(settings["data"]):
        return _truth_table(settings, origin)
    name = values.choice(settings["data"], "data", DATA_SETS)
    text = (Path(__file__).with_name("data") / f"{name}.csv").read_text(encoding="utf-8")
    header, *rows = csv.reader(text.splitlines())
    target = _column(settings["target"], "target", header) if "target" in settings else len(header) - 1
    classes = _classes(settings, list(dict.fromkeys(row[target] for row in rows)))
    rows = [row for row in rows if row[target] in classes]
    columns = [column for column, cell in enumerate(rows[0]) if column != target and values.is_number(cell)]
    if "inputs" in settings:
        columns = _input_columns(settings["inputs"], header, columns)
    return Samples(
        tuple(header[column] for column in columns),
        (header[target],),
        np.array([[Fraction(row[column]) for column in columns] for row in rows], dtype=object),
        np.array([[POSITIVE if row[target] == classes[1] else NEGATIVE] for row in rows], dtype=np.int8),
        classes,
        title=f"{name.title()}: {classes[0]} or {classes[1]}",
    )


def is_bundled(node: Node) -> bool:
    return values.word(values.scalar(node, "data")) in DATA_SETS


def _truth_table(settings: Settings, origin: Origin) -> Samples:
    node = settings["data"]
    name = values.scalar(node, "data")
    try:
        content = origin.read(origin.folder / name, limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        fix = suggestion(name, DATA_SETS, "Give a path relative to the scenario.")
        raise node.error(f"cannot read {quoted(name)} ({getattr(error, 'strerror', error)})", fix) from None
    check_size(content, name)
    text = decoded(content, name, encoding_of(settings.get("encoding")))
    samples = logisim_text(text, name) or divided_csv(csv_rows(text, name, delimiter_of(text)), name)
    if samples is None:
        raise ScenarioError(
            Place(name),
            "this is not a truth table",
            "It needs a header, and a | or an empty column before the outputs.",
        )
    forbid(settings, ("inputs", "target", "classes"), "a truth table")
    return samples


def _column(node: Node, what: str, header: list[str]) -> int:
    if values.is_number(values.scalar(node, what)):
        return values.whole(node, what, 1, len(header)) - 1
    return header.index(values.choice(node, what, header))


def _input_columns(node: Node, header: list[str], usable: list[int]) -> list[int]:
    columns: list[int] = []
    for item in values.items(node, "inputs", r"[,;]"):
        column = _column(item, "an input", header)
        if column in columns:
            raise item.error(f"inputs lists {quoted(header[column])} twice", "List it once.")
        if column not in usable:
            raise item.error(
                f"{quoted(header[column])} is the target, or holds text", "Take it out of inputs."
            )
        columns.append(column)
    if not columns:
        raise node.error("inputs lists no column", f"List some, as in [{header[usable[0]]}].")
    return columns


def _classes(settings: Settings, found: list[str]) -> tuple[str, str]:
    node = settings.get("classes")
    kept = (
        [values.choice(item, "a class", found) for item in values.items(node, "classes")] if node else found
    )
    if len(kept) != 2 or kept[0] == kept[1]:
        raise (node or settings["data"]).error(
            f"a neuron tells two classes apart, and this has {count(len(set(kept)), 'label')}",
            f"Choose two, as in 'classes: [{found[0]}, {found[1]}]'.",
        )
    return kept[0], kept[1]
