"""What every dialog is, and the two small ones that fit in the banner."""

from collections.abc import Callable, Mapping, Sequence

from rich.cells import cell_len
from textual.geometry import Region, Size

from gate_tui.errors import printable
from gate_tui.maths.statement import say
from gate_tui.scene import Scene
from gate_tui.text.lines import Box, Line, adapted, cropped, plain, width_of
from gate_tui.text.theme import Look
from gate_tui.tui import layout
from gate_tui.tui.bars import Hint, banner_lines

_LONGEST_ENTRY = 100_000


class Dialog:
    hints: Sequence[Hint] = ()
    behind: "Dialog | None" = None  # stays in view, and comes back if this is cancelled
    is_first_screen = False  # there is no run behind it yet
    error = ""  # from the last key; the app sets it when that raised ScenarioError

    def press(self, key: str) -> "Dialog | None":
        """Takes a key's name or a printable character. Returns the dialog to show next."""
        raise NotImplementedError

    def paste(self, text: str) -> None:
        """Ignored where there is nowhere to type."""

    def box(self, width: int, height: int, look: Look) -> Box | None:
        """Returns its contents, if it is a dialog that fills the screen."""
        return None

    def boxes(self, scene: Scene, size: Size, look: Look) -> dict[Region, Box] | None:
        """Returns its panels, or None to leave the run in view."""
        area = layout.body(size)
        if box := self.box(area.width - 2, area.height - 2, look):
            return {area: box}
        return self.behind.boxes(scene, size, look) if self.behind else None

    def banner(self, width: int, rows: int, look: Look) -> list[Line]:
        return banner_lines([say(self.error, role="wrong")], width, rows, look)


class Entry:
    """A line of text being typed. The first character typed replaces a value that is still selected."""

    def __init__(self, text: str = "") -> None:
        self.text = text
        self._cursor = len(text)
        self._selected = bool(text)

    def press(self, key: str) -> None:
        moves = {"left": self._cursor - 1, "right": self._cursor + 1, "home": 0, "end": len(self.text)}
        if key in moves:
            self._cursor = max(0, min(moves[key], len(self.text)))
        elif key == "backspace":
            self._replace(max(0, self._cursor - 1), self._cursor, "")
        elif key == "delete":
            self._replace(self._cursor, self._cursor + 1, "")
        elif key == "ctrl+u":
            self._replace(0, len(self.text), "")
        elif key == "space" or len(key) == 1:
            self.insert(" " if key == "space" else key)
        self._selected = False

    def insert(self, text: str) -> None:
        start, end = (0, len(self.text)) if self._selected else (self._cursor, self._cursor)
        self._replace(start, end, printable(text[: max(0, _LONGEST_ENTRY - len(self.text))]))
        self._selected = False

    def line(self, width: int, look: Look) -> Line:
        if self._selected:
            return cropped(plain(self.text, "selected"), width, look)
        before, after = (
            look.text(self.text[max(0, self._cursor - width) : self._cursor]),
            self.text[self._cursor :],
        )
        while before and cell_len(before) > width - 2:
            before = before[1:]
        line = (before, ""), (look.text(after[:1] or " "), "selected")
        return (*line, *cropped(plain(after[1:width]), width - width_of(line), look))

    def _replace(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[end:]
        self._cursor = start + len(text)


def prompt_lines(
    question: str, entry: Entry, error: str, help: str, width: int, rows: int, look: Look
) -> list[Line]:
    asked = adapted(((f" {question} ", "strong"),), look)
    note = say(error or help, role="wrong" if error else "quiet")
    return [
        (*asked, *entry.line(width - len(asked[0][0]), look)),
        *banner_lines([note], width, rows - 1, look),
    ]


class Prompt(Dialog):
    """Asks for one line. An empty answer cancels."""

    hints = (("enter", "confirm, or cancel if empty"),)

    def __init__(
        self,
        question: str,
        answered: Callable[[str], Dialog | None],
        text: str = "",
        help: str = "",
        behind: Dialog | None = None,
    ) -> None:
        self._question, self._answered, self._help = question, answered, help
        self._entry, self.behind = Entry(text), behind

    def press(self, key: str) -> Dialog | None:
        if key == "escape":
            return self.behind
        if key == "enter":
            return self._answered(self._entry.text.strip()) if self._entry.text.strip() else self.behind
        self._entry.press(key)
        return self

    def paste(self, text: str) -> None:
        self._entry.insert(text)

    def banner(self, width: int, rows: int, look: Look) -> list[Line]:
        return prompt_lines(self._question, self._entry, self.error, self._help, width, rows, look)


class Question(Dialog):
    """Offers a few keys, each with a name and an action."""

    def __init__(
        self, text: str, answers: Mapping[Hint, Callable[[], Dialog | None]], behind: Dialog | None = None
    ) -> None:
        self._text, self._answers, self.behind = text, answers, behind
        self.hints = (*answers, *([] if "n" in dict(answers.keys()) else [("backspace", "cancel")]))

    def press(self, key: str) -> Dialog | None:
        for (answer, _), action in self._answers.items():
            if key == answer:
                return action()
        return self.behind if key in ("backspace", "escape", "q") else self

    def banner(self, width: int, rows: int, look: Look) -> list[Line]:
        return banner_lines(
            [say(self.error or self._text, role="wrong" if self.error else "strong")], width, rows, look
        )
