"""Reading the sheets that a class hands in."""

from collections.abc import Iterable
from typing import NamedTuple

from gate_tui import limits
from gate_tui.data.tables.sheets import find_sheet
from gate_tui.errors import Place, ScenarioError
from gate_tui.parsing import values
from gate_tui.parsing.decoding import UNREADABLE
from gate_tui.parsing.node import Node
from gate_tui.teaching.students import Student
from gate_tui.teaching.worksheets import FORMAT, MOST_STEPS

PERSONAL, COMMON = "personal", "common"
_PLAIN_NAMES = str.maketrans(
    {"θ": "theta", "α": "alpha", "_": None, " ": None} | dict(zip("₀₁₂₃₄₅₆₇₈₉", "0123456789", strict=True))
)
_SAME_COLUMNS = {"bias": "b", "threshold": "theta", "output": "ypred"}


class Submission(NamedTuple):
    source: str
    student: Student | None  # as written above the table, if that can be read
    variant: str | None  # PERSONAL or COMMON, if the sheet says
    code: Node | None
    format: int | None
    start: str  # the line of starting weights
    steps: int | None
    rows: dict[int, dict[str, str]]  # by step, then by `column_key`
    columns: set[str]


def column_key(heading: str) -> str:
    key = heading.lower().translate(_PLAIN_NAMES)
    return _SAME_COLUMNS.get(key, key)


def _are_headings(cells: list[str]) -> bool:
    return {"step", "z", "ypred"} <= set(map(column_key, cells))


def submission_of(texts: Iterable[str], source: str) -> Submission:
    """Reads a filled-in sheet, as a spreadsheet saves it. Of a workbook's tabs, it takes the fullest table."""
    sheets = filter(None, (find_sheet(text, source, _are_headings) for text in texts))
    sheet = max(sheets, key=lambda each: sum(row.filled for row in each.head), default=None)
    if sheet is None or sheet.header is None:
        raise ScenarioError(
            Place(source),
            "this has no row of headings with step, z and y_pred",
            "Fill in a CSV or XLSX sheet from `gate-tui worksheet`.",
        )
    facts: dict[str, Node] = {}
    for line, cells in sheet.others:
        if len(filled := [cell for cell in cells if cell]) > 1:
            facts[column_key(filled[0])] = Node(filled[1], sheet.place(line))
    keys = list(map(column_key, sheet.header.cells))
    rows: dict[int, dict[str, str]] = {}
    for line, cells in sheet.head:
        place, row = sheet.place(line), dict(zip(keys, cells, strict=False))
        if values.is_number(number := row.get("step", "").replace(",", ".")):
            step = values.whole(Node(number, place), "the step", 0, limits.LAST_STEP)
            if step in rows:
                raise ScenarioError(place, f"step {step} is repeated", "Keep one row for it.")
            rows[step] = row
    form = values.whole(facts["format"], "the format", 1, 10**6) if "format" in facts else None
    if form and form > FORMAT:
        raise facts["format"].error("this sheet is from a later gate-tui", "Upgrade it.")
    rows.pop(0, None)  # a student's own row for the start
    return Submission(
        source=source,
        student=_student_in(facts),
        variant=str(facts["variant"].value).lower() if "variant" in facts else None,
        code=facts.get("code"),
        format=form,
        start=str(facts["start"].value) if "start" in facts else "",
        steps=values.whole(facts["steps"], "steps", 1, MOST_STEPS) if "steps" in facts else None,
        rows=rows,
        columns=set(keys),
    )


def _student_in(facts: dict[str, Node]) -> Student | None:
    """A name is left out if it is in another encoding, or was saved in one that made its letters question marks."""
    name, id = (
        values.name(facts[key], key).removeprefix("'") if key in facts else "" for key in ("student", "id")
    )
    name, id = ("" if UNREADABLE in text or not text.strip("? ") else text for text in (name, id))
    return Student(name, id) if name or id else None
