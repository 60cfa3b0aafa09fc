"""What a seat and its class's server say to each other.

The server trusts nothing that a seat sends: a message is bounded, and is only ever stored or shown as text.
"""

from typing import Annotated, Protocol, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from gate_tui.maths.statement import Stage
from gate_tui.session.save_point import Count, Name, SavePoint

LARGEST_REPORT, LARGEST_MESSAGE = 250_000, 2_000_000  # bytes
LONGEST_ANSWER, MOST_TRIED, MOST_SET_ASIDE = 200, 5000, 8
_Sgr: TypeAlias = Annotated[str, Meta(pattern=r"\A[0-9;]{0,40}\Z")]


class Report(Struct, frozen=True, omit_defaults=True, tag=True):
    """All that a seat needs to be resumed. It is stored in the class's file."""

    point: SavePoint | None = None  # None until a scenario is chosen
    set_aside: Annotated[tuple[SavePoint, ...], Meta(max_length=MOST_SET_ASIDE)] = ()  # the latest last
    has_lost_edits: bool = False  # they were too large to send
    solved: Annotated[frozenset[Name], Meta(max_length=2000)] = frozenset()
    last_lesson: Name = ""
    asked: Count = 0
    right: Count = 0
    slips: Annotated[dict[Name, Count], Meta(max_length=50)] = {}
    tried: Annotated[frozenset[Name], Meta(max_length=MOST_TRIED)] = frozenset()
    wrong_in_a_row: Count = 0
    language: Name = ""  # if the student has chosen one

    @property
    def has_score(self) -> bool:
        return bool(self.asked or self.solved)

    @property
    def has_work(self) -> bool:
        return self.has_score or bool(self.set_aside) or bool(self.point and self.point.has_work)

    def without_edits(self) -> "Report":
        """Returns what is kept where the whole is too large."""
        point = self.point and SavePoint(self.point.scenario)
        return replace(self, point=point, set_aside=(), has_lost_edits=True)


class Hand(Struct, frozen=True, tag=True):
    is_raised: bool


class Reply(Struct, frozen=True, tag=True):
    question: Count  # its number
    text: Annotated[str, Meta(max_length=LONGEST_ANSWER)]


class Picture(Struct, frozen=True, tag=True):
    """A watched seat's screen: rows of texts, each with its parameters for "select graphic rendition"."""

    rows: Annotated[list[Annotated[list[tuple[str, _Sgr]], Meta(max_length=400)]], Meta(max_length=150)]


FromSeat: TypeAlias = Report | Hand | Reply | Picture


class Announcement(Struct, frozen=True):
    number: int
    text: str


class Handout(Struct, frozen=True):
    """A lesson for everyone to open, or a copy of the teacher's run."""

    number: int
    point: SavePoint
    is_copy: bool


class ClassQuestion(Struct, frozen=True):
    number: int
    stage: Stage  # of the presented run's next step


class Lead(Struct, frozen=True, omit_defaults=True):
    """All that the teacher wants of a seat now. Only the latest matters, so a slow seat may skip any number."""

    announcement: Announcement | None = None
    handout: Handout | None = None
    presented: SavePoint | None = None
    question: ClassQuestion | None = None
    is_watched: bool = False
    hand_is_raised: bool = False
    reply: str = ""  # that this student has sent to the question


class Welcome(Struct, frozen=True):
    return_code: str
    report: Report = Report()  # from the student's last visit
    lead: Lead = Lead()  # what they have heard already
    has_crashed: bool = False  # at the report's save point, and so might again
    has_namesake: bool = False  # an absent student with work has the same name


class ServerLink(Protocol):
    def fileno(self) -> int: ...

    def receive(self) -> list[Lead]:
        """Returns at once. Raises EOFError if the server has gone."""

    def send(self, message: FromSeat) -> None: ...
