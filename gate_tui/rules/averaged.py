"""The averaged perceptron, after Freund and Schapire: train as a perceptron, and answer with the mean weights.

The mean is of the weights after every step so far, so those that lasted longest count most.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from gate_tui.i18n import to_translate, tr, tr_n
from gate_tui.maths.neuron import Neuron, Neurons, is_finite
from gate_tui.maths.notation import Formula, Notation
from gate_tui.maths.records import Record, Sample, Trail, Working
from gate_tui.maths.statement import Kind, Stage, Statement, n_rows, say
from gate_tui.maths.sums import vectors
from gate_tui.rules.base import Fit, TrainingRows
from gate_tui.rules.perceptron import Perceptron


class Total(Struct, frozen=True, eq=False):
    """One neuron's weights, added up over the steps. The latest are added only when they are replaced."""

    earlier: Neuron  # the sum over the first `counted` steps
    counted: int
    latest: Neuron

    def after(self, steps: int) -> Neuron:
        held = steps - self.counted
        return Neuron(
            self.earlier.weights + self.latest.weights * held, self.earlier.bias + self.latest.bias * held
        )


class Memory(Struct, frozen=True, eq=False, dict=True):
    steps: int
    totals: tuple[Total, ...]  # for each output

    @cached_property
    def means(self) -> Neurons:
        sums = (total.after(self.steps) for total in self.totals)
        return tuple(Neuron(each.weights / self.steps, each.bias / self.steps) for each in sums)


class Averaged(Perceptron):
    name = to_translate("averaged")
    # The mean goes on changing when the live weights come round again.
    traits = replace(Perceptron.traits, can_cycle=False, trains_gates=False)

    def first_memory(self, neurons: Neurons, rows: TrainingRows) -> Memory:
        return Memory(0, tuple(Total(Neuron(each.weights * 0, rows.zero), 0, each) for each in neurons))

    def remember(
        self, memory: Memory, sample: Sample, workings: Sequence[Any], neurons: Neurons, rows: TrainingRows
    ) -> Memory:
        pairs = zip(memory.totals, neurons, strict=True)
        return self.remember_stretch(
            memory, 1, [[] if new is old.latest else [(0, new)] for old, new in pairs], rows
        )

    def remember_stretch(
        self, memory: Memory, steps: int, trails: Sequence[Trail], rows: TrainingRows
    ) -> Memory:
        totals = list(memory.totals)
        for output, trail in enumerate(trails):
            for place, neuron in trail:
                totals[output] = Total(
                    totals[output].after(memory.steps + place), memory.steps + place, neuron
                )
        if isinstance(rows.zero, float) and not all(
            is_finite(each.after(memory.steps + steps)) for each in totals
        ):
            raise OverflowError
        return Memory(memory.steps + steps, tuple(totals))

    def result(self, neurons: Neurons, memory: Memory) -> Neurons:
        return memory.means if memory.steps else neurons

    # Wording

    result_label = to_translate("averaged")
    summary = to_translate(
        "It answers with the mean of its weights after every step so far, which is the dotted line. The shading and "
        "the red marks are those of the live weights, which go on learning."
    )

    def explain(self, step: Record, output: int, working: Working, notation: Notation) -> list[Statement]:
        formula, steps = Formula(notation), step.memory.steps
        total, mean = (
            vectors(neuron, working.inputs, notation)[0]
            for neuron in (step.memory.totals[output].after(steps), step.memory.means[output])
        )
        name = tr_n("Mean of {n:,} step:", "Mean of {n:,} steps:", steps)
        division, result = f"{formula.vector(total)}/{steps}", formula.vector(mean)
        line = say(
            name, division, f"{formula.equals} {result}", role="note", stage=Stage.UPDATE, kind=Kind.ASIDE
        )
        return [*super().explain(step, output, working, notation), line]

    def converged_text(self, epoch: int, misclassified: int, notation: Notation) -> str:
        return tr("Converged: the live weights made no mistake in epoch {epoch:,}.", epoch=epoch)

    def remark(self, fit: Fit, memory: Memory, output: int, names: Sequence[str], result_wrong: int) -> str:
        return tr("The mean weights get {rows} wrong.", rows=n_rows(result_wrong))

    def result_name(self, outputs: int) -> str:
        return tr("the mean weights")
