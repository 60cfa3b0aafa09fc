"""Records docs/classroom.png from a real server on loopback, with scripted seats.

uv run --group docs python docs/record_classroom.py
"""

import asyncio
import sys
import tempfile
from pathlib import Path

from record_demo import picture

sys.path.insert(0, str(Path(__file__).parents[1] / "benchmarks"))
from school import Student, Teacher

SOLVES_THE_FIRST = "\r\r\r0.5\r"
# What each seat types, from the home screen.
SEATS = [
    SOLVES_THE_FIRST,
    f"{SOLVES_THE_FIRST}N\r",
    "\r\r\r1\r\r2\r\r3\r",
    "or gate\r     ",
    f"{SOLVES_THE_FIRST}N\r!",
    "or gate\rm0\r0\r1\r0 0 0.1\r",
    "\r\r",
    SOLVES_THE_FIRST,
]


async def main():
    with tempfile.TemporaryDirectory() as folder, Teacher(folder, "tour", "or") as teacher:
        for letter, keys in zip("abcdefgh", SEATS, strict=True):
            student = await Student.join(teacher, f"student-{letter}")
            await student.wait_for("Return code")
            student.send(keys)
        await asyncio.sleep(2)
        teacher.send("down")
        await teacher.shows("r return code")
        picture(teacher.screen).save(Path(__file__).with_name("classroom.png"), optimize=True)


if __name__ == "__main__":
    asyncio.run(main())
