"""A lesson's words in line mode, whose commands are not the app's keys."""

import re
from collections.abc import Iterator

from gate_tui.i18n import tr
from gate_tui.maths.statement import Statement, say
from gate_tui.scenario.goals import HandWork, Inseparable, Question, SmallCircuit
from gate_tui.scenario.lessons import Lesson


def for_line_mode(statement: Statement) -> Statement:
    """A lesson's author wrote it for the app's keys."""
    text = re.sub(r"(?<![Ww]eight )\b[Ss]pace\b", "Enter", str(statement).strip())
    if tr("space") != "space":
        text = text.replace(tr("space"), tr("Enter"))
    return say(re.sub(r"←(?! ?[wb]\b| means|”|.{1,5}→)", "b", text), indent=statement.indent)


def how_to_build(lesson: Lesson) -> str:
    words = ["build", "add", "connect", *(["learn"] if lesson.trains else []), "hand", "give"]
    return tr("The commands for building include {words}.", words=", ".join(words))


def how_to_work(lesson: Lesson) -> Iterator[str]:
    if lesson.trains:
        yield tr("Enter takes a step.")
    match lesson.goal:
        case Question():
            yield tr("To answer, type answer and then your answer.")
        case HandWork():
            yield tr("Type m to work out the steps.")
        case Inseparable():
            yield tr("Type flip 1 to flip the output of row 1.")
        case SmallCircuit():
            yield how_to_build(lesson)
        case _ if lesson.locked or not lesson.trains:
            yield tr(
                "In place of the app's keys, type s to list the settings, and s KEY=VALUE to change one."
            )
    if lesson.hints:
        yield tr("Type h for a hint.")
