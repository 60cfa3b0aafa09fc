"""Lines of styled text: measuring, fitting and wrapping them by terminal cells."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from rich.cells import cell_len, chop_cells, set_cell_size, split_graphemes

from gate_tui.maths.statement import MARK, Kind, Quantity, Statement, gap_after, say, unmarked
from gate_tui.text.palette import on
from gate_tui.text.theme import Look

Span: TypeAlias = tuple[str, str]  # text and role; the text is never read as markup
Line: TypeAlias = tuple[Span, ...]
Locator: TypeAlias = Callable[
    [int, int], object
]  # from a column and a row to what a click there means, or None

# Chinese has no spaces. It breaks between characters, but not before a closing mark or after an opening one.
CHINESE = "\u3001-\u30ff\u3400-\u9fff\uff01-\uff60\U00020000-\U0003ffff"
_OPENING, _CLOSING = "（【《「『“‘", "，。、；：！？）】》」』”’％\x14"
# Where a clause that is longer than a line may break, best first. None is inside a number.
_BREAKS = (
    re.compile(r"(?= [-+] [(\[\d\x11-\x13])|(?<=, )"),
    re.compile(
        f"(?<![{_OPENING}])(?:(?= )|(?<=[{CHINESE}])(?![,.;!?)])|(?<![ (])(?=[{CHINESE}]))(?! *[{_CLOSING}])"
    ),
    re.compile(r"(?<=[,×·*])"),
)
# Latin, Greek and the product's own symbols, each one cell wide.
_NARROW = re.compile("[ -~®-˿α-ω‖…₀-₉←-≥─-●]*")
_QUANTITY_ROLES = {quantity.value: quantity.name.lower() for quantity in Quantity}


class Box(NamedTuple):
    """What goes in a frame, and on its edges."""

    title: Line
    lines: Sequence[Line]
    footer: Line = ()
    at: Locator | None = None


def plain(text: str, role: str = "") -> Line:
    return ((text, role),)


def titled(title: str, lines: Sequence[Line], footer: Line = (), at: Locator | None = None) -> Box:
    return Box(plain(title, "title"), lines, footer, at)


def grounded(line: Line, ground: str) -> Line:
    return tuple((text, on(role, ground)) for text, role in line)


def clickable(pieces: Iterable[tuple[Line, object]]) -> tuple[Line, Locator]:
    """Joins pieces of a line, each with what a click on it means."""
    listed = list(pieces)

    def at(column: int, row: int) -> object:
        for line, target in listed:
            if 0 <= column < width_of(line):
                return target
            column -= width_of(line)
        return None

    return tuple(span for line, _ in listed for span in line), at


def indented(lines: Iterable[Line]) -> list[Line]:
    return [((" ", ""), *line) for line in lines]


def width_of(line: Line) -> int:
    text = text_of(line)
    return len(text) if _NARROW.fullmatch(text) else cell_len(text)


def cells_of(text: str) -> Sequence[str]:
    """Returns one entry a terminal cell. The second half of a wide character is empty."""
    if text.isascii() or _NARROW.fullmatch(text):
        return text
    graphemes, _ = split_graphemes(text)
    return [cell for start, end, size in graphemes if size for cell in (text[start:end], *[""] * (size - 1))]


def text_of(line: Line) -> str:
    return "".join([text for text, _ in line])


def adapted(line: Line, look: Look) -> Line:
    return tuple((look.text(text), role) for text, role in line) if look.ascii else line


def aligned(text: str, width: int, side: Literal["<", "^", ">"] = "<") -> str:
    """Pads text to a number of cells, as a format such as `<10` does to a number of characters."""
    return f"{text:{side}{max(0, width - cell_len(text) + len(text))}}"


def first_that_fits(options: Sequence[str], width: int, look: Look) -> str:
    """Returns the first option that fits, or else the last, cut short."""
    texts = [look.text(option) for option in options]
    return next((text for text in texts if cell_len(text) <= width), None) or shortened(
        texts[-1], width, look
    )


def shortened(text: str, width: int, look: Look) -> str:
    text = look.text(text)
    if cell_len(text) <= width:
        return text
    dots = look.text("…")
    return set_cell_size(text, max(0, width - len(dots))).rstrip() + dots[: max(0, width)]


def cropped(line: Line, width: int, look: Look) -> Line:
    """Cuts the line to `width` cells, ending in dots if anything was cut."""
    line = adapted(line, look)
    if width_of(line) <= width:
        return line
    dots = look.text("…")[: max(0, width)]
    spans, room = [], width - len(dots)
    for text, role in line:
        if room > 0:
            spans.append((text if cell_len(text) <= room else set_cell_size(text, room), role))
            room -= cell_len(text)
    return (*spans, (dots, ""))


def padded(line: Line, width: int, look: Look) -> Line:
    line = cropped(line, width, look)
    gap = width - width_of(line)
    return (*line, (" " * gap, "")) if gap > 0 else line


def spread(left: Line, right: Line, width: int, look: Look) -> Line:
    """Puts one at each end of a line. The left gives way."""
    right = cropped(adapted(right, look), width, look)
    return (*padded(left, width - width_of(right), look), *right)


def wrapped(statements: Iterable[Statement], width: int, look: Look) -> list[Line]:
    return [line for statement in statements for line in _coloured(statement, max(width, 8), look)]


@lru_cache(maxsize=64)
def _coloured(statement: Statement, width: int, look: Look) -> list[Line]:
    """Wraps a statement, and gives each marked quantity in it its own role."""
    lines, quantity = [], None
    for line in _wrapped(statement, width, look):
        spans = []
        for text, role in line:
            for place, part in enumerate(MARK.split(text)):
                if place % 2:
                    quantity = _QUANTITY_ROLES.get(part)
                elif part:
                    spans.append((part, quantity or role))
        lines.append(tuple(spans))
    return lines


def paragraph(text: str, width: int, look: Look, role: str = "") -> list[Line]:
    return wrapped([say(text, role=role)], width, look)


def _length(text: str) -> int:
    """Measures text that may have marks in it."""
    return width_of(plain(unmarked(text)))


def _wrapped(statement: Statement, width: int, look: Look) -> Iterator[Line]:
    line: list[Span] = [(" " * statement.indent, "")] if statement.indent else []
    used = statement.indent
    is_formula = statement.kind in (Kind.FORMULA, Kind.SUMMARY)
    hangs = statement.kind not in (Kind.MESSAGE, Kind.FLOWING) and (
        is_formula or len(statement.clauses) > 1 or statement.indent
    )
    hanging, breaks = (
        min(statement.indent + 3, width // 4) if hangs else 0,
        _BREAKS if is_formula else _BREAKS[1:],
    )
    for index, clause in enumerate(statement.clauses):
        gap = gap_after(statement.clauses[index - 1].text) if index else ""
        text = look.text(gap + clause.text)
        room = width - hanging + len(gap) if index and statement.kind is not Kind.FLOWING else width - used
        for piece in [text] if _length(text) <= room else _pieces(text, width - hanging, breaks):
            if used + _length(piece.rstrip()) > width and text_of(tuple(line)).strip():
                yield _trimmed(line)
                line, used, piece = [(" " * hanging, "")], hanging, piece.lstrip()
            if line and line[-1][1] == clause.role:
                line[-1] = (line[-1][0] + piece, clause.role)
            else:
                line.append((piece, clause.role))
            used += _length(piece)
    yield _trimmed(line)


def _pieces(text: str, width: int, breaks: Sequence[re.Pattern[str]]) -> Iterator[str]:
    if not breaks:
        yield from chop_cells(text, width)
        return
    for piece in breaks[0].split(text):
        yield from [piece] if _length(piece.strip()) <= width else _pieces(piece, width, breaks[1:])


def _trimmed(line: list[Span]) -> Line:
    return (*line[:-1], (line[-1][0].rstrip(), line[-1][1])) if line else ()


def framed(box: Box, width: int, height: int, look: Look) -> list[Line]:
    if width < 4 or height < 3:
        return [padded((), width, look)] * height
    inside = [*box.lines[: height - 2], *[()] * (height - 2 - len(box.lines))]
    return [
        _edge("┌", box.title, "┐", width, look),
        *(_between_sides(line, width, look) for line in inside),
        _edge("└", box.footer, "┘", width, look),
    ]


@lru_cache(maxsize=192)
def _between_sides(line: Line, width: int, look: Look) -> Line:
    side = (look.text("│"), "frame")
    return (side, *padded(line, width - 2, look), side)


@lru_cache(maxsize=64)
def _edge(left: str, label: Line, right: str, width: int, look: Look) -> Line:
    """A label is set off by spaces, unless it fills the edge, as a plot's ticks do."""
    label = adapted(label, look)
    if label and width_of(label) != width - 2:
        label = ((" ", ""), *cropped(label, width - 4, look), (" ", ""))
    rest = "─" * (width - 2 - width_of(label)) + right
    return ((look.text(left), "frame"), *label, (look.text(rest), "frame"))


def printed(line: Line, look: Look, styled: bool) -> str:
    """Returns the text to print, with escape sequences if `styled`."""
    codes = [look.sgr(role) if styled else "" for _, role in line]
    texts = [look.text(text) for text, _ in line]
    return "".join(
        f"\x1b[{code}m{text}\x1b[0m" if code else text for text, code in zip(texts, codes, strict=True)
    ).rstrip()
