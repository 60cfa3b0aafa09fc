"""Samples and a Config, made ready to train on: all that is needed to reproduce a run."""

from functools import cached_property

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from gate_tui.data.features import extended, with_products
from gate_tui.data.origin import Origin
from gate_tui.data.samples import InputForms, Samples
from gate_tui.data.scaling import Scaling
from gate_tui.maths.neuron import Array, Conventions, Neuron, Neurons, as_floats
from gate_tui.maths.notation import Notation, numbered, pretty
from gate_tui.maths.numbers import Number
from gate_tui.maths.records import Sample
from gate_tui.parsing.node import Settings
from gate_tui.rules.base import Rule
from gate_tui.rules.traits import Convergence, Traits
from gate_tui.training.config import Config
from gate_tui.training.titles import title_of


class Scenario(Struct, frozen=True, eq=False, kw_only=True, dict=True):
    name: str
    config: Config  # with its numbers in the run's arithmetic
    conventions: Conventions
    exact: bool
    samples: Samples  # those that it trains on
    held_out: Samples | None
    scaling: Scaling | None
    inputs: Array  # what the neurons are fed: rows × inputs, in the run's arithmetic
    seen: InputForms  # those; or under a kernel, each row's K with every training row
    start: Neurons
    gates: tuple["Scenario", ...] = ()  # of a circuit; they are trained in its place
    changes: tuple["Change", ...] = ()
    # How it was written, for editing and saving. The engine never reads these.
    description: str = ""
    settings: Settings = {}
    origin: Origin = Origin("Python")

    @property
    def title(self) -> str:
        """Its name as it is shown, in the user's language."""
        return pretty(title_of(self.name))

    @property
    def rule(self) -> Rule:
        return self.config.rule

    @property
    def traits(self) -> Traits:
        return self.config.rule.traits

    @property
    def runs(self) -> tuple["Scenario", ...]:
        """Those that are trained: a circuit's gates, or else this one."""
        return self.gates or (self,)

    @property
    def wired_runs(self) -> list["Scenario"]:
        """The runs, without a circuit's gates that lack wires."""
        pairs = zip(self.gates, self.samples.gates, strict=True)
        return [run for run, gate in pairs if gate.definition.is_wired] if self.gates else [self]

    @property
    def versions(self) -> tuple["Scenario", ...]:
        """The scenario at its start, and after each change."""
        return (self, *(change.scenario for change in self.changes))

    @property
    def trains(self) -> bool:
        return self.config.max_epochs > 0

    @property
    def arithmetic(self) -> str:
        return "exact" if self.exact else "float"

    @property
    def rows(self) -> int:
        return len(self.inputs)

    @property
    def outputs(self) -> int:
        return len(self.samples.output_names)

    @property
    def input_names(self) -> tuple[str, ...]:
        """The names of what the neurons are fed."""
        return numbered("pc", self.config.pca) if self.config.pca else self.samples.input_names

    @cached_property
    def hidden_names(self) -> list[list[str]]:
        """The names of the neurons in each hidden layer."""
        return self.rule.hidden_names(self.start)

    @cached_property
    def is_straight(self) -> bool:
        """Whether each output's z is w·x + b, of the inputs as they are fed."""
        return bool(self.rule.lines(self.start))

    @property
    def mistakes_are_updates(self) -> bool:
        """Whether each mistake, and nothing else, moves the weights. Only then are mistakes called updates."""
        return self.traits.mistakes_only and self.config.batch == 1

    @property
    def needs_a_clean_epoch(self) -> bool:
        """Whether it must go a whole epoch without a mistake to converge."""
        return self.traits.convergence is Convergence.CLEAN_EPOCH and not self.config.takes_wrong_rows

    @property
    def epoch_length(self) -> int:
        return len(self.config.order) if isinstance(self.config.order, tuple) else self.rows

    @property
    def bias_key(self) -> str:
        return "bias" if self.config.threshold is None else "threshold"

    @cached_property
    def notation(self) -> Notation:
        return Notation(
            conventions=self.conventions,
            uses_threshold=self.config.threshold is not None,
            as_vectors=self.config.notation == "vector",
            in_batches=self.config.batch != 1,
            class_names=self.samples.output_names if self.samples.is_one_vs_rest else (),
            weight_symbol="α" if self.traits.weighs_rows else "w",
            hides_noise=not self.traits.mistakes_only,
        )

    @cached_property
    def targets(self) -> Array:
        """The targets as floats, rows × outputs, with NaN for "don't care"."""
        if self.samples.soft_targets is not None:
            return self.samples.soft_targets
        targets: Array = np.array([np.nan, *self.conventions.labels[::-1]])[self.samples.sides]
        return targets

    @cached_property
    def validating(self) -> "Scenario | None":
        """The same scenario, on the rows that were held out."""
        return None if self.held_out is None else self._on(self.held_out)

    def testing(self) -> "Scenario | None":
        """Returns the same scenario on the fresh points of `test_rows`, which are drawn only now."""
        draw = self.samples.draw_test_rows
        return None if draw is None else self._on(with_products(draw(), self.samples.products))

    def _on(self, samples: Samples) -> "Scenario":
        inputs = inputs_of(samples, self.scaling, self.exact)
        return replace(
            self,
            samples=samples,
            inputs=inputs,
            seen=seen_of(self.rule, self.start, samples, inputs),
            held_out=None,
        )

    def sample(self, row: int) -> Sample:
        soft = self.samples.soft_targets
        return Sample(
            row, self.inputs[row], self.samples.sides[row].tolist(), None if soft is None else soft[row]
        )

    def conventions_in(self, epoch: int) -> Conventions:
        """Returns the conventions with the rate decayed by the epochs that are done."""
        if not self.config.decay:
            return self.conventions
        return replace(self.conventions, rate=self.conventions.rate / (1 + self.config.decay * (epoch - 1)))

    def fed(self, given: Array) -> Array:
        """Turns rows in the data's own units into what the neurons are fed."""
        inputs = extended(given, self.samples.products)
        return self.scaling.apply(inputs) if self.scaling else inputs if self.exact else as_floats(inputs)

    def named_neurons(self, neurons: Neurons) -> list[tuple[str, Neuron]]:
        """Returns every neuron with its name; a network's come layer by layer."""
        single = self.rule.single_neurons(neurons)
        return list(
            zip((*numbered("h", len(single) - self.outputs), *self.samples.output_names), single, strict=True)
        )

    def learned(self, neurons: Neurons, output: int) -> Neuron:
        """Returns the numbers that the rule learns for an output: its weights, or in the dual form its α values."""
        return (neurons if self.traits.weighs_rows else self.rule.output_neurons(neurons))[output]

    def seen_by_outputs(self, neurons: Neurons, inputs: Array) -> Array:
        """Passes rows of fed inputs through any hidden layers, or a kernel."""
        with np.errstate(all="ignore"):
            return self.rule.seen_by_outputs(neurons, inputs)

    def z_of(self, neurons: Neurons, inputs: Array) -> Array:
        """Returns outputs × rows, for rows of fed inputs."""
        with np.errstate(all="ignore"):
            return self.rule.scores(neurons, inputs)

    def target(self, row: int, output: int) -> Number:
        """Returns a row's label, or its target between the labels if it has one."""
        if self.samples.soft_targets is not None:
            return float(self.samples.soft_targets[row, output])
        return self.conventions.label(self.samples.sides[row, output])


def inputs_of(samples: Samples, scaling: Scaling | None, exact: bool) -> Array:
    """Returns what the neurons are fed for these samples."""
    if scaling:
        return scaling.apply(samples.inputs)
    return samples.inputs if exact else samples.forms.floats


def seen_of(rule: Rule, start: Neurons, samples: Samples, inputs: Array) -> InputForms:
    if rule.traits.weighs_rows:
        with np.errstate(all="ignore"):
            return InputForms(rule.seen_by_outputs(start, inputs))
    return samples.forms if inputs is samples.inputs else InputForms(inputs)


class Change(Struct, frozen=True, eq=False):
    """An edit made once `step` steps were done."""

    step: int
    edits: Settings  # the engine reads only which keys were set
    scenario: Scenario  # in force from then on
    cells: int = 0  # of samples that it adds to the run, as the limit counts them
