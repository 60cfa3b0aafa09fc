"""How to train, as typed values. The fields are named after the settings in `scenario/settings.py`."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal, TypeAlias

from msgspec import Struct

from gate_tui.errors import SettingError
from gate_tui.i18n import tr
from gate_tui.maths.neuron import AtZero, Update
from gate_tui.maths.numbers import Number
from gate_tui.maths.starts import Biases, Weights
from gate_tui.rules.base import Rule

NamedOrder: TypeAlias = Literal["listed", "shuffled", "restart", "random_mistake"]
Arithmetic: TypeAlias = Literal["auto", "exact", "float"]

AFTER_MISTAKES = ("restart", "random_mistake")  # the orders that go by mistakes
WHEN_OFF = {
    "batch": 1,
    "decay": 0,
    "standardize": False,
    "at_zero": "positive",
}  # any other option is then None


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
    # Only some rules take these.
    tolerance: Number = 0
    dead_band: Number | None = None

    def __post_init__(self) -> None:
        if self.bias is not None and self.threshold is not None:
            fix = (
                "Keep one: a threshold θ acts as the bias -θ. If your book's θ is a band around z = 0 "
                "in which the output is undecided, as Fausett's is, write it as dead_band."
            )
            raise SettingError("threshold", "there is both a bias and a threshold", fix)
        for key, reason in self._clashes():
            raise SettingError(
                key,
                tr("this {key} makes no sense here: {reason}", key=key, reason=reason),
                tr("Remove one of the two."),
            )

    @property
    def takes_wrong_rows(self) -> bool:
        """Whether each step takes one of the rows that are wrong now, so that no order is known in advance."""
        return self.order == "random_mistake"

    def _clashes(self) -> Iterator[tuple[str, str]]:
        name, traits = self.rule.name, self.rule.traits
        if self.update == "sign" and not traits.mistakes_only:
            yield "update", tr("{name} has its own update rule", name=name)
        if self.order == "restart" and not traits.mistakes_only:
            yield "order", tr("{name} updates on every row, so it would never get past the first", name=name)
        if self.order == "restart" and self.batch != 1:
            yield "batch", tr("`order: restart` goes back after a single update")
        if self.takes_wrong_rows and not traits.mistakes_only:
            yield "order", tr("{name} learns from the rows that it gets right too", name=name)
        if self.takes_wrong_rows and self.batch != 1:
            yield "batch", tr("`order: random_mistake` looks for a wrong row after every update")
        if self.dead_band is not None and self.at_zero == "negative":
            yield "at_zero", tr("z = 0 is inside the dead band, where the output is undecided")
        if self.validation and isinstance(self.order, tuple):
            yield "validation", tr("a list under `order` names rows that may be held out")
        for key, reason in traits.refuses.items():
            if getattr(self, key) != WHEN_OFF.get(key):
                yield key, tr(reason)
