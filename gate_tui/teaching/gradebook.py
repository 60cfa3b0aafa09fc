"""A class's sheets: whose each is, what it earns, and who has handed in nothing."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from gate_tui.errors import ScenarioError
from gate_tui.teaching.class_checks import Handed, cross_checked
from gate_tui.teaching.codes import issue_in
from gate_tui.teaching.marking import Marked, marked
from gate_tui.teaching.matching import Homework
from gate_tui.teaching.rosters import Roster
from gate_tui.teaching.students import Student
from gate_tui.teaching.submissions import Submission

_STRANGER = "This is not on the roster, or its name and ID do not tell whose it is."


class Gradebook(NamedTuple):
    handed: list[Handed]
    roster: Roster | None

    @property
    def rows(self) -> dict[Student, Handed | None]:
        """Each student on the roster, with their sheet. Of several, that is the one with a mark."""
        best = {each.student: each for each in sorted(self.handed, key=lambda each: each.mark is not None)}
        return {student: best.get(student) for student in self.roster.students} if self.roster else {}

    @property
    def missing(self) -> list[Student]:
        return [student for student, handed in self.rows.items() if handed is None]

    @property
    def is_all_right(self) -> bool:
        return not self.missing and all(
            each.mark is not None and isinstance(each.result, Marked) and each.result.all_right
            for each in self.handed
        )


def gradebook_of(homework: Homework, sources: Iterable[str], read: Callable[[str], Submission]) -> Gradebook:
    handed = [_handed(homework, source, read) for source in sources]
    if not (roster := homework.roster):
        return Gradebook(cross_checked(handed), None)
    handed = cross_checked([each._replace(student=_on(roster, each)) for each in handed], roster.students)
    return Gradebook(
        [
            each if each.student in roster.kept else each._replace(flags=(*each.flags, _STRANGER))
            for each in handed
        ],
        roster,
    )


def _handed(homework: Homework, source: str, read: Callable[[str], Submission]) -> Handed:
    submission = None
    try:
        result = marked(homework, submission := read(source))
    except ScenarioError as error:
        return Handed(source, submission and _claimed_by(submission, homework.secret), error)
    return Handed(source, result.sheet.student or submission.student, result)


def _claimed_by(submission: Submission, secret: str) -> Student | None:
    with suppress(ScenarioError):
        if submission.code and (issue := issue_in(submission.code, secret)):
            return issue.student
    return submission.student


def _on(roster: Roster, handed: Handed) -> Student | None:
    """Returns the roster's own entry for a sheet's student. The file's name counts where no signed code says."""
    if found := handed.student and roster.find(handed.student):
        return found
    is_personal = isinstance(handed.result, Marked) and handed.result.sheet.student
    return handed.student if is_personal else roster.named_in(handed.source) or handed.student
