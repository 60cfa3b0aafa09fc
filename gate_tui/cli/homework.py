"""`worksheet` and `check`."""

import json
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from gate_tui import limits
from gate_tui.cli.options import BAD_INPUT, ascii_option, format_option, opened, set_option
from gate_tui.cli.output import Output
from gate_tui.errors import Place, ScenarioError, count, printable, reason_of
from gate_tui.explain.source import how_it_was_read
from gate_tui.export import handouts
from gate_tui.export.documents import SUFFIXES, UTF8_MARK, WRITERS, Facts
from gate_tui.maths.statement import say
from gate_tui.parsing import values
from gate_tui.parsing.decoding import decoded, encoding_of
from gate_tui.parsing.node import Node
from gate_tui.session.files import Files
from gate_tui.teaching.class_checks import Handed, cross_checked
from gate_tui.teaching.marking import marked
from gate_tui.teaching.rosters import roster_of
from gate_tui.teaching.submissions import submission_of
from gate_tui.teaching.worksheets import MOST_STEPS, USUAL_STEPS, Worksheet, worksheet_for
from gate_tui.text.theme import Look
from gate_tui.training.scenario import Scenario

_WRONG_ANSWER = 1
_LONGEST_FILE_NAME = 50

student_option = click.option("--student", metavar="NAME", help="That student's own variant.")
secret_option = click.option(
    "--secret", default="", envvar="GATE_TUI_SECRET", help="Mixed into the variants. Or set GATE_TUI_SECRET."
)
encoding_option = click.option("--encoding", help="Of the roster or the sheets, if not UTF-8.")


@click.command()
@click.argument("scenario")
@click.option("--steps", default=str(USUAL_STEPS), show_default=True, metavar="N|all", help="Its length.")
@click.option("--answers", is_flag=True, help="Print the key.")
@student_option
@click.option("--roster", metavar="FILE", help="Names, one a line. Needs --out.")
@click.option(
    "--out", type=click.Path(path_type=Path), metavar="DIR", help="Where a class's sheets and keys go."
)
@secret_option
@encoding_option
@set_option
@format_option(*WRITERS)
@ascii_option
def worksheet(
    scenario: str,
    steps: str,
    answers: bool,
    student: str | None,
    roster: str | None,
    out: Path | None,
    secret: str,
    encoding: str | None,
    overrides: tuple[str, ...],
    form: str,
    ascii: bool,
) -> None:
    """Print a problem to work by hand, or its key."""
    if (roster is None) != (out is None) or (roster and (student or answers)):
        raise click.UsageError("--roster goes with --out, and writes every student's sheet and key itself.")
    run, length, output = opened(scenario, overrides), _steps(steps), Output(ascii=ascii)
    if roster is None or out is None:
        sheet = worksheet_for(run, length, _name(student), secret)
        output.document(form, handouts.worksheet_blocks(sheet, answers, form == "csv"))
        return
    names = roster_of(_text_of(roster, encoding), roster)
    files: dict[Path, str] = {}
    for name, stem in zip(names, _file_stems(names), strict=True):
        sheet = worksheet_for(run, length, name, secret)
        files[out / "sheets" / f"{stem}{SUFFIXES[form]}"] = _written(sheet, False, form, Look(ascii=ascii))
        files[out / "keys" / f"{stem}-key{SUFFIXES[form]}"] = _written(sheet, True, form, Look(ascii=ascii))
    Files().write_all(files)
    wrote = f"Wrote {count(len(names), 'sheet')} in {out / 'sheets'}, and their keys in {out / 'keys'}."
    output.statements([*how_it_was_read(run), say(printable(wrote))])
    if not secret:
        output.warn("Without --secret, a student can print their own key with --student and --answers.")


@click.command()
@click.argument("scenario")
@click.argument("sheets", nargs=-1, required=True, metavar="ANSWERS.csv...")
@student_option
@click.option(
    "--steps", type=click.IntRange(1, MOST_STEPS), help="How many were set, if not as each sheet says."
)
@secret_option
@encoding_option
@set_option
@format_option("text", "csv", "json")
@ascii_option
def check(
    scenario: str,
    sheets: tuple[str, ...],
    student: str | None,
    steps: int | None,
    secret: str,
    encoding: str | None,
    overrides: tuple[str, ...],
    form: str,
    ascii: bool,
) -> None:
    """Mark filled-in sheets, or a folder of them."""
    run, output = opened(scenario, overrides), Output(ascii=ascii)
    sources = list(dict.fromkeys(_sources(sheets)))
    worksheet_for(run, 1)  # a scenario that cannot be a worksheet is the teacher's error, not every sheet's
    if student and len(sources) > 1:
        raise click.UsageError("--student is for one sheet; each of several carries its own name.")
    # JSON has a row, with no mark, even for a lone sheet that cannot be read.
    is_alone = len(sources) == 1 and form != "json"
    handed = cross_checked(
        [_handed(run, source, _name(student), secret, steps, encoding, is_alone) for source in sources]
    )
    (output.statements if form == "text" else output.asides)(how_it_was_read(run))
    if form == "json":
        print(json.dumps(handouts.class_data(handed)))
        output.asides(handouts.reasons(each for each in handed if isinstance(each.result, str)))
    elif form == "csv":
        slips = handouts.commonest_slips(handed)
        below = [Facts([("", ""), ("commonest slip", "sheets"), *slips])] if slips else []
        output.document(form, [handouts.class_table(handed, with_reasons=True), *below])
    elif len(handed) == 1 and not isinstance(handed[0].result, str):
        output.statements(handouts.feedback(handed[0].source, handed[0].result))
    else:
        output.document(form, [handouts.class_table(handed, with_reasons=False)])
        output.statements(handouts.class_notes(handed))
    results = [each.result for each in handed if not isinstance(each.result, str)]
    all_right = all(each.mark is not None for each in handed) and all(result.all_right for result in results)
    sys.exit(0 if all_right else _WRONG_ANSWER if results else BAD_INPUT)


def _handed(
    run: Scenario,
    source: str,
    student: str | None,
    secret: str,
    steps: int | None,
    encoding: str | None,
    is_alone: bool,
) -> Handed:
    try:
        return Handed(
            source,
            marked(run, submission_of(_text_of(source, encoding), source), student, secret, steps),
        )
    except ScenarioError as error:
        if is_alone:
            raise
        return Handed(
            source, f"line {error.place.line}: {error.advice}" if error.place.line else error.advice
        )


def _sources(arguments: Iterable[str]) -> Iterator[str]:
    for argument in arguments:
        folder = Path(argument)
        if not folder.is_dir():
            yield argument
            continue
        folder = folder / "sheets" if (folder / "sheets").is_dir() else folder
        # Every file, so that a workbook handed in by mistake is reported; some sites give each student a folder.
        paths = (path for pattern in ("[!.~]*", "[!._]*/[!.~]*") for path in folder.glob(pattern))
        found = sorted(str(path) for path in paths if path.is_file())
        if not found:
            raise ScenarioError(
                Place(argument), "this folder has no files", "Give the one that holds the sheets."
            )
        yield from found


def _text_of(source: str, encoding: str | None) -> str:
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
    return decoded(
        content, source, encoding_of(Node(encoding, Place("--encoding")) if encoding else None), "--encoding "
    )


def _steps(text: str) -> int | None:
    return (
        None
        if text.lower() == "all"
        else values.whole(Node(text, Place("--steps")), "the length", 1, MOST_STEPS)
    )


def _name(student: str | None) -> str | None:
    return None if student is None else values.name(Node(student, Place("--student")), "the name")


def _written(sheet: Worksheet, with_answers: bool, form: str, look: Look) -> str:
    text = "".join(
        f"{line}\n"
        for line in WRITERS[form](handouts.worksheet_blocks(sheet, with_answers, form == "csv"), look)
    )
    return UTF8_MARK + text if form == "csv" and not text.isascii() else text


def _file_stems(names: list[str]) -> Iterator[str]:
    """Letters and digits only, and distinct even where case is ignored."""
    used: set[str] = set()
    for name in names:
        stem = re.sub(r"[\W_]+", "-", unicodedata.normalize("NFC", name)).strip("-")
        stem = stem[:_LONGEST_FILE_NAME].strip("-") or "student"
        if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem, re.IGNORECASE):  # Windows' device names
            stem += "-"
        options = (stem, *(f"{stem}-{n}" for n in range(2, len(used) + 3)))
        stem = next(option for option in options if option.casefold() not in used)
        used.add(stem.casefold())
        yield stem
