"""The slips that students make with any single neuron, and the answer that each would give."""

from collections.abc import Iterator

from gate_tui.i18n import to_translate
from gate_tui.maths.neuron import Conventions, Neuron, predict, weighted_sum
from gate_tui.maths.numbers import Number
from gate_tui.rules.quiz import Attempt, Slip

ON_A_RIGHT_ANSWER = Slip(
    to_translate("update on a right answer"), to_translate("a right answer changes nothing")
)
_DEAD_BAND = Slip(
    to_translate("dead band left out"), to_translate("a z inside it always counts as a mistake")
)
_OTHER_TIE_RULE = Slip(to_translate("other tie rule"), to_translate("books differ on the output at a tie"))
NO_UPDATE = Slip(to_translate("no update"), to_translate("this step moves the weights"))
_OTHER_LABELS = Slip(
    to_translate("other labels"), to_translate("the negative class is 0 in some books and -1 in others")
)
_STALE = Slip(to_translate("stale weights"), to_translate("use the weights from the latest update"))
NO_RATE = Slip(to_translate("rate left out"), to_translate("each change is multiplied by η"))
_NO_INPUT = Slip(
    to_translate("input left out"), to_translate("each weight's change is multiplied by its own input")
)
_THRESHOLD_SIGN = Slip(
    to_translate("threshold sign"), to_translate("θ is subtracted from the sum, and moves opposite to a bias")
)
# Each for a bias, and then for a threshold.
_LEFT_OUT = (
    Slip(to_translate("bias left out"), to_translate("z includes it")),
    Slip(to_translate("threshold left out"), to_translate("z subtracts it")),
)
_NOT_UPDATED = (
    Slip(to_translate("bias not updated"), to_translate("it learns like a weight")),
    Slip(to_translate("threshold not updated"), to_translate("it learns like a weight")),
)
_FIXED_UPDATED = (
    Slip(to_translate("fixed bias updated"), to_translate("here it stays as it is")),
    Slip(to_translate("fixed threshold updated"), to_translate("here it stays as it is")),
)


def tie_slip(conventions: Conventions) -> Slip:
    return _DEAD_BAND if conventions.dead_band else _OTHER_TIE_RULE


def z_slips(attempt: Attempt) -> Iterator[tuple[Slip, list[Number]]]:
    weights, uses_threshold = attempt.before.weights, attempt.notation.uses_threshold
    slipped = {_LEFT_OUT[uses_threshold]: Neuron(weights, 0), _STALE: attempt.stale}
    if uses_threshold:
        slipped[_THRESHOLD_SIGN] = Neuron(weights, -attempt.before.bias)
    return (
        (slip, [weighted_sum(neuron, attempt.sample.inputs)]) for slip, neuron in slipped.items() if neuron
    )


def output_slips(attempt: Attempt, z: Number) -> Iterator[tuple[Slip, list[Number]]]:
    conventions = attempt.notation.conventions
    for output in (1, 0, -1):
        if conventions.is_tie(z) and output in conventions.labels:
            yield tie_slip(conventions), [output]
        elif output != 1 and predict(z, attempt.y_true, conventions) != 1:
            yield _OTHER_LABELS, [output]


def update_slips(attempt: Attempt, error: Number, sign_hint: str) -> Iterator[tuple[Slip, Neuron]]:
    if attempt.stale:
        yield _STALE, attempt._replace(before=attempt.stale).moved(error)
    if not error:
        return
    yield Slip(to_translate("error sign reversed"), sign_hint), attempt.moved(-error)
    yield NO_UPDATE, attempt.before
    yield NO_RATE, attempt.moved(error / attempt.notation.conventions.rate)
    yield _NO_INPUT, attempt.moved(error, attempt.sample.inputs * 0 + 1)
    yield from bias_slips(attempt, attempt.moved(error), error)


def bias_slips(attempt: Attempt, right: Neuron, error: Number) -> Iterator[tuple[Slip, Neuron]]:
    """Yields the slips that leave the bias or threshold alone wrong. `right` is the neuron after the update."""
    conventions, uses_threshold, before = (
        attempt.notation.conventions,
        attempt.notation.uses_threshold,
        attempt.before,
    )
    if not conventions.learn_bias:
        yield _FIXED_UPDATED[uses_threshold], Neuron(right.weights, before.bias + conventions.rate * error)
        return
    yield _NOT_UPDATED[uses_threshold], Neuron(right.weights, before.bias)
    if uses_threshold:
        yield _THRESHOLD_SIGN, Neuron(right.weights, 2 * before.bias - right.bias)
