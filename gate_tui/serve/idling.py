"""Ends a seat that has had no key for too long, where no gate-tui server is there to do it."""

import os
import signal
import time
from threading import Event, Thread, main_thread

from gate_tui.i18n import to_translate
from gate_tui.session.session import Session

IDLE = to_translate("Disconnected for being idle.")
_FAREWELL_SECONDS = 5


def end_when_idle(session: Session, seconds: float) -> Event:
    """Returns an event that is set just before the seat is interrupted."""
    idled = Event()
    signal.signal(signal.SIGINT, signal.default_int_handler)  # it may have been started with this ignored

    def watch() -> None:
        while (left := session.heard_at + seconds - time.monotonic()) > 0:
            time.sleep(left)
        idled.set()
        signal.pthread_kill(main_thread().ident or 0, signal.SIGINT)
        time.sleep(_FAREWELL_SECONDS)  # a stalled link would never take the last bytes
        os._exit(1)

    Thread(target=watch, daemon=True).start()
    return idled
