"""From samples and a Config to a Scenario. What does not fit together raises SettingError."""

import math
from fractions import Fraction
from functools import partial
from typing import TypeVar

import numpy as np
from msgspec import Struct
from msgspec.structs import asdict, replace

from gate_tui import limits
from gate_tui.data.logic.definitions import Definition, HandSet
from gate_tui.data.samples import Samples, check_neurons_fit, with_a_neuron_a_class
from gate_tui.data.scaling import Scaling
from gate_tui.data.splitting import split
from gate_tui.errors import SettingError, quoted
from gate_tui.i18n import tr
from gate_tui.maths.neuron import Conventions, Neuron, Neurons, clipped
from gate_tui.maths.starts import Start
from gate_tui.training.config import Config
from gate_tui.training.scenario import Scenario, inputs_of, seen_of


def prepare(samples: Samples, config: Config, like: Scenario | None = None) -> Scenario:
    """`like` is a scenario whose samples these are. It lends its split and its scaling, which are slow to make."""
    labels = config.labels or ((-1, 1) if samples.bipolar else (0, 1))
    if config.rule.traits.picks_largest_z and not samples.gates:
        samples = with_a_neuron_a_class(samples, labels)
    held_out = like.held_out if like else None
    if config.validation and not like:
        samples, held_out = split(samples, config.validation.share, config.seed)
    _check_fits(samples, config)
    conventions = Conventions(
        rate=config.learning_rate,
        labels=labels,
        at_zero=config.at_zero if config.dead_band is None else "mistake",
        update=config.update,
        learn_bias=config.learn_bias,
        clip=config.clip,
        cutoff=config.rule.cutoff(labels),
        dead_band=config.dead_band or 0,
    )
    start = config.rule.start(_start_asked_for(samples, config), conventions)
    rows = len(samples.inputs) + (len(held_out.inputs) if held_out else 0) + samples.test_rows
    widest = max(len(samples.output_names), *(np.size(neuron.bias) for neuron in start))
    check_neurons_fit(rows, widest, partial(SettingError, "hidden"))
    cells = _gram_cells(rows, len(samples.inputs)) if config.rule.traits.weighs_rows else 0
    gates = tuple(prepare(gate.table, _config_of_gate(gate.definition, config)) for gate in samples.gates)
    if not (exact := _is_exact(samples, config, start, cells)):
        config, conventions = (
            _in_floats(replace(config, rule=_in_floats(config.rule))),
            _in_floats(conventions),
        )
        start = tuple(_in_floats(Neuron(neuron.weights.astype(float), neuron.bias)) for neuron in start)
    if like and (like.exact, like.config.standardize, like.config.pca) == (
        exact,
        config.standardize,
        config.pca,
    ):
        scaling, inputs = like.scaling, like.inputs
    else:
        is_scaled = config.standardize or config.pca
        scaling = Scaling.of(samples.inputs, config.standardize, config.pca) if is_scaled else None
        inputs = inputs_of(samples, scaling, exact)
    like = like if like and inputs is like.inputs else None
    rule = config.rule.for_rows(inputs, samples.sides, like.rule if like else None)
    return Scenario(
        name=samples.title,
        config=config if rule is config.rule else replace(config, rule=rule),
        conventions=conventions,
        exact=exact,
        samples=samples,
        held_out=held_out,
        scaling=scaling,
        inputs=inputs,
        seen=like.seen if like and rule is like.rule else seen_of(rule, start, samples, inputs),
        start=tuple(clipped(neuron, conventions) for neuron in start),
        gates=gates,
    )


def _config_of_gate(definition: Definition, config: Config) -> Config:
    """A gate is not trained if it is set by hand, or lacks wires."""
    does = definition.does
    if isinstance(does, HandSet):
        offsets = {"bias": None, "threshold": None, does.key: does.offset}
        return replace(config, max_epochs=0, clip=None, weights=list(does.weights), **offsets)
    return config if definition.is_wired else replace(config, max_epochs=0, weights="zeros", clip=None)


def _start_asked_for(samples: Samples, config: Config) -> Start:
    key, biases = ("bias", config.bias) if config.threshold is None else ("threshold", config.threshold)
    inputs, outputs = config.pca or len(samples.input_names), len(samples.output_names)
    biases = Fraction(0) if biases is None else biases
    return Start(inputs, outputs, len(samples.inputs), config.weights, biases, key, config.seed)


def _gram_cells(all_rows: int, training_rows: int) -> int:
    """A kernel compares every row, held out or not, with each that is trained on."""
    if all_rows * training_rows > limits.ROW_NEURONS:
        cause = f"{all_rows:,} rows × {training_rows:,} α values is over the limit of {limits.ROW_NEURONS:,}"
        raise SettingError("model", cause, "Use fewer rows or test_rows.")
    return all_rows * training_rows


def _check_fits(samples: Samples, config: Config) -> None:
    if samples.gates:
        _check_suits_every_gate(config)
    rows, inputs = samples.inputs.shape
    if config.pca and config.pca > inputs:
        raise SettingError(
            "pca", tr("pca asks for more components than there are inputs"), tr("Ask for fewer.")
        )
    for place, row in enumerate(config.order if isinstance(config.order, tuple) else ()):
        if row >= rows:
            cause = f"a row in order is {quoted(str(row + 1))}, which is past the limit"
            raise SettingError("order", cause, f"Write a whole number from 1 to {rows:,}.", [place])


def _check_suits_every_gate(config: Config) -> None:
    for key, is_set in (
        ("model", not config.rule.traits.trains_gates),
        ("pca", config.pca),
        ("validation", config.validation),
        ("dead_band", config.dead_band is not None),
    ):
        if is_set:
            raise SettingError(
                key,
                tr("each gate of a circuit is a perceptron that learns its whole table"),
                tr("Remove {key}.", key=key),
            )
    if config.standardize:
        raise SettingError(
            "standardize", tr("a circuit's wires carry 0 and 1"), tr("Remove {key}.", key="standardize")
        )
    for key in ("weights", "order", "bias", "threshold"):
        if isinstance(getattr(config, key), list | tuple):
            raise SettingError(
                key, f"{key} cannot be a list in a circuit, whose gates differ", "Give one value, or a name."
            )


def _is_exact(samples: Samples, config: Config, start: Neurons, gram_cells: int) -> bool:
    # A decaying rate, like most rules, makes longer fractions with every step.
    is_small = max(samples.inputs.size, gram_cells) <= limits.EXACT_CELLS
    is_cheap = config.rule.traits.exact_by_default and not config.decay and is_small
    if config.arithmetic == "float" or (config.arithmetic == "auto" and not is_cheap):
        return False
    obstacle = _why_not_exact(samples, config, start, gram_cells)
    if obstacle and config.arithmetic == "exact":
        raise SettingError(
            "arithmetic",
            tr("arithmetic cannot be exact: {obstacle}", obstacle=obstacle),
            tr("Use 'arithmetic: float'."),
        )
    return not obstacle


def _why_not_exact(samples: Samples, config: Config, start: Neurons, gram_cells: int) -> str:
    if config.standardize or config.pca:
        return tr(
            "{key} takes square roots, which have no exact form",
            key="standardize" if config.standardize else "pca",
        )
    if reason := config.rule.why_not_exact():
        return reason
    if gram_cells > limits.INPUT_CELLS:
        return f"the Gram matrix is over the limit of {limits.INPUT_CELLS:,} cells"
    if samples.inputs.dtype != object:
        return f"the data is over the limit of {limits.INPUT_CELLS:,} cells"
    numbers = (config.learning_rate, *(value for neuron in start for value in (*neuron.weights, neuron.bias)))
    common, largest = 1, 10**limits.DENOMINATOR_DIGITS
    for denominator in {number.denominator for number in numbers} | samples.forms.denominators:
        if (common := math.lcm(common, denominator)) > largest:
            return f"the numbers' common denominator is over the limit of {limits.DENOMINATOR_DIGITS} digits"
    return ""


_Struct = TypeVar("_Struct", bound=Struct)


def _in_floats(struct: _Struct) -> _Struct:
    fields = asdict(struct).items()
    return replace(struct, **{name: float(value) for name, value in fields if isinstance(value, Fraction)})
