"""Deals each student a problem of their own, with as much work in it as everyone else's.

The amount of work depends on the scenario alone, and a student's problem only on those dealt before it. So a
student who is added at the end changes nobody else's sheet.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from gate_tui.errors import ScenarioError, count
from gate_tui.teaching.codes import MOST_DRAWS
from gate_tui.teaching.students import Student
from gate_tui.teaching.variants import (
    LATEST_FIRST_UPDATE,
    Draw,
    count_draws,
    draws_for,
    no_mistake_error,
    variant_of,
)
from gate_tui.teaching.worksheets import Worksheet, worksheet_for
from gate_tui.training.scenario import Scenario

_SURVEYED = 60  # draws, to find out which amounts of work are plentiful
_FEWEST_TRIES, _MOST_WORK = 20, 50_000  # for one student; the latter in steps
_ROWS_A_STEP = 100  # setting up a run costs about one step for this many of its rows


class Workload(NamedTuple):
    steps: int
    updates: int

    def distance_to(self, other: "Workload") -> tuple[int, int]:
        return abs(self.steps - other.steps), abs(self.updates - other.updates)


class _Problem(NamedTuple):
    workload: Workload
    fingerprint: str


class Dealer:
    def __init__(self, scenario: Scenario, steps: int | None, secret: str) -> None:
        """`steps` of None is the whole run."""
        self._scenario, self._steps, self.secret = scenario, steps, secret
        self._survey = _survey_of(scenario, steps)
        self._dealt: Counter[str] = Counter()
        self._workloads: set[Workload] = set()

    def deal(self, student: Student) -> Worksheet:
        """Takes the student's first draw that has the usual work and is nobody else's, or else the nearest to that."""
        survey, best = self._survey, None
        ideal = (0, 0), self._fewest_sharing()
        for number, problem in survey.problems(student.name, self.secret):
            misfit = problem.workload.distance_to(survey.usual), self._dealt[problem.fingerprint]
            if best is None or misfit < best[0]:
                best = misfit, number, problem
            if misfit <= ideal:
                break
        if best is None:
            raise no_mistake_error(self._scenario)
        _, number, problem = best
        self._dealt[problem.fingerprint] += 1
        self._workloads.add(problem.workload)
        return drawn_sheet(self._scenario, self._steps, student, self.secret, number)

    def warnings(self) -> Iterator[str]:
        """Says where the sheets that were dealt fall short."""
        if (students := self._dealt.total()) > len(self._dealt):
            yield (
                f"There are not enough different problems to go round: {students:,} students share "
                f"{len(self._dealt):,}. A scenario with more inputs or rows has more."
            )
        if len(self._workloads) > 1:
            steps, updates = zip(*self._workloads, strict=True)
            yield (
                f"Too few problems have equal work, so the sheets have from {min(updates):,} to "
                f"{count(max(updates), 'update')}, in up to {count(max(steps), 'step')}. Give fewer --steps."
            )

    def _fewest_sharing(self) -> int:
        """Once every draw has been tried, it is known that no search will find a less used problem."""
        return min((self._dealt[fingerprint] for fingerprint in self._survey.all_usual), default=0)


def drawn_sheet(scenario: Scenario, steps: int | None, student: Student, secret: str, draw: int) -> Worksheet:
    """Returns the sheet of the student's draw of that number, from 1."""
    drawn = next(islice(draws_for(scenario, student.name, secret), draw - 1, None))
    return worksheet_for(variant_of(scenario, drawn), steps, student, draw)


class _Survey:
    """What each draw of a scenario leads to, as far as any has been tried."""

    def __init__(self, scenario: Scenario, steps: int | None) -> None:
        self._scenario, self._steps, self._common = scenario, steps, worksheet_for(scenario, steps)
        self._tried: dict[Draw, _Problem | None] = {}
        cost = len(self._common.steps) + scenario.rows // _ROWS_A_STEP
        self._most_tries = max(_FEWEST_TRIES, _MOST_WORK // cost)

    @cached_property
    def usual(self) -> Workload:
        """Of the plentiful amounts of work, the nearest to the common sheet's."""
        found = Counter(problem.workload for _, problem in islice(self.problems("", ""), _SURVEYED))
        if not found:
            raise no_mistake_error(self._scenario)
        plentiful = [workload for workload, times in found.most_common() if 3 * times >= max(found.values())]
        return min(plentiful, key=_workload_of(self._common).distance_to)

    @property
    def all_usual(self) -> set[str]:
        """Every problem with the usual work, or none while some draws have yet to be tried."""
        if len(self._tried) < count_draws(self._scenario):
            return set()
        return {
            each.fingerprint for each in list(self._tried.values()) if each and each.workload == self.usual
        }

    def problems(self, name: str, secret: str) -> Iterator[tuple[int, _Problem]]:
        """Yields a student's usable draws by number, until too many have been tried."""
        seen: set[Draw] = set()
        most = min(self._most_tries, count_draws(self._scenario))
        for number, draw in enumerate(islice(draws_for(self._scenario, name, secret), MOST_DRAWS), 1):
            if draw not in self._tried:
                self._tried[draw] = self._problem_of(draw)
            if draw not in seen and (problem := self._tried[draw]):
                yield number, problem
            seen.add(draw)
            if len(seen) >= most:
                return

    def _problem_of(self, draw: Draw) -> _Problem | None:
        """Returns None if it has no early update, or is the common problem, whose key anyone can print."""
        try:
            sheet = worksheet_for(variant_of(self._scenario, draw), self._steps)
        except ScenarioError:  # its run has no steps, or too many
            return None
        if not any(sheet.moves[:LATEST_FIRST_UPDATE]) or sheet.fingerprint == self._common.fingerprint:
            return None
        return _Problem(_workload_of(sheet), sheet.fingerprint)


_survey_of = lru_cache(maxsize=2)(_Survey)


def _workload_of(sheet: Worksheet) -> Workload:
    return Workload(len(sheet.steps), sum(sheet.moves))
