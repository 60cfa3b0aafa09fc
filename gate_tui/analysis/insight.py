"""Gathers the parts of a moment's analysis that are ready, for a screen that cannot wait."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gate_tui.analysis.diagnosis import Diagnosis, diagnose, failing_output
from gate_tui.analysis.findings import Findings, findings_of
from gate_tui.analysis.fixed_bias import FixedBias, with_fixed_bias
from gate_tui.analysis.margin import Margin
from gate_tui.analysis.remedies import separating_products
from gate_tui.analysis.separability import Clash, Separable
from gate_tui.analysis.weight_space import WeightSpace, weight_space_of
from gate_tui.data.samples import Product
from gate_tui.training.epochs import Outcome
from gate_tui.training.timeline import Moment

Answer = TypeVar("Answer")


class Ask(Protocol):
    def __call__(self, question: Callable[..., Answer], *arguments: Any) -> Answer | None:
        """Returns the answer, or None if it is not ready."""


class Insight(Struct, frozen=True):
    findings: Findings | None = None
    diagnosis: Diagnosis | None = None
    products: tuple[Product, ...] = ()
    is_pending: bool = False
    fixed_bias: FixedBias | None = None  # if the bias is fixed, and a free one would do
    weight_space: WeightSpace | None = None

    @property
    def margin(self) -> Margin | None:
        """The margin through the origin, if the boundary must go there and can; otherwise the usual one."""
        if self.fixed_bias and self.fixed_bias.margin:
            return self.fixed_bias.margin
        return self.findings.margin if self.findings else None


def at_once(question: Callable[..., Answer], *arguments: Any) -> Answer:
    return question(*arguments)


def insight_into(moment: Moment, output: int, ask: Ask = at_once, *, with_proof: bool = True) -> Insight:
    """Asks for the quickest part first, and for the next only when that is ready."""
    scenario, ending = moment.scenario, moment.ending
    findings = ask(findings_of, scenario, output) if with_proof else None
    if with_proof and findings is None:
        return Insight(is_pending=True)
    fixed = diagnosis = None
    is_fixed = scenario.is_straight and not (
        scenario.conventions.learn_bias or scenario.traits.picks_largest_z
    )
    if is_fixed and findings and isinstance(findings.verdict, Separable):
        fixed = ask(with_fixed_bias, scenario, output, moment.output_neurons[output].bias)
        if fixed is None:
            return Insight(is_pending=True)
    if ending and (failing := failing_output(moment, output)) is not None:
        cycled = ending.by_neuron[failing] is Outcome.CYCLE
        # A learned bias is left out of the question, which would otherwise be a new one at every step.
        bias = moment.neurons[failing].bias if is_fixed else None
        diagnosis = ask(
            diagnose, moment.timeline.scenario, moment.position.changes_made, failing, cycled, bias
        )
        if diagnosis is None:
            return Insight(findings, is_pending=True, fixed_bias=fixed)
    clashes = findings is not None and isinstance(findings.verdict, Clash) and not scenario.config.pca
    products = ask(separating_products, scenario.samples, output) if clashes else ()
    return Insight(findings, diagnosis, products or (), products is None, fixed)


def with_weight_space(
    insight: Insight, moment: Moment, output: int, axes: tuple[int, int], ask: Ask
) -> Insight:
    """Adds what the pictures of why it works need, once the rest is ready. Not every rule has them."""
    if insight.is_pending or not moment.scenario.traits.has_plain_neurons:
        return insight
    space = ask(weight_space_of, moment.timeline.scenario, moment.position.changes_made, output, axes)
    return replace(insight, weight_space=space, is_pending=space is None)
