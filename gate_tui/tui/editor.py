"""The Edit page: its tools, and the panel that lists their keys."""

from itertools import zip_longest

from gate_tui.explain.steps import reading_text
from gate_tui.i18n import to_translate, tr
from gate_tui.scenario.goals import RowsRight
from gate_tui.scene import Scene
from gate_tui.session import edits
from gate_tui.session.commands import COMMANDS
from gate_tui.session.session import Session
from gate_tui.text.lines import Box, clickable, indented, padded, paragraph, plain
from gate_tui.text.palette import SELECTED
from gate_tui.text.theme import Look
from gate_tui.tui.bindings import hint
from gate_tui.tui.dialogs.base import Dialog
from gate_tui.tui.dialogs.gallery import Gallery
from gate_tui.tui.dialogs.prompts import Prompt, expression_help
from gate_tui.tui.tools import PointTool, TableTool, Tool, WeightTool
from gate_tui.tui.widgets import key_piece


class Editor:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.table, self.points, self.weights = TableTool(session), PointTool(session), WeightTool(session)
        self._tools: list[Tool] = [
            tool for tool in (self.table, self.points, self.weights) if session.lesson.allows(*tool.changes)
        ]
        if len(self._tools) > 1 and self.weights in self._tools and not session.scenario.traits.free_weights:
            self._tools.remove(self.weights)
        wants_points = not (session.scenario.samples.given.is_truth_table or self.points.obstacle())
        self.tool: Tool = self._tools[0]
        if isinstance(session.lesson.goal, RowsRight):  # which no change to the table can meet
            self.take(self.weights)
        elif wants_points:
            self.take(self.points)

    @property
    def words(self) -> list[str]:
        """The commands that it offers, with this tool in hand."""
        own = [word for word, command in COMMANDS.items() if command.where is self.tool.where]
        return [*own, "expression", "gallery"] if self.tool is self.table else own

    @property
    def has_other_tools(self) -> bool:
        return len(self._tools) > 1

    def take(self, tool: Tool) -> None:
        self.tool = tool if tool in self._tools else self.tool

    def do_tool(self, key: str) -> None:
        self.tool = self._tools[(self._tools.index(self.tool) + 1) % len(self._tools)]

    def do_gallery(self, key: str) -> Dialog:
        return Gallery(self._session)

    def do_expression(self, key: str) -> Dialog:
        return Prompt(tr("Gate"), self._set_gate, help=expression_help())

    def _set_gate(self, text: str) -> None:
        session = self._session
        session.edit(edits.with_gate(session.scenario, text, session.scene.output))
        if session.scenario.samples.readings and not session.notice:
            session.tell(
                tr("Read as: {reading}", reading=reading_text(session.scenario, session.scene.output))
            )

    def view(self, scene: Scene, width: int, height: int, look: Look) -> Box:
        """Lists the tools, and below them the keys of the one in hand."""
        tabs = [
            (plain(f" {tr(tool.name)} ", SELECTED if tool is self.tool else "strong"), tool)
            for tool in self._tools
        ]
        turning = [(plain("  "), None), key_piece(hint("tool", to_translate("next tool")), look)]
        rows = [clickable([(plain(" "), None), *tabs, *turning])] if self.has_other_tools else []
        if obstacle := self.tool.obstacle():
            notes = paragraph(obstacle.sentence, width - 1, look, "note")
        else:
            pieces = [key_piece(hint(word), look) for word in self.words]
            half = (len(pieces) + 1) // 2
            rows += [
                clickable([(padded(first[0], width // 2, look), first[1]), *([second] if second else [])])
                for first, second in zip_longest(pieces[:half], pieces[half:])
            ]
            notes = paragraph(self.tool.tip(), width - 1, look, "quiet")
        return Box(
            plain(tr("Edit"), "title"),
            [*(line for line, _ in rows), *indented(notes)],
            at=lambda column, row: rows[row][1](column, 0) if 0 <= row < len(rows) else None,
        )
