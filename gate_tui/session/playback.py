"""Moving through a run: stepping, seeking, playing and revealing."""

import time
from collections import deque
from collections.abc import Callable, Iterator

from gate_tui.errors import Place, ScenarioError
from gate_tui.explain.steps import worked_step
from gate_tui.i18n import tr, tr_n
from gate_tui.maths.statement import Stage, Statement, say
from gate_tui.scenario.lessons import Lesson, lesson_of
from gate_tui.session.pinning import Pin
from gate_tui.training.circuit import Circuit
from gate_tui.training.epochs import Outcome
from gate_tui.training.position import Position
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Moment, Timeline

SPEEDS = (0.5, 1, 2, 4, 8, 15, 30, 100, 1000)  # steps a second


class Playback:
    def __init__(self, scenario: Scenario) -> None:
        self.revealing = False
        self.playing = False
        self.speed: float = 2
        self.notice: Statement | None = None
        self.is_in_line_mode = False
        self.output = 0
        self.circuit: Circuit | None = None
        self.pin: Pin | None = None
        self.gate = 0  # of the circuit: the one whose run this is
        self._jobs: deque[Iterator[Position | None]] = deque()
        self._job_name = ""
        self._stage = Stage.DONE
        self._start(scenario)

    @property
    def keys_in_notices(self) -> dict[str, str]:
        """The field "Step" is for the start of a sentence."""
        if self.is_in_line_mode:
            return {"step": tr("Enter"), "Step": tr("Enter"), "back": "b"}
        return {"step": tr("space"), "Step": tr("Space"), "back": "←"}

    @property
    def root(self) -> Scenario:
        """The whole scenario, with its changes or its gates."""
        return self.circuit.scenario if self.circuit else self.timeline.scenario

    @property
    def scenario(self) -> Scenario:
        """As it stands at this step."""
        return self.moment.scenario

    @property
    def timeline(self) -> Timeline:
        return self.moment.timeline

    @property
    def is_busy(self) -> bool:
        return bool(self._jobs) or (self.pin is not None and self.pin.is_behind(self.moment.number))

    @property
    def lesson(self) -> Lesson:
        return lesson_of(self.root)

    def check_may_train(self) -> None:
        if not self.lesson.trains:
            raise ScenarioError(
                Place("lesson"), tr("this lesson has no training"), tr("Do its task by hand.")
            )

    def tell(self, text: str, role: str = "note") -> None:
        self.notice = say(text, role=role)

    # Moving

    def step(self) -> None:
        """Trains on one sample; in reveal mode, shows one part of that. In a circuit, one gate follows another."""
        self.check_may_train()
        if self.moment.ending and (gate := self._waiting_gate()) is not None:
            self.select_gate(gate)
        following = self.timeline.after(self.moment)
        if following is self.moment and self.pin and self.pin.can_go_on:
            self.pin.step_alone()
            return
        if following is self.moment:
            self._refuse_to_go_on()
            return
        last = self._last_stage(following) if self.revealing else Stage.DONE
        if not self.revealing or self._stage == last or last < self._stage < Stage.DONE:
            self._show(following)
        else:
            self._stage = Stage.SAMPLE if self._stage == Stage.DONE else Stage(self._stage + 1)

    def _last_stage(self, moment: Moment) -> Stage:
        """Returns the last part that is revealed on its own. With no update, the verdict comes with the plot."""
        assert moment.step
        lines = worked_step(moment.step, min(self.output, len(moment.step.workings) - 1))
        latest = max(clause.stage for line in lines for clause in line.clauses)
        return latest if latest == Stage.UPDATE else Stage(latest - 1)

    def back(self) -> None:
        if self._stage < Stage.DONE:
            self._stage = Stage.DONE if self._stage == Stage.SAMPLE else Stage(self._stage - 1)
        elif self.moment.number:
            self._show(self.timeline.at(self.moment.number - 1))
        else:
            self.tell(tr("This is the start. Press {step} to take the first step.", **self.keys_in_notices))

    def epoch_forward(self) -> None:
        self._seek("epoch", lambda start, now: now.epoch > start.epoch)

    def epoch_back(self) -> None:
        epoch = self.moment.position.epoch - (1 if self.moment.in_mid_epoch else 2)
        self._show(self.timeline.at(self.timeline.epoch_log.last_steps[max(0, epoch)]))

    def next_mistake(self) -> None:
        def arrived(start: Position, now: Position) -> bool:
            # After a whole epoch without a mistake, only a change could bring one.
            none_left = now.epoch > start.epoch + 1 and self.timeline.is_past_changes(start)
            none_left &= self.scenario.traits.mistakes_only
            return now.updates > start.updates or self.timeline.ends_at(now) or none_left

        self._seek("mistake", arrived)

    def finish(self) -> None:
        self.check_may_train()
        if self._waiting_gate() is not None:
            self.stop()
            self._job_name = "circuit"
            self._jobs.append(self._finishing_circuit())
        elif self.circuit and self.moment.outcome is Outcome.CYCLE:
            self.tell(tr("No gate is waiting to be trained."))
        elif self.moment.outcome is Outcome.CYCLE and self.timeline.is_past_changes(self.moment.position):
            self.tell(
                tr(
                    "A cycle has no end to go to. {Step} steps on through it; r resets.",
                    **self.keys_in_notices,
                )
            )
        else:
            self._seek("finish", lambda start, now: self.timeline.ends_at(now))
        if self.pin:
            self._jobs.append(self._finishing_pinned(self.pin))

    def go_to(self, step: int) -> None:
        if step > self.moment.number:
            self.check_may_train()
        self.stop()
        self._jobs.append(self._going_to(step))

    def reset(self) -> None:
        if self.circuit:
            self._start(self.root)
        self._show(self.timeline.start)
        if changes := self.timeline.scenario.changes:
            replay = tr_n(
                "The run will replay its {n:,} change.",
                "The run will replay its {n:,} changes.",
                len(changes),
            )
            self.tell(
                tr("{replay} R restarts with the last settings, from the first weights.", replay=replay)
            )

    # Long work

    def work(self, seconds: float) -> None:
        """Works on the waiting moves for about this long, and shows how far it got."""
        deadline = time.monotonic() + seconds
        while self.is_busy:
            if self.pin and not self._jobs:
                self._jobs.append(self.pin.following(self.moment.number))
            job = self._jobs[0]
            for position in job:
                if time.monotonic() > deadline:
                    if position:
                        self._show(self.timeline.at(position.step))
                    return
            if self._jobs and self._jobs[0] is job:  # a job that restarts the run has cleared the queue
                self._jobs.popleft()

    def stop(self) -> None:
        self._jobs.clear()
        self.playing = False

    def _seek(self, name: str, arrived: Callable[[Position, Position], bool]) -> None:
        """Queues a long move. The same one again waits its turn, so a held key loses nothing; another replaces it."""
        self.check_may_train()
        if name != self._job_name or name == "finish":
            self._jobs.clear()
        self.playing, self._job_name = False, name
        self._jobs.append(self._seeking(arrived))

    def _seeking(self, arrived: Callable[[Position, Position], bool]) -> Iterator[Position]:
        start = position = self.moment.position
        for position in self.timeline.run(start, each_update=self._job_name == "mistake"):
            if arrived(start, position):
                break
            yield position
        if position.step == start.step:
            self._refuse_to_go_on()
        else:
            self._show(self.timeline.at(position.step))

    def _going_to(self, step: int) -> Iterator[Position]:
        self._job_name = "go to"
        start = position = self.timeline.nearest(step)
        for position in self.timeline.run(start, step):
            yield position
        self._show(self.timeline.at(position.step))
        if position.step < step:
            self.tell(
                tr("The run ends at step {last:,}, before step {step:,}.", last=position.step, step=step)
            )

    # Playing

    def toggle_play(self) -> None:
        self.check_may_train()
        playing = not self.playing and not self.is_busy
        self.stop()
        if playing and self.timeline.is_over(self.moment.position) and self._waiting_gate() is None:
            self._refuse_to_go_on()
        else:
            self.playing = playing

    def play(self, steps: int, seconds: float) -> None:
        """Takes up to that many steps in about that time. Pauses on reaching an outcome."""
        deadline = time.monotonic() + seconds
        for _ in range(steps):
            if not self.playing or time.monotonic() > deadline:
                return
            self.step()
            if self._stage == Stage.DONE and self.timeline.ends_at(self.moment.position):
                self.playing = self._waiting_gate() is not None

    def change_speed(self, notches: int) -> None:
        self.speed = SPEEDS[max(0, min(SPEEDS.index(self.speed) + notches, len(SPEEDS) - 1))]
        if not self.playing:
            self.tell(tr("Play speed: {speed:g} a second. Press p to play.", speed=self.speed))

    def toggle_reveal(self) -> None:
        self.check_may_train()
        self.revealing = not self.revealing
        if self.revealing:
            self.tell(
                tr(
                    "Reveal mode: {step} shows the sample, z, the verdict and the update in turn; the plot moves last.",
                    **self.keys_in_notices,
                )
            )
        else:
            if self._stage < Stage.DONE:
                self.step()
            self.tell(tr("Reveal mode is off: {step} takes a whole step.", **self.keys_in_notices))

    def select_gate(self, gate: int) -> None:
        assert self.circuit
        self.gate = gate
        self._show(self.circuit.moments[gate])

    def _waiting_gate(self) -> int | None:
        """Returns the next gate of a circuit whose run has not ended."""
        moments = self.circuit.moments if self.circuit else ()
        in_turn = (*range(self.gate, len(moments)), *range(self.gate))
        return next((gate for gate in in_turn if not moments[gate].ending), None)

    def _finishing_circuit(self) -> Iterator[Position | None]:
        while (gate := self._waiting_gate()) is not None:
            self.select_gate(gate)
            yield from self._seeking(lambda start, now: self.timeline.ends_at(now))
        failed = self.circuit.failed_gates if self.circuit else []
        self.select_gate(failed[0] if failed else self.gate)

    def _training_gates(self) -> Iterator[Position | None]:
        """Finishes every gate that is waiting, and stays on the chosen one."""
        while (gate := self._waiting_gate()) is not None:
            assert self.circuit
            timeline = self.circuit.moments[gate].timeline
            for position in timeline.finishing():  # noqa: B007
                yield None
            self.circuit = self.circuit.with_gate(gate, timeline.at(position.step))
            self.select_gate(self.gate)

    def _finishing_pinned(self, pin: Pin) -> Iterator[None]:
        yield from pin.following(self.moment.number)
        yield from pin.finishing()

    def _start(self, scenario: Scenario) -> None:
        self.stop()
        self.circuit, self.gate = Circuit.start(scenario) if scenario.gates else None, 0
        self._show(self.circuit.moments[0] if self.circuit else Timeline(scenario).start)

    def _show(self, moment: Moment) -> None:
        self.moment = moment
        self.circuit = self.circuit and self.circuit.with_gate(self.gate, moment)
        self._stage = Stage.DONE

    def _refuse_to_go_on(self) -> None:
        self.playing = False
        if self.moment.outcome is Outcome.CONVERGED:
            self.tell(
                tr("The run has converged. {back} back, r reset, o open another.", **self.keys_in_notices),
                "right",
            )
        elif self.moment.outcome is Outcome.UNTRAINED and self.circuit:
            self.tell(tr("No gate is waiting to be trained."))
        elif self.moment.outcome is Outcome.UNTRAINED:
            self.tell(tr("There is no training while max_epochs is 0. Press s to change that."))
