"""What can only be seen across a class's sheets: copies, and sheets that are not what the others were set."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from anyascii import anyascii

from gate_tui.errors import ScenarioError, count, quoted
from gate_tui.teaching.marking import Mark, Marked
from gate_tui.teaching.students import Student, name_key, words_in


class Handed(NamedTuple):
    source: str
    student: Student | None
    result: Marked | ScenarioError
    flags: tuple[str, ...] = ()  # sentences for the teacher
    is_withheld: bool = False

    @property
    def mark(self) -> int | None:
        return self.result.mark if isinstance(self.result, Marked) and not self.is_withheld else None


class _Flag(NamedTuple):
    source: str
    text: str
    withholds: bool


def cross_checked(handed: Sequence[Handed], roster: Sequence[Student] = ()) -> list[Handed]:
    read = {each.source: each.result for each in handed if isinstance(each.result, Marked)}
    owners = {each.source: each.student for each in handed if each.student and each.source in read}
    renamed = list(_renamed(read, [*roster, *owners.values()]))
    for flag in renamed:
        del owners[flag.source]
    flags: defaultdict[str, list[_Flag]] = defaultdict(list)
    for flag in (*renamed, *_repeated_students(owners), *_same_answers(read), *_odd_ones_out(read)):
        flags[flag.source].append(flag)
    return [
        each._replace(
            flags=tuple(flag.text for flag in flags[each.source]),
            is_withheld=any(flag.withholds for flag in flags[each.source]),
        )
        for each in handed
    ]


def _renamed(read: dict[str, Marked], students: Sequence[Student]) -> Iterator[_Flag]:
    """Finds sheets that bear another's name. One that an encoding or a spreadsheet has spoilt does not count."""
    names, ids = ({name_key(student[field]) for student in students} - {""} for field in (0, 1))
    for source, marked in read.items():
        issued, written = marked.sheet.student, marked.written_student
        if not (issued and written and marked.sheet.draw and marked.has_code):
            continue
        spelt = name_key(anyascii(issued.name))
        is_plain = written.name.isascii() and written.name and "?" not in written.name
        is_unrelated = is_plain and not any(word in spelt for word in words_in(written.name))
        if (
            is_unrelated
            or name_key(written.name) in names - {name_key(issued.name)}
            or (issued.id and name_key(written.id) in ids - {name_key(issued.id)})
        ):
            text = f"No mark: it was made for {issued} but says {quoted(str(written))}, so it may be a copy."
            yield _Flag(source, text, True)


def _repeated_students(owners: dict[str, Student]) -> Iterator[_Flag]:
    """A student gets one mark: for the file that bears their name, or else for the first."""
    by_student = defaultdict(list)
    for source, student in owners.items():
        by_student[student.key].append(source)
    for sources in by_student.values():
        own, *copies = sorted(
            sources, key=lambda source: not words_in(owners[source].name) <= words_in(source)
        )
        for copy in copies:
            yield _Flag(own, f"The same student's name is on {copy}.", False)
            yield _Flag(copy, f"No mark: the same student's name is on {own}, so this may be a copy.", True)


def _same_answers(read: dict[str, Marked]) -> Iterator[_Flag]:
    """Two students' variants have different answers, so the same ones on both were copied."""
    by_answers = defaultdict(list)
    for source, marked in read.items():
        if marked.sheet.student and not marked.marks[Mark.BLANK]:
            by_answers[tuple(cell.written for cell in marked.cells)].append(source)
    for sources in by_answers.values():
        best = max(sources, key=lambda source: read[source].marks[Mark.RIGHT])
        for source in sources:
            if read[source].sheet.fingerprint != read[best].sheet.fingerprint:
                yield _Flag(source, f"It has the same answers as {best}, whose problem is different.", False)


def _odd_ones_out(read: dict[str, Marked]) -> Iterator[_Flag]:
    personal = sum(bool(marked.sheet.student) for marked in read.values())
    # A run that ends early makes a short sheet, so only a length that no code vouches for is in doubt.
    lengths = Counter(len(marked.sheet.steps) for marked in read.values() if marked.has_code)
    usual = max(lengths, key=lengths.__getitem__, default=0)
    for source, marked in read.items():
        if not marked.sheet.student and 2 * personal >= len(read):
            yield _Flag(source, "No mark: this is the common sheet, but the others are personal.", True)
        elif not marked.has_code and (steps := len(marked.sheet.steps)) < usual:
            text = f"No mark: it has {count(steps, 'step')} and no code, but most have {usual}. Give --steps."
            yield _Flag(source, text, True)
