"""Reading what a class hands in, and the list of its names."""

import csv
import re
from typing import NamedTuple

from gate_tui.scenario import limits, values
from gate_tui.scenario.document import Node
from gate_tui.scenario.errors import Place, ScenarioError, quoted
from gate_tui.scenario.sheets import records_of
from gate_tui.teaching.variants import name_key
from gate_tui.teaching.worksheets import FORMAT, MOST_STEPS

PERSONAL, COMMON = "personal", "common"
MOST_STUDENTS = 2000
_PLAIN_NAMES = str.maketrans(
    {"θ": "theta", "_": None, " ": None} | dict(zip("₀₁₂₃₄₅₆₇₈₉", "0123456789", strict=True))
)
_SAME_COLUMNS = {"bias": "b", "threshold": "theta", "output": "ypred"}
_NAME_HEADING = re.compile(
    r"((first|given|last|family|full|student)[ _]?)?(sur)?names?|students?", re.IGNORECASE
)


class Submission(NamedTuple):
    student: str | None
    variant: str | None  # PERSONAL or COMMON, if the sheet says
    fingerprint: str | None
    steps: int | None
    rows: dict[int, dict[str, str]]  # by step, then by `column_key`
    columns: set[str]


def column_key(heading: str) -> str:
    key = heading.lower().translate(_PLAIN_NAMES)
    return _SAME_COLUMNS.get(key, key)


def _are_headings(cells: list[str]) -> bool:
    return {"step", "z", "ypred"} <= set(map(column_key, cells))


def submission_of(text: str, source: str) -> Submission:
    """A filled-in sheet, as a spreadsheet saves it."""
    heading = next((line for line in text.splitlines() if _are_headings(re.split(r'[,;\t"]', line))), None)
    if heading is None:
        raise ScenarioError(
            Place(source),
            "this has no row of headings with step, z and y_pred",
            "Fill in a CSV from `gate-tui worksheet`.",
        )
    facts: dict[str, Node] = {}
    keys: list[str] = []
    rows: dict[int, dict[str, str]] = {}
    for line, cells in records_of(text, source, max(",;\t", key=heading.count)):
        place = Place(source, line)
        if not keys:
            filled = [cell for cell in cells if cell]
            if _are_headings(cells):
                keys = list(map(column_key, cells))
            elif len(filled) > 1:
                facts[column_key(filled[0])] = Node(filled[1], place)
            continue
        row = dict(zip(keys, cells, strict=False))
        if values.is_number(number := row.get("step", "").replace(",", ".")):
            step = values.whole(Node(number, place), "the step", 0, limits.LAST_STEP)
            if step in rows:
                raise ScenarioError(place, f"step {step} is repeated", "Keep one row for it.")
            rows[step] = row
    if "format" in facts and values.whole(facts["format"], "the format", 1, 10**6) > FORMAT:
        raise facts["format"].error("this sheet is from a later gate-tui", "Upgrade it.")
    rows.pop(0, None)  # a student's own row for the start
    student = values.name(facts["student"], "the name").removeprefix("'") if "student" in facts else None
    variant, fingerprint = (
        str(facts[key].value).lower() if key in facts else None for key in ("variant", "code")
    )
    steps = values.whole(facts["steps"], "steps", 1, MOST_STEPS) if "steps" in facts else None
    return Submission(student, variant, fingerprint, steps, rows, set(keys))


def roster_of(text: str, source: str) -> list[str]:
    """One name a line; or a table whose headings say which columns hold names."""
    lines = text.splitlines()
    first = next((line for line in lines if line.strip()), "")
    delimiter = max(",;\t", key=first.count)
    headings = [cell.strip() for cell in next(csv.reader([first[:10_000]], delimiter=delimiter), [])]
    columns = [column for column, cell in enumerate(headings) if _NAME_HEADING.fullmatch(cell)]
    if columns and len(headings) > 1:
        records = [
            (line, " ".join(cells[c] for c in columns if c < len(cells)))
            for line, cells in records_of(text, source, delimiter)
        ]
    elif len(list(filter(None, headings))) > (2 if delimiter == "," and "@" not in text else 1):
        raise ScenarioError(
            Place(source),
            "this is a table, but no heading says where the names are",
            "Head their columns 'name'.",
        )
    else:
        records = [
            (number, re.sub(r'^"(.*)"$', r"\1", line.strip(" \t,;")).replace('""', '"'))
            for number, line in enumerate(lines, 1)
        ]
    names: dict[str, str] = {}
    for line, cell in [(line, cell) for line, cell in records if cell.strip()][bool(columns) :]:
        name = values.name(Node(cell, Place(source, line)), "a name")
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
