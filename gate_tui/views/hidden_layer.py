"""What a model holds besides its line: a network's hidden layer, and an Adatron's α values."""

import numpy as np
from msgspec.structs import replace

from gate_tui.data.samples import Samples
from gate_tui.figures.boundary import boundary
from gate_tui.i18n import tr
from gate_tui.maths.neuron import Neuron
from gate_tui.maths.notation import point
from gate_tui.scenario.settings import config_of
from gate_tui.scene import Overlay, Scene
from gate_tui.text.lines import Box, paragraph, plain, titled
from gate_tui.text.tables import Column, tabulated
from gate_tui.text.theme import Look
from gate_tui.training.timeline import Timeline
from gate_tui.views.samples import marked_rows, page_of, row_numbers, targets

_MOST_LABELLED_ROWS = 8
_MOST_PLOTTED_ROWS = 2000


def layer_plane(scene: Scene, width: int, height: int, look: Look) -> Box:
    """The rows as the output neuron sees them, where its boundary is straight."""
    scenario, neuron = scene.scenario, scene.neuron
    stride = scenario.rows // _MOST_PLOTTED_ROWS + 1
    seen = np.nan_to_num(scenario.seen_by_outputs(scene.moment.neurons, scenario.inputs[::stride]))
    names, caption = tuple(scenario.hidden_names[-1]), []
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
        config=config_of({}),
        start=(neuron,),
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
    scenario, given = scene.scenario, scene.scenario.samples.given
    rows, footer = page_of(scene, height - 1)
    seen = scenario.seen_by_outputs(scene.moment.neurons, scenario.inputs[rows])
    with np.errstate(all="ignore"):
        outputs = scenario.rule.activation_of(
            scene.moment.assessment.z[scene.output, rows], scenario.conventions
        )
    hidden = zip(scenario.hidden_names[-1], seen.T, strict=True)
    columns = [
        Column("x", [point(given.inputs[row], 2) for row in rows])
        if given.is_truth_table
        else row_numbers(scene, rows),
        *(Column(name, [f"{value:.2f}" for value in cells], need=1) for name, cells in hidden),
        Column("o", [f"{value:.2f}" for value in outputs]),
        targets(scene, rows, need=2),
    ]
    return titled(
        tr("Outputs, rounded"), marked_rows(scene, rows, tabulated(columns, width - 3, look), look), footer
    )
