"""What a seat's process may use, and see of its environment."""

import os
import re
import resource
import sys
from collections.abc import Mapping

VARIABLES = ("TERM", "COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE")
MEMORY_BYTES, CPU_SECONDS = 400 * 2**20, 600
_PLAUSIBLE = re.compile(r"[\w.+@-]{1,64}", re.ASCII)
_BELOW_THE_SERVER = 10
_STANDARD_ERROR = 2


def terminal_variables(variables: Mapping[str, str]) -> dict[str, str]:
    return {name: variables[name] for name in VARIABLES if _PLAUSIBLE.fullmatch(variables.get(name, ""))}


def confine(variables: Mapping[str, str]) -> None:
    """For the rest of this process's life."""
    kept = terminal_variables(variables)
    os.environ.clear()
    os.environ.update(kept)
    os.nice(_BELOW_THE_SERVER)
    sys.dont_write_bytecode = True
    caps = {
        resource.RLIMIT_DATA: MEMORY_BYTES,
        resource.RLIMIT_CPU: CPU_SECONDS,
        resource.RLIMIT_FSIZE: 0,
        resource.RLIMIT_CORE: 0,
    }
    for limit, cap in caps.items():
        hard = resource.getrlimit(limit)[1]
        resource.setrlimit(limit, (cap if hard == resource.RLIM_INFINITY else min(cap, hard),) * 2)
    # A traceback would show the host's paths.
    os.dup2(os.open(os.devnull, os.O_WRONLY), _STANDARD_ERROR)
