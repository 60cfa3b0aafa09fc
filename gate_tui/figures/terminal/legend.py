"""The line under a plot of samples that says what its marks mean."""

from gate_tui.figures.figure import PlaneFigure
from gate_tui.i18n import tr
from gate_tui.text.lines import Line, Span, adapted, width_of
from gate_tui.text.theme import CROSS, Look

_MOST_SEARCHED_ROWS = 5000  # for one that is "don't care"


def legend(figure: PlaneFigure, has_mixed: bool, width: int, look: Look) -> Line:
    """Where room is short, it drops the classes' names, then the spaces, then the least needed marks."""
    *classes, either = figure.swatches
    if len(classes) == 2:
        classes.reverse()
    elif all(swatch.marker == swatch.name for swatch in classes):
        classes = []
    named = [((swatch.marker, swatch.role), swatch.name) for swatch in classes]
    short = [((swatch.marker, swatch.role), swatch.short_name) for swatch in classes]
    has_either = len(figure.classes) < _MOST_SEARCHED_ROWS and len(figure.swatches) - 1 in figure.classes
    wanted: list[tuple[object, Span, str]] = [
        (True, (look.marker(CROSS), "wrong"), tr("wrong")),
        (has_mixed, ("%", "strong"), tr("both")),
        (figure.guides.boundaries, ("··", figure.guides.role), figure.guides.label),
        (has_either, (either.marker, either.role), either.name),
        (figure.ringed, ("( )", "arrow"), "α>0"),
        (figure.bracket_label, ("[ ]", "strong"), figure.bracket_label),
    ]
    marks = [(mark, text) for applies, mark, text in wanted if applies]
    tight = ((short + marks[:kept], "") for kept in range(len(marks), 0, -1))
    for entries, space in ((named + marks, " "), (short + marks, " "), *tight):
        line = adapted(
            tuple(span for mark, text in entries for span in (mark, (f"{space}{text} {space}", ""))), look
        )
        line = (*line[:-1], (line[-1][0].rstrip(), ""))
        if width_of(line) <= width:
            break
    return line
