"""What the views are to show."""

from functools import cached_property

import numpy as np
from msgspec import Struct

from gate_tui.analysis.insight import Insight
from gate_tui.i18n import to_translate, tr
from gate_tui.maths.neuron import Array, Neuron, Neurons
from gate_tui.maths.numbers import Number
from gate_tui.maths.statement import Stage
from gate_tui.scenario.lessons import lesson_of
from gate_tui.teaching.practice import Practice
from gate_tui.training.assessment import Assessment
from gate_tui.training.circuit import Circuit
from gate_tui.training.position import Step
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Moment


class Overlay(Struct, frozen=True):
    """Marks on the plot, beyond what the run itself shows."""

    rows: tuple[int, ...] = ()  # to bracket, in place of the step's
    rows_label: str = to_translate("this step")
    dotted: Neurons | None = None  # in place of the weights before the step
    dotted_label: str = ""
    cursor: Array | None = None
    extent: tuple[tuple[Number, Number], ...] | None = None  # of each axis, in place of the samples'
    is_listed: bool = False  # keeps a shuffled table in its listed order
    parameter: int | None = None  # the weight, or after them the bias, that is being nudged


class Wiring(Struct, frozen=True):
    circuit: Circuit
    gate: int  # whose training is shown
    row: int  # of the circuit's table, that its inputs are set to
    cursor: int  # among the inputs, then the gates
    is_being_built: bool = False


class Scene(Struct, frozen=True, dict=True):
    moment: Moment  # whose weights the plots and tables show
    coming: Step | None = None  # the step that reveal mode is part-way through
    stage: Stage = Stage.DONE
    output: int = 0
    axes: tuple[int, int] = (0, 1)
    scroll: int = 0  # rows that the user has moved a long view by
    marks_sample: bool = True
    overlay: Overlay = Overlay()
    probe: Array | None = None  # in the data's own units
    insight: Insight = Insight()
    wiring: Wiring | None = None
    pinned: Moment | None = None
    practice: Practice | None = None
    is_followed: bool = False  # it is a teacher's run, which the viewer's keys do not move

    @property
    def scenario(self) -> Scenario:
        return self.moment.scenario

    @property
    def neuron(self) -> Neuron:
        return self.moment.output_neurons[self.output]

    @property
    def learned(self) -> Neuron:
        return self.scenario.learned(self.moment.neurons, self.output)

    @property
    def wrong_rows(self) -> Array:
        """Which rows are wrong on the plot: by the output shown, or with several classes by the largest z."""
        wrong: Array = (
            self.moment.assessment.wrong_rows
            if self.scenario.samples.is_one_vs_rest
            else self.moment.wrong[self.output]
        )
        return wrong

    @property
    def assessment_before(self) -> Assessment | None:
        """How the rows stood before the step that is shown, if it has been taken."""
        return None if self.coming else self.moment.assessment_before

    @cached_property
    def support(self) -> list[int]:
        alphas = self.moment.alphas
        return alphas[self.output].support() if alphas else []

    @property
    def step(self) -> Step | None:
        return self.coming or self.moment.step

    @property
    def row(self) -> int | None:
        """The row to mark."""
        if self.overlay.rows:
            return self.overlay.rows[0]
        step = self.step
        return step.row if self.marks_sample and step and step.scenario.rows == self.scenario.rows else None

    @property
    def lit_inputs(self) -> Array:
        """What the diagrams are lit by, in the data's own units: the probe, or else the marked row."""
        inputs: Array = (
            self.scenario.samples.given.inputs[self.row or 0] if self.probe is None else self.probe
        )
        return inputs

    @property
    def bracketed(self) -> tuple[int, ...]:
        return self.overlay.rows or (() if self.row is None else (self.row,))

    def hides(self, row: int, until: Stage) -> bool:
        """Says whether showing this much of a row would give away what the class is being asked."""
        return self.coming is not None and self.stage < until and row == self.coming.row

    def revealed(self, wrong: Array) -> Array:
        """Returns which rows are wrong, without the verdict that the class is being asked for."""
        if self.coming is None or self.stage >= Stage.VERDICT:
            return wrong
        shown: Array = wrong & (np.arange(len(wrong)) != self.coming.row)
        return shown

    @property
    def when(self) -> str:
        """The end of a title, which says whose weights are shown."""
        if self.moment.change:
            return tr("after the change")
        if self.moment.number:
            return tr("after step {n:,}", n=self.moment.number)
        return tr("at the start") if self.scenario.trains and lesson_of(self.scenario).trains else tr("now")
