"""Labels, and the side of each neuron's line that they belong on."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from gate_tui import limits
from gate_tui.data.tables.rows import Row
from gate_tui.data.tables.sheets import unquoted
from gate_tui.errors import Place, ScenarioError, quoted, suggestion
from gate_tui.maths.neuron import DONT_CARE, NEGATIVE, POSITIVE, Array
from gate_tui.maths.numbers import in_full
from gate_tui.parsing import values
from gate_tui.parsing.node import Node, Settings

_PAIRS = (
    ("true", "false"),
    ("t", "f"),
    ("yes", "no"),
    ("y", "n"),
    ("on", "off"),
    ("positive", "negative"),
    ("pos", "neg"),
    ("+", "-"),
)
# Yes and no, and true and false, in other languages. `classes` may put these in either order.
_TRANSLATED = (
    ("是", "否"), ("是", "不是"), ("对", "错"), ("真", "假"), ("正", "负"), ("正例", "反例"), ("はい", "いいえ"),
    ("да", "нет"), ("ja", "nein"), ("ja", "nee"), ("ja", "nej"), ("wahr", "falsch"), ("oui", "non"),
    ("vrai", "faux"), ("sí", "no"), ("sì", "no"), ("si", "no"), ("verdadero", "falso"), ("vero", "falso"),
    ("sim", "não"), ("verdadeiro", "falso"), ("tak", "nie"),
)  # fmt: skip
_DONT_CARE = {"x", "X", "-", "?"}
_COMMON_CLASS = 3  # beside classes of this many rows, a label on one row is taken for a slip


class Classes(NamedTuple):
    labels: Sequence[str]

    @property
    def positive(self) -> str | None:
        """The positive label: a yes or a 1, or else the second of two. It is None if there are more."""
        if self.are_numbers:
            return "1"
        lowered = [label.lower() for label in self.labels]
        for yes, no in _PAIRS:
            if set(lowered) <= {yes, no}:
                return self.labels[lowered.index(yes)] if yes in lowered else yes
        return self.labels[-1] if len(self.labels) <= 2 else None

    @property
    def are_numbers(self) -> bool:
        return set(self.labels) <= {"0", "1"} or set(self.labels) <= {"-1", "1"}

    @property
    def bipolar(self) -> bool:
        return self.are_numbers and "-1" in self.labels

    @property
    def names(self) -> tuple[str, ...] | None:
        """The classes' names, with the negative one first."""
        if self.are_numbers or len(self.labels) < 2:
            return None
        return tuple(sorted(self.labels, key=lambda label: label == self.positive))

    @property
    def outputs(self) -> tuple[str, ...] | None:
        """With more than two classes, each has a neuron of its name."""
        return tuple(self.labels) if self.positive is None else None


class Targets(NamedTuple):
    sides: Array
    classes: Classes
    soft_targets: Array | None = None  # a network's targets, where they lie between the labels


def is_pair(labels: Iterable[str]) -> bool:
    """Says whether they are a yes and its no, or one of those."""
    lowered = {label.lower() for label in labels}
    return any(lowered <= set(pair) for pair in (*_PAIRS, *_TRANSLATED))


def yes_last(labels: list[str]) -> list[str]:
    """Puts a translated yes after its no, where it is the positive class."""
    return labels[::-1] if tuple(label.lower() for label in labels) in _TRANSLATED else labels


def is_name(cell: str) -> bool:
    is_value = cell.lower() in ("true", "false", "yes", "no", "on", "off", "nan", "inf") or cell in (
        "T",
        "t",
        "F",
    )
    return cell[:1].isalpha() and not is_value


def label_of(cell: str, place: Place) -> str:
    """Returns one spelling for each label, so that 1, 1.0 and true are the same."""
    cell = unquoted(cell) or cell
    cell = cell if cell.isascii() else values.typed(cell) or cell
    if cell.lower() in ("true", "false"):
        return str(int(cell.lower() == "true"))
    if values.is_number(number := cell.replace(",", ".") if cell.endswith(",0") else cell):
        return in_full(values.number(Node(number, place), "a label"))
    return values.name(Node(cell, place), "a label")


def listed_classes(node: Node, found: Sequence[str] | None = None) -> list[str]:
    """Reads `classes`. With `found`, each must be one of those, whatever its case."""
    spellings = {label.casefold(): label for label in found or ()}
    listed = []
    for item in values.items(node, "classes", r"[,;]"):
        label = label_of(values.scalar(item, "a class"), item.place)
        if found and label.casefold() not in spellings:
            raise item.error(f"no row has the label {quoted(label)}", suggestion(label, found[:30]))
        listed.append(spellings.get(label.casefold(), label))
    if len(set(listed)) < max(2, len(listed)) or len(listed) > limits.OUTPUTS:
        raise node.error(
            f"classes needs from 2 to the limit of {limits.OUTPUTS} different labels",
            "List the negative one first.",
        )
    return listed


def sides_of(classes: Classes, codes: Array) -> Array:
    """Returns rows × neurons, from each row's place among the labels."""
    if classes.positive is None:
        is_positive = codes[:, None] == np.arange(len(classes.labels))
    else:
        is_positive = np.array([label == classes.positive for label in classes.labels])[codes][:, None]
    return np.where(is_positive, np.int8(POSITIVE), np.int8(NEGATIVE))


def file_classes(
    spellings: list[str], codes: Array, column: str, settings: Settings, place: Place
) -> tuple[Classes, Array]:
    """Returns a data column's classes, and each row's place among them: -1 if `classes` leaves it out."""
    listed = settings.get("classes")
    too_many = ScenarioError(
        place,
        f"{quoted(column)} has {len(spellings):,} different labels, over the limit of {limits.OUTPUTS}",
        "Name the label column with `target`.",
    )
    if len(spellings) > 100 * limits.OUTPUTS:
        raise too_many
    labels = [label_of(spelling, place) for spelling in spellings]
    first_spellings = {label.casefold(): label for label in reversed(labels)}
    found = list(dict.fromkeys(first_spellings[label.casefold()] for label in labels))
    kept = listed_classes(listed, found) if listed else yes_last(found)
    if len(kept) > limits.OUTPUTS:
        raise too_many
    places = {label.casefold(): index for index, label in enumerate(kept)}
    codes = np.array([places.get(label.casefold(), -1) for label in labels])[codes]
    if len(kept) == 1 and kept[0] not in ("0", "1", "-1"):
        raise ScenarioError(place, f"every row has the label {quoted(kept[0])}", "Choose another `target`.")
    if len(kept) > 2 and not listed:
        sizes, words = np.bincount(codes), [label for label in kept if not values.is_number(label)]
        fix = "Correct it, or list the labels to keep under `classes`."
        names, is_common = {word.casefold() for word in words}, np.median(sizes) >= _COMMON_CLASS
        for label in (label for label, size in zip(kept, sizes, strict=True) if size == 1):
            if is_common or (not label.isalnum() and set(re.findall(r"\w\w+", label.casefold())) & names):
                raise ScenarioError(place, f"only one row has the label {quoted(label)}", fix)
        if len(words) == 1 and Classes([label for label in kept if label not in words]).are_numbers:
            raise ScenarioError(place, f"{quoted(words[0])} may be a third class, or a missing label", fix)
    return Classes(kept), codes


def table_targets(rows: list[Row], inputs: int, listed: Node | None, allow_soft: bool) -> Targets:
    labels: dict[str, str] = {}  # by spelling
    places: dict[str, Place] = {}  # where each was first met
    for row in rows:
        for cell in dict.fromkeys(row.cells[inputs:]):
            if cell not in labels:
                labels[cell] = label_of(cell, row.place)
                places.setdefault(labels[cell], row.place)
    typed = [[labels[cell] for cell in row.cells[inputs:]] for row in rows]
    if (
        allow_soft
        and not listed
        and all(map(values.is_number, places))
        and any(Fraction(label) % 1 for label in places)
    ):
        return _soft_targets(typed, places)
    # An x beside one other name, as in noughts and crosses, is a class.
    named = [label for label in places if label not in (*_DONT_CARE, "0", "1", "-1")]
    kept = listed_classes(listed) if listed else []
    free = (
        _DONT_CARE
        - set(kept)
        - ({"-"} if "+" in places and not listed else set())
        - ({"x", "X"} if len(named) == 1 and Classes(named).positive == named[0] and not listed else set())
    )
    found = [label for label in places if label not in free]
    if listed:
        for label in found:
            if label not in kept:
                raise ScenarioError(
                    places[label], f"{quoted(label)} is not in classes", suggestion(label, kept)
                )
    else:
        _check_clear(found, places, typed)
    classes = Classes(kept or yes_last(found))
    if classes.outputs and (len(typed[0]) > 1 or len(found) < len(places)):
        raise rows[0].error("more than two classes need one output, with no don't-cares", "Use two labels.")
    codes = {label: place for place, label in enumerate(classes.labels)}
    table = np.array([[codes.get(label, -1) for label in row] for row in typed])
    sides = sides_of(classes, table.ravel()).reshape(len(table), -1) if classes.labels else table
    return Targets(np.where(table < 0, DONT_CARE, sides).astype(np.int8), classes)


def _soft_targets(typed: list[list[str]], places: dict[str, Place]) -> Targets:
    for label, place in places.items():
        if abs(Fraction(label)) > 1:
            raise ScenarioError(
                place, f"a network cannot reach the target {label}", "Keep targets from 0 to 1, or -1 to 1."
            )
    soft_targets = np.array([[float(Fraction(label)) for label in row] for row in typed])
    bipolar = soft_targets.min() < 0
    sides = np.where(soft_targets >= (0 if bipolar else 0.5), POSITIVE, NEGATIVE).astype(np.int8)
    return Targets(sides, Classes(["-1" if bipolar else "0", "1"]), soft_targets)


def _check_clear(found: list[str], places: dict[str, Place], typed: list[list[str]]) -> None:
    """Tells a slip of the finger from a class."""
    classes, sizes = Classes(found), Counter(label for row in typed for label in row)
    if len(found) > 2:
        usual = [label for label in found if label in ("0", "1", "-1")][:2]
        kept = usual if len(usual) == 2 else sorted(found, key=lambda label: -sizes[label])[:2]
        third = min((label for label in found if label not in kept), key=sizes.__getitem__)
        looks_two_class = (
            sizes[third] == 1 < max(sizes.values()) or set(found) == {"-1", "0", "1"} or len(typed[0]) > 1
        )
        if (
            looks_two_class
            or len(found) > limits.OUTPUTS
            or any("." in label and values.is_number(label) for label in found)
        ):
            raise ScenarioError(
                places[third],
                f"{quoted(third)} is a third label, besides {quoted(kept[0])} and {quoted(kept[1])}",
                "Correct it; or, for more than two classes, list them all under `classes`.",
            )
    elif not classes.are_numbers and not is_pair(found):
        odd = next(label for label in found if label not in ("0", "1"))
        if len(found) == 1 or len(set(map(values.is_number, found))) > 1 or set(found) == {"0", "-1"}:
            raise ScenarioError(
                places[odd],
                f"it is unclear which class the label {quoted(odd)} is",
                "Use 0 and 1, -1 and 1, or two names.",
            )
