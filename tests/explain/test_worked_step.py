"""The worked step: its form, and the truth of every line."""

from fractions import Fraction

import pytest
from checks import NUMBER, assert_lines_are_true
from helpers import bundled, random_keys, scenario

from gate_tui.explain.steps import worked_step
from gate_tui.maths.numbers import in_full, show, show_root
from gate_tui.text.lines import text_of, width_of, wrapped
from gate_tui.text.theme import Look
from gate_tui.training.timeline import Timeline


def lines(run, step, most_terms=12):
    return [str(line) for line in worked_step(Timeline(run).at(step).step, 0, most_terms)]


def test_or_step_7():
    assert lines(bundled("or"), 7) == [
        "Sample 3: (1,0) → 1",
        "1. z = 0×1 + 0.1×0 + (-0.1) = -0.1 → y_pred = 0",
        "2. Wrong: 1 ≠ 0 → update",
        "3. Error: 1 - 0 = 1",
        "4. Update:",
        "   w₁ = 0 + 0.1×1×1 = 0.1",
        "   w₂ = 0.1 + 0.1×1×0 = 0.1",
        "   b = -0.1 + 0.1×1 = 0",
        "New parameters: w₁=0.1, w₂=0.1, b=0",
    ]


@pytest.mark.parametrize(
    ("name", "overrides", "step", "line"),
    [
        ("or", [], 1, "   b = 0 + 0.1×(-1) = -0.1"),
        ("or", [], 1, "   Tie rule: z ≥ 0 gives 1"),
        ("or", [], 4, "2. Correct: 1 = 1 → no update"),
        ("or", ["update=sign"], 1, "   b = 0 - 0.1 = -0.1"),
        ("or", ["threshold=0"], 1, "   θ = 0 - 0.1×(-1) = 0.1"),
        ("or", ["learn_bias=false"], 1, "1. z = 0×0 + 0×0 = 0 → y_pred = 1"),
        ("or", ["lr=1/3"], 2, "   w₂ = 0 + (1/3)×1×1 = 1/3"),
        ("or", ["at_zero=mistake"], 1, "   Tie rule: z = 0 is a mistake, so y_pred = 1"),
        ("and-bipolar", [], 1, "   Tie rule: z ≤ 0 gives -1"),
        ("and-bipolar", [], 5, "1. z = [1,1,1]·[0,0,1] = 1 → y_pred = 1"),
        ("and-bipolar", [], 5, "   w = [1,1,1] + 1×(-1)×[0,0,1] = [1,1,0]"),
        ("and-threshold", [], 3, "1. z = 0.3×1 + (-0.1)×0 - 0.2 = 0.1 → y_pred = 1"),
        ("and-threshold", [], 3, "   θ = 0.2 (fixed)"),
        ("li-hang", [], 3, "2. Wrong: y_true×z = -1×7 ≤ 0 → update"),
        ("raschka", [], 1, "3. Error: -1 - 1 = -2"),
    ],
)
def test_conventions_get_their_own_working(name, overrides, step, line):
    assert line in lines(bundled(name, *overrides), step)


@pytest.mark.parametrize("seed", range(80))
def test_every_substitution_evaluates_to_its_result(seed):
    assert_lines_are_true(Timeline(scenario(**random_keys(seed, max_epochs=2))).walk())


@pytest.mark.parametrize("seed", range(20))
def test_wrapping_never_splits_a_number(seed):
    statements = worked_step(Timeline(scenario(**random_keys(seed))).at(2).step, 0)
    for width in (24, 33, 47):
        broken = wrapped(statements, width, Look())
        assert max(map(width_of, broken)) <= width
        assert NUMBER.findall("\n".join(map(text_of, broken))) == NUMBER.findall(
            "\n".join(map(str, statements))
        )


def test_a_long_line_wraps_before_an_arrow_or_equals():
    z_line = worked_step(Timeline(bundled("or")).at(7).step, 0)[1:2]
    assert [text_of(line) for line in wrapped(z_line, 30, Look())] == [
        "1. z = 0×1 + 0.1×0 + (-0.1)",
        "   = -0.1 → y_pred = 0",
    ]


def test_many_inputs_show_the_first_terms_and_the_sum_of_the_rest():
    run = scenario(table=[[1, 2, 3, 4, 5, 0]], weights=[1, 1, 1, 1, 1])
    assert lines(run, 1, 2)[1] == "1. z = 1×1 + 1×2 + 12 [3 more terms] + 0 = 15 → y_pred = 1"


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (Fraction(-1, 10), "-0.1"),
        (Fraction(1200), "1200"),
        (Fraction(1, 3), "1/3"),
        (Fraction(123456, 700001), "≈0.1764"),
        (Fraction(1, 10**300), "1e-300"),
        (Fraction(10**900), "1e900"),
        (0.1, "0.1"),
        (-0.0, "0"),
        (0.1 + 0.2, "≈0.3"),
        (0.1 + 0.2 - 0.3, "≈5.551e-17"),
    ],
)
def test_rounding_is_marked_and_never_hides_a_nonzero(value, text):
    assert str(show(value)) == text


def test_numbers_in_full_read_back():
    for value in (
        Fraction(1, 2**70),
        Fraction(-22, 7),
        Fraction(10**40 + 1),
        Fraction(0),
        Fraction(3, 10**99),
    ):
        assert Fraction(in_full(value)) == value


def test_roots():
    assert [str(show_root(Fraction(square))) for square in ("1/4", "2", "0")] == ["0.5", "≈1.414", "0"]
