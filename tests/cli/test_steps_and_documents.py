"""`trace --steps`, and `analyze` as Markdown and LaTeX."""

import re
import shutil
import subprocess

import pytest
from helpers import cli, cli_json
from markdown_it import MarkdownIt


@pytest.mark.parametrize(
    ("steps", "wanted"),
    [("3", [1, 2, 3]), ("5-6", [5, 6]), ("15-", [15, 16]), ("15–99", [15, 16]), ("7-7", [7])],
)
def test_every_format_has_the_chosen_steps(steps, wanted):
    whole = cli_json("trace", "or")["steps"]
    assert cli_json("trace", "or", "--steps", steps)["steps"] == [whole[n - 1] for n in wanted]
    rows = cli("trace", "or", "--steps", steps, "--format", "csv").stdout.splitlines()[1:]
    assert [int(row.split(",")[0]) for row in rows] == wanted
    for form in ("text", "markdown", "latex"):
        text = cli("trace", "or", "--steps", steps, "--format", form).stdout
        assert list(map(int, re.findall(r"Step (\d+) ", text))) == wanted
        assert ("Converged" in text) == (16 in wanted)


def test_steps_deep_in_a_long_run_are_those_of_the_whole_trace():
    run = ["trace", "noisy", "--set", "generate={shape: noisy, rows: 400}", "--set", "max_epochs=3"]
    assert cli_json(*run, "--steps", "700-702")["steps"] == cli_json(*run)["steps"][699:702]


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ("0", "the last step"),
        ("5-3", "the last step"),
        ("x", "not a finite number"),
        ("17-20", "the run ends at step 16"),
    ],
)
def test_bad_steps_are_refused(steps, cause):
    result = cli("trace", "or", "--steps", steps)
    assert (result.exit_code, result.stdout) == (2, "") and cause in result.stderr


@pytest.mark.parametrize(
    "args", [["xor"], ["and"], ["half-adder"], ["xor", "--set", "outputs=['1. <b>*y*</b>']"]]
)
def test_a_proof_in_markdown_reads_as_the_text_does(args):
    tokens = MarkdownIt().parse(cli("analyze", *args, "--format", "markdown").stdout)
    inlines = [token.children for token in tokens if token.type == "inline"]
    assert {child.type for children in inlines for child in children} <= {
        "text",
        "strong_open",
        "strong_close",
    }
    lines = ["".join(child.content for child in children) for children in inlines]
    assert lines == [line.strip() for line in cli("analyze", *args).stdout.splitlines() if line.strip()]


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
@pytest.mark.parametrize(
    "args",
    [
        *(["analyze", name] for name in ("xor", "and", "full-adder", "xor-kernel", "fausett")),
        *(
            ["trace", name, "--steps", 5]
            for name in ("dual", "averaged", "multiclass", "logistic", "fausett")
        ),
        ["trace", "xor-kernel", "--set", "kernel=rbf"],
        ["worksheet", "dual"],
    ],
)
def test_latex_compiles(args, tmp_path):
    text = cli(*args, "--format", "latex").stdout
    (tmp_path / "a.tex").write_text(text)
    done = subprocess.run(
        ["pdflatex", "-interaction=nonstopmode", "a.tex"], cwd=tmp_path, capture_output=True
    )
    assert done.returncode == 0 and text.isascii(), done.stdout[-800:]
