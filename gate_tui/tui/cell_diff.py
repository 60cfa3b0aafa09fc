"""Turns a frame that repaints whole lines into the few bytes that change only the cells that differ."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import Any, TypeAlias

from gate_tui.text.lines import cells_of

# A glyph, and its parameters for "select graphic rendition". A space keeps only those that show.
Cell: TypeAlias = tuple[str, str]

MOVE = re.compile(r"\x1b\[(\d+);(\d+)H")
_SGR = re.compile(r"\x1b\[([\d;]*)m")
_CODE = re.compile(r"[34]8;5;\d+|\d+")
_UNKNOWN = ("?", "?")
_JUMP_BYTES, _ERASE_BYTES = 4, 9
_LAST_JUMP = re.compile(r"\x1b\[\d+C$")
_BLANKS = re.compile(f" {{{_ERASE_BYTES},}}")


class CellDiff:
    """Remembers what the terminal shows."""

    def __init__(self, can_erase: bool = False) -> None:
        """A terminal that `can_erase` blanks a run of cells in the current background colour."""
        self._can_erase = can_erase
        self._rows: dict[int, list[Cell]] = defaultdict(list)
        self._cursor: tuple[int, int] | None = None

    def forget(self) -> None:
        self._rows.clear()

    def changes(self, frame: str) -> str:
        """A frame is runs of styled text, each after a move of the cursor, and then a last move."""
        _, *parts = MOVE.split(frame)
        # Gathered by style, since moving the cursor is cheaper than changing colour.
        by_style: dict[str, list[list[Any]]] = defaultdict(list)
        for y, x, run in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            if new := _cells(run):
                self._compare(int(y), int(x), new, by_style)
        self._cursor, text, before = None, [], ""
        for style in sorted(by_style, key=_grouping):
            text.append(_restyle(before, style))
            text += [self._write(y, x, run, style) for y, x, run in by_style[style]]
            before = style
        # An input method opens its window at the cursor. Otherwise it is left where it is, unseen.
        cursor = f"\x1b[{parts[-3]};{parts[-2]}H" if parts[-3:-1] != ["1", "1"] else ""
        return "".join(text) + _restyle(before, "") + cursor

    def _compare(self, y: int, x: int, new: list[Cell], by_style: dict[str, list[list[Any]]]) -> None:
        row, end = self._rows[y], x + len(new)
        row += [_UNKNOWN] * (end - len(row))
        old, row[x:end] = row[x:end], new
        if old == new:
            return
        style, last = "?", 0
        # The right half of a wide character is empty, and is written with its left.
        for index in [index for index, cell in enumerate(new) if cell != old[index] and cell[0]]:
            glyph, own = new[index]
            blank = _blank(style)
            if own == style or (glyph == " " and own == blank):
                gap = new[last + 1 : index]
                if not gap or (
                    len(gap) <= _JUMP_BYTES
                    and all(each == (" ", blank) or (each[1] == style and each[0].isascii()) for each in gap)
                ):
                    run = by_style[style][-1]
                    run[2] += "".join([text for text, _ in gap]) + glyph
                else:
                    by_style[style].append([y, x + index, glyph])
            else:
                style = own
                by_style[style].append([y, x + index, glyph])
            last = index

    def _write(self, y: int, x: int, text: str, style: str) -> str:
        move = f"\x1b[{y};{x}H"
        if self._cursor and self._cursor[0] == y and x >= self._cursor[1]:
            move = f"\x1b[{x - self._cursor[1]}C" if x > self._cursor[1] else ""
        # Some terminals draw symbols wider than they should, so only ASCII is trusted to move the cursor.
        self._cursor = (y, x + len(text)) if text.isascii() else None
        if not self._can_erase or len(text) < _ERASE_BYTES or "7" in _codes(style):
            return move + text
        text = _BLANKS.sub(lambda blanks: f"\x1b[{len(blanks[0])}X\x1b[{len(blanks[0])}C", text)
        if text.endswith("C") and (last := _LAST_JUMP.search(text)):
            text, self._cursor = text[: last.start()], None
        return move + text


@lru_cache(maxsize=512)
def _cells(run: str) -> list[Cell]:
    parts, cells = _SGR.split(run.rstrip("\n")), list[Cell]()
    for style, text in zip(["", *parts[1::2]], parts[::2], strict=True):
        if text:
            cells += _styled(text, "" if style == "0" else style)
    return cells


@lru_cache(maxsize=2048)
def _styled(text: str, style: str) -> list[Cell]:
    blank = " ", _blank(style)
    return [blank if glyph == " " else (glyph, style) for glyph in cells_of(text)]


@lru_cache(maxsize=256)
def _codes(style: str) -> list[str]:
    return _CODE.findall(style)


@lru_cache(maxsize=256)
def _blank(style: str) -> str:
    """Returns the part of a style that shows on a space: its background, or all of it in reverse."""
    if style == _UNKNOWN[1] or "7" in _codes(style):
        return style
    return ";".join(code for code in _codes(style) if code.startswith("4"))


def _grouping(style: str) -> tuple[str, bool, str]:
    """Orders the styles so that each differs little from the one before."""
    return _blank(style), "1" in _codes(style), style


@lru_cache(maxsize=512)
def _restyle(old: str, new: str) -> str:
    """Sends only what is new, if nothing has to be turned off."""
    if old == new:
        return ""
    before, after = _codes(old), _codes(new)
    if {code[0] for code in before} <= {code[0] for code in after}:
        return f"\x1b[{';'.join(code for code in after if code not in before)}m"
    return f"\x1b[0;{new}m" if new else "\x1b[m"
