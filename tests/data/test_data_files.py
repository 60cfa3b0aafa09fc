"""Data files as people bring them, generated points, experiments and the Python class."""

import copy
import re
import signal
import subprocess
import sys

import numpy as np
import pytest
from helpers import Screen, bundled, cli, cli_json, scenario, trained
from sklearn.datasets import load_digits, load_iris
from terminal import GATE_TUI, Terminal

from gate_tui import Perceptron
from gate_tui.analysis.findings import findings_of
from gate_tui.analysis.separability import Separable
from gate_tui.data.tables import cells
from gate_tui.scenario.overrides import assignments
from gate_tui.session.files import Files

ROWS = [
    ("1.5", "20", "cat"),
    ("2.25", "31", "dog"),
    ("0.5", "18", "cat"),
    ("3.75", "44", "dog"),
    ("1", "25", "cat"),
    ("4.5", "27", "dog"),
]


def lines(form, comma="."):
    return "".join(
        form.format(a.replace(".", comma), b, label, n=n) + "\n" for n, (a, b, label) in enumerate(ROWS, 1)
    )


CLEAN = "size,mass,kind\n" + lines("{},{},{}")


@pytest.fixture
def opened(tmp_path):
    def open_text(text, *overrides, name="pets.csv"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return Files().open(str(tmp_path / name), assignments(overrides))

    return open_text


def content(run):
    return run.samples.inputs.astype(float).tolist(), run.samples.sides.tolist(), run.samples.class_names


@pytest.mark.parametrize(
    "text",
    [
        lines("{},{},{}") + "\n",
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "Pets, 2026\n\n" + CLEAN,
        "Pets,,\n,,\n" + CLEAN.replace("\n", "\n,,\n"),
        "# exported\nsep=,\n" + CLEAN,
        "size,mass,kind\ncm,kg,\n" + lines("{},{},{}"),
        "size;mass;kind\n" + lines("{};{};{}", ","),
        lines("{};{};{}", ","),
        "size,mass,kind\n" + lines('"{}",{},{}', ","),
        "size\tmass\tkind\n" + lines("{}\t{}\t{}"),
        lines("  {}   {} {}"),
        "size, mass, kind,\n" + lines("{}, {}, {},"),
        "kind,size,mass\n" + lines("{2},{0},{1}"),
        lines("{2},{0},{1}"),
        '"","size","mass","kind"\n' + lines('"{n}",{},{},"{}"'),
        "size mass kind\n" + lines("{n} {} {} {}"),
        "Id,size,mass,kind\n" + lines("{n}0,{},{},{}"),
        lines("{n},{},{},{}"),
        "name,size,mass,kind,note\n" + lines("pet{n},{},{},{},ok{n}"),
        "0,1,2\n" + lines("{},{},{}"),
        "2020,2021,kind\n" + lines("{},{},{}"),
        CLEAN + "NA,3,cat\n1,,dog\n2,2,?\nSource: the vet\n",
        CLEAN.replace("31,dog", "31,dog ").replace("44,dog", "44,Dog").replace("20,", "2e1,"),
    ],
)
def test_untidy_file_gives_the_clean_samples(text, opened):
    assert content(opened(text)) == content(opened(CLEAN))
    assert content(opened(CLEAN)) == (
        [[float(a), float(b)] for a, b, _ in ROWS],
        [[-1], [1]] * 3,
        ("cat", "dog"),
    )


def test_what_was_left_out_is_reported(opened, tmp_path):
    run = opened("Id,colour,size,mass,kind\n" + lines("{n},c{n},{},{},{}") + "7,c7,NA,1,cat\n")
    assert run.samples.notes == (
        "Not used as inputs: Id (row numbers), colour (text).",
        "Left out 1 row with a missing value.",
    )
    assert (
        "Left out 1 row" in Screen(run).text
        and "Left out 1 row" in cli("train", tmp_path / "pets.csv").stdout
    )


def test_named_columns_are_used_whatever_they_hold(opened):
    run = opened("id,sex,y\n1,f,0\n2,m,1\n3,f,1\n", "inputs=[ID, sex]")
    assert (run.samples.input_names, run.inputs.tolist()) == (("id", "sex=m"), [[1, 0], [2, 1], [3, 0]])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            CLEAN.replace("dog", "chèvre").encode("cp1252"),
            "line 3: this is not UTF-8 text. Save it as UTF-8, or name its encoding",
        ),
        (CLEAN.encode("utf-16"), "encoding"),
        (CLEAN.replace("44", "4o"), "line 5: mass is '4o', which is not a number"),
        (CLEAN.replace("44", "inf"), "not a finite number"),
        (CLEAN.replace("44", '"1,044"'), "decimals or thousands"),
        ("a;b;y\n1,5;2.5;0\n2,5;3,5;1\n", "has a point"),
        (CLEAN + "1,2,3,cat\n", "line 8: this row has 4 cells"),
        ("a,b,c\n1.5,2.5,3.5\n2.5,1.1,0.7\n4.4,1.2,9.9\n", "which column is the label"),
        (CLEAN + lines("{},{},{}") * 4 + "13.5,165,Total\n", "only one row has the label 'Total'"),
        ("", "empty"),
        ("size,mass,kind\n", "no rows"),
    ],
)
def test_an_unclear_file_is_refused(text, words, opened):
    with pytest.raises(ValueError, match=re.escape(words)):
        opened(text)


def test_a_named_encoding_is_used(opened):
    assert opened(CLEAN.replace("dog", "chèvre").encode("cp1252"), "encoding=cp1252").samples.class_names == (
        "cat",
        "chèvre",
    )


@pytest.mark.parametrize("blemish", ["", "NA,1,2,cat\n", ",,,\n"])
def test_a_large_file_reads_alike_with_and_without_blemishes(blemish, opened, monkeypatch):
    slow_reads, read = [], cells._one_by_one
    monkeypatch.setattr(cells, "_one_by_one", lambda *given: slow_reads.append(1) or read(*given))
    table = np.random.RandomState(0).randn(60_000, 3).round(5)
    body = "".join(f"{a},{b},{c},{'cat' if n % 2 == 0 else 'dog'}\n" for n, (a, b, c) in enumerate(table))
    run = opened("a,b,c,y\n" + body + blemish)
    assert len(slow_reads) == (1 if blemish else 0)
    assert not run.exact and np.array_equal(run.inputs, table)
    assert run.samples.sides[:, 0].tolist() == [-1, 1] * 30_000


def test_digits_are_scikit_learns_and_are_drawn():
    digits = load_digits()
    assert bundled("digits").inputs.astype(int).tolist() == digits.data[digits.target < 2].tolist()
    screen = Screen("digits").press("space")
    assert "row 1 → 0" in screen.text and "==" in screen.panel("Weights after step 1").split("\n")[3]
    assert "pc₁" in Screen("digits-pca").text and cli_json("train", "digits-pca")["outcome"] == "converged"


@pytest.mark.parametrize("inputs", [1, 2, 5])
def test_clouds_keep_their_margin(inputs):
    run = scenario(generate={"rows": 60, "inputs": inputs, "margin": 2})
    positive, negative = (run.inputs[run.samples.sides[:, 0] == side].astype(float) for side in (1, -1))
    assert np.linalg.norm(positive[:, None] - negative, axis=2).min() >= 4
    assert isinstance(findings_of(run, 0).verdict, Separable)


@pytest.mark.parametrize(
    ("shape", "features"), [("xor", ["x1*x2"]), ("circles", ["x1^2", "x2^2"]), ("moons", ["x1^2", "x1^3"])]
)
def test_shapes_need_a_curve(shape, features):
    verdicts = [findings_of(scenario(generate=shape, features=each), 0).verdict for each in ([], features)]
    assert [isinstance(verdict, Separable) for verdict in verdicts] == [False, True]


def test_generated_points_are_pinned_and_noise_flips_its_share():
    clean, noisy = scenario(generate="clouds"), scenario(generate="noisy")
    assert [str(cell) for cell in clean.inputs[0]] == ["-27/25", "37/100"]
    assert (
        np.array_equal(clean.inputs, noisy.inputs)
        and (clean.samples.sides != noisy.samples.sides).sum() == 10
    )


def test_compare_gives_mean_and_spread_over_seeds():
    first, second = cli_json("compare", "iris", "--vary", "labels=[0,1],[-1,1]", "--runs", 3)["variants"]
    updates = [
        sum(cli_json("train", "iris", "--set", f"seed={seed}")["updates_per_epoch"]) for seed in (76, 77, 78)
    ]
    assert (
        first["updates"]
        == second["updates"]
        == pytest.approx({"mean": np.mean(updates), "deviation": np.std(updates, ddof=1)})
    )
    text = cli("compare", "xor-mlp", "--vary", "model=perceptron,mlp", "--runs", 2).stdout
    assert "0/2" in text and "2/2" in text and "by epoch" in text


def test_predict_takes_the_datas_own_units():
    result = cli_json("predict", "iris-standardized", "--at", "1.4,0.2", "--at", "4.5, 1.5")
    assert [prediction["class"] for prediction in result["predictions"]] == ["setosa", "versicolor"]
    assert "z-scores" in cli("predict", "iris-standardized", "--at", "1.4,0.2").stdout
    assert [
        cli_json("predict", "xor-circuit", "--at", at)["predictions"][0]["class"] for at in ("1,0", "1,1")
    ] == ["1", "0"]
    assert cli_json("predict", "li-hang", "--at", "1,2")["predictions"][0]["class"] is None
    assert cli("predict", "or", "--at", "1").exit_code == 2


@pytest.mark.slow
def test_a_long_run_shows_progress_and_can_be_interrupted():
    with Terminal([*GATE_TUI, "train", "xor", "--set", "order=shuffled", "--set", "epochs=1e6"]) as terminal:
        terminal.wait_for("of at most 1,000,000")
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.wait_for_exit() == 130 and "Interrupted at epoch" in terminal.text


def test_the_python_class_is_the_same_engine():
    iris = load_iris()
    model = Perceptron(labels=[-1, 1]).fit(iris.data[:100, [0, 2]], iris.target_names[iris.target[:100]])
    assert (model.errors_, model.weights_.tolist(), model.bias_) == ([2, 2, 3, 2, 1, 0], [-0.68, 1.82], -0.4)
    assert model.predict([[5, 1.4], [6, 4.5]]).tolist() == ["setosa", "versicolor"]
    assert model.decision_function([[5, 1]]).tolist() == [-1.98]
    three = Perceptron(model="pocket", order="shuffled", standardize=True, epochs=5).fit(
        iris.data, iris.target
    )
    assert (
        three.misclassified_[-1]
        == trained(data="iris", model="pocket", order="shuffled", standardize=True, epochs=5)["misclassified"]
    )
    assert three.score(iris.data, iris.target) == 1 - three.misclassified_[-1] / 150


@pytest.mark.parametrize(
    ("rows", "labels"), [([1, 2], [0, 1]), ([[1], [np.nan]], [0, 1]), ([[1], [2]], [0]), ([[1], [2]], [1, 1])]
)
def test_the_python_class_refuses_bad_input(rows, labels):
    with pytest.raises(ValueError, match="Perceptron: "):
        Perceptron().fit(rows, labels)


def test_the_python_class_needs_no_yaml_or_terminal_library():
    fit = "import sys; from gate_tui import Perceptron; Perceptron(lr='1/3').fit([[0], [1]], [0, 1])"
    code = f"{fit}; print({{'yaml', 'textual', 'plotext', 'click', 'rich'}} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


def test_the_python_class_takes_new_settings_between_fits():
    model = Perceptron(lr=0.5)
    assert model.learning_rate == 0.5
    model.learning_rate = 1
    assert model.fit([[0], [1]], [0, 1]).weights_.tolist() == [1]
    assert copy.deepcopy(model).score([[0], [1]], [0, 1]) == 1
    with pytest.raises(ValueError, match=re.escape("y has the shape (2, 1)")):
        model.score([[0], [1]], [[0], [1]])
    with pytest.raises(ValueError, match="encoding has no meaning"):
        Perceptron(encoding="x").fit([[0], [1]], [0, 1])


def test_predict_names_its_inputs_and_its_weights():
    text = cli("predict", "iris-all", "--at", "5.1,3.5,1.4,0.2").stdout
    assert "petal_length=5.1, petal_width=3.5, sepal_length=1.4" in text and "e-17" not in text
    assert "4 inputs: petal_length, petal_width," in cli("predict", "iris-all", "--at", "1").stderr
    text = cli("predict", "iris-overlap", "--at", "5,1.7").stdout
    assert "Live weights: 6 rows wrong." in text and "the pocket's weights, which get 3 rows wrong." in text


@pytest.mark.parametrize(("model", "setting"), [("mlp", "hidden=[2]"), ("adatron", "C=0.1")])
def test_compare_gives_a_models_own_setting_to_it_alone(model, setting):
    def runs(models, *more):
        return [
            each["runs"]
            for each in cli_json("compare", "and", "--set", "lr=1", "--vary", f"model={models}", *more)[
                "variants"
            ]
        ]

    apart = runs("perceptron") + runs(model, "--set", setting)
    assert (
        runs(f"perceptron,{model}", "--set", setting)
        == runs(f"perceptron,{model}", "--vary", setting)
        == apart
    )
    assert apart[1:] != runs(model)
    assert cli("compare", "and", "--vary", "model=perceptron,pocket", "--set", setting).exit_code == 2


def test_standardizing_is_suggested_where_it_helps_but_cannot_cure(opened, tmp_path):
    body = "".join(f"{n % 2 + n % 5 / 10},{3000 + n * 737 % 2000},{n % 2}\n" for n in range(40))
    opened("size,mass,kind\n" + body + "0.2,4000,1\n")
    wrong = cli_json("train", tmp_path / "pets.csv", "--set", "standardize=true")["misclassified"]
    assert f"'standardize: true' leaves {wrong} wrong." in cli("train", tmp_path / "pets.csv").stdout


def test_a_narrow_table_keeps_whole_digits(opened):
    run = opened(
        "a,b,c,d,e,kind\n39.1,18.7,181,3750,2007,Adelie\n39.5,17.4,186,3800,2008,Gentoo\n4,1,1,3,2,Chinstrap\n"
    )
    assert " 181 " in Screen(run, (60, 20)).zoom("table").panel("Samples")
    assert "Chinstrap" in Screen(run).panel("Samples")
