"""The few bytes that are sent must leave the same screen as the whole frame would."""

import random

import pytest
from terminal import Emulator

from gate_tui.tui.cell_diff import CellDiff

WIDTH, HEIGHT = 40, 6
STYLES = ["", "", "1", "7", "1;7;31", "38;5;7", "48;5;24", "38;5;39;48;5;24", "1;38;5;16;48;5;203"]


def random_frame(rng):
    frame = ""
    for y in rng.sample(range(HEIGHT), rng.randint(1, HEIGHT)):
        for left, width in ((0, 16), (16, WIDTH - 16)):
            frame += f"\x1b[{y + 1};{left + 1}H"
            while width:
                text = rng.choice([" " * rng.randint(1, 20), "ab", "a b", "×", "▀"])[:width]
                text, cells = ("花", 2) if width > 1 and rng.random() < 0.1 else (text, len(text))
                style, width = rng.choice(STYLES), width - cells
                frame += f"\x1b[{style}m{text}\x1b[0m" if style else text
    return frame + "\x1b[1;1H"


def cells(emulator):
    rows = emulator.screen.buffer
    every = (rows[y][x] for y in range(HEIGHT) for x in range(WIDTH))
    return [
        (cell.data, cell.bg) if cell.data in " " and not cell.reverse else cell for cell in every if cell.data
    ]


@pytest.mark.parametrize("can_erase", [False, True])
@pytest.mark.parametrize("seed", range(15))
def test_the_changes_leave_the_same_screen(seed, can_erase):
    rng, diff = random.Random(seed), CellDiff(can_erase)
    whole, patched = Emulator((WIDTH, HEIGHT)), Emulator((WIDTH, HEIGHT))
    for _ in range(12):
        frame = random_frame(rng)
        whole.output += b"\x1b[?7l" + frame.encode()
        patched.output += b"\x1b[?7l" + diff.changes(frame).encode()
        assert cells(patched) == cells(whole)
        assert diff.changes(frame) == ""
