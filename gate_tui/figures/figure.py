"""What a plot shows, as marks in the data's own coordinates. A back end, such as `terminal`, draws it.

Where a text is a list, it holds ever shorter wordings, and the back end takes the first that fits.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

import numpy as np
from msgspec import Struct

from gate_tui.maths.neuron import Array
from gate_tui.maths.numbers import Number

NO_CLASS = -1


class Swatch(NamedTuple):
    """How one class looks."""

    name: str
    short_name: str
    marker: str
    role: str
    region: list[str]  # its label


class Scatter(Struct, frozen=True, eq=False):
    """Where the rows lie, on one axis or two. It stays the same from step to step, so a back end can cache on it."""

    coordinates: tuple[Array, ...]  # for each axis, every row's
    names: tuple[list[str], ...]  # of each axis
    extent: tuple[tuple[Number, Number], ...]  # that each axis must cover
    is_grid: bool  # the rows are the corners of a truth table
    in_z_scores: bool = False


class Straight(NamedTuple):
    """The line where weights·point + offset = 0. The second class is on the side that the weights point to."""

    weights: tuple[Number, ...]
    offset: Fraction


# Any other boundary is a function from points, one a row, to the place of each one's swatch, or NO_CLASS.
Boundary: TypeAlias = Straight | Callable[[Array], Array]


class Guides(NamedTuple):
    """Dotted boundaries beside the main one."""

    boundaries: Sequence[Boundary] = ()
    role: str = ""
    label: str = ""


class PlaneFigure(Struct, frozen=True, kw_only=True):
    """Rows of samples, the regions of each class, and the boundary between them."""

    title: list[str]
    scatter: Scatter
    rows: Array  # those to draw
    swatches: list[Swatch]  # the last is for "don't care"
    classes: Array  # the place of each row's swatch
    wrong: Array  # for each row
    boundary: Boundary
    tie_class: int  # of a point on a straight boundary
    equations: list[str]
    has_chips: bool = False  # the rows are few, and each shows its target
    caption: list[str] = []
    has_other_slices: bool = False  # which a key can show
    note: str = ""  # below the legend
    guides: Guides = Guides()
    bracketed: Sequence[int] = ()  # rows to point at
    bracket_label: str = ""  # in the legend
    ringed: Sequence[int] = ()  # rows whose α is above 0
    labels: dict[int, str] = {}  # by row
    cursor: Sequence[Number] | None = None  # a point that is being probed, or placed


class Curve(NamedTuple):
    xs: Array
    ys: Array
    glyph: str
    role: str
    names: Sequence[str]
    latest: str = ""  # its last value, for the legend


class CurveFigure(NamedTuple):
    """Curves by epoch, on one pair of axes. No value is below 0."""

    title: Sequence[str]
    curves: Sequence[Curve]
    least_count: int | None = None  # marks the values as counts, and is the lowest top of their axis
    caption: str = ""


class PanelFigure(NamedTuple):
    """Curves by step, each in a small plot of its own."""

    title: str
    curves: Sequence[Curve]


class Side(NamedTuple):
    """A line, with a label on the side that its weights point to."""

    line: Straight
    label: str
    role: str


class Stroke(NamedTuple):
    """Points, joined in turn. The label goes near the middle."""

    xs: Sequence[float]
    ys: Sequence[float]
    role: str
    glyph: str = ""  # at each point
    label: str = ""
    is_arrow: bool = False
    is_dotted: bool = False
    is_joined: bool = True


class SketchFigure(Struct, frozen=True, kw_only=True):
    """A drawing on two axes. Without an extent, it has only its notes."""

    title: list[str]
    notes: Sequence[tuple[list[str], str]]  # each with its role, the most needed first
    names: tuple[str, str] = ("", "")  # of the axes
    extent: Sequence[tuple[float, float]] = ()
    counts_across: bool = False  # the level axis has whole numbers
    region: Sequence[Straight] | None = None  # it is on the positive side of all of these
    region_label: Sequence[str] = ()
    sides: Sequence[Side] = ()
    strokes: Sequence[Stroke] = ()  # later ones are on top


class Pixels(NamedTuple):
    """A number for each pixel of a square image. The terminal has a view of its own for these."""

    title: str
    grid: Array


class Histogram(NamedTuple):
    """How many runs fell in each range. The ranges are equally wide, but the last may take all that lie beyond."""

    title: str
    name: str  # of what was measured
    ranges: Sequence[str]
    counts: Sequence[int]
    summary: str


Figure: TypeAlias = PlaneFigure | CurveFigure | PanelFigure | SketchFigure | Histogram
Printable: TypeAlias = Figure | Pixels


def class_by_sign(z: Array, tie_class: int) -> Array:
    return np.where(z > 0, 1, np.where(z < 0, 0, np.where(z == 0, tie_class, NO_CLASS)))
