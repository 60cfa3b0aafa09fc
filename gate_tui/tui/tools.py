"""The editor's tools: for the table, for points on the plot, and for the weights."""

from fractions import Fraction

import numpy as np
from msgspec.structs import replace

from gate_tui import limits
from gate_tui.errors import ScenarioError
from gate_tui.i18n import to_translate, tr
from gate_tui.maths.neuron import DONT_CARE, NEGATIVE, POSITIVE, Array
from gate_tui.maths.numbers import round_step, show
from gate_tui.scene import Overlay, Scene
from gate_tui.session import edits
from gate_tui.session.commands import Where
from gate_tui.session.session import Session

_UP_DOWN = {"up": -1, "down": 1}
_MOVES = {"left": (0, -1), "right": (0, 1), "down": (1, -1), "up": (1, 1)}


class Tool:
    """Its methods `do_WORD` are the commands of its place, in the table of commands."""

    name: str
    view: str  # to show where there is room for only one
    where: Where
    changes: tuple[str, ...] = ("table",)  # these settings

    def __init__(self, session: Session) -> None:
        self.session = session

    def dressed(self, scene: Scene) -> Scene:
        raise NotImplementedError

    def tip(self) -> str:
        raise NotImplementedError

    def obstacle(self) -> ScenarioError | None:
        """Why the tool cannot be used on this scenario."""
        return None


class TableTool(Tool):
    name, view, where = to_translate("table"), "table", Where.TABLE_TOOL
    chosen = 0

    @property
    def row(self) -> int:
        return min(self.chosen, self.session.scenario.rows - 1)

    def tip(self) -> str:
        return tr("A click on a y_true flips it too.")

    def do_row(self, key: str) -> None:
        self.chosen = (self.row + _UP_DOWN[key]) % self.session.scenario.rows

    def do_flip(self, key: str) -> None:
        self.session.edit(edits.flipped(self.session.scenario, self.row, self.session.scene.output))

    def do_target(self, key: str) -> None:
        side = {"x": DONT_CARE, "0": NEGATIVE, "1": POSITIVE}[key]
        self.session.edit(edits.with_side(self.session.scenario, self.row, self.session.scene.output, side))

    def do_inputs(self, key: str) -> None:
        scenario = self.session.scenario
        self.session.edit(edits.without_input(scenario) if key == "-" else edits.with_input(scenario))

    def dressed(self, scene: Scene) -> Scene:
        return replace(
            scene, overlay=Overlay(rows=(self.row,), rows_label=to_translate("chosen"), is_listed=True)
        )


class PointTool(Tool):
    name, view, where = to_translate("points"), "boundary", Where.POINT_TOOL

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._fitted_to: tuple[str, ...] = ()
        self._held: int | None = None
        self._has_moved = False
        self._visited = -1

    def tip(self) -> str:
        return tr("A mouse can drag a point too.")

    def do_cursor(self, key: str) -> None:
        self._check()
        self._move(*_MOVES[key])

    def do_visit(self, key: str) -> None:
        self._visited = (self._visited + 1) % self.session.scenario.rows
        self.put_cursor(self.session.scenario.samples.given.inputs[self._visited])

    def do_place(self, key: str) -> None:
        self._check()
        scenario, output, row = self.session.scenario, self.session.scene.output, self._row_here()
        side = POSITIVE if key == "1" else NEGATIVE
        self.drop()
        if row is None:
            self.session.edit(edits.with_point(scenario, self._cursor, output, side))
        else:
            self.session.edit(edits.with_side(scenario, row, output, side))

    def do_carry(self, key: str) -> None:
        if self._held is not None:
            self.drop()
        elif (row := self._row_to_change()) is not None:
            self.put_cursor(self.session.scenario.samples.given.inputs[row])
            self._held = row
            self.session.tell(tr("The arrows move this point; space drops it."))

    def do_delete(self, key: str) -> None:
        if (row := self._row_to_change()) is not None:
            self.drop()
            self.session.edit(edits.without_row(self.session.scenario, row))

    def put_cursor(self, point: Array) -> None:
        self._check()
        self.drop()
        self._cursor = point.copy()

    def drop(self) -> None:
        self._held, self._has_moved = None, False

    def _check(self) -> None:
        if obstacle := self.obstacle():
            raise obstacle
        self._fit()

    def _row_to_change(self) -> int | None:
        self._check()
        if (row := self._row_here()) is None:
            self.session.tell(tr("There is no point here. Press n to go to one."))
        return row

    def dressed(self, scene: Scene) -> Scene:
        if self.obstacle():
            return scene
        self._fit()
        row = self._row_here()
        overlay = Overlay(
            () if row is None else (row,),
            to_translate("cursor"),
            cursor=self._cursor,
            extent=self._extent,
            is_listed=True,
        )
        return replace(
            scene,
            overlay=overlay,
            marks_sample=False,
            probe=self._cursor if scene.probe is None else scene.probe,
        )

    def obstacle(self) -> ScenarioError | None:
        scenario = self.session.scenario
        if scenario.samples.given.inputs.shape[1] > 2:
            return ScenarioError(
                edits.EDIT,
                tr("the plot is only a slice of these inputs"),
                tr("Points can be placed with one or two."),
            )
        try:
            edits.check_editable(scenario)
        except ScenarioError as error:
            return error
        if scenario.scaling:
            return ScenarioError(
                edits.EDIT,
                tr("a new point would shift all the others"),
                tr("Turn standardize and pca off first."),
            )
        return None

    def _fit(self) -> None:
        """The axes only ever grow, so that a point that is moved is seen to move."""
        given = self.session.scenario.samples.given
        lows, highs = given.inputs.min(axis=0), given.inputs.max(axis=0)
        if self._fitted_to != given.input_names:
            self._fitted_to, self._cursor = given.input_names, given.inputs[0].copy()
            spans = [high - low or max(abs(low), Fraction(1)) for low, high in zip(lows, highs, strict=True)]
            self._grid = [Fraction(1, 4) if given.is_truth_table else round_step(span / 25) for span in spans]
            self._extent = tuple(zip(lows, highs, strict=True))
        reached = zip(self._extent, lows, highs, self._cursor, strict=True)
        self._extent = tuple(
            (min(old[0], low, here), max(old[1], high, here)) for old, low, high, here in reached
        )

    def _move(self, axis: int, direction: int) -> None:
        if axis >= len(self._cursor):
            return
        cursor, step = self._cursor.copy(), self._grid[axis]
        cursor[axis] = (round(cursor[axis] / step) + direction) * step
        if self._held is not None:
            self.session.edit(
                edits.with_point_moved(self.session.scenario, self._held, cursor),
                as_one_with_last=self._has_moved,
            )
            self._has_moved = True
        self._cursor = cursor

    def _row_here(self) -> int | None:
        if self._held is not None:
            return self._held
        offsets = np.abs(self.session.scenario.samples.given.inputs - self._cursor) / np.array(self._grid)
        distances = offsets.max(axis=1)
        row = int(distances.argmin())
        return row if 2 * distances[row] < 1 else None


class WeightTool(Tool):
    name, view, where = to_translate("weights"), "neuron", Where.WEIGHT_TOOL
    changes = ("weights", "bias")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chosen = 0 if session.lesson.allows("weights") else limits.INPUTS

    @property
    def parameter(self) -> int:
        return min(self.chosen, len(self.session.scene.neuron.weights))

    def tip(self) -> str:
        rate, name = (
            self.session.scenario.conventions.rate,
            self.session.scenario.notation.symbols(len(self.session.scene.neuron.weights))[self.parameter],
        )
        return tr("A nudge changes {name} by {size}.", name=name, size=show(rate))

    def do_parameter(self, key: str) -> None:
        self.chosen = (self.parameter + _UP_DOWN[key]) % (len(self.session.scene.neuron.weights) + 1)

    def do_nudge(self, key: str) -> None:
        self._move(Fraction(-1 if key in ("left", "-") else 1))

    def do_tweak(self, key: str) -> None:
        self._move(Fraction(-1 if key in ("<", "comma") else 1, 10))

    def dressed(self, scene: Scene) -> Scene:
        """Before any step, the neuron is shown with a row that it gets wrong."""
        wrong = () if scene.step else tuple(np.flatnonzero(scene.wrong_rows)[:1].tolist())
        return replace(scene, overlay=Overlay(wrong, to_translate("worked out"), parameter=self.parameter))

    def _move(self, rates: Fraction) -> None:
        session, scene = self.session, self.session.scene
        value = session.scenario.notation.values_of(scene.neuron)[self.parameter]
        moved = {self.parameter: value + session.scenario.conventions.rate * rates}
        session.change(edits.with_parameters(session.moment, scene.output, moved))
