"""The lines around the panels: status, banner and keys."""

from collections.abc import Sequence
from typing import TypeAlias

from rich.cells import cell_len

from gate_tui.analysis.diagnosis import Cause
from gate_tui.explain.advice import advice
from gate_tui.explain.circuit import circuit_standing
from gate_tui.explain.progress import contradiction, standing
from gate_tui.explain.steps import headline
from gate_tui.maths.notation import pretty
from gate_tui.maths.statement import Clause, Statement, say
from gate_tui.scenario.settings import SETTINGS
from gate_tui.session.edits import suits_a_circuit
from gate_tui.session.session import Snapshot
from gate_tui.text.lines import Line, adapted, cropped, first_that_fits, shortened, width_of, wrapped
from gate_tui.text.theme import Look
from gate_tui.training.epochs import Outcome
from gate_tui.tui.layout import OVERVIEW, PROOF
from gate_tui.views.catalogue import CIRCUIT_VIEWS

Hint: TypeAlias = tuple[str, str]  # a key and what it does


_FIRST_KEYS = (
    ("t", "edit"),
    ("a", "proof"),
    ("s", "settings"),
    ("v", "reveal"),
    ("m", "practise"),
    ("f", "finish"),
)


def status(snapshot: Snapshot, width: int, look: Look) -> Line:
    scene = snapshot.scene
    step = scene.step
    counters = ["step 0"]
    if step:
        counters = [
            f"epoch {step.epoch}",
            f"sample {step.turn}/{step.scenario.epoch_length}",
            f"step {step.number}",
        ]
    is_usual = scene.scenario.rule.name == SETTINGS["model"].default
    name, *facts = headline(scene.scenario, step.epoch if step else 1)
    if scene.wiring:
        name = pretty(scene.wiring.circuit.scenario.name)
        facts[0] = f"gate {shortened(scene.scenario.samples.output_names[0], 12, look)}"
    name = "*" * snapshot.unsaved + name
    if scene.scenario.outputs > 1:
        facts.insert(1, f"neuron {shortened(scene.scenario.samples.output_names[scene.output], 12, look)}")
        facts = facts[1:] if is_usual else facts
    # Dropped as the line narrows: the model, the sample, the epoch; last of all the rate.
    fewer = facts if scene.wiring or scene.scenario.outputs > 1 or not is_usual else facts[1:]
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
    if snapshot.lesson_note and not snapshot.is_busy:
        first = (
            circuit_standing(scene.wiring.circuit)
            if scene.wiring
            else standing(scene.moment, scene.output)[0]
        )
        return [first] * (len(str(first)) <= width - 2) + [say(snapshot.lesson_note, role="key")]
    if snapshot.is_busy:
        return [say(f"Working: step {scene.moment.number:,} so far. Press p to stop here.", role="note")]
    if scene.coming:
        return [
            say("Reveal mode: space shows the next part. Plot and table wait until the end.", role="note")
        ]
    if scene.wiring and page in CIRCUIT_VIEWS:
        circuit = scene.wiring.circuit
        if circuit.outcome and (why := advice(scene.moment, scene.insight.diagnosis)):
            return [circuit_standing(circuit), _with_keys(why[0], (("a", "proof"),))]
        tip = "Each gate learns its own truth table. Press space to step, or f to train all."
        return [
            circuit_standing(circuit),
            say(
                "Press 1, 2… to flip the inputs and follow the signals." if circuit.outcome else tip,
                role="note",
            ),
        ]
    first, *rest = standing(scene.moment, scene.output)
    diagnosis = scene.insight.diagnosis
    if not scene.moment.number and not rest:
        return [first, _with_keys(say(), _FIRST_KEYS)]
    if not (found := advice(scene.moment, diagnosis)):
        return [first, *rest]
    if scene.scenario.rule.result_label or scene.scenario.held_out:
        return [first, say(*map(str, (*rest[:1], *found)), role="note")]
    if scene.scenario.samples.contradiction:
        return [first, *contradiction(scene.scenario)]
    if diagnosis and diagnosis.cause == Cause.INSEPARABLE and not scene.wiring:
        fixes = (("a", "proof"), ("1", "add products"), ("2", "circuit"))[
            : 2 + suits_a_circuit(scene.scenario)
        ]
        found = [_with_keys(found[0], fixes)]
        if len(str(found[0])) > width - 2 or len(str(first)) > width - 2:
            outcome = (
                "Cycle"
                if scene.moment.ending and scene.moment.ending.outcome is Outcome.CYCLE
                else "Not converged"
            )
            return [
                say(f"{outcome}. {advice(scene.moment, diagnosis)[0]}", role="wrong"),
                _with_keys(say(), fixes),
            ]
    return [first, *found]


def _with_keys(statement: Statement, hints: Sequence[Hint]) -> Statement:
    clauses = list(statement.clauses)
    for key, text in hints:
        clauses += [Clause(" " * bool(clauses) + key, "key"), Clause(text)]
    return Statement(tuple(clauses))


def banner_lines(statements: Sequence[Statement], width: int, rows: int, look: Look) -> list[Line]:
    """Later statements are left out rather than cut short."""
    lines = wrapped(statements[:1], width - 2, look)
    for statement in statements[1:]:
        more = wrapped([statement], width - 2, look)
        lines += (
            more
            if len(lines) + len(more) <= rows or (statement is statements[1] and len(lines) < rows)
            else []
        )
    if len(lines) > rows:
        lines[rows - 1] = cropped((*lines[rows - 1], (" ", ""), *lines[rows]), width - 2, look)
    return [((" ", ""), *line) for line in lines[:rows]]


def main_hints(snapshot: Snapshot, page: str, next_page: str) -> list[Hint]:
    """Most needed first."""
    scene = snapshot.scene
    play = [("p", "pause"), ("+/-", f"{snapshot.playing:g}/s")] if snapshot.playing else [("p", "play")]
    first = [("space", "reveal" if snapshot.revealing else "step"), ("←", "back")]
    lesson = [("N", "next lesson")] * bool(snapshot.lesson.next)
    first = [first[0], *lesson, *first[1:]]
    if page in CIRCUIT_VIEWS:
        return [
            *lesson,
            first[0],
            ("f", "finish"),
            ("↑↓", "choose"),
            ("enter", "open gate"),
            ("tab", "view"),
            ("r", "reset"),
            *play,
        ]
    first += [("l", "circuit")] * bool(scene.wiring) + [("y", "output")] * (scene.scenario.outputs > 1)
    rest = [
        ("t", "edit"),
        ("a", "proof"),
        ("s", "settings"),
        ("n", "mistake"),
        ("f", "finish"),
        ("v", "reveal"),
    ]
    if page != OVERVIEW:
        return [
            *first,
            ("tab", next_page),
            *[("a", "close")] * (page == PROOF),
            *play,
            ("e", "epoch"),
            ("r", "reset"),
        ]
    return [*first, ("e", "epoch"), *play, ("r", "reset"), ("o", "open"), ("tab", "view"), *rest]


def key_line(hints: Sequence[Hint], always: Sequence[Hint], width: int, look: Look) -> Line:
    """As many hints as fit, then those that are always shown."""

    def line_of(shown: Sequence[Hint], gap: str) -> Line:
        spans = [span for key, text in shown for span in ((key, "key"), (f" {text}{gap}", ""))]
        return adapted(((" ", ""), *spans), look)

    for kept in range(len(hints), -1, -1):
        line = line_of([*hints[:kept], *always], "  ")
        if width_of(line) - 2 <= width:
            break
    return (*line[:-1], (line[-1][0].rstrip(), ""))


def too_small(snapshot: Snapshot, width: int, look: Look) -> list[Line]:
    texts = [
        f"step {snapshot.scene.moment.number}",
        first_that_fits(["Enlarge the window", "Too small"], width, look),
    ]
    return [((text, ""),) for text in texts]
