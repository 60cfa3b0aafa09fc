"""The rows whose α is not 0, for a rule that keeps a margin."""

from gate_tui.explain.progress import rule_remark
from gate_tui.i18n import tr
from gate_tui.maths.notation import point
from gate_tui.maths.statement import joined
from gate_tui.scene import Scene
from gate_tui.text.lines import Box, paragraph, titled
from gate_tui.text.tables import Column, position_in, table_lines, tabulated, window
from gate_tui.text.theme import Look
from gate_tui.views.samples import row_numbers, targets


def support_vectors(scene: Scene, width: int, height: int, look: Look) -> Box:
    scenario, alphas = scene.scenario, scene.moment.alphas[scene.output]
    aim = tr("Training brings each one's s×z to 1, unless C caps its α; s is ±1 by class.")
    lines = paragraph(joined([rule_remark(scene.moment, scene.output), aim]), width, look)
    shown = window(len(scene.support), height - len(lines) - 1, 0, scene.scroll)
    rows = scene.support[shown.start : shown.stop]
    zs = scenario.z_of(scene.moment.neurons, scenario.inputs[rows])[scene.output]
    margins = (zs * scenario.samples.sides[rows, scene.output]).tolist()
    columns = [
        row_numbers(scene, rows),
        Column("x", [point(scenario.inputs[row], 2) for row in rows], need=1),
        targets(scene, rows),
        Column("α", [str(scenario.notation.show(alphas[row], 4)) for row in rows]),
        Column("s×z", [str(scenario.notation.show(margin, 4)) for margin in margins]),
    ]
    lines += table_lines(tabulated(columns, width - 1, look)) if rows else []
    return titled(
        tr("Support vectors {when}", when=scene.when),
        lines,
        position_in(shown, len(scene.support), tr("rows")),
    )
