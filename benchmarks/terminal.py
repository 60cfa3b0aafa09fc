"""A program in a real pseudo-terminal, for the benchmarks and the tests."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import termios
import time

import pyte

GATE_TUI = [sys.executable, "-m", "gate_tui"]
KEYS = {"left": "\x1b[D", "right": "\x1b[C", "up": "\x1b[A", "down": "\x1b[B", "enter": "\r", "tab": "\t"}

_UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[[<>=?][0-9;]*u|\x1b\[\?\d+\$p")
_TERMINAL_VARIABLES = (
    "LC_",
    "LANG",
    "COLOR",
    "NO_COLOR",
    "TERM",
    "TMUX",
    "COLUMNS",
    "LINES",
    "PYTHONUNBUFFERED",
)


def environment(**variables):
    inherited = {
        name: value for name, value in os.environ.items() if not name.startswith(_TERMINAL_VARIABLES)
    }
    return inherited | {"TERM": "xterm-256color", "LANG": "C.UTF-8"} | variables


class Emulator:
    """What a terminal would show of `output`."""

    def __init__(self, size):
        self.output = b""
        self._parsed = 0
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)

    @property
    def screen(self):
        self._stream.feed(_UNKNOWN_TO_PYTE.sub(b"", self.output[self._parsed :]))
        self._parsed = len(self.output)
        return self._screen

    @property
    def text(self):
        return "\n".join(self.screen.display)


class Terminal(Emulator):
    def __init__(self, command, size=(80, 24), env=None, cwd=None, stderr=None, background=None):
        self.background = background  # to answer with, as in "1e/1e/1e"
        self.master, self.slave = pty.openpty()
        self.modes_before = termios.tcgetattr(self.slave)
        super().__init__(size)
        self.resize(*size)
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            command,
            stdin=self.slave,
            stdout=self.slave,
            stderr=stderr or self.slave,
            env=environment(**env or {}),
            cwd=cwd,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            os.close(self.slave)
            self.master = None

    def resize(self, columns, lines):
        self._screen.resize(lines, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", lines, columns, 0, 0))

    def send(self, keys):
        os.write(self.master, keys if isinstance(keys, bytes) else KEYS.get(keys, keys).encode())

    def read(self, timeout, most=65536):
        """Whether anything came."""
        if not select.select([self.master], [], [], timeout)[0]:
            return False
        self.output += (data := os.read(self.master, most))
        if self.background and b"\x1b]11;?" in data:
            self.send(f"\x1b]11;rgb:{self.background}\x07")
        return True

    def drain(self, quiet=0.05):
        """Reads until the output pauses. Returns when the last byte came, or None if none did."""
        last = None
        while self.read(quiet):
            last = time.perf_counter()
        return last

    def wait_for(self, pattern, timeout=20):
        deadline = time.monotonic() + timeout
        while not re.search(pattern, self.text):
            if time.monotonic() > deadline:
                raise TimeoutError(f"{pattern!r} never appeared:\n{self.text}")
            self.read(0.05)
            self.drain(0.005)
        return self.text

    def wait_for_exit(self, timeout=10):
        deadline = time.monotonic() + timeout
        while self.process.poll() is None and time.monotonic() < deadline:
            self.read(0.02)
        self.drain()
        return self.process.poll()
