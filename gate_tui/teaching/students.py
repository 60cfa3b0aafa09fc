"""A student, and how names are written and compared."""

import re
import unicodedata
from typing import NamedTuple

_AFTER_A_NAME = re.compile(r"(jr|sr|ii|iii|iv)\.?", re.IGNORECASE)


class Student(NamedTuple):
    name: str
    id: str = ""
    email: str = ""

    @property
    def key(self) -> str:
        """What tells this student from every other."""
        return name_key(self.id or self.email or self.name)

    def __str__(self) -> str:
        other = self.id or self.email
        return f"{self.name} ({other})" if self.name and other else self.name or other


def name_key(name: str) -> str:
    """Names with the same key get the same draws."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def words_in(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W_]+", name_key(text)))


def whole_name(given: str, family: str = "") -> str:
    """Puts the given name first, so that a student is the same however the roster is arranged."""
    before, comma, after = given.replace("，", ", ").rpartition(", ")
    if comma and not family and not _AFTER_A_NAME.fullmatch(after):
        given, family = after.strip(), before
    if all(unicodedata.east_asian_width(char) == "W" for char in given + family):
        return family + given  # as Chinese, Japanese and Korean names are written
    return f"{given} {family}".strip()
