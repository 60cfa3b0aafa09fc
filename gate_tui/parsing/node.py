"""A value as it was written, with its place. Numbers are still text here, so that 0.1 stays a tenth."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from msgspec import Struct

from gate_tui.errors import Place, ScenarioError, printable

Plain: TypeAlias = "str | list[Plain] | dict[str, Plain]"


class Node(Struct, frozen=True, gc=False):
    """A scalar's text, a list, or a mapping's (key, value) pairs in the order typed."""

    value: "str | list[Node] | tuple[tuple[Node, Node], ...]"
    place: Place
    folded: bool = False  # a scalar whose lines YAML has joined into one

    def at(self, path: Sequence[int | str]) -> "Node":
        """Follows places in lists, and keys of mappings, as far as they lead."""
        if isinstance(self.value, str) or not path:
            return self
        items = (
            enumerate(self.value)
            if isinstance(self.value, list)
            else ((key.value, item) for key, item in self.value)
        )
        return next((item.at(path[1:]) for key, item in items if key == path[0]), self)

    def error(self, cause: str, fix: str) -> ScenarioError:
        return ScenarioError(self.place, cause, fix)


Settings: TypeAlias = Mapping[str, Node]


def node_of(value: Plain, place: Place) -> Node:
    if isinstance(value, dict):
        return Node(tuple((Node(key, place), node_of(item, place)) for key, item in value.items()), place)
    return Node(value if isinstance(value, str) else [node_of(item, place) for item in value], place)


def plain_of(node: Node) -> Plain:
    if isinstance(node.value, tuple):
        return {str(key.value): plain_of(item) for key, item in node.value}
    return node.value if isinstance(node.value, str) else list(map(plain_of, node.value))


def flow_text(node: Node, most: int = 1000) -> str:
    """Returns the value on one line, with at most that many items of a list."""
    if isinstance(node.value, str):
        return printable(node.value)
    if isinstance(node.value, list):
        return f"[{', '.join(flow_text(item, most) for item in node.value[:most])}]"
    return (
        "{" + ", ".join(f"{flow_text(key)}: {flow_text(item, most)}" for key, item in node.value[:most]) + "}"
    )
