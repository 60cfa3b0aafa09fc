"""Which page is open, and whether one of its panels is zoomed."""

from rich.cells import cell_len
from textual.geometry import Size

from gate_tui.scenario.value_types import WHY_PICTURES
from gate_tui.session.save_point import OpenPage
from gate_tui.session.session import Session
from gate_tui.text.theme import Look
from gate_tui.tui.pages import BUILD, CIRCUIT, EDIT, PRACTISE, PROOF_PLOT, WHY, Page, Room, pages_of
from gate_tui.tui.task_bar import task_height
from gate_tui.views.catalogue import is_hidden

SMALLEST = Size(30, 10)
_LEAST = {Room.HUGE: Size(140, 46), Room.LARGE: Size(100, 32), Room.USUAL: Size(78, 22)}
_ROWS_FOR_A_STRIP = 30  # from here, the strip of steps has a row of its own
_RAGGED_EDGE = 6


class Navigation:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.terminal, self.look = Size(80, 24), Look()
        self.is_separable = False  # as far as the analysis has found, which decides the first picture
        self._picture = ""  # that was chosen for the Why page
        self._opened: tuple[object, bool] | None = None
        self._name = self._view = ""  # a page and one of its views; none for the first
        self._is_zoomed = False

    @property
    def note_rows(self) -> int:
        """The rows that a lesson's longest note adds to the messages, so that nothing moves when it appears."""
        longest = max(map(cell_len, self._session.lesson.notes.values()), default=0)
        rows = -(-longest // max(1, self.terminal.width - _RAGGED_EDGE)) - 1
        return max(0, min(rows, self.terminal.height - SMALLEST.height))

    @property
    def task_rows(self) -> int:
        """The rows that a lesson's task takes, above every page."""
        task = self._session.task
        return (
            max(
                0,
                min(
                    task_height(task, self.terminal.width, self.look),
                    self.terminal.height - SMALLEST.height + 1,
                ),
            )
            if task
            else 0
        )

    @property
    def is_too_small(self) -> bool:
        return self.terminal.width < SMALLEST.width or self.terminal.height < SMALLEST.height

    @property
    def has_strip_row(self) -> bool:
        return self.terminal.height >= _ROWS_FOR_A_STRIP

    @property
    def room(self) -> Room:
        return self._room_in(self.terminal.height - self.note_rows - self.task_rows)

    @property
    def has_a_spare_row(self) -> bool:
        """Whether the pages would be laid out the same in one row less."""
        height = self.terminal.height - self.note_rows - self.task_rows - 1
        return height >= SMALLEST.height and self._room_in(height) is self.room

    def _room_in(self, height: int) -> Room:
        fits = (
            room
            for room, least in _LEAST.items()
            if self.terminal.width >= least.width and height >= least.height
        )
        return next(fits, Room.SMALL)

    @property
    def pages(self) -> tuple[Page, ...]:
        session = self._session
        return pages_of(
            session.scenario,
            self.room,
            circuit=session.root if session.circuit else None,
            is_pinned=bool(session.pin),
            picture=self.picture,
        )

    @property
    def pictures(self) -> list[str]:
        """Those that the Why page can show beside its proof, in turn."""
        scenario = self._session.scenario
        own = WHY_PICTURES if scenario.traits.has_plain_neurons else ()
        shown = [view for view in own if not is_hidden(view, scenario)]
        shown = shown[:1] if self.room in (Room.LARGE, Room.HUGE) else shown
        return shown if is_hidden("proof", scenario) and shown else [*shown, PROOF_PLOT]

    @property
    def picture(self) -> str:
        """A proof that no line will do starts beside the rows that clash."""
        pictures = self.pictures
        if self._picture in pictures:
            return self._picture
        return pictures[0] if self.is_separable or self._picture else pictures[-1]

    def next_picture(self) -> None:
        pictures = self.pictures
        self._picture = pictures[(pictures.index(self.picture) + 1) % len(pictures)]
        self.open(WHY, self._picture)

    @property
    def page(self) -> Page:
        pages = self.pages
        return next((page for page in pages if page.name == self._name), pages[0])

    @property
    def is_on_circuit(self) -> bool:
        """Whether the open page is about a whole circuit, and not one of its gates."""
        return bool(self._session.circuit) and self.page.name in (CIRCUIT, BUILD, "hidden")

    @property
    def is_zoomed(self) -> bool:
        return self._is_zoomed and self.room is not Room.SMALL and self._view in self.page.views

    @property
    def lone_view(self) -> str | None:
        """The view that fills the page, if one does."""
        if self.is_zoomed or self.room is Room.SMALL:
            page = self.page
            return self._view if self._view in page.views else page.main
        return None

    @property
    def stops(self) -> list[tuple[str, str]]:
        """The pages that `tab` goes through, each with a view. A small window shows each view in turn."""
        if self.room is not Room.SMALL:
            return [(page.name, page.main) for page in self.pages]
        firsts: dict[str, str] = {}
        for page in self.pages:
            for view in [page.main] if page.name in (EDIT, BUILD, PRACTISE) else page.views:
                firsts.setdefault(view, page.name)
        return [(name, view) for view, name in firsts.items()]

    @property
    def place(self) -> int:
        """The open page's place among the stops."""
        page, stops = self.page, self.stops
        here = (page.name, self.lone_view if self.room is Room.SMALL else page.main)
        return (
            stops.index(here)
            if here in stops
            else next((n for n, stop in enumerate(stops) if stop[0] == page.name), 0)
        )

    def follow_the_run(self) -> bool:
        """Returns whether another run has been opened. It starts on its first page, or on its lesson's view."""
        session = self._session
        if is_new := (
            self._opened is None
            or self._opened[0] is not session.root.origin
            or self._opened[1] != bool(session.circuit)
        ):
            self._opened = session.root.origin, bool(session.circuit)
            self._picture = ""
            self.open("")
            if session.lesson.view == EDIT:
                self.open(self.editing_page)
            elif session.lesson.view:
                self.show(session.lesson.view)
        return is_new

    @property
    def editing_page(self) -> str:
        return BUILD if self._session.circuit else EDIT

    @property
    def is_on_first_page(self) -> bool:
        return self.page is self.pages[0]

    @property
    def open_page(self) -> OpenPage:
        return OpenPage(self._name, self._view, self._is_zoomed, self._picture)

    @open_page.setter
    def open_page(self, page: OpenPage) -> None:
        self.open(page.name, page.view, zoomed=page.is_zoomed)
        self._picture = page.picture

    def has(self, name: str) -> bool:
        return any(page.name == name for page in self.pages)

    def open(self, name: str, view: str = "", *, zoomed: bool = False) -> None:
        self._name, self._view, self._is_zoomed = name, view, zoomed

    def turn(self, by: int) -> None:
        stops = self.stops
        self.open(*stops[(self.place + by) % len(stops)])

    def show(self, view: str, *, zoomed: bool = False) -> None:
        """Turns to the page that is about a view, or else zooms in on it."""
        if view in WHY_PICTURES and not zoomed:
            self._picture = view
            self.open(WHY, view)
            return
        view = "layer" if view == "hidden" and not self._session.circuit else view  # a network's
        pages = [page for page in self.pages if view in page.views]
        if not zoomed and (page := next((page for page in pages if page.main == view), None)):
            self.open(page.name)
        elif pages:
            self.open(pages[0].name, view, zoomed=True)

    def zoom(self) -> None:
        """Zooms in on the page's next view. After its last, the whole page comes back."""
        page, lone = self.page, self.lone_view
        following = [*page.views, ""][page.views.index(lone) + 1 if lone else 0]
        self.open(page.name, following, zoomed=bool(following))
