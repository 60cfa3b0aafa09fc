"""Where a run stands, in the sentences that answer a class's questions."""

import numpy as np

from gate_tui.explain.source import how_it_was_read
from gate_tui.explain.steps import change_line, row_name
from gate_tui.i18n import tr, tr_n
from gate_tui.maths.neuron import DONT_CARE
from gate_tui.maths.notation import assignment
from gate_tui.maths.numbers import show
from gate_tui.maths.statement import Statement, joined, listing, n_epochs, n_rows, say
from gate_tui.rules.traits import Convergence
from gate_tui.training.epochs import Ending, Outcome
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Moment

_FLAT = 0.001  # of the loss, over the last tenth of the run


def standing(moment: Moment, output: int = 0, tally: Statement | None = None) -> list[Statement]:
    """Puts the most important first, for a banner that may be cut short. `tally` replaces the count of wrong rows."""
    change, remarks = [change_line(moment.change)] if moment.change else [], _remarks(moment, output)
    if ending := moment.ending:
        if moment.scenario.samples.is_descriptive:
            return [say(outcome_text(ending, moment))]
        is_done = ending.outcome is Outcome.UNTRAINED or (
            ending.outcome is Outcome.MAX_EPOCHS and moment.scenario.traits.convergence is Convergence.NEVER
        )
        is_good = ending.outcome in (Outcome.CONVERGED, Outcome.EARLY_STOP) or (
            is_done and not moment.misclassified
        )
        return [
            say(outcome_text(ending, moment), role="right" if is_good else "wrong"),
            *remarks,
            *_on_the_line(moment, output),
        ]
    if moment.misclassified == 0:
        waiting = say(_waiting(moment), role="right")
        return [*change, *filter(None, [tally]), waiting, *remarks, *_on_the_line(moment, output)]
    return [*change, tally or say(_tally(moment)), *remarks, *contradiction(moment.scenario)]


def outcome_text(ending: Ending, moment: Moment) -> str:
    scenario, epoch, earlier, step = moment.scenario, ending.epoch, ending.earlier_epoch, ending.step + 1
    match ending.outcome:
        case Outcome.CONVERGED if scenario.config.takes_wrong_rows:
            updates = moment.position.updates
            return tr_n(
                "Converged after {n:,} update: no wrong row is left to take.",
                "Converged after {n:,} updates: no wrong row is left to take.",
                updates,
            )
        case Outcome.CONVERGED:
            return scenario.rule.converged_text(epoch, moment.misclassified, scenario.notation)
        case Outcome.CYCLE if earlier:
            return tr(
                "Cycle: epoch {n:,} ended on the same weights as epoch {earlier:,}; it will never converge.",
                n=epoch,
                earlier=earlier,
            )
        case Outcome.CYCLE:
            return tr(
                "Cycle: epoch {n:,} ended on the same weights as the start; it will never converge.", n=epoch
            )
        case Outcome.EARLY_STOP:
            return tr(
                "Stopped early at epoch {n:,}: the held-out rows did best at epoch {best:,}.",
                n=epoch,
                best=earlier,
            )
        case Outcome.UNTRAINED if scenario.samples.is_descriptive:
            return tr("This neuron has no gate to learn. Its table only shows what it gives.")
        case Outcome.UNTRAINED:
            rows = _tally(moment) if moment.misclassified else tr("All rows right.")
            return tr("No training: the weights stay as they are. {rows}", rows=rows)
        case Outcome.DIVERGED if scenario.exact:
            return tr(
                "Diverged: by step {n:,} the exact fractions are too long. Use 'arithmetic: float'.", n=step
            )
        case Outcome.DIVERGED:
            return tr(
                "Diverged: step {n:,} overflows floating point. Use a smaller learning_rate or weights, "
                "or standardize the inputs.",
                n=step,
            )
    if scenario.traits.convergence is Convergence.NEVER:
        return tr(
            "Finished after {epochs} (max_epochs). {rows}", epochs=n_epochs(epoch), rows=_at_the_limit(moment)
        )
    return tr(
        "Not converged within {epochs} (max_epochs). {rows}",
        epochs=n_epochs(epoch),
        rows=_at_the_limit(moment),
    )


def own_outcomes(moment: Moment) -> tuple[Outcome, ...]:
    """Returns each output's outcome, if there are several that learn apart."""
    is_apart = moment.scenario.outputs > 1 and not moment.scenario.traits.outputs_learn_together
    return moment.ending.by_neuron if moment.ending and is_apart else ()


def result_name(moment: Moment) -> str:
    """Names the weights that are the run's result, unless they are simply its last."""
    name, ending = moment.scenario.rule.result_name(moment.scenario.outputs), moment.ending
    if ending and ending.outcome is Outcome.EARLY_STOP:
        return tr(
            "{weights} of epoch {epoch:,}", weights=name or tr("the weights"), epoch=ending.earlier_epoch
        )
    return name


def rule_remark(moment: Moment, output: int) -> str:
    scenario, memory = moment.scenario, moment.position.memory
    result_wrong = int(moment.scores.kept_wrong) if scenario.rule.has_own_result else moment.misclassified
    return scenario.rule.remark(
        moment.assessment, memory, output, scenario.samples.output_names, result_wrong
    )


def notes(scenario: Scenario) -> list[Statement]:
    return [*how_it_was_read(scenario), *contradiction(scenario)]


def contradiction(scenario: Scenario) -> list[Statement]:
    if not scenario.samples.contradiction:
        return []
    first, second = (row + 1 for row in scenario.samples.contradiction)
    return [
        say(
            tr("Rows {a} and {b} contradict each other: same inputs, different targets.", a=first, b=second),
            role="note",
        )
    ]


def _at_the_limit(moment: Moment) -> str:
    if moment.misclassified and moment.scenario.rule.has_own_result:
        return tr("Live weights: {rows} wrong.", rows=n_rows(moment.misclassified))
    if moment.misclassified:
        return tr("{rows} wrong.", rows=n_rows(moment.misclassified))
    if moment.scenario.traits.convergence is Convergence.CLEAN_EPOCH:
        return tr("All rows right; no clean epoch yet.")
    return tr("All rows right.")


def _remarks(moment: Moment, output: int) -> list[Statement]:
    """Gathers into one line what only some rules and options have to say."""
    scenario, ending = moment.scenario, moment.ending
    parts = [rule_remark(moment, output)]
    if ending and ending.outcome is Outcome.MAX_EPOCHS and scenario.traits.watches_loss:
        parts.insert(0, _why_unfinished(moment, ending))
    if scenario.held_out:
        parts.append(_held_out(moment, len(scenario.held_out.inputs)))
    if ending and scenario.samples.test_rows:
        fields = {"wrong": moment.reported.test_wrong, "rows": scenario.samples.test_rows}
        parts.append(tr("Test rows, never trained on: {wrong:,} of {rows:,} wrong.", **fields))
    return [say(joined(filter(None, parts)), role="note")] if any(parts) else []


def _held_out(moment: Moment, rows: int) -> str:
    ending, latest = moment.ending, int(moment.scores.held_out_wrong)
    if not ending or ending.outcome is not Outcome.EARLY_STOP:
        return tr("Held out: {wrong:,} of {rows:,} wrong.", wrong=latest, rows=rows)
    best = int(moment.timeline.epoch_log.scores(ending.earlier_epoch or 0).held_out_wrong)
    fields = {
        "best": best,
        "rows": rows,
        "then": ending.earlier_epoch,
        "latest": latest,
        "now": len(moment.updates_per_epoch),
    }
    return tr(
        "Held out: {best:,} of {rows:,} wrong at epoch {then:,}, and {latest:,} at epoch {now:,}.", **fields
    )


def _why_unfinished(moment: Moment, ending: Ending) -> str:
    losses = moment.timeline.epoch_log.history(ending.epoch + 1)["loss"]
    first, recent, last = float(losses[0]), losses[ending.epoch * 9 // 10 :], float(losses[-1])
    if not (last <= 2 * first and np.isfinite(recent).all()):
        if moment.scenario.config.standardize:
            return tr("The loss has grown. Lower the learning_rate.")
        return tr("The loss has grown. Lower the learning_rate, or standardize.")
    low, high, changes = float(recent.min()), float(recent.max()), np.diff(recent)
    if is_flat := high - low <= _FLAT * high:
        trend = tr("The loss has all but stopped falling, at {loss}.", loss=show(last, 3))
    elif (changes <= 0).all():
        trend = tr("The loss is still falling.")
    elif (changes >= 0).all():
        trend = tr("The loss is rising.")
    else:
        trend = tr(
            "The loss goes up and down, lately between {low} and {high}.",
            low=show(low, 3),
            high=show(high, 3),
        )
    return moment.scenario.rule.why_unfinished(
        trend, is_flat, moment.assessment, moment.timeline.scenario.start
    )


def _loss(moment: Moment) -> str:
    return assignment(tr("Loss"), show(moment.assessment.loss, 4))


def _waiting(moment: Moment) -> str:
    position, scenario = moment.position, moment.scenario
    if scenario.traits.convergence is Convergence.TOLERANCE:
        return tr("All rows right; it goes on until within tolerance. {loss}.", loss=_loss(moment))
    if scenario.traits.convergence is Convergence.NEVER:
        return tr("All rows right, but this rule does not stop for that.")
    if moment.wrong.any():
        return tr("All rows right by the largest z, but some neuron still makes mistakes.")
    clean = position.epoch + 1 if position.epoch_updates else position.epoch
    if scenario.mistakes_are_updates:
        return tr("All rows right; waiting for a clean epoch, one with no update: epoch {n:,}.", n=clean)
    return tr("All rows right; waiting for a clean epoch, one with no mistake: epoch {n:,}.", n=clean)


def _tally(moment: Moment) -> str:
    step, scenario = moment.step, moment.scenario
    tally = tr_n(
        "{n:,} of {rows} is wrong.",
        "{n:,} of {rows} are wrong.",
        moment.misclassified,
        rows=n_rows(scenario.rows),
    )
    if scenario.traits.watches_loss:
        return joined([tally, tr("{words}.", words=_loss(moment))])
    has_updated = step and step.updated and scenario.mistakes_are_updates and not moment.change
    if step and has_updated and moment.assessment.wrong_rows[step.row]:
        return tr(
            "{tally} One update was not enough: {row} is still wrong.",
            tally=tally,
            row=row_name(step.scenario, step.row),
        )
    return tally


def _on_the_line(moment: Moment, output: int) -> list[Statement]:
    """Says why rows whose z is on the boundary count as right."""
    scenario, sides = moment.scenario, moment.scenario.samples.sides[:, output]
    if moment.wrong[output].any() or scenario.samples.is_one_vs_rest:
        return []
    rows = np.flatnonzero((moment.assessment.signs[output] == 0) & (sides != DONT_CARE))
    if not (n := len(rows)):
        return []
    names = [row_name(scenario, row) for row in rows[:2]]
    who = listing(names, 2) if n <= 2 and len("".join(names)) <= 12 else n_rows(n)
    rule = tr(
        "the tie rule says z = {z} gives {label}",
        z=scenario.notation.cutoff,
        label=scenario.conventions.tie_output,
    )
    fields = {"who": who[0].upper() + who[1:], "rule": rule}
    if not (scenario.rule.lines(moment.neurons) or moment.output_neurons)[output].weights.any():
        return [say(tr_n("{who} is right: {rule}.", "{who} are right: {rule}.", n, **fields))]
    fields["shape"] = tr("curve") if scenario.samples.products or not scenario.is_straight else tr("line")
    return [
        say(
            tr_n(
                "{who} is on the {shape}, yet right: {rule}.",
                "{who} are on the {shape}, yet right: {rule}.",
                n,
                **fields,
            )
        )
    ]
