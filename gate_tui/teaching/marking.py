"""Marks a filled-in sheet, giving credit for steps that follow from the student's own numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from enum import StrEnum, auto
from fractions import Fraction
from itertools import combinations, product
from typing import NamedTuple, TypeAlias

import numpy as np
from msgspec.structs import replace

from gate_tui.errors import Place, ScenarioError
from gate_tui.i18n import to_translate
from gate_tui.maths.neuron import NEGATIVE, POSITIVE, Neuron, weighted_sum
from gate_tui.maths.numbers import Number
from gate_tui.maths.statement import Stage
from gate_tui.rules.quiz import Attempt, Blank, Slip, right_answers
from gate_tui.rules.slips import NO_UPDATE
from gate_tui.scenario.changes import restarted
from gate_tui.scenario.overrides import assignments
from gate_tui.teaching.answers import Answer, may_be_rounded, readable_answer, says_unchanged
from gate_tui.teaching.hand_work import as_meant, blanks_of, slips_giving
from gate_tui.teaching.matching import WHOSE_IS_IT, Homework, answers_in, problems_of
from gate_tui.teaching.scheme import StepResult, Update, mark_of
from gate_tui.teaching.students import Student
from gate_tui.teaching.submissions import Submission
from gate_tui.teaching.worksheets import Worksheet
from gate_tui.training.position import Step
from gate_tui.training.scenario import Scenario


class Mark(StrEnum):
    RIGHT = auto()
    FOLLOWS = auto()  # from the student's own earlier numbers
    WRONG = auto()
    BLANK = auto()


A_DATE = Slip(
    to_translate("a date"), to_translate("The spreadsheet seems to have turned a fraction into a date.")
)
_Row: TypeAlias = dict[str, tuple[str, Number]]  # by column: what was written, and what the key has
_ROUNDING_DRIFT = Fraction(1, 20)
_DATE = re.compile(r"\d+[-/.] ?(\d+[-/.]\d+|[^\W\d]{3}.*)|[^\W\d]{3}[-/ ]\d+")
_FLOAT_PLACES = 12
_PASS = 35


class Cell(NamedTuple):
    step: int
    column: str
    written: str
    wanted: Number
    from_own: Number  # what follows from the student's own earlier numbers
    mark: Mark
    slips: tuple[Slip, ...] = ()

    @property
    def is_earned(self) -> bool:
        return self.mark in (Mark.RIGHT, Mark.FOLLOWS)


class Marked(NamedTuple):
    sheet: Worksheet
    written_student: Student | None  # as the lines above its table have it
    has_code: bool
    mark: int
    cells: list[Cell]
    slips: Counter[str]  # by name: how many wrong answers each would explain
    convention: str | None  # another, under which the whole sheet is right

    @property
    def marks(self) -> Counter[Mark]:
        return Counter(cell.mark for cell in self.cells)

    @property
    def all_right(self) -> bool:
        return all(cell.mark is Mark.RIGHT for cell in self.cells)

    def first(self, mark: Mark) -> Cell | None:
        return next((cell for cell in self.cells if cell.mark is mark), None)


def marked(homework: Homework, submission: Submission) -> Marked:
    """Where it is not certain which of the student's draws a sheet is, one that it earns a pass on is taken."""
    results = (_marked_as(sheet, submission) for sheet in problems_of(homework, submission))
    return max(results, key=lambda result: result.mark if result.mark >= _PASS else 0)


def _marked_as(sheet: Worksheet, submission: Submission) -> Marked:
    texts = answers_in(submission, sheet)
    # A student may round the start and the rate too, where those never end.
    precisions = (None, 2, 3, 4) if sheet.needs_rounding else (None,)
    marker = min((_Marker(sheet, texts, places) for places in precisions), key=lambda tried: tried.losses)
    has_code = submission.code is not None
    if not (has_code or sheet.student) and _has_another_start(sheet, marker.cells):
        cause = "its work is right, but starts from other weights than this problem's"
        raise ScenarioError(Place(submission.source), cause, WHOSE_IS_IT)
    differs = any(cell.mark in (Mark.WRONG, Mark.FOLLOWS) for cell in marker.cells)
    return Marked(
        sheet=sheet,
        written_student=submission.student,
        has_code=has_code,
        mark=mark_of(marker.results),
        cells=marker.cells,
        slips=marker.slips,
        convention=_other_convention(sheet, texts) if differs else None,
    )


class _Marker:
    def __init__(self, sheet: Worksheet, texts: list[list[str]], places: int | None) -> None:
        self.cells: list[Cell] = []
        self.slips: Counter[str] = Counter()
        self.results: list[StepResult] = []
        self._sheet, self._places = sheet, places
        start = sheet.scenario.start[0]
        # The student's own weights, now and before their latest update.
        self._own = Neuron(np.array(list(map(self._rounded, start.weights))), self._rounded(start.bias))
        self._stale: Neuron | None = None
        self._has_erred = False
        for step, row, key in zip(sheet.steps, texts, sheet.key, strict=True):
            self._mark_step(step, dict(zip(sheet.asked_columns, zip(row, key, strict=True), strict=True)))

    @property
    def losses(self) -> tuple[int, int]:
        marks = Counter(cell.mark for cell in self.cells)
        return marks[Mark.WRONG], marks[Mark.FOLLOWS]

    def _rounded(self, value: Number) -> Number:
        if self._places is None or not may_be_rounded(value):
            return value
        return type(value)(round(Fraction(value), self._places)) or value

    def _mark_step(self, step: Step, row: _Row) -> None:
        conventions = replace(step.conventions, rate=self._rounded(step.conventions.rate))
        notation = replace(step.notation, conventions=conventions)
        blanks = step.scenario.rule.quiz(Attempt(step.sample, 0, notation, self._own, self._stale))
        carried: list[Number] = []
        for blank in blanks:
            after, slips = self._mark_blank(step, row, blank, carried)
            carried += after
        cells, before = self.cells[-len(row) :], notation.values_of(self._own)
        # What is due goes by their own weights, or a made-up z would excuse every update.
        due = right_answers(blanks)[-len(before) :]
        update = _update_in(cells, before, due, after, is_known_slip=bool(set(slips) - {NO_UPDATE}))
        self.results.append(StepResult(cells[0].written, cells[0].is_earned and cells[1].is_earned, update))
        if after != before:
            self._stale, self._own = self._own, notation.neuron_of(after)

    def _mark_blank(
        self, step: Step, row: _Row, blank: Blank, earlier: list[Number]
    ) -> tuple[list[Number], list[Slip]]:
        """Marks its cells. Returns the values that the student went on with, and the slips that would give them."""
        texts, carried, has_wrong = [row[symbol][0] for symbol in blank.symbols], blank.right(*earlier), False
        answers = [
            Answer(Fraction(blank.unchanged[index]), 0)
            if blank.unchanged and says_unchanged(text)
            else as_meant(readable_answer(text), blank, earlier)
            for index, text in enumerate(texts)
        ]
        marks = [
            self._mark_of(row[symbol], answer, own)
            for symbol, answer, own in zip(blank.symbols, answers, carried, strict=False)
        ]
        slips = slips_giving(answers, blank, earlier) if Mark.WRONG in marks or Mark.BLANK in marks else []
        for index, (column, answer, mark) in enumerate(zip(blank.symbols, answers, marks, strict=True)):
            text, wanted = row[column]
            named = slips if answer else [A_DATE] if _DATE.fullmatch(text) else []
            self.cells.append(
                Cell(
                    step.number,
                    column,
                    text,
                    wanted,
                    carried[index],
                    mark,
                    tuple(named) if mark is Mark.WRONG else (),
                )
            )
            has_wrong |= answer is not None and mark is Mark.WRONG
            if answer and blank.stage != Stage.VERDICT:
                carried[index] = answer.value if step.scenario.exact else float(answer.value)
            # An output that agrees with the key by luck does not excuse the update that their own z calls for.
            elif answer and mark is Mark.WRONG:
                carried[index] = step.conventions.label(POSITIVE if answer.value > 0 else NEGATIVE)
        if has_wrong:
            self.slips.update(slip.name for slip in slips)
            self._has_erred = True
        return carried, slips

    def _mark_of(self, cell: tuple[str, Number], answer: Answer | None, from_own: Number) -> Mark:
        text, wanted = cell
        if answer is None:
            return Mark.WRONG if text.strip("-–—") else Mark.BLANK
        rounded = answer.as_saved()
        if rounded.matches(wanted):
            return Mark.RIGHT
        if not (rounded.matches(float(from_own)) if self._sheet.needs_rounding else answer.matches(from_own)):
            return Mark.WRONG
        # Going on from one's own correct roundings is no error.
        is_drift = not self._has_erred and abs(answer.value - Fraction(wanted)) <= _ROUNDING_DRIFT
        return Mark.RIGHT if is_drift else Mark.FOLLOWS


def _update_in(
    cells: list[Cell], before: list[Number], due: list[Number], after: list[Number], *, is_known_slip: bool
) -> Update:
    """Judges one step's move from the student's own weights to those that they went on with."""
    z, y_pred, *weights = cells
    is_explained = all(cell.is_earned or set(cell.slips) - {A_DATE} for cell in (z, y_pred))
    moved = [cell for cell, old, new in zip(weights, before, after, strict=False) if new != old]
    wrong = [
        cell for cell in weights if cell.mark is Mark.WRONG or (cell.mark is Mark.BLANK and cell in moved)
    ]
    is_predicted = z.is_earned and y_pred.is_earned
    if not moved:
        is_excused = is_predicted or (is_explained and any(before))
        return None if not wrong and (is_excused or due == before) else "failed"
    if not wrong:
        if is_predicted or (is_explained and due != before):
            return "right"
        return "near" if is_explained or (z.mark is Mark.BLANK and y_pred.is_earned) else "failed"
    ways = [[(new > old, new < old) for old, new in zip(before, each, strict=True)] for each in (after, due)]
    is_near = is_known_slip or (is_predicted and ways[0] == ways[1]) or (len(wrong) == 1 and len(moved) > 1)
    if is_near and is_explained and all(cell.mark is Mark.WRONG for cell in wrong):
        return "near"
    return "failed" if len(wrong) == 1 or is_near else "jump"


def _has_another_start(sheet: Worksheet, cells: list[Cell]) -> bool:
    """Says whether only the first step is wrong, and that step is right from some other starting weights."""
    size, step = len(sheet.asked_columns), sheet.steps[0]
    first = [readable_answer(cell.written) for cell in cells[:size]]
    wrong = [cell for cell in cells if cell.mark in (Mark.WRONG, Mark.BLANK)]
    if (
        len(wrong) < 2
        or wrong[-1].step != step.number
        or None in first
        or not sheet.scenario.traits.free_weights
    ):
        return False
    z, y_pred, *after = (answer.value for answer in first if answer)
    *_, update = blanks_of(step)
    start = step.notation.values_of(sheet.scenario.start[0])
    # Their start is their first weights, less the update. A fixed bias is not written.
    other = np.array([*after, *start[len(after) :]]) - update.right(z, int(y_pred)) + start
    return Answer(z, 2).matches(weighted_sum(step.notation.neuron_of(other.tolist()), step.inputs))


def _other_convention(sheet: Worksheet, texts: list[list[str]]) -> str | None:
    """Finds the fewest changes of convention that make every cell right."""
    answers = [list(map(readable_answer, row)) for row in texts]
    if any(answer is None for row in answers for answer in row):
        return None
    for options in _alternatives(sheet.scenario):
        try:
            scenario = restarted(sheet.scenario, 0, assignments(options))
        except ScenarioError:
            continue
        own = scenario.start[0]
        for step, row in zip(sheet.steps, answers, strict=True):
            notation = replace(scenario.notation, conventions=scenario.conventions_in(step.epoch))
            wanted = right_answers(scenario.rule.quiz(Attempt(scenario.sample(step.row), 0, notation, own)))
            own = notation.neuron_of(wanted[2:])
            if sheet.scenario.exact:  # or floats would explain any rounding, since a float may be rounded
                wanted = [round(Fraction(value), _FLOAT_PLACES) for value in wanted]
            if not all(
                answer and answer.as_saved().matches(value)
                for answer, value in zip(row, wanted, strict=False)
            ):
                break
        else:
            return ", ".join(option.replace("=", ": ") for option in options)
    return None


def _alternatives(scenario: Scenario) -> Iterator[tuple[str, ...]]:
    conventions = scenario.conventions
    others = [
        [f"at_zero={rule}" for rule in ("positive", "negative", "mistake") if rule != conventions.at_zero],
        [f"update={'sign' if conventions.update == 'error' else 'error'}"],
        [f"labels={[0, 1] if conventions.labels[0] else [-1, 1]}"],
        [f"learn_bias={str(not conventions.learn_bias).lower()}"],
        ["arithmetic=float"] if scenario.exact else [],
    ]
    for size in range(1, len(others) + 1):
        for chosen in combinations(others, size):
            yield from product(*chosen)
