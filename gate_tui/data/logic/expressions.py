"""Boolean expressions, in the spellings of the common logic tools."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from gate_tui import limits
from gate_tui.data.logic.named_gates import GATES, takes
from gate_tui.errors import quoted, suggestion
from gate_tui.i18n import to_translate, tr, tr_n
from gate_tui.maths.neuron import Array
from gate_tui.parsing import values
from gate_tui.parsing.node import Node

if TYPE_CHECKING:
    from lark import Lark

_NAME = r"[^\W\d]\w*(?:\[\d+\])?"
_CONSTANTS = {"0": False, "1": True, "false": False, "true": True}
_KEYWORDS = {*GATES, "TRUE", "FALSE"}
_SHORT_NAME = re.compile(r"[^\W\d]\d*")
_SPELLING = str.maketrans("’′₀₁₂₃₄₅₆₇₈₉（），！", "''0123456789(),!")

# Loosest first. Two operands side by side are an AND.
_GRAMMAR = rf"""
?start: either | either IMPLIES start -> infix
?either: differ | either (OR | NOR) differ -> infix
?differ: both | differ (XOR | XNOR) both -> infix
?both: negated | both (AND | NAND) negated -> infix | both primed -> adjacent
?negated: primed | call | NOT negated -> negation
?primed: NAME -> name | CONSTANT -> constant | "(" start ")" | primed "'" -> prime
call: (AND | NAND | OR | NOR | XOR | XNOR | IMPLIES | MAJORITY) "(" start ("," start)* ")"

NOT.2: /not\b|[!~¬]/i
AND.2: /and\b|&&?|[*·∧⋅×]/i
NAND.2: /nand\b|⊼/i
OR.2: /or\b|\|\|?|[+∨]/i
NOR.2: /nor\b|⊽/i
XOR.2: /xor\b|[\^⊕⊻]/i
XNOR.2: /xnor\b|⊙/i
IMPLIES.2: /implies\b|->|=>|[→⇒]/i
MAJORITY.2: /majority\b/i
CONSTANT.2: /(true|false|0|1)\b/i
NAME: /{_NAME}/
%ignore /\s+/
"""


class Operation(NamedTuple):
    """A gate on the last `arity` values; or, with none, an input's name or a constant."""

    word: str
    arity: int
    is_call: bool = False
    is_constant: bool = False


class Expression(NamedTuple):
    operations: tuple[Operation, ...]  # in postfix order, so that no depth of brackets needs recursion

    @property
    def names(self) -> tuple[str, ...]:
        """The names that it uses, in the order first met."""
        return tuple(
            dict.fromkeys(each.word for each in self.operations if not (each.arity or each.is_constant))
        )

    @property
    def reading(self) -> str:
        """The expression with every bracket, since tools disagree on precedence."""
        stack: list[tuple[str, str]] = []  # each text, and the operator that it needs brackets for
        for word, arity, is_call, _ in self.operations:
            operands = [stack.pop() for _ in range(arity)][::-1]
            texts = [
                f"({text})" if last and (index or last != word or word not in ("AND", "OR", "XOR")) else text
                for index, (text, last) in enumerate(operands)
            ]
            if is_call or not arity:
                stack.append((f"{word}({', '.join(text for text, _ in operands)})" if arity else word, ""))
            else:
                stack.append((f"NOT {texts[0]}" if arity == 1 else f" {word} ".join(texts), word))
        return stack[0][0]

    def renamed(self, old: str, new: str) -> "Expression":
        return Expression(
            tuple(Operation(new, 0) if each == Operation(old, 0) else each for each in self.operations)
        )

    def evaluate(self, signals: Mapping[str, Array], rows: int) -> Array:
        stack: list[Array] = []
        for word, arity, _, is_constant in self.operations:
            if arity:
                stack[-arity:] = [GATES[word](np.array(stack[-arity:]).T)]
            else:
                stack.append(np.full(rows, _CONSTANTS[word]) if is_constant else signals[word])
        return stack[0]


def named_gate(gate: str, inputs: Sequence[str]) -> Expression:
    return Expression((*(Operation(name, 0) for name in inputs), Operation(gate, len(inputs), is_call=True)))


def parse_expression(node: Node, known: Sequence[str] | None) -> Expression:
    """`known` holds the only names allowed, if they were listed."""
    from lark import Token, Tree, UnexpectedInput

    text = values.name(node, tr("an expression"), limits.EXPRESSION_LENGTH).translate(_SPELLING).strip('“”"')
    if known is not None:
        _check_no_odd_name(text, known, node)
        text = re.sub(_NAME, lambda match: _resolved(match[0], known, node), text)
    try:
        tree = _parser().parse(text)
    except UnexpectedInput as error:
        token = getattr(error, "token", None)
        ended = token is not None and token.type == "$END"
        rest = quoted(text[error.pos_in_stream or 0 :])
        cause = to_translate("the expression {text} cannot be read from {rest}")
        if ended:
            cause = to_translate("the expression {text} ends too soon")
        raise node.error(
            tr(cause, text=quoted(text), rest=rest),
            tr("Name a gate, such as OR, or join names with NOT, AND, XOR and OR in matching brackets."),
        ) from None
    operations = []
    waiting: list[Any] = [tree]
    while waiting:
        branch = waiting.pop()
        operands = [child for child in branch.children if isinstance(child, Tree)]
        token = next((child for child in branch.children if isinstance(child, Token)), None)
        if branch.data == "adjacent" and known is None:
            _check_adjacent(operands, node)
        if not operands:
            is_constant = branch.data == "constant"
            operations.append(
                Operation(str(token).lower() if is_constant else str(token), 0, is_constant=is_constant)
            )
        else:
            word = token.type if token else "AND" if branch.data == "adjacent" else "NOT"
            if not takes(word, len(operands)):
                raise node.error(
                    tr_n(
                        "{gate} cannot have {n} input",
                        "{gate} cannot have {n} inputs",
                        len(operands),
                        gate=word,
                    ),
                    tr("Give it more."),
                )
            operations.append(Operation(word, len(operands), branch.data == "call"))
        waiting += operands
    return Expression(tuple(reversed(operations)))


def is_plain_name(name: str) -> bool:
    """Says whether an expression reads this as a name, just as it is written."""
    return (
        bool(re.fullmatch(_NAME, name))
        and name == name.translate(_SPELLING)
        and name.upper() not in _KEYWORDS
    )


def check_run_together(names: Sequence[str], node: Node) -> None:
    """Refuses AB beside A and B, since tools disagree on whether it is a third input."""
    for name in names:
        parts = _SHORT_NAME.findall(name)
        if len(parts) > 1 and "".join(parts) == name and set(parts) <= set(names):
            raise node.error(
                tr(
                    "{name} may be one input, or {product}",
                    name=quoted(name),
                    product=" AND ".join(parts[:6]),
                ),
                tr("Write the operator, or list the names under `inputs`."),
            )


def _check_no_odd_name(text: str, known: Sequence[str], node: Node) -> None:
    """A name such as `1`, `or` or `a+b` would be read as something else, so an expression may not use it."""
    for name in known:
        is_odd = name.upper() in _KEYWORDS or not re.fullmatch(_NAME, name.translate(_SPELLING))
        if is_odd and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text):
            raise node.error(
                f"{quoted(name)} is a name here, but an expression would read it as something else",
                "Rename it, with letters, digits and _ only.",
            )


def _resolved(word: str, known: Sequence[str], node: Node) -> str:
    """Returns a listed name, whatever its case, or several short ones run together."""
    if word in known or word.upper() in _KEYWORDS:
        return word
    alike = [name for name in known if name.translate(_SPELLING).lower() == word.lower()]
    if len(alike) == 1 and alike[0] == alike[0].translate(_SPELLING):
        return alike[0]
    parts = _SHORT_NAME.findall(word)
    if "".join(parts) == word and set(parts) <= set(known):
        return " ".join(parts)
    raise node.error(
        tr("{name} is not one of the inputs", name=quoted(word)),
        suggestion(word, [*known, *GATES], tr("Add it to `inputs`.")),
    )


def _check_adjacent(operands: list[Any], node: Node) -> None:
    """Keeps a phrase such as `half adder` from being read as an AND."""
    for operand in operands:
        if operand.data == "name" and not _SHORT_NAME.fullmatch(name := str(operand.children[0])):
            raise node.error(
                tr("there is no operator beside {name}", name=quoted(name)),
                suggestion(name, GATES, tr("Write AND, OR or XOR.")),
            )


@cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark(_GRAMMAR, parser="lalr", lexer="basic")
