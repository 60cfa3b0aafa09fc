"""Drawings on two axes: arrows, paths and half-planes."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.patheffects import withStroke
from matplotlib.ticker import MaxNLocator

from gate_tui.figures.figure import Side, SketchFigure, Stroke
from gate_tui.figures.printed import regions
from gate_tui.figures.printed.panel import Entries, Panel
from gate_tui.figures.printed.regions import Extent
from gate_tui.figures.printed.style import MARKERS, colour_of, tint_of
from gate_tui.maths.neuron import Array

_MOST_LABELLED_SIDES = 8
_ARROW_WIDTHS = {"quiet": 5.5, "weight": 3.4}  # so that each shows beneath a later arrow on the same line


def draw_sketch(figure: SketchFigure, panel: Panel) -> None:
    notes = [(texts[0], role) for texts, role in figure.notes]
    if not figure.extent:
        panel.heading(figure.title[0])
        panel.write_notes(notes, bottom=panel.height / 2)
        return
    axes = panel.axes(figure.title[0], notes=notes)
    axes.set(xlim=figure.extent[0], ylim=figure.extent[1], xlabel=figure.names[0], ylabel=figure.names[1])
    if figure.counts_across:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    else:
        for draw_axis in (axes.axhline, axes.axvline):
            draw_axis(0, color="#cccccc", linewidth=0.8, zorder=1)
    entries: Entries = []
    if figure.region is not None:
        colour = colour_of("right")
        regions.shade(axes, figure.extent, list(map(regions.half_plane, figure.region)), colour)
        entries.append((Patch(color=tint_of(colour)), figure.region_label[0]))
    for place, side in enumerate(figure.sides):
        _draw_side(axes, figure.extent, side, place, is_labelled=len(figure.sides) <= _MOST_LABELLED_SIDES)
    for stroke in figure.strokes:
        entries += _draw_stroke(axes, stroke)
    panel.legend(axes, entries)


def _draw_side(axes: Axes, extent: Extent, side: Side, place: int, is_labelled: bool) -> None:
    plane, colour = regions.half_plane(side.line), colour_of(side.role)
    if (ends := regions.ends_of(plane, extent)) is None:
        return
    axes.plot(*ends.T, color=colour, linewidth=1 if side.role == "quiet" else 1.8)
    # The arrow is square to the line on the page, whatever the scales of the axes.
    outward = _unit(plane[:2] * np.ptp(extent, axis=1) / axes.bbox.size)
    start = ends[0] + (ends[1] - ends[0]) * (0.14, 0.86, 0.26, 0.74)[place % 4]
    arrow = {"arrowstyle": "<|-", "color": colour, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", tuple(start), tuple(15 * outward), textcoords="offset points", arrowprops=arrow)
    if is_labelled:
        _label(axes, side.label, start, outward, 17, colour)


def _draw_stroke(axes: Axes, stroke: Stroke) -> Entries:
    """Returns its entry for the legend, unless its label goes beside it."""
    colour, points = colour_of(stroke.role), np.column_stack((stroke.xs, stroke.ys))
    if stroke.is_arrow:
        if (points[0] != points[1]).any():
            width = _ARROW_WIDTHS.get(stroke.role, 1.6)
            head = {"arrowstyle": "-|>", "mutation_scale": 18, "shrinkA": 0, "shrinkB": 0, "capstyle": "butt"}
            arrow = {"color": "#b5b5b5" if stroke.role == "quiet" else colour, "linewidth": width, **head}
            axes.annotate("", tuple(points[1]), tuple(points[0]), arrowprops=arrow)
            return [(Line2D([], [], color=arrow["color"], linewidth=width), stroke.label)]  # type: ignore[arg-type]
        return []
    (line,) = axes.plot(
        *points.T,
        color=colour,
        linestyle="none" if not stroke.is_joined else ":" if stroke.is_dotted else "-",
        marker=MARKERS.get(stroke.glyph, "none"),
        markerfacecolor="white" if stroke.glyph == "○" else colour,
        markersize=9 if len(points) == 1 else 6,
        zorder=3,
    )
    if len(points) == 1:
        _label(axes, stroke.label, points[0], np.array([0.7, 0.7]), 8, colour)
    return [(line, stroke.label)] if stroke.label and len(points) > 1 else []


def _label(axes: Axes, text: str, point: Array, direction: Array, distance: float, colour: str) -> None:
    across, up = direction
    axes.annotate(
        text,
        tuple(point),
        tuple(distance * direction),
        textcoords="offset points",
        ha="left" if across > 0.4 else "right" if across < -0.4 else "center",
        va="bottom" if up > 0.4 else "top" if up < -0.4 else "center",
        color=colour,
        size=10,
        path_effects=[withStroke(linewidth=3, foreground="white")],
    )


def _unit(vector: Array) -> Array:
    return np.asarray(vector / np.hypot(*vector)) if vector.any() else np.array([0.0, -1.0])
