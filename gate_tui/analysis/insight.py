"""As much of the analysis of a moment as is ready."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from gate_tui.analysis.diagnosis import Diagnosis, diagnose, failing_output
from gate_tui.analysis.findings import Findings, findings_of
from gate_tui.analysis.remedies import separating_products
from gate_tui.analysis.separability import Clash
from gate_tui.scenario.samples import Product
from gate_tui.training.timeline import Moment

Answer = TypeVar("Answer")


class Ask(Protocol):
    def __call__(self, question: Callable[..., Answer], *arguments: Any) -> Answer | None:
        """The answer, or None if it is not ready."""


class Insight(Struct, frozen=True):
    findings: Findings | None = None
    diagnosis: Diagnosis | None = None
    products: tuple[Product, ...] = ()
    is_pending: bool = False


def at_once(question: Callable[..., Answer], *arguments: Any) -> Answer:
    return question(*arguments)


def insight_into(moment: Moment, output: int, ask: Ask = at_once, *, with_proof: bool = True) -> Insight:
    """Asks for the quickest part first, and for the next only when that is ready."""
    scenario, ending = moment.scenario, moment.ending
    findings = ask(findings_of, scenario, output) if with_proof else None
    if with_proof and findings is None:
        return Insight(is_pending=True)
    diagnosis = None
    if ending and (failing := failing_output(moment, output)) is not None:
        cycled = ending.by_neuron[failing] == "cycle"
        diagnosis = ask(diagnose, moment.timeline.scenario, moment.position.phase, failing, cycled)
        if diagnosis is None:
            return Insight(findings, is_pending=True)
    clashes = findings is not None and isinstance(findings.verdict, Clash) and not scenario.options.components
    products = ask(separating_products, scenario.samples, output) if clashes else ()
    return Insight(findings, diagnosis, products or (), products is None)
