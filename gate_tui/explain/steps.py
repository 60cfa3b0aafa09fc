"""A whole step: its sample, the rule's working and the end of its epoch."""

from gate_tui.explain import perceptron
from gate_tui.explain.statements import (
    Stage,
    Statement,
    abridged,
    input_names,
    point,
    pretty,
    say,
    subscripted,
)
from gate_tui.numerals import show
from gate_tui.scenario.errors import count, printable
from gate_tui.scenario.model import Change, Scenario
from gate_tui.scenario.samples import DONT_CARE, POSITIVE
from gate_tui.training.stepping import Step
from gate_tui.training.timeline import Moment

MOST_TERMS = 12
_COME_WITH_SAMPLES = ("inputs", "outputs", "classes", "labels", "features")


def worked_step(step: Step, output: int, most_terms: int = MOST_TERMS) -> list[Statement]:
    scenario, working = step.scenario, step.workings[output]
    row = "" if step.turn == step.row + 1 else f" (row {step.row + 1})"
    target = target_text(scenario, step.row, output)
    if names := scenario.samples.class_names:
        target += f" ({names[int(scenario.samples.sides[step.row, output] == POSITIVE)]})" if working else ""
    if len(step.workings) > 1:
        target = f"{scenario.samples.output_names[output]} = {target}"
    inputs = point(scenario.inputs[step.row], max(most_terms, 12 if scenario.samples.is_truth_table else 3))
    sample = say(f"Sample {step.turn}{row}: {inputs}", f"→ {target}", role="strong")
    if working is None:
        return [sample, say("Don't care: either output will do", "→ no update", stage=Stage.Z)]
    return [sample, *perceptron.worked(working, scenario, most_terms)]


def target_text(scenario: Scenario, row: int, output: int) -> str:
    side = scenario.samples.sides[row, output]
    return "x" if side == DONT_CARE else str(scenario.label(side))


def epoch_summary(moment: Moment) -> list[Statement]:
    step, ledger = moment.step, moment.timeline.ledger
    if step is None or not step.ends_epoch:
        return []
    updates, wrong = ledger.updates[step.epoch], ledger.wrong[step.epoch]
    text = f"End of epoch {step.epoch}: {count(updates, 'update')}, {count(wrong, 'row')} wrong"
    return [say(text, role="note", stage=Stage.DONE)]


def change_text(change: Change) -> str:
    edits = [
        f"{key} = {printable(node.value)}" if isinstance(node.value, str) and len(node.value) < 40 else key
        for key, node in change.edits.items()
        if key != "name" and not (key in _COME_WITH_SAMPLES and change.edits.keys() & {"table", "gate"})
    ]
    return f"Changed after step {change.step}: {abridged(edits, 3, ', ') or 'name'}."


def headline(scenario: Scenario) -> list[str]:
    return [pretty(scenario.name), "perceptron", f"η {show(scenario.conventions.rate)}", scenario.arithmetic]


def setup(scenario: Scenario, output: int = 0) -> list[Statement]:
    """The rule and the starting point, as a worked example states them."""
    neuron = scenario.start[output]
    lines = [
        say(f"Sum:    {perceptron.z_formula(scenario, neuron)}"),
        say(f"Output: {perceptron.output_rule(scenario)}"),
        say(f"Update: {perceptron.update_formula(scenario)}"),
        say(f"Start:  {perceptron.parameters(scenario, neuron, 4)}"),
    ]
    if readings := scenario.samples.readings:
        lines.insert(0, say(f"Target: {scenario.samples.output_names[output]} = {pretty(readings[output])}"))
    names = input_names(scenario)
    if scenario.standardized:
        lines.append(say(f"Inputs: z-scores of {abridged(names, 4, ', ')}"))
    elif not names[0].startswith("x₁") or scenario.samples.products:
        named = [
            name if name == (symbol := subscripted("x", index)) else f"{symbol}={name}"
            for index, name in enumerate(names)
        ]
        lines.append(say(f"Inputs: {abridged(named, 4, ', ')}"))
    return lines
