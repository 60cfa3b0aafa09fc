"""What `train` and `trace` print."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from gate_tui.explain.perceptron import parameters
from gate_tui.explain.progress import contradiction, standing
from gate_tui.explain.statements import Statement, abridged, say
from gate_tui.explain.steps import change_text, epoch_summary, headline, setup, worked_step
from gate_tui.numerals import Number, in_full
from gate_tui.render.boundary import boundary
from gate_tui.render.curves import error_curve
from gate_tui.render.look import Look
from gate_tui.render.scene import Scene
from gate_tui.render.text import Line, framed, plain
from gate_tui.rules.neuron import Neuron
from gate_tui.scenario.model import Scenario
from gate_tui.training.stepping import Step
from gate_tui.training.timeline import Moment, Timeline

_MOST_PLOTTED_OUTPUTS = 4


def heading(scenario: Scenario) -> Statement:
    return say(" · ".join(headline(scenario)), role="title")


def result(moment: Moment) -> list[Statement]:
    scenario, ending = moment.scenario, moment.ending
    assert ending
    updates = [str(number) for number in moment.updates_per_epoch]
    lines = standing(moment)
    lines += [line for line in contradiction(scenario) if line not in lines]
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


def trace_statements(timeline: Timeline) -> Iterator[Statement]:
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


def training_data(moment: Moment) -> dict[str, Any]:
    scenario, ending, updates = moment.scenario, moment.ending, moment.updates_per_epoch
    assert ending
    neurons = [
        {"name": name, **neuron_data(scenario, neuron)}
        | ({"outcome": outcome} if len(moment.neurons) > 1 else {})
        for name, neuron, outcome in zip(
            scenario.samples.output_names, moment.neurons, ending.by_neuron, strict=True
        )
    ]
    data: dict[str, Any] = {
        "outcome": ending.outcome,
        "epochs": len(updates),
        "updates_per_epoch": updates,
        "misclassified": moment.misclassified,
        "rows": scenario.rows,
        "arithmetic": scenario.arithmetic,
        "neurons": neurons,
    }
    if notes := contradiction(scenario):
        data["notes"] = [str(note) for note in notes]
    return data


def step_data(step: Step) -> dict[str, Any]:
    neurons = [
        {
            "z": working and json_number(working.z),
            "target": working and working.y_true,
            "output": working and working.y_pred,
            **neuron_data(step.scenario, neuron),
        }
        for working, neuron in zip(step.workings, step.neurons, strict=True)
    ]
    return {
        "step": step.number,
        "epoch": step.epoch,
        "row": step.row + 1,
        "inputs": [json_number(cell) for cell in step.scenario.inputs[step.row]],
        "updated": step.updated,
        "neurons": neurons,
    }


def neuron_data(scenario: Scenario, neuron: Neuron) -> dict[str, Any]:
    return {
        "weights": [json_number(weight) for weight in neuron.weights],
        scenario.bias_key: json_number(scenario.bias_or_threshold(neuron)),
    }


def json_number(value: Number) -> str | float:
    return in_full(value) if isinstance(value, Fraction) else float(value) + 0.0  # never -0.0
