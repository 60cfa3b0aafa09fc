"""A multi-layer perceptron's layers at the start."""

from itertools import pairwise

import numpy as np

from gate_tui import limits
from gate_tui.errors import count
from gate_tui.maths.neuron import Neuron
from gate_tui.parsing import values
from gate_tui.rules.mlp import ACTIVATIONS, Activation
from gate_tui.scenario.settings import Settings
from gate_tui.scenario.starts import starting_biases, starting_weights
from gate_tui.scenario.yaml_text import Node
from gate_tui.training.config import is_none

USUAL_HIDDEN = "4"


def starting_layers(settings: Settings, inputs: int, outputs: int, seed: int) -> tuple[Neuron, ...]:
    given = values.items(settings["layers"], "layers") if "layers" in settings else None
    layers = [values.fields(node, "a layer", ("weights", "bias")) for node in given or ()]
    sizes = [inputs, *_hidden(settings, layers), outputs]
    if sum(above * below for above, below in pairwise(sizes)) > limits.NETWORK_WEIGHTS:
        raise settings.get("hidden", settings["model"]).error(
            f"the network is over the limit of {limits.NETWORK_WEIGHTS:,} weights", "Use smaller layers."
        )
    if given is not None and len(given) != len(sizes) - 1:
        raise settings["layers"].error(
            f"layers lists {count(len(given), 'layer')}, not {len(sizes) - 1}",
            "List each hidden layer, then the output layer.",
        )
    start = settings.get("weights", Node("xavier", settings["model"].place))
    if given is not None and "weights" in settings:
        raise start.error("both weights and layers give the starting weights", "Keep one of the two.")
    if len(sizes) > 2 and not (isinstance(start.value, str) and start.value[:1].isalpha()):
        raise start.error("a list of weights cannot start several layers", "Give them under `layers`.")
    network = []
    for index, (above, below) in enumerate(pairwise(sizes)):
        layer = layers[index] if layers else {}
        weights = starting_weights(layer.get("weights", start), (below, above), [seed, index], fan_out=below)
        biases = starting_biases(layer if "bias" in layer else settings, below)
        network.append(Neuron(weights.astype(float), np.array(biases, dtype=float)))
    return tuple(network)


def activations_of(settings: Settings, layers: int, bipolar: bool) -> tuple[Activation, ...]:
    """The output layer's has the range of the labels."""
    node = settings.get("activation", Node("sigmoid", settings["model"].place))
    hidden, last = values.choice(node, "activation", tuple(ACTIVATIONS)), "tanh" if bipolar else "sigmoid"
    if layers == 1 and hidden not in ("sigmoid", last):
        raise node.error(
            "activation is for hidden layers, and there are none",
            "Remove it. For a tanh output, use 'labels: [-1, 1]'.",
        )
    return (*[ACTIVATIONS[hidden]] * (layers - 1), ACTIVATIONS[last])


def _hidden(settings: Settings, layers: list[dict[str, Node]]) -> list[int]:
    if "hidden" not in settings and layers and all("weights" in layer for layer in layers):
        return [len(values.items(layer["weights"], "weights")) for layer in layers[:-1]]
    node = settings.get("hidden", Node(USUAL_HIDDEN, settings["model"].place))
    listed = [] if is_none(node) else values.items(node, "hidden")
    if len(listed) > limits.HIDDEN_LAYERS:
        raise node.error(f"hidden is over the limit of {limits.HIDDEN_LAYERS} layers", "List fewer.")
    return [values.whole(item, "a layer's size", 1, limits.OUTPUTS) for item in listed]
