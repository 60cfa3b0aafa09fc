"""Where a circuit's training stands."""

from gate_tui import limits
from gate_tui.data.logic.definitions import Definition
from gate_tui.data.logic.named_gates import usual_inputs
from gate_tui.i18n import to_translate, tr, tr_n
from gate_tui.maths.notation import pretty
from gate_tui.maths.statement import Statement, listing, n_rows, say
from gate_tui.training.circuit import Circuit
from gate_tui.training.epochs import Outcome

_STATES = {
    Outcome.CONVERGED: to_translate("learned"),
    Outcome.CYCLE: to_translate("cycles"),
    Outcome.MAX_EPOCHS: to_translate("gave up"),
    Outcome.DIVERGED: to_translate("diverged"),
    Outcome.UNTRAINED: to_translate("untrained"),
}


def circuit_standing(circuit: Circuit) -> Statement:
    rows, wrong = n_rows(circuit.scenario.rows), int(circuit.wrong.sum())
    if wrong:
        tally = tr("The circuit gets {wrong:,} of {rows} wrong.", wrong=wrong, rows=rows)
    elif circuit.scenario.samples.has_a_target:
        tally = tr("The circuit gets all {rows} right.", rows=rows)
    else:
        tally = tr("Every gate is set by hand, and no table is wanted.")
    if circuit.outcome and circuit.failed_gates:
        failed = listing([circuit.names[gate] for gate in circuit.failed_gates])
        kinds = {circuit.definitions[gate].kind for gate in circuit.failed_gates}
        if kinds in ({"XOR"}, {"XNOR"}):
            tally = tr("No single neuron can learn {gate}.", gate=kinds.pop()) + f" {tally}"
        return say(tr("Not learned: {gates}. {tally}", gates=failed, tally=tally), role="wrong")
    role = "right" if circuit.outcome and circuit.scenario.samples.has_a_target and not wrong else ""
    if all(moment.outcome is Outcome.CONVERGED for moment in circuit.moments):
        return say(tr("Every gate has converged. {tally}", tally=tally), role=role)
    return say(tally, role=role)


def loose_ends(circuit: Circuit) -> list[Statement]:
    """Names what is not yet connected, the most pressing first."""
    samples, texts = circuit.scenario.samples, []
    for name, definition in zip(circuit.names, circuit.definitions, strict=True):
        if not definition.is_wired:
            texts.append(lack_of_wires(name, definition))
    if dangling := [
        name for name, gate in zip(samples.output_names, samples.output_gates, strict=True) if not gate
    ]:
        texts.append(
            tr_n(
                "No neuron gives the output {names} yet.",
                "No neuron gives the outputs {names} yet.",
                len(dangling),
                names=listing(dangling),
            )
        )
    if idle := circuit.idle_gates:
        texts.append(
            tr_n(
                "{names} feeds no neuron and gives no output.",
                "{names} feed no neuron and give no output.",
                len(idle),
                names=listing(idle),
            )
        )
    return [say(text, role="note") for text in texts]


def lack_of_wires(name: str, definition: Definition) -> str:
    if not definition.wires:
        return tr("{name} has no wires yet, so it gives nothing.", name=name)
    if definition.kind == "NOT":
        return tr("{name} can learn NOT only with just one wire.", name=name)
    fields = {"name": name, "gate": definition.kind, "n": usual_inputs(definition.kind)}
    return tr("{name} needs at least {n} wires to learn {gate}.", **fields)


def gate_state(circuit: Circuit, gate: int) -> str:
    moment, definition = circuit.moments[gate], circuit.definitions[gate]
    if not definition.is_wired:
        return tr("unwired")
    if not definition.kind:
        return tr("by hand")
    if moment.outcome:
        return tr(_STATES[moment.outcome])
    return tr("step {n}", n=moment.number) if moment.number else tr("untrained")


def gate_role(circuit: Circuit, gate: int) -> str:
    """Says what a neuron does, and which output it gives."""
    name, kind, samples = circuit.names[gate], circuit.definitions[gate].kind, circuit.scenario.samples
    role = (
        tr("{name} learns {gate}", name=name, gate=kind) if kind else tr("{name} is set by hand", name=name)
    )
    outputs = [
        output
        for output, giver in zip(samples.output_names, samples.output_gates, strict=True)
        if giver == name
    ]
    if outputs == [name]:
        role = tr("{role}; is an output", role=role)
    elif outputs:
        role = tr("{role}; gives {outputs}", role=role, outputs=listing(outputs))
    return pretty(role)


def gate_listing(circuit: Circuit) -> list[Statement]:
    """Describes every neuron in words, for line mode."""
    lines = []
    for gate, moment in enumerate(circuit.moments):
        wires = pretty(", ".join(moment.scenario.samples.input_names)) or tr("none")
        fields = {
            "wires": wires,
            "values": moment.scenario.notation.parameters(moment.neurons[0], limits.GATE_INPUTS),
        }
        lines.append(say(tr("{role}. Wires: {wires}. {values}", role=gate_role(circuit, gate), **fields)))
    return lines
