"""`serve` and `seat`."""

import math
import os
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import click

from gate_tui.cli.options import ascii_option, lang_option, language_of_files, set_option
from gate_tui.cli.output import Output
from gate_tui.errors import Place, ScenarioError

scenarios_argument = click.argument("scenarios", nargs=-1, metavar="[SCENARIO or FOLDER]...")


def _a_number(ctx: click.Context, option: click.Parameter, minutes: float) -> float:
    if math.isnan(minutes):
        raise click.BadParameter("give a number of minutes.")
    return minutes


idle_option = click.option(
    "--idle",
    type=click.FloatRange(0, 10_000, min_open=True),
    callback=_a_number,
    default=30,
    show_default=True,
    metavar="MINUTES",
    help="Without a key, before a seat is disconnected.",
)


@click.command()
@scenarios_argument
@click.option(
    "--host", default="127.0.0.1", show_default=True, metavar="ADDRESS", help="0.0.0.0 opens it to the room."
)
@click.option("--port", type=click.IntRange(0, 65535), default=2222, show_default=True, metavar="N")
@click.option("--code", metavar="WORD", help="The password: 8 characters or more. Random by default.")
@click.option(
    "--seats",
    type=click.IntRange(1, 500),
    default=60,
    show_default=True,
    metavar="N",
    help="The most at once.",
)
@idle_option
@click.option(
    "--host-key", type=click.Path(path_type=Path), metavar="FILE", help="Where the host key is kept."
)
@set_option
@ascii_option
@lang_option
def serve(
    scenarios: tuple[str, ...],
    host: str,
    port: int,
    code: str | None,
    seats: int,
    idle: float,
    host_key: Path | None,
    overrides: tuple[str, ...],
    ascii: bool,
) -> None:
    """Give a class the app over SSH, with no accounts."""
    _check_platform("serve")
    if not (find_spec("asyncssh") and find_spec("psutil")):
        raise ScenarioError(
            Place("serve"),
            "this needs asyncssh and psutil",
            "Install gate-tui with its extra: pip install '.[serve]'.",
        )
    if not host.strip():  # which would mean every address
        raise ScenarioError(Place("--host"), "the address is empty", "Give one, or leave --host out.")
    import asyncio

    from gate_tui.cli.interactive import attend, can_draw
    from gate_tui.serve.class_file import ClassFile
    from gate_tui.serve.join_code import JoinCode
    from gate_tui.serve.keeping import Keeper
    from gate_tui.serve.leading import Leader
    from gate_tui.serve.register import Register
    from gate_tui.serve.relay import Caps
    from gate_tui.serve.run import run_class
    from gate_tui.serve.seat import Room, warm_up
    from gate_tui.serve.served import served_files
    from gate_tui.serve.server import Classroom
    from gate_tui.tui.launch import forget_overrides

    output = Output(ascii=ascii)
    key_path = host_key or Path(click.get_app_dir("gate-tui"), "host_key")
    room, class_file = (
        Room(attend, served_files(scenarios, overrides), language_of_files()),
        ClassFile(Path(), port),
    )
    register = Register(room.files.by_key, class_file.read())
    classroom = Classroom(
        host, port, key_path, JoinCode(code, seats), room, Leader(register), Caps(seats, idle * 60)
    )

    def tell(text: str) -> None:
        with suppress(OSError):  # a log that has gone must not end the class
            print(output.look.text(text), flush=True)

    forget_overrides()
    warm_up("gate_tui.cli.preloaded")
    asyncio.run(
        run_class(classroom, Keeper(register, class_file), tell, output.terminal_look if can_draw() else None)
    )


@click.command()
@scenarios_argument
@idle_option
@set_option
@lang_option
def seat(scenarios: tuple[str, ...], idle: float, overrides: tuple[str, ...]) -> None:
    """The app alone, locked down, for OpenSSH's ForceCommand."""
    _check_platform("seat")
    from gate_tui.cli.interactive import sit
    from gate_tui.serve.confinement import confine
    from gate_tui.serve.served import served_files

    files = served_files(scenarios, overrides)
    confine(os.environ)
    sys.exit(sit(files, idle_seconds=idle * 60))


def _check_platform(command: str) -> None:
    if not hasattr(os, "fork"):
        raise ScenarioError(
            Place(command),
            "this needs a system that can fork, which Windows cannot",
            "Run it on Linux, or in WSL.",
        )
