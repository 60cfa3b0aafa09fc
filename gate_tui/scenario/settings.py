"""The one table of settings. Parsing, defaults, other spellings, the JSON Schema and the app's form all come from it.

A rule's own settings are declared in its module, and join the table here.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal, get_args

import msgspec

from gate_tui import limits
from gate_tui.errors import Place, ScenarioError, SettingError, quoted, suggestion
from gate_tui.i18n import to_translate
from gate_tui.maths.neuron import AtZero, Update
from gate_tui.parsing import values
from gate_tui.parsing.node import Node, Settings
from gate_tui.parsing.setting import (
    FLAG,
    NUMBER_SCHEMA,
    POSITIVE_NUMBER,
    ZERO_OR_MORE,
    Setting,
    ValueType,
    is_none,
    list_of,
    mapping_of,
    mapping_schema,
    one_of,
    whole_number,
)
from gate_tui.rules.base import Rule
from gate_tui.rules.registry import RULES
from gate_tui.scenario import value_types
from gate_tui.training.config import Arithmetic, Config

VERSION = 1
_ABOUT = (
    Setting("version", ValueType(Literal[1], values.number), "The format's version.", str(VERSION)),
    Setting("name", value_types.text_of_at_most(limits.NAME_LENGTH), "Shown on screen.", aliases=("title",)),
    Setting(
        "description", value_types.text_of_at_most(limits.DESCRIPTION_LENGTH), "Shown before the first step."
    ),
)
# The modules in `data` read these two groups, since what one of them means depends on the others.
_SOURCES = (
    Setting(
        "gate", ValueType(str | dict[str, str]), "A gate such as OR, an expression, or one for each output."
    ),
    Setting(
        "table",
        ValueType(str | list[Any] | dict[str, Any], is_list=True),
        "Rows of inputs, then outputs.",
        aliases=("truth_table",),
    ),
    Setting("data", ValueType(str), "A CSV file, relative to this one; or iris or digits."),
    Setting("generate", ValueType(value_types.SHAPE | value_types.POINTS), "Seeded points."),
    Setting("circuit", ValueType(mapping_of(str | value_types.GATE)), "Named gates, wired together."),
)
_COLUMNS = ValueType(int | value_types.NAMES, is_list=True)
_OF_THE_SAMPLES = (
    Setting("inputs", _COLUMNS, "Names, or how many. With data: columns."),
    Setting(
        "input_values",
        ValueType(list_of(NUMBER_SCHEMA), is_list=True),
        "A gate's inputs, false and then true.",
    ),
    Setting(
        "outputs",
        ValueType(_COLUMNS.schema | dict[str, str], is_list=True),
        "Names of a table's last columns, or of the gates that give a circuit's outputs.",
        aliases=("output",),
    ),
    Setting(
        "wanted",
        ValueType(value_types.TARGETS | dict[str, value_types.TARGETS], is_list=True),
        "What a circuit should give: a gate, an expression or a list of bits; or one for each output.",
    ),
    Setting("target", _COLUMNS, "With data: the label column, or several.", aliases=("targets",)),
    Setting(
        "classes", ValueType(value_types.NAMES, is_list=True), "The labels to keep, the negative one first."
    ),
    Setting("features", ValueType(value_types.NAMES, is_list=True), "Derived inputs, such as x1*x2."),
    Setting("encoding", ValueType(str), "Of a data file."),
)
# Each of these but `model` is a field of the engine's Config. The form has them in this order.
TRAINING = (
    Setting(
        "learning_rate",
        POSITIVE_NUMBER,
        to_translate("η, the size of an update: 0.1, 1/3 or 1e-3."),
        "0.1",
        ("lr", "eta", "η", "rate", "alpha", "α"),
        keeps_name=True,
        label=to_translate("Learning rate η"),
    ),
    Setting(
        "weights",
        value_types.WEIGHTS,
        to_translate("A number for each input; or zeros, random or xavier."),
        "zeros",
        ("w", "initial_weights"),
        keeps_name=True,
        label=to_translate("Weights"),
    ),
    Setting(
        "bias",
        value_types.BIASES,
        to_translate("b, in z = w·x + b."),
        None,
        ("b", "initial_bias"),
        keeps_name=True,
        label=to_translate("Bias b"),
    ),
    Setting(
        "threshold",
        value_types.BIASES,
        to_translate("θ, in z = w·x - θ."),
        None,
        ("theta", "θ"),
        keeps_name=True,
        label=to_translate("Threshold θ"),
    ),
    Setting(
        "learn_bias",
        FLAG,
        to_translate("If not, the bias or threshold stays where it starts."),
        "true",
        label=to_translate("Learn the bias"),
    ),
    Setting(
        "labels",
        value_types.LABELS,
        to_translate("How the two classes are coded."),
        label=to_translate("The two outputs"),
    ),
    Setting(
        "at_zero",
        one_of(get_args(AtZero)),
        to_translate(
            "The tie rule: at z = 0, output the positive class, the negative one, or count a mistake."
        ),
        "positive",
        label=to_translate("At z = 0 the neuron"),
    ),
    Setting(
        "update",
        one_of(get_args(Update)),
        to_translate(
            "error: Δw = η(y_true - y_pred)x. sign: Δw = ±ηx. With -1/+1 labels they differ by a factor of 2."
        ),
        "error",
        label=to_translate("Update rule"),
    ),
    Setting(
        "order",
        value_types.ORDER,
        to_translate(
            "shuffled: anew each epoch. restart: row 1 after every update. random_mistake: any wrong row."
        ),
        "listed",
        label=to_translate("Order of the samples"),
    ),
    Setting(
        "seed",
        whole_number(0, limits.SEED),
        to_translate("Decides the shuffles and random weights."),
        "0",
        ("random_state", "random_seed"),
        keeps_name=True,
        label=to_translate("Random seed"),
    ),
    Setting(
        "max_epochs",
        whole_number(0, limits.MAX_EPOCHS),
        to_translate("Where finish and play give up. 0 is no training: the weights as given."),
        "100",
        ("epochs", "n_epochs", "num_epochs", "max_iter", "n_iter"),
        keeps_name=True,
        label=to_translate("Give up after epoch"),
    ),
    Setting(
        "notation",
        one_of(("terms", "vector")),
        to_translate("Write the working term by term, or with vectors."),
        "terms",
        keeps_name=True,
        label=to_translate("Write the step"),
    ),
    Setting(
        "arithmetic",
        one_of(get_args(Arithmetic)),
        to_translate("Exact fractions as on paper, or a computer's floats."),
        "auto",
        needs_restart=True,
        keeps_name=True,
        label=to_translate("Arithmetic"),
    ),
    Setting(
        "standardize",
        FLAG,
        to_translate("Use z-scores."),
        "false",
        ("standardise",),
        needs_restart=True,
        label=to_translate("Standardize inputs"),
    ),
    Setting(
        "model",
        one_of(RULES),
        to_translate("The learning rule."),
        next(iter(RULES)),
        needs_restart=True,
        label=to_translate("Learning rule"),
    ),
    Setting(
        "dead_band",
        ZERO_OR_MORE,
        to_translate("The output is undecided, and so wrong, while |z| is at most this."),
        is_optional=True,
        label=to_translate("Dead band"),
    ),
    Setting(
        "decay",
        ZERO_OR_MORE,
        to_translate("k in η/(1 + k·t), where t is the epochs done."),
        "0",
        is_optional=True,
        label=to_translate("Decay of the rate"),
    ),
    Setting(
        "batch",
        ValueType(int | Literal["full"], value_types.read_batch),
        to_translate("Samples whose updates are added up before the weights move; or full."),
        "1",
        ("batch_size",),
        is_optional=True,
        label=to_translate("Samples in a batch"),
    ),
    Setting(
        "clip",
        POSITIVE_NUMBER,
        to_translate("Keeps each weight, and a learned bias, within ± this."),
        is_optional=True,
        label=to_translate("Largest weight"),
    ),
    Setting(
        "validation",
        ValueType(float | str | value_types.VALIDATION, value_types.read_validation),
        to_translate("The share of rows to hold out, for early stopping: 0.2."),
        is_optional=True,
        needs_restart=True,
        label=to_translate("Share held out"),
    ),
    Setting(
        "pca",
        whole_number(1, limits.INPUTS),
        to_translate("Train on this many principal components."),
        is_optional=True,
        needs_restart=True,
        label=to_translate("Principal components"),
    ),
    Setting(
        "tolerance",
        ZERO_OR_MORE,
        to_translate("How nearly the model must settle to have converged."),
        "0.001",
        ("tol",),
        is_optional=True,
        label=to_translate("Tolerance"),
    ),
)
_OF_THE_RULES = tuple(setting for rule in RULES.values() for setting in rule.settings)
_OF_THE_FILE = (
    Setting(
        "lesson",
        ValueType(value_types.LESSON),
        "A task with its goal, notes, the next scenario, and what is hidden or locked.",
    ),
    Setting(
        "changes",
        ValueType(list_of(value_types.CHANGE), is_list=True),
        "Edits during the run, in step order.",
    ),
)

_ALL = (*_ABOUT, *_SOURCES, *_OF_THE_SAMPLES, *TRAINING, *_OF_THE_RULES, *_OF_THE_FILE)
SETTINGS = {setting.key: setting for setting in _ALL}
SOURCES = tuple(setting.key for setting in _SOURCES)
SAMPLE_KEYS = (*SOURCES, *(setting.key for setting in _OF_THE_SAMPLES))
# Keys that only some rules take, with the names of those rules.
RULE_KEYS = {
    key: takers
    for key in SETTINGS
    if (takers := [name for name, rule in RULES.items() if key in rule.own_keys()])
}
_SPELLINGS = {word.lower().replace("_", ""): each.key for each in _ALL for word in (each.key, *each.aliases)}


def spelled_key(text: str) -> str | None:
    return _SPELLINGS.get(values.word(text).replace("_", ""))


def key_of(node: Node) -> str:
    text = values.scalar(node, "a key")
    key = spelled_key(text)
    if key is None:
        fix = "Write 'order: shuffled'." if "shuffle" in text.lower() else suggestion(text, SETTINGS)
        if text.startswith("generate."):
            fix = "Give the whole of it, as in generate={shape: uniform, rows: 100}."
        raise node.error(f"unknown key {quoted(text)}", fix)
    return key


def settings_of(node: Node) -> Settings:
    if not isinstance(node.value, tuple):
        cause = "expected lines of 'key: value'" if node.value else "there is nothing here"
        raise node.error(cause, "The shortest scenario is 'gate: OR', with a space after the colon.")
    settings: dict[str, Node] = {}
    first_places: dict[str, Place] = {}
    for key_node, value in node.value:
        key = key_of(key_node)
        if key in settings:
            line = first_places[key].line
            also = f" (first on line {line})" if line else ""
            raise key_node.error(f"{key} is repeated{also}", "Keep one of the two.")
        first_places[key] = key_node.place
        settings[key] = value
    return settings


def settings_for(rule: type[Rule]) -> list[Setting]:
    """Returns the training settings that a rule takes, with its own defaults."""
    shared = (setting for setting in TRAINING if rule.name in RULE_KEYS.get(setting.key, [rule.name]))
    return [
        each._replace(default=rule.traits.defaults.get(each.key, each.default))
        for each in (*shared, *rule.settings)
    ]


def is_ruled_out(key: str, settings: Settings) -> bool:
    """Says whether these settings leave a key with no meaning, as a linear kernel does `degree`."""
    other, value = SETTINGS[key].goes_with or ("", "")
    return other in settings and values.word(str(settings[other].value)) != value


def config_of(settings: Settings) -> Config:
    """Reads the training settings into typed values. Call it inside `placed`."""
    rule = RULES[SETTINGS["model"].value_in(settings)]
    for key, takers in RULE_KEYS.items():
        if key in settings and not is_none(settings[key]) and rule.name not in takers:
            fix = f"Remove it, or use 'model: {takers[0]}'."
            raise SettingError(key, f"{key} has no meaning for the model {rule.name}", fix)
    typed = {each.key: each.value_in(settings) for each in settings_for(rule) if each.key != "model"}
    for each in rule.settings:
        if each.key in settings and each.goes_with and typed[each.goes_with[0]] != each.goes_with[1]:
            other, value = each.goes_with
            cause = f"{each.key} has no meaning for the {other} {typed[other]}"
            raise SettingError(each.key, cause, f"Remove it, or use '{other}: {value}'.")
    return Config(rule=rule(**{each.key: typed.pop(each.key) for each in rule.settings}), **typed)


@contextmanager
def placed(settings: Settings, otherwise: Place) -> Iterator[None]:
    """Gives the engine's errors the place where the setting at fault was written."""
    try:
        yield
    except SettingError as error:
        node = settings.get(error.key) or settings.get("model")
        raise ScenarioError(
            node.at(error.path).place if node else otherwise, error.cause, error.fix
        ) from None


def json_schema() -> dict[str, Any]:
    # Several rules may each have a setting of the same name.
    helps = {key: " ".join(each.help for each in _ALL if each.key == key) for key in SETTINGS}
    described = {
        key: Annotated[SETTINGS[key].type.schema, msgspec.Meta(description=text)]
        for key, text in helps.items()
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "oneOf": [{"required": [source]} for source in SOURCES],
        **msgspec.json.schema(mapping_schema("Scenario", **described)),
    }
