"""The questions that a rule asks of one step. The same ones serve practice, worksheets and marking."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from gate_tui.maths.neuron import Array, Neuron, Neurons, clipped, updated
from gate_tui.maths.notation import Notation
from gate_tui.maths.numbers import Number
from gate_tui.maths.records import Sample
from gate_tui.maths.statement import Stage


class Slip(NamedTuple):
    """A common mistake. Mark both texts with `to_translate`."""

    name: str  # in English, this also identifies it in JSON and in scores
    hint: str


class Blank(NamedTuple):
    """One question. Its functions take the student's own earlier answers, which gives follow-through."""

    stage: Stage
    symbols: list[str]  # of the numbers asked for
    right: Callable[..., list[Number]]  # it may end in a fixed value, which is not asked for
    slips: Callable[..., Iterable[tuple[Slip, list[Number]]]]  # with the answer that each would give
    prompt: str
    hint: str
    unchanged: list[Number] | None = None  # what the answer = stands for
    choices: tuple[Number, ...] = ()  # the only answers that are possible, if there are few
    names: tuple[str, ...] = ()  # if the answer is one of these; its number is then its place among them
    # Gives another way to write the right answer, if there is one: Fausett's 0 for an undecided output.
    also_right: Callable[..., Number | None] = lambda *earlier: None
    second_hint: str = ""  # after a wrong answer that no slip explains, if the usual one would not fit


class Attempt(NamedTuple):
    """One step as a student faces it: from their own weights, which may not be the run's."""

    sample: Sample
    output: int
    notation: Notation  # with this step's conventions
    before: Neuron
    stale: Neuron | None = None  # their weights before their latest update
    neurons: Neurons = ()  # every output's, in practice

    @property
    def y_true(self) -> int:
        return self.notation.conventions.label(self.sample.sides[self.output])

    def moved(self, error: Number, inputs: Array | None = None) -> Neuron:
        """Returns their weights after an update by this error."""
        conventions, inputs = self.notation.conventions, self.sample.inputs if inputs is None else inputs
        return clipped(updated(self.before, inputs, error, conventions), conventions)


def right_answers(blanks: Iterable[Blank]) -> list[Number]:
    """Works through the blanks in order, each from the answers before it."""
    answers: list[Number] = []
    for blank in blanks:
        answers += blank.right(*answers)
    return answers
