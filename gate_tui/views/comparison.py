"""Runs side by side: a pinned one in the app, and a table of many for `compare`."""

from gate_tui.figures.boundary import boundary
from gate_tui.figures.curves import scores_by_epoch
from gate_tui.figures.terminal.charts import Curve, by_epoch
from gate_tui.i18n import tr
from gate_tui.maths.statement import abridged
from gate_tui.parsing.node import flow_text
from gate_tui.scenario.settings import TRAINING
from gate_tui.scene import Scene
from gate_tui.text.lines import Box
from gate_tui.text.theme import Look
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Moment


def pinned_plot(scene: Scene, width: int, height: int, look: Look) -> Box:
    assert scene.pinned
    other = Scene(scene.pinned, output=min(scene.output, scene.pinned.scenario.outputs - 1))
    return _titled(boundary(other, width, height, look), tr("Pinned"), scene.pinned, scene.scenario)


def current_plot(scene: Scene, width: int, height: int, look: Look) -> Box:
    assert scene.pinned
    return _titled(boundary(scene, width, height, look), tr("This run"), scene.moment, scene.pinned.scenario)


def both_curves(scene: Scene, width: int, height: int, look: Look) -> Box:
    assert scene.pinned
    curves = []
    for moment, glyph, role, name in (
        (scene.pinned, "○", "negative", tr("pinned")),
        (scene.moment, "●", "positive", tr("this run")),
    ):
        wrong = scores_by_epoch(moment)["kept_wrong"]
        if ending := moment.ending:
            state = tr("{outcome}, epoch {n:,}", outcome=ending.outcome, n=ending.epoch)
        else:
            state = tr("step {n:,}", n=moment.number)
        curves.append(Curve(wrong, glyph, role, (f"{name} ({state}):",), f"{int(wrong[-1]):,}"))
    return by_epoch((tr("Rows wrong"),), curves, width, height, look, 2)


def _titled(box: Box, name: str, moment: Moment, other: Scenario) -> Box:
    """Gives the box a title with the settings in which the two runs differ."""
    ours, theirs = _texts(moment.scenario), _texts(other)
    changes = [
        f"{key} {ours[key]}" if len(ours[key]) < 20 else key
        for key in ours
        if ours[key] != theirs.get(key) and key not in ("name", "description")
    ]
    return box._replace(
        title=((name, "title"), (f": {abridged(changes, 2, ', ', 0)}" if changes else "", ""))
    )


def _texts(scenario: Scenario) -> dict[str, str]:
    """Returns each setting's text, without what a change during the run fills in."""
    defaults = {each.key: each.default for each in TRAINING if each.default and each.key != "weights"}
    return defaults | {
        key: flow_text(node, 40)
        for key, node in scenario.settings.items()
        if key not in ("weights", "bias", "threshold", "arithmetic") or node.place != scenario.origin.place
    }
