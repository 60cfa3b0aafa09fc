"""How printed figures look: colours that stay apart on white paper and for colour-blind readers, and fonts."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

import matplotlib.style
from matplotlib import font_manager
from matplotlib.colors import to_rgb

from gate_tui.errors import Place, ScenarioError
from gate_tui.maths.numbers import Number

INK = "#1a1a1a"
_COLOURS = {
    "quiet": "#6b6b6b",
    "note": "#00707a",
    "key": "#1565b0",
    "right": "#1b7a3d",
    "wrong": "#c81e1e",
    "error": "#c81e1e",
    "weight": "#9a6400",
    "input": "#1565b0",
    "positive": "#1565b0",
    "negative": "#d9700a",
    "third": "#1b8a5a",
    "fourth": "#8646b8",
}
MARKERS = {"●": "o", "○": "o", "■": "s", "▲": "^", "▼": "v", "?": "D"}
_FOR_OTHER_SCRIPTS = (
    "Noto Sans CJK SC",
    "Noto Sans CJK JP",
    "PingFang SC",
    "Microsoft YaHei",
    "WenQuanYi Micro Hei",
)
_LARGEST = 1e150


def colour_of(role: str) -> str:
    return _COLOURS.get(role, INK)


def tint_of(colour: str) -> tuple[float, float, float]:
    """Returns a region's colour. The first class's is far paler, so that the two differ in black and white too."""
    share = 0.07 if colour == _COLOURS["negative"] else 0.22
    red, green, blue = (1 - share * (1 - part) for part in to_rgb(colour))
    return red, green, blue


def fonts(first: str) -> list[str]:
    installed = _installed_fonts()
    return [first, "DejaVu Sans", *(name for name in _FOR_OTHER_SCRIPTS if name in installed)]


@cache
def _installed_fonts() -> set[str]:
    """matplotlib lists the fonts once, and so would never see one that is installed later."""
    manager = font_manager.fontManager
    logging.getLogger(font_manager.__name__).setLevel(logging.ERROR)  # a font with no bold is no matter
    if not any(font.name in _FOR_OTHER_SCRIPTS for font in manager.ttflist):
        for path in set(font_manager.findSystemFonts()) - {font.fname for font in manager.ttflist}:
            with suppress(OSError, RuntimeError):
                manager.addfont(path)
    return {font.name for font in manager.ttflist}


@contextmanager
def styled() -> Iterator[None]:
    """Sets aside the user's own matplotlib settings, so that a figure is the same everywhere."""
    settings: Any = {
        "text.parse_math": False,  # a $ in a name is just a $
        "font.family": fonts("DejaVu Sans"),
        "font.size": 11,
        "text.color": INK,
        "axes.titlesize": 10.5,
        "axes.titlelocation": "left",
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.formatter.useoffset": False,
        "xtick.labelsize": 10,
        "ytick.labelsize": 10,
        "legend.fontsize": 9.5,
        "legend.frameon": False,
        "pdf.fonttype": 42,  # so that the text can be searched and copied
        "svg.hashsalt": "gate-tui",
    }
    with matplotlib.style.context(["default", settings]):
        yield


def drawable(value: Number) -> float:
    if not -_LARGEST < value < _LARGEST:
        raise ScenarioError(Place("figure"), "the numbers are too large to draw", "Scale the inputs down.")
    return float(value)
