"""Chooses what the rows above the keys say: what the step did, where the run stands, and what to do next."""

from gate_tui.explain.advice import advice
from gate_tui.explain.circuit import circuit_standing, loose_ends
from gate_tui.explain.effect import effect
from gate_tui.explain.progress import contradiction, standing
from gate_tui.figures.boundary import boundary_figure
from gate_tui.i18n import tr
from gate_tui.maths.statement import Statement, say
from gate_tui.scenario.goals import Inseparable, Question, RowsRight, SmallCircuit
from gate_tui.scenario.lessons import lesson_of
from gate_tui.scene import Scene
from gate_tui.session.session import Snapshot
from gate_tui.session.task import Task
from gate_tui.views.catalogue import is_hidden
from gate_tui.views.pictures import main_plot


def messages(snapshot: Snapshot, on_circuit: bool) -> list[Statement]:
    """Puts the most important first."""
    scene = snapshot.scene
    if snapshot.notice:
        return [snapshot.notice]
    if snapshot.is_resuming and not scene.is_followed:
        return [say(tr("Running the steps again. Press p to give up and stay here."), role="note")]
    if snapshot.is_busy and not scene.is_followed:
        return [
            say(tr("Working: step {n:,} so far. Press p to stop here.", n=scene.moment.number), role="note")
        ]
    if scene.is_followed:
        return _while_following(snapshot, on_circuit)
    guidance, task = _guidance(snapshot), snapshot.task
    if task and (
        isinstance(task.lesson.goal, Inseparable)
        or (task.is_solved and isinstance(task.lesson.goal, Question))
    ):
        return guidance  # how many rows are right is beside the point
    if scene.coming and scene.practice:
        return [say(tr("Type your answer in the blank, and press enter."), role="note"), *guidance]
    if scene.coming and guidance:
        return [say(tr("Reveal mode: space shows the next part."), role="note"), *guidance]
    if scene.coming:
        return [
            say(tr("Reveal mode: space shows the next part."), role="note"),
            say(tr("The plot and the table wait until the end."), role="note"),
        ]
    if guidance and is_hidden("table", scene.scenario) and not scene.wiring:
        return guidance  # nothing has been said of rows yet
    on_circuit |= bool(guidance)
    statements = _on_the_circuit(scene) if scene.wiring and on_circuit else _on_the_run(scene)
    return [statements[0], *guidance] if guidance else statements


def _while_following(snapshot: Snapshot, on_circuit: bool) -> list[Statement]:
    """Gives the lesson's own words, but no advice on the keys that move a run, since those are the teacher's."""
    scene, task = snapshot.scene, snapshot.task
    if scene.practice:
        return [
            say(
                tr("Your teacher is asking. Type your answer in the blank."),
                role="note",
            )
        ]
    if scene.coming:
        return [say(tr("Your teacher is showing this step in parts."), role="note")]
    if said := task and (task.remark or task.hint):
        return [said]
    if snapshot.lesson_note:
        return [say(snapshot.lesson_note, role="key")]
    if scene.moment.number and not on_circuit:
        return standing(scene.moment, scene.output, None if scene.moment.ending else effect(scene.moment))
    return [
        *([circuit_standing(scene.wiring.circuit)] if scene.wiring else []),
        say(tr("Your teacher is presenting. Your own work is kept."), role="note"),
    ]


def _guidance(snapshot: Snapshot) -> list[Statement]:
    """Returns the one thing, if any, that the lesson has to say now."""
    task, note = snapshot.task, snapshot.lesson_note and say(snapshot.lesson_note, role="key")
    if task is None:
        return [note] if note else []
    if task.is_solved:
        onward = tr("Press N for the next lesson.") if task.lesson.next else tr("The task is done.")
        return [task.remark or say(onward, role="right")]
    said = (
        task.remark
        or task.hint
        or task.standing
        or note
        or say(_how_to_work(task, snapshot.scene), role="note")
    )
    return [said] if said.clauses else []


def _how_to_work(task: Task, scene: Scene) -> str:
    lesson, is_editing = (
        task.lesson,
        scene.overlay.parameter is not None or (scene.wiring and scene.wiring.is_being_built),
    )
    if task.question:
        return tr("Press enter when you are ready to answer.")
    if isinstance(lesson.goal, SmallCircuit) and not is_editing:
        return tr("Press b to build the circuit.")
    if (
        isinstance(lesson.goal, RowsRight)
        and not lesson.trains
        and not is_editing
        and lesson.allows("weights", "bias")
    ):
        return tr("This one is done by hand. Press t to edit.")
    return tr("Stuck? Press h for a hint.") if lesson.hints else ""


def _on_the_circuit(scene: Scene) -> list[Statement]:
    assert scene.wiring
    circuit = scene.wiring.circuit
    if loose := loose_ends(circuit):
        return [loose[0], circuit_standing(circuit), *loose[1:]]
    if scene.wiring.is_being_built:
        tip = [say(tr("Press a to add a neuron, or n to choose another."), role="note")]
        tip = (
            tip
            if circuit.outcome
            else [say(tr("Some gates have yet to learn. Press f to train them."), role="note")]
        )
    elif not circuit.outcome:
        tip = [
            say(
                tr("Each gate learns its own truth table. Press space to step, or f to train all."),
                role="note",
            )
        ]
    else:
        tip = advice(scene.moment, scene.insight.diagnosis)[:1] or [
            say(tr("Flip an input, with its number or a click, and follow the signal."), role="note")
        ]
    return [circuit_standing(circuit), *tip]


def _on_the_run(scene: Scene) -> list[Statement]:
    scenario = scene.scenario
    first, *rest = standing(scene.moment, scene.output, None if scene.moment.ending else effect(scene.moment))
    if not lesson_of(scenario).trains and not scene.moment.misclassified:
        return [say(tr("Every row is right."), role="right")]
    if not (
        scene.moment.number
        or scene.moment.ending
        or rest
        or scene.moment.change
        or is_hidden("boundary", scenario)
    ):
        return [first, _how_to_begin(scene)]
    if not (found := advice(scene.moment, scene.insight.diagnosis)):
        return [first, *rest]
    if scenario.rule.has_own_result or scenario.held_out or scenario.samples.test_rows:
        return [first, *rest[:1], *found]
    return [first, *(contradiction(scenario) or found)]


def _how_to_begin(scene: Scene) -> Statement:
    if scene.scenario.traits.is_network:  # its first page has no worked step to say so
        return say(
            tr("Press space to train on the first sample. The Arithmetic page writes it out."), role="note"
        )
    if main_plot(scene.scenario) == "pictures":
        return say(tr("Each input is one pixel, so the weights make a picture too."), role="note")
    if scene.scenario.samples.is_truth_table and boundary_figure(scene).has_chips:
        return say(
            tr("Each block on the plot is a row of the table, and shows the wanted output."), role="note"
        )
    return say(tr("Each point on the plot is a sample. The shading is what the neuron says."), role="note")
