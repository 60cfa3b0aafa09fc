"""What needs Textual's event loop: playing, long work, pasting and resizing."""

import asyncio
import threading

from helpers import bundled, scenario
from textual.events import Paste

from gate_tui.analysis import insight
from gate_tui.session.files import Files
from gate_tui.session.session import Session
from gate_tui.text.theme import Look
from gate_tui.tui.app import GateApp
from gate_tui.tui.display import Display


def app_for(run, **options):
    return GateApp(Session(run, Files()), Look(), **options)


def text(app):
    display = app.query_one(Display)
    return "\n".join(strip.text for strip in display.render_lines(display.size.region))


async def until(app, words):
    async with asyncio.timeout(20):
        while words not in text(app):
            await asyncio.sleep(0.01)


async def test_play_stops_at_the_outcome():
    app = app_for(bundled("xor"))
    async with app.run_test() as pilot:
        await pilot.press(*"++++++p")
        await until(app, "Cycle")
        assert (app.session.playing, app.session.moment.number) == (False, 12)


async def test_keys_answer_during_a_long_finish():
    app = app_for(scenario(gate="XOR", order="shuffled", max_epochs=1_000_000))
    async with app.run_test() as pilot:
        await pilot.press("f")
        await until(app, "Working")
        await pilot.press("p")
        assert not app.session.is_busy and not app.session.playing
        assert 0 < app.session.moment.number < 4_000_000


async def test_a_paste_is_text_in_a_prompt_and_nothing_elsewhere():
    app = app_for(bundled("or"))
    async with app.run_test() as pilot:
        app.post_message(Paste("fq"))
        await pilot.press("g")
        app.post_message(Paste("7"))
        await pilot.press("enter")
        await until(app, "step 7")
        assert app.is_running


async def test_resize_changes_the_layout():
    app = app_for(bundled("or"))
    async with app.run_test() as pilot:
        assert "History" not in text(app)
        await pilot.resize_terminal(120, 40)
        await until(app, "History")


async def test_picker_opens_the_first_scenario():
    app = app_for(bundled("or"), pick=True)
    async with app.run_test() as pilot:
        await pilot.press("down", "down", "enter")
        await until(app, "AND gate · perceptron")


async def test_keys_answer_while_the_analysis_runs(monkeypatch):
    release, real = threading.Event(), insight.findings_of
    monkeypatch.setattr(insight, "findings_of", lambda *args: release.wait(20) and real(*args))
    app = app_for(bundled("xor"))
    async with app.run_test() as pilot:
        await pilot.press("a", "space")
        await until(app, "step 1")
        assert "Analysing" in text(app)
        release.set()
        await until(app, "Not separable")
