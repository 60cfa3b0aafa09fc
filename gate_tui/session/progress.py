"""Which of the course's lessons a student has solved, and where they left off."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from gate_tui.errors import ScenarioError
from gate_tui.scenario.course import CourseLesson, course

VERSION = 1
_LONGEST_FILE = 100_000


class Versioned(msgspec.Struct):
    """What is read first of a stored file, since a later version may have any other form."""

    version: int


class _Stored(Versioned):
    solved: list[str]
    last: str


class CourseProgress:
    """It lasts as long as the session does."""

    def __init__(self) -> None:
        self.solved: set[str] = set()  # by the lessons' names
        self.last = ""  # that was opened

    @property
    def to_resume(self) -> CourseLesson:
        """The first unsolved lesson from the last one on, or else before it. The first, once all are solved."""
        lessons = course()
        start = next((index for index, lesson in enumerate(lessons) if lesson.name == self.last), 0)
        in_turn = (*lessons[start:], *lessons[:start])
        return next((lesson for lesson in in_turn if lesson.name not in self.solved), lessons[0])

    def note(self, name: str, *, is_solved: bool = False) -> None:
        if any(lesson.name == name for lesson in course()):
            self.last = name
        if is_solved:
            self.solved.add(name)


class StoredProgress(CourseProgress):
    """It is kept in a file. If that cannot be read or written, only the ticks are lost."""

    def __init__(self, path: Path, write: Callable[[Path, str], None]) -> None:
        """`write` replaces a file whole, or not at all."""
        super().__init__()
        self._path, self._write = path, write
        self._read()

    def note(self, name: str, *, is_solved: bool = False) -> None:
        may_replace = self._read()  # again, since another window may have added ticks
        super().note(name, is_solved=is_solved)
        if may_replace:
            with suppress(OSError, ScenarioError):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                stored = _Stored(VERSION, sorted(self.solved), self.last)
                self._write(self._path, json.dumps(msgspec.to_builtins(stored)) + "\n")

    def _read(self) -> bool:
        """Returns False for a later version's file, which is left as it is."""
        with (
            suppress(OSError, ValueError, RecursionError, msgspec.DecodeError),
            self._path.open("rb") as file,
        ):
            content = file.read(_LONGEST_FILE)
            if msgspec.json.decode(content, type=Versioned).version > VERSION:
                return False
            stored = msgspec.json.decode(content, type=_Stored)
            self.solved, self.last = self.solved | set(stored.solved), stored.last
        return True
