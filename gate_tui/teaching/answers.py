"""A number that a student wrote, and whether it is the one wanted."""

import re
from fractions import Fraction
from typing import NamedTuple
from unicodedata import normalize

from gate_tui.errors import Place, ScenarioError
from gate_tui.i18n import tr
from gate_tui.maths.numbers import Number, show
from gate_tui.parsing import values
from gate_tui.parsing.node import Node

_UNCHANGED = ("=", "same", '"', "“", "”", "〃", "不变", "相同", "同上")  # in any language's sheet
_FEWEST_PLACES = 2
_LARGEST = 10**100
_SPREADSHEET_NOISE = Fraction(1, 10**12)
_DISPLAY_NOISE = Fraction(2, 1000)  # from working with floats that were shown to four digits


class Answer(NamedTuple):
    value: Fraction
    places: int  # of decimals, as written

    def matches(self, wanted: Number) -> bool:
        """Says whether it is equal or, where the true value may be rounded, right to two places or more."""
        gap, size = abs(self.value - Fraction(wanted)), abs(Fraction(wanted))
        if gap <= _SPREADSHEET_NOISE * (1 if isinstance(wanted, float) else min(1, size or 1)):
            return True
        if not may_be_rounded(wanted):
            return False
        slack = _DISPLAY_NOISE * size if isinstance(wanted, float) else 0
        half_a_place = Fraction(1, 2 * 10**self.places) if self.places >= _FEWEST_PLACES else 0
        return gap <= half_a_place + slack

    def as_saved(self) -> "Answer":
        """Returns the answer as read from a spreadsheet, which drops the last zeros of 0.10 and 0.00."""
        return Answer(self.value, max(_FEWEST_PLACES, self.places))


def says_unchanged(text: str) -> bool:
    """Says whether this stands in place of weights that stay as they are."""
    return values.narrowed(text).strip().lower() in _UNCHANGED


def may_be_rounded(value: Number) -> bool:
    """Says whether it is a float, or a fraction with no short decimal form."""
    shown = show(value)
    return isinstance(value, float) or shown.rounded or "/" in shown.text


def answer_of(text: str, what: str = "") -> Answer:
    """Takes a decimal comma too. Raises ScenarioError for what is not a number."""
    # A spreadsheet may save 3/2 as 1½ or as 1 1/2.
    spelled = re.sub("[¼-¾⅐-⅞]", lambda match: f" {normalize('NFKC', match[0])}", text)
    if mixed := re.fullmatch(
        r"([-+]?)(\d{0,20}) *\b(\d{1,20}/[1-9]\d{0,20})", values.typed(spelled), re.ASCII
    ):
        size = int(mixed[2] or 0) + Fraction(mixed[3])
        return Answer(-size if mixed[1] == "-" else size, 0)
    text = re.sub(
        r"^([-+]?\d*),(\d+(?:e[-+]?\d+)?)$",
        r"\1.\2",
        values.typed(text).lstrip("≈~= '").strip("()"),
        flags=re.IGNORECASE,
    )
    decimals = re.fullmatch(r"[-+]?\d*\.(\d+)", text)
    return Answer(
        values.number(Node(text, Place("answer")), what or tr("the answer")),
        len(decimals[1]) if decimals else 0,
    )


def readable_answer(text: str) -> Answer | None:
    """Returns None for what is not a number, or is too large to work on with."""
    try:
        answer = answer_of(text)
    except ScenarioError:
        return None
    return answer if abs(answer.value) < _LARGEST else None
