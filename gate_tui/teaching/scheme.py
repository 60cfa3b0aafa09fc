"""A sheet's mark out of 100.

Most cells of a sheet can be filled by copying, since most steps change nothing. An update cannot, so updates
carry three quarters of the mark.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

# None where the weights rightly stay as they are. A jump is to weights that have nothing to do with the last.
Update: TypeAlias = Literal["right", "near", "failed", "jump"] | None

_FOR_PREDICTIONS, _FOR_UPDATES = 25, 75
_SHARES = {"right": Fraction(1), "near": Fraction(1, 2), "failed": Fraction(0), "jump": Fraction(0)}
_AFTER_ONE_SLIP, _FEWEST_STEPS = 80, 4  # on a shorter sheet, one step is too much of the work to forgive


class StepResult(NamedTuple):
    """How one step went. Whatever follows through from the student's own numbers counts as right."""

    z: str  # as written
    is_predicted: bool  # z and y_pred are right
    update: Update

    @property
    def is_faulty(self) -> bool:
        return not self.is_predicted or self.update not in (None, "right")


def mark_of(steps: Sequence[StepResult]) -> int:
    predictions = Fraction(sum(step.is_predicted for step in steps), len(steps))
    if any(step.is_faulty for step in steps) and _looks_made_up(steps):
        return int(_FOR_PREDICTIONS * predictions)
    shares = [_SHARES[step.update] for step in steps if step.update]
    updates = sum(shares) / len(shares) if shares else predictions
    mark = int(_FOR_PREDICTIONS * predictions + _FOR_UPDATES * updates)
    return max(mark, _AFTER_ONE_SLIP) if _has_just_one_slip(steps) else mark


def _looks_made_up(steps: Sequence[StepResult]) -> bool:
    """Answers copied from another sheet follow through well, but do not begin from this one's weights."""
    has_one_z = len(steps) >= _FEWEST_STEPS and bool(steps[0].z) and len({step.z for step in steps}) == 1
    return has_one_z or (steps[0].update == "jump" and not steps[0].is_predicted)


def _has_just_one_slip(steps: Sequence[StepResult]) -> bool:
    """A jump to a known solution is one fault too, but leaves no work to be done."""
    faults = sum(step.is_faulty for step in steps)
    updates = {step.update for step in steps}
    return faults == 1 and len(steps) >= _FEWEST_STEPS and ("jump" not in updates or "right" in updates)
