"""The classroom server, on loopback."""

import asyncio
import csv
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import asyncssh
import psutil
import pytest
from helpers import cli, is_alive
from school import Server, Student, board_of, connect, until
from terminal import GATE_TUI, Terminal

from gate_tui.errors import ScenarioError
from gate_tui.scenario.overrides import assignments
from gate_tui.serve import keeping
from gate_tui.serve.class_file import ClassFile
from gate_tui.serve.confinement import MEMORY_BYTES, terminal_variables
from gate_tui.serve.join_code import JoinCode
from gate_tui.serve.register import Register
from gate_tui.serve.served import served_files
from gate_tui.serve.server import _board
from gate_tui.session.class_messages import Report
from gate_tui.session.session import Session

pytestmark = pytest.mark.slow

ONE_SLIP = "m0\r0\r"


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, "or") as server:
        yield server


async def seated(server, *args, **options):
    student = await Student.join(server, *args, **options)
    await student.wait_for("step 0")
    return student


def scores(folder):
    (path,) = folder.glob("scores-*.csv")
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


async def test_each_student_has_their_own_app_in_their_own_terminal(server):
    ada = await seated(server, "ada")
    bo = await seated(server, "bo", size=(120, 40), term="vt100", env={"LANG": "C"})
    ada.send("   ")
    await ada.wait_for("step 3")
    assert "step 0" in bo.text and "perceptron" in bo.text and bo.output.isascii()
    assert "●" in ada.text and b"38;5;" in ada.output and "perceptron" not in ada.text
    ada.screen.resize(40, 120)
    ada.channel.change_terminal_size(120, 40)
    await ada.wait_for("perceptron")
    ada.send("q")
    await ada.channel.wait_closed()
    assert ada.channel.get_exit_status() == 0


async def test_a_dumb_terminal_gets_line_mode(server):
    student = await Student.join(server, term="dumb")
    student.send("\rw x\ro /etc/passwd\r")
    await until(lambda: b"not one of the class's" in student.output)
    assert b"Step 1" in student.output and b"nothing can be saved" in student.output
    student.send("\x1a\x03")
    await student.channel.wait_closed()
    assert b"\x1b" not in student.output and student.channel.get_exit_status() == 0


@pytest.mark.skipif(not shutil.which("ssh"), reason="needs OpenSSH")
def test_openssh_joins_with_the_code_and_sees_the_fingerprint(server, tmp_path):
    options = [
        "-F",
        os.devnull,
        "-o",
        f"UserKnownHostsFile={tmp_path / 'known'}",
        "-o",
        "PubkeyAuthentication=no",
    ]
    with Terminal(["ssh", *options, "-p", str(server.port), "ada@127.0.0.1"]) as terminal:
        assert re.search(r"SHA256:\S+", server.log)[0] in terminal.wait_for("yes/no").replace("\n", "")
        terminal.send("yes\r")
        terminal.wait_for("password:")
        terminal.send(f"{server.code.upper()}\r")
        terminal.wait_for("step 0")
        terminal.send(" ")
        terminal.wait_for("step 1")
        terminal.resize(120, 40)
        terminal.wait_for("perceptron")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0


async def test_defaults_are_safe(server, tmp_path):
    listening = [
        c.laddr.ip for c in psutil.Process(server.process.pid).net_connections() if c.status == "LISTEN"
    ]
    assert listening == ["127.0.0.1"] and "--host 0.0.0.0" in server.log and len(server.code) == 8
    assert (tmp_path / "host_key").stat().st_mode & 0o777 == 0o600
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(server.port, "wrong", "eve")


def test_the_host_key_is_kept_and_the_code_is_not(tmp_path):
    with Server(tmp_path, "or") as first:
        before = re.search("SHA256.*", first.log)[0]
    with Server(tmp_path, "or") as second:
        assert before in second.log and second.code != first.code


async def test_there_is_no_command_sftp_or_forwarding(server, tmp_path):
    requests = [
        lambda connection: connection.run("true", term_type="xterm"),
        lambda connection: connection.start_sftp_client(),
        lambda connection: connection.open_connection("127.0.0.1", server.port),
        lambda connection: connection.open_unix_connection(str(tmp_path / "socket")),
        lambda connection: connection.forward_remote_port("127.0.0.1", 0, "127.0.0.1", server.port),
    ]
    for request in requests:
        async with connect(server.port, server.code, "eve") as connection:
            with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
                await request(connection)
    assert not server.seats


async def test_a_seat_is_capped_and_holds_no_network_socket_or_key(server):
    students = [await seated(server), await seated(server)]
    for seat in server.seats:
        assert not seat.net_connections() and not seat.open_files()
        assert seat.rlimit(psutil.RLIMIT_DATA) == (MEMORY_BYTES,) * 2
        assert seat.rlimit(psutil.RLIMIT_FSIZE) == (0, 0) and seat.rlimit(psutil.RLIMIT_CPU)[1] > 0
        terminals = {str(path.resolve()) for path in Path(f"/proc/{seat.pid}/fd").iterdir()}
        assert len([name for name in terminals if re.search("/pts/|ptmx", name)]) == 1
    assert len(server.seats) == len(students)


def test_only_plausible_terminal_variables_pass():
    sent = {"TERM": "../../x", "LANG": "de_DE.UTF-8@euro", "LC_ALL": "a\nb", "PYTHONPATH": "x"}
    assert terminal_variables(sent) == {"LANG": "de_DE.UTF-8@euro"}


def test_a_seat_reaches_only_what_is_served(tmp_path):
    for name in ("served", "private"):
        (tmp_path / f"{name}.csv").write_text("a,b,c\n0,1,0\n1,1,1\n")
    (tmp_path / "first.yaml").write_text("data: served.csv\nlesson: {next: second}")
    (tmp_path / "second.yaml").write_text("gate: NOR")
    (tmp_path / "private.yaml").write_text("gate: AND")
    files = served_files([str(tmp_path / "first.yaml")], ["lr=2"])
    (tmp_path / "first.yaml").write_text("half-made: [")
    session = Session(files.open("first"), files)
    assert files.offered() == ["first"] and session.root.conventions.rate == 2
    assert files.open_next(session.root).rows == 4
    for name in ("private", str(tmp_path / "private.yaml"), "private.csv", "or"):
        with pytest.raises(ScenarioError, match="not one of the class's"):
            files.open(name)
    for name in ("private.csv", tmp_path / "private.csv", "absent.csv"):
        with pytest.raises(ScenarioError, match="only the class's files"):
            session.restart(assignments([f"data={name}"]))
    with pytest.raises(ScenarioError, match="nothing can be saved"):
        session.save(tmp_path / "new.yaml", overwrite=True)
    assert not (tmp_path / "new.yaml").exists()


async def test_wrong_codes_slow_an_address_but_never_lock_it_out():
    join_code = JoinCode("open sesame")
    assert not any(await asyncio.gather(*(join_code.admits("a", "shut", {}.get) for _ in range(200))))
    assert (join_code.wait_for("a"), join_code.wait_for("b")) == (3, 0)
    assert await join_code.admits("a", " Open Sesame", {}.get)


async def test_scores_outlast_a_drop_and_a_second_login_of_the_same_name(tmp_path):
    with Server(tmp_path, "or") as server:
        first = await seated(server, "=ada")
        first.send(ONE_SLIP)
        await until(lambda: "has 1 of 2 right" in server.log)
        first.connection.abort()
        await until(lambda: "lost its connection" in server.log)
        second = await seated(server, "=ada")
        second.send("m0\r")
        await second.wait_for("1 of 1 right")
        family = server.family
    assert [(row["name"], row["right"], row["asked"], row["slips"]) for row in scores(tmp_path)] == [
        ("'=ada", "1", "2", "other tie rule (1)"),
        ("'=ada", "1", "1", ""),
    ]
    await second.wait_for("The class has ended")
    await until(lambda: not any(map(is_alive, family)))


async def test_a_crash_a_stall_and_a_flood_do_not_hurt_the_others(server):
    crashed = await seated(server)
    server.seats[0].send_signal(signal.SIGKILL)
    await crashed.wait_for("Your app stopped")
    stalled, flooding, other = [await seated(server) for _ in range(3)]
    stalled.channel.pause_reading()
    stalled.send("\t" * 4000)
    flooding.send("\t" * 500_000)
    other.send(" ")
    await other.wait_for("step 1")


async def test_seats_and_idle_time_are_capped(tmp_path):
    with Server(tmp_path, "or", "--seats", "1", "--idle", "0.04") as server:
        first = await seated(server)
        await (await Student.join(server)).wait_for("Every seat is taken")
        await first.wait_for("for being idle")
        await seated(server)


@pytest.mark.parametrize("ending", ["ctrl+c", "hang up"])
async def test_the_teacher_watches_disconnects_and_keeps_the_scores(tmp_path, ending):
    with Terminal([*GATE_TUI, "serve", "or", "--port", "0", "--host-key", "key"], cwd=tmp_path) as app:

        async def shows(pattern):
            await asyncio.to_thread(app.wait_for, pattern)

        port, code = board_of(app.wait_for("0 connected"))
        student = await seated(SimpleNamespace(port=port, code=code), "[b]ada")
        student.send(ONE_SLIP)
        await shows(r"\[b\]ada +working +OR gate +0 +1 of 2[\s\S]*other tie rule \(1×\)")
        family = psutil.Process(app.process.pid).children(recursive=True)
        app.send("down")
        app.send("dy")
        await student.wait_for("Your teacher disconnected you")
        await shows("away +OR gate +0 +1 of 2")
        last = await seated(SimpleNamespace(port=port, code=code))
        if ending == "ctrl+c":
            app.send("\x03")
        else:
            app.hang_up()
        await last.wait_for("The class has ended")
        app.process.wait(10)
        await until(lambda: not any(map(is_alive, family)))
    assert [row["name"] for row in scores(tmp_path)] == ["'[b]ada"]


def test_the_seat_for_forcecommand_is_locked_down_too(tmp_path):
    with Terminal([*GATE_TUI, "seat", "or", "xor"], cwd=tmp_path) as terminal:
        assert "AND" not in terminal.wait_for("XOR gate")
        terminal.send("\rw")
        terminal.wait_for("Nothing can be saved")
        assert psutil.Process(terminal.process.pid).rlimit(psutil.RLIMIT_FSIZE) == (0, 0)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--code", ""], "8 characters"), (["--host", ""], "empty"), (["absent.yaml"], "no such file")],
)
def test_bad_input_is_named_before_anything_listens(arguments, cause):
    result = cli("serve", *arguments)
    assert result.exit_code == 2 and cause in result.stderr


def test_a_platform_without_fork_is_told_so(monkeypatch):
    monkeypatch.delattr(os, "fork")
    assert "can fork" in cli("serve").stderr


def test_seats_inherit_a_working_garbage_collector():
    code = "import gc, gate_tui.cli.preloaded; assert gc.isenabled()"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


GRADES = "email,hours,sleep,mark,result\n" + "".join(
    f"secret{n}@example.org,{n * 3 % 7},{n * 5 % 9},{7700 + n},{('pass', 'fail', 'secret')[n % 3]}\n"
    for n in range(12)
)


@pytest.fixture
def seat(tmp_path):
    (tmp_path / "grades.csv").write_text(GRADES + "secret@example.org,7799,,1,pass\n")
    (tmp_path / "lab.yaml").write_text("data: grades.csv\ninputs: [hours, sleep]\nclasses: [fail, pass]")
    files = served_files([str(tmp_path / "lab.yaml")], [])
    return Session(files.open("lab"), files)


@pytest.mark.parametrize(
    "typed",
    [
        ["inputs=[mark]"],
        ["inputs=[4]"],
        ["inputs=[emai]"],
        ["target=email"],
        ["target=4"],
        ["classes=[pass, other]"],
        ["classes=[pass, secret]"],
        ["encoding=latin-1"],
        ["gate=OR", "data=grades.csv"],
        ["inputs=[hours]"],
        ["data=./grades.csv"],
    ],
)
def test_a_seat_gets_only_the_columns_and_rows_that_were_served(typed, seat):
    shown = ""
    try:
        for setting in typed:
            seat.change(assignments([setting]))
    except ScenarioError as error:
        shown = error.advice.replace("'secret'", "").replace("'mark'", "")
    samples = seat.scenario.samples
    shown += f"{samples.input_names} {samples.class_names} {samples.notes} {seat.scenario.inputs.astype(int)}"
    assert not re.search("secret|email|mark|77", shown) and seat.scenario.rows == 8


def test_no_word_or_row_comes_from_what_was_left_out(tmp_path):
    rows = "tutor,ill,y\nann,yes,none\nbob,no,mild\nsecret,no,severe\nann,yes,mild\nann,-,mild\nbob,yes,bad\n"
    (tmp_path / "cases.csv").write_text(rows)
    (tmp_path / "lab.yaml").write_text("data: cases.csv\ninputs: [tutor, ill]\nclasses: [bad, mild, none]")
    files = served_files([str(tmp_path / "lab.yaml")], [])
    session = Session(files.open("lab"), files)
    served = session.scenario.inputs.tolist()
    session.change(assignments(["classes=[none, mild]"]))
    samples = session.scenario.samples
    assert "secret" not in f"{samples.input_names} {samples.columns}"
    assert samples.inputs.tolist() == served[:3] and samples.sides.ravel().tolist() == [-1, 1, 1]


def test_a_student_may_keep_fewer_of_the_served_inputs(seat):
    sleep = seat.scenario.inputs[:, 1:].tolist()
    seat.change(assignments(["inputs=[Sleep]"]))
    seat.change(assignments(["classes=[pass, fail]"]))
    assert seat.scenario.inputs.tolist() == sleep and seat.scenario.samples.class_names == ("pass", "fail")


async def test_guesses_in_parallel_wait_their_turn(monkeypatch):
    join_code, sleep, waiting, most = JoinCode("open sesame"), asyncio.sleep, [], []

    async def counted(seconds):
        waiting.append(seconds)
        most.append(len(waiting))
        await sleep(0)
        waiting.pop()

    monkeypatch.setattr(asyncio, "sleep", counted)
    *wrong, right = await asyncio.gather(
        *(join_code.admits("a", code, {}.get) for code in [*["guess"] * 249, "open sesame"])
    )
    assert right and not any(wrong) and max(most) == 64
    assert JoinCode(None, seats=200).most_at_once > 200


async def test_a_code_is_compared_as_ssh_sends_it(tmp_path):
    with Server(tmp_path, "or", "--code", "x²+y²=ｒ²") as server:
        await seated(server)
    assert "does not allow" in cli("serve", "--code", "password\x07").stderr
    assert "8 characters" in cli("serve", "--code", "1234567").stderr


async def test_a_failed_save_of_scores_is_tried_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(keeping, "_SAVING_SECONDS", 0.01)
    register, events, tries, sync = Register({}), [], [], os.fsync
    register.arrive(ada := register.enrol("ada"), "127.0.0.1", object())
    register.update(ada, Report(asked=1))
    register.log = events.append

    def full_at_first(file):
        tries.append(file)
        if len(tries) < 7:
            raise OSError(28, "No space left on device")
        sync(file)

    monkeypatch.setattr(os, "fsync", full_at_first)
    saving = asyncio.create_task(keeping.Keeper(register, ClassFile(tmp_path, 0)).keep_saving())
    await until(lambda: list(tmp_path.glob("scores-*.csv")) and list(tmp_path.glob("*.json")))
    saving.cancel()
    assert scores(tmp_path)[0]["asked"] == "1" and len(events) == 2  # each file's failure is told once


@pytest.mark.parametrize("term", ["xterm", "dumb"])
def test_a_seat_on_its_own_ends_when_idle_and_not_while_in_use(term):
    with Terminal([*GATE_TUI, "seat", "or", "--idle", "0.04"], env={"TERM": term}) as terminal:
        terminal.wait_for("OR gate")
        for step in range(1, 5):
            terminal.drain(0.8)
            terminal.send("\r")
            terminal.wait_for(f"tep {step}")
        terminal.wait_for("for being idle")
        assert terminal.wait_for_exit()


def test_where_the_system_refuses_a_memory_cap_a_seat_lives_and_is_still_capped():
    code = """if True:
        import resource, sys, time
        from gate_tui.serve import confinement
        allowed = resource.setrlimit
        def refusing(limit, caps):
            allowed(limit, (2, 1) if limit == resource.RLIMIT_DATA else caps)
        resource.setrlimit = refusing
        confinement.confine({})
        time.sleep(0.5)
        print("alive", flush=True)
        held = b"x" * confinement.MEMORY_BYTES
        time.sleep(20)
    """
    # Through a small parent, since on Linux a child's peak memory starts at that of the process that forked it.
    parent = [sys.executable, "-c", "import subprocess, sys; sys.exit(subprocess.call(sys.argv[1:]))"]
    result = subprocess.run([*parent, sys.executable, "-c", code], capture_output=True, text=True)
    assert (result.stdout, result.returncode) == ("alive\n", 1)


def test_the_board_gives_an_address_that_the_room_can_reach(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth1": "10.0.0.9", "eth2": "169.254.1.1"}
    cards |= {"eth0": "192.168.1.20", "wlan0": "192.168.7.3"}
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=each)] for name, each in cards.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name != "eth1") for name in cards}
    )
    monkeypatch.setenv("SSH_CONNECTION", "192.168.7.8 50000 192.168.7.3 22")
    listener = SimpleNamespace(get_addresses=lambda: [("0.0.0.0", 2222)], get_port=lambda: 2222)
    lines = _board(SimpleNamespace(join_code=JoinCode(None)), listener, SimpleNamespace(get_fingerprint=str))
    assert lines[0].endswith("YOURNAME@192.168.7.3") and "try 192.168.1.20 or 172.17.0.1." in lines[-1]
