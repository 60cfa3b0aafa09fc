"""A class's marks for the teacher: as a table, for a gradebook's import, and as JSON."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from gate_tui.errors import ScenarioError, count, printable
from gate_tui.export.documents import Entry, Name, Table, Verbatim
from gate_tui.export.json_data import json_number
from gate_tui.maths.statement import Statement, listing, say
from gate_tui.teaching.class_checks import Handed
from gate_tui.teaching.gradebook import Gradebook
from gate_tui.teaching.marking import Mark, Marked
from gate_tui.teaching.students import Student
from gate_tui.text.theme import symbols_in_ascii

_NOTHING = "Nothing was handed in."
_COUNTED = ("right", "follow-through", "wrong", "unanswered", "of")
_NO_FORMULA = re.compile(r"\w[\w.@+/ -]*")


def sheets_table(handed: Sequence[Handed], *, in_full: bool) -> Table:
    """Has a row for each file. E-mail addresses and notes come only `in_full`."""
    students = [each.student for each in handed if each.student]
    headings = [
        "student",
        *(["id"] if any(student.id for student in students) else []),
        *(["email"] if in_full and any(student.email for student in students) else []),
        *("file", *_COUNTED, "first wrong", "likely slip", "mark"),
        *(["note"] if in_full else []),
    ]
    return Table(headings, [[row.get(name, "") for name in headings] for row in map(_row, handed)])


def gradebook_table(gradebook: Gradebook) -> Table:
    """Has a row for each student on the roster, under the roster's own headings, which is how an import knows them."""
    assert gradebook.roster
    kept = {student: dict(entry.cells) for student, entry in gradebook.roster.entries.items()}
    headings = list(dict.fromkeys(heading for cells in kept.values() for heading in cells))
    rows: list[list[Entry]] = [
        [
            Name(student.name),
            *(_identifier(kept[student].get(heading, "")) for heading in headings),
            handed.mark if handed else None,
            _note(handed) if handed else _NOTHING,
        ]
        for student, handed in gradebook.rows.items()
    ]
    is_for_canvas = "Section" in headings  # which insists on the capital
    return Table(["Student" if is_for_canvas else "student", *map(Name, headings), "mark", "note"], rows)


def _identifier(text: str) -> str:
    """An import must find 00123 as it is, without the ' that tells a spreadsheet that it is text."""
    return Verbatim(text) if _NO_FORMULA.fullmatch(text) else Name(text)


def _row(handed: Handed) -> dict[str, Entry]:
    result, student = handed.result, handed.student or Student("")
    row: dict[str, Entry] = {
        "student": Name(student.name),
        "id": _identifier(student.id),
        "email": _identifier(student.email),
        "file": Name(printable(handed.source)),
        "note": _note(handed),
    }
    if isinstance(result, ScenarioError):
        return row | {"likely slip": "unreadable"}
    row |= zip(_COUNTED, [*(result.marks[mark] for mark in Mark), len(result.cells)], strict=True)
    if cell := result.first(Mark.WRONG):
        row["first wrong"] = f"step {cell.step}, {cell.column}"
        row["likely slip"] = " or ".join(slip.name for slip in cell.slips)
    if result.convention:
        row["likely slip"] = f"right under {result.convention}"
    return row if handed.mark is None else row | {"mark": handed.mark}


def _note(handed: Handed) -> str:
    why = [f"unreadable: {_why(handed.result)}"] if isinstance(handed.result, ScenarioError) else []
    return Name(printable(" ".join([*why, *handed.flags])))


def _why(error: ScenarioError) -> str:
    return f"line {error.place.line}: {error.advice}" if error.place.line else error.advice


def reasons(handed: Iterable[Handed]) -> list[Statement]:
    """Says why each sheet could not be read, or was flagged."""
    return [
        say(printable(f"{each.source}: {why}"), role="wrong")
        for each in handed
        for why in ([_why(each.result)] if isinstance(each.result, ScenarioError) else each.flags)
    ]


def class_notes(gradebook: Gradebook) -> Iterator[Statement]:
    yield from reasons(gradebook.handed)
    if missing := gradebook.missing:
        yield say(f"Nothing was handed in by {', '.join(map(str, missing))}.", role="wrong")
    if slips := _commonest_slips(gradebook.handed)[:3]:
        common = [f"{slip} ({count(sheets, 'sheet')})" for slip, sheets in slips]
        yield say(f"Commonest slips: {listing(common)}.", role="note")


def _commonest_slips(handed: Sequence[Handed]) -> list[tuple[str, int]]:
    """Returns each slip with the number of sheets that it would explain something on."""
    return Counter(
        slip for each in handed if isinstance(each.result, Marked) for slip in each.result.slips
    ).most_common()


def class_data(gradebook: Gradebook) -> dict[str, Any]:
    sheets = [
        {"file": each.source, "mark": each.mark}
        | _student_data(each.student)
        | (
            {"error": _why(each.result)}
            if isinstance(each.result, ScenarioError)
            else _sheet_data(each.result)
        )
        | ({"flags": each.flags} if each.flags else {})
        for each in gradebook.handed
    ]
    slips = [{"slip": slip, "sheets": number} for slip, number in _commonest_slips(gradebook.handed)]
    missing = {"missing": list(map(_student_data, gradebook.missing))} if gradebook.roster else {}
    return {"sheets": sheets, **missing, "commonest_slips": slips}


def _student_data(student: Student | None) -> dict[str, Any]:
    texts = (text or None for text in student or Student(""))
    return dict(zip(("student", "id", "email"), texts, strict=True))


def _sheet_data(marked: Marked) -> dict[str, Any]:
    cell, marks = marked.first(Mark.WRONG), marked.marks
    first = cell and {
        "step": cell.step,
        "column": symbols_in_ascii(cell.column),
        "written": cell.written,
        "expected": json_number(cell.wanted),
        "slips": [slip.name for slip in cell.slips],
    }
    counts = dict(
        zip(("right", "follow_through", "wrong", "unanswered"), map(marks.__getitem__, Mark), strict=True)
    )
    return {
        "cells": len(marked.cells),
        **counts,
        "first_wrong": first,
        "right_under": marked.convention,
    }
