"""The one error that bad input raises, wherever it came from."""

import unicodedata
from collections.abc import Iterable, Sequence

from msgspec import Struct

from gate_tui.i18n import ENGLISH, language, tr

# Controls, surrogates and line separators; and the marks that reverse the text after them.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


class Place(Struct, frozen=True, gc=False):
    source: str
    line: int | None = None

    def __str__(self) -> str:
        return self.source if self.line is None else f"{self.source}, line {self.line}"


class ScenarioError(ValueError):
    def __init__(self, place: Place, cause: str, fix: str) -> None:
        self.place, self.cause, self.fix = place, cause, fix
        self.is_translated = language() != ENGLISH and not fix.isascii()  # errors in files are not
        self.advice = printable(
            tr("{cause}. {fix}", cause=cause, fix=fix) if self.is_translated else f"{cause}. {fix}"
        )
        super().__init__(f"{printable(str(place))}: {self.advice}")

    @property
    def sentence(self) -> str:
        """The advice, to stand alone. A key or symbol at its start keeps its case."""
        word = self.advice.split()[0]
        is_plain = word.isalpha() and word.isascii() and (len(word) > 1 or word == "a")
        return self.advice[0].upper() + self.advice[1:] if is_plain else self.advice


class SettingError(ScenarioError):
    """Raised by the engine, which knows the setting at fault but not where it was written."""

    def __init__(self, key: str, cause: str, fix: str, path: Sequence[int | str] = ()) -> None:
        """`path` leads to the part of its value that is at fault, by places in lists and keys of mappings."""
        super().__init__(Place(key), cause, fix)
        self.key, self.path = key, path


def printable(text: str) -> str:
    """Returns users' text on one line, with nothing in it that a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(
        "?"
        if unicodedata.category(char) in _UNPRINTABLE or unicodedata.bidirectional(char) in _REORDERING
        else char
        for char in " ".join(text.split())
    )


def reason_of(error: Exception) -> str:
    """Returns the system's own words, without the number and path that Python adds."""
    return getattr(error, "strerror", None) or str(error)


def quoted(text: str) -> str:
    return f"'{text}'" if len(text) <= 40 else f"'{text[:37]}...'"


def suggestion(word: str, known: Iterable[str], otherwise: str | None = None) -> str:
    """Returns the fix for a word that is none of the known ones."""
    from difflib import get_close_matches

    by_lower = {name.lower(): name for name in known}
    if close := get_close_matches(word.lower()[:60], by_lower, n=1, cutoff=0.7):
        return tr("Did you mean '{word}'?", word=by_lower[close[0]])
    return otherwise or tr("Use one of: {words}.", words=", ".join(by_lower.values()))


def count(number: int, noun: str) -> str:
    """Writes a number and its noun, for errors in files, which stay in English. Other messages use `tr_n`."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"
