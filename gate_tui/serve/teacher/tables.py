"""The two pages of the teacher's view: a table of the seats, and a chart of who has solved which lesson."""

from collections import Counter
from collections.abc import Sequence

from rich.cells import cell_len

from gate_tui.errors import printable
from gate_tui.i18n import tr, tr_as, tr_n, tr_name
from gate_tui.maths.notation import pretty
from gate_tui.maths.statement import listing
from gate_tui.serve.register import Member, Register
from gate_tui.serve.teacher.standing import ROLES, Standing, State
from gate_tui.text.lines import Box, Line, cropped, padded, plain, shortened, width_of
from gate_tui.text.palette import HIGHLIGHT
from gate_tui.text.tables import Column, position_in, window
from gate_tui.text.theme import TICK, Look

_NAME_WIDTH, _STATE_WIDTH, _LEAST_TITLE = 14, 15, 16
_SHORTEST_NAME, _RULER_STEP = 10, 5  # on the chart of lessons
_ON_IT, _UNSOLVED = "●", "·"


def counts(standings: Sequence[Standing]) -> Line:
    """Says how many are here, and how many of them are in each state that is worth a glance."""
    states = Counter(standing.state for standing in standings)
    texts = {
        State.HAND: tr_n("{n} hand up", "{n} hands up", states[State.HAND]),
        State.STUCK: tr("{n} stuck", n=states[State.STUCK]),
        State.IDLE: tr("{n} idle", n=states[State.IDLE]),
        State.SOLVED: tr("{n} solved", n=states[State.SOLVED]),
        State.AWAY: tr("{n} away", n=states[State.AWAY]),
    }
    others = (
        span
        for state, text in texts.items()
        if states[state]
        for span in ((" · ", "quiet"), (text, ROLES[state]))
    )
    return ((tr("{n} connected", n=len(standings) - states[State.AWAY]), "title"), *others)


def practice_summary(register: Register) -> str:
    reports = [member.report for member in register.of_this_class]
    asked, right = sum(report.asked for report in reports), sum(report.right for report in reports)
    if not asked:
        return tr("No practice answers yet. Students practise with m.")
    score = tr("Practice: {right:,} of {asked:,} right.", right=right, asked=asked)
    if slips := [f"{printable(tr_name(slip))} ({times}×)" for slip, times in register.slips.most_common(3)]:
        return tr("{score} Commonest slips: {slips}.", score=score, slips=listing(slips))
    return score if right == asked else tr("{score} No known slip explains the wrong ones.", score=score)


def seats_page(
    standings: Sequence[Standing],
    register: Register,
    chosen: Member | None,
    scroll: int,
    size: tuple[int, int],
    look: Look,
) -> Box:
    (width, height), tasks = size, set(register.tasks)
    rows = window(len(standings), height - 1, _place_of(chosen, standings), scroll)
    shown = standings[rows.start : rows.stop]
    reports = [each.member.report for each in shown]
    solved = Column(tr("solved"), [f"{len(each.solved & tasks)}/{len(tasks)}" for each in reports], 7)
    ends = [
        Column(tr_as("unit", "step"), [f"{each.point.step:,}" if each.point else "" for each in reports], 6),
        *([solved] if tasks else []),
        Column(tr("practice"), [_score(each.member) for each in shown], 10),
        Column(tr("from"), [printable(each.member.record.address) for each in shown], 16),
    ]
    name_width = min(max(_NAME_WIDTH, width // 5), width - _STATE_WIDTH - 6)
    room = width - name_width - _STATE_WIDTH - 8 - sum(end.least for end in ends)
    while ends and room < _LEAST_TITLE:
        room += ends.pop().least

    def row(seat: str, name: str, state: Line, title: str, cells: Sequence[str], role: str) -> Line:
        tone = "quiet" if role == "quiet" else ""
        return (
            *_fitted(f"{seat:>4} {name}", name_width + 5, role, look),
            (" ", ""),
            *padded(state, _STATE_WIDTH, look),
            *(_fitted(f" {title}", room + 1, tone, look) if room > 0 else ()),
            *((_to_the_right(cell, end.least, look), tone) for cell, end in zip(cells, ends, strict=True)),
        )

    lines = [
        row(
            tr("seat"),
            tr("name"),
            plain(tr("state"), "quiet"),
            tr("scenario"),
            [end.heading for end in ends],
            "quiet",
        )
    ]
    for place, (member, state, text) in enumerate(shown):
        seat = f"{'►' if member is chosen else ''}{member.record.number}"
        title, point = pretty(register.title_of(member.scenario)), member.report.point
        title = tr("{title}, edited", title=title) if title and point and point.run.edits else title
        cells = [end.cells[place] for end in ends]
        lines.append(
            row(seat, member.name, plain(text, ROLES[state]), title, cells, _name_role(member, chosen))
        )
    return Box(
        counts(standings),
        lines,
        (*position_in(rows, len(standings), tr("seats")), *_tab(tr("lessons solved"), bool(tasks))),
        lambda column, line: shown[line - 1].member if 0 < line <= len(shown) else None,
    )


def lessons_page(
    standings: Sequence[Standing],
    register: Register,
    chosen: Member | None,
    scroll: int,
    size: tuple[int, int],
    look: Look,
) -> Box:
    """Gives each student a mark for each lesson as far as anyone has got, in as many columns as there is room for."""
    (width, height), tasks = size, register.tasks
    if not tasks:
        return Box(counts(standings), [plain(f" {tr('None of these scenarios is a lesson with a goal.')}")])
    begun = {name for each in standings for name in (*each.member.report.solved, each.member.scenario)}
    furthest = max((place for place, name in enumerate(tasks) if name in begun), default=0)
    tasks = tasks[: _RULER_STEP * (furthest // _RULER_STEP + 1)]
    down = max(1, height - 1)
    across = max(1, min(width // (len(tasks) + _SHORTEST_NAME + 2), -(-len(standings) // down)))
    column = width // across
    name_width = max(_SHORTEST_NAME, min(2 * _SHORTEST_NAME, column - len(tasks) - 2))
    seats = window(len(standings), across * down, _place_of(chosen, standings), scroll)
    shown = standings[seats.start : seats.stop]
    numbers = range(1, len(tasks) + 1, _RULER_STEP)
    ruler = "".join(
        f"{number:<{_RULER_STEP}}" for number in numbers if number + len(str(number)) <= len(tasks) + 1
    ).rstrip()

    def entry(standing: Standing) -> Line:
        member, state = standing.member, standing.state
        role = ROLES[state] if state < State.WORKING and member is not chosen else _name_role(member, chosen)
        marks = (
            (TICK, "right")
            if name in member.report.solved
            else (_ON_IT, "key")
            if name == member.scenario and member.connection
            else (_UNSOLVED, "frame")
            for name in tasks
        )
        name = plain(_to_the_right(member.name, name_width + 1, look)[1:], role)
        return padded(
            (("►" if member is chosen else " ", role if member is chosen else ""), *name, (" ", ""), *marks),
            column,
            look,
        )

    def at(x: int, line: int) -> Member | None:
        place = x // column * down + line - 1
        return shown[place].member if 0 < line <= down and 0 <= place < len(shown) else None

    heading = padded(plain(f"{' ' * (name_width + 2)}{ruler}", "quiet"), column, look) * across
    lines = [tuple(span for each in shown[line::down] for span in entry(each)) for line in range(down)]
    heading, *lines = (cropped(line, width, look) for line in (heading, *lines))
    key = (
        (TICK, "right"),
        (f" {tr('solved')}  ", "quiet"),
        (_ON_IT, "key"),
        (f" {tr('on it now')}  ", "quiet"),
    )
    return Box(
        counts(standings),
        [heading, *lines],
        (*key, *position_in(seats, len(standings), tr("seats")), *_tab(tr("seats"), True)),
        at,
    )


def _tab(label: str, is_of_use: bool) -> Line:
    return ((" tab ", "key"), (label, "quiet")) if is_of_use else ()


def _place_of(chosen: Member | None, standings: Sequence[Standing]) -> int:
    return next((place for place, standing in enumerate(standings) if standing.member is chosen), 0)


def _name_role(member: Member, chosen: Member | None) -> str:
    return HIGHLIGHT if member is chosen else "strong" if member.connection else "quiet"


def _score(member: Member) -> str:
    report = member.report
    return tr("{right} of {asked}", right=report.right, asked=report.asked) if report.asked else ""


def _fitted(text: str, width: int, role: str, look: Look) -> Line:
    line = plain(shortened(text, max(1, width), look), role)
    return (*line, (" " * (width - width_of(line)), role))


def _to_the_right(text: str, width: int, look: Look) -> str:
    text = shortened(text, width - 1, look)
    return " " * (width - cell_len(text)) + text
