"""The printed back end's entries: a picture of some plots, and a page with the arithmetic beside one."""

import math
from collections.abc import Sequence

from matplotlib.figure import Figure as Paper

from gate_tui.figures.figure import CurveFigure, Histogram, Pixels, PlaneFigure, Printable, SketchFigure
from gate_tui.figures.printed.charts import draw_curves, draw_histogram, draw_panels, draw_pixels
from gate_tui.figures.printed.panel import Panel
from gate_tui.figures.printed.plane import draw_plane
from gate_tui.figures.printed.sketch import draw_sketch
from gate_tui.figures.printed.style import colour_of
from gate_tui.figures.printed.working import draw_working
from gate_tui.maths.statement import Statement

_PIXELS = 4.2, 3.8
_PLOT, _CHART, _PAGE = (5.6, 5.4), (6.4, 4.4), (11.2, 6.3)  # inches; a page is 16:9, as slides are


def picture(figures: Sequence[Printable]) -> Paper:
    across = len(figures) if len(figures) <= 3 else math.ceil(math.sqrt(len(figures)))
    down = math.ceil(len(figures) / across)
    width, height = _CHART if isinstance(figures[0], CurveFigure | Histogram) else _PLOT
    if isinstance(figures[0], Pixels):
        width, height = _PIXELS
    paper = Paper((across * width, down * height))
    for figure, area in zip(figures, paper.subfigures(down, across, squeeze=False).flat, strict=False):
        _draw(figure, Panel(area, _legend_rows(figure) if len(figures) > 1 else 0))
    return paper


def page(figure: Printable, title: str, statements: Sequence[Statement], footer: str) -> Paper:
    paper = Paper(_PAGE)
    left, right = paper.subfigures(1, 2, squeeze=False, width_ratios=(1, 1.05)).flat
    _draw(figure, Panel(left, _legend_rows(figure)))
    draw_working(title, statements, Panel(right))
    paper.text(0.985, 0.02, footer, ha="right", size=9, color=colour_of("quiet"))
    return paper


def _legend_rows(figure: Printable) -> int:
    """Returns the room to keep, so that plots beside or after one another are the same size."""
    return 2 if isinstance(figure, PlaneFigure) else 0


def _draw(figure: Printable, panel: Panel) -> None:
    if isinstance(figure, PlaneFigure):
        draw_plane(figure, panel)
    elif isinstance(figure, SketchFigure):
        draw_sketch(figure, panel)
    elif isinstance(figure, CurveFigure):
        draw_curves(figure, panel)
    elif isinstance(figure, Histogram):
        draw_histogram(figure, panel)
    elif isinstance(figure, Pixels):
        draw_pixels(figure, panel)
    else:
        draw_panels(figure, panel)
