"""Runs a class from start to end, with the teacher's view or a log."""

import asyncio
import gc
import os
import signal
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from gate_tui.serve.keeping import Keeper
from gate_tui.serve.server import Classroom, opened
from gate_tui.serve.teacher.app import TeacherApp
from gate_tui.text.theme import Look

_COLLECTING_SECONDS = 5


async def run_class(
    classroom: Classroom, keeper: Keeper, tell: Callable[[str], None], look: Look | None
) -> None:
    """Runs the class to its end. Without a `look`, there is no teacher's view, and each event is told as a line."""
    register, app = classroom.leader.register, None
    chores = [asyncio.create_task(chore) for chore in (keeper.keep_saving(), _keep_collecting())]
    # Lines go out on a thread, so that a log that nobody reads does not stall the class.
    with ThreadPoolExecutor(1) as logger:
        try:
            async with opened(classroom) as board:
                if look:
                    app = TeacherApp(classroom.leader, keeper, classroom.room.files, board, look)
                    await app.attend()
                else:
                    register.log = lambda event: logger.submit(tell, f"{time.strftime('%H:%M:%S')} {event}")
                    register.logs_return_codes = True
                    ended = _ended_by_a_signal()
                    logger.submit(tell, "\n".join(board))
                    await ended.wait()
        finally:
            for chore in chores:
                chore.cancel()
            for line in await keeper.finish():
                logger.submit(tell, line)
    if app and app.hung_up.is_set():
        os._exit(128 + signal.SIGHUP)  # Textual would wait for ever on the terminal


async def _keep_collecting() -> None:
    """A closed connection is a cycle that holds its buffers, and Python would let thousands pile up."""
    gc.freeze()  # so that a collection is short
    while True:
        await asyncio.sleep(_COLLECTING_SECONDS)
        gc.collect()


def _ended_by_a_signal() -> asyncio.Event:
    ended = asyncio.Event()
    is_under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    for number in (signal.SIGINT, signal.SIGTERM, *([] if is_under_nohup else [signal.SIGHUP])):
        asyncio.get_running_loop().add_signal_handler(number, ended.set)
    return ended
