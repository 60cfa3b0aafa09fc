"""Leading a class and coming back to a seat, through a real server on loopback."""

import asyncio
import csv
import json
import re
import signal

import asyncssh
import psutil
import pytest
from school import Server, Student, Teacher, connect, until

pytestmark = pytest.mark.slow

CLASS_FILE = "gate-tui-class.json"


async def seated(server, *args, shows="Return code", **options):
    student = await Student.join(server, *args, **options)
    await student.wait_for(shows)
    return student


def scores(folder):
    path = max(folder.glob("scores-*.csv"))
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


async def test_a_return_code_brings_back_the_run_its_edits_and_the_score(tmp_path):
    with Server(tmp_path, "or", "xor") as server:
        ada = await seated(server, "ada")
        code = ada.return_code
        ada.send("xor\rm0\r0\r\x1b")
        await ada.wait_for("1 of 2 answers right")
        ada.send("   t q  ")
        await ada.wait_for("step 5")
        await asyncio.sleep(0.3)
        ada.connection.abort()
        namesake = await seated(server, "ada", shows="Were you here before")
        assert namesake.return_code != code and "Choose a scenario" in namesake.text
        back = await seated(server, "anyone", code=code.upper(), shows="Welcome back")
        assert back.text.splitlines()[:19] == ada.text.splitlines()[:19] and back.return_code == code
        back.send("rm0\r")  # a question that has had its first try
        await back.wait_for("0: right")
        namesake.connection.abort()
        await until(lambda: server.log.count("lost its connection") == 2)
    assert len(code) == 10 and f"return code {code}" in server.log
    assert [(row["name"], row["right"], row["asked"]) for row in scores(tmp_path)] == [("ada", "1", "2")]


async def test_a_return_replaces_a_hanging_link_even_when_the_class_is_full(tmp_path):
    with Server(tmp_path, "or", "--seats", "1") as server:
        first = await seated(server)
        first.send("  ")
        await first.wait_for("step 2")
        second = await seated(server, code=first.return_code, shows="step 2")
        await first.wait_for("opened from another connection")
        await until(lambda: len(server.seats) == 1)
        second.send(" q")
        await second.wait_for(f"give {second.return_code} as the password")


async def test_seats_outlast_a_server_that_is_killed(tmp_path):
    with Server(tmp_path, "tour") as server:
        ada = await seated(server, "ada")
        code = ada.return_code
        ada.send("\r\r0.5\rN")
        await ada.wait_for("Lesson 2/31")
        await until(
            lambda: (tmp_path / CLASS_FILE).exists() and "tour/output" in (tmp_path / CLASS_FILE).read_text()
        )
        family = server.family
        server.process.kill()
        await asyncio.to_thread(psutil.wait_procs, family, 5)
    assert (tmp_path / CLASS_FILE).stat().st_mode & 0o777 == 0o600
    assert json.loads((tmp_path / CLASS_FILE).read_text())["version"] == 1
    with Server(tmp_path, "xor", "tour") as server:
        back = await seated(server, code=code, shows="Lesson 2/31")
        back.send("\ro")
        await back.wait_for(r"✓ +1 A neuron adds up")
    assert [(row["name"], row["solved"], row["lessons"]) for row in scores(tmp_path)] == [
        ("ada", "1", "A neuron adds up")
    ]
    with Server(tmp_path, "or") as server:
        await seated(server, code=code, shows="not served now")
    with Server(tmp_path, "tour") as server:
        (back := await seated(server, code=code)).send("\rU")
        await back.wait_for("earlier work")


@pytest.mark.parametrize(("content", "cause"), [('{"version": 2}', "later gate-tui"), ("{", "cannot read")])
def test_a_class_file_that_cannot_be_read_is_left_alone(content, cause, tmp_path):
    (tmp_path / CLASS_FILE).write_text(content)
    with pytest.raises(AssertionError, match=cause):
        Server(tmp_path, "or")
    assert (tmp_path / CLASS_FILE).read_text() == content


async def test_two_servers_in_one_folder_keep_their_own_students(tmp_path):
    with Server(tmp_path, "or") as first, Server(tmp_path, "xor") as second:
        code = (await seated(first)).return_code
        await seated(second)
        with pytest.raises(asyncssh.PermissionDenied):
            await connect(second.port, code, "student")
    assert [len(json.loads(path.read_text())["students"]) for path in tmp_path.glob("*.json")] == [1, 1]


async def test_a_crash_keeps_the_work_and_a_second_sets_it_aside(tmp_path):
    with Server(tmp_path, "or") as server:
        student = await seated(server)
        student.send("  ")
        await student.wait_for("step 2")
        for step in ("step 2", "step 0[\\s\\S]*set aside"):
            code = student.return_code
            server.seats[0].send_signal(signal.SIGKILL)
            await student.wait_for("Your app stopped")
            student = await seated(server, code=code, shows=f"{step}[\\s\\S]*Return code")
        student.send("U")
        await student.wait_for("step 2")


async def test_the_teacher_sees_who_has_solved_is_stuck_or_has_a_hand_up(tmp_path):
    with Teacher(tmp_path, "tour") as teacher:
        ada, bo, cy = [await seated(teacher, name) for name in ("ada", "bo", "cy")]
        ada.send("\r\r0.5\r")
        bo.send("\r\r7\r\r8\r\r9\r")
        cy.send("\r!")
        await teacher.shows(r"cy +hand up .* 0/31.*\n.*bo +stuck: 3 wrong.*\n.*ada +solved .* 1/31")
        await cy.wait_for("Hand up")
        teacher.send("\t")
        await teacher.shows(r"bo +●·+[\s\S]*ada +✓·+")
        teacher.send("down")
        await teacher.shows("r return code")
        code = re.search(rb"Return code: (\w+)", cy.output)[1].decode()
        assert code.encode() not in teacher.output
        teacher.send("r")
        await teacher.shows(code)
        teacher.send("h")
        await until(lambda: "Hand up" not in cy.text and code not in teacher.text)


async def test_a_watched_student_is_told_and_their_code_is_not_shown(tmp_path):
    with Teacher(tmp_path, "or") as teacher:
        ada = await seated(teacher, "ada")
        await teacher.shows("ada")
        teacher.send("down")
        teacher.send("w")
        ada.send("  ")
        await teacher.shows("Step 2")
        assert teacher.text.splitlines()[:21] == ada.text.splitlines()[:21]
        assert "Teacher is watching" in ada.text and ada.return_code not in teacher.text
        ada.send("?")
        await teacher.shows(r"Your seat[\s\S]*Return code: \*{10}")
        assert "Teacher is watching" in ada.text
        teacher.send("q")
        await until(lambda: "watching" not in ada.text)


async def test_every_seat_follows_at_its_own_size_and_then_has_its_own_work_or_a_copy(tmp_path):
    with Teacher(tmp_path, "or", "xor") as teacher:
        ada = await seated(teacher, "ada")
        ada.send("xor\r  g1")
        await ada.wait_for("Go to step")
        teacher.send("por gate\r")
        await teacher.shows("Presenting")
        teacher.send("t q     ")
        late = await seated(teacher, "late", size=(120, 40), term="vt100", shows="step 4")
        await ada.wait_for(r"step 4[\s\S]*Following")
        await teacher.shows("step 4")
        assert late.output.isascii() and "perceptron" in late.text
        worked = [re.findall(r"Sample .*?│|[12]\. [zCW].*?│", each.text) for each in (ada, teacher)]
        assert worked[0] == worked[1] and len(worked[0]) == 3
        ada.send(" ")
        await ada.wait_for(r"step 4[\s\S]*only they can move")
        teacher.send("qo")
        await ada.wait_for(r"XOR gate.*step 2[\s\S]*Go to step")
        await late.wait_for("Choose a scenario")
        await teacher.shows("2 connected")
        teacher.send("por gate\r")
        await teacher.shows("Presenting")
        teacher.send("qc")
        await late.wait_for("copy of your teacher's run")
        await ada.wait_for("copy of your teacher's run")
        ada.send("\x1b[D")
        await ada.wait_for("step 3")
        ada.send("U")
        await ada.wait_for("XOR gate.*step 2")


async def test_a_question_gives_a_histogram_with_slips_and_no_names(tmp_path):
    with Teacher(tmp_path, "or") as teacher:
        students = [await seated(teacher, f"pupil{n}") for n in range(4)]
        teacher.send("a")
        await teacher.shows("What should they work out")
        teacher.send("w")
        for student, typed in zip(
            students, ["0 0 -.1", "9\r1 1 1\r0 0 -1/10", "0 0 0.1", "[/] 0 0"], strict=True
        ):
            await student.wait_for("Your teacher is asking")
            student.send(f"{typed}\r")
        await teacher.shows(
            r"3 of 4 have[\s\S]*0, 0, -0.1 █+ 2 +✓ right[\s\S]*0, 0, 0.1 █+ 1 +error sign reversed"
        )
        assert "pupil" not in teacher.text
        teacher.send("\r")
        await students[0].wait_for(r"Step 1[\s\S]*was right")
        await students[2].wait_for(r"You answered 0, 0, 0.1, but[\s\S]*sign reversed")


async def test_everyone_is_sent_to_a_lesson_and_text_stays_text(tmp_path):
    with Teacher(tmp_path, "or", "tour") as teacher:
        ada, away = await seated(teacher, "ada"), await seated(teacher, "away")
        code = away.return_code
        away.connection.abort()
        teacher.send("lthe bias\r")
        await ada.wait_for("Lesson 3/31")
        await seated(teacher, "late", shows="Lesson 3/31")
        await seated(teacher, code=code, shows="Lesson 3/31")
        teacher.send("mSee [b]page[/] {2}\r")
        await ada.wait_for(re.escape("Your teacher says: See [b]page[/] {2}"))


async def test_line_mode_takes_part_in_all_of_it(tmp_path):
    with Teacher(tmp_path, "or") as teacher:
        ada = await Student.join(teacher, "ada", term="dumb")

        async def prints(text):
            await until(lambda: text.encode() in b" ".join(ada.output.split()), lambda: ada.output.decode())
            ada.output = b""

        await until(lambda: b"raise your hand" in ada.output)
        code = re.search(rb"Return code: (\w+)", ada.output)[1].decode()
        ada.send("\r!\r")
        await teacher.shows("ada +hand up +OR gate +1")
        teacher.send("down")
        teacher.send("w")
        await prints("Your teacher is watching.")
        await teacher.shows("Your hand is up")
        teacher.send("qp  ")
        await prints("Step 2")
        teacher.send("Az")
        await prints("z =")
        ada.send("0\r")
        await teacher.shows("1 of 1 have")
        teacher.send("\r")
        await prints("was right")
        teacher.send("qc")
        await prints("copy of your teacher's run")
        ada.send("\r")
        await prints("Step 4")
        back = await Student.join(teacher, term="dumb", code=code)
        await until(lambda: b"Step 4" in back.output)


async def test_a_frozen_seat_holds_up_nobody_and_catches_up(tmp_path):
    with Teacher(tmp_path, "xor") as teacher:
        frozen = await seated(teacher, "frozen")
        (process,) = teacher.seats
        other = await seated(teacher, "other")
        process.send_signal(signal.SIGSTOP)
        teacher.send("p")
        for _ in range(400):  # more messages than its socket holds
            teacher.send(" ")
            await asyncio.sleep(0.01)
        await other.wait_for("step 400")
        process.send_signal(signal.SIGCONT)
        await frozen.wait_for("step 400")


def test_a_server_that_nobody_joins_leaves_no_file(tmp_path):
    with Server(tmp_path, "or"):
        pass
    assert sorted(path.name for path in tmp_path.iterdir()) == ["host_key", "log.txt"]


async def test_another_file_of_the_same_name_is_another_lesson(tmp_path):
    for week, gate in (("week3", "OR"), ("week4", "AND")):
        (tmp_path / week).mkdir()
        (tmp_path / week / "task.yaml").write_text(
            f"gate: {gate}\nlesson: {{task: Train it., goal: all_right}}"
        )
    with Server(tmp_path, "week3") as server:
        (ada := await seated(server)).send("f")
        await until(lambda: "solved" in server.log)
    with Server(tmp_path, "week4") as server:
        assert "Solved" not in (await seated(server, code=ada.return_code, shows="not served now")).text
    assert scores(tmp_path)[0]["solved"] == "0"


async def test_a_drop_keeps_a_raised_hand_and_an_answer_and_a_withdrawn_question_tells_nothing(tmp_path):
    with Teacher(tmp_path, "or") as teacher:
        (ada := await seated(teacher)).send("!")
        teacher.send("pCCCpAz")
        await ada.wait_for("Your teacher is asking")
        ada.send("7\r")
        await teacher.shows("1 of 1 have")
        ada = await seated(teacher, code=ada.return_code, shows=r"You have sent 7[\s\S]*Hand up")
        teacher.send("hq")
        await ada.wait_for("No step has been taken")
        assert "it was" not in ada.text
        teacher.send("Az")
        await teacher.shows(r"0 of 1 have[\s\S]*answers are hidden")
        teacher.send("qqom")
        await teacher.shows("Say to everyone")


async def test_line_mode_keeps_an_edit_before_any_step_and_follows_a_lesson(tmp_path):
    with Teacher(tmp_path, "or", "tour") as teacher:
        ada = await Student.join(teacher, "ada", term="dumb")
        ada.send("flip 1\r")
        await teacher.shows("OR gate, edited")
        teacher.send("pneuron adds\r\r\r0.5\r")
        await until(
            lambda: re.search(rb"What\s+would\s+z\s+be[\s\S]*Yes: z", ada.output), lambda: ada.output.decode()
        )


async def test_each_seat_has_its_own_language_even_while_following(tmp_path):
    with Teacher(tmp_path, "or", "--lang", "en") as teacher:
        wei = await seated(teacher, "wei", shows="返回码", env={"LANG": "zh_CN.UTF-8"})
        plain = await seated(teacher, "plain", term="vt100", env={"LANG": "zh_CN.UTF-8"})
        ada = await seated(teacher, "ada")
        code = ada.return_code
        teacher.send("p")
        await teacher.shows("Presenting")
        teacher.send("  ")
        await wei.wait_for("第 2 步")
        await ada.wait_for("Step 2")
        assert plain.output.isascii()
        teacher.send("qo")
        await ada.wait_for("your own work again")
        ada.send(" :zh\r")
        await ada.wait_for("第 1 步")
        await asyncio.sleep(0.3)
        back = await seated(teacher, code=code, shows="第 1 步", env={"LANG": "en_US.UTF-8"})
        back.send("q")
        await until(lambda: re.search(rf"[一-鿿] {code}", back.output.decode()[-300:]))


async def test_a_seat_with_no_locale_has_the_servers_language(tmp_path):
    with Server(tmp_path, "or", "--lang", "zh") as server:
        await seated(server, shows="或门")
        own = await seated(server, env={"LANG": "en_GB.UTF-8"})
        assert "OR gate" in own.text
