"""What `compare` prints: a table of its variants, and their error curves or one variant's histograms."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice

import numpy as np

from gate_tui.figures.figure import Curve, CurveFigure
from gate_tui.figures.histograms import histograms_of
from gate_tui.figures.terminal.draw import draw
from gate_tui.i18n import tr
from gate_tui.text.lines import Line, framed, plain, text_of
from gate_tui.text.tables import Column, tabulated
from gate_tui.text.theme import Look
from gate_tui.training.comparison import Variant

_ROLES = ("positive", "negative", "third", "fourth", "wrong", "note")


_GLYPHS = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def comparison_lines(variants: Sequence[Variant], width: int, look: Look) -> Iterator[Line]:
    runs = len(variants[0].runs)

    def column(heading: str, field: str, scale: int = 1, unit: str = "") -> Column:
        form = "{:,.1f}{unit} ± {:,.1f}" if runs > 1 else "{:,.1f}{unit}" if unit else "{:,.0f}"
        spreads = (variant.spread(field) for variant in variants)
        return Column(
            heading, [form.format(scale * mean, scale * deviation, unit=unit) for mean, deviation in spreads]
        )

    glyphs = list(islice(cycle(_GLYPHS), len(variants)))
    columns = [
        *([Column("", glyphs)] if variants[0].settings else []),
        *(Column(key, [each.settings[key] for each in variants]) for key in variants[0].settings),
    ]
    if runs > 1:
        columns.append(Column(tr("converged"), [f"{variant.converged}/{runs}" for variant in variants]))
    else:
        columns.append(Column(tr("outcome"), [variant.runs[0].outcome.word for variant in variants]))
    columns += [
        column(tr("epochs"), "epochs"),
        column(
            tr("updates") if all(each.runs[0].mistakes_are_updates for each in variants) else tr("mistakes"),
            "updates",
        ),
        column(tr("accuracy"), "accuracy", 100, "%"),
    ]
    if all(variant.has("held_out_accuracy") for variant in variants):
        columns.append(column(tr("held out"), "held_out_accuracy", 100, "%"))
    if all(variant.has("test_accuracy") for variant in variants):
        columns.append(column(tr("on test rows"), "test_accuracy", 100, "%"))
    table = tabulated(columns, 10_000, look, most_gap=2)
    assert table
    yield plain(text_of(table.heading), "strong")
    yield from table.rows
    if runs > 1:
        yield plain(tr("Mean ± standard deviation over {n:,} seeds.", n=runs), "quiet")
    if runs > 1 and len(variants) == 1:
        for histogram in histograms_of(variants[0].runs):
            box = draw(histogram, width - 2, 0, look)
            yield from framed(box, width, len(box.lines) + 2, look)
    if variants[0].settings:
        yield from _error_curves(variants, glyphs, width, look)


def _error_curves(variants: Sequence[Variant], glyphs: list[str], width: int, look: Look) -> list[Line]:
    curves = [
        Curve(
            np.arange(len(errors := variant.mean_errors)),
            100 * errors,
            glyph,
            role,
            [", ".join(variant.settings.values())],
        )
        for variant, glyph, role in zip(variants, glyphs, cycle(_ROLES), strict=False)
    ]
    figure, height = CurveFigure([tr("% of rows wrong, by epoch")], curves), 12 + len(curves) // 3
    return framed(draw(figure, width - 2, height, look), width, height + 2, look)
