"""Holds a class from start to end, with the teacher's view or a log."""

import asyncio
import signal
import time
from collections.abc import Callable
from contextlib import suppress

from gate_tui.render.look import Look
from gate_tui.scenario.errors import ScenarioError
from gate_tui.serve.register import Register
from gate_tui.serve.server import Classroom, opened

_SAVING_SECONDS = 2


async def hold(classroom: Classroom, tell: Callable[[str], None], look: Look | None) -> None:
    """Without a `look`, each event is told as a line."""
    register = classroom.register
    saving = asyncio.create_task(_keep_saving(register))
    try:
        async with opened(classroom) as board:
            if look:
                from gate_tui.serve.desk import Desk

                await Desk(register, board, look).run_async(mouse=False)
            else:
                ended = asyncio.Event()
                for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                    if (
                        number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN
                    ):  # as under nohup
                        asyncio.get_running_loop().add_signal_handler(number, ended.set)
                register.log = lambda event: tell(f"{time.strftime('%H:%M:%S')} {event}")
                tell("\n".join(board))
                await ended.wait()
    finally:
        saving.cancel()
        if register.answers:
            try:
                tell(f"The scores are in {register.save()}.")
            except ScenarioError as error:
                tell(f"{error}\nHere are the scores:\n{register.scores()}")


async def _keep_saving(register: Register) -> None:
    """So that the scores outlast the teacher's own connection."""
    saved = 0
    while True:
        await asyncio.sleep(_SAVING_SECONDS)
        if (answers := register.answers) != saved:
            with suppress(ScenarioError):  # reported at the end of the class
                register.save()
                saved = answers
