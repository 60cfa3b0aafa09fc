"""The entries with which a list changes the app's language."""

from functools import partial

from gate_tui.i18n import language, languages, own_name_of, tr
from gate_tui.text.lines import plain
from gate_tui.tui.dialogs.base import Action, Dialog
from gate_tui.tui.dialogs.chooser import Item
from gate_tui.tui.terminal_app import TerminalApp


def language_items(app: TerminalApp, then: Action = lambda: None, indent: int = 0) -> list[Item]:
    """Returns one for each other language. The ASCII look has only English."""

    def choose(code: str) -> Dialog | None:
        app.change_language(code)
        return then()

    return [
        Item(
            tr("Language"),
            code,
            plain(" " * indent + own_name_of(code)),
            partial(choose, code),
            tr("Language"),
        )
        for code in languages()
        if code != language() and not app.look.ascii
    ]
