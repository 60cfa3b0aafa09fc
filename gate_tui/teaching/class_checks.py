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
    named: frozenset[Student] = frozenset()  # whose file it seems to be, going by its name and its folder's
    flags: tuple[str, ...] = ()  # sentences for the teacher
    is_withheld: bool = False

    @property
    def mark(self) -> int | None:
        return self.result.mark if isinstance(self.result, Marked) and not self.is_withheld else None


class _Flag(NamedTuple):
    source: str
    text: str
    withholds: bool


def cross_checked(handed: Sequence[Handed], students: Sequence[Student]) -> list[Handed]:
    read = {each.source: each.result for each in handed if isinstance(each.result, Marked)}
    owned = [each for each in handed if each.student and each.source in read]
    borrowed = [*_renamed(read, students), *_in_anothers_file(owned)]
    doubted = {flag.source for flag in borrowed if flag.withholds}
    repeated = _repeated_students([each for each in owned if each.source not in doubted], read)
    flags: defaultdict[str, list[_Flag]] = defaultdict(list)
    for flag in (*borrowed, *repeated, *_same_answers(read), *_odd_ones_out(read)):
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


def _in_anothers_file(owned: Sequence[Handed]) -> Iterator[_Flag]:
    for each in owned:
        if each.named and each.student not in each.named:
            text = f"No mark: it is the sheet of {each.student}, in a file of {min(each.named)}, so it may be a copy."
            yield _Flag(each.source, text, True)


def _repeated_students(owned: Sequence[Handed], read: dict[str, Marked]) -> Iterator[_Flag]:
    """A student gets one mark: for the filled-in sheet in their own file. If that leaves two that differ, none."""

    def claim(each: Handed) -> tuple[bool, bool, bool]:
        marked = read[each.source]
        return marked.marks[Mark.BLANK] < len(marked.cells), len(each.named) < 2, bool(each.named)

    by_student = defaultdict(list)
    for each in owned:
        by_student[each.student and each.student.key].append(each)
    for sheets in by_student.values():
        own, *others = sorted(sheets, key=claim, reverse=True)
        for other in others:
            if claim(other) == claim(own) and other.mark != own.mark:
                for first, second in ((own, other), (other, own)):
                    text = f"No mark: {second.source} is the same student's, and earns another. Remove one of the two."
                    yield _Flag(first.source, text, True)
            else:
                yield _Flag(own.source, f"The same student's name is on {other.source}.", False)
                text = f"No mark: the same student's name is on {own.source}, so this may be a copy."
                yield _Flag(other.source, text, True)


def _same_answers(read: dict[str, Marked]) -> Iterator[_Flag]:
    """Two students' variants seldom have the same answers, so a sheet that is wrong with another's was copied."""
    by_answers = defaultdict(list)
    for source, marked in read.items():
        if marked.sheet.student and not marked.marks[Mark.BLANK]:
            by_answers[tuple(cell.written for cell in marked.cells)].append(source)
    for sources in by_answers.values():
        best = max(sources, key=lambda source: read[source].marks[Mark.RIGHT])
        for source in sources:
            if read[source].sheet.fingerprint != read[best].sheet.fingerprint and not read[source].all_right:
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
        elif marked.sheet.draw and usual and (steps := len(marked.sheet.steps)) != usual:
            yield _Flag(source, f"It was set {count(steps, 'step')}, but most were set {usual}.", False)
