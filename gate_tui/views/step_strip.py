"""A strip with one mark a step, which shows where the mistakes were."""

from functools import lru_cache

from gate_tui.scene import Scene
from gate_tui.text.lines import Line, plain
from gate_tui.text.theme import CROSS, Look
from gate_tui.training.timeline import Timeline
from gate_tui.views.spots import StepSpot

RIGHT = "·"
_MOST_STEPS = 100  # the timeline keeps a few more than this at hand


def step_strip(scene: Scene, width: int, look: Look) -> list[tuple[Line, StepSpot | None]]:
    """Returns a piece for each cell. Steps to come are blank, and a bar ends each epoch."""
    moment, length = scene.moment, scene.scenario.epoch_length
    now, room = moment.number, min(width, _MOST_STEPS)
    count = room - -(-room // (length + 1))
    # It moves by about half its length, in whole epochs if they fit, so that most steps change two cells.
    jump = max(1, count // 2 // length * length or count // 2)
    first = -(-max(0, now - count) // jump) * jump + 1
    pieces: list[tuple[Line, StepSpot | None]] = []
    for number in range(first, first + count):
        if number <= now:
            is_mistake, ends_epoch = _outcome(moment.timeline, number)
            glyph, role = (look.marker(CROSS), "wrong") if is_mistake else (RIGHT, "right")
            mark = plain(glyph, f"chip on {role}" if number == now else role)
        elif moment.timeline.is_over(moment.position):
            break
        else:
            mark, ends_epoch = plain("_", "frame"), (moment.position.seen + number - now) % length == 0
        pieces.append((mark, StepSpot(number)))
        if ends_epoch:
            pieces.append((plain("│", "frame"), None))
    # Short epochs, as under `order: restart`, take more bars.
    latest = next((place for place, (_, spot) in enumerate(pieces) if spot == StepSpot(now)), 0)
    return pieces[max(0, latest + 1 - room) :][:room]


@lru_cache(maxsize=2 * _MOST_STEPS)
def _outcome(timeline: Timeline, number: int) -> tuple[bool, bool]:
    step = timeline.at(number).step
    assert step
    return step.updated, step.ends_epoch
