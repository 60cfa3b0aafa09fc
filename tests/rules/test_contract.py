"""What every rule in the registry must do. A new rule is tested here without any change to this file."""

import json
import re
from fractions import Fraction

import msgspec
import numpy as np
import pytest
from checks import assert_lines_are_true, state
from helpers import ROOT, Screen, bundled, cli, cli_json, random_keys, scenario
from msgspec.structs import replace

from gate_tui import Perceptron
from gate_tui.export.documents import csv_line
from gate_tui.export.latex import escaped
from gate_tui.maths.neuron import Neuron, updated, weighted_sum
from gate_tui.maths.numbers import in_full
from gate_tui.maths.records import Guess
from gate_tui.rules.hebb import Hebb
from gate_tui.rules.linear import LinearRule
from gate_tui.rules.registry import RULES
from gate_tui.session.form import fields_of
from gate_tui.teaching.marking import Mark, marked
from gate_tui.teaching.matching import Homework
from gate_tui.teaching.practice import Practice, Tally
from gate_tui.teaching.submissions import submission_of
from gate_tui.teaching.worksheets import worksheet_for
from gate_tui.text.theme import Look
from gate_tui.training.evaluate import Evaluator
from gate_tui.training.timeline import Timeline
from gate_tui.tui.widgets import Panel

ON_WORKSHEETS = [
    name for name, rule in RULES.items() if rule.traits.has_quiz and not rule.traits.picks_largest_z
]
every_rule = pytest.mark.parametrize("name", RULES)
every_quiz = pytest.mark.parametrize("name", [name for name, rule in RULES.items() if rule.traits.has_quiz])

every_worksheet = pytest.mark.parametrize("name", ON_WORKSHEETS)


def suited(name, keys):
    """The keys, without those that the rule's traits rule out."""
    traits = RULES[name].traits
    unsuited = set(traits.refuses)
    if not traits.mistakes_only:
        unsuited |= {"update", "order"} if keys.get("order") == "restart" else {"update"}
    if keys.get("order") == "restart":
        unsuited.add("batch")
    if not traits.free_weights:
        unsuited |= {"weights", "bias", "threshold"}
    if bundled("and", f"model={name}").rule.why_not_exact():
        unsuited.add("arithmetic")
    if traits.picks_largest_z and "table" in keys:  # it takes one column of classes
        outputs = keys["outputs"] if isinstance(keys["outputs"], int) else len(keys["outputs"])
        labels = ["abc"[sum(cell == 1 for cell in row[-outputs:])] for row in keys["table"]]
        table = [[*row[:-outputs], label] for row, label in zip(keys["table"], labels, strict=True)]
        keys = keys | {"table": table, "outputs": 1, "classes": list("abc"[: outputs + 1])}
    if traits.watches_loss:  # so that the numbers neither overflow nor grow too long
        keys = keys | {"learning_rate": 0.01}
    return scenario(**{key: value for key, value in keys.items() if key not in unsuited}, model=name)


def random_run(name, seed):
    options = {
        "decay": seed % 3 // 2,
        "batch": [1, 1, 3, "full"][seed % 4],
        "clip": ["none", 1][seed // 4 % 2],
    }
    return suited(name, random_keys(seed, max_epochs=3, **options))


@every_rule
@pytest.mark.parametrize("seed", range(16))
def test_it_rewinds_and_every_printed_equation_is_true(name, seed):
    run = random_run(name, seed)
    moments = list(Timeline(run).walk())
    assert state(Timeline(run).finish()) == state(moments[-1])
    assert state(Timeline(run).at(len(moments) // 2 + 1)) == state(moments[len(moments) // 2])
    assert_lines_are_true(moments[:12])


@every_rule
@pytest.mark.parametrize("arithmetic", ["exact", "float"])
@pytest.mark.parametrize("seed", range(6))
def test_a_long_run_ends_where_stepping_does(name, seed, arithmetic):
    """This also catches a rule whose traits claim a short cut that is not safe for it."""
    rng = np.random.RandomState(seed)
    cells = rng.randint(-3, 4, (300, 3)) / 10
    labels = (cells @ [1, 2, -1] > 0) ^ (rng.rand(300) < seed % 3 / 10)
    table = [
        [*row, int(y), rng.choice(["0", "1", "x"])] for row, y in zip(cells.tolist(), labels, strict=True)
    ]
    keys = {
        "order": ["listed", "shuffled"][seed % 2],
        "at_zero": ["positive", "negative", "mistake"][seed // 2],
    }
    if RULES[name].traits.exact_by_default:
        keys |= {"arithmetic": arithmetic, "decay": seed // 5}
    run = suited(name, {"table": table, "outputs": 2, "max_epochs": 3 if "arithmetic" in keys else 1, **keys})
    assert state(Timeline(run).finish()) == state(list(Timeline(run).walk())[-1])


@pytest.mark.parametrize("name", [name for name, rule in RULES.items() if issubclass(rule, LinearRule)])
@pytest.mark.parametrize("keys", [{}, {"labels": [-1, 1], "update": "sign"}])
def test_its_update_runs_many_runs_in_step_bit_for_bit(name, keys):
    rng = np.random.RandomState(0)
    run = suited(name, {"gate": "OR", "arithmetic": "float", **keys})
    # From 8 terms on, NumPy does not add from left to right.
    many, inputs, y_true = (
        Neuron(rng.randn(40, 11), rng.randn(40)),
        rng.randn(40, 11),
        rng.choice(run.conventions.labels, 40),
    )
    alone = [
        run.rule.learn_one(Neuron(*each[:2]), *each[2:], run.conventions)
        for each in zip(many.weights, many.bias, inputs, y_true, strict=True)
    ]
    guess = Guess(inputs, weighted_sum(many, inputs), y_true, np.array([working.y_pred for working in alone]))
    after = updated(many, inputs, run.rule.error(guess, run.conventions), run.conventions)
    assert after.weights.tolist() == [working.after.weights.tolist() for working in alone]
    assert after.bias.tolist() == [working.after.bias for working in alone]


@every_rule
@pytest.mark.parametrize("seed", range(4))
def test_every_page_draws(name, seed):
    screen = Screen(random_run(name, seed), [(80, 24), (120, 40), (60, 20)][seed % 3]).press("c space*3")
    for keys in ("left", "v space space", "v f"):
        screen.press(keys)
        assert len({screen.press("tab").text for _ in screen.navigation.stops}) == len(
            screen.navigation.stops
        )


@every_rule
def test_every_command_and_format_shows_the_same_run(name):
    run = ["and", "--set", f"model={name}", "--set", "max_epochs=2"]
    steps, result = cli_json("trace", *run)["steps"], cli_json("train", *run)
    assert (
        len(steps)
        == 8
        == len(cli("trace", *run, "--format", "csv").stdout.splitlines()[1:]) // len(result["neurons"])
    )
    for form in ("text", "markdown", "latex"):
        assert "Step 8 (epoch 2)" in cli("trace", *run, "--format", form).stdout
    assert f"Rows wrong: {result['misclassified']} of 4" in cli("train", *run).stdout
    assert cli_json("analyze", *run)["outputs"][0]["separable"]
    (variant,) = cli_json("compare", *run, "--vary", "seed=0")["variants"]
    assert variant["accuracy"]["mean"] == 1 - result["misclassified"] / 4
    rows = [[0, 0], [0, 1], [1, 0], [1, 1]]
    answers = cli_json("predict", *run, *(f"--at={a},{b}" for a, b in rows))["predictions"]
    predicted = Perceptron(0.1, 2, model=name).fit(rows, [0, 0, 0, 1]).predict(rows).tolist()
    assert [int(answer["class"]) for answer in answers] == predicted
    assert sum(np.not_equal(predicted, [0, 0, 0, 1])) == result["misclassified"]


@every_rule
def test_it_is_described_by_its_own_formulas_and_no_others(name):
    screen = Screen(bundled("and", f"model={name}"), (120, 40)).press("space")
    text = "\n".join(screen.visit_every_view())
    run = screen.session.scenario
    assert run.rule.update_formula(run.notation) in text and run.rule.loss_formula in text
    assert not [
        other
        for other in RULES
        if other not in (name, "perceptron") and re.search(rf"\b{other}\b", text.lower())
    ]


@every_rule
def test_its_settings_are_in_the_form_and_the_schema(name):
    run, schema = (
        bundled("and", f"model={name}"),
        json.loads(cli("schema").stdout)["$defs"]["Scenario"]["properties"],
    )
    fields = {field.key for field in fields_of(Timeline(run).start)}
    assert name in schema["model"]["enum"]
    assert [setting.key for setting in run.rule.settings] == [
        field.name for field in msgspec.structs.fields(run.rule) if field.required
    ]
    for setting in run.rule.settings:
        assert setting.key in schema and (setting.key in fields) == (
            setting.in_form and not setting.goes_with
        )
        if setting.goes_with:
            other = bundled("and", f"model={name}", "=".join(setting.goes_with))
            assert setting.key in {field.key for field in fields_of(Timeline(other).start)}


@every_quiz
@pytest.mark.parametrize("seed", range(12))
def test_its_quiz_has_the_runs_own_numbers(name, seed):
    keys = random_keys(seed, max_epochs=1, clip=["none", 1][seed % 2], decay=seed % 3 // 2)
    if RULES[name].traits.weighs_rows and len(keys["table"]) > 8:  # the most α values that are worked by hand
        keys |= {"table": keys["table"][:8], "order": "shuffled"}
    run = suited(name, keys)
    practice = Practice(Timeline(run).start, 0, Tally())
    for _ in range(2):
        step = practice.step
        for answer in (answers := recorded_answers(step)):
            practice.answer(answer if isinstance(answer, str) else " ".join(map(in_full, answer)))
        practice.go_on()
    assert (practice.tally.right, practice.tally.asked) == (2 * len(answers),) * 2


def recorded_answers(step):
    new = list(map(step.notation.values_of, step.neurons))
    if not step.scenario.traits.picks_largest_z:
        return [[step.workings[0].z], [Fraction(step.workings[0].y_pred)], new[0]]
    true, chosen = ([getattr(each, key) for each in step.workings].index(1) for key in ("y_true", "y_pred"))
    return [
        [each.z for each in step.workings],
        step.scenario.samples.output_names[chosen],
        new[true],
        new[chosen],
    ]


def sheet_with_one_slip(run, step, column):
    """Works a sheet by the rule itself, with 1 too much in one cell, and goes on faithfully from there."""
    sheet, neuron, lines = worksheet_for(run, 8), run.start[0], []
    for each in sheet.steps:
        (working,), _ = run.rule.learn(
            (neuron,), run.rule.first_memory((neuron,), Evaluator(run)), each.sample, each.conventions
        )
        row = dict(
            zip(
                sheet.asked_columns,
                [working.z, Fraction(working.y_pred), *working.after.weights, working.after.bias],
                strict=True,
            )
        )
        if each.number == step:
            row[column] += 1
        neuron = run.notation.neuron_of(list(row.values())[2:])
        lines.append(",".join([str(each.number), *map(in_full, row.values())]))
    return submission_of(["\n".join([csv_line(["step", *sheet.asked_columns]), *lines])], "sheet.csv")


@every_worksheet
@pytest.mark.parametrize(("step", "column"), [(1, "w₁"), (2, "b"), (4, "w₂")])
def test_one_slip_costs_one_answer(name, step, column):
    run = bundled("and", f"model={name}", "input_values=[-1, 1]", "labels=[-1, 1]", "max_epochs=2")
    column = column.replace("w", run.notation.weight_symbol)
    result = marked(Homework(run, steps=8), sheet_with_one_slip(run, step, column))
    assert [(cell.step, cell.column) for cell in result.cells if not cell.is_earned] == [(step, column)]
    assert result.marks[Mark.FOLLOWS] and result.mark < 100


@every_worksheet
def test_its_key_earns_full_marks_and_another_rules_sheet_is_refused(name, tmp_path):
    path = tmp_path / "sheet.csv"
    path.write_text(
        cli(
            "worksheet", "and", "--set", f"model={name}", "--answers", "--format", "csv", "--student", "A"
        ).stdout
    )
    for other in ON_WORKSHEETS:
        (sheet,) = json.loads(
            cli("check", "and", path, "--set", f"model={other}", "--format", "json").stdout
        )["sheets"]
        # A rule that only adds a memory to another, as the pocket does, has the same sheets.
        is_alike = all(
            getattr(RULES[other], key, 0) is getattr(RULES[name], key, 0) for key in ("quiz", "error")
        )
        assert sheet["mark"] == (100 if is_alike else None), other


def test_nothing_outside_the_rules_asks_which_rule_it_has():
    names = "|".join(RULES)
    asking = re.compile(
        rf"""(==|!=| in) [(\[]?["']({names})["']|["']({names})["']:|isinstance\([\w.]*rule, (?!LinearRule)"""
    )
    sources = [path for path in (ROOT / "gate_tui").rglob("*.py") if path.parent.name != "rules"]
    assert (
        len(sources) > 100
        and [path.name for path in sources if asking.search(path.read_text(encoding="utf-8"))] == []
    )


class Capped(Hebb):
    """A rule with a setting of its own, and margins but no α values."""

    traits = replace(Hebb.traits, has_margins=True)
    cap: Fraction


def with_rule(rule):
    run = bundled("and", "model=hebb", "learning_rate=1")
    return replace(run, config=replace(run.config, rule=rule))


def test_a_rules_own_settings_are_part_of_a_worksheets_code():
    assert len({worksheet_for(with_rule(Capped(cap=Fraction(cap))), 4).fingerprint for cap in (1, 2)}) == 2


def test_margins_are_drawn_without_a_page_of_support_vectors():
    screen = Screen(with_rule(Capped(cap=Fraction(1))), (120, 40)).press("e")
    assert "z=±1" in screen.text and "Support" not in screen.text


def test_a_new_greek_symbol_is_spelled_out_but_a_name_is_not():
    assert Look(ascii=True).text("w + η·τ·x") == "w + eta*tau*x" and "tau" not in Look(ascii=True).text(
        "Νίτσα"
    )
    assert escaped("τ") == r"\(\tau\)"


@every_rule
@pytest.mark.parametrize("size", [(80, 24), (120, 40), (200, 60)])
def test_the_stylesheet_gives_each_of_its_panels_room(name, size):
    screen = Screen(bundled("and", f"model={name}"), size).press("space")
    for _ in screen.navigation.stops:
        screen.text  # noqa: B018
        heights = [each.region.height for each in screen.widgets if isinstance(each, Panel) and each.display]
        assert heights and min(heights) >= 5, screen.navigation.page.name
        screen.press("tab")
