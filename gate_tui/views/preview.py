"""A scenario's main picture, a little way into its run."""

from functools import lru_cache

from gate_tui.scenario.lessons import lesson_of
from gate_tui.scene import Scene, Wiring
from gate_tui.text.lines import Box
from gate_tui.text.theme import Look
from gate_tui.training.circuit import Circuit
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Moment, Timeline
from gate_tui.views.catalogue import VIEWS, view_named
from gate_tui.views.pictures import main_plot

_MOST_STEPS = 200


def preview(scenario: Scenario, width: int, height: int, look: Look) -> Box:
    scene = _scene(scenario)
    if scene.wiring:
        return view_named("circuit", scenario)(scene, width, height, look)._replace(footer=())
    lesson = lesson_of(scenario)
    names = [name for name in (main_plot(scenario), "neuron", "table", "step") if name not in lesson.hidden]
    return VIEWS[names[0] if names else "boundary"](scene, width, height, look)


@lru_cache(maxsize=4)
def _scene(scenario: Scenario) -> Scene:
    """A lesson is shown at its start, so as not to give it away."""
    last = 0 if "lesson" in scenario.settings else _MOST_STEPS
    moments = tuple(_after(Timeline(run), last) for run in scenario.runs)
    wiring = Wiring(Circuit(scenario, moments), 0, 1, 0) if scenario.gates else None
    return Scene(moments[0], marks_sample=False, wiring=wiring)


def _after(timeline: Timeline, last: int) -> Moment:
    position = timeline.start.position
    for position in timeline.run(timeline.start.position, last):
        if timeline.ends_at(position):
            break
    return timeline.at(position.step)
