"""An image's pixels, and the weights on them, as pictures."""

import math

import numpy as np

from gate_tui.data.scaling import as_floats
from gate_tui.explain.steps import class_name, target_text
from gate_tui.maths.neuron import Array
from gate_tui.scene import Scene
from gate_tui.text.lines import Box, Line, padded, plain
from gate_tui.text.theme import Look
from gate_tui.training.scenario import Scenario

_SMALLEST_SIDE = 7
_INK = ("  ", "░░", "▒▒", "▓▓", "██")
_ASCII_INK = ("  ", "..", "::", "%%", "##")
_AGAINST = ("  ", " -", "--", "==", "==")


def picture_side(scenario: Scenario) -> int | None:
    """Inputs that make a large enough square are taken for pixels."""
    count = scenario.samples.inputs.shape[1]
    side = math.isqrt(count)
    return side if side >= _SMALLEST_SIDE and side * side == count and not scenario.samples.products else None


def pictures(scene: Scene, width: int, height: int, look: Look) -> Box:
    scenario, side, row = scene.scenario, picture_side(scene.scenario), scene.row
    assert side
    size = min((width - 2) // 4, height - 3)
    if size < 4:
        return Box(plain("Pictures", "title"), [plain("Too small to draw")])
    size = side * (size // side) if size >= side else size
    ink = _ASCII_INK if look.ascii else _INK
    weights = as_floats(
        scene.moment.neurons[0].weights[0] if scenario.has_hidden_layer else scene.neuron.weights
    )
    if scenario.scaling and scenario.scaling.components is not None:
        weights = weights @ scenario.scaling.components
    image = _levels(as_floats(scenario.samples.inputs[row or 0]), side, size)
    drawn = [
        [
            tuple((ink[level], positive) if level >= 0 else (_AGAINST[-level], "negative") for level in cells)
            for cells in levels.tolist()
        ]
        for levels, positive in ((image, ""), (_levels(weights, side, size), "positive"))
    ]
    samples = scenario.samples
    label = (
        class_name(scenario, row or 0)
        if samples.is_one_vs_rest
        else target_text(scenario, row or 0, scene.output)
    )
    of = (
        "h₁'s weights"
        if scenario.has_hidden_layer
        else f"weights for {samples.output_names[scene.output]}"
        if scenario.outputs > 1
        else "weights"
    )
    half = 2 * size + 2
    lines: list[Line] = [
        (*padded(plain(f"row {(row or 0) + 1} → {label}", "strong"), half, look), (of, "strong"))
    ]
    lines += [(*left, (" │", "quiet"), *right) for left, right in zip(*drawn, strict=True)]
    legend: Line = ((ink[-1], "positive"), (" raises z  ", ""), (_AGAINST[-1], "negative"), (" lowers z", ""))
    return Box(plain(f"Weights {scene.when}", "title"), [*lines, (), legend])


def _levels(values: Array, side: int, size: int) -> Array:
    """From -4 to 4, averaged or repeated to the size."""
    grid = np.nan_to_num(values).reshape(side, side)
    grid = grid / (np.abs(grid).max() or 1)
    starts = np.arange(size) * side // size
    if size < side:
        counts = np.diff([*starts, side])
        grid = np.add.reduceat(np.add.reduceat(grid, starts, 0), starts, 1) / np.outer(counts, counts)
    else:
        grid = grid[np.ix_(starts, starts)]
    levels: Array = np.rint(4 * grid / (np.abs(grid).max() or 1)).astype(int)
    return levels
