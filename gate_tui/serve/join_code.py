"""The join code and the throttle on guessing any code, and the key by which students know the host."""

import asyncio
import hashlib
import hmac
import secrets
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from weakref import WeakValueDictionary

import asyncssh
from asyncssh.saslprep import SASLPrepError, saslprep

from gate_tui.errors import Place, ScenarioError, reason_of
from gate_tui.serve.private_files import read_private, write_private

_UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"
_SHORTEST_CODE = 8
_USUAL_CLASS, _SPARE_TRIES = 60, 4
_FREE_TRIES, _SECONDS_A_TRY, _LONGEST_WAIT = 5, 0.1, 3.0
_REMEMBERED_TRIES, _REMEMBERED_SECONDS = 5000, 60


class JoinCode:
    def __init__(self, code: str | None, seats: int = _USUAL_CLASS) -> None:
        try:
            is_short = code is not None and len(_normalized(code)) < _SHORTEST_CODE
        except SASLPrepError:
            raise ScenarioError(
                Place("--code"), "SSH does not allow this in a password", "Use letters and digits."
            ) from None
        if is_short:
            raise ScenarioError(
                Place("--code"),
                f"a code needs {_SHORTEST_CODE} characters or more",
                "Leave it out for a random one.",
            )
        self.code = code or random_code(_SHORTEST_CODE)
        # A whole class may share an address, and all type the code at once.
        self.most_at_once = max(seats, _USUAL_CLASS) + _SPARE_TRIES
        self._turns: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._failures: deque[tuple[float, str]] = deque(maxlen=_REMEMBERED_TRIES)

    def wait_for(self, address: str) -> float:
        """Returns the seconds that a try must wait. That is bounded, because a whole class may share an address."""
        since = time.monotonic() - _REMEMBERED_SECONDS
        failures = sum(when > since and source == address for when, source in self._failures)
        return min(_LONGEST_WAIT, max(0, failures - _FREE_TRIES) * _SECONDS_A_TRY)

    async def admits(self, address: str, typed: str, is_return_code: Callable[[bytes], object]) -> bool:
        """Takes this code or a student's own, which `is_return_code` looks up by its digest.

        Tries past the cap wait their turn, which bounds the rate of guessing and locks nobody out.
        """
        async with self._turns.setdefault(address, asyncio.Semaphore(self.most_at_once)):
            # Right codes wait too, or a guesser would take any wait for a no.
            await asyncio.sleep(self.wait_for(address))
            with suppress(SASLPrepError):
                if hmac.compare_digest(digest := digest_of(typed), digest_of(self.code)) or is_return_code(
                    digest
                ):
                    return True
            self._failures.append((time.monotonic(), address))
            return False


def random_code(length: int) -> str:
    return "".join(secrets.choice(_UNMISTAKABLE) for _ in range(length))


def _normalized(code: str) -> str:
    """asyncssh passes each password through SASLprep, which turns x² into x2."""
    prepared: str = saslprep(code)
    return prepared.strip().casefold()


def digest_of(code: str) -> bytes:
    """Codes are compared by this, so the time that it takes gives nothing away."""
    return hashlib.sha256(_normalized(code).encode()).digest()


def host_key(path: Path) -> asyncssh.SSHKey:
    """Reads the host's key, and makes one on first use."""
    try:
        if not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_private(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        return asyncssh.import_private_key(read_private(path))
    except (OSError, asyncssh.KeyImportError) as error:
        raise ScenarioError(
            Place(str(path)),
            f"cannot use this as the host key ({reason_of(error)})",
            "Give another with --host-key.",
        ) from None
