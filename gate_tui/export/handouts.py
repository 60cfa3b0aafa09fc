"""Worksheets and marks as documents."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from gate_tui.errors import count, printable, quoted
from gate_tui.export.documents import Block, Entry, Facts, Heading, Name, Table
from gate_tui.export.json_data import json_number
from gate_tui.i18n import to_translate, tr
from gate_tui.maths.notation import pretty
from gate_tui.maths.numbers import show
from gate_tui.maths.statement import Statement, listing, say
from gate_tui.teaching.class_checks import Handed
from gate_tui.teaching.hand_work import slips_text
from gate_tui.teaching.marking import A_DATE, Mark, Marked
from gate_tui.teaching.submissions import COMMON, PERSONAL
from gate_tui.teaching.worksheets import FORMAT, Worksheet
from gate_tui.text.theme import symbols_in_ascii

_COUNTS = {
    Mark.RIGHT: to_translate("{n} of {total} right"),
    Mark.FOLLOWS: to_translate("{n} more by follow-through"),
    Mark.WRONG: to_translate("{n} wrong"),
    Mark.BLANK: to_translate("{n} unanswered"),
}


def worksheet_blocks(sheet: Worksheet, with_answers: bool, for_marking: bool) -> Iterator[Block]:
    name = pretty(sheet.scenario.name)
    yield Heading(tr("Answer key: {name}", name=name) if with_answers else tr("Worksheet: {name}", name=name))
    # Student, and the four below, are read back when the sheet is marked, so they are never translated.
    facts: list[tuple[str, Entry]] = [("Student", Name(sheet.student or "")), *sheet.problem(for_marking)]
    if for_marking:
        variant = PERSONAL if sheet.student else COMMON
        facts += [
            ("Steps", len(sheet.steps)),
            ("Variant", variant),
            ("Code", sheet.fingerprint),
            ("Format", FORMAT),
        ]
    yield Facts(facts)
    blanks: list[Entry] = [None] * len(sheet.asked_columns)
    rows = [
        [*sheet.given(step), *(key if with_answers else blanks)]
        for step, key in zip(sheet.steps, sheet.key, strict=True)
    ]
    yield Table([*sheet.given_columns, *sheet.asked_columns], rows)


def feedback(source: str, marked: Marked) -> Iterator[Statement]:
    marks, total = marked.marks, len(marked.cells)
    yield say(printable(f"{marked.student} ({source})" if marked.student else source), role="title")
    yield say(tr("Mark: {mark} out of 100.", mark=marked.mark), role="strong")
    if marked.all_right:
        yield say(tr("All {n:,} cells are right.", n=total), role="right")
        return
    counts = [
        tr(text, n=marks[mark], total=total)
        for mark, text in _COUNTS.items()
        if marks[mark] or mark is Mark.RIGHT
    ]
    yield say(f"{', '.join(counts)}.")
    if cell := marked.first(Mark.WRONG):
        fields = {
            "step": cell.step,
            "column": cell.column,
            "written": printable(quoted(cell.written)),
            "right": show(cell.wanted),
        }
        yield say(
            tr("First wrong: step {step}, {column}: {written} should be {right}.", **fields), role="wrong"
        )
        if cell.slips:
            yield say(tr(A_DATE.hint) if cell.slips == (A_DATE,) else slips_text(cell.slips), role="note")
    elif cell := marked.first(Mark.BLANK):
        yield say(tr("First unanswered: step {step}, {column}.", step=cell.step, column=cell.column))
    elif not marked.convention and (cell := marked.first(Mark.FOLLOWS)):
        yield say(
            tr("No slip, but from step {step} your rounding leads away from the exact run.", step=cell.step)
        )
    if marked.convention:
        yield say(
            tr("The whole sheet is right under another convention: {keys}.", keys=marked.convention),
            role="right",
        )


def class_table(handed: Sequence[Handed], with_reasons: bool) -> Table:
    headings = [
        "student",
        "file",
        "right",
        "follow-through",
        "wrong",
        "unanswered",
        "of",
        "first wrong",
        "likely slip",
        "mark",
        "note",
    ]
    size = len(headings) if with_reasons else -1
    return Table(headings[:size], [_class_row(each)[:size] for each in handed])


def _class_row(handed: Handed) -> list[Entry]:
    result, source = handed.result, Name(printable(handed.source))
    if isinstance(result, str):
        return ["", source, *[""] * 6, "unreadable", "", f"unreadable: {result}"]
    cell, counts = result.first(Mark.WRONG), [*(result.marks[mark] for mark in Mark), len(result.cells)]
    where, slips = (
        (f"step {cell.step}, {cell.column}", " or ".join(slip.name for slip in cell.slips))
        if cell
        else ("", "")
    )
    why = f"right under {result.convention}" if result.convention else slips
    mark = "" if handed.mark is None else handed.mark
    return [Name(result.student or ""), source, *counts, where, why, mark, printable(" ".join(handed.flags))]


def commonest_slips(handed: Sequence[Handed]) -> list[tuple[str, int]]:
    """Returns each slip with the number of sheets that it would explain something on."""
    return Counter(
        slip for each in handed if not isinstance(each.result, str) for slip in each.result.slips
    ).most_common()


def reasons(handed: Iterable[Handed]) -> list[Statement]:
    """Says why each sheet could not be read, or was flagged."""
    return [
        say(printable(f"{each.source}: {why}"), role="wrong")
        for each in handed
        for why in ([each.result] if isinstance(each.result, str) else each.flags)
    ]


def class_notes(handed: Sequence[Handed]) -> list[Statement]:
    common = [f"{slip} ({count(sheets, 'sheet')})" for slip, sheets in commonest_slips(handed)[:3]]
    return [*reasons(handed), *([say(f"Commonest slips: {listing(common)}.", role="note")] if common else [])]


def class_data(handed: Sequence[Handed]) -> dict[str, Any]:
    sheets = [
        {"file": each.source, "mark": each.mark}
        | ({"error": each.result} if isinstance(each.result, str) else _sheet_data(each.result))
        | ({"flags": each.flags} if each.flags else {})
        for each in handed
    ]
    return {
        "sheets": sheets,
        "commonest_slips": [{"slip": slip, "sheets": number} for slip, number in commonest_slips(handed)],
    }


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
        "student": marked.student,
        "cells": len(marked.cells),
        **counts,
        "first_wrong": first,
        "right_under": marked.convention,
    }
