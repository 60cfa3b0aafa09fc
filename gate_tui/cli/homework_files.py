"""Finds, reads and names the files of a class's homework."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from gate_tui import limits
from gate_tui.data.tables.workbooks import is_workbook, tabs_of
from gate_tui.errors import Place, ScenarioError, reason_of
from gate_tui.export.documents import UTF8_MARK, WRITERS, Block
from gate_tui.parsing.decoding import decoded
from gate_tui.session.files import Files
from gate_tui.teaching.rosters import Roster, roster_of
from gate_tui.teaching.submissions import Submission, submission_of
from gate_tui.text.theme import Look

FEEDBACK_ENDING = "-feedback.txt"
_LONGEST_FILE_NAME = 50


def sheets_in(arguments: Iterable[str], roster: str | None) -> Iterator[str]:
    """A folder may hold the roster, or feedback, beside the sheets."""
    left_out = Path(roster).resolve() if roster else None
    for argument in arguments:
        folder = Path(argument)
        if not folder.is_dir():
            yield argument
            continue
        folder = folder / "sheets" if (folder / "sheets").is_dir() else folder
        # Every file, so that a photo handed in by mistake is reported; some sites give each student a folder.
        paths = (path for pattern in ("[!.~]*", "[!._]*/[!.~]*") for path in folder.glob(pattern))
        found = sorted(
            str(path)
            for path in paths
            if path.is_file() and path.resolve() != left_out and not path.name.endswith(FEEDBACK_ENDING)
        )
        if not found:
            raise ScenarioError(
                Place(argument), "this folder has no files", "Give the one that holds the sheets."
            )
        yield from found


def read_roster(source: str, encoding: str) -> Roster:
    return roster_of(next(_texts_of(source, encoding, "strict"), ""), source)


def read_submission(source: str, encoding: str) -> Submission:
    """All that marking needs is in ASCII, so a name in another encoding does no harm."""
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
