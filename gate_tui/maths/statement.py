"""The form that every explanation takes. Code goes by a statement's kind and stages, never by its words."""

import re
from collections.abc import Iterable, Sequence
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from gate_tui.i18n import tr, tr_as, tr_n


class Stage(IntEnum):
    """The order in which reveal mode shows a step."""

    SAMPLE = 1
    Z = 2
    VERDICT = 3
    UPDATE = 4
    DONE = 5


class Quantity(Enum):
    """What a number stands for. On screen it is set between this mark and END_MARK, and each has its colour.

    The marks are control characters, which `printable` keeps out of users' text.
    """

    WEIGHT = "\x11"
    INPUT = "\x12"
    ERROR = "\x13"


END_MARK = "\x14"
_WIDE_STOPS = tuple("。，、；：！？）")
MARK = re.compile(f"([{''.join(quantity.value for quantity in Quantity)}{END_MARK}])")


def unmarked(text: str) -> str:
    return MARK.sub("", text)


def gap_after(text: str) -> str:
    """A full-width stop brings its own space."""
    return "" if text.endswith(_WIDE_STOPS) else " "


def joined(texts: Iterable[str]) -> str:
    """Joins clauses or sentences."""
    whole = ""
    for text in texts:
        whole += gap_after(whole) + text if whole else text
    return whole


class Clause(NamedTuple):
    """A line breaks between clauses, if it has to."""

    text: str
    role: str = ""
    stage: Stage = Stage.SAMPLE


class Kind(Enum):
    TEXT = auto()
    FORMULA = auto()  # a line may break at its operators
    SUMMARY = auto()  # a formula that only repeats the lines around it, so it can be left out
    SEQUEL = auto()  # where room is short, its last clause alone can end the line before
    ASIDE = auto()  # no part of the arithmetic that a student does
    MESSAGE = auto()  # only its first line is indented
    FLOWING = auto()  # a message whose lines are filled, without regard to its clauses
    HEADING = auto()  # of the indented lines below it
    TITLE = auto()
    SECTION = auto()


class Statement(NamedTuple):
    clauses: tuple[Clause, ...]
    indent: int = 0
    kind: Kind = Kind.TEXT
    label: str = ""  # a heading's short form, which can open the next line where room is short

    def __str__(self) -> str:
        return " " * self.indent + joined(clause.text for clause in self.clauses)


def say(
    *clauses: str, role: str = "", stage: Stage = Stage.SAMPLE, indent: int = 0, kind: Kind = Kind.TEXT
) -> Statement:
    return Statement(tuple(Clause(text, role, stage) for text in clauses if text), indent, kind)


def detail(*clauses: str, role: str = "", stage: Stage = Stage.UPDATE) -> Statement:
    """Returns an indented line of arithmetic."""
    return say(*clauses, role=role, stage=stage, indent=3, kind=Kind.FORMULA)


def part_heading(text: str, label: str = "", stage: Stage = Stage.UPDATE) -> Statement:
    return Statement((Clause(text, "", stage),), kind=Kind.HEADING, label=label)


def run_together(statements: Iterable[Statement]) -> Statement:
    return Statement(tuple(clause for statement in statements for clause in statement.clauses))


def revealed(statements: Iterable[Statement], stage: Stage) -> list[Statement]:
    cut = (
        whole._replace(clauses=tuple(c for c in whole.clauses if c.stage <= stage)) for whole in statements
    )
    return [statement for statement in cut if statement.clauses]


def abridged(parts: Sequence[str], most: int, separator: str, kept_last: int = 1) -> str:
    if len(parts) > most + kept_last:
        parts = [*parts[:most], "…", *parts[len(parts) - kept_last :]]
    return separator.join(parts)


def listing(items: Sequence[str], most: int = 3) -> str:
    """Joins items as in "a, b and c"."""
    if len(items) > most:
        items = [*items[: most - 1], tr("{n:,} more", n=len(items) - most + 1)]
    return (
        items[0]
        if len(items) == 1
        else tr("{items} and {last}", items=tr_as("between names", ", ").join(items[:-1]), last=items[-1])
    )


def n_rows(n: int) -> str:
    return tr_n("{n:,} row", "{n:,} rows", n)


def n_epochs(n: int) -> str:
    return tr_n("{n:,} epoch", "{n:,} epochs", n)
