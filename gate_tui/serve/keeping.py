"""Saves the scores and the class's file as they change, so that both outlast a power cut."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from gate_tui.errors import ScenarioError
from gate_tui.serve.class_file import ClassFile, encoded
from gate_tui.serve.register import Register
from gate_tui.serve.scores import Scores

_SAVING_SECONDS = 1


class Keeper:
    def __init__(self, register: Register, class_file: ClassFile) -> None:
        self._register, self._class_file, self._scores = register, class_file, Scores(register)
        # On one thread, so that a slow disk holds up no key, and saves keep their order.
        self._writer = ThreadPoolExecutor(1)

    async def keep_saving(self) -> None:
        await asyncio.gather(
            self._keep(self.save_scores, lambda: self._register.score_changes),
            self._keep(self._save_class, lambda: self._register.changes),
        )

    async def save_scores(self) -> Path:
        return await asyncio.wrap_future(self._writer.submit(self._scores.save, self._scores.text))

    async def finish(self) -> list[str]:
        """Saves both for the last time. Returns what to tell the teacher."""
        if not self._register.changes:
            return []
        lines = []
        try:
            await self._save_class()
        except ScenarioError as error:
            lines.append(f"{error.place}: {error.cause}. The students' return codes will not work again.")
        if any(member.report.has_score for member in self._register.of_this_class):
            try:
                lines.append(f"The scores are in {await self.save_scores()}.")
            except ScenarioError as error:
                lines.append(f"{error}\nHere are the scores:\n{self._scores.text}")
        return lines

    async def _save_class(self) -> None:
        content = encoded(member.record for member in self._register.members.values())
        await asyncio.wrap_future(self._writer.submit(self._class_file.write, content))

    async def _keep(self, save: Callable[[], Awaitable[object]], count_changes: Callable[[], int]) -> None:
        """A save that fails is tried again and again, but its cause is told once."""
        saved, told = 0, ""
        while True:
            await asyncio.sleep(_SAVING_SECONDS)
            if (changes := count_changes()) == saved:
                continue
            try:
                await save()
                saved, told = changes, ""
            except ScenarioError as error:
                if error.cause != told:
                    self._register.log(str(error))
                told = error.cause
