"""The convergence theorem: w·w* grows at least as k does, and ‖w‖ at most as √k, so the mistakes k must stop."""

from fractions import Fraction

import numpy as np

from gate_tui.analysis.margin import Margin
from gate_tui.analysis.separability import Separable
from gate_tui.analysis.weight_space import LARGEST, Journey, floats_of
from gate_tui.explain.proof import bias_word, bound_text, why_no_bound
from gate_tui.figures.figure import SketchFigure, Stroke
from gate_tui.i18n import tr
from gate_tui.maths.neuron import Array
from gate_tui.maths.numbers import root
from gate_tui.scene import Scene

_MOST_BLANK = 12  # the axis runs on to the bound, if that is at most this many times the run's mistakes
_CURVE_POINTS = 16


def theorem_figure(scene: Scene) -> SketchFigure:
    title = [tr("The convergence theorem"), tr("The theorem")]
    margin, space = scene.insight.margin, scene.insight.weight_space
    if space is None:
        return SketchFigure(title=title, notes=[([tr("Analysing…")], "quiet")])
    reason = why_no_bound(scene.moment, scene.output, margin) if margin else _why_no_margin(scene)
    if reason or margin is None:
        text = tr("It says nothing of this run: {reason}.", reason=reason)
        return SketchFigure(title=title, notes=[([text], "note")])
    conventions = scene.scenario.conventions
    times = 2 if conventions.is_bipolar and conventions.update == "error" else 1
    slope, scale = (
        times * Fraction(conventions.rate) * root(each)
        for each in (margin.margin_squared, margin.radius_squared)
    )
    if not 1 / LARGEST < slope <= scale < LARGEST / 1e9:
        return SketchFigure(title=title, notes=[([tr("The numbers are too extreme to draw.")], "note")])
    mistakes, reach, length = measured(scene, space.journey, margin)
    most = max(space.journey.mistakes[-1], mistakes[-1], 4)
    last = margin.bound + 1 if margin.bound <= _MOST_BLANK * most else 2 * most
    counts = np.linspace(0, np.sqrt(last), _CURVE_POINTS) ** 2
    ceiling = float(scale) * np.sqrt(counts)
    rate = "2η" if times == 2 else "η"
    return SketchFigure(
        title=title,
        notes=_notes(scene, margin, mistakes[-1], rate),
        names=("k", ""),
        extent=[(0, last), (0, max(float(slope) * last, float(scale) * last**0.5))],
        counts_across=True,
        strokes=[
            Stroke(counts.tolist(), ceiling.tolist(), "weight", label=f"{rate}×R×√k"),
            Stroke((0, last), (0, float(slope) * last), "input", label=f"{rate}×γ×k"),
            Stroke(mistakes, length.tolist(), "weight", "○", is_joined=False),
            Stroke(mistakes, reach.tolist(), "input", "●", is_joined=False),
        ],
    )


def measured(scene: Scene, journey: Journey, margin: Margin) -> tuple[list[int], Array, Array]:
    """Returns the count of mistakes at each update so far, with w·w* and ‖w‖ there. Both include the bias."""
    notation, reached = scene.scenario.notation, journey.so_far(scene.moment.number)
    points = np.vstack((journey.points[:reached], floats_of(notation.values_of(scene.neuron))))
    points[:, -1] *= notation.constant_input
    mistakes = [*journey.mistakes[:reached], scene.moment.position.mistakes[scene.output]]
    return (
        mistakes,
        points[:, : len(margin.direction)] @ np.array(margin.direction),
        np.hypot.reduce(points, axis=1),
    )


def _why_no_margin(scene: Scene) -> str:
    findings = scene.insight.findings
    if findings and isinstance(findings.verdict, Separable):
        return tr("no margin was found")
    return tr("it needs rows that one neuron can separate")


def _notes(scene: Scene, margin: Margin, mistakes: int, rate: str) -> list[tuple[list[str], str]]:
    fields = {"rate": rate, "k": mistakes, "bound": bound_text(margin)}
    limits = [
        tr("After k mistakes, ‖w‖ (○) is at most {rate}×R×√k, and w·w* (●) at least {rate}×γ×k.", **fields),
        tr("○ ‖w‖ ≤ {rate}×R×√k; ● w·w* ≥ {rate}×γ×k", **fields),
    ]
    closing = [
        tr(
            "But w·w* ≤ ‖w‖, so k cannot pass {bound}, where the gap shuts. Now k = {k:,}.",
            **fields,
        ),
        tr("The gap shuts by {bound} mistakes k. Now k = {k:,}.", **fields),
        tr("So mistakes k ≤ {bound}. Now k = {k:,}.", **fields),
    ]
    if margin.through_origin:
        meaning = [
            tr("w* is a solution of length 1 with margin γ, and R is the longest x."),
            tr("w*: a solution of length 1"),
        ]
    else:
        meaning = [
            tr(
                "Here w includes the {bias}. w* is a solution of length 1 with margin γ, and R is the longest (x, 1).",
                bias=bias_word(scene.scenario),
            ),
            tr("w has the {bias} too; w* is a solution.", bias=bias_word(scene.scenario)),
        ]
    return [(limits, "strong"), (closing, ""), (meaning, "quiet")]
