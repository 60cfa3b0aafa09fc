"""A list to choose from, in groups, which typing narrows down."""

from collections.abc import Sequence
from itertools import groupby
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from gate_tui.i18n import to_translate, tr
from gate_tui.text.lines import Line, plain, text_of
from gate_tui.tui.dialogs.base import Action, Dialog, key
from gate_tui.tui.styling import content_of
from gate_tui.tui.widgets import Entry


class Item(NamedTuple):
    group: str
    name: str  # typing all of it puts the item first
    line: Line
    action: Action
    keywords: str = ""  # searched too
    is_listed: bool = True  # otherwise only a search finds it


class Chooser(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("down,tab", "move('cursor_down')", to_translate("choose"), "↓ ↑"),
        key("up,shift+tab", "move('cursor_up')"),
        key("pagedown", "move('page_down')"),
        key("pageup", "move('page_up')"),
        key("enter", "choose", to_translate("do it")),
        key("escape", "cancel", to_translate("close"), "esc"),
    ]

    def __init__(
        self, title: str, items: Sequence[Item], placeholder: str = "", first: str | None = None
    ) -> None:
        """Without a placeholder, it has no search. `first` names the item to start on."""
        super().__init__()
        self._title, self._items, self._listed = title, items, list[Item | None]()
        self.entry, self._list = Entry(placeholder=placeholder), OptionList(markup=False)
        self._list.can_focus, self._first = False, first

    @property
    def chosen(self) -> Item | None:
        return None if self._list.highlighted is None else self._listed[self._list.highlighted]

    def compose(self) -> ComposeResult:
        yield self.listing()
        yield self.key_bar()

    def listing(self) -> Vertical:
        frame = Vertical(*([self.entry] if self.entry.placeholder else []), self._list, classes="frame")
        frame.border_title = content_of(plain(self._title), self.app.look)
        return frame

    def on_mount(self) -> None:
        self._fill("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._fill(event.value.strip())

    def on_option_list_option_selected(self) -> None:
        self.app.call_later(self.app.click_on, key("enter", "choose"), self)

    def matches(self, typed: str) -> list[Item]:
        """Returns the items that have every word, with the best first."""
        typed_words, start = typed.casefold().split(), typed.casefold()
        found = [
            item
            for item in self._items
            if (typed or item.is_listed)
            and all(
                word in f"{item.name} {text_of(item.line)} {item.keywords}".casefold() for word in typed_words
            )
        ]
        return sorted(
            found,
            key=lambda item: (
                item.name.casefold() != start,
                not item.name.casefold().startswith(start),
                start not in text_of(item.line).casefold(),
            ),
        )

    async def action_move(self, how: str) -> None:
        await self._list.run_action(how)
        if self.chosen is next(filter(None, self._listed), None):
            self._list.scroll_home(animate=False)  # to show the first heading too

    async def action_choose(self) -> None:
        if item := self.chosen:
            await self.attempt(item.action)

    def _fill(self, typed: str) -> None:
        look, self._listed = self.app.look, []
        options = []
        for group, items in groupby(self.matches(typed), lambda item: "" if typed else item.group):
            if group:
                options.append(Option(content_of(plain(group, "key"), look), disabled=True))
                self._listed.append(None)
            for item in items:
                options.append(Option(content_of(((" ", ""), *item.line), look)))
                self._listed.append(item)
        self._list.set_options(
            options or [Option(content_of(plain(tr("Nothing matches."), "quiet"), look), disabled=True)]
        )
        places: dict[str | None, int] = {
            item.name: index for index, item in reversed(list(enumerate(self._listed))) if item
        }
        self._list.highlighted = places.get(
            None if typed else self._first, min(places.values(), default=None)
        )
