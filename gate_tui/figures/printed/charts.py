"""Curves by epoch or by step, and histograms."""

import math

import numpy as np
from matplotlib.ticker import MaxNLocator

from gate_tui.figures.figure import CurveFigure, Histogram, PanelFigure, Pixels
from gate_tui.figures.printed.panel import Entries, Panel
from gate_tui.figures.printed.style import MARKERS, colour_of
from gate_tui.i18n import tr, tr_as
from gate_tui.maths.neuron import Array

_MOST_MARKED_POINTS = 40
_LARGEST = 1e300


def draw_curves(figure: CurveFigure, panel: Panel) -> None:
    axes = panel.axes(figure.title[0], notes=[(figure.caption, "quiet")])
    entries: Entries = []
    for curve in figure.curves:
        colour, every = colour_of(curve.role), math.ceil(len(curve.xs) / _MOST_MARKED_POINTS) or 1
        (line,) = axes.plot(
            curve.xs,
            _finite(curve.ys),
            color=colour,
            linewidth=1.6 if every == 1 else 1.2,
            marker=MARKERS.get(curve.glyph, "o"),
            markevery=1 if every == 1 else 4 * every,
            markersize=6,
            markerfacecolor="white" if curve.glyph == "○" else colour,
            clip_on=False,
            zorder=3,
        )
        entries.append((line, curve.names[0]))
    last = max(int(curve.xs.max(initial=1)) for curve in figure.curves)
    axes.set(
        xlabel=tr_as("unit", "epoch"),
        xlim=(0, max(last, 4)),
        ylim=(0, max(axes.get_ylim()[1], figure.least_count or 0)),
    )
    axes.xaxis.set_major_locator(_whole_numbers())
    if figure.least_count is not None:
        axes.yaxis.set_major_locator(_whole_numbers())
    axes.grid(axis="y", linewidth=0.4)
    panel.legend(axes, entries)


def draw_panels(figure: PanelFigure, panel: Panel) -> None:
    panel.heading(figure.title)
    across = 1 if len(figure.curves) <= 3 else 2
    left, bottom, width, height = panel.plot_box()
    margins = {
        "left": left,
        "bottom": bottom,
        "right": left + width,
        "top": bottom + height,
        "hspace": 0.5,
        "wspace": 0.4,
    }
    grid = panel.area.add_gridspec(math.ceil(len(figure.curves) / across), across, **margins)
    for place, curve in enumerate(figure.curves):
        axes = panel.area.add_subplot(grid[place])
        axes.step(curve.xs, _finite(curve.ys), where="post", color=colour_of(curve.role), linewidth=1.6)
        axes.set(title=f"{curve.names[0]} {curve.latest}", xlim=(0, max(1, curve.xs[-1]) * 1.02))
        if not curve.ys.any():
            axes.set(ylim=(-1, 1), yticks=(-1, 0, 1))
        axes.xaxis.set_major_locator(_whole_numbers(5))
        axes.grid(axis="y", linewidth=0.4)
        if place >= len(figure.curves) - across:
            axes.set_xlabel(tr_as("unit", "step"))


def draw_histogram(figure: Histogram, panel: Panel) -> None:
    axes = panel.axes(figure.title, figure.summary)
    axes.bar_label(
        axes.bar(figure.ranges, figure.counts, 0.92, color=colour_of("positive")), fmt="{:,.0f}", size=9
    )
    axes.set_xticks(
        range(len(figure.ranges)), [each.replace(" ", "\n", 1) for each in figure.ranges], size=7.5
    )
    axes.set(xlabel=figure.name, ylabel=tr("runs"))
    axes.yaxis.set_major_locator(_whole_numbers())


def draw_pixels(figure: Pixels, panel: Panel) -> None:
    axes, reach = panel.axes(figure.title), float(np.abs(figure.grid).max()) or 1
    image = axes.imshow(figure.grid, "RdBu", vmin=-reach, vmax=reach, interpolation="nearest")
    axes.set(xticks=(), yticks=(), xlabel=tr("Blue raises z, and red lowers it."))
    axes.spines[:].set_visible(True)
    panel.area.colorbar(image, ax=axes, shrink=0.8)


def _whole_numbers(most: int = 8) -> MaxNLocator:
    return MaxNLocator(most, integer=True, steps=[1, 2, 5, 10])


def _finite(values: Array) -> Array:
    """Leaves a gap for what has overflowed, or all but."""
    return np.where(np.abs(values) < _LARGEST, values, np.nan)
