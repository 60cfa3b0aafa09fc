"""What `train` and `trace` print."""

from collections.abc import Iterator

from gate_tui.analysis.diagnosis import failing_output
from gate_tui.analysis.insight import Insight, insight_into
from gate_tui.explain.advice import advice
from gate_tui.explain.circuit import circuit_standing, gate_state
from gate_tui.explain.mlp import named_neurons
from gate_tui.explain.progress import kept_weights, notes, outcome_text, standing
from gate_tui.explain.proof import proof
from gate_tui.explain.steps import (
    change_text,
    epoch_summary,
    headline,
    other_outputs,
    reading_text,
    setup,
    updates_word,
    worked_step,
)
from gate_tui.explain.sums import parameters
from gate_tui.figures.boundary import boundary
from gate_tui.figures.curves import error_curve, loss_curve
from gate_tui.maths.numbers import show
from gate_tui.maths.statement import Statement, abridged, assignment, pretty, say, subscripted, tidy
from gate_tui.scene import Scene, Wiring
from gate_tui.text.lines import Line, framed, plain
from gate_tui.text.theme import Look
from gate_tui.training.circuit import Circuit
from gate_tui.training.records import Step
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Moment, Timeline
from gate_tui.views.circuit import circuit_table, hidden_plane
from gate_tui.views.pictures import picture_side, pictures

_MOST_PLOTTED_OUTPUTS = 4
# Beyond these, a diagnosis could take longer than the training.
_MOST_DIAGNOSED_CELLS, _MOST_DIAGNOSED_INPUTS = 60_000, 64


def heading(scenario: Scenario) -> Statement:
    return say(" · ".join(headline(scenario)), role="title")


def result(moment: Moment) -> list[Statement]:
    scenario, ending = moment.scenario, moment.ending
    assert ending
    updates = [str(number) for number in moment.updates_per_epoch]
    lines, reported = standing(moment), moment.reported
    lines += [line for line in notes(scenario) if line not in lines]
    if scenario.inputs.size <= _MOST_DIAGNOSED_CELLS and scenario.inputs.shape[1] <= _MOST_DIAGNOSED_INPUTS:
        lines += advice(moment, insight_into(moment, 0, with_proof=False).diagnosis)
    elif failing_output(moment) is not None:
        lines.append(say("`gate-tui analyze` can tell why.", role="note"))
    lines += [
        say(f"Read as: {reading_text(scenario, output)}") for output in range(len(scenario.samples.readings))
    ]
    lines.append(
        say(f"{updates_word(scenario).title()}s per epoch: {abridged(updates, 20, ', ', 5) or 'none'}")
    )
    if kept := kept_weights(moment):
        lines.append(say(f"With {kept}:"))
    lines.append(say(f"Rows wrong: {reported.misclassified:,} of {scenario.rows:,}"))
    if scenario.held_out:
        lines.append(
            say(
                f"Held-out rows wrong: {int(reported.scores.held_out_wrong):,} of {len(scenario.held_out.inputs):,}"
            )
        )
    named = named_neurons(scenario, reported.neurons)
    for index, (name, neuron) in enumerate(named):
        label = (
            name
            if scenario.activations
            else f"{name} ({ending.by_neuron[index]})"
            if len(named) > 1
            else "Final parameters"
        )
        lines.append(
            say(f"{pretty(label)}: {parameters(scenario, neuron, 40 // min(len(named), 8))}", role="strong")
        )
    for output, alphas in enumerate(reported.position.memory.alphas):
        parts = [
            assignment(subscripted("α", row), show(tidy(scenario, alphas[row]))) for row in alphas.support()
        ]
        lines.append(
            say(f"Support vectors of {scenario.samples.output_names[output]}: {abridged(parts, 20, ', ')}")
        )
    return lines


def training_plots(moment: Moment, width: int, look: Look) -> Iterator[Line]:
    scenario = moment.scenario
    shown = (
        moment if scenario.model == "pocket" else moment.reported
    )  # the pocket's line is drawn beside the last one
    names = scenario.samples.output_names[: 1 if scenario.samples.is_one_vs_rest else _MOST_PLOTTED_OUTPUTS]
    for output, name in enumerate(names):
        yield plain(name, "title") if len(names) > 1 else ()
        view = pictures if picture_side(scenario) and not scenario.options.components else boundary
        yield from framed(
            view(Scene(shown, output=output, marks_sample=False), width - 2, 17, look), width, 19, look
        )
    for curve in (error_curve, loss_curve)[: 2 - scenario.options.learns_from_mistakes]:
        yield from framed(curve(Scene(moment), width - 2, 9, look), width, 11, look)


def circuit_result(circuit: Circuit) -> Iterator[Statement]:
    yield heading(circuit.scenario)
    yield circuit_standing(circuit)
    for moment in circuit.moments:
        learned = parameters(moment.scenario, moment.neurons[0])
        yield say(
            f"{moment.scenario.name}: {gate_state(moment)}, epoch {len(moment.updates_per_epoch)};", learned
        )


def circuit_plots(circuit: Circuit, width: int, look: Look) -> Iterator[Line]:
    scene = Scene(circuit.moments[-1], wiring=Wiring(circuit, len(circuit.moments) - 1, 0, 0))
    rows = min(circuit.scenario.rows, 32) + 1
    yield from framed(circuit_table(scene, width - 2, rows, look), width, rows + 2, look)
    yield from framed(hidden_plane(scene, width - 2, 17, look), width, 19, look)


def analysis(moment: Moment, output: int, insight: Insight, titled: bool) -> Iterator[Statement]:
    samples = moment.scenario.samples
    if titled or samples.readings:
        yield say()
        yield say(
            reading_text(moment.scenario, output) if samples.readings else samples.output_names[output],
            role="key",
        )
    yield from proof(moment, output, insight)
    if moment.ending and insight.diagnosis and insight.diagnosis.output == output:
        yield say()
        yield say(outcome_text(moment.ending, moment))
        yield from advice(moment, insight.diagnosis)


def trace_statements(scenario: Scenario) -> Iterator[Statement]:
    for run in scenario.gates or (scenario,):
        yield from _traced(Timeline(run))
        yield from [say()] * bool(scenario.gates)
    if scenario.gates:
        yield circuit_standing(Circuit.start(scenario).finished())


def _traced(timeline: Timeline) -> Iterator[Statement]:
    yield heading(timeline.scenario)
    yield from setup(timeline.scenario)
    yield from notes(timeline.scenario)
    moment = timeline.start
    for moment in timeline.walk():
        assert moment.step
        yield say()
        yield step_heading(moment.step)
        for output in range(1 if moment.step.layers else len(moment.step.workings)):
            yield from worked_step(moment.step, output)
        yield from other_outputs(moment.step)
        yield from epoch_summary(moment)
        if moment.change:
            yield say(change_text(moment.change), role="note")
    yield say()
    yield from result(moment)


def step_heading(step: Step) -> Statement:
    return say(f"Step {step.number} (epoch {step.epoch})", role="key")
