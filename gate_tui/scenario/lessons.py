"""`lesson:` adds notes to a run, names the next one, and hides or locks things."""

from functools import lru_cache

from msgspec import Struct

from gate_tui import limits
from gate_tui.parsing import values
from gate_tui.parsing.node import Node
from gate_tui.scenario.settings import PANELS, SAMPLE_KEYS, SETTINGS, SOURCES, key_of
from gate_tui.training.epochs import Outcome
from gate_tui.training.scenario import Scenario

DURING = "during"  # for every step that has no note of its own


class Lesson(Struct, frozen=True, eq=False):
    notes: dict[int | str, str] = {}
    next: str | None = None
    view: str | None = None  # to open on
    hidden: frozenset[str] = frozenset()
    locked: frozenset[str] = frozenset()


@lru_cache(maxsize=4)
def lesson_of(scenario: Scenario) -> Lesson:
    if "lesson" not in scenario.settings:
        return Lesson()
    fields = values.fields(scenario.settings["lesson"], "lesson", ("notes", "next", "view", "hide", "lock"))
    hidden = values.items(fields["hide"], "hide") if "hide" in fields else []
    return Lesson(
        _notes(fields["notes"]) if "notes" in fields else {},
        values.name(fields["next"], "next") if "next" in fields else None,
        values.choice(fields["view"], "view", PANELS) if "view" in fields else None,
        frozenset(values.choice(item, "a panel", PANELS) for item in hidden),
        _locked(fields["lock"]) if "lock" in fields else frozenset(),
    )


def _notes(node: Node) -> dict[int | str, str]:
    if not isinstance(node.value, tuple):
        raise node.error(
            "notes takes steps or outcomes, each with a text", "Write one a line, as in '3: Why no update?'."
        )
    notes: dict[int | str, str] = {}
    for key, text in node.value:
        is_step = values.is_number(values.scalar(key, "a note's step"))
        when = (
            values.whole(key, "a note's step", 0, limits.LAST_STEP)
            if is_step
            else values.choice(key, "a note's outcome", (*Outcome, DURING))
        )
        if when in notes:
            raise key.error(f"the note for {when} is repeated", "Join the two.")
        notes[when] = values.name(text, "a note", limits.NOTE_LENGTH)
    return notes


def _locked(node: Node) -> frozenset[str]:
    """Locking one way to give the samples, or the bias, locks the others too."""
    if isinstance(node.value, str) and values.word(node.value) in ("all", "true"):
        return frozenset(SETTINGS)
    locked = {key_of(item) for item in values.items(node, "lock")}
    for group, triggers in ((SAMPLE_KEYS, SOURCES), (("bias", "threshold"),) * 2):
        locked.update(group if locked & set(triggers) else ())
    return frozenset(locked)
