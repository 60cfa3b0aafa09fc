"""An Adaline's step."""

from gate_tui.explain.perceptron import scaled_by_error
from gate_tui.explain.sums import prediction, verdict
from gate_tui.explain.updates import update_lines
from gate_tui.maths.neuron import NeuronStep
from gate_tui.maths.statement import Formula, Stage, Statement, say
from gate_tui.training.records import Step
from gate_tui.training.scenario import Scenario


def update_formula(scenario: Scenario) -> str:
    return "w ← w + η(y_true - z)x"


def worked(step: Step, output: int, working: NeuronStep, most_terms: int) -> list[Statement]:
    formula = Formula(step.scenario)
    difference = f"3. Error: {working.y_true} - {formula.operand(working.z)}"
    return [
        *prediction(step.scenario, working, most_terms),
        verdict(working, "" if working.mistake or not working.error else "→ but z is not y_true"),
        say(difference, formula.result(working.error), stage=Stage.UPDATE),
        *update_lines(step, output, working, scaled_by_error(step, working), most_terms),
    ]
