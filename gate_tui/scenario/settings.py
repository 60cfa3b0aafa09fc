"""The one table of settings. Parsing, defaults, other spellings, the JSON Schema and the app's form all come from it.

A rule's own settings are declared in its module, and join the table here.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal, get_args

import msgspec

from gate_tui import limits
from gate_tui.data.shapes import SHAPES
from gate_tui.errors import Place, ScenarioError, SettingError, quoted, suggestion
from gate_tui.i18n import to_translate
from gate_tui.maths.neuron import AtZero, Update
from gate_tui.maths.starts import NAMED_STARTS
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
    read_biases,
    read_weights,
    whole_number,
)
from gate_tui.parsing.wordings import TEXT_SCHEMA, TEXTS_SCHEMA, wording
from gate_tui.rules.base import Rule
from gate_tui.rules.registry import RULES
from gate_tui.scenario.goals import GOAL_WORDS
from gate_tui.training.config import Arithmetic, Config, NamedOrder, Validation

VERSION = 1
WHY_PICTURES = ("weight_space", "update", "theorem")
PANELS = (
    *("step", "boundary", "table", "errors", "history", "weights", "z", "loss", "neuron", "proof"),
    *(*WHY_PICTURES, "hidden", "practice"),
)
_PATIENCE = 10


def _read_labels(node: Node, key: str) -> tuple[int, int]:
    given = [values.number(item, "a label") for item in values.items(node, key, r"[,;/\s]+")]
    if given not in ([0, 1], [-1, 1]):
        raise node.error(
            "these labels are not supported", "Write [0, 1] or [-1, 1], the negative class first."
        )
    return int(given[0]), 1


def _read_order(node: Node, key: str) -> str | tuple[int, ...]:
    if isinstance(node.value, str) and not node.value[:1].isdigit():
        return values.choice(node, key, _ORDER.choices)
    listed = values.items(node, key)
    if not listed:
        raise node.error("order lists no rows", "List row numbers from 1, as in [4, 3, 2, 1].")
    rows = []
    for item in listed:
        if (row := values.number(item, "a row in order")) < 1 or row.denominator > 1:
            raise item.error(
                f"a row in order is {quoted(str(item.value))}, which is not allowed", "Count the rows from 1."
            )
        rows.append(int(row) - 1)
    return tuple(rows)


def _read_batch(node: Node, key: str) -> int | None:
    is_full = values.word(values.scalar(node, key)) in ("full", "all")
    return None if is_full else values.whole(node, key, 1, limits.DATA_ROWS)


def _read_validation(node: Node, key: str) -> Validation:
    fields = values.fields(node, "validation", ("share", "fraction", "split", "patience"), alone="share")
    share_node = (
        fields.get("share") or fields.get("fraction") or fields.get("split") or Node("0.2", node.place)
    )
    text = values.scalar(share_node, "validation")
    share = values.number(Node(text.removesuffix("%"), share_node.place), "validation") / (
        100 if text.endswith("%") else 1
    )
    if not 0 < share < 1:
        raise share_node.error("validation is the share of rows to hold out, above 0 and below 1", "Try 0.2.")
    patience = fields.get("patience")
    if patience is None or is_none(patience):
        return Validation(share, None if patience else _PATIENCE)
    return Validation(share, values.whole(patience, "patience", 1, limits.MAX_EPOCHS))


def _text(longest: int) -> ValueType:
    return ValueType(TEXT_SCHEMA, lambda node, key: wording(node, key, longest) if node.value else "")


_NAMES: Any = str | list[str | float | bool]
_BIASES = ValueType(NUMBER_SCHEMA | list_of(NUMBER_SCHEMA), read_biases)
_WEIGHTS = ValueType(one_of(NAMED_STARTS).schema | list_of(_BIASES.schema), read_weights, is_list=True)
_LABELS = ValueType(list[Literal[-1, 0, 1]], _read_labels, ("[0, 1]", "[-1, 1]"), is_list=True)
_ORDER = ValueType(NamedOrder | list[int], _read_order, get_args(NamedOrder))
_SHAPE = one_of(SHAPES).schema
_POINTS = mapping_schema(
    "Points",
    shape=_SHAPE,
    rows=int,
    inputs=int,
    margin=NUMBER_SCHEMA,
    noise=NUMBER_SCHEMA,
    label_noise=NUMBER_SCHEMA,
    test_rows=int,
    seed=int,
)
_VALIDATION = mapping_schema("Validation", share=float | str, patience=int | Literal["none"])
_ANSWER: Any = str | float | bool
_GOAL = mapping_schema(
    "Goal",
    **dict.fromkeys(("wrong", "neurons", "steps", "updates"), int),
    answer=_ANSWER | list[_ANSWER] | dict[str, str],
    choices=TEXTS_SCHEMA,
    replies=mapping_of(TEXT_SCHEMA),
)
_LESSON = mapping_schema(
    "Lesson",
    **dict.fromkeys(("task", "intro", "solved", "chapter"), TEXT_SCHEMA),
    next=str,
    goal=one_of(GOAL_WORDS).schema | _GOAL,
    hints=TEXTS_SCHEMA,
    notes=mapping_of(TEXT_SCHEMA),
    view=one_of((*PANELS, "edit")).schema,
    **dict.fromkeys(("hide", "show", "lock", "allow"), _NAMES),
    **dict.fromkeys(("train", "reveal"), bool),
)
LESSON_KEYS = _LESSON.__struct_fields__
_GATE = mapping_schema(
    "Gate",
    inputs=_NAMES,
    gate=str,
    weights=list_of(NUMBER_SCHEMA),
    bias=NUMBER_SCHEMA,
    threshold=NUMBER_SCHEMA,
)
_TARGETS: Any = str | list[Literal[0, 1, "x"]]
_CHANGE = mapping_schema("Change", step=whole_number(0, limits.LAST_STEP).schema, set=dict[str, Any])

_ABOUT = (
    Setting("version", ValueType(Literal[1], values.number), "The format's version.", str(VERSION)),
    Setting("name", _text(limits.NAME_LENGTH), "Shown on screen.", aliases=("title",)),
    Setting("description", _text(limits.DESCRIPTION_LENGTH), "Shown before the first step."),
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
    Setting("generate", ValueType(_SHAPE | _POINTS), "Seeded points."),
    Setting("circuit", ValueType(mapping_of(str | _GATE)), "Named gates, wired together."),
)
_COLUMNS = ValueType(int | _NAMES, is_list=True)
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
        ValueType(_TARGETS | dict[str, _TARGETS], is_list=True),
        "What a circuit should give: a gate, an expression or a list of bits; or one for each output.",
    ),
    Setting("target", _COLUMNS, "With data: the label column, or several.", aliases=("targets",)),
    Setting("classes", ValueType(_NAMES, is_list=True), "The labels to keep, the negative one first."),
    Setting("features", ValueType(_NAMES, is_list=True), "Derived inputs, such as x1*x2."),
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
        _WEIGHTS,
        to_translate("A number for each input; or zeros, random or xavier."),
        "zeros",
        ("w", "initial_weights"),
        keeps_name=True,
        label=to_translate("Weights"),
    ),
    Setting(
        "bias",
        _BIASES,
        to_translate("b, in z = w·x + b."),
        None,
        ("b", "initial_bias"),
        keeps_name=True,
        label=to_translate("Bias b"),
    ),
    Setting(
        "threshold",
        _BIASES,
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
        _LABELS,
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
        _ORDER,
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
        ValueType(int | Literal["full"], _read_batch),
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
        ValueType(float | str | _VALIDATION, _read_validation),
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
        ValueType(_LESSON),
        "A task with its goal, notes, the next scenario, and what is hidden or locked.",
    ),
    Setting("changes", ValueType(list_of(_CHANGE), is_list=True), "Edits during the run, in step order."),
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
