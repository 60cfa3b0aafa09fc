"""The builder's panel: every signal that the chosen neuron could take, with the weights of those that it does."""

from rich.cells import cell_len

from gate_tui.explain.circuit import gate_role
from gate_tui.explain.proof import bias_word
from gate_tui.i18n import tr
from gate_tui.maths.notation import pretty
from gate_tui.maths.numbers import Number, show
from gate_tui.scene import Scene
from gate_tui.text.lines import Box, Line, clickable, padded, plain, shortened, titled
from gate_tui.text.palette import SELECTED
from gate_tui.text.tables import window
from gate_tui.text.theme import Look
from gate_tui.training.circuit import Circuit
from gate_tui.views.circuit import wiring_of
from gate_tui.views.spots import SourceSpot

_DIGITS, _LEAST_NAME, _LONGEST_NAME = 3, 4, 16
_AROUND = 8  # the cells of a line that are not its name or its number

Pieces = list[tuple[Line, object]]


def sources_of(circuit: Circuit, gate: int) -> list[str]:
    """Returns the inputs, and then the other neurons."""
    others = (name for name in circuit.written_order if name != circuit.names[gate])
    return [*circuit.scenario.samples.input_names, *others]


def sources_view(scene: Scene, chosen: int, width: int, height: int, look: Look) -> Box:
    """Lists them in one column if that fits, or else in two, and then a page at a time."""
    view, scenario = wiring_of(scene), scene.scenario
    *weights, offset = scenario.notation.values_of(scene.neuron)
    wired = dict(zip(scenario.samples.input_names, weights, strict=True))
    entries: list[tuple[str, Number | None]] = [
        (pretty(name), wired.get(name)) for name in sources_of(view.circuit, view.gate)
    ]
    entries.append((bias_word(scenario), offset))
    texts = ["" if value is None else look.text(str(show(value, _DIGITS))) for _, value in entries]
    numbers = max(4, *map(len, texts))
    across = 2 if len(entries) > height and width // 2 >= _AROUND + numbers + _LEAST_NAME else 1
    names = min(
        _LONGEST_NAME, width // across - _AROUND - numbers, max(cell_len(name) for name, _ in entries)
    )
    shown = window(len(entries), height * across, chosen, scene.scroll)
    rows: list[Pieces] = [[] for _ in range(-(-len(shown) // across))]
    for index, place in enumerate(shown):
        (name, value), is_chosen = entries[place], place == chosen
        box = "   " if place == len(entries) - 1 else "[ ]" if value is None else "[x]"
        role = SELECTED if is_chosen else "quiet" if value is None else "strong"
        left, right = "◄►" if is_chosen and value is not None else "  "
        rows[index % len(rows)] += [
            (
                (
                    (" ", ""),
                    (box, "input"),
                    (" ", ""),
                    *padded(plain(shortened(name, names, look), role), names + 1, look),
                ),
                SourceSpot(place),
            ),
            (plain(left, "key"), SourceSpot(place, -is_chosen)),
            (plain(texts[place].rjust(numbers), "weight"), SourceSpot(place, 0)),
            (plain(right, "key"), SourceSpot(place, int(is_chosen))),
        ]
    lines = [clickable(pieces) for pieces in rows]
    title = gate_role(view.circuit, view.gate)
    if len(shown) < len(entries):
        title = tr(
            "{title} ({first}-{last} of {all})",
            title=title,
            first=shown.start + 1,
            last=shown.stop,
            all=len(entries),
        )
    return titled(
        title,
        [line for line, _ in lines],
        at=lambda column, row: lines[row][1](column, 0) if 0 <= row < len(lines) else None,
    )
