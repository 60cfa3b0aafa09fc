"""A run's errors and loss, by epoch."""

import numpy as np

from gate_tui.figures.figure import Curve, CurveFigure
from gate_tui.i18n import tr, tr_name
from gate_tui.maths.neuron import Array
from gate_tui.maths.numbers import show
from gate_tui.maths.statement import joined
from gate_tui.scene import Scene
from gate_tui.training.timeline import Moment


def error_figure(scene: Scene) -> CurveFigure:
    moment, scenario, scores = scene.moment, scene.scenario, _scores(scene.moment)
    counted = tr("updates") if scenario.mistakes_are_updates else tr("mistakes")
    updates = np.array(moment.timeline.epoch_log.updates[1 : moment.position.epoch])
    updates = np.append(updates, moment.position.epoch_updates) if moment.in_mid_epoch else updates
    curves = [
        _counts(updates, "■", "positive", counted, first_epoch=1),
        _counts(scores["wrong"], "●", "wrong", tr("rows wrong"), tr("wrong")),
    ]
    if scenario.rule.has_own_result:
        curves.append(_counts(scores["kept_wrong"], "○", "third", tr(scenario.rule.result_label)))
    if scenario.held_out:
        curves.append(_counts(scores["held_out_wrong"], "▼", "fourth", tr("held out")))
    return CurveFigure([tr("Errors per epoch"), tr("Errors")], curves, least_count=min(4, scenario.rows))


def loss_figure(scene: Scene) -> CurveFigure:
    scenario, scores, formula = (
        scene.scenario,
        _scores(scene.moment),
        tr_name(scene.scenario.rule.loss_formula),
    )
    if scenario.held_out:  # sums over different numbers of rows could not share an axis
        title = [tr("Loss per row, by epoch"), tr("Loss/row")]
        caption = tr("The loss is {formula}, divided by the number of rows.", formula=formula)
        held_out = scores["held_out_loss"] / len(scenario.held_out.inputs)
        curves = [
            _losses(scores["loss"] / scenario.rows, "■", "positive", tr("training"), "", digits=2),
            _losses(held_out, "▼", "fourth", tr("held out"), tr("held"), digits=2),
        ]
    else:
        title, caption = (
            [tr("Loss per epoch"), tr("Loss")],
            tr("The loss is {formula}, over all rows.", formula=formula),
        )
        curves = [_losses(scores["loss"], "■", "positive", tr("loss"), "", digits=4)]
    return CurveFigure(
        title, curves, caption=joined([caption, scenario.rule.loss_note(scenario.notation)]).strip()
    )


def pinned_figure(scene: Scene) -> CurveFigure:
    """Compares the rows that the pinned run and this one get wrong."""
    assert scene.pinned
    curves = []
    for moment, glyph, role, name in (
        (scene.pinned, "○", "negative", tr("pinned")),
        (scene.moment, "●", "positive", tr("this run")),
    ):
        if ending := moment.ending:
            state = tr(
                "{run} ({outcome}, epoch {n:,}):", run=name, outcome=ending.outcome.word, n=ending.epoch
            )
        else:
            state = tr("{run} (step {n:,}):", run=name, n=moment.number)
        curves.append(_counts(_scores(moment)["kept_wrong"], glyph, role, state))
    return CurveFigure([tr("Rows wrong")], curves, least_count=2)


def _scores(moment: Moment) -> dict[str, Array]:
    """Returns each score from epoch 0, with the epoch in progress."""
    history = moment.timeline.epoch_log.history(moment.position.epoch)
    if moment.in_mid_epoch:
        return {name: np.append(values, getattr(moment.scores, name)) for name, values in history.items()}
    return dict(history)


def _counts(values: Array, glyph: str, role: str, *names: str, first_epoch: int = 0) -> Curve:
    latest = f"{int(values[-1]):,}" if len(values) else "0"
    return Curve(np.arange(len(values)) + first_epoch, values, glyph, role, names, latest)


def _losses(values: Array, glyph: str, role: str, *names: str, digits: int) -> Curve:
    return Curve(np.arange(len(values)), values, glyph, role, names, str(show(float(values[-1]), digits)))
