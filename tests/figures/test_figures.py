"""Figures hold their marks in the data's own coordinates, whatever draws them."""

from fractions import Fraction

import numpy as np
import pytest
from helpers import Screen, bundled, scenario

from gate_tui.figures.boundary import boundary_figure
from gate_tui.figures.curves import error_figure
from gate_tui.figures.figure import Straight
from gate_tui.figures.hidden_layer import circuit_figure, network_figure
from gate_tui.figures.weights import weight_figure
from gate_tui.maths.statement import Stage
from gate_tui.scene import Scene
from gate_tui.training.timeline import Timeline


def scene_of(run, step=0):
    return Scene(Timeline(run).at(step))


def test_a_boundary_has_the_samples_and_the_line_as_they_are():
    figure = boundary_figure(
        scene_of(scenario(table=[[10, 300, 0], [20, 500, 1]], weights=[2, -1], bias="1/3"))
    )
    assert [axis.tolist() for axis in figure.scatter.coordinates] == [[10, 20], [300, 500]]
    assert figure.boundary == Straight((2, -1), Fraction(1, 3))
    assert (figure.classes.tolist(), figure.wrong.tolist()) == ([0, 1], [False, True])


def test_a_slice_takes_the_other_inputs_into_its_line():
    figure = boundary_figure(scene_of(scenario(gate="OR", inputs=3, weights=[1, 2, 5], bias=1, order=[2]), 1))
    assert figure.boundary == Straight((1, 2), 6) and figure.rows.tolist() == [1, 3, 5, 7]


def test_a_curved_boundary_classifies_any_point():
    figure = boundary_figure(Scene(Timeline(bundled("xor-product")).finish()))
    assert figure.boundary(np.array([[0, 0.01], [0, 1.01], [1.01, 0], [1, 1.01]])).tolist() == [0, 1, 1, 0]


@pytest.mark.parametrize(
    ("name", "figure_of"), [("xor-mlp", network_figure), ("xor-circuit", circuit_figure)]
)
def test_a_later_neuron_sees_xor_split_by_its_line(name, figure_of):
    figure = figure_of(Screen(name).press("f").session.scene)
    z = (
        sum(w * axis for w, axis in zip(figure.boundary.weights, figure.scatter.coordinates, strict=True))
        + figure.boundary.offset
    )
    assert (z >= 0).tolist() == [False, True, True, False] and not figure.wrong.any()


def test_a_hidden_layer_does_not_give_away_a_verdict_that_is_being_revealed():
    screen = Screen("xor-mlp").press("v space")
    while not screen.session.moment.wrong[0, screen.session.scene.row]:
        screen.press("space")
    scene = screen.session.scene
    assert scene.stage == Stage.SAMPLE and not network_figure(scene).wrong[scene.row]


def test_curves_hold_each_epochs_and_each_steps_values():
    scene = scene_of(bundled("or"), 7)
    updates, wrong = error_figure(scene).curves
    assert (updates.xs.tolist(), updates.ys.tolist(), wrong.xs.tolist()) == ([1, 2], [2, 2], [0, 1, 2])
    bias = weight_figure(scene, 4, 80).curves[2]
    assert (bias.xs.tolist(), bias.ys.tolist()) == (list(range(8)), [0, -0.1, 0, 0, 0, -0.1, -0.1, 0])


def test_the_dotted_line_is_the_one_before_the_step():
    figure = boundary_figure(scene_of(bundled("or"), 7))
    tenth = Fraction(1, 10)
    assert (figure.guides.boundaries, figure.boundary) == (
        [Straight((0, tenth), -tenth)],
        Straight((tenth, tenth), 0),
    )
