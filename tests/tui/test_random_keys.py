"""Random keys, clicks and sizes, on every bundled scenario and lesson, and so on every page, editor and rule."""

import random
import re

import pytest
from checks import assert_panels_fill_the_screen
from helpers import Screen

from gate_tui.i18n import speak
from gate_tui.scenario.bundled import bundled, later_lessons
from gate_tui.text.theme import Look

KEYS = [
    *"eEnfrRgpsovxy?+-0123/.,atttTzz:muwild<cbhN？１。",
    *"space space left right up down tab tab enter enter backspace escape".split(),  # noqa: SIM905
]
NAMES = [*bundled(), *later_lessons()]
WAYS = [("zh", Look()), ("en", Look(ascii=True)), ("en", Look())]
QUICK = ("or", "and", "playground")


@pytest.mark.parametrize(
    "name", [name if name in QUICK else pytest.param(name, marks=pytest.mark.slow) for name in NAMES]
)
def test_random_keys_and_sizes_do_no_harm(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng, (code, look) = random.Random(name), WAYS[NAMES.index(name) % len(WAYS)]
    speak(code)
    screen = Screen(name, look=look)
    for _ in range(300 if name in QUICK else 100):
        if rng.random() < 0.05:
            screen.resize(
                rng.choice([1, 30, 45, 60, 78, 80, 100, 160]), rng.choice([1, 10, 15, 22, 24, 32, 50])
            )
        cells = [
            (rng.randrange(screen.size.width), rng.randrange(screen.size.height))
            for _ in range(rng.choice([1, 3]))
        ]
        if rng.random() < 0.15:
            screen.drag(*cells, finish=False)
        else:
            screen.press(rng.choice(KEYS), finish=False)
        if screen.has_quit:
            return
        top = screen.text.split("\n")[0]
        assert_panels_fill_the_screen(screen)
        assert screen.size.width < 30 or screen.app.screen.is_modal or re.search(r"step \d|\d+ 步", top)
        assert not look.ascii or screen.text.isascii()
