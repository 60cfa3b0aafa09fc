"""A sheet's mark out of 100.

Most cells of a sheet can be filled by copying, since most steps change nothing. An update cannot, so updates
carry three quarters of the mark.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

_FOR_PREDICTIONS, _FOR_UPDATES = 25, 75
_SHARES = {"right": Fraction(1), "slip": Fraction(1, 2), "failed": Fraction(0)}
_AFTER_ONE_SLIP, _FEWEST_STEPS = 80, 4  # on a shorter sheet, one step is too much of the work to forgive


class StepResult(NamedTuple):
    """How one step went. Whatever follows through from the student's own numbers counts as right."""

    z: str  # as written
    is_predicted: bool  # z and y_pred are right, and no weight is left blank
    # None where the weights rightly stay as they are.
    update: Literal["right", "slip", "failed"] | None
    is_unrelated: bool = False  # z and the new weights are both wrong, and no known slip explains them


def mark_of(steps: Sequence[StepResult]) -> int:
    predictions = Fraction(sum(step.is_predicted for step in steps), len(steps))
    # Answers copied from another sheet follow through well, but do not begin from this one's weights.
    if steps[0].is_unrelated:
        return int(_FOR_PREDICTIONS * predictions)
    updates = [_SHARES[step.update] for step in steps if step.update]
    earned = sum(updates) / len(updates) if updates else predictions
    mark = int(_FOR_PREDICTIONS * predictions + _FOR_UPDATES * earned)
    faults = sum(not step.is_predicted or step.update in ("slip", "failed") for step in steps)
    shows_work = len(steps) >= _FEWEST_STEPS and len({step.z for step in steps}) > 1
    return max(mark, _AFTER_ONE_SLIP) if faults == 1 and shows_work else mark
