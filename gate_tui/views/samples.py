"""The samples with live predictions, as a table and as bars of z."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache, partial

from gate_tui.explain.steps import target_text
from gate_tui.figures.palette import row_swatches, short_names, swatches, wrong_glyph
from gate_tui.maths.neuron import Neuron, weighted_sum
from gate_tui.maths.numbers import Number, show
from gate_tui.maths.statement import Stage, input_names, subscripted, tidy
from gate_tui.rules.perceptron import predict_unlabelled
from gate_tui.scene import Scene
from gate_tui.text.lines import Box, Line, first_that_fits, plain
from gate_tui.text.tables import Column, position_in, tabulated, window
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
    return [tidy(scenario, z) for z in scene.moment.assessment.z[scene.output, rows].tolist()]


def _rounded(value: Number, digits: int) -> str:
    """Rounding off whole digits would save no room: 181 is shorter than ≈180."""
    whole = len(str(abs(int(value)))) if -_WRITTEN_IN_FULL < value < _WRITTEN_IN_FULL else 0
    return str(show(value, max(digits, whole)))


def sample_table(scene: Scene, width: int, height: int, look: Look) -> Box:
    scenario = scene.scenario
    rows, footer = page_of(scene, height - 1)
    kind = "Truth table" if scenario.samples.given.is_truth_table else "Samples"
    title = plain(first_that_fits([f"{kind} {scene.when}", f"Table {scene.when}"], width - 2, look), "title")
    results = cache(partial(_results, scene, rows))
    numbered = scenario.rows > 4 or not scenario.samples.is_truth_table
    for inputs in _input_columns(scenario, rows):
        is_whole = inputs[-1].heading != "…"
        numbers = row_numbers(scene, rows, int(is_whole and scenario.samples.is_truth_table)) * (
            numbered or not is_whole
        )
        for digits in (4,) if scenario.exact else (4, 2):
            if table := tabulated([*numbers, *inputs, *results(digits)], width - 3, look):
                return Box(title, marked_rows(scene, rows, *table, look), footer)
    table = tabulated([*row_numbers(scene, rows), *results(2)[-2:]], width - 3, look)
    return Box(
        title,
        marked_rows(scene, rows, *table, look) if table else [plain("Too narrow for the table")],
        footer,
    )


def _input_columns(scenario: Scenario, rows: list[int]) -> Iterator[list[Column]]:
    """Ever narrower ways to show the inputs."""
    count = scenario.inputs.shape[1]
    shown = range(min(count, _MOST_INPUT_COLUMNS))
    symbols = [subscripted("x", column) for column in shown]
    for names, digits in ((input_names(scenario), 4), (symbols, 4), (symbols, 2)):
        columns = [
            Column(names[c], [_rounded(scenario.inputs[row, c], digits) for row in rows]) for c in shown
        ]
        if len(shown) == count:
            yield columns
    if (
        scenario.samples.is_truth_table
        and not scenario.scaling
        and not scenario.samples.products
        and scenario.samples.inputs[rows].min() >= 0
    ):
        yield [Column("x", ["".join(str(int(cell)) for cell in scenario.inputs[row]) for row in rows])]
    for kept in (16, 8, 6, 4, 3, 2, 1, 0):
        if kept < count:
            yield [*columns[:kept], Column("…", ["…"] * len(rows))]


def z_bars(scene: Scene, width: int, height: int, look: Look) -> Box:
    """Unlike a slice, this is true however many inputs there are."""
    scenario = scene.scenario
    rows, footer = page_of(scene, height - 1)
    title = plain(f"z of each row {scene.when}", "title")
    table = tabulated([*row_numbers(scene, rows), *_results(scene, rows)], min(30, width - 10), look)
    if table is None:
        return Box(title, [plain("Too narrow for the bars")])
    lines = marked_rows(scene, rows, *table, look)
    half = (width - len(table[0]) - 6) // 2
    zs = {
        row: z - scenario.cutoff
        for row, z in zip(rows, _zs(scene, rows), strict=True)
        if not scene.hides(row, Stage.Z)
    }
    sizes = {row: abs(Fraction(z)) for row, z in zs.items() if show(z).text != "overflow"}
    cutoff = show(Fraction(scenario.cutoff))
    largest = max(sizes.values(), default=0) or 1
    lines[0] += plain("   " + f"z < {cutoff} "[-half:].rjust(half) + "│" + f" z > {cutoff}"[:half], "quiet")
    for index, row in enumerate(rows, 1):
        length = -(-sizes[row] * half // largest) if row in sizes else 0
        bar, role = "■" * length, swatches(scenario)[row_swatches(scenario, scene.output)[row]].role
        left, right = (bar, "") if length and zs[row] < 0 else ("", bar)
        lines[index] += ((" " + left.rjust(half), role), ("│", ""), (right, role))
    return Box(title, lines, footer)


def page_of(scene: Scene, room: int) -> tuple[list[int], Line]:
    """The rows around the current one. Shuffled rows come in this epoch's order, so the next is below."""
    scenario, step = scene.scenario, scene.step
    if scenario.order != "shuffled" or scenario.rows <= room or scene.overlay.is_listed:
        shown = window(scenario.rows, room, scene.row or 0, scene.scroll)
        return list(shown), position_in(shown, scenario.rows, "rows")
    order = epoch_rows(scenario, step.epoch if step else 1)
    shown = window(scenario.rows, room, int((order == scene.row).argmax()), scene.scroll)
    return order[shown.start : shown.stop].tolist(), position_in(shown, scenario.rows, "shuffled: samples")


def row_numbers(scene: Scene, rows: list[int], need: int = 1) -> list[Column]:
    return [Column("#", [str(row + 1) for row in rows], len(str(scene.scenario.rows)), need)]


def _results(scene: Scene, rows: list[int], digits: int = 4) -> list[Column]:
    scenario, assessment = scene.scenario, scene.moment.assessment

    def column(heading: str, texts: list[str], until: Stage, least: int = 0, need: int = 0) -> Column:
        return Column(
            heading,
            ["?" if scene.hides(row, until) else text for row, text in zip(rows, texts, strict=True)],
            least,
            need,
        )

    # Beside the class that all the neurons decide, z is only one neuron's.
    is_shared = assessment.classes is not None
    names = short_names(scenario.samples.output_names, 10)
    heading = f"z({names[scene.output]})" if is_shared else "z"
    zs = column(heading, [_rounded(z, digits) for z in _zs(scene, rows)], Stage.Z, 5, int(is_shared))
    if assessment.classes is not None:
        answers = column("y_pred", [names[assessment.classes[row]] for row in rows], Stage.VERDICT)
        return [Column("y_true", [names[scenario.samples.sides[row].argmax()] for row in rows]), zs, answers]
    outputs = (
        predict_unlabelled(sign, scenario.conventions)
        for sign in assessment.signs[scene.output, rows].tolist()
    )
    columns = [
        Column("y_true", [target_text(scenario, row, scene.output) for row in rows]),
        zs,
        column("y_pred", ["tie" if output is None else str(output) for output in outputs], Stage.VERDICT),
    ]
    if alphas := scene.moment.position.memory.alphas:
        columns.append(
            Column(
                "α", [str(show(tidy(scenario, alphas[scene.output][row]), min(digits, 3))) for row in rows]
            )
        )
    return columns


def marked_rows(scene: Scene, rows: list[int], heading: str, texts: list[str], look: Look) -> list[Line]:
    lines = [plain(f" {heading}", "quiet")]
    for row, text in zip(rows, texts, strict=True):
        wrong = scene.wrong_rows[row] and not scene.hides(row, Stage.VERDICT)
        verdict = (f" {wrong_glyph(look)}", "wrong") if wrong else ("  ", "")
        lines.append((("►", "key") if row in scene.bracketed else (" ", ""), (text, ""), verdict))
    return lines
