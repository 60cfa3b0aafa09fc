"""Typed values from the text of a scenario, as people write them."""

import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from gate_tui import limits
from gate_tui.errors import printable, quoted, suggestion
from gate_tui.i18n import to_translate, tr
from gate_tui.parsing.node import Node

Choice = TypeVar("Choice", bound=str)

TRUTH = {
    "true": True,
    "yes": True,
    "on": True,
    "t": True,
    "false": False,
    "no": False,
    "off": False,
    "f": False,
}

_PASTED = str.maketrans("−–—‐⁄“”‘’、。【】", "----/\"\"'',.[]", "\u200b\ufeff\u200e\u200f")
_DECIMAL = r"(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?"
_NUMBER = re.compile(rf"([+-]?{_DECIMAL})(?: ?/ ?({_DECIMAL}))?", re.IGNORECASE | re.ASCII)
_LARGEST = Fraction(10**limits.EXPONENT)


def narrowed(text: str) -> str:
    """Gives the ordinary form of each full-width letter, digit, sign and space."""
    # Not NFKC throughout: it would turn 10² into 102 and 1½ into 11/2.
    return "".join(
        unicodedata.normalize("NFKC", char)
        if unicodedata.east_asian_width(char) == "F" or char.isspace()
        else char
        for char in text
    )


def typed(text: str) -> str:
    """Undoes what word processors and input methods do to digits, dashes and quotes."""
    if text.isascii():
        return text.strip()
    return narrowed(text).translate(_PASTED).strip().strip("\"'")


def scalar(node: Node, what: str) -> str:
    if not isinstance(node.value, str):
        raise node.error(
            tr("{what} takes a single value", what=what),
            tr("Remove the brackets, or put the value in quotes."),
        )
    if not node.value.strip():
        raise node.error(tr("{what} has no value", what=what), tr("Give it one, or remove it."))
    return node.value.strip()


def name(node: Node, what: str, longest: int = limits.NAME_LENGTH) -> str:
    text = scalar(node, what)
    if len(text) > longest:
        raise node.error(
            tr("{what} is over the limit of {n:,} characters", what=what, n=longest), tr("Shorten it.")
        )
    return unicodedata.normalize("NFC", printable(text))


def word(text: str) -> str:
    """Returns a key or keyword, whatever its case and separators."""
    return re.sub(r"[\s_-]+", "_", typed(text).lower())


def choice(node: Node, what: str, options: Sequence[Choice]) -> Choice:
    text = scalar(node, what)
    for option in options:
        if word(option) == word(text):
            return option
    raise node.error(tr("{what} cannot be {text}", what=what, text=quoted(text)), suggestion(text, options))


def flag(node: Node, what: str) -> bool:
    text = scalar(node, what)
    value = (TRUTH | {"1": True, "0": False}).get(word(text))
    if value is None:
        raise node.error(
            tr("{what} cannot be {text}", what=what, text=quoted(text)), tr("Write true or false.")
        )
    return value


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(typed(text)[: 3 * limits.DIGITS]) is not None


def number(node: Node, what: str) -> Fraction:
    text = scalar(node, what)
    try:
        return _number(text)
    except ValueError as error:
        cause, fix = error.args
        fields = {"what": what, "text": quoted(typed(text[:100])), "digits": limits.DIGITS}
        raise node.error(tr(cause, **fields), tr(fix, exponent=limits.EXPONENT)) from None


@lru_cache(maxsize=1024)
def _number(text: str) -> Fraction:
    """Raises ValueError with the messages for a cause and a fix."""
    if len(text) > limits.DIGITS and (
        len(text) > 3 * limits.DIGITS or sum(map(str.isdigit, text)) > limits.DIGITS
    ):
        raise ValueError(
            to_translate("{what} is over the limit of {digits} digits"), to_translate("Round it.")
        )
    text = typed(text)
    match = _NUMBER.fullmatch(text)
    if match is None:
        raise _not_a_number(text)
    out_of_range = ValueError(
        to_translate("{what} is {text}, past the limit on a number's size"),
        to_translate("Keep it between 1e-{exponent} and 1e{exponent}, or 0."),
    )
    # Checked on the text first, because building 1e999999999 would take minutes.
    exponents = re.findall(r"e([+-]?\d+)", text, re.IGNORECASE)
    if any(abs(int(exponent)) > limits.EXPONENT + limits.DIGITS for exponent in exponents):
        raise out_of_range
    value = Fraction(match[1])
    if match[2]:
        if not Fraction(match[2]):
            raise ValueError(
                to_translate("{what} is {text}, which divides by zero"),
                to_translate("Change the denominator."),
            )
        value /= Fraction(match[2])
    if exponents and value and not 1 / _LARGEST <= abs(value) <= _LARGEST:
        raise out_of_range
    return value


def _not_a_number(text: str) -> ValueError:
    if re.fullmatch(r"[+-]?\.?(nan|inf|infinity|∞)", text, re.IGNORECASE):
        return ValueError(
            to_translate("{what} is {text}, which is not a finite number"),
            to_translate("Write a number such as 0.1."),
        )
    if re.fullmatch(r"[+-]?\d+(,\d+)+", text):
        return ValueError(
            to_translate("{what} is {text}, and a comma in a number is ambiguous"),
            to_translate("Write decimals with a point and thousands with nothing: 0.5, 1000."),
        )
    return ValueError(
        to_translate("{what} is {text}, which is not a number"),
        to_translate("Write one such as 0.1, -2, 1/3 or 1e-3."),
    )


def whole(node: Node, what: str, lowest: int, highest: int) -> int:
    if not is_number(text := scalar(node, what)) and text[:1].isalpha():
        cause = tr("{what} is {text}, which is not a finite number", what=what, text=quoted(text))
        raise node.error(cause, tr("Write a whole number."))
    value = number(node, what)
    if value.denominator != 1 or not lowest <= value <= highest:
        cause = to_translate("{what} is {text}, which is not allowed")
        if value > highest:
            cause = to_translate("{what} is {text}, which is past the limit")
        raise node.error(
            tr(cause, what=what, text=quoted(text)),
            tr("Write a whole number from {lowest:,} to {highest:,}.", lowest=lowest, highest=highest),
        )
    return int(value)


def items(node: Node, what: str, separators: str = r"[,;\s]+") -> list[Node]:
    """Returns a list, with or without its brackets."""
    if isinstance(node.value, list):
        return node.value
    if not isinstance(node.value, str):
        raise node.error(f"{what} takes a list", "Write it in square brackets, with commas between.")
    text = typed(scalar(node, what))
    if text[:1] + text[-1:] in ("()", "[]"):
        text = text[1:-1]
    parts = re.split(separators, text, maxsplit=limits.TABLE_CELLS)
    return [Node(part, node.place) for part in parts if part.strip()]


def names(node: Node, what: str, most: int) -> tuple[str, ...]:
    listed = items(node, what, r"[,;]")
    if not 0 < len(listed) <= most:
        raise node.error(f"{what} lists {len(listed):,} names", f"List at least 1; the limit is {most:,}.")
    found: dict[str, None] = {}
    for item in listed:
        text = name(item, f"a name in {what}")
        if text in found:
            raise item.error(f"{what} lists {quoted(text)} twice", "Give each its own name.")
        found[text] = None
    return tuple(found)


def positive(node: Node, what: str) -> Fraction:
    value = number(node, what)
    if value <= 0:
        raise node.error(tr("{what} must be above 0", what=what), tr("Try 0.1, or 1."))
    return value


def within(node: Node, what: str, lowest: int, highest: int | Fraction) -> Fraction:
    value = number(node, what)
    if not lowest <= value <= highest:
        raise node.error(
            tr("{what} is past its limits", what=what),
            tr("Write a number from {lowest} to {highest:,g}.", lowest=lowest, highest=float(highest)),
        )
    return value


def fields(node: Node, what: str, keys: Sequence[str], alone: str | None = None) -> dict[str, Node]:
    """Returns a mapping of some of these keys. A single value stands for the key `alone`."""
    if not isinstance(node.value, tuple):
        if alone and isinstance(node.value, str):
            return {alone: node}
        raise node.error(f"{what} takes keys and values", f"Write it as {{{keys[0]}: ..., {keys[1]}: ...}}.")
    found: dict[str, Node] = {}
    for key_node, value in node.value:
        key = choice(key_node, f"a key of {what}", keys)
        if key in found:
            raise key_node.error(f"{key} is repeated", "Keep one of the two.")
        found[key] = value
    return found
