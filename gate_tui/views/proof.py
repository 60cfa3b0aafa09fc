"""The analysis, and the plot that goes with it."""

import numpy as np
from msgspec.structs import replace

from gate_tui.analysis.separability import Clash, Separable
from gate_tui.explain.advice import advice
from gate_tui.explain.proof import proof
from gate_tui.figures.boundary import boundary_figure
from gate_tui.figures.figure import PlaneFigure
from gate_tui.i18n import to_translate, tr
from gate_tui.maths.notation import symbols_for
from gate_tui.maths.numbers import show
from gate_tui.maths.statement import say
from gate_tui.scene import Overlay, Scene
from gate_tui.text.lines import Box, indented, text_of, titled, wrapped
from gate_tui.text.tables import Column, position_in, scrolled, table_lines, tabulated
from gate_tui.text.theme import Look
from gate_tui.views.samples import row_numbers, targets


def proof_view(scene: Scene, width: int, height: int, look: Look) -> Box:
    statements = proof(scene.moment, scene.output, scene.insight)
    findings, diagnosis = scene.insight.findings, scene.insight.diagnosis
    if (
        diagnosis
        and findings
        and isinstance(findings.verdict, Separable)
        and diagnosis.output == scene.output
    ):
        statements += [say(), *advice(scene.moment, diagnosis)]
    names, lines = scene.scenario.samples.output_names, indented(wrapped(statements, width - 1, look))
    title = (
        tr("Can one neuron learn {name}?", name=names[scene.output])
        if len(names) > 1
        else tr("Can one neuron learn it?")
    )
    return scrolled(
        titled(title, lines if len(lines) <= height else [line for line in lines if text_of(line).strip()]),
        height,
        scene.scroll,
    )


def proof_figure(scene: Scene) -> PlaneFigure:
    return boundary_figure(_marked(scene))


def proof_table(scene: Scene, width: int, height: int, look: Look) -> Box:
    """Lists the inputs and targets that the proof speaks of: the rows that clash, or else all."""
    scene, given = _marked(scene), scene.scenario.samples.given
    rows = list(scene.overlay.rows or range(min(len(given.inputs), height)))[: height - 1]
    inputs = enumerate(symbols_for("x", min(12, given.inputs.shape[1])))
    columns = [
        Column(name, [str(show(given.inputs[row, c], 4)) for row in rows], need=1, role="input")
        for c, name in inputs
    ]
    table = tabulated([row_numbers(scene, rows, 0), *columns, targets(scene, rows)], width - 1, look)
    footer = position_in(range(len(rows)), len(scene.overlay.rows or given.inputs), tr("rows"))
    return titled(
        tr("The rows that clash") if scene.overlay.rows else tr("The rows"),
        table_lines(table),
        footer,
    )


def _marked(scene: Scene) -> Scene:
    """Marks the rows that clash, or the line that works."""
    verdict = scene.insight.findings.verdict if scene.insight.findings else None
    overlay, axes = Overlay(), scene.axes
    scenario = scene.scenario
    is_one_line = scenario.traits.has_plain_neurons and not (
        scenario.conventions.cutoff or scenario.samples.is_one_vs_rest
    )
    if isinstance(verdict, Separable) and is_one_line:
        fixed = scene.insight.fixed_bias
        neuron = fixed.neuron if fixed and fixed.neuron else verdict.neuron
        overlay = Overlay(dotted=(neuron,) * scene.scenario.outputs, dotted_label=tr("this works"))
    elif isinstance(verdict, Clash) and verdict.rows:
        overlay = Overlay(rows=verdict.rows, rows_label=to_translate("clash"))
        inputs = scene.scenario.samples.given.inputs[list(verdict.rows)]
        varying = np.flatnonzero((inputs != inputs[0]).any(axis=0)).tolist()
        axes = (varying[0], varying[1]) if len(varying) == 2 and not scene.scenario.config.pca else axes
    return replace(scene, overlay=overlay, axes=axes, marks_sample=False, probe=None)
