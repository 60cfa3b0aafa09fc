"""An Adatron's step, and its support vectors."""

from gate_tui.errors import count
from gate_tui.explain.sums import is_bipolar, prediction, verdict
from gate_tui.explain.updates import Move, detail, update_lines
from gate_tui.maths.neuron import NeuronStep
from gate_tui.maths.numbers import show_root, squared_length
from gate_tui.maths.statement import Formula, Stage, Statement, say, subscripted
from gate_tui.rules.adatron import AdatronStep
from gate_tui.training.records import Step
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Moment


def update_formula(scenario: Scenario) -> str:
    return "α ← α + η(1 - y_true×z)" if is_bipolar(scenario) else "α ← α + η(1 - s×z), s = ±1"


def worked(step: Step, output: int, working: NeuronStep, most_terms: int) -> list[Statement]:
    assert isinstance(working, AdatronStep)
    scenario, formula, alpha = step.scenario, Formula(step.scenario), subscripted("α", step.row)
    gap = f"(1 - {formula.operand(working.side)}×{formula.operand(working.z)})"
    total = f"{formula.number(working.old_alpha)} + {formula.operand(step.conventions.rate)}×{gap}"
    clauses = [f"3. {alpha} {formula.equals} {total}", formula.result(working.unbounded_alpha)]
    if working.alpha != working.unbounded_alpha:
        clauses.append(f"→ {'capped at' if working.alpha else 'raised to'} {formula.number(working.alpha)}")
    side = "" if is_bipolar(scenario) else f"(s = {working.side})"
    lines = [
        *prediction(scenario, working, most_terms),
        verdict(working, side),
        say(*clauses, stage=Stage.UPDATE),
    ]
    if not working.error:
        return [*lines, detail(f"{alpha} is unchanged", "→ no update")]

    def amount(formula: Formula) -> str:
        return f"{formula.operand(working.error)}×{formula.operand(working.side)}"

    _, *rest = update_lines(
        step, output, working, Move(working.before, amount, working.inputs, working.after), most_terms
    )
    change = Formula(scenario).result(working.error)
    return [
        *lines,
        say(
            f"4. Update by Δα×{'y_true' if is_bipolar(scenario) else 's'}×x,",
            f"Δα {change}:",
            stage=Stage.UPDATE,
        ),
        *rest,
    ]


def support_text(moment: Moment, output: int) -> str:
    neuron, vectors = moment.neurons[output], len(moment.position.memory.alphas[output].support())
    square = squared_length((*neuron.weights, neuron.bias))
    names = moment.scenario.samples.output_names
    text = f"{names[output]}: " * (len(names) > 1) + f"{count(vectors, 'support vector')} (α > 0)"
    if not square:
        return f"{text}."
    if moment.wrong[output].any():
        return f"{text}; no margin, as the rows are not separated."
    margin = show_root(1 / square)
    return f"{text}; margin 1/‖(w,b)‖ {margin.relation} {margin.text}."
