"""A trace or a proof as a document, and a trace as a table for a spreadsheet."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from gate_tui.export.documents import Block, Entry, Heading, Lines, Name, Prose, Table
from gate_tui.maths.neuron import Array
from gate_tui.maths.notation import symbols_for
from gate_tui.maths.statement import Kind, Statement
from gate_tui.training.position import Step
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Timeline

_LEVELS = {Kind.TITLE: 1, Kind.SECTION: 2}


def blocks_of(statements: Iterable[Statement], text: type[Lines | Prose] = Lines) -> Iterator[Block]:
    """Starts a section at each heading, and a block of text after each blank line."""
    for is_text, group in groupby(statements, lambda each: bool(each.clauses) and each.kind not in _LEVELS):
        if is_text:
            yield text(list(group))
        else:
            yield from (Heading(str(each), _LEVELS[each.kind]) for each in group if each.clauses)


def trace_table(scenario: Scenario, steps: range) -> Table:
    """Returns a table with one row for each step and neuron."""
    versions = [version for run in scenario.runs for version in run.versions]
    xs = symbols_for("x", max(version.inputs.shape[1] for version in versions))
    ws = symbols_for(
        scenario.notation.weight_symbol,
        max(neuron.weights.shape[-1] for version in versions for neuron in version.start),
    )
    is_several = len(scenario.runs) > 1 or any(each.hidden_names or each.outputs > 1 for each in versions)

    def rows() -> Iterator[list[Entry]]:
        for step in (
            moment.step for run in scenario.runs for moment in Timeline(run).walk(steps) if moment.step
        ):
            inputs = _filled(step.inputs, len(xs))
            for (name, neuron), answer in zip(
                step.scenario.named_neurons(step.neurons), _answers(step), strict=True
            ):
                where: list[Entry] = [
                    step.number,
                    step.epoch,
                    step.row + 1,
                    *([Name(name)] if is_several else []),
                ]
                yield [
                    *where,
                    *inputs,
                    *answer,
                    *_filled(neuron.weights, len(ws)),
                    scenario.notation.bias_or_threshold(neuron),
                ]

    front = ["step", "epoch", "row", *(["neuron"] if is_several else [])]
    return Table([*front, *xs, "y_true", "z", "y_pred", *ws, scenario.notation.bias_symbol], rows())


def _answers(step: Step) -> Iterator[Sequence[Entry]]:
    """Yields y_true, z and y_pred for each neuron. A hidden one has only its z."""
    for details in step.scenario.rule.step_details(step)[: -len(step.workings)]:
        yield None, details["z"], None
    for output, working in enumerate(step.workings):
        yield (
            (step.scenario.target(step.row, output), working.z, working.y_pred)
            if working
            else (None, None, None)
        )


def _filled(values: Array, size: int) -> list[Entry]:
    return [*values.tolist(), *[None] * (size - len(values))]
