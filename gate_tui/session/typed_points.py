"""A point that the user has typed, to probe or to predict at."""

import re
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from gate_tui.data.samples import words_with_inputs
from gate_tui.errors import Place, ScenarioError, quoted, suggestion
from gate_tui.i18n import tr, tr_n
from gate_tui.maths.neuron import Array
from gate_tui.maths.numbers import in_full
from gate_tui.maths.statement import abridged
from gate_tui.parsing import values
from gate_tui.parsing.node import Node
from gate_tui.training.scenario import Scenario


def point_of(text: str, scenario: Scenario, source: str = "probe") -> Array:
    """Reads a typed point, in the data's own units."""
    given = scenario.samples.given
    columns = given.columns or tuple((name, ()) for name in given.input_names)
    # A word may have a space in it.
    separators = r"[,;]" if given.columns and re.search("[,;]", text) else r"[,;\s]+"
    cells = values.items(Node(text, Place(source)), tr("the point"), separators)
    if len(cells) == len(columns):
        pairs = zip(cells, columns, strict=True)
        return np.array([value for cell, column in pairs for value in _inputs_from(cell, *column)])
    if len(cells) == len(given.input_names):
        return np.array([values.number(cell, tr("an input")) for cell in cells])
    example, place = [], 0
    for _, words in columns[:6]:
        example.append(words[0] if words else in_full(given.inputs[0, place]))
        place += len(words_with_inputs(words)) or 1
    wanted = tr_n(
        "{n:,} input: {names}",
        "{n:,} inputs: {names}",
        len(columns),
        names=abridged([name for name, _ in columns], 6, ", "),
    )
    cause = tr_n(
        "{n:,} value was given for {inputs}",
        "{n:,} values were given for {inputs}",
        len(cells),
        inputs=wanted,
    )
    typed = ",".join(example if len(columns) <= 6 else [*example, "…"])
    raise ScenarioError(Place(source), cause, tr("Write it as in {example}.", example=typed))


def _inputs_from(cell: Node, name: str, words: Sequence[str]) -> list[Fraction]:
    """Reads a number, or a text column's word as the 0/1 inputs that stand for it."""
    text = values.scalar(cell, name).strip()
    matches = [word for word in words if word.casefold() == text.casefold()]
    if matches:
        meant = text if text in matches else matches[0]
        return [Fraction(word == meant) for word in words_with_inputs(words)]
    if len(words) > 2 or (words and not values.is_number(text)):
        raise cell.error(
            tr("no row has {word} for {name}", word=quoted(text), name=name), suggestion(text, words)
        )
    return [values.number(cell, name)]
