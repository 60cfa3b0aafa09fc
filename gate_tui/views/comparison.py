"""Runs side by side: a pinned one in the app, and a table of many for `compare`."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from gate_tui.figures.boundary import boundary
from gate_tui.figures.curves import scores_by_epoch
from gate_tui.figures.terminal.charts import Curve, by_epoch
from gate_tui.maths.statement import abridged
from gate_tui.scenario.build import DEFAULTS
from gate_tui.scenario.yaml_text import flow_text
from gate_tui.scene import Scene
from gate_tui.text.lines import Box, Line, framed, plain
from gate_tui.text.tables import Column, tabulated
from gate_tui.text.theme import Look
from gate_tui.training.comparison import Spread, Variant
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Moment

_ROLES = ("positive", "negative", "third", "fourth", "wrong", "note")
_GLYPHS = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def pinned_plot(scene: Scene, width: int, height: int, look: Look) -> Box:
    assert scene.pinned
    other = Scene(scene.pinned, output=min(scene.output, scene.pinned.scenario.outputs - 1))
    return _titled(boundary(other, width, height, look), "Pinned", scene.pinned, scene.scenario)


def current_plot(scene: Scene, width: int, height: int, look: Look) -> Box:
    assert scene.pinned
    return _titled(boundary(scene, width, height, look), "This run", scene.moment, scene.pinned.scenario)


def both_curves(scene: Scene, width: int, height: int, look: Look) -> Box:
    assert scene.pinned
    curves = []
    for moment, glyph, role, name in (
        (scene.pinned, "○", "negative", "pinned"),
        (scene.moment, "●", "positive", "this run"),
    ):
        wrong = scores_by_epoch(moment)["kept_wrong"]
        state = (
            f"{moment.ending.outcome}, epoch {moment.ending.epoch:,}"
            if moment.ending
            else f"step {moment.number:,}"
        )
        curves.append(Curve(wrong, glyph, role, (f"{name} ({state}):",), f"{int(wrong[-1]):,}"))
    return by_epoch(("Rows wrong",), curves, width, height, look, 2)


def _titled(box: Box, name: str, moment: Moment, other: Scenario) -> Box:
    """With the settings in which the two runs differ."""
    ours, theirs = ({**DEFAULTS, **_texts(scenario)} for scenario in (moment.scenario, other))
    changes = [
        f"{key} {ours[key]}" if len(ours[key]) < 20 else key
        for key in ours
        if ours[key] != theirs.get(key) and key not in ("name", "description")
    ]
    return box._replace(title=((name, "title"), (f": {abridged(changes, 2, ', ', 0)}" * bool(changes), "")))


def _texts(scenario: Scenario) -> dict[str, str]:
    """As given, without what a change during the run fills in."""
    return {
        key: flow_text(node, 40)
        for key, node in scenario.settings.items()
        if key not in ("weights", "bias", "threshold", "arithmetic") or node.place != scenario.origin.place
    }


def comparison_lines(variants: Sequence[Variant], width: int, look: Look) -> Iterator[Line]:
    runs = len(variants[0].runs)

    def written(spread: Spread, digits: int, unit: str = "") -> str:
        return (
            f"{spread.mean:,.{digits}f}{unit} ± {spread.deviation:,.{digits}f}"
            if runs > 1
            else f"{spread.mean:,.{digits * bool(unit)}f}{unit}"
        )

    glyphs = [glyph for glyph, _ in zip(cycle(_GLYPHS), variants, strict=False)]
    columns = [
        Column("", glyphs),
        *(Column(key, [variant.settings[key] for variant in variants]) for key in variants[0].settings),
    ]
    if runs > 1:
        columns.append(Column("converged", [f"{variant.converged}/{runs}" for variant in variants]))
    else:
        columns.append(Column("outcome", [variant.runs[0].outcome for variant in variants]))
    columns += [
        Column(name, [written(variant.spread(name), 1) for variant in variants])
        for name in ("epochs", "updates")
    ]
    for heading, name in (("accuracy", "accuracy"), ("held out", "held_out_accuracy")):
        if all(getattr(variant.runs[0], name) is not None for variant in variants):
            spreads = [variant.spread(name) for variant in variants]
            columns.append(
                Column(
                    heading,
                    [written(Spread(100 * mean, 100 * deviation), 1, "%") for mean, deviation in spreads],
                )
            )
    table = tabulated(columns, 10_000, look, most_gap=2)
    assert table
    yield plain(table[0], "strong")
    yield from map(plain, table[1])
    if runs > 1:
        yield plain(f"Mean ± standard deviation over {runs} seeds.", "quiet")
    curves = [
        Curve(100 * variant.mean_errors, glyph, role, (", ".join(variant.settings.values()),))
        for variant, glyph, role in zip(variants, glyphs, cycle(_ROLES), strict=False)
    ]
    height = 12 + len(curves) // 3
    yield from framed(
        by_epoch(("% of rows wrong, by epoch",), curves, width - 2, height, look), width, height + 2, look
    )
