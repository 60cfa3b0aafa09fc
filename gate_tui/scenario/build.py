"""Validates settings into a Scenario."""

import math
from fractions import Fraction
from pathlib import PurePath
from typing import get_args

import numpy as np
from msgspec.structs import replace

from gate_tui.numerals import Number
from gate_tui.rules.neuron import Array, AtZero, Conventions, Neuron, Update
from gate_tui.scenario import limits, values
from gate_tui.scenario.datasets import data_samples
from gate_tui.scenario.document import Node
from gate_tui.scenario.errors import Place, ScenarioError, quoted
from gate_tui.scenario.gates import gate_samples
from gate_tui.scenario.keys import SAMPLE_KEYS, SOURCES, Settings
from gate_tui.scenario.model import NamedOrder, Notation, Scenario
from gate_tui.scenario.samples import Samples
from gate_tui.scenario.starts import starting_biases, starting_weights
from gate_tui.scenario.tables import table_samples

VERSION = 1
DEFAULTS = {
    "version": str(VERSION),
    "model": "perceptron",
    "learning_rate": "0.1",
    "weights": "zeros",
    "learn_bias": "true",
    "at_zero": "positive",
    "update": "error",
    "order": "listed",
    "max_epochs": "100",
    "seed": "0",
    "arithmetic": "auto",
    "standardize": "false",
    "notation": "terms",
}
CHOICES: dict[str, tuple[str, ...]] = {
    "model": ("perceptron",),
    "at_zero": get_args(AtZero),
    "update": get_args(Update),
    "order": get_args(NamedOrder),
    "arithmetic": ("auto", "exact", "float"),
    "notation": get_args(Notation),
}
_READERS = {"gate": gate_samples, "table": table_samples, "data": data_samples}


def build(written: Settings, source: str, like: Scenario | None = None) -> Scenario:
    """The scenario without its `changes`. `like` lends its samples if they are unchanged."""
    settings = {key: Node(text, Place(source)) for key, text in DEFAULTS.items()} | dict(written)
    if values.number(settings["version"], "version") != VERSION:
        raise settings["version"].error(
            f"this program reads scenarios of version {VERSION} only", "Upgrade gate-tui, or remove the line."
        )
    values.choice(settings["model"], "model", CHOICES["model"])
    seed = values.whole(settings["seed"], "seed", 0, limits.SEED)
    max_epochs = values.whole(settings["max_epochs"], "max_epochs", 1, limits.MAX_EPOCHS)
    standardized = values.flag(settings["standardize"], "standardize")
    if like and any(written.get(key) is not like.settings.get(key) for key in SAMPLE_KEYS):
        like = None
    samples = like.samples if like else _samples(settings, source)
    conventions = _conventions(settings, samples)
    weights = starting_weights(
        settings["weights"], (len(samples.output_names), len(samples.input_names)), seed
    )
    biases = starting_biases(settings, len(weights))
    exact = _is_exact(
        settings["arithmetic"], samples, standardized, [conventions.rate, *biases, *weights.flat]
    )
    if not exact:
        conventions = replace(conventions, rate=float(conventions.rate))
        weights, biases = weights.astype(float), [float(bias) for bias in biases]
    same_inputs = like and (like.exact, like.standardized) == (exact, standardized)
    return Scenario(
        settings=written,
        source=source,
        name=_text(settings, "name", limits.NAME_LENGTH) or samples.title or _name_from(source, written),
        description=_text(settings, "description", limits.DESCRIPTION_LENGTH),
        samples=samples,
        inputs=like.inputs if like and same_inputs else _fed_inputs(samples.inputs, exact, standardized),
        exact=exact,
        standardized=standardized,
        conventions=conventions,
        start=tuple(map(Neuron, weights, biases)),
        uses_threshold="threshold" in settings,
        order=_order(settings["order"], len(samples.inputs)),
        max_epochs=max_epochs,
        seed=seed,
        notation=values.choice(settings["notation"], "notation", get_args(Notation)),
    )


def _text(settings: Settings, key: str, longest: int) -> str:
    node = settings.get(key)
    return values.name(node, key, longest) if node and node.value else ""


def _name_from(source: str, settings: Settings) -> str:
    """The file's name, unless the samples are no longer the file's."""
    if next(settings[key] for key in SOURCES if key in settings).place.source != source:
        return "Custom table"
    return values.name(
        Node(PurePath(source).stem[: limits.NAME_LENGTH].strip() or "Table", Place(source)), "name"
    )


def _samples(settings: Settings, source: str) -> Samples:
    given = [key for key in settings if key in SOURCES]
    if not given:
        raise ScenarioError(
            Place(source), "there are no samples", "Add 'gate: OR', a `table` or 'data: iris'."
        )
    if len(given) > 1:
        raise settings[given[1]].error(f"both {given[0]} and {given[1]} give samples", "Keep one of the two.")
    return _READERS[given[0]](settings)


def _conventions(settings: Settings, samples: Samples) -> Conventions:
    rate = values.number(settings["learning_rate"], "learning_rate")
    if rate <= 0:
        raise settings["learning_rate"].error("learning_rate must be above 0", "Try 0.1.")
    labels = (-1, 1) if samples.bipolar else (0, 1)
    if node := settings.get("labels"):
        given = [values.number(item, "a label") for item in values.items(node, "labels", r"[,;/\s]+")]
        if given not in ([0, 1], [-1, 1]):
            raise node.error(
                "these labels are not supported", "Write [0, 1] or [-1, 1], the negative class first."
            )
        labels = (int(given[0]), 1)
    return Conventions(
        rate,
        labels,
        values.choice(settings["at_zero"], "at_zero", get_args(AtZero)),
        values.choice(settings["update"], "update", get_args(Update)),
        values.flag(settings["learn_bias"], "learn_bias"),
    )


def _order(node: Node, rows: int) -> NamedOrder | tuple[int, ...]:
    if isinstance(node.value, str) and not node.value[:1].isdigit():
        order: NamedOrder = values.choice(node, "order", get_args(NamedOrder))
        return order
    listed = tuple(values.whole(item, "a row in order", 1, rows) - 1 for item in values.items(node, "order"))
    if not listed:
        raise node.error("order lists no rows", "List row numbers from 1, as in [4, 3, 2, 1].")
    return listed


def _is_exact(node: Node, samples: Samples, standardized: bool, numbers: list[Number]) -> bool:
    asked = values.choice(node, "arithmetic", CHOICES["arithmetic"])
    if asked == "float" or (asked == "auto" and samples.inputs.size > limits.EXACT_CELLS):
        return False
    denominators = {number.as_integer_ratio()[1] for number in numbers} | samples.denominators
    if standardized:
        obstacle = "standardize takes square roots, which have no exact form"
    elif not _share_a_small_denominator(denominators):
        obstacle = f"the numbers' common denominator is over the limit of {limits.DENOMINATOR_DIGITS} digits"
    else:
        return True
    if asked == "exact":
        raise node.error(f"arithmetic cannot be {quoted(asked)}: {obstacle}", "Use 'arithmetic: float'.")
    return False


def _share_a_small_denominator(denominators: set[int]) -> bool:
    common, largest = 1, 10**limits.DENOMINATOR_DIGITS
    for denominator in denominators:
        common = math.lcm(common, denominator)
        if common > largest:
            return False
    return True


def _fed_inputs(inputs: Array, exact: bool, standardized: bool) -> Array:
    if not standardized:
        return inputs if exact else inputs.astype(float)
    # Shifted and scaled exactly first, so that neither 1e300 nor 1e20 + 1 is lost to floats.
    shifted = inputs - inputs.min(axis=0)
    spans = shifted.max(axis=0)
    unit = (shifted / np.where(spans == 0, np.array(Fraction(1)), spans)).astype(float)
    deviations = unit.std(axis=0)
    scores: Array = (unit - unit.mean(axis=0)) / np.where(deviations == 0, 1, deviations)
    return scores
