"""Marks a filled-in sheet, giving credit for steps that follow from the student's own numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, product
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from msgspec.structs import replace

from gate_tui.errors import Place, ScenarioError
from gate_tui.maths.neuron import Neuron
from gate_tui.maths.numbers import Number
from gate_tui.scenario.changes import restarted
from gate_tui.scenario.settings import assignments
from gate_tui.teaching.answers import UNCHANGED, Answer, may_be_rounded, readable_answer
from gate_tui.teaching.matching import WHOSE_IS_IT, problem_of
from gate_tui.teaching.scheme import StepResult, Update, mark_of
from gate_tui.teaching.slips import Attempt, parameters_of
from gate_tui.teaching.submissions import Submission, column_key
from gate_tui.teaching.worksheets import Worksheet
from gate_tui.training.records import Step
from gate_tui.training.scenario import Scenario

Mark: TypeAlias = Literal["right", "follows", "wrong", "blank"]
_Written: TypeAlias = tuple[str, str, Answer | None, Number]  # column, text, its value, and the key's

A_DATE = "a date"
_ROUNDING_DRIFT = Fraction(1, 20)
_DATE = re.compile(r"\d+[-/.] ?(\d+[-/.]\d+|[^\W\d]{3}.*)|[^\W\d]{3}[-/ ]\d+")
_FLOAT_PLACES = 12


class Cell(NamedTuple):
    step: int
    column: str
    written: str
    wanted: Number
    mark: Mark
    slips: tuple[str, ...] = ()

    @property
    def is_earned(self) -> bool:
        return self.mark in ("right", "follows")


class Marked(NamedTuple):
    sheet: Worksheet
    student: str | None
    has_code: bool
    mark: int
    cells: list[Cell]
    slips: Counter[str]  # how many wrong answers each would explain
    convention: str | None  # another, under which the whole sheet is right

    @property
    def marks(self) -> Counter[Mark]:
        return Counter(cell.mark for cell in self.cells)

    @property
    def all_right(self) -> bool:
        return all(cell.mark == "right" for cell in self.cells)

    @property
    def first_wrong(self) -> Cell | None:
        return next((cell for cell in self.cells if cell.mark == "wrong"), None)


def marked(
    scenario: Scenario, submission: Submission, student: str | None, secret: str, steps: int | None
) -> Marked:
    sheet = problem_of(scenario, submission, student, secret, steps)
    texts = [
        [submission.rows.get(step.number, {}).get(column_key(column), "") for column in sheet.asked_columns]
        for step in sheet.steps
    ]
    # A student may round the start and the rate too, where those never end.
    precisions = (None, 2, 3, 4) if sheet.needs_rounding else (None,)
    marker = min((_Marker(sheet, texts, places) for places in precisions), key=lambda tried: tried.losses)
    has_code = submission.fingerprint is not None
    if not (has_code or sheet.student) and _has_another_start(sheet, marker.cells):
        cause = "its work is right, but starts from other weights than this problem's"
        raise ScenarioError(Place(submission.source), cause, WHOSE_IS_IT)
    differs = any(cell.mark in ("wrong", "follows") for cell in marker.cells)
    return Marked(
        sheet=sheet,
        student=student or submission.student,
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
        for step, row in zip(sheet.steps, texts, strict=True):
            conventions = replace(step.conventions, rate=self._rounded(step.conventions.rate))
            self._mark(replace(step, conventions=conventions), row)

    @property
    def losses(self) -> tuple[int, int]:
        marks = Counter(cell.mark for cell in self.cells)
        return marks["wrong"], marks["follows"]

    def _rounded(self, value: Number) -> Number:
        if self._places is None or not may_be_rounded(value):
            return value
        return type(value)(round(Fraction(value), self._places)) or value

    def _mark(self, step: Step, texts: list[str]) -> None:
        assert step.workings[0]
        scenario, before = step.scenario, parameters_of(step.scenario, self._own)
        answers = [
            Answer(Fraction(before[index - 2]), 0)
            if index >= 2 and text.lower() in UNCHANGED
            else readable_answer(text)
            for index, text in enumerate(texts)
        ]
        row = list(zip(self._sheet.asked_columns, texts, answers, self._sheet.wanted(step), strict=True))
        attempt = Attempt(step, step.workings[0].y_true, self._own, self._stale)
        z_answer, y_answer = answers[:2]

        (z,) = self._judged(step, row[:1], [attempt.z()], attempt.z_slips(z_answer) if z_answer else [])
        y_pred = attempt.y_pred(z)
        (written,) = self._judged(
            step, row[1:2], [y_pred], attempt.y_pred_slips(y_answer, z) if y_answer else []
        )
        # An output that agrees with the key by luck does not excuse the update that their own z calls for.
        if self.cells[-1].mark == "wrong":
            y_pred = scenario.label(1 if written > 0 else -1)
        slips = attempt.update_slips([*answers[2:], None][: len(before)], z, y_pred)
        *weights, bias = after = self._judged(
            step, row[2:], parameters_of(scenario, attempt.after(z, y_pred)), slips
        )
        cells = self.cells[-len(row) :]
        update = _update_in(cells, attempt, after, is_known_slip=bool(set(slips) - {"no update"}))
        self.results.append(StepResult(cells[0].written, cells[0].is_earned and cells[1].is_earned, update))
        if after != before:
            self._stale, self._own = (
                self._own,
                Neuron(np.array(weights), -bias if scenario.uses_threshold else bias),
            )

    def _judged(
        self, step: Step, row: list[_Written], from_own: list[Number], slips: list[str]
    ) -> list[Number]:
        """Marks these cells, and returns the values that the student went on with."""
        carried, has_wrong = list(from_own), False
        for index, (column, text, answer, wanted) in enumerate(row):
            mark = self._mark_of(text, answer, wanted, from_own[index])
            named = tuple(slips) if answer else (A_DATE,) * bool(_DATE.fullmatch(text))
            self.cells.append(Cell(step.number, column, text, wanted, mark, named * (mark == "wrong")))
            if answer:
                has_wrong |= mark == "wrong"
                carried[index] = answer.value if step.scenario.exact else float(answer.value)
        self.slips.update(slips * has_wrong)
        self._has_erred |= has_wrong
        return carried

    def _mark_of(self, text: str, answer: Answer | None, wanted: Number, from_own: Number) -> Mark:
        if answer is None:
            return "wrong" if text.strip("-–—") else "blank"
        rounded = answer.as_saved()
        if rounded.matches(wanted):
            return "right"
        if not (rounded.matches(float(from_own)) if self._sheet.needs_rounding else answer.matches(from_own)):
            return "wrong"
        # Going on from one's own correct roundings is no error.
        is_drift = not self._has_erred and abs(answer.value - Fraction(wanted)) <= _ROUNDING_DRIFT
        return "right" if is_drift else "follows"


def _update_in(cells: list[Cell], attempt: Attempt, after: list[Number], *, is_known_slip: bool) -> Update:
    """Judges one step's move from the student's own weights to those that they went on with."""
    (z, y_pred, *weights), scenario = cells, attempt.step.scenario
    before = parameters_of(scenario, attempt.before)
    # What is due goes by their own weights, or a made-up z would excuse every update.
    due = parameters_of(scenario, attempt.after(attempt.z(), attempt.y_pred(attempt.z())))
    is_explained = all(cell.is_earned or set(cell.slips) - {A_DATE} for cell in (z, y_pred))
    moved = [cell for cell, old, new in zip(weights, before, after, strict=False) if new != old]
    wrong = [cell for cell in weights if cell.mark == "wrong" or (cell.mark == "blank" and cell in moved)]
    is_predicted = z.is_earned and y_pred.is_earned
    if not moved:
        is_excused = is_predicted or (is_explained and any(before))
        return None if not wrong and (is_excused or due == before) else "failed"
    if not wrong:
        if is_predicted or (is_explained and due != before):
            return "right"
        return "near" if is_explained or (z.mark == "blank" and y_pred.is_earned) else "failed"
    ways = [[(new > old, new < old) for old, new in zip(before, each, strict=True)] for each in (after, due)]
    is_near = is_known_slip or (is_predicted and ways[0] == ways[1]) or (len(wrong) == 1 and len(moved) > 1)
    if is_near and is_explained and all(cell.mark == "wrong" for cell in wrong):
        return "near"
    return "failed" if len(wrong) == 1 or is_near else "jump"


def _has_another_start(sheet: Worksheet, cells: list[Cell]) -> bool:
    """Whether only the first step is wrong, and that step is right from some other starting weights."""
    size, step = len(sheet.asked_columns), sheet.steps[0]
    first = [readable_answer(cell.written) for cell in cells[:size]]
    wrong = [cell for cell in cells if cell.mark in ("wrong", "blank")]
    if len(wrong) < 2 or wrong[-1].step != step.number or None in first or not step.workings[0]:
        return False
    z, y_pred, *after = (answer.value for answer in first if answer)
    scenario, start = sheet.scenario, sheet.scenario.start[0]
    bias = (
        (-after.pop() if scenario.uses_threshold else after.pop())
        if scenario.conventions.learn_bias
        else start.bias
    )
    attempt = Attempt(step, step.workings[0].y_true, start, None)
    moved = attempt.after(z, int(y_pred))
    other = Neuron(np.array(after) - moved.weights + start.weights, bias - moved.bias + start.bias)
    return Answer(z, 2).matches(attempt._replace(before=other).z())


def _other_convention(sheet: Worksheet, texts: list[list[str]]) -> str | None:
    """The fewest changes of convention that make every cell right."""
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
            other = replace(step, scenario=scenario, conventions=scenario.conventions_in(step.epoch))
            attempt = Attempt(other, scenario.label(scenario.samples.sides[step.row, 0]), own, None)
            z = attempt.z()
            own = attempt.after(z, attempt.y_pred(z))
            wanted = [z, attempt.y_pred(z), *parameters_of(scenario, own)]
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
        ["arithmetic=float"] * scenario.exact,
    ]
    for size in range(1, len(others) + 1):
        for chosen in combinations(others, size):
            yield from product(*chosen)
