"""The samples with live predictions, as a table and as bars of z."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache, partial

from rich.cells import cell_len

from gate_tui.explain.steps import input_names, target_text
from gate_tui.figures.palette import row_classes, short_names, swatches
from gate_tui.i18n import tr
from gate_tui.maths.neuron import Neuron, weighted_sum
from gate_tui.maths.notation import symbols_for
from gate_tui.maths.numbers import Number, show
from gate_tui.maths.statement import Stage
from gate_tui.scene import Scene
from gate_tui.text.lines import Box, Line, first_that_fits, padded, plain, titled
from gate_tui.text.tables import Column, Grid, position_in, table_lines, tabulated, window
from gate_tui.text.theme import Look
from gate_tui.training.order import epoch_rows
from gate_tui.training.scenario import Scenario

_MOST_INPUT_COLUMNS = 24
_WRITTEN_IN_FULL = 10**7  # larger numbers get an exponent


@lru_cache(maxsize=1024)
def _exact_z(scenario: Scenario, neuron: Neuron, row: int) -> Number:
    z: Number = weighted_sum(neuron, scenario.inputs[row])
    return z


def _zs(scene: Scene, rows: list[int]) -> list[Number]:
    scenario = scene.scenario
    if scenario.exact:
        return [_exact_z(scenario, scene.neuron, row) for row in rows]
    return [scenario.notation.tidy(z) for z in scene.moment.assessment.z[scene.output, rows].tolist()]


def _rounded(value: Number, digits: int) -> str:
    """Rounding off whole digits would save no room: 181 is shorter than ≈180."""
    whole = len(str(abs(int(value)))) if -_WRITTEN_IN_FULL < value < _WRITTEN_IN_FULL else 0
    return str(show(value, max(digits, whole)))


def sample_table(scene: Scene, width: int, height: int, look: Look) -> Box:
    scenario, when = scene.scenario, scene.when
    rows, footer = page_of(scene, height - 1)
    kind = (
        tr("Truth table {when}", when=when)
        if scenario.samples.given.is_truth_table
        else tr("Samples {when}", when=when)
    )
    table = next(
        filter(None, (tabulated(columns, width - 3, look) for columns in _layouts(scene, rows))), None
    )
    title = first_that_fits([kind, tr("Table {when}", when=when)], width - 2, look)
    return titled(title, marked_rows(scene, rows, table, look), footer)


def _layouts(scene: Scene, rows: list[int]) -> Iterator[list[Column]]:
    """Yields ever narrower choices of columns."""
    scenario, is_truth_table = scene.scenario, scene.scenario.samples.is_truth_table
    results = cache(partial(_results, scene, rows))
    for inputs, is_whole in _input_columns(scenario, rows):
        # A truth table's rows are known by their bits.
        is_known = is_whole and is_truth_table
        numbers = [] if is_known and scenario.rows <= 4 else [row_numbers(scene, rows, int(is_known))]
        for digits in (4,) if scenario.exact else (4, 2):
            yield [*numbers, *inputs, *results(digits)]
    yield [row_numbers(scene, rows), *results(2)[-2:]]


def _input_columns(scenario: Scenario, rows: list[int]) -> Iterator[tuple[list[Column], bool]]:
    """Yields ever narrower ways to show the inputs, and whether each shows them all."""
    samples, size = scenario.samples, scenario.inputs.shape[1]
    symbols = symbols_for("x", min(size, _MOST_INPUT_COLUMNS))
    for names, digits in ((input_names(scenario), 4), (symbols, 4), (symbols, 2)):
        columns = [
            Column(names[c], [_rounded(scenario.inputs[row, c], digits) for row in rows])
            for c in range(len(symbols))
        ]
        if len(symbols) == size:
            yield columns, True
    if (
        samples.is_truth_table
        and not (scenario.scaling or samples.products)
        and samples.inputs[rows].min() >= 0
    ):
        yield [Column("x", ["".join(str(int(cell)) for cell in scenario.inputs[row]) for row in rows])], True
    for kept in (16, 8, 6, 4, 3, 2, 1, 0):
        if kept < size:
            yield [*columns[:kept], Column("…", ["…"] * len(rows))], False


def z_bars(scene: Scene, width: int, height: int, look: Look) -> Box:
    """Draws each row's z as a bar. Unlike a slice, this is true however many inputs there are."""
    scenario = scene.scenario
    rows, footer = page_of(scene, height - 1)
    title = tr("z of each row {when}", when=scene.when)
    table = tabulated([row_numbers(scene, rows), *_results(scene, rows)], min(30, width - 10), look)
    if table is None:
        return titled(title, [plain(tr("Too narrow for the bars"))])
    lines = [
        padded(line, cell_len(table.heading) + 3, look) for line in marked_rows(scene, rows, table, look)
    ]
    half = (width - len(table.heading) - 6) // 2
    zs = {
        row: z - scenario.conventions.cutoff
        for row, z in zip(rows, _zs(scene, rows), strict=True)
        if not scene.hides(row, Stage.Z)
    }
    sizes = {row: abs(Fraction(z)) for row, z in zs.items() if -math.inf < z < math.inf}
    cutoff = scenario.notation.cutoff
    largest = max(sizes.values(), default=0) or 1
    lines[0] += plain(" " + f"z < {cutoff} "[-half:].rjust(half) + "│" + f" z > {cutoff}"[:half], "quiet")
    for index, row in enumerate(rows, 1):
        length = -(-sizes[row] * half // largest) if row in sizes else 0
        bar, role = "■" * length, swatches(scenario)[row_classes(scenario, scene.output)[row]].role
        left, right = (bar, "") if length and zs[row] < 0 else ("", bar)
        lines[index] += ((" " + left.rjust(half), role), ("│", ""), (right, role))
    return titled(title, lines, footer)


def page_of(scene: Scene, room: int) -> tuple[list[int], Line]:
    """Chooses the rows around the current one. Shuffled rows come in this epoch's order, so the next is below."""
    scenario, step = scene.scenario, scene.step
    if scenario.config.order != "shuffled" or scenario.rows <= room or scene.overlay.is_listed:
        shown = window(scenario.rows, room, scene.row or 0, scene.scroll)
        return list(shown), position_in(shown, scenario.rows, tr("rows"))
    order = epoch_rows(scenario, step.epoch if step else 1)
    shown = window(scenario.rows, room, int((order == scene.row).argmax()), scene.scroll)
    return order[shown.start : shown.stop].tolist(), position_in(
        shown, scenario.rows, tr("shuffled: samples")
    )


def row_numbers(scene: Scene, rows: list[int], need: int = 1) -> Column:
    return Column("#", [str(row + 1) for row in rows], len(str(scene.scenario.rows)), need)


def targets(scene: Scene, rows: list[int], need: int = 0) -> Column:
    return Column("y_true", [target_text(scene.scenario, row, scene.output) for row in rows], need=need)


def _results(scene: Scene, rows: list[int], digits: int = 4) -> list[Column]:
    scenario, assessment = scene.scenario, scene.moment.assessment

    def column(heading: str, texts: list[str], until: Stage, least: int = 0, need: int = 0) -> Column:
        cells = ["?" if scene.hides(row, until) else text for row, text in zip(rows, texts, strict=True)]
        return Column(heading, cells, least, need)

    # Beside the class that all the neurons decide, z is only one neuron's.
    is_shared = assessment.classes is not None
    names = short_names(scenario.samples.output_names, 10)
    heading = f"z({names[scene.output]})" if is_shared else "z"
    zs = column(heading, [_rounded(z, digits) for z in _zs(scene, rows)], Stage.Z, 5, int(is_shared))
    if assessment.classes is not None:
        answers = column("y_pred", [names[assessment.classes[row]] for row in rows], Stage.VERDICT)
        return [Column("y_true", [names[scenario.samples.sides[row].argmax()] for row in rows]), zs, answers]
    outputs = [
        tr("tie") if output is None else str(output) for output in assessment.outputs(scene.output, rows)
    ]
    alphas = [
        Column("α", [str(scenario.notation.show(alphas[row], min(digits, 3))) for row in rows])
        for alphas in scene.moment.alphas[scene.output :][:1]
    ]
    return [targets(scene, rows), zs, column("y_pred", outputs, Stage.VERDICT), *alphas]


def marked_rows(scene: Scene, rows: list[int], table: Grid | None, look: Look) -> list[Line]:
    pointed = [place for place, row in enumerate(rows) if row in scene.bracketed]
    crossed = [
        place
        for place, row in enumerate(rows)
        if scene.wrong_rows[row] and not scene.hides(row, Stage.VERDICT)
    ]
    return table_lines(table, look, pointed, crossed)
