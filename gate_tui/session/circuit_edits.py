"""Edits to a circuit, each as the settings that make it. A bad one raises ScenarioError."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import count

from gate_tui import limits
from gate_tui.analysis.remedies import circuit_for
from gate_tui.data.logic.circuits import BITS, in_counting_order, suits_a_circuit, wanted_columns
from gate_tui.data.logic.definitions import Definition, HandSet, definition_of
from gate_tui.data.logic.expressions import Expression, is_plain_name, parse_expression
from gate_tui.data.logic.named_gates import gate_named, usual_inputs
from gate_tui.errors import ScenarioError, quoted, suggestion
from gate_tui.i18n import tr, tr_n
from gate_tui.maths.notation import numbered, pretty
from gate_tui.maths.numbers import in_full
from gate_tui.parsing import values
from gate_tui.parsing.node import Node, Plain, Settings, node_of
from gate_tui.parsing.setting import is_none
from gate_tui.scenario.overrides import typed_setting
from gate_tui.scenario.settings import SETTINGS
from gate_tui.session.edits import EDIT, settings_from
from gate_tui.training.circuit import Circuit
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Moment
from gate_tui.training.titles import AS_A_CIRCUIT, derived_name

# With these, a new neuron is an OR of whatever is wired to it.
_FIRST_WEIGHT, _FIRST_BIAS = Fraction(1), Fraction(-1, 2)


class Design:
    """A copy of a circuit to change. Its gates are in the order in which they were written."""

    def __init__(self, circuit: Circuit) -> None:
        scenario, samples = circuit.scenario, circuit.scenario.samples
        self._scenario, self._moments = scenario, dict(zip(circuit.names, circuit.moments, strict=True))
        self.inputs = list(samples.input_names)
        self.gates = {name: circuit.definitions[circuit.names.index(name)] for name in circuit.written_order}
        self.wanted = scenario.settings["wanted"] if samples.is_wanted else None
        # Where no table is wanted, each output has its gate's name.
        self.outputs = dict(zip(samples.output_names, samples.output_gates, strict=True))

    @property
    def settings(self) -> Settings:
        outputs: Plain = {output: gate for output, gate in self.outputs.items() if gate}
        if not self.wanted:
            outputs = [*([gate for gate in self.outputs.values() if gate] or [*self.gates][-1:])]
        gates = {name: _written(definition) for name, definition in self.gates.items()}
        edits = settings_from(circuit=gates, inputs=[*self.inputs], outputs=outputs)
        return edits | ({"wanted": self.wanted} if self.wanted else {})

    def gate_called(self, typed: str) -> str:
        return _one_of(typed, list(self.gates), tr("there is no neuron called {name}", name=quoted(typed)))

    def signal_called(self, typed: str) -> str:
        cause = tr("there is no input or neuron called {name}", name=quoted(typed))
        return _one_of(typed, [*self.inputs, *self.gates], cause)

    def add(self, name: str = "") -> str:
        """Returns the new neuron's name."""
        if len(self.gates) == limits.CIRCUIT_GATES:
            cause = tr("a circuit's limit is {n} neurons", n=limits.CIRCUIT_GATES)
            raise ScenarioError(EDIT, cause, tr("Remove one first."))
        taken = {each.casefold() for each in (*self.inputs, *self.gates)}
        name = name or next(f"n{n}" for n in count(len(self.gates) + 1) if f"n{n}" not in taken)
        self._check_new_name(name)
        self.gates[name] = Definition((), _by_hand(self._scenario, (), _FIRST_BIAS))
        return name

    def remove(self, name: str) -> None:
        if len(self.gates) == 1:
            raise ScenarioError(EDIT, tr("this is the last neuron"), tr("Add another first."))
        del self.gates[name]
        self.outputs = {output: None if gate == name else gate for output, gate in self.outputs.items()}
        for other, definition in self.gates.items():
            if name in definition.wires:
                self.disconnect(name, other)

    def rename(self, old: str, new: str) -> None:
        self._check_new_name(new, instead_of=old)

        def renamed(name: str) -> str:
            return new if name == old else name

        self.gates = {
            renamed(name): Definition(
                tuple(map(renamed, wires)), does.renamed(old, new) if isinstance(does, Expression) else does
            )
            for name, (wires, does) in self.gates.items()
        }
        self.outputs = {output: gate and renamed(gate) for output, gate in self.outputs.items()}

    def connect(self, source: str, name: str) -> None:
        if source in self.gates[name].wires:
            raise ScenarioError(EDIT, tr("that wire is there already"), tr("Choose another."))
        if len(self.gates[name].wires) == limits.GATE_INPUTS:
            raise ScenarioError(
                EDIT, tr("a neuron's limit is {n} wires", n=limits.GATE_INPUTS), tr("Remove one first.")
            )
        if loop := self._path(name, source):
            raise ScenarioError(
                EDIT,
                tr("that would make a loop: {names}", names=" → ".join([*loop, name])),
                tr("A neuron cannot depend on its own output."),
            )
        signals = [*self.inputs, *self.gates]
        self._rewire(name, sorted([*self.gates[name].wires, source], key=signals.index))

    def disconnect(self, source: str, name: str) -> None:
        if source not in self.gates[name].wires:
            cause = tr("there is no wire from {source} to {name}", source=source, name=name)
            raise ScenarioError(EDIT, cause, tr("Choose another."))
        self._rewire(name, [wire for wire in self.gates[name].wires if wire != source])

    def learn(self, name: str, text: str) -> None:
        """A named gate takes the wires that there are, and an expression brings its own."""
        node = Node(text, EDIT)
        if gate := gate_named(node):
            self.gates[name] = Definition(self.gates[name].wires, gate)
        else:
            self.gates[name] = definition_of(name, node, self.inputs, list(self.gates))

    def by_hand(self, name: str) -> HandSet:
        """Sets a neuron by hand from now on, starting from the weights that it has."""
        wires, does = self.gates[name]
        if not isinstance(does, HandSet):
            neuron = self._moments[name].neurons[0]
            does = _by_hand(self._scenario, tuple(map(exactly, neuron.weights)), exactly(neuron.bias))
            self.gates[name] = Definition(wires, does)
        return does

    def set_parameters(self, name: str, new: Mapping[int, Fraction]) -> None:
        """Sets them by their places: the weights, and after them the bias or threshold."""
        does = self.by_hand(name)
        *weights, offset = (new.get(place, value) for place, value in enumerate((*does.weights, does.offset)))
        self.gates[name] = Definition(self.gates[name].wires, HandSet(tuple(weights), offset, does.key))

    def parameter_names(self, name: str) -> list[str]:
        offset = tr("threshold") if self.by_hand(name).key == "threshold" else tr("bias")
        return [*self.gates[name].wires, offset]

    def type_parameters(self, name: str, text: str) -> None:
        numbers = [
            values.number(item, tr("a weight")) for item in values.items(Node(text, EDIT), tr("the weights"))
        ]
        if len(numbers) != len(names := self.parameter_names(name)):
            raise ScenarioError(
                EDIT,
                tr_n("that is {n:,} number", "that is {n:,} numbers", len(numbers)),
                tr("Give {symbols}, in that order.", symbols=", ".join(names)),
            )
        self.set_parameters(name, dict(enumerate(numbers)))

    def give(self, name: str, output: str | None) -> None:
        """Makes a neuron give a wanted output in place of any that it gave. None is no output."""
        self.outputs = {each: None if gate == name else gate for each, gate in self.outputs.items()}
        if output and self.wanted:
            self.outputs[output] = name
        elif output:  # the neuron takes that output's place, under its own name
            self.outputs.pop(output, None)
            self.outputs[name] = name
        elif not (self.wanted or any(self.outputs.values())):
            raise ScenarioError(EDIT, tr("this is the last output"), tr("Choose another first."))

    def output_called(self, typed: str, gate: str) -> str | None:
        if is_none(Node(typed, EDIT)):
            return None
        names = list(self.outputs) if self.wanted else [gate]
        if not typed and len(names) == 1:
            return names[0]
        return _one_of(typed, names, tr("there is no output called {name}", name=quoted(typed)))

    def want(self, text: str) -> None:
        """Sets the wanted table. It brings any inputs that it needs and the circuit lacks."""
        node, givers = typed_setting("gate", text, EDIT.source), self.outputs
        if re.match(r"\w+\s*:", text):  # not read as YAML, since an expression may have commas in it
            parts = re.split(r"(?:^|[,;])\s*(\w+)\s*:", text)
            node = node_of(dict(zip(parts[1::2], parts[2::2], strict=True)), EDIT)
        if is_none(node):
            self.wanted, self.outputs = None, {gate: gate for gate in givers.values() if gate}
            return
        columns = wanted_columns(node)
        self._add_inputs_for(list(columns.values()))
        if len(columns) == len(givers) and not columns.keys() & givers.keys():
            givers = dict(zip(columns, givers.values(), strict=True))
        self.wanted, self.outputs = node, {name: givers.get(name) for name in columns}

    def _add_inputs_for(self, columns: list[Node]) -> None:
        """An expression brings those that it names, and a named gate as many as it lacks."""
        gates = list(map(gate_named, columns))
        for column in (column for column, gate in zip(columns, gates, strict=True) if not gate):
            try:
                parse_expression(column, self.inputs)
            except ScenarioError:
                self.inputs = list(dict.fromkeys((*self.inputs, *parse_expression(column, None).names)))
        unused = (f"x{n}" for n in count(len(self.inputs) + 1) if f"x{n}" not in (*self.inputs, *self.gates))
        while any(len(self.inputs) < usual_inputs(gate) for gate in gates if gate):
            self.inputs.append(next(unused))

    def _rewire(self, name: str, wires: Sequence[str]) -> None:
        """An expression cannot take other wires, so its neuron is set by hand from then on."""
        old, does = self.gates[name]
        if not isinstance(does, str):
            does = self.by_hand(name)
            weights = dict(zip(old, does.weights, strict=True))
            does = does._replace(weights=tuple(weights.get(wire, _FIRST_WEIGHT) for wire in wires))
        self.gates[name] = Definition(tuple(wires), does)

    def _path(self, start: str, end: str) -> list[str]:
        """Returns the signals from one to another along the wires, or none if no wires lead there."""
        paths = {start: [start]}
        for _ in self.gates:
            for name, definition in self.gates.items():
                if name not in paths and (reached := [wire for wire in definition.wires if wire in paths]):
                    paths[name] = [*paths[reached[0]], name]
        return paths.get(end, [])

    def _check_new_name(self, name: str, instead_of: str = "") -> None:
        if not is_plain_name(name) or len(name) > limits.NAME_LENGTH:
            raise ScenarioError(
                EDIT,
                tr("{name} cannot be a name", name=quoted(name)),
                tr("Use one word of letters, digits and _, which is not a gate such as AND."),
            )
        if name.casefold() in [each.casefold() for each in (*self.inputs, *self.gates) if each != instead_of]:
            raise ScenarioError(
                EDIT, tr("the name {name} is taken", name=quoted(name)), tr("Choose another.")
            )


def first_circuit(moment: Moment) -> Settings:
    """Makes a truth table's neurons the first of a circuit, with the weights that they have now."""
    scenario = moment.scenario
    inputs, outputs = _plain_names(scenario)
    is_plain = not (scenario.hidden_names or scenario.scaling or scenario.traits.weighs_rows)
    gates: dict[str, Plain] = {}
    taken = {name.casefold() for name in inputs}
    names = (f"n{n}" for n in count(1) if f"n{n}" not in taken)
    for neuron in moment.output_neurons:
        weights = neuron.weights[: len(inputs)] if is_plain else [_FIRST_WEIGHT] * len(inputs)
        bias = exactly(neuron.bias) - exactly(scenario.conventions.cutoff) if is_plain else _FIRST_BIAS
        does = _by_hand(scenario, tuple(map(exactly, weights)), bias)
        gates[next(names)] = _written(Definition(inputs, does))
    return _as_circuit(scenario, gates, dict(zip(outputs, gates, strict=True)))


def working_circuit(scenario: Scenario) -> Settings | None:
    """Makes a circuit of gates that can learn a truth table. Returns None if that takes too many."""
    inputs, outputs = _plain_names(scenario)
    gates = circuit_for(scenario.samples.given, inputs, outputs)
    return None if gates is None else _as_circuit(scenario, dict(gates), [*outputs])


def _plain_names(scenario: Scenario) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Returns names for the inputs and the outputs that an expression can use."""
    given = scenario.samples.given
    if not suits_a_circuit(given) or len(given.input_names) > limits.GATE_INPUTS:
        raise ScenarioError(
            EDIT,
            tr("a circuit needs a table of 0s and 1s, with at most {n} inputs", n=limits.GATE_INPUTS),
            tr("Open a gate, such as xor."),
        )
    if given.contradiction:
        raise ScenarioError(
            EDIT, tr("nothing can separate rows that contradict each other"), tr("Change one first.")
        )
    every = (*given.input_names, *given.output_names)
    if all(map(is_plain_name, every)) and len(set(every)) == len(every):
        return given.input_names, given.output_names
    return numbered("x", len(given.input_names)), numbered("y", len(given.output_names))


def _as_circuit(scenario: Scenario, gates: Plain, givers: Mapping[str, str] | list[str]) -> Settings:
    given, (inputs, outputs) = scenario.samples.given, _plain_names(scenario)
    columns = in_counting_order(given).T.tolist()
    wanted: Plain = {
        name: [BITS[side] for side in sides] for name, sides in zip(outputs, columns, strict=True)
    }
    name = derived_name(scenario.name, AS_A_CIRCUIT)
    edits = settings_from(circuit=gates, inputs=[*inputs], wanted=wanted, name=name)
    edits["outputs"] = node_of([*givers] if isinstance(givers, list) else {**givers}, EDIT)
    # Each gate has to be able to learn its own table.
    unsuited = ("weights", "order", "standardize", "model", "validation", "learn_bias", "pca")
    defaults = {key: SETTINGS[key].default or "none" for key in unsuited} | {scenario.bias_key: "0"}
    return edits | settings_from(**{key: text for key, text in defaults.items() if key in scenario.settings})


def _by_hand(scenario: Scenario, weights: tuple[Fraction, ...], bias: Fraction) -> HandSet:
    return HandSet(weights, -bias if scenario.notation.uses_threshold else bias, scenario.bias_key)


def exactly(value: Fraction | float) -> Fraction:
    """A float becomes the decimal that it is written as."""
    return Fraction(in_full(value))


def _written(definition: Definition) -> Plain:
    wires, does = definition
    if isinstance(does, HandSet):
        return {"inputs": [*wires], "weights": [*map(in_full, does.weights)], does.key: in_full(does.offset)}
    if definition.learns and (isinstance(does, Expression) or all(map(is_plain_name, wires))):
        return definition.learns.reading
    return {"gate": definition.kind, "inputs": [*wires]}


def _one_of(typed: str, names: list[str], cause: str) -> str:
    alike = [name for name in names if typed in (name, pretty(name))] or [
        name for name in names if name.casefold() == typed.casefold()
    ]
    if not alike:
        raise ScenarioError(EDIT, cause, suggestion(typed, names))
    return alike[0]
