"""Weight space: each row is a half-plane, the solutions are where they all overlap, and the run is a path."""

from fractions import Fraction

from gate_tui.analysis.weight_space import HalfPlane, WeightSpace, floats_of
from gate_tui.explain.steps import row_name
from gate_tui.figures.figure import Side, SketchFigure, Straight, Stroke
from gate_tui.i18n import tr
from gate_tui.maths.notation import assignment
from gate_tui.maths.statement import abridged
from gate_tui.scene import Scene


def weight_space_figure(scene: Scene) -> SketchFigure:
    if (space := scene.insight.weight_space) is None:
        return SketchFigure(title=[tr("Weight space")], notes=[([tr("Analysing…")], "quiet")])
    scenario, journey, axes = scene.scenario, space.journey, list(space.axes)
    symbols = scenario.notation.symbols(len(scene.neuron.weights))
    path, now = (
        journey.points[: journey.so_far(scene.moment.number), axes],
        floats_of(scenario.notation.values_of(scene.neuron))[axes],
    )
    sides = [
        Side(_straight(plane), row_name(scenario, plane.row), "input" if plane.row == scene.row else "quiet")
        for plane in space.half_planes
    ]
    solution = floats_of(space.through)[axes]
    strokes = [
        Stroke(path[:, 0].tolist(), path[:, 1].tolist(), "weight", "○", is_dotted=True),
        Stroke(now[:1].tolist(), now[1:].tolist(), "weight", "●", tr("now")),
    ]
    if len(path) > 1 and (path[-1] == now).all():
        strokes.insert(1, Stroke(path[-2:, 0].tolist(), path[-2:, 1].tolist(), "weight"))
    if space.has_solution and space.is_slice and (solution != now).any():
        strokes.insert(
            1, Stroke(solution[:1].tolist(), solution[1:].tolist(), "right", "■", tr("a solution"))
        )
    return SketchFigure(
        title=_title(scene, space, symbols),
        notes=_notes(scene, space),
        names=(symbols[axes[0]], symbols[axes[1]]),
        extent=[
            (min(low, at), max(high, at)) for (low, high), at in zip(space.extent, now.tolist(), strict=True)
        ],
        region=[side.line for side in sides] if space.has_solution else None,
        region_label=[tr("all rows right"), tr("all right")],
        sides=sorted(sides, key=lambda side: side.role == "input"),
        strokes=strokes,
    )


def _straight(plane: HalfPlane) -> Straight:
    return Straight((plane.across, plane.up), Fraction(plane.offset))


def _fixed(scene: Scene, space: WeightSpace, symbols: list[str], most: int) -> str:
    """Writes the numbers that are not on the axes."""
    others = [place for place in range(len(symbols)) if place not in space.axes]
    shown = [*others[: most + 1], *others[most + 1 :][-1:]]
    return abridged(
        [
            assignment(symbols[place], scene.scenario.notation.show(space.through[place], 3))
            for place in shown
        ],
        most,
        ", ",
    )


def _title(scene: Scene, space: WeightSpace, symbols: list[str]) -> list[str]:
    if len(symbols) == 2:
        return [tr("Weight space")]
    values = [_fixed(scene, space, symbols, most) for most in (4, 0)]
    if not space.is_slice:
        return [tr("Weight space, with {values}", values=values[0]), tr("Weight space")]
    return [
        *(tr("Weight space, sliced at {values}", values=each) for each in values),
        *(tr("Weights: slice at {values}", values=each) for each in values),
        tr("A slice of weight space"),
    ]


def _notes(scene: Scene, space: WeightSpace) -> list[tuple[list[str], str]]:
    if space.has_solution:
        shading = [
            tr("An arrowhead points to the side of a row's line where it is right. In the shading, all are."),
            tr("A row is right on the arrowhead's side of its line. In the shading, all are."),
            tr("Shaded: all rows right"),
        ]
    elif space.is_slice:
        shading = [
            tr("No solution is known, so nothing is shaded. An empty slice proves nothing about the others."),
            tr("An empty slice is no proof."),
        ]
    else:
        shading = [tr("No solution is known, so nothing is shaded."), tr("No solution is known.")]
    path = [tr("The path ○ is the weights after each update."), tr("○ is the run's path.")]
    if space.is_slice:
        path = [
            tr(
                "The run's path ○ is projected onto this slice, so it can be in the shading and still be wrong."
            ),
            tr("The path ○ is projected onto the slice, so it may only seem to be inside."),
            tr("The path ○ is projected onto it."),
        ][0 if space.has_solution else 2 :]
    notes = [(shading, "" if space.has_solution else "note"), (path, "weight")]
    if scene.moment.number > space.journey.last_step:
        notes.append(([tr("The path is drawn up to step {n:,}.", n=space.journey.last_step)], "quiet"))
    return notes
