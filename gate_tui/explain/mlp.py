"""A step of backpropagation: forward pass, deltas and updates."""

from gate_tui.data.samples import numbered
from gate_tui.explain.sums import substituted, terms_shown, verdict
from gate_tui.explain.updates import Move, batch_lines, detail, move_lines
from gate_tui.maths.neuron import Array, Neuron, NeuronStep
from gate_tui.maths.numbers import show
from gate_tui.maths.statement import Clause, Formula, Stage, Statement, assignment, say, subscripted
from gate_tui.rules.mlp import LayerStep, neurons_of
from gate_tui.training.records import Step
from gate_tui.training.scenario import Scenario

_SYMBOLS = {"sigmoid": "σ", "tanh": "tanh", "relu": "relu"}


def update_formula(scenario: Scenario) -> str:
    return "w ← w + ηδx"


def unit_names(scenario: Scenario) -> list[list[str]]:
    """Each neuron's, layer by layer. The hidden ones count on from one layer to the next."""
    sizes = [len(layer.weights) for layer in scenario.start]
    hidden = [
        [subscripted("h", sum(sizes[:index]) + place) for place in range(size)]
        for index, size in enumerate(sizes[:-1])
    ]
    return [*hidden, ["o"] if sizes[-1] == 1 else [subscripted("o", place) for place in range(sizes[-1])]]


def named_neurons(scenario: Scenario, neurons: tuple[Neuron, ...]) -> list[tuple[str, Neuron]]:
    """Of any model; a network's come layer by layer."""
    if not scenario.activations:
        return list(zip(scenario.samples.output_names, neurons, strict=True))
    units = [neuron for layer in neurons for neuron in neurons_of(layer)]
    return list(
        zip(
            (*numbered("h", len(units) - scenario.outputs), *scenario.samples.output_names),
            units,
            strict=True,
        )
    )


def description(scenario: Scenario) -> list[Statement]:
    sizes = [scenario.inputs.shape[1], *(len(layer.weights) for layer in scenario.start)]
    hidden = f"hidden {scenario.activations[0].name}, " * scenario.has_hidden_layer
    return [
        say(f"Layers: {' → '.join(map(str, sizes))}; {hidden}output {scenario.activations[-1].name}"),
        say("Loss:   ½Σ(y_true - o)², for outputs o"),
    ]


def forward_line(
    scenario: Scenario,
    layer: int,
    name: str,
    neuron: Neuron,
    inputs: Array,
    z: float,
    output: float,
    most_terms: int,
) -> Statement:
    formula, symbol = Formula(scenario), _SYMBOLS[scenario.activations[layer].name]
    total = substituted(formula, scenario, neuron, inputs, most_terms)
    opening, inner = f"{name} {formula.equals} {symbol}({total})", formula.number(z)
    middle = f"{formula.equals} {symbol}({inner})"
    return Statement(
        (
            Clause(opening, "", Stage.Z),
            Clause(middle, "", Stage.Z),
            Clause(formula.result(output), "strong", Stage.Z),
        ),
        3,
    )


def worked(step: Step, output: int, working: NeuronStep, most_terms: int) -> list[Statement]:
    """Where room is short, only the first neurons of each layer are written out."""
    scenario, names = step.scenario, unit_names(step.scenario)
    last = len(step.layers) - 1
    shown = [list(range(min(len(layer), most_terms))) for layer in names]
    shown[last] = shown[last] if output in shown[last] else [output]

    def others(layer: int) -> list[Statement]:
        rest = [place for place in range(len(names[layer])) if place not in shown[layer]]
        values = [
            assignment(names[layer][place], show(step.layers[layer].outputs[place], 3)) for place in rest[:2]
        ]
        return (
            [detail(f"likewise {', '.join(values)}{', …' * (len(rest) > 2)}", stage=Stage.Z)] if rest else []
        )

    lines = [say("1. Forward:", stage=Stage.Z)]
    for index, layer in enumerate(step.layers):
        neurons = neurons_of(layer.before)
        for place in shown[index]:
            lines.append(
                forward_line(
                    scenario,
                    index,
                    names[index][place],
                    neurons[place],
                    layer.inputs,
                    layer.z[place],
                    layer.outputs[place],
                    most_terms,
                )
            )
        lines += others(index)
    lines.append(_verdict(step, output, working, names[last][output]))
    lines.append(say("3. Deltas:", stage=Stage.UPDATE))
    lines += [
        _delta(step, index, place, names, most_terms)
        for index in range(last, -1, -1)
        for place in shown[index]
    ]
    updated = [(index, place) for index in range(last, -1, -1) for place in shown[index]]
    for part, (index, place) in enumerate(updated, 4):
        lines += _updates(step, index, place, names[index][place], most_terms, part)
    if step.neurons != step.unclipped:
        lines.append(detail(f"Clipped to within ±{show(scenario.options.clip or 0)}", role="note"))
    return lines


def _verdict(step: Step, output: int, working: NeuronStep, name: str) -> Statement:
    middle = "0" if step.conventions.labels[0] else "0.5"
    test = "=" if working.z == 0 else ">" if working.z > 0 else "<"
    line = verdict(working, test=f"{name} {test} {middle} gives y_pred = {working.y_pred}")
    return (
        line
        if step.scenario.samples.soft_targets is None
        else say(f"2. Target of {name}: {show(step.scenario.targets[step.row, output])}", stage=Stage.VERDICT)
    )


def _delta(step: Step, index: int, place: int, names: list[list[str]], most_terms: int) -> Statement:
    scenario, layer = step.scenario, step.layers[index]
    formula = Formula(scenario)
    if index < len(step.layers) - 1:
        blame = _blame(formula, step.layers[index + 1], place, most_terms)
    elif scenario.samples.sides[step.row, place]:
        blame = (
            f"({formula.number(scenario.targets[step.row, place])} - {formula.operand(layer.outputs[place])})"
        )
    else:
        return detail(f"δ{names[index][place]} = 0 (don't care)")
    value = formula.operand(layer.outputs[place])
    slope = {
        "sigmoid": f"{value}×(1 - {value})",
        "tanh": f"(1 - {value}²)",
        "relu": str(int(layer.outputs[place] > 0)),
    }
    return detail(
        f"δ{names[index][place]} {formula.equals} {blame}×{slope[scenario.activations[index].name]}",
        formula.result(layer.error[place]),
    )


def _blame(formula: Formula, following: LayerStep, place: int, most_terms: int) -> str:
    """The next layer's deltas, each times the weight that it gives this neuron."""
    weights, deltas = following.before.weights[:, place], following.error
    shown = terms_shown(deltas, most_terms)
    terms = [
        f"{(formula.operand if n else formula.factor)(weights[n])}×{formula.operand(deltas[n])}"
        for n in range(shown)
    ]
    if shown < len(deltas):
        terms.append(
            f"{formula.operand(float(weights[shown:] @ deltas[shown:]))} [{len(deltas) - shown} more terms]"
        )
    return terms[0] if len(terms) == 1 else f"({' + '.join(terms)})"


def _updates(step: Step, index: int, place: int, name: str, most_terms: int, part: int) -> list[Statement]:
    layer = step.layers[index]
    before, after = neurons_of(layer.before)[place], neurons_of(step.unclipped[index])[place]
    if step.batch:
        sums = neurons_of(step.batch.before[index])[place], neurons_of(step.batch.after[index])[place]
        working = NeuronStep(before, layer.inputs, layer.z[place], 0, 0, layer.error[place], after)
        return [
            say(f"For {name}:", stage=Stage.UPDATE),
            *batch_lines(step, sums, working, after, most_terms, part),
        ]

    def amount(formula: Formula) -> str:
        return f"{formula.operand(step.conventions.rate)}×{formula.operand(layer.error[place])}"

    lines = move_lines(step.scenario, Move(before, amount, layer.inputs, after), most_terms)
    if most_terms == 1 and len(lines) > 2:
        lines[1:] = [detail("the rest of its parameters likewise")]
    return [say(f"{part}. Update {name}:", stage=Stage.UPDATE), *lines]
