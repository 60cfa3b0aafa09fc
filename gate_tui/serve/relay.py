"""Carries bytes between one SSH session and its seat."""

import asyncio
import os
import time
from contextlib import suppress
from typing import NamedTuple

import asyncssh

from gate_tui.serve.confinement import VARIABLES, terminal_variables
from gate_tui.serve.idling import IDLE
from gate_tui.serve.register import Register
from gate_tui.serve.seat import Room, Seat

# Undoes the app's modes: its screen, hidden cursor, no wrapping, marked pastes, resize reports and colour.
_RESTORE = b"\x1b[?1049l\x1b[?25h\x1b[?7h\x1b[?2004l\x1b[?2048l\x1b[0m"
_FLOOD_PAUSE, _FAREWELL_SECONDS = 0.05, 5
_STOPPED = "Your app stopped, perhaps at its limit of memory or processor time. Join again to go on."


class Caps(NamedTuple):
    seats: int
    idle_seconds: float


class Relay(asyncssh.SSHServerSession[bytes]):
    def __init__(self, room: Room, register: Register, caps: Caps) -> None:
        self._room, self._register, self._caps = room, register, caps
        self._loop = asyncio.get_running_loop()
        self._seat: Seat | None = None
        self._reason: str | None = None  # why the server ended it
        self._dropped = False
        self._typed_at = time.monotonic()

    @property
    def is_seated(self) -> bool:
        return self._seat is not None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        """What SSH calls a shell is the app. Commands and subsystems are refused by default."""
        return True

    def session_started(self) -> None:
        channel = self._channel
        if channel.get_terminal_type() is None:
            self._say_farewell("The app needs a terminal: use ssh -t.", 1)
            return
        if len(self._register.present) >= self._caps.seats:
            self._register.log("a student was turned away: every seat is taken")
            self._say_farewell("Every seat is taken. Ask your teacher.", 1)
            return
        sent = channel.get_environment_bytes()
        variables = {name: sent.get(name.encode(), b"").decode(errors="replace") for name in VARIABLES}
        variables["TERM"] = channel.get_terminal_type() or ""
        try:
            seat = Seat(self._room, terminal_variables(variables), *channel.get_terminal_size()[:2])
        except (OSError, EOFError) as error:
            self._register.log(f"a seat could not start: {error}")
            self._say_farewell("The server cannot start another seat. Ask your teacher.", 1)
            return
        self._seat = seat
        name, address = channel.get_extra_info("username"), channel.get_extra_info("peername")[0]
        self._login = self._register.join(name, address, self._disconnect)
        self._idle_timer = self._loop.call_later(self._caps.idle_seconds, self._check_idle)
        self._loop.add_reader(seat.reports, self._take_progress, seat)
        self._loop.add_reader(seat.process.sentinel, self._clear_away, seat)
        self.resume_writing()

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if not self._seat:
            return
        self._typed_at, written = time.monotonic(), 0
        with suppress(OSError):
            written = os.write(self._seat.terminal, data)
        if written < len(data):  # more than anyone types: drop the rest, and slow the sender
            self._channel.pause_reading()
            self._loop.call_later(_FLOOD_PAUSE, self._channel.resume_reading)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._seat:
            self._seat.resize(width, height)

    def pause_writing(self) -> None:
        """On a stalled link the seat's terminal fills, and its app stops drawing."""
        if self._seat:
            self._loop.remove_reader(self._seat.terminal)

    def resume_writing(self) -> None:
        if self._seat:
            self._loop.add_reader(self._seat.terminal, self._pass_output, self._seat)

    def connection_lost(self, exc: Exception | None) -> None:
        self._dropped = True
        if self._seat:
            self._seat.process.kill()

    def _pass_output(self, seat: Seat) -> bool:
        """Sends on what the seat has drawn, and says whether there was any."""
        try:
            output = os.read(seat.terminal, 65536)
        except BlockingIOError:
            return False
        except OSError:  # Linux's way to say that the far end has closed
            output = b""
        if not output:
            self._loop.remove_reader(seat.terminal)
        self._send(output)
        return bool(output)

    def _send(self, output: bytes) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(output)

    def _take_progress(self, seat: Seat) -> None:
        try:
            if progress := seat.latest_progress():
                self._register.update(self._login, progress)
        except (EOFError, OSError):
            self._loop.remove_reader(seat.reports)

    def _check_idle(self) -> None:
        left = self._typed_at + self._caps.idle_seconds - time.monotonic()
        if left > 0:
            self._idle_timer = self._loop.call_later(left, self._check_idle)
        else:
            self._disconnect(IDLE)

    def _disconnect(self, reason: str) -> None:
        if self._seat:
            self._reason = reason
            self._seat.process.kill()

    def _clear_away(self, seat: Seat) -> None:
        self._take_progress(seat)
        while self._pass_output(seat):
            pass
        self._seat = None
        self._idle_timer.cancel()
        for source in (seat.terminal, seat.reports.fileno(), seat.process.sentinel):
            self._loop.remove_reader(source)
        status = seat.close()
        if self._reason:
            how = f"was told: {self._reason}"
        else:
            how = (
                "lost its connection"
                if self._dropped
                else f"stopped with status {status}"
                if status
                else "left"
            )
        self._register.leave(self._login, how)
        if status and self._channel.get_terminal_type() != "dumb":
            self._send(_RESTORE)
        if not self._dropped:
            self._say_farewell(self._reason or (_STOPPED if status else ""), 1 if status else 0)

    def _say_farewell(self, text: str, status: int) -> None:
        self._send(f"\r\n{text}\r\n".encode() if text else b"")
        self._channel.exit(status)
        # A stalled client would never take the last bytes.
        self._loop.call_later(_FAREWELL_SECONDS, self._channel.get_connection().abort)
