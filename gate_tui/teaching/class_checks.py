"""What can only be seen across a class's sheets: copies, and sheets that are not what the others were set."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gate_tui.errors import count
from gate_tui.teaching.marking import Mark, Marked
from gate_tui.teaching.variants import name_key


class Handed(NamedTuple):
    source: str
    result: Marked | str  # or why it could not be read
    flags: tuple[str, ...] = ()  # sentences for the teacher
    is_withheld: bool = False

    @property
    def mark(self) -> int | None:
        return None if self.is_withheld or isinstance(self.result, str) else self.result.mark


class _Flag(NamedTuple):
    source: str
    text: str
    withholds: bool


def cross_checked(handed: Sequence[Handed]) -> list[Handed]:
    read = {each.source: each.result for each in handed if not isinstance(each.result, str)}
    flags: defaultdict[str, list[_Flag]] = defaultdict(list)
    for flag in (*_repeated_students(read), *_same_answers(read), *_odd_ones_out(read)):
        flags[flag.source].append(flag)
    return [
        each._replace(
            flags=tuple(flag.text for flag in flags[each.source]),
            is_withheld=any(flag.withholds for flag in flags[each.source]),
        )
        for each in handed
    ]


def _repeated_students(read: dict[str, Marked]) -> Iterator[_Flag]:
    """A student gets one mark: for the file that bears their name, or else for the first."""
    by_student = defaultdict(list)
    for source, marked in read.items():
        if marked.student:
            by_student[name_key(marked.student)].append(source)
    for name, sources in by_student.items():
        own, *copies = sorted(sources, key=lambda source: not _words(name) <= _words(source))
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


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", name_key(text)))
