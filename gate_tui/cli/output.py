"""Printing to standard output, in what the terminal can show."""

import os
import shutil
import sys
from collections.abc import Iterable
from itertools import chain, islice

from msgspec.structs import replace

from gate_tui.export.documents import UTF8_MARK, WRITERS, Block
from gate_tui.maths.statement import Statement
from gate_tui.text.lines import Line, printed, wrapped
from gate_tui.text.theme import Look, look_for

_UNWRAPPED = 10_000
_LINES_WITH_NAMES = 3000


class Output:
    def __init__(self, *, ascii: bool = False, braille: bool = False, styled: bool = True) -> None:
        self.terminal_look = look_for(os.environ, sys.stdout.encoding, ascii=ascii, braille=braille)
        self._asked_for_ascii = ascii
        self._is_terminal = sys.stdout.isatty()
        self._styled = styled and self._is_terminal and self.terminal_look.colours > 0
        self.look = (
            self.terminal_look if self._styled else replace(self.terminal_look, colours=0, styled=False)
        )
        if self._styled and sys.platform == "win32":
            from colorama import just_fix_windows_console

            just_fix_windows_console()  # the classic console prints colour codes as text until it is told not to

    @property
    def width(self) -> int:
        """The width that plots are drawn at."""
        return max(40, min(shutil.get_terminal_size().columns, 64))

    def lines(self, lines: Iterable[Line]) -> None:
        sys.stdout.writelines(printed(line, self.look, self._styled) + "\n" for line in lines)

    def statements(self, statements: Iterable[Statement]) -> None:
        width = shutil.get_terminal_size().columns if self._is_terminal else _UNWRAPPED
        self.lines(line for statement in statements for line in wrapped([statement], width, self.look))

    def document(self, form: str, blocks: Iterable[Block]) -> None:
        """Only plain text follows the terminal's character set; the rest are files' contents, in UTF-8."""
        if form != "text":
            sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
        lines = WRITERS[form](blocks, self.look if form == "text" else Look(ascii=self._asked_for_ascii))
        if form == "csv" and not self._is_terminal:
            first = list(islice(lines, _LINES_WITH_NAMES))
            sys.stdout.write("" if "".join(first).isascii() else UTF8_MARK)
            lines = chain(first, lines)
        sys.stdout.writelines(f"{line}\n" for line in lines)

    def asides(self, statements: Iterable[Statement]) -> None:
        """Prints to standard error what would spoil a table on standard output."""
        for statement in statements:
            self.warn(str(statement))

    def warn(self, text: str) -> None:
        print(self.look.text(text), file=sys.stderr)
