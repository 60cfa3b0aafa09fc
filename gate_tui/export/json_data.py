"""Results as JSON-ready data."""

import math
from fractions import Fraction
from itertools import zip_longest
from typing import Any

from gate_tui.analysis.insight import Insight
from gate_tui.analysis.separability import Separable
from gate_tui.data.features import product_name
from gate_tui.explain.advice import advice
from gate_tui.explain.circuit import loose_ends
from gate_tui.explain.probe import predicted
from gate_tui.explain.progress import notes, own_outcomes
from gate_tui.explain.proof import why_no_bound
from gate_tui.maths.neuron import Array, Neuron, Neurons
from gate_tui.maths.numbers import Number, in_full, root
from gate_tui.maths.statement import Statement
from gate_tui.training.circuit import Circuit
from gate_tui.training.comparison import Variant
from gate_tui.training.position import Step
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Moment


def training_data(moment: Moment) -> dict[str, Any]:
    scenario, ending, updates = moment.scenario, moment.ending, moment.updates_per_epoch
    assert ending
    reported = moment.reported
    names = (name for name, _ in scenario.named_neurons(reported.neurons))
    neurons = [
        {"name": name, **data}
        for name, data in zip(names, _learned_data(scenario, reported.neurons), strict=True)
    ]
    for neuron, outcome in zip(neurons, own_outcomes(moment), strict=False):
        neuron["outcome"] = outcome
    for neuron, alphas in zip(neurons, reported.alphas, strict=False):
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
    if scenario.traits.watches_loss:
        data["loss"] = json_number(reported.assessment.loss)
    if scenario.held_out:
        history = moment.timeline.epoch_log.history(moment.position.epoch)
        data["validation"] = {
            "rows": len(scenario.held_out.inputs),
            "misclassified": int(reported.scores.held_out_wrong),
            "per_epoch": history["held_out_wrong"][1:].astype(int).tolist(),
        }
    if rows := scenario.samples.test_rows:
        data["test"] = {"rows": rows, "misclassified": reported.test_wrong}
    return data | source_data(scenario)


def _learned_data(scenario: Scenario, neurons: Neurons) -> list[dict[str, Any]]:
    """The dual form has α values, and weights only if they make a straight line."""
    if not scenario.traits.weighs_rows:
        return [neuron_data(scenario, neuron) for neuron in scenario.rule.single_neurons(neurons)]
    listed = [neuron_data(scenario, neuron, "alphas") for neuron in neurons]
    for data, line in zip(listed, scenario.rule.lines(neurons), strict=False):
        data |= neuron_data(scenario, line)
    return listed


def source_data(scenario: Scenario) -> dict[str, Any]:
    """Gives the inputs' names, and how a data file was read."""
    data: dict[str, Any] = {"inputs": scenario.samples.input_names}
    if scenario.samples.taken:
        data["targets"] = scenario.samples.taken.targets
    return data | notes_data(scenario)


def notes_data(scenario: Scenario) -> dict[str, list[str]]:
    return _as_notes(notes(scenario))


def circuit_notes(circuit: Circuit) -> dict[str, list[str]]:
    return _as_notes(loose_ends(circuit))


def _as_notes(remarks: list[Statement]) -> dict[str, list[str]]:
    return {"notes": list(map(str, remarks))} if remarks else {}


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
        **circuit_notes(circuit),
        "neurons": [
            gate["neurons"][0] | {"outcome": gate["outcome"], "epochs": gate["epochs"]} for gate in gates
        ],
    }


def step_data(step: Step) -> dict[str, Any]:
    scenario = step.scenario
    neurons = _learned_data(scenario, step.neurons)
    for output, working in enumerate(step.workings):
        answer = (
            (json_number(working.z), scenario.target(step.row, output), working.y_pred)
            if working
            else (None,) * 3
        )
        place = output - scenario.outputs
        neurons[place] = dict(zip(("z", "target", "output"), answer, strict=True)) | neurons[place]
    for data, details in zip(neurons, scenario.rule.step_details(step), strict=True):
        data |= {key: json_number(value) for key, value in details.items()}
    return {
        "step": step.number,
        "epoch": step.epoch,
        "row": step.row + 1,
        "inputs": [json_number(cell) for cell in step.scenario.inputs[step.row]],
        "updated": step.updated or step.neurons != step.before,
        "neurons": neurons,
    }


def prediction_data(scenario: Scenario, point: Array, runs: list[tuple[Moment, Array]]) -> dict[str, Any]:
    data: dict[str, Any] = {"at": list(map(json_number, point)), "class": None, "neurons": []}
    for moment, inputs in runs:
        names = moment.scenario.samples.output_names
        prediction = predicted(moment.scenario, moment.reported.neurons, inputs)
        answers = zip(names, prediction.zs, prediction.outputs, strict=True)
        data["neurons"] += [
            {"name": name, "z": json_number(z), "output": output} for name, z, output in answers
        ]
        if names == (scenario.samples.output_gates or scenario.samples.output_names):
            data["class"] = prediction.label
    return data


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
        *filter(variant.has, ("held_out_accuracy", "test_accuracy")),
    ]
    return {
        "settings": variant.settings,
        "converged": variant.converged,
        **{field: variant.spread(field)._asdict() for field in fields},
        "runs": [
            {field: getattr(run, field) for field in ("seed", "outcome", *fields)} for run in variant.runs
        ],
    }


def neuron_data(scenario: Scenario, neuron: Neuron, key: str = "weights") -> dict[str, Any]:
    return {
        key: [json_number(weight) for weight in neuron.weights],
        scenario.bias_key: json_number(scenario.notation.bias_or_threshold(neuron)),
    }


def json_number(value: Number) -> str | float | None:
    """JSON has no infinity."""
    if not isinstance(value, float):
        return in_full(value)
    return float(value) + 0.0 if math.isfinite(value) else None  # never -0.0
