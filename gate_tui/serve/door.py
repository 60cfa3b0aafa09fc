"""The join code, and the key by which students know the host."""

import asyncio
import hashlib
import hmac
import secrets
import time
from collections import deque
from pathlib import Path
from tempfile import NamedTemporaryFile

import asyncssh

from gate_tui.scenario.errors import Place, ScenarioError, reason_of

_UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"
_SHORTEST_CODE = 4
_FREE_TRIES, _SECONDS_A_TRY, _LONGEST_WAIT = 5, 0.1, 3.0
_REMEMBERED_TRIES, _REMEMBERED_SECONDS = 5000, 60


class Door:
    def __init__(self, code: str | None) -> None:
        if code is not None and len(code.strip()) < _SHORTEST_CODE:
            raise ScenarioError(
                Place("--code"),
                f"a code needs {_SHORTEST_CODE} characters or more",
                "Leave it out for a random one.",
            )
        self.code = code or "".join(secrets.choice(_UNMISTAKABLE) for _ in range(8))
        self._failures: deque[tuple[float, str]] = deque(maxlen=_REMEMBERED_TRIES)

    def wait_for(self, address: str) -> float:
        """Seconds. It is bounded, because a whole class may share an address."""
        since = time.monotonic() - _REMEMBERED_SECONDS
        failures = sum(when > since and source == address for when, source in self._failures)
        return min(_LONGEST_WAIT, max(0, failures - _FREE_TRIES) * _SECONDS_A_TRY)

    async def admits(self, address: str, typed: str) -> bool:
        # Right codes wait too, or a guesser would take any wait for a no.
        await asyncio.sleep(self.wait_for(address))
        if hmac.compare_digest(_digest(typed), _digest(self.code)):
            return True
        self._failures.append((time.monotonic(), address))
        return False


def _digest(code: str) -> bytes:
    return hashlib.sha256(code.strip().casefold().encode(errors="replace")).digest()


def host_key(path: Path) -> asyncssh.SSHKey:
    """Made on first use."""
    try:
        if not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with NamedTemporaryFile(dir=path.parent, delete=False) as draft:  # which only its owner can read
                draft.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
            Path(draft.name).replace(path)
        key = asyncssh.read_private_key(path)
        if path.stat().st_mode & 0o077:
            path.chmod(0o600)
        return key
    except (OSError, asyncssh.KeyImportError) as error:
        raise ScenarioError(
            Place(str(path)),
            f"cannot use this as the host key ({reason_of(error)})",
            "Give another with --host-key.",
        ) from None
