"""A circuit: its wiring with live signals, and the sum inside one gate."""

from gate_tui.explain.circuit import gate_state, lack_of_wires
from gate_tui.explain.probe import probed
from gate_tui.explain.steps import input_names, reading_text
from gate_tui.i18n import tr
from gate_tui.maths.notation import assignment, pretty
from gate_tui.maths.numbers import show
from gate_tui.maths.statement import Clause, Statement, say
from gate_tui.scene import Scene, Wiring
from gate_tui.text.lines import Box, indented, plain, titled, wrapped
from gate_tui.text.tables import scrolled
from gate_tui.text.theme import Look
from gate_tui.training.circuit import UNDECIDED
from gate_tui.training.epochs import Outcome
from gate_tui.training.scenario import Scenario
from gate_tui.views.diagrams.routing import Part, Spacing, laid_out
from gate_tui.views.diagrams.wiring import Diagram, Output, Signal, Unit, drawn, windowed
from gate_tui.views.spots import OutputSpot, WireSpot

SIGNAL_TEXTS = {1: "1", 0: "0", UNDECIDED: "?"}
_NO_SIGNAL = Signal("", SIGNAL_TEXTS[UNDECIDED], False)
_DIGITS, _LONGEST_KIND = 3, 10


def circuit_view(scene: Scene, width: int, height: int, look: Look) -> Box:
    view = wiring_of(scene)
    circuit, samples = view.circuit, view.circuit.scenario.samples
    signals = {
        name: Signal(pretty(name), SIGNAL_TEXTS[int(values[view.row])], values[view.row] == 1)
        for name, values in circuit.signals.items()
    }
    names = list(signals)
    units = [_unit(scene, gate) for gate in range(len(circuit.moments))]
    outputs = [
        Output(gate, (signals[gate] if gate else _NO_SIGNAL)._replace(label=pretty(name)))
        for name, gate in zip(samples.output_names, samples.output_gates, strict=True)
    ]
    drawing = drawn(
        Diagram(samples.input_names, units, outputs, signals, names[view.cursor]), width, height, look
    )
    shown = windowed(drawing, names[view.cursor], width, height, scene.scroll)

    spots: list[tuple[tuple[range, range], WireSpot | OutputSpot]] = [
        *((area, WireSpot(names.index(name))) for name, area in drawing.areas.items()),
        *zip(drawing.output_areas, map(OutputSpot, samples.output_names), strict=True),
    ]

    def at(column: int, row: int) -> WireSpot | OutputSpot | None:
        column, row = column + shown.left, row + shown.top
        return next((spot for (columns, rows), spot in spots if column in columns and row in rows), None)

    if shown.more and view.is_being_built:
        footer = plain(tr("More {arrows}   Choose a neuron with n to move there", arrows=shown.more), "key")
    elif view.is_being_built:
        footer = plain(tr("Double wires carry 1. A mouse can drag a wire from one part to another."), "quiet")
    elif shown.more:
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
        parts.append(Part(gate.samples.output_names[0], wires, height=max(2, len(wires)) + 2, is_box=True))
    return laid_out(tuple(parts), Spacing(1, 0, 1)).height


def _unit(scene: Scene, gate: int) -> Unit:
    view = wiring_of(scene)
    moment, inputs = view.circuit.moments[gate], view.circuit.carried(gate, view.row)
    neuron, notation = moment.neurons[0], moment.scenario.notation
    z = (
        None
        if inputs is None or scene.coming
        else show(moment.scenario.z_of(moment.neurons, moment.scenario.fed(inputs[None]))[0, 0], _DIGITS)
    )
    state = (
        f" {gate_state(view.circuit, gate)}",
        "right" if moment.outcome is Outcome.CONVERGED else "quiet",
    )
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
    """Returns a gate's kind, or its name if it is a longer expression or is set by hand."""
    kind = view.circuit.definitions[gate].kind
    return kind if 0 < len(kind) <= _LONGEST_KIND else pretty(view.circuit.names[gate])


def gate_view(scene: Scene, width: int, height: int, look: Look) -> Box:
    """Works out the chosen gate's z, for what its wires carry."""
    view = wiring_of(scene)
    if scene.coming:
        statements = [say(tr("Hidden until the step is revealed."), role="quiet")]
    elif not (definition := view.circuit.definitions[view.gate]).is_wired:
        statements = [say(lack_of_wires(pretty(view.circuit.names[view.gate]), definition))]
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
        if height > 5 and scene.scenario.samples.readings
        else []
    )
    title = tr("Inside the {name} gate", name=_label(view, view.gate))
    return scrolled(titled(title, indented(wrapped(statements, width - 1, look))), height, scene.scroll)


def wiring_of(scene: Scene) -> Wiring:
    assert scene.wiring
    return scene.wiring
