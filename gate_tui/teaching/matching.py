"""Finds the problem that a handed-in sheet answers, and refuses a sheet of any other."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, permutations
from typing import NamedTuple

from msgspec.structs import replace

from gate_tui.errors import Place, ScenarioError, quoted
from gate_tui.maths.numbers import show
from gate_tui.parsing.decoding import OTHER_ENCODINGS, UNREADABLE
from gate_tui.teaching.answers import readable_answer
from gate_tui.teaching.class_list import ClassList
from gate_tui.teaching.codes import Issue, fingerprint_in, issue_in
from gate_tui.teaching.dealing import Dealer, drawn_sheet
from gate_tui.teaching.rosters import MOST_STUDENTS
from gate_tui.teaching.students import Student, name_key, whole_name
from gate_tui.teaching.submissions import COMMON, PERSONAL, Submission, column_key
from gate_tui.teaching.variants import format_1_variant
from gate_tui.teaching.worksheets import MOST_STEPS, Worksheet, worksheet_for
from gate_tui.training.position import Step
from gate_tui.training.scenario import Scenario

WHOSE_IS_IT = "If it is a student's own variant, give their --student and the --secret that made it."
_START_VALUE = re.compile(r"(?<=[=≈~])-?[\d./]+")
_LOST_SIGN = re.compile(r"\?[\d.,/]+")  # as when − is saved in an encoding that lacks it
_LIKELY_DRAWS = 3  # a student is dealt a later one only where a classmate has the earlier


class Homework(NamedTuple):
    """What the teacher says was set. A `student` or a `secret` means that sheets must be personal."""

    scenario: Scenario
    secret: str = ""
    student: str | None = None  # this and `steps` override what a sheet says
    steps: int | None = None
    roster: ClassList | None = None


def problems_of(homework: Homework, submission: Submission) -> list[Worksheet]:
    """Returns the likeliest first. Only a personal sheet that has lost its code can have more than one."""
    place, code = Place(submission.source), submission.code
    if code and (issue := issue_in(code, homework.secret)):
        sheets = [_as_issued(homework, issue, place)]
    else:
        sheets = _possible_sheets(homework, submission)
    sheets = [sheet for sheet in sheets if not code or sheet.fingerprint == fingerprint_in(code)]
    if not sheets:
        raise ScenarioError(
            place,
            "this sheet is of another problem",
            "Give the scenario, --set and --secret that made it, and check its name, steps and encoding. "
            "One with no code may need --roster.",
        )
    _check_answers_can_be_read(sheets[0], submission)
    others = [_first_other_sample(sheet, submission) for sheet in sheets]
    if all(others) and (step := others[0]):
        sample = f"({', '.join(str(show(cell)) for cell in step.inputs)}) → {sheets[0].given(step)[-1]}"
        cause = f"its rows are another problem's: step {step.number} should have the sample {sample}"
        raise ScenarioError(place, cause, WHOSE_IS_IT)
    return [sheet for sheet, other in zip(sheets, others, strict=True) if not other]


def _as_issued(homework: Homework, issue: Issue, place: Place) -> Worksheet:
    known_as = [name_key(each) for each in (*issue.student, whole_name(issue.student.name))]
    if homework.student and name_key(whole_name(homework.student)) not in known_as:
        cause = f"this sheet is of another problem: it was made for {quoted(str(issue.student))}"
        raise ScenarioError(place, cause, "Leave out --student to mark it as theirs.")
    steps = homework.steps or issue.steps
    return drawn_sheet(homework.scenario, steps, issue.student, homework.secret, issue.draw)


def _possible_sheets(homework: Homework, submission: Submission) -> list[Worksheet]:
    """Returns the problems that a sheet may have, if its code does not name a student."""
    scenario, secret, place = homework.scenario, homework.secret, Place(submission.source)
    must_be_personal = bool(homework.student or secret)
    if must_be_personal and submission.variant == COMMON:
        raise ScenarioError(
            place,
            "this is the common sheet, whose key anyone can print, and not a student's own variant",
            "To mark common sheets, leave out --student and --secret, and unset GATE_TUI_SECRET.",
        )
    steps = homework.steps or submission.steps or min(max(submission.rows, default=1), MOST_STEPS)
    if not must_be_personal and submission.variant != PERSONAL:
        return [worksheet_for(scenario, steps)]
    written = submission.student or Student("")
    name = homework.student or written.name
    if name_key(whole_name(name)) == name_key(written.name):
        name = written.name  # which a roster turned from "Stone, Mia" into "Mia Stone"
    if not name and not (submission.code and homework.roster):
        raise ScenarioError(
            place,
            "this should be one student's variant, but has no name that can be read",
            "Give it with --student, or give the --roster or the sheet's --encoding.",
        )
    if submission.code and submission.format in (None, 1):
        sheets = _of_format_1(homework, steps, name)
        return list(
            islice((each for each in sheets if each.fingerprint == fingerprint_in(submission.code)), 1)
        )
    student = Student(name, written.id)
    new = _likely_dealt(homework, steps, student) if submission.format != 1 else []
    old = [_format_1_sheet(scenario, steps, name, secret)] if submission.format in (None, 1) else []
    return [replace(each, student=student) for each in (*new, *old) if _starts_as_written(each, submission)]


def _of_format_1(homework: Homework, steps: int, name: str) -> Iterator[Worksheet]:
    """Yields the sheet of that name. In case an encoding has spoilt it, then come those of the roster's names."""
    scenario, secret = homework.scenario, homework.secret
    if name:
        yield _format_1_sheet(scenario, steps, name, secret)
    for student, entry in homework.roster.entries.items() if homework.roster else ():
        # Format 1 joined a name's parts in the order of the roster's columns.
        spellings = dict.fromkeys((student.name, *map(" ".join, permutations(entry.name_parts))))
        for spelling in () if student.name.isascii() else spellings:
            yield replace(_format_1_sheet(scenario, steps, spelling, secret), student=student)


@lru_cache(maxsize=3 * MOST_STUDENTS)
def _format_1_sheet(scenario: Scenario, steps: int, name: str, secret: str) -> Worksheet:
    return worksheet_for(format_1_variant(scenario, name, secret, steps), steps, Student(name))


def _likely_dealt(homework: Homework, steps: int, student: Student) -> list[Worksheet]:
    """A roster, dealt again, gives the very draw. Without one, it is most likely one of the student's first."""
    scenario, secret, roster = homework.scenario, homework.secret, homework.roster
    listed = roster.find(student, is_signed=False) if roster else None
    own = _dealt(scenario, steps, (Student(whole_name(student.name)),) * _LIKELY_DRAWS, secret)
    if roster and listed:
        return [_dealt(scenario, steps, tuple(roster.students), secret)[roster.students.index(listed)], *own]
    return own


@lru_cache(maxsize=256)
def _dealt(scenario: Scenario, steps: int, students: tuple[Student, ...], secret: str) -> list[Worksheet]:
    return list(map(Dealer(scenario, steps, secret).deal, students))


def _starts_as_written(sheet: Worksheet, submission: Submission) -> bool:
    stated = sheet.scenario.notation.parameters(sheet.scenario.start[0])
    return not submission.start or _START_VALUE.findall(submission.start) == _START_VALUE.findall(stated)


def answers_in(submission: Submission, sheet: Worksheet) -> list[list[str]]:
    """Returns what is written in each step's blanks."""
    return [
        [submission.rows.get(step.number, {}).get(column_key(column), "") for column in sheet.asked_columns]
        for step in sheet.steps
    ]


def _check_answers_can_be_read(sheet: Worksheet, submission: Submission) -> None:
    place = Place(submission.source)
    if missing := [column for column in sheet.asked_columns if column_key(column) not in submission.columns]:
        raise ScenarioError(place, f"the column {missing[0]} is missing", "Keep the sheet's headings.")
    for step, texts in zip(sheet.steps, answers_in(submission, sheet), strict=True):
        if any(UNREADABLE in text for text in texts):
            cause = f"an answer to step {step.number} has a character in another encoding"
            raise ScenarioError(place, cause, f"Name it, as in --encoding {OTHER_ENCODINGS}.")
        if lost := next(filter(_LOST_SIGN.fullmatch, texts), None):
            cause = (
                f"the answer {quoted(lost)} in step {step.number} seems to have lost its sign in being saved"
            )
            raise ScenarioError(place, cause, "Type the sign again, as a hyphen.")


def _first_other_sample(sheet: Worksheet, submission: Submission) -> Step | None:
    """Compares the samples that the sheet shows with the problem's. One that differs may be a slip of the hand."""
    differing = {}
    for step in sheet.steps:
        row = submission.rows.get(step.number, {})
        *inputs, target = (readable_answer(row.get(column_key(name), "")) for name in sheet.sample_columns)
        # By class, since a book's sheet may have -1 for 0.
        is_same = target is None or (target.value > 0) == (sheet.given(step)[-1] > 0)
        pairs = zip(inputs, step.inputs, strict=True)
        if not is_same or any(cell and not cell.as_saved().matches(wanted) for cell, wanted in pairs):
            differing[step.number] = step
    return differing[min(differing)] if len(differing) > (submission.code is not None) else None
