"""Textual's POSIX driver, made safe for old terminals, stray bytes and dropped connections."""

import codecs
import os
import re
import select
import signal
import sys

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

from gate_tui.text.theme import is_plain_terminal

# The kitty keyboard protocol, focus reports and pointer shapes: of no use here, and old terminals print them.
_NEEDLESS = re.compile(r"\x1b\[(?:[<>]\d*u|\?1004[hl])|\x1b\]22;\w*\x07")
_MODE_QUERIES = re.compile(r"\x1b\[\?\d+\$p")
_ENTER_SCREEN, _LEAVE_SCREEN, _CLEAR = "\x1b[?1049h", "\x1b[?1049l", "\x1b[H\x1b[2J"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_POLL_SECONDS = 0.1
_PASTE_PATIENCE = 10  # polls
_GRACE_SECONDS = 1
_STANDARD_OUTPUT = 1


class TerminalDriver(LinuxDriver):
    def start_application_mode(self) -> None:
        # Textual draws on standard error, which may have been redirected.
        self._file = sys.__stdout__
        self._is_plain = is_plain_terminal(os.environ.get("TERM", ""))
        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
            self._loop.add_signal_handler(number, self._leave, number)
        super().start_application_mode()  # type: ignore[no-untyped-call]

    @property
    def is_backed_up(self) -> bool:
        """Whether the terminal has yet to take what was already drawn."""
        return not select.select([], [_STANDARD_OUTPUT], [], 0)[1]

    def write(self, data: str) -> None:
        if len(data) < 20:
            data = _NEEDLESS.sub("", data)
            if self._is_plain:
                # With no second screen to switch to, clear the only one.
                data = _CLEAR if data in (_ENTER_SCREEN, _LEAVE_SCREEN) else _MODE_QUERIES.sub("", data)
        if data:
            super().write(data)

    def run_input_thread(self) -> None:
        parser = XTermParser()
        decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        pasting, quiet_polls = False, 0
        while not self.exit_event.is_set():
            text = ""
            if select.select([self.fileno], [], [], _POLL_SECONDS)[0]:
                text, quiet_polls = decoder.decode(self._read()), 0
            elif pasting and (quiet_polls := quiet_polls + 1) > _PASTE_PATIENCE:
                text = _PASTE_END  # a paste that never ends would swallow every key
            if _PASTE_START in text or _PASTE_END in text:
                pasting = text.rfind(_PASTE_START) > text.rfind(_PASTE_END)
            for message in (*(parser.feed(text) if text else ()), *parser.tick()):
                self.process_message(message)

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
