"""Line mode, for screen readers and dumb terminals: type a command, read the answer."""

import sys

from gate_tui.analysis.insight import at_once
from gate_tui.cli.output import Output
from gate_tui.cli.plain_building import LineBuilder
from gate_tui.cli.plain_lessons import for_line_mode, how_to_build, how_to_work
from gate_tui.errors import Place, ScenarioError, printable, quoted, suggestion
from gate_tui.explain.advice import advice
from gate_tui.explain.circuit import circuit_standing, gate_listing, loose_ends
from gate_tui.explain.probe import probed
from gate_tui.explain.progress import standing
from gate_tui.explain.source import how_it_was_read
from gate_tui.explain.steps import setup
from gate_tui.export.report import heading, step_heading
from gate_tui.i18n import ENGLISH, languages, own_name_of, speak, tr, tr_name, translated
from gate_tui.maths.notation import pretty
from gate_tui.maths.statement import Statement, say
from gate_tui.parsing import values
from gate_tui.parsing.node import Node
from gate_tui.scenario.overrides import assignments
from gate_tui.scenario.value_types import WHY_PICTURES
from gate_tui.session import edits
from gate_tui.session.commands import COMMANDS, Where, step_number
from gate_tui.session.form import FORM, offered_fields
from gate_tui.session.session import Session
from gate_tui.session.task import Task
from gate_tui.session.typed_points import point_of
from gate_tui.teaching.practice import SHOW_ME, Practice
from gate_tui.text.lines import framed, text_of
from gate_tui.training.circuit import Circuit
from gate_tui.views.arithmetic import worked_statements
from gate_tui.views.catalogue import (
    CIRCUIT_VIEWS,
    COMMON_VIEWS,
    guarded,
    is_hidden,
    special_views,
    view_named,
)

_OTHER_WORDS = {"": "step", "b": "back", "exit": "quit"}
_PLOTS = (
    "boundary",
    "errors",
    "weights",
    "hidden",
    "loss",
    "layer",
    "pictures",
    "compare",
    "network",
    *WHY_PICTURES,
)
_PLOT_ROWS, _TABLE_ROWS = 16, 130


class LineMode:
    def __init__(self, session: Session, output: Output) -> None:
        self._session, self._output, self._is_over = session, output, False
        session.is_in_line_mode = True
        self._builder, self._announced = LineBuilder(session), object()
        self._commands = {
            word: each
            for word, each in COMMANDS.items()
            if each.run or any(hasattr(owner, f"do_{word}") for owner in (self, self._builder))
        }
        self._words = {
            key: word
            for word, each in self._commands.items()
            if each.where in (Where.ANYWHERE, Where.CLASS)
            for key in each.every_key
        } | _OTHER_WORDS

    @property
    def _views(self) -> list[str]:
        session = self._session
        return [
            *COMMON_VIEWS,
            *special_views(session.scenario, session.pin is not None),
            *(CIRCUIT_VIEWS if session.circuit else ()),
        ]

    @property
    def _languages(self) -> tuple[str, ...]:
        return (ENGLISH,) if self._output.look.ascii else languages()

    def run(self, pick: bool, practice: bool = False) -> None:
        self.do_practice("") if practice else self._introduce()
        if pick:
            self.do_open("")
        while not self._is_over:
            try:
                self._say_how_the_task_stands()
                if not (line := self._ask("> ")):
                    return
                self._obey(line.strip())
            except ScenarioError as error:
                # A place is named in English, so a translated error goes without it.
                self._say(say(error.sentence if error.is_translated else str(error)))

    def _ask(self, prompt: str) -> str:
        """Returns the line that is typed, or "" at the end of the input."""
        print(self._output.look.text(prompt), end="", flush=True)
        line = sys.stdin.readline()
        self._session.hear_key()
        return line

    def _obey(self, line: str) -> None:
        first, argument = [*line.split(maxsplit=1), "", ""][:2]
        typed = values.narrowed(first)
        word = self._words.get(typed) or self._words.get(typed.lower(), typed.lower())
        word = "hint" if typed == "h" and self._session.lesson.hints else word
        if build := getattr(self._builder, f"do_{word}", None):
            build(argument.strip())
            self._report_circuit()
        elif command := self._commands.get("go" if word == "step" and argument else word):
            if command.run:
                command.run(self._session)
            getattr(self, f"do_{command.word}", lambda _: self._report())(argument.strip())
        elif word in ("lang", "language"):
            speak(values.choice(Node(argument or "?", Place(word)), word, self._languages))
            self._introduce()
        elif word in self._views:
            self._view(word)
        elif typed in (*self._session.files.offered(), *self._session.files.lessons().values()):
            self.do_open(typed)
        else:
            fix = suggestion(typed, [*self._commands, *self._views], tr("Type ? for the list."))
            self._say(say(printable(tr("There is no command {word}. {fix}", word=quoted(typed), fix=fix))))

    def _introduce(self) -> None:
        if self._session.task:
            self._set_the_task(self._session.task)
            return
        scenario = self._session.scenario
        description = [say(translated(scenario.description))] if scenario.description else []
        if self._session.circuit:
            self._introduce_circuit(self._session.circuit)
            return
        self._say(
            heading(scenario),
            *description,
            *setup(scenario),
            *how_it_was_read(scenario),
            *standing(self._session.moment),
        )
        self._say_lesson_note()
        self._say(say(tr("Press Enter for the next step. Type ? for the commands, or q to quit.")))

    def _introduce_circuit(self, circuit: Circuit) -> None:
        root = circuit.scenario
        self._say(heading(root), *[say(translated(root.description))] if root.description else [])
        self._report_circuit()
        self._say_lesson_note()
        training = "" if circuit.outcome else tr("Press Enter to train its gates, a step at a time.")
        building = how_to_build(self._session.lesson) if self._session.lesson.allows("circuit") else ""
        self._say(say(*filter(None, [training, building]), tr("Type ? for the commands, or q to quit.")))

    def _set_the_task(self, task: Task) -> None:
        """Prints the lesson, and then the views that the app would show with it."""
        session = self._session
        self._say(say(task.opened.title), *(for_line_mode(each) for each in task.briefing()))
        if session.circuit:
            self._report_circuit()
        else:
            self._say(*setup(session.scenario) if session.lesson.trains else [parameters_now(session)])
            for view in dict.fromkeys(("table", session.lesson.view)):
                if view in self._views and view != "step" and not is_hidden(view, session.scenario):
                    self._view(view)
        self._say_lesson_note()
        self._say(say(*how_to_work(session.lesson), tr("Type ? for the commands, or q to quit.")))

    def _say_how_the_task_stands(self) -> None:
        """Speaks only when that has changed."""
        session, task = self._session, self._session.task
        session.check_task(at_once)
        if task is None:
            return
        remark = task.remark or task.standing
        if self._announced == (task, task.is_solved, remark):
            return
        self._announced = task, task.is_solved, remark
        if task.is_solved:
            self._say(say(tr("{words}.", words=task.label(is_solved=True))))
        self._say(*[for_line_mode(remark)] if remark else [])
        if task.is_solved and task.lesson.next:
            self._say(say(tr("Type N for the next lesson.")))

    def _report_circuit(self) -> None:
        session = self._session
        while session.is_busy:
            session.work(1)
        assert session.circuit
        self._say(*filter(None, [session.notice]), *gate_listing(session.circuit))
        self._view("signals")
        self._say(circuit_standing(session.circuit), *loose_ends(session.circuit))

    def _report(self) -> None:
        session = self._session
        while session.is_busy:
            session.work(1)
        scene = session.snapshot(ask=at_once).scene
        if session.notice:
            self._say(say(str(session.notice)))
            return
        self._say(step_heading(scene.step) if scene.step else say(tr("Step 0")), *worked_statements(scene))
        if not scene.coming:
            self._say(*standing(scene.moment, scene.output), *advice(scene.moment, scene.insight.diagnosis))
        self._say_lesson_note()
        if scene.wiring:
            self._say(
                say(tr("That is the gate {name}.", name=scene.scenario.name)),
                circuit_standing(scene.wiring.circuit),
            )

    def _view(self, name: str) -> None:
        scene = self._session.snapshot(with_proof=name in ("proof", *WHY_PICTURES), ask=at_once).scene
        view, look, width = (
            guarded(view_named(name, scene.scenario)),
            self._output.look,
            self._output.width - 1,
        )
        if name in _PLOTS:
            self._output.lines(framed(view(scene, width - 2, _PLOT_ROWS, look), width, _PLOT_ROWS + 2, look))
        else:  # no frame around a table, since a screen reader would read it out
            box = view(scene, width, _TABLE_ROWS, look)
            self._output.lines(line for line in (box.title, *box.lines, box.footer) if text_of(line))

    def do_axes(self, _: str) -> None:
        self._view("boundary")

    def do_proof(self, _: str) -> None:
        self._view("proof")

    def do_quit(self, _: str) -> None:
        self._is_over = self._may_drop_edits()

    def do_go(self, argument: str) -> None:
        self._session.go_to(step_number(argument))
        self._report()

    def do_play(self, _: str) -> None:
        self._session.toggle_play()
        if not self._session.playing or self._session.moment.ending:
            self._session.stop()
            self._session.step()
            self._report()
        while self._session.playing:
            self._session.play(1, 1)
            self._report()

    def do_set(self, argument: str) -> None:
        session = self._session
        if not argument:
            self._say(*(say(f"{f.key} = {f.value}") for f in offered_fields(session) if f.key != FORM))
            return
        session.change(assignments([argument if "=" in argument else argument.replace(" ", "=", 1)]))
        if not (session.lesson.trains or session.circuit):
            self._say(parameters_now(session))
            self._view("table")
            return
        self._say(
            heading(session.scenario),
            *standing(session.moment),
            say(tr("Enter goes on from here; R restarts.")),
        )

    def do_open(self, name: str) -> None:
        files = self._session.files
        if name:
            scenario = files.open(files.resumed(name))
            if self._may_drop_edits():
                self._session.load(scenario)
                self._introduce()
        else:
            self._say(
                say(
                    tr(
                        "To open another scenario, type its name: {names}.",
                        names=printable(", ".join(files.offered())),
                    )
                )
            )
            self._list_the_course()

    def _list_the_course(self) -> None:
        files = self._session.files
        for lesson, name in files.lessons().items():
            fields = {"n": lesson.number, "title": pretty(lesson.title), "name": name}
            if lesson.name in files.progress.solved:
                self._say(say(tr("Lesson {n}, done: {title} ({name})", **fields)))
            else:
                self._say(say(tr("Lesson {n}: {title} ({name})", **fields)))

    def do_flip(self, argument: str) -> None:
        session, node = self._session, Node(argument, edits.EDIT)
        if session.circuit:
            session.toggle_input(
                values.whole(node, tr("the input"), 1, len(session.root.samples.input_names)) - 1
            )
            self._view("signals")
            return
        row = values.whole(node, tr("the row"), 1, session.scenario.rows) - 1
        session.edit(edits.flipped(session.scenario, row, session.scene.output))
        self._view("table")

    def do_probe(self, argument: str) -> None:
        scene = self._session.scene
        self._say(*probed(scene.scenario, scene.moment.neurons, point_of(argument, scene.scenario)))

    def do_save(self, name: str) -> None:
        session = self._session
        path = session.files.path_for(values.scalar(Node(name, edits.EDIT), tr("the name")))
        exists = session.files.exists(path)
        if not exists or self._confirms(tr("{path} exists. Overwrite it?", path=printable(str(path)))):
            session.save(path, overwrite=exists)
            self._report()

    def _say_lesson_note(self) -> None:
        if note := self._session.lesson_note:
            self._say(for_line_mode(say(note)))

    def do_hint(self, _: str) -> None:
        task = self._session.task
        self._say(for_line_mode(task.hint)) if task and task.hint else self._report()

    def do_answer(self, text: str) -> None:
        self._session.answer_question(values.scalar(Node(text, Place("answer")), tr("the answer")))
        self._say(*filter(None, [self._session.notice]))

    def do_lesson(self, _: str) -> None:
        session = self._session
        if not session.lesson.next:
            self._say(say(tr("This scenario names no next lesson.")))
        elif self._may_drop_edits():
            session.load(session.files.open_next(session.root))
            self._introduce()

    def do_practice(self, _: str) -> None:
        # Answers from a pipe cannot act on a hint, so they get one try each.
        practice = self._session.start_practice(coaches=sys.stdin.isatty())
        self._say(
            heading(self._session.scenario),
            say(tr("Type each answer, {key} to be shown it, or q to stop.", key=SHOW_ME)),
        )
        while self._practise_step(practice) and not self._has_just_solved() and self._session.practise_on():
            pass
        self._say(*self._session.end_practice())

    def _has_just_solved(self) -> bool:
        task = self._session.task
        was_solved = task is None or task.is_solved
        self._session.check_task(at_once)
        return not was_solved and task is not None and task.is_solved

    def _practise_step(self, practice: Practice) -> bool:
        """Returns False if the student stops."""
        self._say(say(), step_heading(practice.step), *practice.givens())
        while not practice.is_step_done:
            text = self._ask(f"{practice.blank.prompt} ")
            if not text or values.word(text) in ("q", "quit"):
                return False
            self._say(*self._session.answer(text) if text.strip() else [say(practice.blank.hint)])
        return True

    def _may_drop_edits(self) -> bool:
        return not self._session.unsaved or self._confirms(
            tr("Your edits are not saved (w NAME saves them). Drop them?")
        )

    def _confirms(self, question: str) -> bool:
        self._say(say(tr("{question} Type y or n.", question=question)))
        return values.word(self._ask("")) in ("y", "yes", tr("yes"))

    def do_help(self, _: str) -> None:
        for word, command in self._commands.items():
            key, text = command.typed or command.keys, tr(command.typed_help or command.help)
            if key.split()[0] == word:
                self._say(say(tr("{label}: {text}", label=key, text=text)))
            else:
                self._say(say(tr("{key} or {word}: {help}", key=tr_name(key), word=word, help=text)))
        for code in self._languages:
            self._say(say(tr("{label}: {text}", label=f"lang {code}", text=own_name_of(code))))
        views = ", ".join(view for view in self._views if view != "step")
        self._say(say(tr("To see a view, type its name: {views}.", views=views)))

    def _say(self, *statements: Statement) -> None:
        self._output.statements(statements)


def parameters_now(session: Session) -> Statement:
    return say(tr("Now: {values}", values=session.scenario.notation.parameters(session.scene.learned)))
