"""The time and memory of a whole process."""

import compileall
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from terminal import environment

import gate_tui

# Through a small parent, since a child's peak memory starts at that of the process that forked it.
_METER = """
import resource, subprocess, sys, time
started = time.perf_counter()
status = subprocess.call(sys.argv[1:])
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, status, file=sys.stderr)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    printed: str


def compile_as_installed():
    compileall.compile_dir(Path(gate_tui.__file__).parent, quiet=1)


def cost(command, typed="", rounds=3):
    """The fastest of a few runs."""
    costs = []
    for _ in range(rounds):
        run = subprocess.run(
            [sys.executable, "-c", _METER, *command],
            input=typed,
            capture_output=True,
            text=True,
            env=environment(),
        )
        seconds, kilobytes, status = run.stderr.split()[-3:]
        assert status in ("0", "1") and "Traceback" not in run.stderr, run.stderr
        costs.append(Cost(float(seconds), int(kilobytes) / 1024, run.stdout))
    return min(costs)
