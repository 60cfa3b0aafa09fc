"""The app in a real pseudo-terminal."""

import random
import re
import signal
import sys
import termios

import pytest
from helpers import Screen, scenario
from terminal import GATE_TUI, Terminal

from gate_tui.text.theme import Look, look_for

pytestmark = pytest.mark.slow

SGR = re.compile(rb"\x1b\[([\d;]*)m")


def started(*args, **options):
    terminal = Terminal([*GATE_TUI, *(args or ["or"])], **options)
    terminal.wait_for("q quit")
    return terminal


def shown(terminal):
    terminal.drain(0.15)
    return "\n".join(line.rstrip() for line in terminal.text.split("\n"))


def sgr_codes(terminal):
    return {int(code or 0) for codes in SGR.findall(terminal.output) for code in codes.split(b";")}


def assert_restored(terminal):
    assert termios.tcgetattr(terminal.slave) == terminal.modes_before
    for enter, leave in (
        (b"?1049h", b"?1049l"),
        (b"?25l", b"?25h"),
        (b"?2004h", b"?2004l"),
        (b"?7l", b"?7h"),
        (b"?1000h", b"?1000l"),
        (b"?1002h", b"?1002l"),
        (b"?1006h", b"?1006l"),
    ):
        assert terminal.output.rindex(leave) > terminal.output.rindex(enter)


def tour(terminal):
    """Through every view and dialog, ending at step 8."""
    for keys in (
        " " * 7,
        *"\t" * len(Screen("or").navigation.stops),
        "t",
        "T",
        "t",
        ":",
        "close\r",
        "?",
        "x",
        "s",
        "q",
        "o",
        "back\r",
        "g",
        "8\r",
    ):
        terminal.send(keys)
        terminal.drain(0.03)
    terminal.wait_for("step 8")


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_cell_updates_leave_the_same_screen_as_a_full_repaint(size, tmp_path):
    content = "name: 花 é\ninputs: [花瓣长, 宽 b]\ngate: XOR"
    (tmp_path / "wide.yaml").write_text(content)
    expected, rng = Screen(scenario(content), size), random.Random(0)
    with started(str(tmp_path / "wide.yaml"), size=size) as terminal:
        for key in [
            *(rng.choice([" ", " ", "left", "z", "v", "e"]) for _ in range(50)),
            "s",
            "down",
            "down",
        ]:
            terminal.send(key)
            terminal.drain(0.01)
            expected.press("space" if key == " " else key)
        terminal.wait_for("►Bias")
        assert shown(terminal) == expected.text
        terminal.send("q")
        terminal.wait_for("q quit")
        assert shown(terminal) == expected.press("q").text

        def styles():
            rows = terminal.screen.buffer
            cells = (rows[y][x] for y in range(size[1]) for x in range(size[0]))
            return [
                (c.data, c.fg, c.bg, c.bold, c.reverse) if c.data.strip() else (c.bg, c.reverse)
                for c in cells
            ]

        patched = styles()
        terminal.resize(size[0] + 1, size[1])
        terminal.drain(0.3)
        terminal.resize(*size)
        terminal.drain(0.3)
        assert styles() == patched


def test_a_held_key_loses_no_step():
    with started("xor") as terminal:
        terminal.send(" " * 1000)
        assert "Sample 4:" in terminal.wait_for("Step 1,000")


def test_keys_typed_ahead_land_in_their_dialog():
    with started() as terminal:
        terminal.send("g12\rs1\r\r ")
        assert "η = 1 " in terminal.wait_for("Step 13")


@pytest.mark.parametrize(
    ("env", "args"),
    [({"LANG": "C"}, []), ({"TERM": "linux"}, []), ({"TERM": "vt100"}, []), ({}, ["--ascii"])],
)
def test_ascii_mode_sends_no_byte_above_127(env, args):
    with started("or", "--set", "name=Café 门", *args, env=env) as terminal:
        tour(terminal)
        assert terminal.output.isascii()
        assert "1. z = 0.1*1 + 0.1*1 + 0 = 0.2" in shown(terminal) and "z > 0 -> y_pred = 1" in shown(
            terminal
        )
        assert not re.search(rb"\x1b\[(\?100[34]|[<>])", terminal.output)
        assert "TERM" not in env or not re.search(rb"\$p|\x1b\[\?100|\x1b\]", terminal.output)


@pytest.mark.parametrize("env", [{"NO_COLOR": "1"}, {"TERM": "vt100"}])
def test_no_colour_is_sent(env):
    with started(env=env) as terminal:
        tour(terminal)
        assert sgr_codes(terminal) <= {0, 1, 7}


@pytest.mark.parametrize("term", ["xterm", "linux", "screen"])
def test_eight_colours_avoid_black_white_and_backgrounds(term):
    with started(env={"TERM": term}) as terminal:
        tour(terminal)
        assert {31, 36} <= sgr_codes(terminal) <= {0, 1, 7, 31, 32, 35, 36}


def test_braille_is_opt_in():
    assert not re.search("[⠁-⣿]", Screen("or").press("f").text)
    with started("or", "--braille") as terminal:
        terminal.send("f")
        assert re.search("[⠁-⣿]", terminal.wait_for("Converged"))


def test_look_follows_the_locale_that_the_user_set():
    assert look_for({"LANG": "C", "LC_CTYPE": "C.UTF-8"}, "utf-8").ascii
    assert look_for({"LANG": "C", "LC_ALL": "en_GB.utf8", "TERM": "xterm"}, "utf-8") == Look(colours=8)
    assert look_for({"LANG": "en_US.UTF-8", "TERM": "xterm-256color", "NO_COLOR": ""}, "utf-8") == Look()


@pytest.mark.parametrize(
    ("ending", "status"),
    [
        ("q", 0),
        ("\x03", 0),
        ("s\x03", 0),
        ("o\x03", 0),
        ("m\x03", 0),
        (signal.SIGTERM, 143),
        (signal.SIGHUP, 129),
        (signal.SIGINT, 130),
    ],
)
def test_leaving_restores_the_terminal(ending, status):
    with started() as terminal:
        if isinstance(ending, str):
            terminal.send(ending)
        else:
            terminal.process.send_signal(ending)
        assert terminal.wait_for_exit() == status
        assert_restored(terminal)


def test_a_crash_restores_the_terminal():
    broken = (
        "from gate_tui.session.session import Session as S; S.toggle_play = None; import gate_tui.__main__"
    )
    with Terminal([sys.executable, "-c", broken, "or"]) as terminal:
        terminal.wait_for("step 0")
        terminal.send("p")
        assert terminal.wait_for_exit() == 1
        assert_restored(terminal)


@pytest.mark.parametrize("keys", [" ", "++++++p", "f"])
@pytest.mark.parametrize("trap", ["", "trap '' HUP;"])
def test_a_dropped_connection_ends_the_process(keys, trap):
    command = [
        "sh",
        "-c",
        f'{trap} exec "$@"',
        "sh",
        *GATE_TUI,
        "xor",
        "--set",
        "order=shuffled",
        "--set",
        "epochs=1e6",
    ]
    with Terminal(command) as terminal:
        terminal.wait_for("step 0")
        terminal.send(keys)
        terminal.read(5)
        terminal.hang_up()
        assert terminal.process.wait(2) != 0


def test_stray_bytes_pastes_and_tiny_sizes_do_no_harm():
    with started() as terminal:
        for junk in (
            b"\xe9",
            b"\xff\xfe\x00\x80",
            b"\x1b[200~quit, or finish\n\x1b[201~",
            b"\x1b[99;99R",
            b"\x1b[<0;5;5M",
        ):
            terminal.send(junk)
            terminal.drain()
        for size in ((1, 1), (200, 2), (80, 24)):
            terminal.resize(*size)
            terminal.drain(0.15)
        terminal.send(" " * 7)
        terminal.wait_for("step 7")
        assert shown(terminal) == Screen("or").press("space*7").text


def test_a_paste_that_never_ends_does_not_swallow_the_keys():
    with started() as terminal:
        terminal.send(b"\x1b[200~abc")
        terminal.drain(2)
        terminal.send(" ")
        assert "Step 1" in terminal.wait_for("step 1")


def test_redirected_standard_error_and_stale_size_variables(tmp_path):
    with (
        (tmp_path / "errors").open("w") as errors,
        started(stderr=errors, env={"COLUMNS": "40", "LINES": "12"}) as terminal,
    ):
        assert shown(terminal) == Screen("or").text
    assert (tmp_path / "errors").read_text() == ""


def test_a_dumb_terminal_gets_line_mode():
    with Terminal([*GATE_TUI, "or"], env={"TERM": "dumb"}) as terminal:
        terminal.wait_for("Press Enter")
        terminal.send(b"\xe9\n\n")
        terminal.wait_for("New parameters: w1=0, w2=0, b=-0.1")
        terminal.send("q\n")
        assert terminal.wait_for_exit() == 0
        assert b"\x1b" not in terminal.output


def test_escape_sequences_in_a_name_do_not_reach_the_terminal():
    with started("or", "--set", "name=[/]\x1b]0;owned\x07\x9b") as terminal:
        assert "[/]?]0;owned??" in terminal.text
        assert terminal.screen.title == ""


def test_a_click_steps_unless_the_mouse_is_turned_off():
    with started() as terminal:
        terminal.send("\x1b[<0;3;24M\x1b[<0;3;24m")
        assert "Sample 1" in terminal.wait_for("Step 1")
    with started("or", "--no-mouse") as terminal:
        assert b"?100" not in terminal.output


def tint(terminal):
    terminal.drain(0.3)
    return terminal.screen.buffer[5][15].bg


@pytest.mark.parametrize(
    ("args", "reply", "colour"),
    [
        ([], [], "005f87"),
        ([], ["\x1b]11;rgb:ffff/ffff/dddd\x07"], "afd7ff"),
        ([], ["\x1b", "]11;rgb:f", "f/ff/ff\x1b", "\\"], "afd7ff"),
        ([], ["\x1b]11;rgb:1e1e/1e1e/2e2e\x1b\\"], "005f87"),
        (["--theme", "light"], ["\x1b]11;rgb:0000/0000/0000\x07"], "afd7ff"),
    ],
)
def test_the_tint_suits_the_background_and_its_reply_is_not_taken_for_keys(args, reply, colour):
    with started(*args, "or") as terminal:
        assert (b"\x1b]11;?" in terminal.output) != bool(args)
        for piece in reply:
            terminal.send(piece)
            terminal.drain(0.02)
        assert tint(terminal) == colour and shown(terminal) == Screen("or").text


def test_escape_is_a_key_while_the_background_is_still_unknown():
    with started() as terminal:
        terminal.send("z")
        terminal.wait_for("unzoom")
        terminal.send("\x1b")
        assert "unzoom" not in terminal.wait_for("Truth table")
