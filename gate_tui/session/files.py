"""All of a session's file access."""

import os
import shutil
from contextlib import suppress
from copy import copy
from functools import cached_property, partial
from pathlib import Path
from typing import Self

from gate_tui import limits
from gate_tui.data.datasets import is_bundled
from gate_tui.data.origin import Origin
from gate_tui.errors import Place, ScenarioError, reason_of, suggestion
from gate_tui.i18n import ENGLISH, speaking, to_translate, tr
from gate_tui.parsing.node import Node, Settings
from gate_tui.scenario.bundled import About, bundled, describe, later_lessons
from gate_tui.scenario.course import FIRST_LESSON, CourseLesson, course, place_in_course
from gate_tui.scenario.lessons import lesson_of
from gate_tui.scenario.load import load, scenario_of
from gate_tui.scenario.overrides import overridden
from gate_tui.scenario.save import to_yaml
from gate_tui.scenario.settings import settings_of
from gate_tui.scenario.yaml_text import parse
from gate_tui.session.progress import CourseProgress, StoredProgress
from gate_tui.teaching.goals import check_goal_can_be_met
from gate_tui.training.scenario import Scenario

_MOST_LISTED = 200
_DATA_SUFFIXES = (".csv", ".tsv", ".txt", ".data", ".dat", ".xlsx", ".ods", ".arff", ".libsvm")


class Files:
    can_save = True

    def offered(self) -> list[str]:
        """Returns what the home screen lists: the bundled scenarios, then those in the current folder."""
        here = sorted(
            path.name
            for pattern in ("*.yaml", "*.yml", "*.csv", "*.tsv", "*.txt", "[!~]*.xlsx")
            for path in Path().glob(pattern)
        )
        return [*bundled(), *here[:_MOST_LISTED]]

    def lessons(self) -> dict[CourseLesson, str]:
        """Returns those of the course's lessons that can be opened, each with the name that opens it."""
        return {lesson: lesson.name for lesson in course()}

    @cached_property
    def progress(self) -> CourseProgress:
        from platformdirs import user_state_path

        return StoredProgress(
            user_state_path("gate-tui") / "progress.json", partial(self.write, overwrite=True)
        )

    def with_own_progress(self) -> Self:
        """Returns the same files for another session, whose ticks are kept apart and are not stored."""
        files = copy(self)
        files.progress = CourseProgress()
        return files

    def kept_as(self, scenario: Scenario) -> str | None:
        """Returns the name under which its tick and save points are kept, if they are."""
        return lesson.name if (lesson := place_in_course(scenario)) else None

    def open_kept(self, key: str) -> Scenario:
        """Opens what `kept_as` named."""
        return self.open(key)

    def resumed(self, name: str) -> str:
        """Returns the name of the lesson to go on with in place of the course's own, and any other name as it is."""
        return (
            self.lessons().get(self.progress.to_resume, name)
            if name.lower() == FIRST_LESSON and not Path(name).is_file()
            else name
        )

    def about(self, name: str) -> About:
        return describe(name) if name in bundled() else About(to_translate("Files in this folder"))

    def open(self, name: str, overrides: Settings | None = None) -> Scenario:
        """Opens the file of that name if there is one, and otherwise the bundled scenario."""
        with speaking(ENGLISH):  # errors in files stay so
            return self._open(name, overrides)

    def _open(self, name: str, overrides: Settings | None) -> Scenario:
        try:
            path, source = self._find(name)
            is_data = path.suffix.lower() in _DATA_SUFFIXES and ".yaml." not in path.name.lower()
            content = b"" if is_data else self.read(path, limits.FILE_BYTES + 1)
        except ScenarioError:
            raise
        except (OSError, ValueError, RuntimeError) as error:
            raise ScenarioError(
                Place(name), f"cannot read this ({reason_of(error)})", "Give the path of a scenario file."
            ) from None
        origin = self._origin(source, path)
        if is_data:
            return scenario_of(overridden({"data": Node(path.name, origin.place)}, overrides or {}), origin)
        try:
            settings = settings_of(parse(content, source))
        except ScenarioError as error:
            if path.suffix.lower() in ("", ".yaml", ".yml", ".json") or ".yaml." in path.name.lower():
                raise
            fix = (
                f"A data file is a table, and ends in {', '.join(_DATA_SUFFIXES[:5])} or .xlsx; "
                f"rename this if it is one. As a scenario: {error.advice}"
            )
            cause = f"a {path.suffix} file is not opened as data, and this is no scenario"
            raise ScenarioError(error.place, cause, fix) from None
        scenario = scenario_of(overridden(settings, overrides or {}), origin)
        check_goal_can_be_met(scenario)
        return scenario

    def path_of(self, name: str) -> Path:
        return self._find(name)[0]

    def open_next(self, scenario: Scenario) -> Scenario:
        return self.open(self.next_name(scenario))

    def next_name(self, scenario: Scenario) -> str:
        """Returns the lesson's next: a file beside it, or else a bundled name."""
        name = lesson_of(scenario).next or ""
        beside = (scenario.origin.folder / name, scenario.origin.folder / f"{name}.yaml")
        return next((str(path) for path in beside if os.path.isfile(path)), name)  # noqa: PTH113

    def write_all(self, contents: dict[Path, bytes]) -> None:
        """Refuses, before writing any, if one would replace a file that differs."""
        try:
            for path, content in contents.items():
                if self.exists(path) and path.read_bytes() != content:
                    raise ScenarioError(
                        Place(str(path)), "this exists, and may hold someone's work", "Choose another folder."
                    )
            for folder in {path.parent for path in contents}:
                folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise ScenarioError(
                Place(str(error.filename)), f"cannot use this ({reason_of(error)})", "Choose another folder."
            ) from None
        for path, content in contents.items():
            if not self.exists(path):
                self.write(path, content)

    def check_replaceable(self, path: Path, mark: str) -> None:
        """Refuses a file that exists, unless it has the mark of one that this program made."""
        try:
            is_foreign = self.exists(path) and mark.encode() not in self.read(path, limits.DATA_BYTES)
        except OSError as error:
            raise ScenarioError(
                Place(str(path)), f"cannot use this ({reason_of(error)})", "Choose another name."
            ) from None
        if is_foreign:
            raise ScenarioError(
                Place(str(path)), "this exists, and may hold someone's work", "Choose another name."
            )

    def read(self, path: Path, most: int) -> bytes:
        with path.open("rb") as file:
            return file.read(most)

    def check_can_save(self) -> None:
        if not self.can_save:
            raise ScenarioError(
                Place("save"),
                tr("nothing can be saved on a class's server"),
                tr("To save, run gate-tui on your own computer."),
            )

    def path_for(self, name: str) -> Path:
        """Returns where a scenario of this name is saved."""
        self.check_can_save()
        return Path(os.path.expanduser(name if name.lower().endswith((".yaml", ".yml")) else f"{name}.yaml"))  # noqa: PTH111

    def exists(self, path: Path) -> bool:
        return os.path.lexists(path)

    def save(self, scenario: Scenario, path: Path, *, overwrite: bool) -> None:
        """Writes a scenario that reproduces the run, once it is sure to open again."""

        def relocated(node: Node) -> Node:
            if is_bundled(node):
                return node
            # Through any links, or a .. would lead somewhere else.
            given = scenario.origin.folder / str(node.value)
            data = given.parent.resolve() / given.name
            with suppress(ValueError):  # on Windows, no relative path leads to another drive
                data = Path(os.path.relpath(data, path.parent.resolve()))
            return Node(data.as_posix(), node.place)

        text = to_yaml(scenario, relocated)
        load(text.encode(), Origin(str(path), path.parent, self.read))
        self.write(path, text, overwrite=overwrite)

    def write(self, path: Path, text: str | bytes, *, overwrite: bool = False) -> None:
        """Writes all or nothing, so a failure leaves whatever was there."""
        try:
            target = path.resolve()
            draft = target.with_name(f".{os.getpid()}.gate-tui")
            try:
                with draft.open("xb") as file:
                    file.write(text.encode() if isinstance(text, str) else text)
                    file.flush()
                    os.fsync(file.fileno())
                if overwrite and target.exists():
                    shutil.copymode(target, draft)
                else:
                    # This claims the name. A hard link would too, but USB sticks have none.
                    path.touch(exist_ok=False)
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
        except (OSError, ValueError) as error:
            raise ScenarioError(
                Place(str(path)),
                tr("cannot write this ({reason})", reason=reason_of(error)),
                tr("Choose another name."),
            ) from None

    def _origin(self, name: str, path: Path) -> Origin:
        return Origin(name, path.parent, self.read, path=path)

    def _find(self, name: str) -> tuple[Path, str]:
        path, library = Path(name).expanduser(), bundled() | later_lessons()
        # So that the documented `gate-tui scenarios/or.yaml` also works outside the checkout.
        short = name.lower().removeprefix("scenarios/").removesuffix(".yaml")
        if path.exists() and not (path.is_dir() and short in library):
            return path, name
        if short in library:
            return library[short], library[short].name
        with_suffix = Path(f"{path}.yaml")
        if with_suffix.is_file():
            return with_suffix, f"{name}.yaml"
        fix = suggestion(name, self.offered(), "`gate-tui list` shows the bundled ones.")
        raise ScenarioError(Place(name), "there is no such file or bundled scenario", fix)
