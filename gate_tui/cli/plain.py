"""Line mode, for screen readers and dumb terminals: type a command, read the answer."""

import sys
from collections.abc import Callable

from gate_tui.cli.output import Output
from gate_tui.explain.progress import standing
from gate_tui.explain.statements import Statement, say
from gate_tui.explain.steps import setup
from gate_tui.render.report import heading, step_heading
from gate_tui.render.text import Line, adapted, framed, text_of
from gate_tui.render.views import VIEWS
from gate_tui.render.working import worked_statements
from gate_tui.scenario.errors import ScenarioError, printable, quoted, suggestion
from gate_tui.scenario.keys import assignments
from gate_tui.session.commands import MOVES, TOGGLES, step_number
from gate_tui.session.session import Session
from gate_tui.session.settings import fields_of

_SHORT_WORDS = {"space": "step", "right": "step", "left": "back", "b": "back", "": "step"}
_SHORT_WORDS |= {
    "g": "go",
    "s": "set",
    "o": "open",
    "p": "play",
    "?": "help",
    "h": "help",
    "q": "quit",
    "exit": "quit",
}
_PLOTS = ("boundary", "errors", "weights")
_PLOT_ROWS, _TABLE_ROWS = 16, 130


class LineMode:
    def __init__(self, session: Session, output: Output) -> None:
        self._session, self._output = session, output
        self._commands = {command.word: command for command in (*MOVES, *TOGGLES)}
        self._words = {
            key: word for word, command in self._commands.items() for key in command.keys
        } | _SHORT_WORDS
        self._actions: dict[str, tuple[str, str, Callable[[str], None]]] = {
            "go": ("g N", "go to step N", self._go),
            "play": ("p", "print every step to the end", self._play),
            "set": ("s KEY=VALUE", "change a setting and go on; alone, list them", self._set),
            "open": ("o NAME", "open a scenario; alone, list them", self._open),
            "help": ("?", "this list", self._help),
        }

    def run(self, pick: bool) -> None:
        if pick:
            self._open("")
        self._introduce()
        while True:
            try:
                sys.stdout.write("> ")
                sys.stdout.flush()
                line = sys.stdin.readline()
                if not line or not self._obey(line.strip()):
                    return
            except ScenarioError as error:
                self._say(say(str(error)))

    def _obey(self, line: str) -> bool:
        typed, _, argument = line.partition(" ")
        word = self._words.get(typed) or self._words.get(typed.lower(), typed.lower())
        self._session.notice = None
        if word == "quit":
            return False
        if word in self._commands:
            self._commands[word].run(self._session)
            self._report()
        elif word in self._actions:
            self._actions[word][2](argument.strip())
        elif word in VIEWS:
            self._view(word)
        else:
            fix = suggestion(typed, [*self._commands, *self._actions, *VIEWS, "quit"], "Type ? for the list.")
            self._say(say(printable(f"There is no command {quoted(typed)}. {fix}")))
        return True

    def _introduce(self) -> None:
        scenario = self._session.scenario
        description = [say(scenario.description)] if scenario.description else []
        self._say(heading(scenario), *description, *setup(scenario), *standing(self._session.moment))
        self._say(say("Press Enter for the next step. Type ? for the commands, or q to quit."))

    def _report(self) -> None:
        session = self._session
        while session.working:
            session.work(1)
        scene = session.snapshot().scene
        if session.notice:
            self._say(session.notice)
            return
        self._say(step_heading(scene.step) if scene.step else say("Step 0"), *worked_statements(scene))
        if not scene.coming:
            self._say(*standing(scene.moment, scene.output))

    def _view(self, name: str) -> None:
        scene, look, width = self._session.snapshot().scene, self._output.look, self._output.width - 1
        if name in _PLOTS:
            self._output.lines(
                framed(VIEWS[name](scene, width - 2, _PLOT_ROWS, look), width, _PLOT_ROWS + 2, look)
            )
            return
        # No frame around a table, since a screen reader would read it out.
        box = VIEWS[name](scene, width, _TABLE_ROWS, look)
        lines: list[Line] = [box.title, *box.lines, box.footer]
        self._output.lines(adapted(line, look) for line in lines if text_of(line))

    def _go(self, argument: str) -> None:
        self._session.go_to(step_number(argument))
        self._report()

    def _play(self, _: str) -> None:
        self._session.toggle_play()
        if not self._session.playing or self._session.moment.ending:
            self._session.stop()
            self._session.step()
            self._report()
        while self._session.playing:
            self._session.play(1, 1)
            self._report()

    def _set(self, argument: str) -> None:
        session = self._session
        if not argument:
            self._say(*(say(f"{f.key} = {f.value}") for f in fields_of(session.moment) if f.key != "form"))
            return
        session.change(assignments([argument]))
        self._say(
            heading(session.scenario), *standing(session.moment), say("Enter goes on from here; R restarts.")
        )

    def _open(self, name: str) -> None:
        files = self._session.files
        if name:
            self._session.load(files.open(name))
            self._introduce()
        else:
            self._say(say(f"Type o and one of: {printable(', '.join(files.offered()))}."))

    def _help(self, _: str) -> None:
        short = {"step": "Enter", "back": "b"}
        rows = [(short.get(word, c.keys[0]), word, c.help) for word, c in self._commands.items()]
        rows += [(key, word, text) for word, (key, text, _) in self._actions.items()]
        self._say(*(say(f"{key} or {word}: {text}") for key, word, text in [*rows, ("q", "quit", "leave")]))
        self._say(
            say(f"To see a view, type its name: {', '.join(view for view in VIEWS if view != 'step')}.")
        )

    def _say(self, *statements: Statement) -> None:
        self._output.statements(statements)
