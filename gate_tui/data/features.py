"""`features:` adds inputs that are products of the others."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from msgspec.structs import replace

from gate_tui import limits
from gate_tui.data.samples import Product, Samples
from gate_tui.errors import quoted, suggestion
from gate_tui.maths.neuron import Array
from gate_tui.parsing import values
from gate_tui.parsing.node import Node

_SPELLING = str.maketrans(
    {"²": "^2", "³": "^3", "·": "*", "×": "*", "⋅": "*"} | dict(zip("₀₁₂₃₄₅₆₇₈₉", "0123456789", strict=True))
)


def with_listed_products(samples: Samples, node: Node) -> Samples:
    listed, rows = values.items(node, "features", r"[,;]"), len(samples.inputs) + samples.test_rows
    if len(listed) > limits.FEATURES or len(listed) * rows > limits.FEATURE_CELLS:
        raise node.error(
            f"features is over the limit of {limits.FEATURES}, or of {limits.FEATURE_CELLS:,} cells",
            "List fewer.",
        )
    products: list[Product] = []
    for item in listed:
        product = _product(item, samples.input_names)
        if product in products:
            raise item.error(f"features lists {quoted(str(item.value))} twice", "List it once.")
        products.append(product)
    derived = with_products(samples, products)
    if products and np.abs(derived.inputs[:, -len(products) :]).max() > Fraction(10) ** limits.EXPONENT:
        raise node.error(f"a product is over the limit of 1e{limits.EXPONENT}", "Use smaller inputs.")
    return derived


def with_products(samples: Samples, products: Sequence[Product]) -> Samples:
    if not products:
        return samples
    names = [product_name(product, samples.input_names, "·") for product in products]
    return replace(
        samples,
        input_names=(*samples.input_names, *names),
        inputs=extended(samples.inputs, products),
        products=tuple(products),
        underived=samples,
    )


def extended(inputs: Array, products: Sequence[Product]) -> Array:
    """Returns rows of inputs, each followed by its products."""
    return np.column_stack((inputs, *(inputs[:, list(product)].prod(axis=1) for product in products)))


def product_name(product: Product, names: Sequence[str], times: str = "*") -> str:
    powers = {1: "", 2: "²" if times != "*" else "^2"}
    return times.join(
        names[column] + powers.get(power, f"^{power}") for column, power in Counter(product).items()
    )


def _product(node: Node, names: Sequence[str]) -> Product:
    text = values.name(node, "a feature", limits.EXPRESSION_LENGTH).translate(_SPELLING).replace("**", "^")
    # x1, x2 and so on always work, whatever the inputs are called.
    columns = {f"x{column + 1}": column for column in range(len(names))}
    columns |= {name.translate(_SPELLING).lower(): column for column, name in enumerate(names)}
    product: list[int] = []
    for factor in text.split("*"):
        match = re.fullmatch(r"(.*?)(?:\^ ?([1-9]\d?))?", factor.strip())
        name = match[1].strip() if match else factor
        if not match or name.lower() not in columns:
            fix = suggestion(
                name, names, f"Write a product or a power, as in {names[0]}*{names[-1]} or {names[0]}^2."
            )
            raise node.error(f"the feature {quoted(text)} is not a product of inputs", fix)
        product += [columns[name.lower()]] * int(match[2] or 1)
    if not 2 <= len(product) <= limits.GATE_INPUTS:
        raise node.error(
            f"the feature {quoted(text)} has too few or too many factors",
            f"Give it 2 to the limit of {limits.GATE_INPUTS}.",
        )
    return tuple(sorted(product))
