"""`train`, `trace` and `analyze`."""

import json
import sys
from collections.abc import Iterator

import click

from gate_tui.analysis.insight import Insight, insight_into
from gate_tui.cli.options import (
    ascii_option,
    braille_option,
    check_reached,
    format_option,
    lang_option,
    opened,
    set_option,
    steps_in,
)
from gate_tui.cli.output import Output
from gate_tui.cli.progress import finished, patiently
from gate_tui.explain.circuit import loose_ends
from gate_tui.explain.progress import notes
from gate_tui.explain.source import how_it_was_read
from gate_tui.export import json_data, report
from gate_tui.export.documents import Prose
from gate_tui.export.traces import blocks_of, trace_table
from gate_tui.training.circuit import Circuit
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Moment, Timeline


@click.command()
@click.argument("scenario")
@set_option
@format_option("text", "json")
@ascii_option
@braille_option
@lang_option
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
@click.option(
    "--steps", "chosen", default="all", metavar="N|A-B", help="Only the first N steps, or those from A to B."
)
@set_option
@format_option("text", "json", "markdown", "latex", "csv")
@ascii_option
@lang_option
def trace(scenario: str, chosen: str, overrides: tuple[str, ...], form: str, ascii: bool) -> None:
    """Print every step's arithmetic."""
    run, output = opened(scenario, overrides), Output(ascii=ascii)
    if (steps := steps_in(chosen)).start > 1:
        check_reached(steps.start, "--steps", (finished(each, until=steps.start) for each in run.runs))
    if form == "text":
        output.statements(report.trace_statements(run, steps))
    elif form == "csv":
        output.asides(notes(run))
        output.document(form, [trace_table(run, steps)])
    elif form != "json":
        output.document(form, blocks_of(report.trace_statements(run, steps)))
    else:
        _print_steps(run, steps)


def _print_steps(run: Scenario, steps: range) -> None:
    # A step at a time, so that a long run needs no more memory than a short one.
    sys.stdout.write('{"steps": [')
    sys.stdout.writelines(
        f"{',' if index else ''}\n{json.dumps(step)}" for index, step in enumerate(_steps(run, steps))
    )
    remarks = "".join(f', "{key}": {json.dumps(value)}' for key, value in json_data.notes_data(run).items())
    sys.stdout.write(f"\n]{remarks}}}\n")


def _steps(scenario: Scenario, steps: range) -> Iterator[dict[str, object]]:
    for run in scenario.runs:
        gate = {"gate": run.samples.output_names[0]} if scenario.gates else {}
        yield from (
            gate | json_data.step_data(moment.step) for moment in Timeline(run).walk(steps) if moment.step
        )


@click.command()
@click.argument("scenario")
@set_option
@format_option("text", "json", "markdown", "latex")
@ascii_option
@lang_option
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
    lines = [
        report.heading(last),
        *how_it_was_read(last),
        *(loose_ends(Circuit.start(root)) if root.gates else ()),
    ]
    for each in found:
        lines += report.analysis(*each, is_one_of_several=len(found) > 1)
    if form == "text":
        Output(ascii=ascii).statements(lines)
    else:
        Output(ascii=ascii).document(form, blocks_of(lines, Prose))


def _insights(*moments: Moment) -> list[tuple[Moment, int, Insight]]:
    return [
        (moment, output, insight_into(moment, output))
        for moment in moments
        for output in range(moment.scenario.outputs)
    ]
