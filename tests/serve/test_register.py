"""What the server keeps of a class, and what it takes from a seat."""

import json
import socket
import time
from types import SimpleNamespace

import pytest

from gate_tui.serve import register as registers
from gate_tui.serve.class_file import ClassFile, encoded
from gate_tui.serve.join_code import JoinCode, digest_of
from gate_tui.serve.leading import Leader
from gate_tui.serve.link import Link
from gate_tui.serve.register import Register
from gate_tui.serve.scores import Scores
from gate_tui.serve.served import served_files
from gate_tui.serve.teacher.standing import standings
from gate_tui.serve.teacher.tables import lessons_page, practice_summary, seats_page
from gate_tui.session.class_messages import LARGEST_MESSAGE, FromSeat, Lead, Report
from gate_tui.session.save_point import Run, SavePoint
from gate_tui.text.lines import text_of, width_of
from gate_tui.text.theme import Look

OFFERS = served_files(["tour", "or"], []).by_key
# As version 1 stores it.
STORED = """{"version":1,"students":[{"number":7,"name":"ada","return_code":"abcdefghjk","address":"10.0.0.9",
"joined":1799000000.5,"seen":1799000600.5,"report":{"type":"Report","point":{"scenario":"or","run":{"edits":
"{\\"learning_rate\\":\\"2\\"}","steps":[3]},"task":{"hints_shown":1},"page":{"name":"charts"}},"solved":["tour"],
"last_lesson":"tour","asked":2,"right":1,"slips":{"other tie rule":1},"tried":["0123456789ab"]}}]}"""


def joined(register, name="ada", report=None, idle=0):
    member = register.enrol(name)
    register.arrive(
        member, "127.0.0.1", SimpleNamespace(typed_at=time.monotonic() - idle, lead=lambda lead: None)
    )
    register.update(member, report or Report())
    return member


def test_a_stored_class_opens_whole(tmp_path):
    class_file = ClassFile(tmp_path, 0)
    class_file.path.write_text(STORED)
    assert json.loads(encoded(class_file.read())) == json.loads(STORED)
    assert class_file.path.stat().st_mode & 0o777 == 0o600


def test_empty_seats_are_forgotten_before_anyones_work(monkeypatch):
    monkeypatch.setattr(registers, "MOST_ABSENT", 5)
    register = Register(OFFERS)
    register.leave(ada := joined(register, report=Report(SavePoint("or", Run(steps=(3,))))), "left")
    others = [joined(register, "eve") for _ in range(20)]
    for member in others:
        register.leave(member, "left")
    assert len(register.members) == 5 and register.with_return_code(digest_of(ada.record.return_code)) is ada
    assert register.with_return_code(digest_of(others[0].record.return_code)) is None


def test_what_is_kept_is_capped_in_size_and_age():
    register, large = Register(OFFERS), Report(SavePoint("or", Run("x" * 240_000)), asked=1)
    register.leave(ada := joined(register, report=Report(SavePoint("or", Run("{}")))), "left")
    for _ in range(100):
        register.leave(joined(register, report=large), "left")
    records = [member.record for member in register.members.values()]
    assert len(records) == 101 and len(encoded(records)) < 1.01 * registers.MOST_ABSENT_BYTES
    assert ada.report.point.run.edits and 10 < sum(each.report.has_lost_edits for each in records) < 20
    with pytest.raises(ValueError, match="too long"):
        joined(register, report=Report(SavePoint("or", Run("x" * 260_000))))
    records[0].seen -= 61 * 24 * 3600
    assert len(Register(OFFERS, records).members) == len(records) - 1


def test_last_weeks_students_can_come_back_but_are_not_in_todays_scores():
    earlier = Register(OFFERS)
    records = [joined(earlier, name, Report(asked=1)).record for name in ("ada", "bo")]
    records[0].seen -= 7 * 24 * 3600
    register = Register(OFFERS, records)
    assert "ada" not in Scores(register).text and "bo" in Scores(register).text
    assert register.with_return_code(digest_of(records[0].return_code))


async def test_a_return_code_waits_as_the_class_code_does(monkeypatch):
    register, join_code, waits = Register(OFFERS), JoinCode(None), []
    code = joined(register).record.return_code

    async def noted(seconds):
        waits.append(seconds)

    monkeypatch.setattr("asyncio.sleep", noted)
    for typed in ["abcdefghjk"] * 40:
        assert not await join_code.admits("a", typed, register.with_return_code)
    assert await join_code.admits("a", code, register.with_return_code) and waits[-1] == 3


@pytest.mark.parametrize(
    "line",
    [
        b"not json",
        b'{"type":"Lead"}',
        b'{"type":"Report","asked":-1}',
        b'{"type":"Report","point":{"scenario":"or","run":{"steps":[]}}}',
        b'{"type":"Report","last_lesson":"\xff"}',
        b'{"type":"Reply","question":1,"text":"' + b"1" * 201 + b'"}',
        b'{"type":"Picture","rows":[[["a","0m\\u001b[2J"]]]}',
        b'{"type":"Hand","other":' + b"[" * 50_000,
    ],
)
def test_what_is_no_message_is_refused(line):
    ours, theirs = socket.socketpair()
    with ours, theirs, pytest.raises(ValueError):
        theirs.sendall(line + b"\n")
        Link(ours, FromSeat).receive()


def test_a_line_without_end_is_refused():
    ours, theirs = socket.socketpair()
    link = Link(ours, FromSeat)
    with ours, theirs, pytest.raises(ValueError, match="too long"):
        for _ in range(LARGEST_MESSAGE // 50_000 + 1):
            theirs.sendall(b" " * 50_000)
            link.receive()


def test_a_seat_that_does_not_listen_is_left_only_the_latest_lead():
    ours, theirs = socket.socketpair()
    with ours, theirs:
        server, seat, heard = Link(ours, FromSeat), Link(theirs, Lead), []
        for step in range(5000):
            server.offer(Lead(presented=SavePoint("or", Run(" " * 1000, (step,)))))
            server.flush()
        while not server.flush() or seat.has_more:
            heard += seat.receive()
    assert heard[-1].presented.step == 4999 and len(heard) < 1000


@pytest.mark.parametrize("size", [(28, 3), (78, 14), (118, 30)])
def test_a_seats_words_stay_text_and_every_page_fits(size):
    leader, nasty = Leader(Register(OFFERS)), "=\x1b[2J\n{0}[/]张伟"
    register = leader.register
    for _ in range(40):
        joined(
            register,
            nasty,
            Report(SavePoint(nasty), solved=frozenset([nasty, "tour"]), asked=1, slips={nasty: 1}),
        )
    for page in (seats_page, lessons_page):
        lines = page(standings(leader), register, None, 0, size, Look()).lines
        assert all(text_of(line).isprintable() and width_of(line) <= size[0] for line in lines)
    assert practice_summary(register).isprintable() and "\x1b" not in Scores(register).text
    assert Scores(register).text.count("\n") == 41 and ",=" not in Scores(register).text


def test_forty_students_lessons_are_seen_at_once_at_80_by_24():
    leader = Leader(Register(OFFERS))
    for number in range(40):
        joined(leader.register, f"p{number}", Report(SavePoint("tour/output"), solved=frozenset(["tour"])))
    lines = lessons_page(standings(leader), leader.register, None, 0, (78, 14), Look()).lines
    assert "".join(map(text_of, lines)).count("✓●·") == 40


def test_idle_and_stuck_are_told_apart():
    leader = Leader(Register(OFFERS))
    leader.released_at -= 3600
    on_a_task, exploring = Report(SavePoint("tour")), Report(SavePoint("or"))
    joined(leader.register, "a", on_a_task, idle=130)
    joined(leader.register, "b", on_a_task).opened_at -= 400
    joined(leader.register, "c", exploring).opened_at -= 400
    joined(leader.register, "d")
    assert [each.text for each in standings(leader)] == ["stuck 6 min", "idle 2 min", "working", "choosing"]


def test_wrong_answers_are_never_called_no_slips():
    register = Register(OFFERS)
    joined(register, report=Report(asked=4))
    assert practice_summary(register) == "Practice: 0 of 4 right. No known slip explains the wrong ones."
