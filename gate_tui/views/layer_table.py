"""A table of what a network's last hidden layer, and its output, give for each row."""

import numpy as np

from gate_tui.i18n import tr
from gate_tui.maths.neuron import Array
from gate_tui.maths.notation import point
from gate_tui.maths.statement import Stage
from gate_tui.scene import Scene
from gate_tui.text.lines import Box, titled
from gate_tui.text.tables import Column, tabulated
from gate_tui.text.theme import Look
from gate_tui.views.samples import mark_width, marked_rows, page_of, row_locator, row_numbers, targets


def layer_table(scene: Scene, width: int, height: int, look: Look) -> Box:
    scenario, given = scene.scenario, scene.scenario.samples.given
    rows, footer = page_of(scene, height - 1)
    seen = scenario.seen_by_outputs(scene.moment.neurons, scenario.inputs[rows])
    with np.errstate(all="ignore"):
        outputs = scenario.rule.activation_of(
            scene.moment.assessment.z[scene.output, rows], scenario.conventions
        )

    def column(heading: str, values: Array, need: int) -> Column:
        pairs = zip(rows, values, strict=True)
        return Column(
            heading, ["?" if scene.hides(row, Stage.Z) else f"{value:.2f}" for row, value in pairs], need=need
        )

    hidden = zip(scenario.hidden_names[-1], seen.T, strict=True)
    columns = [
        Column("x", [point(given.inputs[row], 2) for row in rows], role="input")
        if given.is_truth_table
        else row_numbers(scene, rows),
        *(column(name, cells, 1) for name, cells in hidden),
        column("o", outputs, 0),
        targets(scene, rows, need=2),
    ]
    table = tabulated(columns, width - 1 - mark_width(width), look)
    lines = marked_rows(scene, rows, table, width, look)
    return titled(tr("Outputs, rounded"), lines, footer, row_locator(rows, table))
