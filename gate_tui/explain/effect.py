"""What a step did, in plain sentences: to the rows, and to its own sample."""

import numpy as np

from gate_tui.explain.steps import row_name
from gate_tui.i18n import tr, tr_n
from gate_tui.maths.neuron import Array, weighted_sum
from gate_tui.maths.numbers import show
from gate_tui.maths.statement import Kind, Stage, Statement, listing, n_rows, say
from gate_tui.training.position import Step
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Moment


def effect(moment: Moment) -> Statement | None:
    """Says which rows the step fixed and broke, and how many are now right."""
    sentences = [_what_happened(moment), _tally(moment) if moment.misclassified else ""]
    return say(*sentences) if any(sentences) else None


def effect_on_z(step: Step, output: int) -> list[Statement]:
    """Says how the update moved this sample's z. Under some rules that is not one neuron's doing."""
    working, after = step.workings[output], step.neurons[min(output, len(step.neurons) - 1)]
    if working is None or not step.scenario.traits.has_plain_neurons or after is working.before:
        return []
    with np.errstate(all="ignore"):
        z = weighted_sum(after, working.inputs)
    old, new = step.notation.show(working.z, 4), step.notation.show(z, 4)
    if old.text == new.text:
        return []
    if z > working.z:
        text = tr("This sample's z rose from {old} to {new}.", old=old, new=new)
    else:
        text = tr("This sample's z fell from {old} to {new}.", old=old, new=new)
    return [say(text, role="quiet", stage=Stage.DONE, kind=Kind.ASIDE)]


def tie_remark(moment: Moment, output: int) -> str:
    """Explains the rows that lie exactly on the line, if there are any."""
    scenario = moment.scenario
    if scenario.samples.is_one_vs_rest or moment.assessment.signs[output].all():
        return ""
    if band := scenario.conventions.dead_band:
        return tr("A row with |z| ≤ {band} counts as wrong.", band=show(band))
    if (label := scenario.conventions.tie_output) is None:
        return tr("A row on the edge has z = {z}, and counts as wrong.", z=scenario.notation.cutoff)
    return tr("A row on the edge has z = {z}, which gives {label}.", z=scenario.notation.cutoff, label=label)


def _what_happened(moment: Moment) -> str:
    step, before = moment.step, moment.assessment_before
    if step is None or before is None:
        return ""
    scenario, was_wrong, is_wrong = moment.scenario, before.wrong_rows, moment.assessment.wrong_rows
    sample = row_name(scenario, step.row)
    if step.neurons == step.before:
        if step.batch and step.batch.turn < step.batch.size:
            return tr("The weights wait for the batch to end.")
        if was_wrong[step.row]:
            return tr("No change, though {row} is wrong.", row=sample)
        return tr("No change: {row} was right.", row=sample)
    fixed, broke = _names(scenario, was_wrong & ~is_wrong), _names(scenario, is_wrong & ~was_wrong)
    if fixed and broke:
        return tr("That fixed {fixed} but broke {broke}.", fixed=fixed, broke=broke)
    if fixed:
        return tr("That fixed {fixed}.", fixed=fixed)
    if broke:
        return tr("That broke {broke}.", broke=broke)
    if is_wrong[step.row]:
        return tr("The weights moved, but {row} is still wrong.", row=sample)
    return tr("The weights moved. The same rows are right.")


def _names(scenario: Scenario, chosen: Array) -> str:
    rows = np.flatnonzero(chosen).tolist()
    if len(rows) == 1 or (len(rows) == 2 and scenario.rows <= 4):
        return listing([row_name(scenario, row) for row in rows])
    return n_rows(len(rows)) if rows else ""


def _tally(moment: Moment) -> str:
    rows = moment.scenario.rows
    return tr_n(
        "{n:,} of {rows} is right.",
        "{n:,} of {rows} are right.",
        rows - moment.misclassified,
        rows=n_rows(rows),
    )
