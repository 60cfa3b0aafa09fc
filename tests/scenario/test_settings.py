"""The table of settings, and the typed Config that it gives the engine."""

from fractions import Fraction

import pytest
from helpers import bundled, scenario
from msgspec.structs import replace

from gate_tui.errors import Place, ScenarioError, SettingError
from gate_tui.export.json_data import training_data
from gate_tui.parsing.node import Node
from gate_tui.rules.registry import RULES
from gate_tui.scenario.settings import SETTINGS, TRAINING, config_of, key_of
from gate_tui.session.form import FORM, fields_of
from gate_tui.training.config import Config
from gate_tui.training.preparing import prepare
from gate_tui.training.timeline import Timeline


def test_the_table_has_a_row_for_each_field_of_the_config():
    assert {setting.key for setting in TRAINING} - {"model"} == set(Config.__struct_fields__) - {"rule"}


def test_no_two_settings_share_a_spelling():
    for key, setting in SETTINGS.items():
        assert {key_of(Node(word, Place("test"))) for word in (key, *setting.aliases)} == {key}


@pytest.mark.parametrize("name", RULES)
def test_each_field_of_the_form_reads_back_as_the_value_in_use(name):
    run = bundled("and", f"model={name}", "max_epochs=3")
    for field in fields_of(Timeline(run).start):
        if field.key != FORM:
            typed = bundled("and", f"model={name}", "max_epochs=3", f"{field.key}={field.value}")
            assert training_data(Timeline(typed).finish()) == training_data(Timeline(run).finish()), field


def test_the_engine_takes_typed_values_and_names_the_setting_at_fault():
    samples, config = bundled("and").samples, config_of({})
    run = prepare(
        samples,
        replace(config, learning_rate=Fraction(1), weights=[Fraction(1), Fraction(1)], bias=Fraction(-2)),
    )
    assert Timeline(run).finish().updates_per_epoch == [0]
    with pytest.raises(SettingError) as raised:
        prepare(samples, replace(config, weights=[Fraction(1)]))
    assert raised.value.key == "weights"


@pytest.mark.parametrize(
    "line",
    [
        "weights: [1]",
        "order: [1, 9]",
        "pca: 3",
        "validation: 0.01",
        "C: 1",
        "threshold: [1, 2]",
        "order: [0]",
    ],
)
def test_the_engines_error_gets_the_line_of_its_setting(line):
    with pytest.raises(ScenarioError, match=r"^test\.yaml, line 3: "):
        scenario(f"gate: OR\nmodel: perceptron\n{line}\nseed: 1")


@pytest.mark.parametrize(
    "text",
    [
        "gate: {a: OR, b: AND}\nweights:\n- [1, 2]\n- [1]",
        "gate: OR\norder:\n- 1\n- 9",
        "gate: OR\norder:\n- 1\n- 0",
        "{gate: XOR, model: mlp,\nlayers: [\n{weights: [[1, 2], [3, 4]]},\n{weights: [[1, 2, 3]]}]}",
        "{gate: XOR, model: mlp,\nlayers: [\n{weights: [[1, 2], [3, 4]]}, {weights: [[1, 2]],\nbias: [1, 2]}]}",
    ],
)
def test_an_error_in_a_list_gets_the_line_of_its_item(text):
    with pytest.raises(ScenarioError, match=r"^test\.yaml, line 4: "):
        scenario(text)


def test_short_ways_to_write_weights():
    assert [n.weights.tolist() for n in scenario("gate: {a: OR, b: AND}\nweights: [[1, 2], 0]").start] == [
        [1, 2],
        [0, 0],
    ]
    network = scenario("gate: XOR\nmodel: mlp\nlayers: [{weights: [1 2]}, {weights: [3]}]")
    assert [layer.weights.tolist() for layer in network.start] == [[[1, 2]], [[3]]]
