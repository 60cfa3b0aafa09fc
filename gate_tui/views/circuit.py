"""A circuit: its wiring with live signals, and its truth table."""

import numpy as np

from gate_tui.explain.circuit import gate_state
from gate_tui.i18n import tr
from gate_tui.maths.notation import pretty
from gate_tui.scene import Scene, Wiring
from gate_tui.text.lines import Box, Line, Span, shortened, titled
from gate_tui.text.tables import Column, position_in, table_lines, tabulated, window
from gate_tui.text.theme import Look
from gate_tui.training.circuit import UNDECIDED
from gate_tui.training.epochs import Outcome

_VALUES = {1: ("1", "positive"), 0: ("0", "negative"), UNDECIDED: ("?", "quiet")}


def wiring(scene: Scene, width: int, height: int, look: Look) -> Box:
    """Each signal runs down a rail. A gate reads the rails where its wire shows their values."""
    view = _wiring_of(scene)
    circuit = view.circuit
    inputs = circuit.scenario.samples.input_names
    wires = [moment.scenario.samples.input_names for moment in circuit.moments]
    values = {name: _VALUES[int(signal[view.row])] for name, signal in circuit.signals.items()}
    rails = _rails([*inputs, *circuit.names], [()] * len(inputs) + wires)
    count = max(rails.values(), default=0) + 1
    gap = 2 if 3 * count + 30 <= width else 1
    live: dict[int, str] = {}
    lines: list[Line] = []
    focus = 0

    def across(start: int, marks: dict[int, Span]) -> Line:
        spans: list[Span] = []
        for rail in range(count):
            passing = (
                ("│" if rail < start else "┼", values[live[rail]][1])
                if rail in live
                else (" " if rail < start else "─", "")
            )
            spans += [marks.get(rail, passing), ((" " if rail < start else "─") * gap, "")]
        return tuple(spans)

    for index, name in enumerate((*inputs, *circuit.names)):
        gate = index - len(inputs)
        pointer = ("►" if index == view.cursor else " ", "key")
        signal = ((shortened(pretty(name), 12, look), "strong"), (" = ", ""), values[name])
        focus = len(lines) if index == view.cursor else focus
        if gate < 0:
            start = rails.get(name, count)
            hint = (f"  {tr('key {n}', n=index + 1)}" if index < 9 else "", "quiet")
            lines.append((pointer, *across(start, {start: ("┌", values[name][1])}), (" ", ""), *signal, hint))
        else:
            taps = {rails[wire]: values[wire] for wire in wires[gate]}
            moment = circuit.moments[gate]
            label = (
                f"[{circuit.scenario.samples.gates[gate].kind}]",
                "selected" if gate == view.gate else "strong",
            )
            state = (f" {gate_state(moment)}", "right" if moment.outcome is Outcome.CONVERGED else "quiet")
            lines.append((pointer, *across(min(taps), taps), ("►", ""), label, state))
            needed = {wire for later in wires[gate + 1 :] for wire in later}
            live = {rail: wire for rail, wire in live.items() if wire in needed}
            start = rails.get(name, count)
            is_output = name in circuit.scenario.samples.output_names
            turn = "  └► " if name not in rails else "──┴► " if is_output else "──┘ "
            lines.append(((" ", ""), *across(start, {start: ("┌", values[name][1])}), (turn, ""), *signal))
        if name in rails:
            live[rails[name]] = name
    shown = window(len(lines), height, focus)
    footer = position_in(shown, len(lines), tr("lines"))
    return titled(tr("Wiring, with the weights as they are"), lines[shown.start : shown.stop], footer)


def circuit_table(scene: Scene, width: int, height: int, look: Look) -> Box:
    view = _wiring_of(scene)
    circuit, samples = view.circuit, view.circuit.scenario.samples
    rows = window(len(samples.inputs), height - 1, view.row)
    # Where room is short, the inner wires go first, and then the inputs.
    needs = dict.fromkeys(samples.input_names, 1) | dict.fromkeys(samples.output_names, 0)
    columns = [
        Column(pretty(name), [_VALUES[int(signal[row])][0] for row in rows], need=needs.get(name, 2))
        for name, signal in circuit.signals.items()
    ]
    for name, sides in zip(samples.output_names, samples.sides.T, strict=True):
        heading, need = (
            (tr("want {name}", name=name), 3) if len(samples.output_names) > 1 else (tr("wanted"), 0)
        )
        columns.append(Column(heading, [str(int(sides[row] > 0)) for row in rows], need=need))
    crossed = np.flatnonzero(circuit.wrong[rows.start : rows.stop]).tolist()
    lines = table_lines(tabulated(columns, width - 3, look), look, [view.row - rows.start], crossed)
    return titled(tr("What each wire carries"), lines, position_in(rows, len(samples.inputs), tr("rows")))


def _wiring_of(scene: Scene) -> Wiring:
    assert scene.wiring
    return scene.wiring


def _rails(names: list[str], wires: list[tuple[str, ...]]) -> dict[str, int]:
    """Chooses a rail for each signal that is read, reusing those whose signal is read no more."""
    rails: dict[str, int] = {}
    for index, name in enumerate(names):
        needed = {wire for later in wires[index + 1 :] for wire in later}
        if name in needed:
            taken = {rail for other, rail in rails.items() if other in needed}
            rails[name] = min(set(range(len(taken) + 1)) - taken)
    return rails
