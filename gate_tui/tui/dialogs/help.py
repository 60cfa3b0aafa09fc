"""How to read the screen, and the keys."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType

from gate_tui.i18n import to_translate, tr, tr_name
from gate_tui.maths.statement import Clause, Kind, Statement, say
from gate_tui.scene import Scene
from gate_tui.session.commands import TOPICS
from gate_tui.text.lines import Box, Line, aligned, indented, padded, plain, titled, wrapped
from gate_tui.text.tables import scrolled
from gate_tui.text.theme import CROSS, Look
from gate_tui.training.scenario import Scenario
from gate_tui.tui.controls import Controls
from gate_tui.tui.dialogs.base import Dialog, key
from gate_tui.tui.widgets import Panel

_COLUMN, _LONGEST_LINE, _PAGE = 38, 110, 10


class Help(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("down", "scroll(1)", to_translate("scroll"), "↓ ↑"),
        key("up", "scroll(-1)"),
        key("pagedown", f"scroll({_PAGE})"),
        key("pageup", f"scroll(-{_PAGE})"),
        key("escape", "cancel", to_translate("close"), to_translate("any other key")),
    ]

    def __init__(self, scene: Scene, messages: Sequence[Statement], controls: Controls) -> None:
        """`messages` are those that were cut short on the screen."""
        super().__init__()
        self._scene, self._messages, self._controls = scene, messages, controls
        self._panel = Panel(self._draw)

    def compose(self) -> ComposeResult:
        yield self._panel
        yield self.key_bar()

    def action_scroll(self, by: int) -> None:
        self._panel.scroll_lines(by)

    def on_key(self, event: events.Key) -> None:
        event.stop()
        self.dismiss()

    def _draw(self, width: int, height: int, look: Look) -> Box:
        lesson = self._controls.session.lesson
        sections = (
            (tr("Your seat"), self._controls.about_the_class()),
            (tr("This lesson"), task.briefing() if (task := self._controls.session.task) else []),
            (tr("Right now"), self._messages),
            (
                tr("How to read the screen"),
                [] if "boundary" in lesson.hidden else _reading(self._scene.scenario, look),
            ),
            (tr("How it learns"), self._learning() if lesson.trains else []),
        )
        lines: list[Line] = []
        for title, statements in sections:
            if statements:
                lines += [plain(title, "key"), *wrapped(statements, min(width - 2, _LONGEST_LINE), look), ()]
        keys = list(self._keys(width, look))
        return scrolled(
            titled(
                tr("Help: {name}", name=self._controls.session.root.title),
                indented([*lines, *keys[:-1]]),
            ),
            height,
            self._panel.scrolled_by,
        )

    def _learning(self) -> list[Statement]:
        scenario = self._scene.scenario
        text = tr(
            "A neuron multiplies each input x by a weight w, and adds them up with a bias b. The sum z decides its "
            "output, y_pred. Each step shows it one sample, whose right output is y_true, and may change the weights "
            "at the learning rate η. An epoch is one pass over the samples. This run's rule:"
        )
        lines = scenario.rule.introduction(scenario.start, self._scene.output, scenario.notation)
        rule = [line for line in lines if line.kind is not Kind.FORMULA]  # which would be the starting values
        words = [tr("Exact arithmetic never rounds, as on paper. Floats are a computer's rounded numbers.")]
        if scenario.rule.summary:
            words.insert(0, tr(scenario.rule.summary))
        if scenario.hidden_names:
            words.append(
                tr(
                    "A hidden neuron lies between the inputs and the output o, and feeds every neuron after it."
                )
            )
        if scenario.traits.watches_loss:
            words.append(
                tr(
                    "The loss is one number for how far off all the rows are. Training stops within a tolerance."
                )
            )
        return [say(text), *(line._replace(indent=2) for line in rule), say(*words, kind=Kind.MESSAGE)]

    def _keys(self, width: int, look: Look) -> Iterator[Line]:
        for topic, commands in TOPICS.items():
            lines = [
                ((aligned(look.text(tr_name(each.key_label)), 7, ">") + "  ", "strong"), (tr(each.help), ""))
                for each in commands
                if each.keys and self._controls.is_offered(each.word)
            ]
            if not lines:
                continue
            down = -(-len(lines) // max(1, min(3, (width - 1) // _COLUMN)))
            yield plain(tr(topic), "key")
            for row in range(down):
                yield tuple(
                    span for line in lines[row::down] for span in padded(line, min(_COLUMN, width - 1), look)
                )
            yield ()


def _reading(scenario: Scenario, look: Look) -> list[Statement]:
    plot = tr(
        "The plot shows each sample with the output that it should get. In the shaded part the neuron says 1."
    )
    if scenario.samples.is_one_vs_rest:
        plot = tr(
            "The plot shows each sample with its class. Each region is where one class has the largest z."
        )
    return [
        say(plot),
        say(
            tr(
                "{wrong} marks a sample that it gets wrong now, and ► ◄ the one that this step used.",
                wrong=look.marker(CROSS),
            )
        ),
        Statement(
            (
                Clause(tr("In the arithmetic:")),
                Clause(tr("weights,"), "weight"),
                Clause(tr("inputs,"), "input"),
                Clause(tr("the error."), "error"),
            )
        ),
        say(
            tr(
                "Click a page, a key, a step's mark, a panel's title or the plot. "
                "Drag a point or the line, where it can be edited."
            )
        ),
    ]
