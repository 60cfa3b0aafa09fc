"""What `train` and `trace` print."""

from collections.abc import Iterator

from gate_tui.analysis.insight import Insight, insight_into
from gate_tui.explain.advice import advice
from gate_tui.explain.circuit import circuit_standing, gate_state
from gate_tui.explain.perceptron import parameters
from gate_tui.explain.progress import notes, outcome_text, standing
from gate_tui.explain.proof import proof
from gate_tui.explain.statements import Statement, abridged, say
from gate_tui.explain.steps import change_text, epoch_summary, headline, setup, worked_step
from gate_tui.render.boundary import boundary
from gate_tui.render.circuit import circuit_table, hidden_plane
from gate_tui.render.curves import error_curve
from gate_tui.render.look import Look
from gate_tui.render.scene import Scene, Wiring
from gate_tui.render.text import Line, framed, plain
from gate_tui.scenario.model import Scenario
from gate_tui.training.circuit import Circuit
from gate_tui.training.stepping import Step
from gate_tui.training.timeline import Moment, Timeline

_MOST_PLOTTED_OUTPUTS = 4
_MOST_DIAGNOSED_CELLS, _MOST_DIAGNOSED_INPUTS = (
    60_000,
    64,
)  # beyond these it could take longer than the training


def heading(scenario: Scenario) -> Statement:
    return say(" · ".join(headline(scenario)), role="title")


def result(moment: Moment) -> list[Statement]:
    scenario, ending = moment.scenario, moment.ending
    assert ending
    updates = [str(number) for number in moment.updates_per_epoch]
    lines = standing(moment)
    lines += [line for line in notes(scenario) if line not in lines]
    if scenario.inputs.size <= _MOST_DIAGNOSED_CELLS and scenario.inputs.shape[1] <= _MOST_DIAGNOSED_INPUTS:
        lines += advice(moment, insight_into(moment, 0, with_proof=False).diagnosis)
    elif ending.outcome in ("cycle", "max_epochs"):
        lines.append(say("`gate-tui analyze` can tell why.", role="note"))
    lines += [
        say(f"Read as: {name} = {reading}")
        for name, reading in zip(scenario.samples.output_names, scenario.samples.readings, strict=False)
    ]
    lines.append(say(f"Updates per epoch: {abridged(updates, 20, ', ', 5) or 'none'}"))
    lines.append(say(f"Rows wrong: {moment.misclassified:,} of {scenario.rows:,}"))
    for name, neuron, outcome in zip(
        scenario.samples.output_names, moment.neurons, ending.by_neuron, strict=True
    ):
        label = f"{name} ({outcome})" if len(moment.neurons) > 1 else "Final parameters"
        lines.append(say(f"{label}: {parameters(scenario, neuron, 40)}", role="strong"))
    return lines


def training_plots(moment: Moment, width: int, look: Look) -> Iterator[Line]:
    names = moment.scenario.samples.output_names
    for output, name in enumerate(names[:_MOST_PLOTTED_OUTPUTS]):
        yield plain(name, "title") if len(names) > 1 else ()
        scene = Scene(moment, output=output, marks_sample=False)
        yield from framed(boundary(scene, width - 2, 17, look), width, 19, look)
    yield from framed(error_curve(Scene(moment), width - 2, 9, look), width, 11, look)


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
            " = ".join([samples.output_names[output], *samples.readings[output : output + 1]]), role="key"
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
    moment = timeline.start
    for moment in timeline.walk():
        assert moment.step
        yield say()
        yield step_heading(moment.step)
        for output in range(len(moment.step.workings)):
            yield from worked_step(moment.step, output)
        yield from epoch_summary(moment)
        if moment.change:
            yield say(change_text(moment.change), role="note")
    yield say()
    yield from result(moment)


def step_heading(step: Step) -> Statement:
    return say(f"Step {step.number} (epoch {step.epoch})", role="key")
