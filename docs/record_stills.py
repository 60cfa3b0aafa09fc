"""Records the pictures in first-lesson.md and README.zh.md from the real app, in a pseudo-terminal.

uv run --group docs python docs/record_stills.py

It needs the fonts DejaVu Sans Mono and WenQuanYi Micro Hei.
"""

from pathlib import Path

from record_demo import GATE_TUI, Terminal, picture, press

# Each picture's arguments, and what is typed before it is taken.
STILLS = {
    "first-lesson-step.png": (["or"], "v" + " " * 9),
    "first-lesson-or.png": (["or"], "f"),
    "first-lesson-xor.png": (["xor"], "fa"),
    "first-lesson-practice.png": (["or", "--practice"], "0\r1\r0 0 0.1\r"),
    "screen-zh.png": (["or", "--lang", "zh"], " " * 9),
}


def main():
    for name, (arguments, keys) in STILLS.items():
        with Terminal([*GATE_TUI, *arguments, "--theme", "dark"]) as terminal:
            terminal.wait_for("y_pred")
            terminal.drain(0.5)
            press(terminal, keys)
            picture(terminal.screen).save(Path(__file__).with_name(name), optimize=True)


if __name__ == "__main__":
    main()
