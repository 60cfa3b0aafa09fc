"""What `train` and `trace` print."""

from collections.abc import Iterator

from gate_tui.analysis.diagnosis import failing_output
from gate_tui.analysis.insight import Insight, insight_into
from gate_tui.explain.advice import advice
from gate_tui.explain.circuit import circuit_standing, gate_state, loose_ends
from gate_tui.explain.progress import notes, outcome_text, own_outcomes, result_name, standing
from gate_tui.explain.proof import proof
from gate_tui.explain.steps import (
    change_line,
    epoch_summary,
    headline,
    other_outputs,
    reading_text,
    setup,
    worked_step,
)
from gate_tui.i18n import tr
from gate_tui.maths.notation import MOST_TERMS, assignment, pretty, subscripted
from gate_tui.maths.statement import Kind, Statement, abridged, say
from gate_tui.scene import Scene, Wiring
from gate_tui.text.lines import Line, framed, plain
from gate_tui.text.theme import Look
from gate_tui.training.circuit import Circuit
from gate_tui.training.position import Step
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import EVERY_STEP, Moment, Timeline
from gate_tui.views.catalogue import VIEWS, View
from gate_tui.views.pictures import main_plot

_MOST_PLOTTED_OUTPUTS = 4
# Beyond these, a diagnosis could take longer than the training.
_MOST_DIAGNOSED_CELLS, _MOST_DIAGNOSED_INPUTS = 60_000, 64


def heading(scenario: Scenario) -> Statement:
    return say(" · ".join(headline(scenario)), role="title", kind=Kind.TITLE)


def step_heading(step: Step) -> Statement:
    return say(tr("Step {n} (epoch {epoch})", n=step.number, epoch=step.epoch), role="key", kind=Kind.SECTION)


def result(moment: Moment) -> list[Statement]:
    scenario, lines = moment.scenario, standing(moment)
    lines += [line for line in notes(scenario) if line not in lines]
    if scenario.inputs.size <= _MOST_DIAGNOSED_CELLS and scenario.inputs.shape[1] <= _MOST_DIAGNOSED_INPUTS:
        lines += advice(moment, insight_into(moment, 0, with_proof=False).diagnosis)
    elif failing_output(moment) is not None:
        lines.append(say(tr("`gate-tui analyze` can tell why."), role="note"))
    return [*lines, *map(say, _counts(moment)), *_learned(moment)]


def _counts(moment: Moment) -> Iterator[str]:
    scenario, reported = moment.scenario, moment.reported
    for output in range(len(scenario.samples.readings)):
        yield tr("Read as: {reading}", reading=reading_text(scenario, output))
    counts = abridged(list(map(str, moment.updates_per_epoch)), 20, ", ", 5) or tr("none")
    if scenario.mistakes_are_updates:
        yield tr("Updates per epoch: {counts}", counts=counts)
    else:
        yield tr("Mistakes per epoch: {counts}", counts=counts)
    if weights := result_name(moment):
        yield tr("With {weights}:", weights=weights)
    if not scenario.samples.is_descriptive:
        yield tr("Rows wrong: {n:,} of {rows:,}", n=reported.misclassified, rows=scenario.rows)
    if held_out := scenario.held_out:
        yield tr(
            "Held-out rows wrong: {n:,} of {rows:,}",
            n=int(reported.scores.held_out_wrong),
            rows=len(held_out.inputs),
        )


def _learned(moment: Moment) -> Iterator[Statement]:
    scenario, reported, outcomes = moment.scenario, moment.reported, own_outcomes(moment)
    named = scenario.named_neurons(reported.neurons)
    for index, (name, neuron) in enumerate(named):
        label = name if scenario.traits.outputs_learn_together else tr("Final parameters")
        label = f"{name} ({outcomes[index].word})" if outcomes else label
        values = scenario.notation.parameters(neuron, 40 // min(len(named), 8))
        yield say(tr("{label}: {text}", label=pretty(label), text=values), role="strong", kind=Kind.FORMULA)
    if scenario.traits.weighs_rows:
        return
    for name, alphas in zip(scenario.samples.output_names, reported.alphas, strict=False):
        parts = [
            assignment(subscripted("α", row), scenario.notation.show(alphas[row])) for row in alphas.support()
        ]
        yield say(
            tr("Support vectors of {name}: {alphas}", name=name, alphas=abridged(parts, 20, ", ")),
            kind=Kind.FORMULA,
        )


def _drawn(view: View, scene: Scene, width: int, height: int, look: Look) -> list[Line]:
    return framed(view(scene, width - 2, height, look), width, height + 2, look)


def training_plots(moment: Moment, width: int, look: Look) -> Iterator[Line]:
    scenario = moment.scenario
    shown = moment.plotted
    names = scenario.samples.output_names[: 1 if scenario.samples.is_one_vs_rest else _MOST_PLOTTED_OUTPUTS]
    view = VIEWS[main_plot(scenario)]
    for output, name in enumerate(names):
        yield plain(name, "title") if len(names) > 1 else ()
        yield from _drawn(view, Scene(shown, output=output, marks_sample=False), width, 17, look)
    for name in ("errors", "loss") if scenario.traits.watches_loss else ("errors",):
        yield from _drawn(VIEWS[name], Scene(moment), width, 9, look)


def circuit_result(circuit: Circuit) -> Iterator[Statement]:
    yield from (heading(circuit.scenario), circuit_standing(circuit), *loose_ends(circuit))
    for gate, moment in enumerate(circuit.moments):
        state = {"gate": moment.scenario.name, "state": gate_state(circuit, gate)}
        if moment.scenario.trains:
            opening = tr("{gate}: {state}, epoch {n};", n=len(moment.updates_per_epoch), **state)
        else:
            opening = tr("{gate}: {state};", **state)
        yield say(opening, moment.scenario.notation.parameters(moment.neurons[0]))


def circuit_plots(circuit: Circuit, width: int, look: Look) -> Iterator[Line]:
    scene = Scene(circuit.moments[-1], wiring=Wiring(circuit, len(circuit.moments) - 1, 0, 0))
    yield from _drawn(VIEWS["signals"], scene, width, min(circuit.scenario.rows, 32) + 1, look)
    if all(each.is_wired for each in circuit.definitions):
        yield from _drawn(VIEWS["hidden"], scene, width, 17, look)


def analysis(moment: Moment, output: int, insight: Insight, is_one_of_several: bool) -> Iterator[Statement]:
    samples = moment.scenario.samples
    if samples.is_descriptive:
        name = tr("The table that {name} gives, as it is set by hand", name=samples.output_names[output])
        yield from (say(), say(name, role="key", kind=Kind.SECTION))
    elif is_one_of_several or samples.readings:
        name = reading_text(moment.scenario, output) if samples.readings else samples.output_names[output]
        yield from (say(), say(name, role="key", kind=Kind.SECTION))
    yield from proof(moment, output, insight)
    if moment.ending and insight.diagnosis and insight.diagnosis.output == output:
        yield say()
        yield say(outcome_text(moment.ending, moment))
        yield from advice(moment, insight.diagnosis)


def trace_statements(scenario: Scenario, steps: range = EVERY_STEP) -> Iterator[Statement]:
    for run in scenario.wired_runs:
        yield from _traced(Timeline(run), steps)
        if scenario.gates:
            yield say()
    if scenario.gates and steps == EVERY_STEP:
        circuit = Circuit.start(scenario).finished()
        yield from (circuit_standing(circuit), *loose_ends(circuit))


def _traced(timeline: Timeline, steps: range) -> Iterator[Statement]:
    """The result closes it only if the steps reach the end of the run."""
    yield heading(timeline.scenario)
    yield from setup(timeline.scenario)
    yield from notes(timeline.scenario)
    moment = timeline.start
    for moment in timeline.walk(steps):
        assert moment.step
        yield from (say(), step_heading(moment.step), *step_statements(moment))
    if timeline.ends_at(moment.position):
        yield from (say(), *result(moment))


def step_statements(
    moment: Moment, most_terms: int = MOST_TERMS, *, on_screen: bool = False
) -> list[Statement]:
    """Writes out the step that led here, for every output."""
    step, lines = moment.step, []
    assert step
    for output in range(1 if step.scenario.traits.outputs_learn_together else len(step.workings)):
        lines += worked_step(step, output, most_terms, on_screen=on_screen)
    change = [change_line(moment.change)] if moment.change else []
    return [*lines, *other_outputs(step), *epoch_summary(moment), *change]
