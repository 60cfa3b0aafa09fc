"""A lesson's task, which stays above every page, and the card that introduces it."""

from gate_tui.i18n import cached_by_language, tr
from gate_tui.maths.statement import Kind, say
from gate_tui.session.session import Snapshot
from gate_tui.session.task import Task
from gate_tui.text.lines import (
    Box,
    Line,
    aligned,
    cropped,
    indented,
    paragraph,
    plain,
    titled,
    width_of,
    wrapped,
)
from gate_tui.text.palette import SELECTED
from gate_tui.text.theme import Look

_LONGEST_LINE = 100


@cached_by_language(4)
def task_height(task: Task, width: int, look: Look) -> int:
    return len(_lines(task, width, look))


def task_box(task: Task | None, width: int, height: int, look: Look) -> Box:
    lines = _lines(task, width, look) if task else []
    if len(lines) > height > 0:
        more = plain(look.text(f"… {tr('? more')}"), "key")
        lines[height - 1] = (
            *cropped((*lines[height - 1], (" " * width, "")), width - width_of(more), look)[:-1],
            *more,
        )
    return Box((), lines[:height])


def _lines(task: Task, width: int, look: Look) -> list[Line]:
    """The label keeps its width when the task is solved, so that nothing moves."""
    size = 2 + max(width_of(plain(task.label(is_solved=each))) for each in (False, True))
    label = (
        aligned(task.label(is_solved=task.is_solved), size, "^"),
        "chip on right" if task.is_solved else SELECTED,
    )
    words = say(task.lesson.task, role="strong", indent=size, kind=Kind.FLOWING)
    (_, *first), *rest = wrapped([words], width - 1, look)
    return [(label, (" ", ""), *first), *indented(rest)]


def card_height(snapshot: Snapshot, width: int, look: Look) -> int:
    return len(_card_lines(snapshot, width - 2, look)) + 2


def card_box(snapshot: Snapshot, width: int, height: int, look: Look) -> Box:
    if (task := snapshot.task) is None:
        return Box((), [])
    title = task.opened.title
    if task.place:
        title = tr("{chapter}: {lesson}", chapter=task.place.chapter, lesson=title)
    lines, footer = _card_lines(snapshot, width, look), tr("Press enter to begin. ? shows this again.")
    if len(lines) > height:
        footer = tr("Press ? to read it all.")
    elif snapshot.scene.is_followed:
        footer = ""
    return titled(title, lines[:height], plain(footer, "key") if footer else ())


def _card_lines(snapshot: Snapshot, width: int, look: Look) -> list[Line]:
    """The card lies over the messages, so it has any notice too."""
    width = min(width - 2, _LONGEST_LINE)
    notice = paragraph(str(snapshot.notice), width, look, "note") if snapshot.notice else []
    return indented([*notice, *paragraph(snapshot.lesson.intro, width, look)])
