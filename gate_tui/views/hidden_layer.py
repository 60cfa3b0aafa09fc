"""What a model holds besides its line: a network's hidden layer, and an Adatron's α values."""

import numpy as np
from msgspec.structs import replace

from gate_tui.data.samples import Samples
from gate_tui.explain.adatron import support_text
from gate_tui.explain.mlp import unit_names
from gate_tui.explain.steps import target_text
from gate_tui.figures.boundary import boundary
from gate_tui.maths.neuron import Neuron
from gate_tui.maths.numbers import show
from gate_tui.maths.statement import point, tidy
from gate_tui.scene import Overlay, Scene
from gate_tui.text.lines import Box, paragraph, plain
from gate_tui.text.tables import Column, position_in, tabulated, window
from gate_tui.text.theme import Look
from gate_tui.training.config import Options
from gate_tui.training.timeline import Timeline
from gate_tui.views.samples import marked_rows, page_of, row_numbers

_MOST_LABELLED_ROWS = 8
_MOST_PLOTTED_ROWS = 2000


def layer_plane(scene: Scene, width: int, height: int, look: Look) -> Box:
    """The rows as the output neuron sees them, where its boundary is straight."""
    scenario, neuron = scene.scenario, scene.neuron
    stride = scenario.rows // _MOST_PLOTTED_ROWS + 1
    seen = np.nan_to_num(scenario.seen_by_outputs(scene.moment.neurons, scenario.inputs[::stride]))
    names, caption = tuple(unit_names(scenario)[-2]), []
    if len(names) > 2:
        # Two sums that keep z exactly: z = for - against + b.
        parts = np.column_stack((neuron.weights.clip(0), -neuron.weights.clip(None, 0)))
        seen, neuron, names = (
            np.nan_to_num(seen @ parts),
            Neuron(np.array([1.0, -1.0]), neuron.bias),
            ("for", "against"),
        )
        caption = paragraph(
            "for, against: Σ|w|×h over the hidden neurons with w > 0, w < 0", width, look, "note"
        )
    given, sides = scenario.samples.given, scenario.samples.sides[::stride, [scene.output]]
    samples = Samples(
        names, ("y",), seen, sides, None if scenario.samples.is_one_vs_rest else scenario.samples.class_names
    )
    mapped = replace(
        scenario,
        samples=samples,
        inputs=seen,
        scaling=None,
        held_out=None,
        options=Options(),
        start=(neuron,),
        activations=(),
        order="listed",
        changes=(),
    )
    labels = (
        {row: point(given.inputs[row], 3) for row in range(scenario.rows)}
        if scenario.rows <= _MOST_LABELLED_ROWS
        else {}
    )
    marked = () if scene.row is None or scene.row % stride else (scene.row // stride,)
    box = boundary(
        Scene(Timeline(mapped).start, overlay=Overlay(marked, labels=labels or {-1: ""})),
        width,
        height - len(caption),
        look,
    )
    return Box(plain(f"Hidden layer {scene.when}", "title"), [*box.lines, *caption], box.footer)


def layer_table(scene: Scene, width: int, height: int, look: Look) -> Box:
    scenario = scene.scenario
    rows, footer = page_of(scene, height - 1)
    seen = scenario.seen_by_outputs(scene.moment.neurons, scenario.inputs[rows])
    with np.errstate(all="ignore"):
        outputs = scenario.activations[-1].apply(
            scenario.z_of(scene.moment.neurons, scenario.inputs[rows])[scene.output]
        )
    given = scenario.samples.given
    first = (
        [Column("x", [point(given.inputs[row], 2) for row in rows])]
        if given.is_truth_table
        else row_numbers(scene, rows)
    )
    columns = [
        Column(name, [f"{value:.2f}" for value in cells], need=1)
        for name, cells in zip(unit_names(scenario)[-2], seen.T, strict=True)
    ]
    columns += [
        Column("o", [f"{value:.2f}" for value in outputs]),
        Column("y_true", [target_text(scenario, row, scene.output) for row in rows], need=2),
    ]
    title, table = plain("Outputs, rounded", "title"), tabulated([*first, *columns], width - 3, look)
    return Box(
        title,
        marked_rows(scene, rows, *table, look) if table else [plain("Too narrow for the table")],
        footer,
    )


def support_vectors(scene: Scene, width: int, height: int, look: Look) -> Box:
    scenario, alphas = scene.scenario, scene.moment.position.memory.alphas[scene.output]
    text = (
        f"{support_text(scene.moment, scene.output)} Training brings each "
        "one's s×z to 1, unless C caps its α; s is ±1 by class."
    )
    caption = paragraph(text, width, look)
    shown = window(len(scene.support), height - len(caption) - 1, 0, scene.scroll)
    rows = scene.support[shown.start : shown.stop]
    margins = (
        scenario.z_of(scene.moment.neurons, scenario.inputs[rows])[scene.output]
        * scenario.samples.sides[rows, scene.output]
    )
    columns = [
        *row_numbers(scene, rows),
        Column("x", [point(scenario.inputs[row], 2) for row in rows], need=1),
        Column("y_true", [target_text(scenario, row, scene.output) for row in rows]),
        Column("α", [str(show(tidy(scenario, alphas[row]), 4)) for row in rows]),
        Column("s×z", [str(show(tidy(scenario, margin), 4)) for margin in margins.tolist()]),
    ]
    table = tabulated(columns, width - 1, look)
    lines = (
        [plain(f" {table[0]}", "quiet"), *(plain(f" {row}") for row in table[1])] if table and rows else []
    )
    return Box(
        plain(f"Support vectors {scene.when}", "title"),
        [*caption, *lines],
        position_in(shown, len(scene.support), "rows"),
    )
