"""A perceptron's step, written out as in a hand-worked example."""

from gate_tui.explain.statements import (
    Clause,
    Formula,
    Stage,
    Statement,
    assignment,
    bias_symbol,
    say,
    subscripted,
)
from gate_tui.numerals import Number, show
from gate_tui.rules.neuron import Array, Neuron, weighted_sum
from gate_tui.rules.perceptron import Working
from gate_tui.scenario.model import Scenario


def update_formula(scenario: Scenario) -> str:
    if scenario.conventions.update == "error":
        return "w ← w + η(y_true - y_pred)x"
    return "w ← w + η·y_true·x" if _bipolar(scenario) else "w ← w ± ηx"


def z_formula(scenario: Scenario, neuron: Neuron) -> str:
    if not _has_bias(scenario, neuron):
        return "z = w·x"
    return "z = w·x - θ" if scenario.uses_threshold else "z = w·x + b"


def output_rule(scenario: Scenario) -> str:
    negative, positive = scenario.conventions.labels
    return {
        "positive": f"y_pred = {positive} if z ≥ 0, else {negative}",
        "negative": f"y_pred = {positive} if z > 0, else {negative}",
        "mistake": f"y_pred = {positive} if z > 0, {negative} if z < 0; z = 0 is a mistake",
    }[scenario.conventions.at_zero]


def worked(working: Working, scenario: Scenario, most_terms: int) -> list[Statement]:
    """With more inputs than `most_terms` + 1, the later ones are summed up."""
    z = z_clauses(scenario, working.before, working.inputs, working.z, most_terms)
    by_margin = scenario.conventions.at_zero == "mistake" and _bipolar(scenario)
    output = Clause(f"→ y_pred = {working.y_pred}", "", Stage.VERDICT)
    if working.z == 0 and scenario.conventions.at_zero == "mistake":
        output = Clause("→ on the line", "", Stage.VERDICT)
    lines = [Statement((z[0]._replace(text=f"1. {z[0].text}"), *z[1:], output))]
    if working.z == 0:
        lines.append(say(_tie(working, scenario), role="note", stage=Stage.VERDICT, indent=3))
    lines.append(_verdict(working, by_margin))
    if working.mistake:
        lines.append(_error(working, scenario))
        lines.append(say("4. Update:", stage=Stage.UPDATE))
        vectors = scenario.notation == "vector"
        lines += (_vector_update if vectors else _term_updates)(working, scenario, most_terms)
        new = parameters(scenario, working.after, max(3, most_terms))
        lines.append(say(f"New parameters: {new}", role="strong", stage=Stage.UPDATE))
    return lines


def parameters(scenario: Scenario, neuron: Neuron, most_terms: int = 8) -> str:
    count = len(neuron.weights)
    shown = count if count <= most_terms + 1 else most_terms
    parts = [assignment(subscripted("w", index), show(neuron.weights[index])) for index in range(shown)]
    parts += ["…"] * (shown < count)
    if _has_bias(scenario, neuron):
        parts.append(assignment(bias_symbol(scenario), show(scenario.bias_or_threshold(neuron))))
    return ", ".join(parts)


def z_clauses(scenario: Scenario, neuron: Neuron, inputs: Array, z: Number, most_terms: int) -> list[Clause]:
    formula = Formula()
    in_vector = scenario.notation == "vector" and scenario.conventions.learn_bias
    if scenario.notation == "vector":
        weights, cells = _vectors(scenario, neuron, inputs)
        total = f"{formula.vector(weights, most_terms)}·{formula.vector(cells, most_terms)}"
    else:
        shown = _terms_shown(inputs, most_terms)
        terms = [
            f"{formula.operand(weight) if index else formula.factor(weight)}×{formula.operand(cell)}"
            for index, (weight, cell) in enumerate(zip(neuron.weights[:shown], inputs, strict=False))
        ]
        if shown < len(inputs):
            rest = weighted_sum(Neuron(neuron.weights[shown:], 0), inputs[shown:])
            terms.append(f"{formula.operand(rest)} [{len(inputs) - shown} more terms]")
        total = " + ".join(terms)
    if _has_bias(scenario, neuron) and not in_vector:
        total += f" {'-' if scenario.uses_threshold else '+'} {formula.operand(scenario.bias_or_threshold(neuron))}"
    return [Clause(f"z {formula.equals} {total}", "", Stage.Z), Clause(formula.result(z), "strong", Stage.Z)]


def tie_rule(scenario: Scenario) -> str:
    negative, positive = scenario.conventions.labels
    rules = {
        "positive": f"z ≥ 0 gives {positive}",
        "negative": f"z ≤ 0 gives {negative}",
        "mistake": "z = 0 is a mistake",
    }
    return f"Tie rule: {rules[scenario.conventions.at_zero]}"


def _tie(working: Working, scenario: Scenario) -> str:
    needs_output = scenario.conventions.update == "error" or not _bipolar(scenario)
    return tie_rule(scenario) + f", so y_pred = {working.y_pred}" * (
        scenario.conventions.at_zero == "mistake" and needs_output
    )


def _verdict(working: Working, by_margin: bool) -> Statement:
    word, role, action = (
        ("Wrong", "wrong", "update") if working.mistake else ("Correct", "right", "no update")
    )
    test = f"{working.y_true} {'≠' if working.mistake else '='} {working.y_pred}"
    if by_margin:
        formula = Formula()
        product = f"{working.y_true}×{formula.operand(working.z)}"
        test = f"y_true×z {formula.equals} {product} {'≤' if working.mistake else '>'} 0"
    return say(f"2. {word}: {test}", f"→ {action}", role=role, stage=Stage.VERDICT)


def _error(working: Working, scenario: Scenario) -> Statement:
    if scenario.conventions.update == "error":
        clauses = f"3. Error: {working.y_true} - {Formula().operand(working.y_pred)}", f"= {working.error}"
    else:
        clauses = f"3. Sign: y_true = {working.y_true}", f"→ {'add' if working.error > 0 else 'subtract'} ηx"
    return say(*clauses, stage=Stage.UPDATE)


def _nudge(formula: Formula, working: Working, scenario: Scenario, opposite: bool = False) -> str:
    """The `+ 0.1×(-1)` of an update. With 0/1 labels, books write the sign rule as adding or subtracting."""
    rate = formula.operand(scenario.conventions.rate)
    if scenario.conventions.update == "sign" and not _bipolar(scenario):
        return f"{'+' if (working.error > 0) != opposite else '-'} {rate}"
    return f"{'-' if opposite else '+'} {rate}×{formula.operand(working.error)}"


def _term_updates(working: Working, scenario: Scenario, most_terms: int) -> list[Statement]:
    count, shown = len(working.inputs), _terms_shown(working.inputs, most_terms)
    lines = []
    for index in range(shown):
        formula = Formula()
        old, cell = formula.number(working.before.weights[index]), formula.operand(working.inputs[index])
        total = f"{old} {_nudge(formula, working, scenario)}×{cell}"
        opening = f"{subscripted('w', index)} {formula.equals} {total}"
        lines.append(_update(opening, formula.result(working.after.weights[index])))
    if shown < count:
        lines.append(_update(f"{subscripted('w', shown)} to {subscripted('w', count - 1)} likewise"))
    return lines + _bias_update(working, scenario)


def _bias_update(working: Working, scenario: Scenario) -> list[Statement]:
    if not _has_bias(scenario, working.before):
        return []
    formula, symbol = Formula(), bias_symbol(scenario)
    old = formula.number(scenario.bias_or_threshold(working.before))
    if not scenario.conventions.learn_bias:
        return [_update(f"{symbol} {formula.equals} {old} (fixed)")]
    total = f"{old} {_nudge(formula, working, scenario, opposite=scenario.uses_threshold)}"
    return [
        _update(
            f"{symbol} {formula.equals} {total}", formula.result(scenario.bias_or_threshold(working.after))
        )
    ]


def _vector_update(working: Working, scenario: Scenario, most_terms: int) -> list[Statement]:
    formula = Formula()
    old, cells = _vectors(scenario, working.before, working.inputs)
    nudge = f"{_nudge(formula, working, scenario)}×{formula.vector(cells, most_terms)}"
    total = f"{formula.vector(old, most_terms)} {nudge}"
    opening = f"w {formula.equals} {total}"
    new = formula.vector(_vectors(scenario, working.after, working.inputs)[0], most_terms)
    lines = [_update(opening, f"{formula.equals} {new}")]
    return lines if scenario.conventions.learn_bias else lines + _bias_update(working, scenario)


def _vectors(scenario: Scenario, neuron: Neuron, inputs: Array) -> tuple[list[Number], list[Number]]:
    """A learned bias is a last weight on a constant 1, and a learned threshold one on -1."""
    if not scenario.conventions.learn_bias:
        return [*neuron.weights], [*inputs]
    return [*neuron.weights, scenario.bias_or_threshold(neuron)], [
        *inputs,
        -1 if scenario.uses_threshold else 1,
    ]


def _update(*clauses: str) -> Statement:
    return say(*clauses, stage=Stage.UPDATE, indent=3)


def _terms_shown(inputs: Array, most_terms: int) -> int:
    return len(inputs) if len(inputs) <= most_terms + 1 else most_terms


def _bipolar(scenario: Scenario) -> bool:
    return scenario.conventions.labels[0] == -1


def _has_bias(scenario: Scenario, neuron: Neuron) -> bool:
    return scenario.conventions.learn_bias or scenario.uses_threshold or neuron.bias != 0
