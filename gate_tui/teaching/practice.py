"""A student works out each step before it is shown."""

import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from fractions import Fraction

from gate_tui.errors import Place, ScenarioError, count, printable
from gate_tui.explain.steps import update_formula, worked_step
from gate_tui.explain.sums import output_rule, parameters, z_formula
from gate_tui.maths.neuron import Neuron
from gate_tui.maths.numbers import Number, show
from gate_tui.maths.statement import Stage, Statement, bias_symbol, listing, say, subscripted
from gate_tui.parsing import values
from gate_tui.scenario.yaml_text import Node
from gate_tui.teaching.answers import UNCHANGED, Answer, answer_of
from gate_tui.teaching.slips import Attempt, at_a_tie, check_suits_hand_work, parameters_of, slips_text
from gate_tui.training.timeline import Moment

SHOW_ME = "?"
_NEXT_STAGE = {Stage.Z: Stage.VERDICT, Stage.VERDICT: Stage.UPDATE, Stage.UPDATE: Stage.DONE}


@dataclass
class Tally:
    asked: int = 0
    right: int = 0
    slips: Counter[str] = field(default_factory=Counter)
    tried: set[Hashable] = field(default_factory=set)  # the questions, since only a first try counts

    def add(self, is_right: bool, slips: list[str]) -> None:
        self.asked += 1
        self.right += is_right
        self.slips.update(slips)


class Practice:
    def __init__(self, moment: Moment, output: int, lasting: Tally) -> None:
        """`lasting` gathers the answers of every practice in a session."""
        self.moment = moment  # before the step that is being asked, and after it once it is done
        self.tally, self._lasting, self._output = Tally(), lasting, output
        self._stale: Neuron | None = None
        self._repeats = 0
        if not self.go_on():
            raise ScenarioError(Place("practice"), "the run is over", "Press r to reset it, then practise.")

    @property
    def is_last_step(self) -> bool:
        return self.moment.timeline.ends_at(self._following.position)

    def go_on(self) -> bool:
        """Sets the next step that has a target. False if there is none."""
        while (following := self.moment.timeline.after(self.moment)) is not self.moment:
            step = following.step
            assert step
            check_suits_hand_work(step.scenario)
            if working := step.workings[min(self._output, len(step.workings) - 1)]:
                self._following, self.step, self._working = following, step, working
                self._attempt = Attempt(step, working.y_true, working.before, self._stale)
                self.stage = Stage.Z
                self.replies: list[Statement] = []
                self.all_right = True
                return True
            if following.timeline.ends_at(following.position):
                break
            self.moment = following
        return False

    def givens(self) -> list[Statement]:
        """All that is needed, and nothing that follows from it."""
        scenario, neuron, clip = self.step.scenario, self._working.before, self.step.scenario.options.clip
        rate = show(self.step.conventions.rate)
        fixed = f"; {bias_symbol(scenario)} is fixed" * (
            not scenario.conventions.learn_bias
        ) + f"; clip to ±{show(clip or 0)}" * bool(clip)
        when = ", after a mistake" * scenario.options.learns_from_mistakes
        return [
            say(
                f"{z_formula(scenario, neuron)}, and {output_rule(scenario, alone=True)}{at_a_tie(scenario)}"
            ),
            say(f"{update_formula(scenario)}{when}, with η {rate.relation} {rate.text}{fixed}"),
            say(f"Now: {parameters(scenario, neuron)}", role="strong"),
            self.working()[0],
        ]

    def working(self) -> list[Statement]:
        return worked_step(self.step, min(self._output, len(self.step.workings) - 1))

    def question(self) -> tuple[str, str]:
        """The prompt, and a hint on how to answer it."""
        if self.stage == Stage.Z:
            return "z =", "Fractions are fine. Round to two places or more if it never ends."
        if self.stage == Stage.VERDICT:
            return "y_pred =", " or ".join(map(str, self.step.conventions.labels)) + "."
        return f"New {', '.join(self._symbols)} =", "With spaces between; or = if they stay the same."

    def answer(self, text: str) -> list[Statement]:
        """Returns the reply. What is not an answer raises ScenarioError, and is not counted."""
        working, scenario = self._working, self.step.scenario
        after = self.step.neurons[min(self._output, len(self.step.workings) - 1)]
        by_stage: dict[Stage, list[Number]] = {
            Stage.Z: [working.z],
            Stage.VERDICT: [working.y_pred],
            Stage.UPDATE: parameters_of(scenario, after),
        }
        wanted = by_stage[self.stage]
        answers = [] if text.strip() == SHOW_ME else self._read(text, len(wanted))
        is_right = bool(answers) and all(
            answer is None or answer.matches(value) for answer, value in zip(answers, wanted, strict=True)
        )
        slips = [] if is_right or not answers else self._slips(answers)
        prompt, right = (
            self.question()[0],
            ", ".join(str(show(value)) for value in wanted[: len(self._symbols)]),
        )
        written = f"{prompt} {printable(text.strip())[:60]}"
        reply = [
            say(f"{written}: right.", role="right")
            if is_right
            else say(f"{written}: no, it is {right}." if answers else f"{prompt} {right}", role="wrong")
        ]
        if slips:
            reply.append(say(slips_text(slips), role="note"))
        if not is_right and not slips:
            reply += [line._replace(indent=3) for line in self._working_for_stage()]
        if (question := self._identity()) in self._lasting.tried:
            self._repeats += 1
        else:
            self._lasting.tried.add(question)
            for tally in (self.tally, self._lasting):
                tally.add(is_right, slips)
        self.replies += reply
        self.all_right &= is_right
        self.stage = _NEXT_STAGE[self.stage]
        if self.stage == Stage.DONE:
            self._stale = working.before if after is not working.before else self._stale
            self.moment = self._following
        return reply

    def summary(self) -> list[Statement]:
        tally = self.tally
        repeats = [say(f"Only a first try counts: {count(self._repeats, 'repeat')} not scored.", role="note")]
        if not tally.asked:
            return repeats if self._repeats else [say("Practice ended, with no answers.", role="note")]
        lines = [say(f"Practice: {tally.right} of {count(tally.asked, 'answer')} right.", role="strong")]
        if common := [f"{slip} ({times}×)" for slip, times in tally.slips.most_common(3)]:
            lines.append(say(f"Slips to watch: {listing(common)}.", role="note"))
        return lines + repeats if self._repeats else lines

    def _identity(self) -> Hashable:
        """What makes this question the same as another, whichever scenario or setting led to it."""
        working = self._working
        numbers = (*working.before.weights, working.before.bias, *working.inputs, working.y_true)
        return self.step.number, self.stage, tuple(show(number, 9).text for number in numbers)

    @property
    def _symbols(self) -> list[str]:
        """A fixed bias is not asked for."""
        scenario = self.step.scenario
        weights = [subscripted("w", index) for index in range(scenario.inputs.shape[1])]
        return weights + [bias_symbol(scenario)] * scenario.conventions.learn_bias

    def _read(self, text: str, size: int) -> list[Answer | None]:
        if self.stage != Stage.UPDATE:
            return [answer_of(text)]
        if text.strip().lower() in UNCHANGED:
            return [
                Answer(Fraction(value), 0)
                for value in parameters_of(self.step.scenario, self._working.before)
            ]
        # With spaces or semicolons between the numbers, a comma inside one is a decimal comma.
        text = re.sub(r"\b[wbθ][\d₀-₉]*\s*=\s*", "", text)
        separators = r"[,;]?\s+|;" if re.search(r"[\s;]", text.strip()) and "." not in text else r"[,;\s]+"
        cells = [
            str(cell.value) for cell in values.items(Node(text, Place("answer")), "the answer", separators)
        ]
        if len(cells) not in (size, len(self._symbols)):
            raise ScenarioError(
                Place("answer"),
                f"that is {count(len(cells), 'number')}",
                f"Give {', '.join(self._symbols)}, in that order.",
            )
        return [*(answer_of(cell) for cell in cells), *[None] * (size - len(cells))]

    def _slips(self, answers: list[Answer | None]) -> list[str]:
        working, first = self._working, answers[0]
        if self.stage == Stage.UPDATE or first is None:
            return self._attempt.update_slips(answers, working.z, working.y_pred)
        return (
            self._attempt.z_slips(first)
            if self.stage == Stage.Z
            else self._attempt.y_pred_slips(first, working.z)
        )

    def _working_for_stage(self) -> list[Statement]:
        """The right working for this question alone."""
        if self.stage == Stage.VERDICT:
            return [say(output_rule(self.step.scenario, alone=True))]
        lines = (
            Statement(tuple(c for c in line.clauses if c.stage == self.stage)) for line in self.working()
        )
        shown = [line for line in lines if line.clauses and not re.match(r"4\. |New |Pocket", str(line))]
        return shown or [say("The output was right, so nothing changes.")]
