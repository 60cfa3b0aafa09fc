"""The types of the settings whose values are more than a number or a word: their readers and their schemas."""

from typing import Any, Literal, get_args

from gate_tui import limits
from gate_tui.data.shapes import SHAPES
from gate_tui.errors import quoted
from gate_tui.maths.starts import NAMED_STARTS
from gate_tui.parsing import values
from gate_tui.parsing.node import Node
from gate_tui.parsing.setting import (
    NUMBER_SCHEMA,
    ValueType,
    is_none,
    list_of,
    mapping_of,
    mapping_schema,
    one_of,
    read_biases,
    read_weights,
    whole_number,
)
from gate_tui.parsing.wordings import TEXT_SCHEMA, TEXTS_SCHEMA, wording
from gate_tui.scenario.goals import GOAL_WORDS
from gate_tui.training.config import NamedOrder, Validation

WHY_PICTURES = ("weight_space", "update", "theorem")
PANELS = (
    *("step", "boundary", "table", "errors", "history", "weights", "z", "loss", "neuron", "proof"),
    *(*WHY_PICTURES, "hidden", "practice"),
)
_PATIENCE = 10


def _read_labels(node: Node, key: str) -> tuple[int, int]:
    given = [values.number(item, "a label") for item in values.items(node, key, r"[,;/\s]+")]
    if given not in ([0, 1], [-1, 1]):
        raise node.error(
            "these labels are not supported", "Write [0, 1] or [-1, 1], the negative class first."
        )
    return int(given[0]), 1


def _read_order(node: Node, key: str) -> str | tuple[int, ...]:
    if isinstance(node.value, str) and not node.value[:1].isdigit():
        return values.choice(node, key, ORDER.choices)
    listed = values.items(node, key)
    if not listed:
        raise node.error("order lists no rows", "List row numbers from 1, as in [4, 3, 2, 1].")
    rows = []
    for item in listed:
        if (row := values.number(item, "a row in order")) < 1 or row.denominator > 1:
            raise item.error(
                f"a row in order is {quoted(str(item.value))}, which is not allowed", "Count the rows from 1."
            )
        rows.append(int(row) - 1)
    return tuple(rows)


def read_batch(node: Node, key: str) -> int | None:
    is_full = values.word(values.scalar(node, key)) in ("full", "all")
    return None if is_full else values.whole(node, key, 1, limits.DATA_ROWS)


def read_validation(node: Node, key: str) -> Validation:
    fields = values.fields(node, "validation", ("share", "fraction", "split", "patience"), alone="share")
    share_node = (
        fields.get("share") or fields.get("fraction") or fields.get("split") or Node("0.2", node.place)
    )
    text = values.scalar(share_node, "validation")
    share = values.number(Node(text.removesuffix("%"), share_node.place), "validation") / (
        100 if text.endswith("%") else 1
    )
    if not 0 < share < 1:
        raise share_node.error("validation is the share of rows to hold out, above 0 and below 1", "Try 0.2.")
    patience = fields.get("patience")
    if patience is None or is_none(patience):
        return Validation(share, None if patience else _PATIENCE)
    return Validation(share, values.whole(patience, "patience", 1, limits.MAX_EPOCHS))


def text_of_at_most(longest: int) -> ValueType:
    return ValueType(TEXT_SCHEMA, lambda node, key: wording(node, key, longest) if node.value else "")


NAMES: Any = str | list[str | float | bool]
BIASES = ValueType(NUMBER_SCHEMA | list_of(NUMBER_SCHEMA), read_biases)
WEIGHTS = ValueType(one_of(NAMED_STARTS).schema | list_of(BIASES.schema), read_weights, is_list=True)
LABELS = ValueType(list[Literal[-1, 0, 1]], _read_labels, ("[0, 1]", "[-1, 1]"), is_list=True)
ORDER = ValueType(NamedOrder | list[int], _read_order, get_args(NamedOrder))
SHAPE = one_of(SHAPES).schema
POINTS = mapping_schema(
    "Points",
    shape=SHAPE,
    rows=int,
    inputs=int,
    margin=NUMBER_SCHEMA,
    noise=NUMBER_SCHEMA,
    label_noise=NUMBER_SCHEMA,
    test_rows=int,
    seed=int,
)
VALIDATION = mapping_schema("Validation", share=float | str, patience=int | Literal["none"])
_ANSWER: Any = str | float | bool
_GOAL = mapping_schema(
    "Goal",
    **dict.fromkeys(("wrong", "neurons", "steps", "updates"), int),
    answer=_ANSWER | list[_ANSWER] | dict[str, str],
    choices=TEXTS_SCHEMA,
    replies=mapping_of(TEXT_SCHEMA),
)
LESSON = mapping_schema(
    "Lesson",
    **dict.fromkeys(("task", "intro", "solved", "chapter"), TEXT_SCHEMA),
    next=str,
    goal=one_of(GOAL_WORDS).schema | _GOAL,
    hints=TEXTS_SCHEMA,
    notes=mapping_of(TEXT_SCHEMA),
    view=one_of((*PANELS, "edit")).schema,
    **dict.fromkeys(("hide", "show", "lock", "allow"), NAMES),
    **dict.fromkeys(("train", "reveal"), bool),
)
LESSON_KEYS = LESSON.__struct_fields__
GATE = mapping_schema(
    "Gate",
    inputs=NAMES,
    gate=str,
    weights=list_of(NUMBER_SCHEMA),
    bias=NUMBER_SCHEMA,
    threshold=NUMBER_SCHEMA,
)
TARGETS: Any = str | list[Literal[0, 1, "x"]]
CHANGE = mapping_schema("Change", step=whole_number(0, limits.LAST_STEP).schema, set=dict[str, Any])
