"""Reads YAML into Nodes, which keep each scalar's text and line."""

import codecs
import re
from collections.abc import Iterator

import yaml

from gate_tui import limits
from gate_tui.errors import Place, ScenarioError, quoted
from gate_tui.parsing.node import Node

_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
_USE_QUOTES = 'Put the whole value in quotes, such as gate: "!a + b".'


def _check_size(content: bytes, source: str) -> None:
    if len(content) > limits.FILE_BYTES:
        raise ScenarioError(
            Place(source), f"the file is over the limit of {limits.FILE_BYTES:,} bytes", "Use a smaller one."
        )


def parse(content: bytes, source: str, *, numbered: bool = True) -> Node:
    """Returns the file's one document; an empty scalar if it has none."""
    _check_size(content, source)
    if not content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        # Text copied from a web page has no-break spaces, which YAML takes for letters.
        content = content.replace("\u00a0".encode(), b" ")
    try:
        return _Composer(yaml.parse(content, _LOADER), source, numbered).document()
    except yaml.reader.ReaderError as error:
        line = content.count(b"\n", 0, error.position) + 1
        raise ScenarioError(
            Place(source, line if numbered else None),
            f"this is not plain UTF-8 text ({error.reason})",
            "Remove any control characters and save the file with the encoding UTF-8.",
        ) from None
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, content, source, numbered) from None


class _Composer:
    def __init__(self, events: Iterator[yaml.Event], source: str, numbered: bool) -> None:
        self._events = events
        self._source = source
        self._numbered = numbered
        self._anchors: dict[str, tuple[Node, int, int, int]] = {}
        self._values = 0
        self._characters = 0
        self._deepest = 0

    def document(self) -> Node:
        root = None
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                node = self._node(event, 0)
                if root is not None and node.value:
                    raise node.error("a second document starts here", "Remove the --- above this line.")
                root = root or node
        return root or Node("", Place(self._source))

    def _node(self, event: yaml.Event, depth: int) -> Node:
        assert isinstance(event, yaml.NodeEvent) and event.start_mark
        place = Place(self._source, event.start_mark.line + 1 if self._numbered else None)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise ScenarioError(place, f"YAML reads *{event.anchor} as an unknown alias", _USE_QUOTES)
            node, values, characters, height = self._anchors[event.anchor]
            self._charge(place, values, characters, depth + height)
            return node
        if tag := getattr(event, "tag", None):
            raise ScenarioError(place, f"YAML reads {quoted(tag)} as a tag", _USE_QUOTES)
        values, characters, deepest = self._values, self._characters, self._deepest
        self._deepest = depth
        if isinstance(event, yaml.ScalarEvent):
            self._charge(place, 1, len(event.value), depth)
            # A block's text starts on the line after its |.
            below = event.style == "|" and place.line
            lines = event.end_mark.line - event.start_mark.line if event.end_mark else 0
            folded = event.style != "|" and lines > (2 if event.style == ">" else 0)
            node = Node(event.value, Place(place.source, below + 1) if below else place, folded)
        else:
            self._charge(place, 1, 0, depth)
            items = []
            while not isinstance(inner := next(self._events), yaml.CollectionEndEvent):
                items.append(self._node(inner, depth + 1))
            is_list = isinstance(event, yaml.SequenceStartEvent)
            node = Node(items if is_list else tuple(zip(items[::2], items[1::2], strict=True)), place)
        if event.anchor:
            size = self._values - values, self._characters - characters, self._deepest - depth
            self._anchors[event.anchor] = (node, *size)
        self._deepest = max(deepest, self._deepest)
        return node

    def _charge(self, place: Place, values: int, characters: int, depth: int) -> None:
        self._values += values
        self._characters += characters
        self._deepest = max(self._deepest, depth)
        if depth > limits.NESTING:
            raise ScenarioError(
                place, f"the nesting is over the limit of {limits.NESTING} levels", "Remove some brackets."
            )
        if self._values > limits.VALUES or self._characters > limits.FILE_BYTES:
            raise ScenarioError(
                place,
                f"the file is over the limit of {limits.VALUES:,} values or {limits.FILE_BYTES:,} characters, "
                "counting each use of an alias",
                "Use a smaller table.",
            )


def _syntax_error(error: yaml.MarkedYAMLError, content: bytes, source: str, numbered: bool) -> ScenarioError:
    """YAML reports where it gave up, which is often the line after the slip."""
    unclosed = any(word in (error.context or "") for word in ("flow", "quoted", "simple key"))
    mark = error.context_mark if unclosed else error.problem_mark
    line = mark.line if mark else 0
    lines = [text.decode(errors="replace") for text in content.splitlines()]
    for suspect in (line, line - 1):
        text = lines[suspect] if 0 <= suspect < len(lines) else ""
        if fix := _likely_fix(text[:500]):
            line = suspect
            break
    else:
        fix = "Close the bracket or quote." if unclosed else "Write one 'key: value' a line, evenly indented."
    place = Place(source, line + 1 if numbered else None)
    return ScenarioError(place, f"this is not valid YAML ({error.problem})", fix)


def _likely_fix(line: str) -> str | None:
    if line.startswith("```"):
        return "Remove the lines of ``` around the scenario."
    if re.match(r" *\t", line):
        return "Indent with spaces, not tabs."
    if re.match(r"\s*[\w-]+\s*(:[^\s]|=|：)", line):
        return "Put a colon and a space after the key, as in 'gate: OR'."
    if re.match(r"\s*[\w-]+:\s+[!*&@%`]", line):
        return _USE_QUOTES
    if re.match(r"\s*[\w-]+:\s+[^\s\"'\[{#][^#]*: ", line):
        return "Put one key on each line, and a value with a colon in quotes."
    if re.match(r"\s*-\[|\s*[–—•]", line):
        return "Start each row with a plain dash and a space, as in '- [0, 1, 1]'."
    if re.match(r"\s*\w[\w ]*$", line):
        return "Write 'key: value', or start a comment with #."
    return None
