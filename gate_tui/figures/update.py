"""The latest update as arrows, w + ηx, with what it did to its own sample's z."""

import numpy as np

from gate_tui.analysis.weight_space import floats_of
from gate_tui.explain.steps import row_name
from gate_tui.figures.figure import SketchFigure, Stroke
from gate_tui.i18n import tr
from gate_tui.maths.neuron import Array, updated, weighted_sum
from gate_tui.maths.notation import Formula, combination
from gate_tui.maths.numbers import Number, show
from gate_tui.maths.records import Working
from gate_tui.scene import Scene
from gate_tui.training.position import Step


def update_figure(scene: Scene) -> SketchFigure:
    if (step := _latest_update(scene)) is None:
        text = tr("Each update is drawn here. Step on to the next one.")
        if not scene.scenario.trains:
            text = tr("This neuron is not trained, so it has no update to draw.")
        return SketchFigure(title=[tr("The update")], notes=[([text], "quiet")])
    notation, inputs, working = step.notation, len(step.inputs), step.workings[scene.output]
    axes = list(scene.axes if max(scene.axes) < inputs else (0, 1))
    if not step.inputs.any():  # so only the bias can have moved
        axes[1] = inputs
    old, new = (
        floats_of(notation.values_of(each[scene.output]))[axes] for each in (step.before, step.neurons)
    )
    size = _step_size(step, scene.output)
    vector = f"(x,{notation.constant_input})" if inputs in axes and step.conventions.learn_bias else "x"
    move = tr("the move") if size is None else ("+" if size > 0 else "") + combination([(size, vector)], 3)[0]
    arrows = [_arrow(0 * old, old, "quiet", tr("old w")), _arrow(0 * new, new, "weight", tr("new w"))]
    arrows += [_arrow(old, new, "input", move)] if (old != new).any() else []
    notes = _notes(step, scene.output, working, size) if working else []
    if (old == new).all():
        notes.append(([tr("Nothing on these axes moved.")], "note"))
    symbols, points = notation.symbols(inputs), np.array([(0, 0), old, new])
    if inputs > 2:
        notes.append(([tr("This shows 2 of the {n:,} weights.", n=inputs)], "quiet"))
    return SketchFigure(
        title=[
            tr("The latest update, at step {n:,}", n=step.number),
            tr("Update at step {n:,}", n=step.number),
        ],
        notes=notes or [([tr("This step ended a batch.")], "")],
        names=(symbols[axes[0]], symbols[axes[1]]),
        extent=_extent(points),
        strokes=arrows,
    )


def _arrow(start: Array, end: Array, role: str, label: str) -> Stroke:
    return Stroke((start[0], end[0]), (start[1], end[1]), role, label=label, is_arrow=True)


def _latest_update(scene: Scene) -> Step | None:
    moment, space, step = scene.moment, scene.insight.weight_space, scene.moment.step
    if step and not moment.change and step.before[scene.output] is not step.neurons[scene.output]:
        return step
    if (
        space is None
        or moment.number > space.journey.last_step
        or (reached := space.journey.so_far(moment.number)) < 2
    ):
        return None
    return moment.timeline.at(space.journey.steps[reached - 1]).step


def _step_size(step: Step, output: int) -> Number | None:
    """Returns the number that x was multiplied by, if the weights moved by just that: no batch, and no clipping."""
    working, after = step.workings[output], step.neurons[output]
    if working is None or step.batch:
        return None
    plain = updated(step.before[output], step.inputs, working.error, step.conventions)
    is_plain = np.array_equal(plain.weights, after.weights) and plain.bias == after.bias
    size: Number = step.conventions.rate * working.error
    return size if is_plain and size else None


def _notes(step: Step, output: int, working: Working, size: Number | None) -> list[tuple[list[str], str]]:
    notation, formula = step.notation, Formula(step.notation)
    with np.errstate(all="ignore"):
        z, length = weighted_sum(step.neurons[output], step.inputs), sum(step.inputs * step.inputs)
    fields = {
        "row": row_name(step.scenario, step.row),
        "old": notation.show(working.z, 4),
        "new": notation.show(z, 4),
    }
    went = [
        tr("For its sample, {row}, z went from {old} to {new}.", **fields),
        tr("z of {row} went from {old} to {new}.", **fields),
        tr("z of {row}: {old} → {new}", **fields),
    ]
    if size is None:
        why = (
            tr("A batch moves by the sum for all its samples.")
            if step.batch
            else tr("This move is not simply η×error×x.")
        )
        return [(went, "strong"), ([why], "")]
    one = " + 1" if step.conventions.learn_bias else ""
    written = f"{formula.number(size)}×({formula.number(length)}{one})"
    with np.errstate(all="ignore"):
        total = formula.number(size * (length + step.conventions.learn_bias))
    equals = formula.equals if step.scenario.exact else "≈"
    sums = {"rule": f"{show(size, 4)}×(‖x‖²{one})", "numbers": f"{equals} {written} {equals} {total}"}
    moved = [
        tr(
            "It moved by the step's size times {length}, which is {written} {equals} {total}.",
            length=f"(‖x‖²{one})" if one else "‖x‖²",
            written=written,
            equals=equals,
            total=total,
        ),
        tr("It moved by {rule} {numbers}", **sums),
        tr("by {rule} {numbers}", **sums),
    ]
    return [(went, "strong"), (moved, "")]


def _extent(points: Array) -> list[tuple[float, float]]:
    """An axis along which nothing lies takes the other's span."""
    lows, highs = points.min(axis=0), points.max(axis=0)
    margins = np.where(highs > lows, (highs - lows) / 8, ((highs - lows).max() or 1) / 2)
    return list(zip((lows - margins).tolist(), (highs + margins).tolist(), strict=True))
