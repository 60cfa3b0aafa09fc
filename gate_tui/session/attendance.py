"""A student's part in a class: their own session, what they tell the server, and what the teacher has them do."""

from collections import Counter
from itertools import islice
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from gate_tui.errors import Place, ScenarioError, printable
from gate_tui.i18n import language, tr
from gate_tui.maths.statement import Statement, say
from gate_tui.session.class_messages import (
    LARGEST_REPORT,
    LONGEST_ANSWER,
    MOST_SET_ASIDE,
    MOST_TRIED,
    Hand,
    Handout,
    Reply,
    Report,
    ServerLink,
    Welcome,
)
from gate_tui.session.files import Files
from gate_tui.session.save_point import OpenPage, SavePoint
from gate_tui.session.session import Session
from gate_tui.teaching.poll import bar_for, verdict_on
from gate_tui.teaching.practice import Practice, Tally


class Changes(NamedTuple):
    """Which parts of the teacher's lead are new."""

    announcement: bool = False
    handout: bool = False
    presented: bool = False
    question: bool = False
    is_watched: bool = False
    hand_is_raised: bool = False


class Attendance:
    def __init__(self, files: Files, link: ServerLink, welcome: Welcome) -> None:
        self.link, self.return_code, self.lead = link, welcome.return_code, welcome.lead
        self._language = language()
        self.news: list[Statement] = []  # for the student to read; whoever shows it takes it
        self.followed: Session | None = None  # the teacher's run, while it is presented
        self._reported = report = welcome.report
        self.set_aside = list(report.set_aside)  # work that a handout replaced, or that would not open
        self._asked: Practice | None = None
        self._verdict: tuple[int, Statement] | None = None  # with the step that it is about
        self.session = session = Session(files.open(files.offered()[0]), files)
        files.progress.solved, files.progress.last = set(report.solved), report.last_lesson
        session.tally = Tally(report.asked, report.right, Counter(report.slips), set(report.tried))
        # The first scenario is open only until the student has chosen, where there is a choice.
        self._unchosen = session.opened if len(files.offered()) > 1 else None
        if report.point:
            self._come_back(report.point, welcome)
        elif welcome.has_namesake:
            text = tr(
                "Were you here before? To get that work back, quit and give its return code as the password. "
                "Your teacher can look it up."
            )
            self.news.append(say(text))

    @property
    def is_choosing(self) -> bool:
        session = self.session
        return session.root is self._unchosen and not session.save_point(None).has_work

    @property
    def code_line(self) -> str:
        return tr("Return code: {code}", code=self.return_code)

    def about(self) -> list[Statement]:
        """Returns what the help says of the class."""
        lines = [
            say(self.code_line, role="strong"),
            say(
                tr(
                    "If you are cut off, give it as the password, and you come back to this seat and its work."
                )
            ),
        ]
        said = self.lead.announcement
        return [*lines, *([_teacher_says(said.text)] if said else [])]

    # To the server

    def report(self, page: OpenPage) -> None:
        session = self.session
        tally, progress = session.tally, session.files.progress
        report = Report(
            point=None if self.is_choosing else session.save_point(page),
            set_aside=tuple(self.set_aside),
            solved=frozenset(progress.solved),
            last_lesson=progress.last,
            asked=tally.asked,
            right=tally.right,
            slips=dict(tally.slips),
            tried=frozenset(islice(tally.tried, MOST_TRIED)),
            wrong_in_a_row=session.wrong_in_a_row,
            language=self._reported.language if language() == self._language else language(),
        )
        self._language = language()
        if report != self._reported:
            self._reported = report
            self.link.send(_within_the_limit(report))

    def toggle_hand(self) -> None:
        self.link.send(Hand(not self.lead.hand_is_raised))

    def reply(self, text: str) -> Statement:
        """Sends an answer to the teacher's question. Raises ScenarioError for what is no answer."""
        assert self._asked and self.lead.question
        if len(text) > LONGEST_ANSWER:
            raise ScenarioError(Place("answer"), tr("that is too long"), tr("Round it."))
        bar_for(self._asked, text)
        self.link.send(Reply(self.lead.question.number, text))
        self.lead = replace(self.lead, reply=text)
        return _you_have_sent(text)

    # Work that is set aside

    def take_back(self) -> None:
        """Swaps the run for the latest that was set aside. Doing it again and again goes through them all."""
        current = self._reported.point
        if not (point := next(filter(self._resumes, reversed(self.set_aside)), None)):
            self.session.tell(tr("No work of yours has been set aside on a scenario that is served now."))
            return
        self.set_aside.remove(point)
        sentences = [tr("This is your earlier work.")]
        if current and current.has_work:
            self.set_aside.insert(0, current)
        if self.set_aside:
            sentences.append(tr("Press U again for your other work."))
        self.session.notice = say(*sentences, role="note")

    def _resumes(self, point: SavePoint) -> bool:
        try:
            self.session.resume(point)
        except ScenarioError:
            return False
        self._unchosen = None
        return True

    def _put_aside(self, point: SavePoint) -> None:
        """Where there are too many, the oldest that is only steps goes before any that has edits."""
        self.set_aside = [*(each for each in self.set_aside if not each.is_same_work(point)), point]
        if len(self.set_aside) > MOST_SET_ASIDE:
            self.set_aside.remove(min(self.set_aside[:-1], key=lambda each: bool(each.run.edits)))

    # From the server

    def listen(self) -> Changes:
        """Does what the teacher now wants. Any long move is left for the sessions to work on."""
        before = self.lead
        self.lead = lead = [before, *self.link.receive()][-1]
        changes = Changes(*(getattr(lead, part) != getattr(before, part) for part in Changes._fields))
        if changes.announcement and lead.announcement:
            self.news.append(_teacher_says(lead.announcement.text))
        if changes.question and self._asked:
            self._verdict = self._asked.step.number, verdict_on(self._asked, before.reply)
            self._asked = None
        if changes.presented or changes.question:
            self._follow(lead.presented)
        if changes.handout and lead.handout:
            self._take(lead.handout, before.handout)
        return changes

    def asking(self) -> Practice | None:
        """Returns the teacher's question, once the followed run has got to it."""
        followed, question = self.followed, self.lead.question
        if followed and question and not self._asked and not followed.is_busy:
            self._asked, self._verdict = followed.pose(question.stage), None
            if self.lead.reply:
                self._asked.ask_again(_you_have_sent(self.lead.reply))
        return self._asked

    @property
    def verdict(self) -> Statement | None:
        """How the student's answer did, once the teacher shows its step and while they stay on it."""
        if self.followed and self._verdict and self._verdict[0] == self.followed.moment.number:
            return self._verdict[1]
        return None

    def _follow(self, point: SavePoint | None) -> None:
        if point is None:
            self.followed = self._verdict = None
            self.session.tell(tr("Your teacher has finished presenting. This is your own work again."))
            return
        try:
            if not self.followed:
                self.session.playing = False
                files = self.session.files.with_own_progress()
                self.followed = Session(files.open_kept(point.scenario), files)
            root, self.followed.notice = self.followed.root, None
            self.followed.resume(point)
            self._verdict = self._verdict if self.followed.root is root else None
        except ScenarioError as error:  # as when a large data file has been changed since the class began
            (self.followed or self.session).tell(error.sentence, "wrong")

    def _take(self, handout: Handout, last: Handout | None) -> None:
        session, own = self.session, self._reported.point
        if not self._resumes(handout.point):
            session.tell(tr("What your teacher has sent does not open here."), "wrong")
            return
        if handout.is_copy:
            sentences = [tr("This is a copy of your teacher's run. Go on from here.")]
        else:
            sentences = [tr("Your teacher has sent everyone to {name}.", name=session.opened.title)]
        if own and own.has_work and not own.is_same_work(last.point if last else None):
            self._put_aside(own)
        if self.set_aside:
            sentences.append(tr("U brings back your own work."))
        session.notice = say(*sentences, role="note")

    def _come_back(self, point: SavePoint, welcome: Welcome) -> None:
        if welcome.has_crashed:
            self._put_aside(point)
            text = tr(
                "Your app stopped in your last run, so it is set aside. To try it again, press Shift and U."
            )
            self.news.append(say(text))
        elif not self._resumes(point):
            self._put_aside(point)
            text = tr("Your last run is not served now, so it is set aside. Your score and ticks are kept.")
            self.news.append(say(text))
        elif welcome.report.has_lost_edits:
            self.news.append(say(tr("Your edits were too large to keep, so the run starts again.")))
        else:
            self.session.tell(tr("Welcome back. This is where you left off."), "right")


def _teacher_says(text: str) -> Statement:
    return say(tr("Your teacher says: {text}", text=text), role="strong")


def _you_have_sent(text: str) -> Statement:
    return say(tr("You have sent {answer}. To change it, type another.", answer=printable(text)), role="note")


def _within_the_limit(report: Report) -> Report:
    """The oldest work that was set aside goes first."""
    while len(msgspec.json.encode(report)) > LARGEST_REPORT:
        if not report.set_aside:
            return report.without_edits()
        report = replace(report, set_aside=report.set_aside[1:])
    return report
