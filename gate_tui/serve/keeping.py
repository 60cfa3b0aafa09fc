"""Saves the scores and the class's file as they change, so that both outlast a power cut."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from gate_tui.errors import ScenarioError
from gate_tui.serve.class_file import ClassFile, encoded
from gate_tui.serve.register import Register
from gate_tui.serve.scores import Scores

_SAVING_SECONDS = 1


class Keeper:
    def __init__(self, register: Register, class_file: ClassFile) -> None:
        self._register, self._class_file, self._scores = register, class_file, Scores(register)
        self._writer = ThreadPoolExecutor(
            1
        )  # so that a slow disk holds up no key, and saves keep their order
        self._saved = {"class": 0, "scores": 0}
        self._told: dict[str, str] = {}

    async def keep_saving(self) -> None:
        while True:
            await asyncio.sleep(_SAVING_SECONDS)
            await self._save_changes("scores", self._register.score_changes, self._scores_writer)
            await self._save_changes("class", self._register.changes, self._class_writer)

    async def save_scores(self) -> Path:
        return await asyncio.wrap_future(self._writer.submit(self._scores_writer()))

    async def finish(self) -> list[str]:
        """Saves both for the last time. Returns what to tell the teacher."""
        lines = []
        if self._register.changes:
            try:
                await asyncio.wrap_future(self._writer.submit(self._class_writer()))
            except ScenarioError as error:
                lines.append(f"{error.place}: {error.cause}. The students' return codes will not work again.")
        if self._register.changes and any(member.report.has_score for member in self._register.of_this_class):
            try:
                lines.append(f"The scores are in {await self.save_scores()}.")
            except ScenarioError as error:
                lines.append(f"{error}\nHere are the scores:\n{self._scores.text}")
        return lines

    def _scores_writer(self) -> Callable[[], Path]:
        return partial(self._scores.save, self._scores.text)

    def _class_writer(self) -> Callable[[], None]:
        return partial(
            self._class_file.write, encoded(each.record for each in self._register.members.values())
        )

    async def _save_changes(
        self, what: str, changes: int, writer: Callable[[], Callable[[], object]]
    ) -> None:
        if changes == self._saved[what]:
            return
        try:
            await asyncio.wrap_future(self._writer.submit(writer()))
            self._saved[what], self._told[what] = changes, ""
        except ScenarioError as error:
            if error.cause != self._told.get(what):  # it is tried again and again, but said once
                self._register.log(str(error))
            self._told[what] = error.cause
