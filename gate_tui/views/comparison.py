"""The plots of a pinned run and of this one, titled with how they differ."""

from gate_tui.figures.boundary import boundary_figure
from gate_tui.figures.terminal.draw import draw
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
    other = Scene(
        scene.pinned,
        coming=scene.coming,
        stage=scene.stage,
        output=min(scene.output, scene.pinned.scenario.outputs - 1),
    )
    return _titled(
        draw(boundary_figure(other), width, height, look), tr("Pinned"), scene.pinned, scene.scenario
    )


def current_plot(scene: Scene, width: int, height: int, look: Look) -> Box:
    assert scene.pinned
    return _titled(
        draw(boundary_figure(scene), width, height, look), tr("This run"), scene.moment, scene.pinned.scenario
    )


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
    defaults = {
        each.key: scenario.traits.defaults.get(each.key, each.default)
        for each in TRAINING
        if each.default and each.key != "weights"
    }
    return defaults | {
        key: flow_text(node, 40)
        for key, node in scenario.settings.items()
        if key not in ("weights", "bias", "threshold", "arithmetic") or node.place != scenario.origin.place
    }
