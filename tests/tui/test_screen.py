"""What the keys do, and what the screen then says."""

import re

import pytest
from helpers import Screen, scenario
from rich.cells import cell_len

from gate_tui.scenario.bundled import bundled
from gate_tui.text.theme import Look

# What the Windows Glyph List has, and the subscripts and norm bars of the worked form.
COMMON_GLYPHS = set("₀₁₂₃₄₅₆₇₈₉‖×·≈≠≥≤±…→←↑↓ηθγ─│┌┐└┘●○■►◄▲▼▀▄█²┬┴┤┼ΣαδΔσ½░▒▓├═║╔╗╚╝╠╣╦╩╬◊")


def words(screen):
    return " ".join(screen.text.split())


def step_shown(screen):
    return int(re.search(r"step (\d+)", screen.text.splitlines()[0])[1])


@pytest.mark.parametrize(
    ("keys", "step"),
    [("space*7", 7), ("right*3 left", 2), ("left", 0), ("space e", 4), ("e e", 8), ("e e space E", 8), ("e e E", 4),
     ("n n n", 5), ("n*9", 16), ("f", 16), ("f space", 16), ("f r", 0), ("g 1 1 enter", 11), ("g 9 9 enter", 16),
     ("space g enter", 1), ("f g 3 enter left", 2)],
)  # fmt: skip
def test_moves(keys, step):
    assert step_shown(Screen("or").press(keys)) == step


def test_back_shows_the_very_same_screen():
    screen = Screen("iris", (120, 40)).press("space*9")
    before = screen.text
    assert screen.press("space*5 left*5").text == before


def test_first_screen_says_what_to_press():
    for size in ((80, 24), (60, 20), (120, 40)):
        for name in bundled():
            words = {"tour": "Press enter to begin", "playground": " a add "}.get(name, "Press space to ")
            assert words in Screen(name, size).text


@pytest.mark.parametrize("name", bundled())
@pytest.mark.parametrize("look", [Look(), Look(ascii=True)])
def test_every_bundled_step_fits_at_80_by_24(name, look):
    screen = Screen(name, look=look)
    for _ in range(30):
        text = screen.press("n").text
        assert "for the rest" not in text and "Too " not in text
        assert "…" not in screen.banner and "..." not in screen.banner
        assert set(text) <= {chr(code) for code in range(128)} | (set() if look.ascii else COMMON_GLYPHS)


def test_titles_say_which_weights_are_shown():
    text = Screen("or").press("space*7").text
    for words in ("Boundary after step 7", "Truth table after step 7", "Step 7:"):
        assert words in text


def test_banner_answers_the_class():
    screen = Screen("or")
    assert screen.press("space*9").banner == (
        "That fixed (0,0). All rows right; waiting for a clean epoch, one with no update: epoch 4. ? more"
    )
    assert screen.press("f").banner == (
        "Converged: epoch 4 made no update and every row is right. "
        "(0,1) and (1,0) are on the line, yet right: the tie rule says z = 0 gives 1."
    )


def test_stepping_goes_on_past_a_cycle_and_the_epoch_limit():
    screen = Screen("xor").press("f")
    assert "epoch 3 ended on the same weights as epoch 2" in screen.banner
    assert step_shown(screen.press("space")) == 13
    screen = Screen(scenario(gate="AND", max_epochs=4)).press("f")
    assert "within 4 epochs" in screen.banner
    assert "Converged: epoch 6" in screen.press("f").banner


def test_reveal_mode_gives_nothing_away_and_moves_the_plot_last():
    screen = Screen("or").press("space*6 v")
    for shown, hidden in [
        ("Sample 3", "1. z"),
        ("= -0.1", "y_pred ="),
        ("2. Wrong", "4. Update"),
        ("New parameters", "after step 7"),
    ]:
        screen.press("space")
        assert shown in screen.panel("Step 7") and hidden not in screen.panel("Step 7")
        assert "0.1x₂ - 0.1 = 0" in screen.panel("Boundary after step 6")
    assert "0.1x₁ + 0.1x₂ = 0" in screen.press("space").panel("Boundary after step 7")
    assert re.search(r"► 1  1 +1 +\? ", screen.press("space").text)


def test_history_and_weights():
    screen = Screen("or").press("space*7 tab tab")
    assert re.search(r"7 +2 +\(1,0\) +1 +-0.1 +0 +1 +0.1 +0.1 +0 ×", screen.text)
    assert "‖w‖ ≈ 0.1414" in screen.text


def test_small_terminal_reaches_every_view():
    screen = Screen("or", (60, 20)).press("space*7")
    seen = "".join(screen.press("tab").text for _ in screen.navigation.stops)
    for title in (
        "Step 7:",
        "Boundary",
        "Truth table",
        "Errors per epoch",
        "History",
        "Weights",
        "z of each row",
    ):
        assert title in seen


def test_settings_go_on_from_this_step():
    screen = Screen("or").press("space s").type("1").press("enter")
    assert screen.session.scenario.conventions.rate == 1 and step_shown(screen) == 1
    assert "b = -0.1 + 1×1 = 0.9" in words(screen.press("space"))
    assert "η = 0.1 " in screen.press("left left").text


def test_settings_restart_from_the_original_weights():
    screen = Screen("or").press("space*3 s").type("1/2").press("r")
    assert step_shown(screen) == 0
    assert "b = 0 + 0.5×(-1) = -0.5" in words(screen.press("space"))


def test_setting_weights_moves_the_line_and_ends_a_finished_run_anew():
    screen = Screen("or").press("f s down").type("-1, 2").press("enter")
    assert "-x₁ + 2x₂ - 0.1 = 0" in screen.text and "Converged" not in screen.text
    assert "Converged" in screen.press("f").text and step_shown(screen) > 16


def test_switching_to_a_threshold_keeps_the_line():
    screen = Screen("or").press("space*2 space*3 s down*3 right enter enter space")
    assert "1. z = 0×0 + 0.1×1 - 0.1 = 0" in screen.text


def test_notation_is_display_only():
    screen = Screen("xor").press("f s down*11 right enter")
    assert "]·[" in screen.text and "Cycle" in screen.banner


def test_a_bad_setting_is_shown_and_the_run_is_kept():
    screen = Screen("or").press("space*7 s").type("abc")
    assert "not a number" in screen.banner
    assert step_shown(screen.press("q")) == 7 and "η = 0.1 " in screen.text


def test_open_by_name_and_path_and_a_bad_file_keeps_the_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bad.yaml").write_text("gate: OR\nlr: fast")
    screen = Screen("or").press("space*7 o").type("bad.yaml")
    assert "bad.yaml, line 2" in screen.banner
    assert step_shown(screen.press("escape escape")) == 7
    assert "AND gate" in screen.press("o").type("and").text


def test_users_text_stays_text_and_wide_names_align():
    run = scenario(
        name="[/] \x1b[2J[b]x", inputs=["petal [cm]", "花瓣"], gate="OR", description="\x1b]0;t\x07\u202e"
    )
    screen = Screen(run, (120, 40))
    assert "[/] ?[2J[b]x" in screen.text and "petal [cm]" in screen.text and "花瓣" in screen.text
    assert all(line.isprintable() for line in screen.text.split("\n"))
    assert {cell_len(line) for line in screen.text.split("\n")[1:-4]} == {120}


def test_next_mistake_stops_when_there_can_be_none():
    assert step_shown(Screen(scenario(gate="OR", order=[1, 2])).press("f n")) < 20


def test_restarting_keeps_a_fixed_threshold_and_its_form():
    assert "θ=0.5" in Screen("and-threshold").press("space*3 s down down").type("0.5").press("enter R").text
    assert "b=-0.2" in Screen("and-threshold").press("space*3 s down*3 right enter enter R").text
    assert "θ=-0.5" in Screen("hagan").press("space s down*3 right enter enter R").text


def test_a_restart_uses_weights_that_were_typed_again():
    assert "w₁=0.1, w₂=0.1, b=0" in Screen("or").press("space*7 s down").type("0.1, 0.1").press("r").text


def test_a_lowered_epoch_limit_ends_the_run_at_once():
    screen = Screen(scenario(gate="XOR", order="shuffled")).press("e*7 s down*10").type("5").press("enter f")
    assert "within 8 epochs" in screen.banner


def test_the_error_curve_gives_the_latest_counts():
    assert "updates 3, ● " in Screen("iris").press("n n n").text


def test_the_history_shows_a_threshold_as_it_is_written():
    rows = Screen("and-threshold", (120, 40)).press("space tab tab").panel("History").split("\n")
    assert (rows[1].strip("│ ").split()[-1], rows[2].strip("│ ×").split()[-1]) == ("θ", "0.2")


def test_the_opening_message_speaks_of_blocks_only_where_the_plot_has_them():
    assert "Each block on the plot" in Screen("or").text
    assert "Each block on the plot" in Screen(scenario(gate="NOT")).text
    assert "Each point on the plot" in Screen("or").press("t T").text
    assert "Each point on the plot" in Screen(scenario(gate="OR", standardize=True)).text
