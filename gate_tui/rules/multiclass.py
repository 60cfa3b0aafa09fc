"""The multiclass perceptron, as in Berkeley's CS188: each class has a neuron, and the largest z wins.

chosen   = the class whose z = w·x + b is largest; the first of them, on a tie
w_true   ← w_true + ηx              after a mistake
w_chosen ← w_chosen - ηx            and the other classes stay as they are
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from gate_tui.i18n import to_translate, tr
from gate_tui.maths.neuron import POSITIVE, Conventions, Neuron, Neurons, chosen_class, updated, weighted_sum
from gate_tui.maths.notation import Notation
from gate_tui.maths.numbers import Number
from gate_tui.maths.records import Learned, Record, Sample, Working
from gate_tui.maths.statement import Clause, Kind, Stage, Statement, detail, part_heading, say
from gate_tui.maths.sums import z_clauses
from gate_tui.maths.updates import Shift, clip_line, shift_lines
from gate_tui.rules import slips
from gate_tui.rules.base import EpochEnd, Fit, Rule
from gate_tui.rules.quiz import Attempt, Blank, Slip
from gate_tui.rules.traits import Convergence, Traits

_MOST_WRITTEN = 4  # classes; of more, only the true and the chosen one have their z written out
_LAST_ON_A_TIE = Slip(to_translate("other tie rule"), to_translate("a tie goes to the first class"))
_SIGN_HINT = to_translate("the true class gains ηx, and the chosen one loses it")


class Multiclass(Rule):
    name = to_translate("multiclass")
    traits = Traits(
        convergence=Convergence.CLEAN_EPOCH,
        mistakes_only=True,
        can_cycle=True,
        exact_by_default=True,
        outputs_learn_together=True,
        picks_largest_z=True,
        refuses={
            "at_zero": to_translate("the largest z wins whatever its sign, and the first class wins a tie"),
            "batch": to_translate("the multiclass perceptron updates after each mistake"),
        },
    )

    def learn(self, neurons: Neurons, memory: None, sample: Sample, conventions: Conventions) -> Learned:
        zs = [weighted_sum(neuron, sample.inputs) for neuron in neurons]
        true, chosen, workings = sample.sides.index(POSITIVE), chosen_class(zs), []
        for place, (neuron, z) in enumerate(zip(neurons, zs, strict=True)):
            error = (place == true) - (place == chosen)
            y_true, y_pred = conventions.labels[place == true], conventions.labels[place == chosen]
            after = updated(neuron, sample.inputs, error, conventions) if error else neuron
            workings.append(
                Working(sample.inputs, z, y_true, y_pred, before=neuron, error=error, after=after)
            )
        return workings, workings

    def loss(self, fit: Fit, conventions: Conventions) -> float:
        return float((fit.z.max(axis=0) - fit.z.T[fit.sides.T == POSITIVE]).sum())

    def converged(self, end: EpochEnd) -> list[Any]:
        return [all(super().converged(end))] * len(end.had_mistakes)

    # Wording

    summary = to_translate(
        "Here each class has a neuron of its own, and the one with the largest z is chosen. "
        "Only a wrong choice moves any weights."
    )
    loss_formula = to_translate("Σ(largest z - the true class's z)")

    def output_rule(self, notation: Notation) -> str:
        return tr("the class with the largest z is chosen; the first, on a tie")

    def update_formula(self, notation: Notation) -> str:
        return tr("true class +ηx, chosen -ηx")

    def introduction(self, neurons: Neurons, output: int, notation: Notation) -> list[Statement]:
        *rule, _ = super().introduction(neurons, output, notation)
        starts = [notation.parameters(neuron, 3) for neuron in neurons]
        if all(notation.values_of(each) == notation.values_of(neurons[0]) for each in neurons):
            return [*rule, say(tr("Start:  {values} for each class", values=starts[0]), kind=Kind.FORMULA)]
        named = zip(notation.class_names, starts, strict=True)
        return [
            *rule,
            *(
                say(tr("Start of {name}: {values}", name=name, values=start), kind=Kind.FORMULA)
                for name, start in named
            ),
        ]

    def explain(self, step: Record, output: int, working: Working, notation: Notation) -> list[Statement]:
        """A step is one decision, so this writes out every class's part."""
        names, workings = notation.class_names, [each for each in step.workings if each]
        zs = [each.z for each in workings]
        true, chosen = step.sample.sides.index(POSITIVE), chosen_class(zs)
        written = range(len(names)) if len(names) <= _MOST_WRITTEN else sorted({true, chosen})
        lines = [
            part_heading(tr("1. Each class's z:"), "1.", Stage.Z),
            *(_z_line(workings[place], names[place], notation) for place in written),
        ]
        if others := len(names) - len(written):
            lines.append(detail(tr("and {n} more likewise", n=others), stage=Stage.Z))
        if zs.count(zs[chosen]) > 1:
            lines.append(say(tr("A tie goes to the first class"), role="note", stage=Stage.VERDICT, indent=3))
        classes = {"true": names[true], "chosen": names[chosen]}
        if true == chosen:
            right = tr("2. Correct: {true} has the largest z", **classes)
            return [*lines, say(right, tr("→ no update"), role="right", stage=Stage.VERDICT)]
        wrong = tr("2. Wrong: wanted {true}, chose {chosen}", **classes)
        lines.append(say(wrong, tr("→ update"), role="wrong", stage=Stage.VERDICT))
        for place, heading in (
            (true, tr("3. The true class, {true}, gains ηx:", **classes)),
            (chosen, tr("4. The chosen one, {chosen}, loses it:", **classes)),
        ):
            lines += [part_heading(heading), *_update_lines(workings[place], notation)]
        return lines if step.neurons == step.unclipped else [*lines, clip_line(notation)]

    def proof_note(self) -> str:
        return tr("That is about one class against the rest. Choosing the largest z can separate more.")

    def givens(self, attempt: Attempt) -> list[Statement]:
        notation = attempt.notation
        return [
            say(f"{name}: {notation.parameters(neuron)}", role="strong", kind=Kind.FORMULA)
            for name, neuron in zip(notation.class_names, attempt.neurons, strict=True)
        ]

    def quiz(self, attempt: Attempt) -> list[Blank]:
        """Asks for every z, the chosen class, and the new weights of the true class and the chosen one."""
        names, inputs = attempt.notation.class_names, attempt.sample.inputs
        zs = [weighted_sum(neuron, inputs) for neuron in attempt.neurons]
        true, chosen = attempt.sample.sides.index(POSITIVE), chosen_class(zs)
        return [
            Blank(
                Stage.Z,
                [f"z({name})" for name in names],
                right=lambda: zs,
                slips=partial(_z_slips, attempt),
                prompt=tr("z of {names} =", names=", ".join(names)),
                hint=tr("One for each class, with spaces between."),
            ),
            Blank(
                Stage.VERDICT,
                ["y_pred"],
                right=lambda *zs: [chosen_class(list(zs))],
                slips=lambda *zs: [(_LAST_ON_A_TIE, [place]) for place, z in enumerate(zs) if z == max(zs)],
                prompt=tr("Chosen class ="),
                hint=tr("One of {names}.", names=", ".join(names)),
                names=names,
            ),
            _update_blank(attempt, true, int(true != chosen), tr("True class")),
            _update_blank(attempt, chosen, -int(true != chosen), tr("Chosen class")),
        ]


def _z_line(working: Working, name: str, notation: Notation) -> Statement:
    clauses: list[Clause] = z_clauses(working.before, working.inputs, working.z, notation, f"{name}: ")
    return Statement(tuple(clauses), indent=3, kind=Kind.FORMULA)


def _update_lines(working: Working, notation: Notation) -> list[Statement]:
    """Two neurons move, so the screen has room for them only as vectors."""
    shift = Shift(
        working.before, (notation.conventions.rate,), working.inputs, working.after, working.error < 0
    )
    return shift_lines(shift, replace(notation, as_vectors=notation.as_vectors or notation.on_screen))


def _alone(attempt: Attempt, place: int) -> Attempt:
    return attempt._replace(output=place, before=attempt.neurons[place], stale=None)


def _z_slips(attempt: Attempt) -> Iterator[tuple[Slip, list[Number]]]:
    """Yields each slip as it would be made for every class."""
    by_class = [dict(slips.z_slips(_alone(attempt, place))) for place in range(len(attempt.neurons))]
    return ((slip, [each[slip][0] for each in by_class]) for slip in by_class[0])


def _update_blank(attempt: Attempt, place: int, error: int, whose: str) -> Blank:
    """The prompt does not name the class, which would give away an earlier answer."""
    attempt, notation = _alone(attempt, place), attempt.notation
    symbols = notation.learned_symbols(len(attempt.before.weights))
    slipped: list[tuple[Slip, Neuron]] = list(slips.update_slips(attempt, error, _SIGN_HINT))
    if not error:
        slipped += [(slips.ON_A_RIGHT_ANSWER, attempt.moved(amount)) for amount in (-1, 1)]
    return Blank(
        Stage.UPDATE,
        symbols,
        right=lambda *earlier: notation.values_of(attempt.moved(error)),
        slips=lambda *earlier: [(slip, notation.values_of(neuron)) for slip, neuron in slipped],
        prompt=tr("{whose}: new {symbols} =", whose=whose, symbols=", ".join(symbols)),
        hint=tr("With spaces between; or = if they stay the same."),
        unchanged=notation.values_of(attempt.before),
    )
