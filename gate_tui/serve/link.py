"""The socket between a seat and the server, which carries a line of JSON for each message."""

import selectors
import socket
from contextlib import suppress
from typing import Any

import msgspec

from gate_tui.session.class_messages import LARGEST_MESSAGE

_CHUNK = 1 << 16


class Link:
    def __init__(self, end: socket.socket, incoming: object) -> None:
        """`incoming` is the type of the messages that the other end may send."""
        self._socket, self._decoder = end, msgspec.json.Decoder(incoming)
        self._received = bytearray()
        self._sending, self._waiting = b"", b""

    def fileno(self) -> int:
        return self._socket.fileno()

    @property
    def has_more(self) -> bool:
        """Whether anything is waiting to be received."""
        with selectors.DefaultSelector() as selector:
            selector.register(self._socket, selectors.EVENT_READ)
            return bool(selector.select(0))

    def close(self) -> None:
        self._socket.close()

    def receive(self) -> list[Any]:
        """Returns the messages that are whole, without waiting.

        Raises EOFError once the other end has gone, and ValueError if it has sent what is no message.
        """
        try:
            chunk = self._socket.recv(_CHUNK, socket.MSG_DONTWAIT)
        except BlockingIOError:
            return []
        except ConnectionError:
            chunk = b""
        if not chunk:
            raise EOFError
        self._received += chunk
        if len(self._received) > LARGEST_MESSAGE:
            raise ValueError("a message is too long")
        if b"\n" not in chunk:
            return []
        *lines, self._received = self._received.split(b"\n")
        try:
            return list(map(self._decoder.decode, lines))
        except (msgspec.DecodeError, RecursionError) as error:
            raise ValueError("a message cannot be read") from error

    def send(self, message: object) -> None:
        """Waits until it has gone, which only a seat can afford to."""
        with suppress(ConnectionError):  # the next `receive` says so
            self._socket.sendall(msgspec.json.encode(message) + b"\n")

    def offer(self, message: object) -> None:
        """Leaves a message for `flush`, in place of any that has not begun to go."""
        self._waiting = msgspec.json.encode(message) + b"\n"

    def flush(self) -> bool:
        """Sends what it can without waiting. Returns whether that was all."""
        while self._sending or self._waiting:
            if not self._sending:
                self._sending, self._waiting = self._waiting, b""
            try:
                self._sending = self._sending[self._socket.send(self._sending, socket.MSG_DONTWAIT) :]
            except BlockingIOError:
                return False
            except OSError:
                self._sending = self._waiting = b""
        return True
