"""Carries bytes between one SSH session and its seat, and messages between that seat and the class."""

import asyncio
import os
import time
from contextlib import suppress
from typing import NamedTuple

import asyncssh

from gate_tui.i18n import speaking, to_translate, tr, tr_name
from gate_tui.serve.confinement import VARIABLES, terminal_variables
from gate_tui.serve.idling import IDLE
from gate_tui.serve.leading import Leader
from gate_tui.serve.register import Member
from gate_tui.serve.seat import Room, Seat
from gate_tui.session.class_messages import Lead, Report
from gate_tui.text.theme import CANNOT_DRAW

# Undoes the app's modes: its screen, hidden cursor, no wrapping, marked pastes, resize reports and colour.
_RESTORE = b"\x1b[?1049l\x1b[?25h\x1b[?7h\x1b[?2004l\x1b[?2048l\x1b[0m"
_FLOOD_PAUSE, _FAREWELL_SECONDS = 0.05, 5
_TYPESCRIPT_BYTES = 4096
_STOPPED = to_translate("Your app stopped, perhaps at its limit of memory or processor time.")
_REPLACED = to_translate("This seat has been opened from another connection.")


class Caps(NamedTuple):
    seats: int
    idle_seconds: float


class Relay(asyncssh.SSHServerSession[bytes]):
    def __init__(self, room: Room, leader: Leader, caps: Caps, returning: Member | None) -> None:
        self._room, self._leader, self._register, self._caps = room, leader, leader.register, caps
        self._returning = returning
        self._student = returning  # who is still spoken to after leaving
        self._loop = asyncio.get_running_loop()
        self._seat: Seat | None = None
        self._member: Member | None = None  # until it leaves, or another connection takes it
        self._reason: str | None = None  # why the server ended it
        self._dropped = self._is_line_mode = False
        self.typed_at = self._led_at = time.monotonic()
        self.typescript = b""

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
        sent = channel.get_environment_bytes()
        variables = {name: sent.get(name.encode(), b"").decode(errors="replace") for name in VARIABLES}
        self._variables = terminal_variables(variables | {"TERM": channel.get_terminal_type() or ""})
        if channel.get_terminal_type() is None:
            self._say_farewell(to_translate("The app needs a terminal: use ssh -t."), 1)
            return
        if self._returning and self._returning.connection:
            self._returning.connection.hand_over()
        if len(self._register.present) >= self._caps.seats:
            self._register.log("a student was turned away: every seat is taken")
            self._say_farewell(to_translate("Every seat is taken. Ask your teacher."), 1)
            return
        member = self._returning or self._register.enrol(channel.get_extra_info("username"))
        self._student, self._welcome = member, self._leader.welcome(member)
        try:
            seat = Seat(self._room, self._welcome, self._variables, *channel.get_terminal_size()[:2])
        except (OSError, EOFError) as error:
            self._register.log(f"a seat could not start: {error}")
            self._say_farewell(to_translate("The server cannot start another seat. Ask your teacher."), 1)
            return
        self._seat, self._member, self._is_line_mode = (
            seat,
            member,
            self._variables.get("TERM") in CANNOT_DRAW,
        )
        self._register.arrive(member, channel.get_extra_info("peername")[0], self)
        self._leader.send_lead(member)
        self._idle_timer = self._loop.call_later(self._caps.idle_seconds, self._check_idle)
        self._loop.add_reader(seat.link, self._take_messages, seat)
        self._loop.add_reader(seat.process.sentinel, self._clear_away, seat)
        self.resume_writing()

    def lead(self, lead: Lead) -> None:
        if self._seat:
            self._led_at = time.monotonic() if lead.presented else self._led_at
            self._seat.link.offer(lead)
            self._flush(self._seat)

    def disconnect(self, reason: str) -> None:
        if self._seat:
            self._reason = self._reason or reason
            self._seat.process.kill()

    def hand_over(self) -> None:
        """Gives up the student at once, with all that the seat has reported, to a newer connection."""
        self.disconnect(_REPLACED)
        self._leave("was opened from another connection")

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if not self._seat:
            return
        self.typed_at, written = time.monotonic(), 0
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
        if self._is_line_mode:
            self.typescript = (self.typescript + output)[-_TYPESCRIPT_BYTES:]
        self._send(output)
        return bool(output)

    def _send(self, output: bytes) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(output)

    def _flush(self, seat: Seat) -> None:
        """A seat that is not listening gets the rest when it does, and holds up nobody."""
        if seat.link.flush():
            self._loop.remove_writer(seat.link)
        else:
            self._loop.add_writer(seat.link, self._flush, seat)

    def _take_messages(self, seat: Seat) -> bool:
        """Returns whether the seat may have more to say."""
        try:
            for message in seat.link.receive():
                if self._member:
                    self._leader.hear(self._member, message)
        except (EOFError, ValueError) as error:
            self._loop.remove_reader(seat.link)
            if isinstance(error, ValueError):
                self.disconnect(to_translate("Your app sent the server something that it cannot take."))
            return False
        return True

    def _check_idle(self) -> None:
        """A step that the teacher presents counts as a key."""
        left = max(self.typed_at, self._led_at) + self._caps.idle_seconds - time.monotonic()
        if left > 0:
            self._idle_timer = self._loop.call_later(left, self._check_idle)
        else:
            self.disconnect(IDLE)

    def _leave(self, how: str) -> None:
        if self._seat and self._member:
            while self._seat.link.has_more and self._take_messages(self._seat):
                pass
            self._register.leave(self._member, how)
            self._member = None

    def _clear_away(self, seat: Seat) -> None:
        while self._pass_output(seat):
            pass
        status, member = seat.process.exitcode or 0, self._member
        has_crashed = bool(status) and not (self._reason or self._dropped)
        if self._reason:
            self._leave(f"was told: {self._reason}")
        elif self._dropped:
            self._leave("lost its connection")
        else:
            self._leave(f"stopped with status {status}" if status else "left")
        if member:
            resumed = self._welcome.report.point
            member.has_crashed = has_crashed and resumed is not None and member.report.point == resumed
        self._seat = None
        self._idle_timer.cancel()
        self._loop.remove_writer(seat.link)
        for source in (seat.terminal, seat.link.fileno(), seat.process.sentinel):
            self._loop.remove_reader(source)
        seat.close()
        if status and not self._is_line_mode:
            self._send(_RESTORE)
        if not self._dropped:
            why = self._reason or (_STOPPED if has_crashed else "")
            self._say_farewell(why, 1 if status else 0, self._welcome.return_code if member else "")

    def _say_farewell(self, why: str, status: int, return_code: str = "") -> None:
        report = self._student.report if self._student else Report()
        with speaking(self._room.language_for(self._variables, report)):
            way_back = tr("To come back to this seat, give {code} as the password.", code=return_code)
            text = "\r\n".join(filter(None, (tr_name(why), return_code and way_back)))
        self._send(f"\r\n{text}\r\n".encode() if text else b"")
        self._channel.exit(status)
        # A stalled client would never take the last bytes.
        self._loop.call_later(_FAREWELL_SECONDS, self._channel.get_connection().abort)
