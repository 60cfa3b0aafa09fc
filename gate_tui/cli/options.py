"""What the commands share: their options, and how they end."""

import os
import sys
from collections.abc import Callable, Iterable
from functools import wraps
from pkgutil import resolve_name
from typing import Any, TypeVar

import click

from gate_tui import limits
from gate_tui.cli.output import Output
from gate_tui.cli.progress import INTERRUPTED
from gate_tui.errors import Place, ScenarioError, printable, quoted, suggestion
from gate_tui.i18n import ENGLISH, language_of, languages, speaking
from gate_tui.parsing import values
from gate_tui.parsing.node import Node
from gate_tui.scenario.overrides import assignments
from gate_tui.session.files import Files
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import EVERY_STEP, Moment

Function = TypeVar("Function", bound=Callable[..., Any])

BAD_INPUT = 2
_FOR_PROGRAMS = ("json", "csv")  # and so the same in every language
_MODULES = {
    "runs": "train trace analyze",
    "experiments": "compare predict",
    "figures": "figure",
    "homework": "worksheet check",
    "classroom": "serve seat",
}
_MODULE_OF = {name: module for module, names in _MODULES.items() for name in names.split()}

set_option = click.option(
    "--set", "overrides", multiple=True, metavar="KEY=VALUE", help="Override a scenario key. Repeatable."
)
ascii_option = click.option(
    "--ascii", is_flag=True, help="Use ASCII only. Automatic where UTF-8 is not in use."
)
braille_option = click.option(
    "--braille", is_flag=True, help="Draw finer lines with braille, if your font has it."
)


def lang_option(command: Callable[..., None]) -> Callable[..., None]:
    """Adds --lang, and runs the command in the language that suits what it prints."""

    @click.option(
        "--lang",
        type=click.Choice(languages(), case_sensitive=False),
        help="The language. By default, the locale's.",
    )
    @wraps(command)
    def run(lang: str | None, **options: Any) -> None:
        form, is_on_screen = options.get("form", "text"), not options.get("out")
        code = ENGLISH if form in _FOR_PROGRAMS else language_of_files()
        if code != ENGLISH and form == "text" and is_on_screen and (output := Output()).look.ascii:
            code = ENGLISH
            if lang:
                output.warn("gate-tui: this terminal is not set up for UTF-8, so the text is in English.")
        with speaking(code):
            command(**options)

    return run


def language_of_files() -> str:
    """Returns the language that was asked for. Files are in UTF-8, so it need not suit the terminal."""
    options = click.get_current_context().params
    return ENGLISH if options.get("ascii") else options["lang"] or language_of(os.environ)


def format_option(*formats: str) -> Callable[[Function], Function]:
    choices = click.Choice(formats, case_sensitive=False)
    return click.option(
        "--format", "form", type=choices, default=formats[0], show_default=True, help="What to print."
    )


def steps_in(text: str, lowest: int = 1) -> range:
    """Reads --steps: N for the first N, A-B, A- for the rest, or all."""
    text, place = values.typed(text), Place("--steps")
    if values.word(text) == "all":
        return EVERY_STEP
    first, dash, last = text.partition("-") if "-" in text else ("1", "", text)
    start = values.whole(Node(first, place), "the first step", lowest, limits.LAST_STEP)
    if dash and not last:
        return range(start, EVERY_STEP.stop)
    return range(start, values.whole(Node(last, place), "the last step", start, limits.LAST_STEP) + 1)


def check_reached(step: int, option: str, ends: Iterable[Moment]) -> None:
    """Takes where each run got to on its way to that step. A circuit has several."""
    if (last := max((moment.number for moment in ends), default=0)) < step:
        raise ScenarioError(
            Place(option), f"the run ends at step {last:,}, before step {step:,}", "Give an earlier one."
        )


def opened(name: str, overrides: tuple[str, ...]) -> Scenario:
    return Files().open(name, assignments(overrides))


class Commands(click.Group):
    """An argument that is no command is a scenario for the app."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted((*self.commands, *_MODULE_OF))

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        """Imports a command's module only when it is asked for, so that none pays for another."""
        return (
            resolve_name(f"gate_tui.cli.{_MODULE_OF[name]}:{name}")
            if name in _MODULE_OF
            else self.commands.get(name)
        )

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        words = [
            arg
            for index, arg in enumerate(args)
            if arg[:1] != "-" and args[index - 1 : index] not in (["--set"], ["--theme"], ["--lang"])
        ]
        if words and words[0] in self.list_commands(ctx):
            args = [words[0], *args[: args.index(words[0])], *args[args.index(words[0]) + 1 :]]
        elif not {"--help", "-h", "--version"} & set(args):
            if len(words) > 1:
                shown = [name for name in self.list_commands(ctx) if name != "app"]
                ctx.fail(printable(f"There is no command {quoted(words[0])}. {suggestion(words[0], shown)}"))
            args = ["app", *args]
        else:
            args = [arg for arg in args if arg in ("--help", "-h", "--version")]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except ScenarioError as error:
            Output(ascii="--ascii" in sys.argv).warn(f"gate-tui: {error}")
            ctx.exit(BAD_INPUT)
        except BrokenPipeError:
            # The reader has all it wants. Python would complain on flushing again at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)
