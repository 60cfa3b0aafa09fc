"""A file's bytes as text."""

from gate_tui.errors import Place, ScenarioError, quoted
from gate_tui.parsing import values
from gate_tui.parsing.node import Node

_COMMON = "cp1252 (Western), gbk (Chinese) or utf-16"


def encoding_of(node: Node | None) -> str:
    if node is None:
        return "utf-8-sig"
    name = values.name(node, "encoding")
    try:
        "a".encode(name)
    except (LookupError, UnicodeError):
        raise node.error(f"there is no encoding {quoted(name)}", f"Try {_COMMON}.") from None
    return name


def decoded(content: bytes, name: str, encoding: str = "utf-8-sig", option: str = "--set encoding=") -> str:
    fix = f"Save it as UTF-8, or name its encoding, as in {option}{_COMMON}."
    try:
        text = content.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        if content.startswith(b"PK"):
            raise ScenarioError(Place(name), "this is a workbook or an archive", "Save it as CSV.") from None
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise ScenarioError(
            Place(name, line), f"this is not {encoding.removesuffix('-sig').upper()} text", fix
        ) from None
    if "\0" in text:
        raise ScenarioError(Place(name), "this has NUL bytes, so it is not UTF-8 text", fix)
    return text
