"""A student's process, on a pseudo-terminal of its own."""

import fcntl
import multiprocessing
import os
import signal
import struct
import sys
import termios
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import NamedTuple, TypeAlias

import msgspec

from gate_tui.serve.confinement import confine
from gate_tui.serve.register import Progress
from gate_tui.serve.served import ServedFiles
from gate_tui.session.session import Session

# Runs a session in this process's terminal, calling back as it changes. Returns the exit status.
Program: TypeAlias = Callable[[ServedFiles, Callable[[Session], None]], int]

_LARGEST = (400, 150)
_USUAL = (80, 24)
_SPECIAL_KEYS = 6

# The fork server is a fresh interpreter, so it never holds the host key or anyone's socket.
_forks = multiprocessing.get_context("forkserver")


class Room(NamedTuple):
    """What every seat runs."""

    program: Program
    files: ServedFiles


def warm_up(preloaded: str) -> None:
    """Starts the fork server with that module imported, and waits until it is ready."""
    os.environ["PYTHONSAFEPATH"] = "1"  # or a random.py in the teacher's folder would be imported
    _forks.set_forkserver_preload([preloaded])
    process = _forks.Process(target=int)
    process.start()
    process.join()
    process.close()


class Seat:
    def __init__(self, room: Room, variables: dict[str, str], columns: int, rows: int) -> None:
        self.terminal, far_end = os.openpty()
        self.reports, reporting = _forks.Pipe(duplex=False)
        with Connection(far_end) as terminal, reporting:  # a Connection can cross to the child
            modes = termios.tcgetattr(far_end)
            for key in (termios.VSUSP, termios.VQUIT):  # there is no shell to go back to
                modes[_SPECIAL_KEYS][key] = b"\0"
            termios.tcsetattr(far_end, termios.TCSANOW, modes)
            os.set_blocking(self.terminal, False)
            self.resize(columns, rows)
            self.process = _forks.Process(
                target=_sit, args=(room, variables, terminal, reporting), daemon=True
            )
            try:
                self.process.start()
            except (OSError, EOFError):
                os.close(self.terminal)
                raise

    def resize(self, columns: int, rows: int) -> None:
        width, height = map(min, (columns, rows) if columns and rows else _USUAL, _LARGEST)
        fcntl.ioctl(self.terminal, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    def latest_progress(self) -> Progress | None:
        """Raises EOFError once the seat has nothing more to say."""
        latest = None
        try:
            while self.reports.poll():
                latest = msgspec.json.decode(self.reports.recv_bytes(), type=Progress)
        except EOFError:
            if latest is None:
                raise
        return latest

    def close(self) -> int:
        """Once its process has ended. Returns the exit status."""
        status = self.process.exitcode or 0
        self.process.close()
        self.reports.close()
        os.close(self.terminal)
        return status


def _sit(room: Room, variables: dict[str, str], terminal: Connection, reporting: Connection) -> None:
    os.setsid()
    fcntl.ioctl(terminal, termios.TIOCSCTTY, 0)
    for stream in (0, 1):
        os.dup2(terminal.fileno(), stream)
    terminal.close()
    # The server may have been started with these ignored.
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.stdin = sys.__stdin__ = os.fdopen(0, encoding="utf-8", closefd=False)  # type: ignore[misc]
    sys.stdout = sys.__stdout__ = os.fdopen(1, "w", encoding="utf-8", closefd=False)  # type: ignore[misc]
    confine(variables)
    sent = b""

    def report(session: Session) -> None:
        nonlocal sent
        tally = session.tally
        progress = Progress(session.root.name, session.moment.number, tally.asked, tally.right, tally.slips)
        if (message := msgspec.json.encode(progress)) != sent:
            reporting.send_bytes(sent := message)

    status = 0
    with suppress(KeyboardInterrupt):
        status = room.program(room.files, report)
    sys.stdout.flush()
    os._exit(status)
