"""A circuit's truth table: what its wires carry for each row, beside what is wanted."""

from rich.cells import cell_len

from gate_tui.data.logic.circuits import BITS
from gate_tui.i18n import tr
from gate_tui.maths.notation import pretty
from gate_tui.scene import Scene, Wiring
from gate_tui.text.lines import Box, Line, padded, plain, titled
from gate_tui.text.palette import HIGHLIGHT
from gate_tui.text.tables import Column, position_in, table_lines, tabulated, window
from gate_tui.text.theme import CROSS, Look
from gate_tui.views.circuit import SIGNAL_TEXTS, wiring_of
from gate_tui.views.samples import row_locator
from gate_tui.views.spots import RowSpot


def circuit_table(scene: Scene, width: int, height: int, look: Look) -> Box:
    view = wiring_of(scene)
    circuit, samples = view.circuit, view.circuit.scenario.samples
    if circuit.scenario.rows >= height and (box := _sideways(view, width, height, look)):
        return box
    rows = window(circuit.scenario.rows, height - 1, view.row, scene.scroll)
    # Where room is short, the inner wires go first, but for the chosen gate's; and then the inputs.
    needs = {circuit.names[view.gate]: 2} | dict.fromkeys(samples.input_names, 1)
    columns = [
        Column(
            pretty(name),
            [SIGNAL_TEXTS[int(signal[row])] for row in rows],
            least=2,
            need=needs.get(name, 3),
            role="input" if name in samples.input_names else "",
        )
        for name, signal in circuit.signals.items()
        if name not in samples.output_gates
    ]
    for name, given in zip(samples.output_names, circuit.outputs.T, strict=True):
        columns.append(
            Column(pretty(name), [SIGNAL_TEXTS[int(given[row])] for row in rows], 2, role="strong")
        )
    if samples.has_a_target:
        wanted = [",".join(BITS[side] for side in samples.sides[row].tolist()) for row in rows]
        columns.append(Column(f" {tr('wanted')}", wanted, need=int(len(samples.output_names) > 1)))
    crosses = {place: (look.marker(CROSS), "wrong") for place, row in enumerate(rows) if circuit.wrong[row]}
    table = tabulated(columns, width - 3, look)
    lines = table_lines(table, [view.row - rows.start], crosses)
    footer = position_in(rows, len(samples.inputs), tr("rows"))
    return titled(tr("What each wire carries"), lines, footer, row_locator(rows, table))


def _sideways(view: Wiring, width: int, height: int, look: Look) -> Box | None:
    """Gives each row a column, so that a low panel shows them all. Returns None if they do not fit."""
    circuit, samples = view.circuit, view.circuit.scenario.samples
    rows, cell = range(circuit.scenario.rows), len(samples.input_names) + 1
    inputs, margin = " ".join(map(pretty, samples.input_names)), width - len(rows) * cell
    if margin < cell_len(tr("wanted")) + 1 or 1 + 2 * len(samples.output_names) > height:
        return None

    def line(label: str, role: str, cells: list[tuple[str, str]]) -> Line:
        spaced = (span for text, kind in cells for span in ((" ", ""), (text.center(cell - 1), kind)))
        return (*padded(plain(label, role), margin, look), *spaced)

    bits = [(f"{row:0{cell - 1}b}", HIGHLIGHT if row == view.row else "input") for row in rows]
    lines, misses = [line(inputs, "quiet", bits)], circuit.misses
    for output, name in enumerate(samples.output_names):
        texts = [SIGNAL_TEXTS[value] for value in circuit.outputs[:, output].tolist()]
        given = [
            (f" {text}{look.marker(CROSS)}", "wrong") if misses[row, output] else (text, "strong")
            for row, text in enumerate(texts)
        ]
        lines.append(line(pretty(name), "strong", [(text[-cell + 1 :], role) for text, role in given]))
        if samples.has_a_target:
            wanted = [(BITS[side], "") for side in samples.sides[:, output].tolist()]
            lines.append(line(f" {tr('wanted')}", "quiet", wanted))
    return titled(
        tr("What the circuit gives"),
        lines,
        at=lambda column, _: RowSpot(row) if (row := (column - margin) // cell) in rows else None,
    )
