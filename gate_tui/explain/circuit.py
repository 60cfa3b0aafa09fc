"""Where a circuit's training stands."""

from gate_tui.i18n import to_translate, tr
from gate_tui.maths.statement import Statement, listing, n_rows, say
from gate_tui.training.circuit import Circuit
from gate_tui.training.epochs import Outcome
from gate_tui.training.timeline import Moment

_STATES = {
    Outcome.CONVERGED: to_translate("learned"),
    Outcome.CYCLE: to_translate("cycles"),
    Outcome.MAX_EPOCHS: to_translate("gave up"),
    Outcome.DIVERGED: to_translate("diverged"),
}


def circuit_standing(circuit: Circuit) -> Statement:
    rows, wrong = n_rows(circuit.scenario.rows), int(circuit.wrong.sum())
    if wrong:
        tally = tr("The circuit gets {wrong:,} of {rows} wrong.", wrong=wrong, rows=rows)
    else:
        tally = tr("The circuit gets all {rows} right.", rows=rows)
    if circuit.outcome is Outcome.CONVERGED:
        return say(tr("Every gate has converged. {tally}", tally=tally), role="right")
    if circuit.outcome:
        failed = listing([circuit.names[gate] for gate in circuit.failed_gates])
        return say(tr("Not learned: {gates}. {tally}", gates=failed, tally=tally), role="wrong")
    return say(tally)


def gate_state(moment: Moment) -> str:
    if moment.outcome:
        return tr(_STATES[moment.outcome])
    return tr("step {n}", n=moment.number) if moment.number else tr("untrained")
