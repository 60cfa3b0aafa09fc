"""What is known of a run's finished epochs: their counts, and how the run ends."""

from array import array
from bisect import bisect_right
from hashlib import blake2b
from typing import Literal, TypeAlias

from msgspec import Struct

from gate_tui.rules.neuron import Array, Neuron
from gate_tui.scenario.model import Scenario
from gate_tui.training.stepping import Position

Outcome: TypeAlias = Literal["converged", "cycle", "max_epochs", "diverged"]

_ALL_NEURONS = -1


class Ending(Struct, frozen=True):
    outcome: Outcome
    step: int
    phase: int
    epoch: int
    by_neuron: tuple[Outcome, ...]
    repeats: int | None = None  # the epoch that a cycle came back to; 0 is the start


class Ledger:
    def __init__(self, wrong_at_start: int) -> None:
        # One entry an epoch, from epoch 0.
        self.last_steps = array("q", [0])
        self.updates = array("q", [0])
        self.wrong = array("q", [wrong_at_start])
        self.endings: list[Ending] = []
        self._visited: dict[tuple[int, int], dict[bytes, int]] = {}  # by phase and neuron
        self._cycled: dict[tuple[int, int], tuple[int, int]] = {}  # the epoch, and the one it repeats

    @property
    def epochs(self) -> int:
        return len(self.updates) - 1

    def ending_at(self, position: Position) -> Ending | None:
        """The latest ending reached, unless a change has given the run a new future since."""
        index = bisect_right(self.endings, position.step, key=lambda ending: ending.step)
        return self.endings[index - 1] if index and self.endings[index - 1].phase == position.phase else None

    def close_epoch(self, scenario: Scenario, position: Position, wrong: Array) -> None:
        """Records the epoch that ends here. `wrong` is outputs × rows."""
        epoch = position.epoch
        self.last_steps.append(position.step)
        self.updates.append(position.epoch_updates)
        self.wrong.append(int(wrong.any(axis=0).sum()))
        earlier = self.ending_at(position)
        if earlier and earlier.outcome != "max_epochs":
            return
        self.visit(scenario, position, epoch)
        cycle = self._cycled.get((position.phase, _ALL_NEURONS))
        outcome: Outcome
        if not position.epoch_updates and not self.wrong[-1]:
            outcome, cycle = "converged", None
        elif cycle:
            outcome = "cycle"
        elif epoch >= (earlier.epoch if earlier else 0) + scenario.max_epochs:
            outcome = "max_epochs"
        else:
            return
        by_neuron: list[Outcome] = []
        for output, last_mistake in enumerate(position.last_mistakes):
            if outcome == "converged" or (last_mistake < epoch and not wrong[output].any()):
                by_neuron.append("converged")
            else:
                by_neuron.append("cycle" if (position.phase, output) in self._cycled else outcome)
        repeats = cycle[1] if cycle else None
        self.endings.append(Ending(outcome, position.step, position.phase, epoch, tuple(by_neuron), repeats))

    def diverge(self, position: Position) -> None:
        """Records that the step after this position overflows."""
        outcome: Outcome = "diverged"
        ending = Ending(
            outcome, position.step, position.phase, position.epoch, (outcome,) * len(position.neurons)
        )
        if ending not in self.endings[-1:]:
            self.endings.append(ending)

    def visit(self, scenario: Scenario, position: Position, epoch: int) -> None:
        """Notes the weights between two epochs. A repeat proves a cycle only if every epoch is alike."""
        if not scenario.exact or scenario.order == "shuffled":
            return
        prints = [_fingerprint(neuron) for neuron in position.neurons]
        watched = {_ALL_NEURONS: blake2b(b"".join(prints), digest_size=16).digest()}
        # Under `restart` one neuron's mistake cuts the others' epoch short, so none cycles alone.
        if len(prints) > 1 and scenario.order != "restart":
            watched |= dict(enumerate(prints))
        for output, fingerprint in watched.items():
            key = position.phase, output
            if key not in self._cycled:
                first = self._visited.setdefault(key, {}).setdefault(fingerprint, epoch)
                if first != epoch:
                    self._cycled[key] = epoch, first

    def up_to(self, position: Position) -> "Ledger":
        """A copy that knows nothing after this position."""
        epochs, phase = position.epoch, position.phase
        copy = Ledger(0)
        copy.last_steps, copy.updates, copy.wrong = (
            self.last_steps[:epochs],
            self.updates[:epochs],
            self.wrong[:epochs],
        )
        copy.endings = [ending for ending in self.endings if ending.step <= position.step]
        copy._cycled = {
            key: found for key, found in self._cycled.items() if key[0] == phase and found[0] < epochs
        }
        copy._visited = {
            key: {fingerprint: epoch for fingerprint, epoch in visited.items() if epoch < epochs}
            for key, visited in self._visited.items()
            if key[0] == phase
        }
        return copy


def _fingerprint(neuron: Neuron) -> bytes:
    """Stands in for the weights, so that a long run need not keep them all."""
    text = " ".join("{:x}/{:x}".format(*value.as_integer_ratio()) for value in (*neuron.weights, neuron.bias))
    return blake2b(text.encode(), digest_size=16).digest()
