"""A second run that keeps step with the one being watched."""

from collections.abc import Iterator

from gate_tui.training.timeline import Moment


class Pin:
    def __init__(self, moment: Moment) -> None:
        self.moment = moment
        self._followed = moment.number

    @property
    def can_go_on(self) -> bool:
        return not self.moment.timeline.ends_at(self.moment.position)

    def is_behind(self, step: int) -> bool:
        return step != self._followed

    def following(self, step: int) -> Iterator[None]:
        """Goes to the same step, or to its own end if that is sooner."""
        timeline = self.moment.timeline
        start = position = timeline.nearest(step)
        for position in timeline.run(start, step):  # noqa: B007
            yield
        self.moment, self._followed = timeline.at(position.step), step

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
