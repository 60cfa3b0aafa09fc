"""The editor's tools: for the table, for points on the plot, and for the weights."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from msgspec.structs import replace

from gate_tui.errors import ScenarioError
from gate_tui.figures.terminal.axes import round_step
from gate_tui.i18n import tr
from gate_tui.maths.neuron import DONT_CARE, NEGATIVE, POSITIVE
from gate_tui.scene import Overlay, Scene
from gate_tui.session import edits
from gate_tui.session.session import Session
from gate_tui.tui.bars import Hint

_UP_DOWN = {"up": -1, "down": 1}
_MOVES = {"left": (0, -1), "right": (0, 1), "down": (1, -1), "up": (1, 1)}


class Tool:
    name: str
    view: str  # to show where there is room for only one
    keys: Sequence[Hint]

    def __init__(self, session: Session) -> None:
        self.session = session

    def press(self, key: str) -> None:
        raise NotImplementedError

    def dressed(self, scene: Scene) -> Scene:
        raise NotImplementedError

    def obstacle(self) -> ScenarioError | None:
        """Why the tool cannot be used on this scenario."""
        return None


class TableTool(Tool):
    name = view = "table"
    keys = (
        ("↑ ↓", "row"),
        ("space", "flip output"),
        ("x", "don't care"),
        ("+ -", "an input"),
        ("e", "expression"),
        ("g", "16 gates"),
    )
    _row = 0

    @property
    def row(self) -> int:
        return min(self._row, self.session.scenario.rows - 1)

    def press(self, key: str) -> None:
        scenario, output = self.session.scenario, self.session.scene.output
        if key in _UP_DOWN:
            self._row = (self.row + _UP_DOWN[key]) % scenario.rows
        elif key == "space":
            self.session.edit(edits.flipped(scenario, self.row, output))
        elif key in ("x", "0", "1"):
            self.session.edit(
                edits.with_side(
                    scenario, self.row, output, {"x": DONT_CARE, "0": NEGATIVE, "1": POSITIVE}[key]
                )
            )
        elif key in ("+", "=", "-"):
            self.session.edit(edits.without_input(scenario) if key == "-" else edits.with_input(scenario))

    def dressed(self, scene: Scene) -> Scene:
        probe = scene.scenario.samples.given.inputs[self.row] if scene.probe is None else scene.probe
        return replace(
            scene, overlay=Overlay(rows=(self.row,), rows_label="row", is_listed=True), probe=probe
        )


class PointTool(Tool):
    name, view = "points", "boundary"
    keys = (
        ("arrows", "move"),
        ("n", "next point"),
        ("1 0", "add a ● or ○"),
        ("space", "pick up, drop"),
        ("d", "delete"),
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._fitted_to: tuple[str, ...] = ()
        self._held: int | None = None
        self._has_moved = False
        self._visited = -1

    def press(self, key: str) -> None:
        if obstacle := self.obstacle():
            raise obstacle
        self._fit()
        session, row = self.session, self._row_here()
        scenario, output = session.scenario, session.scene.output
        if key in _MOVES:
            self._move(*_MOVES[key])
            return
        held, self._held, self._has_moved = self._held, None, False
        if key == "n":
            self._visited = (self._visited + 1) % scenario.rows
            self._cursor = scenario.samples.given.inputs[self._visited].copy()
        elif key in ("0", "1"):
            side = POSITIVE if key == "1" else NEGATIVE
            session.edit(
                edits.with_point(scenario, self._cursor, output, side)
                if row is None
                else edits.with_side(scenario, row, output, side)
            )
        elif key in ("space", "d", "delete", "backspace") and row is None:
            session.tell(tr("There is no point here. Press n to go to one."))
        elif key == "space" and row is not None and held is None:
            self._held, self._cursor = row, scenario.samples.given.inputs[row].copy()
            session.tell(tr("The arrows move this point; space drops it."))
        elif key in ("d", "delete", "backspace") and row is not None:
            session.edit(edits.without_row(scenario, row))

    def drop(self) -> None:
        self._held = None

    def dressed(self, scene: Scene) -> Scene:
        if self.obstacle():
            return scene
        self._fit()
        row = self._row_here()
        overlay = Overlay(
            () if row is None else (row,), "cursor", cursor=self._cursor, extent=self._extent, is_listed=True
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
    name, view = "weights", "neuron"
    keys = (("↑ ↓", "choose"), ("← →", "nudge by η"), ("< >", "by a tenth of η"))
    _parameter = 0

    @property
    def parameter(self) -> int:
        return min(self._parameter, self.session.scenario.inputs.shape[1])

    def press(self, key: str) -> None:
        session = self.session
        tenths = {"left": -10, "-": -10, "right": 10, "+": 10, "=": 10, "<": -1, ",": -1, ">": 1, ".": 1}
        if key in _UP_DOWN:
            self._parameter = (self.parameter + _UP_DOWN[key]) % (session.scenario.inputs.shape[1] + 1)
        elif key in tenths:
            amount = session.scenario.conventions.rate * Fraction(tenths[key], 10)
            session.change(
                edits.with_parameter_moved(session.moment, session.scene.output, self.parameter, amount)
            )

    def dressed(self, scene: Scene) -> Scene:
        return replace(scene, overlay=Overlay(parameter=self.parameter))
