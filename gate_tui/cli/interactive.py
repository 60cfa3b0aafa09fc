"""Runs a session in this terminal: the app, or line mode where it cannot be drawn."""

import gc
import os
import sys
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gate_tui.cli.output import Output
from gate_tui.i18n import tr
from gate_tui.serve.idling import IDLE, end_when_idle
from gate_tui.session.files import Files
from gate_tui.session.session import Session
from gate_tui.text.theme import CANNOT_DRAW, Background

if TYPE_CHECKING:
    from gate_tui.session.attendance import Attendance


def has_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def can_draw() -> bool:
    return has_terminal() and os.environ.get("TERM", "") not in CANNOT_DRAW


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
    from gate_tui.tui.app import GateApp
    from gate_tui.tui.launch import launch

    look = replace(Output(ascii=ascii, braille=braille).terminal_look, background=theme)
    return launch(
        lambda driver: GateApp(session, look, pick=pick, practice=practice, driver=driver), mouse=mouse
    )


def attend(attendance: "Attendance") -> int:
    """Runs a seat on a class's server."""
    from gate_tui.cli.plain_seat import SeatLineMode
    from gate_tui.tui.launch import launch
    from gate_tui.tui.seat_app import SeatApp

    if not can_draw():
        sys.stdin.reconfigure(errors="replace")  # type: ignore[union-attr]
        SeatLineMode(attendance, Output(styled=False)).run(pick=attendance.is_choosing)
        return 0
    gc.disable()
    look = Output().terminal_look
    return launch(lambda driver: SeatApp(attendance, look, driver), mouse=True)


def sit(files: Files, idle_seconds: float) -> int:
    """Runs a seat that has no server, on its one scenario or a choice of them."""
    offered = files.offered()
    session = Session(files.open(offered[0]), files)
    idled = end_when_idle(session, idle_seconds)
    try:
        return interact(session, pick=len(offered) > 1)
    finally:
        if idled.is_set():
            print(f"\n{tr(IDLE)}", flush=True)
