"""A class's sheets: whose each is, what it earns, and who has handed in nothing."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple

from gate_tui.errors import ScenarioError
from gate_tui.teaching.class_checks import Handed, cross_checked
from gate_tui.teaching.class_list import ClassList, Entry
from gate_tui.teaching.codes import issue_in
from gate_tui.teaching.marking import Marked, marked
from gate_tui.teaching.matching import Homework
from gate_tui.teaching.students import Student
from gate_tui.teaching.submissions import Submission

_STRANGER = "This is not on the roster, or its name and ID do not tell whose it is."


class Gradebook(NamedTuple):
    handed: list[Handed]
    roster: ClassList | None

    @property
    def rows(self) -> dict[Student, Handed | None]:
        """Each student on the roster, with their sheet that has a mark, or else any that is theirs or in their file."""
        best: dict[Student | None, Handed] = {
            student: each._replace(is_withheld=True)
            for each in self.handed
            for student in each.named
            if each.student not in each.named
        }
        best |= {each.student: each for each in sorted(self.handed, key=lambda each: each.mark is not None)}
        return {student: best.get(student) for student in self.roster.students} if self.roster else {}

    @property
    def missing(self) -> list[Student]:
        return [student for student, handed in self.rows.items() if handed is None]

    @property
    def is_all_right(self) -> bool:
        return not self.missing and all(
            each.mark is not None
            and isinstance(each.result, Marked)
            and each.result.all_right
            and _STRANGER not in each.flags
            for each in self.handed
        )


def gradebook_of(
    homework: Homework, sources: Mapping[str, PurePath], read: Callable[[str], Submission]
) -> Gradebook:
    """Each source comes with the part of its path that a student or their site chose."""
    handed, roster = [_handed(homework, source, read) for source in sources], homework.roster
    # Without a roster, the class is whoever the sheets say.
    known = roster or ClassList(
        {each.student.key: Entry(each.student) for each in handed if each.student}.values()
    )
    handed = [_placed(each, known, sources[each.source], is_roster=known is roster) for each in handed]
    return Gradebook(
        [
            each._replace(flags=(*each.flags, _STRANGER))
            if roster and each.student not in roster.entries
            else each
            for each in cross_checked(handed, known.students)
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


def _placed(handed: Handed, known: ClassList, path: PurePath, *, is_roster: bool) -> Handed:
    """Gives a sheet the list's own entry for its student. Its file's name decides only if the sheet cannot."""
    result, written, named = handed.result, handed.student, frozenset(known.named_in(path))
    is_personal = isinstance(result, Marked) and bool(result.sheet.student)
    is_signed = isinstance(result, Marked) and result.has_code and bool(result.sheet.draw)
    found = written and known.find(written, is_signed=is_signed)
    if not found and is_roster and not is_personal and len(named) == 1:
        (found,) = named
    return handed._replace(student=found or written, named=named)
