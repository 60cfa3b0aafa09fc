"""Line mode, for screen readers and dumb terminals: type a command, read the answer."""

import re
import sys
import time
from collections.abc import Callable

from gate_tui.analysis.insight import at_once
from gate_tui.cli.output import Output
from gate_tui.errors import ScenarioError, printable, quoted, suggestion
from gate_tui.explain.advice import advice
from gate_tui.explain.circuit import circuit_standing
from gate_tui.explain.probe import probed
from gate_tui.explain.progress import standing
from gate_tui.explain.source import how_it_was_read
from gate_tui.explain.steps import setup
from gate_tui.export.report import heading, step_heading
from gate_tui.maths.statement import Statement, say
from gate_tui.parsing import values
from gate_tui.parsing.node import Node
from gate_tui.scenario.lessons import lesson_of
from gate_tui.scenario.overrides import assignments
from gate_tui.session import edits
from gate_tui.session.commands import MOVES, TOGGLES, step_number
from gate_tui.session.form import fields_of
from gate_tui.session.session import Session
from gate_tui.teaching.practice import SHOW_ME, Practice
from gate_tui.text.lines import Line, adapted, framed, text_of
from gate_tui.views.arithmetic import worked_statements
from gate_tui.views.catalogue import CIRCUIT_VIEWS, COMMON_VIEWS, guarded, shown_views, special_views

_SHORT_WORDS = {"space": "step", "right": "step", "left": "back", "b": "back", "": "step"}
_SHORT_WORDS |= {
    "a": "proof",
    "w": "save",
    "m": "practice",
    "N": "lesson",
    "i": "probe",
    "g": "go",
    "s": "set",
    "o": "open",
    "p": "play",
    "?": "help",
    "h": "help",
    "q": "quit",
    "exit": "quit",
}
_PLOTS = ("boundary", "errors", "weights", "hidden", "loss", "layer", "pictures", "compare")
_PLOT_ROWS, _TABLE_ROWS = 16, 130


def _for_typing(text: str) -> str:
    return re.sub(r"\b[Ss]pace\b", "Enter", text).replace("←", "b")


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
            "flip": ("flip N", "flip the output of row N, or a circuit's input N", self._flip),
            "probe": ("i 1,0", "work out z for any input", self._probe),
            "save": ("w NAME", "save the scenario", self._save),
            "practice": ("m", "work out each step yourself", self._practise),
            "lesson": ("N", "open the next lesson", self._next_lesson),
            "help": ("?", "this list", self._help),
        }

    @property
    def _views(self) -> list[str]:
        session = self._session
        return [
            *COMMON_VIEWS,
            *special_views(session.scenario, session.pin is not None),
            *(CIRCUIT_VIEWS if session.circuit else ()),
        ]

    def run(self, pick: bool, practice: bool = False) -> None:
        self._practise("") if practice else self._introduce()
        if pick:
            self._open("")
        while True:
            try:
                self._session.report()
                sys.stdout.write("> ")
                sys.stdout.flush()
                line = self._read_line()
                if not line or not self._obey(line.strip()):
                    return
            except ScenarioError as error:
                self._say(say(str(error)))

    def _read_line(self) -> str:
        line = sys.stdin.readline()
        self._session.heard_at = time.monotonic()
        return line

    def _obey(self, line: str) -> bool:
        typed, _, argument = line.partition(" ")
        word = self._words.get(typed) or self._words.get(typed.lower(), typed.lower())
        self._session.notice = None
        if word == "quit":
            return not self._may_drop_edits()
        if word == "step" and argument:
            self._go(argument)
        elif word == "axes":
            self._session.next_axes()
            self._view("boundary")
        elif word in self._commands:
            self._commands[word].run(self._session)
            self._report()
        elif word in self._actions:
            self._actions[word][2](argument.strip())
        elif word in self._views:
            self._view(word)
        elif typed in self._session.files.offered():
            self._open(typed)
        else:
            fix = suggestion(
                typed, [*self._commands, *self._actions, *self._views, "quit"], "Type ? for the list."
            )
            self._say(say(printable(f"There is no command {quoted(typed)}. {fix}")))
        return True

    def _introduce(self) -> None:
        scenario = self._session.scenario
        description = [say(scenario.description)] if scenario.description else []
        self._say(
            heading(scenario),
            *description,
            *setup(scenario),
            *how_it_was_read(scenario),
            *standing(self._session.moment),
        )
        self._say_lesson_note()
        self._say(say("Press Enter for the next step. Type ? for the commands, or q to quit."))

    def _report(self) -> None:
        session = self._session
        while session.is_busy:
            session.work(1)
        scene = session.snapshot(ask=at_once).scene
        if session.notice:
            self._say(say(_for_typing(str(session.notice))))
            return
        self._say(step_heading(scene.step) if scene.step else say("Step 0"), *worked_statements(scene))
        if not scene.coming:
            self._say(*standing(scene.moment, scene.output), *advice(scene.moment, scene.insight.diagnosis))
        self._say_lesson_note()
        if scene.wiring:
            self._say(say(f"That is the gate {scene.scenario.name}."), circuit_standing(scene.wiring.circuit))

    def _view(self, name: str) -> None:
        scene, look, width = (
            self._session.snapshot(with_proof=name == "proof", ask=at_once).scene,
            self._output.look,
            self._output.width - 1,
        )
        if name in _PLOTS:
            self._output.lines(
                framed(
                    guarded(shown_views(scene.scenario)[name])(scene, width - 2, _PLOT_ROWS, look),
                    width,
                    _PLOT_ROWS + 2,
                    look,
                )
            )
            return
        # No frame around a table, since a screen reader would read it out.
        box = guarded(shown_views(scene.scenario)[name])(scene, width, _TABLE_ROWS, look)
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
        session.change(assignments([argument if "=" in argument else argument.replace(" ", "=", 1)]))
        self._say(
            heading(session.scenario), *standing(session.moment), say("Enter goes on from here; R restarts.")
        )

    def _open(self, name: str) -> None:
        files = self._session.files
        if name:
            scenario = files.open(name)
            if self._may_drop_edits():
                self._session.load(scenario)
                self._introduce()
        else:
            self._say(
                say(f"To open another scenario, type its name: {printable(', '.join(files.offered()))}.")
            )

    def _flip(self, argument: str) -> None:
        session, node = self._session, Node(argument, edits.EDIT)
        if session.circuit:
            session.toggle_input(
                values.whole(node, "the input", 1, len(session.root.samples.input_names)) - 1
            )
            self._view("signals")
            return
        row = values.whole(node, "the row", 1, session.scenario.rows) - 1
        session.edit(edits.flipped(session.scenario, row, session.scene.output))
        self._view("table")

    def _probe(self, argument: str) -> None:
        scene = self._session.scene
        self._say(*probed(scene.scenario, scene.moment.neurons, edits.point_of(argument, scene.scenario)))

    def _save(self, name: str) -> None:
        session = self._session
        path = session.files.path_for(values.scalar(Node(name, edits.EDIT), "the name"))
        exists = session.files.exists(path)
        if not exists or self._confirms(f"{printable(str(path))} exists. Overwrite it?"):
            session.save(path, overwrite=exists)
            self._report()

    def _say_lesson_note(self) -> None:
        if note := self._session.lesson_note:
            self._say(say(_for_typing(note)))

    def _next_lesson(self, _: str) -> None:
        session = self._session
        if not lesson_of(session.root).next:
            self._say(say("This scenario names no next lesson."))
        elif self._may_drop_edits():
            session.load(session.files.open_next(session.root))
            self._introduce()

    def _practise(self, _: str) -> None:
        practice = self._session.start_practice()
        self._say(
            heading(self._session.scenario), say(f"Type each answer, {SHOW_ME} to be shown it, or q to stop.")
        )
        while self._practise_step(practice) and not practice.is_last_step and practice.go_on():
            pass
        self._say(*practice.summary())

    def _practise_step(self, practice: Practice) -> bool:
        """False if the student stops."""
        self._say(say(), step_heading(practice.step), *practice.givens())
        while not practice.is_step_done:
            question, hint = practice.blank.prompt, practice.blank.hint
            sys.stdout.write(self._output.look.text(f"{question} "))
            sys.stdout.flush()
            text = self._read_line()
            if not text or text.strip().lower() in ("q", "quit"):
                return False
            try:
                self._say(*self._session.answer(practice, text) if text.strip() else [say(hint)])
            except ScenarioError as error:
                self._say(say(error.sentence))
        return True

    def _may_drop_edits(self) -> bool:
        return not self._session.unsaved or self._confirms(
            "Your edits are not saved (w NAME saves them). Drop them?"
        )

    def _confirms(self, question: str) -> bool:
        self._say(say(f"{question} Type y or n."))
        sys.stdout.flush()
        return self._read_line().strip().lower() in ("y", "yes")

    def _help(self, _: str) -> None:
        short = {"step": "Enter", "back": "b"}
        rows = [(short.get(word, c.keys[0]), word, c.help) for word, c in self._commands.items()]
        rows += [(key, word, text) for word, (key, text, _) in self._actions.items()]
        self._say(*(say(f"{key} or {word}: {text}") for key, word, text in [*rows, ("q", "quit", "leave")]))
        self._say(
            say(f"To see a view, type its name: {', '.join(view for view in self._views if view != 'step')}.")
        )

    def _say(self, *statements: Statement) -> None:
        self._output.statements(statements)
