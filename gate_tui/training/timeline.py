"""A run that can be stepped, rewound and sought, in bounded memory."""

import sys
from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Generator, Iterator
from functools import cached_property
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from gate_tui.maths.alphas import Alphas
from gate_tui.maths.neuron import Array, Neurons
from gate_tui.training import fast
from gate_tui.training.assessment import Assessment, count_wrong_in_test
from gate_tui.training.changes import apply_change
from gate_tui.training.epochs import Ending, EpochLog, Outcome, Scores, scores_of
from gate_tui.training.evaluate import Evaluator
from gate_tui.training.order import is_out_of_mistakes
from gate_tui.training.position import Position, Step
from gate_tui.training.scenario import Change, Scenario
from gate_tui.training.step import next_epoch, start_of, take_step

EVERY_STEP = range(1, sys.maxsize)
_MOST_CHECKPOINTS = 4096
_MOST_STORED_NUMBERS = 1_000_000
_RECENT_STEPS = 128
_STREAK_BEFORE_SKIPPING = 3  # a skip costs about as much as this many steps
_LONGEST_LEAP = 4096
_SHORTEST_UNRECORDED_EPOCH, _SHORTEST_WORTH_IT = 200, 8
_UNRECORDED_CELLS = {True: 20_000, False: 200_000}  # by whether the run is exact: some milliseconds' work


class Moment(Struct, frozen=True, eq=False, dict=True):
    """A position, with all that there is to say about it."""

    timeline: "Timeline"
    position: Position
    step: Step | None  # that led here

    @property
    def number(self) -> int:
        return self.position.step

    @property
    def scenario(self) -> Scenario:
        return self.evaluator.scenario

    @property
    def evaluator(self) -> Evaluator:
        return self.timeline.evaluators[self.position.changes_made]

    @property
    def neurons(self) -> Neurons:
        return self.position.neurons

    @cached_property
    def output_neurons(self) -> Neurons:
        return self.scenario.rule.output_neurons(self.neurons)

    @property
    def ending(self) -> Ending | None:
        return self.timeline.epoch_log.ending_at(self.position)

    @property
    def change(self) -> Change | None:
        """The edit made right here, after the step."""
        made = self.timeline.scenario.changes[: self.position.changes_made]
        return made[-1] if made and made[-1].step == self.number else None

    @cached_property
    def assessment(self) -> Assessment:
        return self.timeline.assessed(self.evaluator, self.neurons)

    @cached_property
    def assessment_before(self) -> Assessment | None:
        """How the weights before the step did. It is None where an edit has been made since."""
        if self.step is None or self.change:
            return None
        return self.timeline.assessed(self.evaluator, self.step.before)

    @property
    def wrong(self) -> Array:
        """Which rows each output gets wrong, as outputs × rows."""
        return self.assessment.wrong

    @property
    def misclassified(self) -> int:
        return self.assessment.misclassified

    @cached_property
    def scores(self) -> Scores:
        return scores_of(
            self.evaluator,
            self.timeline.held_out_evaluators[self.position.changes_made],
            self.position,
            self.assessment,
        )

    @property
    def result(self) -> Neurons:
        """The weights that the rule would answer with now."""
        return self.scenario.rule.result(self.neurons, self.position.memory)

    @cached_property
    def alphas(self) -> tuple[Alphas, ...]:
        return self.scenario.rule.alphas(self.neurons, self.position.memory)

    @property
    def outcome(self) -> Outcome | None:
        return ending.outcome if (ending := self.ending) else None

    @property
    def reported(self) -> "Moment":
        """This moment with the run's result as its weights. After an early stop, that is the best epoch's."""
        best, ending = self, self.ending
        if ending and ending.outcome is Outcome.EARLY_STOP:
            best = self.timeline.at(self.timeline.epoch_log.last_steps[ending.earlier_epoch or 0])
        if (result := best.result) is self.neurons:
            return self
        return Moment(
            self.timeline, replace(self.position, neurons=result, memory=best.position.memory), self.step
        )

    @property
    def plotted(self) -> "Moment":
        """The moment to draw for a run's end. A rule's own result is drawn beside its last line, so that stays."""
        return self if self.scenario.rule.has_own_result else self.reported

    @property
    def test_wrong(self) -> int | None:
        """How many of the fresh points of `test_rows` these weights get wrong."""
        return count_wrong_in_test(self.scenario, self.neurons)

    @property
    def updates_per_epoch(self) -> list[int]:
        """The updates in each epoch, including one that is in progress."""
        finished = self.timeline.epoch_log.updates[1 : self.position.epoch].tolist()
        return [*finished, self.position.epoch_updates] if self.in_mid_epoch else finished

    @property
    def in_mid_epoch(self) -> bool:
        return self.step is not None and not self.step.ends_epoch


class Timeline:
    def __init__(self, scenario: Scenario, *, keeps_every_update: bool = True) -> None:
        """Short epochs keep every update, for the plot of the weights. A run that is not shown is faster without."""
        self.scenario = scenario
        self._shortest_unrecorded = _SHORTEST_UNRECORDED_EPOCH if keeps_every_update else _SHORTEST_WORTH_IT
        self.evaluators = tuple(map(Evaluator, scenario.versions))
        self.held_out_evaluators = tuple(
            Evaluator(each.validating) if each.validating else None for each in scenario.versions
        )
        self.start = Moment(self, start_of(self.evaluators[0]), None)
        self.epoch_log = EpochLog()
        first = self.epoch_log.record(self.evaluators[0], self.held_out_evaluators[0], self.start.position)
        self._assessed = {(self.evaluators[0], scenario.start): first}
        self._halt_if_idle(self.start.position)
        self.checkpoints = [self.start.position]
        self._spacing = 1
        numbers = sum(neuron.weights.size + 1 for neuron in scenario.start) * (8 if scenario.exact else 1)
        numbers += scenario.rows * len(self.start.alphas) // 8
        self._most_checkpoints = max(64, min(_MOST_CHECKPOINTS, _MOST_STORED_NUMBERS // numbers))
        self._recent: dict[int, tuple[Position, Step]] = {}

    def branch(self, scenario: Scenario, step: int) -> "Timeline":
        """Returns the timeline of a scenario that runs the same as this one until it has done `step` steps."""
        other = Timeline(scenario)
        if kept := self.checkpoints[: bisect_left(self.checkpoints, step, key=_step_of)]:
            other.checkpoints, other._spacing, other.epoch_log = (
                kept,
                self._spacing,
                self.epoch_log.up_to(kept[-1]),
            )
        return other

    def assessed(self, evaluator: Evaluator, neurons: Neurons) -> Assessment:
        """Assesses these weights. Most steps leave them alone, so the latest two assessments are kept."""
        return self._keep(
            evaluator, neurons, self._assessed.get((evaluator, neurons)) or Assessment(evaluator, neurons)
        )

    def _keep(self, evaluator: Evaluator, neurons: Neurons, assessment: Assessment) -> Assessment:
        self._assessed.pop((evaluator, neurons), None)
        self._assessed = dict([*list(self._assessed.items())[-1:], ((evaluator, neurons), assessment)])
        return assessment

    def is_over(self, position: Position) -> bool:
        """Says whether no step can follow. One can after a cycle, an early stop or the epoch limit."""
        ending = self.epoch_log.ending_at(position)
        if ending is None:
            return False
        return ending.outcome in (Outcome.DIVERGED, Outcome.UNTRAINED) or (
            ending.outcome is Outcome.CONVERGED and self.is_past_changes(position)
        )

    def ends_at(self, position: Position) -> bool:
        """Says whether a run to the end stops here."""
        ending = self.epoch_log.ending_at(position)
        if ending is None:
            return False
        return (ending.step == position.step and self.is_past_changes(position)) or self.is_over(position)

    def after(self, moment: Moment) -> Moment:
        """Returns the moment one step on, or the same moment if the run is over."""
        known = self._recent.get(moment.number + 1) or self._step(moment.position)
        return Moment(self, *known) if known else moment

    def at(self, step: int) -> Moment:
        """Returns the moment after that many steps, or the last if the run is over sooner."""
        if step <= 0:
            return self.start
        if known := self._recent.get(step):
            return Moment(self, *known)
        position = self.nearest(step - 1)
        position = deque(chain([position], self.run(position, step - 1)), maxlen=1).pop()
        known = self._step(position)
        return Moment(self, *known) if known else self.at(position.step)

    def nearest(self, step: int) -> Position:
        """Returns the latest known position at or before a step."""
        if known := self._recent.get(step):
            return known[0]
        return self.checkpoints[bisect_right(self.checkpoints, step, key=_step_of) - 1]

    def reaching(self, step: int) -> Generator[None, None, Moment]:
        """Returns what `at` does, but yields every few milliseconds on the way."""
        start = position = self.nearest(step)
        for position in self.run(start, step):  # noqa: B007
            yield
        return self.at(position.step)

    def finishing(self, until: int | None = None) -> Iterator[Position]:
        """Yields some positions on the way, the last of them at the end of the run, or at that step if it is sooner."""
        for position in self.run(self.start.position, until):
            yield position
            if self.ends_at(position):
                return

    def finish(self) -> Moment:
        return self.at(deque(self.finishing(), maxlen=1).pop().step)

    def walk(self, steps: range = EVERY_STEP) -> Iterator[Moment]:
        """Yields the moment after each of these steps that the run reaches."""
        before = deque(chain([self.start.position], self.finishing(steps.start - 1)), maxlen=1).pop()
        moment = self.at(before.step)
        while moment.number + 1 in steps and not self.ends_at(moment.position):
            if (following := self.after(moment)) is moment:
                return
            yield (moment := following)

    def run(
        self, position: Position, until: int | None = None, *, each_update: bool = False
    ) -> Iterator[Position]:
        """Goes on in bulk. Yields every few milliseconds and at each epoch's end, so the caller can stop there."""
        streak, may_go_unrecorded = 0, not each_update
        while until is None or position.step < until:
            evaluator = self.evaluators[position.changes_made]
            scenario = evaluator.scenario
            if (
                may_go_unrecorded
                and scenario.epoch_length >= self._shortest_unrecorded
                and fast.can_go_unrecorded(scenario)
                and not self.is_over(position)
            ):
                most = (
                    _UNRECORDED_CELLS[scenario.exact] // ((scenario.inputs.shape[1] + 4) * scenario.outputs)
                    + 1
                )
                reached = fast.train_unrecorded(evaluator, position, self._room(position, until, most))
                position, may_go_unrecorded = reached or position, reached is not None
            elif streak >= _STREAK_BEFORE_SKIPPING and fast.can_skip(scenario) and not self.is_over(position):
                skipped = fast.skip_right_rows(evaluator, position, self._room(position, until, 8 * streak))
                streak += skipped.step - position.step
                position = skipped
            taken = self._step(position)
            if taken is None:
                yield position
                return
            position, step = taken
            streak = 0 if step.updated else streak + 1
            yield position

    def _room(self, position: Position, until: int | None, most: int) -> int:
        """Returns how many steps may go unrecorded: never the one at a stop or a change."""
        stops = (
            stop - position.step - 1 for stop in (until, self._next_change(position)) if stop is not None
        )
        return min(most, _LONGEST_LEAP, *stops)

    def _step(self, position: Position) -> tuple[Position, Step] | None:
        if self.is_over(position):
            return None
        evaluator = self.evaluators[position.changes_made]
        try:
            step, position = take_step(evaluator, position)
        except OverflowError:
            self.epoch_log.halt(position, Outcome.DIVERGED)
            return None
        if step.ends_epoch:
            if position.epoch > self.epoch_log.epochs:
                self._keep(
                    evaluator,
                    position.neurons,
                    self.epoch_log.record(
                        evaluator, self.held_out_evaluators[position.changes_made], position
                    ),
                )
            position = next_epoch(evaluator.scenario, position)
        if self._next_change(position) == position.step:
            change, following = (
                self.scenario.changes[position.changes_made],
                self.evaluators[position.changes_made + 1],
            )
            position = apply_change(evaluator.scenario, change, following, position)
            if step.ends_epoch:
                self.epoch_log.cycles.visit(following.scenario, position, step.epoch)
            self._halt_if_idle(position)
        if position.step >= self.checkpoints[-1].step + self._spacing:
            self.checkpoints.append(position)
            if len(self.checkpoints) > self._most_checkpoints:
                self.checkpoints = self.checkpoints[::2]
                self._spacing = max(2 * self._spacing, position.step // len(self.checkpoints))
        self._recent[position.step] = position, step
        if len(self._recent) > _RECENT_STEPS:
            del self._recent[next(iter(self._recent))]
        return position, step

    def _halt_if_idle(self, position: Position) -> None:
        """Ends a run that has nothing to do, at its start or after a change."""
        evaluator = self.evaluators[position.changes_made]
        if not evaluator.scenario.trains:
            self.epoch_log.halt(position, Outcome.UNTRAINED)
        elif is_out_of_mistakes(evaluator, position.neurons):
            self.epoch_log.halt(position, Outcome.CONVERGED)

    def is_past_changes(self, position: Position) -> bool:
        return position.changes_made == len(self.scenario.changes)

    def _next_change(self, position: Position) -> int | None:
        return None if self.is_past_changes(position) else self.scenario.changes[position.changes_made].step


def _step_of(position: Position) -> int:
    return position.step
