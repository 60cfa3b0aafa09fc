"""`compare` and `predict`."""

import json
import math
from fractions import Fraction
from itertools import product
from typing import Any

import click
import numpy as np

from gate_tui import limits
from gate_tui.cli.options import ascii_option, braille_option, format_option, opened, set_option
from gate_tui.cli.output import Output
from gate_tui.cli.progress import finished
from gate_tui.errors import Place, ScenarioError, count
from gate_tui.explain.probe import predicted, probed
from gate_tui.explain.progress import kept_weights, notes, outcome_text
from gate_tui.export import json_data, report
from gate_tui.maths.neuron import Array
from gate_tui.maths.statement import Statement, say
from gate_tui.parsing import values
from gate_tui.scenario.changes import restarted
from gate_tui.scenario.settings import MODEL_KEYS, Settings, alternatives, assignments
from gate_tui.scenario.yaml_text import Node, flow_text
from gate_tui.session.edits import point_of
from gate_tui.session.files import Files
from gate_tui.training.comparison import Variant, summary_of
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Moment
from gate_tui.views.comparison import comparison_lines

_MOST_VARIANTS, _MOST_RUNS = 35, 1000


@click.command()
@click.argument("scenario")
@click.option(
    "--vary", "varied", multiple=True, required=True, metavar="KEY=A,B,C", help="Values to try. Repeatable."
)
@click.option(
    "--runs", type=click.IntRange(1, _MOST_RUNS), default=1, show_default=True, help="Seeds for each."
)
@set_option
@format_option("text", "json")
@ascii_option
@braille_option
def compare(
    scenario: str,
    varied: tuple[str, ...],
    runs: int,
    overrides: tuple[str, ...],
    form: str,
    ascii: bool,
    braille: bool,
) -> None:
    """Train under several settings, and tabulate the results."""
    given, options = assignments(overrides), dict(map(alternatives, varied))
    # A key that no model takes is left in, to be refused.
    own = {key for key in MODEL_KEYS if any(_takes(model, key) for model in options.get("model", ()))}
    shared = {key: node for key, node in given.items() if key not in own}
    root = Files().open(scenario, shared)
    if len(options) < len(varied) or math.prod(map(len, options.values())) > _MOST_VARIANTS:
        raise ScenarioError(
            Place("--vary"),
            f"give each key once, within the limit of {_MOST_VARIANTS} combinations",
            "Vary less.",
        )
    if root.gates:
        raise ScenarioError(
            root.origin.place, "a circuit's gates have runs of their own", "Compare one gate."
        )

    def variant_of(edits: Settings) -> Scenario:
        edits = {
            key: node
            for key, node in {**given, **edits}.items()
            if (_takes(edits["model"], key) if key in own else key in edits)
        }
        return Files().open(scenario, {**shared, **edits}) if root.changes else restarted(root, 0, edits)

    combinations = [dict(zip(options, nodes, strict=True)) for nodes in product(*options.values())]
    seeds = [
        variant_of(edits).seed for edits in combinations
    ]  # so that a bad value is refused before any training
    variants: list[Variant] = []
    for edits, first in zip(combinations, seeds, strict=True):
        texts = {key: flow_text(node) for key, node in edits.items()}
        seeded = [
            {"seed": Node(str((first + run) % (limits.SEED + 1)), Place("--runs"))} for run in range(runs)
        ]
        label = f"run {len(variants) + 1} of {len(combinations)}, "
        variants.append(
            Variant(texts, [summary_of(finished(variant_of(edits | seed), label)) for seed in seeded])
        )
    if form == "json":
        print(
            json.dumps(
                {"variants": list(map(json_data.variant_data, variants)), **json_data.notes_data(root)}
            )
        )
        return
    output = Output(ascii=ascii, braille=braille)
    output.statements([say(root.name, role="title"), *notes(root)])
    output.lines(comparison_lines(variants, output.width, output.look))


def _takes(model: Node, key: str) -> bool:
    return values.word(str(model.value)) in MODEL_KEYS[key]


@click.command()
@click.argument("scenario")
@click.option(
    "--at",
    "points",
    multiple=True,
    required=True,
    metavar="X1,X2",
    help="A point, in the data's own units. Repeatable.",
)
@set_option
@format_option("text", "json")
@ascii_option
def predict(
    scenario: str, points: tuple[str, ...], overrides: tuple[str, ...], form: str, ascii: bool
) -> None:
    """Train, then work out the answer for new points."""
    root = opened(scenario, overrides)
    last = root.changes[-1].scenario if root.changes else root
    given = [point_of(text, last, "--at") for text in points]
    if root.gates and any(cell not in (0, 1) for point in given for cell in point):
        raise ScenarioError(Place("--at"), "a circuit's inputs are bits", "Write 0 or 1 for each.")
    moments = [finished(run) for run in root.gates or (root,)]
    answers = [_answered(root, moments, point) for point in given]
    if form == "json":
        outcomes = [moment.ending.outcome for moment in moments if moment.ending]
        outcome = next((each for each in outcomes if each != "converged"), "converged")
        print(
            json.dumps(
                {
                    "outcome": outcome,
                    "predictions": [data for data, _ in answers],
                    **json_data.notes_data(last),
                }
            )
        )
        return
    ended = [] if root.gates else _ended(moments[0])
    Output(ascii=ascii).statements(
        [
            report.heading(last),
            *notes(last),
            *ended,
            *(line for _, lines in answers for line in (say(), *lines)),
        ]
    )


def _ended(moment: Moment) -> list[Statement]:
    assert moment.ending
    lines = [say(outcome_text(moment.ending, moment))]
    if kept := kept_weights(moment):
        lines.append(
            say(f"Predicting with {kept}, which get {count(moment.reported.misclassified, 'row')} wrong.")
        )
    return lines


def _answered(root: Scenario, moments: list[Moment], point: Array) -> tuple[dict[str, Any], list[Statement]]:
    """A circuit's gates answer in turn, each from the wires before it."""
    signals = dict(zip(root.samples.input_names, point, strict=False))
    data: dict[str, Any] = {
        "at": [json_data.json_number(cell) for cell in point],
        "class": None,
        "neurons": [],
    }
    lines: list[Statement] = []
    for moment in moments:
        scenario, neurons = moment.scenario, moment.reported.neurons
        if root.gates and not all(wire in signals for wire in scenario.samples.input_names):
            continue  # fed by a gate that was undecided
        given = np.array([signals[wire] for wire in scenario.samples.input_names]) if root.gates else point
        prediction = predicted(scenario, neurons, given)
        names = scenario.samples.output_names
        data["neurons"] += [
            {"name": name, "z": json_data.json_number(z), "output": output}
            for name, z, output in zip(names, prediction.zs, prediction.outputs, strict=True)
        ]
        data["class"] = (
            prediction.label if not root.gates or names == root.samples.output_names else data["class"]
        )
        lines += [say(scenario.name, role="key")] * bool(root.gates) + probed(scenario, neurons, given)
        if root.gates and prediction.outputs[0] is not None:
            signals[names[0]] = Fraction(prediction.outputs[0] == 1)
    return data, lines
