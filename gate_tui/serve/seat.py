"""A student's process, on a pseudo-terminal of its own."""

import fcntl
import multiprocessing
import os
import signal
import socket
import struct
import sys
import termios
from collections.abc import Callable, Mapping
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import NamedTuple, TypeAlias

from gate_tui.i18n import ENGLISH, language_of, languages, speak
from gate_tui.serve.confinement import confine
from gate_tui.serve.link import Link
from gate_tui.serve.served import ServedFiles
from gate_tui.session.attendance import Attendance
from gate_tui.session.class_messages import FromSeat, Lead, Report, Welcome
from gate_tui.text.theme import look_for

# Runs a student's session in this process's terminal. Returns the exit status.
Program: TypeAlias = Callable[[Attendance], int]

_LARGEST = (400, 150)
_USUAL = (80, 24)
_SPECIAL_KEYS = 6

# The fork server is a fresh interpreter, so it never holds the host key or anyone's socket.
_forks = multiprocessing.get_context("forkserver")


class Room(NamedTuple):
    """What every seat runs."""

    program: Program
    files: ServedFiles
    language: str = ENGLISH  # for students whose terminals name none

    def language_for(self, variables: Mapping[str, str], report: Report) -> str:
        """A student's own choice comes first, and then their locale."""
        if look_for(variables, "utf-8").ascii:
            return ENGLISH
        return report.language if report.language in languages() else language_of(variables, self.language)


def warm_up(preloaded: str) -> None:
    """Starts the fork server with that module imported, and waits until it is ready."""
    os.environ["PYTHONSAFEPATH"] = "1"  # or a random.py in the teacher's folder would be imported
    _forks.set_forkserver_preload([preloaded])
    process = _forks.Process(target=int)
    process.start()
    process.join()
    process.close()


class Seat:
    def __init__(
        self, room: Room, welcome: Welcome, variables: dict[str, str], columns: int, rows: int
    ) -> None:
        self.terminal, far_end = os.openpty()
        ours, theirs = socket.socketpair()
        self.link = Link(ours, FromSeat)
        with Connection(far_end) as terminal, theirs:  # a Connection can cross to the child
            modes = termios.tcgetattr(far_end)
            for key in (termios.VSUSP, termios.VQUIT):  # there is no shell to go back to
                modes[_SPECIAL_KEYS][key] = b"\0"
            termios.tcsetattr(far_end, termios.TCSANOW, modes)
            os.set_blocking(self.terminal, False)
            self.resize(columns, rows)
            self.process = _forks.Process(
                target=_sit, args=(room, welcome, variables, terminal, theirs), daemon=True
            )
            try:
                self.process.start()
            except (OSError, EOFError):
                os.close(self.terminal)
                self.link.close()
                raise

    def resize(self, columns: int, rows: int) -> None:
        width, height = map(min, (columns, rows) if columns and rows else _USUAL, _LARGEST)
        fcntl.ioctl(self.terminal, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    def close(self) -> None:
        """Call it once the process has ended."""
        self.process.close()
        self.link.close()
        os.close(self.terminal)


def _sit(
    room: Room, welcome: Welcome, variables: dict[str, str], terminal: Connection, server: socket.socket
) -> None:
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
    speak(room.language_for(variables, welcome.report))
    status = 0
    with suppress(KeyboardInterrupt, EOFError):
        status = room.program(Attendance(room.files, Link(server, Lead), welcome))
    sys.stdout.flush()
    os._exit(status)
