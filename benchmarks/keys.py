"""What a key costs in a real terminal, beside the floor app in the same run.

uv run python benchmarks/keys.py [SCENARIO...]
"""

import re
import statistics
import sys
import time
from pathlib import Path

import psutil
from processes import compile_as_installed
from terminal import GATE_TUI, Terminal

FLOOR = [sys.executable, str(Path(__file__).with_name("floor.py"))]
SIZES = ((80, 24), (120, 40))
SCENARIOS = ("or", "and", "xor", "three-inputs", "iris", "iris-standardized", "or --lang zh")
ROUNDS = 5
MOST_STEPS = 40
QUIET = 0.04


def first_screen(terminal):
    while not re.search("step 0|第 0 步".encode(), terminal.output):
        terminal.read(10)
    return (terminal.drain(0.2) or time.perf_counter() - 0.2) - terminal.started


def timed_key(terminal, key):
    """Seconds to the last byte, and the bytes."""
    before, sent = len(terminal.output), time.perf_counter()
    terminal.send(key)
    terminal.read(5)
    first = time.perf_counter()
    return (terminal.drain(QUIET) or first) - sent, len(terminal.output) - before


def one_run(command, size, steps=MOST_STEPS, setup=""):
    """A fresh process, so that no step is drawn from a cache. Stops where the run converges."""
    with Terminal(command, size, background="1e/1e/1e") as terminal:
        start = first_screen(terminal)
        for key in setup:
            timed_key(terminal, key)
        keys = []
        while len(keys) < steps and not re.search("Converged|已收敛".encode(), terminal.output):
            keys.append(timed_key(terminal, " "))
        return start, keys, psutil.Process(terminal.process.pid).memory_info().rss / 2**20


def summary(runs):
    seconds = sorted(taken for _, keys, _ in runs for taken, _ in keys)
    return {
        "start": statistics.median(start for start, _, _ in runs),
        "p50": statistics.median(seconds),
        "p95": seconds[int(0.95 * len(seconds))],
        "bytes": statistics.mean(sent for _, keys, _ in runs for _, sent in keys),
        "rss": max(rss for _, _, rss in runs),
    }


def idle_share(seconds=10):
    with Terminal([*GATE_TUI, "or"]) as terminal:
        first_screen(terminal)
        timed_key(terminal, " ")
        process = psutil.Process(terminal.process.pid)
        before = sum(process.cpu_times()[:2])
        time.sleep(seconds)
        return (sum(process.cpu_times()[:2]) - before) / seconds


def held_key(presses=300, per_second=100):
    """Seconds from the last press to the last byte, and the step then shown."""
    with Terminal([*GATE_TUI, "xor"], (120, 40)) as terminal:
        first_screen(terminal)
        for _ in range(presses):
            terminal.send(" ")
            released = time.perf_counter()
            last = released
            while (left := released + 1 / per_second - time.perf_counter()) > 0:
                last = time.perf_counter() if terminal.read(left) else last
        return (terminal.drain(0.3) or last) - released, int(re.search(r"step (\d+)", terminal.text)[1])


def print_row(name, size, ours, floor):
    print(
        f"| {name} | {size[0]}×{size[1]} | {ours['p50'] * 1000:.1f} ms ({ours['p50'] / floor['p50']:.1f}×) "
        f"| {ours['p95'] * 1000:.1f} ms | {ours['bytes']:,.0f} "
        f"| {ours['start'] * 1000:.0f} ms ({ours['start'] / floor['start']:.1f}×) | {ours['rss']:.0f} MB |",
        flush=True,
    )


def main():
    compile_as_installed()
    commands = {"floor": FLOOR} | {name: [*GATE_TUI, *name.split()] for name in sys.argv[1:] or SCENARIOS}
    print(
        "| app | size | key, median | key, p95 | bytes a key | first screen | RSS |\n|---|---|---|---|---|---|---|"
    )
    for size in SIZES:
        rounds = [{name: one_run(command, size) for name, command in commands.items()} for _ in range(ROUNDS)]
        results = {name: summary([runs[name] for runs in rounds]) for name in commands}
        for name, result in results.items():
            print_row(name, size, result, results["floor"])
    if not sys.argv[1:]:
        print(f"\nIdle CPU: {idle_share():.2%}")
        lag, step = held_key()
        print(f"Space held for 300 presses at 100 a second: step {step}, {lag * 1000:.0f} ms after the last")


if __name__ == "__main__":
    main()
