"""Samples that are handed over in Python: lists, arrays and data frames.

Where scikit-learn's checks look for certain words in an error, these have them.
"""

from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gate_tui.data.samples import InputForms
from gate_tui.errors import Place, ScenarioError
from gate_tui.maths.neuron import Array

PLACE = Place("Perceptron")


def checked_table(rows: ArrayLike) -> Array:
    if hasattr(rows, "toarray"):
        raise ScenarioError(PLACE, "X is sparse", "Pass X.toarray().")
    if np.iscomplexobj(given := np.asarray(rows)):
        raise ScenarioError(PLACE, "Complex data not supported", "Give real numbers.")
    try:
        table = np.ascontiguousarray(given, dtype=float)
    except OverflowError:
        raise ScenarioError(PLACE, "X has a number that is too large for a float", "Scale it down.") from None
    if table.ndim != 2:
        fix = "Reshape your data: for one sample, write [[x1, x2]]."
        raise ScenarioError(PLACE, "X must be a table, with one row a sample", fix)
    if not table.size:
        empty = "feature(s)" if len(table) else "sample(s)"
        cause = f"X has 0 {empty} (shape={table.shape}) while a minimum of 1 is required"
        raise ScenarioError(PLACE, cause, "Give it rows of numbers.")
    if not np.isfinite(table).all():
        raise ScenarioError(PLACE, "X has NaN or infinity", "Leave out those rows, or fill them in.")
    return table


def checked_labels(y: ArrayLike | None, rows: int) -> Array:
    if y is None:
        raise ScenarioError(
            PLACE, "it requires y to be passed, but the target y is None", "Give each row's class."
        )
    labels = np.asarray(y)
    if labels.shape != (rows,):
        cause = f"X has {rows} rows, but y has the shape {labels.shape}"
        raise ScenarioError(PLACE, cause, "Give one label a row, in a flat list.")
    return labels


def column_names(rows: ArrayLike) -> tuple[Any, ...]:
    """Returns a data frame's, and none for any other table."""
    return tuple(getattr(rows, "columns", ()))


def exact_forms(table: Array) -> InputForms:
    """Reads each float as the decimal that prints it, so that 0.1 is a tenth."""
    distinct, where = np.unique(table, return_inverse=True)
    ratios = [Decimal(repr(value)).as_integer_ratio() for value in distinct.tolist()]
    fractions, where = (
        np.array([Fraction(*ratio) for ratio in ratios], dtype=object),
        where.reshape(table.shape),
    )
    whole, scale = InputForms(fractions).whole
    return InputForms(fractions[where], (whole[where], scale))
