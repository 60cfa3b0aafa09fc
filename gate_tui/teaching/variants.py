"""A different version of a problem for each student.

Sheets that were handed out are marked against these, so the draws here must never change.
"""

import hmac
import math
import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import islice

import numpy as np

from gate_tui.errors import ScenarioError
from gate_tui.maths.numbers import in_full
from gate_tui.parsing.node import Plain, node_of
from gate_tui.scenario.changes import restarted
from gate_tui.training.epochs import Outcome
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Timeline

_REACH = 5  # starting values are up to this many units from 0
_MOST_REORDERED_ROWS = 8
_MOST_TRIES, _MOST_WORK = 400, 2_000_000  # the latter in steps
_LATEST_FIRST_UPDATE = 4


def name_key(student: str) -> str:
    """Names with the same key get the same variant."""
    return " ".join(unicodedata.normalize("NFKC", student).casefold().split())


def variant_for(scenario: Scenario, student: str, secret: str, steps: int | None) -> Scenario:
    """Returns the same rows and conventions, from other starting weights and, for a small table, in another order."""
    digest = hmac.digest(
        secret.encode(errors="replace"), name_key(student).encode(errors="replace"), "sha256"
    )
    length, outcome = _length_and_outcome(scenario)
    leeway = max(scenario.epoch_length, length // 4)
    best: tuple[tuple[bool, int], Scenario] | None = None
    tries = max(20, min(_MOST_TRIES, _MOST_WORK // max(1, length)))
    for candidate in islice(
        _candidates(scenario, np.random.RandomState(np.frombuffer(digest, "<u4"))), tries
    ):
        timeline = Timeline(candidate)
        if not timeline.at(min(steps or _LATEST_FIRST_UPDATE, _LATEST_FIRST_UPDATE)).position.updates:
            continue
        end = next(
            position
            for position in timeline.run(timeline.start.position, each_update=True)
            if timeline.ends_at(position) or position.step > 2 * length + leeway
        )
        ending = timeline.epoch_log.ending_at(end)
        misfit = ending is None or ending.outcome != outcome, abs(end.step - length)
        if misfit <= (False, leeway):
            return candidate
        best = (misfit, candidate) if best is None or misfit < best[0] else best
    if best is None:
        raise ScenarioError(
            scenario.origin.place,
            "no variant has a mistake to learn from",
            "Check that its first rows have targets.",
        )
    return best[1]


@lru_cache(maxsize=2)
def _length_and_outcome(scenario: Scenario) -> tuple[int, Outcome]:
    moment = Timeline(scenario).finish()
    assert moment.ending
    return moment.number, moment.ending.outcome


def _candidates(scenario: Scenario, rng: "np.random.RandomState") -> Iterator[Scenario]:
    unit, inputs = _unit(Fraction(in_full(scenario.conventions.rate))), scenario.inputs.shape[1]
    while True:
        *weights, bias = (
            in_full(unit * int(units)) for units in rng.randint(-_REACH, _REACH + 1, inputs + 1)
        )
        edits: dict[str, Plain] = {"name": scenario.name}
        if scenario.traits.free_weights:
            edits["weights"] = list(weights)
        if scenario.conventions.learn_bias:
            edits[scenario.bias_key] = bias
        if (
            scenario.config.order == "listed"
            and scenario.rows <= _MOST_REORDERED_ROWS
            and not scenario.held_out
        ):
            edits["order"] = [str(row + 1) for row in rng.permutation(scenario.rows)]
        yield restarted(
            scenario, 0, {key: node_of(value, scenario.origin.place) for key, value in edits.items()}
        )


def _unit(rate: Fraction) -> Fraction:
    """A step between starting values that keeps every number as short as the rate makes it."""
    if "/" in in_full(rate):
        return rate
    power = Fraction(10) ** math.floor(math.log10(rate) + 1e-9)
    return power if power < 1 else power / 2
