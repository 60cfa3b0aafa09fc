"""Through a real OpenSSH server on loopback, and inside tmux."""

import getpass
import grp
import os
import shlex
import shutil
import socket
import subprocess
import time
from pathlib import Path

import psutil
import pytest
from helpers import Screen, is_alive
from terminal import GATE_TUI, Terminal

pytestmark = pytest.mark.slow

SSHD = Path("/usr/sbin/sshd")
REMOTE_COMMAND = "LANG=C.UTF-8 exec " + shlex.join([*GATE_TUI, "or"])


@pytest.fixture
def ssh(request, tmp_path, new_key):
    """The client's command line, and the server's process."""
    if not SSHD.exists():
        pytest.skip("needs openssh-server")
    if os.geteuid() == 0:
        Path("/run/sshd").mkdir(exist_ok=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    host, user = new_key("host"), new_key("user")
    (tmp_path / "known").write_text(f"[127.0.0.1]:{port} {Path(f'{host}.pub').read_text()}")
    (tmp_path / "config").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {host}\nAuthorizedKeysFile {user}.pub\nPidFile none\n"
        "StrictModes no\nUsePAM yes\nPasswordAuthentication no\nKbdInteractiveAuthentication no\n"
        + getattr(request, "param", "")
    )
    with subprocess.Popen(
        [SSHD, "-D", "-e", "-f", tmp_path / "config"], stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            assert any("listening" in line for line in server.stderr)
            options = [
                "-F",
                "none",
                "-i",
                user,
                "-p",
                str(port),
                "-o",
                f"UserKnownHostsFile={tmp_path / 'known'}",
            ]
            yield (
                ["ssh", *options, "-o", "BatchMode=yes", f"{getpass.getuser()}@127.0.0.1"],
                psutil.Process(server.pid),
            )
        finally:
            server.terminate()


def test_stepping_resizing_and_dropping_over_ssh(ssh):
    client, server = ssh
    with Terminal([*client, "-t", REMOTE_COMMAND]) as terminal:
        terminal.wait_for("step 0")
        terminal.send(" " * 7)
        terminal.wait_for("New parameters: w₁=0.1, w₂=0.1, b=0")
        terminal.resize(120, 40)
        terminal.wait_for("perceptron")
        (app,) = [child for child in server.children(recursive=True) if "gate_tui" in child.cmdline()]
        terminal.process.kill()
        deadline = time.monotonic() + 2
        while is_alive(app) and time.monotonic() < deadline:
            time.sleep(0.05)
        assert not is_alive(app)


def test_ssh_without_a_terminal_prints_the_trace(ssh):
    result = subprocess.run(
        [*ssh[0], REMOTE_COMMAND], stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=30
    )
    assert result.returncode == 0
    assert "Converged" in result.stdout and "ssh -t" in result.stderr


@pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")
def test_inside_tmux_with_its_status_bar(tmp_path):
    tmux = ["tmux", "-u", "-f", os.devnull, "-S", tmp_path / "socket"]
    with Terminal([*tmux, "new-session", REMOTE_COMMAND]) as terminal:
        try:
            terminal.wait_for("step 0")
            terminal.send(" " * 7)
            terminal.wait_for("step 7")
            expected = Screen("or", (80, 23)).press("space*7").text
            for width in (80, 81, 80):
                terminal.resize(width, 24)
                terminal.drain(0.7)
                pane = subprocess.run(
                    [*tmux, "capture-pane", "-p"], capture_output=True, text=True, check=True
                ).stdout
                assert (pane.rstrip("\n") == expected) == (width == 80)
        finally:
            subprocess.run([*tmux, "kill-server"], check=False)


def documented_recipe():
    """As printed, but for this machine's group and paths, and a shorter wait."""
    page = (Path(__file__).parents[2] / "docs" / "classroom.md").read_text()
    recipe = page.partition("```text\n")[2].partition("```")[0]
    swaps = {
        "students": grp.getgrgid(os.getgid()).gr_name,
        "/opt/gate-tui/bin/gate-tui": shlex.join(GATE_TUI),
        "/srv/lessons": "and",
        "--idle 30": "--idle 0.06",
    }
    for printed, local in swaps.items():
        assert printed in recipe
        recipe = recipe.replace(printed, local)
    return recipe


@pytest.mark.parametrize("ssh", [documented_recipe()], indirect=True, ids=["ForceCommand"])
def test_the_recipe_gives_the_seat_whatever_is_asked_for_and_ends_it_when_idle(ssh):
    with Terminal([*ssh[0], "-t", "true"]) as terminal:
        terminal.wait_for("AND gate")
        terminal.send("w")
        terminal.wait_for("Nothing can be saved")
        terminal.wait_for("for being idle")
        assert terminal.wait_for_exit()
