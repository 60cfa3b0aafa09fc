"""The class's scores, as a CSV file with a row for each student."""

import time
from collections import Counter
from pathlib import Path

from gate_tui.errors import ScenarioError, printable
from gate_tui.export.documents import UTF8_MARK, Entry, Name, Verbatim, csv_line
from gate_tui.serve.register import Member, Register
from gate_tui.session.files import Files

_HEADINGS = (
    "seat",
    "name",
    "address",
    "joined",
    "scenario",
    "step",
    "right",
    "asked",
    "slips",
    "solved",
    "lessons",
)


class Scores:
    def __init__(self, register: Register) -> None:
        self._register = register
        self._saved_as: Path | None = None

    @property
    def text(self) -> str:
        members = (each for each in self._register.of_this_class if each.connection or each.report.has_score)
        return "".join(f"{csv_line(row)}\n" for row in (_HEADINGS, *map(self._row, members)))

    def save(self, text: str) -> Path:
        """Saves to one file for this class, in the current folder."""
        path = self._saved_as or Path(time.strftime("scores-%Y-%m-%d-%H%M%S.csv"))
        try:
            Files().write(path, UTF8_MARK + text, overwrite=path == self._saved_as)
        except ScenarioError as error:
            fix = "It will be tried again, and if it still fails the scores are printed when the class ends."
            raise ScenarioError(error.place, error.cause, fix) from None
        self._saved_as = path
        return path

    def _row(self, member: Member) -> list[Entry]:
        record, report = member.record, member.report
        slips = ", ".join(f"{slip} ({times})" for slip, times in Counter(report.slips).most_common())
        solved = [self._register.title_of(key) for key in self._register.tasks if key in report.solved]
        return [
            record.number,
            Name(member.name),
            Verbatim(record.address),
            Verbatim(time.strftime("%H:%M:%S", time.localtime(record.joined))),
            Name(self._register.title_of(member.scenario)),
            report.point.step if report.point else 0,
            report.right,
            report.asked,
            printable(slips),
            len(solved),
            Name(printable("; ".join(solved))),
        ]
