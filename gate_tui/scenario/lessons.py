"""`lesson:` sets a task, adds notes to a run, names the next one, and hides or locks things."""

from msgspec import Struct

from gate_tui import limits
from gate_tui.i18n import cached_by_language, translated
from gate_tui.parsing import values
from gate_tui.parsing.node import Node
from gate_tui.parsing.wordings import entries, wording
from gate_tui.scenario.goals import Goal, HandWork, Question, goal_of
from gate_tui.scenario.settings import SAMPLE_KEYS, SETTINGS, SOURCES, key_of
from gate_tui.scenario.value_types import LESSON_KEYS, PANELS, WHY_PICTURES
from gate_tui.training.epochs import Outcome
from gate_tui.training.scenario import Scenario

DURING = "during"  # for every step that has no note of its own
_OFFSETS = {"bias", "threshold"}
_OF_A_TABLE = set(SAMPLE_KEYS) - {"circuit", "wanted", "features"}


class Lesson(Struct, frozen=True, eq=False, kw_only=True):
    task: str = ""
    goal: Goal | None = None
    intro: str = ""  # to read before starting
    solved: str = ""  # to read afterwards
    hints: tuple[str, ...] = ()
    notes: dict[int | str, str] = {}
    next: str | None = None
    chapter: str = ""  # that starts here
    view: str | None = None  # to open on
    hidden: frozenset[str] = frozenset()
    locked: frozenset[str] = frozenset()
    trains: bool = True
    reveals: bool = False

    def allows(self, *keys: str) -> bool:
        """Says whether any of these settings may be changed."""
        return not self.locked.issuperset(keys)

    @property
    def allows_practice(self) -> bool:
        """Practice trains too, so a lesson that forbids training has it only as its goal."""
        return isinstance(self.goal, HandWork) or (self.trains and "practice" not in self.hidden)


@cached_by_language(8)
def lesson_of(scenario: Scenario) -> Lesson:
    """Its texts are in the user's language."""
    return lesson_from(scenario.settings["lesson"]) if "lesson" in scenario.settings else Lesson()


def lesson_from(node: Node) -> Lesson:
    fields = values.fields(node, "lesson", LESSON_KEYS)

    def text(key: str, longest: int = limits.NOTE_LENGTH) -> str:
        return translated(wording(fields[key], key, longest)) if key in fields else ""

    for one, other in (("hide", "show"), ("lock", "allow")):
        if one in fields and other in fields:
            raise fields[other].error(f"the lesson has both {one} and {other}", "Keep one of the two.")
    goal = goal_of(fields["goal"]) if "goal" in fields else None
    if "task" not in fields and (
        needy := [key for key in ("goal", "hints", "intro", "solved") if key in fields]
    ):
        what = "its question" if isinstance(goal, Question) else "what the student should do"
        raise fields[needy[0]].error(f"the lesson has {needy[0]} but no task", f"Write {what} under `task`.")
    return Lesson(
        task=text("task"),
        goal=goal,
        intro=text("intro", limits.DESCRIPTION_LENGTH),
        solved=text("solved"),
        hints=_hints(entries(fields["hints"], "hints")) if "hints" in fields else (),
        notes=_notes(fields["notes"]) if "notes" in fields else {},
        next=values.name(fields["next"], "next") if "next" in fields else None,
        chapter=text("chapter"),
        view=values.choice(fields["view"], "view", (*PANELS, "edit")) if "view" in fields else None,
        hidden=_hidden(fields, goal),
        locked=_locked(fields),
        trains="train" not in fields or values.flag(fields["train"], "train"),
        reveals="reveal" in fields and values.flag(fields["reveal"], "reveal"),
    )


def _hints(node: Node) -> tuple[str, ...]:
    listed = node.value if isinstance(node.value, list) else [node]
    return tuple(translated(wording(item, "a hint", limits.NOTE_LENGTH)) for item in listed)


def _hidden(fields: dict[str, Node], goal: Goal | None) -> frozenset[str]:
    def panels(key: str) -> set[str]:
        items = values.items(fields[key], key) if key in fields else []
        return {values.choice(item, "a panel", PANELS) for item in items}

    hidden = set(PANELS) - panels("show") if "show" in fields else panels("hide")
    if "proof" in panels("hide"):
        hidden.update(WHY_PICTURES)
    return frozenset(hidden - {"practice"} if isinstance(goal, HandWork) else hidden)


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
        notes[when] = translated(wording(text, "a note", limits.NOTE_LENGTH))
    return notes


def _locked(fields: dict[str, Node]) -> frozenset[str]:
    """One way to give the samples, or the bias, stands for the others too."""
    if "allow" in fields:
        allowed = {key_of(item) for item in values.items(fields["allow"], "allow")}
        for group, triggers in ((_OF_A_TABLE, _OF_A_TABLE & set(SOURCES)), (_OFFSETS, _OFFSETS)):
            allowed |= group if allowed & triggers else set()
        return frozenset(SETTINGS.keys() - allowed)
    if (node := fields.get("lock")) is None:
        return frozenset()
    if isinstance(node.value, str) and values.word(node.value) in ("all", "true"):
        return frozenset(SETTINGS)
    locked = {key_of(item) for item in values.items(node, "lock")}
    for group, triggers in ((set(SAMPLE_KEYS), set(SOURCES)), (_OFFSETS, _OFFSETS)):
        locked |= group if locked & triggers else set()
    return frozenset(locked)
