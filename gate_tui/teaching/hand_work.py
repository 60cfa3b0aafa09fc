"""What practice, worksheets and marking share: a step's questions, and the slips that explain an answer."""

from collections.abc import Sequence
from fractions import Fraction

from gate_tui.errors import ScenarioError
from gate_tui.i18n import tr, tr_n
from gate_tui.maths.neuron import Neuron
from gate_tui.maths.numbers import Number
from gate_tui.rules.quiz import Attempt, Blank, Slip
from gate_tui.rules.registry import RULES
from gate_tui.teaching.answers import Answer
from gate_tui.training.position import Step
from gate_tui.training.scenario import Scenario

_MOST_INPUTS, _MOST_CLASSES = 8, 4


def suits_hand_work(scenario: Scenario) -> bool:
    try:
        check_suits_hand_work(scenario)
    except ScenarioError:
        return False
    return True


def check_suits_hand_work(scenario: Scenario) -> None:
    place = scenario.origin.place
    cause = tr("these steps are more than z, an output and new weights")
    if not scenario.traits.has_quiz:
        suited = ", ".join(name for name, rule in RULES.items() if rule.traits.has_quiz)
        raise ScenarioError(place, cause, tr("Use one of these models: {models}.", models=suited))
    if scenario.config.batch != 1:
        raise ScenarioError(place, cause, tr("Remove `batch`."))
    if scenario.traits.weighs_rows and scenario.rows > _MOST_INPUTS:
        raise ScenarioError(
            place, tr("hand work has a limit of {n} α values", n=_MOST_INPUTS), tr("Use fewer rows.")
        )
    if scenario.traits.picks_largest_z and scenario.outputs > _MOST_CLASSES:
        raise ScenarioError(
            place, tr("hand work has a limit of {n} classes", n=_MOST_CLASSES), tr("Choose fewer `classes`.")
        )
    if scenario.inputs.shape[1] > _MOST_INPUTS:
        raise ScenarioError(
            place, tr("hand work has a limit of {n} inputs", n=_MOST_INPUTS), tr("Choose fewer `inputs`.")
        )


def blanks_of(step: Step, output: int = 0, stale: Neuron | None = None) -> list[Blank]:
    """Returns the questions of a step, from the run's own weights."""
    return step.scenario.rule.quiz(attempt_at(step, output, stale))


def attempt_at(step: Step, output: int, stale: Neuron | None = None) -> Attempt:
    return Attempt(step.sample, output, step.notation, step.before[output], stale, step.before)


def as_meant(answer: Answer | None, blank: Blank, earlier: Sequence[Number]) -> Answer | None:
    """Takes the blank's other right answer, if it has one, for the usual one."""
    if answer is None or answer.value != blank.also_right(*earlier):
        return answer
    return Answer(Fraction(blank.right(*earlier)[0]), 0)


def all_match(answers: Sequence[Answer | None], wanted: Sequence[Number]) -> bool:
    """Compares whichever answers were given."""
    return all(
        answer is None or answer.matches(value) for answer, value in zip(answers, wanted, strict=False)
    )


def slips_giving(answers: Sequence[Answer | None], blank: Blank, earlier: Sequence[Number]) -> list[Slip]:
    return list(dict.fromkeys(slip for slip, given in blank.slips(*earlier) if all_match(answers, given)))


def slips_text(slips: Sequence[Slip]) -> str:
    named = tr("; ").join(tr("{slip} ({hint})", slip=tr(slip.name), hint=tr(slip.hint)) for slip in slips)
    return tr_n(
        "Likely slip: {slips}.", "Any of these slips would give that: {slips}.", len(slips), slips=named
    )
