"""The SSH server: a join code, and one seat for each connection."""

import asyncio
import ipaddress
import resource
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

import asyncssh

from gate_tui.errors import Place, ScenarioError, reason_of
from gate_tui.i18n import speaking, to_translate, tr
from gate_tui.serve.addresses import reachable_addresses
from gate_tui.serve.confinement import VARIABLES
from gate_tui.serve.join_code import JoinCode, digest_of, host_key
from gate_tui.serve.leading import Leader
from gate_tui.serve.register import Member
from gate_tui.serve.relay import Caps, Relay
from gate_tui.serve.seat import Room

_MOST_LOGGING_IN = 1000
_TURNS_WAITED = 4  # the most, since no more connections than that come from one address
_LOGIN_SECONDS, _SITTING_DOWN_SECONDS, _KEEPALIVE_SECONDS = 120, 20, 30
_WANTED_FILES = 8192


class Classroom(NamedTuple):
    host: str
    port: int
    key_path: Path
    join_code: JoinCode
    room: Room
    leader: Leader
    caps: Caps


class _Visitor(asyncssh.SSHServer):
    """Forwarding of every kind is refused by default."""

    def __init__(self, classroom: Classroom) -> None:
        self._classroom = classroom
        self._relay: Relay | None = None
        self._returning: Member | None = None
        self._loitering: asyncio.TimerHandle | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection, self._address = conn, conn.get_extra_info("peername")[0]

    def connection_lost(self, exc: Exception | None) -> None:
        if self._loitering:
            self._loitering.cancel()

    def begin_auth(self, username: str) -> bool:
        """The student's locale is not known yet, so the banner is in English and in the class's language."""
        banner = to_translate("gate-tui: the password is the code on the board, or your return code.")
        with speaking(self._classroom.room.language):
            self._connection.send_auth_banner("".join(dict.fromkeys((f"{banner}\n", f"{tr(banner)}\n"))))
        return True

    def password_auth_supported(self) -> bool:
        return True

    async def validate_password(self, username: str, password: str) -> bool:
        register = self._classroom.leader.register
        if not await self._classroom.join_code.admits(self._address, password, register.with_return_code):
            register.log(f"a wrong code came from {self._address}")
            return False
        self._returning = register.with_return_code(digest_of(password))
        return True

    def auth_completed(self) -> None:
        self._loitering = asyncio.get_running_loop().call_later(
            _SITTING_DOWN_SECONDS, self._close_unless_seated
        )

    def session_requested(self) -> Relay | bool:
        if self._relay:
            return False
        self._relay = Relay(
            self._classroom.room, self._classroom.leader, self._classroom.caps, self._returning
        )
        return self._relay

    def _close_unless_seated(self) -> None:
        if not (self._relay and self._relay.is_seated):
            self._connection.abort()


@asynccontextmanager
async def opened(classroom: Classroom) -> AsyncIterator[list[str]]:
    """Listens, and gives the lines for the board. On leaving, it ends every seat."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = _WANTED_FILES if hard == resource.RLIM_INFINITY else min(hard, _WANTED_FILES)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
    key = host_key(classroom.key_path)
    listener = await _listen(classroom, key)
    try:
        yield _board(classroom, listener, key)
    finally:
        listener.close()
        while present := classroom.leader.register.present:
            for member in present:
                assert member.connection
                member.connection.disconnect(to_translate("The class has ended."))
            await asyncio.sleep(0.1)


async def _listen(classroom: Classroom, key: asyncssh.SSHKey) -> asyncssh.SSHAcceptor:
    from_one_address = _TURNS_WAITED * classroom.join_code.most_at_once
    try:
        return await asyncssh.listen(
            classroom.host,
            classroom.port,
            server_factory=partial(_Visitor, classroom),
            server_host_keys=[key],
            config=None,
            gss_host=None,
            kbdint_auth=False,
            agent_forwarding=False,
            compression_algs=None,
            accept_env=VARIABLES,
            encoding=None,
            line_editor=False,
            max_auth_tries=6,
            max_startups=max(_MOST_LOGGING_IN, 2 * from_one_address),
            per_source_max_startups=from_one_address,
            login_timeout=_LOGIN_SECONDS,
            keepalive_interval=_KEEPALIVE_SECONDS,
        )
    except (OSError, UnicodeError) as error:
        raise ScenarioError(
            Place(f"{classroom.host} port {classroom.port}"),
            f"cannot listen here ({reason_of(error)})",
            "Give an address of this machine with --host, and a free --port.",
        ) from None


def _board(classroom: Classroom, listener: asyncssh.SSHAcceptor, key: asyncssh.SSHKey) -> list[str]:
    bound = [ipaddress.ip_address(address[0]) for address in listener.get_addresses()]
    family = socket.AF_INET6 if bound[0].version == 6 else socket.AF_INET
    host, *others = (
        (reachable_addresses(family) or ["localhost"]) if bound[0].is_unspecified else [classroom.host]
    )
    lines = [
        f"Join:     ssh -p {listener.get_port()} YOURNAME@{host}",
        f"Code:     {classroom.join_code.code}",
        f"Host key: {key.get_fingerprint()}",
    ]
    if others:
        lines.append(f"If the room cannot reach that address, try {' or '.join(others[:3])}.")
    if all(address.is_loopback for address in bound):
        lines.append("Only this machine can join. To open it to the room, add --host 0.0.0.0.")
    return lines
