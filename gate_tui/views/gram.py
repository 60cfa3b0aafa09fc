"""The Gram matrix: the kernel's K for each pair of rows, beside each row's α."""

from gate_tui.i18n import tr
from gate_tui.maths.notation import subscripted
from gate_tui.scene import Scene
from gate_tui.text.lines import Box, first_that_fits, indented, paragraph, titled
from gate_tui.text.tables import Column, position_in, table_lines, tabulated, window
from gate_tui.text.theme import Look
from gate_tui.views.samples import row_locator, row_numbers, targets

_MOST_COLUMNS = 24


def gram_view(scene: Scene, width: int, height: int, look: Look) -> Box:
    scenario, notation, alphas = scene.scenario, scene.scenario.notation, scene.learned.weights
    text = tr(
        "{kernel} for each pair of rows. For a sample's z, go down its column: {z}.",
        kernel=scenario.rule.kernel_formula(),
        z=scenario.rule.z_formula(scene.learned, notation),
    )
    note = indented(paragraph(text, width - 1, look, "quiet"))
    shown = window(scenario.rows, max(1, height - len(note) - 2), scene.row or 0, scene.scroll)
    rows = list(shown)
    front = [
        row_numbers(scene, rows, 0),
        Column("α", [str(notation.show(alphas[row], 3)) for row in rows], role="weight"),
        targets(scene, rows),
    ]
    near = window(scenario.rows, _MOST_COLUMNS, scene.row or 0, 0)
    columns = {
        other: Column(
            subscripted("K", other),
            [str(notation.show(value, 3)) for value in scenario.seen.inputs[rows, other].tolist()],
            role="input" if other == scene.row else "",
        )
        for other in near
    }
    # As many columns as fit, around the sample's own.
    windows = (window(scenario.rows, size, scene.row or 0, 0) for size in range(len(near), 0, -1))
    tables = (
        tabulated([*front, *(columns[other] for other in each if other in columns)], width - 2, look)
        for each in windows
    )
    table = next(filter(None, tables), None)
    title = first_that_fits(
        [tr("Gram matrix, and α {when}", when=scene.when), tr("Gram matrix")], width - 2, look
    )
    lines = table_lines(table, [place for place, row in enumerate(rows) if row == scene.row])
    return titled(
        title,
        [*lines, (), *note][:height],
        position_in(shown, scenario.rows, tr("rows")),
        row_locator(rows, table),
    )
