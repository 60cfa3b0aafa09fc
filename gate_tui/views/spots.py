"""What a click on a view can mean. A plot's own is `PlotSpot`."""

from msgspec import Struct


class RowSpot(Struct, frozen=True):
    row: int
    is_target: bool = False


class StepSpot(Struct, frozen=True):
    number: int


class WireSpot(Struct, frozen=True):
    """An input's switch or a gate, by its place among a circuit's inputs and then its gates."""

    place: int


class OutputSpot(Struct, frozen=True):
    """One of a circuit's outputs."""

    name: str


class SourceSpot(Struct, frozen=True):
    """A line in the builder: a signal that the chosen neuron could take, or after them its bias."""

    place: int
    nudge: int | None = None  # on its number, which way to move that; otherwise it is on the name


class ParameterSpot(Struct, frozen=True):
    """A weight, or after them the bias."""

    place: int
