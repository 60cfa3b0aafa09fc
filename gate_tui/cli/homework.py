"""`worksheet` and `check`."""

import json
import sys
from functools import partial
from pathlib import Path

import click

from gate_tui.cli.homework_files import (
    FEEDBACK_ENDING,
    file_content,
    file_stems,
    read_roster,
    read_submission,
    sheets_in,
)
from gate_tui.cli.options import (
    BAD_INPUT,
    ascii_option,
    format_option,
    lang_option,
    language_of_files,
    opened,
    set_option,
)
from gate_tui.cli.output import Output
from gate_tui.errors import Place, ScenarioError, count, printable
from gate_tui.explain.source import how_it_was_read
from gate_tui.export import marks
from gate_tui.export.documents import SUFFIXES
from gate_tui.export.handouts import feedback_blocks, verdict, worksheet_blocks
from gate_tui.i18n import ENGLISH, speak, speaking
from gate_tui.maths.statement import say
from gate_tui.parsing import values
from gate_tui.parsing.decoding import encoding_of
from gate_tui.parsing.node import Node
from gate_tui.session.files import Files
from gate_tui.teaching.class_list import ClassList
from gate_tui.teaching.dealing import Dealer
from gate_tui.teaching.gradebook import Gradebook, gradebook_of
from gate_tui.teaching.marking import Marked
from gate_tui.teaching.matching import Homework
from gate_tui.teaching.students import Student, whole_name
from gate_tui.teaching.worksheets import MOST_STEPS, USUAL_STEPS, worksheet_for
from gate_tui.text.theme import Look

_WRONG_ANSWER = 1

student_option = click.option("--student", metavar="NAME", help="That student's own variant.")
secret_option = click.option(
    "--secret",
    default="",
    envvar="GATE_TUI_SECRET",
    help="It chooses and signs the variants. Or set GATE_TUI_SECRET.",
)
encoding_option = click.option("--encoding", help="Of the roster and the sheets, if not UTF-8.")


@click.command()
@click.argument("scenario")
@click.option("--steps", default=str(USUAL_STEPS), show_default=True, metavar="N|all", help="Its length.")
@click.option("--answers", is_flag=True, help="Print the key.")
@student_option
@click.option("--roster", metavar="FILE", help="Names, one a line, or a table with IDs. Needs --out.")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="DIR|FILE",
    help="The folder for a class's sheets and keys, or the file for one sheet.",
)
@secret_option
@encoding_option
@set_option
@format_option(*SUFFIXES)
@ascii_option
@lang_option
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
    if roster and (out is None or student or answers):
        raise click.UsageError("--roster goes with --out, and writes every student's sheet and key itself.")
    if out and not roster and out.suffix.lower() != SUFFIXES[form]:
        raise click.UsageError(
            f"--out is a folder with --roster. For one sheet in --format {form}, it ends in {SUFFIXES[form]}."
        )
    run, length, output, look = (
        opened(scenario, overrides),
        _steps(steps),
        Output(ascii=ascii),
        Look(ascii=ascii),
    )
    if form != "text":
        speak(language_of_files())  # a sheet in CSV is for a student to read
    if roster and out:
        students, dealer = read_roster(roster, _encoding(encoding)), Dealer(run, length, secret)
        _write_class(students, dealer, out, form, look)
        wrote = f"Wrote {count(len(students.students), 'sheet')} in {out / 'sheets'}, and their keys in {out / 'keys'}."
        output.statements([*how_it_was_read(run), say(printable(wrote))])
        output.asides(map(say, dealer.warnings()))
        if not secret:
            output.warn("Without --secret, a student can print their own key with --student and --answers.")
        return
    name = _name(student)
    sheet = (
        Dealer(run, length, secret).deal(Student(whole_name(name))) if name else worksheet_for(run, length)
    )
    blocks = worksheet_blocks(sheet, answers, form, secret)
    if out:
        Files().write_all({out: file_content(blocks, form, look)})
        output.statements([say(printable(f"Wrote {out}."))])
    elif form != "xlsx":
        output.document(form, blocks)
    elif sys.stdout.isatty():
        raise click.UsageError("A workbook cannot be shown here. Add --out sheet.xlsx.")
    else:
        sys.stdout.buffer.write(file_content(blocks, form, look))


def _write_class(roster: ClassList, dealer: Dealer, folder: Path, form: str, look: Look) -> None:
    files = {}
    for student, stem in zip(roster.students, file_stems(map(_file_name, roster.students)), strict=True):
        sheet = dealer.deal(student)
        for path, with_answers in ((f"sheets/{stem}", False), (f"keys/{stem}-key", True)):
            blocks = worksheet_blocks(sheet, with_answers, form, dealer.secret)
            files[folder / f"{path}{SUFFIXES[form]}"] = file_content(blocks, form, look)
    Files().write_all(files)


@click.command()
@click.argument("scenario")
@click.argument("sheets", nargs=-1, required=True, metavar="SHEET or FOLDER...")
@click.option(
    "--roster", metavar="FILE", help="The class, for a row a student and those who handed in nothing."
)
@click.option(
    "--feedback",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Write each student's wrong cells and the right working there.",
)
@student_option
@click.option(
    "--steps", type=click.IntRange(1, MOST_STEPS), help="How many were set, for sheets that have no code."
)
@secret_option
@encoding_option
@set_option
@format_option("text", "csv", "json")
@ascii_option
@lang_option
def check(
    scenario: str,
    sheets: tuple[str, ...],
    roster: str | None,
    feedback: Path | None,
    student: str | None,
    steps: int | None,
    secret: str,
    encoding: str | None,
    overrides: tuple[str, ...],
    form: str,
    ascii: bool,
) -> None:
    """Mark filled-in CSV or XLSX sheets, or a folder of them."""
    run, output, encoding = opened(scenario, overrides), Output(ascii=ascii), _encoding(encoding)
    sources = sheets_in(sheets, roster)
    worksheet_for(run, 1)  # a scenario that cannot be a worksheet is the teacher's error, not every sheet's
    if student and len(sources) > 1:
        raise click.UsageError("--student is for one sheet; each of several carries its own name.")
    homework = Homework(run, secret, _name(student), steps, read_roster(roster, encoding) if roster else None)
    with speaking(ENGLISH):  # errors in files stay so
        gradebook = gradebook_of(homework, sources, partial(read_submission, encoding=encoding))
    first, *others = gradebook.handed
    # JSON has a row, with no mark, even for a lone sheet that cannot be read.
    if isinstance(first.result, ScenarioError) and not (others or roster or form == "json"):
        raise first.result
    remark = output.statements if form == "text" else output.asides
    remark(how_it_was_read(run))
    _print_marks(gradebook, form, output)
    if feedback:  # last, so that the marks do not depend on it
        with speaking(language_of_files()):
            remark([say(_write_feedback(gradebook, feedback, Look(ascii=ascii)))])
    any_read = any(isinstance(each.result, Marked) for each in gradebook.handed)
    sys.exit(0 if gradebook.is_all_right else _WRONG_ANSWER if any_read else BAD_INPUT)


def _print_marks(gradebook: Gradebook, form: str, output: Output) -> None:
    handed = gradebook.handed
    if form == "json":
        print(json.dumps(marks.class_data(gradebook)))
        output.asides(marks.reasons(each for each in handed if not isinstance(each.result, Marked)))
    elif form == "csv":
        table = (
            marks.gradebook_table(gradebook) if gradebook.roster else marks.sheets_table(handed, in_full=True)
        )
        output.document(form, [table])
        output.asides(marks.class_notes(gradebook))
    elif (
        len(handed) == 1
        and isinstance(handed[0].result, Marked)
        and not (gradebook.roster or handed[0].flags)
    ):
        source, student = handed[0].source, handed[0].student
        title = f"{student.name} ({source})" if student else source
        output.statements([say(printable(title), role="title"), *verdict(handed[0].result)])
    else:
        output.document(form, [marks.sheets_table(handed, in_full=False)])
        output.statements(marks.class_notes(gradebook))


def _write_feedback(gradebook: Gradebook, folder: Path, look: Look) -> str:
    """Writes a file for each sheet that has a mark. Returns a sentence that says so."""
    marked = [each for each in gradebook.handed if each.mark is not None]
    names = (_file_name(each.student) if each.student else Path(each.source).stem for each in marked)
    files = {
        folder / f"{stem}{FEEDBACK_ENDING}": file_content(
            feedback_blocks(each.student, each.result), "text", look
        )
        for each, stem in zip(marked, file_stems(names), strict=True)
        if isinstance(each.result, Marked)
    }
    Files().write_all(files)
    return printable(f"Wrote feedback on {count(len(files), 'sheet')} in {folder}.")


def _file_name(student: Student) -> str:
    return f"{student.name} {student.id}"


def _encoding(name: str | None) -> str:
    return encoding_of(Node(name, Place("--encoding")) if name else None)


def _steps(text: str) -> int | None:
    return (
        None
        if text.lower() == "all"
        else values.whole(Node(text, Place("--steps")), "the length", 1, MOST_STEPS)
    )


def _name(student: str | None) -> str | None:
    return None if student is None else values.name(Node(student, Place("--student")), "the name")
