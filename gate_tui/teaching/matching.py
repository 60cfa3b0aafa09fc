"""Finds the problem that a handed-in sheet answers, and refuses a sheet of any other."""

from functools import lru_cache
from typing import NamedTuple

from gate_tui.errors import Place, ScenarioError, quoted
from gate_tui.maths.numbers import show
from gate_tui.parsing.decoding import OTHER_ENCODINGS, UNREADABLE
from gate_tui.teaching.answers import readable_answer
from gate_tui.teaching.codes import Issue, fingerprint_in, issue_in
from gate_tui.teaching.dealing import Dealer, drawn_sheet
from gate_tui.teaching.rosters import Roster
from gate_tui.teaching.students import Student, name_key, whole_name
from gate_tui.teaching.submissions import COMMON, PERSONAL, Submission, column_key
from gate_tui.teaching.variants import format_1_variant
from gate_tui.teaching.worksheets import MOST_STEPS, Worksheet, worksheet_for
from gate_tui.training.position import Step
from gate_tui.training.scenario import Scenario

WHOSE_IS_IT = "If it is a student's own variant, give their --student and the --secret that made it."
_LIKELY_DRAWS = 3  # a student is dealt a later one only where a classmate has the earlier


class Homework(NamedTuple):
    """What the teacher says was set. A `student` or a `secret` means that sheets must be personal."""

    scenario: Scenario
    secret: str = ""
    student: str | None = None  # this and `steps` override what a sheet says
    steps: int | None = None
    roster: Roster | None = None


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
            "Give the scenario, --set and --secret that made it, and check its name, steps and encoding.",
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
    written = submission.student.name if submission.student else ""
    name = homework.student or written
    if name_key(whole_name(name)) == name_key(written):
        name = written  # which a roster turned from "Stone, Mia" into "Mia Stone"
    if name:
        sheets = [_format_1_sheet(scenario, steps, name, secret)] if submission.format in (None, 1) else []
        return sheets if submission.format == 1 else [*_dealt_sheets(scenario, steps, name, secret), *sheets]
    if (
        submission.code and homework.roster
    ):  # the name is in another encoding, but the code will tell whose it is
        names = [each.name for each in homework.roster.students if not each.name.isascii()]
        return [_format_1_sheet(scenario, steps, name, secret) for name in names]
    raise ScenarioError(
        place,
        "this should be one student's variant, but has no name that can be read",
        "Give it with --student, or give the --roster or the sheet's --encoding.",
    )


@lru_cache(maxsize=256)
def _format_1_sheet(scenario: Scenario, steps: int, name: str, secret: str) -> Worksheet:
    return worksheet_for(format_1_variant(scenario, name, secret, steps), steps, Student(name))


@lru_cache(maxsize=256)
def _dealt_sheets(scenario: Scenario, steps: int, name: str, secret: str) -> list[Worksheet]:
    dealer = Dealer(scenario, steps, secret)
    return [dealer.deal(Student(name)) for _ in range(_LIKELY_DRAWS)]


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
