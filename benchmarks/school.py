"""A class's server on loopback, and students who join it, for the benchmarks and the tests."""

import asyncio
import re
import signal
import subprocess
import time
from pathlib import Path

import asyncssh
import psutil
from terminal import GATE_TUI, Emulator, Terminal, environment


class _Serving:
    @property
    def family(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    @property
    def seats(self):
        return [seat for helper in psutil.Process(self.process.pid).children() for seat in helper.children()]


class Server(_Serving):
    """It has no terminal, and so writes a log."""

    def __init__(self, folder, *arguments):
        self._log = Path(folder, "log.txt")
        command = [*GATE_TUI, "serve", *arguments, "--port", "0", "--host-key", "host_key"]
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=folder,
                env=environment(TEACHERS_OWN="private"),
                start_new_session=True,
            )
        while "Host key" not in self.log:
            assert self.process.poll() is None, self.log
            time.sleep(0.02)
        self.port, self.code = board_of(self.log)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.send_signal(signal.SIGINT)
        self.process.wait(10)

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8")


class Teacher(_Serving, Terminal):
    """A server with the teacher's view. Make it inside a running event loop."""

    def __init__(self, folder, *arguments, size=(80, 24), env=None):
        command = [*GATE_TUI, "serve", *arguments, "--port", "0", "--host-key", "host_key"]
        super().__init__(command, size, env, cwd=folder)
        self.port, self.code = board_of(self.wait_for("0 connected"))
        asyncio.get_running_loop().add_reader(self.master, self.read, 0)

    def hang_up(self):
        if self.master is not None:
            asyncio.get_running_loop().remove_reader(self.master)
        super().hang_up()

    def __exit__(self, *_):
        self.process.terminate()
        self.wait_for_exit()
        super().__exit__()

    async def shows(self, pattern):
        await until(lambda: re.search(pattern, self.text), lambda: self.text)


def board_of(text):
    return int(re.search(r"-p (\d+)", text)[1]), re.search(r"Code: +(\S+)", text)[1]


def connect(port, code, name):
    return asyncssh.connect(
        "127.0.0.1",
        port,
        username=name,
        password=code,
        known_hosts=None,
        client_keys=None,
        agent_path=None,
        config=None,
        gss_host=None,
    )


class Student(Emulator, asyncssh.SSHClientSession):
    @classmethod
    async def join(cls, server, name="student", size=(80, 24), term="xterm-256color", env=None, code=None):
        connection = await connect(server.port, code or server.code, name)
        channel, student = await connection.create_session(
            lambda: cls(size), term_type=term, term_size=size, env=env or {}, encoding=None
        )
        student.connection, student.channel, student.heard_at = connection, channel, 0
        return student

    def data_received(self, data, datatype):
        self.output += data
        self.heard_at = time.perf_counter()

    @property
    def return_code(self):
        return re.search(r"Return code: (\w+)", self.text)[1]

    def send(self, keys):
        self.channel.write(keys.encode())

    async def wait_for(self, pattern):
        await until(lambda: re.search(pattern, self.text), lambda: self.text)


async def until(condition, shown=str, timeout=30):
    deadline = time.monotonic() + timeout
    while not condition():
        assert time.monotonic() < deadline, shown()
        await asyncio.sleep(0.01)
