"""Runs the app in the terminal, and leaves the terminal as it was."""

import gc
import os
import sys

from gate_tui.render.canvas import preload
from gate_tui.render.look import Look
from gate_tui.session.session import Session
from gate_tui.tui.app import GateApp


def launch(session: Session, look: Look, pick: bool, practice: bool = False) -> int:
    """Returns the exit status."""
    # Textual would take these over the terminal's real size, even after a resize.
    for name in ("COLUMNS", "LINES"):
        os.environ.pop(name, None)
    # The look has already left colour out; Textual's own filter would send default-colour codes.
    os.environ.pop("NO_COLOR", None)
    if sys.platform == "win32":
        app = GateApp(session, look, pick=pick)
    else:
        from gate_tui.tui.driver import TerminalDriver

        app = GateApp(session, look, pick=pick, driver=TerminalDriver)
    if practice:
        app.controls.press("m")
    preload()
    gc.freeze()
    gc.enable()
    app.run(mouse=False)
    if session.analyst.busy:  # a solver cannot be stopped, and may crash if Python shuts down around it
        sys.stdout.flush()
        os._exit(app.return_code or 0)
    return app.return_code or 0
