"""An image's pixels, and the weights on them, as pictures."""

import math

import numpy as np

from gate_tui.explain.steps import class_name, target_text
from gate_tui.figures.figure import Pixels
from gate_tui.i18n import tr
from gate_tui.maths.neuron import Array, as_floats
from gate_tui.scene import Scene
from gate_tui.text.lines import Box, Line, padded, plain, titled
from gate_tui.text.theme import Look
from gate_tui.training.scenario import Scenario

_SMALLEST_SIDE = 7
_INK = ("  ", "░░", "▒▒", "▓▓", "██")
_ASCII_INK = ("  ", "..", "::", "%%", "##")
_AGAINST = ("  ", " -", "--", "==", "==")


def picture_side(scenario: Scenario) -> int | None:
    """Returns the side of the square, if the inputs make one that is large enough to be taken for pixels."""
    count = scenario.samples.inputs.shape[1]
    if scenario.traits.weighs_rows:  # so there is no weight for each pixel
        return None
    side = math.isqrt(count)
    return side if side >= _SMALLEST_SIDE and side * side == count and not scenario.samples.products else None


def main_plot(scenario: Scenario) -> str:
    """Names the view that shows a run best."""
    return "pictures" if picture_side(scenario) and not scenario.config.pca else "boundary"


def pictures(scene: Scene, width: int, height: int, look: Look) -> Box:
    scenario, side, row = scene.scenario, picture_side(scene.scenario), scene.row or 0
    assert side
    size = min((width - 2) // 4, height - 3)
    if size < 4:
        return titled(tr("Pictures"), [plain(tr("Too small to draw"))])
    size = side * (size // side) if size >= side else size
    ink = _ASCII_INK if look.ascii else _INK
    weights = _pixel_weights(scene)
    image = _levels(as_floats(scenario.samples.inputs[row]), side, size)
    drawn = [
        [
            tuple((ink[level], positive) if level >= 0 else (_AGAINST[-level], "negative") for level in cells)
            for cells in levels.tolist()
        ]
        for levels, positive in ((image, ""), (_levels(weights, side, size), "positive"))
    ]
    label = (
        class_name(scenario, row)
        if scenario.samples.is_one_vs_rest
        else target_text(scenario, row, scene.output)
    )
    whose = (
        tr("weights for {name}", name=scenario.samples.output_names[scene.output])
        if scenario.outputs > 1
        else tr("weights")
    )
    sample = padded(plain(tr("row {n} → {label}", n=row + 1, label=label), "strong"), 2 * size + 2, look)
    lines: list[Line] = [(*sample, (tr("h₁'s weights") if scenario.hidden_names else whose, "strong"))]
    lines += [(*left, (" │", "quiet"), *right) for left, right in zip(*drawn, strict=True)]
    legend = (
        (ink[-1], "positive"),
        (f" {tr('raises z')}  ", ""),
        (_AGAINST[-1], "negative"),
        (f" {tr('lowers z')}", ""),
    )
    return titled(tr("Weights {when}", when=scene.when), [*lines, (), legend])


def pixel_figure(scene: Scene) -> Pixels:
    side = picture_side(scene.scenario)
    title = (
        tr("h₁'s weights {when}", when=scene.when)
        if scene.scenario.hidden_names
        else tr("Weights {when}", when=scene.when)
    )
    return Pixels(title, np.nan_to_num(_pixel_weights(scene)).clip(-1e300, 1e300).reshape(side or 1, -1))


def _pixel_weights(scene: Scene) -> Array:
    scenario = scene.scenario
    weights = as_floats(scene.moment.neurons[0].weights[0] if scenario.hidden_names else scene.neuron.weights)
    if scenario.scaling and scenario.scaling.components is not None:
        return np.asarray(weights @ scenario.scaling.components)
    return weights


def _levels(values: Array, side: int, size: int) -> Array:
    """Scales the values to levels from -4 to 4, and averages or repeats them to fit the size."""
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
