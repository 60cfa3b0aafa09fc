"""The keys, and how to read the screen."""

from itertools import zip_longest

from gate_tui.session.commands import MOVES, TOGGLES
from gate_tui.text.lines import Box, Line, padded, paragraph, plain
from gate_tui.text.tables import window
from gate_tui.text.theme import CROSS, Look
from gate_tui.tui.dialogs.base import Dialog

_KEY_NAMES = {"right": "→", "left": "←"}
_COLUMN = 37
_OTHER_KEYS = (
    ("g", "go to a step"),
    ("p", "play or pause"),
    ("+ -", "play faster, slower"),
    ("tab", "next view"),
    ("↑ ↓", "scroll a long view"),
    ("t", "edit table, points, weights"),
    ("a", "analysis, with proof"),
    ("i", "probe any input"),
    ("m", "practise the arithmetic"),
    ("N", "the next lesson"),
    ("w", "save"),
    ("s", "settings"),
    ("o", "open a scenario"),
    ("q", "quit (Ctrl+C too)"),
)
_READING = (
    "A neuron weighs its inputs, z = w·x + b. Its output y_pred is 1 if z is above 0; at z = 0 a tie rule "
    "decides. When that is not the target y_true, it updates the weights w and the bias b by the learning "
    "rate η. An epoch is one pass over the samples.",
    "On the plot ● should give 1, ○ should not, and % is both. {wrong} is wrong now and [ ] is this step's "
    "sample. The line is z = 0, the dots are the line before the step, and w points to the + side.",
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
        moves, toggles = (
            [
                (" ".join(_KEY_NAMES.get(key, key) for key in command.keys), command.help)
                for command in commands
            ]
            for commands in (MOVES, TOGGLES)
        )
        keys = [*moves, *_OTHER_KEYS[:3], *toggles, *_OTHER_KEYS[3:]]
        lines: list[Line] = [((f" {look.text(key):>8}  ", "key"), (text, "")) for key, text in keys]
        if width >= 2 * _COLUMN:
            half = (len(lines) + 1) // 2
            pairs = zip_longest(lines[:half], lines[half:], fillvalue=())
            lines = [(*padded(left, _COLUMN, look), *right) for left, right in pairs]
        for text in _READING:
            wrapped = paragraph(text.format(wrong=look.marker(CROSS)), min(width - 2, 100), look)
            lines += [(), *(((" ", ""), *line) for line in wrapped)]
        shown = window(len(lines), height, 0, self._scroll)
        self._scroll = shown.start
        more = plain("↓ for the rest", "key") if shown.stop < len(lines) else ()
        return Box(plain("Help", "title"), lines[shown.start : shown.stop], more)
