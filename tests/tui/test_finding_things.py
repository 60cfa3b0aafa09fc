"""Pages, zooming, Escape, the home screen, the command list and the key bar."""

import pytest
from checks import assert_panels_fill_the_screen
from helpers import Screen, bundled, scenario

from gate_tui.maths.statement import Stage
from gate_tui.scenario.bundled import FOLDER
from gate_tui.scenario.bundled import bundled as names
from gate_tui.scenario.value_types import PANELS, WHY_PICTURES
from gate_tui.serve.served import served_files
from gate_tui.text.theme import Look


def page(screen):
    return screen.navigation.page.name


@pytest.mark.parametrize(
    "size",
    [
        (80, 24),
        (60, 20),
        *(pytest.param(size, marks=pytest.mark.slow) for size in ((78, 22), (99, 31), (120, 40), (200, 50))),
    ],
)
@pytest.mark.parametrize(
    "name", ["or", "iris", "full-adder-circuit", "moons", "adatron", "digits-pca", "iris-all"]
)
def test_every_page_and_panel_is_drawn_within_its_room(name, size):
    screen = Screen(name, size).press("space*5")
    assert len(screen.navigation.pages) <= 6
    for text in screen.visit_every_view():
        assert_panels_fill_the_screen(screen)
        assert "Too " not in text and ("exact" in text.splitlines()[0] or "float" in text.splitlines()[0])


def test_tab_turns_pages_both_ways_and_comes_round():
    screen = Screen("or")
    assert [page(screen.press("tab")) for _ in range(6)] == [
        "neuron",
        "charts",
        "why",
        "edit",
        "practise",
        "train",
    ]
    assert page(screen.press("shift+tab*2")) == "edit" and not screen.session.practice


def test_page_down_and_page_up_step():
    assert Screen("or").press("pagedown*3 pageup").session.moment.number == 2


@pytest.mark.parametrize(
    "view", [view for view in PANELS if view not in (*WHY_PICTURES, "hidden", "practice")]
)
@pytest.mark.parametrize(
    "keys", [{"gate": "OR"}, {"gate": "OR", "model": "mlp"}, {"circuit": {"y": "a & b"}}]
)
def test_a_lesson_opens_on_any_view_and_can_hide_it(view, keys):
    navigation = Screen(scenario(**keys, lesson={"view": view})).navigation
    assert (navigation.lone_view or navigation.page.main) == view
    assert all(
        view not in each.views for each in Screen(scenario(**keys, lesson={"hide": [view]})).navigation.pages
    )


@pytest.mark.parametrize("size", [(60, 20), (80, 24), (120, 40)])
@pytest.mark.parametrize(
    ("view", "keys", "title"),
    [
        ("weight_space", {"gate": "OR"}, "Weight space"),
        ("update", {"gate": "OR"}, "The update"),
        ("theorem", {"gate": "XOR"}, "The convergence theorem"),
        ("practice", {"gate": "OR"}, "Practice: step 1"),
        ("hidden", {"gate": "OR", "model": "mlp"}, "Hidden layer"),
        ("hidden", {"circuit": {"h": "a & b", "y": "h | b"}}, "Hidden layer"),
    ],
)
def test_a_lesson_opens_on_a_view_that_only_some_runs_have_and_can_hide_it(view, keys, title, size):
    assert title in Screen(scenario(**keys, lesson={"view": view}), size).text
    hiding = Screen(scenario(**keys, lesson={"hide": [view]}), size)
    assert not any(title in text for text in hiding.visit_every_view())


def test_escape_goes_up_one_level_at_a_time_and_never_quits():
    screen = Screen("or").press("i").type("1,0").press("z")
    assert screen.press("escape").session.probe is None and screen.navigation.is_zoomed
    assert not screen.press("escape").navigation.is_zoomed and page(screen) == "neuron"
    assert page(screen.press("escape")) == "train" and not screen.press("escape*3").has_quit
    assert page(Screen("xor-circuit").press("enter escape")) == "circuit"
    home = Screen("or", pick=True).press("q u i z escape escape")
    assert not home.has_quit and "Choose a scenario" in home.text


def test_the_home_screen_has_every_bundled_file_with_the_course_first():
    assert sorted(names()) == sorted(path.stem for path in FOLDER.glob("*.yaml"))
    screen = Screen("or", pick=True)
    assert screen.text.index("Course: ") < screen.text.index("Logic gates")
    assert "either sensor" in screen.press("down*4").banner and "Boundary after step 16" in screen.text
    assert screen.press("down enter").session.root.name == "AND gate"


def test_the_home_screen_searches_names_titles_and_descriptions():
    assert Screen("or").press("o").type("xor").session.root.name == "XOR gate"
    assert Screen("or").press("o").type("car alarm").session.root.name == "Car alarm"
    assert Screen("or", pick=True).type("q").has_quit
    assert Screen("or").press("space o").type("back").session.moment.number == 1


def test_the_command_list_finds_and_runs_a_command_a_page_and_a_panel():
    screen = Screen("or")
    assert screen.press(":").type("finish").session.moment.number == 16
    assert screen.press(":").type("go to a step").type("3").session.moment.number == 3
    assert page(screen.press(":").type("charts")) == "charts"
    assert screen.press(":").type("loss").navigation.lone_view == "loss"
    assert "Nothing matches" in screen.press(":").type("screenshot").text


def test_the_command_list_swaps_the_theme():
    assert Screen("or").press(":").type("light").app.look.background == "light"


def test_a_locked_key_is_offered_nowhere():
    free, locked = (
        Screen(scenario(gate="XOR", lesson={"lock": lock}), (200, 50)).press("f") for lock in ([], "all")
    )
    for words in ("add products", "2 circuit", "t edit", "s settings"):
        assert words in free.keys and words not in locked.keys
    assert "settings" in free.press(":").type("zzz").press("ctrl+u").text
    assert "settings" not in locked.press(":").text and "Edit" not in locked.text


def test_a_seat_is_offered_no_way_to_the_hosts_files():
    files = served_files(["or", "and"], [])
    screen = Screen(files.open("or"), (120, 60), files=files)
    assert "save" not in screen.press(":").text and not screen.press("escape ctrl+p").app.screen.is_modal
    assert "Nothing matches" in screen.press("o").type("/etc/passwd").text


def test_settings_have_plain_labels_and_the_plot_follows_them():
    screen = Screen("and").press("s down 1 , 2 down - 2")
    assert "Learning rate" in screen.text and "x₁ + 2x₂ - 2 = 0" in screen.text
    assert "no line" in screen.press("q").text and not screen.session.unsaved


def test_the_form_offers_only_choices_that_the_rule_takes():
    screen = Screen(bundled("and-bipolar", "model=hebb")).choose_setting("Order of")
    assert "Update rule" not in screen.text
    assert not any("restart" in screen.press("right").text.split("Order of")[1][:40] for _ in range(3))


def test_help_has_the_words_that_were_cut_short():
    screen = Screen("or").press("space*9")
    assert "? more" in screen.banner and "tie rule" not in screen.banner
    assert "the tie rule says" in screen.press("?").text and not screen.press("x").app.screen.is_modal


@pytest.mark.parametrize("keys", ["o", "s", ":", "?", "g", "t g", "t space q q", "m", "w"])
def test_every_dialog_is_ascii_and_colourless_where_it_must_be(keys):
    screen = Screen(bundled("or", "name=Café"), look=Look(ascii=True, colours=0)).press(
        keys, *(["é"] if keys in "og" else [])
    )
    styles = [segment.style for strip in screen.strips for segment in strip if segment.style]
    assert screen.text.isascii() and not any(style.color or style.bgcolor for style in styles)


def test_no_page_or_dialog_gives_away_a_verdict_that_is_being_revealed():
    screen = Screen("or").press("space c v space")
    asked = screen.session.scene.row
    assert screen.session.moment.assessment.wrong_rows[asked]
    for _ in screen.navigation.stops:
        scene = screen.press("tab").app.run_screen.snapshot.scene
        assert not scene.revealed(scene.wrong_rows)[asked] and scene.hides(asked, Stage.VERDICT)
    assert (
        screen.press("s 5").panel("Boundary").count("×") == 2 + 1
    )  # the other two wrong rows, and the legend


def test_help_in_practice_keeps_the_half_done_step():
    screen = Screen("or").press("m 0 enter 1 enter :").type("help").press("escape")
    assert "2 of 2 right" in screen.text and "2 of 2 answers right" in screen.press("q").banner


def test_a_small_window_keeps_a_questions_numbers_and_its_choices():
    assert "Now: w₁" in Screen("hagan", (40, 12)).press("m 7 7 enter").text
    assert "restart" in Screen("or", (40, 12)).press("space s 5 enter").text.rpartition("them?")[2]
    wide = Screen(scenario(table=[[*range(8), 0], [*range(1, 9), 1]])).press("m ? ?")
    assert "w₈, b =" in wide.text


def test_the_editor_does_not_take_a_stray_digit_for_a_fix():
    assert not Screen("xor").press("t 2 T T 1").session.unsaved


@pytest.mark.parametrize("colours", [0, 8, 256])
def test_the_chosen_item_stands_out_and_the_run_keeps_its_colours_behind_a_prompt(colours):
    def style_of(screen, words):
        column, row = screen.find(words)
        return next(iter(screen.strips[row].crop(column, column + 1))).style

    home = Screen("or", look=Look(colours=colours)).press("o down*4")
    chosen, other = style_of(home, "OR gate"), style_of(home, "AND gate")
    assert (chosen.bgcolor or chosen.reverse) and not (other.bgcolor or other.reverse)
    run = Screen("or", look=Look(colours=colours)).press("space")
    assert style_of(run, "Wrong").color == style_of(run.press("g"), "Wrong").color
