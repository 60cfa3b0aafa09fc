"""The three pictures of why learning works say only what is true."""

import re
from fractions import Fraction

import numpy as np
import pytest
from checks import assert_panels_fill_the_screen
from helpers import Screen, bundled, cli, random_keys, scenario

from gate_tui.analysis.insight import at_once
from gate_tui.figures.theorem import theorem_figure
from gate_tui.figures.update import update_figure
from gate_tui.figures.weight_space import weight_space_figure
from gate_tui.session.files import Files
from gate_tui.session.session import Session
from gate_tui.text.theme import Look


def scenes(root, steps):
    session = Session(root, Files())
    for _ in range(steps):
        session.step()
        yield session.snapshot(with_proof=True, ask=at_once).scene


def scene_at(root, steps):
    return list(scenes(root, steps))[-1]


def said(figure):
    return " ".join([figure.title[0], *(wordings[0] for wordings, _ in figure.notes)])


def test_an_update_is_w_plus_the_step_times_x():
    figure = update_figure(
        scene_at(scenario(table=[[2, 1, 1]], weights=[-2, 2], bias=0.5, learning_rate=0.5), 1)
    )
    old, new, move = figure.strokes
    assert (old.xs, old.ys, new.xs, new.ys) == ((0, -2), (0, 2), (0, -1), (0, 2.5))
    assert (move.xs, move.ys, move.label) == ((-2, -1), (2, 2.5), "+0.5x")
    assert "from -1.5 to 1.5" in said(figure) and "0.5×(5 + 1) = 3" in said(figure)


@pytest.mark.parametrize("seed", range(40))
def test_the_stated_move_of_z_is_the_one_that_happened(seed):
    extra = [
        {},
        {},
        {"clip": "0.5"},
        {"decay": 1},
        {"batch": 2, "order": "listed"},
        {"model": "adaline", "update": "error", "order": "listed"},
    ]
    for scene in scenes(scenario(**random_keys(seed, **extra[seed % 6])), 6):
        step, text = scene.step, said(update_figure(scene))
        if not (step and step.workings[0]) or step.before[0] is step.neurons[0]:
            continue
        before, after = (each[0].weights @ step.inputs + each[0].bias for each in (step.before, step.neurons))
        old, new = (float(Fraction(each)) for each in re.search(r"from ≈?(\S+) to ≈?(\S+)\. ", text).groups())
        assert (old, new) == pytest.approx((float(before), float(after)), rel=1e-3, abs=1e-9)
        is_plain = not step.batch and step.neurons[0] is step.unclipped[0] and step.workings[0].error
        assert ("‖x‖²" in text) == bool(is_plain)
        if is_plain:
            assert ("‖x‖² + 1" in text) == step.conventions.learn_bias
            moved = float(Fraction(re.search(r"\) [=≈] (\S+)\.( |$)", text)[1]))
            assert moved == pytest.approx(float(after - before), rel=1e-3, abs=1e-9)


def test_a_right_step_keeps_the_latest_update_in_sight():
    assert "at step 9" in said(update_figure(scene_at(bundled("or"), 14)))
    assert not update_figure(scene_at(bundled("nand"), 3)).extent


@pytest.mark.parametrize("seed", range(40))
def test_the_shading_is_just_where_every_row_is_right(seed):
    scene = scene_at(scenario(**random_keys(seed, arithmetic="exact")), 5)
    figure, space, run = weight_space_figure(scene), scene.insight.weight_space, scene.scenario
    rng, count_wrong = np.random.default_rng(seed), scene.moment.evaluator.count_wrong
    assert (count_wrong(run.notation.neuron_of(space.through), 0) == 0) == (figure.region is not None)
    if figure.region is None:
        assert "nothing is shaded" in said(figure)
        return
    for point in rng.uniform(*np.array(space.extent).T, (200, 2)):
        values = list(space.through)
        values[space.axes[0]], values[space.axes[1]] = map(Fraction, point)
        is_shaded = all(point @ line.weights + line.offset > 0 for line in figure.region)
        assert is_shaded == (count_wrong(run.notation.neuron_of(values), 0) == 0)


def test_a_gate_has_a_labelled_slice_and_two_numbers_have_the_whole_space():
    figure = weight_space_figure(scene_at(bundled("or"), 5))
    assert "sliced at b=-0.1" in said(figure) and "projected" in said(figure)
    assert list(zip(figure.strokes[0].xs, figure.strokes[0].ys, strict=True)) == [
        (0, 0),
        (0, 0),
        (0, 0.1),
        (0, 0.1),
    ]
    assert sorted(side.label for side in figure.sides) == ["(0,1)", "(1,0)", "(1,1)"]
    for root in (scenario(gate="NOT"), bundled("rate-matters")):
        assert "slice" not in said(weight_space_figure(scene_at(root, 2)))


@pytest.mark.parametrize("size", [(40, 14), (80, 24), (120, 40)])
def test_an_empty_slice_is_never_called_a_proof(size):
    text = " ".join(Screen("xor", size).press("f a d").panel("eight").replace("│", " ").split())
    assert "no proof" in text or "proves nothing" in text


@pytest.mark.parametrize("seed", range(40))
def test_both_curves_keep_within_their_limits(seed):
    keys = {
        key: value
        for key, value in random_keys(seed, weights="zeros").items()
        if key not in ("bias", "threshold")
    }
    scene = scene_at(scenario(**keys, **{["bias", "threshold"][seed % 2]: 0}), 30)
    figure = theorem_figure(scene)
    if not figure.extent:
        assert scene.insight.margin is None or not (keys["learn_bias"] or scene.insight.margin.through_origin)
        return
    ceiling, floor, length, reach = figure.strokes
    counts, neuron = np.array(length.xs), scene.neuron
    assert (np.array(reach.ys) >= counts * floor.ys[-1] / floor.xs[-1] - 1e-9).all()
    assert (np.array(length.ys) <= np.sqrt(counts / ceiling.xs[-1]) * ceiling.ys[-1] + 1e-9).all()
    assert (np.array(reach.ys) <= np.array(length.ys) + 1e-9).all()
    assert length.ys[-1] == pytest.approx(float(sum(neuron.weights**2) + neuron.bias**2) ** 0.5)


def test_the_limits_meet_at_the_bound_and_follow_the_size_of_the_step():
    for keys, step, name in (({}, 0.1, "η×γ×k"), ({"labels": [-1, 1]}, 0.2, "2η×γ×k")):
        figure = theorem_figure(scene_at(scenario(gate="OR", **keys), 16))
        ceiling, floor, *_ = figure.strokes
        assert floor.label == name and floor.ys[-1] / floor.xs[-1] == pytest.approx(step / 3)
        assert ceiling.ys[-1] ** 2 / ceiling.xs[-1] == pytest.approx(
            3 * step**2
        ) and "cannot pass 27" in said(figure)


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"gate": "XOR"}, "one neuron can separate"),
        ({"gate": "OR", "bias": 1}, "did not start from zero"),
        ({"gate": "OR", "model": "adaline"}, "not the plain perceptron rule"),
        ({"gate": "OR", "batch": 2}, "not the plain perceptron rule"),
        ({"gate": "OR", "clip": 1}, "not the plain perceptron rule"),
        ({"gate": "OR", "learn_bias": False}, "bias is fixed"),
        ({"gate": "OR", "changes": [{"step": 2, "set": {"learning_rate": 1}}]}, "changed on the way"),
    ],
)
def test_the_theorem_is_not_drawn_where_it_does_not_hold(keys, reason):
    figure = theorem_figure(scene_at(scenario(**keys), 4))
    assert not figure.strokes and reason in said(figure)


def test_each_picture_comes_beside_the_proof_and_a_large_window_has_all_three():
    titles, screen = ["Weight space", "update", "theorem", "Boundary"], Screen("and").press("n*3 a")
    for title in titles:
        assert title in screen.text.splitlines()[1] and "Can one neuron learn it?" in screen.text
        screen.press("d")
    assert all(title in screen.resize(120, 40).text for title in [*titles[:3], "Can one neuron"])
    assert "sliced at" in cli("and", "--plain", input="f\nweight_space\n").stdout


@pytest.mark.parametrize(
    "look", [Look(), Look(ascii=True, colours=0), Look(braille=True)], ids=["plain", "ascii", "braille"]
)
@pytest.mark.parametrize(
    "keys",
    [
        {"table": [["1e300", "1e-300", 1], ["-1e300", 0, 0]], "learning_rate": "1e8"},
        {"table": [["1e-200", 1], [0, 0]], "learning_rate": "1e-200"},
        {"table": [[0, 0, "x"], [1, 1, "x"]]},
        {"gate": "OR", "model": "adaline", "learning_rate": 9},
        {"gate": "OR", "model": "adatron"},
        {"data": "iris", "pca": 3, "max_epochs": 2},
        {"gate": "OR", "changes": [{"step": 3, "set": {"inputs": 3}}]},
    ],
    ids=range(7),
)
def test_odd_runs_are_drawn(keys, look):
    screen = Screen(scenario(**keys), (120, 40), look).press("a")
    for key in ("d", "space*3", "f", "space", "d"):
        assert_panels_fill_the_screen(screen.press(key))
        assert "Analysing" not in screen.text
