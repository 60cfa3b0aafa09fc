"""A multi-layer perceptron, trained by backpropagation (Rumelhart, Hinton and Williams) on ½Σ(y_true - o)².

Each of its Neurons is a whole layer.
"""

from collections.abc import Callable
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import ArrayLike

from gate_tui import limits
from gate_tui.errors import SettingError, count
from gate_tui.i18n import to_translate, tr
from gate_tui.maths.neuron import (
    POSITIVE,
    Array,
    Conventions,
    Neuron,
    Neurons,
    predict,
    updated,
    weighted_sum,
)
from gate_tui.maths.notation import Formula, Notation, assignment, subscripted, symbols_for, terms_shown
from gate_tui.maths.numbers import Number, show
from gate_tui.maths.records import Learned, Record, Sample, Working
from gate_tui.maths.starts import Start
from gate_tui.maths.statement import Clause, Quantity, Stage, Statement, abridged, detail, part_heading, say
from gate_tui.maths.sums import substituted, verdict
from gate_tui.maths.updates import batch_lines, clip_line, shift_by_error, shift_lines
from gate_tui.maths.verdicts import labels_of
from gate_tui.parsing import values
from gate_tui.parsing.node import Node
from gate_tui.parsing.setting import (
    NUMBER_SCHEMA,
    Setting,
    ValueType,
    is_none,
    list_of,
    mapping_schema,
    one_of,
    read_biases,
    read_weights,
)
from gate_tui.rules.base import EpochEnd, Fit, Rule
from gate_tui.rules.traits import Convergence, Traits

_USUAL_HIDDEN = [4]


class Activation(NamedTuple):
    symbol: str
    apply: Callable[[Array], Array]
    slope: Callable[[Array], Array]  # in terms of the output
    slope_formula: str


ACTIVATIONS = {
    "sigmoid": Activation("σ", lambda z: 1 / (1 + np.exp(-z)), lambda o: o * (1 - o), "{o}×(1 - {o})"),
    "tanh": Activation("tanh", np.tanh, lambda o: 1 - o * o, "(1 - {o}²)"),
    "relu": Activation("relu", lambda z: np.maximum(z, 0), np.sign, "{is_on}"),
}


class LayerMove(Struct, frozen=True, eq=False, gc=False):
    before: Neuron
    inputs: Array
    z: Array
    outputs: Array
    error: Array  # each neuron's δ: how fast the loss falls as its z rises
    after: Neuron


def _read_hidden(node: Node, key: str) -> list[int]:
    listed = [] if is_none(node) else values.items(node, key)
    if len(listed) > limits.HIDDEN_LAYERS:
        raise node.error(
            tr("hidden is over the limit of {n} layers", n=limits.HIDDEN_LAYERS), tr("List fewer.")
        )
    return [values.whole(item, tr("a layer's size"), 1, limits.OUTPUTS) for item in listed]


def _read_layers(node: Node, key: str) -> list[dict[str, Any]]:
    layers = []
    for item in values.items(node, key):
        given = values.fields(item, "a layer", ("weights", "bias"))
        layer: dict[str, Any] = {"bias": read_biases(given["bias"], "bias")} if "bias" in given else {}
        if weights := given.get("weights"):
            layer |= {
                "weights": read_weights(weights, "weights"),
                "size": len(values.items(weights, "weights")),
            }
        layers.append(layer)
    return layers


_LAYER_SCHEMA = mapping_schema("Layer", weights=list[Any], bias=NUMBER_SCHEMA | list_of(NUMBER_SCHEMA))


class Network(Rule):
    name = to_translate("mlp")
    traits = Traits(
        convergence=Convergence.TOLERANCE,
        is_network=True,
        free_weights=False,
        soft_targets=True,
        outputs_learn_together=True,
        has_quiz=False,
        long_steps=True,
        start_keys=("hidden", "activation"),
        defaults={"weights": "xavier"},
        refuses={"threshold": to_translate("a network's neurons have biases")},
    )
    settings = (
        Setting(
            "hidden",
            ValueType(int | list[int], _read_hidden, is_list=True),
            to_translate("How many, such as 3; [4, 4] for two layers; [] for none."),
            needs_restart=True,
            label=to_translate("Hidden neurons"),
        ),
        Setting(
            "activation",
            one_of(ACTIVATIONS),
            to_translate("Of the hidden neurons."),
            "sigmoid",
            needs_restart=True,
            label=to_translate("Activation"),
        ),
        Setting(
            "layers",
            ValueType(list_of(_LAYER_SCHEMA), _read_layers, is_list=True),
            "A network's starting weights.",
            needs_restart=True,
            in_form=False,
        ),
    )

    hidden: list[int] | None
    activation: str
    layers: list[dict[str, Any]] | None

    def learn(self, neurons: Neurons, memory: None, sample: Sample, conventions: Conventions) -> Learned:
        moves = self._backpropagate(
            neurons, sample.inputs, sample.sides, _targets(sample, conventions), conventions
        )
        sides = enumerate(sample.sides)
        return [
            _working(moves[-1], place, side, conventions) if side else None for place, side in sides
        ], moves

    def learn_in_step(
        self, neurons: Neurons, inputs: Array, sides: Array, conventions: Conventions
    ) -> tuple[Array, Neurons]:
        moves = self._backpropagate(neurons, inputs, sides.T, labels_of(sides.T, conventions), conventions)
        return moves[-1].z.T, tuple(move.after for move in moves)

    def _backpropagate(
        self, layers: Neurons, inputs: Array, sides: ArrayLike, targets: Array, conventions: Conventions
    ) -> list[LayerMove]:
        """Every array may have a leading axis of runs. `[..., None, :]` gives a layer's neurons the same inputs."""
        forward = []
        for layer, name in zip(layers, self._activations(len(layers), conventions), strict=True):
            z = weighted_sum(layer, inputs[..., None, :])
            outputs = ACTIVATIONS[name].apply(z)
            forward.append((layer, name, inputs, z, outputs))
            inputs = outputs

        moves: list[LayerMove] = []
        blame = np.where(sides, targets - outputs, 0)
        for layer, name, inputs, z, outputs in reversed(forward):
            delta = blame * ACTIVATIONS[name].slope(outputs)
            after = updated(layer, inputs[..., None, :], delta, conventions)
            moves.insert(0, LayerMove(layer, inputs, z, outputs, delta, after))
            if layer is not layers[0]:  # through the weights as they were, not the updated ones
                blame = (delta[..., None, :] @ layer.weights)[..., 0, :]
        return moves

    def loss(self, fit: Fit, conventions: Conventions) -> Any:
        errors = np.where(fit.sides, fit.targets - self.activation_of(fit.z, conventions), 0)
        by_run = np.moveaxis(np.square(errors), 0, -2)
        return by_run.reshape(*by_run.shape[:-2], -1).sum(axis=-1) / 2

    def converged(self, end: EpochEnd) -> list[Any]:
        is_close = end.fit.loss < end.tolerance * end.fit.sides.shape[-1]
        return [(end.fit.misclassified == 0) & is_close] * len(end.had_mistakes)

    def start(self, start: Start, conventions: Conventions) -> Neurons:
        sizes = [start.inputs, *self._hidden_sizes(), start.outputs]
        self._check(sizes, start, conventions)
        network = []
        for index, (above, below) in enumerate(pairwise(sizes)):
            given = self.layers[index] if self.layers else {}
            weights, biases = given.get("weights", start.weights), given.get("bias", start.biases)
            layer = Start(above, below, start.rows, weights, biases, "bias", [start.seed, index])  # type: ignore[list-item]
            try:
                network.append(
                    Neuron(
                        layer.weight_rows(fan_out=below).astype(float),
                        np.array(layer.bias_list(), dtype=float),
                    )
                )
            except SettingError as error:
                if error.key not in given:
                    raise
                raise SettingError(
                    "layers", error.cause, error.fix, [index, error.key, *error.path]
                ) from None
        return tuple(network)

    def why_not_exact(self) -> str:
        return tr("a network's activations have no exact form")

    def _hidden_sizes(self) -> list[int]:
        if self.hidden is None and self.layers and all("weights" in layer for layer in self.layers):
            return [layer["size"] for layer in self.layers[:-1]]
        return _USUAL_HIDDEN if self.hidden is None else self.hidden

    def _check(self, sizes: list[int], start: Start, conventions: Conventions) -> None:
        if sum(above * below for above, below in pairwise(sizes)) > limits.NETWORK_WEIGHTS:
            cause = tr("the network is over the limit of {n:,} weights", n=limits.NETWORK_WEIGHTS)
            raise SettingError("hidden", cause, tr("Use smaller layers."))
        if self.layers is not None and len(self.layers) != len(sizes) - 1:
            cause = f"layers lists {count(len(self.layers), 'layer')}, not {len(sizes) - 1}"
            raise SettingError("layers", cause, "List each hidden layer, then the output layer.")
        if self.layers is not None and start.weights != self.traits.defaults["weights"]:
            raise SettingError(
                "weights", "both weights and layers give the starting weights", "Keep one of the two."
            )
        if len(sizes) > 2 and not isinstance(start.weights, str):
            raise SettingError(
                "weights", "a list of weights cannot start several layers", "Give them under `layers`."
            )
        if len(sizes) == 2 and self.activation not in ("sigmoid", *self._activations(1, conventions)):
            fix = "Remove it. For a tanh output, use 'labels: [-1, 1]'."
            raise SettingError("activation", "activation is for hidden layers, and there are none", fix)

    def _activations(self, layers: int, conventions: Conventions) -> list[str]:
        """The output layer's has the range of the labels."""
        return [*[self.activation] * (layers - 1), "tanh" if conventions.is_bipolar else "sigmoid"]

    def hidden_names(self, neurons: Neurons) -> list[list[str]]:
        """The numbers count on from one layer to the next."""
        starts = accumulate((len(layer.weights) for layer in neurons[:-1]), initial=0)
        return [[subscripted("h", place) for place in range(*ends)] for ends in pairwise(starts)]

    def single_neurons(self, neurons: Neurons) -> Neurons:
        return tuple(
            neuron for layer in neurons for neuron in map(Neuron, layer.weights, layer.bias.tolist())
        )

    def output_neurons(self, neurons: Neurons) -> Neurons:
        return self.single_neurons(neurons[-1:])

    def seen_by_outputs(self, neurons: Neurons, inputs: Array) -> Array:
        for layer in neurons[:-1]:
            inputs = ACTIVATIONS[self.activation].apply(inputs @ layer.weights.mT + layer.bias)
        return inputs

    def lines(self, neurons: Neurons) -> Neurons:
        return self.output_neurons(neurons) if len(neurons) == 1 else ()

    def activation_of(self, z: Array, conventions: Conventions) -> Array:
        return ACTIVATIONS[self._activations(1, conventions)[0]].apply(z)

    # Wording

    formula = "w ← w + ηδx"
    batch_formula = "w ← w + ηΣδx"
    loss_formula = "½Σ(y_true - o)²"
    error_symbol = "δ"

    def introduction(self, neurons: Neurons, output: int, notation: Notation) -> list[Statement]:
        sizes = " → ".join(
            map(str, (neurons[0].weights.shape[1], *(len(layer.weights) for layer in neurons)))
        )
        *hidden, last = self._activations(len(neurons), notation.conventions)
        if hidden:
            layers = tr(
                "Layers: {sizes}; hidden {hidden}, output {last}", sizes=sizes, hidden=hidden[0], last=last
            )
        else:
            layers = tr("Layers: {sizes}; output {last}", sizes=sizes, last=last)
        return [
            say(layers),
            say(tr("Loss:   {formula}, for outputs o", formula=self.loss_formula)),
            say(tr("Update: {formula}", formula=self.update_formula(notation))),
        ]

    def explain(self, step: Record, output: int, working: Working, notation: Notation) -> list[Statement]:
        """Where room is short, only the first neurons of each layer are written out."""
        outputs = len(step.workings)
        names = [*self.hidden_names(step.before), ["o"] if outputs == 1 else symbols_for("o", outputs)]
        activations = [ACTIVATIONS[name] for name in self._activations(len(names), notation.conventions)]
        shown = [list(range(min(len(layer), notation.most_terms))) for layer in names]
        shown[-1] = shown[-1] if output in shown[-1] else [output]
        lines = [part_heading(tr("1. Forward:"), "1.", Stage.Z)]
        for move, layer_names, activation, places in zip(step.moves, names, activations, shown, strict=True):
            lines += [
                _forward_line(move.before, move.inputs, n, layer_names[n], activation, notation)
                for n in places
            ]
            lines += _likewise(
                [(name, move.outputs[n]) for n, name in enumerate(layer_names) if n not in places]
            )
        lines += [
            _verdict(step.sample, output, working, names[-1][output], notation),
            part_heading(tr("3. Deltas:"), "3."),
        ]
        backward = [(layer, place) for layer in reversed(range(len(names))) for place in shown[layer]]
        lines += [
            _delta(step, layer, n, names[layer][n], activations[layer], notation) for layer, n in backward
        ]
        for part, (layer, place) in enumerate(backward, 4):
            lines += _updates(step, layer, place, names[layer][place], part, notation)
        return lines if step.neurons == step.unclipped else [*lines, clip_line(notation)]

    def explain_hidden(self, neurons: Neurons, inputs: Array, notation: Notation) -> list[Statement]:
        lines, activation = [], ACTIVATIONS[self.activation]
        for layer, names in zip(neurons, self.hidden_names(neurons), strict=False):
            shown = enumerate(names[: max(1, notation.most_terms - 2)])
            lines += [
                _forward_line(layer, inputs, n, name, activation, notation)._replace(indent=0)
                for n, name in shown
            ]
            inputs = activation.apply(weighted_sum(layer, inputs))
        return lines

    def step_details(self, step: Record) -> list[dict[str, Number]]:
        units = (unit for move in step.moves for unit in zip(move.z, move.outputs, move.error, strict=True))
        return [{"z": z, "activation": output, "delta": delta} for z, output, delta in units]

    def converged_text(self, epoch: int, misclassified: int, notation: Notation) -> str:
        return tr(
            "Converged in epoch {epoch:,}: every row is right and the loss is within tolerance.", epoch=epoch
        )

    def why_unfinished(self, trend: str, is_flat: bool, fit: Fit, start: Neurons) -> str:
        if len(start) == 1 or not fit.misclassified:
            return trend
        # Neurons with the same weights in and out get the same updates.
        tables = (
            np.column_stack((layer.weights, layer.bias, above.weights.T)) for layer, above in pairwise(start)
        )
        if any(len(table) > 1 and (table == table[0]).all() for table in tables):
            return tr("The hidden neurons began alike, so they stay alike. Try 'weights: xavier'.")
        is_drawn = self.layers is None and any(layer.weights.any() for layer in start)
        return tr("{trend} Another seed may do better.", trend=trend) if is_flat and is_drawn else trend


def _targets(sample: Sample, conventions: Conventions) -> Array:
    return (
        np.array(list(map(conventions.label, sample.sides)))
        if sample.soft_targets is None
        else sample.soft_targets
    )


def _neuron(layer: Neuron, place: int) -> Neuron:
    return Neuron(layer.weights[place], layer.bias[place])


def _working(move: LayerMove, place: int, side: int, conventions: Conventions) -> Working:
    z, y_true = move.z[place], conventions.label(side)
    before, after = _neuron(move.before, place), _neuron(move.after, place)
    return Working(move.inputs, z, y_true, predict(z, y_true, conventions), before, move.error[place], after)


def _forward_line(
    layer: Neuron, inputs: Array, place: int, name: str, activation: Activation, notation: Notation
) -> Statement:
    formula, neuron = Formula(notation), _neuron(layer, place)
    total, z = substituted(formula, neuron, inputs), weighted_sum(neuron, inputs)
    opening, inner = f"{name} {formula.equals} {activation.symbol}({total})", formula.number(z)
    line = detail(opening, f"{formula.equals} {activation.symbol}({inner})", stage=Stage.Z)
    return line._replace(
        clauses=(*line.clauses, Clause(formula.result(float(activation.apply(z))), "strong", Stage.Z))
    )


def _likewise(others: list[tuple[str, float]]) -> list[Statement]:
    written = abridged([assignment(name, show(value, 3)) for name, value in others], 2, ", ", kept_last=0)
    return [detail(tr("likewise {values}", values=written), stage=Stage.Z)] if others else []


def _verdict(sample: Sample, output: int, working: Working, name: str, notation: Notation) -> Statement:
    if sample.soft_targets is not None:
        target = show(sample.soft_targets[output])
        return say(tr("2. Target of {name}: {target}", name=name, target=target), stage=Stage.VERDICT)
    relation = "=" if working.z == 0 else ">" if working.z > 0 else "<"
    test = f"{name} {relation} {0 if notation.conventions.is_bipolar else 0.5}"
    return verdict(
        working, notation, test=tr("{test} gives y_pred = {y_pred}", test=test, y_pred=working.y_pred)
    )


def _delta(
    step: Record, layer: int, place: int, name: str, activation: Activation, notation: Notation
) -> Statement:
    formula, move = Formula(notation), step.moves[layer]
    output = move.outputs[place]
    if layer < len(step.moves) - 1:
        # The blame is the next layer's deltas, each times the weight that it gives this neuron.
        weights, deltas = step.moves[layer + 1].before.weights[:, place], step.moves[layer + 1].error
        blame = formula.dot(weights, deltas, range(terms_shown(deltas, notation.most_terms)), Quantity.ERROR)
        blame = blame if len(deltas) == 1 else f"({blame})"
    elif step.sample.sides[place]:
        target = float(_targets(step.sample, notation.conventions)[place])
        blame = f"({formula.number(target)} - {formula.operand(output)})"
    else:
        return detail(tr("δ{name} = 0 (don't care)", name=name))
    slope = activation.slope_formula.format(o=formula.operand(output), is_on=int(output > 0))
    return detail(*formula.equation(f"δ{name}", f"{blame}×{slope}", move.error[place], Quantity.ERROR))


def _updates(
    step: Record, layer: int, place: int, name: str, part: int, notation: Notation
) -> list[Statement]:
    move = replace(step.moves[layer], after=step.unclipped[layer])
    working = _working(move, place, POSITIVE, notation.conventions)
    if batch := step.batch:
        sums = _neuron(batch.before[layer], place), _neuron(batch.after[layer], place)
        return [
            part_heading(tr("For {name}:", name=name)),
            *batch_lines(batch, sums, working, notation, part),
        ]
    lines = shift_lines(shift_by_error(working, notation), notation)
    if notation.most_terms == 1 and len(lines) > 2:
        lines[1:] = [detail(tr("the rest of its parameters likewise"))]
    return [part_heading(tr("{part}. Update {name}:", part=part, name=name), f"{part}. {name}:"), *lines]
