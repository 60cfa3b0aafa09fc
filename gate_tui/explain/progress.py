"""Where a run stands, in the sentences that answer a class's questions."""

from fractions import Fraction
from itertools import pairwise

import numpy as np

from gate_tui.data.samples import DONT_CARE
from gate_tui.errors import count
from gate_tui.explain.adatron import support_text
from gate_tui.explain.source import how_it_was_read
from gate_tui.explain.steps import change_text, updates_word
from gate_tui.maths.neuron import Neuron
from gate_tui.maths.numbers import show
from gate_tui.maths.statement import Statement, assignment, listing, point, say
from gate_tui.training.epochs import Ending
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Moment

_FLAT = 0.001  # of the loss, over the last tenth of the run


def standing(moment: Moment, output: int = 0) -> list[Statement]:
    """Most important first, for a banner that may be cut short."""
    change = [say(change_text(moment.change), role="note")] if moment.change else []
    scenario, extras = moment.scenario, _of_the_model(moment, output)
    if ending := moment.ending:
        role = "right" if ending.outcome in ("converged", "early_stop") else "wrong"
        return [say(outcome_text(ending, moment), role=role), *extras, *_on_the_line(moment, output)]
    if moment.misclassified == 0:
        return [*change, say(_waiting(moment), role="right"), *extras, *_on_the_line(moment, output)]
    return [*change, say(_tally(moment)), *extras, *contradiction(scenario)]


def outcome_text(ending: Ending, moment: Moment) -> str:
    scenario, earlier = moment.scenario, ending.earlier_epoch
    wrong = "Live weights: " * (scenario.model == "pocket") + f"{count(moment.misclassified, 'row')} wrong."
    match ending.outcome:
        case "converged" if scenario.options.learns_from_mistakes:
            return (
                f"Converged: epoch {ending.epoch:,} made no {updates_word(scenario)} and every row is right."
            )
        case "converged" if scenario.activations:
            return (
                f"Converged in epoch {ending.epoch:,}: every row is right and the loss is within tolerance."
            )
        case "converged":
            return f"Converged: epoch {ending.epoch:,} moved by less than the tolerance. {wrong}"
        case "cycle":
            other = f"epoch {earlier:,}" if earlier else "the start"
            return (
                f"Cycle: epoch {ending.epoch:,} ended on the same weights as {other}; it will never converge."
            )
        case "early_stop":
            return (
                f"Stopped early at epoch {ending.epoch:,}: the held-out rows did best at epoch {earlier:,}."
            )
        case "diverged" if scenario.exact:
            return f"Diverged: by step {ending.step + 1:,} the exact fractions are too long. Use 'arithmetic: float'."
        case "diverged":
            return (
                f"Diverged: step {ending.step + 1:,} overflows floating point. Use a "
                "smaller learning_rate or weights, or standardize the inputs."
            )
    waiting = (
        "All rows right; no clean epoch yet." if scenario.options.learns_from_mistakes else "All rows right."
    )
    return (
        f"Not converged within {count(ending.epoch, 'epoch')} (max_epochs). "
        f"{wrong if moment.misclassified else waiting}"
    )


def kept_weights(moment: Moment) -> str:
    """Names the weights that are the run's result, unless they are simply its last."""
    scenario, ending = moment.scenario, moment.ending
    pocket = "each neuron's own pocket weights" if scenario.outputs > 1 else "the pocket's weights"
    whose = pocket if scenario.model == "pocket" else "the weights"
    if ending and ending.outcome == "early_stop":
        return f"{whose} of epoch {ending.earlier_epoch:,}"
    return whose if scenario.model == "pocket" else ""


def notes(scenario: Scenario) -> list[Statement]:
    return [*how_it_was_read(scenario), *contradiction(scenario)]


def contradiction(scenario: Scenario) -> list[Statement]:
    if not scenario.samples.contradiction:
        return []
    first, second = scenario.samples.contradiction
    return [
        say(
            f"Rows {first + 1} and {second + 1} contradict each other: same inputs, different targets.",
            role="note",
        )
    ]


def row_name(scenario: Scenario, row: int) -> str:
    """A truth table's rows are known by their bits, others by their number."""
    given = scenario.samples.given
    return (
        point(given.inputs[row]) if given.is_truth_table and given.inputs.shape[1] <= 4 else f"row {row + 1}"
    )


def _of_the_model(moment: Moment, output: int) -> list[Statement]:
    """One line on what only some models and options have."""
    scenario, ending, parts = moment.scenario, moment.ending, []
    if scenario.model == "pocket":
        whose = (
            "Each neuron keeps its own pocket; together they"
            if scenario.outputs > 1
            else "The pocket's weights"
        )
        parts.append(f"{whose} get {count(int(moment.scores.kept_wrong), 'row')} wrong.")
    if ending and ending.outcome == "max_epochs" and not scenario.options.learns_from_mistakes:
        parts.append(_trend(moment, ending))
    if scenario.model == "adatron":
        parts.append(support_text(moment, output))
    if scenario.held_out:
        parts.append(_held_out(moment, len(scenario.held_out.inputs)))
    text = " ".join(filter(None, parts))
    return [say(text, role="note")] if text else []


def _held_out(moment: Moment, rows: int) -> str:
    ending, latest = moment.ending, int(moment.scores.held_out_wrong)
    if not ending or ending.outcome != "early_stop":
        return f"Held out: {latest:,} of {rows:,} wrong."
    best = int(moment.timeline.epoch_log.scores(ending.earlier_epoch or 0).held_out_wrong)
    return (
        f"Held out: {best:,} of {rows:,} wrong at epoch {ending.earlier_epoch:,}, "
        f"and {latest:,} at epoch {len(moment.updates_per_epoch):,}."
    )


def _has_twins(layers: tuple[Neuron, ...]) -> bool:
    """Whether a hidden layer's neurons have the same weights in and out, and so get the same updates."""
    tables = (
        np.column_stack((layer.weights, layer.bias, above.weights.T)) for layer, above in pairwise(layers)
    )
    return any(len(table) > 1 and (table == table[0]).all() for table in tables)


def _trend(moment: Moment, ending: Ending) -> str:
    epoch_log, scenario = moment.timeline.epoch_log, moment.scenario
    losses = epoch_log.history(ending.epoch + 1)["loss"]
    first, recent, last = float(losses[0]), losses[ending.epoch * 9 // 10 :], float(losses[-1])
    if not (last <= 2 * first and np.isfinite(recent).all()):
        return "The loss has grown. Lower the learning_rate" + (
            "." if scenario.standardized else ", or standardize."
        )
    if scenario.model == "adatron":
        return ""
    is_stuck = scenario.has_hidden_layer and moment.misclassified > 0
    start = moment.timeline.scenario
    if is_stuck and _has_twins(start.start):
        return "The hidden neurons began alike, so they stay alike. Try 'weights: xavier'."
    lowest, highest = float(recent.min()), float(recent.max())
    if highest - lowest > _FLAT * highest:
        changes = np.diff(recent)
        if (changes <= 0).all():
            return "The loss is still falling."
        if (changes >= 0).all():
            return "The loss is rising."
        return f"The loss goes up and down, lately between {show(lowest, 3)} and {show(highest, 3)}."
    is_drawn = "layers" not in start.settings and any(layer.weights.any() for layer in start.start)
    stuck = " Another seed may do better." * (is_stuck and is_drawn)
    return f"The loss has all but stopped falling, at {show(last, 3)}.{stuck}"


def _waiting(moment: Moment) -> str:
    position, scenario = moment.position, moment.scenario
    if not scenario.options.learns_from_mistakes:
        return (
            "All rows right; it goes on until within tolerance. "
            f"{assignment('Loss', show(moment.assessment.loss, 4))}."
        )
    if moment.wrong.any():
        return "All rows right by the largest z, but some neuron still makes mistakes."
    clean = position.epoch + (position.epoch_updates > 0)
    return (
        f"All rows right; waiting for a clean epoch, one with no {updates_word(scenario)}: epoch {clean:,}."
    )


def _tally(moment: Moment) -> str:
    wrong, step, scenario = moment.misclassified, moment.step, moment.scenario
    text = f"{wrong:,} of {count(scenario.rows, 'row')} {'is' if wrong == 1 else 'are'} wrong."
    if not scenario.options.learns_from_mistakes:
        return f"{text} {assignment('Loss', show(moment.assessment.loss, 4))}."
    if (
        step
        and step.updated
        and not step.batch
        and not moment.change
        and moment.assessment.wrong_rows[step.row]
    ):
        text += f" One update was not enough: {row_name(step.scenario, step.row)} is still wrong."
    return text


def _on_the_line(moment: Moment, output: int) -> list[Statement]:
    scenario = moment.scenario
    if moment.wrong[output].any() or scenario.samples.is_one_vs_rest:
        return []
    rows = np.flatnonzero(
        (moment.assessment.signs[output] == 0) & (scenario.samples.sides[:, output] != DONT_CARE)
    )
    if not len(rows):
        return []
    label = scenario.label(scenario.samples.sides[rows[0], output])
    names = [row_name(scenario, row) for row in rows[:2]]
    who = listing(names, 2) if len(rows) <= 2 and len("".join(names)) <= 12 else count(len(rows), "row")
    shape = "curve" if scenario.samples.products or scenario.has_hidden_layer else "line"
    where = f" on the {shape}, yet" * bool(moment.output_neurons[output].weights.any())
    rule = f"the tie rule says z = {show(Fraction(scenario.cutoff))} gives {label}"
    return [say(f"{who[0].upper()}{who[1:]} {'is' if len(rows) == 1 else 'are'}{where} right: {rule}.")]
