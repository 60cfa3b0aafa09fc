"""Two ways to let neurons learn what one line cannot separate: derived inputs, and a circuit."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, islice

import numpy as np

from gate_tui import limits
from gate_tui.analysis.separability import Clash, Rows, Separable, decide
from gate_tui.data.features import extended
from gate_tui.data.samples import Product, Samples
from gate_tui.maths.neuron import NEGATIVE, POSITIVE, Array

_MOST_CANDIDATES = 5000
_HIGHEST_DEGREE = 4  # for inputs that are not bits
_MOST_COLUMNS, _MOST_BIT_COLUMNS = 20, 70  # exact proofs grow slow with more
_MOST_WORK = 4_000_000  # cells, over all the tables tried
_MOST_PRUNED = 16
_SAMPLED_ROWS = 250


@lru_cache(maxsize=16)
def separating_products(samples: Samples, output: int) -> tuple[Product, ...]:
    """Returns a few products that make the rows separable, with those already there. Empty if none were found.

    Each new one is the simplest that breaks the latest proof of a clash.
    """
    given, sides = samples.given, samples.sides[:, output]
    inputs = given.inputs
    if given.is_truth_table:
        inputs = inputs.astype(int)
    if inputs.shape[1] >= _MOST_COLUMNS:
        return ()
    # What fails on a sample of the rows would fail on them all, and far more slowly.
    stride = 1 if given.is_truth_table else len(inputs) // _SAMPLED_ROWS + 1
    if stride > 1 and _enough_products(samples, inputs[::stride], sides[::stride]) is None:
        return ()
    products = _enough_products(samples, inputs, sides) or []
    for product in products[len(samples.products) :][::-1] if len(products) <= _MOST_PRUNED else ():
        fewer = [other for other in products if other != product]
        if isinstance(decide(Rows(extended(inputs, fewer)), sides), Separable):
            products = fewer
    return tuple(products)


def _enough_products(samples: Samples, inputs: Array, sides: Array) -> list[Product] | None:
    given, products, work = samples.given, list(samples.products), 0
    while isinstance(verdict := decide(Rows(extended(inputs, products)), sides), Clash):
        work += len(inputs) * (inputs.shape[1] + len(products))
        full = len(products) >= limits.FEATURES or (len(products) + 1) * len(inputs) > limits.FEATURE_CELLS
        full |= inputs.shape[1] + len(products) >= (
            _MOST_BIT_COLUMNS if given.is_truth_table else _MOST_COLUMNS
        )
        if full or work > _MOST_WORK or not verdict.exact:
            return None
        rows = list(verdict.rows)
        pulls = np.array(verdict.multipliers) * sides[rows].astype(object)
        clashing = np.array([list(map(Fraction, row)) for row in inputs[rows].tolist()])
        breakers = (
            p for p in _candidates(given) if p not in products and pulls @ clashing[:, list(p)].prod(axis=1)
        )
        if (breaker := next(breakers, None)) is None:
            return None
        products.append(breaker)
    return products


def _candidates(samples: Samples) -> Iterator[Product]:
    columns = range(samples.inputs.shape[1])
    if samples.is_truth_table:  # a bit's square adds nothing
        degrees, choose = range(2, min(len(columns), limits.GATE_INPUTS) + 1), combinations
    else:
        degrees, choose = range(2, _HIGHEST_DEGREE + 1), combinations_with_replacement  # type: ignore[assignment]
    return islice((product for degree in degrees for product in choose(columns, degree)), _MOST_CANDIDATES)


def circuit_for(samples: Samples, wires: tuple[str, ...], outputs: tuple[str, ...]) -> dict[str, str] | None:
    """Finds gates that one neuron each can learn, and that together give a 0/1 table. None if it takes too many."""
    if (
        samples.contradiction
        or not samples.is_truth_table
        or samples.inputs.min() < 0
        or len(wires) > limits.GATE_INPUTS
    ):
        return None
    bits = samples.inputs.astype(bool)
    gates: dict[str, str] = {}

    def add(name: str, expression: str) -> str:
        while name in (*gates, *wires, *outputs):
            name += "_"
        gates[name] = expression
        return name

    for name, sides in zip(outputs, samples.sides.T, strict=True):
        both = ", ".join(wires)
        if (
            len(wires) == 2
            and len(bits) == 4
            and (sides == np.where(bits.sum(axis=1) == 1, POSITIVE, NEGATIVE)).all()
        ):
            gates[name] = f"AND({add('either', f'OR({both})')}, {add('not_both', f'NAND({both})')})"
            continue
        terms = list(islice(_covering_terms(bits, sides, wires), limits.GATE_INPUTS + 1))
        if len(terms) > limits.GATE_INPUTS:
            return None
        if len(terms) > 1:
            gates[name] = f"OR({', '.join([add(f'h{len(gates) + 1}', term) for term in terms])})"
        else:
            gates[name] = terms[0] if terms else f"{wires[0]} AND false"
    return gates if len(gates) <= limits.CIRCUIT_GATES else None


def _covering_terms(bits: Array, sides: Array, wires: tuple[str, ...]) -> Iterator[str]:
    """Yields ANDs that each cover some rows that should be 1, and none that should be 0."""
    left, zeros = sides == POSITIVE, bits[sides == NEGATIVE]
    while left.any():
        row, kept = bits[left.argmax()], list(range(len(wires)))
        for column in range(len(wires)):
            fewer = [other for other in kept if other != column]
            if not (zeros[:, fewer] == row[fewer]).all(axis=1).any():
                kept = fewer
        left = left & ~(bits[:, kept] == row[kept]).all(axis=1)
        yield " AND ".join(wires[c] if row[c] else f"NOT {wires[c]}" for c in kept) or f"{wires[0]} OR true"
