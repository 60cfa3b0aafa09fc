"""Finds the problem that a handed-in sheet answers, and refuses a sheet of any other."""

from gate_tui.errors import Place, ScenarioError
from gate_tui.maths.numbers import show
from gate_tui.teaching.answers import readable_answer
from gate_tui.teaching.rosters import whole_name
from gate_tui.teaching.submissions import COMMON, PERSONAL, Submission, column_key
from gate_tui.teaching.variants import name_key
from gate_tui.teaching.worksheets import MOST_STEPS, Worksheet, worksheet_for
from gate_tui.training.scenario import Scenario

WHOSE_IS_IT = "If it is a student's own variant, give their --student and the --secret that made it."


def problem_of(
    scenario: Scenario, submission: Submission, student: str | None, secret: str, steps: int | None
) -> Worksheet:
    """`student` and `steps` override what the sheet says. A `student` or a `secret` means that it must be personal."""
    place, name = Place(submission.source), student or submission.student
    if student and submission.student and name_key(whole_name(student)) == name_key(submission.student):
        name = submission.student  # which a roster turned from "Stone, Mia" into "Mia Stone"
    if (student or secret) and submission.variant == COMMON:
        raise ScenarioError(
            place,
            "this is the common sheet, whose key anyone can print, and not a student's own variant",
            "To mark common sheets, leave out --student and --secret, and unset GATE_TUI_SECRET.",
        )
    is_personal = bool(student or secret) or submission.variant == PERSONAL
    if is_personal and not name:
        raise ScenarioError(
            place, "this should be one student's variant, but has no name", "Give it with --student."
        )
    steps = steps or submission.steps or min(max(submission.rows, default=1), MOST_STEPS)
    sheet = worksheet_for(scenario, steps, name if is_personal else None, secret)
    if submission.fingerprint not in (None, sheet.fingerprint):
        raise ScenarioError(
            place,
            "this sheet is of another problem",
            "Give the scenario, --set and --secret that made it, and check its name, steps and encoding.",
        )
    if missing := [column for column in sheet.asked_columns if column_key(column) not in submission.columns]:
        raise ScenarioError(place, f"the column {missing[0]} is missing", "Keep the sheet's headings.")
    _check_samples(sheet, submission)
    return sheet


def _check_samples(sheet: Worksheet, submission: Submission) -> None:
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
    if len(differing) > (submission.fingerprint is not None):
        step = differing[min(differing)]
        sample = f"({', '.join(str(show(cell)) for cell in step.inputs)}) → {sheet.given(step)[-1]}"
        cause = f"its rows are another problem's: step {step.number} should have the sample {sample}"
        raise ScenarioError(Place(submission.source), cause, WHOSE_IS_IT)
