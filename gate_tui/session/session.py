"""One user's run, and everything that they can do to it."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from itertools import combinations

from msgspec import Struct

from gate_tui.explain.statements import Stage, Statement, say
from gate_tui.render.scene import Scene
from gate_tui.scenario.changes import changed, restarted, with_notation
from gate_tui.scenario.errors import count
from gate_tui.scenario.keys import Settings
from gate_tui.scenario.model import Scenario
from gate_tui.session.files import Files
from gate_tui.training.stepping import Position
from gate_tui.training.timeline import Moment, Timeline

SPEEDS = (0.5, 1, 2, 4, 8, 15, 30, 100, 1000)  # steps a second
_MOST_AXES = 12


class Snapshot(Struct, frozen=True):
    scene: Scene
    notice: Statement | None  # the answer to the last action, if it needs one
    playing: float | None  # steps a second
    revealing: bool
    working: bool


class Session:
    def __init__(self, scenario: Scenario, files: Files) -> None:
        self.files = files
        self.revealing = False
        self.playing = False
        self.speed: float = 2
        self.notice: Statement | None = None
        self._jobs: deque[Iterator[Position]] = deque()
        self._job_name = ""
        self._stage = Stage.DONE
        self.load(scenario)

    @property
    def scenario(self) -> Scenario:
        """As it stands at this step."""
        return self.moment.scenario

    @property
    def timeline(self) -> Timeline:
        return self.moment.timeline

    @property
    def working(self) -> bool:
        return bool(self._jobs)

    def snapshot(self) -> Snapshot:
        coming = self.timeline.after(self.moment).step if self._stage < Stage.DONE else None
        inputs, outputs = self.scenario.inputs.shape[1], len(self.moment.neurons)
        axes = self._axes if max(self._axes) < inputs else (0, 1)
        scene = Scene(self.moment, coming, self._stage, min(self.output, outputs - 1), axes, self.scroll)
        return Snapshot(
            scene, self.notice, self.speed if self.playing else None, self.revealing, self.working
        )

    def tell(self, text: str, role: str = "note") -> None:
        self.notice = say(text, role=role)

    def load(self, scenario: Scenario) -> None:
        self.output = 0
        self._axes = (0, 1)
        self.stop()
        self._show(Timeline(scenario).start)

    # Moving

    def step(self) -> None:
        """One sample on; in reveal mode, one part of it."""
        following = self.timeline.after(self.moment)
        if following is self.moment:
            self._refuse_to_go_on()
            return
        assert following.step
        working = following.step.workings[min(self.output, len(following.step.workings) - 1)]
        last = Stage.SAMPLE if working is None else Stage.UPDATE if working.mistake else Stage.Z
        if not self.revealing or self._stage == last or last < self._stage < Stage.DONE:
            self._show(following)
        else:
            self._stage = Stage.SAMPLE if self._stage == Stage.DONE else Stage(self._stage + 1)

    def back(self) -> None:
        if self._stage < Stage.DONE:
            self._stage = Stage.DONE if self._stage == Stage.SAMPLE else Stage(self._stage - 1)
        elif self.moment.number:
            self._show(self.timeline.at(self.moment.number - 1))
        else:
            self.tell("This is the start. Press space to take the first step.")

    def epoch_forward(self) -> None:
        self._seek("epoch", lambda start, now: now.epoch > start.epoch)

    def epoch_back(self) -> None:
        finished = self.moment.position.epoch - 1
        self._show(
            self.timeline.at(
                self.timeline.ledger.last_steps[max(0, finished - (not self.moment.in_mid_epoch))]
            )
        )

    def next_mistake(self) -> None:
        self._seek("mistake", lambda start, now: now.updates > start.updates or self.timeline.ends_at(now))

    def finish(self) -> None:
        ending = self.moment.ending
        if (
            ending
            and ending.outcome == "cycle"
            and self.moment.position.phase == len(self.timeline.scenario.changes)
        ):
            self.tell("A cycle has no end to go to. Space steps on through it; r resets.")
        else:
            self._seek("finish", lambda start, now: self.timeline.ends_at(now))

    def go_to(self, step: int) -> None:
        self.stop()
        self._jobs.append(self._going_to(step))

    def reset(self) -> None:
        self._show(self.timeline.start)
        if changes := self.timeline.scenario.changes:
            self.tell(
                f"The run will replay its {count(len(changes), 'change')}. R restarts with the last settings instead."
            )

    # Long work

    def work(self, seconds: float) -> None:
        """Works on the waiting moves for about this long, and shows how far it got."""
        deadline = time.monotonic() + seconds
        while self._jobs:
            for position in self._jobs[0]:
                if time.monotonic() > deadline:
                    self._show(self.timeline.at(position.step))
                    return
            self._jobs.popleft()

    def stop(self) -> None:
        self._jobs.clear()
        self.playing = False

    def _seek(self, name: str, arrived: Callable[[Position, Position], bool]) -> None:
        """The same move again waits its turn, so a held key loses nothing. Another replaces it."""
        if name != self._job_name or name == "finish":
            self._jobs.clear()
        self.playing, self._job_name = False, name
        self._jobs.append(self._seeking(arrived))

    def _seeking(self, arrived: Callable[[Position, Position], bool]) -> Iterator[Position]:
        start = position = self.moment.position
        for position in self.timeline.run(start):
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
            self.tell(f"The run ends at step {position.step:,}, before step {step:,}.")

    # Playing

    def toggle_play(self) -> None:
        playing = not self.playing and not self.working
        self.stop()
        if playing and self.timeline.is_over(self.moment.position):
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
                self.playing = False

    def change_speed(self, notches: int) -> None:
        self.speed = SPEEDS[max(0, min(SPEEDS.index(self.speed) + notches, len(SPEEDS) - 1))]
        if not self.playing:
            self.tell(f"Play speed: {self.speed:g} a second. Press p to play.")

    # Looking

    def toggle_reveal(self) -> None:
        self.revealing = not self.revealing
        if self.revealing:
            self.tell(
                "Reveal mode: space shows the sample, z, the verdict and the update in turn; the plot moves last."
            )
        else:
            if self._stage < Stage.DONE:
                self.step()
            self.tell("Reveal mode is off: space takes a whole step.")

    def next_axes(self) -> None:
        pairs = list(combinations(range(min(_MOST_AXES, self.scenario.inputs.shape[1])), 2))
        if len(pairs) < 2:
            self.tell("The plot already shows every input.")
        else:
            self._axes = pairs[(pairs.index(self.snapshot().scene.axes) + 1) % len(pairs)]

    def next_output(self) -> None:
        if len(self.moment.neurons) == 1:
            self.tell("This scenario has one output.")
        self.output = (self.snapshot().scene.output + 1) % len(self.moment.neurons)

    # Editing. A bad edit raises ScenarioError and leaves the run as it was.

    def change(self, edits: Settings) -> None:
        """Goes on from this step with new settings."""
        scenario, step = self.timeline.scenario, self.moment.number
        if rest := {key: node for key, node in edits.items() if key != "notation"}:
            scenario = changed(scenario, step, rest)
        if "notation" in edits:
            scenario = with_notation(scenario, edits["notation"])
        self.stop()
        self._show(self.timeline.branch(scenario, step).at(step))

    def restart(self, edits: Settings | None = None) -> None:
        """Starts again, with the settings of this step and these edits; with none given, the run's last settings."""
        scenario = self.timeline.scenario
        step = self.moment.number if edits or not scenario.changes else scenario.changes[-1].step
        self.load(restarted(scenario, step, edits or {}))

    def _show(self, moment: Moment) -> None:
        self.moment = moment
        self._stage = Stage.DONE
        self.scroll = 0

    def _refuse_to_go_on(self) -> None:
        self.playing = False
        ending = self.moment.ending
        if ending and ending.outcome == "converged":
            self.tell("Converged: no step would change anything. ← back, r reset, o open another.", "right")
