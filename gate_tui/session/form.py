"""The fields of the settings form, from the table of settings, and the edits that filling it in makes."""

from typing import NamedTuple

from gate_tui.i18n import to_translate, tr
from gate_tui.maths.numbers import in_full
from gate_tui.parsing.node import Settings, flow_text
from gate_tui.parsing.setting import Setting
from gate_tui.rules.registry import RULES
from gate_tui.rules.traits import Traits
from gate_tui.scenario.overrides import typed_setting
from gate_tui.scenario.settings import SETTINGS, settings_for
from gate_tui.session.session import Session
from gate_tui.training.config import AFTER_MISTAKES
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Moment

FORM = "form"  # no setting, but the choice between a bias and a threshold
FORMS = ("bias", "threshold")
# What the form calls a setting's choices, where their own words say too little
_CHOICES = {
    FORM: {"bias": to_translate("adds a bias"), "threshold": to_translate("subtracts a threshold")},
    "at_zero": {
        "positive": to_translate("fires"),
        "negative": to_translate("does not fire"),
        "mistake": to_translate("is always wrong"),
    },
    "update": {"error": to_translate("by the error"), "sign": to_translate("by the sign")},
    "order": {
        "listed": to_translate("as listed"),
        "shuffled": to_translate("shuffled"),
        "restart": to_translate("restart on a mistake"),
        "random_mistake": to_translate("a random wrong row"),
    },
    "model": {name: name for name in RULES},
    "arithmetic": {
        "auto": to_translate("auto"),
        "exact": to_translate("exact"),
        "float": to_translate("float"),
    },
    "notation": {"terms": to_translate("term by term"), "vector": to_translate("with vectors")},
}
# Choices that only some rules take
_AFTER_MISTAKES = (("update", "sign"), *(("order", each) for each in AFTER_MISTAKES))
_FLAGS = {"true": to_translate("yes"), "false": to_translate("no")}
_OF_ONE_GATE = ("weights", *FORMS, FORM, "standardize", "model", "validation", "pca", "dead_band")


class Field(NamedTuple):
    key: str
    value: str
    label: str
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
        choices = [
            each
            for each in setting.type.choices
            if scenario.traits.mistakes_only or (key, each) not in _AFTER_MISTAKES
        ]
        options = tuple(dict.fromkeys((*choices, value))) if choices else ()
        if setting.in_form and len(options) != 1 and _counts(setting, scenario):
            fields[key] = Field(key, value, tr(setting.label or key), text, options)
    text = tr("z = w·x + b, or z = w·x - θ. Switching keeps the line where it is: θ = -b.")
    fields |= {
        "bias": fields[scenario.bias_key]._replace(help=tr("Its value at this step.")),
        FORM: Field(FORM, scenario.bias_key, tr("The sum"), text, FORMS),
    }
    first = [fields.pop(key) for key in ("learning_rate", *scenario.traits.start_keys) if key in fields]
    return first + [field for key, field in fields.items() if key not in ("weights", *FORMS, FORM)]


def offered_fields(session: Session) -> list[Field]:
    """Returns the fields that the user may change."""
    locked = session.lesson.locked
    return [
        field
        for field in fields_of(session.moment)
        if not (session.circuit and field.key in _OF_ONE_GATE)
        and ("bias" if field.key == FORM else field.key) not in locked
    ]


def choice_label(key: str, choice: str) -> str:
    label = _CHOICES.get(key, _FLAGS).get(choice)
    return tr(label) if label else choice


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


def _counts(setting: Setting, scenario: Scenario) -> bool:
    """Says whether a setting has a meaning, given the others."""
    if setting.key in scenario.traits.refuses.keys() - FORMS:
        return False
    if setting.key == "at_zero":
        return scenario.config.dead_band is None
    return not setting.goes_with or getattr(scenario.rule, setting.goes_with[0]) == setting.goes_with[1]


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
        "max_epochs": str(scenario.config.max_epochs),
        "labels": str(list(scenario.conventions.labels)),
        "order": order if isinstance(order, str) else str([row + 1 for row in order]),
        "arithmetic": scenario.arithmetic if "arithmetic" in moment.timeline.scenario.settings else "auto",
    }


def _suiting(scenario: Scenario, new: Traits) -> dict[str, str]:
    """Returns defaults in place of what the old rule's scenario had and the new rule cannot use."""
    texts = {}
    if not (new.free_weights and "weights" in scenario.traits.start_keys):
        texts = {"weights": new.defaults.get("weights", "zeros"), "bias": "0"}
    if scenario.config.order in AFTER_MISTAKES and not new.mistakes_only:
        texts["order"] = "listed"
    for key in new.refuses.keys() & scenario.settings.keys() - {*FORMS}:
        texts[key] = SETTINGS[key].default or "none"
    return texts


def _one_or_list(texts: list[str]) -> str:
    return texts[0] if len(texts) == 1 else f"[{', '.join(texts)}]"
