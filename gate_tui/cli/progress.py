"""Long work, with a line of progress once it has taken a while."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from gate_tui.session.analyst import Analyst
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Moment, Timeline

Answer = TypeVar("Answer")

INTERRUPTED = 130
_PATIENCE_SECONDS, _REFRESH_SECONDS, _LOG_SECONDS = 1.0, 0.25, 10.0


def finished(
    scenario: Scenario, label: str = "", *, until: int | None = None, keeps_every_update: bool = False
) -> Moment:
    """Returns the end of the run, or the moment after step `until` if that comes sooner."""
    timeline = Timeline(scenario, keeps_every_update=keeps_every_update)
    position = timeline.start.position
    # A run goes on to its last change, whatever max_epochs says.
    most = "" if scenario.changes else f" of at most {scenario.config.max_epochs:,}"

    def state() -> str:
        wrong = int(timeline.epoch_log.scores(timeline.epoch_log.epochs).kept_wrong)
        epoch = position.epoch if scenario.changes else min(position.epoch, scenario.config.max_epochs)
        return f"{label}epoch {epoch:,}{most}, step {position.step:,}; rows wrong: {wrong:,}"

    with progress(state) as tick:
        for position in timeline.finishing(until):  # noqa: B007
            tick()
    return timeline.at(position.step)


def counted(things: Iterable[Answer], how_many: int, noun: str) -> Iterator[Answer]:
    done = 0
    with progress(lambda: f"{noun} {done:,} of {how_many:,}") as tick:
        for done, thing in enumerate(things, 1):  # noqa: B007
            tick()
            yield thing


def patiently(question: Callable[..., Answer], *arguments: Any) -> Answer:
    """Works on a thread, so that progress shows and Ctrl+C is heard while a solver runs."""
    analyst, began = Analyst(), time.monotonic()
    try:
        with progress(lambda: f"second {time.monotonic() - began:.0f} of the search for a proof") as tick:
            while (answer := analyst.ask(question, *arguments)) is None:
                analyst.wait(_REFRESH_SECONDS)
                tick()
    except KeyboardInterrupt:
        os._exit(INTERRUPTED)  # a solver cannot be stopped, and may crash if Python shuts down around it
    return answer


@contextmanager
def progress(state: Callable[[], str]) -> Iterator[Callable[[], None]]:
    """Gives a function to call often. On Ctrl+C, says how far the work got."""
    is_terminal, width = sys.stderr.isatty(), 0
    due = time.monotonic() + (_PATIENCE_SECONDS if is_terminal else _LOG_SECONDS)

    def tick() -> None:
        nonlocal due, width
        if time.monotonic() < due:
            return
        due, text = time.monotonic() + (_REFRESH_SECONDS if is_terminal else _LOG_SECONDS), state()
        print(f"\r{text:<{width}}" if is_terminal else f"{text}\n", end="", file=sys.stderr, flush=True)
        width = len(text) if is_terminal else 0

    try:
        yield tick
    except KeyboardInterrupt:
        print("\n" if is_terminal else "", f"Interrupted at {state()}", sep="", file=sys.stderr, flush=True)
        raise
    if width:
        print(f"\r{'':<{width}}\r", end="", file=sys.stderr)
