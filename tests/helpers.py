import json
import random
import re
from fractions import Fraction
from pathlib import Path

import psutil
from click.testing import CliRunner
from textual.geometry import Size

from gate_tui.analysis.insight import at_once
from gate_tui.cli.commands import commands
from gate_tui.data.origin import Origin
from gate_tui.export.json_data import training_data
from gate_tui.scenario.load import load
from gate_tui.scenario.overrides import assignments
from gate_tui.session.files import Files
from gate_tui.session.session import Session
from gate_tui.text.lines import padded, text_of
from gate_tui.text.theme import Look
from gate_tui.training.timeline import Timeline
from gate_tui.tui.controls import Controls
from gate_tui.tui.screen import panels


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
    """The app's keys and screen, without a terminal."""

    def __init__(self, opened, size=(80, 24), look=None, pick=False):
        self.session = Session(bundled(opened) if isinstance(opened, str) else opened, Files())
        self.controls = Controls(self.session, pick)
        self.look = look or Look()
        self.resize(*size)

    def resize(self, width, height):
        self.size = Size(width, height)
        self.controls.terminal = self.size

    def press(self, *keys):
        for key in " ".join(keys).split():
            name, _, times = key.rpartition("*")
            for _ in range(int(times) if name and times else 1):
                self.controls.press(name if name and times else key)
                while self.session.is_busy:
                    self.session.work(1)
        return self

    def type(self, text):
        for character in text:
            self.controls.press("space" if character == " " else character)
        return self.press("enter")

    @property
    def panels(self):
        return dict(
            panels(
                self.session.snapshot(with_proof=self.controls.page == "proof", ask=at_once),
                self.controls,
                self.look,
            )
        )

    @property
    def text(self):
        rows = [""] * self.size.height
        for area, lines in sorted(self.panels.items()):
            for row, line in enumerate([*lines, *[()] * area.height][: area.height]):
                rows[area.y + row] += text_of(padded(line, area.width, self.look))
        return "\n".join(row.rstrip() for row in rows)

    def panel(self, title):
        texts = ("\n".join(map(text_of, lines)) for lines in self.panels.values() if lines)
        return next(text for text in texts if title in text.splitlines()[0])

    @property
    def banner(self):
        return " ".join(" ".join(self.text.split("\n")[self.controls.size.height - 3 : -1]).split())


ROOT = Path(__file__).parents[1]


PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    return [
        block
        for page in PAGES
        for block in re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)
    ]
