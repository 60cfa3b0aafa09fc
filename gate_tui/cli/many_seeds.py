"""Finishing one scenario under many seeds, with a line of progress."""

import gc
from collections.abc import Iterator
from itertools import islice

from gate_tui.cli.progress import finished, progress
from gate_tui.training.comparison import Summary, summary_of
from gate_tui.training.many_runs import ManyRuns, runs_at_once
from gate_tui.training.scenario import Scenario

_LARGE_RUN_BYTES = 4_000_000


def summaries(scenarios: Iterator[Scenario], runs: int, label: str) -> list[Summary]:
    """Takes the runs in step where that is faster, and otherwise one at a time."""
    done: list[Summary] = []
    ended = 0
    with progress(lambda: f"{label}{len(done) + ended:,} of {runs:,} seeds done") as tick:
        for first in scenarios:
            group = [first, *islice(scenarios, runs_at_once(first, runs - len(done)) - 1)]
            found: list[Summary | None] = [None] * len(group)
            if len(group) > 1 and len({each.exact for each in group}) == 1:
                many = ManyRuns(group)
                for ended in many.finishing():  # noqa: B007
                    tick()
                found, ended = many.summaries, 0
            for scenario, summary in zip(group, found, strict=True):
                done.append(summary or summary_of(finished(scenario, label)))
                if scenario.seen.inputs.nbytes > _LARGE_RUN_BYTES:
                    gc.collect()  # a Timeline refers to itself, so nothing else would free it soon
                tick()
    return done
