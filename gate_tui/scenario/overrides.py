"""Settings given outside a file, and how a new value overrides an old one."""

from collections.abc import Iterable

from gate_tui.errors import Place, ScenarioError
from gate_tui.parsing import values
from gate_tui.parsing.node import Node, Settings
from gate_tui.rules.registry import RULES
from gate_tui.scenario.settings import RULE_KEYS, SAMPLE_KEYS, SETTINGS, SOURCES, is_ruled_out, key_of
from gate_tui.scenario.yaml_text import parse

_RAW_TEXT = ("gate", "name", "description")


def typed_setting(key: str, text: str, source: str) -> Node:
    """Reads a typed value as YAML, except where YAML would only get in the way."""
    if key in _RAW_TEXT and not (key == "gate" and text.lstrip().startswith("{")):
        quotes = key == "gate" and len(text) > 1 and text[0] == text[-1] and text[0] in "\"'"
        return Node(text[1:-1] if quotes else text, Place(source))
    return parse(text.encode(errors="replace"), source, numbered=False)


def assignments(options: Iterable[str]) -> Settings:
    """Reads repeated --set KEY=VALUE options. The last for a key wins."""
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
    """Reads the key and values of --vary KEY=A,B,C."""
    spelling, _, text = option.partition("=")
    source = f"--vary {spelling[:40]}"
    key = key_of(Node(spelling, Place(source)))
    listed = values.items(parse(f"[{text}]".encode(errors="replace"), source, numbered=False), key)
    if len(listed) == 1 and not SETTINGS[key].type.is_list and isinstance(listed[0].value, list):
        listed = listed[0].value
    if not listed:
        raise ScenarioError(
            Place(source), "there are no values", "Write it as in --vary learning_rate=0.1,0.5."
        )
    return key, listed


def overridden(settings: Settings, new: Settings) -> Settings:
    """Returns the settings with new values, and without the old ones that those make false or contradict."""
    outdated: set[str] = set()
    if new.keys() - {"name", "notation"}:
        outdated.add("description")
        if (lesson := settings.get("lesson")) and isinstance(lesson.value, tuple):
            kept = tuple(pair for pair in lesson.value if values.word(str(pair[0].value)) != "notes")
            settings = {**settings, "lesson": Node(kept, lesson.place)}
    is_renamed = any(key in settings and not SETTINGS[key].keeps_name for key in new)
    if is_renamed or new.keys() & {*SOURCES, "input_values", "classes", "features"}:
        outdated.add("name")
    if new.keys() & SOURCES:
        outdated.update(SOURCES)
        if any((source in settings) != (source in new) for source in ("data", "generate", "circuit")):
            outdated.update(SAMPLE_KEYS)
        if "gate" not in new:
            outdated.add("input_values")
        if not new.keys() & {"table", "data"}:
            outdated.add("classes")
    if new.keys() & {"circuit", "inputs", "outputs"} and "wanted" in settings:
        outdated.add("wanted")
        if (outputs := settings.get("outputs")) and isinstance(
            outputs.value, tuple
        ):  # it names the wanted ones
            outdated.add("outputs")
    if "model" in new:
        outdated.update(key for key in RULE_KEYS if not model_takes(new["model"], key))
        if (rule := RULES.get(values.word(str(new["model"].value)))) and not rule.traits.mistakes_only:
            outdated.add("update")
        if rule and rule.traits.picks_largest_z:
            outdated.add("at_zero")
    outdated.update(key for key in settings if is_ruled_out(key, new))
    if "hidden" in new:
        outdated.update(("layers",) if new["hidden"].value else ("layers", "activation"))
    for rivals in ({"layers", "weights"}, {"bias", "threshold"}):
        if new.keys() & rivals:
            outdated |= rivals
    return {**{key: node for key, node in settings.items() if key not in outdated}, **new}


def model_takes(model: Node, key: str) -> bool:
    return values.word(str(model.value)) in map(values.word, RULE_KEYS[key])
