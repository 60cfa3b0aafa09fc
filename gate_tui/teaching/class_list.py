"""A class's students, and which of them a sheet or a file belongs to."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from pathlib import PurePath
from typing import NamedTuple

from gate_tui.teaching.students import Student, name_key, whole_name, words_in

_SHORTEST_ID_IN_A_FILE_NAME = 4


class Entry(NamedTuple):
    student: Student
    ids: frozenset[str] = frozenset()  # a roster may have several columns of them
    cells: tuple[tuple[str, str], ...] = ()  # that a gradebook knows them by, under the roster's own headings
    name_parts: tuple[str, ...] = ()  # as the roster has them


class ClassList:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = {entry.student: entry for entry in entries}
        self.students = list(self.entries)
        self._by_id = self._index(self._ids_of)
        self._by_email = self._index(lambda student: [name_key(student.email)])
        self._by_name = self._index(lambda student: [_in_any_order(student.name)])
        self._by_word = self._index(lambda student: words_in(student.name))

    def find(self, written: Student, *, is_signed: bool) -> Student | None:
        """Returns the one student whom a sheet's details fit.

        A class may have been renumbered since, and names are shared. So an ID or an address needs the name to bear
        it out, and a name is enough only if neither contradicts it.
        """
        by_id = self._by_id.get(name_key(written.id), [])
        by_email = self._by_email.get(name_key(written.email), [])
        words = _in_any_order(written.name)
        namesakes = self._by_name.get(words, [])
        exactly = [each for each in namesakes if name_key(each.name) == name_key(whole_name(written.name))]

        def shares_a_word(student: Student) -> bool:
            return not set(words).isdisjoint(_in_any_order(student.name))

        by_both = [each for each in by_id if each in by_email]
        by_email_and_name = list(filter(shares_a_word, by_email))
        by_id_and_name = []
        if not written.name or any(map(shares_a_word, by_id)):
            by_id_and_name = [each for each in by_id if each in namesakes or not (exactly or by_email)]
        by_name_alone = [
            each
            for each in (exactly if is_signed else exactly or namesakes)
            if not (written.id and each.id) and not (written.email and each.email)
        ]
        in_turn = (by_both, by_email_and_name, by_id_and_name, by_name_alone)
        return next((found[0] for found in in_turn if len(found) == 1), None)

    def named_in(self, path: PurePath) -> set[Student]:
        """Returns whose file it seems to be, by the IDs or else the names in it. A folder comes before its file."""
        for words in map(words_in, path.parts):
            long_words = (word for word in words if len(word) >= _SHORTEST_ID_IN_A_FILE_NAME)
            if by_id := {student for word in long_words for student in self._by_id.get(word, [])}:
                return by_id
            near = {
                student: words_in(student.name) for word in words for student in self._by_word.get(word, [])
            }
            whole = {student: own for student, own in near.items() if own <= words}
            # Mary Ann Lee's folder is not Ann Lee's.
            if by_name := {
                student for student, own in whole.items() if not any(own < each for each in whole.values())
            }:
                return by_name
        return set()

    def _ids_of(self, student: Student) -> set[str]:
        return set(map(name_key, (student.id, *self.entries[student].ids)))

    def _index(self, keys_of: Callable[[Student], Iterable[Hashable]]) -> dict[Hashable, list[Student]]:
        index = defaultdict(list)
        for student in self.students:
            for key in filter(None, keys_of(student)):
                index[key].append(student)
        return dict(index)


def _in_any_order(name: str) -> tuple[str, ...]:
    """Returns a name's words, sorted. Each Chinese character counts as one."""
    spaced = "".join(
        f" {char} " if unicodedata.east_asian_width(char) == "W" else char for char in name_key(name)
    )
    return tuple(sorted(words_in(spaced)))
