"""Whether what a student typed answers a lesson's question."""

import re
from unicodedata import normalize

from gate_tui.errors import Place, ScenarioError, quoted
from gate_tui.i18n import tr, tr_n
from gate_tui.parsing import values
from gate_tui.scenario.goals import Question
from gate_tui.teaching.answers import Answer, readable_answer

_YES_NO = values.TRUTH | {"y": True, "n": False}
_LONGEST = 1000
_NAME = re.compile(r"\b([^\W\d]\w*)\s*=")  # as in z = 1
# As in "epoch 4" or "4 epochs". Chinese has no space there.
_UNIT = re.compile(
    r"^(?:(?:epoch|step|row)\s+|第\s*)(?=\d)|(?<=\d)(?:\s+[^\W\d]+|\s*(?:个\s*)?(?:轮|步|行|次|个|epochs?))[.。]?$",
    re.IGNORECASE,
)


def is_right(question: Question, typed: str) -> bool:
    """Raises ScenarioError for what is not even of the right form."""
    wanted, place = _numbers(question.answer), Place("answer")
    given = _numbers(typed := _in_short(question, typed))
    if question.choices and not any(_is_same(typed, str(n)) for n in range(1, len(question.choices) + 1)):
        raise ScenarioError(
            place,
            tr("that is none of the choices"),
            tr("Type a number from 1 to {n}.", n=len(question.choices)),
        )
    if wanted and len(given) != len(wanted) and not _is_same(typed, question.answer):
        fix = tr_n("Type one number.", "Type {n} numbers, with commas between.", len(wanted))
        raise ScenarioError(place, tr("{answer} cannot be the answer", answer=quoted(typed)), fix)
    return any(_is_same(typed, answer) for answer in (question.answer, *question.in_other_languages))


def reply_to(question: Question, typed: str) -> str:
    """Returns what the lesson says to this wrong answer, if anything."""
    typed = _in_short(question, typed)
    return next((reply for answer, reply in question.replies if _is_same(typed, answer)), "")


def _in_short(question: Question, typed: str) -> str:
    """A choice may be typed out, unless that could be taken for a choice's number. A number may have its unit."""
    if not question.choices and _numbers(question.answer):
        return _UNIT.sub("", typed.strip())
    numbers = {_words(choice): str(number) for number, choice in enumerate(question.choices, 1)}
    return typed if typed.strip().isdigit() else numbers.get(_words(typed), typed)


def _is_same(typed: str, answer: str) -> bool:
    names = [_NAME.findall(normalize("NFKC", text).casefold()) for text in (typed, answer)]
    if all(names) and names[0] != names[1]:
        return False
    if not (wanted := _numbers(answer)):
        yes_no = _YES_NO | {tr("yes"): True, tr("no"): False}
        return yes_no.get(_words(typed), _words(typed)) == yes_no.get(_words(answer), _words(answer))
    # Where one number is wanted, a comma in it is a decimal comma.
    given = [one] if len(wanted) == 1 and (one := readable_answer(typed)) else _numbers(typed)
    return len(given) == len(wanted) and all(a.matches(b.value) for a, b in zip(given, wanted, strict=True))


def _numbers(text: str) -> list[Answer]:
    """Reads `1, 0`, `(1 0)` or `z = 1`. Returns none if any part is not a number."""
    parts = re.findall(r"[^,;\s()\[\]]+", _NAME.sub(" ", values.typed(text[:_LONGEST])))
    numbers = [number for part in parts if (number := readable_answer(part))]
    return numbers if len(numbers) == len(parts) else []


def _words(text: str) -> str:
    return " ".join(values.typed(text).casefold().replace(",", " ").split()).strip(".!")
