"""A run's errors and loss, by epoch."""

import numpy as np

from gate_tui.explain.steps import mistakes_are_updates
from gate_tui.figures.terminal.charts import Curve, by_epoch
from gate_tui.i18n import tr
from gate_tui.maths.neuron import Array
from gate_tui.maths.numbers import show
from gate_tui.rules.base import Rule
from gate_tui.scene import Scene
from gate_tui.text.lines import Box, paragraph
from gate_tui.text.theme import Look
from gate_tui.training.timeline import Moment


def scores_by_epoch(moment: Moment) -> dict[str, Array]:
    """From epoch 0, and with the epoch in progress."""
    history = moment.timeline.epoch_log.history(moment.position.epoch)
    if moment.in_mid_epoch:
        return {name: np.append(values, getattr(moment.scores, name)) for name, values in history.items()}
    return dict(history)


def error_curve(scene: Scene, width: int, height: int, look: Look) -> Box:
    moment, scenario, scores = scene.moment, scene.scenario, scores_by_epoch(scene.moment)

    def counts(values: Array, glyph: str, role: str, *names: str, first_epoch: int = 0) -> Curve:
        return Curve(values, glyph, role, names, f"{int(values[-1]):,}" if len(values) else "", first_epoch)

    updates = np.array(moment.timeline.epoch_log.updates[1 : moment.position.epoch])
    updates = np.append(updates, moment.position.epoch_updates) if moment.in_mid_epoch else updates
    curves = [
        counts(
            updates,
            "■",
            "positive",
            tr("updates") if mistakes_are_updates(scenario) else tr("mistakes"),
            first_epoch=1,
        ),
        counts(scores["wrong"], look.cross, "wrong", "rows wrong", "wrong"),
    ]
    if scenario.rule.result_label:
        curves.append(counts(scores["kept_wrong"], "○", "third", tr(scenario.rule.result_label)))
    if scenario.held_out:
        curves.append(counts(scores["held_out_wrong"], "▼", "fourth", "held out"))
    return by_epoch(("Errors per epoch", "Errors"), curves, width, height, look, min(4, scenario.rows))


def loss_curve(scene: Scene, width: int, height: int, look: Look) -> Box:
    scenario, scores = scene.scenario, scores_by_epoch(scene.moment)
    formula = scenario.rule.loss_formula

    def curve(values: Array, glyph: str, role: str, names: tuple[str, ...], digits: int) -> Curve:
        return Curve(values, glyph, role, names, str(show(float(values[-1]), digits)))

    if scenario.held_out:
        # Sums over different numbers of rows could not share an axis.
        titles, text = (
            ("Loss per row, by epoch", "Loss/row"),
            f"The loss is {formula}, divided by the number of rows.",
        )
        curves = [
            curve(scores["loss"] / scenario.rows, "■", "positive", ("training", ""), 2),
            curve(
                scores["held_out_loss"] / len(scenario.held_out.inputs),
                "▼",
                "fourth",
                ("held out", "held"),
                2,
            ),
        ]
    else:
        titles, text = ("Loss per epoch", "Loss"), f"The loss is {formula}, over all rows."
        curves = [curve(scores["loss"], "■", "positive", ("loss", ""), 4)]
    if scenario.rule.loss_formula == Rule.loss_formula:
        text += " A mistake at z = 0 costs nothing, so a loss of 0 does not mean that every row is right."
    caption = paragraph(text, width, look, "quiet") if height >= 8 else []
    box = by_epoch(titles, curves, width, height - len(caption), look)
    return box._replace(lines=[*caption, *box.lines])
