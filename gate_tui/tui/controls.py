"""What each command does in the app, and when it applies."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from gate_tui.analysis.separability import Separable
from gate_tui.data.logic.circuits import suits_a_circuit
from gate_tui.errors import ScenarioError
from gate_tui.explain.probe import probed
from gate_tui.figures.boundary import space_of
from gate_tui.i18n import tr
from gate_tui.maths.neuron import Array
from gate_tui.maths.notation import pretty
from gate_tui.maths.statement import Statement, run_together
from gate_tui.scenario.goals import HandWork, SmallCircuit
from gate_tui.session.commands import COMMANDS, Command, Where, step_number
from gate_tui.session.form import offered_fields
from gate_tui.session.session import Session, Snapshot
from gate_tui.session.typed_points import point_of
from gate_tui.teaching.practice import SHOW_ME
from gate_tui.tui.builder import Builder
from gate_tui.tui.dialogs.base import Dialog
from gate_tui.tui.dialogs.home import Home
from gate_tui.tui.dialogs.prompts import Prompt
from gate_tui.tui.dialogs.saving import Leaving, save_prompt, unless_unsaved
from gate_tui.tui.dialogs.settings import SettingsForm
from gate_tui.tui.editor import Editor
from gate_tui.tui.navigation import Navigation
from gate_tui.tui.pages import BUILD, COMPARE, EDIT, PRACTISE, TRAIN, WHY

_DURING_PRACTICE = ("page", "leave", "commands", "theme", "quit")  # any other key is typing
_OF_TRAINING = (
    "step",
    "back",
    "epoch",
    "previous",
    "next",
    "finish",
    "go",
    "play",
    "faster",
    "slower",
    "reveal",
    "reset",
    "restart",
    "pin",
)
_NOT_IN_THE_EDITOR = ("products", "wire")  # their keys lie beside those that set a target
_LEAVING = ("done", "stop")  # for the first page; on that one, their q quits
_WHILE_RESUMING = ("play", "quit", "raise", "page")  # any other would lose the way to the save point
_WHILE_CARRYING = ("cursor", "carry", "delete", "place")

# The page that a command needs, or what must be true of the session
_PAGES = {"practice": PRACTISE, "proof": WHY}
_NEEDS: dict[str, Callable[[Session], object]] = {
    "set": lambda session: not session.lesson.locked or offered_fields(session),
    "products": lambda session: not session.circuit and session.lesson.allows("features"),
    "wire": lambda session: (
        not session.circuit and _can_build(session) and not isinstance(session.lesson.goal, SmallCircuit)
    ),
    "build": lambda session: _can_build(session),
    "answer": lambda session: session.task and session.task.question and not session.practice,
    "hint": lambda session: session.lesson.hints and session.task and not session.task.is_solved,
    "lesson": lambda session: session.lesson.next,
    "save": lambda session: session.files.can_save,
    "undo": lambda session: session.can_undo,
    "output": lambda session: session.circuit or session.scenario.outputs > 1,
    "axes": lambda session: space_of(session.scenario).inputs.shape[1] > 2,
    "pin": lambda session: not session.circuit,
}


def _can_build(session: Session) -> bool:
    return session.lesson.allows("circuit") and suits_a_circuit(session.root.samples)


class Controls:
    """Each method `do_WORD` takes the key that was pressed, and may return a dialog to open."""

    def __init__(self, session: Session, quit: Callable[[], None]) -> None:
        self.session, self.navigation, self.quit = session, Navigation(session), quit
        self.editor: Editor | None = None  # while the Edit page is open
        self.builder: Builder | None = None  # while the Build page is
        self.settle()

    @property
    def places(self) -> tuple[Where, ...]:
        """Where the user is, besides anywhere and in a lesson."""
        if self.editor:
            return Where.EDITOR, self.editor.tool.where
        if self.builder:
            return Where.EDITOR, Where.BUILDER, Where.CIRCUIT
        if self.session.practice:
            return (Where.PRACTICE,)
        return (Where.CIRCUIT,) if self.navigation.is_on_circuit else ()

    def takes_keys(self, command: Command) -> bool:
        """Says whether a key goes to this command, and not to another that has the same key."""
        word, where = command.word, command.where
        if where is Where.INTRODUCTION:
            return self.session.closed_intro
        if where in (Where.LESSON, Where.CLASS) or word in _LEAVING:
            return self.is_offered(word)
        if self.session.practice and word in ("tell", "help"):
            return (word == "tell") == self.may_show_answer
        if where is Where.EDITOR and self.builder:
            return False
        if where is not Where.ANYWHERE:
            return where in self.places and not (self.builder and word in ("choose", "gate"))
        if self.editor or self.builder:
            return word not in _NOT_IN_THE_EDITOR
        if self.session.practice and word == "lesson":
            return bool(self.session.task and self.session.task.is_solved)
        return not self.session.practice or word in _DURING_PRACTICE

    @property
    def may_show_answer(self) -> bool:
        """Otherwise ? opens the help, as it must where a shown answer would spoil the lesson's goal."""
        practice = self.session.practice
        return bool(
            practice and not practice.is_step_done and not isinstance(self.session.lesson.goal, HandWork)
        )

    def is_offered(self, word: str) -> bool:
        """Says whether a command is of any use here. The keys of the others only say why not."""
        session, navigation, where = self.session, self.navigation, COMMANDS[word].where
        if where is Where.CLASS:
            return hasattr(self, f"do_{word}")  # which only a seat's or a teacher's controls have
        if where not in (Where.ANYWHERE, Where.LESSON):
            if where not in self.places or (word in _LEAVING and navigation.is_on_first_page):
                return False
            if word == "tell":
                return self.may_show_answer
            if word == "tool":
                return bool(self.editor and self.editor.has_other_tools)
            owner = self.editor or self.builder
            return not owner or word == "done" or word in owner.words
        if word in (*_PAGES, "edit"):
            return navigation.has(_PAGES.get(word, navigation.editing_page))
        if word == "picture":
            return navigation.has(WHY) and len(navigation.pictures) > 1
        if word == "zoom":
            return len(navigation.page.views) > 1
        if word == "page":
            return len(navigation.stops) > 1
        if word in _OF_TRAINING and not session.lesson.trains:
            return False
        return word not in _NEEDS or bool(_NEEDS[word](session))

    def obey(self, command: Command, key: str, *others: object) -> Dialog | None:
        """`others` may have the command's method, if it is not here or in the editor."""
        session, editor = self.session, self.editor
        if session.is_resuming and command.word not in _WHILE_RESUMING:
            return None
        if editor and command.word not in _WHILE_CARRYING:
            editor.points.drop()
        if editor and command.where in (Where.TABLE_TOOL, Where.POINT_TOOL):
            session.probe = None
        if command.stops:
            session.stop()
        dialog: Dialog | None = None
        try:
            if command.run:
                command.run(session)
            name = f"do_{command.word}"
            if owner := next(
                (
                    each
                    for each in (self, self.builder, editor, editor and editor.tool, *others)
                    if hasattr(each, name)
                ),
                None,
            ):
                dialog = getattr(owner, name)(key)
        except ScenarioError as error:
            session.tell(str(error) if command.word == "lesson" else error.sentence, "wrong")
        if dialog:
            session.stop()
        return dialog

    def settle(self) -> None:
        """Starts or ends the editor and practice, to match the page that is now open."""
        session = self.session
        if self.navigation.follow_the_run():
            self.editor = self.builder = None
        if page := session.take_page():
            self.navigation.open_page = page
        name = self.navigation.page.name
        if self.open_tools() and not session.is_resuming:
            session.stop()
        practice = session.practice
        if practice and (name != PRACTISE or practice.moment is not session.moment):
            score = session.end_practice()
            if practice.has_answers:
                session.notice = run_together(score)
        if name == PRACTISE and not (session.practice or session.is_busy):
            with suppress(ScenarioError):  # the page says that the run is over
                session.start_practice()

    def open_tools(self) -> bool:
        """Keeps the editor and the builder to their pages. Returns whether one has just opened."""
        name, before = self.navigation.page.name, self.editor or self.builder
        self.builder = (self.builder or Builder(self.session)) if name == BUILD else None
        self.editor = (self.editor or Editor(self.session)) if name == EDIT else None
        return (self.editor or self.builder) not in (None, before)

    def snapshot(self) -> Snapshot:
        snapshot = self.session.snapshot(with_proof=self.navigation.page.name == WHY)
        if findings := snapshot.scene.insight.findings:
            self.navigation.is_separable = isinstance(findings.verdict, Separable)
        owner = self.editor.tool if self.editor else self.builder
        return replace(snapshot, scene=owner.dressed(snapshot.scene)) if owner else snapshot

    def about_the_class(self) -> list[Statement]:
        """Returns what the help says first, in a class."""
        return []

    # The run

    def do_go(self, key: str) -> Dialog:
        return Prompt(tr("Go to step"), lambda text: self.session.go_to(step_number(text)))

    def do_play(self, key: str) -> None:
        self.session.toggle_play()

    def do_faster(self, key: str) -> None:
        self.session.change_speed(1)

    def do_slower(self, key: str) -> None:
        self.session.change_speed(-1)

    # Pages

    def do_page(self, key: str) -> None:
        self.navigation.turn(1 if key == "tab" else -1)

    def do_zoom(self, key: str) -> None:
        self.navigation.zoom()

    def do_leave(self, key: str) -> None:
        if self.session.probe is not None:
            self.session.probe = None
        else:
            self.navigation.open(self.navigation.page.name if self.navigation.is_zoomed else "")

    def do_home(self, key: str) -> None:
        self.session.probe = None
        self.navigation.open("")

    do_products = do_wire = do_home

    def do_done(self, key: str) -> None:
        self.navigation.open(TRAIN if self.session.practice else "")

    do_stop = do_done

    def do_pin(self, key: str) -> None:
        if self.session.pin:
            self.navigation.open(COMPARE)

    def do_proof(self, key: str) -> None:
        if self.navigation.has(WHY):
            self.navigation.open("" if self.navigation.page.name == WHY else WHY)
        else:
            self.session.tell(tr("This lesson hides the proof."))

    def do_picture(self, key: str) -> None:
        if self.navigation.page.name == WHY:
            self.navigation.next_picture()
        else:
            self.do_proof(key)

    def do_edit(self, key: str) -> None:
        if self.navigation.has(page := self.navigation.editing_page):
            self.navigation.open(page)
        elif self.session.circuit:
            self.session.tell(tr("This lesson locks the circuit."))
        else:
            self.session.tell(tr("This lesson locks the table and the weights."))

    def do_build(self, key: str) -> None:
        self.session.start_building()
        self.navigation.follow_the_run()
        self.navigation.open(BUILD)

    def do_probe(self, key: str) -> Dialog:
        def probe(text: str) -> None:
            self.probe_at(point_of(text, self.session.scenario))
            if not self.editor or self.navigation.lone_view:
                self.navigation.show("neuron")

        names = ", ".join(map(pretty, self.session.scenario.samples.given.input_names[:6]))
        return Prompt(tr("Probe at"), probe, help=tr("A number for each input: {names}", names=names))

    def probe_at(self, point: Array) -> None:
        session = self.session
        session.probe = point
        lines = probed(
            session.scenario, session.moment.neurons, point, session.scene.output, 3, on_screen=True
        )
        session.notice = run_together(line for line in lines if not line.indent)

    # Practice

    def do_practice(self, key: str) -> None:
        self.session.check_may_practise()
        self.navigation.open(PRACTISE)

    def do_tell(self, key: str) -> None:
        if self.session.practice and not self.session.practice.is_step_done:
            self.session.answer(SHOW_ME)

    def answer(self, text: str) -> None:
        """Checks what was typed, or goes on to the next step once this one is done."""
        session = self.session
        if session.practice and session.practice.is_step_done:
            if not session.practise_on():
                session.notice = run_together(session.end_practice())
                self.navigation.open(TRAIN)
        elif text.strip():
            session.answer(text)

    # A circuit

    def do_switch(self, key: str) -> None:
        self.session.toggle_input(int(key) - 1)

    def do_choose(self, key: str) -> None:
        self.session.move_circuit_cursor(1 if key == "down" else -1)

    def do_gate(self, key: str) -> None:
        if self.session.chosen_input is None:
            self.navigation.open(TRAIN)
            self.session.tell(tr("This is the gate's own training. Press l to see the circuit again."))
        else:
            self.session.toggle_input(self.session.chosen_input)

    # A lesson

    def do_begin(self, key: str) -> None:
        """Any key closes the introduction. These do nothing more."""

    def do_answer(self, key: str) -> Dialog:
        task = self.session.task
        assert task and task.question
        choices = [f"{number}  {choice}" for number, choice in enumerate(task.question.choices, 1)]
        title = tr("Type the number of your answer") if choices else tr("Your answer")
        return Prompt(title, self.session.answer_question, above=choices)

    # Files and settings

    def do_lesson(self, key: str) -> Dialog | None:
        session = self.session
        if not session.lesson.next:
            return None
        return unless_unsaved(
            session, Leaving.GO_ON, partial(session.load, session.files.open_next(session.root))
        )

    def do_save(self, key: str) -> Dialog:
        return save_prompt(self.session)

    def do_set(self, key: str) -> Dialog:
        return SettingsForm(self.session)

    def do_open(self, key: str) -> Dialog:
        return Home(self.session, partial(self.do_quit, key))

    def do_quit(self, key: str) -> Dialog | None:
        self.session.stop()
        return unless_unsaved(self.session, Leaving.QUIT, self.quit)
