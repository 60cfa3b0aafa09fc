"""A table's labels, and the side of the line that each belongs on."""

import numpy as np

from gate_tui.numerals import in_full
from gate_tui.rules.neuron import Array
from gate_tui.scenario import values
from gate_tui.scenario.document import Node
from gate_tui.scenario.errors import Place, ScenarioError, quoted, suggestion
from gate_tui.scenario.rows import Row
from gate_tui.scenario.samples import DONT_CARE, NEGATIVE, POSITIVE

_SIDES = {"1": POSITIVE, "0": NEGATIVE, "-1": NEGATIVE}
_SIGNS = dict.fromkeys(("y", "positive", "pos"), "1") | dict.fromkeys(("n", "negative", "neg"), "0")
_DONT_CARE = {"x", "X", "-", "?"}


def is_name(cell: str) -> bool:
    is_value = cell.lower() in ("true", "false", "yes", "no", "on", "off", "nan", "inf") or cell in (
        "T",
        "t",
        "F",
    )
    return cell[:1].isalpha() and not is_value


def label_of(cell: str, place: Place) -> str:
    """One spelling for each label, so that 1, 1.0 and true are the same."""
    if cell.lower() in values.TRUTH:
        return str(int(values.TRUTH[cell.lower()]))
    if cell.lower() in _SIGNS:
        return _SIGNS[cell.lower()]
    if values.is_number(cell):
        return in_full(values.number(Node(cell, place), "a label"))
    return values.name(Node(cell, place), "a label")


def targets(rows: list[Row], inputs: int, classes: Node | None) -> tuple[Array, tuple[str, str] | None, bool]:
    """The sides; the class names, unless the labels speak for themselves; and whether they are -1 and 1."""
    labels: dict[str, str] = {}  # by spelling
    places: dict[str, Place] = {}  # where each was first met
    for row in rows:
        for cell in dict.fromkeys(row.cells[inputs:]):
            if cell not in labels:
                labels[cell] = label_of(cell, row.place)
                places.setdefault(labels[cell], row.place)
        if len(places) > 100:
            break
    # An x beside one other name, as in noughts and crosses, is a class.
    named = [label for label in places if label not in _DONT_CARE and label not in _SIDES]
    listed = (
        [label_of(values.scalar(item, "a class"), item.place) for item in values.items(classes, "classes")]
        if classes
        else []
    )
    free = _DONT_CARE - set(listed) - ({"x", "X"} if len(named) == 1 and not classes else set())
    found = [label for label in places if label not in free]
    if classes:
        if len(set(listed)) != 2:
            raise classes.error("classes needs two labels", "List the negative one, then the positive one.")
        for label in found:
            if label not in listed:
                raise ScenarioError(
                    places[label], f"{quoted(label)} is not in classes", suggestion(label, listed)
                )
        found = listed
    _check_two(found, places)
    speak_for_themselves = set(found) <= {"0", "1"} or set(found) <= {"-1", "1"}
    if not speak_for_themselves and not classes:
        _check_clear(found, places)
    sides = _SIDES if speak_for_themselves else {found[0]: NEGATIVE, found[1]: POSITIVE}
    by_spelling = {cell: sides.get(label, DONT_CARE) for cell, label in labels.items()}
    table = np.array([[by_spelling[cell] for cell in row.cells[inputs:]] for row in rows], dtype=np.int8)
    return (
        table,
        None if speak_for_themselves else (found[0], found[1]),
        speak_for_themselves and "-1" in found,
    )


def _check_two(found: list[str], places: dict[str, Place]) -> None:
    if len(found) > 2:
        usual = [label for label in found if label in _SIDES][:2]
        kept = usual if len(usual) == 2 else found[:2]
        third = next(label for label in found if label not in kept)
        raise ScenarioError(
            places[third],
            f"{quoted(third)} is a third label, besides {quoted(kept[0])} and {quoted(kept[1])}",
            "A neuron tells two classes apart; use only two labels.",
        )


def _check_clear(found: list[str], places: dict[str, Place]) -> None:
    odd = next(label for label in found if label not in ("0", "1"))
    if len(found) == 1 or len({values.is_number(label) for label in found}) > 1 or set(found) == {"0", "-1"}:
        raise ScenarioError(
            places[odd],
            f"it is unclear which class the label {quoted(odd)} is",
            "Use 0 and 1, -1 and 1, or two names.",
        )
