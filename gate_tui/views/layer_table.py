"""A table of what a network's last hidden layer, and its output, give for each row."""

import numpy as np

from gate_tui.i18n import tr
from gate_tui.maths.notation import point
from gate_tui.scene import Scene
from gate_tui.text.lines import Box, titled
from gate_tui.text.tables import Column, tabulated
from gate_tui.text.theme import Look
from gate_tui.views.samples import marked_rows, page_of, row_numbers, targets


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
