"""The settings that can be changed during a run, with their values as text."""

from typing import NamedTuple

from gate_tui.maths.numbers import in_full
from gate_tui.rules.mlp import ACTIVATIONS
from gate_tui.scenario.build import CHOICES
from gate_tui.scenario.settings import MODEL_KEYS, Settings, typed_setting
from gate_tui.scenario.yaml_text import flow_text
from gate_tui.training.timeline import Moment

_YES_NO = ("true", "false")
_FORM = "subtract a threshold"
# Shown as written, with their defaults.
_AS_WRITTEN = {
    "decay": ("0", "k in η/(1 + k·t), where t is the epochs done."),
    "batch": ("1", "Samples whose updates are added up before the weights move; or full."),
    "clip": ("none", "Keeps each weight, and a learned bias, within ± this."),
    "validation": ("none", "The share of rows to hold out, for early stopping: 0.2."),
    "pca": ("none", "Train on this many principal components."),
    "tolerance": ("0.001", "How nearly the model must settle to have converged."),
    "C": ("none", "The Adatron's cap on each α."),
}


class Field(NamedTuple):
    key: str
    value: str
    help: str
    options: tuple[str, ...] = ()  # none for a value that is typed


def fields_of(moment: Moment) -> list[Field]:
    scenario, conventions = moment.scenario, moment.scenario.conventions
    order = scenario.order if isinstance(scenario.order, str) else str([row + 1 for row in scenario.order])
    fields = [
        Field("learning_rate", in_full(conventions.rate), "η, the size of an update: 0.1, 1/3 or 1e-3."),
        *(_network_fields(moment) if scenario.activations else _neuron_fields(moment)),
        Field(
            "learn_bias", str(conventions.learn_bias).lower(), "false fixes the bias or threshold.", _YES_NO
        ),
        Field(
            "labels", str(list(conventions.labels)), "How the two classes are coded.", ("[0, 1]", "[-1, 1]")
        ),
        Field(
            "at_zero",
            conventions.at_zero,
            "The tie rule: at z = 0, output the positive class, the negative one, or count a mistake.",
            CHOICES["at_zero"],
        ),
        Field(
            "update",
            conventions.update,
            "error: Δw = η(y_true - y_pred)x. sign: Δw = ±ηx. With -1/+1 labels they differ by a factor of 2.",
            CHOICES["update"],
        ),
        Field(
            "order",
            order,
            "shuffled: anew each epoch. restart: back to the first row after every update.",
            tuple(dict.fromkeys((*CHOICES["order"], order))),
        ),
        Field("seed", str(scenario.seed), "Decides the shuffles and random weights."),
        Field("max_epochs", str(scenario.max_epochs), "Where finish and play give up."),
        Field(
            "notation",
            scenario.notation,
            "Write the working term by term, or with vectors.",
            CHOICES["notation"],
        ),
        Field(
            "arithmetic",
            scenario.arithmetic if "arithmetic" in moment.timeline.scenario.settings else "auto",
            "Exact fractions as on paper, or a computer's floats. Changing it restarts.",
            CHOICES["arithmetic"],
        ),
        Field(
            "standardize", str(scenario.standardized).lower(), "Use z-scores. Changing it restarts.", _YES_NO
        ),
        Field("model", scenario.model, "The learning rule. Changing it restarts.", CHOICES["model"]),
    ]
    for key, (default, text) in _AS_WRITTEN.items():
        if scenario.model in MODEL_KEYS.get(key, (scenario.model,)):
            fields.append(
                Field(key, flow_text(scenario.settings[key]) if key in scenario.settings else default, text)
            )
    return fields


def edits_of(moment: Moment, typed: dict[str, str], retyped: set[str], restarting: bool) -> Settings:
    """The settings for the fields that were changed, or typed again as they were."""
    texts = {f.key: typed[f.key] for f in fields_of(moment) if typed[f.key] != f.value or f.key in retyped}
    scenario = moment.scenario
    if texts.pop("form", None):
        other = "bias" if scenario.uses_threshold else "threshold"
        if scenario.bias_key in texts:
            texts[other] = texts.pop(scenario.bias_key)
        else:
            start = moment.timeline.scenario.start
            neurons = start if restarting and len(start) == len(moment.neurons) else moment.neurons
            texts[other] = _one_or_list(
                [in_full(0 - scenario.bias_or_threshold(neuron)) for neuron in neurons]
            )
    if model := texts.get("model"):
        texts = _suiting(moment, model) | texts
    return {key: typed_setting(key, text, "settings") for key, text in texts.items()}


def _suiting(moment: Moment, model: str) -> dict[str, str]:
    """Defaults in place of what the old model's scenario had and the new one cannot use."""
    scenario, texts = moment.scenario, {}
    if model in ("mlp", "adatron") or scenario.activations:
        texts = {"weights": "xavier" if model == "mlp" else "zeros", "bias": "0"}
    if model not in ("perceptron", "pocket"):
        texts |= {"update": "error"} if scenario.conventions.update == "sign" else {}
        texts |= {"order": "listed"} if scenario.order == "restart" else {}
    return texts


def _neuron_fields(moment: Moment) -> list[Field]:
    scenario = moment.scenario
    weights = [", ".join(map(in_full, neuron.weights)) for neuron in moment.neurons]
    biases = [in_full(scenario.bias_or_threshold(neuron)) for neuron in moment.neurons]
    return [
        Field(
            "weights",
            f"[[{'], ['.join(weights)}]]" if len(weights) > 1 else weights[0],
            "A number for each input; or zeros, random or xavier.",
        ),
        Field(scenario.bias_key, _one_or_list(biases), "Its value at this step."),
        Field(
            "form",
            _FORM if scenario.uses_threshold else "add a bias",
            "z = w·x + b, or z = w·x - θ. Switching keeps the line where it is: θ = -b.",
            ("add a bias", _FORM),
        ),
    ]


def _network_fields(moment: Moment) -> list[Field]:
    scenario = moment.scenario
    sizes = str([len(layer.weights) for layer in scenario.start[:-1]])
    activation = scenario.activations[0].name if scenario.has_hidden_layer else "sigmoid"
    return [
        Field("hidden", sizes, "The hidden layers' sizes, such as [4, 4]; [] for one smooth neuron."),
        Field("activation", activation, "Of the hidden neurons.", tuple(ACTIVATIONS)),
    ]


def _one_or_list(texts: list[str]) -> str:
    return texts[0] if len(texts) == 1 else f"[{', '.join(texts)}]"
