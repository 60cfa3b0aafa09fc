"""The names of a class, from a list or a table."""

import re
import unicodedata

from gate_tui.data.tables.sheets import (
    Sheet,
    check_no_totals,
    column_of,
    find_sheet,
    is_mostly_numeric,
    records_of,
)
from gate_tui.errors import Place, ScenarioError, quoted
from gate_tui.parsing import values
from gate_tui.parsing.node import Node
from gate_tui.teaching.variants import name_key

MOST_STUDENTS = 2000
_GIVEN = re.compile(r"(first|given)[ _]?names?|forenames?|名", re.IGNORECASE)
_FAMILY = re.compile(r"(last|family)[ _]?names?|surnames?|姓", re.IGNORECASE)
_WHOLE = re.compile(r"((full|student)[ _]?)?names?|students?|姓名", re.IGNORECASE)
_TITLE = re.compile(
    r".*:|roster|register|.*\b(class|course|student) (list|roster|register)\b.*|(class|year|grade|period) \d.*",
    re.IGNORECASE,
)
_COUNT = re.compile(r"(grand )?totals?\b|\d+ (students|names)\b", re.IGNORECASE)
_IN_CANVAS = "Points Possible"  # a row of its gradebook that is no student
_AFTER_A_NAME = re.compile(r"(jr|sr|ii|iii|iv)\.?", re.IGNORECASE)


def roster_of(text: str, source: str) -> list[str]:
    """Reads one name a line; or a table whose headings say which columns hold names."""
    sheet = find_sheet(text, source, _has_a_name_heading)
    names: dict[str, str] = {}
    for line, parts in _from_a_table(sheet) if sheet else _from_a_list(text, source):
        name = values.name(Node(whole_name(*parts), Place(source, line)), "a name")
        if _COUNT.match(name):
            raise ScenarioError(
                Place(source, line), f"{quoted(name)} looks like a summary, not a name", "Delete it."
            )
        if (key := name_key(name)) in names or len(names) >= MOST_STUDENTS:
            raise ScenarioError(
                Place(source, line),
                f"{quoted(name)} is repeated, or past the limit of {MOST_STUDENTS:,} names",
                "Tell them apart, since a name decides the variant.",
            )
        names[key] = name
    if not names:
        raise ScenarioError(Place(source), "there are no names", "Write one a line.")
    return list(names.values())


def _has_a_name_heading(cells: list[str]) -> bool:
    return any(kind.fullmatch(cell) for cell in cells for kind in (_GIVEN, _FAMILY, _WHOLE))


def _from_a_table(sheet: Sheet) -> list[tuple[int, list[str]]]:
    assert sheet.header
    columns = [(heading, column_of(sheet.head, index)) for index, heading in enumerate(sheet.header.cells)]
    given, family, whole = (
        [cells for heading, cells in columns if kind.fullmatch(heading) and not is_mostly_numeric(cells)][:1]
        for kind in (_GIVEN, _FAMILY, _WHOLE)
    )
    check_no_totals(sheet, [])
    parts = [*(given or whole), *family] if family else whole or given
    rows = zip(sheet.head, *parts, strict=True)
    return [(row.line, names) for row, *names in rows if any(names) and names != [_IN_CANVAS]]


def _from_a_list(text: str, source: str) -> list[tuple[int, list[str]]]:
    rows = records_of(re.sub(r"<[^<>\s@]+@[^<>\s]+>", "", text), source, "\t")  # as in Mia <mia@example.org>
    lines = [(line, "\t".join(cells).strip("\t,; ")) for line, cells in rows]
    for line, name in lines:
        if re.search(r"[\t;@]|, *\d", name) or name.count(",") > 1:
            cause = "this is a table, but no heading says where the names are"
            raise ScenarioError(Place(source, line), cause, "Head their columns 'name'.")
    return [(line, [name]) for line, name in lines if name and not _TITLE.fullmatch(name)]


def whole_name(given: str, family: str = "") -> str:
    """Puts the given name first, so that a student is the same however the roster is arranged."""
    before, comma, after = given.partition(", ")
    if comma and not family and not _AFTER_A_NAME.fullmatch(after):
        given, family = after, before
    if all(unicodedata.east_asian_width(char) == "W" for char in given + family):
        return family + given  # as Chinese, Japanese and Korean names are written
    return f"{given} {family}"
