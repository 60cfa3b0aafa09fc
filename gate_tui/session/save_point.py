"""Where a session stands, as plain data. A student comes back to one, and follows the teacher's.

These are stored in a class's file, so a field may be added, with a default, but none may change its meaning.
"""

from functools import lru_cache
from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta, Struct

from gate_tui import limits
from gate_tui.maths.statement import Stage
from gate_tui.parsing.node import node_of, plain_of
from gate_tui.scenario.load import scenario_of
from gate_tui.scenario.save import every_setting
from gate_tui.session.edits import EDIT
from gate_tui.training.scenario import Scenario

Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**53)]
Name: TypeAlias = Annotated[str, Meta(max_length=300)]
_Steps: TypeAlias = Annotated[tuple[Count, ...], Meta(min_length=1, max_length=limits.CIRCUIT_GATES)]


class Run(Struct, frozen=True, omit_defaults=True):
    edits: str = ""  # see `edits_in`
    steps: _Steps = (0,)  # of each gate


class TaskState(Struct, frozen=True, omit_defaults=True):
    is_solved: bool = False
    is_borrowed: bool = False  # the run is a copy of the teacher's, and has met the goal ever since
    is_introduced: bool = False
    hints_shown: Count = 0
    worked: frozenset[Count] = frozenset()  # the steps that count towards a goal of hand work


class OpenPage(Struct, frozen=True, omit_defaults=True):
    name: Name = ""  # none for the first page
    view: Name = ""
    is_zoomed: bool = False
    picture: Name = ""


class SavePoint(Struct, frozen=True, omit_defaults=True):
    scenario: Name  # see `Files.kept_as`
    run: Run = Run()
    pinned: Run | None = None
    gate: Count = 0
    stage: Stage = Stage.DONE
    revealing: bool = False
    output: Count = 0
    axes: tuple[Count, Count] = (0, 1)
    probe: str = ""
    circuit_row: Count = 0
    task: TaskState = TaskState()
    page: OpenPage | None = None  # None opens the scenario afresh, on its own first page

    @property
    def step(self) -> int:
        return self.run.steps[min(self.gate, len(self.run.steps) - 1)]

    @property
    def has_work(self) -> bool:
        return bool(self.run.edits) or any(self.run.steps)

    def is_same_work(self, other: "SavePoint | None") -> bool:
        return other is not None and (self.scenario, self.run) == (other.scenario, other.run)


@lru_cache(maxsize=4)
def edits_in(scenario: Scenario, opened: Scenario) -> str:
    """Returns a JSON object of the settings that have changed since it was opened. One that has gone is null."""
    if scenario is opened:
        return ""
    now, then = every_setting(scenario), every_setting(opened)
    edits = {key: plain_of(node) for key, node in now.items() if node != then.get(key)}
    return msgspec.json.encode(edits | {key: None for key in then if key not in now}).decode()


def edited(opened: Scenario, edits: str) -> Scenario:
    """Makes the edits that `edits_in` found."""
    if not edits:
        return opened
    settings = dict(every_setting(opened))
    for key, value in msgspec.json.decode(edits, type=dict[str, Any]).items():
        if value is None:
            settings.pop(key, None)
        else:
            settings[key] = node_of(value, EDIT)
    return scenario_of(settings, opened.origin)
