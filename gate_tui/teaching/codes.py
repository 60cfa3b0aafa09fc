"""A sheet's `Code`: one cell of ASCII that says which problem it is and whose, however the file is saved.

A common sheet's code, and any of format 1, is just the problem's fingerprint. A personal one goes on like a URL's
query, with the student, the draw and a signature:

    p4e7cc50b&name=Mia+Stone&id=1001&steps=8&draw=3&signed=5d41402abc4b2a76
"""

import hmac
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from gate_tui.errors import printable
from gate_tui.parsing import values
from gate_tui.parsing.node import Node
from gate_tui.teaching.students import Student
from gate_tui.teaching.worksheets import MOST_STEPS, Worksheet

MOST_DRAWS = 20_000
_SIGNATURE_DIGITS = 16


class Issue(NamedTuple):
    """What a personal sheet was made from."""

    student: Student
    steps: int
    draw: int


def code_of(sheet: Worksheet, secret: str) -> str:
    if not sheet.student:
        return sheet.fingerprint
    fields = {**sheet.student._asdict(), "steps": len(sheet.steps), "draw": sheet.draw}
    text = f"{sheet.fingerprint}&{urlencode({key: value for key, value in fields.items() if value})}"
    return f"{text}&signed={_signature(text, secret)}"


def fingerprint_in(code: Node) -> str:
    return str(code.value).partition("&")[0].lower()


def issue_in(code: Node, secret: str) -> Issue | None:
    """Returns None for a code that names no student. Raises ScenarioError unless the secret signed it."""
    if "&" not in str(code.value):
        return None
    text, _, signature = str(code.value).rpartition("&signed=")
    if not hmac.compare_digest(signature.encode(errors="replace"), _signature(text, secret).encode()):
        raise code.error(
            "its code is not signed with this secret, so the sheet is of another problem or has been altered",
            "Give the --secret that made it.",
        )
    fields = {key: printable(value) for key, value in parse_qsl(text)}
    name, steps, draw = (Node(fields.get(key, ""), code.place) for key in ("name", "steps", "draw"))
    return Issue(
        Student(values.name(name, "the code's name"), fields.get("id", ""), fields.get("email", "")),
        values.whole(steps, "the code's steps", 1, MOST_STEPS),
        values.whole(draw, "the code's draw", 1, MOST_DRAWS),
    )


def _signature(text: str, secret: str) -> str:
    # The line break keeps this apart from the digest of a name, which seeds that student's draws.
    signed = f"code\n{text}".encode(errors="replace")
    return hmac.digest(secret.encode(errors="replace"), signed, "sha256").hex()[:_SIGNATURE_DIGITS]
