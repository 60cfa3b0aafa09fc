"""A scenario back to YAML."""

from collections.abc import Callable, Iterator

import yaml

from gate_tui.scenario.build import VERSION
from gate_tui.scenario.document import Node
from gate_tui.scenario.keys import KEYS, Settings
from gate_tui.scenario.model import Scenario


def to_yaml(scenario: Scenario, relocated: Callable[[Node], Node]) -> str:
    """`relocated` gives the path of a data file as seen from where the text will be saved."""
    place = scenario.origin.place
    settings = {**scenario.settings, "version": Node(str(VERSION), place)}
    if scenario.changes:
        pairs = [
            (
                (Node("step", place), Node(str(change.step), place)),
                (Node("set", place), _mapping(change.edits, relocated)),
            )
            for change in scenario.changes
        ]
        settings["changes"] = Node([Node(pair, place) for pair in pairs], place)
    events = (yaml.StreamStartEvent(), yaml.DocumentStartEvent(), *_events(_mapping(settings, relocated)))
    text: str = yaml.emit(
        (*events, yaml.DocumentEndEvent(), yaml.StreamEndEvent()), allow_unicode=True, width=10_000
    )
    return text


def _mapping(settings: Settings, relocated: Callable[[Node], Node]) -> Node:
    if "data" in settings:
        settings = {**settings, "data": relocated(settings["data"])}
    pairs = tuple((Node(key, settings[key].place), settings[key]) for key in KEYS if key in settings)
    return Node(pairs, pairs[0][0].place)


def _events(node: Node) -> Iterator[yaml.Event]:
    if isinstance(node.value, str):
        # Every scalar is read as text, so quotes are needed only where YAML's syntax calls for them.
        yield yaml.ScalarEvent(
            None, None, (True, True), node.value, style="|" if "\n" in node.value else None
        )
    elif isinstance(node.value, list):
        is_flat = all(isinstance(item.value, str) and " -> " not in item.value for item in node.value)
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
