"""Runs a session in this terminal: the app, or line mode where it cannot be drawn."""

import gc
import os
import sys
from collections.abc import Callable

from msgspec.structs import replace

from gate_tui.cli.output import Output
from gate_tui.serve.idling import IDLE, end_when_idle
from gate_tui.session.files import Files
from gate_tui.session.session import Session
from gate_tui.text.theme import Background


def has_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def can_draw() -> bool:
    return has_terminal() and os.environ.get("TERM", "") not in ("dumb", "unknown")


def interact(
    session: Session,
    *,
    pick: bool,
    practice: bool = False,
    plain: bool = False,
    ascii: bool = False,
    braille: bool = False,
    mouse: bool = True,
    theme: Background | None = None,
) -> int:
    """Returns the exit status."""
    if plain or not can_draw():
        from gate_tui.cli.plain import LineMode

        sys.stdin.reconfigure(errors="replace")  # type: ignore[union-attr]
        LineMode(session, Output(ascii=ascii, braille=braille, styled=False)).run(pick, practice)
        return 0
    gc.disable()
    from gate_tui.tui.launch import launch

    look = replace(Output(ascii=ascii, braille=braille).terminal_look, background=theme)
    return launch(session, look, pick=pick, practice=practice, mouse=mouse)


def sit(
    files: Files, watcher: Callable[[Session], None] | None = None, idle_seconds: float | None = None
) -> int:
    """Runs a student's session, on the class's one scenario or a choice of them."""
    offered = files.offered()
    session = Session(files.open(offered[0]), files)
    session.watcher = watcher
    idled = end_when_idle(session, idle_seconds) if idle_seconds else None
    try:
        return interact(session, pick=len(offered) > 1)
    finally:
        if idled and idled.is_set():
            print(f"\n{IDLE}", flush=True)
