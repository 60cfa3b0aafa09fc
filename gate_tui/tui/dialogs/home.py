"""The home screen: the course, then the scenarios by topic, with a preview of the chosen one."""

from collections.abc import Callable
from functools import lru_cache, partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal

from gate_tui.errors import ScenarioError, printable
from gate_tui.i18n import to_translate, tr, translated
from gate_tui.maths.notation import pretty
from gate_tui.scenario.bundled import About
from gate_tui.scenario.course import CourseLesson
from gate_tui.session.files import Files
from gate_tui.session.session import Session
from gate_tui.text.lines import Box, aligned, plain
from gate_tui.text.theme import TICK, Look
from gate_tui.training.scenario import Scenario
from gate_tui.training.titles import title_of
from gate_tui.tui.dialogs.base import Action, Dialog, key
from gate_tui.tui.dialogs.chooser import Chooser, Item
from gate_tui.tui.dialogs.languages import language_items
from gate_tui.tui.dialogs.saving import Leaving, unless_unsaved
from gate_tui.tui.widgets import Panel, Words
from gate_tui.views.preview import preview

_TITLE_WIDTH = 24


class Home(Chooser):
    def __init__(
        self,
        session: Session,
        quit: Action,
        *,
        is_first: bool = False,
        all_lessons: bool = False,
        corner: Callable[[], str] = str,
    ) -> None:
        """The first screen has no run to go back to. It lists one chapter of the course, unless `all_lessons`.

        `corner` gives the text for the end of its top line.
        """
        self._corner = corner
        self._session, self._is_first, files = session, is_first, session.files
        self._lessons = {name: lesson for lesson, name in files.lessons().items()}
        self._offered = {
            name: About(each.chapter, each.title, each.summary, True) for name, each in self._lessons.items()
        }
        others = [] if all_lessons else [name for name in files.offered() if name not in self._lessons]
        self._offered |= {name: files.about(name) for name in others}
        self._resumed = files.lessons().get(files.progress.to_resume) if self._lessons else None
        chapter = self._lessons[self._resumed].chapter if self._resumed else ""
        items = [
            self._lesson_item(name, lesson, is_listed=all_lessons or lesson.chapter == chapter)
            for name, lesson in self._lessons.items()
        ]
        if items and not all_lessons:
            solved = sum(lesson.name in files.progress.solved for lesson in self._lessons.values())
            text = tr("All {n} lessons ({solved} done)…", n=len(items), solved=solved)
            listing = partial(Home, session, quit, all_lessons=True)
            items.append(
                Item(
                    self._chapter_heading(chapter),
                    "lessons",
                    plain(f"{'':5}{text}", "note"),
                    listing,
                    "course tour",
                )
            )
        items += map(self._scenario_item, others)
        self._reopened = partial(
            Home, session, quit, is_first=is_first, all_lessons=all_lessons, corner=corner
        )
        if not is_first:
            items.append(Item(tr("Leave"), "back", plain(tr("Back to the run")), lambda: None))
        items.append(Item(tr("Leave"), "quit", plain(tr("Quit")), quit))
        placeholder = tr("Type to search, or type a file's path") if files.can_save else tr("Type to search")
        super().__init__(
            tr("The course") if all_lessons else tr("Choose a scenario"), items, placeholder, self._resumed
        )
        self._preview = Panel(self._draw_preview)

    def _lesson_item(self, name: str, lesson: CourseLesson, *, is_listed: bool) -> Item:
        tick = TICK if lesson.name in self._session.files.progress.solved else " "
        line = ((tick, "right"), (f"{lesson.number:>3} ", "quiet"), (pretty(lesson.title), ""))
        keywords = tr("lesson {n}", n=lesson.number)
        return Item(
            self._chapter_heading(lesson.chapter), name, line, partial(self._open, name), keywords, is_listed
        )

    def _chapter_heading(self, chapter: str) -> str:
        return tr("Course: {chapter}", chapter=chapter)

    def _scenario_item(self, name: str) -> Item:
        about = self._offered[name]
        title = f"{aligned(pretty(title_of(about.title)), _TITLE_WIDTH - 1)} " if about.title else ""
        line = (title, ""), (printable(name), "quiet" if about.title else "")
        keywords = f"{about.title} {about.description} {translated(about.description)}"
        return Item(tr(about.topic), name, line, partial(self._open, name), keywords)

    def _language_items(self) -> list[Item]:
        def reopen() -> Dialog:
            self.makes_way = True
            return self._reopened()

        return language_items(self.app, reopen)

    @property
    def hints(self) -> list[Binding]:
        choose, _, back = super().hints
        leave = key("ctrl+c", "app.interrupt", to_translate("quit"))
        return [
            choose,
            key("enter", "choose", to_translate("open")),
            *([] if self._is_first else [back]),
            leave,
        ]

    def compose(self) -> ComposeResult:
        resumed = self._lessons.get(self._resumed or "")
        if resumed and resumed.number > 1:
            greeting = tr("Welcome back. Press enter to go on with lesson {n}.", n=resumed.number)
        else:
            greeting = tr("gate-tui: watch a neuron learn. New here? Press enter.")
        self._items = [*self._items, *self._language_items()]
        yield self.heading(greeting, self._corner())
        with Horizontal(classes="beside"):
            yield self.listing()
            yield self._preview
        yield Words(classes="note")
        yield self.key_bar()

    def matches(self, typed: str) -> list[Item]:
        """What is typed may be a path, which comes first if it looks like one."""
        found = sorted(
            super().matches(typed),
            key=lambda item: bool(typed) and item.name != typed and item.name in self._lessons,
        )
        if not typed or typed in self._offered or not self._session.files.can_save:
            return found
        path = Item(
            "",
            "",
            plain(tr("Open the file {path}", path=printable(typed)), "note"),
            partial(self._open, typed),
        )
        return [path, *found] if set(typed) & set("./\\") else found or [path]

    def on_option_list_option_highlighted(self) -> None:
        about = self._offered.get(self.chosen.name) if self.chosen else None
        self.note(translated(about.description) if about else "")
        self._preview.redraw()

    def complain(self, error: ScenarioError) -> None:
        self.note(printable(str(error)), "wrong")

    async def action_cancel(self) -> None:
        if self.entry.value:
            self.entry.value = ""
        elif not self._is_first:
            await super().action_cancel()

    def _open(self, name: str) -> Dialog | None:
        session = self._session
        return unless_unsaved(session, Leaving.OPEN, partial(session.load, session.files.open(name)))

    def _draw_preview(self, width: int, height: int, look: Look) -> Box:
        name = self.chosen.name if self.chosen else ""
        if name not in self._offered or not self._offered[name].is_small:
            return Box(plain(tr("Preview"), "title"), [])
        return preview(_opened(self._session.files, name), width, height, look)


@lru_cache(maxsize=4)
def _opened(files: Files, name: str) -> Scenario:
    return files.open(name)
