"""Holding out rows for validation."""

from fractions import Fraction

import numpy as np
from msgspec.structs import replace

from gate_tui.data.samples import Samples
from gate_tui.errors import SettingError
from gate_tui.i18n import in_every_language
from gate_tui.maths.neuron import Array


def split(samples: Samples, share: Fraction, seed: int) -> tuple[Samples, Samples]:
    """Returns the rows to train on and those held out, each in their listed order, with every class in proportion."""
    rows = len(samples.inputs)
    held = round(share * rows)
    if not 0 < held < rows:
        raise SettingError(
            "validation", f"that holds out {held} of {rows} rows", "Leave at least one on each side."
        )
    shuffled = np.random.RandomState([seed, 0]).permutation(rows)
    by_class = shuffled[
        np.argsort(samples.sides.argmax(axis=1)[shuffled] * 3 + samples.sides[shuffled, 0], kind="stable")
    ]
    is_held = np.zeros(rows, dtype=bool)
    is_held[by_class[(2 * np.arange(held) + 1) * rows // (2 * held)]] = True
    note = in_every_language(
        "Held out {held:,} of {rows:,} rows for validation; row numbers count the rest.", held=held, rows=rows
    )
    training = _kept(samples, ~is_held)
    return replace(training, notes=(*training.notes, note)), _kept(samples, is_held)


def _kept(samples: Samples, rows: Array) -> Samples:
    return replace(
        samples,
        inputs=samples.inputs[rows],
        sides=samples.sides[rows],
        soft_targets=None if samples.soft_targets is None else samples.soft_targets[rows],
        underived=samples.underived and _kept(samples.underived, rows),
    )
