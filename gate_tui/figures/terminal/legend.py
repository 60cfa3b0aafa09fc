"""The line under a plot of samples that says what its marks mean."""

from collections.abc import Sequence

from gate_tui.figures.figure import PlaneFigure
from gate_tui.i18n import tr
from gate_tui.text.lines import Line, Span, adapted, width_of
from gate_tui.text.theme import CROSS, Look

_MOST_SEARCHED_ROWS = 5000  # for one that is "don't care"


def legend(figure: PlaneFigure, width: int, rows: int, look: Look) -> list[Line]:
    """Where room is short, it shortens the classes' names, and then leaves out the least needed marks."""
    *swatches, either = figure.swatches
    has_either = len(figure.classes) < _MOST_SEARCHED_ROWS and len(swatches) in figure.classes
    named: list[tuple[Line, str]]
    short: list[tuple[Line, str]]
    if figure.has_chips:
        chips = [(f" {each.short_name} ", f"chip on {each.role}") for each in swatches]
        named = short = [((chips[0], (" ", ""), chips[1]), tr("wanted"))]
        wrong = look.marker(CROSS)
    else:
        listed = [each for each in swatches[:: -1 if len(swatches) == 2 else 1] if each.marker != each.name]
        named = [(((each.marker, each.role),), each.name) for each in listed]
        short = [(((each.marker, each.role),), each.short_name) for each in listed]
        wrong = "".join(each.marker for each in listed[:2]) or " " if look.styled else look.marker(CROSS)
    wanted: list[tuple[object, Span, str]] = [
        (True, (wrong, "chip on wrong"), tr("wrong")),
        (has_either, (either.marker, either.role), either.name),
        (figure.ringed, ("( )", "right"), "α>0"),
        (figure.bracket_label, ("► ◄", "strong"), figure.bracket_label),
    ]
    marks = [((mark,), text) for applies, mark, text in wanted if applies]
    for entries in (named + marks, *(short + marks[:kept] for kept in range(len(marks), -1, -1))):
        lines: list[list[tuple[Line, str]]] = [[]]
        for entry in entries:
            if lines[-1] and width_of(_joined([*lines[-1], entry], look)) > width:
                lines.append([])
            lines[-1].append(entry)
        if len(lines) <= rows:
            break
    return [_joined(line, look) for line in lines[:rows]]


def _joined(entries: Sequence[tuple[Line, str]], look: Look) -> Line:
    spans = [span for mark, text in entries for span in (("  ", ""), *mark, (f" {text}", ""))]
    return adapted(((" ", ""), *spans[1:]), look)
