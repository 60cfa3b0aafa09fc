"""Validates settings into a Scenario."""

import math
from pathlib import PurePath
from typing import get_args

from msgspec.structs import replace

from gate_tui.numerals import Number
from gate_tui.rules.neuron import AtZero, Conventions, Neuron, Update
from gate_tui.scenario import limits, values
from gate_tui.scenario.circuits import circuit_samples
from gate_tui.scenario.datasets import data_samples
from gate_tui.scenario.document import Node
from gate_tui.scenario.errors import ScenarioError, printable, quoted
from gate_tui.scenario.features import with_features
from gate_tui.scenario.gates import gate_samples
from gate_tui.scenario.keys import SAMPLE_KEYS, SOURCES, Settings
from gate_tui.scenario.model import NamedOrder, Notation, Scenario
from gate_tui.scenario.origin import Origin
from gate_tui.scenario.samples import Samples, forbid
from gate_tui.scenario.scaling import Scaling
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
_READERS = {"gate": gate_samples, "table": table_samples, "circuit": circuit_samples}


def build(written: Settings, origin: Origin, like: Scenario | None = None) -> Scenario:
    """The scenario without its `changes`. `like` lends its samples if they are unchanged."""
    settings = {key: Node(text, origin.place) for key, text in DEFAULTS.items()} | dict(written)
    if values.number(settings["version"], "version") != VERSION:
        raise settings["version"].error(
            f"this program reads scenarios of version {VERSION} only", "Upgrade gate-tui, or remove the line."
        )
    values.choice(settings["model"], "model", CHOICES["model"])
    if like and any(written.get(key) is not like.settings.get(key) for key in SAMPLE_KEYS):
        like = None
    samples = like.samples if like else _samples(settings, origin)
    return _trained_on(samples, settings, written, origin, like)


def _trained_on(
    samples: Samples, settings: Settings, written: Settings, origin: Origin, like: Scenario | None
) -> Scenario:
    seed = values.whole(settings["seed"], "seed", 0, limits.SEED)
    standardized = values.flag(settings["standardize"], "standardize")
    conventions = _conventions(settings, samples)
    if samples.gates:
        _check_suits_every_gate(settings, standardized)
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
    if like and (like.exact, like.standardized) == (exact, standardized):
        scaling, inputs = like.scaling, like.inputs
    else:
        scaling = Scaling.of(samples.inputs) if standardized else None
        inputs = (
            scaling.apply(samples.inputs)
            if scaling
            else samples.inputs.astype(object if exact else float, copy=False)
        )
    for_gates = {key: node for key, node in settings.items() if key not in ("name", "description")}
    return Scenario(
        settings=written,
        origin=origin,
        name=_text(settings, "name", limits.NAME_LENGTH) or samples.title or _name_from(origin, written),
        description=_text(settings, "description", limits.DESCRIPTION_LENGTH),
        samples=samples,
        inputs=inputs,
        exact=exact,
        scaling=scaling,
        conventions=conventions,
        start=tuple(map(Neuron, weights, biases)),
        uses_threshold="threshold" in settings,
        order=_order(settings["order"], len(samples.inputs)),
        max_epochs=values.whole(settings["max_epochs"], "max_epochs", 1, limits.MAX_EPOCHS),
        seed=seed,
        notation=values.choice(settings["notation"], "notation", get_args(Notation)),
        gates=tuple(_trained_on(gate.table, for_gates, written, origin, None) for gate in samples.gates),
    )


def _text(settings: Settings, key: str, longest: int) -> str:
    node = settings.get(key)
    return values.name(node, key, longest) if node and node.value else ""


def _name_from(origin: Origin, settings: Settings) -> str:
    """The file's name, unless the samples are no longer the file's."""
    if next(settings[key] for key in SOURCES if key in settings).place.source != origin.name:
        return "Custom circuit" if "circuit" in settings else "Custom table"
    return printable(PurePath(origin.name).stem[: limits.NAME_LENGTH])


def _samples(settings: Settings, origin: Origin) -> Samples:
    given = [key for key in settings if key in SOURCES]
    if not given:
        raise ScenarioError(
            origin.place, "there are no samples", "Add 'gate: OR', a `table` or 'data: iris'."
        )
    if len(given) > 1:
        raise settings[given[1]].error(f"both {given[0]} and {given[1]} give samples", "Keep one of the two.")
    if given[0] == "data":
        samples = data_samples(settings, origin)
    else:
        forbid(settings, ("encoding",), given[0])
        samples = _READERS[given[0]](settings)
    return with_features(samples, settings["features"]) if "features" in settings else samples


def _check_suits_every_gate(settings: Settings, standardized: bool) -> None:
    if standardized:
        raise settings["standardize"].error("a circuit's wires carry 0 and 1", "Remove standardize.")
    for key in ("weights", "order", "bias", "threshold"):
        value = settings[key].value if key in settings else ""
        if not isinstance(value, str) or (key in ("weights", "order") and not value[:1].isalpha()):
            raise settings[key].error(
                f"{key} cannot be a list in a circuit, whose gates differ", "Give one value, or a name."
            )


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
