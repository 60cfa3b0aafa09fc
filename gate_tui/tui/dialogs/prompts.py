"""The two small dialogs: one asks for a line, and one for a key."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import Static

from gate_tui.i18n import to_translate, tr
from gate_tui.text.lines import plain
from gate_tui.tui.dialogs.base import Action, Dialog, key
from gate_tui.tui.styling import content_of
from gate_tui.tui.widgets import Entry, Words, key_piece


class Prompt(Dialog):
    """An empty answer cancels."""

    DEFAULT_CLASSES = "over-the-run"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "answer", to_translate("confirm")),
        key("escape", "cancel", to_translate("cancel, as does an empty answer"), "esc"),
    ]

    def __init__(
        self,
        question: str,
        answered: Callable[[str], Dialog | None],
        text: str = "",
        help: str = "",
        above: Sequence[str] = (),
    ) -> None:
        """`above` has lines to read before typing."""
        super().__init__()
        self._above = above
        self._question, self._answered, self._help, self._entry = question, answered, help, Entry(text)

    def compose(self) -> ComposeResult:
        with Vertical(classes="frame") as frame:
            frame.border_title = content_of(plain(self._question), self.app.look)
            yield from map(Words, self._above)
            yield self._entry
            yield Words(self._help, "quiet", classes="note")
        yield self.key_bar()

    async def action_answer(self) -> None:
        if text := self._entry.value.strip():
            await self.attempt(lambda: self._answered(text))
        else:
            await self.action_cancel()


class Choice(NamedTuple):
    key: str  # one of those that Question binds
    label: str  # marked with `to_translate`
    action: Action | None  # None goes back


class Question(Dialog):
    DEFAULT_CLASSES = "over-the-run"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(key(each, f"choose({each!r})") for each in ("enter", "y", "n", "r", "w", "c", "o", "z")),
        key("backspace,escape,q", "cancel", to_translate("cancel")),
    ]

    def __init__(self, text: str, *choices: Choice, makes_way: bool = False) -> None:
        super().__init__()
        self.makes_way = makes_way
        self._text, self._choices = text, {choice.key: choice for choice in choices}

    @property
    def hints(self) -> list[Binding]:
        own = [key(each.key, f"choose({each.key!r})", each.label) for each in self._choices.values()]
        return own if "n" in self._choices else own + super().hints

    def compose(self) -> ComposeResult:
        with Vertical(classes="frame"):
            yield Words(self._text, "strong")
            pieces = (span for each in self.hints for span in key_piece(each, self.app.look)[0])
            yield Static(content_of(tuple(pieces), self.app.look), classes="note")
        yield self.key_bar()

    def note(self, text: str, role: str = "") -> None:
        self.query_one(Words).say(text, role)

    async def action_choose(self, pressed: str) -> None:
        if choice := self._choices.get(pressed):
            await (self.attempt(choice.action) if choice.action else self.action_cancel())


def expression_help() -> str:
    return tr("Such as (a OR b) AND NOT c, a·b' + c, or XOR. Tightest first: NOT, AND, XOR, OR.")
