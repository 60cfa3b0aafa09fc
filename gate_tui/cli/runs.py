"""`train`, `trace` and `analyze`."""

import json
import sys
from collections.abc import Iterator

import click

from gate_tui.analysis.insight import Insight, insight_into
from gate_tui.cli.options import ascii_option, braille_option, format_option, opened, set_option
from gate_tui.cli.output import Output
from gate_tui.cli.progress import finished, patiently
from gate_tui.explain.circuit import loose_ends
from gate_tui.explain.progress import notes
from gate_tui.explain.source import how_it_was_read
from gate_tui.export import json_data, report
from gate_tui.export.traces import trace_blocks, trace_table
from gate_tui.training.circuit import Circuit
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Moment, Timeline


@click.command()
@click.argument("scenario")
@set_option
@format_option("text", "json")
@ascii_option
@braille_option
def train(scenario: str, overrides: tuple[str, ...], form: str, ascii: bool, braille: bool) -> None:
    """Run to the end; print the outcome, weights and plots."""
    run, output = opened(scenario, overrides), Output(ascii=ascii, braille=braille)
    if run.gates:
        circuit = Circuit.start(run).finished()
        if form == "json":
            print(json.dumps(json_data.circuit_data(circuit)))
        else:
            output.statements(report.circuit_result(circuit))
            output.lines(report.circuit_plots(circuit, output.width, output.look))
        return
    moment = finished(run)
    if form == "json":
        print(json.dumps(json_data.training_data(moment)))
    else:
        output.statements([report.heading(moment.scenario), *report.result(moment)])
        output.lines(report.training_plots(moment, output.width, output.look))


@click.command()
@click.argument("scenario")
@set_option
@format_option("text", "json", "markdown", "latex", "csv")
@ascii_option
def trace(scenario: str, overrides: tuple[str, ...], form: str, ascii: bool) -> None:
    """Print every step's arithmetic."""
    run, output = opened(scenario, overrides), Output(ascii=ascii)
    if form == "text":
        output.statements(report.trace_statements(run))
    elif form == "csv":
        output.asides(notes(run))
        output.document(form, [trace_table(run)])
    elif form != "json":
        output.document(form, trace_blocks(report.trace_statements(run)))
    else:
        _print_steps(run)


def _print_steps(run: Scenario) -> None:
    # A step at a time, so that a long run needs no more memory than a short one.
    sys.stdout.write('{"steps": [')
    sys.stdout.writelines(
        f"{',' if index else ''}\n{json.dumps(step)}" for index, step in enumerate(_steps(run))
    )
    remarks = "".join(f', "{key}": {json.dumps(value)}' for key, value in json_data.notes_data(run).items())
    sys.stdout.write(f"\n]{remarks}}}\n")


def _steps(scenario: Scenario) -> Iterator[dict[str, object]]:
    for run in scenario.runs:
        gate = {"gate": run.samples.output_names[0]} if scenario.gates else {}
        yield from (gate | json_data.step_data(moment.step) for moment in Timeline(run).walk() if moment.step)


@click.command()
@click.argument("scenario")
@set_option
@format_option("text", "json")
@ascii_option
def analyze(scenario: str, overrides: tuple[str, ...], form: str, ascii: bool) -> None:
    """Prove whether one neuron can learn it."""
    root = opened(scenario, overrides)
    moments = [finished(run) for run in root.wired_runs]
    found = patiently(_insights, *moments)
    last = root if root.gates else moments[0].scenario
    if form == "json":
        outputs = [json_data.analysis_data(*each) for each in found]
        print(json.dumps({"outputs": outputs, **json_data.source_data(last)}))
        return
    output = Output(ascii=ascii)
    output.statements([report.heading(last), *how_it_was_read(last)])
    output.statements(loose_ends(Circuit.start(root)) if root.gates else ())
    for each in found:
        output.statements(report.analysis(*each, is_one_of_several=len(found) > 1))


def _insights(*moments: Moment) -> list[tuple[Moment, int, Insight]]:
    return [
        (moment, output, insight_into(moment, output))
        for moment in moments
        for output in range(moment.scenario.outputs)
    ]
