"""The samples with live predictions, as a table and as bars of z."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache, partial

from rich.cells import cell_len

from gate_tui.explain.steps import input_names, target_text
from gate_tui.figures.palette import row_classes, short_names, swatches
from gate_tui.i18n import tr
from gate_tui.maths.neuron import Neuron, weighted_sum
from gate_tui.maths.notation import pretty, symbols_for
from gate_tui.maths.numbers import Number, show
from gate_tui.maths.statement import Stage
from gate_tui.scene import Scene
from gate_tui.text.lines import Box, Line, Locator, first_that_fits, padded, plain, titled
from gate_tui.text.tables import Column, Grid, position_in, table_lines, tabulated, window
from gate_tui.text.theme import CROSS, Look
from gate_tui.training.assessment import Assessment
from gate_tui.training.order import epoch_rows
from gate_tui.training.scenario import Scenario
from gate_tui.views.spots import RowSpot

_MOST_INPUT_COLUMNS = 24
_NARROWEST_WITH_WORDS = 28
TARGET = "y_true"
_WRITTEN_IN_FULL = 10**7  # larger numbers get an exponent


@lru_cache(maxsize=1024)
def _exact_z(scenario: Scenario, neuron: Neuron, row: int) -> Number:
    z: Number = weighted_sum(neuron, scenario.seen.inputs[row])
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
    is_truth_table = scenario.samples.given.is_truth_table
    kind = tr("Truth table {when}", when=when) if is_truth_table else tr("Samples {when}", when=when)
    rooms = (width - 1 - mark_width(width), width - 3)
    tries = (tabulated(columns, room, look) for room in rooms for columns in _layouts(scene, rows))
    table = next(filter(None, tries), None)
    title = first_that_fits([kind, tr("Table {when}", when=when)], width - 2, look)
    if scenario.outputs > 1 and not (footer or scenario.samples.is_one_vs_rest):
        name = pretty(scenario.samples.output_names[scene.output])
        footer = plain(
            first_that_fits([tr("Output {name}; y for the next", name=name), name], width - 2, look), "quiet"
        )
    return titled(title, marked_rows(scene, rows, table, width, look), footer, row_locator(rows, table))


def _layouts(scene: Scene, rows: list[int]) -> Iterator[list[Column]]:
    """Yields ever narrower choices of columns. A truth table gives up z before any of its inputs."""
    scenario, is_truth_table = scene.scenario, scene.scenario.samples.is_truth_table
    results = cache(partial(_results, scene, rows))
    for inputs, is_whole in _input_columns(scenario, tuple(rows)):
        is_known = is_whole and (is_truth_table or scenario.rows <= 4)  # by their inputs, without numbers
        numbers = [] if is_known and scenario.rows <= 4 else [row_numbers(scene, rows, 2 * is_known)]
        for digits in (4,) if scenario.exact else (4, 2):
            yield [*numbers, *inputs, *results(digits, z_need=int(is_known))]
    yield [row_numbers(scene, rows, 0), *results(2, z_need=1)]


@lru_cache(maxsize=4)
def _input_columns(scenario: Scenario, rows: tuple[int, ...]) -> list[tuple[list[Column], bool]]:
    """Returns ever narrower ways to show the inputs, and whether each shows them all."""
    samples, size, ways = scenario.samples, scenario.inputs.shape[1], []
    symbols = symbols_for("x", min(size, _MOST_INPUT_COLUMNS))
    for names, digits in ((input_names(scenario), 4), (symbols, 4), (symbols, 2)):
        columns = [
            Column(names[c], [_rounded(scenario.inputs[row, c], digits) for row in rows], role="input")
            for c in range(len(symbols))
        ]
        if len(symbols) == size:
            ways.append((columns, True))
    is_plain = samples.is_truth_table and not scenario.scaling
    if is_plain and samples.inputs[list(rows)].min() >= 0:
        bits = ["".join(str(int(cell)) for cell in scenario.inputs[row]) for row in rows]
        ways.append(([Column("x", bits, role="input")], True))
    rest = Column("…", ["…"] * len(rows))
    return ways + [([*columns[:kept], rest], False) for kept in (16, 8, 6, 4, 3, 2, 1) if kept < size]


def z_bars(scene: Scene, width: int, height: int, look: Look) -> Box:
    """Draws each row's z as a bar. Unlike a slice, this is true however many inputs there are."""
    scenario = scene.scenario
    rows, footer = page_of(scene, height - 1)
    title = tr("z of each row {when}", when=scene.when)
    columns = [row_numbers(scene, rows), *_results(scene, rows)]
    table = tabulated(columns, min(30, width - 10), look)
    if table is None:
        return titled(title, [plain(tr("Too narrow for the bars"))])
    wrong = scene.revealed(scene.wrong_rows)
    crosses = {place: (look.marker(CROSS), "wrong") for place, row in enumerate(rows) if wrong[row]}
    pointed, left = [place for place, row in enumerate(rows) if row in scene.bracketed], table.ends[-1] + 3
    lines = [padded(line, left, look) for line in table_lines(table, pointed, crosses)]
    half = (width - left - 3) // 2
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
        below, above = (bar, "") if length and zs[row] < 0 else ("", bar)
        lines[index] += ((" " + below.rjust(half), role), ("│", "frame"), (above, role))
    return titled(title, lines, footer, row_locator(rows, table))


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
    return Column(TARGET, [target_text(scene.scenario, row, scene.output) for row in rows], need=need)


def _results(scene: Scene, rows: list[int], digits: int = 4, z_need: int = 0) -> list[Column]:
    scenario, assessment = scene.scenario, scene.moment.assessment

    def column(heading: str, texts: list[str], until: Stage, least: int = 0, need: int = 0) -> Column:
        cells = ["?" if scene.hides(row, until) else text for row, text in zip(rows, texts, strict=True)]
        return Column(heading, cells, least, need)

    # Beside the class that all the neurons decide, z is only one neuron's.
    names, is_classes = short_names(scenario.samples.output_names, 10), assessment.classes is not None
    heading = f"z({names[scene.output]})" if is_classes else "z"
    zs = column(
        heading, [_rounded(z, digits) for z in _zs(scene, rows)], Stage.Z, 5, z_need or int(is_classes)
    )

    def answers(fit: Assessment) -> list[str]:
        if fit.classes is not None:
            return [names[fit.classes[row]] for row in rows]
        undecided = tr("none") if scenario.conventions.dead_band else tr("tie")
        return [undecided if y is None else str(y) for y in fit.outputs(scene.output, rows)]

    now, before = answers(assessment), answers(scene.assessment_before or assessment)
    changes = [new if old == new else f"{old}→{new}" for old, new in zip(before, now, strict=True)]
    predicted = column("y_pred", changes, Stage.VERDICT, min(7, 2 * max(map(len, now)) + 1))
    if is_classes:
        return [Column(TARGET, [names[scenario.samples.sides[row].argmax()] for row in rows]), zs, predicted]
    alphas = [
        Column("α", [str(scenario.notation.show(alphas[row], min(digits, 3))) for row in rows], need=z_need)
        for alphas in scene.moment.alphas[scene.output :][:1]
    ]
    return [targets(scene, rows), zs, predicted, *alphas]


def mark_width(width: int) -> int:
    """Returns the room to leave after a table's rows, for their marks."""
    return _words_width() if width >= _NARROWEST_WITH_WORDS else 2


def _words_width() -> int:
    return 3 + max(map(cell_len, (tr("wrong"), tr("broke"), tr("fixed"))))


def marked_rows(scene: Scene, rows: list[int], table: Grid | None, width: int, look: Look) -> list[Line]:
    """Marks the rows that any output gets wrong, and those that this step fixed or broke."""
    is_wrong = scene.moment.assessment.wrong_rows
    was_wrong = (scene.assessment_before or scene.moment.assessment).wrong_rows
    marks, has_words = {}, table is not None and table.ends[-1] + _words_width() < width
    for place, row in enumerate(rows):
        if is_wrong[row] and not scene.hides(row, Stage.VERDICT):
            word = tr("wrong") if was_wrong[row] else tr("broke")
            word = word if scene.wrong_rows[row] else _other_output(scene, row, _words_width() - 3)
            marks[place] = (f"{look.marker(CROSS)} {word}" if has_words else look.marker(CROSS), "wrong")
        elif was_wrong[row] and not is_wrong[row] and has_words:
            marks[place] = (f"  {tr('fixed')}", "right")
    return table_lines(table, [place for place, row in enumerate(rows) if row in scene.bracketed], marks)


def _other_output(scene: Scene, row: int, room: int) -> str:
    """Names the output that gets a row wrong, where that is not the one shown."""
    first, *others = (
        scene.scenario.samples.output_names[index] for index in scene.moment.wrong[:, row].nonzero()[0]
    )
    return tr("other") if others or cell_len(first) > room else first


def row_locator(rows: Sequence[int], table: Grid | None) -> Locator:
    def at(column: int, line: int) -> RowSpot | None:
        if table is None or not 0 < line <= len(rows):
            return None
        clicked = table.column_at(column - 1)
        return RowSpot(rows[line - 1], clicked is not None and clicked.heading == TARGET)

    return at
