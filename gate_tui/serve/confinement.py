"""What a seat's process may use, and see of its environment."""

import os
import re
import resource
import sys
import time
from collections.abc import Mapping
from threading import Thread

VARIABLES = ("TERM", "COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE", "LC_MESSAGES")
MEMORY_BYTES, CPU_SECONDS = 400 * 2**20, 600
_PLAUSIBLE = re.compile(r"[\w.+@-]{1,64}", re.ASCII)
_BELOW_THE_SERVER = 10
_STANDARD_ERROR = 2
_WATCH_SECONDS = 0.25


def terminal_variables(variables: Mapping[str, str]) -> dict[str, str]:
    return {name: variables[name] for name in VARIABLES if _PLAUSIBLE.fullmatch(variables.get(name, ""))}


def confine(variables: Mapping[str, str]) -> None:
    """Caps this process's resources and clears its environment, for the rest of its life."""
    kept = terminal_variables(variables)
    os.environ.clear()
    os.environ.update(kept)
    os.nice(_BELOW_THE_SERVER)
    sys.dont_write_bytecode = True
    for limit, most in (
        (resource.RLIMIT_CPU, CPU_SECONDS),
        (resource.RLIMIT_FSIZE, 0),
        (resource.RLIMIT_CORE, 0),
    ):
        _cap(limit, most)
    try:
        _cap(resource.RLIMIT_DATA, MEMORY_BYTES)
    except (ValueError, OSError):  # macOS refuses a cap below what is mapped already, which is gigabytes
        Thread(target=_watch_memory, daemon=True).start()
    # A traceback would show the host's paths.
    os.dup2(os.open(os.devnull, os.O_WRONLY), _STANDARD_ERROR)


def _cap(limit: int, most: int) -> None:
    hard = resource.getrlimit(limit)[1]
    resource.setrlimit(limit, (most if hard == resource.RLIM_INFINITY else min(most, hard),) * 2)


def _watch_memory() -> None:
    unit = 1 if sys.platform == "darwin" else 1024
    while resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit <= MEMORY_BYTES:
        time.sleep(_WATCH_SECONDS)
    os._exit(1)
