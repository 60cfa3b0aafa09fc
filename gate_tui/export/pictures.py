"""Figures as the bytes of a file: SVG, PNG, PDF or GIF."""

from collections.abc import Iterable, Iterator
from io import BytesIO

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure as Paper
from PIL import Image

MADE_BY = "gate-tui figure"  # in every file, so that only these are ever replaced
_PRINT_DPI, _SCREEN_DPI = 300, 100
_FRAME_MS, _LAST_FRAME_MS = 1200, 4000
_LONGEST_GIF_MS = 40_000


def file_of(papers: Iterable[Paper], suffix: str, how_many: int) -> bytes:
    """The same figures always give the same bytes. SVG and PNG take one."""
    file, papers = BytesIO(), iter(papers)
    if suffix == ".pdf":
        with PdfPages(file, metadata={"Creator": MADE_BY, "CreationDate": None}) as document:
            for paper in papers:
                document.savefig(paper, dpi=_PRINT_DPI)
    elif suffix == ".gif":
        frames, each = _frames(papers), min(_FRAME_MS, _LONGEST_GIF_MS // how_many)
        times = [*[each] * (how_many - 1), _LAST_FRAME_MS]
        next(frames).save(
            file, "GIF", save_all=True, append_images=frames, duration=times, loop=0, comment=MADE_BY
        )
    else:
        about = {"Creator": MADE_BY, "Date": None} if suffix == ".svg" else {"Software": MADE_BY}
        next(papers).savefig(file, format=suffix[1:], dpi=_PRINT_DPI, metadata=about)
    return file.getvalue()


def _frames(papers: Iterator[Paper]) -> Iterator[Image.Image]:
    for paper in papers:
        paper.set_dpi(_SCREEN_DPI)
        (canvas := FigureCanvasAgg(paper)).draw()  # type: ignore[no-untyped-call]
        picture = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")  # type: ignore[no-untyped-call]
        yield picture.quantize(method=Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE)
