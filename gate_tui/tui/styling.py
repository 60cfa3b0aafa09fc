"""Carries a Look over to Textual: to our own lines, to the stylesheet, and to what stock widgets draw."""

from functools import cache, lru_cache

from rich.color import ANSI_COLOR_NAMES, ColorSystem, ColorType
from rich.color import Color as RichColor
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.content import Content
from textual.filter import LineFilter
from textual.strip import Strip

from gate_tui.text.lines import Line, adapted, cells_of, padded
from gate_tui.text.palette import COLOURS, SELECTED
from gate_tui.text.theme import Look

_BASIC_NAMES = {number: name for name, number in ANSI_COLOR_NAMES.items() if number < 8}
_NUMBERS = {RichColor.from_ansi(number).get_truecolor(): number for number in range(255, 15, -1)}
_SCROLLBAR_ENDS = str.maketrans(dict.fromkeys("▁▂▃▅▆▇", " "))  # which many fonts lack


@lru_cache(maxsize=512)
def strip_of(line: Line, width: int, look: Look) -> Strip:
    return Strip(
        [Segment(text, _style(role, look)) for text, role in padded(line, width, look) if text], width
    )


def content_of(line: Line, look: Look) -> Content:
    """Returns a line for a stock widget. Its text is never read as markup."""
    return Content.assemble(
        *(
            (text, f"{'bold ' if COLOURS[role].bold else ''}${role or 'plain'}")
            for text, role in adapted(line, look)
        )
    )


def css_variables(look: Look) -> dict[str, str]:
    """Names the palette's colours for the stylesheet."""
    variables = {name.replace(" ", "-") or "plain": _css(look.ink(name).colour) for name in COLOURS}
    for name, role in (("cursor", SELECTED), ("field", " on bar"), ("chosen", "strong on positive tint")):
        ink = look.ink(role)
        variables |= {f"{name}-text": _css(ink.colour), f"{name}-ground": _css(ink.ground)}
    return variables | {"highlight": "bold" if look.colours == 256 else "bold reverse"}


class Fitting(LineFilter):
    """Keeps what stock widgets draw within the terminal's characters and colours."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            Segment(self._text(text), style and _fitted(style, self._look)) for text, style, _ in segments
        ]

    def _text(self, text: str) -> str:
        text = text.translate(_SCROLLBAR_ENDS)
        if text.isascii() or not self._look.ascii:
            return text
        return "".join(self._look.text(cell)[:1] or " " for cell in cells_of(text))


@cache
def _style(role: str, look: Look) -> Style | None:
    ink = look.ink(role)
    colour, ground = (None if number is None else RichColor.from_ansi(number) for number in ink[:2])
    return Style(color=colour, bgcolor=ground, bold=ink.bold or None, reverse=ink.reverse or None) or None


def _css(number: int | None) -> str:
    if number is None:
        return "ansi_default"
    return f"ansi_{_BASIC_NAMES[number]}" if number < 8 else RichColor.from_ansi(number).get_truecolor().hex


@lru_cache(maxsize=256)
def _fitted(style: Style, look: Look) -> Style:
    def within(colour: RichColor | None) -> RichColor | None:
        if colour is None or colour.is_default or not look.colours:
            return None
        if colour.type is not ColorType.TRUECOLOR:
            return colour
        if look.colours < 256:
            return None
        number = _NUMBERS.get(colour.get_truecolor())
        return RichColor.from_ansi(number) if number else colour.downgrade(ColorSystem.EIGHT_BIT)

    return Style(
        color=within(style.color),
        bgcolor=within(style.bgcolor),
        bold=style.bold or None,
        reverse=style.reverse or None,
        meta=style.meta,
    )
