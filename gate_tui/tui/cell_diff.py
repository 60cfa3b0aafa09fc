"""Turns a frame that repaints whole lines into the few bytes that change only the cells that differ."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from itertools import compress, count, groupby
from operator import is_not, itemgetter
from typing import NamedTuple, TypeAlias

from gate_tui.text.lines import cells_of

# A glyph, and its parameters for "select graphic rendition". A space keeps only those that show.
Cell: TypeAlias = tuple[str, str]

MOVE = re.compile(r"\x1b\[(\d+);(\d+)H")
_SGR = re.compile(r"\x1b\[([\d;]*)m")
_CODE = re.compile(r"[34]8;5;\d+|\d+")
_UNKNOWN = ("?", "?")
_NOWHERE = (0, 0)
_JUMP_BYTES, _ERASE_BYTES = 3, 5
_BLANKS = re.compile(f" {{{2 * _ERASE_BYTES + 1},}}")


class _Run(NamedTuple):
    panel: int  # its left edge; going down one panel at a time keeps the moves short
    y: int
    x: int
    cells: list[str]


class CellDiff:
    """Remembers what the terminal shows."""

    def __init__(self, can_erase: bool = False) -> None:
        """A terminal that `can_erase` blanks a run of cells in the current background colour."""
        self._can_erase = can_erase
        self._rows: dict[int, list[Cell]] = defaultdict(list)

    def forget(self) -> None:
        self._rows.clear()

    def styled_rows(self) -> list[list[tuple[str, str]]]:
        """Returns each row that is shown, as texts with their styles."""
        rows = (
            [cell if cell != _UNKNOWN else (" ", "") for cell in self._rows[y][1:]]
            for y in sorted(self._rows)
        )
        return [
            [("".join(glyph for glyph, _ in cells), style) for style, cells in groupby(row, itemgetter(1))]
            for row in rows
        ]

    def changes(self, frame: str) -> str:
        """A frame is runs of styled text, each after a move of the cursor, and then a last move."""
        _, *parts = MOVE.split(frame)
        # Gathered by style, since moving the cursor is cheaper than changing colour.
        by_style: dict[str, list[_Run]] = defaultdict(list)
        for y, x, run in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            if new := _cells(run):
                self._compare(int(y), int(x), new, by_style)
        text, before, cursor = [], "", _NOWHERE
        for style in sorted(by_style, key=_grouping):
            text.append(_restyle(before, style))
            for run in sorted(by_style[style]):
                written, cells = self._written("".join(run.cells), len(run.cells), style)
                text += _move(cursor, (run.y, run.x)), written
                # At the right edge, terminals differ on where the cursor stays.
                cursor = (run.y, run.x + cells) if run.x + cells < len(self._rows[run.y]) else _NOWHERE
            before = style
        # An input method opens its window at the cursor. Otherwise it is left where it is, unseen.
        last = f"\x1b[{parts[-3]};{parts[-2]}H" if parts[-3:-1] != ["1", "1"] else ""
        return "".join(text) + _restyle(before, "") + last

    def _compare(self, y: int, x: int, new: list[Cell], by_style: dict[str, list[_Run]]) -> None:
        row, end = self._rows[y], x + len(new)
        row += [_UNKNOWN] * (end - len(row))
        old, row[x:end] = row[x:end], new
        changed = [index for index in compress(count(), map(is_not, new, old)) if new[index][0]]
        if not changed:
            return
        # A blank goes with the text before it, or else with the first that comes, if it looks the same in that style.
        style = next((new[index][1] for index in changed if new[index][0] != " "), "")
        blank, latest = _cells_in(style)[" "], dict[str, _Run]()
        cells, last = list[str](), -2
        for index in changed:
            if index == last + 1 and new[index] is blank:  # as across a tint, which is most of the cells
                cells.append(" ")
                last = index
                continue
            if new[index] is not blank and new[index][1] != style:
                style = new[index][1]
                blank = _cells_in(style)[" "]
            run = latest.get(style)
            gap = range(run.x - x + len(run.cells), index) if run else range(0)
            if not run or (gap and not _bridged(run.cells, gap, old, new, style)):
                run = latest[style] = _Run(x, y, x + index, [])
                by_style[style].append(run)
            cells, last = run.cells, index
            cells.append(new[index][0])
            if index + 1 < len(new) and not new[index + 1][0]:  # the right half of a wide character
                cells.append("")

    def _written(self, text: str, cells: int, style: str) -> tuple[str, int]:
        """Erases any long run of blanks. Also returns how far the cursor moves."""
        if cells < _ERASE_BYTES or not self._can_erase or "7" in _codes(style):
            return text, cells
        body = text.rstrip(" ")
        trailing = len(text) - len(body)
        if trailing < _ERASE_BYTES:
            body, trailing = text, 0
        body = _BLANKS.sub(lambda blanks: f"\x1b[{len(blanks[0])}X\x1b[{len(blanks[0])}C", body)
        return body + (f"\x1b[{trailing}X" if trailing else ""), cells - trailing


def _bridged(cells: list[str], gap: range, old: list[Cell], new: list[Cell], style: str) -> bool:
    """Types over a short gap in a run, if that spoils nothing. A cell that a later style will write may be blanked."""
    if len(gap) > _JUMP_BYTES:
        return False
    typed = []
    for index in gap:
        glyph, own = new[index]
        if glyph and glyph.isascii() and (own == style or (glyph, own) == (" ", _blank(style))):
            typed.append(glyph)
        elif glyph.strip() and new[index] != old[index] and _grouping(own) > _grouping(style):
            typed.append(" ")
        else:
            return False
    cells += typed
    return True


@lru_cache(maxsize=512)
def _move(start: tuple[int, int], end: tuple[int, int]) -> str:
    """Returns the shortest way to move the cursor. A vertical tab goes down without going to the margin."""
    down, across, direct = end[0] - start[0], end[1] - start[1], f"\x1b[{end[0]};{end[1]}H"
    if start == _NOWHERE:
        return direct
    sideways = min(
        f"\x1b[{-across}D" if across < 0 else direct,
        "\b" * -across if across <= 0 else f"\x1b[{across if across > 1 else ''}C",
        key=len,
    )
    return min(direct, ("\v" * down if down >= 0 else "\x1bM" * -down) + sideways, key=len)


@lru_cache(maxsize=128)
def _cells(run: str) -> list[Cell]:
    parts, cells = _SGR.split(run.rstrip("\n")), list[Cell]()
    for style, text in zip(["", *parts[1::2]], parts[::2], strict=True):
        if text:
            cells += map(_cells_in("" if style == "0" else style).__getitem__, cells_of(text))
    return cells


class _Cells(dict[str, Cell]):
    """The cells of one style, by glyph. Each is made once, so that cells can be compared by identity."""

    def __init__(self, style: str) -> None:
        self._style = style

    def __missing__(self, glyph: str) -> Cell:
        shown = _blank(self._style) if glyph == " " else self._style
        self[glyph] = (glyph, shown) if shown == self._style else _cells_in(shown)[glyph]
        return self[glyph]


_cells_in = cache(_Cells)


@lru_cache(maxsize=256)
def _codes(style: str) -> list[str]:
    return _CODE.findall(style)


@lru_cache(maxsize=256)
def _blank(style: str) -> str:
    """Returns the part of a style that shows on a space: its background, or all of it in reverse."""
    if style == _UNKNOWN[1] or "7" in _codes(style):
        return style
    return ";".join(code for code in _codes(style) if code.startswith("4"))


@lru_cache(maxsize=256)
def _grouping(style: str) -> tuple[str, bool, int, str]:
    """Orders the styles so that each differs little from the one before."""
    return _blank(style), "1" in _codes(style), len(_codes(style)), style


@lru_cache(maxsize=512)
def _restyle(old: str, new: str) -> str:
    """Sends only what is new, if nothing has to be turned off."""
    if old == new:
        return ""
    before, after = _codes(old), _codes(new)
    if {code[0] for code in before} <= {code[0] for code in after}:
        return f"\x1b[{';'.join(code for code in after if code not in before)}m"
    return f"\x1b[0;{new}m" if new else "\x1b[m"
