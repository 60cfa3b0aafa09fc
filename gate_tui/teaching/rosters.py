"""The students of a class, from a list or a table."""

import re
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from gate_tui.data.tables.sheets import (
    Sheet,
    check_no_totals,
    column_of,
    find_sheet,
    is_mostly_numeric,
    records_of,
)
from gate_tui.errors import Place, ScenarioError, printable, quoted
from gate_tui.parsing import values
from gate_tui.parsing.node import Node
from gate_tui.teaching.class_list import ClassList, Entry
from gate_tui.teaching.students import Student, whole_name

MOST_STUDENTS = 2000
_GIVEN = re.compile(r"(first|given)[ _]?names?|first|forenames?|vorname|名|名字", re.IGNORECASE)
_FAMILY = re.compile(r"(last|family)[ _]?names?|last|surnames?|nachname|姓|姓氏", re.IGNORECASE)
_WHOLE = re.compile(r"((full|student)[ _]?)?names?|students?|(学生)?姓\s*名", re.IGNORECASE)
_ID = re.compile(
    r"((student|user|sis user|sis login|integration)[ _-]?)?id([ _-]?(number|nummer|#))?|user[ _]?name|login|students?"
    r"|(student|matriculation|roll|registration)[ _]?(number|no\.?|#)"
    r"|matrikel(nummer|nr\.?)|学\s*号|学籍号|用户名",
    re.IGNORECASE,
)
_EMAIL = re.compile(r"(student[ _]?)?(e-?)?mail([ _-]?ad+resse?)?|(电子)?(邮箱|邮件)(地址)?", re.IGNORECASE)
_FOR_CANVAS = ("Root Account", "Section")  # its import needs these after the IDs
_IN_CANVAS = ("Points Possible", "Student, Test")  # rows of its gradebook that are no students
_AROUND_AN_ID = re.compile(r"^'|(?<=\d)\.0$")  # from a spreadsheet, and from pandas
_TITLE = re.compile(
    r".*[:：]|.*(名单|名册)|roster|register|.*\b(class|course|student) (list|roster|register)\b.*"
    r"|(class|year|grade|period) \d.*",
    re.IGNORECASE,
)
_COUNT = re.compile(r"(grand )?totals?\b|\d+ (students|names)\b|共?\s*\d+\s*人|[合总]计", re.IGNORECASE)
_ADDRESS = re.compile(r"<([^<>\s@]+@[^<>\s]+)>")  # as in Mia <mia@example.org>
_ROUNDED = re.compile(r"\d[.,]\d+e\+\d+", re.IGNORECASE)
_Row: TypeAlias = tuple[int, Entry]  # with its line


def roster_of(texts: Iterable[str], source: str) -> ClassList:
    """Reads one name a line; or a table whose headings say which columns hold names, IDs and e-mail addresses.

    Of a workbook's tabs, it takes the one with such a table, or else the only one.
    """
    texts = list(texts)
    sheets = [sheet for text in texts if (sheet := find_sheet(text, source, _has_a_name_heading))]
    if len(sheets or texts) > 1:
        raise ScenarioError(
            Place(source), "several tabs may hold a class", "Save the one that you want by itself."
        )
    entries: dict[str, _Row] = {}
    for line, entry in _from_a_table(sheets[0]) if sheets else _from_a_list("".join(texts), source):
        student = _checked(entry.student, place := Place(source, line))
        if student.key in entries:
            raise ScenarioError(
                place,
                f"{quoted(str(student))} is repeated from line {entries[student.key][0]}",
                "Give each student one row. Two with one name need a column of IDs, headed 'ID'.",
            )
        if len(entries) >= MOST_STUDENTS:
            raise ScenarioError(
                place, f"this is over the limit of {MOST_STUDENTS:,} names", "Split the class."
            )
        entries[student.key] = line, entry._replace(student=student)
    if not entries:
        raise ScenarioError(Place(source), "there are no names", "Write one a line.")
    return ClassList(entry for _, entry in entries.values())


def _checked(student: Student, place: Place) -> Student:
    name = values.name(Node(student.name, place), "a name")
    if _COUNT.match(name):
        raise ScenarioError(place, f"{quoted(name)} looks like a summary, not a name", "Delete it.")
    if _ROUNDED.fullmatch(student.id):
        raise ScenarioError(
            place,
            f"a spreadsheet has rounded the ID {quoted(student.id)}",
            "Export the roster again, or keep its IDs in cells formatted as text.",
        )
    return Student(
        name, *(text and values.name(Node(text, place), "an ID or address") for text in student[1:])
    )


def _has_a_name_heading(cells: list[str]) -> bool:
    return any(kind.fullmatch(cell) for cell in cells for kind in (_GIVEN, _FAMILY, _WHOLE))


def _from_a_table(sheet: Sheet) -> Iterator[_Row]:
    assert sheet.header
    check_no_totals(sheet, [])
    # The headings may come again on each printed page.
    rows = [row for row in sheet.head if row.cells != sheet.header.cells]
    columns = [(heading, column_of(rows, index)) for index, heading in enumerate(sheet.header.cells)]
    parts = _name_columns(columns, sheet.place(sheet.header.line))
    kept = {
        heading: cells
        for heading, cells in columns
        if (_ID.fullmatch(heading) or _EMAIL.fullmatch(heading) or heading in _FOR_CANVAS)
        and not (_WHOLE.fullmatch(heading) and not is_mostly_numeric(cells))
    }
    for index, row in enumerate(rows):
        names = [cells[index] for cells in parts]
        own = {heading: _AROUND_AN_ID.sub("", printable(cells[index])) for heading, cells in kept.items()}
        ids, emails = (
            [cell for name, cell in own.items() if cell and kind.fullmatch(name)] for kind in (_ID, _EMAIL)
        )
        if not any(names) and (ids or emails):
            cause = f"the row of {quoted((ids or emails)[0])} has no name"
            raise ScenarioError(sheet.place(row.line), cause, "Give it one, or delete it.")
        if any(names) and not (len(names) == 1 and names[0] in _IN_CANVAS):
            student = Student(whole_name(*names), *(next(iter(each), "") for each in (ids, emails)))
            yield row.line, Entry(student, frozenset(ids), tuple(own.items()), tuple(names))


def _name_columns(columns: list[tuple[str, list[str]]], place: Place) -> list[list[str]]:
    """Returns the column of whole names, or those of the given and the family names."""
    headings = [heading for heading, _ in columns if _has_a_name_heading([heading])]
    if len(set(headings)) < len(headings):
        raise ScenarioError(place, "this has several lists of names side by side", "Put one below the other.")
    given, family, whole = (
        [cells for heading, cells in columns if kind.fullmatch(heading) and not is_mostly_numeric(cells)][:1]
        for kind in (_GIVEN, _FAMILY, _WHOLE)
    )
    if family:
        return [*(given or whole), *family]
    # Beside a column of first names, one headed "name" may be of surnames, as in German.
    if (
        given
        and whole
        and not any(first and first in name for first, name in zip(*given, *whole, strict=True))
    ):
        return [*given, *whole]
    return whole or given


def _from_a_list(text: str, source: str) -> Iterator[_Row]:
    for line, cells in records_of(text, source, "\t"):
        address = _ADDRESS.search(written := "\t".join(cells))
        name = _ADDRESS.sub("", written).strip("\t,; ")
        if re.search(r"[\t;@]|, *\d", name) or name.count(",") > 1:
            cause = "this is a table, but no heading says where the names are"
            raise ScenarioError(
                Place(source, line), cause, "Head them 'Name', or 'First name' and 'Surname'."
            )
        if name and not _TITLE.fullmatch(name):
            email = printable(address[1]) if address else ""
            yield (
                line,
                Entry(
                    Student(whole_name(name), "", email),
                    cells=(("email", email),) if email else (),
                    name_parts=(name,),
                ),
            )
