"""Writing out z, and what it decides. These are parts 1 and 2 of a worked step."""

from itertools import islice

from gate_tui.i18n import tr
from gate_tui.maths.neuron import NEGATIVE, POSITIVE, Array, Neuron, chosen_class
from gate_tui.maths.notation import Formula, Notation, terms_shown
from gate_tui.maths.numbers import Number
from gate_tui.maths.records import Working
from gate_tui.maths.statement import Clause, Kind, Quantity, Stage, Statement, abridged, say

_MANY_TERMS = 16


def prediction(working: Working, notation: Notation, clauses: list[Clause] | None = None) -> list[Statement]:
    """Writes part 1, and the tie rule if that decided the output. `clauses` are a sum other than w·x + b."""
    conventions = notation.conventions
    is_tie = conventions.is_tie(working.z)
    is_undecided = is_tie and conventions.tie_output is None
    undecided = tr("→ undecided") if conventions.dead_band else tr("→ on the line")
    output = undecided if is_undecided else f"→ y_pred = {working.y_pred}"
    clauses = clauses or z_clauses(working.before, working.inputs, working.z, notation, "1. ")
    if notation.on_screen and not is_tie:
        is_above = working.z > conventions.cutoff
        comparison = f"z > {notation.edge(POSITIVE)}" if is_above else f"z < {notation.edge(NEGATIVE)}"
        return [
            Statement(tuple(clauses), kind=Kind.FORMULA),
            say(comparison, output, stage=Stage.VERDICT, indent=3, kind=Kind.SEQUEL),
        ]
    line = Statement((*clauses, Clause(output, "", Stage.VERDICT)), kind=Kind.FORMULA)
    if not is_tie:
        return [line]
    rule = notation.tie_rule()
    if is_undecided and (conventions.update == "error" or not conventions.is_bipolar):
        rule = tr("{rule}, so y_pred = {y_pred}", rule=rule, y_pred=working.y_pred)
    return [line, say(rule, role="quiet" if notation.on_screen else "note", stage=Stage.VERDICT, indent=3)]


def verdict(working: Working, notation: Notation, then: str = "", test: str = "") -> Statement:
    """Writes part 2. `then` says what follows from it, and `test` replaces the comparison with the target."""
    if notation.on_screen and not test:
        test = tr("wanted {y_true}, said {y_pred}", y_true=working.y_true, y_pred=working.y_pred)
    test = test or f"{working.y_true} {'≠' if working.mistake else '='} {working.y_pred}"
    if working.mistake:
        return say(tr("2. Wrong: {test}", test=test), then, role="wrong", stage=Stage.VERDICT)
    return say(tr("2. Correct: {test}", test=test), then, role="right", stage=Stage.VERDICT)


def largest_z_line(zs: list[Number], notation: Notation, role: str, stage: Stage = Stage.SAMPLE) -> Statement:
    """Lists every class's z, and names the class that wins."""
    written = tr("All z: {values}", values=abridged([str(notation.show(z, 3)) for z in zs], 3, ", "))
    return say(written, f"→ {notation.class_names[chosen_class(zs)]}", role=role, stage=stage)


def z_clauses(
    neuron: Neuron, inputs: Array, z: Number, notation: Notation, opening: str = ""
) -> list[Clause]:
    formula = Formula(notation)
    total, result = formula.equation(f"{opening}z", substituted(formula, neuron, inputs), z)
    return [Clause(total, "", Stage.Z), Clause(result, "strong", Stage.Z)]


def substituted(formula: Formula, neuron: Neuron, inputs: Array) -> str:
    """Writes w·x + b in numbers."""
    notation = formula.notation
    if notation.as_vectors:
        weights, cells = vectors(neuron, inputs, notation)
        total = f"{formula.vector(weights, Quantity.WEIGHT)}·{formula.vector(cells, Quantity.INPUT)}"
    else:
        total = formula.dot(neuron.weights, inputs, terms_written(inputs, notation.most_terms))
    if notation.has_bias(neuron) and not (notation.as_vectors and notation.conventions.learn_bias):
        bias = formula.operand(notation.bias_or_threshold(neuron), Quantity.WEIGHT)
        total += f" {'-' if notation.uses_threshold else '+'} {bias}"
    return total


def vectors(neuron: Neuron, inputs: Array, notation: Notation) -> tuple[list[Number], list[Number]]:
    """Returns w and x. A learned bias is a last weight on a constant 1, and a learned threshold one on -1."""
    if not notation.conventions.learn_bias:
        return [*neuron.weights], [*inputs]
    return notation.values_of(neuron), [*inputs, notation.constant_input]


def terms_written(inputs: Array, most_terms: int) -> list[int]:
    """Chooses the first terms; of very many, such as pixels, the first whose input is not 0."""
    shown = terms_shown(inputs, most_terms)
    if len(inputs) <= _MANY_TERMS:
        return list(range(shown))
    return list(islice((index for index, cell in enumerate(inputs) if cell), shown)) or [0]
