"""A problem with its conventions, and the table that a student fills in."""

from functools import cached_property
from hashlib import sha256
from itertools import islice

from msgspec import Struct

from gate_tui.errors import ScenarioError
from gate_tui.explain.source import columns_taken
from gate_tui.explain.steps import input_names, reading_text
from gate_tui.i18n import to_translate, tr, translated
from gate_tui.maths.notation import symbols_for
from gate_tui.maths.numbers import Number, in_full, show
from gate_tui.maths.statement import joined
from gate_tui.rules.quiz import right_answers
from gate_tui.teaching.answers import may_be_rounded
from gate_tui.teaching.hand_work import blanks_of, check_suits_hand_work
from gate_tui.teaching.students import Student
from gate_tui.training.position import Step
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Timeline

FORMAT = 2
USUAL_STEPS, MOST_STEPS = 8, 10_000


class Worksheet(Struct, frozen=True, eq=False, dict=True):
    scenario: Scenario  # the student's own variant, if there is a student
    steps: tuple[Step, ...]
    student: Student | None = None
    draw: int | None = None  # which of the student's draws it is, from 1. Format 1 does not say.

    @cached_property
    def given_columns(self) -> list[str]:
        return ["step", "epoch", *self.sample_columns]

    @cached_property
    def sample_columns(self) -> list[str]:
        return [*symbols_for("x", self.scenario.inputs.shape[1]), "y_true"]

    @cached_property
    def asked_columns(self) -> list[str]:
        return [symbol for blank in blanks_of(self.steps[0]) for symbol in blank.symbols]

    @cached_property
    def key(self) -> list[list[Number]]:
        """The right answers, for each step."""
        return [right_answers(blanks_of(step))[: len(self.asked_columns)] for step in self.steps]

    @cached_property
    def moves(self) -> list[bool]:
        """Whether each step changes what is learned."""
        values_of = self.scenario.notation.values_of
        return [values_of(step.before[0]) != values_of(step.neurons[0]) for step in self.steps]

    @cached_property
    def needs_rounding(self) -> bool:
        return any(may_be_rounded(value) for row in self.key for value in row)

    def given(self, step: Step) -> list[Number]:
        assert step.workings[0]
        return [step.number, step.epoch, *step.inputs, step.workings[0].y_true]

    @cached_property
    def fingerprint(self) -> str:
        """Tells one problem from another. It is made only of what the sheet shows, so it gives nothing away."""
        scenario, conventions = self.scenario, self.scenario.conventions
        numbers = [
            conventions.rate,
            scenario.config.decay,
            conventions.clip or 0,
            *scenario.notation.values_of(scenario.start[0]),
        ]
        numbers += [conventions.dead_band] if conventions.dead_band else []
        numbers += [cell for step in self.steps for cell in self.given(step)]
        words = [scenario.rule.worksheet_code(), scenario.bias_key, conventions.at_zero, conventions.update]
        # Rounded, since a z-score's last digits can vary from one machine to another.
        words += [str(conventions.learn_bias), *(show(number, 6).text for number in numbers)]
        return "p" + sha256(" ".join(words).encode()).hexdigest()[:8]

    def problem(self, in_decimals: bool) -> list[tuple[str, str]]:
        """States the problem, as lines that each have a heading. The headings are in English."""
        scenario, notation, neuron = self.scenario, self.scenario.notation, self.scenario.start[0]
        samples, decay, clip = scenario.samples, scenario.config.decay, scenario.config.clip
        rate = f"η = {in_full(scenario.conventions.rate)}"
        lines = {
            to_translate("Problem"): translated(scenario.description),
            to_translate("Data"): columns_taken(samples.taken, scenario.outputs) if samples.taken else "",
            to_translate("Target"): reading_text(scenario, 0) if samples.readings else "",
            to_translate("Inputs"): self._inputs(),
            to_translate("Sum"): scenario.rule.z_formula(neuron, notation),
            **scenario.rule.worksheet_facts(notation),
            to_translate("Output"): notation.output_rule(by_hand=True),
            to_translate("Update"): self._update(),
            to_translate("Rate"): tr("{rate}/(1 + {decay}×(epoch - 1))", rate=rate, decay=in_full(decay))
            if decay
            else rate,
            to_translate("Clip"): tr("Keep what is learned within ±{most}", most=in_full(clip))
            if clip
            else "",
            to_translate("Start"): notation.parameters(neuron),
            to_translate("Task"): self._task(in_decimals),
        }
        return [(heading, text) for heading, text in lines.items() if text]

    def _inputs(self) -> str:
        pairs = zip(self.sample_columns, input_names(self.scenario), strict=False)
        named = tr("; ").join(
            tr("{x} is {name}", x=symbol, name=name) for symbol, name in pairs if name != symbol
        )
        return (
            tr("{inputs}, as z-scores", inputs=named) if named and self.scenario.config.standardize else named
        )

    def _update(self) -> str:
        notation, conventions, rule = (
            self.scenario.notation,
            self.scenario.conventions,
            _rule_text(self.scenario),
        )
        if self.scenario.traits.weighs_rows:
            rule = tr("{rule}, for the sample's own α", rule=rule)
            if conventions.learn_bias:
                return rule
        elif conventions.update == "sign" and not conventions.is_bipolar:
            rule = tr("{rule}, adding if y_true = 1", rule=rule)
        if not conventions.learn_bias:
            return tr("{rule}; {b} is fixed", rule=rule, b=notation.bias_symbol)
        return tr(
            "{rule}; {b} is a weight on a constant input of {x}",
            rule=rule,
            b=notation.bias_symbol,
            x=notation.constant_input,
        )

    def _task(self, in_decimals: bool) -> str:
        sentences = [tr("For each step, write z, y_pred, and every value after the step.")]
        if in_decimals:
            sentences.append(tr("Write decimals, since a spreadsheet turns a fraction into a date."))
        if self.needs_rounding and self.scenario.exact and not in_decimals:
            sentences.append(tr("Use fractions, or round to two places or more."))
        elif self.needs_rounding:
            sentences.append(tr("Round to two places or more."))
        return joined(sentences)


def worksheet_for(
    scenario: Scenario, steps: int | None, student: Student | None = None, draw: int | None = None
) -> Worksheet:
    """`steps` of None is the whole run. Rows with no target are left out."""
    place = scenario.origin.place
    if scenario.gates:
        raise ScenarioError(
            place, "a worksheet is for one neuron, and this is a circuit", "Give it one `gate`."
        )
    if scenario.outputs > 1:
        fix = "Use --practice." if scenario.traits.picks_largest_z else "Choose one output, or two `classes`."
        raise ScenarioError(place, "a worksheet is for one neuron, and this has several", fix)
    if scenario.changes:
        raise ScenarioError(place, "a worksheet cannot state changes during the run", "Remove `changes`.")
    check_suits_hand_work(scenario)
    taken = (moment.step for moment in Timeline(scenario).walk() if moment.step and moment.step.workings[0])
    kept = tuple(islice(taken, steps or MOST_STEPS + 1))
    if not kept:
        raise ScenarioError(
            place, "the run has no steps to work out", "Give it targets, and max_epochs above 0."
        )
    if len(kept) > MOST_STEPS:
        raise ScenarioError(
            place, f"the run is over the limit of {MOST_STEPS:,} steps", "Give --steps a number."
        )
    return Worksheet(scenario, kept, student, draw)


def _rule_text(scenario: Scenario) -> str:
    """Gives the update formula, and says when it applies."""
    formula = scenario.rule.update_formula(scenario.notation)
    if scenario.traits.mistakes_only:
        return tr("After a mistake: {formula}", formula=formula)
    return tr("After every sample: {formula}", formula=formula)
