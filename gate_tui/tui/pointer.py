"""What clicks and drags do."""

from fractions import Fraction

import numpy as np
from msgspec.structs import replace

from gate_tui.errors import ScenarioError
from gate_tui.explain.steps import row_name
from gate_tui.figures.boundary import boundary_figure, slice_of
from gate_tui.figures.terminal.plane import PlotSpot
from gate_tui.i18n import tr
from gate_tui.maths.neuron import Array, as_floats
from gate_tui.maths.numbers import Number, round_step
from gate_tui.scene import Scene
from gate_tui.session import edits
from gate_tui.tui.builder import Builder
from gate_tui.tui.controls import Controls
from gate_tui.tui.tools import PointTool, Tool
from gate_tui.tui.widgets import Gesture
from gate_tui.views.spots import OutputSpot, ParameterSpot, RowSpot, SourceSpot, StepSpot, WireSpot


class Pointer:
    def __init__(self, controls: Controls) -> None:
        self._controls, self._session = controls, controls.session
        self._pressed: tuple[PlotSpot, Scene] | None = None
        self._latest: tuple[Fraction, ...] = ()
        self._has_edited = False
        self._wire_start: object = None

    def point(self, view: str, gesture: Gesture, spot: object) -> None:
        """Takes what the mouse did to a spot of the view of this name."""
        if self._session.practice:
            return
        try:
            if view == "boundary":
                self._on_the_plot(gesture, spot if isinstance(spot, PlotSpot) else None)
            elif view == "circuit" and self._controls.builder:
                self._on_the_wiring(self._controls.builder, gesture, spot)
            elif gesture is Gesture.PRESS:
                self._click(view, spot)
        except ScenarioError as error:
            self._pressed = None
            self._session.tell(error.sentence, "wrong")

    def dressed(self, scene: Scene) -> Scene:
        """Holds the axes still while a point is being dragged."""
        if not self._pressed or self._pressed[0].row is None or not self._has_edited or scene.overlay.extent:
            return scene
        extent = boundary_figure(self._pressed[1]).scatter.extent
        return replace(scene, overlay=replace(scene.overlay, extent=extent))

    def _click(self, view: str, spot: object) -> None:
        session, editor = self._session, self._controls.editor
        match spot:
            case StepSpot(number):
                session.go_to(number)
            case WireSpot(place) if place < len(session.root.samples.input_names):
                session.toggle_input(place)
            case WireSpot(place):
                session.choose_in_circuit(place)
            case RowSpot(row) if view == "signals":
                session.circuit_row = row
            case RowSpot(row, is_target):
                if editor:
                    editor.table.chosen = row
                if is_target and not session.circuit:
                    session.edit(edits.flipped(session.scenario, row, session.scene.output))
                    self._say_unless_told(
                        tr("Flipped the target of {row}. u undoes it.", row=row_name(session.scenario, row))
                    )
                elif not editor:
                    self._controls.probe_at(session.scenario.samples.given.inputs[row])
            case SourceSpot(place, nudge) if builder := self._controls.builder:
                builder.place = place
                if nudge is None:
                    builder.do_connect("")
                elif nudge:
                    builder.do_adjust("+" if nudge > 0 else "-")
            case ParameterSpot(place) if editor:
                editor.take(editor.weights)
                editor.weights.chosen = place
            case Tool() if editor:
                editor.take(spot)

    def _on_the_wiring(self, builder: Builder, gesture: Gesture, spot: object) -> None:
        """A drag from a signal to a neuron wires or unwires it, and one to an output makes it that output."""
        assert self._session.circuit
        names, inputs = list(self._session.circuit.signals), len(self._session.root.samples.input_names)
        if gesture is Gesture.PRESS:
            self._wire_start = spot
        elif gesture is Gesture.RELEASE:
            start, self._wire_start = self._wire_start, None
            match start, spot:
                case _ if start == spot:
                    self._click("circuit", spot)
                case WireSpot(source), WireSpot(target) if target >= inputs:
                    builder.toggle_wire(names[source], names[target])
                case WireSpot(source), OutputSpot(output) if source >= inputs:
                    builder.give(names[source], output)
                case WireSpot(), _:
                    self._session.tell(tr("Drag a wire to a neuron, or from a neuron to an output."))

    def _on_the_plot(self, gesture: Gesture, spot: PlotSpot | None) -> None:
        if gesture is Gesture.PRESS:
            self._pressed, self._has_edited = spot and (spot, self._session.scene), False
            self._latest = spot.point if spot else ()
        elif self._pressed and gesture is Gesture.DRAG and spot and spot.point != self._latest:
            self._latest = spot.point
            self._drag(*self._pressed, spot)
        elif self._pressed and gesture is Gesture.RELEASE:
            (pressed, scene), self._pressed = self._pressed, None
            if not self._has_edited:
                self._choose(pressed, scene)

    def _choose(self, spot: PlotSpot, scene: Scene) -> None:
        editor, inputs = self._controls.editor, scene.scenario.samples.given.inputs
        point = _given_at(spot.point, scene) if spot.row is None else inputs[spot.row]
        if editor and editor.tool is editor.points:
            editor.points.put_cursor(point)
        elif editor and editor.tool is editor.table and spot.row is not None:
            editor.table.chosen = spot.row
        else:
            self._controls.probe_at(point)

    def _drag(self, pressed: PlotSpot, scene: Scene, spot: PlotSpot) -> None:
        session = self._session
        if pressed.row is None and not pressed.is_on_line:
            return
        if pressed.row is not None and spot.row == pressed.row and not self._has_edited:
            return  # a click may wobble
        if session.circuit:
            raise ScenarioError(
                edits.EDIT, tr("a circuit is edited on its Build page"), tr("Press t to go there.")
            )
        if pressed.row is None:
            moved = edits.with_parameters(
                scene.moment, scene.output, _line_through(spot.point, pressed, scene)
            )
            session.change(moved, as_one_with_last=self._has_edited)
            self._say_unless_told(tr("Dragged the line. Its middle slides and its ends turn. u undoes it."))
        elif obstacle := PointTool(session).obstacle():
            raise obstacle
        else:
            moved = edits.with_point_moved(session.scenario, pressed.row, np.array(spot.point))
            session.edit(moved, as_one_with_last=self._has_edited)
            self._say_unless_told(tr("Moved the point. u undoes it."))
        self._has_edited = True

    def _say_unless_told(self, text: str) -> None:
        if not self._session.notice:
            self._session.tell(text)


def _given_at(point: tuple[Fraction, ...], scene: Scene) -> Array:
    """Returns a place on the plot in the data's own units, with the slice's values for the other inputs."""
    cut, scenario = slice_of(scene), scene.scenario
    inputs = np.array([Fraction(value) for value in cut.through])
    inputs[list(cut.columns)] = point
    if scenario.scaling and not scenario.samples.products:
        return np.array([_rounded(value) for value in scenario.scaling.undo(as_floats(inputs))])
    return inputs


def _line_through(point: tuple[Fraction, ...], pressed: PlotSpot, scene: Scene) -> dict[int, Number]:
    """Returns the parameters that slide the line to a point, or turn it there about its far end."""
    cut = slice_of(scene)
    line = cut.straight(scene.neuron, scene.scenario.conventions.cutoff)
    weights, new = [Fraction(weight) for weight in line.weights], dict[int, Number]()
    if pressed.pivot and point != pressed.pivot:
        (old_x, old_y), (x, y) = (np.array(each) - np.array(pressed.pivot) for each in (pressed.point, point))
        # The side that fires stays on the same hand, and the weights keep their size.
        scale = (
            max(map(abs, weights))
            / max(abs(x), abs(y))
            * (1 if weights[1] * old_x > weights[0] * old_y else -1)
        )
        step = round_step(max(map(abs, weights)) / 100)
        weights = [round(value * scale / step) * step for value in (-y, x)]
        new = dict(zip(cut.columns, weights, strict=True))
    bias = Fraction(scene.neuron.bias) - line.offset - sum(w * x for w, x in zip(weights, point, strict=True))
    bias = bias if scene.scenario.exact else _rounded(bias)
    return new | {len(scene.neuron.weights): bias * scene.scenario.notation.constant_input}


def _rounded(value: Number) -> Fraction:
    return Fraction(f"{float(value):.4g}")
