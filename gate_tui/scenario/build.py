"""Validates settings into a Scenario."""

from itertools import chain
from pathlib import PurePath
from typing import get_args

from msgspec.structs import replace

from gate_tui import limits
from gate_tui.data.datasets import data_samples
from gate_tui.data.features import with_listed_products
from gate_tui.data.generated import generated_samples
from gate_tui.data.logic.circuits import circuit_samples
from gate_tui.data.logic.gates import gate_samples
from gate_tui.data.origin import Origin
from gate_tui.data.samples import Samples, check_neurons_fit, forbid
from gate_tui.data.scaling import Scaling
from gate_tui.data.splitting import split
from gate_tui.data.tables.typed import table_samples
from gate_tui.errors import ScenarioError, printable
from gate_tui.maths.batches import clipped
from gate_tui.maths.neuron import AtZero, Conventions, Neuron, Update
from gate_tui.parsing import values
from gate_tui.scenario.lessons import Lesson, lesson_of
from gate_tui.scenario.networks import activations_of, starting_layers
from gate_tui.scenario.settings import SAMPLE_KEYS, SOURCES, Settings
from gate_tui.scenario.starts import starting_biases, starting_weights
from gate_tui.scenario.yaml_text import Node
from gate_tui.training.arithmetic import ARITHMETICS, asks_for_exact, is_exact
from gate_tui.training.config import Model, Options, options_of
from gate_tui.training.scenario import NamedOrder, Notation, Scenario

VERSION = 1
DEFAULTS = {
    "version": str(VERSION),
    "model": "perceptron",
    "learning_rate": "0.1",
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
    "model": get_args(Model),
    "at_zero": get_args(AtZero),
    "update": get_args(Update),
    "order": get_args(NamedOrder),
    "arithmetic": ARITHMETICS,
    "notation": get_args(Notation),
}
_READERS = {
    "gate": gate_samples,
    "table": table_samples,
    "circuit": circuit_samples,
    "generate": generated_samples,
}


def build(
    written: Settings, origin: Origin, like: Scenario | None = None, samples: Samples | None = None
) -> Scenario:
    """The scenario without its `changes`. `like` lends its samples if they are unchanged."""
    settings = {key: Node(text, origin.place) for key, text in DEFAULTS.items()} | dict(written)
    if values.number(settings["version"], "version") != VERSION:
        raise settings["version"].error(
            f"this program reads scenarios of version {VERSION} only", "Upgrade gate-tui, or remove the line."
        )
    options = options_of(settings)
    seed = values.whole(settings["seed"], "seed", 0, limits.SEED)
    standardized = values.flag(settings["standardize"], "standardize")
    if like and not _has_the_same_samples(like, written, options, seed):
        like = None
    samples, held_out = (
        (like.samples, like.held_out) if like else (samples or _samples(settings, origin), None)
    )
    if options.validation and not like:
        samples, held_out = split(samples, options.validation.share, seed, settings["validation"])
    if samples.gates:
        _check_suits_every_gate(settings, options, standardized)
    if options.components and options.components > samples.inputs.shape[1]:
        raise settings["pca"].error("pca asks for more components than there are inputs", "Ask for fewer.")
    conventions = _conventions(settings, samples)
    start = _start(
        settings, options, (len(samples.output_names), options.components or len(samples.input_names)), seed
    )
    widest = max(len(layer.weights) for layer in start) if options.model == "mlp" else len(start)
    rows = len(samples.inputs) + (len(held_out.inputs) if held_out else 0)
    check_neurons_fit(rows, widest, settings.get("hidden", settings["model"]).place)
    numbers = chain([conventions.rate], *(chain(neuron.weights, [neuron.bias]) for neuron in start))
    exact = is_exact(settings["arithmetic"], samples, options, standardized, numbers)
    if not exact:
        conventions = replace(conventions, rate=float(conventions.rate))
        options = replace(
            options,
            **{
                key: float(getattr(options, key)) for key in ("decay", "clip", "cap") if getattr(options, key)
            },
        )
        start = (
            start
            if options.model == "mlp"
            else tuple(Neuron(n.weights.astype(float), float(n.bias)) for n in start)
        )
    if options.clip:
        start = tuple(clipped(neuron, options.clip, conventions.learn_bias) for neuron in start)
    if like and (like.exact, like.standardized, like.options.components) == (
        exact,
        standardized,
        options.components,
    ):
        scaling, inputs = like.scaling, like.inputs
    else:
        scaling = (
            Scaling.of(samples.inputs, standardized, options.components)
            if standardized or options.components
            else None
        )
        inputs = (
            scaling.apply(samples.inputs) if scaling else samples.inputs if exact else samples.forms.floats
        )
    for_gates = {key: node for key, node in written.items() if key not in ("name", "description")}
    return Scenario(
        settings=written,
        origin=origin,
        name=_text(settings, "name", limits.NAME_LENGTH) or samples.title or _name_from(origin, written),
        description=_text(settings, "description", limits.DESCRIPTION_LENGTH),
        samples=samples,
        held_out=held_out,
        lesson=lesson_of(settings["lesson"]) if "lesson" in settings else Lesson(),
        inputs=inputs,
        exact=exact,
        scaling=scaling,
        conventions=conventions,
        options=options,
        start=start,
        activations=activations_of(settings, len(start), conventions.labels[0] == -1)
        if options.model == "mlp"
        else (),
        uses_threshold="threshold" in settings,
        order=_order(settings["order"], len(samples.inputs)),
        max_epochs=values.whole(settings["max_epochs"], "max_epochs", 1, limits.MAX_EPOCHS),
        seed=seed,
        notation=values.choice(settings["notation"], "notation", get_args(Notation)),
        gates=tuple(build(for_gates, origin, samples=gate.table) for gate in samples.gates),
    )


def _has_the_same_samples(like: Scenario, written: Settings, options: Options, seed: int) -> bool:
    is_seeded = "generate" in written or options.validation is not None
    # Only a network reads targets between the labels, and a large file is read exactly only on request.
    reads_alike = (like.samples.soft_targets is None or options.model == "mlp") and (
        like.samples.inputs.dtype == object or not asks_for_exact(written)
    )
    same_split = options.validation == like.options.validation and (seed == like.seed or not is_seeded)
    return (
        reads_alike and same_split and all(written.get(key) is like.settings.get(key) for key in SAMPLE_KEYS)
    )


def _start(settings: Settings, options: Options, shape: tuple[int, int], seed: int) -> tuple[Neuron, ...]:
    if options.model == "mlp":
        return starting_layers(settings, shape[1], shape[0], seed)
    weights = starting_weights(settings.get("weights", Node("zeros", settings["model"].place)), shape, seed)
    biases = starting_biases(settings, len(weights))
    if options.model == "adatron" and (weights.any() or any(biases)):
        key = "weights" if weights.any() else "threshold" if "threshold" in settings else "bias"
        raise settings[key].error(
            "the Adatron starts with every α at 0, and so from zero weights", f"Remove {key}."
        )
    return tuple(map(Neuron, weights, biases))


def _text(settings: Settings, key: str, longest: int) -> str:
    node = settings.get(key)
    return values.name(node, key, longest) if node and node.value else ""


def _name_from(origin: Origin, settings: Settings) -> str:
    """The file's name, unless the samples are no longer the file's."""
    if any(settings[key].place.source != origin.name for key in SOURCES if key in settings):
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
    return with_listed_products(samples, settings["features"]) if "features" in settings else samples


def _check_suits_every_gate(settings: Settings, options: Options, standardized: bool) -> None:
    for key, is_set in (
        ("model", options.model != "perceptron"),
        ("pca", options.components),
        ("validation", options.validation),
    ):
        if is_set:
            raise settings[key].error(
                "each gate of a circuit is a perceptron that learns its whole table", f"Remove {key}."
            )
    if standardized:
        raise settings["standardize"].error("a circuit's wires carry 0 and 1", "Remove standardize.")
    for key in ("weights", "order", "bias", "threshold"):
        value = settings[key].value if key in settings else ""
        if not isinstance(value, str) or (
            key in ("weights", "order") and value[:1] and not value[:1].isalpha()
        ):
            raise settings[key].error(
                f"{key} cannot be a list in a circuit, whose gates differ", "Give one value, or a name."
            )


def _conventions(settings: Settings, samples: Samples) -> Conventions:
    rate = values.positive(settings["learning_rate"], "learning_rate")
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
