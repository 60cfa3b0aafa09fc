"""Edits to the samples and the weights, each as the settings that make it."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import chain
from itertools import count as counting

import numpy as np

from gate_tui import limits
from gate_tui.data.features import product_name
from gate_tui.data.logic.circuits import suits_a_circuit
from gate_tui.data.logic.named_gates import GATES, gate_named, row_of, takes
from gate_tui.data.samples import Product
from gate_tui.errors import Place, ScenarioError
from gate_tui.i18n import tr
from gate_tui.maths.neuron import DONT_CARE, NEGATIVE, POSITIVE, Array
from gate_tui.maths.notation import numbered
from gate_tui.maths.numbers import Number, in_full
from gate_tui.parsing.node import Node, Plain, Settings, node_of
from gate_tui.scenario.build import build
from gate_tui.scenario.overrides import typed_setting
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Moment
from gate_tui.training.titles import EDITED, derived_name

EDIT = Place("edit")
_MOST_LISTED_CELLS = 2000  # larger tables are written a row to a string, which YAML reads far faster


def settings_from(**plain: Plain) -> dict[str, Node]:
    return {key: node_of(value, EDIT) for key, value in plain.items()}


def check_editable(scenario: Scenario) -> None:
    if scenario.held_out:
        raise ScenarioError(EDIT, tr("the held-out rows would be lost"), tr("Set validation to none first."))
    if (
        scenario.samples.soft_targets is not None
        or scenario.samples.given.inputs.size > limits.INPUT_CELLS
        or scenario.rows > limits.TABLE_ROWS
    ):
        raise ScenarioError(
            EDIT, tr("this table is too large, or has targets between the labels"), tr("Edit its file.")
        )


def with_side(scenario: Scenario, row: int, output: int, side: int) -> Settings:
    sides = scenario.samples.sides.copy()
    sides[row] = NEGATIVE if scenario.samples.is_one_vs_rest else sides[row]
    sides[row, output] = POSITIVE if scenario.samples.is_one_vs_rest else side
    return _table(scenario, scenario.samples.given.inputs, sides)


def flipped(scenario: Scenario, row: int, output: int) -> Settings:
    if scenario.samples.is_one_vs_rest:
        return with_side(
            scenario, row, (int(scenario.samples.sides[row].argmax()) + 1) % scenario.outputs, POSITIVE
        )
    return with_side(scenario, row, output, -int(scenario.samples.sides[row, output]) or POSITIVE)


def with_point(scenario: Scenario, point: Array, output: int, side: int) -> Settings:
    new = np.full(scenario.outputs, NEGATIVE if scenario.samples.is_one_vs_rest else DONT_CARE)
    new[output] = POSITIVE if scenario.samples.is_one_vs_rest else side
    samples = scenario.samples
    return _table(scenario, np.vstack((samples.given.inputs, point)), np.vstack((samples.sides, new)))


def with_point_moved(scenario: Scenario, row: int, point: Array) -> Settings:
    inputs = scenario.samples.given.inputs.copy()
    inputs[row] = point
    return _table(scenario, inputs, scenario.samples.sides)


def without_row(scenario: Scenario, row: int) -> Settings:
    if scenario.rows == 1:
        raise ScenarioError(EDIT, tr("this is the last sample"), tr("Add another first."))
    samples = scenario.samples
    return _table(
        scenario, np.delete(samples.given.inputs, row, axis=0), np.delete(samples.sides, row, axis=0)
    )


def with_input(scenario: Scenario) -> Settings:
    """A named gate takes it in. Any other truth table gets each row twice, once for each of its values."""
    given = scenario.samples.given
    names = (
        *given.input_names,
        next(f"x{n}" for n in counting(len(given.input_names) + 1) if f"x{n}" not in given.input_names),
    )
    if _is_named_gate(scenario, len(names)):
        return settings_from(inputs=list(names))
    if not given.is_truth_table:
        return _table(
            scenario, np.column_stack((given.inputs, np.full(scenario.rows, Fraction(0)))), given.sides, names
        )
    if len(names) > limits.GATE_INPUTS:
        raise ScenarioError(
            EDIT, tr("a truth table's limit is {n} inputs", n=limits.GATE_INPUTS), tr("Remove one first.")
        )
    column = np.tile(np.array([min(given.inputs.min(), Fraction(0)), Fraction(1)]), scenario.rows)
    return _table(
        scenario,
        np.column_stack((given.inputs.repeat(2, axis=0), column)),
        given.sides.repeat(2, axis=0),
        names,
    )


def without_input(scenario: Scenario) -> Settings:
    """Removes the last. A truth table keeps the rows where it was off."""
    given = scenario.samples.given
    names = given.input_names[:-1]
    if not names:
        raise ScenarioError(EDIT, tr("this is the last input"), tr("A neuron needs one."))
    no_features = settings_from(features=[]) if scenario.samples.products else {}
    if _is_named_gate(scenario, len(names)):
        return settings_from(inputs=list(names)) | no_features
    last = given.inputs[:, -1]
    kept = last == last.min() if given.is_truth_table else np.full(len(last), True)
    return {**_table(scenario, given.inputs[kept, :-1], given.sides[kept], names), **no_features}


def with_gate(scenario: Scenario, text: str, output: int) -> Settings:
    """Keeps the inputs that there are if the expression can do with them."""
    gate = {"gate": typed_setting("gate", text, EDIT.source)}
    given = scenario.samples.given
    if scenario.outputs > 1 and not given.is_one_vs_rest and isinstance(gate["gate"].value, str):
        return _with_output(scenario, gate, output)
    try:
        kept = settings_from(inputs=list(given.input_names)) if given.is_truth_table else {}
        samples = build(gate | kept, scenario.origin).samples
    except ScenarioError:
        samples = build(gate, scenario.origin).samples
    return _replacing(scenario, gate | settings_from(inputs=list(samples.input_names)))


def _with_output(scenario: Scenario, gate: Settings, output: int) -> Settings:
    """Replaces one output's targets, and keeps the others."""
    given = scenario.samples.given
    if not suits_a_circuit(given):
        raise ScenarioError(
            EDIT, tr("an expression needs inputs of 0 and 1"), tr("Flip the rows one at a time.")
        )
    column = build({**settings_from(inputs=list(given.input_names)), **gate}, scenario.origin).samples.sides[
        :, 0
    ]
    sides = given.sides.copy()
    sides[:, output] = column[row_of(given.inputs)]
    return _table(scenario, given.inputs, sides)


def with_gallery_gate(scenario: Scenario, text: str, output: int) -> Settings:
    names = numbered("x", len(scenario.samples.given.input_names))
    if scenario.outputs > 1 and len(names) > 1 and not scenario.samples.is_one_vs_rest:
        written = f"{text}(x1, x2)" if text in GATES else text
        return _with_output(scenario, settings_from(gate=written, inputs=list(names)), output)
    return _replacing(scenario, settings_from(gate=text, inputs=list(numbered("x", 2))))


def with_parameters(moment: Moment, output: int, new: Mapping[int, Number]) -> Settings:
    """Sets parameters by their places: the weights, and after them the bias or threshold."""
    scenario = moment.scenario
    if not scenario.traits.free_weights:
        cause = tr("the model {name} has weights that cannot be set one at a time", name=scenario.rule.name)
        raise ScenarioError(EDIT, cause, tr("Try the perceptron."))
    table = list(map(scenario.notation.values_of, moment.neurons))
    for place, value in new.items():
        table[output][place] = value
    texts: list[list[Plain]] = [[in_full(value) for value in row] for row in table]
    plain: dict[str, Plain] = {}
    if min(new) < len(texts[0]) - 1:
        plain["weights"] = [row[:-1] for row in texts] if len(texts) > 1 else texts[0][:-1]
    if len(texts[0]) - 1 in new:
        plain[scenario.bias_key] = [row[-1] for row in texts] if len(texts) > 1 else texts[0][-1]
    return settings_from(**plain)


def with_features(scenario: Scenario, products: Sequence[Product]) -> Settings:
    names = scenario.samples.given.input_names
    if not all(re.fullmatch(r"[^\W\d]\w*", name) for name in names):
        names = numbered("x", len(names))
    return settings_from(features=[product_name(product, names) for product in products])


def refitted(scenario: Scenario, edits: Settings, from_start: bool) -> Settings:
    """Returns the edits, with defaults in place of the lists that were written for the samples as they were."""
    defaults = (
        {"order": "listed"}
        if isinstance(scenario.config.order, tuple) and not _keeps_rows(scenario, edits)
        else {}
    )
    if from_start and not _keeps_columns(scenario, edits):
        weights, bias = scenario.settings.get("weights"), scenario.settings.get(scenario.bias_key)
        if weights and not (isinstance(weights.value, str) and weights.value[:1].isalpha()):
            defaults["weights"] = "zeros"
        if bias and isinstance(bias.value, list):
            defaults[scenario.bias_key] = "0"
    return {**settings_from(**defaults), **edits}


def _keeps_rows(scenario: Scenario, edits: Settings) -> bool:
    table = edits.get("table")
    return len(table.value) == scenario.rows if table else not edits.keys() & {"gate", "inputs"}


def _keeps_columns(scenario: Scenario, edits: Settings) -> bool:
    counts = {"inputs": len(scenario.samples.given.input_names), "features": len(scenario.samples.products)}
    same = all(len(edits[key].value) == counts[key] for key in counts if key in edits)
    return same and not ("gate" in edits and scenario.outputs > 1)


def _is_named_gate(scenario: Scenario, inputs: int) -> bool:
    node = scenario.settings.get("gate")
    gate = gate_named(node) if node and isinstance(node.value, str) else None
    return gate is not None and takes(gate, inputs)


def _replacing(scenario: Scenario, edits: dict[str, Node]) -> Settings:
    return edits | (settings_from(features=[]) if scenario.samples.products else {})


def _table(scenario: Scenario, inputs: Array, sides: Array, names: Sequence[str] | None = None) -> Settings:
    samples = scenario.samples
    check_editable(scenario)
    classes = samples.class_names or tuple(map(str, scenario.conventions.labels))
    negative, positive, *_ = classes
    labels = np.array(["x" if "x" not in (negative, positive) else "-", positive, negative])[sides].tolist()
    if samples.is_one_vs_rest:
        labels = [[classes[place]] for place in sides.argmax(axis=1)]
    ratios = [[cell.as_integer_ratio() for cell in row] for row in inputs.tolist()]  # which hash far faster
    texts = {
        ratio: in_full(cell) for ratio, cell in dict(zip(chain(*ratios), inputs.flat, strict=True)).items()
    }
    cells = [[texts[ratio] for ratio in row] for row in ratios]
    table: list[Plain]
    if not all(re.fullmatch(r"[\w.+/-]+", label) for label in classes):
        # Only in a list of its own is a label such as `<=50K` or `New York` taken whole.
        table = [[" ".join(row), targets] for row, targets in zip(cells, labels, strict=True)]
    elif inputs.size + sides.size <= _MOST_LISTED_CELLS:
        table = [row + targets for row, targets in zip(cells, labels, strict=True)]
    else:
        table = [" ".join(row + targets) for row, targets in zip(cells, labels, strict=True)]
    plain: dict[str, Plain] = {
        "table": table,
        "inputs": list(names or samples.given.input_names),
        "outputs": ["class"] if samples.is_one_vs_rest else list(samples.output_names),
    }
    if samples.class_names:
        plain["classes"] = list(samples.class_names)
    if scenario.conventions.labels[0]:
        plain["labels"] = ["-1", "1"]
    if not samples.given.is_truth_table:
        plain["name"] = derived_name(scenario.name, EDITED)
    return {
        **settings_from(**plain),
        **(with_features(scenario, samples.products) if samples.products else {}),
    }
