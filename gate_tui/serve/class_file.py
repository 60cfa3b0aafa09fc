"""The file in which students' seats outlast the server. It holds their return codes, so only its owner can read it."""

import fcntl
import os
from collections.abc import Iterable
from pathlib import Path

import msgspec

from gate_tui.errors import Place, ScenarioError, reason_of
from gate_tui.serve.private_files import read_private, write_private
from gate_tui.serve.register import Record
from gate_tui.session.progress import Versioned

VERSION = 1
_NAME = "gate-tui-class"
_FIX = "To start a class without the students in it, move it away."


class _Stored(Versioned):
    students: list[Record]


class ClassFile:
    def __init__(self, folder: Path, port: int) -> None:
        """A second server in the same folder gets a file of its own, named after its port, and keeps to it."""
        own = folder / f"{_NAME}-{port}.json"
        self.path = own if (port and own.exists()) or not _can_claim(folder) else folder / f"{_NAME}.json"

    def read(self) -> list[Record]:
        """Refuses a file that it cannot read whole, since the next save would replace it."""
        place = Place(str(self.path))
        try:
            if self.path.stat().st_uid != os.getuid():
                raise ScenarioError(
                    place, "this belongs to another user", "Start the class in a folder of your own."
                )
            content = read_private(self.path)
            if msgspec.json.decode(content, type=Versioned).version > VERSION:
                raise ScenarioError(place, "this is from a later gate-tui", f"Upgrade it. {_FIX}")
            return msgspec.json.decode(content, type=_Stored).students
        except FileNotFoundError:
            return []
        except (OSError, UnicodeError, RecursionError, msgspec.DecodeError) as error:
            raise ScenarioError(place, f"cannot read this ({reason_of(error)})", _FIX) from None

    def write(self, content: bytes) -> None:
        try:
            write_private(self.path, content)
        except OSError as error:
            fix = "It will be tried again. Until then, return codes last only as long as this server."
            raise ScenarioError(
                Place(str(self.path)), f"cannot write this ({reason_of(error)})", fix
            ) from None


def _can_claim(folder: Path) -> bool:
    """Locks the folder until this process ends, unless another server has. Some file systems have no locks."""
    try:
        fcntl.flock(os.open(folder, os.O_RDONLY), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return not isinstance(error, BlockingIOError)
    return True


def encoded(records: Iterable[Record]) -> bytes:
    return msgspec.json.encode(_Stored(VERSION, list(records))) + b"\n"
