"""What the teacher has the class do, and what the seats send back."""

import time
from itertools import count

from msgspec.structs import replace

from gate_tui.errors import printable
from gate_tui.serve.register import Member, Register
from gate_tui.session.class_messages import (
    Announcement,
    ClassQuestion,
    FromSeat,
    Hand,
    Handout,
    Lead,
    Picture,
    Reply,
    Report,
    Welcome,
)
from gate_tui.session.save_point import SavePoint
from gate_tui.teaching.poll import Poll

LONGEST_ANNOUNCEMENT = 300


class Leader:
    def __init__(self, register: Register) -> None:
        self.register = register
        self.lead = Lead()  # of the whole class
        self.watched: Member | None = None
        self.picture: Picture | None = None  # of the watched seat, once it has sent one
        self.poll: Poll | None = None
        self.released_at = time.monotonic()  # when the students last got their own work back, or new work
        self._numbers = count(1)

    # The teacher

    def announce(self, text: str) -> None:
        self._change_lead(announcement=Announcement(next(self._numbers), printable(text)))

    def hand_out(self, point: SavePoint, *, is_copy: bool) -> None:
        """Ends any presentation too."""
        self._change_lead(handout=Handout(next(self._numbers), point, is_copy), presented=None)

    def present(self, point: SavePoint | None) -> None:
        if point != self.lead.presented:
            self._change_lead(presented=point)

    def ask(self, poll: Poll) -> None:
        self.poll = poll
        self._change_lead(question=ClassQuestion(next(self._numbers), poll.practice.blank.stage))

    def close_the_question(self) -> None:
        self.poll = None
        self._change_lead(question=None)

    def watch(self, member: Member | None) -> None:
        before, self.watched, self.picture = self.watched, member, None
        for each in filter(None, (before, member)):
            self.send_lead(each)

    def set_hand(self, member: Member, is_raised: bool) -> None:
        if is_raised and member.hand_raised_at is None:
            member.hand_raised_at = time.monotonic()
            self.register.log(f"{member} raised a hand")
        elif not is_raised:
            member.hand_raised_at = None
        self.send_lead(member)

    def _change_lead(self, **changes: object) -> None:
        if "presented" in changes:
            self.released_at = time.monotonic()
        self.lead = replace(self.lead, **changes)
        for member in self.register.present:
            self.send_lead(member)

    # A seat

    def welcome(self, member: Member) -> Welcome:
        """A student who was away gets the latest handout, if they missed it, but no stale announcement."""
        heard = Lead(self.lead.announcement, member.heard.handout)
        return Welcome(
            member.record.return_code,
            member.report,
            heard,
            member.has_crashed,
            self.register.has_absent_namesake(member),
        )

    def send_lead(self, member: Member) -> None:
        if member.connection:
            member.heard = replace(
                self.lead,
                is_watched=member is self.watched,
                hand_is_raised=member.hand_raised_at is not None,
                reply=self.poll.replies.get(member.record.number, "") if self.poll else "",
            )
            member.connection.lead(member.heard)

    def hear(self, member: Member, message: FromSeat) -> None:
        """Raises ValueError for a message that no honest seat would send."""
        match message:
            case Report():
                self.register.update(member, message)
            case Hand(is_raised):
                self.set_hand(member, is_raised)
            case Reply(number, text) if (
                self.poll and self.lead.question and number == self.lead.question.number
            ):
                self.poll.hear(member.record.number, text)
            case Picture() if member is self.watched:
                self.picture = message
