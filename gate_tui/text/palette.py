"""The colour of each role of text.

A role names a colour. It may add a ground, as in "wrong on bar". A `chip` is a solid block of its ground's colour.
"""

from typing import NamedTuple


class Colour(NamedTuple):
    """Numbers among the terminal's 256 colours. None is the terminal's own text colour."""

    dark: int | None  # for a dark background
    light: int | None
    either: int | None = None  # a mid-tone, for a background that is not known
    basic: int | None = None  # among the eight; black, white and yellow are unreadable on some backgrounds
    bold: bool = False


COLOURS = {
    "": Colour(None, None),
    "strong": Colour(None, None, bold=True),
    "title": Colour(None, None, bold=True),
    "quiet": Colour(247, 241, 244),
    "frame": Colour(240, 249, 244),
    "note": Colour(116, 30, 31, 6),
    "key": Colour(75, 26, 33, 6, bold=True),
    "right": Colour(114, 28, 29, 2, bold=True),
    "wrong": Colour(203, 160, 197, 1, bold=True),
    "blank": Colour(75, 26, 33, 6),
    # The three quantities of the arithmetic
    "weight": Colour(221, 94, 136, 5),
    "input": Colour(117, 25, 33, 6),
    "error": Colour(203, 160, 197, 1, bold=True),
    # The classes, and the tint of each one's region
    "positive": Colour(117, 25, 33, 6),
    "negative": Colour(215, 166, 166, 5, bold=True),
    "third": Colour(114, 28, 34, 2, bold=True),
    "fourth": Colour(183, 91, 135, 3, bold=True),
    "positive tint": Colour(24, 153, 67, 6),
    "third tint": Colour(22, 194, 65, 2),
    "fourth tint": Colour(54, 225, 97, 3),
    "line": Colour(39, 32),
    # Grounds
    "bar": Colour(237, 253),
    # Text on a ground needs a colour of its own, since the terminal's may not read there.
    "text": Colour(254, 234),
    "chip": Colour(16, 231, bold=True),
}
SELECTED, HIGHLIGHT = "chip on key", "strong on bar"


def on(role: str, ground: str) -> str:
    """Returns the role on that ground, unless it has one of its own."""
    return role if " on " in role or not ground else f"{role} on {ground}"
