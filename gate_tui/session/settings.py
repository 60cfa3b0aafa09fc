"""The settings that can be changed during a run, with their values as text."""

from typing import NamedTuple

from gate_tui.numerals import in_full
from gate_tui.scenario.build import CHOICES
from gate_tui.scenario.keys import Settings, typed_setting
from gate_tui.training.timeline import Moment

_YES_NO = ("true", "false")
_FORM = "subtract a threshold"


class Field(NamedTuple):
    key: str
    value: str
    help: str
    options: tuple[str, ...] = ()  # none for a value that is typed


def fields_of(moment: Moment) -> list[Field]:
    scenario, conventions = moment.scenario, moment.scenario.conventions
    weights = [", ".join(map(in_full, neuron.weights)) for neuron in moment.neurons]
    biases = [in_full(scenario.bias_or_threshold(neuron)) for neuron in moment.neurons]
    several = len(weights) > 1
    order = scenario.order if isinstance(scenario.order, str) else str([row + 1 for row in scenario.order])
    return [
        Field("learning_rate", in_full(conventions.rate), "η, the size of an update: 0.1, 1/3 or 1e-3."),
        Field(
            "weights",
            f"[[{'], ['.join(weights)}]]" if several else weights[0],
            "A number for each input; or zeros, random or xavier.",
        ),
        Field(
            scenario.bias_key, f"[{', '.join(biases)}]" if several else biases[0], "Its value at this step."
        ),
        Field(
            "form",
            _FORM if scenario.uses_threshold else "add a bias",
            "z = w·x + b, or z = w·x - θ. Switching keeps the line where it is: θ = -b.",
            ("add a bias", _FORM),
        ),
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
    ]


def edits_of(moment: Moment, typed: dict[str, str], retyped: set[str], restarting: bool) -> Settings:
    """The settings for the fields that were changed, or typed again as they were."""
    texts = {f.key: typed[f.key] for f in fields_of(moment) if typed[f.key] != f.value or f.key in retyped}
    if texts.pop("form", None):
        scenario = moment.scenario
        other = "bias" if scenario.uses_threshold else "threshold"
        if scenario.bias_key in texts:
            texts[other] = texts.pop(scenario.bias_key)
        else:
            start = moment.timeline.scenario.start
            neurons = start if restarting and len(start) == len(moment.neurons) else moment.neurons
            opposites = [in_full(0 - scenario.bias_or_threshold(neuron)) for neuron in neurons]
            texts[other] = opposites[0] if len(opposites) == 1 else f"[{', '.join(opposites)}]"
    return {key: typed_setting(key, text, "settings") for key, text in texts.items()}
