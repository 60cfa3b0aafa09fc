"""A perceptron's step, written out as in a hand-worked example."""

from gate_tui.explain.sums import is_bipolar, prediction, verdict
from gate_tui.explain.updates import Move, update_lines
from gate_tui.maths.neuron import NeuronStep
from gate_tui.maths.statement import Formula, Stage, Statement, say
from gate_tui.training.records import Step
from gate_tui.training.scenario import Scenario


def update_formula(scenario: Scenario) -> str:
    if scenario.conventions.update == "error":
        return "w ← w + η(y_true - y_pred)x"
    return "w ← w + η·y_true·x" if is_bipolar(scenario) else "w ← w ± ηx"


def worked(step: Step, output: int, working: NeuronStep, most_terms: int) -> list[Statement]:
    scenario = step.scenario
    test = ""
    if scenario.conventions.at_zero == "mistake" and is_bipolar(scenario):
        formula = Formula(scenario)
        product = f"{working.y_true}×{formula.operand(working.z)}"
        test = f"y_true×z {formula.equals} {product} {'≤' if working.mistake else '>'} 0"
    then = (
        ("→ add to Σ" if working.mistake else "→ add nothing")
        if step.batch
        else "→ update"
        if working.mistake
        else "→ no update"
    )
    lines = [*prediction(scenario, working, most_terms), verdict(working, then, test)]
    if working.mistake or step.batch:
        lines.append(_error(working, scenario))
        lines += update_lines(step, output, working, _move(step, working), most_terms)
    return lines


def _error(working: NeuronStep, scenario: Scenario) -> Statement:
    if scenario.conventions.update == "error" or not working.mistake:
        clauses = (
            f"3. Error: {working.y_true} - {Formula(scenario).operand(working.y_pred)}",
            f"= {working.error}",
        )
    else:
        clauses = f"3. Sign: y_true = {working.y_true}", f"→ {'add' if working.error > 0 else 'subtract'} ηx"
    return say(*clauses, stage=Stage.UPDATE)


def _move(step: Step, working: NeuronStep) -> Move:
    """With 0/1 labels, books write the sign rule as adding or subtracting."""
    rate = step.conventions.rate
    if step.conventions.update == "sign" and not is_bipolar(step.scenario):
        return Move(
            working.before,
            lambda formula: formula.operand(rate),
            working.inputs,
            working.after,
            working.error < 0,
        )
    return scaled_by_error(step, working)


def scaled_by_error(step: Step, working: NeuronStep) -> Move:
    def amount(formula: Formula) -> str:
        return f"{formula.operand(step.conventions.rate)}×{formula.operand(working.error)}"

    return Move(working.before, amount, working.inputs, working.after)
