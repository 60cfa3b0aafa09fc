"""The history table: one row a step, as textbooks print it."""

from functools import lru_cache

from gate_tui.explain.steps import target_text
from gate_tui.maths.numbers import Number, show
from gate_tui.maths.statement import bias_symbol, point, subscripted, tidy
from gate_tui.scene import Scene
from gate_tui.text.lines import Box, plain
from gate_tui.text.tables import Column, tabulated
from gate_tui.text.theme import Look
from gate_tui.training.records import Step

_MOST_WEIGHTS = 8
_ERROR_NAMES = {"adatron": "Δα", "mlp": "δ"}
# Headings, with each column's least width and how soon it is dropped.
_LAYOUT = {
    "step": (0, 0),
    "epoch": (0, 5),
    "x": (0, 2),
    "y_true": (0, 1),
    "z": (5, 0),
    "y_pred": (0, 1),
    "error": (0, 4),
}


def history(scene: Scene, width: int, height: int, look: Look) -> Box:
    whose = "the output neuron's" if scene.scenario.has_hidden_layer else "the"
    title = plain(f"History: {whose} weights after each step", "title")
    room, now = max(1, height - 1), scene.moment.number
    # Scrolls by half a page, so that most steps add one row and move none.
    jump = max(1, room // 2)
    first = max(1, min(-(-max(0, now - room) // jump) * jump + 1 + min(0, scene.scroll), now))
    timeline = scene.moment.timeline
    steps = [
        step for number in range(first, min(now, first + room - 1) + 1) if (step := timeline.at(number).step)
    ]
    rows = [history_row(step, min(scene.output, len(step.workings) - 1)) for step in steps]
    weights = [subscripted("w", index) for index in range(min(_MOST_WEIGHTS, len(scene.neuron.weights)))]
    layout = _LAYOUT | {name: (5, 3 * (index > 1)) for index, name in enumerate(weights)}
    layout[bias_symbol(scene.scenario)] = (5, 0)
    columns = [
        Column(
            _ERROR_NAMES.get(scene.scenario.model, name) if name == "error" else name,
            [row.get(name, "") for row in rows],
            *sizes,
        )
        for name, sizes in layout.items()
    ]
    table = tabulated(columns, width - 1, look)
    if table and look.text(subscripted("w", len(scene.neuron.weights) - 1)) not in table[0].split():
        table = tabulated([*columns[:-1], Column("…", ["…"] * len(rows)), columns[-1]], width - 1, look)
    if table is None:
        return Box(title, [plain("Too narrow for the table")])
    lines = [
        plain(f" {text}", "strong" if any(w and w.mistake for w in step.workings[scene.output :][:1]) else "")
        for step, text in zip(steps, table[1], strict=True)
    ]
    return Box(
        title, [plain(f" {table[0]}", "quiet"), *(lines or [plain(" Each step will add a row.", "quiet")])]
    )


@lru_cache(maxsize=256)
def history_row(step: Step, output: int) -> dict[str, str]:
    scenario, working, neuron = (
        step.scenario,
        step.workings[output],
        step.scenario.output_neurons(step.neurons)[output],
    )

    def written(value: Number) -> str:
        return str(show(tidy(scenario, value), 4))

    row = {
        "step": str(step.number),
        "epoch": str(step.epoch),
        "x": point(step.inputs, 4),
        "y_true": target_text(scenario, step.row, output),
        bias_symbol(scenario): written(scenario.bias_or_threshold(neuron)),
    }
    if working:
        error = (
            working.y_true - working.y_pred
            if scenario.options.learns_from_mistakes
            else written(working.error)
        )
        row |= {"z": written(working.z), "y_pred": str(working.y_pred), "error": str(error)}
    return row | {
        subscripted("w", i): written(weight) for i, weight in enumerate(neuron.weights[:_MOST_WEIGHTS])
    }
