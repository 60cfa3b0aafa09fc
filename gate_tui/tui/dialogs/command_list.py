"""The searchable list of every command, page and panel."""

from collections.abc import Callable, Iterator
from functools import partial

from gate_tui.i18n import tr, tr_name
from gate_tui.session.commands import TOPICS, Where
from gate_tui.text.lines import Line, aligned
from gate_tui.tui.controls import Controls
from gate_tui.tui.dialogs.base import Dialog
from gate_tui.tui.dialogs.chooser import Chooser, Item
from gate_tui.tui.dialogs.languages import language_items
from gate_tui.views.catalogue import VIEW_TITLES

_KEY_WIDTH = 8


class CommandList(Chooser):
    DEFAULT_CLASSES = "over-the-run"
    makes_way = True

    def __init__(self, controls: Controls, obey: Callable[[str, str], Dialog | None]) -> None:
        """`obey` takes a command's word and its key."""
        close = Item(tr("This list"), "close", _line("esc", tr("close this list")), lambda: None)
        items = [
            *_commands(controls, obey),
            *_places(controls),
            *language_items(self.app, indent=_KEY_WIDTH),
            close,
        ]
        super().__init__(tr("Commands"), items, tr("Type to search"))


def _commands(controls: Controls, obey: Callable[[str, str], Dialog | None]) -> Iterator[Item]:
    """Those of the place where the user is come first."""
    for topic, commands in sorted(TOPICS.items(), key=lambda topic: topic[1][0].where is Where.ANYWHERE):
        for command in commands:
            if command.word != "commands" and controls.is_offered(command.word):
                action = partial(obey, command.word, (command.every_key or [""])[0])
                yield Item(
                    tr(topic),
                    command.word,
                    _line(command.key_label, tr(command.help)),
                    action,
                    command.hint and tr(command.hint),
                )


def _places(controls: Controls) -> Iterator[Item]:
    navigation = controls.navigation
    for page in navigation.pages:
        text = tr("the {name} page", name=tr(page.title))
        yield Item(tr("Go to"), tr(page.title), _line("", text), partial(navigation.open, page.name))
    for view in dict.fromkeys(
        view for page in navigation.pages for view in page.views if view in VIEW_TITLES
    ):
        yield Item(
            tr("Zoom in on"),
            f"{view} view",
            _line("", tr(VIEW_TITLES[view])),
            partial(navigation.show, view, zoomed=True),
            "zoom",
        )


def _line(keys: str, text: str) -> Line:
    return (aligned(tr_name(keys), _KEY_WIDTH), "key"), (text, "")
