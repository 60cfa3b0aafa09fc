"""A student's part in a class: their own session, what they tell the server, and what the teacher has them do."""

from collections import Counter
from itertools import islice

import msgspec
from msgspec.structs import replace

from gate_tui.errors import Place, ScenarioError
from gate_tui.i18n import tr
from gate_tui.maths.notation import pretty
from gate_tui.maths.statement import Statement, say
from gate_tui.session.class_messages import (
    LARGEST_REPORT,
    LONGEST_ANSWER,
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


class Attendance:
    def __init__(self, files: Files, link: ServerLink, welcome: Welcome) -> None:
        self.link, self.return_code, self.lead = link, welcome.return_code, welcome.lead
        self.news: list[Statement] = []  # for the student to read; whoever shows it takes it
        self.followed: Session | None = None  # the teacher's run, while it is presented
        self._reported = report = welcome.report
        self._asked: Practice | None = None
        self._reply, self._verdict, self._verdict_step = "", say(), 0
        self.session = session = Session(files.open(files.offered()[0]), files)
        files.progress.solved, files.progress.last = set(report.solved), report.last_lesson
        session.tally = Tally(report.asked, report.right, Counter(report.slips), set(report.tried))
        session.set_aside = report.set_aside
        self.has_scenario = len(files.offered()) == 1  # otherwise the student starts by choosing one
        if report.point:
            self._come_back(report.point, report.has_lost_edits)
        elif welcome.has_namesake:
            text = tr(
                "Were you here before? To get that work back, quit and give its return code as the password. "
                "Your teacher can look it up."
            )
            self.news.append(say(text))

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
            point=session.save_point(page) if self.has_scenario else None,
            set_aside=session.set_aside,
            solved=frozenset(progress.solved),
            last_lesson=progress.last,
            asked=tally.asked,
            right=tally.right,
            slips=dict(tally.slips),
            tried=frozenset(islice(tally.tried, MOST_TRIED)),
            wrong_in_a_row=session.wrong_in_a_row,
        )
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
        self._reply = text
        self.link.send(Reply(self.lead.question.number, text))
        return say(tr("You have sent {answer}. To change it, type another.", answer=text), role="note")

    # From the server

    def listen(self) -> None:
        """Does what the teacher now wants. Any long move is left for the sessions to work on."""
        if not (leads := self.link.receive()):
            return
        before, self.lead = self.lead, leads[-1]
        lead = self.lead
        if lead.announcement and lead.announcement != before.announcement:
            self.news.append(_teacher_says(lead.announcement.text))
        if lead.question != before.question and self._asked:
            self._verdict, self._verdict_step = verdict_on(self._asked, self._reply), self._asked.step.number
            self._asked, self._reply = None, ""
        if (lead.presented, lead.question) != (before.presented, before.question):
            self._follow(lead.presented)
        if lead.handout and lead.handout != before.handout:
            self._take(lead.handout, before.handout)

    def asking(self) -> Practice | None:
        """Returns the teacher's question, once the followed run has got to it."""
        followed, question = self.followed, self.lead.question
        if followed and question and not self._asked and not followed.is_busy:
            followed.pose(question.stage)
            self._asked, self._verdict = followed.practice, say()
        return self._asked

    @property
    def verdict(self) -> Statement | None:
        """How the student's answer did. It holds until the run has moved past that step."""
        is_current = self.followed and 0 <= self._verdict_step - self.followed.moment.number <= 1
        return self._verdict if is_current and self._verdict.clauses else None

    def _follow(self, point: SavePoint | None) -> None:
        if point is None:
            self.followed, self._verdict = None, say()
            self.session.tell(tr("Your teacher has finished presenting. This is your own work again."))
            return
        files = self.session.files
        try:
            if not self.followed:
                self.session.playing = False
                files = files.with_own_progress()
                self.followed = Session(files.open(point.scenario), files)
            self.followed.notice = None
            self.followed.resume(point)
        except ScenarioError as error:  # as when a large data file has been changed since the class began
            (self.followed or self.session).tell(error.sentence, "wrong")

    def _take(self, handout: Handout, last: Handout | None) -> None:
        session, own = self.session, self._reported.point
        try:
            session.resume(handout.point)
        except ScenarioError as error:
            session.tell(error.sentence, "wrong")
            return
        self.has_scenario, session.notice = True, None
        if handout.is_copy:
            sentences = [tr("This is a copy of your teacher's run. Go on from here.")]
        else:
            sentences = [tr("Your teacher has sent everyone to {name}.", name=pretty(session.opened.name))]
        # The last handout is not the student's own work, unless they have gone on from it.
        if (
            own
            and own.has_work
            and not (last and (own.scenario, own.run) == (last.point.scenario, last.point.run))
        ):
            session.set_aside = own
        if session.set_aside:
            sentences.append(tr("To have your own work back, press u."))
        self.news.append(say(*sentences))

    def _come_back(self, point: SavePoint, has_lost_edits: bool) -> None:
        try:
            self.session.resume(point)
        except ScenarioError:
            text = tr(
                "Your last run is no longer served, or has been changed. Your score and ticks are kept."
            )
            self.news.append(say(text))
            return
        self.has_scenario = True
        if has_lost_edits:
            self.news.append(say(tr("Your edits were too large to keep, so the run starts again.")))
        else:
            self.session.tell(tr("Welcome back. This is where you left off."), "right")


def _teacher_says(text: str) -> Statement:
    return say(tr("Your teacher says: {text}", text=text), role="strong")


def _within_the_limit(report: Report) -> Report:
    def fits(each: Report) -> bool:
        return len(msgspec.json.encode(each)) <= LARGEST_REPORT

    if fits(report) or fits(report := replace(report, set_aside=None)):
        return report
    return replace(report, point=report.point and SavePoint(report.point.scenario), has_lost_edits=True)
