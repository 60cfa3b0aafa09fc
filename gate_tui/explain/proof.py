"""The analysis in words: a proof that a first-year student can check."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from gate_tui.analysis.fixed_bias import FixedBias
from gate_tui.analysis.insight import Insight
from gate_tui.analysis.margin import Margin
from gate_tui.analysis.separability import Clash, Separable
from gate_tui.data.features import product_name
from gate_tui.data.samples import NEGATIVE, POSITIVE
from gate_tui.errors import count
from gate_tui.maths.neuron import Neuron
from gate_tui.maths.numbers import Number, show, show_root
from gate_tui.maths.statement import (
    Statement,
    abridged,
    assignment,
    bias_symbol,
    combination,
    input_names,
    listing,
    point,
    say,
    subscripted,
)
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Moment

_MOST_WRITTEN_ROWS, _MOST_WRITTEN_INPUTS = 16, 14


def proof(moment: Moment, output: int, insight: Insight) -> list[Statement]:
    findings, scenario = insight.findings, moment.scenario
    if findings is None:
        return [say("Analysing…", role="quiet")]
    if isinstance(findings.verdict, Separable):
        fixed = insight.fixed_bias
        lines = (
            _fixed_bias(moment, output, fixed, findings.verdict)
            if fixed
            else _separable(scenario, findings.verdict)
        )
        return [*lines, *_margin(moment, output, insight.margin)]
    if not findings.verdict.rows:
        return [say("Undecided: the numbers are too extreme for the solver.", role="wrong")]
    lines = _clash(scenario, output, findings.verdict)
    if insight.products:
        added = products_text(scenario, insight.products[len(scenario.samples.products) :])
        lines += [
            say(),
            say(f"With {added} as {'an input' if ' ' not in added else 'inputs'} too, it is separable."),
        ]
    return lines


def products_text(scenario: Scenario, products: Sequence[tuple[int, ...]], most: int = 8) -> str:
    symbols = [subscripted("x", column) for column in range(scenario.samples.given.inputs.shape[1])]
    symbols = [
        name if len(name) < 4 else symbol
        for name, symbol in zip(input_names(scenario), symbols, strict=False)
    ]
    return listing([product_name(product, symbols, "·") for product in products], most)


def separator(scenario: Scenario) -> str:
    """What w·x + b = 0 is, in the space of the inputs."""
    if scenario.samples.products:
        return "boundary of this form"
    return {1: "threshold", 2: "line", 3: "plane"}.get(scenario.inputs.shape[1], "hyperplane")


def why_no_bound(moment: Moment, output: int, margin: Margin) -> str | None:
    """The assumption of the convergence theorem that this run breaks, if any."""
    changes_made = moment.position.changes_made
    options = moment.scenario.options
    if not options.learns_from_mistakes or options.decay or options.clip or options.batch != 1:
        return "this is not the plain perceptron rule"
    if not (moment.scenario.conventions.learn_bias or margin.through_origin):
        return f"the {moment.scenario.bias_key} is fixed"
    began = (
        moment.timeline.at(moment.timeline.scenario.changes[changes_made - 1].step)
        if changes_made
        else moment.timeline.start
    )
    if began.neurons[output].weights.any() or began.neurons[output].bias:
        return "the run was changed on the way" if changes_made else "the run did not start from zero"
    return None


def _separable(scenario: Scenario, verdict: Separable) -> list[Statement]:
    neuron = (
        "one neuron" if scenario.conventions.learn_bias else f"one neuron with a free {scenario.bias_key}"
    )
    return [
        say(f"Separable: {neuron} can get every row right.", role="right"),
        say(f"{_checked(verdict.exact)} these weights do, with no z of 0."),
        _weights(scenario, verdict.neuron),
    ]


def _fixed_bias(moment: Moment, output: int, fixed: FixedBias, free: Separable) -> list[Statement]:
    scenario, neuron = moment.scenario, moment.neurons[output]
    held = f"with {bias_symbol(scenario)} fixed at {show(scenario.bias_or_threshold(neuron))}"
    if fixed.neuron:
        tie = "" if fixed.margin or neuron.bias else ", thanks to the tie rule"
        return [
            say(f"Separable {held}: some weights get every row right.", role="right"),
            say(f"{_checked(fixed.exact)} these do{tie if not scenario.cutoff else ''}."),
            _weights(scenario, fixed.neuron),
        ]
    kind = "" if fixed.exact else " (numerical, not a proof)"
    verdict = (
        f"Undecided {held}: the numbers are too extreme for the solver."
        if fixed.is_possible is None
        else f"Not learnable {held}{kind}: no weights get every row right."
    )
    return [
        say(verdict, role="wrong"),
        say(f"With a free {scenario.bias_key} (learn_bias: true), these would:"),
        _weights(scenario, free.neuron),
    ]


def _checked(exact: bool) -> str:
    return "Proof, checked exactly:" if exact else "Numerical, not a proof:"


def _weights(scenario: Scenario, neuron: Neuron) -> Statement:
    parts = [assignment(subscripted("w", index), show(weight)) for index, weight in enumerate(neuron.weights)]
    parts.append(assignment(bias_symbol(scenario), show(scenario.bias_or_threshold(neuron))))
    return say(abridged(parts, 24, ", "), role="strong", indent=2)


def _margin(moment: Moment, output: int, margin: Margin | None) -> list[Statement]:
    if margin is None:
        return []
    gamma, radius, bound = (
        show_root(margin.margin_squared),
        show_root(margin.radius_squared),
        f"{margin.bound:,}" if margin.bound < 10**15 else show(Fraction(margin.bound)),
    )
    ratio = show(margin.radius_squared / margin.margin_squared, 4)
    relation = ratio.relation if margin.exact else "≈"
    lines = [
        say(),
        say(
            "For the vectors x, and a boundary through the origin:"
            if margin.through_origin
            else "For the vectors (x, 1), not as on the plot:"
        ),
        say(f"margin γ {gamma.relation if margin.exact else '≈'} {gamma.text}", indent=2),
        say(f"radius R {radius.relation if margin.exact else '≈'} {radius.text}", indent=2),
        say(f"bound (R/γ)² {relation} {ratio.text}" + ("" if margin.exact else " (numerical)"), indent=2),
    ]
    made = count(moment.position.mistakes[output], "mistake")
    if reason := why_no_bound(moment, output, margin):
        return [*lines, say(f"The bound on mistakes does not apply: {reason}.")]
    so_far = f"{made[0].upper()}{made[1:]} so far, of at most {bound}."
    return [
        *lines,
        say("From zero weights, a perceptron makes no more mistakes than that."),
        say(so_far, role="strong"),
    ]


def _clash(scenario: Scenario, output: int, clash: Clash) -> list[Statement]:
    kind = "" if clash.exact else " (numerical, not a proof)"
    lines = [
        say(
            f"Not separable{kind}: no {separator(scenario)} gets these {len(clash.rows)} rows right.",
            role="wrong",
        )
    ]
    inputs = scenario.inputs if scenario.options.components else scenario.samples.inputs
    sides = scenario.samples.sides[:, output]
    if not clash.exact or len(clash.rows) > _MOST_WRITTEN_ROWS or inputs.shape[1] > _MOST_WRITTEN_INPUTS:
        numbers = abridged([str(row + 1) for row in clash.rows], 40, ", ")
        return [
            *lines,
            say(f"Rows {numbers}."),
            say("A weighted mean of those in one class equals one of those in the other."),
        ]
    if scenario.standardized and not scenario.options.components:
        lines.append(say("In the data's own units; scaling changes nothing.", role="quiet"))
    tests = {
        POSITIVE: "≥" if scenario.conventions.at_zero == "positive" else ">",
        NEGATIVE: "≤" if scenario.conventions.at_zero == "negative" else "<",
    }
    weighted = any(multiplier != 1 for multiplier in clash.multipliers)
    for side in (POSITIVE, NEGATIVE):
        rows = [
            (row, times)
            for row, times in zip(clash.rows, clash.multipliers, strict=True)
            if sides[row] == side
        ]
        lines += [say(), say(f"To give {scenario.label(side)}, z {tests[side]} 0:", role="strong")]
        for row, times in rows:
            name = (
                point(scenario.samples.given.inputs[row], 14)
                if scenario.samples.given.is_truth_table
                else f"row {row + 1}"
            )
            z, note = _z(scenario, [*inputs[row], 1])
            lines.append(
                say(f"{name}:", f"{z} {tests[side]} 0{note}", f"(×{show(times)})" * weighted, indent=2)
            )
        z, note = _z(
            scenario, np.sum([times * np.array([*inputs[row], 1]) for row, times in rows], axis=0).tolist()
        )
        lines.append(
            say(
                "multiplied and added:" if weighted else "added:",
                f"{z} {tests[side]} 0{note}",
                role="note",
                indent=2,
            )
        )
    return [
        *lines,
        say(),
        say(f"The same sum cannot be both {tests[POSITIVE]} 0 and {tests[NEGATIVE]} 0.", role="strong"),
    ]


def _z(scenario: Scenario, cells: Sequence[Number]) -> tuple[str, str]:
    """z as a sum of the unknown weights, and a note if a number in it was rounded."""
    *inputs, constant = cells
    terms = [(cell, subscripted("w", index)) for index, cell in enumerate(inputs)]
    text, rounded = combination(
        [*terms, (-constant if scenario.uses_threshold else constant, bias_symbol(scenario))]
    )
    return text, " (rounded)" * rounded
