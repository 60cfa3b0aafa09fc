"""The terminal back end's one entry."""

from gate_tui.figures.figure import CurveFigure, Figure, Histogram, PlaneFigure, SketchFigure
from gate_tui.figures.terminal.bars import draw_histogram
from gate_tui.figures.terminal.charts import draw_curves, draw_panels
from gate_tui.figures.terminal.plane import draw_plane
from gate_tui.figures.terminal.sketch import draw_sketch
from gate_tui.text.lines import Box
from gate_tui.text.theme import Look


def draw(figure: Figure, width: int, height: int, look: Look) -> Box:
    if isinstance(figure, PlaneFigure):
        return draw_plane(figure, width, height, look)
    if isinstance(figure, SketchFigure):
        return draw_sketch(figure, width, height, look)
    if isinstance(figure, Histogram):
        return draw_histogram(figure, width, look)
    if isinstance(figure, CurveFigure):
        return draw_curves(figure, width, height, look)
    return draw_panels(figure, width, height, look)
