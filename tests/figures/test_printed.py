"""`gate-tui figure`."""

import subprocess
import sys
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import bundled, cli, random_keys, scenario
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text
from PIL import Image
from pypdf import PdfReader

from gate_tui.export import slides
from gate_tui.figures.figure import Straight
from gate_tui.figures.printed import draw, regions
from gate_tui.figures.printed.style import colour_of, styled, tint_of
from gate_tui.rules.registry import RULES
from gate_tui.scenario.bundled import bundled as library
from gate_tui.scene import Scene
from gate_tui.training.timeline import Timeline


def drawn(path, *args):
    result = cli("figure", *args, "--out", path)
    assert result.exit_code == 0, result.stderr
    return path


def refusal(path, *args):
    result = cli("figure", *args, "--out", path)
    assert result.exit_code == 2 and not path.exists()
    return result.stderr


def pages(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def assert_all_text_is_on(paper):
    FigureCanvasAgg(paper).draw()
    words = [*paper.texts, *(text for area in paper.subfigs for text in area.texts)]
    words += [text for area in paper.subfigs for legend in area.legends for text in legend.findobj(Text)]
    for text in (text for text in words if text.get_text()):
        box = text.get_window_extent()
        assert paper.bbox.contains(*box.min) and paper.bbox.contains(*box.max), text.get_text()


@pytest.mark.parametrize(
    ("name", "step"), [("and", 7), ("xor-kernel", 3), ("multiclass", 8), ("moons", 2000), ("fausett", 6)]
)
def test_each_point_of_the_paper_is_shaded_as_the_model_says(name, step):
    moment = Timeline(bundled(name)).at(step)
    with styled():
        paper = draw.picture([slides.plot("boundary", Scene(moment))])
        (canvas := FigureCanvasAgg(paper)).draw()
    axes, pixels = paper.axes[0], np.asarray(canvas.buffer_rgba())[::-1, :, :3]
    points = np.random.RandomState(0).uniform(*np.transpose([axes.get_xlim(), axes.get_ylim()]), (300, 2))
    z = moment.scenario.z_of(moment.neurons, points).astype(float)
    band = float(moment.scenario.conventions.dead_band)
    said = z.argmax(axis=0) if len(z) > 1 else np.where(abs(z[0]) <= band, 3, z[0] > 0)
    columns, rows = axes.transData.transform(points).astype(int).T
    tints = 255 * np.array(
        [*(tint_of(colour_of(role)) for role in ("negative", "positive", "third")), (1, 1, 1)]
    )
    tints = tints if band else tints[:-1]  # where white is only the inside of a hollow mark
    gaps = abs(pixels[rows, columns][:, None] - tints).sum(axis=2)
    is_bare = gaps.min(axis=1) < 6  # of marks and lines
    assert is_bare.mean() > 0.8 and (gaps.argmin(axis=1) == said)[is_bare].mean() > 0.99


def test_a_line_is_drawn_from_edge_to_edge_and_only_where_it_is():
    square = [(0, 2), (0, 2)]
    ends = regions.ends_of(
        regions.half_plane(Straight((Fraction(10) ** 400, Fraction(10) ** 400), -(Fraction(10) ** 400))),
        square,
    )
    assert sorted(ends.tolist()) == [[0, 1], [1, 0]]
    assert regions.ends_of(regions.half_plane(Straight((1, 1), Fraction(1))), square) is None


def test_one_step_as_svg_and_png(tmp_path):
    svg = drawn(tmp_path / "or.svg", "or", "--step", 9)
    assert ElementTree.parse(svg).getroot().tag.endswith("svg")
    assert "Boundary after step 9" in svg.read_text() and "0.1x₁ + 0.1x₂ - 0.1 = 0" in svg.read_text()
    assert Image.open(drawn(tmp_path / "or.PNG", "or")).width > 1500


def test_a_pdf_has_a_page_a_step_with_its_arithmetic(tmp_path):
    texts = pages(drawn(tmp_path / "or.pdf", "or"))
    assert len(texts) == 16 and all(
        f"Step {n} (epoch {(n + 3) // 4})" in text for n, text in enumerate(texts, 1)
    )
    assert "0+0.1×(-1)=-0.1" in texts[0].replace(" ", "") and "Converged: epoch 4" in texts[-1]
    assert len(pages(drawn(tmp_path / "first.pdf", "or", "--step", 3))) == 3
    first, second = pages(drawn(tmp_path / "some.pdf", "dual", "--steps", "0-1"))
    assert "Before the first step" in first and "Step 1" in second


def test_a_gif_has_the_start_and_every_step_or_evenly_spaced_ones(tmp_path, monkeypatch):
    assert Image.open(drawn(tmp_path / "or.gif", "or", "--step", 4)).n_frames == 5
    monkeypatch.setattr("gate_tui.cli.figures._MOST_FRAMES", 3)
    assert "3 evenly spaced frames of 17" in cli("figure", "or", "--out", tmp_path / "or.gif").stdout
    assert Image.open(tmp_path / "or.gif").n_frames == 3


@pytest.mark.parametrize("view", slides.PLOT_NAMES)
def test_every_view_is_a_picture_of_its_own(view, tmp_path):
    name = {"hidden": "xor-circuit", "pictures": "digits-pca"}.get(view, "and")
    text, other = (
        drawn(tmp_path / f"{each}.svg", name, "--view", each).read_text() for each in (view, "boundary")
    )
    assert (text == other) == (view == "boundary") and "Analysing" not in text


def test_histograms_of_many_seeds(tmp_path):
    text = drawn(tmp_path / "runs.svg", "caltech", "--runs", 40).read_text()
    assert "40 runs, by their updates" in text and "share of test rows wrong" in text


@pytest.mark.parametrize("name", RULES)
def test_a_page_of_any_rule_keeps_its_words_on_the_paper(name):
    moment = Timeline(bundled("iris-all", f"model={name}", "learning_rate=0.01")).at(60)
    with styled():
        assert_all_text_is_on(draw.page(slides.plot("boundary", Scene(moment)), *slides.working(moment), ""))


@pytest.mark.slow
@pytest.mark.parametrize("name", library())
def test_every_plot_of_every_bundled_scenario_keeps_its_words_on_the_paper(name):
    run = bundled(name).runs[0]
    scene = Scene(Timeline(run).at(9))
    with styled():
        for view in slides.plots_of(run):
            assert_all_text_is_on(draw.picture([slides.plot(view, scene)]))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_odd_tables_draw(seed):
    run = scenario(**random_keys(seed, dead_band=["none", 1][seed % 2], at_zero="mistake"))
    with styled():
        for view in slides.plots_of(run):
            moment = Timeline(run).at(seed)
            assert_all_text_is_on(draw.page(slides.plot(view, Scene(moment)), *slides.working(moment), ""))


def test_a_name_is_never_taken_for_mathematics(tmp_path):
    keys = ["table=[[0, 1, _a], [1, 0, $b$]]", r"inputs=['$\frac$', 'a_b^c']", r"name=$\oops{$"]
    (text, *_) = pages(drawn(tmp_path / "odd.pdf", "or", "--step", 1, *(f"--set={key}" for key in keys)))
    assert all(words in text for words in (r"$\frac$", "wanted _a", "wanted $b$", r"$\oops{$"))


@pytest.mark.parametrize("suffix", ["svg", "png", "pdf", "gif"])
def test_it_replaces_its_own_file_with_the_same_bytes_and_no_other_file(suffix, tmp_path):
    path = drawn(tmp_path / f"or.{suffix}", "or", "--step", 1)
    first = path.read_bytes()
    assert drawn(path, "or", "--step", 1).read_bytes() == first != drawn(path, "or", "--step", 2).read_bytes()
    path.write_text("mine")
    assert (
        "may hold someone's work" in cli("figure", "or", "--out", path).stderr and path.read_text() == "mine"
    )


@pytest.mark.parametrize(
    ("file", "args", "cause"),
    [
        ("a.jpg", ["or"], "End it in .svg, .png, .pdf or .gif"),
        ("a.svg", ["or", "--step", 17], "the run ends at step 16, before step 17"),
        ("a.pdf", ["or", "--steps", "20-30"], "the run ends at step 16, before step 20"),
        ("a.svg", ["or", "--steps", "1-3"], "for a GIF or a PDF"),
        ("a.svg", ["or", "--view", "eror"], "errors"),
        ("a.svg", ["or", "--view", "hidden"], "no plot 'hidden'"),
        ("a.svg", ["dual", "--view", "weight-space"], "no plot 'weight-space'"),
        ("a.pdf", ["digits"], "over the limit of 300 pages"),
        ("a.svg", ["or", "--set", "table=[[1e200, 1], [-1e200, 0]]"], "too large to draw"),
        ("~nobody-at-all/a.svg", ["or"], "cannot write this"),
        ("no/a.svg", ["or"], "cannot write this"),
    ],
)
def test_refusals(file, args, cause, tmp_path):
    assert cause in refusal(tmp_path / file, *args)


def test_without_matplotlib_it_says_how_to_install_it_and_the_rest_works(tmp_path):
    def run(*args):
        code = "import sys; sys.modules['matplotlib'] = None; from gate_tui.cli.main import main; main()"
        return subprocess.run(
            [sys.executable, "-c", code, *args], capture_output=True, text=True, cwd=tmp_path
        )

    result = run("figure", "or", "--out", "or.svg")
    assert result.returncode == 2 and "gate-tui[figures]" in result.stderr
    assert "figure" in run("--help").stdout


def test_a_folder_in_the_way_is_named(tmp_path):
    (tmp_path / "a.svg").mkdir()
    assert "cannot use this" in cli("figure", "or", "--out", tmp_path / "a.svg").stderr


def test_the_target_is_drawn_once_a_run_on_uniform_points_has_ended():
    timeline = Timeline(bundled("caltech"))
    during, after = (
        slides.plot("boundary", Scene(moment)).guides for moment in (timeline.at(1), timeline.finish())
    )
    (line,), run = after.boundaries, timeline.scenario
    assert (during.label, after.label) == ("old line", "target")
    assert np.array_equal(np.sign(run.inputs @ line.weights + line.offset), run.samples.sides[:, 0])
