"""The command group, the app, `list` and `new`."""

import json
import shlex
import sys
from pathlib import Path
from typing import get_args

import click

from gate_tui.cli.options import (
    Commands,
    ascii_option,
    braille_option,
    format_option,
    lang_option,
    opened,
    set_option,
)
from gate_tui.cli.output import Output
from gate_tui.errors import printable
from gate_tui.export import report
from gate_tui.scenario import bundled
from gate_tui.scenario.settings import json_schema
from gate_tui.session.files import Files
from gate_tui.teaching.hand_work import check_suits_hand_work
from gate_tui.text.theme import Background
from gate_tui.training.titles import title_of


@click.group(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"]},
    subcommand_metavar="[SCENARIO | COMMAND]",
)
@click.version_option(package_name="gate-tui", message="gate-tui %(version)s")
def commands() -> None:
    """Watch a perceptron learn, one sample a keypress, exactly as by hand.

    \b
      gate-tui              choose a scenario
      gate-tui or           open a bundled one
      gate-tui my.yaml      open your own

    \b
    The app's options:
      --set KEY=VALUE  Override a scenario key, as in --set learning_rate=0.5.
      --practice       Work out each step yourself.
      --plain          Line mode, for screen readers and dumb terminals.
      --lang en|zh     English or Chinese. By default, the locale's.
      --ascii          Use ASCII only.
      --braille        Draw finer lines with braille.
      --theme NAME     Colours for a dark or a light terminal.
      --no-mouse       Leave the mouse to the terminal, for selecting text.
    """


@commands.command(hidden=True)
@click.argument("scenario", required=False)
@set_option
@click.option("--practice", is_flag=True, help="Work out each step yourself.")
@click.option("--plain", is_flag=True, help="Line mode, for screen readers and dumb terminals.")
@ascii_option
@braille_option
@click.option(
    "--theme",
    type=click.Choice(get_args(Background), case_sensitive=False),
    help="Colours for a dark or a light terminal.",
)
@click.option("--no-mouse", is_flag=True, help="Leave the mouse to the terminal, for selecting text.")
@lang_option
def app(
    scenario: str | None,
    overrides: tuple[str, ...],
    practice: bool,
    plain: bool,
    ascii: bool,
    braille: bool,
    theme: Background | None,
    no_mouse: bool,
) -> None:
    """Step through a scenario."""
    from gate_tui.cli.interactive import has_terminal, interact
    from gate_tui.session.session import Session

    pick = scenario is None and not overrides and not practice
    files, is_interactive = Files(), plain or practice or has_terminal()
    name = scenario or str(bundled.bundled()["or"])
    root = opened(files.resumed(name) if is_interactive else name, overrides)
    if practice:
        check_suits_hand_work(root.runs[0])
    # Printing the whole run would give a practice's answers away.
    if is_interactive:
        sys.exit(
            interact(
                Session(root, files),
                pick=pick,
                practice=practice,
                plain=plain,
                ascii=ascii,
                braille=braille,
                mouse=not no_mouse,
                theme=theme,
            )
        )
    output = Output(ascii=ascii, braille=braille)
    output.warn(
        f"gate-tui: there is no terminal, so here is the {'list of scenarios' if pick else 'whole run'}."
    )
    output.warn("To step through a run, use a terminal (over SSH: ssh -t), or --plain.")
    if pick:
        _print_list(output)
    else:
        output.statements(report.trace_statements(root))


@commands.command("list")
@format_option("text", "json")
@ascii_option
@lang_option
def list_scenarios(form: str, ascii: bool) -> None:
    """List the bundled scenarios."""
    if form == "json":
        fields = ("name", "title", "description")
        print(
            json.dumps(
                [
                    dict(zip(fields, (name, *bundled.describe(name)[1:3]), strict=True))
                    for name in bundled.bundled()
                ]
            )
        )
    else:
        _print_list(Output(ascii=ascii))


def _print_list(output: Output) -> None:
    width = max(map(len, bundled.bundled())) + 2
    output.lines(
        ((name.ljust(width), "strong"), (title_of(bundled.describe(name).title), ""))
        for name in bundled.bundled()
    )


@commands.command()
@click.argument("name")
def new(name: str) -> None:
    """Write a commented starter file, NAME.yaml."""
    path = Files().path_for(name)
    Files().write(path, Path(bundled.__file__).with_name("starter.yaml").read_text(encoding="utf-8"))
    Output().lines(
        [((printable(f"Wrote {path}. Edit it, then run: gate-tui {shlex.quote(str(path))}"), ""),)]
    )


@commands.command()
def schema() -> None:
    """Print the JSON Schema of a scenario, for your editor."""
    print(json.dumps(json_schema(), indent=2))
