"""The only scenarios and files that a seat can reach."""

import os
from collections.abc import Iterator, Sequence
from functools import cached_property
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import NamedTuple

from gate_tui.data.origin import Origin
from gate_tui.data.served import DATA_KEYS
from gate_tui.errors import Place, ScenarioError, suggestion
from gate_tui.i18n import to_translate, tr
from gate_tui.parsing.node import Settings
from gate_tui.scenario.bundled import About, bundled, describe, later_lessons
from gate_tui.scenario.course import CourseLesson, course
from gate_tui.scenario.lessons import lesson_of
from gate_tui.scenario.overrides import assignments
from gate_tui.session.files import Files
from gate_tui.session.progress import CourseProgress
from gate_tui.training.scenario import Scenario

# Smaller files are served as they were at the start, so that a half-made edit cannot stop the class.
_LARGEST_KEPT = 1_000_000


class Offer(NamedTuple):
    name: str  # that students see
    key: str  # that their work on it is kept under
    path: Path
    title: str
    description: str
    data: list[Settings]  # how it reads data files, at its start and after each change
    next: str | None  # the name under which its lesson's next is served
    has_goal: bool


class ServedFiles(Files):
    can_save = False

    def __init__(
        self,
        offers: dict[str, Offer],
        listed: int,
        readable: dict[Path, bytes | None],
        overrides: Sequence[str],
    ) -> None:
        """The home screen shows the first `listed` offers. The others are reached through a lesson."""
        self._offers, self._listed, self._readable, self._overrides = offers, listed, readable, overrides
        self.by_key = {offer.key: offer for offer in offers.values()}

    def offered(self) -> list[str]:
        return list(self._offers)[: self._listed]

    def lessons(self) -> dict[CourseLesson, str]:
        names = {offer.path.resolve(): name for name, offer in self._offers.items()}
        return {lesson: names[lesson.path] for lesson in course() if lesson.path in names}

    @cached_property
    def progress(self) -> CourseProgress:
        return CourseProgress()

    def kept_as(self, scenario: Scenario) -> str:
        return self._offers[scenario.origin.name].key

    def about(self, name: str) -> About:
        offer = self._offers[name]
        if name in bundled() and offer.path == bundled()[name].absolute():
            return describe(name)
        return About(to_translate("Your class"), offer.title, offer.description, is_small=not offer.data)

    def open_kept(self, key: str) -> Scenario:
        if key not in self.by_key:
            raise ScenarioError(
                Place("scenario"), tr("this is not one of the class's scenarios"), tr("Choose another.")
            )
        return self.open(self.by_key[key].name)

    def open(self, name: str, overrides: Settings | None = None) -> Scenario:
        self._find(name)  # now, so that a refusal is in the student's language
        return super().open(name, {**assignments(self._overrides), **(overrides or {})})

    def next_name(self, scenario: Scenario) -> str:
        return self._offers[scenario.origin.name].next or ""

    def read(self, path: Path, most: int) -> bytes:
        # Compared as written, so that not even a file's existence can be found out.
        if path not in self._readable:
            raise PermissionError(0, "only the class's files are open here")
        return self._readable[path] or super().read(path, most)

    def write(self, path: Path, text: str | bytes, *, overwrite: bool = False) -> None:
        self.check_can_save()

    def _origin(self, name: str, path: Path) -> Origin:
        return Origin(name, path.parent, self.read, self._offers[name].data, path)

    def _find(self, name: str) -> tuple[Path, str]:
        if name not in self._offers:
            fix = suggestion(name, self.offered(), tr("Choose one from the list."))
            raise ScenarioError(Place(name), tr("this is not one of the class's scenarios"), fix)
        return self._offers[name].path, name


class _Noting(Files):
    def __init__(self) -> None:
        self.contents: dict[Path, bytes | None] = {}

    def read(self, path: Path, most: int) -> bytes:
        content = super().read(path, most)
        self.contents[path] = content if len(content) <= _LARGEST_KEPT else None
        return content


def served_files(arguments: Sequence[str], overrides: Sequence[str]) -> ServedFiles:
    """Opens each now, so that the teacher meets any error before the class does."""
    files = _Noting()
    names: dict[Path, str] = {}
    waiting: list[tuple[Path, str]] = []
    of_the_course = {lesson.path: lesson.name for lesson in course()}

    def name_for(source: str) -> str:
        path = files.path_of(source).absolute()
        if path not in names:
            # A lesson of the course keeps its own name, as in tour/xor.
            options = (f"{path.stem}-{number}" if number > 1 else path.stem for number in count(1))
            free = (option for option in options if option not in (*names.values(), *of_the_course.values()))
            names[path] = of_the_course.get(path.resolve()) or next(free)
            waiting.append((path, names[path]))
        return names[path]

    listed = len({name_for(source) for source in _sources(arguments)})
    bundled_names = {path.resolve(): name for name, path in (bundled() | later_lessons()).items()}
    offers = {}
    for path, name in waiting:  # which grows as lessons name their next
        scenario = files.open(str(path), assignments(overrides))
        following = name_for(files.next_name(scenario)) if lesson_of(scenario).next else None
        data: list[Settings] = [
            {key: version.settings[key] for key in DATA_KEYS if key in version.settings}
            for version in scenario.versions
            if "data" in version.settings
        ]
        offers[name] = Offer(
            name,
            _key_of(path, bundled_names),
            path,
            scenario.name,
            scenario.description,
            data,
            following,
            bool(lesson_of(scenario).goal),
        )
    return ServedFiles(offers, listed, files.contents, overrides)


def _key_of(path: Path, bundled_names: dict[Path, str]) -> str:
    """A file is known by its place from the class's folder, so that week4/task.yaml is not last week's task."""
    place = os.fsencode(os.path.relpath(path := path.resolve()))
    return bundled_names.get(path) or f"file/{sha256(place).hexdigest()[:12]}"


def _sources(arguments: Sequence[str]) -> Iterator[str]:
    for argument in arguments or map(str, bundled().values()):
        if not os.path.isdir(argument):  # noqa: PTH112
            yield argument
        elif found := sorted(Path(argument).glob("[!.]*.y*ml")):
            yield from map(str, found)
        else:
            raise ScenarioError(
                Place(argument), "this folder has no .yaml files", "Give scenarios, or their folder."
            )
