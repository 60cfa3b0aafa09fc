import re

import pytest
from checks import assert_panels_fill_the_screen
from helpers import Screen, key_event, scenario
from rich.cells import cell_len

from gate_tui.errors import ScenarioError
from gate_tui.i18n import language, speak
from gate_tui.scenario.bundled import bundled, later_lessons
from gate_tui.scenario.course import course
from gate_tui.scenario.lessons import lesson_of
from gate_tui.session.files import Files
from gate_tui.teaching.questions import is_right
from gate_tui.text.lines import paragraph, text_of
from gate_tui.text.theme import Look
from gate_tui.views.catalogue import VIEWS

CLOSING, OPENING = "，。、；：！？）”", "（“"
ENGLISH_WORDS = re.compile(
    r"\b(the|is|of|to|with|press|step|epoch|rows?|wrong|right|weights)\b(?![_:=])", re.I
)
QUICK = ("or", "xor", "xor-mlp", "full-adder-circuit", "tour/update")
NAMES = [
    name if name in QUICK else pytest.param(name, marks=pytest.mark.slow)
    for name in (*bundled(), *later_lessons())
]


def every_screen(screen):
    yield screen.text
    for keys in ("escape space*3", "f"):
        screen.press(keys)
        yield from screen.visit_every_view()


@pytest.mark.parametrize("name", NAMES)
def test_every_page_is_in_chinese_and_fits(name):
    speak("zh")
    screen = Screen(name)
    for text in every_screen(screen):
        assert_panels_fill_the_screen(screen)
        assert not ENGLISH_WORDS.search(text), text
        assert not re.search(rf"(^|│) *[{CLOSING}]|[一-鿿][.,;](\s|$)|[，。；] [一-鿿]", text, re.M), text


@pytest.mark.parametrize("name", [name for name in NAMES if name in QUICK] + ["three-classes", "dual"])
def test_changing_the_language_leaves_nothing_behind(name):
    screen = Screen(name).press("escape space*3")
    list(screen.visit_every_view())
    screen.app.change_language("zh")
    changed = list(screen.press("f12").visit_every_view())
    fresh = Screen(name).press("escape space*3")
    list(fresh.visit_every_view())
    assert changed == list(fresh.press("f12").visit_every_view())


def test_the_command_list_and_the_home_screen_change_it():
    screen = Screen("or").press("space*3 :").type("language")
    assert language() == "zh" and "或门" in screen.text and "第 3 步" in screen.text
    assert "OR gate" in screen.press(":").type("english").text
    home = Screen("or", pick=True).type("zh")
    assert "神经元" in home.text and "Choose" not in home.text and home.app.screen.is_modal


@pytest.mark.parametrize("width", [80, 81])
def test_no_character_is_lost_where_a_card_or_news_lies_over_a_panels_edge(width):
    speak("zh")
    screen = Screen("tour/learn", (width, 24))
    assert re.sub(r"\s", "", screen.session.lesson.intro) in re.sub(r"[\s│]", "", screen.text)
    screen.press("enter").app.notify("神经元" * 12)
    assert "神经元" * 12 in screen.press("f12").text


def test_the_ascii_look_offers_no_other_language():
    assert Screen("or", look=Look(ascii=True)).press(":").type("chinese").text.isascii()
    assert language() == "en"


def test_full_width_keys_work_and_entries_keep_what_was_sent():
    screen = Screen("or").press("ｅ")
    screen.send(key_event("\u3000"))
    assert screen.session.moment.number == 5
    assert screen.press("ｇ").type("１２").session.moment.number == 12
    assert "Help" in screen.press("？").text
    assert screen.press("escape ： ，").app.focused.value == "，"
    practice = Screen("tour/update").press("enter").type("２。５")
    assert practice.session.tally.right == 1
    assert "Help" in practice.press("？").text


@pytest.mark.parametrize("width", range(10, 80, 7))
def test_chinese_wraps_between_characters_and_never_before_closing_punctuation(width):
    speak("zh")
    for lesson in course():
        text = lesson_of(Files().open(lesson.name)).intro
        lines = [text_of(line) for line in paragraph(text, width, Look())]
        assert "".join(lines).replace(" ", "") == text.replace(" ", "")
        assert all(cell_len(line) <= width for line in lines)
        if width > 20:  # below that, a formula may be longer than a line
            assert not any(line[0] in CLOSING or line[-1] in OPENING for line in lines)
            assert all(cell_len(line) >= width - 18 for line in lines[:-1])


OWN_LESSON = """
name: {en: Doors, zh: 两扇门}
gate: AND
lesson:
  task: {en: Which gate is it?, zh-CN: 这是什么门？}
  goal:
    answer: 2
    choices: {en: [either, both], zh: [或门, 与门]}
    replies: {1: {en: Look again., zh: 再看看。}}
  hints: [{en: Read the table., zh: 看真值表。}, Only in English.]
"""


def test_a_teachers_lesson_may_have_several_languages():
    screen = Screen(scenario(OWN_LESSON))
    assert "Doors" in screen.text and "Which gate is it?" in screen.text
    screen.press(":").type("zh")
    assert "两扇门" in screen.text and "这是什么门？" in screen.text
    assert "看真值表。" in screen.press("h").text and "Only in English." in screen.press("h").text
    task = screen.session.task
    assert "再看看。" in task.answer("1") and task.answer("与门") is None


def test_an_answer_is_right_in_any_language_and_only_a_unit_may_follow_a_number():
    speak("zh")

    def question(answer):
        return lesson_of(scenario(f"gate: OR\nlesson: {{task: Say, goal: {{answer: {answer}}}}}")).goal

    assert all(is_right(question("{en: bias, zh: 偏置}"), typed) for typed in ("bias", "偏置"))
    assert all(is_right(question(4), typed) for typed in ("4轮", "第 4 轮", "4 个 epoch", "４次。"))
    for typed in ("4万", "4个半"):
        with pytest.raises(ScenarioError):
            is_right(question(4), typed)


def test_an_edit_keeps_every_language_of_a_name():
    screen = Screen(scenario("name: {en: Stairs, zh: 楼梯灯}\ngate: XOR"), (120, 40)).press("f 1")
    assert "Stairs with products" in screen.text
    assert "楼梯灯" in screen.press(":").type("zh").text


def test_english_breaks_at_any_space():
    assert [text_of(line) for line in paragraph("x1 AND !x2 OR", 8, Look())] == ["x1 AND", "!x2 OR"]


@pytest.mark.parametrize(
    ("lesson", "words"),
    [
        ("{task: Go., hints: {en: [a, b], zh: [甲]}}", "differ in length: 2 in en, 1 in zh"),
        ("{task: {en: One, then two, zh: 一}}", "not the code of a language"),
        ("{task: {en: One, cn: 一}}", "not the code of a language"),
        ("{task: Which, goal: {answer: {en: 1, zh: 一}, choices: [a, b]}}", "same number in every language"),
        ("{task: {zh: 一, zh_CN: 二}}", "the text in zh is repeated"),
        ("{task: {note: unquoted}}", "takes a single value"),
    ],
)
def test_a_faulty_translation_is_refused(lesson, words):
    with pytest.raises(ScenarioError, match=words):
        scenario(f"gate: OR\nlesson: {lesson}")


def test_mistyped_input_is_answered_in_chinese():
    speak("zh")
    for keys, typed in (("g", "x"), ("i", "1,x"), ("s", "x"), ("t e", "a AND"), ("m", "x")):
        banner = Screen("or").press(keys).type(typed).text
        assert not ENGLISH_WORDS.search(banner) and "Write" not in banner, banner


@pytest.mark.parametrize("code", ["en", "zh"])
def test_a_plot_may_be_narrower_than_the_words_that_point_to_its_line(code):
    speak(code)
    scene = Screen(scenario(table=[[0.5, 0.2, 0], [1.5, 2, 1]], weights=[0, 1], bias=-50)).session.scene
    for width in range(1, 30):
        assert len(VIEWS["boundary"](scene, width, 12, Look()).lines) <= 12
