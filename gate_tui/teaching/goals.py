"""Refuses a lesson whose settings rule its goal out, so that its author hears of it before any student does."""

from gate_tui.data.logic.circuits import suits_a_circuit
from gate_tui.errors import ScenarioError
from gate_tui.scenario.goals import HandWork, Inseparable, RowsRight, SmallCircuit
from gate_tui.scenario.lessons import lesson_of
from gate_tui.scenario.settings import SETTINGS
from gate_tui.teaching.hand_work import check_suits_hand_work
from gate_tui.training.scenario import Scenario


def check_goal_can_be_met(scenario: Scenario) -> None:
    lesson = lesson_of(scenario)

    def error(cause: str, fix: str) -> ScenarioError:
        return scenario.settings["lesson"].at(["goal"]).error(f"this goal cannot be met: {cause}", fix)

    match lesson.goal:
        case HandWork() if not any(run.trains for run in scenario.runs):
            raise error("there are no steps to work out", "Give max_epochs a number above 0.")
        case HandWork():
            check_suits_hand_work(scenario.runs[0])
        case RowsRight() | SmallCircuit() if scenario.gates and not scenario.samples.has_a_target:
            raise error("the circuit has no table to match", "Give one under `wanted`.")
        case RowsRight() if not (lesson.trains and scenario.trains) and not lesson.allows(*SETTINGS):
            raise error("nothing is trained, and everything is locked", "Write 'allow: [weights, bias]'.")
        case SmallCircuit() if not suits_a_circuit(scenario.samples):
            raise error("a circuit needs a table of 0s and 1s", "Use a gate, or another goal.")
        case SmallCircuit() if not lesson.allows("circuit"):
            raise error("the lesson locks circuit", "Write 'allow: [circuit]' in place of `lock`.")
        case Inseparable() if scenario.gates:
            raise error("a circuit has no table to edit", "Use a gate or a table.")
        case Inseparable() if not lesson.allows("table"):
            raise error("the lesson locks table", "Write 'allow: [table]' in place of `lock`.")
