"""The line under the boundary plot that says what its marks mean."""

from typing import NamedTuple

from gate_tui.figures.palette import EITHER, short_names, swatches
from gate_tui.i18n import tr
from gate_tui.maths.neuron import Neuron
from gate_tui.scene import Scene
from gate_tui.text.lines import Line, Span, adapted, width_of
from gate_tui.text.theme import Look

_SHORT = 3


class Dotted(NamedTuple):
    models: list[tuple[Neuron, ...]]
    role: str
    label: str


def legend(scene: Scene, dotted: Dotted, has_mixed: bool, width: int, look: Look) -> Line:
    """Where room is short: without the classes' names, then without spaces, then without the least needed marks."""
    scenario, colours = scene.scenario, swatches(scene.scenario)[:-1]
    named = [((swatch.marker, swatch.role), swatch.name) for swatch in colours]
    if scenario.samples.is_one_vs_rest:
        named = [] if all(swatch.marker == swatch.name for swatch in colours) else named
        short = list(
            zip(
                (mark for mark, _ in named),
                short_names(tuple(name for _, name in named), _SHORT),
                strict=True,
            )
        )
    else:
        named.reverse()
        short = [
            (mark, str(label))
            for (mark, _), label in zip(named, scenario.conventions.labels[::-1], strict=True)
        ]
    has_unlabelled = (
        not scene.overlay.hides_unlabelled
        and scenario.rows < 5000
        and not scenario.samples.sides[:, scene.output].all()
    )
    wanted: list[tuple[bool, Span, str]] = [
        (True, (look.cross, "wrong"), "wrong"),
        (has_mixed, ("%", "strong"), "both"),
        (bool(dotted.models), ("··", dotted.role), dotted.label),
        (has_unlabelled, (EITHER.marker, EITHER.role), "any"),
        (bool(scene.support), ("( )", "arrow"), "α>0"),
        (scene.marks_sample or bool(scene.bracketed), ("[ ]", "strong"), tr(scene.overlay.rows_label)),
    ]
    marks = [(mark, text) for applies, mark, text in wanted if applies]
    options = [
        (named + marks, " "),
        (short + marks, " "),
        *((short + marks[:kept], "") for kept in range(len(marks), 0, -1)),
    ]
    for entries, space in options:
        line = adapted(
            tuple(span for mark, text in entries for span in (mark, (f"{space}{text} {space}", ""))), look
        )
        line = (*line[:-1], (line[-1][0].rstrip(), ""))
        if width_of(line) <= width:
            break
    return line
