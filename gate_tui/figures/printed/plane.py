"""A plot of samples, with each class's region and the boundary."""

from itertools import cycle, islice
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from gate_tui.figures.figure import Boundary, PlaneFigure, Straight
from gate_tui.figures.printed import regions
from gate_tui.figures.printed.panel import Entries, Panel
from gate_tui.figures.printed.regions import Extent
from gate_tui.figures.printed.style import INK, MARKERS, colour_of, drawable, tint_of
from gate_tui.i18n import tr
from gate_tui.maths.neuron import Array, as_floats
from gate_tui.text.lines import shortened
from gate_tui.text.theme import Look

_MANY_MARKERS = "osD^vP*<>h"
_MOST_NAMED_CLASSES, _MOST_VECTOR_POINTS, _MOST_LABELS = 12, 3000, 16
_LONGEST_NAME, _FEW_ROWS = 40, 8
_LINE = {"color": INK, "linewidth": 1.8, "linestyle": "solid"}


def draw_plane(figure: PlaneFigure, panel: Panel) -> None:
    notes = [(text, "quiet") for text in (*figure.caption[:1], figure.note) if text]
    looks, extent = _looks(figure), _extent(figure)
    line = figure.boundary if isinstance(figure.boundary, Straight) and any(figure.boundary.weights) else None
    is_off = line and regions.ends_of(regions.half_plane(line), extent) is None
    equation = tr("{line}, off the plot", line=figure.equations[0]) if is_off else figure.equations[0]
    axes = panel.axes(figure.title[0], equation, notes)
    _set_axes(axes, figure, extent)
    colours = [look["color"] for look in looks[:-1]]
    _draw_boundary(axes, extent, figure, figure.boundary, colours, _LINE)
    guide: dict[str, Any] = {"color": colour_of(figure.guides.role), "linewidth": 1.4, "linestyle": "dashed"}
    guides = [_draw_boundary(axes, extent, figure, each, [], guide) for each in figure.guides.boundaries]
    entries = _draw_points(axes, figure, looks)
    if len(colours) == 2:
        tints = (Patch(facecolor=tint_of(colour), edgecolor=colour, linewidth=0.4) for colour in colours)
        entries[2:2] = [
            (tint, shortened(each.region[0], _LONGEST_NAME, Look()))
            for tint, each in zip(tints, figure.swatches, strict=False)
        ]
    if any(guides):
        entries.append((Line2D([], [], **guide), figure.guides.label))
    panel.legend(axes, entries)


def _looks(figure: PlaneFigure) -> list[dict[str, Any]]:
    """Returns the marker and colours of each swatch. Shapes tell the classes apart in black and white too."""
    *classes, either = figure.swatches
    if all(each.marker in MARKERS for each in classes):
        marks = [(MARKERS[each.marker], colour_of(each.role), each.marker == "○") for each in classes]
    else:
        colours = cycle(map(to_hex, colormaps["tab10"](range(10))))
        marks = list(
            islice(
                zip(cycle(_MANY_MARKERS[: 9 if len(classes) > 10 else 10]), colours, cycle([False])),
                len(classes),
            )
        )
    return [
        {
            "marker": marker,
            "color": colour,
            "markerfacecolor": "white" if is_hollow else colour,
        }
        for marker, colour, is_hollow in (*marks, (MARKERS[either.marker], colour_of(either.role), True))
    ]


def _extent(figure: PlaneFigure) -> Extent:
    share, extent = 0.5 if figure.scatter.is_grid else 0.1, []
    for low, high in (map(drawable, ends) for ends in figure.scatter.extent):
        if (
            not figure.scatter.is_grid
            and len(figure.classes) <= _FEW_ROWS
            and min(abs(low), abs(high)) <= high - low
        ):
            low, high = min(low, 0), max(high, 0)  # a hand-worked run's first lines pass near the origin
        margin = (high - low) * share or abs(low) / 2 or 1
        extent.append((low - margin, high + margin))
    return extent if len(extent) == 2 else [*extent, (-1, 1)]


def _set_axes(axes: Axes, figure: PlaneFigure, extent: Extent) -> None:
    axes.set(xlim=extent[0], ylim=extent[1])
    axes.spines[:].set_visible(True)
    for axis, names, values in zip(
        (axes.xaxis, axes.yaxis), figure.scatter.names, figure.scatter.coordinates, strict=False
    ):
        name = names[0] if len(names[0]) <= _LONGEST_NAME else names[-1]
        axis.set_label_text(tr("{name} (z-score)", name=name) if figure.scatter.in_z_scores else name)
        if figure.scatter.is_grid:
            axis.set_ticks(np.unique(as_floats(values)))
    if len(figure.scatter.names) == 1:
        axes.set_yticks([])
        axes.axhline(0, color=colour_of("quiet"), linewidth=0.6)


def _draw_boundary(
    axes: Axes,
    extent: Extent,
    figure: PlaneFigure,
    boundary: Boundary,
    colours: list[str],
    style: dict[str, Any],
) -> bool:
    """Shades the regions too, if they have colours. Returns whether the boundary is on the plot."""
    if not isinstance(boundary, Straight):
        size = len(figure.scatter.names)
        return regions.trace_regions(
            axes, extent, lambda points: boundary(points[:, :size]), colours, **style
        )
    if colours:
        regions.draw_regions(axes, extent, boundary, colours, figure.tie_class)
    return regions.draw_line(axes, extent, boundary, **style)


def _draw_points(axes: Axes, figure: PlaneFigure, looks: list[dict[str, Any]]) -> Entries:
    """Returns the legend's entries."""
    xs, ys, *_ = *map(as_floats, figure.scatter.coordinates), np.zeros(len(figure.classes))
    rows = figure.rows
    entries: Entries = []
    size = 15 if figure.scatter.is_grid else float(np.clip(34 / len(rows) ** 0.35, 2, 11))

    def mark(chosen: Array, label: str, grown: float = 0, always: bool = False, **look: Any) -> None:
        edge = min(1.8, size / 6)
        style: dict[str, Any] = {"linestyle": "none", "markeredgewidth": edge, **look}
        is_crowd = len(chosen) > _MOST_VECTOR_POINTS
        axes.plot(xs[chosen], ys[chosen], markersize=size + grown, rasterized=is_crowd, zorder=3, **style)
        if label and (always or len(chosen)):
            entries.append(
                (Line2D([], [], markersize=8, markeredgewidth=1.4, linestyle="none", **look), label)
            )

    for place, (swatch, look) in enumerate(zip(figure.swatches, looks, strict=True)):
        name = shortened(swatch.name, _LONGEST_NAME, Look()) if len(looks) <= _MOST_NAMED_CLASSES + 1 else ""
        is_a_class = place < len(looks) - 1
        label = tr("wanted {label}", label=name) if len(looks) == 3 and is_a_class else name
        mark(rows[figure.classes[rows] == place], label, always=is_a_class, **look)
    hollow: dict[str, Any] = {"markerfacecolor": "none"}
    mark(rows[figure.wrong[rows]], tr("wrong"), size * 0.45, marker="x", color=colour_of("wrong"))
    mark(
        np.intersect1d(rows, figure.ringed).astype(int),
        "α > 0",
        size * 0.7,
        marker="o",
        color=colour_of("right"),
        **hollow,
    )
    mark(
        np.intersect1d(rows, figure.bracketed).astype(int),
        figure.bracket_label,
        size * 0.6 + 6,
        marker="s",
        color=INK,
        **hollow,
    )
    _label_points(axes, figure, xs, ys, size)
    return entries


def _label_points(axes: Axes, figure: PlaneFigure, xs: Array, ys: Array, size: float) -> None:
    """Rows that lie together share a label."""
    by_place: dict[tuple[int, ...], list[int]] = {}
    for row in np.intersect1d(figure.rows, list(figure.labels)).astype(int).tolist()[:_MOST_LABELS]:
        place = axes.transLimits.transform((xs[row], ys[row]))
        by_place.setdefault(tuple(np.rint(place * 8).astype(int).tolist()), []).append(row)
    for rows in by_place.values():
        text, point = "\n".join(figure.labels[row] for row in rows), (xs[rows[0]], ys[rows[0]])
        across, up = axes.transLimits.transform(point)
        align = "left" if across < 0.15 else "right" if across > 0.85 else "center"
        offset = 0, size * (1 if up < 0.5 else -1)
        axes.annotate(
            text,
            point,
            offset,
            textcoords="offset points",
            ha=align,
            va="bottom" if up < 0.5 else "top",
            size=9,
        )
