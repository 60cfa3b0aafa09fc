"""Which columns of a data file are the inputs, and which is the label."""

import re
from typing import NamedTuple

from gate_tui.scenario import limits, values
from gate_tui.scenario.document import Node
from gate_tui.scenario.errors import ScenarioError, printable, quoted, suggestion
from gate_tui.scenario.keys import Settings
from gate_tui.scenario.sheets import MISSING, Sheet

_ID = re.compile(
    r"|#|id|index|row(_?(names?|number|no|id))?|no\.?|nr\.?|unnamed:_0|.*_id|.*[a-z](?-i:Id|ID)",
    re.IGNORECASE,
)
_LABEL = re.compile(r"label|class|target|species|y|category|outcome|diagnosis", re.IGNORECASE)
_MOST_USUAL_CLASSES = 20


class Columns(NamedTuple):
    names: list[str]  # of all
    inputs: list[int]
    target: int
    notes: list[str]


def choose_columns(sheet: Sheet, settings: Settings) -> Columns:
    names = _names(sheet)
    cells = [
        [row[column] for _, row in sheet.head if column < len(row) and row[column].lower() not in MISSING]
        for column in range(sheet.width)
    ]
    filled = [column for column in range(sheet.width) if cells[column]]
    ids = [column for column in filled if _is_id(sheet, column, cells[column], len(filled))]
    listed = _listed(settings["inputs"], names) if "inputs" in settings else None
    notes = []
    if "target" in settings:
        target = _column(settings["target"], "target", names)
    else:
        options = [column for column in filled if column not in (*ids, *(listed or ()))]
        target, others = _likely_target(sheet, options, cells, names)
        if others or target != filled[-1]:
            notes.append(
                f"The label is {names[target]}; set `target` for another"
                + (f", such as {names[others[0]]}." if others else ".")
            )
    if listed and target in listed:
        raise settings["inputs"].error(f"{quoted(names[target])} is the target", "Take it out of inputs.")
    inputs = listed or [column for column in filled if sheet.numeric[column] and column not in (*ids, target)]
    if not listed:
        unused = [
            f"{names[c]} ({'row numbers' if c in ids else 'text'})"
            for c in filled
            if c not in (*inputs, target)
        ]
        notes += [f"Not used as inputs: {', '.join(unused[:6])}{', …' * (len(unused) > 6)}."] * bool(unused)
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
    return Columns(names, inputs, target, notes)


def _names(sheet: Sheet) -> list[str]:
    names: dict[str, None] = {}
    for column, cell in enumerate(sheet.header or [""] * sheet.width, 1):
        name = printable(cell)[: limits.NAME_LENGTH] or (f"column {column}" if sheet.header else f"x{column}")
        names[name if name not in names else f"{name} (column {column})"] = None
    return list(names)


def _is_id(sheet: Sheet, column: int, cells: list[str], filled: int) -> bool:
    is_distinct = len(set(cells)) == len(cells)
    name = re.sub(r"[\s-]+", "_", sheet.header[column]) if sheet.header else None
    counts_up = cells in ([str(n + start) for n in range(len(cells))] for start in (0, 1))
    if name is None:
        return column == 0 and filled > 2 and len(cells) > 4 and counts_up
    return _ID.fullmatch(name) is not None and (bool(name) or (is_distinct and all(map(str.isdigit, cells))))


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

    possible = [column for column in options if can_be(column)]
    if not options:
        raise ScenarioError(sheet.place(), "no column is left for the label", "Name one with `target`.")
    named = [column for column in possible if _LABEL.fullmatch(names[column])]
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
