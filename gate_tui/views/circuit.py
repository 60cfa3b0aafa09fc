"""A circuit: its wiring with live signals, and its truth table."""

from gate_tui.explain.circuit import gate_state
from gate_tui.explain.probe import probed
from gate_tui.explain.steps import input_names, reading_text
from gate_tui.i18n import tr
from gate_tui.maths.notation import assignment, pretty
from gate_tui.maths.numbers import show
from gate_tui.maths.statement import Clause, Statement, say
from gate_tui.scene import Scene, Wiring
from gate_tui.text.lines import Box, indented, plain, titled, wrapped
from gate_tui.text.tables import Column, position_in, scrolled, table_lines, tabulated, window
from gate_tui.text.theme import CROSS, Look
from gate_tui.training.circuit import UNDECIDED
from gate_tui.training.epochs import Outcome
from gate_tui.training.scenario import Scenario
from gate_tui.views.diagrams.routing import Part, Spacing, laid_out
from gate_tui.views.diagrams.wiring import Diagram, Signal, Unit, drawn, windowed
from gate_tui.views.samples import row_locator
from gate_tui.views.spots import WireSpot

_VALUES = {1: "1", 0: "0", UNDECIDED: "?"}
_DIGITS, _LONGEST_KIND = 3, 10


def circuit_view(scene: Scene, width: int, height: int, look: Look) -> Box:
    view = _wiring_of(scene)
    circuit, samples = view.circuit, view.circuit.scenario.samples
    signals = {
        name: Signal(pretty(name), _VALUES[int(values[view.row])], values[view.row] == 1)
        for name, values in circuit.signals.items()
    }
    names = list(signals)
    units = [_unit(scene, gate) for gate in range(len(circuit.moments))]
    outputs = {name: signals[name] for name in samples.output_names}
    drawing = drawn(
        Diagram(samples.input_names, units, outputs, signals, names[view.cursor]), width, height, look
    )
    shown = windowed(drawing, names[view.cursor], width, height, scene.scroll)

    def at(column: int, row: int) -> WireSpot | None:
        for name, (columns, rows) in drawing.areas.items():
            if column + shown.left in columns and row + shown.top in rows:
                return WireSpot(names.index(name))
        return None

    if shown.more:
        footer = plain(tr("More {arrows}   Choose a gate with ↑ ↓ to move there", arrows=shown.more), "key")
    else:
        footer = plain(
            tr("Double wires carry 1 and single ones 0. Each is multiplied by its weight."), "quiet"
        )
    return titled(tr("Wiring"), shown.lines, footer, at)


def least_rows(circuit: Scenario) -> int:
    """Returns about the height that its wiring needs."""
    parts = [Part(name, ()) for name in circuit.samples.input_names]
    for gate in circuit.gates:
        wires = gate.samples.input_names
        parts.append(Part(gate.samples.output_names[0], wires, height=max(2, len(wires)) + 2))
    return laid_out(tuple(parts), Spacing(1, 0, 1)).height


def _unit(scene: Scene, gate: int) -> Unit:
    view = _wiring_of(scene)
    moment, inputs = view.circuit.moments[gate], view.circuit.carried(gate, view.row)
    neuron, notation = moment.neurons[0], moment.scenario.notation
    z = (
        None
        if inputs is None or scene.coming
        else show(moment.scenario.z_of(moment.neurons, moment.scenario.fed(inputs[None]))[0, 0], _DIGITS)
    )
    state = (f" {gate_state(moment)}", "right" if moment.outcome is Outcome.CONVERGED else "quiet")
    return Unit(
        view.circuit.names[gate],
        ((_label(view, gate), "title"), state),
        moment.scenario.samples.input_names,
        [
            f"×({text})" if "-" in (text := str(show(weight, _DIGITS))) else f"×{text}"
            for weight in neuron.weights
        ],
        assignment(notation.bias_symbol, show(notation.bias_or_threshold(neuron), _DIGITS)),
        "z=?" if z is None else assignment("z", z),
    )


def _label(view: Wiring, gate: int) -> str:
    """Returns a gate's kind, or its name if it is a longer expression."""
    kind = view.circuit.scenario.samples.gates[gate].kind
    return kind if len(kind) <= _LONGEST_KIND else pretty(view.circuit.names[gate])


def gate_view(scene: Scene, width: int, height: int, look: Look) -> Box:
    """Works out the chosen gate's z, for what its wires carry."""
    view = _wiring_of(scene)
    if scene.coming:
        statements = [say(tr("Hidden until the step is revealed."), role="quiet")]
    elif (inputs := view.circuit.carried(view.gate, view.row)) is None:
        statements = [say(tr("One of its wires is undecided, so it has no answer."))]
    else:
        _, *statements = probed(scene.scenario, scene.moment.neurons, inputs, 0, 4, on_screen=True)
        carried = ", ".join(
            f"{name}={bit}" for name, bit in zip(input_names(scene.scenario), inputs, strict=True)
        )
        statements.insert(0, Statement((Clause(tr("It gets"), "strong"), Clause(carried, "input"))))
    statements += (
        [say(tr("Its goal: {reading}", reading=reading_text(scene.scenario, 0)), role="quiet")]
        if height > 5
        else []
    )
    title = tr("Inside the {name} gate", name=_label(view, view.gate))
    return scrolled(titled(title, indented(wrapped(statements, width - 1, look))), height, scene.scroll)


def circuit_table(scene: Scene, width: int, height: int, look: Look) -> Box:
    view = _wiring_of(scene)
    circuit, samples = view.circuit, view.circuit.scenario.samples
    rows = window(len(samples.inputs), height - 1, view.row, scene.scroll)
    # Where room is short, the inner wires go first, and then the inputs.
    needs = dict.fromkeys(samples.input_names, 1) | dict.fromkeys(samples.output_names, 0)
    columns = [
        Column(
            pretty(name),
            [_VALUES[int(signal[row])] for row in rows],
            least=2,
            need=needs.get(name, 2),
            role="input" if name in samples.input_names else "",
        )
        for name, signal in circuit.signals.items()
    ]
    wanted = [",".join(str(int(side > 0)) for side in samples.sides[row]) for row in rows]
    columns.append(Column(f" {tr('wanted')}", wanted, need=int(len(samples.output_names) > 1)))
    crosses = {place: (look.marker(CROSS), "wrong") for place, row in enumerate(rows) if circuit.wrong[row]}
    table = tabulated(columns, width - 3, look)
    lines = table_lines(table, [view.row - rows.start], crosses)
    footer = position_in(rows, len(samples.inputs), tr("rows"))
    return titled(tr("What each wire carries"), lines, footer, row_locator(rows, table))


def _wiring_of(scene: Scene) -> Wiring:
    assert scene.wiring
    return scene.wiring
