"""A file's bytes as text."""

from gate_tui.errors import Place, ScenarioError, quoted
from gate_tui.parsing import values
from gate_tui.parsing.node import Node

UNREADABLE = "\ufffd"
OTHER_ENCODINGS = "cp1252 (Western), gbk (Chinese) or utf-16"


def encoding_of(node: Node | None) -> str:
    if node is None:
        return "utf-8-sig"
    name = values.name(node, "encoding")
    try:
        "a".encode(name)
    except (LookupError, UnicodeError):
        raise node.error(f"there is no encoding {quoted(name)}", f"Try {OTHER_ENCODINGS}.") from None
    return name


def decoded(
    content: bytes,
    name: str,
    encoding: str = "utf-8-sig",
    option: str = "--set encoding=",
    errors: str = "strict",
) -> str:
    """With `errors` of "replace", bytes that the encoding lacks become UNREADABLE."""
    fix = f"Save it as UTF-8, or name its encoding, as in {option}{OTHER_ENCODINGS}."
    try:
        text = content.decode(encoding, errors).removeprefix("\ufeff")
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise ScenarioError(
            Place(name, line), f"this is not {encoding.removesuffix('-sig').upper()} text", fix
        ) from None
    if "\0" in text:
        raise ScenarioError(Place(name), "this has NUL bytes, so it is not UTF-8 text", fix)
    return text
