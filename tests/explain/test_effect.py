"""The sentence on what a step did, and the marks that go with it."""

import re

import pytest
from helpers import Screen, bundled

from gate_tui.explain.effect import effect
from gate_tui.explain.steps import worked_step
from gate_tui.text.lines import wrapped
from gate_tui.text.theme import Look
from gate_tui.training.timeline import Timeline


@pytest.mark.parametrize(
    ("step", "sentence"),
    [
        (7, "That fixed (1,0) but broke (0,0). 3 of 4 rows are right."),
        (3, "No change: (1,0) was right. 3 of 4 rows are right."),
        (9, "That fixed (0,0)."),
        (0, "3 of 4 rows are right."),
    ],
)
def test_it_names_the_rows(step, sentence):
    assert str(effect(Timeline(bundled("or")).at(step))) == sentence


@pytest.mark.parametrize("name", ["or", "xor", "half-adder", "adaline", "and-tie-mistake", "three-classes"])
def test_the_counts_match_the_marks_in_the_table(name):
    screen = Screen(name, (120, 40)).zoom("table")
    rows, before = screen.session.scenario.rows, screen.session.moment.assessment.wrong_rows
    for _ in range(10):
        table, now = screen.press("space").panel("after step"), screen.session.moment.assessment.wrong_rows
        right = re.search(r"(\d+) of \d+ rows (is|are) right", str(effect(screen.session.moment)))
        assert table.count("×") == (rows - int(right[1]) if right else 0)
        assert (table.count("fixed"), table.count("broke")) == (
            (before & ~now).sum(),
            (screen.session.scene.wrong_rows & ~before).sum(),
        )
        before = now


def test_each_quantity_has_its_own_colour_and_only_on_screen():
    step = Timeline(bundled("or")).at(7).step
    lines = wrapped(worked_step(step, 0, on_screen=True), 47, Look())
    by_role = {
        role: [text for line in lines for text, each in line if each == role]
        for role in ("input", "error", "weight")
    }
    assert by_role["input"] == ["(1,0)", "1", "0", "1", "0"] and by_role["error"] == ["1"] * 4
    assert by_role["weight"][:3] == ["0", "0.1", "(-0.1)"]
    assert all(str(line).isprintable() for line in worked_step(step, 0))


def test_the_weights_stay_in_sight_on_a_right_step():
    assert "w₁=0, w₂=0.1, b=0" in Screen("or").press("space*3").panel("Step 3")
