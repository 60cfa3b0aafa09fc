"""Numbers as text: in full for files, and short enough to read for the screen."""

import math
from collections.abc import Iterable
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeAlias

Number: TypeAlias = Fraction | float

_EXACT_DIGITS = 10
_FLOAT_DIGITS = 6
_ROUNDED_DIGITS = 4
_LONGEST_FRACTION = 10_000


class Shown(NamedTuple):
    text: str
    rounded: bool

    def __str__(self) -> str:
        return f"≈{self.text}" if self.rounded else self.text

    @property
    def relation(self) -> str:
        return "≈" if self.rounded else "="

    @property
    def related(self) -> str:
        """The number after its = or ≈."""
        return f"{self.relation} {self.text}"


def in_full(value: Number) -> str:
    """Returns text that reads back as the very same number."""
    decimal = _as_decimal(value)
    if decimal is not None:
        return _written(decimal, plain_within=30)
    # Decimal, because str() refuses very long integers.
    return "/".join(f"{Decimal(part):f}" for part in value.as_integer_ratio())


@lru_cache(maxsize=4096, typed=True)
def show(value: Number, digits: int | None = None) -> Shown:
    """The number whole if it is short, else rounded. Only zero shows as 0."""
    if isinstance(value, float) and not math.isfinite(value):
        return Shown("overflow", False)
    decimal = _as_decimal(value)
    longest = digits or (_FLOAT_DIGITS if isinstance(value, float) else _EXACT_DIGITS)
    if decimal is not None and len(decimal.as_tuple().digits) <= longest:
        return Shown(_written(decimal), False)
    top, bottom = value.as_integer_ratio()
    if decimal is None and max(abs(top), bottom) < _LONGEST_FRACTION:
        return Shown(f"{top}/{bottom}", False)
    return Shown(rounded_text(value, digits or _ROUNDED_DIGITS), True)


def rounded_text(value: Number, digits: int) -> str:
    """Returns the number to that many digits, and never as a fraction: for a figure that is only approximate."""
    context = Context(prec=digits)
    return _written(context.divide(*value.as_integer_ratio()).normalize(context))


def over_one_denominator(ratios: list[tuple[int, int]]) -> tuple[list[int], int]:
    """Returns the numerators over the least common denominator, and that denominator."""
    common = math.lcm(*(bottom for _, bottom in ratios))
    return [top * (common // bottom) for top, bottom in ratios], common


def round_step(least: Fraction) -> Fraction:
    """Returns the smallest 1, 2 or 5 times a power of ten that is at least this."""
    power = Fraction(10) ** math.floor(math.log10(least.numerator) - math.log10(least.denominator))
    return next(power * times for times in (1, 2, 5, 10, 20) if power * times >= least)


def root(square: Number) -> Fraction:
    """Returns the square root: exact if it is rational, and otherwise good to more digits than a float."""
    top, bottom = square.as_integer_ratio()
    return Fraction(math.isqrt(top * bottom << 128), bottom << 64)


def squared_length(values: Iterable[Number]) -> Fraction:
    values = list(values)
    if isinstance(values[0], float) and math.isfinite(length := math.hypot(*values)):
        return Fraction(length) ** 2
    return sum((Fraction(value) ** 2 for value in values if value), Fraction(0))


def show_root(square: Number) -> Shown:
    value = root(square)
    return show(value) if value * value == square else Shown(rounded_text(value, _ROUNDED_DIGITS), True)


def _as_decimal(value: Number) -> Decimal | None:
    """Converts to a Decimal. Returns None for a fraction whose decimals never end."""
    if isinstance(value, float):
        return Decimal(repr(float(value))).normalize()
    top, bottom = value.as_integer_ratio()
    if pow(10, bottom.bit_length(), bottom):
        return None
    context = Context(prec=top.bit_length() + bottom.bit_length())
    return context.divide(top, bottom).normalize(context)


def _written(decimal: Decimal, plain_within: int = 7) -> str:
    if not decimal:
        return "0"
    return f"{decimal:f}" if abs(decimal.adjusted()) < plain_within else f"{decimal:e}".replace("+", "")
