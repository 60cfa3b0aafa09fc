"""The students of a class, from a list or a table."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from pathlib import PurePath
from typing import NamedTuple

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
from gate_tui.teaching.students import Student, name_key, whole_name, words_in

MOST_STUDENTS = 2000
_GIVEN = re.compile(r"(first|given)[ _]?names?|forenames?|名|名字", re.IGNORECASE)
_FAMILY = re.compile(r"(last|family)[ _]?names?|surnames?|姓|姓氏", re.IGNORECASE)
_WHOLE = re.compile(r"((full|student)[ _]?)?names?|students?|(学生)?姓名", re.IGNORECASE)
_ID = re.compile(
    r"((student|user|sis user|sis login|integration)[ _-]?)?id([ _]?number)?|user[ _]?name|login|students?"
    r"|(student|matriculation|roll|registration)[ _]?(number|no\.?)|matrikel(nummer|nr\.?)|学号|学籍号|用户名",
    re.IGNORECASE,
)
_EMAIL = re.compile(r"(student[ _]?)?(e-?)?mail([ _-]?ad+resse?)?|(电子)?(邮箱|邮件)(地址)?", re.IGNORECASE)
_FOR_CANVAS = ("Root Account", "Section")  # its import needs these after the IDs
_IN_CANVAS = "Points Possible"  # a row of its gradebook that is no student
_TITLE = re.compile(
    r".*:|roster|register|.*\b(class|course|student) (list|roster|register)\b.*|(class|year|grade|period) \d.*",
    re.IGNORECASE,
)
_COUNT = re.compile(r"(grand )?totals?\b|\d+ (students|names)\b", re.IGNORECASE)
_ADDRESS = re.compile(r"<([^<>\s@]+@[^<>\s]+)>")  # as in Mia <mia@example.org>
_ROUNDED = re.compile(r"\d[.,]\d+e\+\d+", re.IGNORECASE)
_SHORTEST_ID_IN_A_FILE_NAME = 4


class _Row(NamedTuple):
    line: int
    student: Student
    kept: dict[str, str]


class Roster:
    def __init__(self, kept: dict[Student, dict[str, str]]) -> None:
        """Each student has their cells of the columns that a gradebook knows them by, under the roster's headings."""
        self.kept, self.students = kept, list(kept)
        self._by_id = self._index(lambda student: name_key(student.id))
        self._by_email = self._index(lambda student: name_key(student.email))
        self._by_name = self._index(lambda student: name_key(student.name))
        self._by_words = self._index(lambda student: words_in(student.name))

    def find(self, student: Student) -> Student | None:
        """Returns the one student whom these details fit. An ID decides, if both sides have one."""
        if student.id and self._by_id:
            return _only(self._by_id.get(name_key(student.id), []))
        return (
            _only(self._by_email.get(name_key(student.email), []))
            or _only(self._by_name.get(name_key(whole_name(student.name)), []))
            or _only(self._by_words.get(words_in(student.name), []))
        )

    def named_in(self, path: str) -> Student | None:
        """Returns the one student whose name or ID is in a file's name, or its folder's."""
        words = words_in(" ".join(PurePath(path).parts[-2:]))
        by_id = [
            student
            for word in words
            if len(word) >= _SHORTEST_ID_IN_A_FILE_NAME
            for student in self._by_id.get(word, [])
        ]
        by_name = [student for student in self.students if frozenset() < words_in(student.name) <= words]
        return _only([student for student in by_name if student in by_id] or by_name or by_id)

    def _index(self, key: Callable[[Student], Hashable]) -> dict[Hashable, list[Student]]:
        index = defaultdict(list)
        for student in filter(key, self.students):
            index[key(student)].append(student)
        return dict(index)


def _only(students: list[Student]) -> Student | None:
    return students[0] if len(students) == 1 else None


def roster_of(text: str, source: str) -> Roster:
    """Reads one name a line; or a table whose headings say which columns hold names, IDs and e-mail addresses."""
    sheet = find_sheet(text, source, _has_a_name_heading)
    rows: dict[str, _Row] = {}
    for row in _from_a_table(sheet) if sheet else _from_a_list(text, source):
        student = _checked(row.student, place := Place(source, row.line))
        if student.key in rows:
            raise ScenarioError(
                place,
                f"{quoted(student.id or student.email or student.name)} is repeated from line {rows[student.key].line}",
                "Give each student one row. Two with one name need a column of IDs, headed 'ID'.",
            )
        if len(rows) >= MOST_STUDENTS:
            raise ScenarioError(
                place, f"this is over the limit of {MOST_STUDENTS:,} names", "Split the class."
            )
        rows[student.key] = row._replace(student=student)
    if not rows:
        raise ScenarioError(Place(source), "there are no names", "Write one a line.")
    return Roster({row.student: row.kept for row in rows.values()})


def _checked(student: Student, place: Place) -> Student:
    name = values.name(Node(student.name, place), "a name")
    if _COUNT.match(name):
        raise ScenarioError(place, f"{quoted(name)} looks like a summary, not a name", "Delete it.")
    if _ROUNDED.fullmatch(student.id):
        raise ScenarioError(
            place,
            f"a spreadsheet has rounded the ID {quoted(student.id)}",
            "Export the roster again, and do not save it from a spreadsheet as CSV.",
        )
    return Student(
        name, *(text and values.name(Node(text, place), "an ID or address") for text in student[1:])
    )


def _has_a_name_heading(cells: list[str]) -> bool:
    return any(kind.fullmatch(cell) for cell in cells for kind in (_GIVEN, _FAMILY, _WHOLE))


def _from_a_table(sheet: Sheet) -> Iterator[_Row]:
    assert sheet.header
    check_no_totals(sheet, [])
    columns = [(heading, column_of(sheet.head, index)) for index, heading in enumerate(sheet.header.cells)]
    given, family, whole = (
        [cells for heading, cells in columns if kind.fullmatch(heading) and not is_mostly_numeric(cells)][:1]
        for kind in (_GIVEN, _FAMILY, _WHOLE)
    )
    parts = [*(given or whole), *family] if family else whole or given
    kept = {
        heading: cells
        for heading, cells in columns
        if (_ID.fullmatch(heading) or _EMAIL.fullmatch(heading) or heading in _FOR_CANVAS)
        and not any(cells is names for names in whole)
    }
    for index, row in enumerate(sheet.head):
        names = [cells[index] for cells in parts]
        if any(names) and names != [_IN_CANVAS]:
            own = {heading: printable(cells[index]).removeprefix("'") for heading, cells in kept.items()}
            yield _Row(row.line, Student(whole_name(*names), _first(own, _ID), _first(own, _EMAIL)), own)


def _first(cells: dict[str, str], kind: re.Pattern[str]) -> str:
    return next((cell for heading, cell in cells.items() if cell and kind.fullmatch(heading)), "")


def _from_a_list(text: str, source: str) -> Iterator[_Row]:
    for line, cells in records_of(text, source, "\t"):
        address = _ADDRESS.search(written := "\t".join(cells))
        name = _ADDRESS.sub("", written).strip("\t,; ")
        if re.search(r"[\t;@]|, *\d", name) or name.count(",") > 1:
            cause = "this is a table, but no heading says where the names are"
            raise ScenarioError(Place(source, line), cause, "Head their columns 'name'.")
        if name and not _TITLE.fullmatch(name):
            email = printable(address[1]) if address else ""
            yield _Row(line, Student(whole_name(name), "", email), {"email": email} if email else {})
