"""Imported once by the server of forks, so that seats start at once and share this memory."""

import gc
from importlib import import_module

from gate_tui.i18n import languages, speaking
from gate_tui.scenario.bundled import bundled
from gate_tui.scenario.course import course
from gate_tui.session.files import Files
from gate_tui.session.session import Session
from gate_tui.tui.launch import rehearse

for module in (
    "gate_tui.cli.interactive",
    "gate_tui.cli.main",
    "gate_tui.cli.plain_seat",
    "gate_tui.serve.seat",
    "gate_tui.tui.seat_app",
    "highspy",
    "numpy.random",
):
    import_module(module)
rehearse(Session(Files().open(str(bundled()["or"])), Files()))
for code in languages():
    with speaking(code):
        course()
gc.freeze()  # or collecting would write to every shared page
