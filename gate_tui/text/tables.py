"""Tables of text, aligned by terminal cells."""

from collections.abc import Container, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from rich.cells import cell_len

from gate_tui.i18n import tr
from gate_tui.text.lines import Box, Line, Span, plain, text_of
from gate_tui.text.palette import HIGHLIGHT
from gate_tui.text.theme import Look


class Column(NamedTuple):
    heading: str
    cells: Sequence[str]
    least: int = 0  # a width that spares the table from shifting as its numbers change
    need: int = 0  # columns of the highest need are dropped first; 0 never is
    role: str = ""


class Grid(NamedTuple):
    heading: Line
    rows: list[Line]
    kept: list[Column]  # those that there was room for
    ends: list[int]  # of each of those

    def column_at(self, place: int) -> Column | None:
        return next((column for column, end in zip(self.kept, self.ends, strict=True) if place < end), None)


def tabulated(columns: Sequence[Column], width: int, look: Look, most_gap: int = 3) -> Grid | None:
    """Aligns the columns to the right. Returns None if they cannot fit."""
    texts = [[look.text(text) for text in (column.heading, *column.cells)] for column in columns]
    widths = [max(column.least, *map(cell_len, cells)) for column, cells in zip(columns, texts, strict=True)]
    kept = list(range(len(columns)))
    while (spare := width - sum(widths[index] + 1 for index in kept) + 1) < 0:
        needless = max(reversed(kept), key=lambda index: columns[index].need)
        if not columns[needless].need:
            return None
        kept.remove(needless)
    gap = 1 + min(most_gap - 1, spare // max(1, len(kept)))
    sizes = {index: widths[index] + (gap if index != kept[0] else 0) for index in kept}
    heading, *rows = (
        tuple(
            (
                " " * (size - cell_len(texts[index][row])) + texts[index][row],
                columns[index].role if row else "quiet",
            )
            for index, size in sizes.items()
        )
        for row in range(len(texts[0]))
    )
    return Grid(heading, rows, [columns[index] for index in kept], list(accumulate(sizes.values())))


def table_lines(
    table: Grid | None, pointed: Container[int] = (), marks: Mapping[int, Span] = {}
) -> list[Line]:
    """Highlights some rows, and adds a mark after some, by their places. The pointer takes one cell."""
    if table is None:
        return [plain(tr("Too narrow for the table"))]
    lines = [((" ", ""), *table.heading)]
    # A row is known by its inputs, so those are what is highlighted.
    known_by = max(
        (place for place, column in enumerate(table.kept, 1) if column.role == "input"),
        default=len(table.kept),
    )
    for place, row in enumerate(table.rows):
        line = ((" ", ""), *row)
        if place in pointed:
            line = ((f"►{text_of(row[:known_by])}", HIGHLIGHT), *row[known_by:])
        lines.append((*line, (" ", ""), marks[place]) if place in marks else line)
    return lines


def window(total: int, room: int, focus: int, scroll: int = 0) -> range:
    """Chooses the rows to show. It turns a page at a time, since scrolling by one would redraw every row."""
    room = max(1, room)
    first = max(0, min(focus - focus % room + scroll, total - room))
    return range(first, min(total, first + room))


def position_in(shown: range, total: int, things: str) -> Line:
    if len(shown) == total:
        return ()
    return plain(
        tr(
            "{things} {first:,}-{last:,} of {total:,}",
            things=things,
            first=shown.start + 1,
            last=shown.stop,
            total=total,
        ),
        "quiet",
    )


def scrolled(box: Box, height: int, scroll: int) -> Box:
    if len(box.lines) <= height:
        return box
    shown = window(len(box.lines), height, 0, scroll)
    more = tr("↓ for the rest") if shown.stop < len(box.lines) else tr("↑ for the start")
    return Box(box.title, box.lines[shown.start : shown.stop], plain(more, "key"))
