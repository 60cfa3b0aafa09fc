"""A whole step: its sample, the model's working and the end of its epoch."""

from gate_tui.data.samples import DONT_CARE, POSITIVE
from gate_tui.errors import count, printable
from gate_tui.explain import adaline, adatron, mlp, perceptron, sums
from gate_tui.maths.numbers import show
from gate_tui.maths.statement import (
    Formula,
    Stage,
    Statement,
    abridged,
    assignment,
    input_names,
    listing,
    point,
    pretty,
    say,
    subscripted,
    tidy,
)
from gate_tui.training.records import Step
from gate_tui.training.scenario import Change, Scenario
from gate_tui.training.timeline import Moment

MOST_TERMS = 12
_COME_WITH_SAMPLES = ("inputs", "outputs", "classes", "labels", "features")
_EXPLAINERS = {
    "perceptron": perceptron,
    "pocket": perceptron,
    "adaline": adaline,
    "adatron": adatron,
    "mlp": mlp,
}


def update_formula(scenario: Scenario) -> str:
    formula: str = _EXPLAINERS[scenario.model].update_formula(scenario)
    return (
        formula
        if scenario.options.batch == 1
        else formula.replace("η·", "ηΣ ").replace("η(", "ηΣ(").replace("ηδ", "ηΣδ").replace("± ηx", "+ ηΣ±x")
    )


def worked_step(step: Step, output: int, most_terms: int = MOST_TERMS) -> list[Statement]:
    scenario, working = step.scenario, step.workings[output]
    row = "" if step.turn == step.row + 1 else f" (row {step.row + 1})"
    inputs = point(step.inputs, max(most_terms, 12 if scenario.samples.is_truth_table else 2))
    lines = [
        say(f"Sample {step.turn}{row}: {inputs}", f"→ {_target(scenario, step.row, output)}", role="strong")
    ]
    if scenario.options.decay and step.epoch > 1:
        formula = Formula(scenario)
        rate = (
            f"{formula.number(scenario.conventions.rate)}/(1 + "
            f"{formula.operand(scenario.options.decay)}×{step.epoch - 1})"
        )
        lines.append(
            say(f"η {formula.equals} {rate}", formula.result(step.conventions.rate), role="note", indent=3)
        )
    if working is None:
        return [*lines, say("Don't care: either output will do", "→ no update", stage=Stage.Z)]
    return lines + list(_EXPLAINERS[scenario.model].worked(step, output, working, most_terms))


def other_outputs(step: Step, output: int | None = None) -> list[Statement]:
    """What the step meant for all outputs together, or for those besides the one shown."""
    samples, workings = step.scenario.samples, [working for working in step.workings if working]
    lines = []
    if samples.is_one_vs_rest:
        best = max(range(len(workings)), key=lambda index: (workings[index].z, -index))
        zs = abridged([str(show(tidy(step.scenario, working.z), 3)) for working in workings], 3, ", ")
        role = "right" if samples.sides[step.row, best] == POSITIVE else "wrong"
        lines.append(say(f"All z: {zs}", f"→ {samples.output_names[best]}", role=role, stage=Stage.DONE))
    wrong = [
        samples.output_names[i]
        for i, working in enumerate(step.workings)
        if working and working.mistake and i != output
    ]
    if wrong and output is not None and not step.layers:
        who = f"Neuron {wrong[0]} was" if len(wrong) == 1 else f"Neurons {listing(wrong, 2)} were"
        lines.append(say(f"{who} wrong;", "press y to see", role="note", stage=Stage.DONE))
    return lines


def target_text(scenario: Scenario, row: int, output: int) -> str:
    return (
        "x" if scenario.samples.sides[row, output] == DONT_CARE else str(show(scenario.target(row, output)))
    )


def class_name(scenario: Scenario, row: int) -> str:
    """For one-vs-rest."""
    return scenario.samples.output_names[int(scenario.samples.sides[row].argmax())]


def updates_word(scenario: Scenario) -> str:
    """Steps with a mistake. They are the updates only if each, and nothing else, moves the weights."""
    return "update" if scenario.options.learns_from_mistakes and scenario.options.batch == 1 else "mistake"


def epoch_summary(moment: Moment) -> list[Statement]:
    step, epoch_log = moment.step, moment.timeline.epoch_log
    if step is None or not step.ends_epoch:
        return []
    scores = epoch_log.scores(step.epoch)
    during = count(epoch_log.updates[step.epoch], updates_word(step.scenario))
    if not step.scenario.options.learns_from_mistakes:
        during = assignment("loss", show(scores.loss, 4))
    return [
        say(
            f"End of epoch {step.epoch}: {during}, {count(int(scores.wrong), 'row')} wrong",
            role="note",
            stage=Stage.DONE,
        )
    ]


def change_text(change: Change) -> str:
    edits = [
        f"{key} = {printable(node.value)}" if isinstance(node.value, str) and len(node.value) < 40 else key
        for key, node in change.edits.items()
        if key != "name" and not (key in _COME_WITH_SAMPLES and change.edits.keys() & {"table", "gate"})
    ]
    return f"Changed after step {change.step}: {abridged(edits, 3, ', ') or 'name'}."


def headline(scenario: Scenario, epoch: int = 1) -> list[str]:
    return [
        pretty(scenario.name),
        scenario.model,
        f"η {show(scenario.conventions_in(epoch).rate)}",
        scenario.arithmetic,
    ]


def reading_text(scenario: Scenario, output: int) -> str:
    """An expression as it was read, and its inputs if one of them might be taken for several."""
    names = scenario.samples.given.input_names
    run_together = any(1 < len(name) < 4 and name.isalpha() for name in names) and all(
        len(name) < 4 for name in names
    )
    inputs = f" ({count(len(names), 'input')}: {', '.join(names)})" * run_together
    return f"{scenario.samples.output_names[output]} = {pretty(scenario.samples.readings[output])}{inputs}"


def setup(scenario: Scenario, output: int = 0) -> list[Statement]:
    """The rule and the starting point, as a worked example states them."""
    neuron = scenario.output_neurons(scenario.start)[output]
    lines = [say(f"Target: {reading_text(scenario, output)}")] if scenario.samples.readings else []
    if scenario.activations:
        lines += [*mlp.description(scenario), say(f"Update: {update_formula(scenario)}")]
    else:
        lines += [
            say(f"Sum:    {sums.z_formula(scenario, neuron)}"),
            say(f"Output: {sums.output_rule(scenario)}"),
            say(f"Update: {update_formula(scenario)}"),
            say(f"Start:  {sums.parameters(scenario, neuron, 3)}"),
        ]
    names = input_names(scenario)
    if components := scenario.options.components:
        lines.append(
            say(f"Inputs: {count(components, 'principal component')} of {len(scenario.samples.input_names)}")
        )
    elif scenario.standardized:
        lines.append(say(f"Inputs: z-scores of {abridged(names, 2, ', ')}"))
    elif not names[0].startswith("x₁") or scenario.samples.products:
        named = [
            name if name == (symbol := subscripted("x", index)) else f"{symbol}={name}"
            for index, name in enumerate(names)
        ]
        lines.append(say(f"Inputs: {abridged(named, 4 if len(names) < 6 else 1, ', ')}"))
    return lines


def _target(scenario: Scenario, row: int, output: int) -> str:
    samples, target = scenario.samples, target_text(scenario, row, output)
    if samples.is_one_vs_rest:
        return f"{class_name(scenario, row)}: {target} for neuron {samples.output_names[output]}"
    if samples.class_names and samples.sides[row, output]:
        target += f" ({samples.class_names[int(samples.sides[row, output] == POSITIVE)]})"
    return f"{samples.output_names[output]} = {target}" if scenario.outputs > 1 else target
