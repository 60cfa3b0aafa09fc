"""Finds, reads and names the files of a class's homework."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path, PurePath

from gate_tui import limits
from gate_tui.data.tables.workbooks import is_workbook, tabs_of
from gate_tui.errors import Place, ScenarioError, reason_of
from gate_tui.export.documents import UTF8_MARK, WRITERS, Block
from gate_tui.parsing.decoding import decoded
from gate_tui.session.files import Files
from gate_tui.teaching.class_list import ClassList
from gate_tui.teaching.rosters import roster_of
from gate_tui.teaching.submissions import Submission, submission_of
from gate_tui.text.theme import Look

FEEDBACK_ENDING = "-feedback.txt"
_LONGEST_FILE_NAME, _MOST_FILES = 50, 10_000
_NO_SHEET = re.compile(rf"[.~].*|__MACOSX|Thumbs\.db|desktop\.ini|.*{re.escape(FEEDBACK_ENDING)}")
_OTHER_KINDS = (".jpg", ".jpeg", ".png", ".heic", ".pdf", ".doc", ".docx")


def sheets_in(arguments: Iterable[str], roster: str | None) -> dict[str, PurePath]:
    """Returns each file, with its path from the folder that was given. The roster may be in there too."""
    sheets: dict[str, PurePath] = {}
    left_out = Path(roster).resolve() if roster else None
    for argument in arguments:
        if not (folder := Path(argument)).is_dir():
            sheets[argument] = PurePath(folder.name)
            continue
        found = sorted(
            path for path in islice(_files_in(folder), _MOST_FILES + 1) if path.resolve() != left_out
        )
        if not 0 < len(found) <= _MOST_FILES:
            cause = f"this folder has over {_MOST_FILES:,} files" if found else "this folder has no files"
            raise ScenarioError(Place(argument), cause, "Give the one that holds the sheets.")
        sheets |= {str(path): path.relative_to(folder) for path in found}
    return sheets


def _files_in(folder: Path) -> Iterator[Path]:
    """Yields every file that a person put there, so that a photo handed in by mistake is reported."""
    for parent, folders, files in os.walk(folder):
        own = ["keys"] if "sheets" in folders else []  # as `worksheet` writes them
        folders[:] = [name for name in folders if not _NO_SHEET.fullmatch(name) and name not in own]
        yield from (Path(parent, name) for name in files if not _NO_SHEET.fullmatch(name))


def read_roster(source: str, encoding: str) -> ClassList:
    return roster_of(_texts_of(source, encoding, "strict"), source)


def read_submission(source: str, encoding: str) -> Submission:
    """All that marking needs is in ASCII, so a name in another encoding does no harm."""
    if (suffix := Path(source).suffix.lower()) in _OTHER_KINDS:
        raise ScenarioError(
            Place(source), f"a {suffix} file cannot be marked", "Ask for the sheet as XLSX or CSV."
        )
    return submission_of(_texts_of(source, encoding, "replace"), source)


def _texts_of(source: str, encoding: str, errors: str) -> Iterator[str]:
    """Yields a file's text, or that of each tab of a workbook."""
    try:
        content = Files().read(Path(source), limits.FILE_BYTES + 1)
    except OSError as error:
        raise ScenarioError(
            Place(source), f"cannot read this ({reason_of(error)})", "Check the path."
        ) from None
    if len(content) > limits.FILE_BYTES:
        raise ScenarioError(
            Place(source), f"the file is over the limit of {limits.FILE_BYTES:,} bytes", "Check the path."
        )
    if is_workbook(content):
        yield from (tab.text for tab in tabs_of(content, source, limits.WORKBOOK_BYTES))
    else:
        yield decoded(content, source, encoding, "--encoding ", errors)


def file_content(blocks: Iterable[Block], form: str, look: Look) -> bytes:
    if form == "xlsx":
        from gate_tui.export.workbook import as_workbook

        return as_workbook(blocks)
    text = "".join(f"{line}\n" for line in WRITERS[form](blocks, look))
    return (UTF8_MARK + text if form == "csv" and not text.isascii() else text).encode()


def file_stems(names: Iterable[str]) -> Iterator[str]:
    """Letters and digits only, and distinct even where case is ignored."""
    used: set[str] = set()
    for name in names:
        stem = re.sub(r"[\W_]+", "-", unicodedata.normalize("NFC", name)).strip("-")
        stem = stem[:_LONGEST_FILE_NAME].strip("-") or "student"
        if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem, re.IGNORECASE):  # Windows' device names
            stem += "-"
        options = (f"{stem}-{n}" if n > 1 else stem for n in range(1, len(used) + 2))
        stem = next(option for option in options if option.casefold() not in used)
        used.add(stem.casefold())
        yield stem
