"""A seat's app, with the test in place of its server."""

import random
import socket

import msgspec
import pytest
from helpers import Screen

from gate_tui.maths.statement import Stage
from gate_tui.scenario.bundled import bundled
from gate_tui.scenario.course import course
from gate_tui.serve.link import Link
from gate_tui.serve.served import served_files
from gate_tui.session.attendance import Attendance
from gate_tui.session.class_messages import ClassQuestion, FromSeat, Handout, Lead, Report, Welcome
from gate_tui.session.save_point import OpenPage, Run, SavePoint, TaskState
from gate_tui.session.session import Session
from gate_tui.teaching.hand_work import suits_hand_work
from gate_tui.teaching.poll import Poll, posed
from gate_tui.text.theme import Look
from gate_tui.tui.seat_app import SeatApp

CODE = "abcdefghjk"
KEYS = "space*3 space e left tab t T down up right 1 2 0 x y c v u n b a g enter escape z r R + d f".split()  # noqa: SIM905


class Seat(Screen):
    def __init__(self, *served, report=None, size=(80, 24)):
        ours, theirs = socket.socketpair()
        self._server, self._link, self._latest = Link(ours, FromSeat), Link(theirs, Lead), report
        self.files = served_files(served, [])
        self.run(SeatApp(Attendance(self.files, self._link, Welcome(CODE, report or Report())), Look()), size)

    def close(self):
        super().close()
        self._server.close()
        self._link.close()

    def led(self, **lead):
        self._server.send(Lead(**lead))
        return self.settle()

    def settle(self, finish=True):
        super().settle(finish)
        while self._server.has_more:
            self._latest = next(
                (each for each in self._server.receive()[::-1] if isinstance(each, Report)), self._latest
            )
        return self

    @property
    def report(self):
        return msgspec.json.decode(msgspec.json.encode(self._latest), type=Report)


def state_of(session):
    moments = session.circuit.moments if session.circuit else [session.moment]
    pinned = [session.pin.moment] if session.pin else []
    return [
        (
            each.number,
            [(neuron.weights.tolist(), neuron.bias) for neuron in each.neurons],
            each.scenario.inputs.tolist(),
            each.scenario.samples.sides.tolist(),
            each.outcome,
        )
        for each in (*moments, *pinned)
    ]


@pytest.mark.parametrize(
    ("name", "seed"),
    [
        pytest.param(name, seed, marks=[pytest.mark.slow] if seed else [])
        for name in ("or", "xor-circuit", "half-adder", "clouds", "dual", "tour/nand", "tour/circuit", "iris")
        for seed in range(4)
    ],
)
def test_any_work_comes_back_as_it_was_and_can_be_followed(name, seed):
    rng, seat, follower = random.Random(f"{name} {seed}"), Seat(name), Seat(name, size=(120, 40))
    for _ in range(5):
        seat.press(*rng.choices(KEYS, k=8))
        assert not seat.has_quit
        follower.led(presented=seat.report.point)
        assert state_of(follower.app.session) == state_of(seat.session) and "Following" in follower.keys
    back = Seat(name, report=seat.report)
    assert state_of(back.session) == state_of(seat.session)
    assert back.navigation.page.name == seat.navigation.page.name


@pytest.mark.parametrize(
    "name", ["or", "tour", *(pytest.param(each.name, marks=pytest.mark.slow) for each in course()[1:])]
)
def test_the_return_code_is_on_the_first_screen_and_in_the_help(name):
    seat, alone = Seat(name), Screen(name)
    assert f"Return code: {CODE}" in seat.text and seat.navigation.room is alone.navigation.room
    assert f"Return code: {CODE}" in seat.press("escape escape ?").text


@pytest.mark.parametrize("size", [(30, 10), (60, 16), (80, 24)])
def test_the_return_code_is_on_the_first_screen_of_any_size(size):
    assert f"Return code: {CODE}" in Seat("or", "xor", size=size).text
    assert f"Return code: {CODE}" in Seat("or", size=size).text


def test_no_key_or_click_moves_a_followed_run_or_the_students_own():
    seat = Seat("or").press("space")
    point = Seat("or").press("space*3").report.point
    seat.led(presented=point).press(*(key for key in KEYS if key != "tab"), "o s m N w : p i escape")
    seat.drag((20, 6), (10, 8)).click("Practise").click("Edit").click((3, 20))
    assert (seat.app.session.moment.number, seat.session.moment.number) == (3, 1)
    assert seat.app.session.root is seat.app.session.opened and not seat.app.session.practice
    assert "Neuron after step 3" in seat.press("escape tab").text


def test_the_teachers_solution_earns_no_tick_but_the_students_own_does():
    teacher = Seat("tour/learn").press("enter f").report
    seat = Seat("tour/learn").led(presented=teacher.point)
    assert "Solved" in seat.text and teacher.solved == {"tour/learn"}
    copy = msgspec.structs.replace(teacher.point, task=TaskState(is_borrowed=True, is_introduced=True))
    assert "teacher's solution" in seat.led(handout=Handout(1, copy, True)).press("tab").text
    assert not seat.report.solved and seat.press("l r f").report.solved == {"tour/learn"}


def test_all_own_work_outlasts_handouts_undoing_and_a_drop():
    seat = Seat("or", "xor", "and").type("xor").press("t space t space*5")
    title = seat.text.split("  ")[0]
    copy = Seat("or").press("space*2").report.point
    seat.led(handout=Handout(1, copy, True)).press("space").led(handout=Handout(2, SavePoint("and"), False))
    back = Seat("or", "xor", "and", report=seat.press("space*7 u u").report)
    seen = [(back.text.split("  ")[0], back.session.moment.number) for _ in range(4) if back.press("U")]
    assert seen == [(" OR gate", 3), (title, 5), (" AND gate", 7), (" OR gate", 3)]


def test_a_handout_that_comes_during_a_presentation_is_there_after_it():
    lesson, seat = Handout(1, SavePoint("and"), False), Seat("or", "and")
    seat.led(handout=lesson, presented=Seat("or").report.point).led(handout=lesson)
    assert "AND gate" in seat.text and not seat.app.screen.is_modal


def test_a_lessons_card_says_who_sent_it_and_a_follower_reads_it_too():
    lesson = Handout(1, SavePoint("tour/output"), False)
    assert "Your teacher has sent everyone" in Seat("tour").led(handout=lesson).panel("What a neuron is")
    assert "A neuron is a small sum" in Seat("or", "tour").led(presented=Seat("tour").report.point).text


def test_an_edited_table_keeps_its_title_and_a_key_does_not_cut_a_long_return_short():
    assert "Custom table" in Seat("or", report=Seat("or").press("t space t").report).text
    far = SavePoint("xor", Run(steps=(30_000,)), page=OpenPage())
    seat = Seat("xor")
    seat.session.resume(far)
    assert (
        seat.press("e space", finish=False).report.point.step == 30_000 == seat.settle().session.moment.number
    )


def test_edits_too_large_to_keep_cost_nothing_else(monkeypatch):
    monkeypatch.setattr("gate_tui.session.attendance.LARGEST_REPORT", 200)
    seat = Seat("or").press("m").type("0").press("escape space t + + + space")
    back = Seat("or", report=seat.report)
    assert "too large to keep" in back.text and back.session.tally.right == 1


@pytest.mark.parametrize("stage", [Stage.Z, Stage.VERDICT, Stage.UPDATE])
def test_a_question_does_not_show_its_answer(stage):
    teacher = Seat("or").press("space")
    seat = Seat("or").led(presented=teacher.report.point, question=ClassQuestion(1, stage))
    shown = [
        "= -0.1 → y_pred" in seat.text or "+ (-0.1) = -0.1" in seat.text,
        "Wrong" in seat.text,
        "w₂=0.1" in seat.text,
    ]
    assert shown == [stage > Stage.Z, stage > Stage.VERDICT, False]
    assert "Your teacher is asking" in seat.text and seat.report.asked == 0


def test_every_rule_that_has_practice_can_be_asked_about():
    files, asked = served_files([], []), 0
    for name in bundled():
        session = Session(files.open(name), files)
        if not suits_hand_work(session.scenario) or not session.scenario.trains:
            continue
        for stage in (Stage.Z, Stage.VERDICT, Stage.UPDATE):
            poll = Poll(practice := posed(session.timeline.at(1), 0, stage))
            poll.hear(1, "1e308")
            poll.hear(1, practice.written(practice.wanted).replace("≈", ""))
            poll.hear(2, "nonsense")
            assert [(bar.is_right, times) for bar, times in poll.histogram] == [(True, 1)], (name, stage)
            asked += 1
    assert asked > 90


def test_a_teachers_practice_is_followed_as_a_step_shown_in_parts():
    point = msgspec.structs.replace(Seat("tour/update").press("enter").report.point, stage=Stage.Z)
    text = Seat("tour/update").led(presented=point).text
    assert "= 2.5" in text and "Wrong" not in text and "no step left" not in text
