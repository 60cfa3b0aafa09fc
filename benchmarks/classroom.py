"""What a class costs its server. The students run on the same machine, over loopback.

uv run python benchmarks/classroom.py [SEATS...]
"""

import asyncio
import random
import statistics
import sys
import tempfile
import time

import psutil
from keys import first_screen
from school import Server, Student, until
from terminal import GATE_TUI, Terminal

SIZE = (120, 40)
SCENARIO = ("xor",)  # which never ends, and redraws the plot on nearly every key
KEYS, PERIOD = 30, 0.5
JOINS = 500


async def seated(server, number):
    student = await Student.join(server, f"student{number}", SIZE)
    await until(lambda: b"step 0" in student.output)
    return student


async def typed(student):
    """Seconds from each key to the last byte that it drew."""
    await asyncio.sleep(random.uniform(0, PERIOD))
    taken = []
    for _ in range(KEYS):
        sent = time.perf_counter()
        student.send(" ")
        await asyncio.sleep(PERIOD)
        await until(lambda sent=sent: student.heard_at > sent)
        taken.append(student.heard_at - sent)
    return taken


async def lesson(server, seats, fresh):
    started = time.perf_counter()
    students = await asyncio.gather(*(seated(server, number) for number in range(seats)))
    joined = time.perf_counter() - started
    await asyncio.sleep(1)
    taken = sorted(seconds for keys in await asyncio.gather(*map(typed, students)) for seconds in keys)
    pss = statistics.mean(seat.memory_full_info().pss for seat in server.seats) / 2**20
    print(
        f"| {seats} | {joined:.1f} s | {statistics.median(taken) * 1000:.0f} ms "
        f"| {taken[int(0.95 * len(taken))] * 1000:.0f} ms | {pss:.1f} MB ({pss / fresh:.2f}×) |",
        flush=True,
    )
    for student in students:
        student.connection.abort()
    await until(lambda: not server.seats)


async def churn(server):
    async def visits(joins):
        for _ in range(joins // 10):
            for student in await asyncio.gather(*(seated(server, number) for number in range(10))):
                student.connection.abort()
        await until(lambda: not server.seats)
        await asyncio.sleep(1)
        processes = [psutil.Process(server.process.pid), *server.family]
        megabytes = sum(process.memory_info().rss for process in processes) / 2**20
        return f"{len(processes)} processes, {sum(p.num_fds() for p in processes)} open files, {megabytes:.1f} MB"

    print(f"\nAfter 100 joins and drops: {await visits(100)}. After {JOINS} more: {await visits(JOINS)}.")


def fresh_process():
    with Terminal([*GATE_TUI, *SCENARIO], SIZE) as terminal:
        first_screen(terminal)
        return psutil.Process(terminal.process.pid).memory_full_info().pss / 2**20


async def main():
    fresh = fresh_process()
    print(f"A fresh process: {fresh:.0f} MB (PSS)\n")
    print("| seats | all have a screen | key, median | key, p95 | PSS a seat |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, Server(folder, *SCENARIO, "--seats", "500") as server:
        for seats in map(int, sys.argv[1:] or (30, 45, 60, 75, 90)):
            await lesson(server, seats, fresh)
        if not sys.argv[1:]:
            await churn(server)


if __name__ == "__main__":
    asyncio.run(main())
