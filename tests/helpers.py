import asyncio
import json
import random
import re
from fractions import Fraction
from pathlib import Path
from typing import ClassVar

import psutil
from click.testing import CliRunner
from rich.cells import cell_len
from textual import events
from textual.geometry import Size
from textual.keys import _character_to_key
from textual.strip import Strip
from textual.widgets import Static

from gate_tui.cli.commands import commands
from gate_tui.data.origin import Origin
from gate_tui.export.json_data import training_data
from gate_tui.scenario.load import load
from gate_tui.scenario.overrides import assignments
from gate_tui.session.files import Files
from gate_tui.session.session import Session
from gate_tui.text.lines import text_of
from gate_tui.text.theme import Look
from gate_tui.training.timeline import Timeline
from gate_tui.tui.app import GateApp
from gate_tui.tui.widgets import Lines


def scenario(text="", **keys):
    """From YAML text or bytes, or from keys."""
    content = text if isinstance(text, bytes) else (text or json.dumps(keys)).encode()
    return load(content, Origin("test.yaml"))


def bundled(name, *overrides):
    return Files().open(name, assignments(overrides))


def trained(text="", **keys):
    return training_data(Timeline(scenario(text, **keys)).finish())


def cli(*args, input=None, env=None):
    env = {"LANG": "C.UTF-8", "LC_ALL": None, "LC_CTYPE": None, "TERM": "xterm"} | (env or {})
    return CliRunner().invoke(
        commands, [str(arg) for arg in args], input=input, env=env, catch_exceptions=False
    )


def cli_json(*args):
    result = cli(*args, "--format", "json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def random_keys(seed, **fixed):
    """A small scenario that mixes the conventions."""
    rng = random.Random(seed)
    inputs, rows, outputs = rng.randint(1, 4), rng.choice([2, 4, 7, 30]), rng.choice([1, 1, 2])

    def number():
        return str(Fraction(rng.randint(-6, 6), rng.choice([1, 1, 2, 10, 3])))

    keys = {
        "table": [
            [number() for _ in range(inputs)] + [rng.randint(0, 1) for _ in range(outputs)]
            for _ in range(rows)
        ],
        "outputs": [f"out{n}" for n in range(outputs)],
        "learning_rate": rng.choice(["0.1", "1", "1/3", "0.25"]),
        "weights": rng.choice(["zeros", "random", "xavier", [number() for _ in range(inputs)]]),
        rng.choice(["bias", "threshold"]): number(),
        "learn_bias": rng.random() < 0.8,
        "labels": rng.choice([[0, 1], [-1, 1]]),
        "at_zero": rng.choice(["positive", "negative", "mistake"]),
        "update": rng.choice(["error", "sign"]),
        "order": rng.choice(["listed", "shuffled", "restart", [rng.randint(1, rows) for _ in range(5)]]),
        "arithmetic": rng.choice(["exact", "float"]),
        "notation": rng.choice(["terms", "vector"]),
        "max_epochs": 6,
        "seed": seed,
    }
    if rng.random() < 0.5:  # separable, so that there are long runs of right rows
        for row in keys["table"]:
            row[inputs:] = [int(Fraction(row[0]) > 0)] * outputs
    return keys | fixed


class Screen:
    """The real app, without a terminal. Each call returns once the app has nothing more to do."""

    running: ClassVar[list] = []

    def __init__(self, opened, size=(80, 24), look=None, pick=False, files=None):
        session = Session(bundled(opened) if isinstance(opened, str) else opened, files or Files())
        self.run(GateApp(session, look or Look(), pick=pick), size)

    def run(self, app, size):
        self.app, self.session, self.controls, self.navigation = (
            app,
            app.session,
            app.controls,
            app.controls.navigation,
        )
        self._runner, self._running = asyncio.Runner(), app.run_test(size=size, notifications=True)
        self._pilot = self._runner.run(self._running.__aenter__())
        self.running.append(self)
        self.settle()

    def close(self):
        self.running.remove(self)
        with self._runner:
            self._runner.run(self._running.__aexit__(None, None, None))

    @property
    def size(self):
        return self.app.size

    @property
    def has_quit(self):
        return self.app._exit

    def send(self, *messages, finish=True):
        """Posts them all at once, as keys that are typed ahead arrive."""

        async def post():
            for message in messages:
                self.app.post_message(message)

        self._runner.run(post())
        return self.settle(finish)

    def settle(self, finish=True):
        """With `finish`, it waits for any long move and any analysis too."""
        self._runner.run(self._settled(finish))
        if self.app._exception:
            raise self.app._exception
        return self

    async def _settled(self, finish):
        app, quiet = self.app, 0
        async with asyncio.timeout(20):
            while quiet < 4 and not app._exit and not app._exception:
                nodes = [
                    app,
                    *(node for screen in app.screen_stack for node in screen.walk_children(with_self=True)),
                ]
                is_working = finish and (app.session.is_busy or app._awaiting)
                is_busy = app._publishing or app._is_waiting or app._batch_count or app._resize_event
                if is_working or is_busy or any(node.message_queue_size for node in nodes):
                    quiet = 0
                elif not self._paint():
                    quiet += 1
                await asyncio.sleep(0.001 if is_working else 0)

    def _paint(self):
        """Does at once what the next frame would. Returns whether there was anything to do."""
        top = self.app.screen
        due = [
            each
            for each in self.app.screen_stack[1:]
            if each.is_current
            and (
                each._layout_required
                or each._dirty_widgets
                or each._callbacks
                or (each is top and each._repaint_required)
            )
        ]
        for screen in due:
            screen._on_timer_update()
        return bool(due)

    def resize(self, width, height):
        self.app._driver._size = size = Size(width, height)
        return self.send(events.Resize(size, size))

    def press(self, *keys, finish=True):
        for key in " ".join(keys).split():
            name, _, times = key.rpartition("*")
            for _ in range(int(times) if name and times else 1):
                self.send(key_event(name if name and times else key), finish=finish)
        return self

    def type(self, text):
        return self.send(*map(key_event, text)).press("enter")

    def zoom(self, view):
        """Fills the page with one view, as the command list does."""
        assert any(view in page.views for page in self.navigation.pages)
        self.navigation.show(view, zoomed=True)
        return self.send(key_event("f12"))

    def choose_setting(self, label):
        self.press("s")
        return self.click(label)

    def find(self, words):
        """Returns the column and row where they first appear."""
        row, line = next((row, line) for row, line in enumerate(self.text.split("\n")) if words in line)
        return cell_len(line[: line.index(words)]), row

    def drag(self, *cells, finish=True):
        """Presses at the first cell, moves through the others, and lets go."""
        kinds = [events.MouseDown, *[events.MouseMove] * (len(cells) - 1), events.MouseUp]
        for kind, (x, y) in zip(kinds, (*cells, cells[-1]), strict=True):
            self.send(kind(None, x, y, 0, 0, 1, False, False, False), finish=finish)
        return self

    def click(self, where, right=0, down=0):
        x, y = self.find(where) if isinstance(where, str) else where
        return self.drag((x + right, y + down))

    def wheel(self, where, times=1):
        x, y = self.find(where)
        kind = events.MouseScrollDown if times > 0 else events.MouseScrollUp
        return self.send(*(kind(None, x, y, 0, 0, 0, False, False, False) for _ in range(abs(times))))

    @property
    def strips(self):
        async def rendered():
            screens = self.app._background_screens
            update = self.app.screen._compositor.render_update(full=True, screen_stack=screens)
            return [Strip.join(line) for line in update.strips]

        strips = self._runner.run(rendered())
        for widget in self.widgets:
            if widget.fault and not self.expects_faults:
                raise widget.fault
        return strips

    expects_faults = False

    @property
    def widgets(self):
        return [
            widget for screen in self.app.screen_stack if screen.is_current for widget in screen.query(Lines)
        ]

    @property
    def text(self):
        return "\n".join(strip.text.rstrip() for strip in self.strips)

    def panel(self, title):
        self.strips  # noqa: B018
        texts = ("\n".join(map(text_of, each.lines)) for each in self.widgets if each.lines)
        return next(text for text in texts if title in text.splitlines()[0])

    @property
    def banner(self):
        """The words of the open dialog's note, or else of the messages under the panels."""
        if self.app.screen.is_modal:
            return " ".join(str(each.content) for each in self.app.screen.query(Static)).strip()
        self.strips  # noqa: B018
        text = " ".join(map(text_of, self.app.screen.query_one("#messages").lines))
        text = re.sub(
            r"^ (Steps )?[×·_│X.|]+ |(steps: )?[×X] mistake  [·.] right( +A row on the edge.*)?", "", text
        )
        return " ".join(text.split())

    @property
    def keys(self):
        return self.text.split("\n")[-1]

    def visit_every_view(self):
        """Yields the screen on each page, and then zoomed in on each of that page's panels."""
        for _ in self.navigation.stops:
            yield self.text
            if not (self.navigation.lone_view or self.session.practice):
                for _ in self.navigation.page.views:
                    yield self.press("z").text
                self.press("z")
            self.press("tab")


def key_event(name):
    character = " " if name == "space" else name if len(name) == 1 else None
    return events.Key(_character_to_key(character) if character else name, character)


ROOT = Path(__file__).parents[1]


PAGES = [*sorted(ROOT.glob("README*.md")), *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    return [
        block
        for page in PAGES
        for block in re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)
    ]
