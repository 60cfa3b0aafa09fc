"""The keys of a scenario, their other spellings, and how a new value overrides an old one."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from gate_tui.errors import Place, ScenarioError, quoted, suggestion
from gate_tui.parsing import values
from gate_tui.scenario.yaml_text import Node, parse

Settings: TypeAlias = Mapping[str, Node]

SOURCES = ("gate", "table", "data", "generate", "circuit")
SAMPLE_KEYS = (*SOURCES, "inputs", "input_values", "outputs", "target", "classes", "features", "encoding")
KEYS = (
    "version", "name", "description", *SAMPLE_KEYS, "model", "learning_rate", "weights", "bias", "threshold",
    "learn_bias", "labels", "at_zero", "update", "order", "max_epochs", "seed", "arithmetic", "standardize",
    "notation", "pca", "decay", "batch", "clip", "validation", "tolerance", "C", "hidden", "activation",
    "layers", "lesson", "changes",
)  # fmt: skip

# Keys that only some models have.
MODEL_KEYS = {"C": ("adatron",), "tolerance": ("adaline", "adatron", "mlp")} | dict.fromkeys(
    ("hidden", "activation", "layers"), ("mlp",)
)

_OTHER_NAMES = {
    "batch": ("batch_size",),
    "tolerance": ("tol",),
    "learning_rate": ("lr", "eta", "η", "rate", "alpha", "α"),
    "max_epochs": ("epochs", "n_epochs", "num_epochs", "max_iter", "n_iter"),
    "weights": ("w", "initial_weights"),
    "bias": ("b", "initial_bias"),
    "threshold": ("theta", "θ"),
    "table": ("truth_table",),
    "outputs": ("output",),
    "target": ("targets",),
    "name": ("title",),
    "seed": ("random_state", "random_seed"),
    "standardize": ("standardise",),
}
_SPELLINGS = {
    spelling.lower().replace("_", ""): key for key in KEYS for spelling in (key, *_OTHER_NAMES.get(key, ()))
}
_NEVER_IN_A_NAME = {
    "learning_rate",
    "weights",
    "bias",
    "threshold",
    "max_epochs",
    "seed",
    "arithmetic",
    "notation",
}
_TAKE_LISTS = (
    "inputs",
    "input_values",
    "outputs",
    "target",
    "classes",
    "features",
    "weights",
    "labels",
    "hidden",
    "table",
    "layers",
    "changes",
)
_RAW_TEXT = ("gate", "name", "description")


def key_of(node: Node) -> str:
    text = values.scalar(node, "a key")
    key = _SPELLINGS.get(values.word(text).replace("_", ""))
    if key is None:
        raise node.error(
            f"unknown key {quoted(text)}",
            "Write 'order: shuffled'." if "shuffle" in text.lower() else suggestion(text, KEYS),
        )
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


def typed_setting(key: str, text: str, source: str) -> Node:
    """A value typed outside a file: YAML, except where YAML would only get in the way."""
    if key in _RAW_TEXT and not (key == "gate" and text.lstrip().startswith("{")):
        quotes = key == "gate" and len(text) > 1 and text[0] == text[-1] and text[0] in "\"'"
        return Node(text[1:-1] if quotes else text, Place(source))
    return parse(text.encode(errors="replace"), source, numbered=False)


def assignments(options: Iterable[str]) -> Settings:
    """The settings of repeated --set KEY=VALUE options. The last for a key wins."""
    settings: Settings = {}
    for option in options:
        spelling, equals, text = option.partition("=")
        source = f"--set {spelling[:40]}"
        if not equals:
            raise ScenarioError(Place(source), "there is no '='", "Write it as in --set learning_rate=0.5.")
        key = key_of(Node(spelling, Place(source)))
        settings = {**settings, key: typed_setting(key, text, source)}
    return settings


def alternatives(option: str) -> tuple[str, list[Node]]:
    """The key and values of --vary KEY=A,B,C."""
    spelling, _, text = option.partition("=")
    source = f"--vary {spelling[:40]}"
    key = key_of(Node(spelling, Place(source)))
    listed = values.items(parse(f"[{text}]".encode(errors="replace"), source, numbered=False), key)
    if len(listed) == 1 and key not in _TAKE_LISTS and isinstance(listed[0].value, list):
        listed = listed[0].value
    if not listed:
        raise ScenarioError(
            Place(source), "there are no values", "Write it as in --vary learning_rate=0.1,0.5."
        )
    return key, listed


def overridden(settings: Settings, new: Settings) -> Settings:
    """The settings with new values, and without the old ones that those make false or contradict."""
    outdated: set[str] = set()
    if new.keys() - {"name", "notation"}:
        outdated.add("description")
        if (lesson := settings.get("lesson")) and isinstance(lesson.value, tuple):
            kept = tuple(pair for pair in lesson.value if values.word(str(pair[0].value)) != "notes")
            settings = {**settings, "lesson": Node(kept, lesson.place)}
    if (
        new.keys() & {*SOURCES, "input_values", "classes", "features"}
        or (new.keys() & settings.keys()) - _NEVER_IN_A_NAME
    ):
        outdated.add("name")
    if new.keys() & SOURCES:
        outdated.update(SOURCES)
        if any((source in settings) != (source in new) for source in ("data", "generate", "circuit")):
            outdated.update(SAMPLE_KEYS)
        if "gate" not in new:
            outdated.add("input_values")
        if not new.keys() & {"table", "data"}:
            outdated.add("classes")
    if "model" in new and isinstance(model := new["model"].value, str):
        outdated.update(key for key, models in MODEL_KEYS.items() if values.word(model) not in models)
    if "hidden" in new:
        outdated.update(("layers", "activation")[: 1 + (not new["hidden"].value)])
    if new.keys() & {"layers", "weights"}:
        outdated.update(("layers", "weights"))
    if new.keys() & {"bias", "threshold"}:
        outdated.update(("bias", "threshold"))
    return {**{key: node for key, node in settings.items() if key not in outdated}, **new}
