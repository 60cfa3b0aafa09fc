"""Answers slow questions on another thread, so that no key waits for them."""

import sys
from collections.abc import Callable
from threading import Lock, Thread
from typing import Any, TypeVar

Answer = TypeVar("Answer")
Question = tuple[Callable[..., Any], tuple[Any, ...]]

_MOST_ANSWERS = 64
# Drawing a plot gives up Python's lock hundreds of times, and must get it back quickly each time.
_SWITCH_SECONDS = 0.0001


class Analyst:
    def __init__(self) -> None:
        self._answers: dict[Question, Any] = {}
        self._wanted: Question | None = None
        self._thread: Thread | None = None
        self._lock = Lock()

    @property
    def busy(self) -> bool:
        return self._thread is not None

    def ask(self, question: Callable[..., Answer], *arguments: Any) -> Answer | None:
        """Returns the answer, or None while it is worked out.

        Of the questions that are waiting, only the latest is kept.
        """
        with self._lock:
            answer: Answer | None = self._answers.get((question, arguments))
            if isinstance(answer, Exception):
                raise answer
            if answer is None:
                self._wanted = question, arguments
                if self._thread is None:
                    sys.setswitchinterval(_SWITCH_SECONDS)
                    self._thread = Thread(target=self._answer, daemon=True)
                    self._thread.start()
            return answer

    def wait(self, seconds: float) -> None:
        if thread := self._thread:
            thread.join(seconds)

    def _answer(self) -> None:
        while True:
            with self._lock:
                asked = self._wanted
                if asked is None or asked in self._answers:
                    self._thread = None
                    return
            try:
                answer = asked[0](*asked[1])
            except Exception as error:  # raised again on the thread that asked
                answer = error
            with self._lock:
                self._answers[asked] = answer
                if len(self._answers) > _MOST_ANSWERS:
                    del self._answers[next(iter(self._answers))]
