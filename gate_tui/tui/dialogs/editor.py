"""Editing the samples and the weights, with the plot and the table following."""

from itertools import zip_longest

from textual.geometry import Region, Size

from gate_tui.data.logic.named_gates import TWO_INPUT_GATES
from gate_tui.explain.progress import standing
from gate_tui.explain.steps import reading_text
from gate_tui.i18n import tr
from gate_tui.maths.notation import pretty
from gate_tui.maths.statement import say
from gate_tui.scene import Scene
from gate_tui.session import edits
from gate_tui.session.session import Session
from gate_tui.text.lines import Box, Line, adapted, padded, paragraph, plain, width_of
from gate_tui.text.tables import position_in, window
from gate_tui.text.theme import Look
from gate_tui.tui import layout
from gate_tui.tui.bars import banner_lines, key_line
from gate_tui.tui.dialogs.base import Dialog, Prompt
from gate_tui.tui.dialogs.saving import save_prompt
from gate_tui.tui.dialogs.tools import PointTool, TableTool, Tool, WeightTool
from gate_tui.views.catalogue import shown_views

_EXPRESSION_HELP = "Such as (a OR b) AND NOT c, a·b' + c, or XOR. Tightest first: NOT, AND, XOR, OR."


def probe_prompt(session: Session, behind: Dialog | None = None) -> Prompt:
    def probe(text: str) -> Dialog | None:
        session.probe = edits.point_of(text, session.scenario)
        return behind

    names = ", ".join(map(pretty, session.scenario.samples.given.input_names[:6]))
    return Prompt(
        tr("Probe at:"), probe, help=tr("A number for each input: {names}", names=names), behind=behind
    )


class Editor(Dialog):
    def __init__(self, session: Session) -> None:
        self._session = session
        self._points = PointTool(session)
        self._tools: list[Tool] = [TableTool(session), self._points, WeightTool(session)]
        self._index = 0 if session.scenario.samples.given.is_truth_table or self._points.obstacle() else 1
        self._shows_keys = True

    @property
    def hints(self) -> list[tuple[str, str]]:  # type: ignore[override]
        following = self._tools[(self._index + 1) % len(self._tools)].name
        several = [("y", "output")] if self._session.scenario.outputs > 1 else []
        return [
            ("tab", f"edit {following}"),
            ("u", "undo"),
            ("w", "save"),
            *several,
            ("i", "probe"),
            ("t", "done"),
        ]

    def press(self, key: str) -> Dialog | None:
        session = self._session
        if key in ("t", "q", "enter", "escape"):
            return None
        if key in ("tab", "shift+tab", "u", "y", "e", "g"):
            self._points.drop()
        if key in ("tab", "shift+tab"):
            self._index = (self._index + (1 if key == "tab" else -1)) % len(self._tools)
        elif key == "u":
            session.undo()
            return None if session.circuit else self
        elif key == "y":
            session.next_output()
        elif key == "w":
            return save_prompt(session, behind=self)
        elif key == "i":
            return probe_prompt(session, self)
        elif key == "g":
            return Gallery(session, self)
        elif key == "e":
            return Prompt(tr("Gate:"), self._set_gate, help=_EXPRESSION_HELP, behind=self)
        else:
            session.probe = session.probe if self._index == 2 else None
            self._tools[self._index].press(key)
        return self

    def boxes(self, scene: Scene, size: Size, look: Look) -> dict[Region, Box]:
        tool = self._tools[self._index]
        scene = tool.dressed(scene)
        self._shows_keys = layout.has_overview(size)
        areas = layout.arranged(
            layout.EDITING if self._shows_keys else tool.view if self._session.probe is None else "neuron",
            size,
            scene.scenario,
        )
        views = shown_views(scene.scenario)
        views |= {"step": views["neuron"], "errors": self._key_box}
        return {
            area: views[name](scene, area.width - 2, area.height - 2, look) for name, area in areas.items()
        }

    def banner(self, width: int, rows: int, look: Look) -> list[Line]:
        session = self._session
        news = [say(self.error, role="wrong")] if self.error else [session.notice] if session.notice else []
        if self._shows_keys or news:
            return banner_lines(news or standing(session.moment, session.scene.output), width, rows, look)
        keys = self._tools[self._index].keys
        return [key_line(part, (), width, look) for part in (keys[:3], keys[3:]) if part]

    def _set_gate(self, text: str) -> Dialog:
        self._session.edit(edits.with_gate(self._session.scenario, text, self._session.scene.output))
        scenario = self._session.scenario
        if scenario.samples.readings and not self._session.notice:
            self._session.tell(
                tr("Read as: {reading}", reading=reading_text(scenario, self._session.scene.output))
            )
        return self

    def _key_box(self, scene: Scene, width: int, height: int, look: Look) -> Box:
        tabs = [
            (f" {tool.name} ", "selected" if index == self._index else "")
            for index, tool in enumerate(self._tools)
        ]
        lines = [
            adapted(((f" {key} ", "key"), (text, "")), look) for key, text in self._tools[self._index].keys
        ]
        if obstacle := self._tools[self._index].obstacle():
            lines = paragraph(obstacle.sentence, width, look, "note")
        elif len(lines) > height:
            half = (len(lines) + 1) // 2
            column = max(map(width_of, lines[:half])) + 1
            lines = [
                (*padded(a, column, look), *b)
                for a, b in zip_longest(lines[:half], lines[half:], fillvalue=())
            ]
        return Box((("Edit: ", "title"), *tabs), lines)


class Gallery(Dialog):
    hints = (("↑ ↓", "choose"), ("enter", "use it"), ("q", "cancel"))

    def __init__(self, session: Session, editor: Editor) -> None:
        self._session, self._editor = session, editor
        self._gates = list(TWO_INPUT_GATES.items())
        self._index = 0

    def press(self, key: str) -> Dialog | None:
        if key in ("enter", "space"):
            self._session.edit(
                edits.with_gallery_gate(
                    self._session.scenario, self._gates[self._index][1], self._session.scene.output
                )
            )
        elif key not in ("q", "escape"):
            self._index = (self._index + {"up": -1, "down": 1, "tab": 1}.get(key, 0)) % len(self._gates)
            return self
        return self._editor

    def box(self, width: int, height: int, look: Look) -> Box:
        shown = window(len(self._gates), height - 1, self._index)
        lines = [plain(f"{'':20}(0,0) (0,1) (1,0) (1,1)", "quiet")]
        for index in shown:
            outputs, gate = self._gates[index]
            text = f"{look.text(pretty(gate)):17}" + "".join(f"{bit:^6}" for bit in outputs)
            lines.append(
                ((" ► ", "key"), (text, "selected")) if index == self._index else plain(f"   {text}")
            )
        return Box(
            plain(tr("Every gate of two inputs"), "title"),
            lines,
            position_in(shown, len(self._gates), tr("gates")),
        )
