"""A second run that keeps step with the one being watched."""

from collections.abc import Iterator

from gate_tui.training.timeline import Moment


class Pin:
    def __init__(self, moment: Moment, followed: int) -> None:
        """`followed` is the step that the other run is at."""
        self.moment, self._followed = moment, followed

    @property
    def can_go_on(self) -> bool:
        return not self.moment.timeline.ends_at(self.moment.position)

    def is_behind(self, step: int) -> bool:
        return step != self._followed

    def following(self, step: int) -> Iterator[None]:
        """Goes to the same step, or to its own end if that is sooner."""
        self.moment = yield from self.moment.timeline.reaching(step)
        self._followed = step

    def step_alone(self) -> None:
        """Steps the pinned run once the other has ended."""
        self.moment = self.moment.timeline.after(self.moment)

    def finishing(self) -> Iterator[None]:
        timeline = self.moment.timeline
        if self.can_go_on and not self.moment.ending:
            for position in timeline.run(self.moment.position):
                if timeline.ends_at(position):
                    self.moment = timeline.at(position.step)
                    return
                yield
