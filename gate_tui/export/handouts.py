"""Worksheets, traces and marks as documents."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from gate_tui.errors import count, printable, quoted
from gate_tui.explain.mlp import named_neurons
from gate_tui.export.documents import Block, Entry, Facts, Heading, Lines, Name, Table
from gate_tui.export.json_data import json_number
from gate_tui.maths.numbers import show
from gate_tui.maths.statement import Statement, bias_symbol, listing, pretty, say, subscripted
from gate_tui.teaching.class_checks import Handed
from gate_tui.teaching.marking import A_DATE, Cell, Marked
from gate_tui.teaching.slips import slips_text
from gate_tui.teaching.submissions import COMMON, PERSONAL
from gate_tui.teaching.worksheets import FORMAT, Worksheet
from gate_tui.text.theme import symbols_in_ascii
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Timeline


def worksheet_blocks(sheet: Worksheet, with_answers: bool, for_marking: bool) -> Iterator[Block]:
    yield Heading(f"{'Answer key' if with_answers else 'Worksheet'}: {pretty(sheet.scenario.name)}")
    facts = [("Student", Name(sheet.student or "")), *sheet.problem(for_marking)]
    marks: list[tuple[str, Entry]] = [
        ("Steps", len(sheet.steps)),
        ("Variant", PERSONAL if sheet.student else COMMON),
        ("Code", sheet.fingerprint),
        ("Format", FORMAT),
    ]
    yield Facts([*facts, *marks * for_marking])
    blanks: list[Entry] = [None] * len(sheet.asked_columns)
    rows = [[*sheet.given(step), *(sheet.wanted(step) if with_answers else blanks)] for step in sheet.steps]
    yield Table([*sheet.given_columns, *sheet.asked_columns], rows)


def trace_blocks(statements: Iterator[Statement]) -> Iterator[Block]:
    """A section for each heading among the statements."""
    lines: list[Statement] = []
    for statement in statements:
        role = statement.clauses[0].role if statement.clauses else None
        if role in (None, "title", "key") and lines:
            yield Lines(lines)
            lines = []
        if role in ("title", "key"):
            yield Heading(str(statement), 1 + (role == "key"))
        elif role is not None:
            lines.append(statement)
    yield from [Lines(lines)] * bool(lines)


def trace_table(scenario: Scenario) -> Table:
    """One row for each step and neuron."""
    runs = scenario.gates or (scenario,)
    versions = [*runs, *(change.scenario for change in scenario.changes)]
    inputs = max(version.inputs.shape[1] for version in versions)
    weights = max(neuron.weights.shape[-1] for version in versions for neuron in version.start)
    is_several = (
        len(runs) > 1 or scenario.has_hidden_layer or any(version.outputs > 1 for version in versions)
    )

    def filled(values: Sequence[Entry], size: int) -> list[Entry]:
        return [*values, *[None] * (size - len(values))]

    def rows() -> Iterator[list[Entry]]:
        for step in (moment.step for run in runs for moment in Timeline(run).walk() if moment.step):
            named = named_neurons(step.scenario, step.neurons)
            hidden = [[None, z, None] for layer in step.layers[:-1] for z in layer.z]
            results = [
                [step.scenario.target(step.row, output), w.z, w.y_pred] if w else [None] * 3
                for output, w in enumerate(step.workings)
            ]
            for (name, neuron), result in zip(named, hidden + results, strict=True):
                front: list[Entry] = [step.number, step.epoch, step.row + 1, *[Name(name)] * is_several]
                yield [
                    *front,
                    *filled(step.inputs.tolist(), inputs),
                    *result,
                    *filled(neuron.weights.tolist(), weights),
                    scenario.bias_or_threshold(neuron),
                ]

    xs, ws = (
        [subscripted(letter, index) for index in range(size)]
        for letter, size in (("x", inputs), ("w", weights))
    )
    return Table(
        [
            "step",
            "epoch",
            "row",
            *["neuron"] * is_several,
            *xs,
            "y_true",
            "z",
            "y_pred",
            *ws,
            bias_symbol(scenario),
        ],
        rows(),
    )


def feedback(source: str, marked: Marked) -> list[Statement]:
    marks, total = marked.marks, len(marked.cells)
    lines = [say(printable(f"{marked.student} ({source})" if marked.student else source), role="title")]
    lines.append(say(f"Mark: {marked.mark} out of 100.", role="strong"))
    if marked.all_right:
        return [*lines, say(f"All {count(total, 'cell')} are right.", role="right")]
    parts = [
        f"{marks['right']} of {total} right",
        f"{marks['follows']} more by follow-through",
        f"{marks['wrong']} wrong",
        f"{marks['blank']} unanswered",
    ]
    lines.append(
        say(", ".join(part for part in parts if part is parts[0] or not part.startswith("0 ")) + ".")
    )
    if cell := marked.first_wrong:
        lines.append(
            say(
                f"First wrong: step {cell.step}, {cell.column}: "
                f"{printable(quoted(cell.written))} should be {show(cell.wanted)}.",
                role="wrong",
            )
        )
        if cell.slips:
            lines.append(say(_why(cell), role="note"))
    elif blank := next((cell for cell in marked.cells if cell.mark == "blank"), None):
        lines.append(say(f"First unanswered: step {blank.step}, {blank.column}."))
    elif not marked.convention and (
        parted := next((cell for cell in marked.cells if cell.mark == "follows"), None)
    ):
        lines.append(
            say(f"No slip, but from step {parted.step} your rounding leads away from the exact run.")
        )
    if marked.convention:
        lines.append(
            say(f"The whole sheet is right under another convention: {marked.convention}.", role="right")
        )
    return lines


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
        *(["note"] if with_reasons else []),
    ]
    rows: list[list[Entry]] = []
    for each in handed:
        source, result = each.source, each.result
        mark = "" if each.mark is None else each.mark
        note = f"unreadable: {result}" if isinstance(result, str) else printable(" ".join(each.flags))
        last: list[Entry] = [mark, note] if with_reasons else [mark]
        if isinstance(result, str):
            rows.append(["", Name(printable(source)), *[""] * 6, "unreadable", *last])
            continue
        cell, marks = result.first_wrong, result.marks
        slip = (
            f"right under {result.convention}"
            if result.convention
            else " or ".join(cell.slips if cell else ())
        )
        counts = [marks["right"], marks["follows"], marks["wrong"], marks["blank"], len(result.cells)]
        rows.append(
            [
                Name(result.student or ""),
                Name(printable(source)),
                *counts,
                f"step {cell.step}, {cell.column}" if cell else "",
                slip,
                *last,
            ]
        )
    return Table(headings, rows)


def commonest_slips(handed: Sequence[Handed]) -> list[tuple[str, int]]:
    """Each with the number of sheets that it would explain something on."""
    return Counter(
        slip for each in handed if not isinstance(each.result, str) for slip in each.result.slips
    ).most_common()


def reasons(handed: Iterable[Handed]) -> list[Statement]:
    """Why each sheet could not be read, or was flagged."""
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
    cell, marks = marked.first_wrong, marked.marks
    first = cell and {
        "step": cell.step,
        "column": symbols_in_ascii(cell.column),
        "written": cell.written,
        "expected": json_number(cell.wanted),
        "slips": cell.slips,
    }
    counts = {
        "right": marks["right"],
        "follow_through": marks["follows"],
        "wrong": marks["wrong"],
        "unanswered": marks["blank"],
    }
    return {
        "student": marked.student,
        "cells": len(marked.cells),
        **counts,
        "first_wrong": first,
        "right_under": marked.convention,
    }


def _why(cell: Cell) -> str:
    if cell.slips == (A_DATE,):
        return "The spreadsheet seems to have turned a fraction into a date."
    return slips_text(cell.slips)
