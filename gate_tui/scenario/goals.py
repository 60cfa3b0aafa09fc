"""The kinds of `goal` that a lesson's task can have. `session/task.py` checks them."""

from typing import TypeAlias

from msgspec import Struct

from gate_tui import limits
from gate_tui.errors import quoted
from gate_tui.i18n import translated
from gate_tui.parsing import values
from gate_tui.parsing.node import Node
from gate_tui.parsing.wordings import entries, wording

GOAL_WORDS = ("all_right", "inseparable")
_KINDS = ("wrong", "neurons", "steps", "updates", "answer")
_MOST_CHOICES = 9


class RowsRight(Struct, frozen=True):
    most_wrong: int = 0


class SmallCircuit(Struct, frozen=True):
    """A circuit that gets every row right."""

    most_neurons: int


class Inseparable(Struct, frozen=True):
    """A table that no line separates."""


class HandWork(Struct, frozen=True):
    """Steps that are worked out in practice, with no answer given away."""

    steps: int
    only_updates: bool


class Question(Struct, frozen=True):
    answer: str  # as it was written; with choices, the right one's number
    choices: tuple[str, ...] = ()
    replies: tuple[tuple[str, str], ...] = ()  # wrong answers, each with what to say to it
    in_other_languages: tuple[str, ...] = ()  # the answer, which is right in any


Goal: TypeAlias = RowsRight | SmallCircuit | Inseparable | HandWork | Question


def goal_of(node: Node) -> Goal:
    if not isinstance(node.value, tuple):
        return RowsRight() if values.choice(node, "goal", GOAL_WORDS) == "all_right" else Inseparable()
    fields = values.fields(node, "goal", (*_KINDS, "choices", "replies"))
    kinds = [kind for kind in _KINDS if kind in fields]
    if len(kinds) != 1 or (len(fields) > 1 and "answer" not in fields):
        raise node.error(
            "a goal is of one kind",
            f"Give just one of {', '.join(_KINDS)}. Only an answer may have choices and replies.",
        )
    match kind := kinds[0]:
        case "wrong":
            return RowsRight(values.whole(fields[kind], kind, 0, limits.DATA_ROWS))
        case "neurons":
            return SmallCircuit(values.whole(fields[kind], kind, 1, limits.CIRCUIT_GATES))
        case "steps" | "updates":
            return HandWork(values.whole(fields[kind], kind, 1, limits.LAST_STEP), kind == "updates")
    return _question(fields)


def _question(fields: dict[str, Node]) -> Question:
    answer = _answer_text(fields["answer"])
    choices: tuple[str, ...] = ()
    if node := fields.get("choices"):
        choices = _choices(entries(node, "choices"))
        if isinstance(fields["answer"].value, tuple):
            raise fields["answer"].error(
                "a choice has the same number in every language", "Write the answer as just that number."
            )
        if answer not in [str(number) for number in range(1, len(choices) + 1)]:
            raise fields["answer"].error(
                f"the answer {quoted(answer)} is not the number of a choice",
                f"Write a number from 1 to {len(choices)}.",
            )
    replies, written = fields.get("replies"), fields["answer"].value
    others = tuple(_answer_text(text) for _, text in written) if isinstance(written, tuple) else ()
    if replies is None:
        return Question(answer, choices, in_other_languages=others)
    if not isinstance(replies.value, tuple):
        raise replies.error(
            "replies takes wrong answers, each with a text", "Write one a line, as in '2: Add the bias too.'."
        )
    texts = (
        (_answer_text(key), translated(wording(text, "a reply", limits.NOTE_LENGTH)))
        for key, text in replies.value
    )
    return Question(answer, choices, tuple(texts), others)


def _choices(node: Node) -> tuple[str, ...]:
    texts = [wording(item, "a choice", limits.NAME_LENGTH) for item in values.items(node, "choices", "[,;]")]
    values.names(Node([Node(text, node.place) for text in texts], node.place), "choices", _MOST_CHOICES)
    return tuple(map(translated, texts))


def _answer_text(node: Node) -> str:
    items = node.value if isinstance(node.value, list) and node.value else [node]
    return ", ".join(translated(wording(item, "an answer", limits.NAME_LENGTH)) for item in items)
