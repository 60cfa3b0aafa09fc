"""`compare` and `predict`."""

import json
import math
from collections.abc import Iterator
from itertools import product

import click

from gate_tui import limits
from gate_tui.cli.many_seeds import summaries
from gate_tui.cli.options import ascii_option, braille_option, format_option, lang_option, opened, set_option
from gate_tui.cli.output import Output
from gate_tui.cli.progress import finished
from gate_tui.errors import Place, ScenarioError
from gate_tui.explain.circuit import loose_ends
from gate_tui.explain.probe import probed
from gate_tui.explain.progress import notes, outcome_text, result_name
from gate_tui.export import json_data, report
from gate_tui.export.comparison import comparison_lines
from gate_tui.i18n import tr
from gate_tui.maths.statement import Statement, n_rows, say
from gate_tui.parsing.node import Node, Settings, flow_text
from gate_tui.scenario.build import reseeded, seeds_from
from gate_tui.scenario.changes import restarted
from gate_tui.scenario.overrides import alternatives, assignments, model_takes
from gate_tui.scenario.settings import RULE_KEYS, SETTINGS, is_ruled_out
from gate_tui.session.files import Files
from gate_tui.session.typed_points import point_of
from gate_tui.training.circuit import Circuit
from gate_tui.training.comparison import Variant
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Moment

_MOST_VARIANTS = 35


@click.command()
@click.argument("scenario")
@click.option("--vary", "varied", multiple=True, metavar="KEY=A,B,C", help="Values to try. Repeatable.")
@click.option(
    "--runs", type=click.IntRange(1, limits.RUNS), default=1, show_default=True, help="Seeds for each."
)
@set_option
@format_option("text", "json")
@ascii_option
@braille_option
@lang_option
def compare(
    scenario: str,
    varied: tuple[str, ...],
    runs: int,
    overrides: tuple[str, ...],
    form: str,
    ascii: bool,
    braille: bool,
) -> None:
    """Train under several settings or seeds, and tabulate the results."""
    if not varied and runs == 1:
        raise click.UsageError("Give --vary KEY=A,B,C to compare settings, or --runs N to compare seeds.")
    given, options = assignments(overrides), dict(map(alternatives, varied))
    # These go only to the variants that take them. A key that none takes is left in, to be refused.
    own = {key for key in RULE_KEYS if any(model_takes(model, key) for model in options.get("model", ()))}
    own |= {key for key, each in SETTINGS.items() if each.goes_with and each.goes_with[0] in options}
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

    combinations = [dict(zip(options, nodes, strict=True)) for nodes in product(*options.values())]

    def takes(edits: Settings, key: str) -> bool:
        is_of_the_model = "model" not in edits or model_takes(edits["model"], key)
        is_for_none = all(is_ruled_out(key, each) for each in combinations)
        return is_of_the_model and (is_for_none or not is_ruled_out(key, edits))

    def variant_of(edits: Settings) -> Scenario:
        edits = {
            key: node
            for key, node in {**given, **edits}.items()
            if (takes(edits, key) if key in own else key in edits)
        }
        return Files().open(scenario, {**shared, **edits}) if root.changes else restarted(root, 0, edits)

    def seeded(edits: Settings) -> Iterator[Scenario]:
        seeds = seeds_from(first := variant_of(edits), runs)
        if not first.changes:
            return reseeded(first, seeds)
        # Each change holds the seed too, so the whole scenario is read again.
        return (variant_of({**edits, "seed": Node(str(seed), Place("--runs"))}) for seed in seeds)

    # Building each now refuses a bad value before any training.
    for edits in combinations:
        variant_of(edits)
    variants: list[Variant] = []
    for edits in combinations:
        texts = {key: flow_text(node) for key, node in edits.items()}
        label = f"run {len(variants) + 1} of {len(combinations)}, " if varied else ""
        variants.append(Variant(texts, summaries(seeded(edits), runs, label)))
    if form == "json":
        print(
            json.dumps(
                {"variants": list(map(json_data.variant_data, variants)), **json_data.notes_data(root)}
            )
        )
        return
    output = Output(ascii=ascii, braille=braille)
    output.statements([say(root.title, role="title"), *notes(root)])
    output.lines(comparison_lines(variants, output.width, output.look))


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
@lang_option
def predict(
    scenario: str, points: tuple[str, ...], overrides: tuple[str, ...], form: str, ascii: bool
) -> None:
    """Train, then work out the answer for new points."""
    root = opened(scenario, overrides)
    # A run that does not train never reaches its later changes.
    last = next((version for version in root.versions if not version.trains), root.versions[-1])
    given = [point_of(text, last, "--at") for text in points]
    if root.gates and any(cell not in (0, 1) for point in given for cell in point):
        raise ScenarioError(Place("--at"), "a circuit's inputs are bits", "Write 0 or 1 for each.")
    moments = tuple(map(finished, root.runs))
    circuit = Circuit(root, moments) if root.gates else None
    # For each point: every run that answers, with the inputs that it gets.
    asked = [circuit.gate_inputs(point) if circuit else [(moments[0], point)] for point in given]
    if form == "json":
        predictions = [
            json_data.prediction_data(last, point, runs) for point, runs in zip(given, asked, strict=True)
        ]
        outcome = (circuit or moments[0]).outcome
        remarks = json_data.circuit_notes(circuit) if circuit else json_data.notes_data(last)
        print(json.dumps({"outcome": outcome, "predictions": predictions, **remarks}))
        return
    lines = [report.heading(last), *notes(last), *(loose_ends(circuit) if circuit else _ended(moments[0]))]
    for runs in asked:
        lines.append(say())
        for moment, inputs in runs:
            lines += [say(moment.scenario.name, role="key")] if circuit else []
            lines += probed(moment.scenario, moment.reported.neurons, inputs)
    Output(ascii=ascii).statements(lines)


def _ended(moment: Moment) -> Iterator[Statement]:
    assert moment.ending
    yield say(outcome_text(moment.ending, moment))
    if weights := result_name(moment):
        rows = n_rows(moment.reported.misclassified)
        yield say(tr("Predicting with {weights}, which get {rows} wrong.", weights=weights, rows=rows))
