"""How to train, as typed values. The fields are named after the settings in `scenario/settings.py`."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal, TypeAlias

from msgspec import Struct

from gate_tui.errors import SettingError
from gate_tui.maths.neuron import AtZero, Update
from gate_tui.maths.numbers import Number
from gate_tui.maths.starts import Biases, Weights
from gate_tui.rules.base import Rule

NamedOrder: TypeAlias = Literal["listed", "shuffled", "restart"]
Arithmetic: TypeAlias = Literal["auto", "exact", "float"]

_WHEN_OFF = {"batch": 1, "decay": 0, "standardize": False}  # any other option is then None


class Validation(Struct, frozen=True):
    share: Fraction
    patience: int | None  # epochs without a better score; None never stops


class Config(Struct, frozen=True, kw_only=True):
    rule: Rule
    learning_rate: Fraction
    weights: Weights
    bias: Biases | None
    threshold: Biases | None
    learn_bias: bool
    labels: tuple[int, int] | None  # None follows the samples
    at_zero: AtZero
    update: Update
    order: NamedOrder | tuple[int, ...]  # rows count from 0
    seed: int
    max_epochs: int
    notation: Literal["terms", "vector"]
    arithmetic: Arithmetic
    standardize: bool
    decay: Number
    batch: int | None  # None for the whole epoch
    clip: Number | None
    validation: Validation | None
    pca: int | None
    tolerance: Number = 0  # only some rules take one

    def __post_init__(self) -> None:
        if self.bias is not None and self.threshold is not None:
            fix = "Keep one: a threshold θ acts as the bias -θ."
            raise SettingError("threshold", "there is both a bias and a threshold", fix)
        for key, reason in self._clashes():
            raise SettingError(key, f"this {key} makes no sense here: {reason}", "Remove one of the two.")

    def _clashes(self) -> Iterator[tuple[str, str]]:
        name, traits = self.rule.name, self.rule.traits
        if self.update == "sign" and not traits.mistakes_only:
            yield "update", f"{name} has its own update rule"
        if self.order == "restart" and not traits.mistakes_only:
            yield "order", f"{name} updates on every row, so it would never get past the first"
        if self.order == "restart" and self.batch != 1:
            yield "batch", "`order: restart` goes back after a single update"
        if self.validation and isinstance(self.order, tuple):
            yield "validation", "a list under `order` names rows that may be held out"
        for key, reason in traits.refuses.items():
            if getattr(self, key) != _WHEN_OFF.get(key):
                yield key, reason
