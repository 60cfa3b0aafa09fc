"""The teacher's own run, which every seat follows while it is presented."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from textual.binding import Binding

from gate_tui.errors import Place, ScenarioError
from gate_tui.i18n import to_translate, tr
from gate_tui.maths.statement import Stage
from gate_tui.serve.leading import Leader
from gate_tui.serve.teacher.asking import PollScreen
from gate_tui.session.class_messages import LARGEST_REPORT
from gate_tui.session.save_point import OpenPage, SavePoint, TaskState
from gate_tui.session.session import Session
from gate_tui.teaching.poll import Poll, posed
from gate_tui.tui.bindings import hint
from gate_tui.tui.controls import Controls
from gate_tui.tui.dialogs.base import Dialog
from gate_tui.tui.dialogs.prompts import Choice, Question
from gate_tui.tui.run_screen import RunScreen


class PresenterControls(Controls):
    def __init__(self, session: Session, leader: Leader, quit: Callable[[], None]) -> None:
        super().__init__(session, quit)
        self._leader = leader
        self.is_presenting = False
        self.is_shown = False  # to the teacher, who otherwise sees the class

    def present(self) -> None:
        """Has every seat show what the teacher's screen does. A step that the teacher practises is shown in parts."""
        if not self.is_presenting:
            return
        point = self._save_point()
        if len(point.run.edits) + len(point.pinned.edits if point.pinned else "") > LARGEST_REPORT:
            self.session.tell(
                tr("These edits are too large to send, so the class does not see them."), "wrong"
            )
        else:
            self._leader.present(point)

    def _save_point(self) -> SavePoint:
        session = self.session
        point = session.save_point(self.navigation.open_page)
        if session.practice:
            point = replace(point, page=OpenPage(), stage=session.scene.stage)
        return point

    def do_seats(self, key: str) -> None:
        self.is_shown = False

    def do_ask(self, key: str) -> Dialog:
        session = self.session
        if not self.is_offered("practice") or not session.scenario.trains:
            cause = tr("there are no steps here that the class could work out")
            raise ScenarioError(Place("ask"), cause, tr("Press o for another scenario."))
        if session.timeline.is_over(session.moment.position):
            raise ScenarioError(Place("ask"), tr("this run has no next step"), tr("Press r to reset it."))
        step = posed(session.moment, session.scene.output, Stage.Z).step.number
        return Question(
            tr("Ask the class about step {n:,}. What should they work out?", n=step),
            Choice("z", to_translate("the sum z"), partial(self._ask_for, Stage.Z)),
            Choice("o", to_translate("the output"), partial(self._ask_for, Stage.VERDICT)),
            Choice("w", to_translate("the weights"), partial(self._ask_for, Stage.UPDATE)),
            makes_way=True,
        )

    def _ask_for(self, stage: Stage) -> Dialog:
        session = self.session
        practice = posed(session.moment, session.scene.output, stage)
        self.present()
        return PollScreen(self._leader, Poll(practice), partial(session.go_to, practice.step.number))

    def do_quit(self, key: str) -> Dialog:
        self.session.stop()
        return Question(
            tr("Stop presenting. What should each student go on with?"),
            Choice("o", to_translate("their own work"), partial(self._release, as_a_copy=False)),
            Choice("c", to_translate("a copy of this run"), partial(self._release, as_a_copy=True)),
        )

    def _release(self, *, as_a_copy: bool) -> None:
        self.is_presenting = self.is_shown = False
        if as_a_copy and (point := self._leader.lead.presented):
            task = TaskState(is_borrowed=True, is_introduced=point.task.is_introduced)
            self._leader.hand_out(replace(point, task=task), is_copy=True)
        else:
            self._leader.present(None)


class PresenterScreen(RunScreen):
    def hints(self) -> tuple[list[Binding], list[Binding]]:
        offered, always = super().hints()
        asking = [hint("ask")] if self.controls.is_offered("practice") and not self.controls.editor else []
        # In the editor and in practice, q first leaves those.
        leaving = hint("quit", to_translate("release")) if always[-1] == hint("quit") else always[-1]
        return offered, [*asking, hint("seats"), leaving]
