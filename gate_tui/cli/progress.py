"""Running to the end, with a line of progress if that takes long."""

import sys
import time

from gate_tui.scenario.model import Scenario
from gate_tui.training.timeline import Moment, Timeline

_PATIENCE_SECONDS, _REFRESH_SECONDS, _LOG_SECONDS = 1.0, 0.25, 10.0


def finished(scenario: Scenario, label: str = "") -> Moment:
    """On Ctrl+C, says how far it got."""
    timeline = Timeline(scenario)
    position, is_terminal = timeline.start.position, sys.stderr.isatty()
    due, width = time.monotonic() + (_PATIENCE_SECONDS if is_terminal else _LOG_SECONDS), 0

    def state() -> str:
        wrong = int(timeline.ledger.scores(timeline.ledger.epochs).kept_wrong)
        return (
            f"{label}epoch {position.epoch:,} of at most {scenario.max_epochs:,}, "
            f"step {position.step:,}; rows wrong: {wrong:,}"
        )

    try:
        for position in timeline.finishing():  # noqa: B007
            if time.monotonic() > due:
                due, text = time.monotonic() + (_REFRESH_SECONDS if is_terminal else _LOG_SECONDS), state()
                print(
                    f"\r{text:<{width}}" if is_terminal else text,
                    end="" if is_terminal else "\n",
                    file=sys.stderr,
                    flush=True,
                )
                width = len(text) * is_terminal
    except KeyboardInterrupt:
        print(f"{chr(10) * is_terminal}Interrupted at {state()}", file=sys.stderr)
        raise
    if width:
        print(f"\r{'':<{width}}\r", end="", file=sys.stderr)
    return timeline.at(position.step)
