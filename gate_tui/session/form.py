"""The fields of the settings form, from the table of settings, and the edits that filling it in makes."""

from typing import NamedTuple

from gate_tui.i18n import tr
from gate_tui.maths.numbers import in_full
from gate_tui.parsing.node import Settings, flow_text
from gate_tui.rules.registry import RULES
from gate_tui.rules.traits import Traits
from gate_tui.scenario.overrides import typed_setting
from gate_tui.scenario.settings import settings_for
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Moment

FORM = "form"  # no setting, but the choice between a bias and a threshold
FORMS = {"bias": "add a bias", "threshold": "subtract a threshold"}


class Field(NamedTuple):
    key: str
    value: str
    help: str
    options: tuple[str, ...] = ()  # none for a value that is typed


def fields_of(moment: Moment) -> list[Field]:
    scenario, live, fields = moment.scenario, _live_values(moment), {}
    for setting in settings_for(type(scenario.rule)):
        key, written = setting.key, scenario.settings.get(setting.key)
        if key in live:
            value = live[key]
        elif setting.type.choices:
            value = str(setting.value_in(scenario.settings)).lower()
        else:
            value = flow_text(written) if written else setting.default or "none"
        text = (
            tr("{help} Changing it restarts.", help=tr(setting.help))
            if setting.needs_restart
            else tr(setting.help)
        )
        options = tuple(dict.fromkeys((*setting.type.choices, value))) if setting.type.choices else ()
        if setting.in_form:
            fields[key] = Field(key, value, text, options)
    text = tr("z = w·x + b, or z = w·x - θ. Switching keeps the line where it is: θ = -b.")
    fields |= {
        "bias": fields[scenario.bias_key]._replace(help=tr("Its value at this step.")),
        FORM: Field(FORM, FORMS[scenario.bias_key], text, tuple(FORMS.values())),
    }
    first = [fields.pop(key) for key in ("learning_rate", *scenario.traits.start_keys)]
    return first + [field for key, field in fields.items() if key not in ("weights", *FORMS, FORM)]


def edits_of(moment: Moment, typed: dict[str, str], retyped: set[str], restarting: bool) -> Settings:
    """Returns the settings for the fields that were changed, or typed again as they were."""
    texts = {f.key: typed[f.key] for f in fields_of(moment) if typed[f.key] != f.value or f.key in retyped}
    scenario = moment.scenario
    if texts.pop(FORM, None):
        start = moment.timeline.scenario.start
        neurons = start if restarting and len(start) == len(moment.neurons) else moment.neurons
        opposites = _one_or_list(
            [in_full(0 - scenario.notation.bias_or_threshold(neuron)) for neuron in neurons]
        )
        texts["bias" if scenario.notation.uses_threshold else "threshold"] = texts.pop(
            scenario.bias_key, opposites
        )
    if model := texts.get("model"):
        texts = _suiting(scenario, RULES[model].traits) | texts
    return {key: typed_setting(key, text, "settings") for key, text in texts.items()}


def _live_values(moment: Moment) -> dict[str, str]:
    """Returns the values that the run has now, where those may not be what was written."""
    scenario, order, neurons = moment.scenario, moment.scenario.config.order, moment.output_neurons
    weights = [", ".join(map(in_full, neuron.weights)) for neuron in neurons]
    return {
        "learning_rate": in_full(scenario.conventions.rate),
        "weights": f"[[{'], ['.join(weights)}]]" if len(weights) > 1 else weights[0],
        scenario.bias_key: _one_or_list(
            [in_full(scenario.notation.bias_or_threshold(neuron)) for neuron in neurons]
        ),
        "hidden": str(list(map(len, scenario.hidden_names))),
        "labels": str(list(scenario.conventions.labels)),
        "order": order if isinstance(order, str) else str([row + 1 for row in order]),
        "arithmetic": scenario.arithmetic if "arithmetic" in moment.timeline.scenario.settings else "auto",
    }


def _suiting(scenario: Scenario, new: Traits) -> dict[str, str]:
    """Returns defaults in place of what the old rule's scenario had and the new rule cannot use."""
    texts = {}
    if not (new.free_weights and "weights" in scenario.traits.start_keys):
        texts = {"weights": new.defaults.get("weights", "zeros"), "bias": "0"}
    if scenario.config.order == "restart" and not new.mistakes_only:
        texts["order"] = "listed"
    return texts


def _one_or_list(texts: list[str]) -> str:
    return texts[0] if len(texts) == 1 else f"[{', '.join(texts)}]"
