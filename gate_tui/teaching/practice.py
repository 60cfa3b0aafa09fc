"""A student works out each step before it is shown."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from hashlib import sha256
from typing import NamedTuple

from msgspec.structs import replace

from gate_tui.errors import Place, ScenarioError, printable, quoted
from gate_tui.explain.steps import sample_line, worked_step
from gate_tui.i18n import language, tr, tr_n
from gate_tui.maths.neuron import Neuron
from gate_tui.maths.numbers import Number, show
from gate_tui.maths.statement import Kind, Stage, Statement, listing, say
from gate_tui.parsing import values
from gate_tui.parsing.node import Node
from gate_tui.rules.quiz import Blank, Slip
from gate_tui.teaching.answers import Answer, answer_of, says_unchanged
from gate_tui.teaching.hand_work import (
    all_match,
    as_meant,
    attempt_at,
    blanks_of,
    check_suits_hand_work,
    slips_giving,
    slips_text,
)
from gate_tui.training.timeline import Moment

SHOW_ME = "?"


@dataclass
class Tally:
    asked: int = 0
    right: int = 0
    slips: Counter[str] = field(default_factory=Counter)
    tried: set[str] = field(default_factory=set)  # the questions' digests, since only a first try counts

    def add(self, is_right: bool, slips: list[Slip]) -> None:
        self.asked += 1
        self.right += is_right
        self.slips.update(slip.name for slip in slips)


class Judged(NamedTuple):
    answers: list[Answer]  # none, if the student asked to be shown
    is_right: bool
    slips: list[Slip]


class Practice:
    def __init__(
        self,
        moment: Moment,
        output: int,
        lasting: Tally,
        *,
        coaches: bool = True,
        stale: Neuron | None = None,
    ) -> None:
        """`lasting` gathers the answers of every practice in a session. `stale` is from before the latest update.

        If it `coaches`, a wrong answer gets a hint and a second try, and an impossible one is asked again.
        """
        self._coaches = coaches
        self.moment = moment  # before the step that is being asked, and after it once it is done
        self.tally, self._lasting, self._chosen_output = Tally(), lasting, output
        self._stale, self._repeats = stale, 0
        self.was_right: bool | None = None  # of the latest answer; None if it was no answer at all
        if not self.go_on():
            raise ScenarioError(
                Place("practice"), tr("the run is over"), tr("Press r to reset it, then practise.")
            )

    @property
    def is_last_step(self) -> bool:
        return self.moment.timeline.ends_at(self._following.position)

    @property
    def has_answers(self) -> bool:
        return bool(self.tally.asked or self._repeats)

    @property
    def blanks(self) -> list[Blank]:
        """The step's questions that are still open."""
        if language() not in self._blanks_in:
            self._blanks_in[language()] = blanks_of(self.step, self.output, self._stale)
        return self._blanks_in[language()][self._answered :]

    @property
    def is_step_done(self) -> bool:
        return not self.blanks

    @property
    def blank(self) -> Blank:
        """The question that is being asked."""
        return self.blanks[0]

    def go_on(self) -> bool:
        """Sets the next step that has a target. Returns False if there is none."""
        while (following := self.moment.timeline.after(self.moment)) is not self.moment:
            step = following.step
            assert step
            check_suits_hand_work(step.scenario)
            self.output = min(self._chosen_output, len(step.workings) - 1)
            if step.workings[self.output]:
                self._following, self.step = following, step
                self._blanks_in: dict[str, list[Blank]] = {}  # by language
                self._answered = 0
                self._right_so_far: list[Number] = []
                self.feedback: list[Statement] = []  # on the latest answer
                self.is_asked_again = self._has_missed = False
                self.is_own_work = True  # no answer to this step has had to be shown
                return True
            if following.timeline.ends_at(following.position):
                break
            self.moment = following
        return False

    def givens(self, *, on_screen: bool = False) -> list[Statement]:
        """Returns all that is needed, and nothing that follows from it: two lines of rules, then numbers."""
        scenario, neuron = self.step.scenario, self.step.before[self.output]
        notation = replace(self.step.notation, on_screen=on_screen)
        fields = {
            "formula": scenario.rule.update_formula(notation),
            "rate": show(notation.conventions.rate).related,
        }
        if scenario.traits.mistakes_only:
            update = [tr("{formula}, after a mistake, with η {rate}", **fields)]
        else:
            update = [tr("{formula}, with η {rate}", **fields)]
        if not notation.conventions.learn_bias:
            update.append(tr("{b} is fixed", b=notation.bias_symbol))
        elif not scenario.traits.weighs_rows:
            constant = notation.constant_input
            update.append(
                tr("{b} is a weight whose input is {constant}", b=notation.bias_symbol, constant=constant)
            )
        if clip := notation.conventions.clip:
            update.append(tr("clip to ±{most}", most=show(clip)))
        return [
            say(
                tr(
                    "{z}, and {output}",
                    z=scenario.rule.z_formula(neuron, notation),
                    output=scenario.rule.output_rule(notation),
                )
            ),
            say(tr("; ").join(update)),
            *scenario.rule.givens(attempt_at(self.step, self.output)._replace(notation=notation)),
            sample_line(self.step, self.output, notation),
        ]

    def answer(self, text: str) -> list[Statement]:
        """Returns the reply. What is not an answer gets a reply that says why, and is not counted."""
        blank, text = self.blank, text.strip()
        try:
            answers, is_right, slips = Judged([], False, []) if text == SHOW_ME else self.judged(text)
        except ScenarioError as error:
            self.was_right = None
            return self.ask_again(say(error.sentence, role="wrong"))
        self.was_right = is_right
        written = f"{blank.prompt} {printable(text)[:60]}"
        if not self._has_missed:
            self._score(is_right, slips)
            if answers and not is_right and self._coaches:
                self._has_missed = True
                hint = slips_text(slips) if slips else self._hint()
                return self.ask_again(
                    say(
                        tr("You typed {answer}, which is not it. Try again.", answer=printable(text)[:60]),
                        role="wrong",
                    ),
                    say(hint, role="note"),
                )
        self.is_own_work &= is_right
        right = self.written(self.wanted)
        if is_right:
            self.feedback = [say(tr("{answer}: right.", answer=written), role="right")]
        elif answers:
            self.feedback = [
                say(tr("{answer}: no, it is {right}.", answer=written, right=right), role="wrong")
            ]
        else:
            self.feedback = [say(f"{blank.prompt} {right}", role="note")]
        self.feedback += [say(slips_text(slips), role="note")] if slips else []
        reply = self.feedback if is_right or slips else [*self.feedback, *self._working()]
        self.move_on()
        return reply

    @property
    def wanted(self) -> list[Number]:
        return self.blank.right(*self._right_so_far)

    def written(self, values: Sequence[Number]) -> str:
        """Writes an answer to the question that is being asked."""
        names = self.blank.names
        return ", ".join(
            names[int(value)] if names else str(show(value)) for value in values[: len(self.blank.symbols)]
        )

    def judged(self, text: str) -> Judged:
        """Changes nothing. Raises ScenarioError for what is not an answer."""
        blank, wanted = self.blank, self.wanted
        answers = [
            as_meant(each, blank, self._right_so_far) or each
            for each in _answers_in(text, blank, len(wanted))
        ]
        if self._coaches and blank.choices and not any(all_match(answers, [each]) for each in blank.choices):
            raise ScenarioError(
                Place("answer"),
                tr("an output cannot be {answer}", answer=quoted(text)),
                tr("It is {choices}", choices=blank.hint),
            )
        is_right = all_match(answers, wanted)
        return Judged(answers, is_right, [] if is_right else slips_giving(answers, blank, self._right_so_far))

    def ask_again(self, *reply: Statement) -> list[Statement]:
        self.feedback, self.is_asked_again = list(reply), True
        return self.feedback

    def move_on(self) -> None:
        self._right_so_far += self.wanted
        self._answered += 1
        self.is_asked_again = self._has_missed = False
        if self.is_step_done:
            before, after = self.step.before[self.output], self.step.neurons[self.output]
            self._stale, self.moment = self._stale if after is before else before, self._following

    def _hint(self) -> str:
        """Returns help for an answer that no known slip explains."""
        if self.blank.second_hint:
            return self.blank.second_hint
        if self.blank.stage == Stage.Z:
            return tr(
                "Hint: multiply each input by its weight, and use {formula}.",
                formula=self.step.notation.z_formula(self.step.before[self.output]),
            )
        if self.blank.stage == Stage.VERDICT:
            return tr("Hint: {rule}.", rule=self.step.scenario.rule.output_rule(self.step.notation))
        formula = self.step.scenario.rule.update_formula(self.step.notation)
        return tr("Hint: use {formula} for one weight at a time, each with its own input.", formula=formula)

    def summary(self) -> list[Statement]:
        tally, lines = self.tally, []
        if tally.asked:
            score = tr_n(
                "Practice: {right} of {n:,} answer right.",
                "Practice: {right} of {n:,} answers right.",
                tally.asked,
                right=tally.right,
            )
            lines.append(say(score, role="strong"))
        if common := [f"{tr(slip)} ({times}×)" for slip, times in tally.slips.most_common(3)]:
            lines.append(say(tr("Slips to watch: {slips}.", slips=listing(common)), role="note"))
        if self._repeats:
            repeats = tr_n(
                "Only a first try counts: {n:,} repeat not scored.",
                "Only a first try counts: {n:,} repeats not scored.",
                self._repeats,
            )
            lines.append(say(repeats, role="note"))
        return lines or [say(tr("Practice ended, with no answers."), role="note")]

    def _score(self, is_right: bool, slips: list[Slip]) -> None:
        """A question is known by its numbers, whichever scenario or setting led to it."""
        working = self.step.workings[self.output]
        assert working
        numbers = (*working.before.weights, working.before.bias, *working.inputs, working.y_true)
        known_by = self.step.number, len(self.blanks), [show(number, 9).text for number in numbers]
        question = sha256(repr(known_by).encode()).hexdigest()[:12]
        if question in self._lasting.tried:
            self._repeats += 1
            return
        self._lasting.tried.add(question)
        for tally in (self.tally, self._lasting):
            tally.add(is_right, slips)

    def _working(self) -> list[Statement]:
        """Returns the right working for this question alone."""
        if self.blank.stage == Stage.VERDICT:
            rule, notation = self.step.scenario.rule, self.step.notation
            return [say(rule.output_rule(notation) if self.blank.names else notation.output_rule(), indent=3)]
        lines = [
            line._replace(clauses=clauses, indent=3)
            for line in worked_step(self.step, self.output)
            if line.kind in (Kind.TEXT, Kind.FORMULA)
            and (clauses := tuple(c for c in line.clauses if c.stage == self.blank.stage))
        ]
        return lines or [say(tr("The output was right, so nothing changes."), indent=3)]


def _answers_in(text: str, blank: Blank, most: int) -> list[Answer]:
    if blank.names:
        return [Answer(Fraction(_place_of(text, blank)), 0)]
    if blank.unchanged is None and len(blank.symbols) == 1:
        return [answer_of(text)]
    if blank.unchanged is not None and says_unchanged(text):
        return [Answer(Fraction(value), 0) for value in blank.unchanged]
    text = re.sub(r"\b[wbθα][\d₀-₉]*\s*=\s*", "", text)
    # With spaces or semicolons between the numbers, a comma inside one is a decimal comma.
    separators = r"[,;]?\s+|;" if re.search(r"[\s;]", text.strip()) and "." not in text else r"[,;\s]+"
    cells = values.items(Node(text, Place("answer")), tr("the answer"), separators)
    if len(cells) not in (most, len(blank.symbols)):
        cause = tr_n("that is {n:,} number", "that is {n:,} numbers", len(cells))
        raise ScenarioError(
            Place("answer"), cause, tr("Give {symbols}, in that order.", symbols=", ".join(blank.symbols))
        )
    return [answer_of(str(cell.value)) for cell in cells]


def _place_of(text: str, blank: Blank) -> int:
    names = [name.casefold() for name in blank.names]
    if (typed := values.typed(text).casefold()) not in names:
        raise ScenarioError(
            Place("answer"), tr("there is no class {answer}", answer=quoted(text)), blank.hint
        )
    return names.index(typed)
