"""Where a scenario came from, and how to read the files that it names."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import Struct

from gate_tui.errors import Place
from gate_tui.parsing.node import Settings


def _no_files(path: Path, most: int) -> bytes:
    raise PermissionError(0, "files are not available here")


class Origin(Struct, frozen=True):
    name: str
    folder: Path = Path()  # that its paths are relative to
    read: Callable[[Path, int], bytes] = _no_files  # up to that many bytes
    served: Sequence[Settings] | None = None  # in a seat: the only ways in which a data file may be read
    path: Path | None = None  # of its own file

    @property
    def place(self) -> Place:
        return Place(self.name)
