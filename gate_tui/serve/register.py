"""Who belongs to the class, present or not, and how each is doing."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Protocol

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from gate_tui.errors import printable
from gate_tui.serve.join_code import digest_of, random_code
from gate_tui.serve.served import Offer
from gate_tui.session.class_messages import LARGEST_REPORT, Lead, Report
from gate_tui.session.save_point import Count, Name
from gate_tui.training.titles import title_of

MOST_ABSENT, MOST_ABSENT_BYTES, DAYS_KEPT = 1000, 20_000_000, 60
_RETURN_CODE_LENGTH, _LONGEST_NAME = 10, 40
_DAY = 24 * 3600
# A server that starts within this of a student's last visit has them in its scores.
_ONE_CLASS_SECONDS = 6 * 3600


class Record(Struct):
    """What is stored of a student."""

    number: Count
    name: Name
    return_code: Annotated[str, Meta(min_length=_RETURN_CODE_LENGTH)]
    address: Name
    joined: Annotated[float, Meta(ge=0, le=1e11)]  # seconds since 1970, as is the next
    seen: Annotated[float, Meta(ge=0, le=1e11)]
    report: Report = Report()


class Connection(Protocol):
    typed_at: float
    typescript: bytes  # its latest output, if it is in line mode

    def disconnect(self, reason: str) -> None: ...

    def hand_over(self) -> None: ...

    def lead(self, lead: Lead) -> None: ...


class Member:
    """A student has one, however often they come back. A name is only a label on it."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.connection: Connection | None = None
        self.hand_raised_at: float | None = None
        self.opened_at = time.monotonic()  # their scenario
        self.heard = Lead()  # the latest that was sent to them
        self.has_crashed = False  # at the very point where their seat was resumed
        self.size = len(msgspec.json.encode(record))

    def __str__(self) -> str:
        return f"seat {self.record.number} ({self.name}, from {printable(self.record.address)})"

    @property
    def name(self) -> str:
        return printable(self.record.name)

    @property
    def report(self) -> Report:
        return self.record.report

    @property
    def scenario(self) -> str:
        return point.scenario if (point := self.report.point) else ""


class Register:
    def __init__(self, offers: Mapping[str, Offer], records: Iterable[Record] = ()) -> None:
        self.offers, self.members = offers, {record.number: Member(record) for record in records}
        self.log: Callable[[str], object] = lambda event: None
        self.logs_return_codes = False  # where there is no teacher's view to look them up in
        self.changes = self.score_changes = 0  # counts, by which the files know when to be saved
        self._began = time.time()
        self._by_code = {digest_of(each.record.return_code): each for each in self.members.values()}
        self._last_number = max(self.members, default=0)
        self._forget_the_longest_absent()

    @property
    def present(self) -> list[Member]:
        return [member for member in self.members.values() if member.connection]

    @property
    def of_this_class(self) -> list[Member]:
        """Leaves out those who are kept from earlier classes, and those who came and went with nothing done."""
        since = self._began - _ONE_CLASS_SECONDS
        return [
            member
            for member in self.members.values()
            if member.connection or (member.report.has_work and member.record.seen >= since)
        ]

    @property
    def tasks(self) -> list[str]:
        """The served lessons that can be solved."""
        return [name for name, offer in self.offers.items() if offer.has_goal]

    @property
    def slips(self) -> Counter[str]:
        slips: Counter[str] = Counter()
        for member in self.of_this_class:
            slips.update(member.report.slips)
        return slips

    def title_of(self, scenario: str) -> str:
        return title_of(self.offers[scenario].title) if scenario in self.offers else ""

    def with_return_code(self, digest: bytes) -> Member | None:
        return self._by_code.get(digest)

    def has_absent_namesake(self, member: Member) -> bool:
        return any(
            other.name.casefold() == member.name.casefold() and other.report.has_work and not other.connection
            for other in self.members.values()
        )

    def enrol(self, name: str) -> Member:
        self._last_number += 1
        name, now = printable(name)[:_LONGEST_NAME] or "no name", time.time()
        return Member(Record(self._last_number, name, random_code(_RETURN_CODE_LENGTH), "", now, now))

    def arrive(self, member: Member, address: str, connection: Connection) -> None:
        record, is_back = member.record, member.record.number in self.members
        if record.seen < self._began - _ONE_CLASS_SECONDS:
            record.joined = time.time()
        member.connection, member.opened_at = connection, time.monotonic()
        record.address, record.seen = address, time.time()
        self.members[record.number] = self._by_code[digest_of(record.return_code)] = member
        self.changes += 1
        code = f", with the return code {record.return_code}" if self.logs_return_codes else ""
        self.log(f"{member} {'came back' if is_back else 'joined'}{code}")

    def update(self, member: Member, report: Report) -> None:
        """Raises ValueError for a report that is too large to keep."""
        if (size := len(msgspec.json.encode(report))) > LARGEST_REPORT:
            raise ValueError("a report is too long")
        before, was_in = member.report, member.scenario
        member.record.report, member.record.seen, member.size = report, time.time(), size
        self.changes += 1
        if member.scenario != was_in:
            member.opened_at = time.monotonic()
            self.log(f"{member} opened {self.title_of(member.scenario)}")
        for scenario in (report.solved - before.solved) & self.offers.keys():
            self.log(f"{member} solved {self.title_of(scenario)}")
        if report.asked != before.asked:
            self.log(f"{member} has {report.right} of {report.asked} right")
        self.score_changes += (report.asked, report.solved) != (before.asked, before.solved)

    def leave(self, member: Member, how: str) -> None:
        member.connection = None
        member.record.seen = time.time()
        self.changes += 1
        self.log(f"{member} {how}")
        self._forget_the_longest_absent()

    def _forget_the_longest_absent(self) -> None:
        """Those with the least to lose go first. Where room is short, the largest edits go and the scores stay."""
        absent = sorted(
            (member for member in self.members.values() if not member.connection),
            key=lambda member: (member.report.has_score, member.report.has_work, member.record.seen),
            reverse=True,
        )
        since = time.time() - DAYS_KEPT * _DAY
        for place, member in enumerate(absent):
            if place >= MOST_ABSENT or member.record.seen < since:
                self._forget(member)
        absent = [member for member in absent if member.record.number in self.members]
        excess = sum(member.size for member in absent) - MOST_ABSENT_BYTES
        for member in sorted(absent, key=lambda member: member.size, reverse=True):
            if excess <= 0:
                break
            excess -= member.size
            member.record.report = replace(member.report.without_edits(), tried=frozenset())
            member.size = len(msgspec.json.encode(member.record))
            if member.size > MOST_ABSENT_BYTES // MOST_ABSENT:  # no honest score is that large
                self._forget(member)
            else:
                excess += member.size

    def _forget(self, member: Member) -> None:
        del self.members[member.record.number]
        self._by_code.pop(digest_of(member.record.return_code), None)
