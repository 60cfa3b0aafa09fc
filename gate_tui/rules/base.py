"""All that the program asks of a learning rule. Most rules start from `LinearRule`, which fills in more.

A rule is pure: it is given the neurons, and its own memory, and returns new ones. So a run can be rewound.
Its fields are its own settings, and whatever `for_rows` adds.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple, Protocol

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple

from gate_tui.i18n import to_translate, tr
from gate_tui.maths.alphas import Alphas
from gate_tui.maths.neuron import Array, Conventions, Neuron, Neurons, as_floats, weighted_sum
from gate_tui.maths.notation import Notation
from gate_tui.maths.numbers import Number
from gate_tui.maths.records import Learned, Record, Sample, Scored, Trail
from gate_tui.maths.starts import Start
from gate_tui.maths.statement import Kind, Statement, n_rows, say
from gate_tui.parsing.setting import Setting
from gate_tui.rules.quiz import Attempt, Blank
from gate_tui.rules.traits import Convergence, Traits


class TrainingRows(Protocol):
    size: int
    zero: Number  # in the run's arithmetic

    def count_wrong(self, neuron: Neuron, output: int) -> int: ...
    def best_of(self, candidates: Sequence[Neuron], output: int, rival: Scored) -> Scored: ...


class Fit(Protocol):
    """How one set of weights does on the training rows. The arrays are outputs × rows.

    For many runs in step they are outputs × runs × rows, and each number is an array with one for every run.
    """

    neurons: Neurons
    sides: Array
    wrong: Array

    @property
    def misclassified(self) -> int: ...
    @property
    def z(self) -> Array: ...  # in floats
    @property
    def targets(self) -> Array: ...  # NaN for "don't care"
    @property
    def loss(self) -> float: ...


class EpochEnd(NamedTuple):
    began_with: Neurons
    fit: Fit
    memory: Any
    had_mistakes: Sequence[Any]  # on each output
    input_sizes: Callable[[], Array]  # the root mean square of each input
    rate: Number
    tolerance: Number


class Rule(Struct, kw_only=True):
    name: ClassVar[str]
    traits: ClassVar[Traits] = Traits()
    settings: ClassVar[tuple[Setting, ...]] = ()  # one for each field
    formula: ClassVar[str]
    batch_formula: ClassVar[str] = "w ← w + ηΣ error×x"
    loss_formula: ClassVar[str] = "-Σ(y_true - y_pred)z"
    error_symbol: ClassVar[str] = to_translate("error")
    summary: ClassVar[str] = ""  # for help, on how it differs from a plain perceptron
    result_label: ClassVar[str] = to_translate("result")  # in legends, if it has a `result` of its own

    @classmethod
    def own_keys(cls) -> list[str]:
        """Returns the settings that it takes and some other rules do not."""
        return [
            *(setting.key for setting in cls.settings),
            *(["tolerance"] if cls.traits.watches_loss else []),
            *(["dead_band"] if cls.traits.takes_dead_band else []),
        ]

    @property
    def has_own_result(self) -> bool:
        """Whether it may answer with other weights than its latest."""
        return type(self).result is not Rule.result

    @property
    def has_memory(self) -> bool:
        return type(self).first_memory is not Rule.first_memory

    @property
    def can_learn_in_step(self) -> bool:
        return type(self).learn_in_step is not Rule.learn_in_step and not self.has_memory

    # The mathematics

    def start(self, start: Start, conventions: Conventions) -> Neurons:
        return tuple(map(Neuron, start.weight_rows(), start.bias_list()))

    def for_rows(self, inputs: Array, sides: Array, like: "Rule | None") -> "Rule":
        """Returns the rule, ready for these training rows. `like` is one that is ready for the very same rows."""
        return self

    def why_not_exact(self) -> str:
        """Says why it needs floats, if it does."""
        return ""

    def cutoff(self, labels: tuple[int, int]) -> Fraction | int:
        """Returns the z of the boundary."""
        return 0

    def learn(self, neurons: Neurons, memory: Any, sample: Sample, conventions: Conventions) -> Learned:
        """Works through one sample. Batches and clipping are applied to its moves afterwards."""
        raise NotImplementedError

    def learn_in_step(
        self, neurons: Neurons, inputs: Array, sides: Array, conventions: Conventions
    ) -> tuple[Array, Neurons]:
        """Does what `learn` does for many runs at once, with one sample each. Returns each z, and the new neurons.

        The neurons and the inputs have a leading axis of runs. The sides, like z, are outputs × runs.
        """
        raise NotImplementedError

    def loss(self, fit: Fit, conventions: Conventions) -> float:
        """By default this is the perceptron's criterion: how far the wrong rows are from the boundary."""
        negative, positive = conventions.labels
        shortfalls = np.abs(float(conventions.dead_band) - fit.sides[fit.wrong] * fit.z[fit.wrong])
        return float(shortfalls.sum() * (positive - negative))

    def converged(self, end: EpochEnd) -> list[Any]:
        """Says whether each output has converged. With `learn_in_step`, it must serve many runs too."""
        if self.traits.convergence is Convergence.NEVER:
            return [False] * len(end.had_mistakes)
        if self.traits.convergence is Convergence.CLEAN_EPOCH:
            return list(~np.logical_or(end.fit.wrong.any(axis=-1), end.had_mistakes))
        # Measured against the rate and the inputs' sizes, so that tiny steps are not taken for arrival.
        allowed = float(end.tolerance * end.rate)
        return [
            (np.abs(as_floats(new.weights - old.weights)) <= allowed * end.input_sizes()).all(axis=-1)
            & (np.abs(as_floats(np.array(new.bias - old.bias))) <= allowed)
            for old, new in zip(end.began_with, end.fit.neurons, strict=True)
        ]

    # What it carries from step to step, besides its weights

    def first_memory(self, neurons: Neurons, rows: TrainingRows) -> Any:
        return None

    def remember(
        self, memory: Any, sample: Sample, workings: Sequence[Any], neurons: Neurons, rows: TrainingRows
    ) -> Any:
        """Returns the memory after a step that left these neurons."""
        return memory

    def remember_stretch(self, memory: Any, steps: int, trails: Sequence[Trail], rows: TrainingRows) -> Any:
        """Returns what `remember` would after that many steps. Only a `mistakes_only` rule is asked."""
        return memory

    def after_epoch(self, memory: Any) -> Any:
        return memory

    def after_change(self, memory: Any, rows: TrainingRows) -> Any:
        """Returns the memory once a setting has changed. New weights or samples get `first_memory` instead."""
        return memory

    def result(self, neurons: Neurons, memory: Any) -> Neurons:
        """Returns the weights that it answers with."""
        return neurons

    def alphas(self, neurons: Neurons, memory: Any) -> tuple[Alphas, ...]:
        """Returns each output's α for every row, if it keeps them."""
        return ()

    # Its shape, if there are hidden layers or a kernel

    def hidden_names(self, neurons: Neurons) -> list[list[str]]:
        return []

    def single_neurons(self, neurons: Neurons) -> Neurons:
        """Returns every neuron on its own, with those of the outputs last."""
        return neurons

    def output_neurons(self, neurons: Neurons) -> Neurons:
        return neurons

    def seen_by_outputs(self, neurons: Neurons, inputs: Array) -> Array:
        """Returns what the output neurons are fed, for each row of inputs."""
        return inputs

    def scores(self, neurons: Neurons, inputs: Array) -> Array:
        """Returns each z as outputs × rows, for rows of inputs."""
        seen = self.seen_by_outputs(neurons, inputs)
        return np.array([weighted_sum(neuron, seen) for neuron in self.output_neurons(neurons)])

    def lines(self, neurons: Neurons) -> Neurons:
        """Returns each output's w and b, if its z is w·x + b of the inputs. Otherwise it returns none."""
        return neurons

    def activation_of(self, z: Array, conventions: Conventions) -> Array:
        """Returns the outputs as they are before the step function."""
        return z

    def chances(self, z: Array) -> Array | None:
        """Returns the chance of the positive class for each z, if it gives one."""
        return None

    # The wording

    def z_formula(self, neuron: Neuron, notation: Notation) -> str:
        return notation.z_formula(neuron)

    def kernel_formula(self) -> str:
        """Says how two rows are compared, if it weighs rows."""
        return ""

    def output_rule(self, notation: Notation) -> str:
        """Says how z decides the output that it learns from, for a student who works by hand."""
        return notation.output_rule(by_hand=True)

    def update_formula(self, notation: Notation) -> str:
        return self.batch_formula if notation.in_batches else self.formula

    def introduction(self, neurons: Neurons, output: int, notation: Notation) -> list[Statement]:
        """States the rule and the starting point, as a worked example does."""
        decision = (
            tr("the class whose neuron has the largest z") if notation.class_names else notation.output_rule()
        )
        return [
            say(tr("Sum:    {formula}", formula=self.z_formula(neurons[output], notation))),
            say(tr("Output: {rule}", rule=decision)),
            say(tr("Update: {formula}", formula=self.update_formula(notation))),
            say(tr("Start:  {values}", values=notation.parameters(neurons[output], 3)), kind=Kind.FORMULA),
        ]

    def explain(self, step: Record, output: int, working: Any, notation: Notation) -> list[Statement]:
        """Writes out one output's part of a step. `working` is the one that `learn` returned for it."""
        raise NotImplementedError

    def explain_hidden(self, neurons: Neurons, inputs: Array, notation: Notation) -> list[Statement]:
        """Writes out the hidden layers' sums for any input."""
        return []

    def quiz(self, attempt: Attempt) -> list[Blank]:
        """Returns what a student is asked of one step, in practice and on a worksheet.

        Practice takes any blanks. A worksheet's are z, y_pred and the new weights, in that order.
        """
        raise NotImplementedError

    def givens(self, attempt: Attempt) -> list[Statement]:
        """Returns the numbers that the quiz starts from, besides the sample."""
        now = tr("Now: {values}", values=attempt.notation.parameters(attempt.before))
        return [say(now, role="strong", kind=Kind.FORMULA)]

    def worksheet_facts(self, notation: Notation) -> dict[str, str]:
        """Returns any more lines that a worksheet must state, by their headings."""
        return {}

    def step_details(self, step: Record) -> list[dict[str, Number]]:
        """Returns any further numbers of a step, for each of its `single_neurons`, by their names in JSON."""
        return [{} for _ in step.workings]

    def converged_text(self, epoch: int, misclassified: int, notation: Notation) -> str:
        if self.traits.watches_loss:
            return tr(
                "Converged: epoch {epoch:,} moved by less than the tolerance. {rows} wrong.",
                epoch=epoch,
                rows=n_rows(misclassified),
            )
        if self.traits.mistakes_only and not notation.in_batches:
            return tr("Converged: epoch {epoch:,} made no update and every row is right.", epoch=epoch)
        return tr("Converged: epoch {epoch:,} made no mistake and every row is right.", epoch=epoch)

    def loss_note(self, notation: Notation) -> str:
        """Returns a warning to go with the plot of the loss. The default is about the default loss."""
        if type(self).loss is not Rule.loss:
            return ""
        if notation.conventions.dead_band:
            return tr("Here z is measured from the edge of the dead band that the row should pass.")
        return tr("A mistake at z = 0 costs nothing, so a loss of 0 does not mean that every row is right.")

    def proof_note(self) -> str:
        """Returns a warning to go with the proof about one neuron, if this rule can do more than one can."""
        return ""

    def why_unfinished(self, trend: str, is_flat: bool, fit: Fit, start: Neurons) -> str:
        """Comments on a run that reached `max_epochs`. `trend` is a sentence on how its loss has moved."""
        return trend

    def remark(self, fit: Fit, memory: Any, output: int, names: Sequence[str], result_wrong: int) -> str:
        """Returns a sentence on its memory, for the banner. `names` are the outputs'."""
        return ""

    def result_name(self, outputs: int) -> str:
        """Names the weights of `result`, if they are not simply the latest."""
        return ""

    def worksheet_code(self) -> str:
        """Returns what stands for this rule, and its settings, in a worksheet's code. It must never change."""
        return " ".join(map(str, (self.name, *astuple(self))))
