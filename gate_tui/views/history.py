"""The history table: one row a step, as textbooks print it."""

from gate_tui.explain.steps import target_text
from gate_tui.i18n import cached_by_language, tr, tr_as
from gate_tui.maths.notation import point, symbols_for
from gate_tui.scene import Scene
from gate_tui.text.lines import Box, first_that_fits, indented, plain, titled
from gate_tui.text.tables import Column, table_lines, tabulated
from gate_tui.text.theme import CROSS, Look
from gate_tui.training.position import Step
from gate_tui.views.spots import StepSpot

_MOST_WEIGHTS = 8
# Each column's least width, and how soon it is dropped.
_LAYOUT = {
    "step": (0, 0),
    "epoch": (0, 5),
    "x": (0, 2),
    "y_true": (0, 1),
    "z": (5, 3),
    "y_pred": (0, 1),
    "error": (0, 4),
}


def history(scene: Scene, width: int, height: int, look: Look) -> Box:
    scenario, timeline = scene.scenario, scene.moment.timeline
    room, now = max(1, height - 1), scene.moment.number
    # Scrolls by half a page, so that most steps add one row and move none.
    jump = max(1, room // 2)
    first = max(1, min(-(-max(0, now - room) // jump) * jump + 1 + min(0, scene.scroll), now))
    steps = [
        step for number in range(first, min(now, first + room - 1) + 1) if (step := timeline.at(number).step)
    ]
    rows = [_history_row(step, min(scene.output, len(step.workings) - 1)) for step in steps]
    weights = symbols_for(scenario.notation.weight_symbol, min(_MOST_WEIGHTS, len(scene.neuron.weights)))
    layout = _LAYOUT | {name: (5, 0 if index < 2 else 3) for index, name in enumerate(weights)}
    layout[scenario.notation.bias_symbol] = (5, 0)
    headings = {
        "step": tr_as("unit", "step"),
        "epoch": tr_as("unit", "epoch"),
        "error": tr(scenario.rule.error_symbol),
    }
    roles = {"x": "input", "error": "error"} | dict.fromkeys(
        [*weights, scenario.notation.bias_symbol], "weight"
    )
    columns = [
        Column(headings.get(key, key), [row.get(key, "") for row in rows], least, need, roles.get(key, ""))
        for key, (least, need) in layout.items()
    ]
    table = tabulated(columns, width - 3, look)
    if table and (len(weights) < len(scene.neuron.weights) or columns[-2] not in table.kept):
        table = tabulated([*columns[:-1], Column("…", ["…"] * len(rows)), columns[-1]], width - 3, look)
    crosses = {
        place: (look.marker(CROSS), "wrong")
        for place, step in enumerate(steps)
        if any(working and working.mistake for working in step.workings[scene.output :][:1])
    }
    lines = table_lines(table, marks=crosses)
    if table and not steps:
        lines += indented([plain(tr("Each step will add a row."), "quiet")])
    if scenario.hidden_names:
        title = tr("History: the output neuron's weights after each step")
    elif scenario.traits.weighs_rows:
        title = tr("History: the α values after each step")
    elif scenario.traits.picks_largest_z:
        title = tr("History: the weights of class {name}", name=scenario.samples.output_names[scene.output])
    else:
        title = tr("History: the weights after each step")
    return titled(
        first_that_fits([title, tr("History")], width - 2, look),
        lines,
        at=lambda column, line: StepSpot(steps[line - 1].number) if 0 < line <= len(steps) else None,
    )


@cached_by_language(256)
def _history_row(step: Step, output: int) -> dict[str, str]:
    notation, working = step.notation, step.workings[output]
    neuron = step.scenario.learned(step.neurons, output)
    numbers = dict(zip(symbols_for(notation.weight_symbol, _MOST_WEIGHTS), neuron.weights, strict=False))
    numbers[notation.bias_symbol] = notation.bias_or_threshold(neuron)
    if working:
        # Books print the difference even where the sign rule halves it.
        is_halved = notation.conventions.update == "sign" and not step.scenario.traits.picks_largest_z
        error = working.y_true - working.y_pred if is_halved else working.error
        numbers |= {"z": working.z, "y_pred": working.y_pred, "error": error}
    given = {
        "step": str(step.number),
        "epoch": str(step.epoch),
        "x": point(step.inputs, 4),
        "y_true": target_text(step.scenario, step.row, output),
    }
    row = given | {key: str(notation.show(value, 4)) for key, value in numbers.items()}
    if working and notation.conventions.dead_band and notation.conventions.is_tie(working.z):
        row |= {"y_pred": tr("none"), "error": str(working.error)}
    return row
