import random
import re
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from helpers import Screen, bundled, scenario

from gate_tui.analysis.insight import insight_into
from gate_tui.figures.boundary import boundary_figure
from gate_tui.figures.figure import Curve, CurveFigure
from gate_tui.figures.terminal.draw import draw
from gate_tui.figures.terminal.geometry import plane_of
from gate_tui.scene import Scene
from gate_tui.text.lines import cells_of, text_of, width_of
from gate_tui.text.theme import Look
from gate_tui.training.timeline import Timeline
from gate_tui.views.catalogue import COMMON_VIEWS, VIEWS

LOOKS = [Look(), Look(ascii=True), Look(braille=True)]


def plot(**keys):
    box = VIEWS["boundary"](Scene(Timeline(scenario(**keys)).start), 40, 16, Look(colours=0, styled=False))
    return [text_of(line) for line in box.lines], text_of(box.footer)


@pytest.mark.parametrize("look", [Look(), Look(colours=0)])
@pytest.mark.parametrize("seed", range(40))
def test_shading_and_line_are_where_the_weights_put_them(seed, look):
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
    box, neuron = VIEWS["boundary"](Scene(Timeline(run).start), width, height, look), run.start[0]
    rows = next(
        row
        for row, line in enumerate(box.lines)
        if look.text("└") in text_of(line)[: width // 3 + 1] and not box.at(width - 2, row)
    )
    plane = plane_of(boundary_figure(Scene(Timeline(run).start)).scatter, width, rows)
    x_axis, y_axis = plane.axes

    def z(column, row):
        x = x_axis.low + x_axis.cell * Fraction(column)
        y = y_axis.low + y_axis.cell * (rows - 1 - Fraction(row))
        return neuron.weights[0] * x + neuron.weights[1] * y + neuron.bias

    checked = 0
    for row, line in enumerate(box.lines[:rows]):
        cells = [(glyph, role) for text, role in line for glyph in cells_of(text)][plane.label_width + 1 :]
        for column, (glyph, role) in enumerate(cells):
            is_tinted, is_bare = (
                role == " on positive tint" or glyph == "+",
                look.can_tint and (glyph, role) == (" ", ""),
            )
            if is_tinted or is_bare:
                assert z(column, row) * (1 if is_tinted else -1) >= 0
                checked += 1
            if glyph in "▀▄█" or "line" in role:
                around = [z(column + across, row + down) for across in (-1.5, 1.5) for down in (-1, 1)]
                assert min(around) <= 0 <= max(around)
    assert checked or (not look.can_tint and z(0, 0) < 0)


def test_zero_weights_say_there_is_no_line():
    lines, footer = plot(gate="OR")
    assert footer == "all weights are 0: no line"
    assert not set("".join(lines)) & set("▀▄█")


def test_vertical_line():
    lines, footer = plot(gate="AND", weights=[2, 0], bias=-1)
    assert footer == "2x₁ - 1 = 0"
    assert len({line.index("█") for line in lines if "█" in line}) == 1


@pytest.mark.parametrize(
    ("weights", "bias", "marker"),
    [
        ([1, 0], 50, "◄ line this way"),
        ([1, 0], -50, "line this way ►"),
        ([0, -1], 50, "▲ line this way"),
        ([0, 1], 50, "▼ line this way"),
    ],
)
def test_a_marker_points_to_a_line_that_is_off_the_plot(weights, bias, marker):
    lines, footer = plot(gate="AND", weights=weights, bias=bias)
    assert marker in "".join(lines) and footer.endswith("50 = 0")


def test_a_line_through_samples_does_not_hide_them():
    lines, _ = plot(gate="OR", weights=[1, 1], bias=-1)
    assert "".join(lines[:-1]).count("[1]") == 3


def test_a_wrong_point_keeps_its_glyph_and_is_marked_without_colour():
    scene = Scene(Timeline(bundled("iris")).start)
    lines = VIEWS["boundary"](scene, 60, 20, Look(colours=0)).lines[:-2]
    reversed_glyphs = {
        glyph for line in lines for text, role in line if Look(colours=0).ink(role).reverse for glyph in text
    }
    assert "○" in reversed_glyphs and "●" not in reversed_glyphs


def test_ticks_line_up_with_points():
    lines, _ = plot(gate="AND", weights=[1, 1], bias=-1.5)
    top = next(line for line in lines if line.startswith(" 1┤"))
    assert (top.index("[0]") + 1, top.index("[1]") + 1) == (lines[-2].index("0"), lines[-2].index("1"))


@pytest.mark.parametrize("name", ["or", "iris", "moons", "noisy", "iris-standardized", "li-hang"])
@pytest.mark.parametrize("height", [5, 7, 12, 23, 40])
def test_ticks_are_evenly_spaced_and_evenly_valued(name, height):
    scene = Scene(Timeline(bundled(name, "max_epochs=6")).finish())
    for view in ("boundary", "errors", "loss"):
        texts = map(text_of, VIEWS[view](scene, 50, height, Look()).lines)
        ticks = [
            (row, Fraction(tick[1]))
            for row, text in enumerate(texts)
            if (tick := re.match(r"[ ≈]*([-\d.e]+)┤", text))
        ]
        gaps = {(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(ticks)}
        assert len(gaps) == 1 or (view == "boundary" and height < 12 and not gaps), (view, ticks)


@pytest.mark.parametrize("seed", range(20))
def test_a_count_is_on_the_row_of_its_value_or_has_its_value_beside_it(seed):
    rng = random.Random(seed)
    counts = [rng.randint(0, rng.choice([4, 12, 150])) for _ in range(6)]
    figure = CurveFigure(
        ["Errors"], [Curve(np.arange(6), np.array(counts), "■", "positive", ["n"])], least_count=4
    )
    texts = [text_of(line) for line in draw(figure, 47, rng.randint(4, 8), Look()).lines]
    points = sorted(
        (found.start(), row, found[1] or found[2])
        for row, text in enumerate(texts)
        for found in re.finditer(r"(\d*)[■▲](\d*)", text)
    )
    labels = {row: int(text.partition("┤")[0].strip(" ≈")) for row, text in enumerate(texts) if "┤" in text}
    (top, high), (next_row, lower), *_ = labels.items()
    per_row = Fraction(high - lower, next_row - top)
    assert [int(written or high - (row - top) * per_row) for _, row, written in points] == counts
    assert all(
        count == 0
        for (_, row, _), count in zip(points, counts, strict=True)
        if texts[row].strip().startswith("0┤")
    )


def test_one_input_is_a_number_line():
    lines, _ = plot(gate="NOT", weights=[-2], bias=1)
    assert any("─[1]─" in line and "─[0]─" in line for line in lines)


def test_three_inputs_are_a_labelled_slice_through_the_sample():
    screen = Screen("three-inputs").press("space*2")
    assert "Rows with armed=1" in screen.panel("Slice after step 2")
    assert "Rows with motion=0" in screen.press("x").panel("Slice")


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
            assert (
                text_of(boxes["proof"].lines[0])
                .strip()
                .startswith("Not separable" if "gate" in keys else "Separable")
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
    rows = {text_of(line)[1]: text_of(line) for line in box.lines}
    columns = [text_of(box.footer).index(epoch) for epoch in "012"]
    assert [rows["1"][column] for column in columns] == ["●", "●", "●"]
    assert [rows["2"][column] for column in columns] == [" ", "■", "■"]


@pytest.mark.parametrize(
    ("weights", "bias", "head"), [([2, 0], -1, "►"), ([-2, 0], 1, "◄"), ([0, 2], -1, "▲"), ([0, -2], 1, "▼")]
)
def test_the_arrow_points_the_way_of_the_weights(weights, bias, head):
    lines, _ = plot(gate="AND", weights=weights, bias=bias)
    assert set("".join(lines[:-1])) & set("►◄▲▼") == {head}
