"""A page of headings, facts, working and tables, as text, Markdown, LaTeX or CSV."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain
from typing import NamedTuple, TypeAlias

from rich.cells import cell_len

from gate_tui.export.latex import document, escaped
from gate_tui.i18n import tr
from gate_tui.maths.numbers import Number, in_full, show
from gate_tui.maths.statement import Statement
from gate_tui.text.lines import aligned, text_of
from gate_tui.text.tables import Column, tabulated
from gate_tui.text.theme import Look, symbols_in_ascii

Entry: TypeAlias = str | Number | None  # None is a space to fill in


class Name(str):
    """A person's, whose letters must come back as they were written."""


class Verbatim(str):
    """Text that cannot be a formula, such as a time, and that a spreadsheet may read as it likes."""


class Heading(NamedTuple):
    text: str
    level: int = 1


class Facts(NamedTuple):
    lines: Sequence[tuple[str, Entry]]


class Lines(NamedTuple):
    statements: Sequence[Statement]


class Prose(NamedTuple):
    """Sentences, and not columns of arithmetic. An indented one is an item in a list."""

    statements: Sequence[Statement]


class Table(NamedTuple):
    headings: Sequence[str]
    rows: Iterable[Sequence[Entry]]


Block: TypeAlias = Heading | Facts | Lines | Prose | Table

UTF8_MARK = "\ufeff"  # which Excel needs at the start of a CSV file to read it as UTF-8
_BLANK = 6
_STRESSED = ("strong", "right", "wrong")
_LIKE_A_DATE = re.compile(
    r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ -]?\d+|true|false", re.IGNORECASE
)
_SPREADSHEET_PLACES = 10


def as_text(blocks: Iterable[Block], look: Look) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, Heading):
            yield look.text(block.text)
        elif isinstance(block, Facts):
            labels = [_label(name) for name, _ in block.lines]
            width = max(map(cell_len, labels))
            for label, (_, text) in zip(labels, block.lines, strict=True):
                yield look.text(aligned(label, width) + _shown(text)).rstrip()
        elif isinstance(block, Lines | Prose):
            yield from (look.text(str(statement)) for statement in block.statements)
        else:
            cells = [
                ["_" * _BLANK if entry is None else _shown(entry) for entry in row] for row in block.rows
            ]
            table = tabulated(
                [Column(name, [row[i] for row in cells]) for i, name in enumerate(block.headings)],
                10**6,
                look,
                2,
            )
            assert table
            yield from map(text_of, (table.heading, *table.rows))
        yield ""


def as_markdown(blocks: Iterable[Block], look: Look) -> Iterator[str]:
    def safe(text: str) -> str:
        """An underscore inside a word, as in y_true, means nothing to Markdown."""
        return re.sub(
            r"[\\`*\[\]<>|~&$#!@]|(?<![^\W_])_|_(?![^\W_])|(?<=www)\.|:(?=//)", r"\\\g<0>", look.text(text)
        )

    for block in blocks:
        if isinstance(block, Heading):
            yield f"{'#' * block.level} {safe(block.text)}"
        elif isinstance(block, Facts):
            yield from (
                f"- **{safe(_label(name)).strip()}** {safe(_shown(text))}".rstrip()
                for name, text in block.lines
            )
        elif isinstance(block, Lines):
            lines = [look.text(str(statement)) for statement in block.statements]
            fence = "`" * max([3, *(len(run) + 1 for line in lines for run in re.findall("`+", line))])
            yield from (fence, *lines, fence)
        elif isinstance(block, Prose):
            for place, line in enumerate(block.statements):
                if place and not (line.indent and block.statements[place - 1].indent):
                    yield ""
                # A sentence that opens with a number or a sign is still no list item.
                text = re.sub(r"^(\d*)([-+=]|(?<=\d)[.)](?= ))", r"\1\\\2", safe(str(line).strip()))
                text = f"**{text}**" if line.clauses[0].role in _STRESSED else text
                yield f"- {text}" if line.indent else text
        else:
            yield f"| {' | '.join(map(safe, block.headings))} |"
            yield "|" + "---:|" * len(block.headings)
            yield from (f"| {' | '.join(safe(_shown(entry)) for entry in row)} |" for row in block.rows)
        yield ""


def as_latex(blocks: Iterable[Block], look: Look) -> Iterator[str]:
    return document(_latex_body(blocks))


def _latex_body(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, Heading):
            yield rf"\{'sub' if block.level > 1 else ''}section*{{{escaped(block.text)}}}"
        elif isinstance(block, Facts):
            for name, text in block.lines:
                yield rf"\fact{{{escaped(name)}}}{{{escaped(_shown(text)) or chr(92) + 'hrulefill'}}}"
        elif isinstance(block, Lines):
            for line in block.statements:
                yield rf"\working{{{line.indent / 2}em}}{{{escaped(str(line).strip())}}}"
        elif isinstance(block, Prose):
            for line in block.statements:
                text = escaped(str(line).strip())
                text = rf"\textbf{{{text}}}" if line.clauses[0].role in _STRESSED else text
                yield rf"\working{{{line.indent}em}}{{{text}}}" if line.indent else rf"{text}\par\smallskip"
            yield r"\medskip"
        else:
            rows = list(block.rows)
            blank = (
                rf"\hspace*{{{min(4, 26 // sum(entry is None for entry in rows[0]))}em}}"
                if rows and None in rows[0]
                else ""
            )
            yield r"\medskip" + (
                r"\scriptsize\setlength{\tabcolsep}{2pt}" if len(block.headings) > 13 else ""
            )
            yield rf"\begin{{longtable}}{{|{'r|' * len(block.headings)}}}\hline"
            # Not a repeating head, which would line up only after a second run of pdflatex.
            yield " & ".join(map(escaped, block.headings)) + r" \\ \hline\hline"
            yield from (
                " & ".join(blank if entry is None else escaped(_shown(entry)) for entry in row)
                + r" \\ \hline"
                for row in rows
            )
            yield r"\end{longtable}\normalsize"
        yield ""


def as_csv(blocks: Iterable[Block], look: Look) -> Iterator[str]:
    """The product's symbols are in ASCII, so that any spreadsheet keeps them; names stay as they are."""
    for block in blocks:
        rows: Iterable[Sequence[Entry]] = []
        if isinstance(block, Heading):
            rows = [[block.text]]
        elif isinstance(block, Facts):
            rows = [*block.lines, []]
        elif isinstance(block, Table):
            rows = chain([block.headings], block.rows)
        yield from map(csv_line, rows)


def csv_line(row: Sequence[Entry]) -> str:
    buffer = io.StringIO()
    csv.writer(buffer, lineterminator="").writerow(map(_for_a_spreadsheet, row))
    return buffer.getvalue()


WRITERS: dict[str, Callable[[Iterable[Block], Look], Iterator[str]]] = {
    "text": as_text,
    "markdown": as_markdown,
    "latex": as_latex,
    "csv": as_csv,
}
SUFFIXES = {"text": ".txt", "markdown": ".md", "latex": ".tex", "csv": ".csv", "xlsx": ".xlsx"}


def _label(name: str) -> str:
    return tr("{label}: {text}", label=name, text="")


def _shown(entry: Entry) -> str:
    return "" if entry is None else entry if isinstance(entry, str) else str(show(entry))


def _for_a_spreadsheet(entry: Entry) -> str:
    """Text that could be taken for a formula, a number or a date gets the leading ' that marks it as text."""
    if entry is None or isinstance(entry, Verbatim):
        return entry or ""
    if isinstance(entry, str):
        text = entry if isinstance(entry, Name) else symbols_in_ascii(entry)
        is_risky = not text[:1].isalpha() or _LIKE_A_DATE.fullmatch(text)
        # Where ; is the separator, a spreadsheet would start a new cell after one.
        text = re.sub(r"(?<=[;\t])(?=[=+@-])", " ", text)
        return f"'{text}" if text and is_risky else text
    text = in_full(entry)
    is_fraction = "/" in text  # which would become a date
    return in_full(round(Fraction(entry), _SPREADSHEET_PLACES)) if is_fraction else text
