"""Results as JSON-ready data."""

import math
from fractions import Fraction
from itertools import zip_longest
from typing import Any

from gate_tui.analysis.insight import Insight
from gate_tui.analysis.separability import Separable
from gate_tui.data.features import product_name
from gate_tui.explain.advice import advice
from gate_tui.explain.mlp import named_neurons
from gate_tui.explain.progress import notes
from gate_tui.explain.proof import why_no_bound
from gate_tui.maths.neuron import Neuron
from gate_tui.maths.numbers import Number, in_full, root
from gate_tui.rules.adatron import AdatronStep
from gate_tui.training.circuit import Circuit
from gate_tui.training.comparison import Variant
from gate_tui.training.records import Step
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Moment


def training_data(moment: Moment) -> dict[str, Any]:
    scenario, ending, updates = moment.scenario, moment.ending, moment.updates_per_epoch
    assert ending
    reported = moment.reported
    neurons = [
        {"name": name, **neuron_data(scenario, neuron)}
        for name, neuron in named_neurons(scenario, reported.neurons)
    ]
    if scenario.outputs > 1 and not scenario.activations:
        for neuron, outcome in zip(neurons, ending.by_neuron, strict=True):
            neuron["outcome"] = outcome
    for neuron, alphas in zip(neurons, reported.position.memory.alphas, strict=False):
        neuron["alphas"] = [json_number(alphas[row]) for row in range(scenario.rows)]
        neuron["support_vectors"] = [row + 1 for row in alphas.support()]
    for neuron, reading in zip(neurons[-scenario.outputs :], scenario.samples.readings, strict=False):
        neuron["reading"] = reading
    data: dict[str, Any] = {
        "outcome": ending.outcome,
        "epochs": len(updates),
        "updates_per_epoch": updates,
        "misclassified": reported.misclassified,
        "rows": scenario.rows,
        "arithmetic": scenario.arithmetic,
        "neurons": neurons,
    }
    if not scenario.options.learns_from_mistakes:
        data["loss"] = json_number(reported.assessment.loss)
    if scenario.held_out:
        wrong = (
            moment.timeline.epoch_log.history(moment.position.epoch)["held_out_wrong"][1:]
            .astype(int)
            .tolist()
        )
        data["validation"] = {
            "rows": len(scenario.held_out.inputs),
            "misclassified": int(reported.scores.held_out_wrong),
            "per_epoch": wrong,
        }
    return data | source_data(scenario)


def source_data(scenario: Scenario) -> dict[str, Any]:
    """The inputs' names, and how a data file was read."""
    data: dict[str, Any] = {"inputs": scenario.samples.input_names}
    if scenario.samples.taken:
        data["targets"] = scenario.samples.taken.targets
    return data | notes_data(scenario)


def notes_data(scenario: Scenario) -> dict[str, list[str]]:
    remarks = [str(remark) for remark in notes(scenario)]
    return {"notes": remarks} if remarks else {}


def circuit_data(circuit: Circuit) -> dict[str, Any]:
    """The gates' updates are added up, epoch by epoch."""
    gates = [training_data(moment) for moment in circuit.moments]
    updates = [
        sum(counts) for counts in zip_longest(*(gate["updates_per_epoch"] for gate in gates), fillvalue=0)
    ]
    return gates[0] | {
        "outcome": circuit.outcome,
        "epochs": len(updates),
        "updates_per_epoch": updates,
        "misclassified": int(circuit.wrong.sum()),
        "rows": circuit.scenario.rows,
        **source_data(circuit.scenario),
        "neurons": [
            gate["neurons"][0] | {"outcome": gate["outcome"], "epochs": gate["epochs"]} for gate in gates
        ],
    }


def step_data(step: Step) -> dict[str, Any]:
    neurons: list[dict[str, Any]] = [
        {
            "z": working and json_number(working.z),
            "target": working and step.scenario.target(step.row, output),
            "output": working and working.y_pred,
            **neuron_data(step.scenario, neuron),
        }
        for output, (working, neuron) in enumerate(
            zip(step.workings, step.scenario.output_neurons(step.neurons), strict=True)
        )
    ]
    for data, working in zip(neurons, step.workings, strict=True):
        if isinstance(working, AdatronStep):
            data["alpha"] = json_number(working.alpha)
    if step.layers:
        units = [
            each for layer in step.layers for each in zip(layer.z, layer.outputs, layer.error, strict=True)
        ]
        hidden = [
            neuron_data(step.scenario, neuron)
            for _, neuron in named_neurons(step.scenario, step.neurons)[: -len(neurons)]
        ]
        neurons = [
            {**data, "z": json_number(z), "activation": json_number(output), "delta": json_number(delta)}
            for data, (z, output, delta) in zip([*hidden, *neurons], units, strict=True)
        ]
    return {
        "step": step.number,
        "epoch": step.epoch,
        "row": step.row + 1,
        "inputs": [json_number(cell) for cell in step.scenario.inputs[step.row]],
        "updated": step.updated or step.neurons != step.before,
        "neurons": neurons,
    }


def analysis_data(moment: Moment, output: int, insight: Insight) -> dict[str, Any]:
    assert insight.findings
    scenario, verdict, margin = moment.scenario, insight.findings.verdict, insight.margin
    data: dict[str, Any] = {"name": scenario.samples.output_names[output]}
    if isinstance(verdict, Separable):
        data |= {"separable": True, **neuron_data(scenario, verdict.neuron)}
    else:
        data["separable"] = False if verdict.rows else None
        data["rows"] = [row + 1 for row in verdict.rows]
        data["multipliers"] = [json_number(multiplier) for multiplier in verdict.multipliers]
        if insight.products:
            data["features"] = [
                product_name(product, scenario.samples.input_names) for product in insight.products
            ]
    data["proof"] = "exact" if verdict.exact else "numerical"
    if fixed := insight.fixed_bias:
        data["fixed_bias"] = {
            "separable": fixed.is_possible,
            **(neuron_data(scenario, fixed.neuron) if fixed.neuron else {}),
            "proof": "exact" if fixed.exact else "numerical",
        }
    if margin:
        data["margin"], data["radius"] = (
            float(min(root(square), Fraction(10**308)))
            for square in (margin.margin_squared, margin.radius_squared)
        )
        data["bound"] = min(margin.bound, 10**308)
        data["bound_applies"] = why_no_bound(moment, output, margin) is None
        data["mistakes"] = moment.position.mistakes[output]
    if insight.diagnosis and insight.diagnosis.output == output:
        data["diagnosis"] = " ".join(map(str, advice(moment, insight.diagnosis)))
    return data


def variant_data(variant: Variant) -> dict[str, Any]:
    fields = [
        "epochs",
        "updates",
        "accuracy",
        *["held_out_accuracy"] * (variant.runs[0].held_out_accuracy is not None),
    ]
    return {
        "settings": variant.settings,
        "converged": variant.converged,
        **{field: variant.spread(field)._asdict() for field in fields},
        "runs": [
            {field: getattr(run, field) for field in ("seed", "outcome", *fields)} for run in variant.runs
        ],
    }


def neuron_data(scenario: Scenario, neuron: Neuron) -> dict[str, Any]:
    return {
        "weights": [json_number(weight) for weight in neuron.weights],
        scenario.bias_key: json_number(scenario.bias_or_threshold(neuron)),
    }


def json_number(value: Number) -> str | float | None:
    """JSON has no infinity."""
    if not isinstance(value, float):
        return in_full(value)
    return float(value) + 0.0 if math.isfinite(value) else None  # never -0.0
