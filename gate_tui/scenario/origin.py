"""Where a scenario came from, and how to read the files that it names."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from gate_tui.scenario.errors import Place


def _no_files(path: Path, most: int) -> bytes:
    raise PermissionError(0, "files are not available here")


class Origin(Struct, frozen=True):
    name: str
    folder: Path = Path()  # that its paths are relative to
    read: Callable[[Path, int], bytes] = _no_files  # up to that many bytes

    @property
    def place(self) -> Place:
        return Place(self.name)
