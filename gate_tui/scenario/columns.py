"""Which columns of a data file are the inputs, and which is the label."""

import re
from itertools import islice, takewhile
from typing import NamedTuple

from gate_tui.scenario import limits, values
from gate_tui.scenario.document import Node
from gate_tui.scenario.errors import ScenarioError, count, printable, quoted, suggestion
from gate_tui.scenario.keys import Settings
from gate_tui.scenario.labels import is_pair
from gate_tui.scenario.sheets import MISSING, Sheet, looks_numeric, records_of

_ID = re.compile(
    r"|#|id|index|row(_?(names?|number|no|id))?|no\.?|nr\.?|unnamed:_0|.*_id|.*[a-z](?-i:Id|ID)",
    re.IGNORECASE,
)
_LABEL = re.compile(r"label|class|target|species|y|category|outcome|diagnosis|out(put)?", re.IGNORECASE)
_REMARKS = re.compile(r"(note|comment|remark)s?", re.IGNORECASE)
_AXIS = re.compile(r"[xyz]\d*", re.IGNORECASE)
_DATE = re.compile(r"\d{1,4}([./-])\d\d?\1\d{1,4}\.?([ T]\d.*)?")
_SHORT_DATE = re.compile(r"\d\d?/(\d\d?|\d{4})")  # or a fraction
_DATE_NAME = re.compile(r"(.*[ _])?(date|datum|fecha|day|month|when)([ _].*)?", re.IGNORECASE)
_TOTAL = re.compile(r"((grand )?totals?|sum|mean|(?P<also_a_grade>average|avg|median)):?", re.IGNORECASE)
_MOST_USUAL_CLASSES = 20
_LATE_CELLS = 300


class Columns(NamedTuple):
    names: list[str]  # of all
    inputs: list[int]
    target: int
    notes: list[str]
    numeric: list[bool]  # by column
    missing: list[set[str]]  # by column: what stands for no value, in lower case


def choose_columns(sheet: Sheet, settings: Settings) -> Columns:
    sheet, notes = _with_likely_header(sheet)
    names = _names(sheet)
    listed = _listed(settings["inputs"], names) if "inputs" in settings else None
    written = [_first_cells(sheet, column, column in (listed or ())) for column in range(sheet.width)]
    dates = [c for c in range(sheet.width) if _is_dates(names[c], written[c], c in (listed or ()))]
    numeric = [c not in dates and (sheet.numeric[c] or _is_numeric(written[c])) for c in range(sheet.width)]
    sheet = sheet._replace(numeric=numeric)
    missing = [MISSING if numeric[c] else _missing_among(written[c], settings) for c in range(sheet.width)]
    cells = [[cell for cell in written[c] if cell.lower() not in missing[c]] for c in range(sheet.width)]
    filled = [column for column in range(sheet.width) if cells[column]]
    _check_no_totals(sheet, filled, cells)
    ids = [column for column in filled if _is_id(sheet, column, cells[column])]
    counters = [c for c in filled if _counts_rows(sheet, c, cells[c])][:1]
    if "target" in settings:
        target = _column(settings["target"], "target", names)
    else:
        options = [column for column in filled if column not in (*ids, *counters, *dates, *(listed or ()))]
        target, others = _likely_target(sheet, options, cells, names)
        if others or target != filled[-1] or _is_sparse(sheet, cells[target]):
            notes.append(
                f"The label is {names[target]}; set `target` for another"
                + (f", such as {names[others[0]]}." if others else ".")
            )
    if listed and target in listed:
        raise settings["inputs"].error(f"{quoted(names[target])} is the target", "Take it out of inputs.")
    usable = [column for column in filled if numeric[column] and column not in (*ids, target)]
    inputs = listed or [column for column in usable if column not in counters] or usable
    if not listed:
        empty = "empty" if sheet.is_whole else f"empty in the first {count(len(sheet.head), 'row')}"
        kinds = dict.fromkeys(filled, "text") | dict.fromkeys(dates, "dates")
        kinds |= dict.fromkeys((*ids, *counters), "row numbers")
        # A separator at the end of each line makes a column that nobody meant.
        meant = [
            c for c in range(sheet.width) if c in kinds or c < target or (sheet.header and sheet.header[c])
        ]
        unused = [f"{names[c]} ({kinds.get(c, empty)})" for c in meant if c not in (*inputs, target)]
        notes += [f"Not used as inputs: {', '.join(unused[:6])}{', …' * (len(unused) > 6)}."] * bool(unused)
    notes += [
        f"{names[c]} is read as fractions, such as {cells[c][0]}; if they are dates, leave it out of `inputs`."
        for c in inputs
        if cells[c] and all(map(_SHORT_DATE.fullmatch, cells[c]))
    ][:1]
    if not inputs:
        raise ScenarioError(
            sheet.place(),
            "no column of numbers is left to learn from",
            "Check the separators, or name `inputs`.",
        )
    if len(inputs) > limits.INPUTS:
        raise ScenarioError(
            sheet.place(),
            f"the file is over the limit of {limits.INPUTS:,} inputs",
            "Name fewer under `inputs`.",
        )
    return Columns(names, inputs, target, notes, numeric, missing)


def _with_likely_header(sheet: Sheet) -> tuple[Sheet, list[str]]:
    """Of two equally full rows above the data, the first is a title or the second holds units."""
    if sheet.header is None:
        return sheet, []
    above = takewhile(
        lambda record: record[0] < sheet.head[0][0], records_of(sheet.text, sheet.name, sheet.delimiter)
    )
    header, header_line, notes = sheet.header, sheet.header_line, []
    for line, row in above:
        if line > header_line and sum(map(bool, row)) >= sum(map(bool, header)):
            is_title = line > header_line + 1 or any(
                cell.endswith(":") or looks_numeric(cell) for cell in header
            )
            if is_title and not any(map(looks_numeric, row)):
                header, header_line = [*row, *[""] * sheet.width][: sheet.width], line
            else:
                notes = [f"The header is line {header_line}; line {line} is skipped."]
    return sheet._replace(header=header, header_line=header_line), notes


def _first_cells(sheet: Sheet, column: int, is_listed: bool) -> list[str]:
    """Only a column that was asked for is worth a search through the rest of the file."""
    cells = [row[column] for _, row in sheet.head if column < len(row)]
    if is_listed and all(cell.lower() in MISSING for cell in cells):
        later = (row[column] for _, row in sheet.records() if column < len(row))
        cells += islice((cell for cell in later if cell.lower() not in MISSING), _LATE_CELLS)
    return cells


def _is_numeric(cells: list[str]) -> bool:
    votes = [looks_numeric(cell) for cell in cells if cell.lower() not in MISSING]
    return bool(votes) and all(votes)


def _is_dates(name: str, cells: list[str], is_listed: bool) -> bool:
    given = (cell for cell in cells if cell.lower() not in MISSING)
    first = next(given, "")
    if _DATE.fullmatch(first):
        return all(map(_DATE.fullmatch, given))
    if is_listed or not _SHORT_DATE.fullmatch(first):
        return False
    short = [first, *given]
    is_padded = any(re.search(r"\b0\d", cell) for cell in short)
    return all(map(_SHORT_DATE.fullmatch, short)) and (is_padded or bool(_DATE_NAME.fullmatch(name)))


def _missing_among(cells: list[str], settings: Settings) -> set[str]:
    """In a column of words, `none` and `-` may be two of them."""
    words = {cell.lower() for cell in cells} - MISSING
    meant = set() if len(words) == 2 and is_pair(words) else {"none"}
    if "+" in words or len(words) < 2:
        meant.add("-")
    if "classes" in settings:
        listed = values.items(settings["classes"], "classes", r"[,;]")
        meant.update(values.scalar(item, "a class").lower() for item in listed)
    return MISSING - meant


def _check_no_totals(sheet: Sheet, filled: list[int], cells: list[list[str]]) -> None:
    """A row with gaps needs no check, since it is left out."""
    for line, row in sheet.head[-3:] if sheet.is_whole else ():
        found = _TOTAL.fullmatch(row[0])
        is_full = all(column < len(row) and row[column] for column in filled)
        if (
            found
            and is_full
            and (sheet.numeric[0] or not found["also_a_grade"])
            and cells[0].count(row[0]) == 1
        ):
            raise ScenarioError(
                sheet.place(line),
                f"the row {quoted(row[0])} looks like a summary, not a sample",
                "Delete it.",
            )


def _names(sheet: Sheet) -> list[str]:
    names: dict[str, None] = {}
    for column, cell in enumerate(sheet.header or [""] * sheet.width, 1):
        name = printable(cell)[: limits.NAME_LENGTH] or (f"column {column}" if sheet.header else f"x{column}")
        names[name if name not in names else f"{name} (column {column})"] = None
    return list(names)


def _is_id(sheet: Sheet, column: int, cells: list[str]) -> bool:
    if sheet.header is None:
        return False
    name = re.sub(r"[\s-]+", "_", sheet.header[column])
    is_distinct = len(set(cells)) == len(cells)
    return _ID.fullmatch(name) is not None and (bool(name) or (is_distinct and all(map(str.isdigit, cells))))


def _counts_rows(sheet: Sheet, column: int, cells: list[str]) -> bool:
    may_be = not _AXIS.fullmatch(sheet.header[column]) if sheet.header else column == 0
    return (
        may_be
        and len(cells) > 4
        and any(all(cell == str(n) for n, cell in enumerate(cells, start)) for start in (0, 1))
    )


def _is_sparse(sheet: Sheet, cells: list[str]) -> bool:
    return 3 * len(cells) < 2 * len(sheet.head)


def _likely_target(
    sheet: Sheet, options: list[int], cells: list[list[str]], names: list[str]
) -> tuple[int, list[int]]:
    """The last column if it can be a label, or else the only one that can. Also the text columns that could be."""

    def can_be(column: int) -> bool:
        distinct = set(cells[column])
        repeats = len(distinct) <= max(3, min(_MOST_USUAL_CLASSES, len(cells[column]) // 2))
        is_measured = sheet.numeric[column] and any(re.search(r"[.,]\d*[1-9]", cell) for cell in distinct)
        is_constant = len(distinct) == 1 and sheet.is_whole and len(cells[column]) > 1
        return (
            (repeats or not (sheet.numeric[column] or len(distinct) == len(cells[column])))
            and not is_measured
            and not is_constant
        )

    def is_remarks(column: int, before: int) -> bool:
        follows_a_label = can_be(before) and (
            len(set(cells[before])) == 2 or not sheet.numeric[before] or _LABEL.fullmatch(names[before])
        )
        is_aside = _is_sparse(sheet, cells[column]) and not _LABEL.fullmatch(names[column])
        return bool(_REMARKS.fullmatch(names[column]) or is_aside) and bool(follows_a_label)

    if not options:
        raise ScenarioError(sheet.place(), "no column is left for the label", "Name one with `target`.")
    while len(options) > 2 and is_remarks(options[-1], options[-2]):
        options = options[:-1]
    possible = [column for column in options if can_be(column)]
    named = [column for column in possible if _LABEL.fullmatch(names[column])]
    if "x" in map(str.lower, names):  # then y is a coordinate, if anything else will do
        rivals = [column for column in named if names[column].lower() != "y"]
        named = rivals if rivals or options[-1] in possible else named
    texts = [column for column in possible if not sheet.numeric[column]]
    if options[-1] in possible and (not named or options[-1] in named):
        return options[-1], [column for column in texts if column != options[-1]]
    for found in (named, texts, possible):
        if len(found) == 1:
            return found[0], [column for column in texts if column != found[0]]
    if not possible and len(set(cells[options[-1]])) <= 2:
        return options[-1], []
    example = names[(named or texts or possible or options)[0]]
    raise ScenarioError(
        sheet.place(),
        f"it is unclear which column is the label: the last, {quoted(names[options[-1]])}, does not look like one",
        f"Name it, as in --set target={example}.",
    )


def _column(node: Node, what: str, names: list[str]) -> int:
    text = values.scalar(node, what)
    if text in names:
        return names.index(text)
    if values.is_number(text):
        return values.whole(node, what, 1, len(names)) - 1
    for column, name in enumerate(names):
        if values.word(name.replace(".", "_")) == values.word(text.replace(".", "_")):
            return column
    raise node.error(f"there is no column {quoted(text)}", suggestion(text, names[:30]))


def _listed(node: Node, names: list[str]) -> list[int]:
    columns: dict[int, None] = {}
    for item in values.items(node, "inputs", r"[,;]"):
        column = _column(item, "an input", names)
        if column in columns:
            raise item.error(f"inputs lists {quoted(names[column])} twice", "List it once.")
        columns[column] = None
    if not columns:
        raise node.error("inputs lists no column", f"List some, as in [{names[0]}].")
    return list(columns)
