"""The fewest bytes that turn one line of the screen into another."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

from gate_tui.text.lines import Line, cells_of, padded
from gate_tui.text.theme import INKS, Look

# A glyph and its style. A space's style is None, since it looks alike in any but reverse.
Cell: TypeAlias = tuple[str, str | None]

_JUMP_BYTES = 4


def patch(changes: Iterable[tuple[int, int, int, Line | None, Line]], look: Look) -> str:
    """Takes the column, row, width, old line (None if unknown) and new line of each change."""
    # Gathered by style, since moving the cursor is cheaper than changing colour.
    by_style: dict[str, list[str]] = {"": []}
    for left, top, width, old, new in changes:
        for style, column, text in _runs(old, new, width, look):
            by_style.setdefault(style, []).append(f"\x1b[{top + 1};{left + column + 1}H{text}")
    plain = "".join(by_style.pop(""))
    styled = "".join(f"\x1b[0;{style}m{''.join(runs)}" for style, runs in by_style.items())
    return plain + styled + ("\x1b[m" if styled else "")


@lru_cache(maxsize=96)
def _runs(old: Line | None, new: Line, width: int, look: Look) -> list[tuple[str, int, str]]:
    """Returns, for each style, the column of its first change and the text from there to its last."""
    cells = _cells(new, width, look)
    before = _cells(old, width, look) if old is not None else [None] * width
    # The right half of a wide character is written with its left.
    changed = [index for index in range(width) if cells[index] != before[index] and cells[index][0]]
    reverse = look.sgr("selected")
    # Spaces are written in whichever style is at hand.
    at_hand = (
        next((style for index in changed if (style := cells[index][1]) not in (None, reverse)), None) or ""
    )
    starts: dict[str, int] = {}
    cursors: dict[str, int] = {}
    texts: dict[str, str] = {}
    for column in changed:
        glyph, style = cells[column]
        if style is None:
            style = at_hand
        elif style != reverse:
            at_hand = style
        if style not in starts:
            starts[style], texts[style] = column, ""
        elif gap := cells[cursors[style] : column]:
            retyped = "".join([text for text, other in gap[:_JUMP_BYTES] if other is None or other == style])
            cheaper = len(retyped) == len(gap) and retyped.isascii() and style != reverse
            texts[style] += retyped if cheaper else f"\x1b[{len(gap)}C"
        texts[style] += glyph
        cursors[style] = column + 1 + (column + 1 < width and not cells[column + 1][0])
    return [(style, starts[style], text) for style, text in texts.items()]


@lru_cache(maxsize=96)
def _cells(line: Line, width: int, look: Look) -> list[Cell]:
    cells: list[Cell] = []
    for text, role in padded(line, width, look):
        style = look.sgr(role)
        blank = (" ", style if INKS[role].reverse else None)
        cells += [blank if glyph == " " else (glyph, style) for glyph in cells_of(text)]
    return (cells + [(" ", None)] * width)[:width]
