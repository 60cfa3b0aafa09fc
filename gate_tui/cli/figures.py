"""`figure`."""

import os
import re
import warnings
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import click
import numpy as np

from gate_tui import limits
from gate_tui.cli.many_seeds import summaries
from gate_tui.cli.options import check_reached, lang_option, opened, set_option, steps_in
from gate_tui.cli.output import Output
from gate_tui.cli.progress import counted, finished
from gate_tui.errors import Place, ScenarioError, count, printable, quoted, suggestion
from gate_tui.explain.steps import headline
from gate_tui.export import slides
from gate_tui.figures.figure import Printable
from gate_tui.figures.histograms import histograms_of
from gate_tui.maths.notation import pretty
from gate_tui.scenario.build import reseeded, seeds_from
from gate_tui.scene import Scene, Wiring
from gate_tui.session.files import Files
from gate_tui.training.circuit import Circuit
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import EVERY_STEP, Moment
from gate_tui.views.pictures import main_plot

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Paper

_STILLS, _RUNS = (".svg", ".png"), (".pdf", ".gif")
_MOST_FRAMES = 60


@click.command()
@click.argument("scenario")
@click.option(
    "--out",
    required=True,
    metavar="FILE",
    help="A .svg or .png of one step, or a .gif or .pdf of the run with its arithmetic.",
)
@click.option(
    "--step", type=click.IntRange(0, limits.LAST_STEP), metavar="N", help="Stop there, and not at the end."
)
@click.option("--steps", "chosen", metavar="A-B", help="Only these, in a GIF or PDF. Step 0 states the rule.")
@click.option("--view", default="", metavar="NAME", help=f"One of {', '.join(slides.PLOT_NAMES)}.")
@click.option(
    "--runs", type=click.IntRange(2, limits.RUNS), metavar="N", help="Draw histograms over N seeds instead."
)
@set_option
@lang_option
def figure(
    scenario: str,
    out: str,
    step: int | None,
    chosen: str | None,
    view: str,
    runs: int | None,
    overrides: tuple[str, ...],
) -> None:
    """Draw a plot for slides or notes."""
    path = Path(os.path.expanduser(out))  # noqa: PTH111, since Path's own raises for an unknown user
    suffix, name = path.suffix.lower(), re.sub(r"[-\s]", "_", view.lower())
    _check_options(path, step, chosen, name, runs)
    if not find_spec("matplotlib"):
        fix = "Install the extra: pip install 'gate-tui[figures]', or in a checkout pip install '.[figures]'."
        raise ScenarioError(Place("figure"), "this needs matplotlib, which is not installed", fix)
    from gate_tui.export.pictures import MADE_BY, file_of
    from gate_tui.figures.printed import draw
    from gate_tui.figures.printed.style import styled

    root = opened(scenario, overrides)
    name = name or main_plot(root)
    if name not in (offered := slides.plots_of(root)):
        raise ScenarioError(
            Place("--view"), f"this scenario has no plot {quoted(view)}", suggestion(name, offered)
        )
    if root.gates and name == "hidden" and suffix in _RUNS:
        raise ScenarioError(
            Place("--view"), "a circuit's hidden plot is of all its gates", "Write an SVG or a PNG."
        )
    Files().check_replaceable(path, MADE_BY)
    with styled(), warnings.catch_warnings(record=True) as heard:
        if runs or suffix in _STILLS:
            plots = _histograms(root, runs) if runs else _plots(root, name, step)
            papers, how_many, what = iter([draw.picture(plots)]), 1, ""
        else:
            moments, what = _moments(root, step, chosen, is_gif=suffix == ".gif")
            papers, how_many = _pages(name, counted(moments, len(moments), "page")), len(moments)
        Files().write(path, file_of(papers, suffix, how_many), overwrite=True)
    output = Output()
    if any("missing from font" in str(each.message) for each in heard):
        output.warn("gate-tui: no installed font has some of these letters, so they are drawn as boxes.")
    output.lines([((printable(f"Wrote {path}{what}."), ""),)])


def _check_options(path: Path, step: int | None, chosen: str | None, name: str, runs: int | None) -> None:
    if path.suffix.lower() not in (*_STILLS, *_RUNS):
        raise ScenarioError(
            Place(str(path)), "its ending names no format", "End it in .svg, .png, .pdf or .gif."
        )
    if chosen is not None and (step is not None or path.suffix.lower() in _STILLS):
        raise ScenarioError(
            Place("--steps"), "it is for a GIF or a PDF, in place of --step", "Give --step N alone."
        )
    if runs and path.suffix.lower() not in _STILLS:
        raise ScenarioError(Place("--runs"), "its histograms are one picture", "Write an SVG or a PNG.")
    if runs and (step is not None or name):
        raise ScenarioError(
            Place("--runs"), "it draws histograms of whole runs", "Leave out --step and --view."
        )


def _histograms(root: Scenario, runs: int) -> list[Printable]:
    if root.gates or root.changes:
        raise ScenarioError(
            Place("--runs"), "it takes no circuit, and no `changes`", "Use `gate-tui compare`."
        )
    return list(histograms_of(summaries(reseeded(root, seeds_from(root, runs)), runs, "")))


def _ends(root: Scenario, until: int | None) -> list[Moment]:
    if not root.wired_runs:
        raise ScenarioError(root.origin.place, "no gate of this circuit has wires", "Wire one first.")
    return [finished(run, until=until, keeps_every_update=True) for run in root.wired_runs]


def _plots(root: Scenario, name: str, step: int | None) -> list[Printable]:
    """Returns a plot for each output, or for each gate of a circuit."""
    moments = _ends(root, step)
    check_reached(step or 0, "--step", moments)
    if root.gates and name == "hidden":
        if len(moments) < len(root.gates):
            raise ScenarioError(root.origin.place, "a gate of this circuit lacks wires", "Wire it first.")
        wiring = Wiring(Circuit(root, tuple(moments)), len(moments) - 1, 0, 0)
        return [slides.plot(name, Scene(moments[-1], wiring=wiring))]
    shown = [each.plotted for each in moments] if step is None else moments
    scenes = [
        Scene(moment, output=output, marks_sample=step is not None)
        for moment in shown
        for output in slides.outputs_drawn(name, moment.scenario)
    ]
    if len(scenes) == 1:
        return [slides.plot(name, scenes[0])]
    if len(scenes) > slides.MOST_PLOTS:
        Output().warn(f"gate-tui: this draws the first {slides.MOST_PLOTS} of {len(scenes)} neurons.")
    return [
        slides.titled_for(pretty(scene.scenario.samples.output_names[scene.output]), slides.plot(name, scene))
        for scene in scenes[: slides.MOST_PLOTS]
    ]


def _moments(root: Scenario, step: int | None, chosen: str | None, is_gif: bool) -> tuple[list[Moment], str]:
    """Returns a moment for each page, and words that say which they are. A long GIF has evenly spaced steps."""
    steps = (
        steps_in(chosen, lowest=0)
        if chosen is not None
        else range(1, EVERY_STEP.stop if step is None else step + 1)
    )
    # A PDF that is too long is refused without running to its end.
    ends = _ends(root, min(steps.stop - 1, steps.stop if is_gif else steps.start + limits.PAGES))
    opens_with_the_rule = chosen is None and (is_gif or not any(end.number for end in ends))
    spans = [range(0 if opens_with_the_rule else steps.start, end.number + 1) for end in ends]
    if (total := sum(map(len, spans))) > limits.PAGES and not is_gif:
        cause = f"the run is over the limit of {limits.PAGES} pages"
        raise ScenarioError(root.origin.place, cause, "Choose some, as in --steps 1-20; or write a GIF.")
    if chosen is None:
        check_reached(step or 0, "--step", ends)
    else:
        check_reached(steps.start, "--steps", ends)
    share = min(1, _MOST_FRAMES / total) if is_gif else 1
    moments = [
        end.timeline.at(n) for end, span in zip(ends, spans, strict=True) for n in _spaced(span, share)
    ]
    if len(moments) < total:
        return moments, f": {len(moments)} evenly spaced frames of {total:,}"
    return moments, f": {count(total, 'frame' if is_gif else 'page')}"


def _spaced(steps: range, share: float) -> list[int]:
    """Returns that share of the steps, with the first and the last."""
    how_many = min(len(steps), max(2, round(share * len(steps))))
    return [round(step) for step in np.linspace(steps.start, steps.stop - 1, how_many).tolist()]


def _pages(name: str, moments: Iterator[Moment]) -> Iterator["Paper"]:
    from gate_tui.figures.printed import draw

    for moment in moments:
        footer = " · ".join(headline(moment.scenario, moment.step.epoch if moment.step else 1))
        yield draw.page(slides.plot(name, Scene(moment)), *slides.working(moment), footer)
