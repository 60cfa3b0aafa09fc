"""Anlauf and Biehl's Adatron: each sample has a weight α, adjusted until none is inside the margin.

The neuron is always w = Σ α·s·x, where s is +1 for the positive class and -1 for the negative.
"""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from gate_tui.i18n import to_translate, tr, tr_n
from gate_tui.maths.alphas import Alphas
from gate_tui.maths.neuron import (
    DONT_CARE,
    Array,
    Conventions,
    Neuron,
    Neurons,
    predict,
    updated,
    weighted_sum,
)
from gate_tui.maths.notation import Formula, Notation, subscripted
from gate_tui.maths.numbers import Number, show_root, squared_length
from gate_tui.maths.records import Learned, Record, Sample, Working
from gate_tui.maths.starts import Start
from gate_tui.maths.statement import Kind, Stage, Statement, detail, say
from gate_tui.maths.sums import prediction, verdict
from gate_tui.maths.updates import Shift, update_lines
from gate_tui.parsing.setting import POSITIVE_NUMBER, Setting
from gate_tui.rules.base import EpochEnd, Fit, Rule, TrainingRows
from gate_tui.rules.traits import Convergence, Traits


class AlphaWorking(Working, frozen=True, eq=False, gc=False):
    """Its error is the change in α."""

    side: int
    old_alpha: Number
    unbounded_alpha: Number
    alpha: Number


class Memory(Struct, frozen=True, eq=False):
    alphas: tuple[Alphas, ...]  # for each output
    largest_change: Number = 0  # of an α, in this epoch


class Adatron(Rule):
    name = to_translate("adatron")
    traits = Traits(
        convergence=Convergence.TOLERANCE,
        free_weights=False,
        has_margins=True,
        views=("support",),
        has_quiz=False,
        long_steps=True,
        refuses={
            "batch": to_translate("the Adatron adjusts one α at a time"),
            "clip": to_translate("the Adatron's weights follow from its α values; cap those with C"),
        },
    )
    settings = (
        Setting(
            "C",
            POSITIVE_NUMBER,
            to_translate("The Adatron's cap on each α."),
            is_optional=True,
            label=to_translate("Largest α (C)"),
        ),
    )

    C: Number | None

    def start(self, start: Start, conventions: Conventions) -> Neurons:
        start.check_zero(tr("the Adatron starts with every α at 0, and so from zero weights"), bias_too=True)
        return super().start(start, conventions)

    def learn(self, neurons: Neurons, memory: Memory, sample: Sample, conventions: Conventions) -> Learned:
        workings = [
            None
            if side == DONT_CARE
            else self._learn_one(neuron, sample.inputs, side, alphas[sample.row], conventions)
            for neuron, side, alphas in zip(neurons, sample.sides, memory.alphas, strict=True)
        ]
        return workings, workings

    def _learn_one(
        self, neuron: Neuron, inputs: Array, side: int, old_alpha: Number, conventions: Conventions
    ) -> Working:
        z, y_true = weighted_sum(neuron, inputs), conventions.label(side)
        unbounded = old_alpha + conventions.rate * (1 - side * z)
        alpha = max(unbounded, old_alpha * 0)
        alpha = alpha if self.C is None else min(alpha, self.C)
        change = alpha - old_alpha  # which has the rate in it already
        return AlphaWorking(
            inputs,
            z,
            y_true,
            y_pred=predict(z, y_true, conventions),
            before=neuron,
            error=change,
            after=updated(neuron, inputs, change * side, replace(conventions, rate=1)) if change else neuron,
            side=side,
            old_alpha=old_alpha,
            unbounded_alpha=unbounded,
            alpha=alpha,
        )

    def first_memory(self, neurons: Neurons, rows: TrainingRows) -> Memory:
        return Memory((Alphas.of([rows.zero] * rows.size),) * len(neurons))

    def remember(
        self,
        memory: Memory,
        sample: Sample,
        workings: Sequence[AlphaWorking | None],
        neurons: Neurons,
        rows: TrainingRows,
    ) -> Memory:
        alphas = tuple(
            old.with_value(sample.row, working.alpha) if working and working.error else old
            for old, working in zip(memory.alphas, workings, strict=True)
        )
        return Memory(alphas, max([memory.largest_change, *(abs(each.error) for each in workings if each)]))

    def after_epoch(self, memory: Memory) -> Memory:
        return Memory(memory.alphas)

    def alphas(self, neurons: Neurons, memory: Memory) -> tuple[Alphas, ...]:
        return memory.alphas

    def loss(self, fit: Fit, conventions: Conventions) -> float:
        return float(np.maximum(1 - fit.sides * fit.z, 0)[fit.sides != DONT_CARE].sum())

    def converged(self, end: EpochEnd) -> list[bool]:
        return [end.memory.largest_change <= end.tolerance * end.rate] * len(end.had_mistakes)

    # Wording

    loss_formula = "Σ max(0, 1 - s×z), s = ±1"
    error_symbol = "Δα"

    def update_formula(self, notation: Notation) -> str:
        return "α ← α + η(1 - y_true×z)" if notation.conventions.is_bipolar else "α ← α + η(1 - s×z), s = ±1"

    def explain(
        self, step: Record, output: int, working: AlphaWorking, notation: Notation
    ) -> list[Statement]:
        formula, alpha, is_bipolar = (
            Formula(notation),
            subscripted("α", step.sample.row),
            notation.conventions.is_bipolar,
        )
        gap = f"(1 - {formula.product(working.side, working.z)})"
        total = f"{formula.number(working.old_alpha)} + {formula.operand(notation.conventions.rate)}×{gap}"
        clauses = [*formula.equation(f"3. {alpha}", total, working.unbounded_alpha)]
        if working.alpha != working.unbounded_alpha:
            bound = formula.number(working.alpha)
            clauses.append(tr("→ capped at {bound}", bound=bound) if working.alpha else tr("→ raised to 0"))
        lines = [
            *prediction(working, notation),
            verdict(working, notation, "" if is_bipolar else f"(s = {working.side})"),
            say(*clauses, stage=Stage.UPDATE, kind=Kind.FORMULA),
        ]
        if not working.error:
            return [*lines, detail(tr("{alpha} is unchanged", alpha=alpha), tr("→ no update"))]
        opening = tr("4. Update by Δα×{side}×x,", side="y_true" if is_bipolar else "s")
        heading = say(opening, f"Δα {Formula(notation).result(working.error)}:", stage=Stage.UPDATE)
        shift = Shift(working.before, (working.error, working.side), working.inputs, working.after)
        return lines + update_lines(step, output, notation, shift, heading)

    def step_details(self, step: Record) -> list[dict[str, Number]]:
        return [{"alpha": move.alpha} if move else {} for move in step.moves]

    def why_unfinished(self, trend: str, is_flat: bool, fit: Fit, start: Neurons) -> str:
        return ""  # it widens the margin, so its loss need not fall

    def remark(self, fit: Fit, memory: Memory, output: int, names: Sequence[str], result_wrong: int) -> str:
        neuron, number = fit.neurons[output], len(memory.alphas[output].support())
        square = squared_length((*neuron.weights, neuron.bias))
        vectors = tr_n("{n:,} support vector (α > 0)", "{n:,} support vectors (α > 0)", number)
        if not square:
            text = tr("{vectors}.", vectors=vectors)
        elif fit.wrong[output].any():
            text = tr("{vectors}; no margin, as the rows are not separated.", vectors=vectors)
        else:
            text = tr(
                "{vectors}; margin 1/‖(w,b)‖ {size}.", vectors=vectors, size=show_root(1 / square).related
            )
        return f"{names[output]}: {text}" if len(names) > 1 else text
