"""How a run's symbols and numbers are written."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache

import numpy as np
from msgspec import Struct

from gate_tui.i18n import to_translate, tr
from gate_tui.maths.neuron import NEGATIVE, POSITIVE, Array, Conventions, Neuron, weighted_sum
from gate_tui.maths.numbers import Number, Shown, show
from gate_tui.maths.statement import END_MARK, Quantity, abridged

MOST_TERMS = 12
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Notation(Struct, frozen=True, kw_only=True):
    conventions: Conventions
    uses_threshold: bool
    as_vectors: bool
    in_batches: bool
    class_names: tuple[str, ...]  # if each class has a neuron, and the largest z decides
    hides_noise: bool  # a float's last digits decide nothing under this rule, so they are left out
    weight_symbol: str = "w"
    most_terms: int = MOST_TERMS  # of a sum or a vector; the rest are summed up
    on_screen: bool = False  # the app colours its numbers, and lines them up

    @property
    def bias_symbol(self) -> str:
        return "θ" if self.uses_threshold else "b"

    @property
    def constant_input(self) -> int:
        """The input on which the bias or threshold is a weight."""
        return -1 if self.uses_threshold else 1

    @property
    def cutoff(self) -> Shown:
        return show(Fraction(self.conventions.cutoff))

    def edge(self, side: int) -> Shown:
        """Returns the z that must be passed to be on that side: the cutoff, or the edge of a dead band."""
        band = self.conventions.dead_band
        return show(side * band) if band else self.cutoff

    def bias_or_threshold(self, neuron: Neuron) -> Number:
        bias: Number = 0 - neuron.bias if self.uses_threshold else neuron.bias
        return bias

    def has_bias(self, neuron: Neuron) -> bool:
        return self.conventions.learn_bias or self.uses_threshold or bool(neuron.bias != 0)

    def tidy(self, value: Number) -> Number:
        return float(f"{value:.12g}") if self.hides_noise and isinstance(value, float) else value

    def show(self, value: Number, digits: int | None = None) -> Shown:
        return show(self.tidy(value), digits)

    def marked(self, text: str, quantity: Quantity | None) -> str:
        return f"{quantity.value}{text}{END_MARK}" if quantity and self.on_screen else text

    def values_of(self, neuron: Neuron) -> list[Number]:
        """Returns the weights, and then the bias or threshold."""
        return [*neuron.weights, self.bias_or_threshold(neuron)]

    def symbols(self, inputs: int) -> list[str]:
        """Returns the symbols that go with `values_of`."""
        return [*symbols_for(self.weight_symbol, inputs), self.bias_symbol]

    def learned_symbols(self, inputs: int) -> list[str]:
        """Returns those symbols without a bias that is fixed."""
        return self.symbols(inputs)[: inputs + self.conventions.learn_bias]

    def neuron_of(self, values: Sequence[Number]) -> Neuron:
        return Neuron(np.array(values[:-1]), -values[-1] if self.uses_threshold else values[-1])

    def parameters(self, neuron: Neuron, most_terms: int = 8) -> str:
        """Writes the neuron as in "w₁=0.1, w₂=0, b=-1"."""
        shown = terms_shown(neuron.weights, most_terms)
        parts = [
            assignment(subscripted(self.weight_symbol, index), self.show(neuron.weights[index]))
            for index in range(shown)
        ]
        if shown < len(neuron.weights):
            parts.append("…")
        if self.has_bias(neuron):
            parts.append(assignment(self.bias_symbol, self.show(self.bias_or_threshold(neuron))))
        return self.marked(", ".join(parts), Quantity.WEIGHT)

    def z_formula(self, neuron: Neuron, total: str = "w·x") -> str:
        if not self.has_bias(neuron):
            return f"z = {total}"
        return f"z = {total} - θ" if self.uses_threshold else f"z = {total} + b"

    def output_rule(self, *, by_hand: bool = False) -> str:
        """Says how z decides one neuron's output. `by_hand` adds what to write where it decides nothing."""
        if self.conventions.at_zero == "positive":
            return self._filled(to_translate("y_pred = {yes} if z ≥ {z}, else {no}"))
        if self.conventions.at_zero == "negative":
            return self._filled(to_translate("y_pred = {yes} if z > {z}, else {no}"))
        rule = self._filled(
            to_translate("y_pred = {yes} if z > {high}, {no} if z < {low}; any other z is a mistake")
            if self.conventions.dead_band
            else to_translate("y_pred = {yes} if z > {z}, {no} if z < {z}; z = {z} is a mistake")
        )
        if by_hand and self.conventions.undecided_is_zero:
            return tr("{rule}, so write 0 or the opposite of y_true", rule=rule)
        return tr("{rule}, so write the opposite of y_true", rule=rule) if by_hand else rule

    def tie_rule(self) -> str:
        if self.conventions.dead_band:
            return self._filled(to_translate("Dead band: |z| ≤ {high} is a mistake"))
        rules = {
            "positive": to_translate("Tie rule: z ≥ {z} gives {yes}"),
            "negative": to_translate("Tie rule: z ≤ {z} gives {no}"),
            "mistake": to_translate("Tie rule: z = {z} is a mistake"),
        }
        return self._filled(rules[self.conventions.at_zero])

    def _filled(self, message: str) -> str:
        no, yes = self.conventions.labels
        return tr(message, no=no, yes=yes, z=self.cutoff, low=self.edge(NEGATIVE), high=self.edge(POSITIVE))


class Formula:
    """Writes numbers into an equation, and turns its = into ≈ once one of them was rounded."""

    def __init__(self, notation: Notation) -> None:
        self.notation = notation
        self._rounded = False

    @property
    def equals(self) -> str:
        return "≈" if self._rounded else "="

    def number(self, value: Number, quantity: Quantity | None = None) -> str:
        shown = self.notation.show(value)
        self._rounded |= shown.rounded
        return self.notation.marked(shown.text, quantity)

    def operand(self, value: Number, quantity: Quantity | None = None) -> str:
        """Writes a number that follows an operator."""
        text = self.number(value)
        return self.notation.marked(f"({text})" if text.startswith("-") or "/" in text else text, quantity)

    def product(self, *factors: Number) -> str:
        return "×".join(map(self.operand, factors))

    def dot(
        self, weights: Array, inputs: Array, shown: Sequence[int], of_inputs: Quantity = Quantity.INPUT
    ) -> str:
        """Writes the terms of w·x at these places, and one number for all the others."""
        first = self.number(weights[shown[0]])
        factors = [self.notation.marked(f"({first})" if "/" in first else first, Quantity.WEIGHT)]
        factors += [self.operand(weights[index], Quantity.WEIGHT) for index in shown[1:]]
        terms = [
            f"{factor}×{self.operand(inputs[index], of_inputs)}"
            for factor, index in zip(factors, shown, strict=True)
        ]
        if others := len(inputs) - len(shown):
            rest = weighted_sum(Neuron(np.delete(weights, shown), 0), np.delete(inputs, shown))
            terms.append(tr("{total} [{n} more terms]", total=self.operand(rest), n=others))
        return " + ".join(terms)

    def vector(
        self, values: Sequence[Number], quantity: Quantity | None = None, most: int | None = None
    ) -> str:
        cells = abridged([self.number(value) for value in values], most or self.notation.most_terms, ",")
        return self.notation.marked(f"[{cells}]", quantity)

    def equation(
        self, name: str, written: str, result: Number, quantity: Quantity | None = None
    ) -> tuple[str, str]:
        """Returns the clauses "name = written" and "= result". `written` must come from this same formula."""
        return f"{name} {self.equals} {written}", self.result(result, quantity)

    def result(self, value: Number, quantity: Quantity | None = None) -> str:
        text = self.number(value, quantity)
        return f"{self.equals} {text}"


def terms_shown(inputs: Array, most_terms: int) -> int:
    return len(inputs) if len(inputs) <= most_terms + 1 else most_terms


@lru_cache(maxsize=4096)
def subscripted(letter: str, index: int) -> str:
    """Returns w₁ for the letter w and index 0."""
    return letter + str(index + 1).translate(_SUBSCRIPTS)


def symbols_for(letter: str, how_many: int) -> list[str]:
    return [subscripted(letter, index) for index in range(how_many)]


@lru_cache(maxsize=2048)
def pretty(text: str) -> str:
    return re.sub(
        r"\b(x|pc)(\d+)(?![\d_a-z])",
        lambda match: match[1] + match[2].translate(_SUBSCRIPTS),
        text,
        flags=re.ASCII,
    )


def combination(terms: Iterable[tuple[Number, str]], digits: int | None = None) -> tuple[str, bool]:
    """Writes (coefficient, symbol) pairs as in "2w₁ - w₂ + b", and says whether any number was rounded."""
    text, rounded = "", False
    for value, symbol in terms:
        if value:
            shown = show(abs(value), digits)
            size = "" if symbol and shown.text == "1" else shown.text
            size = f"({size})" if symbol and ("/" in size or "e" in size) else size
            text += f" {'-' if value < 0 else '+'} " if text else "-" if value < 0 else ""
            text += size + symbol if size else symbol.lstrip()
            rounded |= shown.rounded
    return text or "0", rounded


def point(values: Iterable[Number], most: int = 8) -> str:
    return f"({abridged([str(show(value)) for value in values], most, ',')})"


def assignment(symbol: str, value: Shown) -> str:
    return f"{symbol}{value.relation}{value.text}"


def numbered(prefix: str, how_many: int) -> tuple[str, ...]:
    return tuple(f"{prefix}{number}" for number in range(1, how_many + 1))
