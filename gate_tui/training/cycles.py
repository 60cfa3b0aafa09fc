"""Noticing that an epoch has ended on weights that were seen before."""

from hashlib import blake2b

from gate_tui.maths.neuron import Neuron
from gate_tui.training.position import Position
from gate_tui.training.scenario import Scenario

ALL_NEURONS = -1


def can_prove_a_cycle(scenario: Scenario) -> bool:
    """Weights that come again prove one only if every epoch is alike."""
    config = scenario.config
    is_alike = not (config.order == "shuffled" or config.takes_wrong_rows or config.decay)
    return scenario.traits.can_cycle and scenario.exact and is_alike and scenario.is_straight


class Cycles:
    def __init__(self) -> None:
        # Both by the number of changes made, and the neuron.
        self.found: dict[tuple[int, int], tuple[int, int]] = {}  # the epoch, and the one that it repeats
        self._visited: dict[tuple[int, int], dict[bytes, int]] = {}

    def visit(self, scenario: Scenario, position: Position, epoch: int) -> None:
        """Notes the weights between two epochs."""
        if not can_prove_a_cycle(scenario):
            return
        prints = [_fingerprint(neuron) for neuron in scenario.rule.lines(position.neurons)]
        watched = {ALL_NEURONS: blake2b(b"".join(prints), digest_size=16).digest()}
        # Under `restart` one neuron's mistake cuts the others' epoch short, so none cycles alone.
        if (
            len(prints) > 1
            and scenario.config.order != "restart"
            and not scenario.traits.outputs_learn_together
        ):
            watched |= dict(enumerate(prints))
        for output, fingerprint in watched.items():
            key = position.changes_made, output
            if key not in self.found:
                first = self._visited.setdefault(key, {}).setdefault(fingerprint, epoch)
                if first != epoch:
                    self.found[key] = epoch, first

    def up_to(self, position: Position) -> "Cycles":
        epochs, changes_made, copy = position.epoch, position.changes_made, Cycles()
        copy.found = {
            key: found for key, found in self.found.items() if key[0] == changes_made and found[0] < epochs
        }
        copy._visited = {
            key: {fingerprint: epoch for fingerprint, epoch in visited.items() if epoch < epochs}
            for key, visited in self._visited.items()
            if key[0] == changes_made
        }
        return copy


def _fingerprint(neuron: Neuron) -> bytes:
    """Stands in for the weights, so that a long run need not keep them all."""
    text = " ".join("{:x}/{:x}".format(*value.as_integer_ratio()) for value in (*neuron.weights, neuron.bias))
    return blake2b(text.encode(), digest_size=16).digest()
