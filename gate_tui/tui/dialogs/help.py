"""The keys, and how to read the screen."""

from itertools import zip_longest

from gate_tui.i18n import to_translate, tr
from gate_tui.session.commands import COMMANDS
from gate_tui.text.lines import Box, Line, indented, padded, paragraph, plain
from gate_tui.text.tables import window
from gate_tui.text.theme import CROSS, Look
from gate_tui.tui.dialogs.base import Dialog

_COLUMN = 37
_READING = (
    to_translate(
        "A neuron weighs its inputs, z = w·x + b. Its output y_pred is 1 if z is above 0; at z = 0 a tie rule "
        "decides. When that is not the target y_true, it updates the weights w and the bias b by the learning "
        "rate η. An epoch is one pass over the samples."
    ),
    to_translate(
        "On the plot ● should give 1, ○ should not, and % is both. {wrong} is wrong now and [ ] is this step's "
        "sample. The line is z = 0, the dots are the line before the step, and w points to the + side."
    ),
)


class Help(Dialog):
    hints = (("↑ ↓", "scroll"), ("any other key", "close"))

    def __init__(self) -> None:
        self._scroll = 0

    def press(self, key: str) -> Dialog | None:
        if key not in ("up", "down"):
            return None
        self._scroll += 1 if key == "down" else -1
        return self

    def box(self, width: int, height: int, look: Look) -> Box:
        keys = [
            (" ".join(each.key_names), tr(each.help)) for each in COMMANDS.values() if each.keys and each.help
        ]
        lines: list[Line] = [((f" {look.text(key):>8}  ", "key"), (text, "")) for key, text in keys]
        if width >= 2 * _COLUMN:
            half = (len(lines) + 1) // 2
            pairs = zip_longest(lines[:half], lines[half:], fillvalue=())
            lines = [(*padded(left, _COLUMN, look), *right) for left, right in pairs]
        for text in _READING:
            wrapped = paragraph(tr(text, wrong=look.marker(CROSS)), min(width - 2, 100), look)
            lines += [(), *indented(wrapped)]
        shown = window(len(lines), height, 0, self._scroll)
        self._scroll = shown.start
        more = plain(tr("↓ for the rest"), "key") if shown.stop < len(lines) else ()
        return Box(plain(tr("Help"), "title"), lines[shown.start : shown.stop], more)
