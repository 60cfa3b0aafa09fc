"""Fits the messages, and the strip of steps, into the rows above the keys."""

from collections.abc import Sequence

from gate_tui.explain.effect import tie_remark
from gate_tui.i18n import tr, tr_as
from gate_tui.maths.statement import Clause, Kind, Statement, run_together
from gate_tui.scene import Scene
from gate_tui.text.lines import (
    Box,
    Line,
    adapted,
    clickable,
    cropped,
    indented,
    padded,
    plain,
    width_of,
    wrapped,
)
from gate_tui.text.theme import CROSS, Look
from gate_tui.views.step_strip import RIGHT, step_strip

_STRIP_WIDTH = 19
_NARROWEST_WITH_STRIP = 78


def fitted_to_a_task(statements: list[Statement], width: int, height: int, look: Look) -> list[Statement]:
    """What the lesson has to say comes last, and the rest gives way to it."""
    return statements if _flowed(statements, 0, width, height, look) else statements[-1:]


def words_alone(statements: Sequence[Statement], width: int, height: int, look: Look) -> Box:
    """Wraps as many statements as fit. If any words are left out, the box has a footer that says so."""
    return _shortened(statements, 0, width, height, look) or _cut(statements, width, height, look)


def message_box(
    statements: Sequence[Statement], scene: Scene, has_strip_row: bool, width: int, height: int, look: Look
) -> Box:
    """The strip has a row of its own, or shares the first. It gives way to words that need its room."""
    marks = (
        (look.marker(CROSS), "wrong"),
        (f" {tr_as('legend', 'mistake')}  ", "quiet"),
        (RIGHT, "right"),
        (f" {tr('right')}", "quiet"),
    )
    key, remark = adapted(((" ", ""), *marks), look), plain(tie_remark(scene.moment, scene.output), "quiet")
    if has_strip_row:
        words, label = words_alone(statements, width, height - 1, look), plain(f" {tr('Steps')} ", "quiet")
        room = width - width_of(label) - width_of(key) - 2
        strip, at = clickable([(label, None), *step_strip(scene, room, look)])
        lines = [(*padded(strip, width - width_of(key) - 1, look), *key), *words.lines, *indented([remark])][
            :height
        ]
    elif width >= _NARROWEST_WITH_STRIP and (
        beside := _shortened(statements, _STRIP_WIDTH + 1, width, height, look)
    ):
        words, (first, *rest) = beside, beside.lines
        strip, at = clickable([(plain(" "), None), *step_strip(scene, _STRIP_WIDTH, look)])
        legend = cropped((*plain(f" {tr('steps:')}", "quiet"), *key, ("    ", ""), *remark), width, look)
        lines = [
            (*padded(strip, _STRIP_WIDTH + 2, look), *_without(first, _STRIP_WIDTH + 2)),
            *(rest or [legend]),
        ]
    else:
        return words_alone(statements, width, height, look)
    return words._replace(lines=lines, at=lambda column, row: None if row else at(column, row))


def _shortened(
    statements: Sequence[Statement], indent: int, width: int, height: int, look: Look
) -> Box | None:
    """Leaves out whole statements until the rest fit, but keeps the first two."""
    if lines := _flowed(statements, indent, width, height, look):
        return Box((), lines)
    more = Clause(tr("? more"), "key")
    for kept in range(len(statements) - 1, 1, -1):
        *first, last = statements[:kept]
        if lines := _flowed([*first, Statement((*last.clauses, more))], indent, width, height, look):
            return Box((), lines, plain(more.text))
    return None


def _cut(statements: Sequence[Statement], width: int, height: int, look: Look) -> Box:
    *lines, last = indented(wrapped(statements, width - 2, look))[: max(1, height)]
    more = adapted((("… ", ""), (tr("? more"), "key")), look)
    room = width - width_of(more) - 1
    return Box(
        (), [*lines, (*(last if width_of(last) <= room else cropped(last, room + 1, look)[:-1]), *more)], more
    )


def _flowed(
    statements: Sequence[Statement], indent: int, width: int, height: int, look: Look
) -> list[Line] | None:
    """Gives each statement its own lines, or else runs them together. Returns None if they need more rows."""
    if not statements:
        return []
    apart = [Statement(each.clauses, kind=Kind.MESSAGE) for each in statements]
    for first, *rest in (apart, [run_together(statements)._replace(kind=Kind.FLOWING)]):
        lines = wrapped([first._replace(indent=indent), *rest], width - 2, look)
        if len(lines) <= height:
            return indented(lines)
    return None


def _without(line: Line, cells: int) -> Line:
    """Drops that many spaces from the start of a line."""
    spans = []
    for text, role in line:
        spans.append((text[cells:], role))
        cells = max(0, cells - len(text))
    return tuple(spans)
