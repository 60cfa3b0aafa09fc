"""Shaded regions and boundaries: exact polygons for a straight line, and traced on a grid for any other."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from numpy.lib.stride_tricks import sliding_window_view

from gate_tui.figures.figure import NO_CLASS, Straight
from gate_tui.figures.printed.style import tint_of
from gate_tui.maths.neuron import Array
from gate_tui.maths.polygons import part_in, rectangle

Extent: TypeAlias = Sequence[tuple[float, float]]

_THINNEST_BAND = 0.002  # of the plot
_COARSE, _FINER, _POINTS_AT_ONCE = 90, 8, 2048


def half_plane(line: Straight) -> Array:
    """Returns across, up and offset, scaled to fit in floats. With one axis, up is 0."""
    across, up, *_ = *(Fraction(weight) for weight in line.weights), Fraction(0)
    size = max(abs(across), abs(up), abs(line.offset)) or 1
    return np.array([float(value / size) for value in (across, up, line.offset)])


def shade(axes: Axes, extent: Extent, planes: Sequence[Array], colour: str) -> Array:
    """Shades what lies on the positive side of them all, and returns its corners."""
    corners = rectangle(extent)
    for plane in planes:
        corners = part_in(corners, plane)
    if len(corners) > 2:
        axes.add_patch(Polygon(corners[:, :2], color=tint_of(colour), linewidth=0, zorder=0))
    return corners[:, :2]


def ends_of(plane: Array, extent: Extent) -> Array | None:
    """Returns where a line meets the edges of the plot, if it does."""
    corners = rectangle(extent)
    heights = corners @ plane
    if not heights.min() < 0 < heights.max():
        return None
    kept = part_in(corners, plane)
    on_line = kept[np.abs(kept @ plane) <= 1e-9 * np.ptp(heights), :2]
    order = np.argsort(on_line @ (-plane[1], plane[0]))
    return on_line[order[[0, -1]]]


def draw_regions(
    axes: Axes, extent: Extent, boundary: Straight, colours: Sequence[str], tie_class: int
) -> None:
    plane = half_plane(boundary)
    if not plane.any() and tie_class != NO_CLASS:
        shade(axes, extent, [], colours[tie_class])
    elif plane.any():
        for side, colour in zip((-plane, plane), colours, strict=True):
            shade(axes, extent, [side], colour)


def draw_line(axes: Axes, extent: Extent, line: Straight, **style: Any) -> bool:
    """Returns whether any of it is on the plot."""
    ends = ends_of(half_plane(line), extent)
    if ends is not None:
        axes.plot(*ends.T, **style)
    return ends is not None


def trace_regions(
    axes: Axes, extent: Extent, classes_at: Callable[[Array], Array], colours: Sequence[str], **style: Any
) -> bool:
    """Outlines each class's region, and shades it if it has a colour. Returns whether there is any boundary."""
    classes = _classes_over(extent, classes_at)
    xs, ys = (np.linspace(low, high, len(classes)) for low, high in extent)
    found = np.unique(classes).tolist()
    has_band = len(colours) == 2 and bool((classes == NO_CLASS).mean() > _THINNEST_BAND)
    for each in (each for each in found if each != NO_CLASS):
        # A blur turns the grid's steps into a smooth line.
        share = _blurred(_blurred((classes == each).astype(np.float32)).T).T
        if colours:
            axes.contourf(xs, ys, share, [0.5, 2], colors=[tint_of(colours[each])], zorder=0)
        # Two classes share one outline. An undecided band has guides along its edges.
        if share.min() < 0.5 < share.max() and (each or len(found) > 2) and not has_band:
            axes.contour(
                xs,
                ys,
                share,
                [0.5],
                colors=[style["color"]],
                linewidths=style["linewidth"],
                linestyles=style["linestyle"],
            )
    return len(found) > 1


def _classes_over(extent: Extent, classes_at: Callable[[Array], Array]) -> Array:
    """Works on a coarse grid, and then finely only where classes meet."""

    def at(size: int, chosen: Array) -> Array:
        grid = np.meshgrid(*(np.linspace(low, high, size) for low, high in extent))
        points = np.column_stack([axis[chosen] for axis in grid])
        starts = range(0, len(points), _POINTS_AT_ONCE)
        return np.concatenate([classes_at(points[start : start + _POINTS_AT_ONCE]) for start in starts])

    coarse = at(_COARSE, np.ones((_COARSE, _COARSE), dtype=bool)).reshape(_COARSE, _COARSE)
    is_edge = np.ptp(sliding_window_view(np.pad(coarse, 2, "edge"), (5, 5)), axis=(2, 3)) > 0
    classes, is_edge = (each.repeat(_FINER, 0).repeat(_FINER, 1) for each in (coarse, is_edge))
    if is_edge.any():
        classes[is_edge] = at(len(classes), is_edge)
    return np.asarray(classes)


def _blurred(grid: Array) -> Array:
    return np.asarray(sliding_window_view(np.pad(grid, ((3, 3), (0, 0)), "edge"), 7, axis=0).mean(axis=-1))
