"""A number that a student wrote, and whether it is the one wanted."""

import re
from fractions import Fraction
from typing import NamedTuple

from gate_tui.numerals import Number, show
from gate_tui.scenario import values
from gate_tui.scenario.document import Node
from gate_tui.scenario.errors import Place

_FEWEST_PLACES = 2
_SPREADSHEET_NOISE = Fraction(1, 10**12)
_DISPLAY_NOISE = Fraction(2, 1000)  # from working with floats that were shown to four digits


class Answer(NamedTuple):
    value: Fraction
    places: int  # of decimals, as written

    def matches(self, wanted: Number) -> bool:
        """Equal; or, where the true value has no short decimal form, rounded correctly to two places or more."""
        gap = abs(self.value - Fraction(wanted))
        if gap <= _SPREADSHEET_NOISE * min(1, abs(Fraction(wanted)) or 1):
            return True
        shown = show(wanted)
        if not (shown.rounded or "/" in shown.text):
            return gap <= _SPREADSHEET_NOISE and isinstance(wanted, float)
        slack = (
            _DISPLAY_NOISE * abs(Fraction(wanted)) + _SPREADSHEET_NOISE if isinstance(wanted, float) else 0
        )
        return gap <= slack or (
            self.places >= _FEWEST_PLACES
            and bool(self.value)
            and gap <= Fraction(1, 2 * 10**self.places) + slack
        )


def answer_of(text: str, what: str = "the answer") -> Answer:
    """Takes a decimal comma too. Raises ScenarioError for what is not a number."""
    text = re.sub(
        r"^([-+]?\d*),(\d+(?:e[-+]?\d+)?)$",
        r"\1.\2",
        values.typed(text).lstrip("≈~= '").strip("()"),
        flags=re.IGNORECASE,
    )
    decimals = re.fullmatch(r"[-+]?\d*\.(\d+)", text)
    return Answer(values.number(Node(text, Place("answer")), what), len(decimals[1]) if decimals else 0)
