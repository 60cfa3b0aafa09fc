"""What is known of a run's finished epochs: their scores, and how the run ends."""

from array import array
from bisect import bisect_right
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from msgspec import Struct

from gate_tui.data.scaling import as_floats
from gate_tui.training.assessment import Assessment
from gate_tui.training.cycles import ALL_NEURONS, Cycles
from gate_tui.training.evaluate import Evaluator
from gate_tui.training.records import Position

Outcome: TypeAlias = Literal["converged", "cycle", "max_epochs", "early_stop", "diverged"]


class Ending(Struct, frozen=True):
    outcome: Outcome
    step: int
    changes_made: int
    epoch: int
    by_neuron: tuple[Outcome, ...]
    earlier_epoch: int | None = (
        None  # that a cycle came back to, or that did best on validation; 0 is the start
    )


class Scores(NamedTuple):
    wrong: float
    loss: float
    kept_wrong: float  # with the pocket's weights
    held_out_wrong: float
    held_out_loss: float


def scores_of(
    evaluator: Evaluator, held_out: Evaluator | None, position: Position, live: Assessment
) -> Scores:
    kept = Assessment(evaluator, position.kept) if position.memory.pockets else live
    unseen = Assessment(held_out, position.kept) if held_out else None
    return Scores(
        live.misclassified,
        live.loss,
        kept.misclassified,
        unseen.misclassified if unseen else 0,
        unseen.loss if unseen else 0,
    )


class EpochLog:
    def __init__(self) -> None:
        # One entry an epoch, from epoch 0.
        self.last_steps = array("q")
        self.updates = array("q")
        self._scores = array("d")
        self._best_epochs = array("q")  # so far, on the held-out rows
        self.endings: list[Ending] = []
        self.cycles = Cycles()

    @property
    def epochs(self) -> int:
        return len(self.updates) - 1

    def scores(self, epoch: int) -> Scores:
        size = len(Scores._fields)
        return Scores(*self._scores[epoch * size : (epoch + 1) * size])

    def history(self, epochs: int) -> dict[str, "np.typing.NDArray[np.float64]"]:
        """Each score over the first epochs, from epoch 0."""
        table = np.array(self._scores[: epochs * len(Scores._fields)]).reshape(epochs, -1)
        return dict(zip(Scores._fields, table.T, strict=True))

    def ending_at(self, position: Position) -> Ending | None:
        """The latest ending reached, unless a change has given the run a new future since."""
        if not self.endings:
            return None
        index = bisect_right(self.endings, position.step, key=lambda ending: ending.step)
        return (
            self.endings[index - 1]
            if index and self.endings[index - 1].changes_made == position.changes_made
            else None
        )

    def record(self, evaluator: Evaluator, held_out: Evaluator | None, position: Position) -> Assessment:
        """Adds the epoch that ends here; at step 0, the start."""
        live = Assessment(evaluator, position.neurons)
        scores = scores_of(evaluator, held_out, position, live)
        self.last_steps.append(position.step)
        self.updates.append(position.epoch_updates)
        self._scores.extend(scores)
        best = (
            self._best_epochs[-1] if self.epochs > 1 else self.epochs
        )  # the untrained start does not compete
        if held_out:
            key = "held_out_wrong" if evaluator.scenario.options.learns_from_mistakes else "held_out_loss"
            best = self.epochs if getattr(scores, key) < getattr(self.scores(best), key) else best
        self._best_epochs.append(best)
        earlier = self.ending_at(position)
        if not earlier or earlier.outcome not in ("converged", "cycle"):
            self.cycles.visit(evaluator.scenario, position, self.epochs)
            if position.step and (ending := self._ending(evaluator, position, live, earlier)):
                self.endings.append(ending)
        return live

    def diverge(self, position: Position) -> None:
        """Records that the step after this position overflows."""
        outcome: Outcome = "diverged"
        ending = Ending(
            outcome, position.step, position.changes_made, position.epoch, (outcome,) * len(position.mistakes)
        )
        if ending not in self.endings[-1:]:
            self.endings.append(ending)

    def up_to(self, position: Position) -> "Ledger":
        """A copy that knows nothing after this position."""
        epochs, copy = position.epoch, EpochLog()
        copy.last_steps, copy.updates, copy._best_epochs = (
            part[:epochs] for part in (self.last_steps, self.updates, self._best_epochs)
        )
        copy._scores = self._scores[: epochs * len(Scores._fields)]
        copy.endings = [ending for ending in self.endings if ending.step <= position.step]
        copy.cycles = self.cycles.up_to(position)
        return copy

    def _ending(
        self, evaluator: Evaluator, position: Position, live: Assessment, earlier: Ending | None
    ) -> Ending | None:
        scenario, epoch, best = evaluator.scenario, position.epoch, self._best_epochs[-1]
        settled = _settled(evaluator, position, live)
        cycle = self.cycles.found.get((position.changes_made, ALL_NEURONS))
        patience = scenario.options.validation and scenario.options.validation.patience
        last = earlier.epoch if earlier else 0
        outcome: Outcome
        earlier_epoch = None
        if all(settled) and not (scenario.options.learns_from_mistakes and position.epoch_updates):
            outcome = "converged"
        elif cycle:
            outcome, earlier_epoch = "cycle", cycle[1]
        elif epoch >= last + scenario.max_epochs:
            outcome = "max_epochs"
        elif patience and epoch >= max(best, last) + patience:
            outcome, earlier_epoch = "early_stop", best
        else:
            return None
        by_neuron: list[Outcome] = [
            "converged"
            if is_settled
            else "cycle"
            if (position.changes_made, output) in self.cycles.found
            else outcome
            for output, is_settled in enumerate(settled)
        ]
        return Ending(outcome, position.step, position.changes_made, epoch, tuple(by_neuron), earlier_epoch)


def _settled(evaluator: Evaluator, position: Position, live: Assessment) -> list[bool]:
    """Whether each output has converged."""
    scenario, memory = evaluator.scenario, position.memory
    if scenario.options.learns_from_mistakes:
        return [
            last < position.epoch and not wrong.any()
            for last, wrong in zip(position.last_mistakes, live.wrong, strict=True)
        ]
    tolerance, rate = scenario.options.tolerance, scenario.conventions_in(position.epoch).rate
    if scenario.model == "mlp":
        return [not live.misclassified and live.loss < tolerance * scenario.rows] * scenario.outputs
    # Measured against the rate and the inputs' sizes, so that tiny steps are not taken for arrival.
    if scenario.model == "adatron":
        return [memory.largest_change <= tolerance * rate] * scenario.outputs
    allowed = float(tolerance * rate) * np.append(evaluator.input_sizes, 1)
    return [
        bool((np.abs(as_floats(np.append(new.weights - old.weights, new.bias - old.bias))) <= allowed).all())
        for old, new in zip(memory.at_epoch_start, position.neurons, strict=True)
    ]
