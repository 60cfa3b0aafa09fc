"""A problem with its conventions, and the table that a student fills in."""

from functools import cached_property
from hashlib import sha256
from itertools import islice

from msgspec import Struct

from gate_tui.errors import ScenarioError
from gate_tui.explain.source import columns_taken
from gate_tui.explain.steps import reading_text, update_formula
from gate_tui.explain.sums import output_rule, parameters, z_formula
from gate_tui.maths.numbers import Number, in_full, show
from gate_tui.maths.statement import bias_symbol, input_names, subscripted
from gate_tui.teaching.answers import may_be_rounded
from gate_tui.teaching.slips import at_a_tie, check_suits_hand_work, parameters_of
from gate_tui.teaching.variants import variant_for
from gate_tui.training.records import Step
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Timeline

FORMAT = 1
USUAL_STEPS, MOST_STEPS = 8, 10_000


class Worksheet(Struct, frozen=True, eq=False, dict=True):
    scenario: Scenario  # the student's own variant, if there is a student
    student: str | None
    steps: tuple[Step, ...]

    @cached_property
    def given_columns(self) -> list[str]:
        return ["step", "epoch", *self.sample_columns]

    @cached_property
    def sample_columns(self) -> list[str]:
        return [*(subscripted("x", index) for index in range(self.scenario.inputs.shape[1])), "y_true"]

    @cached_property
    def asked_columns(self) -> list[str]:
        """A fixed bias is not asked for."""
        weights = [subscripted("w", index) for index in range(self.scenario.inputs.shape[1])]
        return ["z", "y_pred", *weights, *[bias_symbol(self.scenario)] * self.scenario.conventions.learn_bias]

    @cached_property
    def needs_rounding(self) -> bool:
        return any(may_be_rounded(value) for step in self.steps for value in self.wanted(step))

    def given(self, step: Step) -> list[Number]:
        assert step.workings[0]
        return [step.number, step.epoch, *step.inputs, step.workings[0].y_true]

    def wanted(self, step: Step) -> list[Number]:
        working = step.workings[0]
        assert working
        return [working.z, working.y_pred, *parameters_of(self.scenario, step.neurons[0])][
            : len(self.asked_columns)
        ]

    @cached_property
    def fingerprint(self) -> str:
        """Tells one problem from another. It is made only of what the sheet shows, so it gives nothing away."""
        scenario, conventions = self.scenario, self.scenario.conventions
        numbers = [
            conventions.rate,
            scenario.options.decay,
            scenario.options.clip or 0,
            *parameters_of(scenario, scenario.start[0]),
        ]
        numbers += [cell for step in self.steps for cell in self.given(step)]
        words = [
            str(scenario.options.learns_from_mistakes),
            scenario.bias_key,
            conventions.at_zero,
            conventions.update,
            str(conventions.learn_bias),
        ]
        # Rounded, since a z-score's last digits can vary from one machine to another.
        return (
            "p"
            + sha256(" ".join([*words, *(show(number, 6).text for number in numbers)]).encode()).hexdigest()[
                :8
            ]
        )

    def problem(self, for_a_spreadsheet: bool) -> list[tuple[str, str]]:
        """Headed lines."""
        scenario, neuron = self.scenario, self.scenario.start[0]
        symbol, options = bias_symbol(scenario), scenario.options
        lines = [("Problem", scenario.description)] * bool(scenario.description)
        if scenario.samples.taken:
            lines.append(("Data", columns_taken(scenario.samples.taken, scenario.outputs)))
        lines += [("Target", reading_text(scenario, 0))] if scenario.samples.readings else []
        named = [
            f"{subscripted('x', index)} is {name}"
            for index, name in enumerate(input_names(scenario))
            if name != subscripted("x", index)
        ]
        lines += [("Inputs", "; ".join(named) + ", as z-scores" * scenario.standardized)] * bool(named)
        lines += [
            ("Sum", z_formula(scenario, neuron)),
            ("Output", output_rule(scenario) + at_a_tie(scenario)),
        ]
        when = "After a mistake" if options.learns_from_mistakes else "After every sample"
        sign = ", adding if y_true = 1" * (
            scenario.conventions.update == "sign" and not scenario.conventions.labels[0]
        )
        like = f"{symbol} is a weight on a constant input of {-1 if scenario.uses_threshold else 1}"
        lines.append(
            (
                "Update",
                f"{when}: {update_formula(scenario)}{sign}; "
                f"{like if scenario.conventions.learn_bias else symbol + ' is fixed'}",
            )
        )
        decay = f"/(1 + {in_full(options.decay)}×(epoch - 1))" * bool(options.decay)
        lines.append(("Rate", f"η = {in_full(scenario.conventions.rate)}{decay}"))
        lines += [("Clip", f"Keep what is learned within ±{in_full(options.clip)}")] if options.clip else []
        lines.append(("Start", parameters(scenario, neuron)))
        task = "For each step, write z, y_pred, and every value after the step."
        if for_a_spreadsheet:
            task += " Write decimals, since a spreadsheet turns a fraction into a date."
        if self.needs_rounding and scenario.exact and not for_a_spreadsheet:
            task += " Use fractions, or round to two places or more."
        elif self.needs_rounding:
            task += " Round to two places or more."
        return [*lines, ("Task", task)]


def worksheet_for(
    scenario: Scenario, steps: int | None, student: str | None = None, secret: str = ""
) -> Worksheet:
    """`steps` of None is the whole run. Rows with no target are left out."""
    place = scenario.origin.place
    if scenario.gates or scenario.outputs > 1:
        raise ScenarioError(
            place,
            "a worksheet is for one neuron, and this has several",
            "Choose one output, or two `classes`.",
        )
    if scenario.changes:
        raise ScenarioError(place, "a worksheet cannot state changes during the run", "Remove `changes`.")
    check_suits_hand_work(scenario)
    scenario = variant_for(scenario, student, secret, steps) if student else scenario
    taken = (moment.step for moment in Timeline(scenario).walk() if moment.step and moment.step.workings[0])
    kept = tuple(islice(taken, steps or MOST_STEPS + 1))
    if not 0 < len(kept) <= MOST_STEPS:
        raise ScenarioError(
            place, f"the run has no steps, or is over the limit of {MOST_STEPS:,}", "Give --steps a number."
        )
    return Worksheet(scenario, student, kept)
