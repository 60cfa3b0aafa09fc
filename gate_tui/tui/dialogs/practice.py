"""Practice: the screen shows only what is given, until the student has answered."""

from textual.geometry import Region, Size

from gate_tui.i18n import tr
from gate_tui.maths.statement import say
from gate_tui.scene import Scene
from gate_tui.session.session import Session
from gate_tui.teaching.practice import SHOW_ME
from gate_tui.text.lines import Box, Line, indented, plain, wrapped
from gate_tui.text.theme import Look
from gate_tui.tui import layout
from gate_tui.tui.bars import banner_lines
from gate_tui.tui.dialogs.base import Dialog, Entry, prompt_lines
from gate_tui.views.catalogue import shown_views

_PLOT_WIDTH = 31


class PracticeDialog(Dialog):
    def __init__(self, session: Session) -> None:
        self._session, self._practice = session, session.start_practice()
        self._entry = Entry()

    @property
    def hints(self) -> list[tuple[str, str]]:  # type: ignore[override]
        if self._practice.is_step_done:
            return [
                ("enter", "see your score" if self._practice.is_last_step else "next step"),
                ("q", "stop"),
            ]
        return [("enter", "check"), (SHOW_ME, "show me"), ("q", "stop")]

    def press(self, key: str) -> Dialog | None:
        practice = self._practice
        is_done = practice.is_step_done
        if key in ("q", "escape") or (
            is_done and key in ("enter", "space") and (practice.is_last_step or not practice.go_on())
        ):
            self._session.end_practice(practice)
            return None
        if not is_done and (key == SHOW_ME or (key == "enter" and self._entry.text.strip())):
            self._session.answer(practice, SHOW_ME if key == SHOW_ME else self._entry.text)
            self._entry = Entry()
        elif not is_done:
            self._entry.press(key)
        return self

    def paste(self, text: str) -> None:
        self._entry.insert(text)

    def boxes(self, scene: Scene, size: Size, look: Look) -> dict[Region, Box]:
        practice, area, boxes = self._practice, layout.body(size), {}
        if practice.is_step_done and layout.has_overview(size):
            plot, area = area.split_vertical(max(_PLOT_WIDTH, size.width * 2 // 5 - 2))
            boxes[plot] = shown_views(scene.scenario)["boundary"](
                scene, plot.width - 2, plot.height - 2, look
            )
        givens, replies = (
            wrapped(part, area.width - 3, look) for part in (practice.givens(), practice.replies)
        )
        lines = [*givens, (), *replies]
        room = area.height - 2
        # Where room is short, the givens stay while there is a question, and the latest replies fill the rest.
        kept = givens[-room:] if not practice.is_step_done else []
        lines = lines if len(lines) <= room else [*kept, *replies[len(kept) - room :]][:room]
        title = plain(tr("Practice: step {n:,}", n=practice.step.number), "title")
        score = plain(
            tr("{right} of {asked} right", right=practice.tally.right, asked=practice.tally.asked), "quiet"
        )
        return boxes | {area: Box(title, indented(lines), score if practice.tally.asked else ())}

    def banner(self, width: int, rows: int, look: Look) -> list[Line]:
        practice = self._practice
        if practice.is_step_done:
            text = (
                tr("That step was all right.")
                if practice.all_right
                else tr("The run goes on from the right numbers.")
            )
            return banner_lines([say(text)], width, rows, look)
        question, hint = practice.blank.prompt, practice.blank.hint
        return prompt_lines(question, self._entry, self.error, hint, width, rows, look)
