"""The analysis in words: a proof that a first-year student can check."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from gate_tui.analysis.findings import Findings
from gate_tui.analysis.fixed_bias import FixedBias
from gate_tui.analysis.insight import Insight
from gate_tui.analysis.margin import Margin
from gate_tui.analysis.separability import Clash, Separable
from gate_tui.data.features import product_name
from gate_tui.explain.steps import input_names, n_mistakes
from gate_tui.i18n import tr, tr_n
from gate_tui.maths.neuron import NEGATIVE, POSITIVE, Array, Neuron
from gate_tui.maths.notation import assignment, combination, point, symbols_for
from gate_tui.maths.numbers import show, show_root
from gate_tui.maths.statement import Kind, Statement, abridged, listing, say
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Moment

_MOST_WRITTEN_ROWS, _MOST_WRITTEN_INPUTS = 16, 14


def proof(moment: Moment, output: int, insight: Insight) -> list[Statement]:
    if insight.findings is None:
        return [say(tr("Analysing…"), role="quiet")]
    first, *rest = _proof(moment, output, insight, insight.findings)
    is_clash, note = isinstance(insight.findings.verdict, Clash), moment.scenario.rule.proof_note()
    return [first, *([say(note, role="note")] if note and (is_clash or insight.fixed_bias) else []), *rest]


def _proof(moment: Moment, output: int, insight: Insight, findings: Findings) -> list[Statement]:
    scenario, fixed = moment.scenario, insight.fixed_bias
    if isinstance(verdict := findings.verdict, Separable):
        lines = _fixed_bias(moment, output, fixed, verdict) if fixed else _separable(scenario, verdict)
        return lines + (_margin(moment, output, insight.margin) if insight.margin else [])
    if not verdict.rows:
        return [say(tr("Undecided: the numbers are too extreme for the solver."), role="wrong")]
    lines = _clash(scenario, output, verdict)
    if added := insight.products[len(scenario.samples.products) :]:
        names = products_text(scenario, added)
        lines += [
            say(),
            say(
                tr_n(
                    "With {names} as an input too, it is separable.",
                    "With {names} as inputs too, it is separable.",
                    len(added),
                    names=names,
                )
            ),
        ]
    return lines


def products_text(scenario: Scenario, products: Sequence[tuple[int, ...]], most: int = 8) -> str:
    pairs = zip(input_names(scenario), symbols_for("x", scenario.samples.given.inputs.shape[1]), strict=False)
    names = [name if len(name) < 4 else symbol for name, symbol in pairs]
    return listing([product_name(product, names, "·") for product in products], most)


def separator(scenario: Scenario) -> str:
    """Names what w·x + b = 0 is, in the space of the inputs."""
    if scenario.samples.products:
        return tr("boundary of this form")
    return {1: tr("threshold"), 2: tr("line"), 3: tr("plane")}.get(scenario.inputs.shape[1], tr("hyperplane"))


def bias_word(scenario: Scenario) -> str:
    return tr("threshold") if scenario.notation.uses_threshold else tr("bias")


def why_no_bound(moment: Moment, output: int, margin: Margin) -> str | None:
    """Names the assumption of the convergence theorem that this run breaks, if any."""
    scenario, timeline, changes = moment.scenario, moment.timeline, moment.position.changes_made
    is_plain = scenario.mistakes_are_updates and scenario.is_straight and not scenario.traits.picks_largest_z
    if not is_plain or scenario.config.decay or scenario.config.clip:
        return tr("this is not the plain perceptron rule")
    if scenario.conventions.dead_band:
        return tr("a dead band makes more rows count as mistakes")
    if not (scenario.conventions.learn_bias or margin.through_origin):
        return tr("the {bias} is fixed", bias=bias_word(scenario))
    began = timeline.at(timeline.scenario.changes[changes - 1].step if changes else 0).neurons[output]
    if began.weights.any() or began.bias:
        return tr("the run was changed on the way") if changes else tr("the run did not start from zero")
    return None


def bound_text(margin: Margin) -> str:
    return f"{margin.bound:,}" if margin.bound < 10**15 else str(show(Fraction(margin.bound)))


def _separable(scenario: Scenario, verdict: Separable) -> list[Statement]:
    if scenario.conventions.learn_bias:
        claim = tr("Separable: one neuron can get every row right.")
    else:
        claim = tr(
            "Separable: one neuron with a free {bias} can get every row right.", bias=bias_word(scenario)
        )
    evidence = _checked(tr("these weights do it, with no row on the line."), verdict.exact)
    return [say(claim, role="right"), evidence, _weights(scenario, verdict.neuron)]


def _fixed_bias(moment: Moment, output: int, fixed: FixedBias, free: Separable) -> list[Statement]:
    scenario, neuron = moment.scenario, moment.output_neurons[output]
    held = {"b": scenario.notation.bias_symbol, "value": show(scenario.notation.bias_or_threshold(neuron))}
    if fixed.neuron:
        needs_a_tie = not (fixed.margin or neuron.bias or scenario.conventions.cutoff)
        return [
            say(
                tr("Separable with {b} fixed at {value}: some weights get every row right.", **held),
                role="right",
            ),
            _checked(
                tr("these do, thanks to the tie rule.") if needs_a_tie else tr("these do."), fixed.exact
            ),
            _weights(scenario, fixed.neuron),
        ]
    if fixed.is_possible is None:
        verdict = tr(
            "Undecided with {b} fixed at {value}: the numbers are too extreme for the solver.", **held
        )
    elif fixed.exact:
        verdict = tr("Not learnable with {b} fixed at {value}: no weights get every row right.", **held)
    else:
        verdict = tr(
            "Not learnable with {b} fixed at {value} (numerical, not a proof): no weights get every row right.",
            **held,
        )
    remedy = tr("With a free {bias} (learn_bias: true), these would:", bias=bias_word(scenario))
    return [say(verdict, role="wrong"), say(remedy), _weights(scenario, free.neuron)]


def _checked(claim: str, exact: bool) -> Statement:
    return say(
        tr("Proof, checked exactly: {claim}", claim=claim)
        if exact
        else tr("Numerical, not a proof: {claim}", claim=claim)
    )


def _weights(scenario: Scenario, neuron: Neuron) -> Statement:
    symbols = _symbols(scenario, len(neuron.weights))
    parts = list(map(assignment, symbols, map(show, scenario.notation.values_of(neuron))))
    return say(abridged(parts, 24, ", "), role="strong", indent=2, kind=Kind.FORMULA)


def _symbols(scenario: Scenario, inputs: int) -> list[str]:
    """A proof is about weights, even where the rule learns α values."""
    return [*symbols_for("w", inputs), scenario.notation.bias_symbol]


def _margin(moment: Moment, output: int, margin: Margin) -> list[Statement]:
    sizes = (
        show_root(margin.margin_squared),
        show_root(margin.radius_squared),
        show(margin.radius_squared / margin.margin_squared, 4),
    )
    gamma, radius, ratio = (size.related if margin.exact else f"≈ {size.text}" for size in sizes)
    figures = [
        tr("margin γ {size}", size=gamma),
        tr("radius R {size}", size=radius),
        tr("bound (R/γ)² {size}", size=ratio)
        if margin.exact
        else tr("bound (R/γ)² {size} (numerical)", size=ratio),
    ]
    if margin.through_origin:
        heading = tr("For the vectors x, and a boundary through the origin:")
    else:
        heading = tr("For the vectors (x, 1), not as on the plot:")
    lines = [say(), say(heading), *(say(figure, indent=2) for figure in figures)]
    if reason := why_no_bound(moment, output, margin):
        return [*lines, say(tr("The bound on mistakes does not apply: {reason}.", reason=reason))]
    so_far = tr(
        "{mistakes} so far, of at most {bound}.",
        mistakes=n_mistakes(moment.position.mistakes[output]),
        bound=bound_text(margin),
    )
    return [
        *lines,
        say(tr("From zero weights, a perceptron makes no more mistakes than that.")),
        say(so_far, role="strong"),
    ]


def _clash(scenario: Scenario, output: int, clash: Clash) -> list[Statement]:
    fields = {"separator": separator(scenario), "n": len(clash.rows)}
    if clash.exact:
        claim = tr("Not separable: no {separator} gets these {n} rows right.", **fields)
    else:
        claim = tr(
            "Not separable (numerical, not a proof): no {separator} gets these {n} rows right.", **fields
        )
    lines, at_zero = [say(claim, role="wrong")], scenario.conventions.at_zero
    if (
        not clash.exact
        or len(clash.rows) > _MOST_WRITTEN_ROWS
        or scenario.inputs.shape[1] > _MOST_WRITTEN_INPUTS
    ):
        rows = tr("Rows {numbers}.", numbers=abridged([str(row + 1) for row in clash.rows], 40, ", "))
        return [
            *lines,
            say(rows),
            say(tr("A weighted mean of those in one class equals one of those in the other.")),
        ]
    if scenario.config.standardize and not scenario.config.pca:
        lines.append(say(tr("In the data's own units; scaling changes nothing."), role="quiet"))
    above, below = "≥ 0" if at_zero == "positive" else "> 0", "≤ 0" if at_zero == "negative" else "< 0"
    for side, test in ((POSITIVE, above), (NEGATIVE, below)):
        heading = tr("To give {label}, z {test}:", label=scenario.conventions.label(side), test=test)
        lines += [say(), say(heading, role="strong"), *_inequalities(scenario, output, clash, side, test)]
    return [
        *lines,
        say(),
        say(tr("The same sum cannot be both {above} and {below}.", above=above, below=below), role="strong"),
    ]


def _inequalities(scenario: Scenario, output: int, clash: Clash, side: int, test: str) -> Iterator[Statement]:
    """Writes what each clashing row of one class needs, and then their sum."""
    given, inputs = (
        scenario.samples.given,
        scenario.inputs if scenario.config.pca else scenario.samples.inputs,
    )
    symbols, constant = _symbols(scenario, inputs.shape[1]), scenario.notation.constant_input
    is_weighted, total = any(times != 1 for times in clash.multipliers), np.zeros(len(symbols), dtype=object)

    def inequality(cells: Array) -> str:
        z, rounded = combination(zip(cells, symbols, strict=True))
        return tr("{inequality} (rounded)", inequality=f"{z} {test}") if rounded else f"{z} {test}"

    for row, times in zip(clash.rows, clash.multipliers, strict=True):
        if scenario.samples.sides[row, output] == side:
            cells = np.array([*inputs[row], constant])
            total = total + times * cells
            name = point(given.inputs[row], 14) if given.is_truth_table else tr("row {n}", n=row + 1)
            yield say(f"{name}:", inequality(cells), f"(×{show(times)})" if is_weighted else "", indent=2)
    yield say(
        tr("multiplied and added:") if is_weighted else tr("added:"), inequality(total), role="note", indent=2
    )
