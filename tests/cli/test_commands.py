import subprocess
import sys
from importlib.metadata import version

import pytest
from helpers import cli, cli_json
from terminal import GATE_TUI, environment

from gate_tui.scenario.bundled import bundled


def test_train_json():
    assert cli_json("train", "or") == {
        "outcome": "converged",
        "epochs": 4,
        "updates_per_epoch": [2, 2, 1, 0],
        "misclassified": 0,
        "rows": 4,
        "arithmetic": "exact",
        "neurons": [{"name": "y", "weights": ["0.1", "0.1"], "bias": "-0.1"}],
        "inputs": ["x1", "x2"],
    }


def test_trace_json():
    steps = cli_json("trace", "or")["steps"]
    assert len(steps) == 16
    assert steps[0] == {
        "step": 1,
        "epoch": 1,
        "row": 1,
        "inputs": ["0", "0"],
        "updated": True,
        "neurons": [{"z": "0", "target": 0, "output": 1, "weights": ["0", "0"], "bias": "-0.1"}],
    }


def test_train_prints_outcome_weights_and_both_plots():
    result = cli("train", "xor")
    assert result.exit_code == 0
    for words in ("Cycle", "w₁=-0.1, w₂=0, b=0", "Boundary after step 12", "Errors per epoch"):
        assert words in result.stdout
    assert "\x1b" not in result.stdout


def test_trace_prints_the_worked_form():
    assert (
        "Step 7 (epoch 2)\nSample 3: (1,0) → 1\n1. z = 0×1 + 0.1×0 + (-0.1) = -0.1 → y_pred = 0\n"
        in cli("trace", "or").stdout
    )


def test_set_is_repeatable_and_yaml():
    result = cli_json("train", "or", "--set", "gate=and", "--set", "lr=1/3", "--set", "weights=[0, 0]")
    assert result["neurons"][0]["weights"] == ["2/3", "1/3"]


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["train", "or", "--set", "lr"], "there is no '='"),
        (["train", "or", "--set", "sede=1"], "Did you mean 'seed'?"),
        (["train", "irsi"], "Did you mean 'iris'?"),
        (["trace", "."], "cannot read"),
        (["no\x1bsuch"], "no?such"),
    ],
)
def test_bad_input_exits_2(args, words):
    result = cli(*args)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_an_argument_is_a_command_then_a_path_then_a_bundled_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("or", "list"):
        (tmp_path / name).write_text("gate: XOR")
    assert cli_json("train", "or")["outcome"] == "cycle"
    assert [line.split()[0] for line in cli("list").stdout.splitlines()] == list(bundled())


def test_new_writes_a_working_file_and_never_overwrites(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli("new", "mine").exit_code == 0
    assert cli_json("train", "mine.yaml") == cli_json("train", "or")
    (tmp_path / "mine.yaml").write_text("precious")
    assert cli("new", "mine").exit_code == 2
    assert (tmp_path / "mine.yaml").read_text() == "precious"


def test_help_and_version():
    assert cli("--version").stdout == f"gate-tui {version('gate-tui')}\n"
    assert all(word in cli("or", "--help").stdout for word in ("train", "trace", "--set", "--plain"))


@pytest.mark.parametrize("command", ["train", "trace"])
def test_printing_commands_never_import_textual(command):
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "gate_tui", command, "or"], capture_output=True, text=True
    )
    assert "gate_tui.training" in result.stderr and "textual" not in result.stderr


def test_without_a_terminal_it_prints_the_trace_and_a_hint():
    result = subprocess.run(
        [*GATE_TUI, "or"],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        env=environment(),
        timeout=20,
    )
    assert (result.returncode, result.stdout) == (0, cli("trace", "or").stdout)
    assert "ssh -t" in result.stderr


def test_a_closed_pipe_ends_quietly():
    command = [*GATE_TUI, "trace", "xor", "--set", "order=shuffled", "--set", "epochs=1000000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(20), process.stderr.read()) == (0, b"")


@pytest.mark.parametrize(
    "env", [{"LANG": "C"}, {"LC_ALL": "POSIX"}, {"LANG": "de_DE.ISO-8859-1"}, {"TERM": "linux"}]
)
def test_output_is_ascii_where_the_terminal_needs_it(env):
    command = [*GATE_TUI, "train", "or", "--set", "name=Café 门"]
    output = subprocess.run(command, capture_output=True, env=environment(**env), check=True).stdout
    assert output.isascii() and b"Cafe Men" in output and b"w1=0.1" in output


def test_line_mode_steps_and_takes_the_main_keys():
    output = cli(
        "or", "--plain", input="\n\nb\ne\ng 7\ntable\ns lr=1\nnope\no missing\nf\no xor\ny\np\n?\nq\n"
    ).stdout
    steps = [line.split("Step ")[1].split()[0] for line in output.splitlines() if "Step " in line]
    assert steps[:5] == ["1", "2", "1", "4", "7"] and steps[-12:] == [str(n) for n in range(1, 13)]
    for words in (
        "Truth table after step 7",
        "η 1 ",
        "no command 'nope'",
        "no such file",
        "Converged",
        "Cycle",
    ):
        assert words in output
