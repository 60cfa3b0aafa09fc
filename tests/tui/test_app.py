"""What goes on between keys: playing, long work, the analysis, pasting and resizing."""

import threading
import time

from helpers import Screen, key_event, scenario
from textual.events import Paste

from gate_tui.analysis import insight


def until(screen, words):
    deadline = time.monotonic() + 20
    while words not in screen.settle(finish=False).text:
        assert time.monotonic() < deadline, screen.text
    return screen


def test_play_stops_at_the_outcome():
    screen = until(Screen("xor").press("+*6 p"), "Cycle")
    assert (screen.session.playing, screen.session.moment.number) == (False, 12)


def test_keys_answer_during_a_long_finish():
    screen = Screen(scenario(gate="XOR", order="shuffled", max_epochs=1_000_000))
    session = until(screen.press("f", finish=False), "Working").press("p", finish=False).session
    assert not session.is_busy and not session.playing and 0 < session.moment.number < 4_000_000


def test_a_paste_is_text_in_a_prompt_and_nothing_elsewhere():
    screen = Screen("or").send(Paste("fq"), key_event("g"), Paste("7\n"), key_event("enter"))
    assert screen.session.moment.number == 7 and not screen.has_quit
    assert "a?[2Jb" in screen.send(key_event("g"), Paste("a\x1b[2Jb")).text


def test_keys_typed_ahead_keep_their_order_through_dialogs():
    keys = (
        "g 9 backspace 1 left 1 enter s 5 ctrl+w 2 down*6 right enter enter : b a c k enter m 0 enter 1 enter"
    )
    names = [
        name for key in keys.split() for name in [key.partition("*")[0]] * int(key.partition("*")[2] or 1)
    ]
    at_once, in_turn = Screen("or").send(*map(key_event, names)), Screen("or").press(keys)
    assert at_once.text == in_turn.text and "Practice: step 11" in at_once.text
    conventions = at_once.session.root.changes[0].scenario.conventions
    assert (conventions.rate, conventions.at_zero) == (2, "negative")


def test_a_larger_window_has_more_panels_and_larger_chips():
    screen = Screen("or")
    assert "History" not in screen.text and "History" in screen.resize(150, 46).text

    screen.resize(120, 40)

    def chip_cells():
        lines = screen.app.screen.query_one(".boundary").lines
        return sum(len(text) for line in lines for text, role in line if role == "chip on negative")

    assert chip_cells() < (screen.resize(200, 50), chip_cells())[1]


def test_keys_answer_while_the_analysis_runs(monkeypatch):
    release, real = threading.Event(), insight.findings_of
    monkeypatch.setattr(insight, "findings_of", lambda *args: release.wait(20) and real(*args))
    screen = Screen("xor").press("a space", finish=False)
    assert "step 1" in screen.text and "Analysing" in screen.text
    release.set()
    until(screen, "Not separable")
