"""The teacher's first screen: the lines for the board, the students, and the keys that lead them."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen

from gate_tui.errors import Place, ScenarioError, printable
from gate_tui.i18n import to_translate, tr
from gate_tui.maths.notation import pretty
from gate_tui.maths.statement import say
from gate_tui.serve.leading import LONGEST_ANNOUNCEMENT, Leader
from gate_tui.serve.register import Member
from gate_tui.serve.teacher.standing import standings
from gate_tui.serve.teacher.tables import lessons_page, practice_summary, seats_page
from gate_tui.serve.teacher.watching import WatchScreen
from gate_tui.text.lines import Box, indented, plain, shortened, wrapped
from gate_tui.text.theme import Look
from gate_tui.training.titles import title_of
from gate_tui.tui.dialogs.base import Action, key, shown_keys
from gate_tui.tui.dialogs.chooser import Chooser, Item
from gate_tui.tui.dialogs.prompts import Choice, Prompt, Question
from gate_tui.tui.widgets import KeyBar, Lines, Panel, key_piece

if TYPE_CHECKING:
    from gate_tui.serve.teacher.app import TeacherApp

_HELP = {
    "choose(1)": to_translate("choose a seat"),
    "watch": to_translate("watch the chosen seat's screen"),
    "present": to_translate("present: every seat follows your run"),
    "ask": to_translate("ask the class for your run's next step"),
    "send": to_translate("send everyone to a lesson"),
    "announce": to_translate("send everyone a line of text"),
    "turn": to_translate("swap between the seats and the lessons solved"),
    "lower": to_translate("lower the chosen seat's hand"),
    "code": to_translate("show the chosen seat's return code"),
    "disconnect": to_translate("disconnect the chosen seat"),
    "save": to_translate("save the scores now"),
    "end": to_translate("end the class"),
}


class Menu(Chooser):
    DEFAULT_CLASSES = "over-the-run"


class ClassScreen(Screen[None], inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("down", "choose(1)", to_translate("choose"), "↓ ↑"),
        key("up", "choose(-1)"),
        key("pagedown", "scroll(1)"),
        key("pageup", "scroll(-1)"),
        key("w,enter", "watch", to_translate("watch")),
        key("p", "present", to_translate("present")),
        key("a,A", "ask", to_translate("ask")),
        key("l", "send", to_translate("lesson")),
        key("m", "announce", to_translate("message")),
        key("tab,shift+tab", "turn", to_translate("page")),
        key("h", "lower", to_translate("lower hand")),
        key("r", "code", to_translate("return code")),
        key("d", "disconnect", to_translate("disconnect")),
        key("s", "save", to_translate("save scores")),
        key("question_mark,colon", "keys", to_translate("keys"), "?"),
        key("q", "end", to_translate("end")),
    ]

    app: "TeacherApp"

    def __init__(self, leader: Leader, board: list[str]) -> None:
        super().__init__()
        self._leader, self._register, self._board = leader, leader.register, board
        self._chosen: Member | None = None
        self._latest, self._shows_code = say(), False
        self._pages = [seats_page, lessons_page]
        self._table = Panel(self._draw_table)
        self._register.log = partial(self.tell, role="quiet")

    def compose(self) -> ComposeResult:
        lines = [
            plain(f" {printable(line)}", "strong" if row < 2 else "") for row, line in enumerate(self._board)
        ]
        board = Lines(lambda *_: Box((), lines))
        board.styles.height = len(lines)
        yield board
        yield self._table
        yield Lines(self._draw_news, classes="news")
        hints = shown_keys(self.BINDINGS)
        release = key("q", "end", to_translate("release"))
        yield KeyBar(
            lambda: (hints[:-2], [hints[-2], release if self.app.presenter.is_presenting else hints[-1]])
        )

    def tell(self, text: str, role: str = "strong") -> None:
        self._latest = say(text, role=role)

    def action_choose(self, by: int) -> None:
        if members := [standing.member for standing in standings(self._leader)]:
            place = members.index(self._chosen) + by if self._chosen in members else 0
            self._choose(members[place % len(members)])

    def on_lines_pointed(self, event: Lines.Pointed) -> None:
        if isinstance(event.spot, Member):
            self._choose(event.spot)
            self.app.after_input()

    def _choose(self, member: Member) -> None:
        self._chosen, self._table.scrolled_by, self._latest = member, 0, say()
        self.hide_the_code()

    def action_code(self) -> None:
        """A code opens a seat, and this screen may be on the projector. So it is shown only until the next key."""
        self._shows_code = self._chosen is not None
        if not self._chosen:
            self.tell(tr("First choose a seat, with ↑ and ↓."))

    def hide_the_code(self) -> None:
        self._shows_code = False

    def action_scroll(self, pages: int) -> None:
        self._table.scroll_lines(pages * (self._table.size.height - 3))

    def action_turn(self) -> None:
        self._pages.reverse()
        self._table.scrolled_by = 0

    async def action_watch(self) -> None:
        if member := self._connected():
            await self.app.open_dialog(WatchScreen(self._leader, member))

    def action_lower(self) -> None:
        if member := self._connected():
            self._leader.set_hand(member, False)

    async def action_disconnect(self) -> None:
        def disconnect() -> None:
            if member and member.connection:
                member.connection.disconnect(to_translate("Your teacher disconnected you."))

        if member := self._connected():
            await self._confirm(tr("Disconnect {seat}?", seat=member), to_translate("disconnect"), disconnect)

    async def action_present(self) -> None:
        await self.app.present()

    async def action_ask(self) -> None:
        await self.app.present(asking=True)

    async def action_send(self) -> None:
        await self.app.open_dialog(self.scenario_menu(tr("Send everyone to"), self._send_to))

    def scenario_menu(self, title: str, chosen: Callable[[str], None]) -> Menu:
        """Lists what is served, starting on what most of the class has open."""
        tasks, members = self._register.tasks, self._register.present
        items = [
            Item(
                "",
                name,
                (
                    (f"{tasks.index(name) + 1 if name in tasks else '':>3} ", "quiet"),
                    (pretty(title_of(offer.title)), ""),
                ),
                partial(chosen, name),
            )
            for name, offer in sorted(self._register.offers.items(), key=lambda each: each[0] not in tasks)
        ]
        opened = [member.scenario for member in members]
        return Menu(title, items, tr("Type to search"), max(opened, key=opened.count, default=None))

    def _send_to(self, name: str) -> None:
        self.app.send_to(name)
        self.tell(
            tr(
                "Sent everyone to {name}. Those who join later go there too.",
                name=self._register.title_of(name),
            )
        )

    async def action_announce(self) -> None:
        def announce(text: str) -> None:
            if len(text) > LONGEST_ANNOUNCEMENT:
                cause = tr("that is over {n} characters", n=LONGEST_ANNOUNCEMENT)
                raise ScenarioError(Place("message"), cause, tr("Shorten it."))
            self._leader.announce(text)
            self.tell(tr("Sent: {text}", text=printable(text)))

        await self.app.open_dialog(Prompt(tr("Say to everyone"), announce))

    async def action_save(self) -> None:
        try:
            self.tell(tr("Saved {path}.", path=await self.app.keeper.save_scores()))
        except ScenarioError as error:
            self.tell(str(error), "wrong")

    async def action_keys(self) -> None:
        def soon(binding: Binding) -> None:
            self.app.call_later(self.app.click_on, binding, self)  # once this list has closed

        items = [
            Item(
                "",
                each.action,
                ((f"{each.key_display:<5}", "key"), (tr(_HELP[each.action]), "")),
                partial(soon, each),
            )
            for each in shown_keys(self.BINDINGS)
            if each.action in _HELP
        ]
        await self.app.open_dialog(Menu(tr("Your keys"), items, tr("Type to search")))

    async def action_end(self) -> None:
        if self.app.presenter.is_presenting:  # q releases the class first, as it does from the run
            await self.app.open_dialog(self.app.presenter.do_quit(""))
        elif self._register.present:
            await self._confirm(
                tr("End the class for everyone?"), to_translate("end the class"), self.app.exit
            )
        else:
            self.app.exit()

    def _connected(self) -> Member | None:
        if self._chosen and self._chosen.connection:
            return self._chosen
        self.tell(tr("First choose a connected seat, with ↑ and ↓."))
        return None

    async def _confirm(self, text: str, label: str, action: Action) -> None:
        await self.app.open_dialog(
            Question(text, Choice("y", label, action), Choice("n", to_translate("no"), None))
        )

    def _draw_news(self, width: int, height: int, look: Look) -> Box:
        lines = wrapped([self._latest], width - 2, look) if self._latest.clauses else []
        if member := self._chosen:
            name, code = shortened(member.name, width // 4, look), printable(member.record.return_code)
            if self._shows_code:
                chosen = plain(tr("The return code of {name} is {code}", name=name, code=code), "strong")
            else:
                keys = ("watch", "code", "lower", "disconnect") if member.connection else ("code",)
                pieces = [key_piece(each, look) for each in shown_keys(self.BINDINGS) if each.action in keys]
                chosen = (*plain(f"{name}:", "strong"), *(span for line, _ in pieces for span in line))
            lines = [chosen, *lines]
        summary = wrapped([say(practice_summary(self._register))], width - 2, look)
        return Box((), indented([*summary[: max(0, height - len(lines))], *lines]))

    def _draw_table(self, width: int, height: int, look: Look) -> Box:
        listed, scroll = standings(self._leader), self._table.scrolled_by
        return self._pages[0](listed, self._register, self._chosen, scroll, (width, height), look)
