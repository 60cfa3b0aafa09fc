"""Textual's POSIX driver, made frugal with bytes and safe for old terminals, stray bytes and dropped connections.

This is the only module that uses parts of Textual that are not public.
"""

import codecs
import math
import os
import re
import select
import signal
import socket
import sys

from textual._xterm_parser import XTermParser
from textual.constants import ESCAPE_DELAY
from textual.drivers.linux_driver import LinuxDriver
from textual.geometry import Size

from gate_tui.text.theme import is_plain_terminal
from gate_tui.tui.cell_diff import MOVE, CellDiff
from gate_tui.tui.terminal_app import BackgroundFound, TerminalApp

# The kitty keyboard protocol, focus reports, sizes in pixels and pointer shapes: of no use here, and old
# terminals print them.
_NEEDLESS = re.compile(r"\x1b\[(?:[<>]\d*u|\?10(?:04|15)[hl]|\?2048\$p)|\x1b\]22;\w*\x07")
_MODE_QUERIES = re.compile(r"\x1b\[\?\d+\$p")
_ENTER_SCREEN, _LEAVE_SCREEN, _CLEAR = "\x1b[?1049h", "\x1b[?1049l", "\x1b[H\x1b[2J"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_ALL_MOTION, _DRAGS = "\x1b[?1003", "\x1b[?1002"
_ASK_BACKGROUND = "\x1b]11;?\x1b\\"
_BACKGROUND = re.compile(
    r"\x1b\]11;(?:rgba?:([\da-f]+)/([\da-f]+)/([\da-f]+))?[^\x07\x1b]*(?:\x07|\x1b\\)", re.IGNORECASE
)
_UNFINISHED_REPLY = re.compile(r"\x1b(?:\](?:1|11(?:;[\w:/]{0,40}\x1b?)?)?)?\Z")
_ERASES_IN_COLOUR = re.compile(r"xterm|tmux|putty|alacritty|foot|wezterm")  # GNU screen does not
_POLL_SECONDS = 0.1
_ESCAPE_POLLS, _PASTE_PATIENCE = 1 + math.ceil(ESCAPE_DELAY / _POLL_SECONDS), 10
_GRACE_SECONDS = 1
_STANDARD_OUTPUT = 1


class TerminalDriver(LinuxDriver):
    def start_application_mode(self) -> None:
        app = self._app
        assert isinstance(app, TerminalApp)
        # Textual draws on standard error, which may have been redirected.
        self._file = sys.__stdout__
        self._is_plain = is_plain_terminal(term := os.environ.get("TERM", ""))
        self._mouse &= not self._is_plain
        self._shown = CellDiff(bool(_ERASES_IN_COLOUR.match(term)))
        # These wake the input thread, which sleeps between keys.
        self._wake_reader, self._wake_writer = socket.socketpair()
        self._is_ending = False
        self._drawn_for: tuple[int, Size] | None = None
        self._awaits_background = app.look.colours == 256 and app.look.background is None
        app.is_backed_up, app.shown_rows = _is_backed_up, self._shown.styled_rows
        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
            self._loop.add_signal_handler(number, self._leave, number)
        super().start_application_mode()  # type: ignore[no-untyped-call]
        if self._awaits_background:
            self.write(_ASK_BACKGROUND)
            self.flush()

    def write(self, data: str) -> None:
        if MOVE.match(data):
            assert isinstance(self._app, TerminalApp)
            # A resize may move or drop any cell, and a frame or two of the old size may still follow it.
            if self._drawn_for != (drawn_for := (self._app.resizes, self._app.screen.outer_size)):
                self._shown.forget()
                self._drawn_for = drawn_for
            data = self._shown.changes(data)
        else:
            data = _NEEDLESS.sub("", data).replace(_ALL_MOTION, _DRAGS)
            if self._is_plain:
                # With no second screen to switch to, clear the only one.
                data = _CLEAR if data in (_ENTER_SCREEN, _LEAVE_SCREEN) else _MODE_QUERIES.sub("", data)
        if data:
            super().write(data)

    def disable_input(self) -> None:
        self._is_ending = True
        self._wake_writer.send(b"!")
        super().disable_input()

    def run_input_thread(self) -> None:
        parser = XTermParser()
        decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        pasting, quiet_polls, held = False, 0, ""
        while not self.exit_event.is_set():
            text, held = held, ""
            # Time passes only for a lone Escape, an unfinished paste or reply, and the end.
            is_waiting = pasting or text or quiet_polls < _ESCAPE_POLLS or self._is_ending
            timeout = _POLL_SECONDS if is_waiting else None
            ready, _, _ = select.select([self.fileno, self._wake_reader], [], [], timeout)
            if self._wake_reader in ready:
                self._wake_reader.recv(1)
            elif ready:
                text, quiet_polls = (
                    _BACKGROUND.sub(self._note_background, text + decoder.decode(self._read())),
                    0,
                )
                # On a slow link the reply may come in pieces, which must not be taken for keys.
                if self._awaits_background and (start := _UNFINISHED_REPLY.search(text)):
                    text, held = text[: start.start()], start[0]
            elif (quiet_polls := quiet_polls + 1) > _PASTE_PATIENCE and pasting:
                text += _PASTE_END  # a paste that never ends would swallow every key
            if _PASTE_START in text or _PASTE_END in text:
                pasting = text.rfind(_PASTE_START) > text.rfind(_PASTE_END)
            for message in (*(parser.feed(text) if text else ()), *parser.tick()):
                self.process_message(message)

    def _note_background(self, reply: re.Match[str]) -> str:
        self._awaits_background = False
        if reply[1]:
            red, green, blue = (int(digits, 16) / (16 ** len(digits) - 1) for digits in reply.groups())
            self.send_message(
                BackgroundFound("light" if 0.3 * red + 0.6 * green + 0.1 * blue > 0.5 else "dark")
            )
        return ""

    def _read(self) -> bytes:
        try:
            if data := os.read(self.fileno, 4096):
                return data
        except OSError:
            pass
        return self.hung_up()

    def hung_up(self) -> bytes:
        """The terminal is gone, so there is nothing to restore, and writing to it could block for ever."""
        os._exit(128 + signal.SIGHUP)

    def _leave(self, number: int) -> None:
        signal.alarm(_GRACE_SECONDS)  # in case the terminal no longer takes output
        self._app.exit(return_code=128 + number)


def _is_backed_up() -> bool:
    """Says whether the terminal has yet to take what was already drawn."""
    return not select.select([], [_STANDARD_OUTPUT], [], 0)[1]
