"""The form that explanations take, and the notation that they share."""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from gate_tui.maths.numbers import Number, Shown, show
from gate_tui.training.scenario import Scenario

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Stage(IntEnum):
    """The order in which reveal mode shows a step."""

    SAMPLE = 1
    Z = 2
    VERDICT = 3
    UPDATE = 4
    DONE = 5


class Clause(NamedTuple):
    """A line breaks between clauses, if it has to."""

    text: str
    role: str = ""
    stage: Stage = Stage.SAMPLE


class Statement(NamedTuple):
    clauses: tuple[Clause, ...]
    indent: int = 0

    def __str__(self) -> str:
        return " " * self.indent + " ".join(clause.text for clause in self.clauses)


def say(*clauses: str, role: str = "", stage: Stage = Stage.SAMPLE, indent: int = 0) -> Statement:
    return Statement(tuple(Clause(text, role, stage) for text in clauses if text), indent)


def revealed(statements: Iterable[Statement], stage: Stage) -> list[Statement]:
    cut = (
        Statement(tuple(c for c in whole.clauses if c.stage <= stage), whole.indent) for whole in statements
    )
    return [statement for statement in cut if statement.clauses]


def tidy(scenario: Scenario, value: Number) -> Number:
    """Without float noise, except for a perceptron, whose ties it decides."""
    is_noisy = isinstance(value, float) and not scenario.options.learns_from_mistakes
    return float(f"{value:.12g}") if is_noisy else value


class Formula:
    """Writes numbers into an equation, and turns its = into ≈ once one of them was rounded."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._rounded = False

    @property
    def equals(self) -> str:
        return "≈" if self._rounded else "="

    def number(self, value: Number) -> str:
        shown = show(tidy(self._scenario, value))
        self._rounded |= shown.rounded
        return shown.text

    def operand(self, value: Number) -> str:
        """A number after an operator."""
        text = self.number(value)
        return f"({text})" if text.startswith("-") or "/" in text else text

    def factor(self, value: Number) -> str:
        """A number that opens the formula and is multiplied."""
        text = self.number(value)
        return f"({text})" if "/" in text else text

    def vector(self, values: Sequence[Number], most: int, kept_last: int = 1) -> str:
        return f"[{abridged([self.number(value) for value in values], most, ',', kept_last)}]"

    def result(self, value: Number) -> str:
        text = self.number(value)
        return f"{self.equals} {text}"


def abridged(parts: Sequence[str], most: int, separator: str, kept_last: int = 1) -> str:
    if len(parts) > most + kept_last:
        parts = [*parts[:most], "…", *parts[len(parts) - kept_last :]]
    return separator.join(parts)


def subscripted(letter: str, index: int) -> str:
    """w₁ for index 0."""
    return letter + str(index + 1).translate(_SUBSCRIPTS)


def input_names(scenario: Scenario) -> list[str]:
    return [pretty(name) for name in scenario.input_names]


@lru_cache(maxsize=2048)
def pretty(text: str) -> str:
    return re.sub(
        r"\b(x|pc)(\d+)(?![\d_a-z])",
        lambda match: match[1] + match[2].translate(_SUBSCRIPTS),
        text,
        flags=re.ASCII,
    )


def combination(terms: Iterable[tuple[Number, str]], digits: int | None = None) -> tuple[str, bool]:
    """2w₁ - w₂ + b from (coefficient, symbol) pairs, and whether any number was rounded."""
    text, rounded = "", False
    for value, symbol in terms:
        if value:
            shown = show(abs(value), digits)
            size = "" if symbol and shown.text == "1" else shown.text
            size = f"({size})" if symbol and ("/" in size or "e" in size) else size
            text += f" {'-' if value < 0 else '+'} " if text else "-" * int(value < 0)
            text += size + symbol if size else symbol.lstrip()
            rounded |= shown.rounded
    return text or "0", rounded


def bias_symbol(scenario: Scenario) -> str:
    return "θ" if scenario.uses_threshold else "b"


def point(values: Iterable[Number], most: int = 8) -> str:
    return f"({abridged([str(show(value)) for value in values], most, ',')})"


def assignment(symbol: str, value: Shown) -> str:
    return f"{symbol}{value.relation}{value.text}"


def listing(items: Sequence[str], most: int = 3) -> str:
    """a, b and c."""
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1:,} more"]
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} and {items[-1]}"
