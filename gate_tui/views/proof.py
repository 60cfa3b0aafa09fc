"""The analysis, and the plot that goes with it."""

import numpy as np
from msgspec.structs import replace

from gate_tui.analysis.separability import Clash, Separable
from gate_tui.explain.advice import advice
from gate_tui.explain.proof import proof
from gate_tui.explain.steps import target_text
from gate_tui.figures.boundary import boundary
from gate_tui.maths.numbers import show
from gate_tui.maths.statement import say, subscripted
from gate_tui.scene import Overlay, Scene
from gate_tui.text.lines import Box, plain, wrapped
from gate_tui.text.tables import Column, position_in, scrolled, tabulated
from gate_tui.text.theme import Look
from gate_tui.views.samples import row_numbers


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
    names = scene.scenario.samples.output_names
    title = plain(f"Can one neuron learn {names[scene.output] if len(names) > 1 else 'it'}?", "title")
    lines = wrapped(statements, width, look)
    return scrolled(
        Box(title, lines if len(lines) <= height else [line for line in lines if line]), height, scene.scroll
    )


def proof_plot(scene: Scene, width: int, height: int, look: Look) -> Box:
    return boundary(_marked(scene), width, height, look)


def proof_table(scene: Scene, width: int, height: int, look: Look) -> Box:
    """The inputs and targets that the proof speaks of: the rows that clash, or else all."""
    scene, given = _marked(scene), scene.scenario.samples.given
    rows = list(scene.overlay.rows or range(min(len(given.inputs), height)))[: height - 1]
    columns = [
        *row_numbers(scene, rows, 0),
        *(
            Column(subscripted("x", c), [str(show(given.inputs[row, c], 4)) for row in rows], need=1)
            for c in range(min(12, given.inputs.shape[1]))
        ),
        Column("y_true", [target_text(scene.scenario, row, scene.output) for row in rows]),
    ]
    table = tabulated(columns, width - 1, look)
    lines = [plain(f" {table[0]}", "quiet"), *(plain(f" {text}") for text in table[1])] if table else []
    total = len(scene.overlay.rows or given.inputs)
    return Box(
        plain("The rows that clash" if scene.overlay.rows else "The rows", "title"),
        lines,
        position_in(range(len(rows)), total, "rows"),
    )


def _marked(scene: Scene) -> Scene:
    """With the rows that clash, or the line that works."""
    verdict = scene.insight.findings.verdict if scene.insight.findings else None
    overlay, axes = Overlay(), scene.axes
    is_one_line = not (
        scene.scenario.activations or scene.scenario.cutoff or scene.scenario.samples.is_one_vs_rest
    )
    if isinstance(verdict, Separable) and is_one_line:
        fixed = scene.insight.fixed_bias
        neuron = fixed.neuron if fixed and fixed.neuron else verdict.neuron
        overlay = Overlay(dotted=(neuron,) * scene.scenario.outputs, dotted_label="proof")
    elif isinstance(verdict, Clash) and verdict.rows:
        overlay = Overlay(rows=verdict.rows, rows_label="clash")
        inputs = scene.scenario.samples.given.inputs[list(verdict.rows)]
        varying = np.flatnonzero((inputs != inputs[0]).any(axis=0)).tolist()
        axes = (
            (varying[0], varying[1]) if len(varying) == 2 and not scene.scenario.options.components else axes
        )
    return replace(scene, overlay=overlay, axes=axes, marks_sample=False, scroll=0)
