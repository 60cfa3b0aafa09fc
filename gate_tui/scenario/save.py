"""A scenario back to YAML."""

from collections.abc import Callable, Iterator

import yaml

from gate_tui import limits
from gate_tui.parsing.node import Node, Settings
from gate_tui.scenario.settings import SAMPLE_KEYS, SETTINGS, VERSION
from gate_tui.training.scenario import Scenario

_KEY_ORDER = tuple(dict.fromkeys(("version", "name", "description", *SAMPLE_KEYS, "model", *SETTINGS)))
_NEVER_FOLD = 10**9  # the loader refuses a row that YAML has folded over several lines
_MARKUP = 12  # the most bytes of indent, dashes and quotes that a value is written with


def to_yaml(scenario: Scenario, relocated: Callable[[Node], Node]) -> str:
    """Writes the scenario. `relocated` gives a data file's path as seen from where the text will be saved."""
    settings = {**every_setting(scenario, relocated), "version": Node(str(VERSION), scenario.origin.place)}
    events = (yaml.StreamStartEvent(), yaml.DocumentStartEvent(), *_events(_mapping(settings, relocated)))
    text: str = yaml.emit(
        (*events, yaml.DocumentEndEvent(), yaml.StreamEndEvent()), allow_unicode=True, width=_NEVER_FOLD
    )
    return text


def every_setting(scenario: Scenario, relocated: Callable[[Node], Node] = lambda path: path) -> Settings:
    """Returns the settings with `changes` among them, from which `scenario_of` makes the same scenario."""
    place, settings = scenario.origin.place, dict(scenario.settings)
    if scenario.changes:
        pairs = [
            (
                (Node("step", place), Node(str(change.step), place)),
                (Node("set", place), _mapping(change.edits, relocated)),
            )
            for change in scenario.changes
        ]
        settings["changes"] = Node([Node(pair, place) for pair in pairs], place)
    return settings


def fits_in_a_file(scenario: Scenario) -> bool:
    """Says whether its text would be within the loader's limits. This is far quicker than writing it."""
    waiting = [
        node for each in (scenario.settings, *(c.edits for c in scenario.changes)) for node in each.values()
    ]
    values = len(waiting) + 5 * (len(scenario.changes) + 1)  # for the keys, and each change's frame
    size = values * 2 * _MARKUP
    while waiting:
        value, values = waiting.pop().value, values + 1
        if isinstance(value, str):
            size += len(value.encode(errors="replace")) + _MARKUP * (value.count("\n") + 1)
        else:
            waiting += value if isinstance(value, list) else [node for pair in value for node in pair]
    return values <= limits.VALUES and size <= limits.FILE_BYTES


def _mapping(settings: Settings, relocated: Callable[[Node], Node]) -> Node:
    if "data" in settings:
        settings = {**settings, "data": relocated(settings["data"])}
    pairs = tuple((Node(key, settings[key].place), settings[key]) for key in _KEY_ORDER if key in settings)
    return Node(pairs, pairs[0][0].place)


def _events(node: Node) -> Iterator[yaml.Event]:
    if isinstance(node.value, str):
        # Every scalar is read as text, so quotes are needed only where YAML's syntax calls for them.
        yield yaml.ScalarEvent(
            None, None, (True, True), node.value, style="|" if "\n" in node.value else None
        )
    elif isinstance(node.value, list):
        is_flat = all(isinstance(item.value, str) and " " not in item.value for item in node.value)
        yield yaml.SequenceStartEvent(None, None, True, flow_style=is_flat)
        for item in node.value:
            yield from _events(item)
        yield yaml.SequenceEndEvent()
    else:
        yield yaml.MappingStartEvent(None, None, True, flow_style=not node.value)
        for pair in node.value:
            for item in pair:
                yield from _events(item)
        yield yaml.MappingEndEvent()
