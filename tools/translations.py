"""Keeps the catalogues in gate_tui/locale in step with the code and the bundled scenarios.

python tools/translations.py          update and compile every catalogue, and list what is left to translate
python tools/translations.py fr       start one for another language, too
"""

import ast
import io
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter
from typing import Any

import yaml
from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from gate_tui.i18n import DOMAIN, FOLDER, OF_A_SCENARIO

ROOT = Path(__file__).parents[1]
_TEXT_KEYS = {
    "name",
    "description",
    "chapter",
    "intro",
    "task",
    "hints",
    "notes",
    "solved",
    "choices",
    "replies",
}


def template() -> Catalog:
    """Returns every message that there is to translate."""
    found = Catalog(project=DOMAIN, fuzzy=False)
    for file in sorted((ROOT / "gate_tui").rglob("*.py")):
        for context, message in _messages_in(file):
            found.add(message, locations=[(file.relative_to(ROOT).as_posix(), 0)], context=context)
    for file in sorted((ROOT / "scenarios").rglob("*.yaml")):
        place = file.relative_to(ROOT).as_posix()
        for text in _texts_in(yaml.safe_load(file.read_bytes())):
            found.add(text, locations=[(place, 0)], context=OF_A_SCENARIO)
    return found


def _messages_in(file: Path) -> Iterator[tuple[str | None, Any]]:
    """Yields each with its context. Before Python 3.12, Babel's own extractor misses a call in an f-string."""
    calls = [node for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda each: each.lineno):
        texts = [each.value if isinstance(each, ast.Constant) else None for each in call.args]
        match getattr(call.func, "id", ""), texts:
            case "tr" | "to_translate" | "in_every_language", [str(message)]:
                yield None, message
            case "tr_n", [str(one), str(many), _]:
                yield None, (one, many)
            case "tr_as", [str(context), str(word)]:
                yield context, word


def _texts_in(value: object, is_text: bool = False) -> Iterator[str]:
    if isinstance(value, dict):
        for key, each in value.items():
            if is_text or key in (*_TEXT_KEYS, "lesson", "goal"):
                yield from _texts_in(each, is_text or key in _TEXT_KEYS)
    elif isinstance(value, list):
        for each in value:
            yield from _texts_in(each, is_text)
    elif is_text:
        yield str(value)


def catalogue_files() -> list[Path]:
    return sorted(FOLDER.glob(f"*/LC_MESSAGES/{DOMAIN}.po"))


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file)


def compiled(catalogue: Catalog) -> bytes:
    write_mo(content := io.BytesIO(), catalogue)
    return content.getvalue()


def faults(catalogue: Catalog, wanted: Catalog) -> Iterator[str]:
    """Yields each entry that is missing or stale, or whose fields are not the message's."""
    for message in filter(_is_an_entry, wanted):
        entry = catalogue.get(message.id, message.context)
        if entry is None or entry.id != message.id or not all(_forms(entry.string)):
            yield f"missing: {message.id!r}"
        elif entry.fuzzy:
            yield f"fuzzy: {message.id!r}"
        elif message.context != OF_A_SCENARIO and not _has_the_same_fields(entry):
            yield f"other fields: {message.id!r}"
    for entry in (*filter(_is_an_entry, catalogue), *catalogue.obsolete.values()):
        if wanted.get(entry.id, entry.context) is None:
            yield f"stale: {entry.id!r}"


def _is_an_entry(message: Message) -> bool:
    return bool(message.id)  # and so not the header


def _forms(text: Any) -> list[str]:
    return list(text) if isinstance(text, list | tuple) else [text]


def _has_the_same_fields(entry: Message) -> bool:
    """A translation may leave out only a count, where a word stands for it."""

    def fields(text: str) -> set[tuple[str, str | None]]:
        return {(name, form) for _, name, form, _ in Formatter().parse(text) if name}

    given = set().union(*map(fields, _forms(entry.id)))
    needed = {field for field in given if field[0] != "n" or not entry.pluralizable}
    return all(needed <= fields(text) <= given for text in _forms(entry.string))


def main(new_languages: list[str]) -> int:
    wanted, left = template(), []
    paths = [FOLDER / code / "LC_MESSAGES" / f"{DOMAIN}.po" for code in new_languages]
    for path in dict.fromkeys((*catalogue_files(), *paths)):
        catalogue = read(path) if path.exists() else Catalog(path.parts[-3], project=DOMAIN, fuzzy=False)
        catalogue.update(wanted, update_creation_date=False)
        catalogue.obsolete.clear()
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            write_po(file, catalogue, width=110, include_lineno=False)
        catalogue = read(path)
        path.with_suffix(".mo").write_bytes(compiled(catalogue))
        left += [f"{path.parts[-3]}: {fault}" for fault in faults(catalogue, wanted)]
    print("\n".join(left) or "Every catalogue is complete.")
    return bool(left)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
