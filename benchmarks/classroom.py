"""What a class costs its server, with the teacher's view open. The students run on the same machine, over loopback.

uv run python benchmarks/classroom.py [SEATS...]
"""

import asyncio
import random
import signal
import statistics
import sys
import tempfile
import time
from contextlib import asynccontextmanager

import psutil
from school import Student, Teacher, until

SIZES = ((80, 24), (120, 40))
SCENARIO = ("xor",)  # which never ends, and redraws the plot on nearly every key
KEYS, PERIOD = 30, 0.5
FOLLOWERS, PRESENTED_STEPS = 60, 20
STALLED_AMONG, RETURNS, RETURNING = 30, 500, 10


async def seated(server, number, size, code=None):
    student = await Student.join(server, f"student{number}", size, code=code)
    await until(lambda: b"Return code" in student.output)
    return student


@asynccontextmanager
async def a_class(seats, size):
    with tempfile.TemporaryDirectory() as folder, Teacher(folder, *SCENARIO, "--seats", "500") as server:
        started = time.perf_counter()
        students = await asyncio.gather(*(seated(server, number, size) for number in range(seats)))
        server.joined_in = time.perf_counter() - started
        await asyncio.sleep(2)
        yield server, students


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


async def typing(students):
    """The median and the 95th percentile of a key, in milliseconds."""
    taken = sorted(1000 * seconds for keys in await asyncio.gather(*map(typed, students)) for seconds in keys)
    return statistics.median(taken), taken[int(0.95 * len(taken))]


async def lesson(seats, size):
    async with a_class(seats, size) as (server, students):
        median, p95 = await typing(students)
        pss = statistics.mean(seat.memory_full_info().pss for seat in server.seats) / 2**20
        print(
            f"| {size[0]}×{size[1]} | {seats} | {server.joined_in:.1f} s | {median:.0f} ms | {p95:.0f} ms "
            f"| {pss:.1f} MB |",
            flush=True,
        )


async def reaching_all(teacher, key, students, pause=1):
    """Milliseconds from the teacher's key to the last byte on the slowest seat."""
    sent = time.perf_counter()
    teacher.send(key)
    await asyncio.sleep(pause)
    await until(lambda: all(sent < student.heard_at < time.perf_counter() - 0.3 for student in students))
    return 1000 * (max(student.heard_at for student in students) - sent)


async def presenting(size):
    async with a_class(FOLLOWERS, size) as (teacher, students):
        first = await reaching_all(teacher, "p", students, 3)
        steps = [await reaching_all(teacher, " ", students) for _ in range(PRESENTED_STEPS)]
        pss = statistics.mean(seat.memory_full_info().pss for seat in teacher.seats) / 2**20
        print(
            f"| {size[0]}×{size[1]} | {first:,.0f} ms | {statistics.median(steps):.0f} ms | {max(steps):.0f} ms "
            f"| {pss:.1f} MB |",
            flush=True,
        )


async def stalling():
    """One student's link takes nothing, and another's process is frozen."""
    async with a_class(STALLED_AMONG, SIZES[0]) as (teacher, students):

        async def measured():
            _, p95 = await typing(students)
            await reaching_all(teacher, "p", students, 3)
            step = statistics.median([await reaching_all(teacher, " ", students) for _ in range(10)])
            await reaching_all(teacher, "qo", students, 2)
            return f"a key's p95 is {p95:.0f} ms and a presented step takes {step:.0f} ms"

        before, others = await measured(), set(teacher.seats)
        await seated(teacher, "frozen", SIZES[1])
        (frozen,) = set(teacher.seats) - others
        frozen.send_signal(signal.SIGSTOP)
        stalled = await seated(teacher, "stalled", SIZES[1])
        stalled.channel.pause_reading()
        for _ in range(600):  # enough pages to fill every buffer on the way
            stalled.send("\t")
            await asyncio.sleep(0.05)
        print(f"\nWith {STALLED_AMONG} seats, {before}. With two more that are stalled, {await measured()}.")


async def returning():
    async with a_class(RETURNING, SIZES[0]) as (server, students):
        codes = [student.return_code for student in students]

        async def returns(times):
            """Every other link is left hanging, for the next to replace."""
            for turn in range(times // RETURNING):
                for student in students:
                    student.send(" ")
                await asyncio.sleep(0.2)
                for student in students[turn % 2 :: 2]:
                    student.connection.abort()
                students[:] = await asyncio.gather(*(seated(server, 0, SIZES[0], code) for code in codes))
            await asyncio.sleep(7)  # until the last links that were replaced are closed
            await server.shows(f"{RETURNING} connected")
            own = psutil.Process(server.process.pid)
            lasting = [own, *own.children()]
            files, size = (
                sum(each.num_fds() for each in lasting),
                sum(each.memory_info().rss for each in lasting),
            )
            return f"{len(server.family) + 1} processes, {files} open files and {size / 2**20:.1f} MB outside the seats"

        print(
            f"\nAfter 100 drops and returns: {await returns(100)}. After {RETURNS} more: {await returns(RETURNS)}."
        )


async def main():
    print("| window | seats | all have a screen | key, median | key, p95 | PSS a seat |\n" + "|---" * 6 + "|")
    for size in SIZES:
        for seats in map(int, sys.argv[1:] or (45, 60, 75, 100)):
            await lesson(seats, size)
    if sys.argv[1:]:
        return
    print(
        f"\n| {FOLLOWERS} followers | to begin | a step, median | slowest | PSS a seat |\n" + "|---" * 5 + "|"
    )
    for size in SIZES:
        await presenting(size)
    await stalling()
    await returning()


if __name__ == "__main__":
    asyncio.run(main())
