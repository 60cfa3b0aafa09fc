"""One question put to a whole class, and how its answers fall."""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from gate_tui.errors import ScenarioError
from gate_tui.i18n import tr
from gate_tui.maths.statement import Stage, Statement, say
from gate_tui.rules.quiz import Slip
from gate_tui.teaching.hand_work import slips_text
from gate_tui.teaching.practice import Practice, Tally
from gate_tui.training.timeline import Moment


class Bar(NamedTuple):
    answer: str
    is_right: bool
    slips: tuple[Slip, ...]


def posed(moment: Moment, output: int, stage: Stage) -> Practice:
    """Returns the next step, worked as far as the part that is asked for. That is then its only blank."""
    step = moment.step
    has_moved = step and not moment.change and step.neurons[output] is not step.before[output]
    practice = Practice(moment, output, Tally(), stale=step.before[output] if step and has_moved else None)
    while practice.blank.stage < stage and practice.blanks[1:]:
        practice.move_on()
    del practice.blanks[1:]
    return practice


def bar_for(practice: Practice, text: str) -> Bar:
    """Raises ScenarioError for what is not an answer. Every right answer is in one bar, however it was rounded."""
    answers, is_right, slips = practice.judged(text.strip())
    values = practice.wanted if is_right else [answer.value for answer in answers]
    return Bar(practice.written(values), is_right, tuple(slips))


def verdict_on(practice: Practice, text: str) -> Statement:
    """Tells one student how they did, once the question is closed."""
    right = practice.written(practice.wanted)
    if not text:
        return say(tr("The answer was {right}.", right=right), role="note")
    if (bar := bar_for(practice, text)).is_right:
        return say(tr("Your answer, {right}, was right.", right=right), role="right")
    wrong = tr("You answered {answer}, but it was {right}.", answer=bar.answer, right=right)
    return say(wrong, *([slips_text(bar.slips)] if bar.slips else []), role="wrong")


class Poll:
    def __init__(self, practice: Practice) -> None:
        self.practice = practice
        self.replies: dict[int, str] = {}  # by seat
        self._bars: dict[int, Bar] = {}

    def hear(self, seat: int, text: str) -> None:
        """Each seat has one answer: its latest."""
        with suppress(ScenarioError):
            self._bars[seat], self.replies[seat] = bar_for(self.practice, text), text

    @property
    def histogram(self) -> list[tuple[Bar, int]]:
        """The commonest answer comes first. Of equals, one that can be explained does."""
        counts = Counter(self._bars.values()).items()
        return sorted(counts, key=lambda each: (-each[1], not each[0].is_right, not each[0].slips))
