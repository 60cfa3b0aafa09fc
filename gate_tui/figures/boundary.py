"""The main plot: a run's samples, and its decision boundary."""

from functools import lru_cache

import numpy as np

from gate_tui.data.features import product_name
from gate_tui.figures.figure import Boundary, Guides, PlaneFigure, Straight, class_by_sign
from gate_tui.figures.palette import row_classes, swatches
from gate_tui.figures.slices import Slice, Space, equations_of, line_equations, no_line_captions, tie_class
from gate_tui.i18n import tr
from gate_tui.maths.neuron import Array, Neuron, Neurons, as_floats
from gate_tui.maths.notation import pretty, symbols_for
from gate_tui.maths.numbers import show
from gate_tui.scene import Scene
from gate_tui.training.scenario import Scenario


def boundary_figure(scene: Scene) -> PlaneFigure:
    scenario, overlay = scene.scenario, scene.overlay
    cut, cursor = slice_of(scene), _cursor(scene)
    boundary = _boundary(scene, cut, scene.moment.neurons, float(scenario.conventions.dead_band))
    others, role, label = _guides(scene)
    return cut.figure(
        scenario,
        boundary,
        _equations(scene, cut, boundary),
        overlay.extent,
        title=_title(scene, cut),
        swatches=swatches(scenario),
        classes=row_classes(scenario, scene.output),
        wrong=scene.revealed(scene.wrong_rows),
        guides=Guides([_boundary(scene, cut, neurons) for neurons in others], role, label),
        bracketed=scene.bracketed,
        bracket_label=tr(overlay.rows_label) if scene.marks_sample or scene.bracketed else "",
        ringed=scene.support,
        cursor=None if cursor is None else [cursor[column] for column in cut.columns],
    )


def slice_of(scene: Scene) -> Slice:
    return Slice(space_of(scene.scenario), scene.axes, scene.row)


def _title(scene: Scene, cut: Slice) -> list[str]:
    samples, when = scene.scenario.samples, scene.when
    title = tr("Slice {when}", when=when) if cut.others else tr("Boundary {when}", when=when)
    if scene.scenario.outputs == 1 or samples.is_one_vs_rest:
        return (
            [tr("Live weights {when}", when=when), title]
            if scene.scenario.rule.has_own_result and not cut.others
            else [title]
        )
    name = pretty(samples.output_names[scene.output])
    return [f"{name}: {title}", tr("{name} {when}", name=name, when=when)]


def _cursor(scene: Scene) -> Array | None:
    """Returns the editor's cursor, or else the probe, in the plot's own units."""
    if scene.overlay.cursor is not None or scene.probe is None:
        return scene.overlay.cursor
    scenario = scene.scenario
    point: Array = scene.probe if scenario.samples.products else scenario.fed(scene.probe[None])[0]
    return point if np.isfinite(as_floats(point)).all() else None


@lru_cache(maxsize=4)
def space_of(scenario: Scenario) -> Space:
    """The axes are the inputs as fed, unless derived inputs make the boundary a curve in those that were given."""
    given, is_curved = scenario.samples.given, bool(scenario.samples.products)
    return Space(
        inputs=given.inputs if is_curved else scenario.inputs,
        names=list(map(pretty, given.input_names if is_curved else scenario.input_names)),
        bits=given.inputs > 0 if given.is_truth_table and not scenario.config.pca else None,
        is_grid=given.is_truth_table and (is_curved or not scenario.scaling),
        in_z_scores=scenario.config.standardize and not (is_curved or scenario.config.pca),
    )


def _is_a_line(scenario: Scenario) -> bool:
    return scenario.is_straight and not (scenario.samples.products or scenario.samples.is_one_vs_rest)


def _is_plain_plane(scenario: Scenario) -> bool:
    """Says whether a line in the samples' own units can be drawn as one of the run's."""
    is_plain = scenario.traits.has_plain_neurons and not (scenario.scaling or scenario.conventions.cutoff)
    return (
        is_plain
        and _is_a_line(scenario)
        and not (scenario.traits.has_margins or scenario.conventions.dead_band)
    )


def _boundary(scene: Scene, cut: Slice, neurons: Neurons, band: float = 0) -> Boundary:
    """Within the band, no class is shaded."""
    scenario, conventions = scene.scenario, scene.scenario.conventions
    if _is_a_line(scenario) and not band:
        return cut.straight(scenario.rule.lines(neurons)[scene.output], conventions.cutoff)

    def classes(points: Array) -> Array:
        with np.errstate(all="ignore"):
            zs = _z_at(points, scenario, cut, neurons)
        if scenario.samples.is_one_vs_rest:
            largest: Array = zs.argmax(axis=0)
            return largest
        z = zs[scene.output] - float(conventions.cutoff)
        return class_by_sign(np.where(np.abs(z) <= band, 0, z), tie_class(conventions))

    return classes


def _z_at(points: Array, scenario: Scenario, cut: Slice, neurons: Neurons) -> Array:
    """Returns outputs × points, in floats."""
    floats = tuple(Neuron(as_floats(neuron.weights), as_floats(np.array(neuron.bias))) for neuron in neurons)
    through = as_floats(cut.through).copy()
    if scenario.samples.products or scenario.traits.weighs_rows:
        given = np.tile(through, (len(points), 1))
        given[:, cut.columns] = points
        return scenario.z_of(floats, scenario.fed(given) if scenario.samples.products else given)
    # The inputs that stand still go into the biases, which is far less work when there are many.
    through[list(cut.columns)] = 0
    firsts = 1 if scenario.hidden_names else len(floats)
    sliced = (Neuron(n.weights[..., cut.columns], n.bias + n.weights @ through) for n in floats[:firsts])
    return scenario.z_of((*sliced, *floats[firsts:]), points)


def _guides(scene: Scene) -> tuple[list[Neurons], str, str]:
    """Chooses the dotted weights: those asked for, the rule's result, the margins, or those before the step."""
    scenario, moment, step = scene.scenario, scene.moment, scene.moment.step
    if scene.overlay.dotted:
        return [scene.overlay.dotted], "right", scene.overlay.dotted_label
    if scenario.rule.has_own_result:
        return [moment.result], "right", tr(scenario.rule.result_label)
    if scenario.samples.is_one_vs_rest or scene.overlay.rows:
        return [], "", ""
    if moment.ending and (target := scenario.samples.target_line) and _is_plain_plane(scenario):
        return [(target,)], "right", tr("target")
    if margin := 1 if scenario.traits.has_margins else scenario.conventions.dead_band:
        edges = [tuple(Neuron(n.weights, n.bias + side * margin) for n in moment.neurons) for side in (-1, 1)]
        return edges, "right", f"z=±{show(margin)}"
    if step is None or scene.coming or moment.change or not scene.marks_sample or not scenario.is_straight:
        return [], "", ""
    index = 0 if scenario.traits.outputs_learn_together else scene.output
    return [] if step.before[index] is step.neurons[index] else [step.before], "quiet", tr("old line")


def _equations(scene: Scene, cut: Slice, boundary: Boundary) -> list[str]:
    scenario, symbols = scene.scenario, symbols_for("x", len(cut.through))
    neuron = (scenario.rule.lines(scene.moment.neurons) or scene.moment.output_neurons)[scene.output]
    if _is_a_line(scenario):
        line = boundary if isinstance(boundary, Straight) else cut.straight(neuron)
        return line_equations(scenario, neuron, line, [symbols[column] for column in cut.columns])
    if scenario.samples.is_one_vs_rest:
        return [tr("the largest z wins")]
    if scenario.hidden_names:
        return [tr("the curve o = {middle}", middle=0 if scenario.conventions.is_bipolar else 0.5)]
    if not neuron.weights.any():
        return no_line_captions() if scenario.is_straight else [tr("every α is 0: no curve"), tr("no curve")]
    symbols += [product_name(product, symbols, "") for product in scenario.samples.products]
    curve = tr("the curve z = {z}", z=scenario.notation.cutoff)
    if scenario.scaling or not scenario.is_straight:  # the weights are not those of the axes
        return [curve]
    return [
        *equations_of([*zip(neuron.weights, symbols, strict=True), (neuron.bias, "")], scenario.notation),
        curve,
    ]
