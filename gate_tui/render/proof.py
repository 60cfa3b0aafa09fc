"""The analysis, and the plot that goes with it."""

import numpy as np
from msgspec.structs import replace

from gate_tui.analysis.separability import Clash, Separable
from gate_tui.explain.advice import advice
from gate_tui.explain.proof import proof
from gate_tui.explain.statements import say
from gate_tui.render.boundary import boundary
from gate_tui.render.columns import scrolled
from gate_tui.render.look import Look
from gate_tui.render.scene import Overlay, Scene
from gate_tui.render.tables import sample_table
from gate_tui.render.text import Box, plain, wrapped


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
    return sample_table(_marked(scene), width, height, look)


def _marked(scene: Scene) -> Scene:
    """With the rows that clash, or the line that works."""
    verdict = scene.insight.findings.verdict if scene.insight.findings else None
    overlay, axes = Overlay(), scene.axes
    if isinstance(verdict, Separable):
        overlay = Overlay(dotted=verdict.neuron, dotted_label="proof")
    elif isinstance(verdict, Clash) and verdict.rows:
        overlay = Overlay(rows=verdict.rows, rows_label="clash", is_listed=True)
        inputs = scene.scenario.samples.given.inputs[list(verdict.rows)]
        varying = np.flatnonzero((inputs != inputs[0]).any(axis=0)).tolist()
        axes = (varying[0], varying[1]) if len(varying) == 2 else axes
    return replace(scene, overlay=overlay, axes=axes, marks_sample=False, scroll=0)
