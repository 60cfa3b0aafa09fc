import random
from fractions import Fraction

import pytest
from helpers import Screen, bundled, scenario

from gate_tui.analysis.insight import insight_into
from gate_tui.figures.boundary import boundary_figure
from gate_tui.figures.terminal.geometry import plane_of
from gate_tui.scene import Scene
from gate_tui.text.lines import cells_of, text_of, width_of
from gate_tui.text.theme import Look
from gate_tui.training.timeline import Timeline
from gate_tui.views.catalogue import COMMON_VIEWS, VIEWS

LOOKS = [Look(), Look(ascii=True), Look(braille=True)]


def plot(**keys):
    box = VIEWS["boundary"](Scene(Timeline(scenario(**keys)).start), 40, 16, Look())
    return [text_of(line) for line in box.lines], text_of(box.footer)


@pytest.mark.parametrize("seed", range(60))
def test_shading_and_line_are_where_the_weights_put_them(seed):
    rng = random.Random(seed)
    scale = Fraction(10) ** rng.choice([0, 0, 3, -4, 150])
    table = [
        [
            str(rng.randint(-9, 9)) + f"e{len(str(scale.numerator)) - len(str(scale.denominator))}"
            for _ in "xy"
        ]
        + [n % 2]
        for n in range(5)
    ]
    weights = [rng.choice([0, 1, -3, "1e-9", 2, "-0.5"]), rng.choice([1, -2, "1e-9", 5])]
    run = scenario(table=table, weights=weights, bias=f"{float(rng.randint(-5, 5) * scale):e}")
    width, height = rng.randint(25, 90), rng.randint(9, 35)
    box = VIEWS["boundary"](Scene(Timeline(run).start), width, height, Look())
    plane = plane_of(boundary_figure(Scene(Timeline(run).start)).scatter, width, height - 2)
    indent, (x_axis, y_axis), neuron = len(plane.side_labels[0]), plane.axes, run.start[0]

    def z(column, row):
        x = x_axis.low + x_axis.span * Fraction(column) / (width - indent - 1)
        y = y_axis.high - y_axis.span * Fraction(row) / (height - 3)
        return neuron.weights[0] * x + neuron.weights[1] * y + neuron.bias

    shaded = 0
    for row, line in enumerate(box.lines[: height - 2]):
        cells = [(glyph, role) for text, role in line for glyph in cells_of(text)][indent:]
        for column, (glyph, role) in enumerate(cells):
            if role.endswith("region") and glyph != " ":
                assert z(column, row) * (1 if glyph == "+" else -1) >= 0
                shaded += 1
            if glyph in "▀▄█":
                around = [z(column + across, row + down) for across in (-1.5, 1.5) for down in (-1, 1)]
                assert min(around) <= 0 <= max(around)
    assert shaded


def test_zero_weights_say_there_is_no_line():
    lines, footer = plot(gate="OR")
    assert footer == "all weights are 0: no line"
    assert not set("".join(lines)) & set("▀▄█")


def test_vertical_line():
    lines, footer = plot(gate="AND", weights=[2, 0], bias=-1)
    assert footer == "2x₁ - 1 = 0"
    assert len({line.index("█") for line in lines if "█" in line}) == 1


def test_line_off_the_plot():
    assert plot(gate="AND", weights=[1, 1], bias=50)[1] == "x₁ + x₂ + 50 = 0 is off the plot"


def test_a_line_through_samples_does_not_hide_them():
    lines, _ = plot(gate="OR", weights=[1, 1], bias=-1)
    assert "".join(lines[:-1]).count("●") == 3


def test_ticks_line_up_with_points():
    lines, _ = plot(gate="AND", weights=[1, 1], bias=-1.5)
    top = next(line for line in lines if line.startswith("1"))
    assert (top.index("○"), top.index("●")) == (lines[-2].index("0"), lines[-2].index("1"))


def test_one_input_is_a_number_line():
    lines, _ = plot(gate="NOT", weights=[-2], bias=1)
    assert any("─●─" in line and "─○─" in line for line in lines)


def test_three_inputs_are_a_labelled_slice_through_the_sample():
    screen = Screen("three-inputs").press("space*2")
    assert "slice at armed=1" in screen.panel("Slice after step 2")
    assert "slice at motion=0" in screen.press("x").panel("Slice")


@pytest.mark.parametrize("size", ["1e-300", "1e300", "1e308", "-1e308"])
@pytest.mark.parametrize("arithmetic", ["exact", "float"])
def test_extreme_numbers_draw_in_every_view(size, arithmetic):
    for keys in (
        {"gate": "XOR", "weights": [size, "1"], "bias": size},
        {"gate": "XOR", "weights": ["1", size], "learning_rate": size.lstrip("-")},
        {"table": [[size, 1, size, 0], ["-1e308", size, 0, 1], [0, 0, "1e308", 1]], "weights": "random"},
    ):
        timeline = Timeline(scenario(**keys, arithmetic=arithmetic))
        for step in (0, 1, 5):
            scene = Scene(timeline.at(step), insight=insight_into(timeline.at(step), 0))
            boxes = {
                name: VIEWS[name](scene, 78, 18, Look())
                for name in (*COMMON_VIEWS, "proof plot", "proof table")
            }
            assert all(0 < len(box.lines) <= 18 for box in boxes.values())
            assert text_of(boxes["proof"].lines[0]).startswith(
                "Not separable" if "gate" in keys else "Separable"
            )


@pytest.mark.parametrize("look", LOOKS)
def test_plots_fit_any_size(look):
    scene = Scene(Timeline(bundled("iris")).at(9))
    for width in (1, 11, 12, 17, 28, 200):
        for height in (1, 2, 4, 5, 60):
            for name in ("boundary", "errors", "weights"):
                lines = VIEWS[name](scene, width, height, look).lines
                assert width < 28 or max(map(width_of, lines), default=0) <= width


def test_error_curve_has_epoch_zero_and_the_epoch_in_progress():
    box = VIEWS["errors"](Scene(Timeline(bundled("or")).at(7)), 47, 5, Look())
    rows = {text_of(line)[0]: text_of(line) for line in box.lines}
    columns = [text_of(box.footer).index(epoch) for epoch in "012"]
    assert [rows["1"][column] for column in columns] == ["×", "×", "×"]
    assert [rows["2"][column] for column in columns] == [" ", "■", "■"]


@pytest.mark.parametrize(
    ("weights", "bias", "head"), [([2, 0], -1, "►"), ([-2, 0], 1, "◄"), ([0, 2], -1, "▲"), ([0, -2], 1, "▼")]
)
def test_the_arrow_points_the_way_of_the_weights(weights, bias, head):
    lines, _ = plot(gate="AND", weights=weights, bias=bias)
    assert set("".join(lines)) & set("►◄▲▼") == {head}
