"""A validated scenario: all that is needed to reproduce a run."""

from typing import Literal, TypeAlias

from msgspec import Struct

from gate_tui.numerals import Number
from gate_tui.rules.neuron import Array, Conventions, Neuron
from gate_tui.scenario.features import extended
from gate_tui.scenario.keys import Settings
from gate_tui.scenario.origin import Origin
from gate_tui.scenario.samples import POSITIVE, Samples
from gate_tui.scenario.scaling import Scaling

NamedOrder: TypeAlias = Literal["listed", "shuffled", "restart"]
Notation: TypeAlias = Literal["terms", "vector"]


class Scenario(Struct, frozen=True, eq=False, kw_only=True):
    settings: Settings  # as written, for editing and saving
    origin: Origin
    name: str
    description: str
    samples: Samples
    inputs: Array  # what the neurons are fed: rows × inputs, in the run's arithmetic
    exact: bool
    scaling: Scaling | None
    conventions: Conventions
    start: tuple[Neuron, ...]  # one for each output
    uses_threshold: bool
    order: NamedOrder | tuple[int, ...]  # rows count from 0
    max_epochs: int
    seed: int
    notation: Notation
    changes: tuple["Change", ...] = ()
    gates: tuple["Scenario", ...] = ()  # of a circuit; they are trained in its place

    @property
    def standardized(self) -> bool:
        return self.scaling is not None

    def fed(self, given: Array) -> Array:
        """Rows in the data's own units, as the neurons get them."""
        inputs = extended(given, self.samples.products)
        return self.scaling.apply(inputs) if self.scaling else inputs if self.exact else inputs.astype(float)

    @property
    def arithmetic(self) -> str:
        return "exact" if self.exact else "float"

    @property
    def rows(self) -> int:
        return len(self.inputs)

    @property
    def epoch_length(self) -> int:
        return len(self.order) if isinstance(self.order, tuple) else self.rows

    @property
    def bias_key(self) -> str:
        return "threshold" if self.uses_threshold else "bias"

    def bias_or_threshold(self, neuron: Neuron) -> Number:
        return 0 - neuron.bias if self.uses_threshold else neuron.bias

    def label(self, side: int) -> int:
        return self.conventions.labels[1 if side == POSITIVE else 0]


class Change(Struct, frozen=True, eq=False):
    """An edit made once `step` steps were done."""

    step: int
    edits: Settings
    scenario: Scenario  # in force from then on
