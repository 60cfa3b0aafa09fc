"""Who has joined the class, and how each is doing."""

import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from msgspec import Struct

from gate_tui.errors import ScenarioError, printable
from gate_tui.export.documents import UTF8_MARK, Name, Verbatim, csv_line
from gate_tui.session.files import Files

_LONGEST_NAME = 40


class Progress(Struct, frozen=True):
    scenario: str = ""
    step: int = 0
    asked: int = 0
    right: int = 0
    slips: dict[str, int] = {}


@dataclass
class Login:
    """Each has its own, whatever its name."""

    number: int
    name: str
    address: str
    disconnect: Callable[[str], None] | None  # given the reason; None once it has left
    joined: str = field(default_factory=lambda: time.strftime("%H:%M:%S"))
    progress: Progress = field(default_factory=Progress)

    def __str__(self) -> str:
        return f"seat {self.number} ({self.name}, from {self.address})"


class Register:
    def __init__(self) -> None:
        self.logins: dict[int, Login] = {}
        self.log: Callable[[str], object] = lambda event: None
        self._numbers = count(1)
        self._saved_as: Path | None = None

    @property
    def present(self) -> list[Login]:
        return [login for login in self.logins.values() if login.disconnect]

    @property
    def answers(self) -> int:
        return sum(login.progress.asked for login in self.logins.values())

    @property
    def commonest_slips(self) -> list[tuple[str, int]]:
        slips: Counter[str] = Counter()
        for login in self.logins.values():
            slips.update(login.progress.slips)
        return slips.most_common(3)

    def join(self, name: str, address: str, disconnect: Callable[[str], None]) -> Login:
        login = Login(next(self._numbers), printable(name)[:_LONGEST_NAME] or "no name", address, disconnect)
        self.logins[login.number] = login
        self.log(f"{login} joined")
        return login

    def update(self, login: Login, progress: Progress) -> None:
        before, login.progress = login.progress, progress
        if progress.scenario != before.scenario:
            self.log(f"{login} opened {progress.scenario}")
        if progress.asked != before.asked:
            self.log(f"{login} has {progress.right} of {progress.asked} right")

    def leave(self, login: Login, how: str) -> None:
        login.disconnect = None
        if not login.progress.asked:
            del self.logins[login.number]
        self.log(f"{login} {how}")

    def scores(self) -> str:
        """Returns every seat's score, as CSV."""
        lines = [
            csv_line(["seat", "name", "address", "joined", "scenario", "step", "right", "asked", "slips"])
        ]
        for login in self.logins.values():
            progress = login.progress
            slips = ", ".join(f"{slip} ({times})" for slip, times in Counter(progress.slips).most_common())
            who = [Name(login.name), Verbatim(login.address), Verbatim(login.joined), Name(progress.scenario)]
            lines.append(csv_line([login.number, *who, progress.step, progress.right, progress.asked, slips]))
        return "".join(f"{line}\n" for line in lines)

    def save(self) -> Path:
        """Saves the scores to one file for this class, in the current folder."""
        path = self._saved_as or Path(time.strftime("scores-%Y-%m-%d-%H%M%S.csv"))
        try:
            Files().write(path, UTF8_MARK + self.scores(), overwrite=path == self._saved_as)
        except ScenarioError as error:
            fix = "It will be tried again, and if it still fails the scores are printed when the class ends."
            raise ScenarioError(error.place, error.cause, fix) from None
        self._saved_as = path
        return path
