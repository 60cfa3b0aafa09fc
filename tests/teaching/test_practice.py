"""Practice."""

import re
from fractions import Fraction

import pytest
from helpers import Screen, bundled, cli, scenario

from gate_tui.teaching.answers import answer_of
from gate_tui.teaching.practice import Practice, Tally
from gate_tui.training.timeline import Timeline


def slips(answers, step=0, **keys):
    """The slips named for these answers, on one negative row unless the keys say otherwise."""
    keys = {"table": [[2, 3, 0], [-5, -7, 1]], "weights": [1, 1], "bias": 1} | keys
    practice = Practice(
        Timeline(scenario(**{k: v for k, v in keys.items() if v is not None})).at(step),
        0,
        Tally(),
        coaches=False,
    )
    for answer in answers:
        if answer == "next":
            practice.go_on()
        else:
            practice.answer(answer)
    return set(practice.tally.slips)


@pytest.mark.parametrize(
    ("text", "wanted", "counts"),
    [
        *[(text, "0.1", True) for text in (".1", "0.10", "1/10", "0,1", "+0.1")],
        ("−0.1", "-0.1", True),
        ("0.33", "1/3", True),
        ("0.667", "2/3", True),
        ("0.66", "2/3", False),
        ("0.3", "1/3", False),
        ("0.13", "0.125", False),
        ("0.00", "1/3000", True),
        ("0.00", "1/150", False),
        *[(text, "1/2", True) for text in ("½", "0 1/2", "=1/2")],
        *[(text, "-3/2", True) for text in ("-1½", "−1 1/2")],
        ("11/2", "3/2", False),
    ],
)
def test_equal_values_and_correct_roundings_count(text, wanted, counts):
    assert answer_of(text).matches(Fraction(wanted)) is counts


@pytest.mark.parametrize(
    ("answers", "keys", "named"),
    [
        (["6", "1", "0.8 0.7 0.9"], {}, set()),
        (["5"], {}, {"bias left out"}),
        (["6", "1", "1.2 1.3 1.1"], {}, {"error sign reversed"}),
        (["6", "1", "0.8 0.7 1"], {}, {"bias not updated"}),
        (["6", "1", "-1 -2 0"], {}, {"rate left out"}),
        (["6", "1", "0.9 0.9 0.9"], {}, {"input left out"}),
        (["6", "1", "0.8 0.7 0.9", "next", "-11"], {}, {"stale weights"}),
        (["6", "1", "0.8 0.7 0.9"], {"labels": [-1, 1]}, {"factor of 2"}),
        (["0", "0"], {"bias": -5}, {"other tie rule"}),
        (["-5", "0", "0.8 0.7 -10.1"], {"bias": -10}, {"update on a right answer"}),
        (["-5", "0", "1.2 1.3 -9.9"], {"bias": -10}, {"update on a right answer"}),
        (["6"], {"bias": None, "threshold": 1}, {"threshold sign"}),
        (["5"], {"bias": None, "threshold": 1}, {"threshold left out"}),
        (["6", "1", "0.8 0.7 0.9"], {"model": "adaline", "labels": [0, 1]}, {"perceptron's error"}),
        (["42", "7", "9 9 9"], {}, set()),
    ],
)
def test_a_wrong_answer_names_the_slips_that_fit(answers, keys, named):
    assert slips(answers, **keys) == named


def test_every_slip_that_fits_is_named():
    named = slips(["0", "1", "0 0 0"], table=None, gate="OR", weights=[0, 0], bias=0)
    assert named == {"other tie rule", "no update", "bias not updated"}


def test_what_is_not_an_answer_is_not_counted():
    practice = Practice(Timeline(bundled("or")).start, 0, Tally())
    assert "not a number" in str(practice.answer("zero")[0])
    assert practice.tally.asked == 0


def test_a_wrong_answer_gets_a_hint_and_a_second_try_and_only_the_first_is_scored():
    screen = Screen(scenario(table=[[2, 3, 0], [1, 1, 1]], weights=[17, 19], bias=5)).press("m")
    assert "Try again" in screen.type("91").text and "Likely slip" in screen.text and "96" not in screen.text
    assert "z = 96: right" in screen.type("96").text
    assert "an output cannot be" in screen.type("7").text.lower()
    assert (screen.session.tally.asked, screen.session.tally.right) == (1, 0)
    assert "Hint" in screen.type("1").type("1 2 3").text and "16.8" not in screen.text
    assert "no, it is 16.8, 18.7," in screen.type("1 2 4").text
    assert "1 of 3 answers right" in screen.press("q").banner


def test_the_answer_is_typed_in_its_blank():
    screen = Screen("or").press("m - 0 . 5")
    assert re.search(r"1\. z = -0\.5 +│", screen.text) and screen.session.moment.number == 0
    assert "1. z = 0×0 + 0×0 + 0 = 0" in screen.press("ctrl+u 0 enter").text
    assert re.search(r"2\. y_pred = 1 +│", screen.press("1").text)


def test_practice_starts_again_once_a_finished_run_is_reset():
    screen = Screen("or").press("f m")
    assert "no step left" in screen.text
    assert "Practice: step 1" in screen.press("r").text


@pytest.mark.parametrize("size", [(80, 24), (120, 40), (60, 20)])
def test_the_screen_does_not_give_the_answer_away(size):
    screen = Screen(scenario(table=[[2, 3, 0], [1, 1, 1]], weights=[17, 19], bias=0), size).press("m")
    assert "91" not in screen.text and "16.8" not in screen.text
    assert "16.8" not in screen.type("91").type("1").text
    assert "right" in screen.type("16.8 18.7 -0.1").text
    assert "3 of 3 answers right" in screen.press("q").text and screen.session.moment.number == 1


def test_practice_in_line_mode_ends_with_a_summary():
    printed = cli("or", "--plain", "--practice", input="0\n0\n0 0 5\nq\nq\n").stdout
    assert "b = 0 + 0.1×(-1) = -0.1" in printed
    assert "1 of 3 answers right" in printed and "other tie rule (1×)" in printed


def test_a_lesson_hides_and_locks():
    screen = Screen(scenario(gate="AND", lesson={"hide": ["table"], "lock": ["gate"]}))
    assert "Truth table" not in screen.text
    assert "nudge" in screen.press("t T T").text and "flip" not in screen.text
    assert "locks" in cli("or", "--plain", "--set", "lesson={lock: [gate]}", input="flip 1\n").stdout


def test_moving_a_threshold_like_a_bias_is_named():
    # z = 1 - 0.5 fires on a negative row, so θ should rise to 1.5.
    keys = {"table": [[1, 0, 0]], "weights": [1, 1], "bias": None, "threshold": 0.5, "learning_rate": 1}
    assert slips(["0.5", "1", "0 1 -0.5"], **keys) == {"threshold sign"}
