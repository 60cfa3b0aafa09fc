"""Places boxes in columns, so that every wire runs from left to right, and finds each wire a path."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from itertools import accumulate, count, pairwise
from statistics import fmean
from typing import NamedTuple

import numpy as np

from gate_tui.maths.neuron import Array

UP, DOWN, LEFT, RIGHT = 1, 2, 4, 8  # the ways out of a wire's cell


class Part(NamedTuple):
    """An input, a box, an output, or a stretch of wire that passes a column."""

    gives: str | None  # the signal that leaves on its right
    takes: tuple[str, ...]  # those that enter on its left
    width: int = 0
    height: int = 1
    first_port: int = 0  # the row of its first wire in, and of its wire out
    is_box: bool = False  # with no wires, it stands to the right of all the parts before it
    name: str = ""  # of an output


class Spacing(NamedTuple):
    ports: int  # rows from one of a box's wires to the next
    rows: int  # between the parts of a column
    tracks: int  # columns from one upright wire to the next
    margin: int = 1  # columns of wire before and after the upright ones


class Layout(NamedTuple):
    width: int
    height: int
    corners: dict[Part, tuple[int, int]]  # the top left of each part that was given
    ways: Array  # out of each cell, added up
    owners: Array  # each cell's signal, by its place in `signals`; -1 for none
    signals: list[str]
    channels: int  # the gaps between columns


class _Net(NamedTuple):
    """One signal's rows in the gap between two columns."""

    source: int
    targets: list[int]

    @property
    def rows(self) -> range:
        return range(min(self.source, *self.targets), max(self.source, *self.targets) + 1)


@lru_cache(maxsize=32)
def laid_out(parts: tuple[Part, ...], spacing: Spacing) -> Layout:
    """Each part must come after those that feed it."""
    columns = _columns(parts)
    tops, nets = _rows(columns, spacing)
    highest = min(min(column) for column in tops)
    height = (
        max(
            top + part.height
            for column, placed in zip(columns, tops, strict=True)
            for part, top in zip(column, placed, strict=True)
        )
        - highest
    )
    tracks = [_tracks(channel) for channel in nets]
    widths = [max(part.width for part in column) for column in columns]
    gaps = [
        2 * spacing.margin + max(0, max(each.values(), default=-1) * spacing.tracks + 1) for each in tracks
    ]
    width, signals = sum(widths) + sum(gaps), [part.gives for part in parts if part.gives]
    layout = Layout(
        width,
        height,
        {},
        np.zeros((height, width), dtype=int),
        np.full((height, width), -1),
        signals,
        len(gaps),
    )
    left = 0
    for index, column in enumerate(columns):
        right = left + widths[index]
        for part, top in zip(column, tops[index], strict=True):
            start = left if index else right - part.width
            if part.width:
                layout.corners[part] = start, top - highest
            if part.gives and index < len(nets) and part.gives in nets[index]:
                _run(layout, part.gives, top + part.first_port - highest, start + part.width, right - 1)
        if index < len(gaps):
            left = right + gaps[index]
            for signal, net in nets[index].items():
                track = right + spacing.margin + tracks[index].get(signal, 0) * spacing.tracks
                _wire(
                    layout,
                    signal,
                    _Net(net.source - highest, [row - highest for row in net.targets]),
                    right,
                    track,
                    left - 1,
                )
    return layout


def _columns(parts: Sequence[Part]) -> list[list[Part]]:
    """The outputs share the last column. A signal gets a stretch of wire in each column that it passes."""
    depths: dict[str, int] = {}
    for part in parts:
        if part.gives:
            feeding = part.takes or (depths if part.is_box else ())
            depths[part.gives] = 1 + max((depths[signal] for signal in feeding), default=-1)
    columns: list[list[Part]] = [[] for _ in range(max(depths.values()) + 2)]
    for part in parts:
        depth = depths[part.gives] if part.gives else len(columns) - 1
        columns[depth].append(part)
        for signal in part.takes:
            for passed in columns[depths[signal] + 1 : depth]:
                if (stretch := Part(signal, (signal,))) not in passed:
                    passed.append(stretch)
    return [column for column in columns if column]


def _rows(columns: list[list[Part]], spacing: Spacing) -> tuple[list[list[int]], list[dict[str, _Net]]]:
    """Returns the top of each part, as near as can be to what feeds it, and the nets between the columns."""
    tops = [[index * (spacing.rows + 2) for index in range(len(columns[0]))]]
    nets = []
    for before, column in pairwise(columns):
        sources = {part.gives: top + part.first_port for part, top in zip(before, tops[-1], strict=True)}
        middle = fmean(sources.values())
        wishes = [
            fmean(
                [sources[signal] - row for signal, row in _ports(part, 0, spacing)]
                or [middle - part.first_port]
            )
            for part in column
        ]
        placed = _spread(column, wishes, spacing.rows)
        if len(tops) == 1:
            tops[0] = _level_with(before, _targets(column, placed, spacing), tops[0])
            sources = {part.gives: top + part.first_port for part, top in zip(before, tops[0], strict=True)}
        # Two wires that swap rows would run along each other, so the column moves until none do.
        for shift in (distance * side for distance in count() for side in (1, -1)):
            targets = _targets(column, [top + shift for top in placed], spacing)
            channel = {signal: _Net(sources[signal], rows) for signal, rows in targets.items()}
            try:
                _tracks(channel)
                break
            except CycleError:
                continue
        tops.append([top + shift for top in placed])
        nets.append(channel)
    return tops, nets


def _ports(part: Part, top: int, spacing: Spacing) -> Iterator[tuple[str, int]]:
    return (
        (signal, top + part.first_port + index * spacing.ports) for index, signal in enumerate(part.takes)
    )


def _targets(column: Sequence[Part], tops: Sequence[int], spacing: Spacing) -> dict[str, list[int]]:
    targets = defaultdict(list)
    for part, top in zip(column, tops, strict=True):
        for signal, row in _ports(part, top, spacing):
            targets[signal].append(row)
    return targets


def _level_with(inputs: Sequence[Part], targets: Mapping[str, list[int]], tops: Sequence[int]) -> list[int]:
    """Moves each input level with one of its targets: the first input with its highest, the last with its lowest."""
    wishes = []
    for index, (part, top) in enumerate(zip(inputs, tops, strict=True)):
        rows = sorted(targets.get(part.gives or "", [top]))
        wishes.append(rows[round(index / max(1, len(inputs) - 1) * (len(rows) - 1))] - part.first_port)
    return _spread(inputs, wishes, int(max(wishes) - min(wishes) >= 2 * len(inputs) - 2), keeps_order=True)


def _spread(
    parts: Sequence[Part], wishes: Sequence[float], gap: int, *, keeps_order: bool = False
) -> list[int]:
    """Stacks the parts, as near to their wished tops as can be. Those that would overlap move apart as a group."""
    order = sorted(
        range(len(parts)), key=lambda index: 0 if keeps_order else wishes[index] + parts[index].height / 2
    )
    offsets = list(accumulate((parts[index].height + gap for index in order), initial=0))
    groups: list[list[float]] = []
    for index, offset in zip(order, offsets, strict=False):
        groups.append([wishes[index] - offset])
        while len(groups) > 1 and fmean(groups[-2]) > fmean(groups[-1]):
            groups[-2:] = [groups[-2] + groups[-1]]
    starts = [math.floor(fmean(group) + 0.5) for group in groups for _ in group]
    tops = {index: start + offset for index, start, offset in zip(order, starts, offsets, strict=False)}
    return [tops[index] for index in range(len(parts))]


def _tracks(nets: Mapping[str, _Net]) -> dict[str, int]:
    """Numbers the upright wires from the left. One that starts on a row must turn before another that ends on it."""
    bent = {signal: net for signal, net in nets.items() if len(net.rows) > 1}
    # Of wires that go the same way, the one that is further along turns first, so that they do not cross.
    in_turn = sorted(
        bent,
        key=lambda signal: bent[signal].source * (-1 if bent[signal].source == bent[signal].rows[0] else 1),
    )
    earlier = {
        signal: [other for other in in_turn if other != signal and bent[other].source in bent[signal].targets]
        for signal in in_turn
    }
    tracks: dict[str, int] = {}
    for signal in TopologicalSorter(earlier).static_order():
        rows = bent[signal].rows
        beside = [
            other for other in tracks if rows[0] <= bent[other].rows[-1] and bent[other].rows[0] <= rows[-1]
        ]
        tracks[signal] = 1 + max((tracks[other] for other in beside), default=-1)
    return tracks


def _wire(layout: Layout, signal: str, net: _Net, left: int, track: int, right: int) -> None:
    if len(net.rows) == 1:
        _run(layout, signal, net.source, left, right)
        return
    _run(layout, signal, net.source, left, track - 1)
    for row in net.targets:
        _run(layout, signal, row, track + 1, right)
    for row in net.rows:
        ways = (
            UP * (row > net.rows[0])
            + DOWN * (row < net.rows[-1])
            + LEFT * (row == net.source)
            + RIGHT * (row in net.targets)
        )
        layout.ways[row, track], layout.owners[row, track] = ways, layout.signals.index(signal)


def _run(layout: Layout, signal: str, row: int, first: int, last: int) -> None:
    """Lays a level stretch. It passes behind upright wires, so that a crossing cannot be taken for a joint."""
    cells = row, slice(first, last + 1)
    is_free = layout.owners[cells] < 0
    layout.ways[cells][is_free], layout.owners[cells][is_free] = LEFT | RIGHT, layout.signals.index(signal)
