"""Truth tables exported by Logisim-evolution, Digital and Logic Friday."""

import re
from fractions import Fraction
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from gate_tui import limits
from gate_tui.data.logic.named_gates import all_rows
from gate_tui.data.samples import Samples
from gate_tui.data.tables.sheets import RULE, Sheet, column_of
from gate_tui.errors import Place, ScenarioError, count, quoted
from gate_tui.maths.neuron import DONT_CARE, NEGATIVE, POSITIVE
from gate_tui.parsing import values
from gate_tui.parsing.node import Node

_BUS = re.compile(r"(.+)\[(\d{1,3})\.\.(\d{1,3})\]")
_COLUMN_NAME = re.compile(r"[^\W\d][\w'.]*(\[\d+(\.\.\d+)?\])?")
_BITS = {"0": "0", "f": "0", "false": "0", "1": "1", "t": "1", "true": "1", "x": "x", "-": "x"}


class BitRow(NamedTuple):
    inputs: str  # of 0, 1 and x
    outputs: str
    place: Place


def logisim_text(text: str, source: str) -> Samples | None:
    """Reads Logisim's text export. Returns None if no line looks like its header: names, a bar, names."""
    lines = [
        (Place(source, number), [side.split() for side in content.split("|")])
        for number, line in enumerate(text.splitlines(), 1)
        if (content := line.partition("#")[0].strip()) and not RULE.fullmatch(content)
    ]
    headers = (
        index
        for index, ((_, sides), (_, below)) in enumerate(pairwise(lines))
        if len(sides) == 2 == len(below)
        and all(side and all(map(_COLUMN_NAME.fullmatch, side)) for side in sides)
    )
    start = next(headers, None)
    if start is None:
        return None
    place, header = lines[start]
    buses = [[_bit_names(name) for name in side] for side in header]
    inputs, outputs = _checked(
        [[name for bus in side for name in bus] for side in buses], len(lines) - start - 1, place
    )
    rows = []
    for place, sides in lines[start + 1 :]:
        if [len(side) for side in sides] != [len(side) for side in header]:
            shape = f"{count(len(header[0]), 'value')}, a | and {count(len(header[1]), 'value')}"
            raise ScenarioError(place, "this row does not match the header", f"Write {shape}.")
        left, right = (
            "".join([_bus_bits(cell, len(bus), place) for cell, bus in zip(*pair, strict=True)])
            for pair in zip(sides, buses, strict=True)
        )
        rows.append(BitRow(left, right, place))
    return _samples(inputs, outputs, rows, condensed=False)


def divided_csv(sheet: Sheet) -> Samples | None:
    """Reads an exported CSV. Returns None unless a column of bars, or an empty one, divides bits from bits."""
    cells = [[cell.lower() for cell in column_of(sheet.head, column)] for column in range(sheet.width)]
    filled = [column for column in range(sheet.width) if set(cells[column]) - {"", "|"}]
    dividers = [column for column in range(filled[0], filled[-1]) if column not in filled] if filled else []
    if len(dividers) != 1:
        return None
    bits = [_plain(cell) in _BITS for column in filled for cell in cells[column]]
    condensed = "|" not in cells[dividers[0]]
    if condensed and 4 * sum(bits) < 3 * len(bits):
        return None
    place = sheet.place((sheet.header or sheet.head[0]).line)
    if sheet.header is None:
        raise ScenarioError(
            place, "the truth table has no header", "Put the names of the inputs and outputs above it."
        )
    sides = slice(filled[0], dividers[0]), slice(dividers[0] + 1, filled[-1] + 1)
    names = [[bit for cell in sheet.header.cells[side] if cell for bit in _bit_names(cell)] for side in sides]
    if [len(side) for side in names] != [side.stop - side.start for side in sides] or any(
        sheet.header.cells[sides[1].stop :]
    ):
        raise ScenarioError(
            place,
            "the header and the columns do not match",
            "Give each bit a name, and each name its values.",
        )
    body = list(islice(sheet.records(), limits.TABLE_ROWS + 1))
    inputs, outputs = _checked(names, len(body), place)
    rows = []
    for line, row in body:
        place = sheet.place(line)
        if len(row) < sides[1].stop or any(row[sides[1].stop :]):
            raise ScenarioError(place, "this row does not match the header", "Give every row the same cells.")
        left, right = ("".join([_bus_bits(_plain(cell), 1, place) for cell in row[side]]) for side in sides)
        rows.append(BitRow(left, right, place))
    return _samples(inputs, outputs, rows, condensed)


def _plain(cell: str) -> str:
    """Turns a spreadsheet's 1.0 into 1."""
    if cell in _BITS or not values.is_number(cell):
        return cell
    return {0.0: "0", 1.0: "1"}.get(float(values.typed(cell)), cell) if "/" not in cell else cell


def _bit_names(name: str) -> list[str]:
    """Returns a bus's bits, the high one first."""
    bus = _BUS.fullmatch(name)
    if bus is None:
        return [name]
    high, low = int(bus[2]), int(bus[3])
    return [f"{bus[1]}[{bit}]" for bit in range(max(high, low), min(high, low) - 1, -1)]


def _checked(names: list[list[str]], rows: int, place: Place) -> tuple[tuple[str, ...], tuple[str, ...]]:
    if rows > limits.TABLE_ROWS or rows * sum(map(len, names)) > limits.TABLE_CELLS:
        raise ScenarioError(place, "the table is over the limit on rows or cells", "Export a smaller one.")
    inputs, outputs = (
        values.names(Node([Node(name, place) for name in side], place), what, most)
        for side, what, most in zip(
            names, ("inputs", "outputs"), (limits.GATE_INPUTS, limits.OUTPUTS), strict=True
        )
    )
    return inputs, outputs


def _bus_bits(cell: str, width: int, place: Place) -> str:
    """Binary if the value is as long as the bus is wide, else hexadecimal."""
    text = cell.lower()
    if text in _BITS and (width == 1 or _BITS[text] == "x"):
        return _BITS[text] * width
    if len(text) == width and set(text) <= set("01x-"):
        return text.replace("-", "x")
    if width > 1 and re.fullmatch(r"[0-9a-fx-]{1,80}", text := text.removeprefix("0x") or text):
        bits = "".join("xxxx" if digit in "x-" else f"{int(digit, 16):04b}" for digit in text).zfill(width)
        if "1" not in bits[:-width]:
            return bits[-width:]
    raise ScenarioError(
        place, f"{quoted(cell)} is not a value of {count(width, 'bit')}", "Write 0 or 1, or x for don't care."
    )


def _samples(
    inputs: tuple[str, ...], outputs: tuple[str, ...], rows: list[BitRow], condensed: bool
) -> Samples:
    """In the condensed form rows may overlap, a 1 wins, and a missing row is 0."""
    codes = np.arange(2 ** len(inputs))
    # For each combination of inputs and each output: whether any row says 0, says 1, says x.
    said = np.zeros((3, len(codes), len(outputs)), dtype=bool)
    order: dict[int, None] = {}
    spread = 0
    for row in rows:
        value = int(row.inputs.replace("x", "0"), 2)
        covered = codes[value : value + 1]
        if "x" in row.inputs:
            covered = codes[codes & int(row.inputs.replace("0", "1").replace("x", "0"), 2) == value]
        if (spread := spread + len(covered) * (len(outputs) + 16)) > limits.SPREAD_CELLS:
            raise ScenarioError(row.place, "the rows overlap past the limit", "Export the table in full.")
        cells = np.frombuffer(row.outputs.encode(), dtype=np.uint8)
        said[:, covered] |= (cells == np.frombuffer(b"01x", dtype=np.uint8)[:, None])[:, None]
        order[value] = None
    zero, one, free = said
    sides = np.where(one, POSITIVE, np.where(free & ~zero, DONT_CARE, NEGATIVE)).astype(np.int8)
    if not condensed and (clash := np.flatnonzero((zero & one).any(axis=1))).size:
        raise ScenarioError(
            Place(rows[0].place.source),
            f"rows disagree on the inputs {clash[0]:0{len(inputs)}b}",
            "Keep one of them.",
        )
    is_whole = len(order) == len(codes)
    kept = list(order) if is_whole else codes[condensed | said.any(axis=(0, 2))]
    table = np.where(all_rows(len(inputs))[kept], np.array(Fraction(1)), np.array(Fraction(0)))
    return Samples(inputs, outputs, table, sides[kept])
