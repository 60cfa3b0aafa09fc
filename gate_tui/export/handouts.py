"""What a student is handed: a worksheet or its key, and feedback on their answers."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from gate_tui.errors import printable, quoted
from gate_tui.explain.steps import worked_step
from gate_tui.export.documents import Block, Entry, Facts, Heading, Lines, Name, Prose, Table
from gate_tui.i18n import to_translate, tr
from gate_tui.maths.numbers import show
from gate_tui.maths.statement import Statement, say
from gate_tui.teaching.codes import code_of
from gate_tui.teaching.hand_work import slips_text
from gate_tui.teaching.marking import A_DATE, Cell, Mark, Marked
from gate_tui.teaching.students import Student
from gate_tui.teaching.submissions import COMMON, PERSONAL
from gate_tui.teaching.worksheets import FORMAT, Worksheet

_COUNTS = {
    Mark.RIGHT: to_translate("{n} of {total} right"),
    Mark.FOLLOWS: to_translate("{n} more by follow-through"),
    Mark.WRONG: to_translate("{n} wrong"),
    Mark.BLANK: to_translate("{n} unanswered"),
}


def worksheet_blocks(sheet: Worksheet, with_answers: bool, form: str, secret: str) -> Iterator[Block]:
    name = sheet.scenario.title
    yield Heading(tr("Answer key: {name}", name=name) if with_answers else tr("Worksheet: {name}", name=name))
    facts = [*_whose(sheet.student), *sheet.problem(in_decimals=form == "csv")]
    if form not in ("csv", "xlsx"):
        facts = _in_words(facts)
    else:
        # A spreadsheet's lines are read back when it is marked, so their headings are never translated.
        facts += [
            ("Steps", len(sheet.steps)),
            ("Variant", PERSONAL if sheet.student else COMMON),
            ("Code", code_of(sheet, secret)),
            ("Format", FORMAT),
        ]
    yield Facts(facts)
    yield _table(sheet, with_answers)


def _in_words(facts: Iterable[tuple[str, Entry]]) -> list[tuple[str, Entry]]:
    return [(tr(heading), entry) for heading, entry in facts]


def _whose(student: Student | None) -> Iterator[tuple[str, Entry]]:
    yield to_translate("Student"), Name(student.name if student else "")
    if student and student.id:
        yield to_translate("ID"), Name(student.id)
    elif student and student.email:
        yield to_translate("E-mail"), Name(student.email)


def _table(sheet: Worksheet, with_answers: bool) -> Table:
    blanks: list[Entry] = [None] * len(sheet.asked_columns)
    rows = [
        [*sheet.given(step), *(key if with_answers else blanks)]
        for step, key in zip(sheet.steps, sheet.key, strict=True)
    ]
    return Table([*sheet.given_columns, *sheet.asked_columns], rows)


def verdict(marked: Marked) -> Iterator[Statement]:
    """Gives the mark, and the first thing that went wrong."""
    yield from _totals(marked)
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
            yield say(_slips_in(cell), role="note")
    elif cell := marked.first(Mark.BLANK):
        yield say(tr("First unanswered: step {step}, {column}.", step=cell.step, column=cell.column))
    yield from _other_reasons(marked)


def feedback_blocks(student: Student | None, marked: Marked) -> Iterator[Block]:
    """Gives every cell that is wrong or blank, with the right working of its step. It names no classmate."""
    sheet = marked.sheet
    yield Heading(tr("Feedback: {name}", name=sheet.scenario.title))
    *problem, _task = sheet.problem(in_decimals=False)
    yield Facts(_in_words([*_whose(student), *problem]))
    yield Prose([*_totals(marked), *_other_reasons(marked)])
    steps = {step.number: step for step in sheet.steps}
    faulty = (cell for cell in marked.cells if not cell.is_earned)
    for number, cells in groupby(faulty, lambda cell: cell.step):
        yield Heading(tr("Step {n}", n=number), 2)
        yield Prose([*_corrections(list(cells)), say(tr("The right working, from the right weights:"))])
        yield Lines(worked_step(steps[number], 0))
    if not marked.all_right:
        yield Heading(tr("The right answers"), 2)
        yield _table(sheet, with_answers=True)


def _totals(marked: Marked) -> Iterator[Statement]:
    marks, total = marked.marks, len(marked.cells)
    yield say(tr("Mark: {mark} out of 100.", mark=marked.mark), role="strong")
    if marked.all_right:
        yield say(tr("All {n:,} cells are right.", n=total), role="right")
        return
    counts = [
        tr(text, n=marks[mark], total=total)
        for mark, text in _COUNTS.items()
        if marks[mark] or mark is Mark.RIGHT
    ]
    yield say(tr("{words}.", words=tr(", ").join(counts)))


def _other_reasons(marked: Marked) -> Iterator[Statement]:
    if marked.convention:
        yield say(
            tr("The whole sheet is right under another convention: {keys}.", keys=marked.convention),
            role="right",
        )
    elif all(cell.is_earned for cell in marked.cells) and (cell := marked.first(Mark.FOLLOWS)):
        yield say(
            tr("No slip, but from step {step} your rounding leads away from the exact run.", step=cell.step)
        )


def _corrections(cells: list[Cell]) -> Iterator[Statement]:
    """A slip that explains several cells in a row is named once, after them."""
    for slips, alike in groupby(cells, _slips_in):
        for cell in alike:
            fields = {
                "column": cell.column,
                "written": printable(quoted(cell.written)),
                "right": show(cell.wanted),
            }
            if cell.mark is Mark.BLANK:
                sentences = [tr("{column} is unanswered. It should be {right}.", **fields)]
            else:
                sentences = [tr("{column}: you wrote {written}. It should be {right}.", **fields)]
            if str(own := show(cell.from_own)) != str(fields["right"]):
                sentences.append(tr("From your own earlier numbers it would be {own}.", own=own))
            yield say(*sentences, indent=2)
        if slips:
            yield say(slips, indent=2)


def _slips_in(cell: Cell) -> str:
    if cell.slips == (A_DATE,):
        return tr(A_DATE.hint)
    return slips_text(cell.slips) if cell.slips else ""
