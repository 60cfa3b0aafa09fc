"""Text for a student to read, which a scenario may give in several languages: `{en: ..., zh: ...}`."""

from typing import Any

from gate_tui.i18n import Wording, code_of, languages
from gate_tui.parsing import values
from gate_tui.parsing.node import Node

# For the JSON Schema
TEXT_SCHEMA: Any = str | dict[str, str]
TEXTS_SCHEMA: Any = str | list[str | float | bool | dict[str, str]] | dict[str, str | list[str]]


def wording(node: Node, what: str, longest: int) -> str:
    versions = _by_language(node)
    if not versions:
        return values.name(node, what, longest)
    return Wording.of({code: values.name(text, what, longest) for code, text in versions.items()})


def entries(node: Node, what: str) -> Node:
    """Turns a list for each language into one list, each entry of which has the languages. Others pass through."""
    lists = {
        code: each.value if isinstance(each.value, list) else [each]
        for code, each in _by_language(node).items()
    }
    if not lists:
        return node
    if len(set(map(len, lists.values()))) > 1:
        sizes = ", ".join(f"{len(listed)} in {code}" for code, listed in lists.items())
        raise node.error(f"the lists of {what} differ in length: {sizes}", "Give as many in each language.")
    codes = [Node(code, node.place) for code in lists]
    rows = zip(*lists.values(), strict=True)
    return Node([Node(tuple(zip(codes, row, strict=True)), node.place) for row in rows], node.place)


def _by_language(node: Node) -> dict[str, Node]:
    """A mapping that names no known language is more likely a sentence with a colon, and is left alone."""
    pairs = node.value if isinstance(node.value, tuple) else ()
    codes = [code_of(str(key.value)) for key, _ in pairs]
    if set(codes).isdisjoint(languages()):
        return {}
    versions: dict[str, Node] = {}
    for code, (key, text) in zip(codes, pairs, strict=True):
        if not (code.isalpha() and len(code) in (2, 3)) or code == "cn":  # which is a country
            raise key.error(
                "this is not the code of a language",
                "Write one such as en or zh, and put a text that has a comma in quotes.",
            )
        if code in versions:
            raise key.error(f"the text in {code} is repeated", "Keep one of the two.")
        versions[code] = text
    return versions
