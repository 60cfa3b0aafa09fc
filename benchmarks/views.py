"""A key on every page of every model, on large data, and while long work runs.

uv run python benchmarks/views.py [SCENARIO...]
"""

import re
import statistics
import sys
import tempfile
import time

import psutil
from datasets import points, written
from keys import FLOOR, first_screen, timed_key
from processes import compile_as_installed
from terminal import GATE_TUI, Terminal

from gate_tui.session.files import Files
from gate_tui.session.session import Session
from gate_tui.tui.navigation import Navigation

SCENARIOS = (
    "xor",
    "full-adder",
    "xor-circuit",
    "iris",
    "iris-overlap",
    "adaline",
    "adatron",
    "dual",
    "averaged",
    "multiclass",
    "logistic",
    "iris-all",
    "xor-mlp",
    "digits",
)
KEYS = 12
# A scenario, the keys that get there, and the keys that are timed
TASKS = {
    "nudging a weight in a lesson": ("tour/line", ["enter"], ["right"] * 6 + ["left"] * 6),
    "nudging a weight in a circuit": ("playground", [], ["right"] * 6 + ["left"] * 6),
    "rewiring a full adder's gate": ("full-adder-circuit", "ft", " " * KEYS),
    "stepping beside weight space": ("and", "a", " " * KEYS),
    "stepping beside the update": ("and", "ad", " " * KEYS),
    "stepping beside the theorem": ("and", "add", " " * KEYS),
}


def pressed(terminal, keys):
    return sorted(timed_key(terminal, key)[0] for key in keys)


def floor():
    with Terminal(FLOOR) as terminal:
        first_screen(terminal)
        return statistics.median(pressed(terminal, " " * 40))


def each_page(name):
    """Each in a fresh process, at 80×24."""
    for tabs, page in enumerate(Navigation(Session(Files().open(name), Files())).pages):
        if page.name in ("edit", "build", "practise"):  # where space does not step
            continue
        with Terminal([*GATE_TUI, name]) as terminal:
            first_screen(terminal)
            pressed(terminal, "\t" * tabs)
            terminal.drain(0.3)
            yield page.name, pressed(terminal, " " * KEYS)


def views(names):
    print("| scenario | pages | median key | on the slowest page | p95 |\n|---|---|---|---|---|")
    for name in names:
        least, timed = floor(), dict(each_page(name))
        ratios = {page: statistics.median(seconds) / least for page, seconds in timed.items()}
        every, worst = (
            sorted(taken for seconds in timed.values() for taken in seconds),
            max(ratios, key=ratios.get),
        )
        print(
            f"| {name} | {len(timed)} | {statistics.median(every) / least:.1f}× | {ratios[worst]:.1f}× ({worst}) "
            f"| {every[int(0.95 * len(every))] * 1000:.0f} ms |",
            flush=True,
        )


def tasks():
    print("\n| work | median key | slowest |\n|---|---|---|")
    for what, (name, opening, keys) in TASKS.items():
        least = floor()
        with (
            tempfile.TemporaryDirectory() as state,
            Terminal([*GATE_TUI, name], env={"XDG_STATE_HOME": state}) as terminal,
        ):
            first_screen(terminal)
            pressed(terminal, opening)
            terminal.drain(1)
            seconds = pressed(terminal, keys)
        print(
            f"| {what} | {statistics.median(seconds) / least:.1f}× | {seconds[-1] * 1000:.0f} ms |",
            flush=True,
        )


def corners(terminal):
    return re.sub(r"[\d,─ ]", "", terminal.screen.display[1])


def next_panel(terminal):
    """Seconds until z has put another panel at the top left."""
    time.sleep(0.07)
    terminal.drain(0)
    before, sent = corners(terminal), time.perf_counter()
    terminal.send("z")
    while True:
        assert terminal.read(30)
        seconds = time.perf_counter() - sent
        if corners(terminal) != before:
            return seconds


def large(path):
    def say(what, seconds):
        print(
            f"| {what} | {statistics.median(seconds) * 1000:.0f} ms | {max(seconds) * 1000:.0f} ms |",
            flush=True,
        )

    print("\n| on 100,000 noisy rows of 20 inputs | median | slowest |\n|---|---|---|")
    command = [*GATE_TUI, path, "--set=max_epochs=100000"]
    with Terminal(command) as terminal:
        first_screen(terminal)
        say("space", pressed(terminal, " " * 40))
        say("z, then space, through the first page's panels", pressed(terminal, "z " * 8))
    with Terminal(command) as terminal:
        first_screen(terminal)
        terminal.send("g1000000\r")
        terminal.wait_for("step 1,?000,?000\\s*\n", 120)
        terminal.drain(0.5)
        jumps, backs = [], []
        for step in range(951_237, 0, -79_001):
            pressed(terminal, f"g{step}")
            jumps += pressed(terminal, ["enter"])
            assert re.search(f"step ({step:,}|{step})\\s*\n", terminal.text)
            backs += pressed(terminal, ["left"] * 3)
        say("go to one of 1,000,000 steps", jumps)
        say("back", backs)
    for what, keys in {"finish": "f", "analysis": "a", "compare": "cRf"}.items():
        with Terminal(command) as terminal:
            first_screen(terminal)
            terminal.send(keys)
            say(f"z, during {what}", [next_panel(terminal) for _ in range(8)])


def long_run(seconds=20):
    with Terminal([*GATE_TUI, "xor", "--set=order=shuffled", "--set=max_epochs=1000000"]) as terminal:
        first_screen(terminal)
        terminal.send("f")
        sizes = []
        for _ in range(3):
            deadline = time.monotonic() + seconds
            while time.monotonic() < deadline:
                terminal.read(0.1)
            sizes.append(f"{psutil.Process(terminal.process.pid).memory_info().rss / 2**20:.0f}")
        step = re.search(r"step ([\d,]+)", terminal.text)[1]
        print(f"\nMemory each {seconds} s of a run that reached step {step}: {', '.join(sizes)} MB")


def main():
    compile_as_installed()
    views(sys.argv[1:] or SCENARIOS)
    if not sys.argv[1:]:
        tasks()
        with tempfile.TemporaryDirectory() as folder:
            large(written(folder, *points(100_000, 20, 0.1)))
        long_run()


if __name__ == "__main__":
    main()
