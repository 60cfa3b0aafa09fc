"""Whole screens, with their colours. After a wanted change, run with UPDATE_SNAPSHOTS=1 and look at the difference."""

import os
from pathlib import Path

import pytest
from helpers import Screen

from gate_tui.text.theme import Look

CASES = {
    "train": ("or", "space*7", Look(background="dark")),
    "train-ascii": ("xor", "space*6", Look(ascii=True, colours=0)),
    "circuit": ("xor-circuit", "f 1", Look(background="light")),
    "iris": ("iris", "n*8", Look(background="dark")),
    "practice": ("or", "space*6 m 0 . 1 enter", Look(colours=8)),
    "home": ("or", "o down*4", Look(background="dark")),
    "lesson": ("tour/line", "enter h down right", Look(background="dark")),
    "build": ("playground", "a space down space g enter n down*2 space left*6", Look(background="dark")),
    "why": ("and", "space*12 a", Look(background="dark")),
}


def coloured(screen):
    """Returns the text, then a letter for each cell's style, then what the letters stand for."""
    letters, rows = {"none": " "}, []
    for strip in screen.strips:
        styles = ((str(segment.style or "none"), segment.cell_length) for segment in strip)
        rows.append(
            "".join(
                letters.setdefault(style, chr(96 + len(letters))) * cells for style, cells in styles
            ).rstrip()
        )
    return "\n".join(
        [
            screen.text,
            "",
            *rows,
            "",
            *(f"{letter} {style}" for style, letter in list(letters.items())[1:]),
            "",
        ]
    )


@pytest.mark.parametrize("case", CASES)
def test_the_screen_is_as_it_was(case, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name, keys, look = CASES[case]
    shown, path = (
        coloured(Screen(name, look=look).press(keys)),
        Path(__file__).with_name("snapshots") / f"{case}.txt",
    )
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(shown, encoding="utf-8")
    assert shown == path.read_text(encoding="utf-8")
