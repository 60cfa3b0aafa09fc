"""The perceptron's dual form (Li Hang, Statistical Learning Methods, 2.3.3): learn an α for each row.

From zero weights a perceptron only ever adds or subtracts rows, so w = Σ α×s×x, where s is a row's class as ±1.
Then z needs only the rows' dot products, which are the Gram matrix K:

    z = Σ α×s×K + b                     over the rows, each with its K for this sample
    α ← α + η,  b ← b + η×s             for this sample's own α, after a mistake

Another kernel in place of the dot product bends the boundary. Each Neuron here holds the α values as its weights.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import get_args

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from gate_tui import limits
from gate_tui.errors import SettingError
from gate_tui.i18n import to_translate, tr
from gate_tui.maths.alphas import Alphas
from gate_tui.maths.kernels import Kernel, KernelName
from gate_tui.maths.neuron import DONT_CARE, Array, Conventions, Neuron, Neurons, predict, weighted_sum
from gate_tui.maths.notation import Formula, Notation, point, subscripted, terms_shown
from gate_tui.maths.numbers import Number, show
from gate_tui.maths.records import Guess, Learned, Record, Sample, Working
from gate_tui.maths.starts import Start
from gate_tui.maths.statement import Clause, Kind, Quantity, Stage, Statement, detail, part_heading, say
from gate_tui.maths.sums import prediction
from gate_tui.maths.updates import fixed_bias_lines
from gate_tui.parsing.setting import POSITIVE_NUMBER, Setting, one_of, whole_number
from gate_tui.rules import slips
from gate_tui.rules.base import Fit, Rule
from gate_tui.rules.linear import one_neuron_quiz
from gate_tui.rules.perceptron import Perceptron, mistake_verdict
from gate_tui.rules.quiz import Attempt, Blank, Slip
from gate_tui.rules.traits import Convergence, Traits

_POINTS_AT_ONCE = 512
_NO_SIGNS = Slip(
    to_translate("signs left out"), to_translate("each α×K is multiplied by its row's class, as ±1")
)
_SIGNED_ALPHA = Slip(
    to_translate("α lowered"), to_translate("α only ever grows; the row's class gives the sign")
)


class Table(Struct, frozen=True, eq=False):
    """The training rows. Caches keep it alive, so the Gram matrix is no part of it."""

    inputs: Array
    sides: Array
    kernel: Kernel


class Dual(Rule):
    name = to_translate("dual")
    traits = Traits(
        convergence=Convergence.CLEAN_EPOCH,
        mistakes_only=True,
        can_cycle=True,
        exact_by_default=True,
        free_weights=False,
        weighs_rows=True,
        views=("gram",),
        start_keys=("kernel", "degree", "gamma"),
        refuses={
            "batch": to_translate("the dual form raises one α at a time"),
            "clip": to_translate("the dual form has α values in place of weights"),
        },
    )
    settings = (
        Setting(
            "kernel",
            one_of(get_args(KernelName)),
            to_translate("How two rows are compared. Any but linear can bend the boundary."),
            "linear",
            needs_restart=True,
            label=to_translate("Kernel"),
        ),
        Setting(
            "degree",
            whole_number(1, limits.DEGREE),
            to_translate("The polynomial kernel's power."),
            "2",
            goes_with=("kernel", "polynomial"),
            needs_restart=True,
            label=to_translate("Polynomial's degree"),
        ),
        Setting(
            "gamma",
            POSITIVE_NUMBER,
            to_translate("γ of the rbf kernel: the larger, the tighter it bends."),
            "1",
            goes_with=("kernel", "rbf"),
            needs_restart=True,
            label=to_translate("γ of rbf"),
        ),
    )

    kernel: KernelName
    degree: int
    gamma: Number
    table: Table = Table(np.empty((0, 0)), np.empty((0, 0)), Kernel("linear", 1, 1))
    gram: Array = np.empty((0, 0))

    def learn(self, neurons: Neurons, memory: None, sample: Sample, conventions: Conventions) -> Learned:
        workings = [
            None if side == DONT_CARE else self._learn_one(neuron, output, sample, conventions)
            for output, (neuron, side) in enumerate(zip(neurons, sample.sides, strict=True))
        ]
        return workings, workings

    def _learn_one(self, neuron: Neuron, output: int, sample: Sample, conventions: Conventions) -> Working:
        similarities, y_true = self.gram[sample.row], conventions.label(sample.sides[output])
        z = weighted_sum(_signed(neuron, self.table, output), similarities)
        y_pred = predict(z, y_true, conventions)
        error = _error(y_true, y_pred, conventions)
        after = _raised(neuron, sample.row, abs(error), error, conventions) if error else neuron
        return Working(similarities, z, y_true, y_pred, before=neuron, error=error, after=after)

    def start(self, start: Start, conventions: Conventions) -> Neurons:
        start.check_zero(
            tr("the dual form starts with every α at 0, and so from zero weights"), bias_too=False
        )
        if start.rows > limits.DUAL_ROWS:
            cause = tr(
                "{rows:,} rows are over the dual form's limit of {n:,}", rows=start.rows, n=limits.DUAL_ROWS
            )
            raise SettingError(
                "model", cause, tr("Its Gram matrix has a number for every pair. Use fewer rows.")
            )
        return super().start(start._replace(inputs=start.rows, weights="zeros"), conventions)

    def for_rows(self, inputs: Array, sides: Array, like: Rule | None) -> "Dual":
        kernel = Kernel(self.kernel, self.degree, self.gamma)
        if isinstance(like, Dual) and like.table.kernel == kernel:
            return like
        with np.errstate(all="ignore"):
            return replace(self, table=Table(inputs, sides, kernel), gram=kernel.between(inputs, inputs))

    def why_not_exact(self) -> str:
        return tr("the rbf kernel has no exact form") if self.kernel == "rbf" else ""

    def output_neurons(self, neurons: Neurons) -> Neurons:
        return tuple(_signed(neuron, self.table, output) for output, neuron in enumerate(neurons))

    def seen_by_outputs(self, neurons: Neurons, inputs: Array) -> Array:
        table = self.table
        return self.gram if inputs is table.inputs else table.kernel.between(inputs, table.inputs)

    def scores(self, neurons: Neurons, inputs: Array) -> Array:
        """Leaves K at 0 for the rows whose α is 0, which are usually most of them."""
        used = np.flatnonzero(np.any([neuron.weights != 0 for neuron in neurons], axis=0))
        outputs, parts = self.output_neurons(neurons), []
        for start in range(0, len(inputs), _POINTS_AT_ONCE):
            points = inputs[start : start + _POINTS_AT_ONCE]
            seen = np.zeros((len(points), len(self.gram)), dtype=points.dtype)
            seen[:, used] = self.table.kernel.between(points, self.table.inputs[used])
            parts.append([weighted_sum(neuron, seen) for neuron in outputs])
        return np.concatenate(parts, axis=1)

    def lines(self, neurons: Neurons) -> Neurons:
        if self.kernel != "linear":
            return ()
        return tuple(_line(neuron, self.table) for neuron in self.output_neurons(neurons))

    def alphas(self, neurons: Neurons, memory: None) -> tuple[Alphas, ...]:
        return tuple(Alphas.of(neuron.weights.tolist()) for neuron in neurons)

    # Wording

    summary = to_translate(
        "The dual form has no weights of its own. It keeps a number α for each row, which grows when that row is a "
        "mistake. K says how alike two rows are; with the linear kernel it is their dot product."
    )

    def z_formula(self, neuron: Neuron, notation: Notation) -> str:
        return notation.z_formula(neuron, f"Σ α×{_sign_symbol(notation)}×K")

    def kernel_formula(self) -> str:
        return self.table.kernel.formula

    def update_formula(self, notation: Notation) -> str:
        conventions = notation.conventions
        rate = "2η" if conventions.is_bipolar and conventions.update == "error" else "η"
        if not conventions.learn_bias:
            return f"α ← α + {rate}"
        bias, plus = notation.bias_symbol, "-" if notation.uses_threshold else "+"
        return f"α ← α + {rate}, {bias} ← {bias} {plus} {rate}×{_sign_symbol(notation)}"

    def introduction(self, neurons: Neurons, output: int, notation: Notation) -> list[Statement]:
        *rule, start = super().introduction(neurons, output, notation)
        kernel = tr("Kernel: {formula}, for each row x'", formula=self.table.kernel.formula)
        sign = [] if notation.conventions.is_bipolar else [say(tr("Sign:   s is a row's class, as 1 or -1"))]
        return [*rule, say(kernel), *sign, start]

    def explain(self, step: Record, output: int, working: Working, notation: Notation) -> list[Statement]:
        similarities = notation.marked(point(working.inputs, notation.most_terms), Quantity.INPUT)
        lines = [
            say(tr("Its K with each row: {values}", values=similarities), kind=Kind.SUMMARY),
            *prediction(working, notation, self._z_clauses(working, output, notation)),
            mistake_verdict(working, notation),
        ]
        if not working.mistake:
            return lines
        new = tr(
            "New parameters: {values}", values=notation.parameters(working.after, max(3, notation.most_terms))
        )
        return [
            *lines,
            part_heading(tr("3. Update this row's α:"), "3."),
            *_update_lines(working, step.sample.row, notation),
            say(new, role="strong", stage=Stage.UPDATE, kind=Kind.SUMMARY),
        ]

    def _z_clauses(self, working: Working, output: int, notation: Notation) -> list[Clause]:
        """Writes α×s×K for every row of a small table, and otherwise for the first rows whose α is not 0."""
        formula, alphas, sides = (
            Formula(notation),
            working.before.weights,
            self.table.sides[:, output].tolist(),
        )
        rows = (
            list(range(len(alphas)))
            if len(alphas) <= notation.most_terms
            else np.flatnonzero(alphas).tolist()
        )
        shown = terms_shown(alphas[rows], notation.most_terms)
        terms = [
            f"{formula.operand(alphas[row], Quantity.WEIGHT)}×{formula.operand(sides[row])}"
            f"×{formula.operand(working.inputs[row], Quantity.INPUT)}"
            for row in rows[:shown]
        ]
        if others := rows[shown:]:
            rest = sum(alphas[row] * sides[row] * working.inputs[row] for row in others)
            terms.append(tr("{total} [{n} more terms]", total=formula.operand(rest), n=len(others)))
        total = " + ".join(terms) or "0"
        if notation.has_bias(working.before):
            bias = formula.operand(notation.bias_or_threshold(working.before), Quantity.WEIGHT)
            total += f" {'-' if notation.uses_threshold else '+'} {bias}"
        written, result = formula.equation("1. z", total, working.z)
        return [Clause(written, "", Stage.Z), Clause(result, "strong", Stage.Z)]

    def remark(self, fit: Fit, memory: None, output: int, names: Sequence[str], result_wrong: int) -> str:
        if not (lines := self.lines(fit.neurons)) or not fit.neurons[output].weights.any():
            return ""
        text = tr("These α values make w = {weights}.", weights=point(lines[output].weights, 4))
        return f"{names[output]}: {text}" if len(names) > 1 else text

    def proof_note(self) -> str:
        return (
            ""
            if self.kernel == "linear"
            else tr("That is about a straight boundary. This kernel's can bend.")
        )

    def givens(self, attempt: Attempt) -> list[Statement]:
        notation, row = attempt.notation, attempt.sample.row
        signs = ", ".join(map(str, self.table.sides[:, attempt.output]))
        similarities = ", ".join(str(notation.show(each)) for each in self.gram[row])
        return [
            *super().givens(attempt),
            say(tr("Each row's {s}: {values}", s=_sign_symbol(notation), values=signs)),
            say(tr("Its K with this sample, row {n}: {values}", n=row + 1, values=similarities)),
        ]

    def worksheet_facts(self, notation: Notation) -> dict[str, str]:
        rows = (
            f"{subscripted('α', row)}: {point(inputs)}, {_sign_symbol(notation)} = {sides[0]}"
            for row, (inputs, sides) in enumerate(zip(self.table.inputs, self.table.sides, strict=True))
        )
        kernel = tr("{formula}, for each row x'", formula=self.table.kernel.formula)
        return {to_translate("Rows"): "; ".join(rows), to_translate("Kernel"): kernel}

    def quiz(self, attempt: Attempt) -> list[Blank]:
        """Asks for z, y_pred and the new α values."""
        conventions, row = attempt.notation.conventions, attempt.sample.row

        def after(z: Number, y_pred: int) -> Neuron:
            error = _error(attempt.y_true, y_pred, conventions)
            return _raised(attempt.before, row, abs(error), error, conventions)

        blanks = one_neuron_quiz(
            attempt,
            z=weighted_sum(_signed(attempt.before, self.table, attempt.output), self.gram[row]),
            z_slips=partial(self._z_slips, attempt),
            after=after,
            update_slips=lambda z, y_pred: _update_slips(
                attempt, _error(attempt.y_true, y_pred, conventions)
            ),
        )
        hints = (
            tr("Hint: multiply each row's α, sign and K. Add those up, with the bias."),
            "",
            tr("Hint: of the α values, only this row's own can change, and only after a mistake."),
        )
        return [blank._replace(second_hint=hint) for blank, hint in zip(blanks, hints, strict=True)]

    def _z_slips(self, attempt: Attempt) -> Iterator[tuple[Slip, list[Number]]]:
        similarities = self.gram[attempt.sample.row]
        signed = replace(attempt.sample, inputs=similarities * self.table.sides[:, attempt.output])
        yield from slips.z_slips(attempt._replace(sample=signed))
        yield _NO_SIGNS, [weighted_sum(attempt.before, similarities)]

    def step_details(self, step: Record) -> list[dict[str, Number]]:
        return [{"alpha": neuron.weights[step.sample.row]} for neuron in step.neurons]

    def worksheet_code(self) -> str:
        """The rows are part of it, since a short sheet's steps may not show them all."""
        cells = (show(cell, 6).text for cell in (*self.table.inputs.flat, *self.table.sides.ravel().tolist()))
        return " ".join((self.name, *map(str, self.table.kernel), *cells))


def _error(y_true: int, y_pred: int, conventions: Conventions) -> int:
    """The error is the perceptron's, so that both forms take the very same steps."""
    return Perceptron().error(Guess(np.empty(0), 0, y_true, y_pred), conventions)


def _raised(neuron: Neuron, row: int, times: int, bias_times: int, conventions: Conventions) -> Neuron:
    """Returns the neuron with the row's α, and the bias, moved by these multiples of η."""
    alphas = neuron.weights.copy()
    alphas[row] += conventions.rate * times
    return Neuron(
        alphas, neuron.bias + conventions.rate * bias_times if conventions.learn_bias else neuron.bias
    )


@lru_cache(maxsize=512)
def _signed(neuron: Neuron, table: Table, output: int) -> Neuron:
    """Returns the neuron whose weights are α×s, and whose inputs are the K values."""
    signed, is_negative = neuron.weights.copy(), (table.sides[:, output] < 0) & neuron.weights.astype(bool)
    signed[is_negative] = -signed[is_negative]
    return Neuron(signed, neuron.bias)


@lru_cache(maxsize=512)
def _line(signed: Neuron, table: Table) -> Neuron:
    used = np.flatnonzero(signed.weights)
    with np.errstate(all="ignore"):
        return Neuron(table.inputs[0] * 0 + signed.weights[used] @ table.inputs[used], signed.bias)


def _sign_symbol(notation: Notation) -> str:
    return "y_true" if notation.conventions.is_bipolar else "s"


def _update_lines(working: Working, row: int, notation: Notation) -> list[Statement]:
    rate, times = notation.conventions.rate, abs(working.error)
    size = (rate,) if times == 1 else (times, rate)
    formula = Formula(notation)
    total = f"{formula.number(working.before.weights[row], Quantity.WEIGHT)} + {formula.product(*size)}"
    alpha = detail(
        *formula.equation(subscripted("α", row), total, working.after.weights[row], Quantity.WEIGHT)
    )
    if not notation.conventions.learn_bias:
        return [alpha, *fixed_bias_lines(working.before, notation)]
    formula, plus = Formula(notation), "-" if notation.uses_threshold else "+"
    old, new = map(notation.bias_or_threshold, (working.before, working.after))
    total = f"{formula.number(old, Quantity.WEIGHT)} {plus} {formula.product(*size, working.error // times)}"
    return [alpha, detail(*formula.equation(notation.bias_symbol, total, new, Quantity.WEIGHT))]


def _update_slips(attempt: Attempt, error: int) -> Iterator[tuple[Slip, Neuron]]:
    conventions, before = attempt.notation.conventions, attempt.before
    raised = partial(_raised, before, attempt.sample.row, conventions=conventions)
    if not error:
        yield slips.ON_A_RIGHT_ANSWER, raised(1, attempt.sample.sides[attempt.output])
        return
    yield slips.NO_UPDATE, before
    if error < 0:
        yield _SIGNED_ALPHA, raised(error, error)
    yield slips.NO_RATE, raised(abs(error), error, conventions=replace(conventions, rate=1))
    yield from slips.bias_slips(attempt, raised(abs(error), error), error)
