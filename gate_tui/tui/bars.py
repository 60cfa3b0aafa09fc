"""The lines around the panels: status, banner and keys."""

from collections.abc import Sequence
from typing import TypeAlias

from rich.cells import cell_len

from gate_tui.analysis.diagnosis import Cause
from gate_tui.explain.advice import advice
from gate_tui.explain.circuit import circuit_standing
from gate_tui.explain.progress import contradiction, standing
from gate_tui.explain.steps import headline
from gate_tui.i18n import tr
from gate_tui.maths.notation import pretty
from gate_tui.maths.statement import Clause, Statement, say
from gate_tui.scenario.settings import SETTINGS
from gate_tui.scene import Scene
from gate_tui.session.commands import hints
from gate_tui.session.edits import suits_a_circuit
from gate_tui.session.session import Snapshot
from gate_tui.text.lines import (
    Line,
    adapted,
    cropped,
    first_that_fits,
    indented,
    shortened,
    width_of,
    wrapped,
)
from gate_tui.text.theme import Look
from gate_tui.training.circuit import Circuit
from gate_tui.training.epochs import Outcome
from gate_tui.tui.layout import OVERVIEW, PROOF
from gate_tui.views.catalogue import CIRCUIT_VIEWS

Hint: TypeAlias = tuple[str, str]  # a key and what it does


def status(snapshot: Snapshot, width: int, look: Look) -> Line:
    scene, scenario, step = snapshot.scene, snapshot.scene.scenario, snapshot.scene.step
    counters = [tr("step {n}", n=step.number if step else 0)]
    if step:
        counters[:0] = (
            tr("epoch {n}", n=step.epoch),
            tr("sample {n}/{all}", n=step.turn, all=step.scenario.epoch_length),
        )
    name, model, *facts = headline(scenario, step.epoch if step else 1)
    output, is_usual = (
        shortened(scenario.samples.output_names[scene.output], 12, look),
        model == SETTINGS["model"].default,
    )
    if scene.wiring:
        name, facts = pretty(scene.wiring.circuit.scenario.name), [tr("gate {name}", name=output), *facts]
    elif scenario.outputs > 1:
        facts = [tr("neuron {name}", name=output), *facts]
    name = f"*{name}" if snapshot.unsaved else name
    # Dropped as the line narrows: the usual model, the sample, the epoch; last of all the rate.
    fewer = facts if is_usual else [model, *facts]
    facts = fewer if scene.wiring or scenario.outputs > 1 else [model, *facts]
    options = [(facts, counters), (fewer, counters), (fewer, counters[::2]), (fewer, counters[-1:])]
    for kept_facts, kept_counters in (*options, (facts[-1:], counters[-1:]), ([], counters[-1:])):
        left, right = look.text(" · ".join(["", *kept_facts])), look.text(" · ".join(kept_counters))
        room = width - cell_len(left) - cell_len(right) - 4
        if room >= min(cell_len(name), 20):
            break
    name = shortened(name, room, look)
    gap = " " * (room - cell_len(name) + 2)
    return ((" ", ""), (name, "title"), (left + gap, ""), (right, "strong"))


def banner(snapshot: Snapshot, page: str, width: int) -> list[Statement]:
    scene = snapshot.scene
    if snapshot.notice:
        return [snapshot.notice]
    if snapshot.is_busy:
        return [
            say(tr("Working: step {n:,} so far. Press p to stop here.", n=scene.moment.number), role="note")
        ]
    if snapshot.lesson_note:
        first = (
            circuit_standing(scene.wiring.circuit)
            if scene.wiring
            else standing(scene.moment, scene.output)[0]
        )
        return [*([first] if len(str(first)) <= width - 2 else []), say(snapshot.lesson_note, role="key")]
    if scene.coming:
        return [
            say(tr("Reveal mode: space shows the next part. Plot and table wait until the end."), role="note")
        ]
    if scene.wiring and page in CIRCUIT_VIEWS:
        return [circuit_standing(scene.wiring.circuit), _circuit_tip(scene, scene.wiring.circuit)]
    return _on_the_run(scene, width)


def _circuit_tip(scene: Scene, circuit: Circuit) -> Statement:
    if not circuit.outcome:
        return say(
            tr("Each gate learns its own truth table. Press space to step, or f to train all."), role="note"
        )
    if why := advice(scene.moment, scene.insight.diagnosis):
        return _with_keys(why[0], hints("proof"))
    return say(tr("Press 1, 2… to flip the inputs and follow the signals."), role="note")


def _on_the_run(scene: Scene, width: int) -> list[Statement]:
    scenario, diagnosis = scene.scenario, scene.insight.diagnosis
    first, *rest = standing(scene.moment, scene.output)
    if not scene.moment.number and not rest:
        return [first, _with_keys(say(), hints("edit", "proof", "set", "reveal", "practice", "finish"))]
    if not (found := advice(scene.moment, diagnosis)):
        return [first, *rest]
    if scenario.rule.has_own_result or scenario.held_out:
        return [first, say(*map(str, (*rest[:1], *found)), role="note")]
    if scenario.samples.contradiction:
        return [first, *contradiction(scenario)]
    if not diagnosis or diagnosis.cause is not Cause.INSEPARABLE or scene.wiring:
        return [first, *found]
    fixes = hints("proof", "products", "wire") if suits_a_circuit(scenario) else hints("proof", "products")
    lines = [first, _with_keys(found[0], fixes)]
    if all(len(str(line)) <= width - 2 for line in lines):
        return lines
    short = (
        tr("Cycle. {why}", why=found[0])
        if scene.moment.outcome is Outcome.CYCLE
        else tr("Not converged. {why}", why=found[0])
    )
    return [say(short, role="wrong"), _with_keys(say(), fixes)]


def _with_keys(statement: Statement, keys: Sequence[Hint]) -> Statement:
    clauses = list(statement.clauses)
    for key, text in keys:
        clauses += [Clause(f" {key}" if clauses else key, "key"), Clause(text)]
    return Statement(tuple(clauses))


def banner_lines(statements: Sequence[Statement], width: int, rows: int, look: Look) -> list[Line]:
    """Later statements are left out rather than cut short."""
    lines = wrapped(statements[:1], width - 2, look)
    for statement in statements[1:]:
        more = wrapped([statement], width - 2, look)
        if len(lines) + len(more) <= rows or (statement is statements[1] and len(lines) < rows):
            lines += more
    if len(lines) > rows:
        lines[rows - 1] = cropped((*lines[rows - 1], (" ", ""), *lines[rows]), width - 2, look)
    return indented(lines[:rows])


def main_hints(snapshot: Snapshot, page: str, next_page: str) -> list[Hint]:
    """Returns the key bar's hints, the most needed first."""
    scene, step = snapshot.scene, [(tr("space"), tr("reveal"))] if snapshot.revealing else hints("step")
    play = [("p", tr("pause")), ("+/-", f"{snapshot.playing:g}/s")] if snapshot.playing else hints("play")
    lesson = hints("lesson") if snapshot.lesson.next else []
    if page in CIRCUIT_VIEWS:
        on_gates = ("↑↓", tr("choose")), ("enter", tr("open gate"))
        return [*lesson, *step, *hints("finish"), *on_gates, *hints("page", "reset"), *play]
    first = [*step, *lesson, *hints("back")]
    first += hints("home") if scene.wiring else hints("output") if scene.scenario.outputs > 1 else []
    if page != OVERVIEW:
        return [
            *first,
            ("tab", next_page),
            *([("a", tr("close"))] if page == PROOF else []),
            *play,
            *hints("epoch", "reset"),
        ]
    return [
        *first,
        *hints("epoch"),
        *play,
        *hints("reset", "open", "page", "edit", "proof", "set", "next", "finish", "reveal"),
    ]


def key_line(offered: Sequence[Hint], always: Sequence[Hint], width: int, look: Look) -> Line:
    """Shows as many hints as fit, then those that are always shown."""

    def line_of(shown: Sequence[Hint], gap: str) -> Line:
        spans = [span for key, text in shown for span in ((key, "key"), (f" {text}{gap}", ""))]
        return adapted(((" ", ""), *spans), look)

    for kept in range(len(offered), -1, -1):
        line = line_of([*offered[:kept], *always], "  ")
        if width_of(line) - 2 <= width:
            break
    return cropped((*line[:-1], (line[-1][0].rstrip(), "")), width, look)


def too_small(snapshot: Snapshot, width: int, look: Look) -> list[Line]:
    texts = [
        tr("step {n}", n=snapshot.scene.moment.number),
        first_that_fits([tr("Enlarge the window"), tr("Too small")], width, look),
    ]
    return [((text, ""),) for text in texts]
