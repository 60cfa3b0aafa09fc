"""The `gate-tui` command. Each command imports what it needs, so that none pays for another."""

import gc
import os


def main() -> None:
    # The arrays are small, and a pool of BLAS threads costs start-up time and memory on every seat.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()  # imports make no garbage worth the search
    from gate_tui.cli.commands import commands

    gc.freeze()
    gc.enable()
    commands(prog_name="gate-tui")
