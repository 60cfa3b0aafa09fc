"""What is known of a run's finished epochs: their scores, and how the run ends."""

from array import array
from bisect import bisect_right
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from gate_tui.i18n import to_translate, tr
from gate_tui.rules.base import EpochEnd
from gate_tui.training.assessment import Assessment
from gate_tui.training.cycles import ALL_NEURONS, Cycles
from gate_tui.training.evaluate import Evaluator
from gate_tui.training.position import Position


class Outcome(StrEnum):
    """Its value names it in JSON and in a lesson's notes."""

    CONVERGED = to_translate("converged")
    CYCLE = to_translate("cycle")
    MAX_EPOCHS = to_translate("max_epochs")
    EARLY_STOP = to_translate("early_stop")
    DIVERGED = to_translate("diverged")
    UNTRAINED = to_translate("untrained")  # max_epochs is 0

    @property
    def word(self) -> str:
        return tr(self.value)


class Ending(Struct, frozen=True):
    outcome: Outcome
    step: int
    changes_made: int
    epoch: int
    by_neuron: tuple[Outcome, ...]
    # That a cycle came back to, or that did best on validation; 0 is the start.
    earlier_epoch: int | None = None


class Scores(NamedTuple):
    wrong: float
    loss: float
    kept_wrong: float  # with the weights that the rule answers with
    held_out_wrong: float
    held_out_loss: float


def scores_of(
    evaluator: Evaluator, held_out: Evaluator | None, position: Position, live: Assessment
) -> Scores:
    result = evaluator.scenario.rule.result(position.neurons, position.memory)
    kept = live if result is position.neurons else Assessment(evaluator, result)
    unseen = Assessment(held_out, result) if held_out else None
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
        """Returns each score over the first epochs, from epoch 0."""
        table = np.array(self._scores[: epochs * len(Scores._fields)]).reshape(epochs, -1)
        return dict(zip(Scores._fields, table.T, strict=True))

    def ending_at(self, position: Position) -> Ending | None:
        """Returns the latest ending reached, unless a change has given the run a new future since."""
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
        # The untrained start does not compete.
        best = self._best_epochs[-1] if self.epochs > 1 else self.epochs
        if held_out:
            key = "held_out_loss" if evaluator.scenario.traits.watches_loss else "held_out_wrong"
            best = self.epochs if getattr(scores, key) < getattr(self.scores(best), key) else best
        self._best_epochs.append(best)
        earlier = self.ending_at(position)
        if not earlier or earlier.outcome not in (Outcome.CONVERGED, Outcome.CYCLE):
            self.cycles.visit(evaluator.scenario, position, self.epochs)
            if position.step and (ending := self._ending(evaluator, position, live, earlier)):
                self.endings.append(ending)
        return live

    def halt(self, position: Position, outcome: Outcome) -> None:
        """Records that no step can follow this position."""
        by_neuron = (outcome,) * len(position.mistakes)
        ending = Ending(outcome, position.step, position.changes_made, position.epoch, by_neuron)
        if ending not in self.endings[-1:]:
            self.endings.append(ending)

    def up_to(self, position: Position) -> "EpochLog":
        """Returns a copy that knows nothing after this position."""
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
        needs_a_clean_epoch = scenario.needs_a_clean_epoch
        end = EpochEnd(
            began_with=position.at_epoch_start,
            fit=live,
            memory=position.memory,
            had_mistakes=[needs_a_clean_epoch and last == epoch for last in position.last_mistakes],
            input_sizes=lambda: evaluator.input_sizes,
            rate=scenario.conventions_in(epoch).rate,
            tolerance=scenario.config.tolerance,
        )
        converged = scenario.rule.converged(end)
        cycle = self.cycles.found.get((position.changes_made, ALL_NEURONS))
        patience = scenario.config.validation and scenario.config.validation.patience
        last, earlier_epoch = earlier.epoch if earlier else 0, None
        # A mistake on an output that has since been removed still spoils a clean epoch.
        if all(converged) and not (position.epoch_updates and needs_a_clean_epoch):
            outcome = Outcome.CONVERGED
        elif cycle:
            outcome, earlier_epoch = Outcome.CYCLE, cycle[1]
        elif epoch >= last + scenario.config.max_epochs:
            outcome = Outcome.MAX_EPOCHS
        elif patience and epoch >= max(best, last) + patience:
            outcome, earlier_epoch = Outcome.EARLY_STOP, best
        else:
            return None
        cycling = {output for changes, output in self.cycles.found if changes == position.changes_made}
        by_neuron = tuple(
            Outcome.CONVERGED if is_done else Outcome.CYCLE if output in cycling else outcome
            for output, is_done in enumerate(converged)
        )
        return Ending(outcome, position.step, position.changes_made, epoch, by_neuron, earlier_epoch)
