"""A run that can be stepped, rewound and sought, in bounded memory."""

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from gate_tui.rules.neuron import Array, Neuron
from gate_tui.scenario.model import Change, Scenario
from gate_tui.training.judge import Judge
from gate_tui.training.ledger import Ending, Ledger
from gate_tui.training.stepping import (
    Position,
    Step,
    apply_change,
    epoch_rows,
    skip_right_rows,
    start_of,
    take_step,
)

_MOST_CHECKPOINTS = 2048
_MOST_STORED_WEIGHTS = 300_000
_RECENT_STEPS = 128
_STREAK_BEFORE_SKIPPING = 3  # a skip costs about as much as this many steps
_LONGEST_SKIP = 4096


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
        return self.timeline.phases[self.position.phase]

    @property
    def neurons(self) -> tuple[Neuron, ...]:
        return self.position.neurons

    @property
    def ending(self) -> Ending | None:
        return self.timeline.ledger.ending_at(self.position)

    @property
    def change(self) -> Change | None:
        """The edit made right here, after the step."""
        made = self.timeline.scenario.changes[: self.position.phase]
        return made[-1] if made and made[-1].step == self.number else None

    @property
    def next_row(self) -> int:
        return int(epoch_rows(self.scenario, self.position.epoch)[self.position.seen])

    @property
    def judge(self) -> Judge:
        return self.timeline.judges[self.position.phase]

    @cached_property
    def wrong(self) -> Array:
        """Outputs × rows."""
        return self.judge.wrong_by_output(self.neurons)

    @cached_property
    def misclassified(self) -> int:
        return int(self.wrong.any(axis=0).sum())

    @property
    def updates_per_epoch(self) -> list[int]:
        """With the epoch in progress, if there is one."""
        finished = self.timeline.ledger.updates[1 : self.position.epoch].tolist()
        return [*finished, self.position.epoch_updates] if self.in_mid_epoch else finished

    @property
    def in_mid_epoch(self) -> bool:
        return self.step is not None and not self.step.ends_epoch


class Timeline:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.phases = (scenario, *(change.scenario for change in scenario.changes))
        self.judges = tuple(map(Judge, self.phases))
        self.start = Moment(self, start_of(scenario), None)
        self.ledger = Ledger(self.start.misclassified)
        self.ledger.visit(scenario, self.start.position, 0)
        self.checkpoints = [self.start.position]
        self._spacing = 1
        weights = len(scenario.start) * (scenario.inputs.shape[1] + 1)
        self._most_checkpoints = max(16, min(_MOST_CHECKPOINTS, _MOST_STORED_WEIGHTS // weights))
        self._recent: dict[int, Moment] = {}

    def branch(self, scenario: Scenario, step: int) -> "Timeline":
        """The timeline of a scenario that runs the same as this one until it has done `step` steps."""
        other = Timeline(scenario)
        if kept := self.checkpoints[: bisect_left(self.checkpoints, step, key=_step_of)]:
            other.checkpoints, other._spacing, other.ledger = kept, self._spacing, self.ledger.up_to(kept[-1])
        return other

    def is_over(self, position: Position) -> bool:
        """Whether no step can follow. One can after a cycle or the epoch limit."""
        ending = self.ledger.ending_at(position)
        if ending is None:
            return False
        return ending.outcome == "diverged" or (
            ending.outcome == "converged" and self._is_last_phase(position)
        )

    def ends_at(self, position: Position) -> bool:
        """Whether a run to the end stops here."""
        ending = self.ledger.ending_at(position)
        reached = ending is not None and ending.step == position.step and self._is_last_phase(position)
        return reached or self.is_over(position)

    def after(self, moment: Moment) -> Moment:
        """One step on, or the same moment if the run is over."""
        if known := self._recent.get(moment.number + 1):
            return known
        return self._remember(self._step(moment.position)) or moment

    def at(self, step: int) -> Moment:
        """The moment after that many steps, or the last if the run is over sooner."""
        if step <= 0:
            return self.start
        if known := self._recent.get(step):
            return known
        position = self.nearest(step - 1)
        position = deque(chain([position], self.run(position, step - 1)), maxlen=1).pop()
        return self._remember(self._step(position)) or self.at(position.step)

    def nearest(self, step: int) -> Position:
        """The latest known position at or before a step."""
        if known := self._recent.get(step):
            return known.position
        return self.checkpoints[bisect_right(self.checkpoints, step, key=_step_of) - 1]

    def finish(self) -> Moment:
        return self.at(
            next(position.step for position in self.run(self.start.position) if self.ends_at(position))
        )

    def walk(self) -> Iterator[Moment]:
        """The moment after each step, to the end of the run."""
        moment = self.start
        while not self.ends_at(moment.position) and (following := self.after(moment)) is not moment:
            yield (moment := following)

    def run(self, position: Position, until: int | None = None) -> Iterator[Position]:
        """Goes on in bulk. Yields at least after each update and each epoch, so the caller can stop there."""
        streak = 0
        while until is None or position.step < until:
            if streak >= _STREAK_BEFORE_SKIPPING and not self.is_over(position):
                most = min(_LONGEST_SKIP, 8 * streak)
                for stop in (until, self._next_change(position)):
                    most = most if stop is None else min(most, stop - position.step - 1)
                skipped = skip_right_rows(
                    self.phases[position.phase], self.judges[position.phase], position, most
                )
                streak += skipped.step - position.step
                position = skipped
            moment = self._step(position)
            if moment is None:
                yield position
                return
            streak = 0 if moment.step and moment.step.updated else streak + 1
            self._remember(moment)
            yield (position := moment.position)

    def _step(self, position: Position) -> Moment | None:
        if self.is_over(position):
            return None
        scenario = self.phases[position.phase]
        try:
            step, position = take_step(scenario, position)
        except OverflowError:
            self.ledger.diverge(position)
            return None
        if step.ends_epoch:
            if position.epoch > self.ledger.epochs:
                wrong = self.judges[position.phase].wrong_by_output(position.neurons)
                self.ledger.close_epoch(scenario, position, wrong)
            position = replace(position, epoch=position.epoch + 1, seen=0, epoch_updates=0)
        if self._next_change(position) == position.step:
            position = apply_change(scenario, self.scenario.changes[position.phase], position)
            if step.ends_epoch:
                self.ledger.visit(self.phases[position.phase], position, step.epoch)
        if position.step >= self.checkpoints[-1].step + self._spacing:
            self.checkpoints.append(position)
            if len(self.checkpoints) > self._most_checkpoints:
                self.checkpoints = self.checkpoints[::2]
                self._spacing = max(2 * self._spacing, position.step // len(self.checkpoints))
        return Moment(self, position, step)

    def _remember(self, moment: Moment | None) -> Moment | None:
        if moment:
            self._recent[moment.number] = moment
            if len(self._recent) > _RECENT_STEPS:
                del self._recent[next(iter(self._recent))]
        return moment

    def _is_last_phase(self, position: Position) -> bool:
        return position.phase == len(self.scenario.changes)

    def _next_change(self, position: Position) -> int | None:
        return None if self._is_last_phase(position) else self.scenario.changes[position.phase].step


def _step_of(position: Position) -> int:
    return position.step
