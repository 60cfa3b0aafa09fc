"""A circuit: its wiring with live signals, its truth table, and the plane that a gate sees."""

from fractions import Fraction

import numpy as np
from msgspec.structs import replace

from gate_tui.data.logic.named_gates import all_rows
from gate_tui.explain.circuit import gate_state
from gate_tui.figures.boundary import boundary
from gate_tui.i18n import tr
from gate_tui.maths.neuron import DONT_CARE, NEGATIVE, POSITIVE
from gate_tui.maths.notation import point, pretty
from gate_tui.scene import Overlay, Scene, Wiring
from gate_tui.text.lines import Box, Line, Span, plain, shortened, titled
from gate_tui.text.tables import Column, position_in, table_lines, tabulated, window
from gate_tui.text.theme import Look
from gate_tui.training.circuit import UNDECIDED
from gate_tui.training.epochs import Outcome
from gate_tui.training.timeline import Timeline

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


def hidden_plane(scene: Scene, width: int, height: int, look: Look) -> Box:
    """The circuit's rows where a later gate sees them: at the outputs of the gates before it."""
    view = _wiring_of(scene)
    circuit = view.circuit
    later = [
        gate
        for gate, moment in enumerate(circuit.moments)
        if set(moment.scenario.samples.input_names) & set(circuit.names)
    ]
    gate = view.gate if view.gate in later or not later else later[-1]
    moment = circuit.moments[gate]
    own = moment.scenario
    seen = np.column_stack([circuit.signals[wire] for wire in own.samples.input_names])
    decided = np.flatnonzero((seen != UNDECIDED).all(axis=1))
    # Two unlabelled corners hold the axes still.
    bits = np.vstack((seen[decided], all_rows(1).repeat(seen.shape[1], axis=1)))
    should_give = circuit.scenario.samples.gates[gate].should_give[decided]
    sides = np.append(np.where(should_give, POSITIVE, NEGATIVE), [DONT_CARE] * 2).astype(np.int8)
    inputs = np.where(bits, np.array(Fraction(1)), np.array(Fraction(0)))
    mapped = replace(
        own,
        samples=replace(own.samples, inputs=inputs, sides=sides[:, None]),
        inputs=own.fed(inputs),
        start=moment.neurons,
    )
    given = circuit.scenario.samples.inputs
    labels = {
        index: "".join(map(str, given[row])) if given.shape[1] > 2 else point(given[row])
        for index, row in enumerate(decided[:64])
    }
    current = tuple(np.flatnonzero(decided == view.row).tolist())
    overlay = Overlay(rows=current, rows_label="input", labels=labels, hides_unlabelled=True)
    box = boundary(
        Scene(Timeline(mapped).start, axes=scene.axes if gate == view.gate else (0, 1), overlay=overlay),
        width,
        height,
        look,
    )
    title = f"Hidden layer, as {circuit.names[gate]} sees it" if later else f"What {circuit.names[gate]} sees"
    return box._replace(title=plain(title, "title"))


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
