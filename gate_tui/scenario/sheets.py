"""Text files of rows and columns."""

import csv
import io

from gate_tui.scenario import values
from gate_tui.scenario.document import Node
from gate_tui.scenario.errors import Place, ScenarioError, quoted

_SNIFFED_LINES, _SNIFFED_CHARACTERS = 12, 200


def encoding_of(node: Node | None) -> str:
    if node is None:
        return "utf-8-sig"
    name = values.name(node, "encoding")
    try:
        "a".encode(name)
    except (LookupError, UnicodeError):
        raise node.error(f"there is no encoding {quoted(name)}", "Try cp1252, utf-16 or gb18030.") from None
    return name


def decoded(content: bytes, name: str, encoding: str = "utf-8-sig") -> str:
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise ScenarioError(
            Place(name, line),
            f"this is not {encoding.removesuffix('-sig').upper()} text",
            "Save it as UTF-8, or name its encoding, as in --set encoding=cp1252 (or utf-16).",
        ) from None


def delimiter_of(text: str) -> str:
    from clevercsv import Detector

    lines = [
        line
        for line in text[:1_000_000].splitlines()[: 4 * _SNIFFED_LINES]
        if line.strip() and line[0] != "#"
    ]
    # The detector is slow, so it sees only the starts of a few lines.
    sample = "\n".join(line[:_SNIFFED_CHARACTERS] for line in lines[:_SNIFFED_LINES])
    dialect = (
        Detector().detect(sample, delimiters=[",", ";", "\t", " "]) if sample and "\0" not in sample else None
    )
    return (dialect and dialect.delimiter) or ","


def csv_rows(text: str, name: str, delimiter: str) -> list[tuple[int, list[str]]]:
    """Each row that is not blank, with its line."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        return [
            (reader.line_num, [cell.strip() for cell in row]) for row in reader if any(map(str.strip, row))
        ]
    except csv.Error as error:
        raise ScenarioError(
            Place(name, reader.line_num), f"this is not valid CSV ({error})", "Close any open quote."
        ) from None
