"""Carries a Look over to Textual: to our own lines, to the stylesheet, and to what stock widgets draw."""

from functools import cache, lru_cache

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

# The stylesheet's colours only stand for these roles, as a text colour or as a ground. The filter puts in the look's
# own, so a change of look needs no new stylesheet.
_ROLES = {name.replace(" ", "-"): name for name in COLOURS if name} | {
    "cursor": SELECTED,
    "field": " on bar",
    "chosen": "strong on positive tint",
}
_STAND_INS = {name: Color(1, 2, place) for place, name in enumerate(_ROLES)}
_ROLE_OF = {colour.rgb: _ROLES[name] for name, colour in _STAND_INS.items()}
CSS_VARIABLES = {name: colour.hex for name, colour in _STAND_INS.items()} | {"plain": "ansi_default"}
_SCROLLBAR_ENDS = str.maketrans(dict.fromkeys("▁▂▃▅▆▇", " "))  # which many fonts lack


@lru_cache(maxsize=192)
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
    colour, ground = _colour(ink.colour), _colour(ink.ground)
    return Style(color=colour, bgcolor=ground, bold=ink.bold or None, reverse=ink.reverse or None) or None


def _colour(number: int | None) -> RichColor | None:
    return None if number is None else RichColor.from_ansi(number)


@lru_cache(maxsize=256)
def _fitted(style: Style, look: Look) -> Style:
    """A colour that is no stand-in is our own, seen through a dialog, or else a stock one that is dropped."""
    text, ground = (
        _ROLE_OF.get(each.triplet) if each and each.triplet else None for each in (style.color, style.bgcolor)
    )
    own = [
        each if each and each.number is not None and look.colours else None
        for each in (style.color, style.bgcolor)
    ]
    is_highlight = ground in (_ROLES["cursor"], _ROLES["chosen"])
    return Style(
        color=_colour(look.ink(text).colour) if text else own[0],
        bgcolor=_colour(look.ink(ground).ground) if ground else own[1],
        bold=style.bold or None,
        reverse=style.reverse or (is_highlight and look.colours < 256) or None,
        meta=style.meta,
    )
