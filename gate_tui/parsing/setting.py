"""What a setting is, and the types of value that one can have. The table of them is `scenario/settings.py`."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial
from typing import Annotated, Any, Literal, NamedTuple

import msgspec

from gate_tui.errors import Place
from gate_tui.i18n import tr
from gate_tui.maths.starts import NAMED_STARTS, Biases, Weights
from gate_tui.parsing import values
from gate_tui.parsing.node import Node, Settings

# These are types for the JSON Schema, which has the usual spellings. The readers take more.
NUMBER_SCHEMA: Any = float | Annotated[str, msgspec.Meta(pattern=r"^[-+]?[0-9.]+([eE][-+]?[0-9]+|/[0-9]+)?$")]


class ValueType(NamedTuple):
    schema: Any
    read: Callable[[Node, str], Any] | None = None  # takes the key too; None if only `data` can read it
    choices: tuple[str, ...] = ()  # that the form offers
    is_list: bool = False


class Setting(NamedTuple):
    key: str
    type: ValueType
    help: str
    default: str | None = None  # as it would be written; None reaches the engine as None
    aliases: tuple[str, ...] = ()
    is_optional: bool = False  # `none` stands for the default
    needs_restart: bool = False  # it cannot change during a run
    keeps_name: bool = False  # a scenario's name is still true after this has changed
    in_form: bool = True
    label: str = ""  # in the form, in place of its key
    goes_with: tuple[str, str] | None = (
        None  # another setting, and the only value under which this one counts
    )

    def value_in(self, settings: Settings) -> Any:
        """Returns the typed value, or the default's."""
        node = settings.get(self.key)
        if node is None or (self.is_optional and is_none(node)):
            node = None if self.default is None else Node(self.default, Place("default"))
        return self.type.read(node, self.key) if node and self.type.read else None


def is_none(node: Node) -> bool:
    return isinstance(node.value, str) and values.word(node.value) in ("none", "null", "~")


def one_of(options: Iterable[str]) -> ValueType:
    choices = tuple(options)
    return ValueType(Literal[choices], partial(values.choice, options=choices), choices)


def whole_number(lowest: int, highest: int) -> ValueType:
    schema = Annotated[int, msgspec.Meta(ge=lowest, le=highest)]
    return ValueType(schema, partial(values.whole, lowest=lowest, highest=highest))


def list_of(schema: Any) -> Any:
    return list[schema]


def mapping_of(schema: Any) -> Any:
    return dict[str, schema]


def mapping_schema(name: str, /, **fields: Any) -> Any:
    optional = [(key, kind, msgspec.UNSET) for key, kind in fields.items()]
    return msgspec.defstruct(name, optional, forbid_unknown_fields=True)


def read_weights(node: Node, key: str) -> Weights:
    text = values.typed(node.value) if isinstance(node.value, str) else ""
    if text == "0" or values.word(text) == "zero":
        return "zeros"
    if text[:1].isalpha():
        return values.choice(node, key, NAMED_STARTS)

    def row_of(row: Node) -> list[Fraction]:
        cells = values.items(row, key)
        cells = values.items(cells[0], key) if len(cells) == 1 else cells  # [0.1 0.2], without commas
        return [values.number(cell, tr("a weight")) for cell in cells]

    rows = values.items(node, key)
    if rows and isinstance(rows[0].value, list):
        return [None if row.value == "0" else row_of(row) for row in rows]
    return row_of(node)


def read_biases(node: Node, key: str) -> Biases:
    return (
        [values.number(item, key) for item in node.value]
        if isinstance(node.value, list)
        else values.number(node, key)
    )


FLAG = ValueType(bool, values.flag, ("true", "false"))
POSITIVE_NUMBER = ValueType(NUMBER_SCHEMA, values.positive)
ZERO_OR_MORE = ValueType(NUMBER_SCHEMA, partial(values.within, lowest=0, highest=10**9))
