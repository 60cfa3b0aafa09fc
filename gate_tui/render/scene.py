"""What the views are to show."""

from msgspec import Struct

from gate_tui.explain.statements import Stage
from gate_tui.rules.neuron import Neuron
from gate_tui.scenario.model import Scenario
from gate_tui.training.stepping import Step
from gate_tui.training.timeline import Moment


class Scene(Struct, frozen=True):
    moment: Moment  # whose weights the plots and tables show
    coming: Step | None = None  # the step that reveal mode is part-way through
    stage: Stage = Stage.DONE
    output: int = 0
    axes: tuple[int, int] = (0, 1)
    scroll: int = 0  # rows that the user has moved a long view by
    marks_sample: bool = True

    @property
    def scenario(self) -> Scenario:
        return self.moment.scenario

    @property
    def neuron(self) -> Neuron:
        return self.moment.neurons[self.output]

    @property
    def step(self) -> Step | None:
        return self.coming or self.moment.step

    @property
    def row(self) -> int | None:
        """The row to mark."""
        step = self.step
        return step.row if self.marks_sample and step and step.scenario.rows == self.scenario.rows else None

    def hides(self, row: int, until: Stage) -> bool:
        """Whether showing this much of a row would give away what the class is being asked."""
        return self.stage < until and row == self.row

    @property
    def when(self) -> str:
        if self.moment.change:
            return "after the change"
        return f"after step {self.moment.number:,}" if self.moment.number else "at the start"
