"""The samples with live predictions, as a table and as bars of z."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

import numpy as np

from gate_tui.explain.statements import Stage, input_names, subscripted
from gate_tui.explain.steps import target_text
from gate_tui.numerals import Number, show
from gate_tui.render.columns import Column, position_in, tabulated, window
from gate_tui.render.look import Look
from gate_tui.render.points import wrong_glyph
from gate_tui.render.regions import MARKERS
from gate_tui.render.scene import Scene
from gate_tui.render.text import Box, Line, first_that_fits, plain
from gate_tui.rules.neuron import Neuron, weighted_sum
from gate_tui.rules.perceptron import predict_unlabelled
from gate_tui.scenario.model import Scenario
from gate_tui.training.stepping import epoch_rows

_MOST_INPUT_COLUMNS = 24


@lru_cache(maxsize=1024)
def z_of(scenario: Scenario, neuron: Neuron, row: int) -> Number:
    with np.errstate(all="ignore"):
        z: Number = weighted_sum(neuron, scenario.inputs[row])
    return z


def sample_table(scene: Scene, width: int, height: int, look: Look) -> Box:
    scenario = scene.scenario
    rows, footer = _page(scene, height - 1)
    kind = "Truth table" if scenario.samples.given.is_truth_table else "Samples"
    title = plain(first_that_fits([f"{kind} {scene.when}", f"Table {scene.when}"], width - 2, look), "title")
    results = _results(scene, rows, 4 if scenario.exact or width > 48 else 2)
    numbered = scenario.rows > 4 or not scenario.samples.is_truth_table
    for inputs in _input_columns(scenario, rows):
        is_whole = inputs[-1].heading != "…"
        numbers = _row_numbers(scene, rows, int(is_whole and scenario.samples.is_truth_table)) * (
            numbered or not is_whole
        )
        if table := tabulated([*numbers, *inputs, *results], width - 3, look):
            return Box(title, _marked(scene, rows, *table, look), footer)
    return Box(title, [plain("Too narrow for the table")])


def _input_columns(scenario: Scenario, rows: list[int]) -> Iterator[list[Column]]:
    """Ever narrower ways to show the inputs."""
    count = scenario.inputs.shape[1]
    shown = range(min(count, _MOST_INPUT_COLUMNS))
    symbols = [subscripted("x", column) for column in shown]
    for names, digits in ((input_names(scenario), 4), (symbols, 4), (symbols, 2)):
        columns = [
            Column(names[c], [str(show(scenario.inputs[row, c], digits)) for row in rows]) for c in shown
        ]
        if len(shown) == count:
            yield columns
    if (
        scenario.samples.is_truth_table
        and not scenario.standardized
        and scenario.samples.inputs[rows].min() >= 0
    ):
        yield [Column("x", ["".join(str(int(cell)) for cell in scenario.inputs[row]) for row in rows])]
    for kept in (16, 8, 6, 4, 3, 2, 1, 0):
        if kept < count:
            yield [*columns[:kept], Column("…", ["…"] * len(rows))]


def z_bars(scene: Scene, width: int, height: int, look: Look) -> Box:
    """Unlike a slice, this is true however many inputs there are."""
    scenario = scene.scenario
    rows, footer = _page(scene, height - 1)
    title = plain(f"z of each row {scene.when}", "title")
    table = tabulated([*_row_numbers(scene, rows), *_results(scene, rows)], min(30, width - 10), look)
    if table is None:
        return Box(title, [plain("Too narrow for the bars")])
    lines = _marked(scene, rows, *table, look)
    half = (width - len(table[0]) - 6) // 2
    zs = {row: z_of(scenario, scene.neuron, row) for row in rows if not scene.hides(row, Stage.Z)}
    sizes = {row: abs(Fraction(z)) for row, z in zs.items() if show(z).text != "overflow"}
    largest = max(sizes.values(), default=0) or 1
    lines[0] += plain("   " + "z < 0 "[-half:].rjust(half) + "0" + " z > 0"[:half], "quiet")
    for index, row in enumerate(rows, 1):
        length = -(-sizes[row] * half // largest) if row in sizes else 0
        bar, role = "■" * length, MARKERS[scenario.samples.sides[row, scene.output]][1]
        left, right = (bar, "") if length and zs[row] < 0 else ("", bar)
        lines[index] += ((" " + left.rjust(half), role), ("│", ""), (right, role))
    return Box(title, lines, footer)


def _page(scene: Scene, room: int) -> tuple[list[int], Line]:
    """The rows around the current one. Shuffled rows come in this epoch's order, so the next is below."""
    scenario, step = scene.scenario, scene.step
    if scenario.order != "shuffled" or scenario.rows <= room or scene.overlay.is_listed:
        shown = window(scenario.rows, room, scene.row or 0, scene.scroll)
        return list(shown), position_in(shown, scenario.rows, "rows")
    order = epoch_rows(scenario, step.epoch if step else 1)
    shown = window(scenario.rows, room, int((order == scene.row).argmax()), scene.scroll)
    return order[shown.start : shown.stop].tolist(), position_in(shown, scenario.rows, "shuffled: samples")


def _row_numbers(scene: Scene, rows: list[int], need: int = 1) -> list[Column]:
    return [Column("#", [str(row + 1) for row in rows], len(str(scene.scenario.rows)), need)]


def _results(scene: Scene, rows: list[int], digits: int = 4) -> list[Column]:
    scenario = scene.scenario
    zs, outputs = [], []
    for row in rows:
        z = z_of(scenario, scene.neuron, row)
        y_pred = predict_unlabelled(z, scenario.conventions)
        zs.append("?" if scene.hides(row, Stage.Z) else str(show(z, digits)))
        outputs.append("?" if scene.hides(row, Stage.VERDICT) else "tie" if y_pred is None else str(y_pred))
    targets = [target_text(scenario, row, scene.output) for row in rows]
    return [Column("y_true", targets), Column("z", zs, 5), Column("y_pred", outputs)]


def _marked(scene: Scene, rows: list[int], heading: str, texts: list[str], look: Look) -> list[Line]:
    lines = [plain(f" {heading}", "quiet")]
    for row, text in zip(rows, texts, strict=True):
        wrong = scene.moment.wrong[scene.output, row] and not scene.hides(row, Stage.VERDICT)
        verdict = (f" {wrong_glyph(look)}", "wrong") if wrong else ("  ", "")
        lines.append((("►", "key") if row in scene.bracketed else (" ", ""), (text, ""), verdict))
    return lines
