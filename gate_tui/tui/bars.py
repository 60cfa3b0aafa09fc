"""The lines around the panels: status, banner and keys."""

from collections.abc import Sequence
from typing import TypeAlias

from rich.cells import cell_len

from gate_tui.explain.progress import standing
from gate_tui.explain.statements import Statement, say
from gate_tui.explain.steps import headline
from gate_tui.render.look import Look
from gate_tui.render.text import Line, adapted, cropped, first_that_fits, shortened, width_of, wrapped
from gate_tui.session.session import Snapshot

Hint: TypeAlias = tuple[str, str]  # a key and what it does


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
    name, *facts = headline(scene.scenario)
    if len(scene.moment.neurons) > 1:
        facts[0] = f"output {shortened(scene.scenario.samples.output_names[scene.output], 16, look)}"
    # Dropped as the line narrows: the model, the sample, the epoch; last of all the rate.
    options = [
        (facts, counters),
        (facts[1:], counters),
        (facts[1:], counters[::2]),
        (facts[1:], counters[-1:]),
    ]
    for kept_facts, kept_counters in (*options, (facts[-1:], counters[-1:]), ([], counters[-1:])):
        left, right = look.text(" · ".join(["", *kept_facts])), look.text(" · ".join(kept_counters))
        room = width - cell_len(left) - cell_len(right) - 4
        if room >= min(cell_len(name), 20):
            break
    name = shortened(name, room, look)
    gap = " " * (room - cell_len(name) + 2)
    return ((" ", ""), (name, "title"), (left + gap, ""), (right, "strong"))


def banner(snapshot: Snapshot, width: int, rows: int, look: Look) -> list[Line]:
    scene = snapshot.scene
    if snapshot.notice:
        statements = [snapshot.notice]
    elif snapshot.working:
        statements = [
            say(f"Working: step {scene.moment.number:,} so far. Press p to stop here.", role="note")
        ]
    elif scene.coming:
        statements = [
            say("Reveal mode: space shows the next part. Plot and table wait until the end.", role="note")
        ]
    else:
        statements = standing(scene.moment, scene.output)
    return banner_lines(statements, width, rows, look)


def banner_lines(statements: Sequence[Statement], width: int, rows: int, look: Look) -> list[Line]:
    lines = wrapped(statements, width - 2, look)
    if len(lines) > rows:
        lines[rows - 1] = cropped((*lines[rows - 1], (" ", ""), *lines[rows]), width - 2, look)
    return [((" ", ""), *line) for line in lines[:rows]]


def main_hints(snapshot: Snapshot, next_page: str, one_view: bool) -> list[Hint]:
    """Most needed first."""
    play = [("p", "play")]
    if snapshot.playing:
        play = [("p", "pause"), ("+/-", f"{snapshot.playing:g}/s")]
    tab = [("tab", next_page if one_view else "view")]
    several = [("y", "output")] * (len(snapshot.scene.moment.neurons) > 1)
    first = [("space", "reveal" if snapshot.revealing else "step"), ("←", "back")]
    rest = [
        ("r", "reset"),
        ("o", "open"),
        ("s", "settings"),
        ("n", "mistake"),
        ("f", "finish"),
        ("v", "reveal"),
    ]
    if one_view:
        return [*first, *tab, *several, *play, ("e", "epoch"), *rest]
    return [*first, *several, ("e", "epoch"), *play, *rest[:2], *tab, *rest[2:]]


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
