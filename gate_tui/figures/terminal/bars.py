"""A histogram, with a row for each range, so that every count can be read off."""

from rich.cells import cell_len

from gate_tui.figures.figure import Histogram
from gate_tui.text.lines import Box, Line, plain, titled
from gate_tui.text.theme import Look


def draw_histogram(figure: Histogram, width: int, look: Look) -> Box:
    labels, most = [look.text(label) for label in figure.ranges], max(figure.counts)
    label_width = max(map(cell_len, labels)) + 1
    room = max(1, width - label_width - len(f"{most:,}") - 4)
    lines: list[Line] = [
        (
            (" " * (label_width - cell_len(label)) + label, ""),
            (look.text(" │"), "frame"),
            (look.text("█" * -(-count * room // most)), "positive"),
            (f" {count:,}", "quiet"),
        )
        for label, count in zip(labels, figure.counts, strict=True)
    ]
    return titled(figure.title, lines, plain(figure.summary))
