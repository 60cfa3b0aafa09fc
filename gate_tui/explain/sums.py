"""Writing out z, and what it decides. Every model's working starts this way."""

from fractions import Fraction
from itertools import islice

import numpy as np

from gate_tui.maths.neuron import Array, Neuron, NeuronStep, weighted_sum
from gate_tui.maths.numbers import Number, show
from gate_tui.maths.statement import (
    Clause,
    Formula,
    Stage,
    Statement,
    assignment,
    bias_symbol,
    say,
    subscripted,
    tidy,
)
from gate_tui.training.scenario import Scenario

_MANY_TERMS = 16


def z_formula(scenario: Scenario, neuron: Neuron) -> str:
    if not has_bias(scenario, neuron):
        return "z = w·x"
    return "z = w·x - θ" if scenario.uses_threshold else "z = w·x + b"


def output_rule(scenario: Scenario, *, alone: bool = False) -> str:
    """`alone` asks for one neuron's, even if it is one of several classes."""
    if scenario.samples.is_one_vs_rest and not alone:
        return "the class whose neuron has the largest z"
    (negative, positive), cutoff = scenario.conventions.labels, show(Fraction(scenario.cutoff))
    return {
        "positive": f"y_pred = {positive} if z ≥ {cutoff}, else {negative}",
        "negative": f"y_pred = {positive} if z > {cutoff}, else {negative}",
        "mistake": f"y_pred = {positive} if z > {cutoff}, {negative} if z < {cutoff}; z = {cutoff} is a mistake",
    }[scenario.conventions.at_zero]


def tie_rule(scenario: Scenario) -> str:
    (negative, positive), cutoff = scenario.conventions.labels, show(Fraction(scenario.cutoff))
    rules = {
        "positive": f"z ≥ {cutoff} gives {positive}",
        "negative": f"z ≤ {cutoff} gives {negative}",
        "mistake": f"z = {cutoff} is a mistake",
    }
    return f"Tie rule: {rules[scenario.conventions.at_zero]}"


def parameters(scenario: Scenario, neuron: Neuron, most_terms: int = 8) -> str:
    shown = terms_shown(neuron.weights, most_terms)
    parts = [
        assignment(subscripted("w", index), show(tidy(scenario, neuron.weights[index])))
        for index in range(shown)
    ]
    parts += ["…"] * (shown < len(neuron.weights))
    if has_bias(scenario, neuron):
        parts.append(
            assignment(bias_symbol(scenario), show(tidy(scenario, scenario.bias_or_threshold(neuron))))
        )
    return ", ".join(parts)


def substituted(formula: Formula, scenario: Scenario, neuron: Neuron, inputs: Array, most_terms: int) -> str:
    """w·x + b in numbers. With more inputs than `most_terms` + 1, the later ones are summed up."""
    if scenario.notation == "vector":
        weights, cells = vectors(scenario, neuron, inputs)
        total = f"{formula.vector(weights, most_terms)}·{formula.vector(cells, most_terms)}"
    else:
        shown = terms_written(inputs, most_terms)
        terms = [
            f"{(formula.operand if place else formula.factor)(neuron.weights[index])}×{formula.operand(inputs[index])}"
            for place, index in enumerate(shown)
        ]
        if len(shown) < len(inputs):
            rest = weighted_sum(Neuron(np.delete(neuron.weights, shown), 0), np.delete(inputs, shown))
            terms.append(f"{formula.operand(rest)} [{len(inputs) - len(shown)} more terms]")
        total = " + ".join(terms)
    if has_bias(scenario, neuron) and not (scenario.notation == "vector" and scenario.conventions.learn_bias):
        total += f" {'-' if scenario.uses_threshold else '+'} {formula.operand(scenario.bias_or_threshold(neuron))}"
    return total


def z_clauses(
    scenario: Scenario, neuron: Neuron, inputs: Array, z: Number, most_terms: int, opening: str = ""
) -> list[Clause]:
    formula = Formula(scenario)
    total = substituted(formula, scenario, neuron, inputs, most_terms)
    return [
        Clause(f"{opening}z {formula.equals} {total}", "", Stage.Z),
        Clause(formula.result(z), "strong", Stage.Z),
    ]


def prediction(scenario: Scenario, working: NeuronStep, most_terms: int) -> list[Statement]:
    """Line 1 of a step, and the tie rule if it decided."""
    is_tie, is_mistake_rule = working.z == scenario.cutoff, scenario.conventions.at_zero == "mistake"
    output = Clause(
        "→ on the line" if is_tie and is_mistake_rule else f"→ y_pred = {working.y_pred}", "", Stage.VERDICT
    )
    lines = [
        Statement(
            (*z_clauses(scenario, working.before, working.inputs, working.z, most_terms, "1. "), output)
        )
    ]
    if is_tie:
        needs_output = is_mistake_rule and (
            scenario.conventions.update == "error" or not is_bipolar(scenario)
        )
        lines.append(
            say(
                tie_rule(scenario) + f", so y_pred = {working.y_pred}" * needs_output,
                role="note",
                stage=Stage.VERDICT,
                indent=3,
            )
        )
    return lines


def verdict(working: NeuronStep, then: str = "", test: str = "") -> Statement:
    word, role = ("Wrong", "wrong") if working.mistake else ("Correct", "right")
    test = test or f"{working.y_true} {'≠' if working.mistake else '='} {working.y_pred}"
    return say(f"2. {word}: {test}", then, role=role, stage=Stage.VERDICT)


def vectors(scenario: Scenario, neuron: Neuron, inputs: Array) -> tuple[list[Number], list[Number]]:
    """A learned bias is a last weight on a constant 1, and a learned threshold one on -1."""
    if not scenario.conventions.learn_bias:
        return [*neuron.weights], [*inputs]
    return [*neuron.weights, scenario.bias_or_threshold(neuron)], [
        *inputs,
        -1 if scenario.uses_threshold else 1,
    ]


def terms_shown(inputs: Array, most_terms: int) -> int:
    return len(inputs) if len(inputs) <= most_terms + 1 else most_terms


def terms_written(inputs: Array, most_terms: int) -> list[int]:
    """The first terms; of very many, such as pixels, the first whose input is not 0."""
    count = terms_shown(inputs, most_terms)
    if len(inputs) <= _MANY_TERMS:
        return list(range(count))
    return list(islice((index for index, cell in enumerate(inputs) if cell), count)) or [0]


def is_bipolar(scenario: Scenario) -> bool:
    return scenario.conventions.labels[0] == -1


def has_bias(scenario: Scenario, neuron: Neuron) -> bool:
    return scenario.conventions.learn_bias or scenario.uses_threshold or bool(neuron.bias != 0)
