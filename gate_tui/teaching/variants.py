"""The versions of a problem that a student can draw: other starting weights and, for a small table, another order.

Sheets that were handed out are marked against these, so the draws here must never change.
"""

import hmac
import math
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from gate_tui.errors import ScenarioError
from gate_tui.maths.numbers import in_full
from gate_tui.parsing.node import Plain, node_of
from gate_tui.scenario.changes import restarted
from gate_tui.teaching.students import name_key
from gate_tui.training.epochs import Outcome
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Timeline
from gate_tui.training.titles import as_written

LATEST_FIRST_UPDATE = 4
_REACH = 5  # starting values are up to this many units from 0
_MOST_REORDERED_ROWS = 8
_MOST_TRIES, _MOST_WORK = 400, 2_000_000  # the latter in steps


class Draw(NamedTuple):
    """The values are in units. Whatever the scenario does not let vary is empty."""

    weights: tuple[int, ...]
    bias: tuple[int, ...]
    order: tuple[int, ...]


def draws_for(scenario: Scenario, name: str, secret: str) -> Iterator[Draw]:
    """Yields a student's own endless series of draws."""
    digest = hmac.digest(secret.encode(errors="replace"), name_key(name).encode(errors="replace"), "sha256")
    rng, inputs = np.random.RandomState(np.frombuffer(digest, "<u4")), scenario.inputs.shape[1]
    is_reordered = (
        scenario.config.order == "listed" and scenario.rows <= _MOST_REORDERED_ROWS and not scenario.held_out
    )
    while True:
        *weights, bias = rng.randint(-_REACH, _REACH + 1, inputs + 1).tolist()
        yield Draw(
            tuple(weights) if scenario.traits.free_weights else (),
            (bias,) if scenario.conventions.learn_bias else (),
            tuple(rng.permutation(scenario.rows).tolist()) if is_reordered else (),
        )


def count_draws(scenario: Scenario) -> int:
    """Returns how many different draws there are."""
    draw = next(draws_for(scenario, "", ""))
    starts: int = (2 * _REACH + 1) ** len(draw.weights + draw.bias)
    return starts * math.factorial(len(draw.order))


def variant_of(scenario: Scenario, draw: Draw) -> Scenario:
    unit = _unit(Fraction(in_full(scenario.conventions.rate)))
    edits: dict[str, Plain] = {"name": as_written(scenario.name)}
    if draw.weights:
        edits["weights"] = [in_full(unit * units) for units in draw.weights]
    if draw.bias:
        edits[scenario.bias_key] = in_full(unit * draw.bias[0])
    if draw.order:
        edits["order"] = [str(row + 1) for row in draw.order]
    return restarted(
        scenario, 0, {key: node_of(value, scenario.origin.place) for key, value in edits.items()}
    )


def no_mistake_error(scenario: Scenario) -> ScenarioError:
    return ScenarioError(
        scenario.origin.place,
        "no variant has a mistake to learn from",
        "Check that its first rows have targets.",
    )


def format_1_variant(scenario: Scenario, name: str, secret: str, steps: int) -> Scenario:
    """Such a sheet does not say its draw. It is the first with an early update, and a run of about the usual length."""
    length, outcome = _length_and_outcome(scenario)
    leeway = max(scenario.epoch_length, length // 4)
    best: tuple[tuple[bool, int], Scenario] | None = None
    tries = max(20, min(_MOST_TRIES, _MOST_WORK // max(1, length)))
    for draw in islice(draws_for(scenario, name, secret), tries):
        timeline = Timeline(candidate := variant_of(scenario, draw))
        if not timeline.at(min(steps, LATEST_FIRST_UPDATE)).position.updates:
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
        raise no_mistake_error(scenario)
    return best[1]


@lru_cache(maxsize=2)
def _length_and_outcome(scenario: Scenario) -> tuple[int, Outcome]:
    moment = Timeline(scenario).finish()
    assert moment.ending
    return moment.number, moment.ending.outcome


def _unit(rate: Fraction) -> Fraction:
    """A step between starting values that keeps every number as short as the rate makes it."""
    if "/" in in_full(rate):
        return rate
    power = Fraction(10) ** math.floor(math.log10(rate) + 1e-9)
    return power if power < 1 else power / 2
