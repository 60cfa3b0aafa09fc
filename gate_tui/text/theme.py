"""What a terminal can show: its characters and its colours."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from gate_tui.text.palette import COLOURS

Colours: TypeAlias = Literal[0, 8, 256]
Background: TypeAlias = Literal["dark", "light"]

CROSS, TICK = "×", "✓"
CANNOT_DRAW = ("dumb", "unknown")  # the values of TERM that get line mode
_PLAIN_TERMINALS = re.compile(r"linux|vt\d+|ansi|cons25|dumb|unknown")
_IN_ASCII = str.maketrans(
    dict(zip("₀₁₂₃₄₅₆₇₈₉×·≈─│┌┐└┘●○■►◄▲▼░█▀▄↑↓", '0123456789*.~-|++++#o*><^v:#"_^v', strict=True))
    | {
        "→": "->",
        "←": "<-",
        "η": "eta",
        "θ": "theta",
        "≠": "!=",
        "≥": ">=",
        "≤": "<=",
        "±": "+/-",
        "…": "...",
    }
    | {
        "‖": "||",
        "²": "^2",
        "γ": "gamma",
        "Σ": "sum",
        "α": "alpha",
        "δ": "d",
        "Δ": "d",
        "σ": "sigmoid",
        "½": "0.5*",
    }
    | dict.fromkeys("┬┴┤├┼", "+")
    | dict.fromkeys("║╔╗╚╝╦╩╠╣╬", "#")
    | {"═": "=", "◊": "@", "✓": "*", "√": "sqrt "}
)
# Any other Greek letter that a rule may use is spelled out, if it stands alone and so is no part of a word.
GREEK = dict(zip("βεκλμπρτφψω", "beta epsilon kappa lambda mu pi rho tau phi psi omega".split(), strict=True))  # noqa: SIM905
LONE_GREEK = rf"(?<![^\W\d_])[{''.join(GREEK)}](?![^\W\d_])"
_PRODUCT_DOT = re.compile(r"(?<=\S)·(?=\S)|(?<=[ηδ])(?=[xδΣ])")


class Ink(NamedTuple):
    """A role, as one terminal shows it."""

    colour: int | None = None
    ground: int | None = None
    bold: bool = False
    reverse: bool = False


class Look(Struct, frozen=True, cache_hash=True):
    ascii: bool = False
    braille: bool = False
    colours: Colours = 256
    background: Background | None = None  # None until it is known
    styled: bool = True  # it has bold and reverse, at least

    @property
    def can_tint(self) -> bool:
        return self.colours == 256 and not self.ascii

    def text(self, text: str) -> str:
        return _in_ascii(text) if self.ascii and not text.isascii() else text

    def marker(self, glyph: str) -> str:
        """In ASCII, × is * in a sum, but X as the mark of something wrong."""
        return "X" if self.ascii and glyph == CROSS else glyph

    @lru_cache(maxsize=512)  # noqa: B019
    def ink(self, role: str) -> Ink:
        name, _, ground_name = role.partition(" on ")
        colour, ground = COLOURS[name], COLOURS[ground_name]
        if self.colours < 256:
            basic = (ground if name == "chip" else colour).basic if self.colours else None
            return Ink(basic, bold=colour.bold, reverse=name == "chip")
        if not ground_name:
            return Ink(getattr(colour, self.background or "either"), bold=colour.bold)
        shade = self.background or "dark"
        return Ink(
            getattr(colour if colour.dark else COLOURS["text"], shade), getattr(ground, shade), colour.bold
        )

    @lru_cache(maxsize=128)  # noqa: B019
    def sgr(self, role: str) -> str:
        """Returns the role's parameters for the terminal's "select graphic rendition" sequence."""
        ink = self.ink(role)
        codes = [code for code, applies in (("1", ink.bold), ("7", ink.reverse)) if applies]
        if ink.colour is not None:
            codes.append(f"3{ink.colour}" if ink.colour < 8 else f"38;5;{ink.colour}")
        if ink.ground is not None:
            codes.append(f"48;5;{ink.ground}")
        return ";".join(codes)


def look_for(
    environ: Mapping[str, str], encoding: str, *, ascii: bool = False, braille: bool = False
) -> Look:
    term = environ.get("TERM", "")
    # Python switches itself to UTF-8 under LANG=C, so its own encoding says too little of the terminal's.
    ascii = (
        ascii
        or is_plain_terminal(term)
        or not _is_utf8(encoding)
        or not _is_utf8(_locale(environ) or encoding)
    )
    colours: Colours = 8
    if environ.get("NO_COLOR") or re.fullmatch(r"vt\d+.*|dumb|unknown|.*-(m|mono)", term):
        colours = 0
    elif not is_plain_terminal(term) and (
        re.search("256|direct|kitty|ghostty|alacritty|foot|wezterm", term)
        or environ.get("COLORTERM") in ("truecolor", "24bit")
    ):
        colours = 256
    return Look(ascii, braille and not ascii, colours)


def is_plain_terminal(term: str) -> bool:
    return _PLAIN_TERMINALS.match(term) is not None


def _locale(environ: Mapping[str, str]) -> str:
    ctype = environ.get("LC_CTYPE", "")
    # Python sets this very value when it finds the C locale (PEP 538).
    coerced = ctype == "C.UTF-8" and not _is_utf8(environ.get("LANG") or ctype)
    return environ.get("LC_ALL") or ("" if coerced else ctype) or environ.get("LANG", "")


def _is_utf8(name: str) -> bool:
    return "utf8" in name.lower().replace("-", "")


def symbols_in_ascii(text: str) -> str:
    """Replaces the product's own symbols, and leaves other letters as they are."""
    text = re.sub(LONE_GREEK, lambda letter: GREEK[letter[0]], text)
    return _PRODUCT_DOT.sub("*", text).replace(" · ", " | ").replace(" ≈ ", " ~= ").translate(_IN_ASCII)


@lru_cache(maxsize=4096)
def _in_ascii(text: str) -> str:
    text = symbols_in_ascii(text)
    if text.isascii():
        return text
    from anyascii import anyascii

    return anyascii(text)
