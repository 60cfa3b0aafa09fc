"""Where a circuit's training stands."""

from gate_tui.errors import count
from gate_tui.maths.statement import Statement, listing, say
from gate_tui.training.circuit import Circuit
from gate_tui.training.timeline import Moment


def circuit_standing(circuit: Circuit) -> Statement:
    rows, wrong = circuit.scenario.rows, int(circuit.wrong.sum())
    tally = (
        f"The circuit gets {wrong:,} of {count(rows, 'row')} wrong."
        if wrong
        else f"The circuit gets all {count(rows, 'row')} right."
    )
    if circuit.outcome == "converged":
        return say(f"Every gate has converged. {tally}", role="right")
    if circuit.outcome:
        failed = [
            name
            for name, moment in zip(circuit.names, circuit.moments, strict=True)
            if gate_state(moment) != "learned"
        ]
        return say(f"Not learned: {listing(failed)}. {tally}", role="wrong")
    return say(tally)


def gate_state(moment: Moment) -> str:
    if moment.ending:
        return {"converged": "learned", "cycle": "cycles", "max_epochs": "gave up", "diverged": "diverged"}[
            moment.ending.outcome
        ]
    return f"step {moment.number}" if moment.number else "untrained"
