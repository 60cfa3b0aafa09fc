"""Runs the app in the terminal, and leaves the terminal as it was."""

import gc
import os
import sys
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from textual.driver import Driver

from gate_tui.session.session import Session
from gate_tui.text.theme import Look
from gate_tui.tui.app import GateApp

if TYPE_CHECKING:
    from textual.pilot import Pilot


def forget_overrides() -> None:
    """Call it once the look is chosen."""
    # Textual would take these over the terminal's real size, even after a resize.
    for name in ("COLUMNS", "LINES"):
        os.environ.pop(name, None)
    # The look has already left colour out; Textual's own filter would send default-colour codes.
    os.environ.pop("NO_COLOR", None)
    # The look has chosen its colours too, and Rich is not to reduce them again.
    os.environ["COLORTERM"] = "truecolor"


def rehearse(session: Session) -> None:
    """Runs the app unseen for a moment, so that what it loads and caches is ready in a fork."""

    async def step_and_leave(pilot: "Pilot[object]") -> None:
        await pilot.press("space", "space")  # a longer rehearsal was measured to cost every seat more memory
        pilot.app.exit()

    import_module("gate_tui.tui.driver")
    app = GateApp(session, Look())
    app.run(headless=True, size=(80, 24), auto_pilot=step_and_leave)
    GateApp.rehearsed_stylesheet = app.stylesheet


def launch(make_app: Callable[[type[Driver] | None], GateApp], *, mouse: bool) -> int:
    """`make_app` takes the driver. Returns the exit status."""
    forget_overrides()
    if sys.platform == "win32":
        app = make_app(None)
    else:
        from gate_tui.tui.driver import TerminalDriver

        app = make_app(TerminalDriver)
    import_module("plotext")  # now, so that the first key need not
    gc.freeze()
    gc.enable()
    app.run(mouse=mouse)
    if app.session.analyst.busy:  # a solver cannot be stopped, and may crash if Python shuts down around it
        sys.stdout.flush()
        os._exit(app.return_code or 0)
    return app.return_code or 0
