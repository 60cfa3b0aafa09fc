"""Records docs/demo.gif from the real app, in a pseudo-terminal.

uv run --group docs python docs/record_demo.py

It needs the font DejaVu Sans Mono.
"""

import sys
from functools import cache
from pathlib import Path
from unicodedata import east_asian_width

from PIL import Image, ImageDraw, ImageFont

sys.path.insert(0, str(Path(__file__).parents[1] / "benchmarks"))
from terminal import GATE_TUI, Terminal

CELL = (10, 20)
PAPER, INK = "161616", "dddddd"
# What is typed, and for how many seconds the screen then shows.
SCRIPT = [
    ("", 1.5),
    *[(" ", 0.9)] * 6,
    (" ", 3),
    *[(" ", 0.7)] * 2,
    ("f", 2),
    ("oxor\r", 1),
    ("fa", 3),
    ("2f", 1.2),
    *[(key, 1.2) for key in "121"],
    ("oxor-mlp\r", 0.3),
    *[("eeeee", 0.3)] * 12,
    ("f", 2.5),
]


@cache
def font(bold):
    return ImageFont.truetype("DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf", 17)


@cache
def wide_font():
    return ImageFont.truetype("wqy-microhei.ttc", 18)


def picture(screen):
    width, height = CELL
    image = Image.new("RGB", (screen.columns * width, screen.lines * height))
    pen = ImageDraw.Draw(image)
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell, x, y = screen.buffer[row][column], column * width, row * height
            if not cell.data:  # the second half of a wide character
                continue
            wide = east_asian_width(cell.data[0]) in "WF"
            ink, paper = (
                f"#{usual if name == 'default' else name}"
                for name, usual in ((cell.fg, INK), (cell.bg, PAPER))
            )
            pen.rectangle((x, y, x + width * (1 + wide) - 1, y + height - 1), paper)
            if cell.data in ("▀", "▄"):  # a terminal fills these exactly, which the font does not
                top = y if cell.data == "▀" else y + height // 2
                pen.rectangle((x, top, x + width - 1, top + height // 2 - 1), ink)
            elif wide:
                pen.text((x + width, y + height // 2), cell.data, ink, wide_font(), anchor="mm")
            else:
                pen.text((x, y), cell.data, ink, font(cell.bold))
    return image


def press(terminal, keys):
    for key in keys:
        terminal.send(key)
        terminal.drain(0.25)


def main():
    frames = []
    with Terminal([*GATE_TUI, "or", "--theme", "dark"]) as terminal:
        terminal.wait_for("q quit")
        for keys, _ in SCRIPT:
            if keys.startswith("o") and terminal.text.startswith(" *"):
                keys += "y"  # leaves the edited run unsaved
            press(terminal, keys)
            frames.append(picture(terminal.screen))
    # One palette for all the frames lets each store only what changed.
    sheet = Image.new("RGB", (frames[0].width, frames[0].height * len(frames)))
    for index, frame in enumerate(frames):
        sheet.paste(frame, (0, index * frame.height))
    palette = sheet.quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [round(seconds * 1000) for _, seconds in SCRIPT]
    first.save(
        Path(__file__).with_name("demo.gif"), save_all=True, append_images=rest, duration=durations, loop=0
    )


if __name__ == "__main__":
    main()
