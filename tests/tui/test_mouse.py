"""Clicks, drags and the wheel."""

from fractions import Fraction

import pytest
from helpers import Screen, bundled, scenario

from gate_tui.maths.neuron import weighted_sum


def plot_cells(screen):
    """Each cell of the main plot, with what is under it."""
    screen.text  # noqa: B018
    panel = screen.app.screen.query_one(".boundary")
    cells = ((x, y) for y in range(1, panel.size.height) for x in range(panel.size.width))
    return {(x + panel.region.x, y + panel.region.y): spot for x, y in cells if (spot := panel.spot_at(x, y))}


def cell_at(screen, *point):
    cells = plot_cells(screen)
    return min(cells, key=lambda cell: sum(abs(a - b) for a, b in zip(cells[cell].point, point, strict=True)))


def test_tabs_keys_titles_and_steps_can_be_clicked():
    screen = Screen("or")
    assert screen.click("Charts").navigation.page.name == "charts"
    assert screen.click("Train").click("f finish").session.moment.number == 16
    assert screen.press("r space*7").click("××··", right=1).session.moment.number == 2
    assert screen.click("Truth table").navigation.lone_view == "table"
    assert screen.click("Truth table").navigation.lone_view is None
    assert "Commands" in screen.click(": commands").text
    assert screen.click("finish the run").session.moment.number == 16


def test_a_click_on_a_target_flips_it_and_elsewhere_in_its_row_probes_it():
    screen = Screen("or")
    assert screen.click("y_true y", right=5, down=4).session.root.name == "XOR gate"
    assert screen.press("u").click("x₁ x₂", down=2).session.probe.tolist() == [0, 1]


def test_a_click_on_the_plot_probes_that_place():
    screen = Screen("or").press("f")
    screen.click(cell := cell_at(screen, 0.5, 0.5))
    assert screen.session.probe.tolist() == [Fraction(1, 2)] * 2 and screen.find("◊") == cell
    assert "z = 0.1×0.5 + 0.1×0.5 + (-0.1) = 0" in screen.banner


@pytest.mark.parametrize("name", ["iris-standardized", "digits-pca", "iris-all", "xor-product", "moons"])
def test_a_probe_lands_where_it_was_clicked_whatever_the_scaling(name):
    screen = Screen(name, (120, 40))
    cell = next(
        cell for cell, spot in plot_cells(screen).items() if spot.row is None and cell[1] > 6 and cell[0] > 12
    )
    assert screen.click(cell).find("◊") == cell


def test_dragging_a_point_is_one_edit():
    screen = Screen("iris", (120, 40))
    (x, y), spot = next((cell, spot) for cell, spot in plot_cells(screen).items() if spot.row is not None)
    before = screen.session.scenario.inputs[spot.row].copy()
    after = screen.drag((x, y), (x - 5, y + 1), (x - 10, y + 2)).session.scenario.inputs[spot.row]
    assert after[0] < before[0] and after[1] < before[1] and not screen.press("u").session.unsaved


@pytest.mark.parametrize("form", [{"bias": -0.5}, {"threshold": 0.5}, {"bias": -0.5, "arithmetic": "float"}])
def test_the_line_slides_by_its_middle_and_turns_by_its_ends(form):
    screen = Screen(scenario(gate="AND", weights=[1, 0], **form), (120, 40))
    target = cell_at(screen, 0.75, 0.5)
    point = plot_cells(screen)[target].point
    neuron = screen.drag(cell_at(screen, 0.5, 0.5), target).session.scene.neuron
    assert neuron.weights.tolist() == [1, 0] and neuron.bias == pytest.approx(-point[0])
    target = cell_at(screen, 0.25, 1.25)
    point = plot_cells(screen)[target].point
    neuron = screen.drag(cell_at(screen, 0.75, 1.25), target).session.scene.neuron
    assert weighted_sum(neuron, point) == pytest.approx(0, abs=1e-3) and min(neuron.weights) > 0


def test_a_lesson_that_locks_the_weights_locks_the_line():
    screen = Screen(scenario(gate="AND", weights=[1, 0], bias=-0.5, lesson={"lock": "all"}))
    assert "locks" in screen.drag(cell_at(screen, 0.5, 0.5), cell_at(screen, 0.8, 0.5)).banner
    assert not screen.session.unsaved


def test_a_circuits_switches_gates_and_rows_can_be_clicked():
    screen = Screen("xor-circuit").press("f")
    assert screen.click("x₁ ", right=4).session.circuit_row == 0b10
    assert screen.click("NAND").session.gate == 1
    assert screen.click("either not_both", down=2).session.circuit_row == 1


def test_the_wheel_scrolls_the_panel_under_it_and_stops_at_the_ends():
    screen = Screen(bundled("iris", "order=listed"), (120, 40))
    plot = screen.panel("Boundary")
    assert "rows 5-" in screen.wheel("Samples", 2).panel("Samples") and screen.panel("Boundary") == plot
    assert "rows 3-" in screen.wheel("Samples", -9).wheel("Samples", 1).panel("Samples")


def test_a_click_that_wobbles_is_no_edit():
    screen = Screen("or")
    x, y = cell_at(screen, 0, 1)
    assert screen.drag((x, y), (x + 1, y)).session.probe.tolist() == [0, 1] and not screen.session.unsaved


def test_a_drag_that_replaces_later_edits_still_says_so_at_its_end():
    screen = Screen("or").press("space*6 s 5 enter enter left*4")
    x, y = cell_at(screen, 0, 1)
    assert "replaces 1 edit" in screen.drag((x, y), (x + 3, y), (x + 5, y + 1)).banner
