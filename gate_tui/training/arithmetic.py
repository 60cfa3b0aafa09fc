"""Whether a run is exact or in floats."""

import math
from collections.abc import Iterable

from gate_tui import limits
from gate_tui.data.samples import Samples
from gate_tui.maths.numbers import Number
from gate_tui.parsing import values
from gate_tui.scenario.settings import Settings
from gate_tui.scenario.yaml_text import Node
from gate_tui.training.config import Options

ARITHMETICS = ("auto", "exact", "float")


def asks_for_exact(settings: Settings) -> bool:
    return "arithmetic" in settings and values.word(str(settings["arithmetic"].value)) == "exact"


def is_exact(
    node: Node, samples: Samples, options: Options, standardized: bool, numbers: Iterable[Number]
) -> bool:
    asked = values.choice(node, "arithmetic", ARITHMETICS)
    # The other rules, and a decaying rate, make longer fractions with every step.
    stays_short = options.learns_from_mistakes and not options.decay
    if asked == "float" or (
        asked == "auto" and (samples.inputs.size > limits.EXACT_CELLS or not stays_short)
    ):
        return False
    if standardized or options.components:
        obstacle = f"{'standardize' if standardized else 'pca'} takes square roots, which have no exact form"
    elif options.model == "mlp":
        obstacle = "a network's activations have no exact form"
    elif samples.inputs.dtype != object:
        obstacle = f"the data is over the limit of {limits.INPUT_CELLS:,} cells"
    elif not _share_a_small_denominator(
        {number.as_integer_ratio()[1] for number in numbers} | samples.forms.denominators
    ):
        obstacle = f"the numbers' common denominator is over the limit of {limits.DENOMINATOR_DIGITS} digits"
    else:
        return True
    if asked == "exact":
        raise node.error(f"arithmetic cannot be exact: {obstacle}", "Use 'arithmetic: float'.")
    return False


def _share_a_small_denominator(denominators: set[int]) -> bool:
    common, largest = 1, 10**limits.DENOMINATOR_DIGITS
    for denominator in denominators:
        common = math.lcm(common, denominator)
        if common > largest:
            return False
    return True
