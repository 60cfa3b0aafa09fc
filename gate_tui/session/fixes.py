"""The two fixes for rows that no line separates, as jobs that wait for the analysis."""

from collections.abc import Callable, Generator, Iterator
from typing import Any

from gate_tui.analysis.diagnosis import failing_output
from gate_tui.analysis.findings import findings_of
from gate_tui.analysis.remedies import separating_products
from gate_tui.analysis.separability import Clash
from gate_tui.errors import ScenarioError
from gate_tui.explain.proof import products_text
from gate_tui.i18n import tr
from gate_tui.scenario.goals import SmallCircuit
from gate_tui.session import edits
from gate_tui.session.analyst import Answer
from gate_tui.session.circuit_edits import working_circuit
from gate_tui.session.session import Session
from gate_tui.training.titles import WITH_PRODUCTS, derived_name

_PATIENCE_SECONDS = 0.002


def add_products(session: Session) -> None:
    session.begin(_fixing(session, _adding_products))


def make_circuit(session: Session) -> None:
    session.begin(_fixing(session, _making_a_circuit))


def _fixing(session: Session, fix: Callable[[Session, int], Iterator[None]]) -> Iterator[None]:
    if session.circuit:
        session.tell(tr("This is a circuit already."))
        return
    scenario, shown = session.scenario, session.scene.output
    failing = failing_output(session.moment, shown)
    output = shown if failing is None else failing
    findings = yield from _awaiting(session, findings_of, scenario, output)
    obstacles = (
        (not isinstance(findings.verdict, Clash), tr("There is nothing to fix: the rows are separable.")),
        (scenario.samples.contradiction, tr("Nothing can separate rows that contradict each other.")),
        (scenario.config.pca, tr("Turn pca off first.")),
    )
    if obstacle := next((text for applies, text in obstacles if applies), None):
        session.tell(obstacle)
        return
    try:
        yield from fix(session, output)
    except ScenarioError as error:
        session.tell(error.sentence, "wrong")


def _adding_products(session: Session, output: int) -> Iterator[None]:
    scenario = session.scenario
    products = yield from _awaiting(session, separating_products, scenario.samples, output)
    if not products:
        session.tell(tr("It would take too many products to make these rows separable."))
        return
    name = derived_name(scenario.name, WITH_PRODUCTS)
    session.restart(
        edits.refitted(
            session.root, {**edits.with_features(scenario, products), **edits.settings_from(name=name)}, True
        )
    )
    session.output = output
    added = products_text(scenario, products[len(scenario.samples.products) :], 4)
    session.tell(
        tr(
            "Added {added} as input: now the boundary can bend. {Step} trains; u undoes.",
            added=added,
            **session.keys_in_notices,
        )
    )


def _making_a_circuit(session: Session, output: int) -> Iterator[None]:
    yield
    if session.task and isinstance(session.lesson.goal, SmallCircuit) and not session.task.is_solved:
        session.tell(tr("The task is to build the circuit yourself."))
    elif circuit := working_circuit(session.scenario):
        session.rebuild(circuit)
    else:
        session.tell(tr("This table needs too many gates."))


def _awaiting(
    session: Session, question: Callable[..., Answer], *arguments: Any
) -> Generator[None, None, Answer]:
    while (answer := session.analyst.ask(question, *arguments)) is None:
        session.analyst.wait(_PATIENCE_SECONDS)
        yield
    return answer
