"""All that the program asks of a learning rule. Most rules start from `LinearRule`, which fills in more.

A rule is pure: it is given the neurons, and its own memory, and returns new ones. So a run can be rewound.
Its fields are its own settings.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple, Protocol

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple

from gate_tui.i18n import to_translate, tr
from gate_tui.maths.alphas import Alphas
from gate_tui.maths.neuron import Array, Conventions, Neuron, Neurons, as_floats
from gate_tui.maths.notation import Notation
from gate_tui.maths.numbers import Number
from gate_tui.maths.records import Learned, Record, Sample
from gate_tui.maths.starts import Start
from gate_tui.maths.statement import Kind, Statement, n_rows, say
from gate_tui.parsing.setting import Setting
from gate_tui.rules.quiz import Attempt, Blank
from gate_tui.rules.traits import Convergence, Traits


class TrainingRows(Protocol):
    size: int
    zero: Number  # in the run's arithmetic

    @property
    def input_sizes(self) -> Array: ...  # the root mean square of each input
    def count_wrong(self, neuron: Neuron, output: int) -> int: ...


class Fit(Protocol):
    """How one set of weights does on the training rows. The arrays are outputs × rows."""

    neurons: Neurons
    sides: Array
    wrong: Array
    misclassified: int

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
    had_mistakes: list[bool]  # on each output
    rows: TrainingRows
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
    result_label: ClassVar[str] = to_translate("result")  # in legends, if it has a `result` of its own

    @classmethod
    def own_keys(cls) -> list[str]:
        """Returns the settings that it takes and some other rules do not."""
        return [
            *(setting.key for setting in cls.settings),
            *(["tolerance"] if cls.traits.watches_loss else []),
        ]

    @property
    def has_own_result(self) -> bool:
        """Whether it may answer with other weights than its latest."""
        return type(self).result is not Rule.result

    # The mathematics

    def start(self, start: Start, conventions: Conventions) -> Neurons:
        return tuple(map(Neuron, start.weight_rows(), start.bias_list()))

    def cutoff(self, labels: tuple[int, int]) -> Fraction | int:
        """Returns the z of the boundary."""
        return 0

    def learn(self, neurons: Neurons, memory: Any, sample: Sample, conventions: Conventions) -> Learned:
        """Works through one sample. Batches and clipping are applied to its moves afterwards."""
        raise NotImplementedError

    def loss(self, fit: Fit, conventions: Conventions) -> float:
        """By default this is the perceptron's criterion: how far the wrong rows are from the boundary."""
        negative, positive = conventions.labels
        return float(np.abs(fit.z[fit.wrong]).sum() * (positive - negative))

    def converged(self, end: EpochEnd) -> list[bool]:
        """Says whether each output has converged."""
        if self.traits.convergence is Convergence.NEVER:
            return [False] * len(end.had_mistakes)
        if self.traits.convergence is Convergence.CLEAN_EPOCH:
            return [
                not (had or wrong.any()) for had, wrong in zip(end.had_mistakes, end.fit.wrong, strict=True)
            ]
        # Measured against the rate and the inputs' sizes, so that tiny steps are not taken for arrival.
        allowed = float(end.tolerance * end.rate) * np.append(end.rows.input_sizes, 1)
        return [
            bool(
                (
                    np.abs(as_floats(np.append(new.weights - old.weights, new.bias - old.bias))) <= allowed
                ).all()
            )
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

    def after_epoch(self, memory: Any) -> Any:
        return memory

    def after_change(self, memory: Any, rows: TrainingRows) -> Any:
        """Returns the memory once a setting has changed. New weights or samples get `first_memory` instead."""
        return memory

    def result(self, neurons: Neurons, memory: Any) -> Neurons:
        """Returns the weights that it answers with."""
        return neurons

    def alphas(self, memory: Any) -> tuple[Alphas, ...]:
        """Returns each output's α for every row, if it keeps them."""
        return ()

    # Its shape, if there are hidden layers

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

    def activation_of(self, z: Array, conventions: Conventions) -> Array:
        """Returns the outputs as they are before the step function."""
        return z

    # The wording

    def update_formula(self, notation: Notation) -> str:
        return self.batch_formula if notation.in_batches else self.formula

    def introduction(self, neurons: Neurons, output: int, notation: Notation) -> list[Statement]:
        """States the rule and the starting point, as a worked example does."""
        decision = (
            tr("the class whose neuron has the largest z")
            if notation.picks_largest_z
            else notation.output_rule()
        )
        return [
            say(tr("Sum:    {formula}", formula=notation.z_formula(neurons[output]))),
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

    def loss_note(self) -> str:
        """Returns a warning to go with the plot of the loss. The default is about the default loss."""
        if type(self).loss is not Rule.loss:
            return ""
        return tr("A mistake at z = 0 costs nothing, so a loss of 0 does not mean that every row is right.")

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
