import csv
import io
import json
import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from helpers import cli, cli_json
from matplotlib import font_manager

from gate_tui.figures.printed import style

CHINESE = {"LANG": "zh_CN.UTF-8"}


def test_the_locale_and_the_option_choose_the_language():
    in_chinese = cli("train", "or", env=CHINESE).stdout
    assert "感知机" in in_chinese and "收敛" in in_chinese
    assert (
        cli("train", "or", "--lang", "zh").stdout == cli("--lang", "zh", "train", "or").stdout == in_chinese
    )
    assert cli("train", "or", "--lang", "en", env=CHINESE).stdout == cli("train", "or").stdout
    assert "或门" in cli("list", env=CHINESE).stdout


def test_ascii_is_in_english_but_files_need_not_be():
    english = cli("train", "or", "--ascii").stdout
    assert cli("train", "or", "--ascii", env=CHINESE).stdout == english
    assert cli("train", "or", env={"LANG": "zh_CN.GBK"}).stdout == english
    asked = cli("train", "or", "--lang", "zh", env={"LANG": "C"})
    assert asked.stdout == english and "UTF-8" in asked.stderr
    assert "权重" in cli("analyze", "or", "--format", "markdown", "--lang", "zh", env={"LANG": "C"}).stdout


@pytest.mark.parametrize(
    "command",
    [
        *(
            f"{verb} {name} --format json"
            for verb in ("train", "analyze")
            for name in ("xor", "iris-overlap")
        ),
        "train full-adder-circuit --format json",
        "trace dual --format json",
        "trace or --format csv",
        "compare or --runs 3 --format json",
        "predict or --at 1,0 --format json",
        "list --format json",
    ],
)
def test_what_programs_read_is_the_same(command):
    english = cli(*command.split()).stdout
    assert english and cli(*command.split(), env=CHINESE).stdout == english


@pytest.mark.parametrize("name", ["or", "li-hang", "dual", "adaline", "logistic", "multiclass", "xor-mlp"])
def test_the_worked_steps_have_the_same_numbers(name):
    def numbers(env):
        return Counter(
            re.findall(
                r"-?\d+(?:[./]\d+)?", cli("trace", name, "--steps", 6, env=env).stdout.split("\n\n", 1)[1]
            )
        )

    assert numbers(CHINESE) == numbers({})


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
@pytest.mark.parametrize(("made_in", "marked_in"), [("zh", "en"), ("en", "zh")])
def test_a_sheet_is_marked_in_any_language(made_in, marked_in, encoding, tmp_path):
    key = cli(
        "worksheet", "or", "--answers", "--student", "Li Na", "--format", "csv", "--lang", made_in
    ).stdout
    assert "step,epoch,x1,x2,y_true,z,y_pred,w1,w2,b" in key and ("误分类" in key or "更新" in key) == (
        made_in == "zh"
    )
    rows = list(csv.reader(key.lstrip("\ufeff").splitlines()))
    rows[-1][-1] = "7"
    csv.writer(text := io.StringIO()).writerows(rows)
    (sheet := tmp_path / "sheet.csv").write_bytes(text.getvalue().encode(encoding))
    result = cli(
        "check", "or", sheet, "--format", "json", "--feedback", tmp_path / "out", "--lang", marked_in
    )
    # One of the five updates has failed, and updates carry 75 of the marks.
    assert json.loads(result.stdout)["sheets"][0]["mark"] == 25 + 75 * 4 // 5 and result.stdout.isascii()
    feedback = next((tmp_path / "out").iterdir()).read_text(encoding="utf-8-sig")
    assert ("Feedback" in feedback, "第 8 步" in feedback) == (marked_in == "en", marked_in == "zh")


@pytest.mark.parametrize("word", ["＝", "不变", "同上", "ｓａｍｅ"])
def test_weights_that_stay_may_be_marked_so_in_chinese(word, tmp_path):
    rows = list(csv.reader(cli("worksheet", "or", "--answers", "--format", "csv").stdout.splitlines()))
    next(row for row in rows if row[:1] == ["4"])[-3:] = [word] * 3
    with (tmp_path / "a.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    assert cli_json("check", "or", tmp_path / "a.csv")["sheets"][0]["mark"] == 100


def test_line_mode_takes_full_width_commands_and_changes_language():
    text = cli("or", "--plain", input="lang zh\nｇ\u3000３\n？\nlang en\nｑ\nnever read\n").stdout
    assert "第 3 步" in text and "lang en" in text and "no command" not in text and "never" not in text
    errors = cli("or", "--plain", env=CHINESE, input="g x\no missing.yaml\n").stdout
    assert "go to" not in errors and "missing.yaml: there is no such file" in errors
    lesson = cli("tour/learn", "--plain", env=CHINESE, input="q\n").stdout
    assert "空格" not in lesson and "回车" in lesson and "“←”" in lesson


def test_errors_in_files_are_wholly_in_english(tmp_path):
    (path := tmp_path / "bad.yaml").write_text("gate: ORR\n")
    assert cli("train", path, env=CHINESE).stderr == cli("train", path).stderr != ""


def test_a_figure_is_in_chinese(tmp_path):
    cli("figure", "or", "--out", tmp_path / "a.svg", "--lang", "zh", env={"LANG": "C"})
    assert "边界" in (tmp_path / "a.svg").read_text(encoding="utf-8")


@pytest.mark.skipif(not list(Path("/usr/share/fonts").rglob("wqy-microhei*")), reason="needs a Chinese font")
def test_a_font_is_found_though_it_was_installed_after_matplotlib_listed_them(tmp_path, monkeypatch):
    manager = font_manager.fontManager
    monkeypatch.setattr(manager, "ttflist", [font for font in manager.ttflist if "DejaVu" in font.name])
    style._installed_fonts.cache_clear()
    assert cli("figure", "or", "--out", tmp_path / "a.png", "--lang", "zh").stderr == ""
    style._installed_fonts.cache_clear()


def test_only_latex_with_chinese_names_another_engine():
    assert cli("worksheet", "or", "--format", "latex").stdout.startswith(r"\documentclass")
    named = cli("worksheet", "or", "--format", "latex", "--student", "章薇").stdout
    assert named.startswith("% !TeX program = xelatex\n") and "章薇" in named


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("xelatex"), reason="needs xelatex and ctex")
@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("worksheet or --student 张伟", "张伟"),
        ("worksheet dual --answers --student 章薇 --lang zh", "章薇"),
        ("worksheet or --student 李堃喆", "李堃喆"),
        ("trace fausett --steps 5 --lang zh", "样本"),
        ("analyze xor --lang zh", "线性"),
    ],
)
def test_latex_with_chinese_compiles(command, words, tmp_path):
    (tmp_path / "a.tex").write_text(cli(*command.split(), "--format", "latex").stdout, encoding="utf-8")
    done = subprocess.run(["xelatex", "-interaction=nonstopmode", "a.tex"], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0 and "Missing character" not in (tmp_path / "a.log").read_text(
        errors="replace"
    )
    assert words in (tmp_path / "a.tex").read_text(encoding="utf-8")
