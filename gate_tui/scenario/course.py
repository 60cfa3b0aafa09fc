"""The course: the bundled lessons, from `tour` through each one's `next`."""

from pathlib import Path
from typing import NamedTuple

from gate_tui.i18n import cached_by_language, translated
from gate_tui.parsing import values
from gate_tui.scenario.bundled import FOLDER
from gate_tui.scenario.lessons import lesson_from
from gate_tui.scenario.settings import SETTINGS, settings_of
from gate_tui.scenario.yaml_text import parse
from gate_tui.training.scenario import Scenario

FIRST_LESSON = "tour"


class CourseLesson(NamedTuple):
    name: str  # that opens it, and that its tick is kept under
    path: Path
    number: int  # from 1
    chapter: str
    title: str
    summary: str


@cached_by_language(4)
def course() -> tuple[CourseLesson, ...]:
    lessons: list[CourseLesson] = []
    name: str | None = FIRST_LESSON
    while name:
        path = (FOLDER / f"{name}.yaml").resolve()
        settings = settings_of(parse(path.read_bytes(), name))
        lesson, title = lesson_from(settings["lesson"]), translated(values.scalar(settings["name"], "name"))
        summary = translated(SETTINGS["description"].value_in(settings) or "") or lesson.task
        lessons.append(
            CourseLesson(name, path, len(lessons) + 1, lesson.chapter or lessons[-1].chapter, title, summary)
        )
        name = lesson.next
    return tuple(lessons)


@cached_by_language(4)
def place_in_course(scenario: Scenario) -> CourseLesson | None:
    """Finds the lesson that a scenario was opened from. A copy of one is not part of the course."""
    if "lesson" not in scenario.settings or scenario.origin.path is None:
        return None
    path = scenario.origin.path.resolve()
    return (
        next((lesson for lesson in course() if lesson.path == path), None)
        if path.is_relative_to(FOLDER.resolve())
        else None
    )
