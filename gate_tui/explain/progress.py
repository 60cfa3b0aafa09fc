"""Where a run stands, in the sentences that answer a class's questions."""

import numpy as np

from gate_tui.explain.statements import Statement, listing, point, say
from gate_tui.explain.steps import change_text
from gate_tui.scenario.errors import count
from gate_tui.scenario.model import Scenario
from gate_tui.scenario.samples import DONT_CARE
from gate_tui.training.ledger import Ending
from gate_tui.training.timeline import Moment


def standing(moment: Moment, output: int = 0) -> list[Statement]:
    """Most important first, for a banner that may be cut short."""
    change = [say(change_text(moment.change), role="note")] if moment.change else []
    if ending := moment.ending:
        role = "right" if ending.outcome == "converged" else "wrong"
        return [say(outcome_text(ending, moment), role=role), *_on_the_line(moment, output)]
    if moment.misclassified == 0:
        return [*change, say(_waiting(moment), role="right"), *_on_the_line(moment, output)]
    return [*change, say(_tally(moment)), *notes(moment.scenario)]


def outcome_text(ending: Ending, moment: Moment) -> str:
    if ending.outcome == "converged":
        return f"Converged: epoch {ending.epoch:,} made no update and every row is right."
    if ending.outcome == "cycle":
        earlier = f"as epoch {ending.repeats:,}" if ending.repeats else "as the start"
        return f"Cycle: epoch {ending.epoch:,} ended on the same weights {earlier}; it will never converge."
    if ending.outcome == "diverged":
        return (
            f"Diverged: step {ending.step + 1:,} overflows floating point. "
            "Use a smaller learning_rate or weights, or standardize the inputs."
        )
    now = (
        f"{count(moment.misclassified, 'row')} wrong."
        if moment.misclassified
        else "All rows right; no clean epoch yet."
    )
    return f"Not converged within {count(ending.epoch, 'epoch')} (max_epochs). {now}"


def notes(scenario: Scenario) -> list[Statement]:
    if not scenario.samples.contradiction:
        return []
    first, second, _ = scenario.samples.contradiction
    text = f"Rows {first + 1} and {second + 1} contradict each other: same inputs, different targets."
    return [say(text, role="note")]


def row_name(scenario: Scenario, row: int) -> str:
    """A truth table's rows are known by their bits, others by their number."""
    if scenario.samples.given.is_truth_table and scenario.samples.given.inputs.shape[1] <= 4:
        return point(scenario.samples.given.inputs[row])
    return f"row {row + 1}"


def _waiting(moment: Moment) -> str:
    position = moment.position
    clean = position.epoch + (position.epoch_updates > 0)
    return f"All rows right; waiting for a clean epoch, one with no update: epoch {clean:,}."


def _tally(moment: Moment) -> str:
    wrong, step = moment.misclassified, moment.step
    text = f"{wrong:,} of {count(moment.scenario.rows, 'row')} {'is' if wrong == 1 else 'are'} wrong."
    if step and step.updated and not moment.change and moment.wrong[:, step.row].any():
        text += f" One update was not enough: {row_name(step.scenario, step.row)} is still wrong."
    return text


def _on_the_line(moment: Moment, output: int) -> list[Statement]:
    scenario = moment.scenario
    if moment.wrong[output].any():
        return []
    ties = (moment.judge.signs(moment.neurons[output]) == 0) & (
        scenario.samples.sides[:, output] != DONT_CARE
    )
    rows = np.flatnonzero(ties)
    if not len(rows):
        return []
    label = scenario.label(scenario.samples.sides[rows[0], output])
    names = [row_name(scenario, row) for row in rows[:2]]
    who = listing(names, 2) if len(rows) <= 2 and len("".join(names)) <= 12 else count(len(rows), "row")
    verb = "is" if len(rows) == 1 else "are"
    where = (
        f" on the {'curve' if scenario.samples.products else 'line'}, yet"
        if moment.neurons[output].weights.any()
        else ""
    )
    return [say(f"{who[0].upper()}{who[1:]} {verb}{where} right: the tie rule says z = 0 gives {label}.")]
