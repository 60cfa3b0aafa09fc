"""Runs a class from start to end, with the teacher's view or a log."""

import asyncio
import os
import signal
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from gate_tui.errors import ScenarioError
from gate_tui.serve.register import Register
from gate_tui.serve.server import Classroom, opened
from gate_tui.serve.teacher_app import TeacherApp
from gate_tui.text.theme import Look

_SAVING_SECONDS = 2


async def run_class(classroom: Classroom, tell: Callable[[str], None], look: Look | None) -> None:
    """Runs the class to its end. Without a `look`, there is no teacher's view, and each event is told as a line."""
    register, app = classroom.register, None
    saving = asyncio.create_task(_keep_saving(register))
    # Lines go out on a thread, so that a log that nobody reads does not stall the class.
    with ThreadPoolExecutor(1) as logger:
        try:
            async with opened(classroom) as board:
                if look:
                    app = TeacherApp(register, board, look)
                    await app.attend()
                else:
                    register.log = lambda event: logger.submit(tell, f"{time.strftime('%H:%M:%S')} {event}")
                    ended = _ended_by_a_signal()
                    logger.submit(tell, "\n".join(board))
                    await ended.wait()
        finally:
            saving.cancel()
            if register.answers:
                logger.submit(tell, _saved(register))
    if app and app.hung_up.is_set():
        os._exit(128 + signal.SIGHUP)  # Textual would wait for ever on the terminal


def _ended_by_a_signal() -> asyncio.Event:
    ended = asyncio.Event()
    is_under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    for number in (signal.SIGINT, signal.SIGTERM, *([] if is_under_nohup else [signal.SIGHUP])):
        asyncio.get_running_loop().add_signal_handler(number, ended.set)
    return ended


def _saved(register: Register) -> str:
    try:
        return f"The scores are in {register.save()}."
    except ScenarioError as error:
        return f"{error}\nHere are the scores:\n{register.scores()}"


async def _keep_saving(register: Register) -> None:
    """Saves new scores every few seconds, so that they outlast a power cut."""
    saved, told = 0, ""
    while True:
        await asyncio.sleep(_SAVING_SECONDS)
        if register.answers == saved:
            continue
        try:
            register.save()
            saved, told = register.answers, ""
        except ScenarioError as error:
            if error.cause != told:  # it is tried again and again, but said once
                register.log(str(error))
            told = error.cause
